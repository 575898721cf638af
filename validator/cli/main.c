#include "base/embed.h"
#include "base/unicode.h"
#include "cli/cli.h"
#include "siontower.h"

#include <errno.h>

ST_EMBED(help_txt);

typedef struct {
    st_invocation call;
    int count;
    char **arguments;
    int status;
} program;

void st_say(st_invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = st_vformat(call->arena, format, arguments);
    va_end(arguments);
    st_text_format(&call->out, "%s\n", st_printable(call->arena, st_span_of(line)));
}

static void run(void *context) {
    program *self = context;
    st_invocation *call = &self->call;
    char **arguments = st_os_start_program(call->arena, &self->count, self->arguments);
    st_parse_arguments(call, self->count, arguments);
    if (call->wants_help)
        st_text_add(&call->out, st_embedded_help_txt);
    else if (call->wants_version)
        st_text_add(&call->out, "stvalidate " SIONTOWER_VERSION "\n");
    else
        self->status = call->command->run(call);
    if (fwrite(st_text_string(&call->out), 1, call->out.size, stdout) != call->out.size ||
        fflush(stdout) != 0)
        st_fail("cannot write the output: %s", strerror(errno));
}

typedef struct {
    st_arena *arena;
    st_error error;
} trouble;

static void complain(void *context) {
    const trouble *self = context;
    fprintf(stderr, "stvalidate: %s\n", st_printable(self->arena, st_span_of(self->error.message)));
}

int main(int count, char **arguments) {
    st_arena arena = {0};
    program self = {.call = {.arena = &arena, .out = {.arena = &arena}},
                    .count = count,
                    .arguments = arguments,
                    .status = ST_EXIT_OK};
    trouble failure = {.arena = &arena};
    if (!st_try(run, &self, &failure.error)) {
        st_error ignored;
        self.status = ST_EXIT_TROUBLE;
        st_arena_clear(&arena);
        st_try(complain, &failure, &ignored);
    }
    st_arena_clear(&arena);
    return self.status;
}
