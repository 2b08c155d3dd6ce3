/* Keeps each character's bonds, of which it has at most one for each subject. They lie packed
 * (store/bond_store.h), and what is handed out here is unpacked and lasts as store/workspace.h
 * says. */
#pragma once

#include "core/world/store/acquaintances.h"
#include "core/world/store/bond_store.h"
#include "core/world/store/workspace.h"

extern const af_table_type af_bond_stores_type, af_shelves_type;

/* Each returns NULL if there is none. */
const af_bond *af_bond_find(const af_world *world, af_name who, af_name subject);
const af_bond *af_bond_near(const af_world *world, af_name who, size_t place);

/* Those in which something is remembered, in the order in which they became so. */
#define AF_EACH_NEAR_BOND(bond, world, who)                                                        \
    for (size_t place_ = (af_store_fetch(af_bonds_of(world, who)), 0), once_ = 1; once_;           \
         once_ = 0) /* NOLINTNEXTLINE: declares it */                                              \
        for (const af_bond *bond; ((bond) = af_bond_near(world, who, place_++));)

/* A character's lightest memory. Hefts are compared as they will stand at `at_ms`, up to a minute
 * from now, so they need working out only once a minute. */
typedef struct {
    af_name subject;
    float heft;
    int64_t at_ms;
} af_lightest;

/* It must have a memory, and no bond open. */
af_lightest af_bonds_lightest(af_world *world, af_name who);

/* How the deed was heard of; NULL if it was seen. */
const af_account *af_account_of(const af_world *world, const af_trace *trace);

/* Whether that name is away from the game, so that no trace of it or grudge against it fades. */
bool af_bonds_are_frozen(const af_world *world, af_name subject);

#define AF_COOLING_MS (5.0 * AF_MINUTE_MS) /* The half-life of provocations. */
#define AF_CALM_BELOW 0.5

/* Its temper, cooled to the present. The bond may be NULL. */
af_temper af_temper_now(const af_world *world, const af_bond *bond);

typedef void af_bond_visitor(const af_bond *bond, void *context);
/* Near and far, in an order that no id affects. Each lasts only for its visit. */
void af_bonds_visit(const af_world *world, af_name who, af_bond_visitor *visit, void *context);
/* Appends them, in the same order. */
void af_bonds_list_subjects(const af_world *world, af_name who, af_ids *subjects);

/* A bond is changed between open and close. Opening makes it if there is none; closing packs it,
 * and shelves it if it holds no memory, or frees it if it holds nothing. */
af_bond *af_bond_open(af_world *world, af_name who, af_name subject);
void af_bond_close(af_world *world, af_name who, af_bond *bond);
/* Quicker, since only the traces that have changed are packed again. Each must be passed to
 * af_trace_edit before it is changed, unless it is only added or removed. */
af_bond *af_bond_open_in_part(af_world *world, af_name who, af_name subject);
af_trace *af_trace_edit(af_bond *bond, af_trace *trace);
/* Needs no opening. */
void af_bond_set_temper(af_world *world, af_name who, const af_bond *bond, af_temper temper);
/* Holds its names and copies the account, which may be NULL. Traces move. */
af_trace *af_bond_add(af_world *world, af_name who, af_bond *bond, const af_trace *trace,
                      const af_account *account);
void af_bond_remove(af_world *world, af_name who, af_bond *bond, af_trace *trace);
/* Gives a trace other names or another account. */
void af_trace_rewrite(af_world *world, af_name who, af_trace *trace, const af_trace *as,
                      const af_account *account);

/* Its bond with one name becomes that with another, with which it has none. */
void af_bond_rename(af_world *world, af_name who, af_name old, af_name new);
void af_bonds_clear(af_world *world, af_name who);

/* Whether a forgotten deed may be freed. One that weighs nothing is kept for a time if it may yet
 * count: a hidden deed until it is revealed, and a harm that was not minded until it is undone. */
bool af_trace_may_go(const af_trace *trace, int64_t now_ms);
