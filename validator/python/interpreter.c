#include "python/interpreter.h"

#include "base/embed.h"

ST_EMBED(stvalidate_py);

#define PYTHON_VARIABLE "STVALIDATE_PYTHON"
#define READY "stvalidate is ready"

// Says that it is new enough, and then runs the module that it is sent. Until the current folder is
// off the path, a file there could stand in for any module of the standard library.
static const char starter[] =
    "import sys; sys.version_info >= (3, 10) or sys.exit(1); "
    "sys.path[:] = filter(None, sys.path); "
    "print('" READY "', flush=True); "
    "api = sys.modules['stvalidate'] = type(sys)('stvalidate'); "
    "exec(compile(sys.stdin.buffer.read(int(sys.argv[1])), '<stvalidate>', 'exec'), vars(api)); "
    "api._serve()";

typedef struct {
    st_arena *arena;
    const char *program;
    st_process *python;
} attempt;

static void try_program(void *context) {
    attempt *self = context;
    const char *size = st_format(self->arena, "%zu", strlen(st_embedded_stvalidate_py));
    self->python = st_os_start(self->arena, (const char *[]){self->program, "-B", "-X", "utf8",
                                                             "-c", starter, size, NULL});
    // A Python may print a greeting of its own first.
    for (char line[256]; fgets(line, sizeof line, self->python->output);)
        if (strstr(line, READY))
            return;
    st_fail("%s is not Python 3.10 or newer", self->program);
}

st_process *st_start_python(st_arena *arena) {
    const char *chosen[] = {st_os_variable(arena, PYTHON_VARIABLE), NULL};
    st_error error;
    for (const char *const *name = chosen[0][0] ? chosen : st_os_python_names; *name; name++) {
        attempt next = {.arena = arena, .program = *name};
        if (st_try(try_program, &next, &error)) {
            fputs(st_embedded_stvalidate_py, next.python->input);
            fflush(next.python->input);
            st_receive(next.python, arena); // it has moved the pipes, with nothing left in them
            return next.python;
        }
    }
    if (chosen[0][0])
        st_fail(PYTHON_VARIABLE ": %s", error.message);
    st_fail("--rules needs Python 3.10 or newer: put it on PATH, or name it in " PYTHON_VARIABLE);
}

st_packet st_packet_new(st_arena *arena, const char *subject) {
    st_packet message = {.texts.arena = arena};
    st_packet_add_text(&message, subject);
    return message;
}

void st_packet_add_text(st_packet *message, const char *text) {
    st_text_bytes(&message->texts, text, strlen(text) + 1);
}

void st_packet_add_numbers(st_packet *message, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        ST_PUSH(message->texts.arena, message->numbers, numbers[i]);
}

static void require_more(bool has_more) {
    if (!has_more)
        st_fail("Python sent a message that is cut short");
}

const char *st_packet_text(st_packet *message) {
    require_more(message->text_bytes_taken < message->texts.size);
    const char *text = message->texts.data + message->text_bytes_taken;
    message->text_bytes_taken += strlen(text) + 1;
    return text;
}

double st_packet_number(st_packet *message) {
    require_more(message->numbers_taken < message->numbers.count);
    return message->numbers.items[message->numbers_taken++];
}

typedef struct {
    uint32_t text_bytes, number_count;
} header;

void st_send(st_process *python, const st_packet *message) {
    header sizes = {(uint32_t)message->texts.size, (uint32_t)message->numbers.count};
    fwrite(&sizes, sizeof sizes, 1, python->input);
    fwrite(message->texts.data, 1, sizes.text_bytes, python->input);
    if (sizes.number_count)
        fwrite(message->numbers.items, sizeof(double), sizes.number_count, python->input);
    fflush(python->input);
}

static void read_exactly(st_process *python, void *into, size_t size) {
    if (fread(into, 1, size, python->output) != size)
        st_fail("a Python rule raised an exception");
}

st_packet st_receive(st_process *python, st_arena *arena) {
    header sizes;
    read_exactly(python, &sizes, sizeof sizes);
    st_packet message = {.texts = {.arena = arena},
                         .numbers = {.items = ST_ARRAY(arena, double, sizes.number_count),
                                     .count = sizes.number_count}};
    read_exactly(python, st_text_extend(&message.texts, sizes.text_bytes), sizes.text_bytes);
    read_exactly(python, message.numbers.items, sizes.number_count * sizeof(double));
    return message;
}
