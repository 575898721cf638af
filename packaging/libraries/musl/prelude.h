// Lets musl's maths compile against another C library's headers.
#include <math.h>

#define hidden
#define weak_alias(old, new)

// glibc declares other functions by these names.
#define __sin musl_sin
#define __cos musl_cos
#define __tan musl_tan
#define __sinl musl_sinl
#define __cosl musl_cosl
#define __tanl musl_tanl
