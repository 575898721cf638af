#include "xml/stretches.h"

#include "os/os.h"

enum { LEAST_RUN_BYTES = 1 << 18, SEARCHED_BYTES = 1 << 14 };

// The start of the first such line after `from`, or 0.
static size_t find_cut(st_input input, size_t from, const char *child) {
    char text[SEARCHED_BYTES + 1];
    st_input_narrow(&input, from, input.size);
    text[st_input_read(&input, text, SEARCHED_BYTES)] = '\0';
    for (const char *line = text; (line = strchr(line, '\n'));) {
        line++;
        if (st_starts_with(line + strspn(line, " \t"), child))
            return from + (size_t)(line - text);
    }
    return 0;
}

static st_input input_of(st_span bytes) {
    return (st_input){.data = bytes.data, .size = bytes.size};
}

st_stretches st_xml_stretches(st_arena *arena, st_files *files, const char *path, st_input whole,
                              const char *child, const char *closing_tags) {
    size_t count = whole.size / LEAST_RUN_BYTES;
    count = count < 2 || count < st_os_core_count() ? count : st_os_core_count();
    size_t from = count > 1 ? find_cut(whole, 0, child) : 0;
    if (!from)
        return (st_stretches){0};
    st_input start = whole;
    st_input_narrow(&start, 0, from);
    st_input head = input_of(st_input_rest(arena, &start)),
             closing = input_of(st_span_of(closing_tags));
    st_stretches cut = {.head = {{head, closing}}};
    for (size_t i = 1; i <= count; i++) {
        size_t to = i < count ? find_cut(whole, whole.size / count * i, child) : whole.size;
        st_input run = whole;
        if (to <= from || (whole.stream && !files->open(files, arena, path, &run)))
            return (st_stretches){0};
        st_input_narrow(&run, from, to);
        ST_PUSH(arena, cut.runs, (st_xml_source){{head, run, i < count ? closing : (st_input){0}}});
        from = to;
    }
    return cut;
}
