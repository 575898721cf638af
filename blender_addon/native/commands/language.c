// es.json has each message of the C code in Spanish, with the same conversions in the same order.
#include "base/embed.h"
#include "base/json.h"
#include "base/map.h"
#include "native/records/records.h"

ST_EMBED(es_json);

// It is never freed, since a live check's thread may be reading it.
static const st_map *spanish(void) {
    static st_arena lasting;
    static st_map whole;
    if (!whole.entries) {
        st_map words = {0};
        const cJSON *root = st_json_parse(&lasting, st_span_of(st_embedded_es_json), "es.json");
        for (const cJSON *entry = root->child; entry; entry = entry->next)
            *st_map_slot(&lasting, &words, st_span_of(entry->string)) = entry->valuestring;
        whole = words;
    }
    return &whole;
}

bool st_do_speak_spanish(st_arena *arena, const st_speak_spanish_call *call) {
    st_use_words(call->is_spanish ? spanish() : NULL);
    return call->is_spanish;
}
