#include "native/module/python.h"

typedef struct {
    st_arena *arena;
    ST_LIST(PyObject *) open;         // references held while their items are read, then NULL
    const char *kind, *name;          // of the record that is being read, if it has a name
    PyObject *typecode, *buffer_info; // the names, which every array is asked for
} reader;

static _Noreturn void refuse(const reader *self, const char *reason) {
    if (self->name)
        st_fail("%c%s \"%s\": %s", self->kind[0] - 'A' + 'a', self->kind + 1, self->name, reason);
    st_fail("%s", reason);
}

static void require(const reader *self, bool holds) {
    if (!holds)
        refuse(self, "the add-on was handed a value that it cannot read");
}

static void release_object(void *object) {
    Py_DECREF((PyObject *)object);
}

static void release_open(void *context) {
    const reader *self = context;
    ST_EACH (object, self->open)
        Py_XDECREF(*object);
}

// Room is made for the next one now, so that no failure can lose a reference.
static PyObject *hold(reader *self, PyObject *made) {
    require(self, made != NULL);
    *ST_LAST(self->open) = made;
    ST_PUSH(self->arena, self->open, NULL);
    return made;
}

static void let_go(reader *self) {
    self->open.count--;
    Py_CLEAR(*ST_LAST(self->open));
}

static PyObject *hold_items(reader *self, PyObject *sequence, size_t *count) {
    require(self, !PyUnicode_Check(sequence));
    PyObject *items = hold(self, PySequence_Tuple(sequence));
    *count = (size_t)PyTuple_Size(items);
    return items;
}

static PyObject *item(PyObject *tuple, size_t number) {
    return PyTuple_GetItem(tuple, (Py_ssize_t)number);
}

// Far past any real scene, and small enough that products of a few stay finite.
#define LARGEST_NUMBER 1e12

static bool is_in_range(double number) {
    return fabs(number) <= LARGEST_NUMBER;
}

static _Noreturn void refuse_number(const reader *self) {
    refuse(self, "a number is NaN, infinite or absurdly large");
}

static double read_number(const reader *self, PyObject *object) {
    require(self, PyFloat_Check(object) || PyLong_Check(object));
    double number = PyFloat_AsDouble(object);
    if (!is_in_range(number) || (number == -1 && PyErr_Occurred()))
        refuse_number(self);
    return number;
}

static void read_numbers(reader *self, PyObject *sequence, float *values, size_t wanted) {
    size_t count;
    PyObject *items = hold_items(self, sequence, &count);
    require(self, count == wanted);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)read_number(self, item(items, i));
    let_go(self);
}

static uint32_t read_whole(const reader *self, PyObject *object) {
    double number = read_number(self, object);
    require(self, number >= 0 && number < ST_NONE);
    return (uint32_t)number;
}

static st_cell read_cell(reader *self, PyObject *object) {
    vec3s point;
    read_numbers(self, object, point.raw, 3);
    point = glms_vec3_clamp(point, -0x1p30F, 0x1p30F);
    return (st_cell){{(int)point.x, (int)point.y, (int)point.z}};
}

static mat4s read_matrix(reader *self, PyObject *object) {
    size_t count;
    mat4s transposed;
    PyObject *rows = hold_items(self, object, &count);
    require(self, count == 4);
    for (size_t i = 0; i < 4; i++)
        read_numbers(self, item(rows, i), transposed.raw[i], 4);
    let_go(self);
    return glms_mat4_transpose(transposed);
}

// Paths and Blender's names may hold bytes that are not UTF-8.
static PyObject *encode(PyObject *text) {
    return PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape");
}

static const char *read_text(reader *self, PyObject *object) {
    const char *plain = PyUnicode_AsUTF8AndSize(object, NULL);
    if (plain)
        return st_copy_string(self->arena, plain);
    PyErr_Clear();
    const char *text = st_copy_string(self->arena, PyBytes_AsString(hold(self, encode(object))));
    let_go(self);
    return text;
}

static int read_choice(const reader *self, PyObject *object, const st_form *form) {
    for (size_t i = 0; i < form->count && PyUnicode_Check(object); i++)
        if (PyUnicode_CompareWithASCIIString(object, form->words[i]) == 0)
            return (int)i;
    refuse(self, st_format(self->arena, "the add-on was handed an unknown %s", form->name));
}

static PyObject *keep(const reader *self, PyObject *made) {
    require(self, made != NULL);
    st_defer(self->arena, release_object, made);
    return made;
}

// The stable ABI of 3.10 has no buffers, so this takes an array, which tells where its items are.
// Indices may be signed: a negative one is then out of range.
static st_span read_items(reader *self, PyObject *array, char format) {
    keep(self, PyMemoryView_FromObject(array)); // so that it cannot be resized
    Py_UCS4 given = PyUnicode_ReadChar(hold(self, PyObject_GetAttr(array, self->typecode)), 0);
    require(self, given == (Py_UCS4)format || (given == 'i' && format == 'I'));
    let_go(self);
    PyObject *address,
        *info = hold(self, PyObject_CallMethodObjArgs(array, self->buffer_info, NULL));
    Py_ssize_t count;
    require(self, PyArg_ParseTuple(info, "On", &address, &count));
    static_assert(sizeof(float) == sizeof(int), "every item has one size");
    st_span bytes = {count ? PyLong_AsVoidPtr(address) : st_alloc(self->arena, 1, 1),
                     (size_t)count * sizeof(float)};
    let_go(self);
    return bytes;
}

static st_span read_bytes(const reader *self, PyObject *object) {
    require(self, PyBytes_Check(object));
    keep(self, Py_NewRef(object));
    return (st_span){PyBytes_AsString(object), (size_t)PyBytes_Size(object)};
}

static bool are_in_range(st_span bytes) {
    enum { BLOCK = 16 }; // a loop of known length becomes vector instructions
    const float *values = (const float *)bytes.data;
    size_t count = bytes.size / sizeof *values, i = 0;
    int is_wrong = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        for (size_t j = 0; j < BLOCK; j++)
            is_wrong |= !(fabsf(values[i + j]) <= (float)LARGEST_NUMBER);
    for (; i < count; i++)
        is_wrong |= !is_in_range(values[i]);
    return !is_wrong;
}

// An array that must be there sets its count, and those that may be are held to it.
static void read_array(reader *self, PyObject *object, const st_form_field *field, char *record,
                       bool is_first_of_its_count) {
    const st_form *form = field->form();
    st_span bytes = read_items(self, object, st_array_format(form));
    size_t size = form->size * field->per_count, *count = (size_t *)(record + field->count_offset);
    size_t alignment = form->size == sizeof(vec4s) ? _Alignof(vec4s) : sizeof(float);
    require(self, bytes.size % size == 0 && (uintptr_t)bytes.data % alignment == 0 &&
                      bytes.size / sizeof(float) < ST_NONE);
    if (!is_first_of_its_count && *count != bytes.size / size)
        refuse(self, "its arrays differ in length");
    if (form->kind != ST_FORM_WHOLE && !form->may_be_none && !are_in_range(bytes))
        refuse(self, "a coordinate is NaN, infinite or absurdly large");
    *count = bytes.size / size;
    *(const void **)(record + field->offset) = bytes.data;
}

static bool is_first_of_its_count(const st_form *form, const st_form_field *field) {
    for (const st_form_field *earlier = form->fields; earlier < field; earlier++)
        if (earlier->per_count && earlier->count_offset == field->count_offset)
            return false;
    return true;
}

static void read_value(reader *self, PyObject *object, const st_form *form, void *value);

static void read_columns(reader *self, PyObject *table, const st_form *form, st_any_list *list);

static void read_list(reader *self, PyObject *sequence, const st_form *form, st_any_list *list) {
    if (form->kind == ST_FORM_RECORD && !PyTuple_Check(sequence) && !PyList_Check(sequence)) {
        read_columns(self, sequence, form, list);
        return;
    }
    PyObject *items = hold_items(self, sequence, &list->count);
    list->items = st_alloc(self->arena, list->capacity = list->count, form->size);
    for (size_t i = 0; i < list->count; i++)
        read_value(self, item(items, i), form, list->items + i * form->size);
    let_go(self);
}

static void read_field(reader *self, PyObject *object, const st_form *form,
                       const st_form_field *field, char *record) {
    void *value = record + field->offset;
    if (object == Py_None && (field->number == ST_MAYBE || field->number == ST_MAYBE_PACKED))
        return;
    if (field->number == ST_MAYBE)
        value = *(void **)value = st_alloc(self->arena, 1, field->form()->size);
    if (field->per_count)
        read_array(self, object, field, record, is_first_of_its_count(form, field));
    else if (field->number == ST_MANY)
        read_list(self, object, field->form(), value);
    else
        read_value(self, object, field->form(), value);
}

// Refusals speak of this record from now on, if it has a name.
static void speak_of(reader *self, const st_form *form, const char *record) {
    if (form->count > 1 && st_equal(form->fields->name, "name")) {
        self->kind = form->name;
        self->name = *(const char *const *)(record + form->fields->offset);
    }
}

static void validate(const reader *self, const st_form *form, char *record) {
    const char *fault = st_validate_record(self->arena, form, record);
    if (fault)
        refuse(self, fault);
}

// Python's classes are made from the same definitions, so their fields are in this order.
static void read_record(reader *self, PyObject *object, const st_form *form, char *record) {
    const char *outer_kind = self->kind, *outer_name = self->name;
    require(self, PyTuple_Check(object) && (size_t)PyTuple_Size(object) == form->count);
    for (size_t i = 0; i < form->count; i++) {
        read_field(self, item(object, i), form, &form->fields[i], record);
        if (i == 0)
            speak_of(self, form, record);
    }
    validate(self, form, record);
    self->kind = outer_kind;
    self->name = outer_name;
}

static void read_cell_of_column(reader *self, PyObject *object, const st_form *form,
                                const st_form_field *field, char *record) {
    speak_of(self, form, record);
    read_field(self, object, form, field, record);
}

static void read_column(reader *self, PyObject *column, const st_form *form,
                        const st_form_field *field, const st_any_list *list) {
    if (PyDict_Check(column)) {
        PyObject *key, *value;
        for (Py_ssize_t at = 0; PyDict_Next(column, &at, &key, &value);) {
            size_t number = read_whole(self, key);
            require(self, number < list->count);
            read_cell_of_column(self, value, form, field, list->items + number * form->size);
        }
    } else if (field->form()->kind == ST_FORM_MATRIX && field->number == ST_ONE) {
        st_span bytes = read_items(self, column, 'f');
        require(self, bytes.size == list->count * sizeof(mat4s));
        for (size_t i = 0; i < list->count; i++) {
            st_span matrix = {bytes.data + i * sizeof(mat4s), sizeof(mat4s)};
            if (!are_in_range(matrix)) {
                speak_of(self, form, list->items + i * form->size);
                refuse_number(self);
            }
            memcpy(list->items + i * form->size + field->offset, matrix.data, matrix.size);
        }
    } else {
        size_t count;
        PyObject *items = hold_items(self, column, &count);
        require(self, count == list->count);
        for (size_t i = 0; i < count; i++)
            read_cell_of_column(self, item(items, i), form, field, list->items + i * form->size);
        let_go(self);
    }
}

// A long list of records may come as a `blank` one, and `columns` with one for each field: a list,
// an array of matrices, or a dictionary of the values that are not blank.
static void read_columns(reader *self, PyObject *table, const st_form *form, st_any_list *list) {
    const char *outer_kind = self->kind, *outer_name = self->name;
    char *blank = st_alloc(self->arena, 1, form->size);
    read_record(self, keep(self, PyObject_GetAttrString(table, "blank")), form, blank);
    PyObject *columns = keep(self, PyObject_GetAttrString(table, "columns"));
    require(self, PyTuple_Check(columns) && (size_t)PyTuple_Size(columns) == form->count);
    Py_ssize_t count = PyObject_Size(table);
    require(self, count >= 0);
    list->items = st_alloc(self->arena, list->capacity = list->count = (size_t)count, form->size);
    for (size_t i = 0; i < list->count; i++)
        memcpy(list->items + i * form->size, blank, form->size);
    for (size_t i = 0; i < form->count; i++) {
        read_column(self, item(columns, i), form, &form->fields[i], list);
        self->kind = outer_kind;
        self->name = outer_name;
    }
    for (size_t i = 0; i < list->count; i++)
        validate(self, form, list->items + i * form->size);
}

static void read_value(reader *self, PyObject *object, const st_form *form, void *value) {
    static const st_form text = {.kind = ST_FORM_TEXT, .size = sizeof(st_string)};
    bool is_none = form->may_be_none && object == Py_None;
    switch (form->kind) {
    case ST_FORM_FLAG:
        *(bool *)value = read_number(self, object) != 0;
        break;
    case ST_FORM_NUMBER:
        *(float *)value = is_none ? NAN : (float)read_number(self, object);
        break;
    case ST_FORM_WHOLE:
        *(uint32_t *)value = is_none ? ST_NONE : read_whole(self, object);
        break;
    case ST_FORM_TEXT:
        *(const char **)value = is_none ? NULL : read_text(self, object);
        break;
    case ST_FORM_BYTES:
        *(st_span *)value = read_bytes(self, object);
        break;
    case ST_FORM_NUMBERS:
        read_numbers(self, object, value, form->size / sizeof(float));
        break;
    case ST_FORM_CELL:
        *(st_cell *)value = read_cell(self, object);
        break;
    case ST_FORM_MATRIX:
        *(mat4s *)value = read_matrix(self, object);
        break;
    case ST_FORM_TEXTS:
        read_list(self, object, &text, value);
        break;
    case ST_FORM_PYTHON:
        break;
    case ST_FORM_KEPT:
        *(void **)value = st_kept_by(keep(self, Py_NewRef(object)), form);
        require(self, *(void **)value != NULL);
        break;
    case ST_FORM_CHOICE:
        *(int *)value = read_choice(self, object, form);
        break;
    case ST_FORM_RECORD:
        read_record(self, object, form, value);
        break;
    case ST_FORM_POINTS:
        refuse(self, "points are only handed to Python");
    }
}

void st_from_python(st_arena *arena, PyObject *object, const st_form *form, void *value) {
    reader *self = ST_NEW(arena, reader);
    self->arena = arena;
    ST_PUSH(arena, self->open, NULL);
    st_defer(arena, release_open, self);
    self->typecode = keep(self, PyUnicode_InternFromString("typecode"));
    self->buffer_info = keep(self, PyUnicode_InternFromString("buffer_info"));
    read_value(self, object, form, value);
}
