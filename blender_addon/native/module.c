// The extension module. This is the only file that knows Python: arguments become plain C values,
// and the work is done without the interpreter's lock.
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "native/bridge/commands.h"

#include <stdatomic.h>

typedef struct {
    st_arena arena;
    const char *command;
    PyObject *arguments;
    st_value converted;
    ST_LIST(PyObject *) open; // references held while their items are read
    st_reply reply;
    st_text json;
    st_error error;
    bool has_failed;
    st_arena apart;    // what the starting thread may still use while the work goes on
    st_thread *thread; // until it has been waited for
    atomic_bool is_done;
} call;

static void release_buffer(void *view) {
    PyBuffer_Release(view);
}

static void release_open(void *context) {
    const call *self = context;
    ST_EACH (object, self->open)
        Py_XDECREF(*object);
}

static void *checked(void *result) {
    if (!result)
        st_fail("the add-on was handed a value that it cannot read");
    return result;
}

static PyObject *hold(call *self, PyObject *(*make)(PyObject *), PyObject *from) {
    ST_PUSH(&self->arena, self->open, NULL);
    return checked(*ST_LAST(self->open) = make(from));
}

static void let_go(call *self) {
    Py_DECREF(self->open.items[--self->open.count]);
}

// Paths and Blender's names may hold bytes that are not UTF-8.
static PyObject *encode(PyObject *text) {
    return PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape");
}

static st_value convert_array(call *self, PyObject *object) {
    Py_buffer *view = ST_NEW(&self->arena, Py_buffer);
    checked(PyObject_GetBuffer(object, view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) == 0 ? view : NULL);
    st_defer(&self->arena, release_buffer, view);
    return (st_value){ST_VALUE_ARRAY, *(view->format ? view->format : "B"), (size_t)view->len,
                      .data = view->buf};
}

static st_value convert(call *self, PyObject *object) {
    enum { DEEPEST = 16 };
    if (PyFloat_Check(object) || PyLong_Check(object))
        return (st_value){ST_VALUE_NUMBER, .number = PyFloat_AsDouble(object)};
    if (object == Py_None)
        return (st_value){.kind = ST_VALUE_NONE};
    if (PyUnicode_Check(object)) {
        st_value text = {
            ST_VALUE_TEXT,
            .text = st_copy_string(&self->arena, PyBytes_AsString(hold(self, encode, object)))};
        let_go(self);
        return text;
    }
    // Blender 5's vectors and matrices offer buffers too, but are wanted as lists.
    if (PyBytes_Check(object) ||
        (PyObject_CheckBuffer(object) && PyObject_HasAttrString(object, "typecode")))
        return convert_array(self, object);
    checked(self->open.count < DEEPEST ? object : NULL);
    PyObject *items = hold(self, PySequence_Tuple, object);
    st_value list = {ST_VALUE_LIST, .count = (size_t)PyTuple_Size(items)};
    list.items = ST_ARRAY(&self->arena, st_value, list.count);
    for (size_t i = 0; i < list.count; i++)
        list.items[i] = convert(self, PyTuple_GetItem(items, (Py_ssize_t)i));
    let_go(self);
    return list;
}

static void convert_arguments(void *context) {
    call *self = context;
    st_defer(&self->arena, release_open, self);
    self->command = st_copy_string(&self->arena, self->command);
    self->converted = convert(self, self->arguments);
    checked(PyErr_Occurred() ? NULL : self);
}

static void work(void *context) {
    call *self = context;
    self->reply = (st_reply){&self->arena, st_json_root(&self->arena), {.arena = &self->arena}};
    self->json.arena = &self->arena;
    st_run_command(self->command, (st_fields){self->converted.items, self->converted.count},
                   &self->reply);
    st_text_json(&self->json, self->reply.root);
}

static void work_and_tell(void *context) {
    call *self = context;
    self->has_failed = !st_try(work, self, &self->error);
    self->is_done = true;
}

static void start_thread(void *context) {
    call *self = context;
    self->thread = st_os_start_thread(&self->apart, work_and_tell, self);
}

// Returns false, with an exception set, if these are not a command and its arguments.
static bool prepare(call *self, PyObject *arguments) {
    if (!PyArg_ParseTuple(arguments, "sO!", &self->command, &PyTuple_Type, &self->arguments))
        return false;
    self->has_failed = self->is_done = !st_try(convert_arguments, self, &self->error);
    PyErr_Clear();
    return true;
}

static PyObject *result_of(const call *self) {
    if (self->has_failed)
        return PyErr_Format(PyExc_RuntimeError, "%s", self->error.message);
    return Py_BuildValue(
        "yN", st_text_string(&self->json),
        PyBytes_FromStringAndSize(self->reply.bytes.data, (Py_ssize_t)self->reply.bytes.size));
}

static PyObject *run(PyObject *module, PyObject *arguments) {
    call self = {0};
    if (!prepare(&self, arguments))
        return NULL;
    if (!self.has_failed) {
        PyThreadState *thread = PyEval_SaveThread();
        work_and_tell(&self);
        PyEval_RestoreThread(thread);
    }
    PyObject *result = result_of(&self);
    st_arena_clear(&self.arena);
    return result;
}

static const char JOB[] = "sion_tower job";

static void wait_for(call *self) {
    if (self->thread)
        st_os_wait_for(self->thread);
    self->thread = NULL;
}

static void drop_job(PyObject *job) {
    call *self = PyCapsule_GetPointer(job, JOB);
    wait_for(self);
    st_arena_clear(&self->arena);
    st_arena_clear(&self->apart);
    PyMem_Free(self);
}

// Blender does not support threads of Python's, so the work gets one of its own.
static PyObject *start(PyObject *module, PyObject *arguments) {
    call *self = PyMem_Calloc(1, sizeof *self);
    PyObject *job = self ? PyCapsule_New(self, JOB, drop_job) : PyErr_NoMemory();
    if (!job || !prepare(self, arguments)) {
        Py_XDECREF(job);
        return NULL;
    }
    if (!self->has_failed && !st_try(start_thread, self, &self->error))
        self->has_failed = self->is_done = true;
    return job;
}

static PyObject *is_done(PyObject *module, PyObject *job) {
    const call *self = PyCapsule_GetPointer(job, JOB);
    return self ? PyBool_FromLong(self->is_done) : NULL;
}

static PyObject *finish(PyObject *module, PyObject *job) {
    call *self = PyCapsule_GetPointer(job, JOB);
    if (!self)
        return NULL;
    wait_for(self);
    return result_of(self);
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef methods[] = {
        {"run", run, METH_VARARGS, "run(command, arguments) -> (JSON, the bytes of its arrays)"},
        {"start", start, METH_VARARGS, "start(command, arguments) -> a job"},
        {"is_done", is_done, METH_O, "is_done(job) -> whether finish would return at once"},
        {"finish", finish, METH_O, "finish(job) -> what run returns"},
        {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_methods = methods};
    return PyModule_Create(&module);
}
