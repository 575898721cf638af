// Makes bodies, and writes them into bodyCatalog.xml.
#pragma once

#include "geometry/fit.h"
#include "level/project.h"
#include "xml/entries.h"
#include "xml/markup.h"

#define ST_EMPTY_CATALOG ST_XML_DECLARATION "<bodies>\n</bodies>\n"

// Best Fit makes a floor of a flat mesh, or one whose name says so. `use` may be NULL.
st_fit_method st_method_for(const char *name, st_bounds mesh, st_fit_method method,
                            const st_transform *use);

// A plane is a floor, and anything else an obstacle.
st_body st_fit_body(st_arena *arena, const char *name, const st_triangles *mesh,
                    st_fit_method method, const st_transform *uses, size_t use_count);

// "obstacle, box 4 x 2.8 x 0.8 m"
const char *st_describe_body(st_arena *arena, const st_body *body);

extern const st_list_format st_catalog_format;

// Its elements are found by their bodies' names. Starts a catalog if there is none.
st_entries *st_open_catalog(st_overlay *staged, st_project *project, st_xml *xml);

// Replaces any entries of their names.
void st_stage_bodies(st_overlay *staged, st_project *project, st_xml *xml, const st_body *bodies,
                     size_t count);
