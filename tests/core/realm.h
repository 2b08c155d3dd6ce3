/* Several bare worlds, and what the daemon does between them: it carries travellers, drops worlds
 * and restores them. Each world's records lie on a shelf, as in state.db. */
#pragma once

#include "tests/core/fixture.h"

/* The first two last, the crypt is saved and expires, and the cave is unsaved. */
typedef enum { TOWN, PORT, CRYPT, CAVE, PLACES } place;

extern const char *const place_names[PLACES];
/* NULL for one that has been dropped. */
extern af_world *realm[PLACES];

int open_realm(void **state);
int close_realm(void **state);
#define REALM_TEST(name) cmocka_unit_test_setup_teardown(name, open_realm, close_realm)

/* False if any was refused. Nobody is carried yet. */
bool attempt(place at, const char *steps);
/* Each must succeed, and all who leave are carried. */
void happen(place at, const char *steps);
/* Takes each who is leaving to its destination. Unless it `settles`, the answer is lost. */
void carry_from(place at, bool settles);
void carry_all(void);
void drop(place at);

af_reader save_of(place at);
af_world *opened(af_reader save, const char *name);
/* Replaces the world if it exists. Checks that the one it replaces stays as it was, and that the
 * shelf then holds the new one. */
const AfRestored *restore(place at, af_reader save);
