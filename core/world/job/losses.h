/* Lists the live state that an apply would destroy, so that the apply can be refused or
 * reported before anything has changed. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "proto/wire/error.h"

typedef struct {
    af_arena *arena;
    AfApplied *report;
} af_losses;

/* Adds `count` to that kind's, under an item that the format spells. */
void af_lose(af_losses *losses, AfLossKind kind, uint64_t count, const char *format, ...)
    AF_PRINTF(4, 5);

/* Always fails, with as much of the list as an error has room for. */
bool af_losses_refuse(const af_losses *losses, af_error *error);
