// Only Linux has one, and musl's maths needs nothing from it.
#if __has_include_next(<features.h>)
#include_next <features.h>
#endif
