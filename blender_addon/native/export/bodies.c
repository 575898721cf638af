#include "native/export/bodies.h"

typedef struct {
    const char *type;
    const st_drawn_mesh *mesh;
    ST_LIST(st_transform) uses;
} body_type;

st_bodies st_fit_planned_bodies(const st_plan *plan, const st_strings *types,
                                st_fit_method method) {
    st_arena *arena = plan->arena;
    ST_LIST(body_type *) found = {0};
    st_map by_name = {0};
    ST_EACH (each, plan->nodes) {
        const st_planned_node *node = *each;
        if (node->parsed.role != ST_ROLE_BODY || !node->mesh)
            continue;
        void **slot = st_map_slot(arena, &by_name, node->parsed.subject);
        body_type *type = *slot;
        if (!type) {
            type = *slot = ST_NEW(arena, body_type);
            *type = (body_type){st_copy(arena, node->parsed.subject), .mesh = node->mesh};
            ST_PUSH(arena, found, type);
        }
        if (type->mesh->has_rest && !node->mesh->has_rest)
            type->mesh = node->mesh;
        ST_PUSH(arena, type->uses, node->placement.node);
    }
    st_bodies bodies = {0};
    ST_EACH (each, found) {
        const body_type *type = *each;
        if (types && !st_strings_have(types, type->type))
            continue;
        st_triangles mesh =
            st_mapped_triangles(arena, type->mesh->source, type->mesh->to_game, glms_vec3_zero());
        ST_PUSH(arena, bodies,
                st_fit_body(arena, type->type, &mesh, method, type->uses.items, type->uses.count));
    }
    return bodies;
}
