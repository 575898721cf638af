// This folder alone knows Python.
#pragma once

// Blender 3.4 to 4.0 come with Python 3.10.
#define Py_LIMITED_API 0x030A0000
#include <Python.h>

#include "native/bridge/forms.h"

// Fills a zeroed value of this form, or fails. Its arrays are still Python's own, and are held
// until the arena is cleared, which needs the interpreter's lock.
void st_from_python(st_arena *arena, PyObject *object, const st_form *form, void *value);

// NULL with an exception set if it cannot. `classes` has the records' classes and `array`.
PyObject *st_to_python(PyObject *classes, const st_form *form, const void *value);

// The pointer of this form that Python holds as `object`, or NULL if it is anything else.
void *st_kept_by(PyObject *object, const st_form *form);

// Every ST_LIST is laid out like this.
typedef ST_LIST(char) st_any_list;

// As in Python's struct module.
static inline char st_array_format(const st_form *form) {
    return form->kind == ST_FORM_WHOLE ? 'I' : 'f';
}
