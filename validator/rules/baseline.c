#include "rules/baseline.h"

typedef struct st_baseline_entry {
    const char *identity;
    size_t count;
} st_baseline_entry;

// Messages point at other places as "line 12" or "file:12".
static bool ends_before_a_line_number(const st_text *text) {
    static const char word[] = "line ";
    const char *end = text->data + text->size;
    return end[-1] == ':' || (text->size >= strlen(word) && st_equal(end - strlen(word), word));
}

const char *st_finding_identity(st_arena *arena, const char *rule, st_severity severity,
                                const char *file, const char *node, const char *message) {
    st_text identity = {.arena = arena};
    node = node ? node : "";
    st_text_format(&identity, "%s %d %zu %s %zu %s ", rule, severity, strlen(file), file,
                   strlen(node), node);
    for (bool is_quoted = false; *message; message++) {
        is_quoted ^= *message == '"';
        if (is_quoted || !st_all_digits((st_span){message, 1}) ||
            !ends_before_a_line_number(&identity))
            st_text_bytes(&identity, message, 1);
    }
    return identity.data;
}

size_t st_baseline_add(st_arena *arena, st_baseline *baseline, const char *identity, size_t count) {
    st_baseline_entry *entry = st_map_get(&baseline->counts, st_span_of(identity));
    if (!entry) {
        identity = st_copy_string(arena, identity);
        entry = st_map_ensure(arena, &baseline->counts, st_span_of(identity), sizeof *entry);
        entry->identity = identity;
        ST_PUSH(arena, baseline->entries, entry);
    }
    return entry->count += count;
}

size_t st_baseline_count(const st_baseline *baseline, const char *identity) {
    const st_baseline_entry *entry = st_map_get(&baseline->counts, st_span_of(identity));
    return entry ? entry->count : 0;
}

void st_baseline_merge(st_arena *arena, st_baseline *into, const st_baseline *from) {
    ST_EACH (entry, from->entries)
        st_baseline_add(arena, into, (*entry)->identity, (*entry)->count);
}
