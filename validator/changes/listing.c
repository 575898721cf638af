#include "changes/listing.h"

#include "base/unicode.h"
#include "game/facts.h"
#include "game/menu.h"
#include "xml/markup.h"

#include <ctype.h>

enum { NAME = 1, DESCRIPTION, SONG };
static const char *const info_tags[] = {"basicInfo", "name", "description", "song", NULL};

// "dark_keep2" becomes "Dark Keep 2".
static const char *readable_name(st_arena *arena, const char *id) {
    st_text name = {.arena = arena};
    unsigned char before = ' ';
    for (const unsigned char *at = (const unsigned char *)id; *at; before = *at++) {
        if (strchr("_-. ", *at))
            continue;
        bool opens_word = strchr("_-. ", before) || (islower(before) && isupper(*at)) ||
                          (isalpha(before) && isdigit(*at));
        st_text_format(&name, "%s%c", opens_word && name.size ? " " : "",
                       opens_word ? toupper(*at) : *at);
    }
    return name.size ? name.data : id;
}

static const char *info_element(st_arena *arena, int tag, const char *value) {
    st_text out = {.arena = arena};
    st_text_format(&out, "<%s", info_tags[tag]);
    if (tag == SONG) {
        st_attribute(&out, "name", value);
        st_text_add(&out, " group=\"\"/>");
    } else {
        st_text_add(&out, ">");
        st_text_xml(&out, value);
        st_text_format(&out, "</%s>", info_tags[tag]);
    }
    return out.data;
}

// The game's own songs for levels, as opposed to menus, have "Nivel" in their names.
static const char *choose_song(st_project *project, st_arena *arena) {
    st_strings songs = st_project_songs(project, arena);
    ST_EACH (song, songs)
        if (strstr(*song, "Nivel"))
            return *song;
    return songs.count ? songs.items[0] : ST_STOCK_SONG;
}

static bool is_given(const char *field) {
    return field && field[0];
}

static const char *for_menu(st_arena *arena, const char *typed, st_menu_field field) {
    return typed ? st_menu_write(arena, typed, field) : NULL;
}

static void stage_new_info(st_overlay *staged, st_project *project, const char *path,
                           st_info_fields fields) {
    st_arena *arena = staged->arena;
    const char *name = fields.name;
    if (!is_given(for_menu(arena, name, ST_MENU_NAME)))
        name = readable_name(arena, st_level_id(arena, path));
    const char *description = for_menu(arena, fields.description, ST_MENU_DESCRIPTION);
    if (!is_given(description))
        description =
            for_menu(arena, st_format(arena, "Defend the relic in %s.", name), ST_MENU_DESCRIPTION);
    const char *song = is_given(fields.song) ? fields.song : choose_song(project, arena);
    const char *text =
        st_format(arena, ST_XML_DECLARATION "<basicInfo>\n    %s\n    %s\n    %s\n</basicInfo>\n",
                  info_element(arena, NAME, for_menu(arena, name, ST_MENU_NAME)),
                  info_element(arena, DESCRIPTION, description), info_element(arena, SONG, song));
    st_overlay_put(staged, path, st_span_of(text));
}

void st_stage_info(st_overlay *staged, st_project *project, st_xml *xml, const char *path,
                   st_info_fields fields) {
    const st_info *info = st_project_info(project, xml, path);
    if (info->document.is_missing)
        stage_new_info(staged, project, path, fields);
    if (!info->document.is_readable)
        return;
    const char *wanted[] = {NULL, for_menu(staged->arena, fields.name, ST_MENU_NAME),
                            for_menu(staged->arena, fields.description, ST_MENU_DESCRIPTION),
                            fields.song};
    const char *held[] = {NULL, info->name, info->description, info->song};
    st_editor *editor = st_editor_open(staged->arena, xml, &staged->files, path, SIZE_MAX);
    for (int tag = NAME; tag <= SONG; tag++)
        if (is_given(wanted[tag]) && !(held[tag] && st_equal(held[tag], wanted[tag])))
            st_editor_put(editor, st_outline_child(editor->root, info_tags[tag]),
                          info_element(staged->arena, tag, wanted[tag]));
    st_editor_close(editor, staged);
}

const st_list_format st_index_format = {.root = "levels", .tag = "level", .key = "id"};

st_entries *st_open_index(st_overlay *staged, st_xml *xml, const char *path) {
    return st_entries_open(staged, xml, path, st_index_format);
}

void st_stage_index_entry(st_overlay *staged, st_project *project, st_xml *xml, const char *id) {
    const st_index *index = st_project_index(project, xml);
    if (index->document.is_missing)
        st_overlay_put(staged, index->document.path,
                       st_span_of(ST_XML_DECLARATION "<levels>\n</levels>\n"));
    else if (!index->document.is_readable)
        return;
    if (!id || st_map_get(&index->listed, st_span_of(id)))
        return;
    st_text line = {.arena = staged->arena};
    st_text_add(&line, "<level");
    st_attribute(&line, "id", id);
    st_text_add(&line, "/>");
    st_entries *file = st_open_index(staged, xml, index->document.path);
    st_entries_put(file, id, line.data);
    st_entries_close(file);
}
