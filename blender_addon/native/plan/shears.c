#include "native/plan/shears.h"

#include "base/distinct.h"

// A mesh with more shears has them rounded, as finely as will bring them down to this many.
enum { MANY_SHEARS = 64, FINEST_STEPS = 4096 };

// No vertex moves by more than either: a part of its distance from the origin, and metres.
static const float MOST_PART = 0.02F, MOST_METRES = 0.01F;

// A body's collider and a skin's bones go by the exact shape, and a parent's scale must stay even.
static bool may_be_rounded(const st_plan *plan, const st_planned_node *node) {
    return node->placement.has_rest && node->object->kind == ST_OBJECT_MESH &&
           node->parsed.role == ST_ROLE_PROP && !node->children.count &&
           !plan->snapshot->meshes.items[node->object->data].skin;
}

// The node's scale takes all that it can, which leaves three numbers to round.
static st_placement rounded(st_placement placement, int steps) {
    const float least_scale = 0.1F;
    for (int row = 0; row < 3; row++) {
        float stretch = fabsf(placement.rest.raw[row][row]);
        if (stretch < least_scale)
            continue;
        placement.node.scale.raw[row] *= stretch;
        for (int column = 0; column < 3; column++)
            placement.rest.raw[column][row] =
                st_rounded(placement.rest.raw[column][row] / stretch, steps);
    }
    placement.has_rest = st_is_a_rest(placement.rest);
    return placement;
}

// The Frobenius norm of the difference, which bounds how far a point at a distance of 1 moves.
static float difference(const st_placement *a, const st_placement *b) {
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += glms_vec3_distance2(glms_vec3_mul(a->rest.col[i], a->node.scale),
                                   glms_vec3_mul(b->rest.col[i], b->node.scale));
    return sqrtf(sum);
}

static float reach_of(const st_blender_mesh *mesh) {
    float squared = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        squared = glm_max(squared, glms_vec3_norm2(mesh->positions[i]));
    return sqrtf(squared);
}

typedef struct {
    int steps; // in a unit, or 0 for no rounding
    size_t shears;
    float part, metres; // the furthest that a vertex moves
} rounding;

static rounding try_rounding(st_arena *scratch, const st_planned_nodes *copies, float reach,
                             int steps) {
    rounding tried = {.steps = steps};
    mat3s *rests = ST_ARRAY(scratch, mat3s, copies->count);
    for (size_t i = 0; i < copies->count; i++) {
        const st_placement *exact = &copies->items[i]->placement;
        st_placement near = steps ? rounded(*exact, steps) : *exact;
        float moved = difference(exact, &near);
        tried.part = glm_max(tried.part, moved / glms_vec3_max(exact->node.scale));
        tried.metres = glm_max(tried.metres, moved * reach);
        rests[i] = near.rest;
    }
    st_number_distinct(scratch, rests, copies->count, sizeof *rests, &tried.shears);
    st_arena_clear(scratch);
    return tried;
}

static void share(st_plan *plan, const st_blender_mesh *mesh, const st_planned_nodes *copies) {
    st_arena *scratch = st_subarena(plan->arena);
    float reach = reach_of(mesh) * plan->snapshot->metres_per_unit;
    rounding exact = try_rounding(scratch, copies, reach, 0), best = exact;
    for (int steps = FINEST_STEPS; steps && best.shears > MANY_SHEARS; steps /= 2) {
        rounding tried = try_rounding(scratch, copies, reach, steps);
        if (tried.part > MOST_PART || tried.metres > MOST_METRES)
            break;
        best = tried;
    }
    if (best.shears >= exact.shears)
        return;
    ST_EACH (copy, *copies)
        (*copy)->placement = rounded((*copy)->placement, best.steps);
    st_add_note(
        plan, st_name_in_blender(copies->items[0]->object),
        "the game cannot shear an object, so the %zu sheared copies of the mesh \"%s\" share "
        "%zu files, which moves no vertex by more than %.0f mm; for one exact file, scale "
        "their parent evenly",
        copies->count, mesh->name, best.shears, (double)ceilf(best.metres * 1000));
}

void st_share_shears(st_plan *plan) {
    const st_snapshot *snapshot = plan->snapshot;
    st_planned_nodes *copies = ST_ARRAY(plan->arena, st_planned_nodes, snapshot->meshes.count);
    ST_EACH (node, plan->nodes)
        if (may_be_rounded(plan, *node))
            ST_PUSH(plan->arena, copies[(*node)->object->data], *node);
    for (size_t i = 0; i < snapshot->meshes.count; i++)
        if (copies[i].count > MANY_SHEARS)
            share(plan, &snapshot->meshes.items[i], &copies[i]);
}
