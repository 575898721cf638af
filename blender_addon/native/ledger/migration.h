// Whose level one from release 1.0 is. That release noted neither who wrote a level nor what, so
// the .blend file's `past` and the likeness of the scenes have to tell. level/migration.h is the
// rest of the migration, which needs nothing of Blender's.
#pragma once

#include "formats/manifest.h"
#include "native/plan/plan.h"

typedef enum { ST_NOT_ADOPTED, ST_ADOPTED_BUT_EDITED, ST_ADOPTED } st_adoption;

// For a level that the .blend file has no stamp of. Its scene may be missing.
st_adoption st_adopt_old_level(const st_plan *plan, st_xml *xml, const char *scene_path,
                               const st_manifest *manifest);

// Whether the .blend file has had this level as its Level File since release 1.0 exported it.
bool st_has_always_named(const st_blend *blend, const st_manifest *manifest);
