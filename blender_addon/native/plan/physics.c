#include "native/plan/physics.h"

#include "base/number.h"

// Blender's cylinders and capsules stand along the object's z, and Ogre's lie along its longest
// side.
static bool is_tallest_upright(const st_drawn_mesh *mesh) {
    st_bounds bounds = st_no_bounds();
    for (size_t i = 0; i < mesh->source->vertex_count; i++)
        bounds = st_bounds_add(bounds, glms_mat3_mulv(mesh->to_game, mesh->source->positions[i]));
    vec3s size = st_bounds_size(bounds);
    return size.y >= glms_vec3_max(size);
}

// One of Ogre::Bullet::ColliderType. A hull stands in for what that lacks.
static const char *collider_of(const st_planned_node *node, const char *shape) {
    static const struct {
        const char *in_blender, *in_ogre;
        bool has_axis;
    } shapes[] = {{"BOX", "box", false},        {"SPHERE", "sphere", false},
                  {"MESH", "trimesh", false},   {"COMPOUND", "compound", false},
                  {"CAPSULE", "capsule", true}, {"CYLINDER", "cylinder", true}};
    for (size_t i = 0; i < ST_COUNT(shapes); i++)
        if (st_equal(shape, shapes[i].in_blender) &&
            (!shapes[i].has_axis || (node->mesh && is_tallest_upright(node->mesh))))
            return shapes[i].in_ogre;
    return "hull";
}

static void add(st_arena *arena, st_draft_node *draft, st_property property) {
    ST_EACH (own, draft->properties)
        if (st_equal(own->key, property.key))
            return;
    ST_PUSH(arena, draft->properties, property);
}

static void add_number(st_arena *arena, st_draft_node *draft, const char *key, float value) {
    st_text text = {.arena = arena};
    st_text_number(&text, value);
    add(arena, draft, (st_property){key, "float", st_text_span(&text)});
}

void st_add_physics(st_arena *arena, const st_planned_node *node, st_draft_node *draft) {
    const st_blender_rigid_body *body = node->object->rigid_body;
    if (!draft->entity || (!body && node->parsed.role != ST_ROLE_BODY))
        return;
    const char *collider = body ? collider_of(node, body->shape) : "trimesh";
    add(arena, draft, (st_property){"collider", "str", st_span_of(collider)});
    add_number(arena, draft, "mass", body ? body->mass : 0);
    if (!body)
        return;
    add_number(arena, draft, "friction", body->friction);
    add_number(arena, draft, "restitution", body->restitution);
    if (body->is_kinematic)
        add(arena, draft, (st_property){"kinematic", "bool", st_span_of("true")});
}
