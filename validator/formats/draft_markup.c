#include "formats/draft_markup.h"

void st_add_metadata(st_arena *arena, st_draft_node *node, st_name name) {
    node->properties.items = ST_ARRAY(arena, st_property, ST_MOST_METADATA);
    node->properties.capacity = ST_MOST_METADATA;
    node->properties.count = st_name_metadata(name, node->properties.items);
}

st_text *st_write_line(st_scene_writer *writer, const char *text) {
    memset(st_text_extend(&writer->out, 2 * writer->depth), ' ', 2 * writer->depth);
    st_text_add(&writer->out, text);
    return &writer->out;
}

void st_write_enter(st_scene_writer *writer) {
    st_text_add(&writer->out, ">\n");
    writer->depth++;
}

void st_write_leave(st_scene_writer *writer, const char *end_tag) {
    writer->depth--;
    st_write_line(writer, end_tag);
}

void st_write_numbers(st_scene_writer *writer, const char *opening, const char *const *names,
                      const float *values) {
    st_write_line(writer, opening);
    for (; *names; names++)
        st_number_attribute(&writer->out, *names, *values++);
    st_text_add(&writer->out, "/>\n");
}

void st_write_user_data(st_scene_writer *writer, const st_draft_node *node) {
    if (!node->properties.count)
        return;
    st_write_line(writer, "<userData");
    st_write_enter(writer);
    ST_EACH (property, node->properties) {
        st_attribute(st_write_line(writer, "<property"), "name", property->key);
        st_attribute(&writer->out, "type", property->type);
        st_attribute(&writer->out, "data", st_copy(writer->out.arena, property->value));
        st_text_add(&writer->out, "/>\n");
    }
    st_write_leave(writer, "</userData>\n");
}

void st_write_entity(st_scene_writer *writer, const st_draft_node *node) {
    if (!node->entity)
        return;
    st_attribute(st_write_line(writer, "<entity"), "name", node->entity);
    if (node->mesh_file)
        st_attribute(&writer->out, "meshFile", node->mesh_file);
    st_text_add(&writer->out, "/>\n");
}

void st_write_light(st_scene_writer *writer, const st_draft_node *node,
                    const char *const type_names[3]) {
    const st_light *light = node->light;
    if (!light)
        return;
    st_attribute(st_write_line(writer, "<light"), "name", node->name);
    st_attribute(&writer->out, "type", type_names[light->type]);
    if (light->is_shadowless)
        st_attribute(&writer->out, "castShadows", "false");
    st_write_enter(writer);
    st_vector_element(st_write_line(writer, ""), "<colourDiffuse", "rgb", light->diffuse);
    st_vector_element(st_write_line(writer, ""), "<colourSpecular", "rgb", light->specular);
    if (light->has_cone)
        st_write_numbers(writer, "<lightRange", (const char *[]){"inner", "outer", "falloff", NULL},
                         (float[]){light->inner, light->outer, light->falloff});
    if (light->has_attenuation)
        st_write_numbers(writer, "<lightAttenuation",
                         (const char *[]){"range", "constant", "linear", "quadratic", NULL},
                         (float[]){light->range, light->constant, light->linear, light->quadratic});
    st_write_leave(writer, "</light>\n");
}

st_span st_write_draft(st_arena *arena, const st_draft *draft, const char *version,
                       void (*write_node)(st_scene_writer *writer, const st_draft_node *node)) {
    st_scene_writer writer = {.out = {.arena = arena}, .depth = 2};
    st_text_format(&writer.out, ST_XML_DECLARATION "<scene formatVersion=\"%s\">\n  <nodes>\n",
                   version);
    for (size_t i = 0; i < draft->node_count; i++)
        write_node(&writer, &draft->nodes[i]);
    st_text_add(&writer.out, "  </nodes>\n  <environment>\n");
    st_vector_element(&writer.out, "    <colourAmbient", "rgb", draft->ambient);
    st_vector_element(&writer.out, "    <colourBackground", "rgb", draft->background);
    st_text_add(&writer.out, "  </environment>\n</scene>\n");
    return st_text_span(&writer.out);
}
