/* Keeps each character's bonds, of which it has at most one for each subject. A bond with
 * something remembered is near, and all those are one record. The rest are far, and lie on
 * shelves of a record each, so that a character who knows thousands is never written whole. */
#pragma once

#include "core/model/trace.h"
#include "core/world/types/state.h"

typedef AF_ARRAY(af_bond) af_bonds;

/* Under the id of its character. */
typedef struct {
    af_bonds near;
    af_ids shelves; /* Oldest first. */
    af_map far;     /* Subject to shelf. */
} af_bond_store;

extern const af_table_type af_bond_stores_type, af_shelves_type;

/* Each returns NULL if there is none. */
const af_bond_store *af_bonds_of(const af_world *world, af_name who);
const af_bond *af_bond_find(const af_world *world, af_name who, af_name subject);
size_t af_bonds_remembered(const af_bond_store *store);
/* How the deed was heard of; NULL if it was seen. */
const af_account *af_account_of(const af_world *world, const af_trace *trace);

/* Whether that name is away from the game, so that no trace of it or grudge against it fades. */
bool af_bonds_are_frozen(const af_world *world, af_name subject);

#define AF_COOLING_MS (5.0 * AF_MINUTE_MS) /* The half-life of provocations. */
#define AF_CALM_BELOW 0.5

/* Its temper, cooled to the present. The bond may be NULL. */
af_temper af_temper_now(const af_world *world, const af_bond *bond);

typedef void af_bond_visitor(const af_bond *bond, void *context);
/* Near and far, in an order that no id affects. */
void af_bonds_visit(const af_world *world, af_name who, af_bond_visitor *visit, void *context);

/* A bond is changed between open and close, one at a time for each character. Opening makes it if
 * there is none; closing shelves it if it holds no memory, or frees it if it holds nothing. */
af_bond *af_bond_open(af_world *world, af_name who, af_name subject);
void af_bond_close(af_world *world, af_name who, af_bond *bond);
/* Needs no opening. */
void af_bond_set_temper(af_world *world, af_name who, const af_bond *bond, af_temper temper);
/* Holds its names and copies the account, which may be NULL. Traces move. */
af_trace *af_bond_add(af_world *world, af_name who, af_bond *bond, const af_trace *trace,
                      const af_account *account);
void af_bond_remove(af_world *world, af_name who, af_bond *bond, af_trace *trace);
/* Gives a trace other names or another account. */
void af_trace_rewrite(af_world *world, af_name who, af_trace *trace, const af_trace *as,
                      const af_account *account);

/* Frees the space left by bonds that are no longer near. None may be open. */
void af_bonds_shrink(af_world *world, af_name who);
void af_bonds_clear(af_world *world, af_name who);
/* After loading. */
void af_bonds_order_shelves(af_world *world);

/* The head of a stored shelf. A stored bond store has none. Bonds follow either, as pieces. */
typedef struct {
    uint64_t serial;
    af_name owner;
    uint32_t unused;
} af_shelf_label;

/* A bond as a record holds it. Free its arrays with af_stored_bond_free. */
typedef struct {
    af_bond bond;
    af_account *accounts; /* One for each trace; 0 hops if it was seen. */
} af_stored_bond;

bool af_bond_read(af_stored_bond *stored, af_reader piece);
void af_stored_bond_free(af_stored_bond *stored);

/* Whether a forgotten deed may be freed. One that weighs nothing is kept for a time if it may yet
 * count: a hidden deed until it is revealed, and a harm that was not minded until it is undone. */
bool af_trace_may_go(const af_trace *trace, int64_t now_ms);
