// A scene's solid bodies, against the catalog and their meshes.
#include "rules/bodies.h"

#include "game/obstacles.h"
#include "rules/families.h"

// In metres. The player is 0.7 wide, and does not feel less than about that.
static const float NOTICEABLE = 0.5F;

// What one mesh was last compared with.
typedef struct {
    const st_body *body;
    const st_mesh *mesh;
    bool is_mismatch;
} comparison;

// The mesh tells a misspelt type from one that is missing, however like another that is.
static const char *meant_type(st_check *check, const st_node *node, const st_dictionary *known) {
    const char *type = node->subject->text;
    st_case_match match = st_match_case(type, known);
    if (match.any)
        return node->mesh && strstr(node->mesh->text, type) ? NULL : match.only;
    const char *nearest = st_look_up_nearest(type, known);
    if (!nearest || !st_have_same_digits(type, nearest) ||
        st_is_mesh_named_after(check, node, type))
        return NULL;
    // A type with a number may be a level's own, and another level's id may be ever so like it.
    bool is_mistyped = !st_digits_of(check->scratch, type).size && st_is_mistyping(type, nearest);
    return is_mistyped || st_is_mesh_named_after(check, node, nearest) ? nearest : NULL;
}

static void flag_unknown(st_check *check, const st_level *level, const st_node *node) {
    const char *type = node->subject->text;
    const st_strings *types = &level->catalog->names;
    const st_dictionary *known = st_known_body_types(check);
    const char *meant = meant_type(check, node, known);
    st_finding *finding =
        st_flag(check, ST_BODY_UNKNOWN, st_at_wrong_subject(check, level, node, meant),
                "no body type \"%s\" in " ST_CATALOG_FILE, type);
    if (!finding)
        return;
    if (types->count)
        st_help(check, finding, "use %s; or %s", st_strings_join(check->scratch, types, "or"),
                finding->help);
    st_help_nearest(check, finding, type, known);
    finding->meant_subject = st_copy_string(check->arena, meant);
}

// Colliders are drawn loosely by hand, so only sides that are out by a good part of the size count.
static bool differs_along(int axis, st_bounds collider, st_bounds mesh) {
    float out = fabsf(collider.min.raw[axis] - mesh.min.raw[axis]) +
                fabsf(collider.max.raw[axis] - mesh.max.raw[axis]);
    float larger = glm_max(st_bounds_size(collider).raw[axis], st_bounds_size(mesh).raw[axis]);
    return out > 1.5F * NOTICEABLE && out > larger / 3;
}

// The player cannot jump, so height matters only as a sign of another mesh's collider.
bool st_is_collider_mismatched(const st_body *body, const char *mesh_name, st_bounds mesh) {
    if (body->has_plane || body->is_placed)
        return false;
    if (body->is_partial)
        return st_bounds_difference(st_bounds_join(body->bounds, mesh), mesh) > 1.5F * NOTICEABLE;
    float height = st_bounds_size(body->bounds).y, mesh_height = st_bounds_size(mesh).y;
    bool is_another_height =
        fabsf(height - mesh_height) > glm_max(2 * NOTICEABLE, glm_max(height, mesh_height) / 3);
    return differs_along(0, body->bounds, mesh) || differs_along(2, body->bounds, mesh) ||
           (is_another_height && !body->is_own && !strstr(mesh_name, body->name));
}

static void check_size(st_check *check, const st_level *level, const st_node *node,
                       comparison *last) {
    const st_body *body = st_level_body(level, node);
    if (!last->body)
        last->mesh = st_level_mesh(level, node);
    if (last->body != body)
        last->is_mismatch =
            last->mesh && st_is_collider_mismatched(body, node->mesh->text, last->mesh->bounds);
    last->body = body;
    if (!last->mesh || !last->is_mismatch)
        return;
    st_finding *finding =
        st_flag(check, ST_COLLIDER_MISMATCH, st_at_content(level, node),
                "the collider \"%s\" (%.2g x %.2g x %.2g m) does not fit %s (%.2g x %.2g x %.2g m)",
                body->name, ST_XYZ(st_bounds_size(body->bounds)), node->mesh->text,
                ST_XYZ(st_bounds_size(last->mesh->bounds)));
    const st_body *own =
        finding ? st_catalog_find(level->catalog,
                                  st_without_suffix(check->scratch, node->mesh->text, ".mesh"))
                : NULL;
    if (own && !st_is_collider_mismatched(own, node->mesh->text, last->mesh->bounds)) {
        st_help(check, finding, "did you mean \"scene-%s\"?", own->name);
        finding->meant_subject = st_copy_string(check->arena, own->name);
    }
}

static const char *displacement_help(const st_shape *shape, const st_transform *node) {
    if (shape->kind == ST_AABB)
        return st_words(
            "the game never turns an aabb, and scales it about the world's origin: export the "
            "level again from Blender, or make the body an obb");
    if (glms_vec3_distance(st_shape_in_game(shape, node).centre,
                           st_shape_as_drawn(shape, node).centre) > NOTICEABLE / 2)
        return st_words(
            "the game neither turns nor scales a shape's offset: export the level again from "
            "Blender, or centre the mesh on its origin and fit the body again");
    if (shape->kind == ST_SPHERE)
        return st_words(
            "the game scales a sphere by x alone: export the level again from Blender, or scale "
            "the object evenly");
    return st_words(
        "the game turns a box the opposite way: export the level again from Blender, or turn "
        "the object by a multiple of 90 degrees");
}

static bool is_unturned_and_unscaled(const st_transform *transform) {
    return fabsf(transform->rotation.w) >= 1 && glms_vec3_eq(transform->scale, 1);
}

static float displacement(const st_shape *shape, const st_transform *node) {
    st_shape in_game = st_shape_in_game(shape, node), as_drawn = st_shape_as_drawn(shape, node);
    return shape->kind == ST_PLANE ? 0 : st_shape_difference(&in_game, &as_drawn, NOTICEABLE);
}

// A placed body allows for what the game does to it, and so does not follow its mesh on paper.
static const st_shape *displaced_shape(const st_body *body, const st_transform *node) {
    enum { SHAPES_SAMPLED = 32 };
    if (body->is_placed || is_unturned_and_unscaled(node))
        return NULL;
    for (size_t i = 0; i < body->shapes.count; i += 1 + body->shapes.count / SHAPES_SAMPLED)
        if (displacement(&body->shapes.items[i], node) > NOTICEABLE)
            return &body->shapes.items[i];
    return NULL;
}

bool st_is_collider_displaced(const st_body *body, const st_transform *node) {
    return displaced_shape(body, node) != NULL;
}

static void check_placement(st_check *check, const st_level *level, const st_node *node,
                            const st_body *body) {
    const st_shape *shape = displaced_shape(body, &node->transform);
    if (shape)
        st_flag(check, ST_COLLIDER_DISPLACED, st_for_cause(st_at_node(level, node), body->name),
                "the game puts the collider of this %s up to %.1f m from its mesh" ST_MEND "%s",
                body->name, displacement(shape, &node->transform),
                displacement_help(shape, &node->transform));
}

void st_check_bodies(st_check *check, const st_level *level) {
    st_check_also(check, st_check_catalog, level->catalog->document.path);
    if (!level->catalog->document.is_readable)
        return;
    comparison *comparisons = ST_ARRAY(check->scratch, comparison, level->scene->symbol_count);
    bool is_playable = st_is_playable(check, level);
    ST_EACH (node, level->scene->nodes) {
        const st_body *body = st_level_body(level, node);
        if (!body && node->role == ST_ROLE_BODY)
            flag_unknown(check, level, node);
        if (!body || !is_playable || !body->is_obstacle || body->is_flawed || !body->shapes.count)
            continue;
        if (node->mesh)
            check_size(check, level, node, &comparisons[node->mesh->index]);
        // A broken transform has been flagged already.
        if (st_blocking_body(level, node))
            check_placement(check, level, node, body);
    }
}
