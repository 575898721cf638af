// What libxml2's configure would find on each of our systems.
#define HAVE_CTYPE_H 1
#define HAVE_ERRNO_H 1
#define HAVE_FCNTL_H 1
#define HAVE_FLOAT_H 1
#define HAVE_LIMITS_H 1
#define HAVE_MATH_H 1
#define HAVE_PTHREAD_H 1
#define HAVE_RAND 1
#define HAVE_SRAND 1
#define HAVE_STDINT_H 1
#define HAVE_STDLIB_H 1
#define HAVE_SYS_STAT_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_TIME 1
#define HAVE_TIME_H 1
#define HAVE_UNISTD_H 1
#define HAVE_VA_COPY 1
#define VA_COPY va_copy

#ifndef _WIN32
#define HAVE_RAND_R 1
// Lets go of the threads' keys when the library is unloaded.
#define HAVE_ATTRIBUTE_DESTRUCTOR 1
#define ATTRIBUTE_DESTRUCTOR __attribute__((destructor))
#endif
