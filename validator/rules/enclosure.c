// Where the player can go: not out of the level, and wherever enemies can.
#include "game/gaps.h"
#include "rules/play.h"

static void check_ways_out(st_play *play) {
    st_gaps gaps = st_find_ways_out(play->check->scratch, play->field, play->ground);
    ST_EACH (gap, gaps) {
        st_at at = st_at_spot(play->level, play->level->player, &gap->position);
        const char *spot = st_spot_text(play->check->scratch, gap->position);
        if (isinf(gap->width))
            st_flag(play->check, ST_LEVEL_OPEN, at,
                    "nothing stops the player from leaving the level at %s" ST_MEND
                    "surround the level with solid bodies; `stvalidate map` shows where the player "
                    "can walk",
                    spot);
        else
            st_flag(play->check, ST_LEVEL_OPEN, at,
                    "the player can leave the level through a gap of %.1f m at %s", gap->width,
                    spot);
    }
}

// The navmesh in one region of the ground.
typedef struct {
    float area;
    vec3s spot; // the middle of the largest share
    float largest_share;
    bool is_explained;
} room;

static void measure_triangle(const st_play *play, size_t triangle, room *rooms) {
    enum { MOST_SAMPLES_ALONG = 24 };
    const float spacing = 0.5F;
    const st_triangles *mesh = &play->field->routes->surface->mesh;
    float area = fabsf(st_triangle_normal(mesh, triangle).y) / 2;
    int along = (int)glm_min(sqrtf(area) / spacing + 1, MOST_SAMPLES_ALONG);
    float share = area / ((float)(along * (along + 1)) / 2);
    vec3s first = st_corner(mesh, triangle, 0),
          u = glms_vec3_sub(st_corner(mesh, triangle, 1), first),
          v = glms_vec3_sub(st_corner(mesh, triangle, 2), first);
    for (int i = 0; i < along; i++) {
        for (int j = 0; i + j < along; j++) {
            vec3s spot = st_moved(st_moved(first, u, ((float)i + 1 / 3.0F) / (float)along), v,
                                  ((float)j + 1 / 3.0F) / (float)along);
            uint32_t region = st_ground_region(play->ground, spot);
            if (region == ST_NONE)
                continue;
            rooms[region].area += share;
            if (share > rooms[region].largest_share) {
                rooms[region].largest_share = share;
                rooms[region].spot = spot;
            }
        }
    }
}

static void check_rooms(st_play *play) {
    // In square metres. Less is a closet for enemies to come out of, or a nook behind furniture.
    const float smallest_room = 4;
    st_check *check = play->check;
    const st_ground *ground = play->ground;
    const st_surface *surface = play->field->routes->surface;
    room *rooms = ST_ARRAY(check->scratch, room, ground->region_count);
    st_doorways doorways = st_find_narrow_doorways(check->scratch, play->field, ground);
    ST_EACH (doorway, doorways) {
        rooms[doorway->beyond].is_explained = true;
        st_flag(
            check, ST_PLAYER_SHUT_OUT,
            st_at_spot(play->level, play->level->navmesh_node, &doorway->gap.position),
            "enemies can pass the gap of %.1f m at %s, and the player, who is 0.7 m wide, cannot",
            doorway->gap.width, st_spot_text(check->scratch, doorway->gap.position));
    }
    uint32_t home = st_level_home_island(play->level);
    for (size_t i = 0; i < surface->mesh.triangle_count; i++)
        if (surface->island_of[i] == home)
            measure_triangle(play, i, rooms);
    for (uint32_t i = 0; i < ground->region_count; i++)
        if (i != ground->home && rooms[i].area >= smallest_room && !rooms[i].is_explained)
            st_flag(check, ST_PLAYER_SHUT_OUT,
                    st_at_spot(play->level, play->level->navmesh_node, &rooms[i].spot),
                    "the player cannot get to %.0f square metres of the navmesh at %s",
                    rooms[i].area, st_spot_text(check->scratch, rooms[i].spot));
}

void st_check_enclosure(st_play *play) {
    check_ways_out(play);
    check_rooms(play);
}
