/* A real daemon with one world, on a manual clock, and a client of it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

#include "clients/c/affect.h"

/* What a callback has been given, in order. */
typedef struct {
    af_arena arena;
    AF_ARRAY(AfReply *) replies;
} inbox;

typedef struct {
    char folder[64];
    char server[64];
    pid_t daemon;
    af_client *client; /* Its world, "village", holds ann, bob, "insult" and the output "price". */
    inbox first, second;
    AF_ARRAY(AfEvent *) refused;
    AF_ARRAY(AfError *) refusals;
    af_arena arena;
    af_error error;
} stage;

int stage_setup(void **state);
int stage_teardown(void **state);
#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_setup, stage_teardown)

/* With the same data and port as before, if it ran before. */
void start_daemon(stage *s);
void kill_daemon(stage *s);

af_client_def stage_def(stage *s);
/* Replaces the client with a connected one of this kind. */
void use_client(stage *s, const af_client_def *def);

/* An af_reply_fn whose context is an inbox. */
void collect(void *context, const AfReply *reply);
/* Polls until it holds the reply at this index. */
AfReply *await_reply(stage *s, inbox *box, size_t index);

/* The clock counts these events, so that one which is lost or repeated shows. */
AfEvent tick(void);
AfRequest one_tick(af_arena *arena);
uint64_t ticks_applied(stage *s);
