#include "native/module/python.h"

static PyObject *none(void) {
    return Py_BuildValue("");
}

// Takes the item's reference. If there is no item, drops the tuple and returns NULL.
static PyObject *with_item(PyObject *tuple, size_t number, PyObject *item) {
    if (item && PyTuple_SetItem(tuple, (Py_ssize_t)number, item) == 0)
        return tuple;
    Py_DECREF(tuple);
    return NULL;
}

static PyObject *tuple_of(PyObject *classes, const st_form *form, const void *items, size_t count) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++)
        tuple =
            with_item(tuple, i, st_to_python(classes, form, (const char *)items + i * form->size));
    return tuple;
}

static PyObject *array_of(PyObject *classes, char format, const void *bytes, size_t size) {
    return PyObject_CallMethod(classes, "array", "CN", format,
                               PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size));
}

static PyObject *field_of(PyObject *classes, const st_form_field *field, const char *record) {
    const st_form *form = field->form();
    const void *value = record + field->offset;
    if (field->number == ST_ONE)
        return st_to_python(classes, form, value);
    if (field->number == ST_MANY)
        return tuple_of(classes, form, ((const st_any_list *)value)->items,
                        ((const st_any_list *)value)->count);
    value = *(const void *const *)value;
    if (!value && field->number != ST_PACKED)
        return none();
    if (field->number == ST_MAYBE)
        return st_to_python(classes, form, value);
    size_t count = *(const size_t *)(record + field->count_offset) * field->per_count;
    // Blender takes most indices in bulk only if they are signed.
    return array_of(classes, form->kind == ST_FORM_WHOLE ? 'i' : 'f', value, count * form->size);
}

static PyObject *record_of(PyObject *classes, const st_form *form, const void *record) {
    PyObject *fields = PyTuple_New((Py_ssize_t)form->count);
    for (size_t i = 0; fields && i < form->count; i++)
        fields = with_item(fields, i, field_of(classes, &form->fields[i], record));
    PyObject *type = fields ? PyObject_GetAttrString(classes, form->name) : NULL,
             *made = type ? PyObject_CallObject(type, fields) : NULL;
    Py_XDECREF(type);
    Py_XDECREF(fields);
    return made;
}

// Blender takes no name that is not UTF-8.
static PyObject *text_of(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "backslashreplace");
}

PyObject *st_to_python(PyObject *classes, const st_form *form, const void *value) {
    static const st_form number = {.kind = ST_FORM_NUMBER, .size = sizeof(float)},
                         row = {.kind = ST_FORM_NUMBERS, .size = sizeof(vec4s)},
                         text = {.kind = ST_FORM_TEXT, .size = sizeof(st_string)};
    const st_any_list *list = value;
    switch (form->kind) {
    case ST_FORM_FLAG:
        return PyBool_FromLong(*(const bool *)value);
    case ST_FORM_NUMBER:
        return form->may_be_none && !isfinite(*(const float *)value)
                   ? none()
                   : PyFloat_FromDouble(*(const float *)value);
    case ST_FORM_WHOLE:
        return *(const uint32_t *)value == ST_NONE
                   ? none()
                   : PyLong_FromUnsignedLong(*(const uint32_t *)value);
    case ST_FORM_TEXT:
        return *(const st_string *)value ? text_of(*(const st_string *)value)
               : form->may_be_none       ? none()
                                         : text_of("");
    case ST_FORM_BYTES:
        return PyBytes_FromStringAndSize(((const st_span *)value)->data,
                                         (Py_ssize_t)((const st_span *)value)->size);
    case ST_FORM_NUMBERS:
        return tuple_of(classes, &number, value, form->size / sizeof(float));
    case ST_FORM_CELL:
        return Py_BuildValue("iii", ((const int *)value)[0], ((const int *)value)[1],
                             ((const int *)value)[2]);
    case ST_FORM_MATRIX: {
        mat4s rows = glms_mat4_transpose(*(const mat4s *)value);
        return tuple_of(classes, &row, &rows, 4);
    }
    case ST_FORM_TEXTS:
        return tuple_of(classes, &text, list->items, list->count);
    case ST_FORM_POINTS:
        return array_of(classes, 'f', list->items, list->count * sizeof(vec3s));
    case ST_FORM_KEPT:
        return PyErr_Format(PyExc_TypeError, "only a command's whole result can be kept");
    case ST_FORM_PYTHON:
        Py_RETURN_NONE;
    case ST_FORM_CHOICE:
        return text_of(form->words[*(const int *)value]);
    case ST_FORM_RECORD:
        break;
    }
    return record_of(classes, form, value);
}
