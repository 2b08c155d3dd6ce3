/* Reads a file or stdin into memory. */
#include <errno.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/os/os.h"

enum { CHUNK_BYTES = 1 << 16 };

int af_cli_read(FILE *file, size_t bytes_max, af_buffer *bytes)
{
    while (!feof(file) && !ferror(file) && bytes->size <= bytes_max)
        bytes->size += fread(af_buffer_reserve(bytes, CHUNK_BYTES), 1, CHUNK_BYTES, file);
    return ferror(file) ? errno : 0;
}

static int read_input(size_t bytes_max, af_buffer *bytes)
{
    for (ptrdiff_t size = 1; size && bytes->size <= bytes_max; bytes->size += (size_t)size)
        if ((size = af_os_read_input(af_buffer_reserve(bytes, CHUNK_BYTES), CHUNK_BYTES)) < 0)
            return errno;
    return 0;
}

int af_cli_read_file(const char *path, size_t bytes_max, af_buffer *bytes)
{
    if (strcmp(path, "-") == 0)
        return read_input(bytes_max, bytes);
    FILE *file = fopen(path, "rb");
    int failure = file ? af_cli_read(file, bytes_max, bytes) : errno;
    if (file)
        fclose(file);
    /* Windows says of a folder that permission is denied. */
    return failure && af_os_is_folder(path, &(af_folder_id){0}) ? EISDIR : failure;
}
