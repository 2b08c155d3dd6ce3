#include "core/world/bonds.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/world/character.h"
#include "core/world/deed_ids.h"
#include "core/world/job/touched.h"
#include "core/world/notes.h"
#include "core/world/prefetch.h"
#include "core/world/validation.h"

enum { SHELF_BONDS = 64, FADED_AT_ONCE = 4 };
#define TICK_MS ((int64_t)AF_COOLING_MS / AF_LEAST_SCALE)

typedef struct {
    af_shelf_label label;
    af_bonds bonds;
} shelf;

const af_bond_store *af_bonds_of(const af_world *world, af_name who)
{
    return af_table_has(&world->bond_stores, who) ? af_table_at(&world->bond_stores, who) : NULL;
}

static shelf *shelf_at(const af_world *world, uint32_t id)
{
    return af_table_at(&world->shelves, id);
}

static af_bond *find_in(const af_bonds *bonds, af_name subject)
{
    AF_EACH (bond, bonds)
        if (bond->subject == subject)
            return bond;
    return NULL;
}

const af_bond *af_bond_find(const af_world *world, af_name who, af_name subject)
{
    const af_bond_store *store = af_bonds_of(world, who);
    if (!store)
        return NULL;
    uint32_t far = af_map_get(&store->far, subject);
    return find_in(far ? &shelf_at(world, far)->bonds : &store->near, subject);
}

size_t af_bonds_remembered(const af_bond_store *store)
{
    size_t count = 0;
    for (size_t i = 0; store && i < store->near.count; i++)
        count += store->near.items[i].remembered;
    return count;
}

const af_account *af_account_of(const af_world *world, const af_trace *trace)
{
    return trace->account ? af_table_at(&world->accounts, trace->account) : NULL;
}

bool af_bonds_are_frozen(const af_world *world, af_name subject)
{
    return world->derived.note_counts[AF_NOTE_AWAY] && subject &&
           af_note_find(world, subject, (af_note){.kind = AF_NOTE_AWAY});
}

void af_bonds_visit(const af_world *world, af_name who, af_bond_visitor *visit, void *context)
{
    const af_bond_store *store = af_bonds_of(world, who);
    if (!store)
        return;
    AF_EACH (id, &store->shelves)
        AF_EACH (bond, &shelf_at(world, *id)->bonds)
            visit(bond, context);
    AF_EACH (bond, &store->near)
        visit(bond, context);
}

static void enter_trace(af_world *world, af_name who, af_trace *trace, const af_account *account)
{
    af_names_hold(&world->names, trace->names, AF_COUNT(trace->names));
    trace->account = account ? af_table_add(&world->accounts) : 0;
    if (account) {
        *(af_account *)af_table_at(&world->accounts, trace->account) = *account;
        af_names_hold(&world->names, account->tellers, account->hops);
    }
    if (trace->id)
        af_index_add(&world->derived.knowers, trace->id, who);
    world->derived.traces++;
}

static void leave_trace(af_world *world, af_name who, const af_trace *trace)
{
    const af_account *account = af_account_of(world, trace);
    if (account) {
        af_names_drop(&world->names, account->tellers, account->hops);
        af_table_drop(&world->accounts, trace->account);
    }
    if (trace->id) {
        af_index_remove(&world->derived.knowers, trace->id, who);
        af_deed_id_review(world, trace->id);
    }
    af_names_drop(&world->names, trace->names, AF_COUNT(trace->names));
    world->derived.traces--;
}

/* Rounded up, so that a bond's traces need not move with each new one. */
static size_t capacity_for(size_t count)
{
    return count <= 2 ? count : (count + 3) & ~(size_t)3;
}

af_trace *af_bond_add(af_world *world, af_name who, af_bond *bond, const af_trace *trace,
                      const af_account *account)
{
    af_trace copy = *trace;
    af_trace_freeze(&copy, af_bonds_are_frozen(world, bond->subject), world->header.now_ms);
    if (bond->count == capacity_for(bond->count))
        bond->traces = af_enlarge(bond->traces, bond->count * sizeof *trace,
                                  capacity_for(bond->count + 1u) * sizeof *trace);
    enter_trace(world, who, &copy, account);
    bond->traces[bond->count] = copy;
    return &bond->traces[bond->count++];
}

void af_bond_remove(af_world *world, af_name who, af_bond *bond, af_trace *trace)
{
    assert(trace >= bond->traces && trace < bond->traces + bond->count);
    leave_trace(world, who, trace);
    memmove(trace, trace + 1, (size_t)(bond->traces + --bond->count - trace) * sizeof *trace);
}

void af_trace_rewrite(af_world *world, af_name who, af_trace *trace, const af_trace *as,
                      const af_account *account)
{
    af_trace old = *trace;
    memmove(trace->names, as->names, sizeof trace->names);
    enter_trace(world, who, trace, account);
    leave_trace(world, who, &old);
}

static af_bond take_from(af_bonds *bonds, af_bond *bond)
{
    af_bond taken = *bond;
    memmove(bond, bond + 1, (size_t)(bonds->items + --bonds->count - bond) * sizeof *bond);
    return taken;
}

static void free_bond(af_world *world, af_name who, af_bond bond)
{
    for (size_t i = 0; i < bond.count; i++)
        leave_trace(world, who, &bond.traces[i]);
    free(bond.traces);
    af_index_remove(&world->derived.acquaintances, bond.subject, who);
    af_name_release(&world->names, bond.subject);
}

static af_bond unshelve(af_world *world, af_bond_store *store, af_name subject)
{
    uint32_t id = af_map_set(&store->far, subject, 0);
    shelf *from = af_table_edit(&world->shelves, id);
    af_bond bond = take_from(&from->bonds, find_in(&from->bonds, subject));
    if (from->bonds.count)
        return bond;
    free(from->bonds.items);
    af_table_drop(&world->shelves, id);
    uint32_t *place = store->shelves.items;
    while (*place != id)
        place++;
    memmove(place, place + 1,
            (size_t)(store->shelves.items + --store->shelves.count - place) * sizeof id);
    return bond;
}

static void shelve(af_world *world, af_name who, af_bond_store *store, af_bond bond)
{
    uint32_t id = store->shelves.count ? store->shelves.items[store->shelves.count - 1] : 0;
    if (!id || shelf_at(world, id)->bonds.count == SHELF_BONDS) {
        uint64_t serial = id ? shelf_at(world, id)->label.serial + 1 : 0;
        id = af_table_add(&world->shelves);
        shelf_at(world, id)->label = (af_shelf_label){serial, who, 0};
        AF_PUSH(&store->shelves) = id;
    }
    shelf *onto = af_table_edit(&world->shelves, id);
    AF_PUSH(&onto->bonds) = bond;
    af_map_add(&store->far, bond.subject, id);
}

af_temper af_temper_now(const af_world *world, const af_bond *bond)
{
    int64_t now_ms = world->header.now_ms;
    if (!bond || !bond->temper.trigger)
        return (af_temper){.at_ms = now_ms};
    af_temper temper = bond->temper;
    float elapsed_ms = (float)(now_ms - temper.at_ms),
          kept = exp2f(-elapsed_ms / (float)AF_COOLING_MS);
    /* The bytes cool on a grid of time, or each frequent event would round their cooling away. */
    int64_t ticks = now_ms / TICK_MS - temper.at_ms / TICK_MS;
    temper.at_ms = now_ms;
    temper.count *= kept;
    temper.sting *= kept;
    if (temper.look)
        temper.look = (uint8_t)lrint(temper.look * exp2((double)-ticks / AF_LEAST_SCALE));
    temper.least = (uint8_t)AF_GREATER(temper.least - ticks, 0);
    if (temper.count < AF_CALM_BELOW)
        temper.in_bout = temper.bout_counted = temper.least = 0;
    if (temper.bouts && af_bonds_are_frozen(world, bond->subject))
        return temper;
    if ((temper.grudge_ms -= elapsed_ms) <= 0)
        temper.grudge_ms = temper.bouts = 0;
    return temper;
}

/* About as many as other deeds take to fade. */
enum { WEIGHTLESS_HALF_LIVES = 10 };

/* A bond with no traces may still have a temper, since a surprise leaves only that. */
static bool is_empty(const af_world *world, const af_bond *bond)
{
    return !bond->count && af_temper_now(world, bond).count < AF_CALM_BELOW;
}

bool af_trace_may_go(const af_trace *trace, int64_t now_ms)
{
    bool may_yet_count =
        trace->unrepaired || (trace->id && trace->evidence == 0 && !trace->pardoned);
    return af_trace_has_faded(trace, now_ms) &&
           !(may_yet_count && af_trace_halvings(trace, now_ms) < WEIGHTLESS_HALF_LIVES);
}

static bool has_faded(const af_world *world, const af_bond *bond)
{
    AF_EACH_TRACE (trace, bond)
        if (!af_trace_may_go(trace, world->header.now_ms))
            return false;
    return bond->count || is_empty(world, bond);
}

static double size_of(const af_bond *bond, int64_t now_ms)
{
    double sum = 0;
    AF_EACH_TRACE (trace, bond)
        sum += fabs(af_trace_evidence(trace, now_ms));
    return sum;
}

static af_name faintest(const af_bonds *bonds, int64_t now_ms)
{
    const af_bond *least = bonds->items;
    AF_EACH (bond, bonds)
        if (size_of(bond, now_ms) < size_of(least, now_ms))
            least = bond;
    return least->subject;
}

/* Runs whenever a bond is shelved, and looks at the oldest few. Those that have faded are freed,
 * and the first that has not goes to the back, so that in time all are looked at. */
static void tidy_shelves(af_world *world, af_name who, af_bond_store *store)
{
    int64_t now_ms = world->header.now_ms;
    if (store->far.count >= AF_ACQUAINTANCES_MAX)
        free_bond(world, who,
                  unshelve(world, store,
                           faintest(&shelf_at(world, store->shelves.items[0])->bonds, now_ms)));
    for (int i = 0; i < FADED_AT_ONCE && store->shelves.count; i++) {
        af_bond bond = unshelve(world, store,
                                shelf_at(world, store->shelves.items[0])->bonds.items[0].subject);
        if (!has_faded(world, &bond)) {
            shelve(world, who, store, bond);
            return;
        }
        free_bond(world, who, bond);
    }
}

af_bond *af_bond_open(af_world *world, af_name who, af_name subject)
{
    af_bond_store *store = af_table_has(&world->bond_stores, who)
                               ? af_table_edit(&world->bond_stores, who)
                               : af_table_put(&world->bond_stores, who);
    af_world_touch_bond(world, who, subject);
    af_bond *bond = find_in(&store->near, subject);
    if (bond)
        return bond;
    af_bond new = {.subject = subject};
    if (af_map_get(&store->far, subject)) {
        new = unshelve(world, store, subject);
    } else {
        af_name_hold(&world->names, subject);
        af_index_add(&world->derived.acquaintances, subject, who);
    }
    AF_PUSH(&store->near) = new;
    return &store->near.items[store->near.count - 1];
}

void af_bond_set_temper(af_world *world, af_name who, const af_bond *bond, af_temper temper)
{
    uint32_t far = af_map_get(&af_bonds_of(world, who)->far, bond->subject);
    af_table_edit(far ? &world->shelves : &world->bond_stores, far ? far : who);
    ((af_bond *)bond)->temper = temper;
    af_world_touch_bond(world, who, bond->subject);
}

static void count_remembered(af_bond *bond)
{
    bond->remembered = 0;
    AF_EACH_TRACE (trace, bond)
        bond->remembered += trace->state == AF_TRACE_REMEMBERED;
}

void af_bond_close(af_world *world, af_name who, af_bond *bond)
{
    count_remembered(bond);
    if (bond->remembered)
        return;
    af_bond_store *store = af_table_at(&world->bond_stores, who);
    af_bond taken = take_from(&store->near, bond);
    if (!is_empty(world, &taken)) {
        tidy_shelves(world, who, store);
        shelve(world, who, store, taken);
    } else {
        free_bond(world, who, taken);
    }
    if (!store->near.count && !store->far.count)
        af_bonds_clear(world, who);
}

static void free_arrays(af_bond_store *store)
{
    free(store->near.items);
    free(store->shelves.items);
    af_map_free(&store->far);
}

void af_bonds_shrink(af_world *world, af_name who)
{
    af_bond_store *store = (af_bond_store *)af_bonds_of(world, who);
    if (!store || store->near.capacity <= 2 * store->near.count)
        return;
    af_bond *items = af_copy(store->near.items, store->near.count * sizeof *items);
    free(store->near.items);
    store->near = (af_bonds){items, store->near.count, store->near.count};
}

void af_bonds_clear(af_world *world, af_name who)
{
    if (!af_table_has(&world->bond_stores, who))
        return;
    af_bond_store *store = af_table_edit(&world->bond_stores, who);
    AF_EACH (id, &store->shelves) {
        shelf *gone = af_table_edit(&world->shelves, *id);
        AF_EACH (bond, &gone->bonds)
            free_bond(world, who, *bond);
        free(gone->bonds.items);
        af_table_drop(&world->shelves, *id);
    }
    AF_EACH (bond, &store->near)
        free_bond(world, who, *bond);
    free_arrays(store);
    af_table_clear(&world->bond_stores, who);
}

static int compare_serials(const void *a, const void *b, void *world)
{
    return AF_ORDER(shelf_at(world, *(const uint32_t *)a)->label.serial,
                    shelf_at(world, *(const uint32_t *)b)->label.serial);
}

void af_bonds_order_shelves(af_world *world)
{
    AF_EACH_ID (who, &world->bond_stores) {
        af_ids *shelves = &((af_bond_store *)af_table_at(&world->bond_stores, who))->shelves;
        if (shelves->count)
            qsort_r(shelves->items, shelves->count, sizeof(uint32_t), compare_serials, world);
    }
}

/* Each bond is its subject, its count, its temper, its traces, then the accounts of those that were
 * heard. */
static void encode_bonds(const af_world *world, const af_bonds *bonds, af_buffer *out)
{
    af_fetch_traces(bonds);
    AF_EACH (bond, bonds) {
        size_t piece = af_piece_begin(out);
        af_buffer_append(out, (uint32_t[]){bond->subject, bond->count}, 2 * sizeof(uint32_t));
        af_buffer_append(out, &bond->temper, sizeof bond->temper);
        af_buffer_append(out, bond->traces, bond->count * sizeof(af_trace));
        for (size_t i = 0; world->accounts.count && i < bond->count; i++)
            if (bond->traces[i].account)
                af_buffer_append(out, af_account_of(world, &bond->traces[i]), sizeof(af_account));
        af_piece_end(out, piece);
    }
}

bool af_bond_read(af_stored_bond *stored, af_reader piece)
{
    uint32_t head[2];
    af_temper temper;
    *stored = (af_stored_bond){0};
    if (!af_read(&piece, head, sizeof head) || !af_read(&piece, &temper, sizeof temper) ||
        head[1] > UINT16_MAX || piece.size < head[1] * sizeof(af_trace))
        return false;
    stored->bond = (af_bond){head[0], head[1], 0,
                             af_realloc(NULL, capacity_for(head[1]) * sizeof(af_trace)), temper};
    af_read(&piece, stored->bond.traces, head[1] * sizeof(af_trace));
    stored->accounts = af_alloc(head[1] * sizeof(af_account));
    count_remembered(&stored->bond);
    for (size_t i = 0; i < head[1]; i++) {
        const af_trace *trace = &stored->bond.traces[i];
        af_account *account = &stored->accounts[i];
        if (!trace->act || !(trace->lasts_ms >= 1) ||
            (trace->account && (!af_read(&piece, account, sizeof *account) || !account->hops ||
                                account->hops > AF_HOPS_MAX)))
            return false;
    }
    return !piece.size;
}

void af_stored_bond_free(af_stored_bond *stored)
{
    free(stored->bond.traces);
    free(stored->accounts);
}

static bool is_valid(const af_world *world, const af_stored_bond *stored)
{
    bool ok = af_names_exist(&world->names, &stored->bond.subject, 1) &&
              af_temper_is_valid(world, &stored->bond.temper);
    for (size_t i = 0; ok && i < stored->bond.count; i++) {
        const af_trace *trace = &stored->bond.traces[i];
        ok = af_trace_is_valid(world, trace, &stored->accounts[i]) &&
             af_names_exist(&world->names, trace->names, AF_COUNT(trace->names)) &&
             af_names_exist(&world->names, stored->accounts[i].tellers, stored->accounts[i].hops) &&
             (!trace->id || af_deed_id_find(world, trace->id));
    }
    return ok;
}

static bool decode_bonds(af_world *world, af_name who, af_bonds *bonds, af_reader *in)
{
    for (af_reader piece; af_read_piece(in, &piece);) {
        af_stored_bond stored;
        if (!af_bond_read(&stored, piece) || !is_valid(world, &stored) ||
            af_map_get(af_index_get(&world->derived.acquaintances, stored.bond.subject), who)) {
            af_stored_bond_free(&stored);
            return false;
        }
        for (size_t i = 0; i < stored.bond.count; i++)
            enter_trace(world, who, &stored.bond.traces[i],
                        stored.accounts[i].hops ? &stored.accounts[i] : NULL);
        af_index_add(&world->derived.acquaintances,
                     af_name_hold(&world->names, stored.bond.subject), who);
        AF_PUSH(bonds) = stored.bond;
        free(stored.accounts);
    }
    return true;
}

static void encode_store(const void *owner, const void *item, af_buffer *out)
{
    const af_world *world = owner;
    encode_bonds(world, &((const af_bond_store *)item)->near, out);
}

static bool decode_store(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_bonds *near = &((af_bond_store *)item)->near;
    bool ok = af_character_find(world, id) && decode_bonds(world, id, near, in);
    AF_EACH (bond, near)
        ok &= bond->remembered > 0;
    return ok;
}

static void destroy_store(void *item)
{
    AF_EACH (bond, &((af_bond_store *)item)->near)
        free(bond->traces);
    free_arrays(item);
}

static void encode_shelf(const void *owner, const void *item, af_buffer *out)
{
    const af_world *world = owner;
    af_buffer_append(out, item, sizeof(af_shelf_label));
    encode_bonds(world, &((const shelf *)item)->bonds, out);
}

static bool decode_shelf(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    shelf *loaded = item;
    if (!af_read(in, &loaded->label, sizeof loaded->label) ||
        !af_bonds_of(world, loaded->label.owner) ||
        !decode_bonds(world, loaded->label.owner, &loaded->bonds, in))
        return false;
    af_bond_store *store = af_table_at(&world->bond_stores, loaded->label.owner);
    AF_PUSH(&store->shelves) = id;
    AF_EACH (bond, &loaded->bonds)
        af_map_set(&store->far, bond->subject, id);
    return loaded->bonds.count;
}

static void destroy_shelf(void *item)
{
    af_bonds *bonds = &((shelf *)item)->bonds;
    AF_EACH (bond, bonds)
        free(bond->traces);
    free(bonds->items);
}

const af_table_type af_bond_stores_type = {
    sizeof(af_bond_store), 0, true, encode_store, decode_store, destroy_store};
const af_table_type af_shelves_type = {sizeof(shelf), 0, false, encode_shelf, decode_shelf,
                                       destroy_shelf};
