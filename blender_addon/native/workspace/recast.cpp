#include "native/workspace/recast.h"

#include <recastnavigation/Recast.h>

#include <cmath>
#include <cstdlib>
#include <memory>

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

static int cells(float metres, float cell) {
    return static_cast<int>(std::ceil(metres / cell - 1e-3F));
}

static bool voxelise(rcContext *context, const st_recast_input &in, rcCompactHeightfield &open) {
    owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    int width = 0, depth = 0, height = cells(in.agent_height, in.cell_height),
        climb = cells(in.agent_climb, in.cell_height);
    rcCalcGridSize(in.min, in.max, in.cell_size, &width, &depth);
    if (!solid ||
        !rcCreateHeightfield(context, *solid, width, depth, in.min, in.max, in.cell_size,
                             in.cell_height) ||
        !rcRasterizeTriangles(context, in.vertices, in.vertex_count, in.indices, in.is_walkable,
                              in.triangle_count, *solid, 1))
        return false;
    rcFilterWalkableLowHeightSpans(context, height, *solid);
    return rcBuildCompactHeightfield(context, height, climb, *solid, open) &&
           rcErodeWalkableArea(context, cells(in.agent_radius, in.cell_size), open);
}

static bool copy_out(const rcPolyMesh &mesh, st_recast_output &out) {
    out.vertex_count = static_cast<size_t>(mesh.nverts);
    out.triangle_count = static_cast<size_t>(mesh.npolys);
    out.vertices = static_cast<float *>(std::calloc(3 * out.vertex_count + 1, sizeof(float)));
    out.indices =
        static_cast<unsigned *>(std::calloc(3 * out.triangle_count + 1, sizeof(unsigned)));
    if (!out.vertices || !out.indices)
        return false;
    for (size_t i = 0; i < 3 * out.vertex_count; i++)
        out.vertices[i] =
            mesh.bmin[i % 3] + static_cast<float>(mesh.verts[i]) * (i % 3 == 1 ? mesh.ch : mesh.cs);
    // Each polygon is three vertices and then three neighbours.
    for (size_t i = 0; i < 3 * out.triangle_count; i++)
        out.indices[i] = mesh.polys[i / 3 * 6 + i % 3];
    return true;
}

bool st_recast_bake(const st_recast_input *input, st_recast_output *output) {
    const int smallest_region = 16, merged_region = 10000;
    rcContext context(false);
    owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    return open && outlines && mesh && voxelise(&context, *input, *open) &&
           rcBuildDistanceField(&context, *open) &&
           rcBuildRegions(&context, *open, 0, smallest_region, merged_region) &&
           rcBuildContours(&context, *open, input->outline_error, 0, *outlines) &&
           rcBuildPolyMesh(&context, *outlines, 3, *mesh) && copy_out(*mesh, *output);
}
