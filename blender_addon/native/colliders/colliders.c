#include "native/colliders/colliders.h"

#include "game/facts.h"
#include "game/obstacles.h"
#include "native/colliders/bodies.h"
#include "native/colliders/solid.h"
#include "native/colliders/stock_pieces.h"
#include "ogre/mesh_write.h"

// The game tests every pair of bodies in each frame.
enum { MANY_CARRIERS = 500, MOST_CARRIERS = 50000 };

enum { STEPS_A_METRE = 10000 };

typedef struct {
    st_planned_node *node;
    float heading;
} copy;

// The nodes that share a solid.
typedef struct {
    st_solid_key key;
    st_bounds bounds;
    struct own_type *own_type; // NULL for a shared type or a chunk
    ST_LIST(copy) copies;
    st_arena *scratch;
    st_solid *solid; // while it is being fitted
} copy_group;

typedef struct {
    st_span type;
    st_body body;
    st_own_body *staged;
} needed_body;

typedef struct {
    vec3s offset;
    needed_body *body;
} carrier;

// What the copies of one heading get.
typedef struct {
    needed_body *body; // NULL if a shared type's fits
    ST_LIST(carrier) carriers;
} fitted_body;

// What stands for a type that the level does not share.
typedef struct own_type {
    st_body body;
    fitted_body plain; // for the nodes that it suits as it is
} own_type;

typedef struct {
    st_planned_node *node;
    const fitted_body *body;
} assignment;

typedef struct {
    st_arena *arena;
    st_plan *plan;
    st_own_bodies *own;
    const st_planned_node *player;
    float floor;
    st_map bounds_by_mesh, own_types, by_key, node_names;
    ST_LIST(copy_group *) groups;
    st_planned_nodes carriers;
    ST_LIST(needed_body *) needed;
    ST_LIST(assignment) assignments;
    size_t carrier_count;
} fitter;

// As its file will have them: without loose vertices.
static st_bounds mesh_bounds(fitter *self, st_drawn_mesh *const *mesh) {
    void **slot = st_map_slot(self->arena, &self->bounds_by_mesh,
                              (st_span){(const char *)mesh, sizeof *mesh});
    if (*slot)
        return *(st_bounds *)*slot;
    const st_blender_mesh *source = (*mesh)->source;
    st_bounds *bounds = *slot = ST_NEW(self->arena, st_bounds);
    *bounds = st_no_bounds();
    for (size_t i = 0; i < source->corner_count; i++)
        *bounds =
            st_bounds_add(*bounds, glms_mat3_mulv((*mesh)->to_game,
                                                  source->positions[source->corner_vertices[i]]));
    return *bounds;
}

// One that is sunk into the floor would trap the player. A backdrop has none to stop.
static bool keeps_stock_body(const fitter *self, const st_planned_node *node, const st_body *type,
                             st_bounds bounds) {
    const st_transform *place = &node->placement.node;
    return st_is_stock_piece(node->parsed.subject, node->mesh->file) &&
           (!self->player || (st_stands_as_shipped(type, place) &&
                              place->position.y + bounds.max.y > self->floor + ST_SHIN_HEIGHT));
}

// New ones are staged later, when it is known which names the old ones keep.
static needed_body *need(fitter *self, const char *node, st_span type, st_body body) {
    needed_body *needed =
        ST_MAKE(self->arena, needed_body, type, body, st_keep_body(self->own, node, type, body));
    ST_PUSH(self->arena, self->needed, needed);
    return needed;
}

static void assign_body(fitter *self, const fitted_body *body, st_planned_node *node) {
    ST_PUSH(self->arena, self->assignments, (assignment){node, body});
    self->carrier_count += body->carriers.count;
    if (self->carrier_count > MOST_CARRIERS)
        st_fail("the level's colliders need over %d more nodes, which is the limit: make some of "
                "the large solid objects props, such as \"%s\"",
                MOST_CARRIERS, node->name);
}

static fitted_body *plain_body(fitter *self, own_type *type, const st_planned_node *node) {
    if (!type->plain.body)
        type->plain.body = need(self, node->name, node->parsed.subject, type->body);
    return &type->plain;
}

// Each mesh has its own, since Blender calls them all Cube. One cube may be scaled to a floor, and
// a copy of it to a wall.
static own_type *own_type_of(fitter *self, const st_planned_node *node) {
    const st_blender_body *own = node->object->body;
    const char *name = st_copy(self->arena, node->parsed.subject);
    st_fit_method method = st_method_for(name, mesh_bounds(self, &node->mesh),
                                         own ? own->method : ST_FIT_BEST, &node->placement.node);
    const char *key = st_format(self->arena, "%p %d %s", (void *)node->mesh, method, name);
    own_type *type = st_map_ensure(self->arena, &self->own_types, st_span_of(key), sizeof *type);
    if (!type->body.name) {
        st_arena *scratch = st_subarena(self->arena);
        st_triangles mesh = st_drawn_triangles(scratch, node->mesh);
        type->body = (st_body){.name = name, .is_obstacle = method != ST_FIT_PLANE, .is_own = true};
        ST_PUSH(self->arena, type->body.shapes, st_fit_shape(scratch, &mesh, method, NULL, 0));
        st_measure_body(&type->body);
        st_arena_clear(scratch);
    }
    return type;
}

// An unknown or flawed type is left for the rules to speak of.
static void add_to_group(fitter *self, st_planned_node *node) {
    const st_blender_body *own = node->object->body;
    bool is_chunk = st_is_chunk(node->object), has_boxes = own && own->boxes.count;
    own_type *unshared =
        !is_chunk && st_needs_own_type(self->own, node) ? own_type_of(self, node) : NULL;
    const st_body *shared = is_chunk ? NULL : st_body_of_type(self->own, node->parsed.subject),
                  *type = unshared ? &unshared->body : shared;
    if (!is_chunk && (!type || type->is_flawed))
        return;
    if (type && !type->is_obstacle && !has_boxes) {
        if (unshared)
            assign_body(self, plain_body(self, unshared, node), node);
        return;
    }
    st_bounds bounds = mesh_bounds(self, &node->mesh);
    if (type && !unshared && !has_boxes && keeps_stock_body(self, node, type, bounds))
        return;
    copy added = {.node = node};
    st_solid_key key =
        st_solid_key_of(node, type, bounds, self->player, self->floor, &added.heading);
    copy_group *group = st_map_ensure(self->arena, &self->by_key,
                                      (st_span){(const char *)&key, sizeof key}, sizeof *group);
    if (!group->scratch) {
        *group = (copy_group){.key = key,
                              .bounds = bounds,
                              .own_type = unshared,
                              .scratch = st_subarena(self->arena)};
        ST_PUSH(self->arena, self->groups, group);
    }
    ST_PUSH(self->arena, group->copies, added);
}

static bool is_upright(versors rotation) {
    const float written_as_zero = 4e-7F;
    return fabsf(rotation.x) < written_as_zero && fabsf(rotation.z) < written_as_zero;
}

// Adds boxes as the game needs them on a node at `origin`, to end up turned by `turn`.
static void add_boxes(st_arena *arena, st_body *body, const st_shapes *boxes, vec3s origin,
                      versors turn, const st_transform *node) {
    // The game's box test allows for no rounding where two axes are nearly parallel. On a tilted
    // node they cannot be exactly so, and are kept a little way from it.
    const float lean = 0.002F;
    ST_EACH (box, *boxes) {
        st_shape wanted = *box;
        wanted.centre = glms_vec3_sub(box->centre, origin);
        wanted = st_shape_mapped(&wanted, glms_quat_mat3(turn));
        wanted.centre = st_rounded_vector(wanted.centre, STEPS_A_METRE);
        wanted.extent = st_rounded_vector(wanted.extent, STEPS_A_METRE);
        if (!is_upright(node->rotation))
            wanted.axes =
                glms_mat3_mul(glms_quat_mat3(glms_quatv(lean, glms_vec3_one())), wanted.axes);
        ST_PUSH(arena, body->shapes, st_box_for_game(&wanted, node->rotation, node->scale));
    }
}

// An obstacle needs a shape, and a floor would be held to the floor's height. This one is too far
// from its node ever to be tested.
static st_shape tiny_shape(void) {
    const float radius = 0.001F;
    return (st_shape){.kind = ST_SPHERE,
                      .centre = st_vec3(0, -2 * ST_COLLIDER_REACH, 0),
                      .extent = glms_vec3_fill(radius),
                      .axes = glms_mat3_identity()};
}

// The object's own node takes all that it can reach.
static void make_fitted_body(fitter *self, fitted_body *made, st_solid *solid,
                             const copy_group *group, const copy *first) {
    const st_body empty = {.is_obstacle = true, .is_placed = true, .is_own = group->own_type};
    const st_transform unturned = st_no_transform();
    st_span type = first->node->parsed.subject;
    versors turn = st_heading_turn(first->heading), exact = first->node->placement.node.rotation;
    st_transform node = {.rotation = is_upright(exact) ? turn : exact, .scale = group->key.scale};
    st_body own = empty;
    const st_cover *cover = st_solid_cover(solid);
    ST_EACH (part, *cover) {
        if (st_is_within_reach(&part->boxes, glms_vec3_zero(), st_solid_heights(solid))) {
            add_boxes(self->arena, &own, &part->boxes, glms_vec3_zero(), turn, &node);
            continue;
        }
        st_body body = empty;
        add_boxes(self->arena, &body, &part->boxes, part->origin, turn, &unturned);
        const char *name =
            st_carrier_name(self->arena, first->node->name, made->carriers.count + 1);
        ST_PUSH(self->arena, made->carriers,
                (carrier){st_rounded_vector(glms_quat_rotatev(turn, part->origin), STEPS_A_METRE),
                          need(self, name, type, body)});
    }
    if (!own.shapes.count)
        ST_PUSH(self->arena, own.shapes, tiny_shape());
    made->body = need(self, first->node->name, type, own);
}

static const char *free_carrier_name(fitter *self, const char *object, size_t *number) {
    if (!self->carriers.count)
        ST_EACH (node, self->plan->nodes)
            st_set_add(self->arena, &self->node_names, (*node)->name);
    for (;;) {
        const char *name = st_carrier_name(self->arena, object, ++*number);
        if (st_set_add(self->arena, &self->node_names, name))
            return name;
    }
}

static void attach_body(fitter *self, const fitted_body *body, st_planned_node *node) {
    size_t number = 0;
    node->entity = st_next_entity(self->arena, body->body->staged);
    ST_EACH (each, body->carriers) {
        st_planned_node *added =
            ST_MAKE(self->arena, st_planned_node, .object = node->object,
                    .name = free_carrier_name(self, node->name, &number), .parsed = node->parsed,
                    .placement = {.node = st_no_transform(), .rest = glms_mat3_identity()},
                    .entity = st_next_entity(self->arena, each->body->staged), .is_carrier = true);
        added->placement.node.position = glms_vec3_add(node->placement.node.position, each->offset);
        ST_PUSH(self->arena, self->carriers, added);
    }
}

// A great many copies would fill the catalog, so those that are turned nearly alike share bodies.
static void round_headings(copy_group *group) {
    enum { GREAT_MANY = 1000, QUARTER_TURN = 90 };
    const float unnoticed = 0.02F; // metres
    if (group->copies.count < GREAT_MANY)
        return;
    vec3s furthest =
        glms_vec3_maxv(glms_vec3_abs(group->bounds.min), glms_vec3_abs(group->bounds.max));
    float radius = glms_vec3_norm(glms_vec3_mul(furthest, group->key.scale)),
          step = QUARTER_TURN / (floorf(glm_rad(QUARTER_TURN) * radius / (2 * unnoticed)) + 1);
    ST_EACH (each, group->copies)
        each->heading = st_rounded(each->heading / step, 1) * step;
}

typedef struct {
    copy_group *const *groups;
    float floor;
} batch;

// The slow part of fitting, which needs nothing of other groups. The solid keeps the answers.
static void prepare_group(void *context, size_t number) {
    const batch *all = context;
    copy_group *group = all->groups[number];
    round_headings(group);
    group->solid = st_solid_of(group->scratch, &group->key, group->copies.items->node,
                               group->bounds, all->floor);
    if (!st_type_fits(group->solid, group->copies.items->heading))
        st_solid_cover(group->solid);
}

static void fit_group(fitter *self, const copy_group *group) {
    st_solid *solid = group->solid;
    st_map by_heading[2] = {0}; // for tilted nodes, and upright ones
    ST_EACH (each, group->copies) {
        void **slot = st_map_slot(group->scratch,
                                  &by_heading[is_upright(each->node->placement.node.rotation)],
                                  (st_span){(const char *)&each->heading, sizeof each->heading});
        fitted_body *body = *slot ? *slot : ST_NEW(self->arena, fitted_body);
        if (!*slot && !st_type_fits(solid, each->heading))
            make_fitted_body(self, body, solid, group, each);
        else if (!*slot && group->own_type)
            body = plain_body(self, group->own_type, each->node);
        *slot = body;
        if (body->body)
            assign_body(self, body, each->node);
    }
}

// A few at a time, since a solid's rasters are large.
static void fit_groups(fitter *self) {
    enum { BATCH = 32 };
    for (size_t first = 0; first < self->groups.count; first += BATCH) {
        size_t left = self->groups.count - first, count = left < BATCH ? left : BATCH;
        batch next = {&self->groups.items[first], self->floor};
        st_os_for_each(count, st_os_core_count(), prepare_group, &next);
        for (size_t i = 0; i < count; i++) {
            fit_group(self, next.groups[i]);
            st_arena_clear(next.groups[i]->scratch);
        }
    }
}

// Boxes are given in the space of the mesh that an import makes.
static void list_choice(st_arena *arena, st_ledger *ledger, const st_planned_node *node) {
    const st_blender_body *own = node->object->body;
    if (!own || (own->method == ST_FIT_BEST && !own->boxes.count))
        return;
    st_collider_choice choice = {.node = node->name, .method = own->method};
    ST_EACH (box, own->boxes) {
        mat4s turned = *box;
        for (int i = 0; i < 4; i++)
            turned.col[i] = glms_vec4(
                st_to_blender(glms_mat3_mulv(node->mesh->to_game, glms_vec3(box->col[i]))),
                box->col[i].w);
        ST_PUSH(arena, choice.boxes, turned);
    }
    ST_PUSH(arena, st_new_manifest(ledger)->colliders, choice);
}

void st_stage_colliders(const st_assets *assets, st_own_bodies *own) {
    st_plan *plan = assets->plan;
    fitter self = {.arena = plan->arena,
                   .plan = plan,
                   .own = own,
                   .player = st_node_with_role(plan, ST_ROLE_PLAYER),
                   .floor = st_floor_height(plan)};
    ST_EACH (node, plan->nodes) {
        if ((*node)->parsed.role != ST_ROLE_BODY || !(*node)->mesh)
            continue;
        add_to_group(&self, *node);
        list_choice(plan->arena, assets->ledger, *node);
    }
    fit_groups(&self);
    ST_EACH (each, self.needed)
        if (!(*each)->staged)
            (*each)->staged = st_add_own_body(own, (*each)->type, (*each)->body);
    ST_EACH (each, self.assignments)
        attach_body(&self, each->body, each->node);
    if (self.carriers.count)
        plan->carrier_mesh = st_ledger_add(assets->ledger, "meshes", "collider", ".mesh",
                                           st_write_point_mesh(plan->arena));
    if (self.carriers.count > MANY_CARRIERS)
        st_add_note(plan, NULL,
                    "the colliders of large objects take %zu more nodes, and the game slows down "
                    "with over %d: make props of those that the player cannot get to",
                    self.carriers.count, MANY_CARRIERS);
    st_add_nodes(plan, &self.carriers);
    st_keep_entity_names(assets);
}
