// Makes changes at any depth of a text, in the style that it is written in.
#pragma once

#include "xml/outline.h"

typedef struct st_patch st_patch;

// `sample` is an element with children, whose quotes, decimals and indents are to be followed.
// `is_number` tells the attributes that hold one.
st_patch *st_patch_new(st_arena *arena, st_span text, const st_outline *sample,
                       bool (*is_number)(st_span attribute));

// Does to an element of the text what turns `before` into `after`, which are from other texts.
// Children go by their tag, or by its name attribute too if the tag is `listed_tag`.
void st_patch_element(st_patch *patch, const st_outline *element, const st_outline *before,
                      const st_outline *after, const char *listed_tag);

void st_patch_remove(st_patch *patch, const st_outline *element);
void st_patch_replace(st_patch *patch, const st_outline *element, const st_outline *fresh);
// Behind `sibling`, or first if that is NULL. Those added at one place keep their order.
void st_patch_add(st_patch *patch, const st_outline *parent, const st_outline *sibling,
                  const st_outline *fresh);

st_span st_patched_text(st_patch *patch);
