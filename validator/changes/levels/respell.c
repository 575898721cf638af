#include "changes/levels/respell.h"

#include "level/layout.h"
#include "ogre/links.h"
#include "ogre/script_tokens.h"
#include "xml/editor.h"

typedef struct {
    st_editor *editor;
    const char *const *attributes;
    st_respelling *respell;
    const void *context;
} respeller;

static void respell_element(const respeller *self, st_arena *arena, st_xml_element element) {
    for (const char *const *name = self->attributes; *name; name++) {
        const st_xml_attribute *old = st_outline_attribute(&element, st_span_of(*name));
        const char *new =
            old ? self->respell(self->context, *name, st_unescaped(arena, old->value)) : NULL;
        if (new)
            st_editor_set_value(self->editor, old, new);
    }
    // A large scene is outlined one node at a time.
    st_arena *scratch = !element.first && element.content.size ? st_subarena(arena) : NULL;
    if (scratch)
        st_outline_deepen(scratch, &element);
    for (const st_xml_element *child = element.first; child; child = child->next)
        respell_element(self, scratch ? scratch : arena, *child);
    if (scratch)
        st_arena_clear(scratch);
}

st_span st_respell_xml(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                       const char *const *attributes, st_respelling *respell, const void *context) {
    enum { DEPTH_OF_NODES = 3 };
    respeller self = {.editor = st_editor_open(arena, xml, files, path, DEPTH_OF_NODES),
                      .attributes = attributes,
                      .respell = respell,
                      .context = context};
    respell_element(&self, arena, *self.editor->root);
    return st_rewritten(self.editor->file);
}

static void respell_script(st_rewrite *file, const st_map *names) {
    st_tokens tokens = st_tokens_of(file->text);
    for (st_token token; (token = st_next_token(&tokens)).kind != ST_TOKEN_END;) {
        const char *new = token.kind == ST_TOKEN_WORD ? st_map_get(names, token.text) : NULL;
        if (new)
            st_replace(file, token.text, st_span_of(new));
    }
}

st_span st_respell_asset(st_arena *arena, const char *path, st_span bytes, const st_map *names,
                         const st_map *materials) {
    st_file_kind kind = st_file_kind_of(path);
    st_rewrite *file = st_rewrite_new(arena, bytes);
    st_arena *scratch = st_subarena(arena);
    if (kind == ST_SCRIPT_FILE)
        respell_script(file, names);
    else if (kind == ST_MESH_FILE)
        st_relink(file, st_mesh_links_in(scratch, file->text), materials, names);
    else if (kind == ST_SKELETON_FILE)
        st_relink(file, st_skeleton_links_in(scratch, file->text), materials, names);
    st_arena_clear(scratch);
    return file->replacements.count ? st_rewritten(file) : bytes;
}
