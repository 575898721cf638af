#pragma once

// Compiles a file of the source tree into the program, as the string `name`.
#define ST_EMBED(name, path)                                                                       \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");       \
    extern const char name[] __attribute__((visibility("hidden")))
