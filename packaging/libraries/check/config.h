// What Check's configure would find, with fork left out: Windows has none.
#define HAVE_DECL_ALARM 1
#define HAVE_DECL_STRDUP 1
#define HAVE_GETPID 1
#define HAVE_GETTIMEOFDAY 1
#define HAVE_LIBRT 1
#define HAVE_MALLOC 1
#define HAVE_PTHREAD 1
#define HAVE_REALLOC 1
#define HAVE_STDINT_H 1
#define HAVE_SYS_TIME_H 1
#define HAVE_UNISTD_H 1
#define HAVE_SNPRINTF 1
#define HAVE_STDARG_H 1
#define HAVE_VSNPRINTF 1
#define HAVE_DECL_STRSIGNAL 1
#define HAVE_GETLINE 1
#define HAVE_DECL_LOCALTIME_R 1
#define _POSIX_THREAD_SAFE_FUNCTIONS 200809L

// Without fork, Check makes a timer only to choose a clock, and has another to fall back on.
#ifdef _WIN32
#define timer_t int
#define timer_create(clock, event, timer) (-1)
#define timer_delete(timer)
#endif
