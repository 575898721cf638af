#include "geometry/fit.h"

#include "geometry/outline.h"

const char *const st_fit_method_names[] = {"best", "plane", "box", "oriented", "sphere", NULL};

// Covers the rounding of the numbers in the catalog.
static const float MARGIN = 1e-4F;
// A plainer shape wins unless the other is this much smaller.
static const float WORTHWHILE = 0.85F;

static st_shape box_along(const st_triangles *mesh, mat3s axes) {
    return st_box_round(mesh->vertices, mesh->vertex_count, axes, MARGIN);
}

static float volume(const st_shape *shape) {
    // A flat box is judged by its area.
    vec3s extent = glms_vec3_maxv(shape->extent, glms_vec3_fill(0.01F));
    return extent.x * extent.y * extent.z * (shape->kind == ST_SPHERE ? GLM_PIf * 4 / 3 : 8);
}

// The smallest box with `up` as its second axis has a side along the hull (Freeman and Shapira).
static st_shape box_about(st_arena *scratch, const st_triangles *mesh, vec3s up) {
    enum { SIDES_TRIED = 256 };
    mat3s frame = glms_quat_mat3(glms_quat_from_vecs(GLMS_YUP, up));
    vec3s *points = ST_ARRAY(scratch, vec3s, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        points[i] = st_flat(glms_mat3_mulv(glms_mat3_transpose(frame), mesh->vertices[i]));
    st_triangles hull = {.vertices = ST_ARRAY(scratch, vec3s, 2 * mesh->vertex_count)};
    hull.vertex_count = st_convex_hull(points, mesh->vertex_count, hull.vertices);
    st_shape best = box_along(&hull, glms_mat3_identity());
    for (size_t i = 0; i < hull.vertex_count; i += 1 + hull.vertex_count / SIDES_TRIED) {
        vec3s side = glms_vec3_normalize(glms_vec3_sub(hull.vertices[i + 1], hull.vertices[i]));
        st_shape tried =
            box_along(&hull, (mat3s){.col = {side, GLMS_YUP, glms_vec3_cross(side, GLMS_YUP)}});
        if (glms_vec3_norm2(side) > 0 && volume(&tried) < volume(&best))
            best = tried;
    }
    st_arena_clear(scratch);
    return box_along(mesh, glms_mat3_mul(frame, best.axes));
}

// A tilted thing's box usually lies along its largest face.
static vec3s largest_normal(const st_triangles *mesh) {
    vec3s largest = glms_vec3_zero();
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        vec3s normal = st_triangle_normal(mesh, i);
        if (glms_vec3_norm2(normal) > glms_vec3_norm2(largest))
            largest = normal;
    }
    return glms_vec3_norm2(largest) > 0 ? glms_vec3_normalize(largest) : GLMS_YUP;
}

static st_shape tilted_box(st_arena *scratch, const st_triangles *mesh) {
    st_shape best = box_about(scratch, mesh, largest_normal(mesh));
    for (int axis = 0; axis < 3; axis += 2) {
        st_shape tried = box_about(scratch, mesh, glms_vec3_normalize(best.axes.col[axis]));
        if (volume(&tried) < volume(&best))
            best = tried;
    }
    return best;
}

static st_shape sphere_about(const st_triangles *mesh, vec3s centre) {
    float radius = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        radius = glm_max(radius, glms_vec3_distance(centre, mesh->vertices[i]));
    return (st_shape){.kind = ST_SPHERE,
                      .centre = centre,
                      .extent = glms_vec3_fill(radius + MARGIN),
                      .axes = glms_mat3_identity()};
}

// The game does not turn a box's offset, so one that is centred over the origin survives turning.
static st_shape centred_box(st_shape box) {
    box.extent = glms_vec3_add(box.extent, glms_vec3_abs(st_flat(box.centre)));
    box.centre.x = box.centre.z = 0;
    return box;
}

static bool follows_mesh(const st_shape *shape, const st_transform *uses, size_t use_count) {
    const float tolerance = 0.25F;
    for (size_t i = 0; i < use_count; i++)
        if (!st_shape_follows(shape, &uses[i], tolerance))
            return false;
    return true;
}

// `shapes` run from the plainest, which is the answer if none follows the mesh. Much thin air is
// worse than not following, since an export gives such copies bodies of their own.
static st_shape smallest(const st_shape *shapes, size_t count, const st_transform *uses,
                         size_t use_count) {
    const float loosest = 1.5F;
    const st_shape *best = NULL;
    for (size_t i = 0; i < count; i++)
        if ((!best || volume(&shapes[i]) < volume(best) * WORTHWHILE) &&
            volume(&shapes[i]) < volume(shapes) * loosest &&
            follows_mesh(&shapes[i], uses, use_count))
            best = &shapes[i];
    return best ? *best : shapes[0];
}

st_shape st_fit_shape(st_arena *arena, const st_triangles *mesh, st_fit_method method,
                      const st_transform *uses, size_t use_count) {
    st_shape box = box_along(mesh, glms_mat3_identity());
    if (method == ST_FIT_PLANE)
        return (st_shape){.kind = ST_PLANE,
                          .centre = st_vec3(0, box.centre.y + box.extent.y - MARGIN, 0),
                          .axes = box.axes};
    if (method == ST_FIT_BOX)
        return box;
    if (method == ST_FIT_SPHERE)
        return sphere_about(mesh, box.centre);
    st_arena *scratch = st_subarena(arena);
    st_shape shapes[] = {box, box_about(scratch, mesh, GLMS_YUP), tilted_box(scratch, mesh),
                         sphere_about(mesh, box.centre), centred_box(box)};
    if (method == ST_FIT_ORIENTED)
        return volume(&shapes[2]) < volume(&shapes[1]) * 0.99F ? shapes[2] : shapes[1];
    return smallest(shapes, ST_COUNT(shapes), uses, use_count);
}
