/* Takes the place of clients/cli/input.c. */
#include <errno.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "tests/fuzz/fuzz.h"

static af_reader files[3];
static size_t file_count;

size_t serve_files(const uint8_t *bytes, size_t size)
{
    const uint8_t *end = bytes + size, *cut;
    for (file_count = 0; file_count + 1 < AF_COUNT(files) &&
                         (cut = memmem(bytes, end - bytes, NEXT_FILE, strlen(NEXT_FILE)));
         bytes = cut + strlen(NEXT_FILE))
        files[file_count++] = (af_reader){bytes, cut - bytes};
    files[file_count++] = (af_reader){bytes, end - bytes};
    return file_count;
}

int af_cli_read_file(const char *path, size_t bytes_max, af_buffer *bytes)
{
    (void)bytes_max;
    size_t index = strcmp(path, "0") == 0 ? 0 : strcmp(path, "2") == 0 ? 2 : 1;
    if (index >= file_count)
        return ENOENT;
    af_buffer_append(bytes, files[index].bytes, files[index].size);
    return 0;
}
