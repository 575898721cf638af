// Reads the records of sion_tower/model.py, field by field.
#pragma once

#include "native/blocks/chunk.h"
#include "native/bridge/value.h"
#include "native/model/model.h"

const st_model *st_take_model(st_arena *arena, st_fields *fields);
st_export_options *st_take_options(st_arena *arena, st_fields *fields);
st_model_mesh st_take_mesh(st_arena *arena, st_fields *fields, size_t material_count);
st_cell st_take_cell(st_fields *fields);
st_chunk st_take_chunk(st_arena *arena, st_fields *fields);
st_bake_recipe *st_take_recipe(st_arena *arena, st_fields fields);
st_blend st_take_blend(st_arena *arena, st_fields fields);
