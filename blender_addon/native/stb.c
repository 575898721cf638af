// The parts of stb that we use are headers, compiled here.
#include <libdeflate.h>
#include <stdlib.h>

// Several times faster than stb's own, and the file is smaller. NULL if memory runs out.
static unsigned char *compress(unsigned char *bytes, int size, int *packed_size, int quality) {
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(1);
    size_t room = packer ? libdeflate_zlib_compress_bound(packer, (size_t)size) : 0;
    unsigned char *packed = packer ? malloc(room) : NULL;
    if (packed)
        *packed_size = (int)libdeflate_zlib_compress(packer, bytes, (size_t)size, packed, room);
    libdeflate_free_compressor(packer);
    return packed;
}

#define STBIW_ZLIB_COMPRESS compress
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, (size_t)(size))
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#include <stb/stb_image.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>
