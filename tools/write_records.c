// Prints the Python side of blender_addon/native/records/*.def: `records` or `commands`.
#include "native/bridge/forms.h"

#include <stdio.h>

#define WRITTEN                                                                                    \
    "`make records` writes this file from native/records/*.def, which explains each field."

static void print_type(const st_form *form, const char *module) {
    static const char *const names[] = {
        [ST_FORM_FLAG] = "bool",           [ST_FORM_NUMBER] = "float",
        [ST_FORM_WHOLE] = "int",           [ST_FORM_TEXT] = "str",
        [ST_FORM_BYTES] = "bytes",         [ST_FORM_NUMBERS] = "%sNumbers",
        [ST_FORM_CELL] = "Sequence[int]",  [ST_FORM_MATRIX] = "Sequence[%sNumbers]",
        [ST_FORM_TEXTS] = "Sequence[str]", [ST_FORM_POINTS] = "%sArray",
        [ST_FORM_KEPT] = "object",         [ST_FORM_PYTHON] = "Any"};
    if (form->name)
        printf("%s%s", module, form->name);
    else
        printf(names[form->kind], module);
    printf("%s", form->may_be_none ? " | None" : "");
}

static void print_field(const st_form_field *field, const char *module) {
    printf("    %s: %s", field->name, field->number == ST_MANY ? "Sequence[" : "");
    if (field->per_count)
        printf("Array");
    else
        print_type(field->form(), module);
    bool may_be_none = field->number == ST_MAYBE || field->number == ST_MAYBE_PACKED;
    printf("%s", field->number == ST_MANY ? "]" : may_be_none ? " | None" : "");
}

// What C has for a zeroed field.
static void print_default(const st_form_field *field) {
    static const char *const zeros[] = {[ST_FORM_FLAG] = "False",
                                        [ST_FORM_NUMBER] = "0",
                                        [ST_FORM_WHOLE] = "0",
                                        [ST_FORM_TEXT] = "\"\"",
                                        [ST_FORM_BYTES] = "b\"\"",
                                        [ST_FORM_CELL] = "(0, 0, 0)",
                                        [ST_FORM_MATRIX] = "((0,) * 4,) * 4",
                                        [ST_FORM_TEXTS] = "()",
                                        [ST_FORM_POINTS] = "array(\"f\")",
                                        [ST_FORM_KEPT] = "None",
                                        [ST_FORM_PYTHON] = "None"};
    const st_form *form = field->form();
    if (field->number == ST_MANY)
        printf("()");
    else if (field->number == ST_PACKED)
        printf("array(\"%s\")", form->kind == ST_FORM_WHOLE ? "i" : "f");
    else if (field->number != ST_ONE || form->may_be_none)
        printf("None");
    else if (form->kind == ST_FORM_NUMBERS)
        printf("(0,) * %zu", form->size / sizeof(float));
    else if (form->kind == ST_FORM_CHOICE)
        printf("\"%s\"", form->words[0]);
    else if (form->kind == ST_FORM_RECORD)
        printf("%s()", form->name);
    else
        printf("%s", zeros[form->kind]);
}

static void print_form(const st_form *form) {
    if (form->kind == ST_FORM_CHOICE) {
        printf("%s = Literal[", form->name);
        for (size_t i = 0; i < form->count; i++)
            printf("\"%s\"%s", form->words[i], i + 1 < form->count ? ", " : "]\n");
        return;
    }
    printf("\n\nclass %s(NamedTuple):\n", form->name);
    for (size_t i = 0; i < form->count; i++) {
        print_field(&form->fields[i], "");
        printf(" = ");
        print_default(&form->fields[i]);
        printf("\n");
    }
}

static void print_records(void) {
    printf("\"\"\"What is handed to the extension, and what comes back.\n\n" WRITTEN "\n\"\"\"\n\n"
           "from array import array\nfrom collections.abc import Sequence\n"
           "from typing import TYPE_CHECKING, Any, Literal, NamedTuple\n\n"
           "if TYPE_CHECKING:\n    Array = array[Any]\nelse:\n    Array = array\n"
           "Numbers = Sequence[float]\n");
    for (const st_form *(*const *form)(void) = st_named_forms; *form; form++)
        print_form((*form)());
}

static void print_command(const st_command *command) {
    const st_form *call = command->call();
    printf("\n\ndef %s(\n", command->name);
    for (size_t i = 0; i < call->count; i++) {
        print_field(&call->fields[i], "records.");
        printf(",\n");
    }
    printf(") -> ");
    print_type(command->result(), "records.");
    printf(":\n    \"\"\"%s\"\"\"\n    return extension.run(\"%s\", (", command->about,
           command->name);
    for (size_t i = 0; i < call->count; i++)
        printf("%s%s", call->fields[i].name, i + 1 < call->count ? ", " : i ? "))\n" : ",))\n");
}

static void print_commands(void) {
    printf("\"\"\"Calls into the extension. Each raises RuntimeError, with a message for the "
           "designer.\n\n" WRITTEN "\n\"\"\"\n\n"
           "from collections.abc import Sequence\n\nfrom . import extension, records\n");
    for (const st_command *command = st_commands; command->name; command++)
        print_command(command);
}

int main(int count, char **arguments) {
    if (count > 1 && st_equal(arguments[1], "records"))
        print_records();
    else
        print_commands();
    return 0;
}
