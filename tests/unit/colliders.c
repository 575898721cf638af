// What stops the player in the game's model is what is drawn, for random meshes and transforms.
// Each mesh is built of convex pieces, whose slices are known without the exporter's help.
#include "game/facts.h"
#include "game/obstacles.h"
#include "geometry/outline.h"
#include "native/colliders/section.h"
#include "native/export/export.h"
#include "unit/suite.h"

enum { CASES = 300, PROBES = 1500, MOST_SIDES = 12 };

static const float TOLERANCE = 0.25F;

typedef struct {
    st_arena *arena;
    uint64_t seed;
    st_points corners;         // three a triangle, in Blender's axes
    ST_LIST(st_points) pieces; // the corners of each
} sculpture;

static float between(sculpture *made, float low, float high) {
    return glm_lerp(low, high, (float)random_fraction(&made->seed));
}

static void add_triangle(sculpture *made, vec3s a, vec3s b, vec3s c) {
    ST_PUSH(made->arena, made->corners, a);
    ST_PUSH(made->arena, made->corners, b);
    ST_PUSH(made->arena, made->corners, c);
}

// The rings run anticlockwise from above. A bit of `joined` leaves out a side that meets another
// piece.
static void add_piece(sculpture *made, const vec3s *low, const vec3s *high, int sides,
                      unsigned joined) {
    st_points piece = {0};
    for (int i = 0, next = 1; i < sides; next = (++i + 1) % sides) {
        ST_PUSH(made->arena, piece, low[i]);
        ST_PUSH(made->arena, piece, high[i]);
        if (!(joined & 1U << i)) {
            add_triangle(made, low[i], low[next], high[next]);
            add_triangle(made, low[i], high[next], high[i]);
        }
        if (i && next) {
            add_triangle(made, high[0], high[i], high[next]);
            add_triangle(made, low[0], low[next], low[i]);
        }
    }
    ST_PUSH(made->arena, made->pieces, piece);
}

static vec3s on_circle(vec3s centre, float radius, float angle) {
    return st_moved(centre, st_vec3(cosf(angle), sinf(angle), 0), radius);
}

// A pillar, a cone, a slab or a lintel.
static void add_prism(sculpture *made) {
    int sides = between(made, 0, 1) < 0.5F ? 4 : (int)between(made, 3, MOST_SIDES);
    vec3s centre = st_vec3(between(made, -4, 4), between(made, -4, 4),
                           between(made, 0, 1) < 0.7F ? 0 : between(made, -1, 2));
    vec3s size = st_vec3(between(made, 0.1F, 4), between(made, 0.1F, 1.5F), between(made, 0.5F, 3));
    float taper = between(made, 0, 1) < 0.7F ? 1 : between(made, 0.1F, 1.5F);
    versors turn = glms_quatv(between(made, 0, GLM_PIf), st_vec3(0, 0, 1));
    vec3s low[MOST_SIDES], high[MOST_SIDES];
    for (int i = 0; i < sides; i++) {
        vec3s out = on_circle(glms_vec3_zero(), 1, GLM_PIf * (float)(2 * i + 1) / (float)sides);
        out = glms_quat_rotatev(turn, glms_vec3_mul(out, size));
        low[i] = glms_vec3_add(centre, out);
        high[i] = st_moved(st_vec3(centre.x, centre.y, centre.z + size.z), out, taper);
    }
    add_piece(made, low, high, sides, 0);
}

// A round tower with a gap, or a curved wall, as one closed surface.
static void add_ring(sculpture *made) {
    enum { START_SIDE = 1 << 0, END_SIDE = 1 << 2, ALL_ROUND = 24 };
    vec3s centre = st_vec3(between(made, -3, 3), between(made, -3, 3), 0);
    float inner = between(made, 1, 6), outer = inner + between(made, 0.1F, 1);
    int count = (int)between(made, 5, ALL_ROUND);
    for (int i = 0; i < count; i++) {
        float from = 2 * GLM_PIf * (float)i / ALL_ROUND,
              to = 2 * GLM_PIf * (float)(i + 1) / ALL_ROUND;
        vec3s low[] = {on_circle(centre, inner, from), on_circle(centre, outer, from),
                       on_circle(centre, outer, to), on_circle(centre, inner, to)},
              high[4];
        for (int corner = 0; corner < 4; corner++)
            high[corner] = st_vec3(low[corner].x, low[corner].y, 3);
        add_piece(made, low, high, 4, (i ? START_SIDE : 0) | (i + 1 < count ? END_SIDE : 0));
    }
}

static mat4s random_placement(sculpture *made) {
    mat4s world = glms_translate_make(
        st_vec3(between(made, -30, 30), between(made, -30, 30), between(made, -0.3F, 0.1F)));
    if (between(made, 0, 1) < 0.85F)
        world = glms_rotate_z(world, between(made, -GLM_PIf, GLM_PIf));
    if (between(made, 0, 1) < 0.3F)
        world = glms_rotate_x(world, between(made, -1, 1));
    if (between(made, 0, 1) < 0.6F)
        world = glms_scale(
            world, st_vec3(between(made, 0.4F, 3), between(made, 0.4F, 2), between(made, 0.8F, 2)));
    if (between(made, 0, 1) < 0.3F)
        world = glms_scale(world, st_vec3(-1, 1, 1));
    // A turn inside an uneven scale is a shear.
    return between(made, 0, 1) < 0.3F ? glms_rotate_z(world, between(made, 0, GLM_PIf)) : world;
}

static st_export export_of(const sculpture *made, mat4s world) {
    st_arena *arena = made->arena;
    size_t count = made->corners.count;
    uint32_t *numbers = ST_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    st_snapshot *snapshot = ST_NEW(arena, st_snapshot);
    snapshot->metres_per_unit = 1;
    ST_PUSH(arena, snapshot->meshes,
            (st_blender_mesh){.name = "thing",
                              .positions = made->corners.items,
                              .corner_vertices = numbers,
                              .triangle_corners = numbers,
                              .corner_normals = ST_ARRAY(arena, vec3s, count),
                              .vertex_count = count,
                              .corner_count = count,
                              .triangle_count = count / 3});
    ST_PUSH(arena, snapshot->objects,
            (st_blender_object){.name = "scene-thing",
                                .owner = NULL,
                                .world = world,
                                .kind = ST_OBJECT_MESH,
                                .parent = ST_NONE});
    ST_PUSH(
        arena, snapshot->objects,
        (st_blender_object){.name = "player",
                            .owner = NULL,
                            .world = glms_translate_make(st_vec3(70, 0, ST_PLAYER_MARKER_HEIGHT)),
                            .kind = ST_OBJECT_EMPTY,
                            .parent = ST_NONE});
    return st_dry_run(arena, snapshot, &(st_export_options){0});
}

typedef ST_LIST(st_points) outlines;

// A convex piece's slice is the hull of its corners there, and of where lines between them cross.
static outlines slices_of(const sculpture *made, mat4s world, float low, float high) {
    outlines all = {0};
    ST_EACH (piece, made->pieces) {
        st_points points = {0};
        ST_EACH (first, *piece) {
            vec3s from = st_from_blender(glms_mat4_mulv3(world, *first, 1));
            if (from.y >= low && from.y <= high)
                ST_PUSH(made->arena, points, st_flat(from));
            ST_EACH (second, *piece) {
                vec3s to = st_from_blender(glms_mat4_mulv3(world, *second, 1));
                for (const float *y = (float[]){low, high}, *end = y + 2; y < end; y++)
                    if (from.y < *y && to.y > *y)
                        ST_PUSH(made->arena, points,
                                st_flat(glms_vec3_lerp(from, to, (*y - from.y) / (to.y - from.y))));
            }
        }
        if (points.count < 3)
            continue;
        st_points hull = {.items = ST_ARRAY(made->arena, vec3s, 2 * points.count)};
        hull.count = st_convex_hull(points.items, points.count, hull.items);
        ST_PUSH(made->arena, all, hull);
    }
    return all;
}

// The point itself, if it is inside.
static vec3s nearest_in(const outlines *shapes, vec3s point) {
    vec3s best = glms_vec3_fill(1e6F);
    point = st_flat(point);
    ST_EACH (hull, *shapes) {
        bool is_inside = hull->count > 2;
        for (size_t i = 0; i < hull->count; i++) {
            vec3s from = hull->items[i], to = hull->items[(i + 1) % hull->count],
                  near = st_nearest_on_segment(point, from, to);
            is_inside &= st_flat_area(from, to, point) >= 0;
            if (glms_vec3_distance2(near, point) < glms_vec3_distance2(best, point))
                best = near;
        }
        if (is_inside)
            return point;
    }
    return best;
}

typedef struct {
    st_obstacles obstacles;
    st_effort effort;
} trial;

// Whether the game stops a player, or a spell, that just touches a spot.
static bool stops_someone_at(trial *self, sculpture *made, vec3s spot, bool is_spell) {
    vec3s player = st_player_start(st_vec3(spot.x, ST_PLAYER_MARKER_HEIGHT, spot.z));
    st_shape body = st_character_box(player, ST_PLAYER_HALF_SIZE,
                                     st_vec3(between(made, -1, 1), 0, between(made, -1, 1)));
    // Only a corner of the player's box touches, which is the hardest on the game's reach.
    const float nearly = 0.95F;
    body.centre =
        st_moved(player, st_flat(glms_vec3_sub(player, st_shape_corner(&body, 0))), nearly);
    if (is_spell)
        body = (st_shape){.kind = ST_SPHERE,
                          .centre = st_moved(player, GLMS_YUP, ST_SPELL_LIFT),
                          .extent = glms_vec3_fill(0.02F)};
    return st_obstacle_stopping(&self->obstacles, &body, &self->effort);
}

static outlines collider_slices(const trial *self, st_arena *arena, st_band band) {
    outlines all = {0};
    ST_EACH (obstacle, self->obstacles.list) {
        st_outline *slice = ST_NEW(arena, st_outline);
        *slice = st_shape_slice(&obstacle->shape, band.low, band.high);
        for (size_t i = 0; i < slice->count; i++)
            slice->corners[i].y = 0;
        if (slice->count)
            ST_PUSH(arena, all, (st_points){.items = slice->corners, .count = slice->count});
    }
    return all;
}

// A corner, a point on a line between two, or one further inside.
static vec3s random_spot(sculpture *made, const outlines *shapes, size_t number) {
    const st_points *hull = &shapes->items[number / 3 % shapes->count];
    vec3s spot = hull->items[(size_t)(random_fraction(&made->seed) * (double)hull->count)];
    for (size_t mixed = 0; mixed < number % 3; mixed++)
        spot = glms_vec3_lerp(
            spot, hull->items[(size_t)(random_fraction(&made->seed) * (double)hull->count)],
            between(made, 0, 1));
    return spot;
}

// How far some shapes stand out from others.
static float furthest_outside(sculpture *made, const outlines *shapes, const outlines *others) {
    float furthest = 0;
    for (size_t i = 0; shapes->count && i < PROBES; i++) {
        vec3s spot = random_spot(made, shapes, i);
        furthest = glm_max(furthest, st_flat_distance(spot, nearest_in(others, spot)));
    }
    return furthest;
}

// The game tests every part of a collider, however far it is from its object's origin.
static void assert_in_reach(trial *self, sculpture *made, float height, bool is_spell) {
    const float hair = 0.005F;
    for (size_t i = 0; i < self->obstacles.list.count; i++) {
        st_shape core = st_shape_shrunk(self->obstacles.list.items[i].shape, 2 * hair);
        st_outline slice = st_shape_slice(&core, height - hair, height + hair);
        for (size_t corner = 0; corner < slice.count; corner++)
            if (!stops_someone_at(self, made, slice.corners[corner], is_spell))
                ck_abort_msg("a collider is out of the game's reach at %g, %g, %g",
                             ST_XYZ(slice.corners[corner]));
    }
}

TEST(what_stops_the_player_and_spells_is_what_is_drawn) {
    const float player = ST_PLAYER_MARKER_HEIGHT - ST_PLAYER_DROP, spell = player + ST_SPELL_LIFT,
                hair = 0.005F;
    size_t boxes = 0, spread = 0;
    for (int seed = 0; seed < CASES; seed++) {
        sculpture made = {.arena = st_subarena(arena),
                          .seed = 11ULL << 32 | (uint64_t)seed << 16 | (uint64_t)seed};
        if (seed % 3 == 0)
            add_ring(&made);
        for (int count = seed % 3 ? 1 + seed % 5 : seed % 2; count > 0; count--)
            add_prism(&made);
        mat4s world = random_placement(&made);
        st_export export = export_of(&made, world);
        ST_EACH (finding, export.report.findings)
            ck_assert_msg(!st_starts_with((*finding)->rule, "collider-"), "seed %d: %s", seed,
                          (*finding)->message);
        trial self = {.effort = {SIZE_MAX}};
        st_bounds everywhere = st_bounds_grow((st_bounds){0}, 1000);
        self.obstacles =
            st_index_obstacles(made.arena, st_obstacles_in(made.arena, st_staged_level(&export),
                                                           everywhere, &self.effort));
        st_band body = {player - ST_PLAYER_HALF_SIZE.y, player + ST_PLAYER_HALF_SIZE.y},
                flight = {spell - ST_SPELL_RADIUS, spell + ST_SPELL_RADIUS};
        outlines stops_player = collider_slices(&self, made.arena, body),
                 stops_spells = collider_slices(&self, made.arena, flight),
                 solid = slices_of(&made, world, ST_SHIN_HEIGHT, flight.high),
                 surely_solid = slices_of(&made, world, ST_SHIN_HEIGHT + hair, flight.high - hair),
                 tall = slices_of(&made, world, flight.low, flight.high),
                 surely_tall = slices_of(&made, world, flight.low + hair, flight.high - hair);
        // Something that is all lower than a step may be a kerb.
        if (!solid.count)
            solid = slices_of(&made, world, 0, flight.high);
        float excess = glm_max(furthest_outside(&made, &stops_player, &solid),
                               furthest_outside(&made, &stops_spells, &tall)),
              lack = glm_max(furthest_outside(&made, &surely_solid, &stops_player),
                             furthest_outside(&made, &surely_tall, &stops_spells));
        ck_assert_msg(excess <= TOLERANCE && lack <= TOLERANCE,
                      "seed %d: colliders stand out by %.2f m, and fall short by %.2f m", seed,
                      excess, lack);
        assert_in_reach(&self, &made, ST_SHIN_HEIGHT / 2, false);
        assert_in_reach(&self, &made, spell, true);
        boxes += self.obstacles.list.count;
        spread += export.plan->nodes.count > 2;
        st_arena_clear(made.arena);
    }
    ck_assert_uint_gt(spread, CASES / 4);
    ck_assert_uint_lt(boxes, (size_t)CASES * 30);
}
