// Makes catalog bodies for the nodes of a plan.
#pragma once

#include "native/export/plan.h"
#include "write/bodies.h"

typedef ST_LIST(st_body) st_bodies;

// The bodies to put in the catalog, each fitted to suit all the nodes of its type. Where there is
// no catalog, that is every type. Otherwise it is the new types that an object asks for, since any
// other is likely a slip, its chunks, and the type of `refitted`, an object's name or NULL.
st_bodies st_planned_bodies(const st_plan *plan, const st_catalog *catalog, const char *refitted);
