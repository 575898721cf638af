// The user's Python, running stvalidate.py as another program, and the messages to and from it.
// Any Python will do that way, even one with no shared library or for another processor.
#pragma once

#include "os/os.h"

// Texts and numbers, each taken in the order that they were added. The first text is the subject.
typedef struct {
    st_text texts; // each ends with a NUL
    ST_LIST(double) numbers;
    size_t text_bytes_taken, numbers_taken;
} st_packet;

st_packet st_packet_new(st_arena *arena, const char *subject);
void st_packet_add_text(st_packet *message, const char *text);
void st_packet_add_numbers(st_packet *message, const double *numbers, size_t count);
#define ST_PACKET_ADD(message, ...)                                                                \
    st_packet_add_numbers(message, (const double[]){__VA_ARGS__},                                  \
                          ST_COUNT(((const double[]){__VA_ARGS__})))

const char *st_packet_text(st_packet *message);
double st_packet_number(st_packet *message);

// The one that STVALIDATE_PYTHON names, or else the first on PATH that is new enough.
st_process *st_start_python(st_arena *arena);

void st_send(st_process *python, const st_packet *message);
// Fails if Python has ended.
st_packet st_receive(st_process *python, st_arena *arena);
