#include "game/shadows.h"

enum { TRIANGLE = 3, SIDE = 2 * TRIANGLE };

// With one group, the far cap is a fan over the outline. With more, it is the lit triangles again.
static size_t volume_indexes(size_t group_count, size_t outline_edges, size_t lit_triangles) {
    size_t far_cap = group_count <= 1 ? outline_edges : lit_triangles;
    return SIDE * outline_edges + TRIANGLE * (lit_triangles + far_cap);
}

bool st_shadow_always_fits(st_edge_list_size size) {
    return size.most_vertices <= ST_MOST_SHADOW_VERTICES &&
           volume_indexes(size.group_count, size.edge_count, size.triangle_count) <=
               ST_SHADOW_BUFFER_INDEXES;
}

bool st_any_shadow_fits(size_t triangle_count) {
    size_t sides = 3 * triangle_count;
    return st_shadow_always_fits((st_edge_list_size){.triangle_count = triangle_count,
                                                     .edge_count = sides,
                                                     .group_count = 1,
                                                     .most_vertices = sides});
}

// A point, or with a w of 0 the way to a sun, in the mesh's own space.
static vec4s light_seen_from(const st_transform *node, const st_shadow_light *light) {
    vec3s way = light->is_sun ? glms_quat_rotatev(light->node.rotation, st_vec3(0, 0, -1))
                              : glms_vec3_sub(light->node.position, node->position);
    vec3s turned = glms_quat_rotatev(glms_quat_conjugate(node->rotation), way);
    return glms_vec4(glms_vec3_div(turned, node->scale), light->is_sun ? 0 : 1);
}

// A triangle that is edge-on to the light may be rounded either way in the game.
typedef enum { LIT = 1, UNLIT = 2, EITHER = LIT | UNLIT } facing;

static facing facing_of(vec4s plane, vec4s light, float light_size) {
    static const float ROUNDING = 1e-5F;
    float side = glms_vec4_dot(plane, light);
    float doubt =
        ROUNDING * (glms_vec3_norm_one(glms_vec3(plane)) * light_size + fabsf(plane.w * light.w));
    return side > doubt ? LIT : side <= -doubt ? UNLIT : EITHER;
}

size_t st_shadow_indexes(st_arena *scratch, const st_edge_list *list, const st_transform *node,
                         const st_shadow_light *light) {
    vec4s place = light_seen_from(node, light);
    float size = glms_vec3_norm(glms_vec3(place));
    uint8_t *facings = ST_ARRAY(scratch, uint8_t, list->size.triangle_count);
    size_t lit = 0, outline = 0;
    for (size_t i = 0; i < list->size.triangle_count; i++) {
        facings[i] = (uint8_t)facing_of(list->planes[i], place, size);
        lit += facings[i] != UNLIT;
    }
    for (size_t i = 0; i < list->size.edge_count; i++) {
        const uint32_t *sides = list->edges[i].triangles;
        outline +=
            (facings[sides[0]] | (sides[1] == ST_NONE ? UNLIT : facings[sides[1]])) == EITHER;
    }
    return volume_indexes(list->size.group_count, outline, lit);
}
