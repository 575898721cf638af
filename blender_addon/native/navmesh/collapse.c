// Merges the two ends of a side. On the outline that must keep to the area.
#include "geometry/surface.h"
#include "native/navmesh/remesher.h"

enum { MOST_AROUND = 32 };

// In metres: how far the outline may draw back from the area's, and how much clearance it may lose.
static const float MOST_RETREAT = 0.5F, MOST_ADVANCE = 0.12F;
// A collapse may make triangles worse, down to this.
static const float FAIR_ENOUGH = 0.35F;

// The triangles around both ends of a side.
typedef struct {
    uint32_t ends[2];
    uint32_t corners[MOST_AROUND]; // where the triangles that will stay meet an end, as sides
    size_t count;
    uint32_t before, after; // the outline's vertices next to the merged one, or ST_NONE
    float worst;
} star;

static bool holds_end(const st_remesher *self, const star *around, uint32_t side) {
    return self->indices.items[side] == around->ends[0] ||
           self->indices.items[side] == around->ends[1];
}

static bool gather_star(const st_remesher *self, uint32_t side, star *around) {
    const uint32_t *indices = self->indices.items;
    *around = (star){.ends = {indices[side], indices[st_next_side(side)]},
                     .before = ST_NONE,
                     .after = ST_NONE,
                     .worst = 1};
    for (int end = 0; end < 2; end++) {
        for (uint32_t at = self->first_side[around->ends[end]]; at != ST_NONE;
             at = self->next_around[at]) {
            uint32_t next = st_next_side(at), previous = st_previous_side(at);
            if (self->is_touched[at / 3] || around->count == MOST_AROUND)
                return false;
            around->worst = glm_min(around->worst,
                                    st_fairness(st_side_start(self, at), st_side_start(self, next),
                                                st_side_start(self, previous)));
            if (self->ring[at] == at && !holds_end(self, around, next))
                around->after = indices[next];
            if (self->ring[previous] == previous && !holds_end(self, around, previous))
                around->before = indices[previous];
            if (!holds_end(self, around, next) && !holds_end(self, around, previous))
                around->corners[around->count++] = at;
        }
    }
    return around->count > 0;
}

static bool are_neighbours(const st_remesher *self, uint32_t vertex, uint32_t other) {
    for (uint32_t at = self->first_side[vertex]; at != ST_NONE; at = self->next_around[at])
        if (self->indices.items[st_next_side(at)] == other ||
            self->indices.items[st_previous_side(at)] == other)
            return true;
    return false;
}

// The link condition: the ends share no neighbour but the tips of the side's own triangles. Else
// the collapse would pinch the mesh, or close a hole.
static bool keeps_topology(const st_remesher *self, uint32_t side, const star *around) {
    const uint32_t *indices = self->indices.items;
    uint32_t tips[] = {indices[st_previous_side(side)],
                       indices[st_previous_side(self->ring[side])]};
    uint8_t open[] = {self->open_sides[around->ends[0]], self->open_sides[around->ends[1]]};
    if (open[0] > 1 || open[1] > 1 || (self->ring[side] != side && open[0] && open[1]))
        return false;
    for (uint32_t at = self->first_side[around->ends[0]]; at != ST_NONE;
         at = self->next_around[at]) {
        uint32_t neighbours[] = {indices[st_next_side(at)], indices[st_previous_side(at)]};
        for (int i = 0; i < 2; i++)
            if (neighbours[i] != tips[0] && neighbours[i] != tips[1] &&
                are_neighbours(self, around->ends[1], neighbours[i]))
                return false;
    }
    return true;
}

static float clearance_at(const st_area *area, vec3s point) {
    return area->clearance[st_cell_at(&area->grid, point)];
}

static bool keeps_to_area(const st_area *area, vec3s from, vec3s to, float least_clearance) {
    int steps = (int)(glms_vec3_distance(from, to) / area->grid.cell) + 1;
    for (int i = 0; i <= steps; i++) {
        size_t cell = st_cell_at(&area->grid, glms_vec3_lerp(from, to, (float)i / (float)steps));
        if (area->depth[cell] > MOST_RETREAT + area->grid.cell ||
            (!area->covered[cell] && area->clearance[cell] < least_clearance))
            return false;
    }
    return true;
}

static bool is_in_triangle(vec3s a, vec3s b, vec3s c, vec3s point) {
    return st_is_over_triangle(
        &(st_triangles){.vertices = (vec3s[]){a, b, c}, .indices = (uint32_t[]){0, 1, 2}}, 0,
        point);
}

static bool keeps_markers(const st_remesher *self, uint32_t side, const star *around,
                          vec3s merged) {
    float reach = 3 * ST_LONGEST_STRETCH * self->how->side;
    ST_EACH (marker, self->how->markers) {
        if (glms_vec3_distance2(*marker, merged) > reach * reach)
            continue;
        bool was_on = false, is_on = false;
        for (size_t i = 0; i <= around->count; i++) {
            uint32_t at = i < around->count ? around->corners[i] : side;
            vec3s next = st_side_end(self, at),
                  previous = st_side_start(self, st_previous_side(at));
            was_on |= is_in_triangle(st_side_start(self, at), next, previous, *marker);
            is_on |= i < around->count && is_in_triangle(merged, next, previous, *marker);
        }
        if (was_on && !is_on)
            return false;
    }
    return true;
}

static bool keeps_outline(const st_remesher *self, uint32_t side, const star *around,
                          vec3s merged) {
    const st_area *area = self->how->area;
    vec3s before = self->vertices.items[around->before],
          after = self->vertices.items[around->after];
    float least = area->wanted_clearance - MOST_ADVANCE;
    for (int end = 0; end < 2; end++) {
        vec3s old = self->vertices.items[around->ends[end]];
        least = glm_min(least, clearance_at(area, old));
        if (glm_min(glms_vec3_distance(old, st_nearest_on_segment(old, before, merged)),
                    glms_vec3_distance(old, st_nearest_on_segment(old, merged, after))) >
            MOST_RETREAT)
            return false;
    }
    return keeps_to_area(area, before, merged, least) &&
           keeps_to_area(area, merged, after, least) && keeps_markers(self, side, around, merged);
}

// Negative if a side would be long enough to be split again.
static float worst_with(const st_remesher *self, const star *around, vec3s merged) {
    float worst = 1;
    for (size_t i = 0; i < around->count; i++) {
        uint32_t at = around->corners[i];
        vec3s old = st_side_start(self, at), next = st_side_end(self, at),
              previous = st_side_start(self, st_previous_side(at));
        float stretch =
            glm_max(st_stretch_of(self, merged, next), st_stretch_of(self, merged, previous));
        if (stretch > ST_LONGEST_STRETCH &&
            glm_max(st_stretch_of(self, old, next), st_stretch_of(self, old, previous)) <=
                ST_LONGEST_STRETCH)
            return -1;
        worst = glm_min(worst, st_fairness(merged, next, previous));
    }
    return worst;
}

// Where the outline's sides before and after would meet, which squares a rounded corner off.
static vec3s corner_of(vec3s before, vec3s from, vec3s to, vec3s after) {
    double near = st_flat_area(to, after, from), far = st_flat_area(to, after, before);
    double part = far == near ? 0 : near / (far - near);
    return part > 0 && part < 3 ? st_moved(from, glms_vec3_sub(from, before), (float)part) : from;
}

static size_t list_places(const st_remesher *self, uint32_t side, const star *around,
                          vec3s places[4]) {
    vec3s from = st_side_start(self, side), to = st_side_end(self, side);
    bool is_open[] = {self->open_sides[around->ends[0]], self->open_sides[around->ends[1]]};
    places[0] = is_open[1] ? to : from;
    if (is_open[0] != is_open[1])
        return 1;
    places[1] = is_open[1] ? from : to;
    places[2] = glms_vec3_center(from, to);
    if (!is_open[0])
        return 3;
    places[3] = corner_of(self->vertices.items[around->before], from, to,
                          self->vertices.items[around->after]);
    return 4;
}

bool st_try_collapse(st_remesher *self, uint32_t side) {
    star around;
    if (!gather_star(self, side, &around) || !keeps_topology(self, side, &around))
        return false;
    vec3s places[4], *best = NULL;
    float fairest = glm_clamp(around.worst, 0.01F, FAIR_ENOUGH);
    for (size_t i = list_places(self, side, &around, places); i-- > 0;) {
        float worst = worst_with(self, &around, places[i]);
        if (worst >= fairest &&
            (self->ring[side] != side || keeps_outline(self, side, &around, places[i]))) {
            fairest = worst;
            best = &places[i];
        }
    }
    if (!best)
        return false;
    self->vertices.items[around.ends[0]] = *best;
    for (size_t i = 0; i < around.count; i++) {
        self->indices.items[around.corners[i]] = around.ends[0];
        self->is_touched[around.corners[i] / 3] = true;
    }
    uint32_t gone[] = {side / 3, self->ring[side] / 3};
    for (int i = 0; i < 2; i++) {
        self->indices.items[3 * (size_t)gone[i]] = ST_NONE;
        self->is_touched[gone[i]] = true;
    }
    return true;
}
