// Whether a level that an older release exported is this .blend file's own. Release 1.0 noted
// neither who wrote a level nor what, so the .blend file's `past` and the likeness of the scenes
// have to tell. level/migration.h is the rest of the migration, which needs nothing of Blender's.
#pragma once

#include "formats/manifest.h"
#include "native/plan/plan.h"

typedef enum { ST_NOT_ADOPTED, ST_ADOPTED_BUT_EDITED, ST_ADOPTED } st_adoption;

// For a level that the .blend file has no stamp of. Its scene may be missing.
st_adoption st_adopt_old_level(const st_plan *plan, st_xml *xml, const char *scene_path,
                               const st_manifest *manifest);

// Whether the .blend file has had this level as its Level File since release 1.0 exported it.
bool st_has_always_named(const st_blend *blend, const st_manifest *manifest);

// Whether the .blend file has the stamp that format 1 gave a main file of this hash.
bool st_has_old_stamp(st_arena *arena, const st_blend *blend, const char *hash,
                      const st_manifest *manifest);

// Format 1 is replaced by the .blend file that wrote it, and not by one that only imported it.
bool st_is_due_for_new_format(const st_manifest *manifest, const char *blend_place);
