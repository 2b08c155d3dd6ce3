/* A private file that gets its name only once it is whole and on disk. One at a time.
 * Whatever fails here is reported on stderr. */
#pragma once

#include "clients/cli/cli.h"

typedef struct {
    const char *path;
    bool overwrite;
    int fd;
    uint64_t size;
} af_draft;

/* For the verb's first argument and its --overwrite. Close it even if this fails. */
bool af_draft_open(af_draft *draft, const af_cli *cli);
/* All of the bytes, or none. */
bool af_draft_append(af_draft *draft, const void *bytes, size_t size);
bool af_draft_truncate(af_draft *draft, uint64_t size);
/* Syncs it and, the first time, gives it its name. More may be appended afterwards. */
bool af_draft_publish(af_draft *draft);
/* Removes it, unless it has been published. */
void af_draft_close(af_draft *draft);
