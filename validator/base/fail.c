#include "base/fail.h"

#include "base/locale.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct attempt {
    jmp_buf unwind;
    st_error *error;
    struct attempt *outer;
} attempt;

static _Thread_local attempt *innermost;

static bool run(attempt *current, void (*work)(void *), void *context) {
    if (setjmp(current->unwind))
        return false;
    work(context);
    return true;
}

bool st_try(void (*work)(void *context), void *context, st_error *error) {
    attempt current = {.error = error, .outer = innermost};
    void *host_locale = current.outer ? NULL : st_enter_c_locale();
    innermost = &current;
    bool succeeded = run(&current, work, context);
    innermost = current.outer;
    if (!current.outer)
        st_restore_locale(host_locale);
    return succeeded;
}

void st_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(innermost->error->message, sizeof innermost->error->message, st_words(format),
              arguments);
    va_end(arguments);
    longjmp(innermost->unwind, 1);
}

void *st_allocated(void *pointer) {
    if (!pointer)
        st_fail("out of memory");
    return pointer;
}

void st_fail_assertion(const char *condition, const char *file, int line) {
#ifdef ST_ASSERT_ABORTS
    (void)fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    abort();
#else
    st_fail("a fault in the tools stopped the work: please report \"%s\", at %s:%d", condition,
            file, line);
#endif
}
