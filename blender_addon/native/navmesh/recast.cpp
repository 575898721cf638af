#include "native/navmesh/recast.h"

#include <recastnavigation/Recast.h>

#include <cstdlib>
#include <memory>

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

// One layer of voxels.
static owned<rcHeightfield> new_layer(rcContext *context, const st_recast_mask &mask) {
    owned<rcHeightfield> layer(rcAllocHeightfield(), rcFreeHeightField);
    if (layer && !rcCreateHeightfield(context, *layer, mask.width, mask.depth, mask.min, mask.max,
                                      mask.cell_size, mask.max[1] - mask.min[1]))
        layer.reset();
    return layer;
}

bool st_recast_rasterise(const st_recast_mask *mask, const float *vertices, int vertex_count,
                         const int *indices, int triangle_count) {
    rcContext context(false);
    owned<rcHeightfield> layer = new_layer(&context, *mask);
    owned<void> areas(std::calloc(static_cast<size_t>(triangle_count) + 1, 1), std::free);
    if (!layer || !areas ||
        !rcRasterizeTriangles(&context, vertices, vertex_count, indices,
                              static_cast<unsigned char *>(areas.get()), triangle_count, *layer))
        return false;
    for (int i = 0; i < mask->width * mask->depth; i++)
        mask->cells[i] |= layer->spans[i] != nullptr;
    return true;
}

static bool copy_out(const rcPolyMesh &mesh, st_recast_triangles &out) {
    out.vertex_count = static_cast<size_t>(mesh.nverts);
    out.triangle_count = static_cast<size_t>(mesh.npolys);
    out.vertices = static_cast<float *>(std::calloc(3 * out.vertex_count + 1, sizeof(float)));
    out.indices =
        static_cast<unsigned *>(std::calloc(3 * out.triangle_count + 1, sizeof(unsigned)));
    if (!out.vertices || !out.indices)
        return false;
    for (size_t i = 0; i < 3 * out.vertex_count; i++)
        if (i % 3 != 1)
            out.vertices[i] = mesh.bmin[i % 3] + static_cast<float>(mesh.verts[i]) * mesh.cs;
    // Each polygon is three vertices and then three neighbours.
    for (size_t i = 0; i < 3 * out.triangle_count; i++)
        out.indices[i] = mesh.polys[i / 3 * 6 + i % 3];
    return true;
}

bool st_recast_triangulate(const st_recast_mask *mask, st_recast_triangles *output) {
    const int merged_region = 10000, headroom = 3;
    const float outline_error = 1.1F; // in cells
    rcContext context(false);
    owned<rcHeightfield> layer = new_layer(&context, *mask);
    for (int i = 0; layer && i < mask->width * mask->depth; i++)
        if (mask->cells[i] && !rcAddSpan(&context, *layer, i % mask->width, i / mask->width, 0, 1,
                                         RC_WALKABLE_AREA, 0))
            return false;
    owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    return layer && open && outlines && mesh &&
           rcBuildCompactHeightfield(&context, headroom, 0, *layer, *open) &&
           rcBuildDistanceField(&context, *open) &&
           rcBuildRegions(&context, *open, 0, 0, merged_region) &&
           rcBuildContours(&context, *open, outline_error, 0, *outlines) &&
           rcBuildPolyMesh(&context, *outlines, 3, *mesh) && copy_out(*mesh, *output);
}
