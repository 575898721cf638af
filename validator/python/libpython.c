#include "python/libpython.h"

#include "os/os.h"

static void load(void *context) {
    st_libpython *python = context;
    void *library = st_os_load_library(ST_PYTHON_LIBRARY);
#define FIND(name) python->name = (__typeof__(python->name))st_os_symbol(library, #name);
    ST_PYTHON_FUNCTIONS(FIND)
    python->runtime_error = *(PyObject **)st_os_symbol(library, "PyExc_RuntimeError");
}

void st_start_python(st_libpython *python) {
    st_error error;
    if (!st_try(load, python, &error))
        st_fail("--rules needs Python's library (Debian's libpython3): %s", error.message);
    PyPreConfig early;
    PyConfig config;
    python->PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    python->Py_PreInitialize(&early);
    python->PyConfig_InitIsolatedConfig(&config);
    config.write_bytecode = 0;
    // Otherwise it takes its home from the first python3 on PATH.
    python->PyConfig_SetBytesString(&config, &config.program_name, ST_PYTHON_PROGRAM);
    PyStatus status = python->Py_InitializeFromConfig(&config);
    python->PyConfig_Clear(&config);
    if (python->PyStatus_Exception(status))
        st_fail("Python did not start: %s", status.err_msg);
}
