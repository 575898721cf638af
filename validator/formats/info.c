#include "formats/info.h"

#include "files/input_limits.h"

ST_EMBED_DTD(info_dtd, info);
ST_EMBED_DTD(levels_dtd, levels);

enum { BASIC_INFO, NAME, DESCRIPTION, SONG };

typedef struct {
    st_info *info;
    st_text texts[SONG];
} info_reader;

static void on_info_start(void *context, st_xml *xml, int tag, int parent) {
    st_info *info = ((info_reader *)context)->info;
    if (tag == NAME) {
        info->name_place = st_xml_place(xml);
    } else if (tag == DESCRIPTION) {
        info->description_place = st_xml_place(xml);
    } else if (tag == SONG && !info->song) {
        info->song = st_xml_string(xml, "name");
        info->song_place = st_xml_place(xml);
    }
}

static void on_info_text(void *context, int tag, st_span text) {
    if (tag == NAME || tag == DESCRIPTION)
        st_text_bytes(&((info_reader *)context)->texts[tag], text.data, text.size);
}

static void on_info_end(void *context, st_xml *xml, int tag) {
    const info_reader *reader = context;
    if (tag == NAME || tag == DESCRIPTION)
        *(tag == NAME ? &reader->info->name : &reader->info->description) =
            st_text_string(&reader->texts[tag]);
}

const st_info *st_info_read(st_xml *xml, st_arena *arena, st_files *files, const char *path) {
    static const char *const tags[] = {"basicInfo", "name", "description", "song", NULL};
    static const st_xml_format format = {.dtd = &info_dtd,
                                         .tags = tags,
                                         .size_limit = ST_MAX_SMALL_FILE_BYTES,
                                         .start = on_info_start,
                                         .end = on_info_end,
                                         .text = on_info_text};
    st_info *info = ST_NEW(arena, st_info);
    info_reader reader = {info, {[NAME] = {.arena = arena}, [DESCRIPTION] = {.arena = arena}}};
    if (!st_xml_read(xml, &format, &reader, &info->document, arena, files, path))
        *info = (st_info){.document = info->document};
    return info;
}

static void on_index_start(void *context, st_xml *xml, int tag, int parent) {
    st_index *index = context;
    const char *id = parent == ST_OTHER_TAG ? NULL : st_xml_string(xml, "id");
    if (!id)
        return;
    ST_PUSH(index->document.arena, index->levels, (st_index_entry){id, st_xml_place(xml)});
    st_set_add(index->document.arena, &index->listed, id);
}

const st_index *st_index_read(st_xml *xml, st_arena *arena, st_files *files, const char *path) {
    static const char *const tags[] = {"levels", "level", NULL};
    static const st_xml_format format = {.dtd = &levels_dtd,
                                         .tags = tags,
                                         .size_limit = ST_MAX_SMALL_FILE_BYTES,
                                         .start = on_index_start};
    st_index *index = ST_NEW(arena, st_index);
    if (!st_xml_read(xml, &format, index, &index->document, arena, files, path))
        *index = (st_index){.document = index->document};
    return index;
}
