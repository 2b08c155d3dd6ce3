/* A client whose server is an engine of its own. It has no contacts, and never loses a request. */
#pragma once

#include "clients/c/engine.h"
#include "clients/c/queue.h"
#include "proto/wire/frame.h"

typedef struct {
    af_engine *engine; /* NULL for a client of a daemon. */
    uint32_t budget_us;
    af_buffer requests;
    af_unframer replies;
} af_own_engine;

void af_own_engine_open(af_own_engine *own, uint32_t budget_us);
void af_own_engine_close(af_own_engine *own);
/* As af_wait.timeout_ms. */
int af_own_engine_idle_ms(const af_own_engine *own, const af_queue *queue);
/* Sends, works and calls back, within its budget. */
void af_own_engine_serve(af_own_engine *own, af_queue *queue, af_arena *arena);
