// Python.h must come first.
#include "python/libpython.h"

#include "python/embed.h"

#include "base/embed.h"
#include "python/questions.h"

ST_EMBED(st_python_api, "validator/python/stvalidate.py");

// A process has one interpreter, and its callbacks get no context of ours.
static struct {
    st_libpython python;
    PyObject *module;
    st_check *check;
    const st_level *level;
    st_questions questions;
} state;

static _Noreturn void give_up(void) {
    state.python.PyErr_Print();
    st_fail("a Python rule raised an exception");
}

static void expect(PyObject *result) {
    if (!result)
        give_up();
    state.python.Py_DecRef(result);
}

#define CALL(...) expect(state.python.PyObject_CallMethod(state.module, __VA_ARGS__))

// A failure must not unwind through Python, so it becomes an exception.
static bool guarded(void (*work)(void *), void *context) {
    st_error error = {"a level can be used only while its rules run"};
    if (state.level && st_try(work, context, &error))
        return true;
    state.python.PyErr_SetString(state.python.runtime_error, error.message);
    return false;
}

#define POINT(vector) &(vector).x, &(vector).y, &(vector).z

static PyObject *distance(PyObject *unused, PyObject *arguments) {
    st_question asked = {.about = &state.questions};
    if (!state.python.PyArg_ParseTuple(arguments, "(fff)(fff)", POINT(asked.start),
                                       POINT(asked.goal)) ||
        !guarded(st_answer_distance, &asked))
        return NULL;
    return state.python.Py_BuildValue("d", asked.metres);
}

static PyObject *journey(PyObject *unused, PyObject *arguments) {
    st_question asked = {.about = &state.questions};
    if (!state.python.PyArg_ParseTuple(arguments, "s(fff)(fff)", &asked.kind, POINT(asked.start),
                                       POINT(asked.goal)) ||
        !guarded(st_answer_journey, &asked))
        return NULL;
    return state.python.Py_BuildValue(
        "ddi(ddd)l", asked.seconds, asked.metres, asked.is_so, ST_XYZ(asked.goal),
        asked.obstacle ? (long)(asked.obstacle - state.level->scene->nodes.items) : -1);
}

static PyObject *walkable(PyObject *unused, PyObject *arguments) {
    st_question asked = {.about = &state.questions};
    if (!state.python.PyArg_ParseTuple(arguments, "(fff)", POINT(asked.goal)) ||
        !guarded(st_answer_walkable, &asked))
        return NULL;
    return state.python.Py_BuildValue("i", asked.is_so);
}

typedef struct {
    st_rule rule;
    const char *message, *help;
    long node;
} custom_finding;

static void add_finding(void *context) {
    custom_finding *found = context;
    const st_scene *scene = state.level->scene;
    if (!st_is_custom_rule(found->rule.name))
        st_fail("a rule is called <team>/<rule>, in small letters, digits and hyphens");
    bool has_node = found->node >= 0 && (size_t)found->node < scene->nodes.count;
    st_at at = has_node ? st_at_node(state.level, &scene->nodes.items[found->node])
                        : st_at_scene(state.level);
    st_help(state.check, st_flag_rule(state.check, &found->rule, at, found->message), "%s",
            found->help);
}

static PyObject *flag(PyObject *unused, PyObject *arguments) {
    custom_finding found = {0};
    int is_error;
    if (!state.python.PyArg_ParseTuple(arguments, "spssl", &found.rule.name, &is_error,
                                       &found.message, &found.help, &found.node))
        return NULL;
    found.rule.severity = is_error ? ST_ERROR : ST_WARNING;
    return guarded(add_finding, &found) ? state.python.Py_BuildValue("") : NULL;
}

static void send_node(const st_node *node) {
    const st_transform *at = &node->transform;
    siontower_node view = st_node_view(node);
    bool has_time = node->role == ST_ROLE_ENEMY && st_node_seconds(node, &view.seconds);
    CALL("_add_node", "sszz(ddd)(dddd)(ddd)Idii", view.name, view.role, view.kind, view.mesh,
         ST_XYZ(at->position), ST_XYZ(at->rotation), (double)at->rotation.w, ST_XYZ(at->scale),
         node->place.line, (double)view.seconds, has_time, st_node_is_relic(node));
    const st_body *body = st_level_body(state.level, node);
    if (!body)
        return;
    CALL("_add_body", "(i)", body->is_obstacle);
    ST_EACH (shape, body->shapes) {
        st_shape placed = st_shape_in_game(shape, at);
        st_bounds bounds = st_shape_bounds(&placed);
        CALL("_add_collider", "s(ddd)(ddd)", st_shape_names[shape->kind], ST_XYZ(bounds.min),
             ST_XYZ(bounds.max));
    }
}

static void run_rules(void *unused, st_check *check, const st_level *level) {
    state.check = check;
    state.level = level;
    state.questions = (st_questions){check->scratch, .level = level};
    ST_EACH (node, level->scene->nodes)
        send_node(node);
    CALL("_check", "yyi", level->id ? level->id : "", level->scene->document.path,
         st_is_playable(check, level));
    state.level = NULL;
}

static void stop_python(void *unused) {
    state.level = NULL;
    state.python.Py_FinalizeEx();
}

void st_load_python_rules(st_arena *arena, const st_strings *paths, st_check_options *options) {
    static PyMethodDef callbacks[] = {{"distance", distance, METH_VARARGS, NULL},
                                      {"journey", journey, METH_VARARGS, NULL},
                                      {"walkable", walkable, METH_VARARGS, NULL},
                                      {"flag", flag, METH_VARARGS, NULL}};
    st_libpython *python = &state.python;
    st_start_python(python);
    st_defer(arena, stop_python, NULL);
    PyObject *code =
        python->Py_CompileStringExFlags(st_python_api, "<stvalidate>", Py_file_input, NULL, -1);
    state.module = code ? python->PyImport_ExecCodeModule("stvalidate", code) : NULL;
    if (!state.module)
        give_up();
    for (size_t i = 0; i < ST_COUNT(callbacks); i++)
        CALL("_connect", "(N)", python->PyCMethod_New(&callbacks[i], NULL, NULL, NULL));
    CALL("_start", "()");
    ST_EACH (path, *paths)
        CALL("_load", "(y)", *path);
    options->extra_rules = run_rules;
}
