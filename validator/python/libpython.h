// The part of CPython's API that we use, found at run time.
#pragma once

#include <Python.h>

// clang-format off
#define ST_PYTHON_FUNCTIONS(X) \
    X(PyArg_ParseTuple) X(PyCMethod_New) X(PyConfig_Clear) X(PyConfig_InitIsolatedConfig) \
    X(PyConfig_SetBytesString) X(PyErr_Print) X(PyErr_SetString) X(PyImport_ExecCodeModule) \
    X(PyObject_CallMethod) X(PyPreConfig_InitIsolatedConfig) X(PyStatus_Exception) \
    X(Py_BuildValue) X(Py_CompileStringExFlags) X(Py_DecRef) X(Py_FinalizeEx) \
    X(Py_InitializeFromConfig) X(Py_PreInitialize)
// clang-format on

typedef struct {
#define ST_DECLARE(name) __typeof__(name) *name;
    ST_PYTHON_FUNCTIONS(ST_DECLARE)
#undef ST_DECLARE
    PyObject *runtime_error;
} st_libpython;

// Loads the Python that stvalidate was built with, and starts it, deaf to the environment.
void st_start_python(st_libpython *python);
