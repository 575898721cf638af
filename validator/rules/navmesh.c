// A navmesh by itself.
#include "game/field.h"
#include "rules/families.h"

const char *st_describe_crack(st_arena *arena, const st_crack *crack) {
    if (crack->is_t_junction)
        return st_format(arena, st_words("the T-junction at (%g, %g, %g)"),
                         ST_XYZ(crack->position));
    return st_format(arena, st_words("the gap of %.2g m at (%g, %g, %g)"), crack->width,
                     ST_XYZ(crack->position));
}

static st_at at_triangle(const st_navmesh *navmesh, size_t triangle) {
    return (st_at){.file = navmesh->document.path,
                   .place = navmesh->places[triangle],
                   .cause = "",
                   .position = &navmesh->surface.centres[triangle]};
}

static bool faces_up(const st_triangles *mesh, size_t triangle) {
    return st_triangle_normal(mesh, triangle).y > 0;
}

static void check_triangles(st_check *check, const st_navmesh *navmesh, bool is_endless) {
    const st_surface *surface = &navmesh->surface;
    const st_triangles *mesh = &surface->mesh;
    size_t facing[2] = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++)
        facing[faces_up(mesh, i)] += !st_is_degenerate(mesh, i);
    bool most_face_up = facing[true] >= facing[false];
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        if (st_is_degenerate(mesh, i))
            st_flag(check, ST_NAVMESH_DEGENERATE, at_triangle(navmesh, i),
                    "the triangle at (%g, %g, %g) has no area", ST_XYZ(surface->centres[i]));
        else if (faces_up(mesh, i) != most_face_up && !is_endless)
            st_flag(check, ST_NAVMESH_FLIPPED, at_triangle(navmesh, i),
                    "the triangle at (%g, %g, %g) faces %s, unlike most",
                    ST_XYZ(surface->centres[i]), most_face_up ? st_words("down") : st_words("up"));
    }
}

static void check_sides(st_check *check, const st_navmesh *navmesh) {
    const st_surface *surface = &navmesh->surface;
    const uint32_t *ring = surface->ring;
    for (uint32_t side = 0; side < 3 * surface->mesh.triangle_count; side++)
        if (ring[ring[side]] != side && ring[side] < side &&
            !st_is_degenerate(&surface->mesh, side / 3) &&
            !st_is_degenerate(&surface->mesh, ring[side] / 3))
            st_flag(check, ST_NAVMESH_OVERLAP, at_triangle(navmesh, side / 3),
                    "the triangle at (%g, %g, %g) shares a side with two others",
                    ST_XYZ(surface->centres[side / 3]));
}

// A crack between islands is told with what it cuts off. One gap shows from both of its sides.
static void check_cracks(st_check *check, const st_navmesh *navmesh) {
    const uint32_t *island_of = navmesh->surface.island_of;
    ST_EACH (crack, navmesh->cracks) {
        if (island_of[crack->triangles[0]] != island_of[crack->triangles[1]])
            continue;
        st_at at = at_triangle(navmesh, crack->triangles[0]);
        at.position = &crack->position;
        // Cracks in one cubic metre are one finding. The shift keeps round numbers off its sides,
        // and -0 out of its name.
        const float shift = 1000.13F;
        at.cause = st_format(check->scratch, "%.0f %.0f %.0f",
                             ST_XYZ(glms_vec3_adds(crack->position, shift)));
        st_flag(check, ST_NAVMESH_CRACK, at, "the navmesh is cut by %s",
                st_describe_crack(check->scratch, crack));
    }
}

void st_check_navmesh(st_check *check, const char *path) {
    const st_navmesh *navmesh = st_project_navmesh(check->project, check->xml, path);
    st_check_document(check, &navmesh->document);
    if (!navmesh->is_sound)
        return;
    size_t count = navmesh->surface.mesh.triangle_count;
    const st_routes *routes = st_project_routes(check->project, check->xml, path);
    if (routes->loading == ST_LOADS_FOR_EVER)
        st_flag(check, ST_NAVMESH_ENDLESS, at_triangle(navmesh, routes->hang),
                "the game's sight test never gets past the triangle at (%g, %g, %g)",
                ST_XYZ(navmesh->surface.centres[routes->hang]));
    else if (routes->loading == ST_LOADS_FOR_MINUTES)
        st_flag(check, ST_NAVMESH_TOO_LARGE, (st_at){.file = path, .place = {1, 1}},
                "the navmesh has %zu triangles", count);
    else if (count > ST_BRISK_NAVMESH_TRIANGLES)
        st_flag(check, ST_NAVMESH_LARGE, (st_at){.file = path, .place = {1, 1}},
                "the navmesh has %zu triangles", count);
    if (navmesh->second_submesh.line)
        st_flag(check, ST_NAVMESH_SUBMESHES,
                (st_at){.file = path, .place = navmesh->second_submesh},
                "the navmesh has more than one submesh");
    check_triangles(check, navmesh, routes->loading == ST_LOADS_FOR_EVER);
    check_sides(check, navmesh);
    check_cracks(check, navmesh);
}
