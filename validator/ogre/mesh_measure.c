// What a mesh must keep to, however it is written.
#include "ogre/mesh_reader.h"

typedef struct {
    st_mesh *mesh;
    st_mesh_damage damage;
} survey;

static void note(survey *self, st_place place, const char *cause) {
    if (!self->damage.cause)
        self->damage = (st_mesh_damage){cause, place};
}

// Nearly every mesh has plain floats, and then the position never has to leave the registers.
static vec3s position_of(const st_mesh *mesh, const st_vertex_data *vertices, size_t vertex) {
    const char *at = vertices->position.data + vertex * vertices->position.stride;
    if (vertices->position.type <= ST_FLOAT4)
        return st_vec3(st_float_of_bits(st_mesh_number_at(mesh, at, 4)),
                       st_float_of_bits(st_mesh_number_at(mesh, at + 4, 4)),
                       st_float_of_bits(st_mesh_number_at(mesh, at + 8, 4)));
    vec3s unpacked;
    st_mesh_read_floats(mesh, &vertices->position, vertex, unpacked.raw, 3);
    return unpacked;
}

static void measure_vertices(survey *self, const st_vertex_data *vertices) {
    st_mesh *mesh = self->mesh;
    if (vertices->count && !vertices->position.data) {
        note(self, vertices->place, st_words("its vertices have no positions"));
        return;
    }
    st_bounds bounds = mesh->bounds;
    bool are_finite = true;
    for (size_t i = 0, count = self->damage.cause ? 0 : vertices->count; i < count; i++) {
        vec3s position = position_of(mesh, vertices, i);
        are_finite &= isfinite(position.x + position.y + position.z) != 0;
        bounds = st_bounds_add(bounds, position);
    }
    if (!are_finite)
        note(self, vertices->place, st_words("a vertex is not at a finite position"));
    mesh->bounds = bounds;
    ST_EACH (weight, vertices->weights)
        if (vertices->count && weight->bone >= mesh->bones_needed)
            mesh->bones_needed = weight->bone + 1;
}

// The exporter puts a simpler shadow's vertices in a last submesh, which draws one point.
static bool holds_only_a_shadow(const st_mesh *mesh, const st_submesh *submesh) {
    static const char zeros[3 * sizeof(uint32_t)];
    return submesh->index_count == 3 && submesh->indices && mesh->submeshes.count > 1 &&
           memcmp(submesh->indices, zeros, 3 * submesh->index_size) == 0;
}

static void measure_surface(survey *self) {
    st_mesh *mesh = self->mesh;
    if (mesh->submeshes.count && holds_only_a_shadow(mesh, ST_LAST(mesh->submeshes)))
        mesh->submeshes.count--;
    measure_vertices(self, mesh->shared);
    ST_EACH (submesh, mesh->submeshes) {
        if (submesh->vertices != mesh->shared)
            measure_vertices(self, submesh->vertices);
        else if (!submesh->index_count)
            submesh->operation = 0;
        for (size_t i = 0; !self->damage.cause && i < submesh->index_count; i++)
            if (st_mesh_index_at(mesh, submesh, i) >= submesh->vertices->count)
                note(self, submesh->place, st_words("a triangle names a vertex that is not there"));
        mesh->triangle_count += st_mesh_triangles_in(submesh);
    }
}

static int compare_keys(const void *a, const void *b) {
    return ST_ORDER(((const st_vertex_key *)a)->seconds, ((const st_vertex_key *)b)->seconds);
}

static void check_track(survey *self, st_vertex_track *track) {
    const st_mesh *mesh = self->mesh;
    const st_vertex_data *vertices = st_mesh_target(mesh, track->target);
    if (!vertices) {
        note(self, track->place, st_words("an animation moves a submesh that is not there"));
        return;
    }
    ST_EACH (key, track->keys) {
        if (!isfinite(key->seconds))
            note(self, key->place, st_words("a key frame is not at a finite time"));
        if (track->is_morph && key->position_count < vertices->count)
            note(self, key->place, st_words("a key frame has too few positions"));
        ST_EACH (use, key->poses)
            if (use->pose >= mesh->poses.count)
                note(self, key->place, st_words("a key frame names a pose that is not there"));
            else if (mesh->poses.items[use->pose].vertices_needed > vertices->count)
                note(self, mesh->poses.items[use->pose].place,
                     st_words("a pose moves a vertex that is not there"));
    }
    if (!self->damage.cause)
        ST_SORT(track->keys, compare_keys);
}

static void check_animations(survey *self, st_arena *geometry) {
    st_mesh *mesh = self->mesh;
    if (!mesh->animations.count)
        return;
    st_map names = {0};
    // For each target: the animation that moved it last, and the first track that did.
    struct {
        const st_vertex_animation *animation;
        const st_vertex_track *track;
    } *moved = st_alloc(geometry, mesh->submeshes.count + 1, sizeof *moved);
    ST_EACH (animation, mesh->animations) {
        if (!st_set_add(geometry, &names, animation->name))
            note(self, animation->place, st_words("two animations have the same name"));
        ST_EACH (track, animation->tracks) {
            check_track(self, track);
            if (self->damage.cause)
                return;
            if (moved[track->target].animation == animation)
                note(self, track->place, st_words("an animation has two tracks for one submesh"));
            if (moved[track->target].track &&
                moved[track->target].track->is_morph != track->is_morph)
                note(self, track->place, st_words("a submesh is moved by both poses and morphs"));
            moved[track->target].animation = animation;
            moved[track->target].track = track;
        }
    }
}

st_mesh_damage st_mesh_measure(st_mesh *mesh, st_arena *geometry) {
    survey self = {mesh, {0}};
    check_animations(&self, geometry);
    measure_surface(&self);
    return self.damage;
}
