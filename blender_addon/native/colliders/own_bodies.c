#include "native/colliders/own_bodies.h"

#include "files/input_limits.h"
#include "level/migration.h"
#include "native/colliders/bodies.h"

// The rest of the catalog's limit is left for other levels.
enum { MOST_BYTES = ST_MAX_SMALL_FILE_BYTES / 4 * 3 };

struct st_own_bodies {
    st_arena *arena;
    const st_assets *assets;
    const st_catalog *catalog;
    st_entries *file;
    st_string_map old;                 // the hashes of those that the last export wrote
    st_string_map *listed;             // the same, of this export
    st_map added;                      // types, by name
    st_map typed;                      // the types that objects are named after
    st_map brought;                    // of those, the ones that an object has a say in
    st_map by_markup;                  // with the type for a name
    st_map last_numbers;               // by type
    st_map old_by_name, old_by_markup; // the sound ones that the last export wrote
    size_t bytes;
};

static void add_types(st_own_bodies *own) {
    st_bodies types = st_planned_bodies(own->assets->plan, own->catalog, NULL);
    ST_EACH (body, types) {
        st_entries_put(own->file, body->name, st_body_markup(own->arena, body));
        st_measure_body(body);
        *st_map_slot(own->arena, &own->added, st_span_of(body->name)) = body;
    }
    ST_EACH (each, own->assets->plan->nodes) {
        const st_planned_node *node = *each;
        if (node->parsed.role != ST_ROLE_BODY)
            continue;
        *st_map_slot(own->arena, &own->typed, node->parsed.subject) = own;
        if (node->object->body && !st_is_chunk(node->object))
            *st_map_slot(own->arena, &own->brought, node->parsed.subject) = own;
    }
}

typedef struct {
    st_own_body own;
    const st_body *body;
} old_body;

static st_span nameless_markup(st_arena *arena, st_body body) {
    body.name = "";
    return st_span_of(st_body_markup(arena, &body));
}

typedef ST_LIST(old_body *) old_bodies;

static void index_old_bodies(st_own_bodies *own) {
    st_arena *arena = own->arena;
    const st_assets *assets = own->assets;
    const st_catalog *catalog = assets->previous->level->catalog;
    if (!catalog || !st_ledger_ownership(assets->ledger).owns_files)
        return;
    ST_EACH (listed, st_old_manifest(assets->ledger)->bodies) {
        const st_body *body = st_catalog_find(catalog, listed->key);
        if (!body || body->is_flawed || !(body->is_own || (body->is_obstacle && body->is_placed)))
            continue;
        old_body *old =
            st_map_ensure(arena, &own->old_by_name, st_span_of(listed->key), sizeof *old);
        *old = (old_body){{.name = body->name}, body};
        old_bodies *alike =
            st_map_ensure(arena, &own->old_by_markup, nameless_markup(arena, *body), sizeof *alike);
        ST_PUSH(arena, *alike, old);
    }
}

st_own_bodies *st_open_own_bodies(const st_assets *assets, st_overlay *staged, st_xml *xml,
                                  const char *scene_path) {
    st_own_bodies *own =
        ST_MAKE(staged->arena, st_own_bodies, .arena = staged->arena, .assets = assets,
                .catalog = st_project_catalog(assets->project, xml),
                .file = st_open_catalog(staged, assets->project, xml),
                .listed = &st_new_manifest(assets->ledger)->bodies);
    *own->listed = (st_string_map){0};
    if (st_ledger_ownership(assets->ledger).owns_files)
        own->old = st_listed_bodies(own->arena, st_old_manifest(assets->ledger), assets->project,
                                    xml, own->file, scene_path);
    add_types(own);
    index_old_bodies(own);
    return own;
}

const st_body *st_body_of_type(const st_own_bodies *own, st_span type) {
    const st_body *added = st_map_get(&own->added, type);
    return added ? added : st_map_get(&own->catalog->by_name, type);
}

// An unknown type that no object has a say in was typed, and is likely a slip. A shared mesh goes
// with the shared type of its name, until a shape is picked for it.
bool st_needs_own_type(const st_own_bodies *own, const st_planned_node *node) {
    st_span type = node->parsed.subject;
    const st_blender_body *body = node->object->body;
    if (!st_body_of_type(own, type))
        return st_map_get(&own->brought, type);
    return body && body->has_own_type &&
           (body->method != ST_FIT_BEST ||
            !st_equal(node->mesh->file, st_format(own->arena, "%.*s.mesh", ST_SPAN_ARGS(type))));
}

static bool is_as_written(const st_own_bodies *own, const char *name, const st_entry *element) {
    const char *hash = st_string_map_get(&own->old, name);
    return hash && element && !element->has_namesake &&
           st_equal(hash, st_body_hash(own->arena, element->text));
}

static bool is_used_by_name(const st_own_bodies *own, const char *name) {
    return st_map_get(&own->typed, st_span_of(name)) != NULL;
}

static bool try_to_stage(st_own_bodies *own, const st_body *body) {
    if (is_used_by_name(own, body->name))
        return false;
    const st_entry *old = st_entries_find(own->file, body->name);
    const char *markup = st_body_markup(own->arena, body);
    if (!old || !st_span_is(st_without_returns(own->arena, old->text), markup)) {
        if (old && (!is_as_written(own, body->name, old) ||
                    st_ledger_others_use_body(own->assets->ledger, body->name)))
            return false;
        st_entries_put(own->file, body->name, markup);
    }
    st_string_map_add(own->arena, own->listed, body->name,
                      st_body_hash(own->arena, st_span_of(markup)));
    own->bytes += strlen(markup);
    if (own->bytes > MOST_BYTES)
        st_fail("the level's own colliders are past the limit of %d MB in " ST_CATALOG_FILE
                ": turn and scale more copies alike, or make some of them props",
                MOST_BYTES >> 20);
    return true;
}

st_own_body *st_add_own_body(st_own_bodies *own, st_span type, st_body body) {
    st_arena *arena = own->arena;
    body.name = st_copy(arena, type);
    st_own_body *shared = st_map_ensure(arena, &own->by_markup,
                                        st_span_of(st_body_markup(arena, &body)), sizeof *shared);
    size_t *number = st_map_ensure(arena, &own->last_numbers, type, sizeof *number);
    while (!shared->name) {
        body.name = st_own_type(arena, own->assets->prefix, ++*number, type);
        if (try_to_stage(own, &body))
            shared->name = body.name;
    }
    return shared;
}

const char *st_next_entity(st_arena *arena, st_own_body *body) {
    return st_name_write(arena,
                         (st_name){.role = ST_ROLE_BODY,
                                   .subject = st_span_of(body->name),
                                   .number = st_span_of(st_format(arena, "%03zu", ++body->uses))});
}

st_strings st_close_own_bodies(st_own_bodies *own) {
    st_strings stale = {0};
    ST_EACH (old, own->old) {
        const st_entry *element = st_entries_find(own->file, old->key);
        if (st_string_map_get(own->listed, old->key) || !is_as_written(own, old->key, element))
            continue;
        // One that is still in use stays listed, so that a later export can remove it.
        if (is_used_by_name(own, old->key) ||
            st_ledger_others_use_body(own->assets->ledger, old->key))
            st_string_map_add(own->arena, own->listed, old->key, old->value);
        else
            ST_PUSH(own->arena, stale, old->key);
    }
    st_entries_close(own->file);
    return stale;
}

void st_stage_body_removals(st_overlay *staged, st_project *project, st_xml *xml,
                            const st_strings *names) {
    if (!names->count)
        return;
    st_entries *file = st_open_catalog(staged, project, xml);
    ST_EACH (name, *names)
        st_entries_put(file, *name, "");
    st_entries_close(file);
}

// An import's turns and scales have been through six decimals.
static bool are_alike(vec3s a, vec3s b) {
    const float rounding = 4e-6F;
    return glms_vec3_distance(a, b) <= rounding * glm_max(1, glms_vec3_norm(a));
}

static bool has_same_shapes(const st_body *ours, const st_body *theirs) {
    if (ours->shapes.count != theirs->shapes.count || ours->is_own != theirs->is_own ||
        ours->is_placed != theirs->is_placed || ours->is_obstacle != theirs->is_obstacle)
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

static old_body *find_old(st_own_bodies *own, const char *node, st_span type, const st_body *body) {
    const st_node *was = st_previous_node(own->assets->previous, node);
    old_body *had = was && was->role == ST_ROLE_BODY
                        ? st_map_get(&own->old_by_name, st_span_of(was->subject->text))
                        : NULL;
    if (had && st_is_own_type_of(had->own.name, type) && has_same_shapes(body, had->body))
        return had;
    const old_bodies *alike = st_map_get(&own->old_by_markup, nameless_markup(own->arena, *body));
    for (size_t i = 0; alike && i < alike->count; i++)
        if (st_is_own_type_of(alike->items[i]->own.name, type))
            return alike->items[i];
    return NULL;
}

st_own_body *st_keep_body(st_own_bodies *own, const char *node, st_span type, st_body body) {
    old_body *old = own->old_by_name.entries ? find_old(own, node, type, &body) : NULL;
    if (!old)
        return NULL;
    st_ledger_pin_body(own->assets->ledger, old->own.name);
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
