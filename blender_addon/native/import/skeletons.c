#include "native/import/skeletons.h"

#include "base/path.h"

static const char *find_file(st_importer *self, const st_mesh *mesh, const char *name) {
    const char *beside =
        st_path_join(self->arena, st_path_folder(self->arena, mesh->document.path), name);
    if (self->project->files->exists(self->project->files, beside))
        return beside;
    const char *found = st_project_find(self->project, name);
    const char *alike = found ? NULL : st_project_in_any_case(self->project, name);
    return alike ? st_project_find(self->project, alike) : found;
}

// A .mesh.xml names the binary skeleton, though it is the XML one that comes with it. NULL, with a
// warning, if there is none to be read.
static const st_skeleton *read_skeleton(st_importer *self, const st_mesh *mesh, const char *name) {
    const char *names[] = {st_path_name(name),
                           st_format(self->arena, "%s.xml", st_path_name(name))};
    const char *path = find_file(self, mesh, names[mesh->is_xml]);
    path = path ? path : find_file(self, mesh, names[!mesh->is_xml]);
    if (!path) {
        st_import_warn(self, "the skeleton %s is missing: put it beside %s, and import again", name,
                       st_path_name(mesh->document.path));
        return NULL;
    }
    const st_skeleton *skeleton = st_map_get(&self->skeletons, st_span_of(path));
    if (!skeleton) {
        skeleton = st_skeleton_read(self->arena, self->project->files, path);
        *st_map_slot(self->arena, &self->skeletons, st_span_of(path)) = (void *)skeleton;
        st_import_warn_of_flaws(self, &skeleton->document);
    }
    return skeleton->document.is_readable ? skeleton : NULL;
}

static st_bone_track scaled_track(st_arena *arena, const st_bone_track *track, float scale) {
    st_bone_track scaled = {.bone = track->bone};
    ST_EACH (key, track->keys) {
        st_bone_key it = *key;
        it.change.position = glms_vec3_scale(it.change.position, scale);
        it.change.scale = glms_vec3_lerp(glms_vec3_one(), it.change.scale, scale);
        ST_PUSH(arena, scaled.keys, it);
    }
    return scaled;
}

typedef struct {
    const st_skeleton *skeleton;
    float scale;
} source;

// Of animations with one name, the first counts. Linked skeletons match bones by their numbers.
static void collect_animations(st_importer *self, const st_mesh *mesh, st_armature *armature) {
    st_arena *arena = self->arena;
    const char *file = st_path_name(armature->skeleton->document.path);
    ST_LIST(source) sources = {0};
    st_map names = {0}, files = {0};
    size_t link_count = 0;
    ST_PUSH(arena, sources, (source){armature->skeleton, 1});
    st_set_add(arena, &files, st_path_name(mesh->skeleton));
    for (size_t i = 0; i < sources.count; i++) {
        source from = sources.items[i];
        ST_EACH (animation, from.skeleton->animations) {
            if (!st_set_add(arena, &names, animation->name))
                continue;
            st_bone_animation kept = {.name = animation->name, .seconds = animation->seconds};
            ST_EACH (track, animation->tracks)
                if (track->bone < armature->skeleton->bones.count)
                    ST_PUSH(arena, kept.tracks,
                            from.scale == 1 ? *track : scaled_track(arena, track, from.scale));
            ST_PUSH(arena, armature->animations, kept);
        }
        if (armature->animations.count > ST_MOST_IMPORTED_ANIMATIONS)
            st_fail(ST_TOO_MANY_ANIMATIONS, file, ST_MOST_IMPORTED_ANIMATIONS);
        for (size_t link = 0; link < from.skeleton->links.count; link++) {
            const char *name = st_path_name(from.skeleton->links.items[link]);
            if (!st_set_add(arena, &files, name))
                continue;
            if (++link_count > ST_MOST_IMPORTED_LINKS)
                st_fail("%s is past the limit of %d linked skeletons", file,
                        ST_MOST_IMPORTED_LINKS);
            source next = {read_skeleton(self, mesh, name),
                           i ? from.scale
                             : st_finite_or_zero(from.skeleton->link_scales.items[link])};
            if (next.skeleton)
                ST_PUSH(arena, sources, next);
        }
    }
}

static const st_skeleton *skeleton_of(st_importer *self, const st_mesh *mesh) {
    const st_skeleton *skeleton = mesh->skeleton ? read_skeleton(self, mesh, mesh->skeleton) : NULL;
    if (!skeleton || mesh->bones_needed <= skeleton->bones.count)
        return skeleton;
    st_import_warn(self, "%s needs %u bones, but %s has %zu, so it is left without them",
                   st_path_name(mesh->document.path), mesh->bones_needed, mesh->skeleton,
                   skeleton->bones.count);
    return NULL;
}

st_maybe_index st_import_skeleton(st_importer *self, const st_mesh *mesh) {
    const st_skeleton *skeleton = skeleton_of(self, mesh);
    if (!skeleton)
        return ST_NONE;
    bool is_for_the_game =
        !mesh->is_too_new && !mesh->is_xml && !skeleton->is_too_new && !skeleton->is_xml;
    const char *key = st_format(self->arena, "%d %s", is_for_the_game, skeleton->document.path);
    uint32_t *number = st_map_ensure(self->arena, &self->armature_numbers, st_span_of(key),
                                     sizeof *number); // from 1
    if (!*number) {
        st_armature armature = {
            .skeleton = skeleton,
            .is_for_the_game = is_for_the_game,
            .made.name = st_without_suffix(self->arena, st_path_name(mesh->skeleton), ".skeleton")};
        collect_animations(self, mesh, &armature);
        ST_PUSH(self->arena, self->armatures, armature);
        *number = (uint32_t)self->armatures.count;
    }
    return *number - 1;
}

void st_import_armatures(st_importer *self) {
    st_arena *scratch = st_subarena(self->arena);
    ST_EACH (armature, self->armatures) {
        st_rig_maker maker = {.arena = self->arena,
                              .scratch = scratch,
                              .file = st_path_name(armature->skeleton->document.path),
                              .units = *self->rig_units};
        st_make_bones(&maker, armature);
        st_make_bone_actions(&maker, armature);
        ST_PUSH(self->arena, self->reply.armatures, armature->made);
        st_arena_clear(scratch);
    }
}
