// Corrections that add an info file, or change which levels the index has.
#include "changes/listing.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "changes/fix/source.h"

static const void *load_names(st_project *project, st_xml *xml, st_arena *arena,
                              const char *folder) {
    st_strings names = st_files_in(project->files, arena, folder);
    return st_dictionary_of(arena, &names);
}

// The file is not truly missing if it is there in another case, or as a broken link.
static bool is_hidden_by_a_slip(st_arena *arena, st_project *project, const char *path) {
    const st_dictionary *names =
        st_project_once(project, NULL, load_names, st_path_folder(arena, path));
    return st_match_case(st_path_name(path), names).any || st_os_is_link(path);
}

// Replaces what differs from `bytes`, which are the whole file as it should be.
static void replace_difference(st_rewrite *file, st_span bytes) {
    st_span old = file->text, new = st_rewrite_new(file->arena, bytes)->text;
    size_t shorter = old.size < new.size ? old.size : new.size, head = 0, tail = 0;
    while (head < shorter && old.data[head] == new.data[head])
        head++;
    while (head && head < old.size && st_is_inside_character(old.data[head]))
        head--;
    while (head + tail < shorter && old.data[old.size - tail - 1] == new.data[new.size - tail - 1])
        tail++;
    while (tail && st_is_inside_character(old.data[old.size - tail]))
        tail--;
    st_replace(
        file, (st_span){old.data + head, old.size - head - tail},
        st_span_of(st_copy(file->arena, (st_span){new.data + head, new.size - head - tail})));
}

static void drop_from_index(st_overlay *staged, st_xml *xml, const char *path, const char *id) {
    st_entries *index = st_open_index(staged, xml, path);
    st_entries_put(index, id, "");
    st_entries_close(index);
}

static void stage(st_overlay *staged, st_xml *xml, const st_source *source,
                  const st_proposal *proposal) {
    st_correction correction = proposal->correction;
    st_project *project = proposal->project;
    if (source->is_new && is_hidden_by_a_slip(staged->arena, project, source->path))
        return;
    if (correction.kind == ST_ADD_INFO)
        st_stage_info(staged, project, xml, source->path, (st_info_fields){0});
    else if (correction.kind == ST_ADD_TO_INDEX)
        st_stage_index_entry(staged, project, xml, correction.meant);
    else if (!st_project_index(project, xml)->document.count_of[ST_FLAW_ROOT])
        drop_from_index(staged, xml, source->path, correction.meant);
}

void st_mend_listing(st_source *source, st_xml *xml) {
    st_arena *scratch = st_subarena(source->arena);
    ST_EACH (mend, source->mends) {
        const st_proposal *proposal = (*mend)->proposal;
        st_correction_kind kind = proposal->correction.kind;
        if (kind != ST_ADD_INFO && kind != ST_ADD_TO_INDEX && kind != ST_DROP_FROM_INDEX)
            continue;
        st_overlay *staged = st_overlay_new(scratch, proposal->project->files);
        stage(staged, xml, source, proposal);
        source->file->owner = *mend;
        if (staged->held.count)
            replace_difference(source->file, staged->held.items[0]->bytes);
        st_arena_clear(scratch);
    }
}
