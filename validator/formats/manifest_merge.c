// Merges two people's manifests of one level, entry by entry.
#include "formats/manifest.h"

typedef struct {
    const cJSON *base, *ours, *theirs; // each NULL if it is absent
} versions;

static bool are_same(const cJSON *a, const cJSON *b) {
    return a == b || cJSON_Compare(a, b, true);
}

static versions members(versions of, const char *key) {
    return (versions){.base = cJSON_GetObjectItemCaseSensitive(of.base, key),
                      .ours = cJSON_GetObjectItemCaseSensitive(of.ours, key),
                      .theirs = cJSON_GetObjectItemCaseSensitive(of.theirs, key)};
}

// Returns false if the sides changed it in two ways.
static bool take(cJSON *into, const char *key, versions of) {
    bool is_theirs = are_same(of.ours, of.base);
    if (!is_theirs && !are_same(of.theirs, of.base) && !are_same(of.theirs, of.ours))
        return false;
    const cJSON *chosen = is_theirs ? of.theirs : of.ours;
    if (chosen)
        cJSON_AddItemToObject(into, key, st_allocated(cJSON_Duplicate(chosen, true)));
    return true;
}

// Whichever side's file is then taken, it is still the level's own.
static bool take_or_keep_both(cJSON *into, const char *key, versions of) {
    return take(into, key, of) || (take(into, key, (versions){.ours = of.ours}) &&
                                   take(into, key, (versions){.ours = of.theirs}));
}

typedef bool member_merger(cJSON *into, const char *key, versions of);

static bool merge_members(cJSON *into, versions of, member_merger *merge) {
    const cJSON *each;
    cJSON_ArrayForEach (each, of.ours)
        if (!merge(into, each->string, members(of, each->string)))
            return false;
    cJSON_ArrayForEach (each, of.theirs) {
        versions member = members(of, each->string);
        if (!member.ours && !merge(into, each->string, member))
            return false;
    }
    return true;
}

static bool merge_section(cJSON *into, const char *key, versions of) {
    if (take(into, key, of))
        return true;
    // Both sides' keys might lead to one side's picture, so all is baked again.
    if (st_equal(key, "baked"))
        return true;
    // A merged scene has neither side's hash, so an export asks before it replaces that.
    if (st_equal(key, "main_files") || st_equal(key, "blend") || st_equal(key, "light"))
        return take(into, key, (versions){.ours = of.ours});
    return cJSON_IsObject(of.ours ? of.ours : of.theirs) &&
           merge_members(st_json_object(into, key), of,
                         st_equal(key, "files") ? take_or_keep_both : take);
}

st_span st_merge_manifests(st_arena *arena, const cJSON *base, const cJSON *ours,
                           const cJSON *theirs, const char *path) {
    cJSON *root = st_json_root(arena);
    if (st_parse_manifest(arena, ours, path).format != ST_MANIFEST_FORMAT ||
        st_parse_manifest(arena, theirs, path).format != ST_MANIFEST_FORMAT ||
        !merge_members(root, (versions){.base = base, .ours = ours, .theirs = theirs},
                       merge_section))
        st_fail("cannot merge %s by entry: both sides changed the same one", path);
    st_manifest merged = st_parse_manifest(arena, root, path);
    return st_write_manifest(arena, &merged);
}
