/* What the command says of erases, whichever verb sent them. */
#pragma once

#include "clients/cli/cli.h"

/* Start with zeros. */
typedef struct {
    bool happened, pending;
    uint64_t worlds, characters, memories, feelings, others, worlds_unreached;
    af_buffer unreached; /* Their names, for people. */
} af_erasure;

void af_erasure_add(af_erasure *erasure, const AfPublished *published);
/* Prints what was found, or adds it to `json`, and releases the erasure. False, with the reason on
 * stderr, if a name may still be somewhere. */
bool af_erasure_report(af_client *client, af_erasure *erasure, json_t *json);
