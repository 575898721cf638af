// What Python can ask for. sion_tower/native.py documents each command's arguments and reply.
#pragma once

#include "native/bridge/value.h"
#include "native/export/export.h"

// Fails if there is no such command.
void st_run_command(const char *name, st_fields arguments, st_reply *reply);

void st_command_export(st_fields *arguments, st_reply *reply);
void st_command_parse_name(st_fields *arguments, st_reply *reply);

// The findings and notes of an export, real or dry.
void st_reply_problems(st_reply *reply, const st_export *export);
