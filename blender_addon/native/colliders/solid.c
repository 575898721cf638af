#include "native/colliders/solid.h"

#include "game/obstacles.h"
#include "geometry/outline.h"
#include "native/colliders/bodies.h"
#include "rules/bodies.h"

#include <assert.h>

static_assert(sizeof(st_solid_key) == 3 * sizeof(void *) + 10 * sizeof(float),
              "a key has no padding");

struct st_solid {
    st_arena *arena, *scratch;
    st_solid_key key;
    const char *name;
    st_heights heights;
    bool is_type_mismatched;
    st_shapes chosen; // by the designer, to stand for the mesh
    st_triangles mesh;
    st_filling filling;
    // The rest is worked out when it is first needed.
    st_section *section;
    const st_footprint *footprint;
    st_cover *cover;
};

st_solid_key st_solid_key_of(const st_planned_node *node, const st_body *type, st_bounds bounds,
                             const st_planned_node *player, float floor, float *heading) {
    enum { STEPS_A_DEGREE = 200, STEPS_A_METRE = 1000, FINE_STEPS = 100000 };
    const st_transform *place = &node->placement.node;
    const st_blender_body *own = node->object->body;
    // The swing-twist decomposition.
    float twist = 2 * atan2f(place->rotation.y, place->rotation.w);
    *heading = st_rounded(glm_deg(twist), STEPS_A_DEGREE);
    st_solid_key key = {.mesh = node->mesh,
                        .type = type,
                        .by_hand = own && own->boxes.count ? own : NULL,
                        .tilt = glms_quat_mul(glms_quatv(-twist, GLMS_YUP), place->rotation),
                        .scale = st_rounded_vector(place->scale, FINE_STEPS),
                        .floor = st_rounded(floor - place->position.y, STEPS_A_METRE),
                        .method = own ? own->method : ST_FIT_BEST};
    for (int i = 0; i < 4; i++)
        key.tilt.raw[i] = st_rounded(key.tilt.raw[i], FINE_STEPS);
    if (player) {
        vec3s start = st_relative_transform(place, player->placement.node).position;
        key.surrounds_player = st_bounds_meet(bounds, st_bounds_of(&start, 1));
    }
    return key;
}

// The type's body stands for the mesh where somebody has made it so, by boxes or by picking its
// shape. A sphere cannot follow a mesh that is scaled unevenly.
static st_shapes chosen_shapes(const st_solid *self, const st_planned_node *node, mat3s pose) {
    const float uneven = 1.05F;
    const st_solid_key *key = &self->key;
    st_shapes shapes = {0};
    if (key->by_hand) {
        ST_EACH (box, key->by_hand->boxes) {
            st_shape in_mesh = st_hand_placed_box(node, *box);
            ST_PUSH(self->arena, shapes, st_shape_mapped(&in_mesh, pose));
        }
        return shapes;
    }
    const st_body *type = key->type;
    bool is_picked = key->method != ST_FIT_BEST && key->method != ST_FIT_PLANE;
    if (!type || type->has_plane || !(type->is_partial || is_picked))
        return shapes;
    st_body refitted;
    // The catalog does not say whether a shape was fitted to the mesh or to its mirror image.
    if (!type->is_partial && node->placement.has_rest) {
        st_triangles mesh = st_drawn_triangles(self->arena, node->mesh);
        refitted = st_fit_body(self->arena, type->name, &mesh, key->method, NULL, 0);
        type = &refitted;
    } else if (self->is_type_mismatched) {
        return shapes;
    } else {
        pose = glms_mat3_mul(pose, node->placement.rest);
    }
    ST_EACH (shape, type->shapes) {
        st_shape drawn = st_shape_mapped(shape, pose);
        if (drawn.kind == ST_SPHERE &&
            glms_vec3_max(drawn.extent) > glms_vec3_min(drawn.extent) * uneven)
            return (st_shapes){0};
        ST_PUSH(self->arena, shapes, drawn);
    }
    return shapes;
}

static void add_triangle(st_arena *arena, st_points *corners, vec3s a, vec3s b, vec3s c) {
    ST_PUSH(arena, *corners, a);
    ST_PUSH(arena, *corners, b);
    ST_PUSH(arena, *corners, c);
}

// What a shape covers within a band, as a lid at the band's middle with a low rim.
static void add_slice(st_arena *arena, st_points *corners, const st_shape *shape, st_band band) {
    const float rim = 0.01F;
    st_outline outline = st_shape_slice(shape, band.low, band.high);
    for (size_t i = 0; i < outline.count; i++)
        outline.corners[i].y = (band.low + band.high) / 2;
    for (size_t i = 0; i < outline.count; i++) {
        vec3s from = outline.corners[i], to = outline.corners[(i + 1) % outline.count];
        add_triangle(arena, corners, outline.corners[0], from, to);
        add_triangle(arena, corners, from, to, st_moved(to, GLMS_YUP, rim));
    }
}

static void take_chosen_shapes(st_solid *self) {
    st_points corners = {0};
    self->heights.solid.low = self->heights.body.low;
    ST_EACH (shape, self->chosen) {
        add_slice(self->arena, &corners, shape, self->heights.body);
        add_slice(self->arena, &corners, shape, self->heights.spells);
    }
    self->mesh = st_loose_triangles(self->arena, corners.items, corners.count);
    self->filling = ST_FILL_NOTHING;
}

// What is low and wide is a floor. What is low and narrow is a kerb, and was made solid to stop the
// player.
static float highest_step(const st_solid_key *key, st_bounds bounds, mat3s pose) {
    const float widest_kerb = 1, lowest_kerb = 0.1F;
    st_shape box = st_shape_filling(ST_OBB, bounds);
    box = st_shape_mapped(&box, pose);
    bounds = st_shape_bounds(&box);
    vec3s size = st_bounds_size(bounds);
    bool is_kerb = key->type && glm_min(size.x, size.z) < widest_kerb &&
                   bounds.max.y < key->floor + ST_SHIN_HEIGHT + lowest_kerb;
    return is_kerb ? lowest_kerb : ST_SHIN_HEIGHT;
}

st_solid *st_solid_of(st_arena *arena, const st_solid_key *key, const st_planned_node *node,
                      st_bounds bounds, float level_floor) {
    mat3s pose = st_turn_and_scale(key->tilt, key->scale);
    st_solid *self = ST_MAKE(
        arena, st_solid, .arena = arena, .scratch = st_subarena(arena), .key = *key,
        .name = st_name_in_blender(node->object),
        .heights = st_play_heights(level_floor, key->floor, highest_step(key, bounds, pose)),
        .is_type_mismatched =
            key->type && st_is_collider_mismatched(key->type, node->mesh->file, bounds),
        .filling = !key->type              ? ST_FILL_BLOCKS
                   : key->surrounds_player ? ST_FILL_OUTWARD
                                           : ST_FILL_CLOSED);
    self->chosen = chosen_shapes(self, node, pose);
    if (self->chosen.count)
        take_chosen_shapes(self);
    else
        self->mesh = st_mapped_triangles(
            arena, node->mesh->source, glms_mat3_mul(pose, node->mesh->to_game), glms_vec3_zero());
    return self;
}

const st_heights *st_solid_heights(const st_solid *solid) {
    return &solid->heights;
}

static const st_section *section_of(st_solid *self) {
    if (!self->section) {
        self->section = ST_NEW(self->arena, st_section);
        *self->section =
            st_cut_section(self->arena, self->name, self->mesh, self->heights.solid, self->filling);
    }
    return self->section;
}

const st_cover *st_solid_cover(st_solid *solid) {
    if (!solid->cover) {
        solid->cover = ST_NEW(solid->arena, st_cover);
        *solid->cover = st_cover_section(solid->arena, section_of(solid), &solid->heights);
    }
    return solid->cover;
}

static bool are_the_chosen(const st_solid *self, const st_shapes *shapes) {
    const float unnoticed = 0.1F;
    bool are_same = shapes->count == self->chosen.count;
    for (size_t i = 0; are_same && i < shapes->count; i++)
        are_same =
            (shapes->items[i].kind == ST_SPHERE) == (self->chosen.items[i].kind == ST_SPHERE) &&
            st_shape_difference(&shapes->items[i], &self->chosen.items[i], unnoticed) <= unnoticed;
    return are_same;
}

static bool fit_the_mesh(st_solid *self, const st_shapes *shapes) {
    if (!self->footprint)
        self->footprint = st_footprint_of(self->arena, section_of(self), &self->heights);
    return self->footprint && st_shapes_fit(self->scratch, shapes, self->footprint);
}

bool st_type_fits(st_solid *solid, float heading) {
    const st_body *type = solid->key.type;
    versors turn = st_heading_turn(heading);
    st_transform node = {.rotation = glms_quat_mul(turn, solid->key.tilt),
                         .scale = solid->key.scale};
    if (!type || !type->is_obstacle || type->has_plane || solid->is_type_mismatched ||
        st_is_collider_displaced(type, &node))
        return false;
    st_arena_clear(solid->scratch);
    st_shapes shapes = {0};
    ST_EACH (shape, type->shapes) {
        // Where a scaled one ends up depends on the node's place.
        if (shape->kind == ST_AABB && !glms_vec3_eq(node.scale, 1))
            return false;
        st_shape in_game = st_shape_in_game(shape, &node);
        ST_PUSH(solid->scratch, shapes, st_shape_mapped(&in_game, glms_quat_mat3t(turn)));
    }
    return st_is_within_reach(&shapes, glms_vec3_zero(), &solid->heights) &&
           (solid->chosen.count ? are_the_chosen(solid, &shapes) : fit_the_mesh(solid, &shapes));
}
