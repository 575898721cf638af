// What the writers of the two dialects have in common.
#pragma once

#include "formats/draft.h"
#include "xml/markup.h"

typedef struct {
    st_text out;
    size_t depth;
} st_scene_writer;

// Starts a line with this text, and returns where to go on.
st_text *st_write_line(st_scene_writer *writer, const char *text);
// Ends a start tag.
void st_write_enter(st_scene_writer *writer);
void st_write_leave(st_scene_writer *writer, const char *end_tag);

// An empty element; `names` end with NULL.
void st_write_numbers(st_scene_writer *writer, const char *opening, const char *const *names,
                      const float *values);

// Each writes nothing if the node has none.
void st_write_user_data(st_scene_writer *writer, const st_draft_node *node);
void st_write_entity(st_scene_writer *writer, const st_draft_node *node);
void st_write_light(st_scene_writer *writer, const st_draft_node *node,
                    const char *const type_names[3]);

st_span st_write_draft(st_arena *arena, const st_draft *draft, const char *version,
                       void (*write_node)(st_scene_writer *writer, const st_draft_node *node));

static inline const char *st_projection_name(const st_camera *camera) {
    return camera->is_orthographic ? "orthographic" : "perspective";
}
