// What Python can ask for. sion_tower/native.py documents each command's arguments and reply.
#pragma once

#include "native/bridge/value.h"
#include "native/export/export.h"
#include "native/navmesh/baking.h"

// Fails if there is no such command.
void st_run_command(const char *name, st_fields arguments, st_reply *reply);

void st_serve_export(st_fields *arguments, st_reply *reply);
void st_serve_check(st_fields *arguments, st_reply *reply);
void st_serve_fit_body(st_fields *arguments, st_reply *reply);
void st_serve_swap_bodies(st_fields *arguments, st_reply *reply);
void st_serve_body_users(st_fields *arguments, st_reply *reply);
void st_serve_own_stamp(st_fields *arguments, st_reply *reply);
void st_serve_playtest(st_fields *arguments, st_reply *reply);
void st_serve_terrain(st_fields *arguments, st_reply *reply);
void st_serve_paint(st_fields *arguments, st_reply *reply);
void st_serve_mesh_blocks(st_fields *arguments, st_reply *reply);
void st_serve_bake(st_fields *arguments, st_reply *reply);
void st_serve_floor_height(st_fields *arguments, st_reply *reply);
void st_serve_import_scene(st_fields *arguments, st_reply *reply);
void st_serve_import_body(st_fields *arguments, st_reply *reply);
void st_serve_parse_name(st_fields *arguments, st_reply *reply);
void st_serve_free_name(st_fields *arguments, st_reply *reply);
void st_serve_vocabulary(st_fields *arguments, st_reply *reply);

// Takes a model and its options, and exports them in memory alone.
st_export st_take_dry_run(st_arena *arena, st_fields *arguments);

void st_reply_baked(st_reply *reply, cJSON *parent, const st_plan_navmesh *baked);

// The findings and notes of an export, real or dry.
void st_reply_problems(st_reply *reply, const st_export *export);
