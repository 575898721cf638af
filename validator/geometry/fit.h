// Fits a collision shape to a mesh.
#pragma once

#include "base/arena.h"
#include "geometry/shape.h"

typedef enum {
    ST_FIT_BEST,
    ST_FIT_PLANE,
    ST_FIT_BOX,
    ST_FIT_ORIENTED,
    ST_FIT_SPHERE
} st_fit_method;

// As the command line spells them, NULL last.
extern const char *const st_fit_method_names[];

// Every vertex lies inside the box or sphere; a plane lies on the topmost. The best fit is the
// smallest that the game puts on the mesh under each of `uses`, which may be none.
// Boxes are always obb: the game neither turns an aabb nor scales it rightly.
st_shape st_fit_shape(st_arena *arena, const st_triangles *mesh, st_fit_method method,
                      const st_transform *uses, size_t use_count);
