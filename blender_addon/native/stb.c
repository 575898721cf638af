// The parts of stb that we use are headers, compiled here.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>
