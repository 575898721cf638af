// The extension module. Arguments become plain C values, and the work is done without the
// interpreter's lock.
#include "native/module/python.h"

#include <stdatomic.h>

typedef struct {
    st_arena arena;
    const char *name;
    PyObject *given;
    const st_command *command;
    void *arguments, *result;
    st_error error;
    bool has_failed;
    st_arena apart;    // what the starting thread may still use while the work goes on
    st_thread *thread; // until it has been waited for
    atomic_bool is_done;
} call;

static void convert_arguments(void *context) {
    call *self = context;
    self->command = st_command_called(self->name);
    self->arguments = st_alloc(&self->arena, 1, self->command->call()->size);
    self->result = st_alloc(&self->arena, 1, self->command->result()->size);
    st_from_python(&self->arena, self->given, self->command->call(), self->arguments);
}

static void work(void *context) {
    call *self = context;
    self->command->run(&self->arena, self->arguments, self->result);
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
    if (!PyArg_ParseTuple(arguments, "sO!", &self->name, &PyTuple_Type, &self->given))
        return false;
    self->is_done = self->has_failed = !st_try(convert_arguments, self, &self->error);
    PyErr_Clear();
    return true;
}

static const char JOB[] = "sion_tower job";

static bool is_kept(const call *self) {
    return self->is_done && !self->has_failed && self->command->result()->kind == ST_FORM_KEPT;
}

void *st_kept_by(PyObject *object, const st_form *form) {
    const call *self = PyCapsule_IsValid(object, JOB) ? PyCapsule_GetPointer(object, JOB) : NULL;
    return self && is_kept(self) && self->command->result() == form ? *(void **)self->result : NULL;
}

// The package gives this module its `records`.
static PyObject *result_of(PyObject *module, PyObject *job, const call *self) {
    if (self->has_failed)
        return PyErr_Format(PyExc_RuntimeError, "%s", self->error.message);
    if (is_kept(self))
        return Py_NewRef(job);
    PyObject *classes = PyObject_GetAttrString(module, "records"),
             *result =
                 classes ? st_to_python(classes, self->command->result(), self->result) : NULL;
    Py_XDECREF(classes);
    return result;
}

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

// A job owns its call. NULL, with an exception set, if there is none to be made.
static PyObject *new_job(PyObject *arguments) {
    call *self = PyMem_Calloc(1, sizeof *self);
    if (!self)
        return PyErr_NoMemory();
    PyObject *job = PyCapsule_New(self, JOB, drop_job);
    if (!job)
        PyMem_Free(self);
    else if (!prepare(self, arguments))
        Py_CLEAR(job);
    return job;
}

static PyObject *run(PyObject *module, PyObject *arguments) {
    PyObject *job = new_job(arguments);
    if (!job)
        return NULL;
    call *self = PyCapsule_GetPointer(job, JOB);
    if (!self->has_failed) {
        PyThreadState *thread = PyEval_SaveThread();
        work_and_tell(self);
        PyEval_RestoreThread(thread);
    }
    PyObject *result = result_of(module, job, self);
    Py_DECREF(job);
    return result;
}

// Blender does not support threads of Python's, so the work gets one of its own.
static PyObject *start(PyObject *module, PyObject *arguments) {
    PyObject *job = new_job(arguments);
    if (!job)
        return NULL;
    call *self = PyCapsule_GetPointer(job, JOB);
    if (!self->has_failed && !st_try(start_thread, self, &self->error))
        self->is_done = self->has_failed = true;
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
    return result_of(module, job, self);
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef methods[] = {
        {"run", run, METH_VARARGS, "run(command, arguments) -> its result"},
        {"start", start, METH_VARARGS, "start(command, arguments) -> a job"},
        {"is_done", is_done, METH_O, "is_done(job) -> whether finish would return at once"},
        {"finish", finish, METH_O, "finish(job) -> what run returns"},
        {0}};
    static PyModuleDef module = {
        .m_base = PyModuleDef_HEAD_INIT, .m_name = "_native", .m_methods = methods};
    return PyModule_Create(&module);
}
