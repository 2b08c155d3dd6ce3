/* What the tests of the engine share. Worlds and steps are written in their short forms. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/engine.h"
#include "proto/wire/limits.h"

#define START_WALL_MS (50 * AF_YEAR_MS)

/* One test's world, its real time, and the memory of its requests and replies. */
extern af_world *world;
extern int64_t wall_ms;
extern af_arena arena;

int set_up(void **state);
int tear_down(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define TEXT(...) af_arena_printf(&arena, __VA_ARGS__)

void seed_dice(uint64_t seed);
/* From 0 up to, not including, `sides`. */
uint32_t roll(uint32_t sides);

/* Each has a hash key of its own. */
af_world *new_world(void);

AfRequest *applying(const char *definition);
AfRequest *publishing(const char *steps);
AfRequest *asking(const char *expression);
/* That stage of the source's oldest open move; NULL if it has none. */
AfRequest *transferring(af_world *source, AfTransfer__StageCase stage);
/* With its kind empty, to be filled in. */
AfRequest *request_of(AfRequest__KindCase kind);

/* Not yet run. Its request has been through the wire format. */
af_job job_for(af_world *target, const char *client, const AfRequest *request);
AfReply run(af_world *target, const char *client, const AfRequest *request);
const char *digest_of(af_world *target);

/* On `world`; each must succeed. */
void apply(const char *definition);
void play(const char *steps);
double number(const char *expression);
bool exists(const char *character);
