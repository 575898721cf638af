#include "native/colliders/kept_bodies.h"

typedef struct {
    st_own_body own;
    const st_body *body;
} old_body;

static st_span nameless_markup(st_arena *arena, st_body body) {
    body.name = "";
    return st_span_of(st_body_markup(arena, &body));
}

typedef ST_LIST(old_body *) old_bodies;

st_kept_bodies st_open_kept_bodies(const st_assets *assets) {
    st_arena *arena = assets->plan->arena;
    st_kept_bodies kept = {.assets = assets};
    const st_catalog *catalog = assets->previous->level->catalog;
    if (!catalog || !st_ledger_ownership(assets->ledger).owns_files)
        return kept;
    ST_EACH (listed, st_old_manifest(assets->ledger)->bodies) {
        const st_body *body = st_catalog_find(catalog, listed->key);
        if (!body || body->is_flawed || !body->is_obstacle || !body->is_placed)
            continue;
        old_body *old = st_map_ensure(arena, &kept.by_name, st_span_of(listed->key), sizeof *old);
        *old = (old_body){{.name = body->name}, body};
        old_bodies *alike =
            st_map_ensure(arena, &kept.by_markup, nameless_markup(arena, *body), sizeof *alike);
        ST_PUSH(arena, *alike, old);
    }
    return kept;
}

// An import's turns and scales have been through six decimals.
static bool are_alike(vec3s a, vec3s b) {
    const float rounding = 4e-6F;
    return glms_vec3_distance(a, b) <= rounding * glm_max(1, glms_vec3_norm(a));
}

static bool has_same_shapes(const st_body *ours, const st_body *theirs) {
    if (ours->shapes.count != theirs->shapes.count)
        return false;
    for (size_t i = 0; i < ours->shapes.count; i++) {
        const st_shape *a = &ours->shapes.items[i], *b = &theirs->shapes.items[i];
        if (a->kind != b->kind || !are_alike(a->centre, b->centre) ||
            !are_alike(a->extent, b->extent))
            return false;
        for (int axis = 0; axis < 3; axis++)
            if (!are_alike(a->axes.col[axis], b->axes.col[axis]))
                return false;
    }
    return true;
}

static old_body *find(st_kept_bodies *kept, const char *node, const char *type,
                      const st_body *body) {
    const st_node *was = st_previous_node(kept->assets->previous, node);
    old_body *had = was && was->role == ST_ROLE_BODY
                        ? st_map_get(&kept->by_name, st_span_of(was->subject->text))
                        : NULL;
    if (had && st_is_own_type_of(had->own.name, st_span_of(type)) &&
        has_same_shapes(body, had->body))
        return had;
    const old_bodies *alike =
        st_map_get(&kept->by_markup, nameless_markup(kept->assets->plan->arena, *body));
    for (size_t i = 0; alike && i < alike->count; i++)
        if (st_is_own_type_of(alike->items[i]->own.name, st_span_of(type)))
            return alike->items[i];
    return NULL;
}

st_own_body *st_keep_body(st_kept_bodies *kept, const char *node, st_span type, st_body body) {
    old_body *old = kept->by_name.entries
                        ? find(kept, node, st_copy(kept->assets->plan->arena, type), &body)
                        : NULL;
    if (!old)
        return NULL;
    st_ledger_pin_body(kept->assets->ledger, old->own.name);
    return &old->own;
}

void st_keep_entity_names(const st_assets *assets) {
    st_arena *arena = assets->plan->arena;
    st_map taken = {0}, bodies = {0};
    st_planned_nodes others = {0};
    ST_EACH (each, assets->plan->roots) {
        st_planned_node *node = *each;
        const st_node *was = st_previous_node(assets->previous, node->name);
        if (!node->entity)
            continue;
        if (was && was->role == ST_ROLE_BODY &&
            st_span_is(st_name_parse(node->entity).subject, was->subject->text) &&
            st_set_add(arena, &taken, was->content_name))
            node->entity = was->content_name;
        else
            ST_PUSH(arena, others, node);
    }
    if (!taken.entries)
        return;
    ST_EACH (node, others) {
        st_span name = st_name_parse((*node)->entity).subject;
        st_own_body *body = st_map_ensure(arena, &bodies, name, sizeof *body);
        body->name = body->name ? body->name : st_copy(arena, name);
        do
            (*node)->entity = st_next_entity(arena, body);
        while (!st_set_add(arena, &taken, (*node)->entity));
    }
}
