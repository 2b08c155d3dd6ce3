#include "core/world/bonds.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/world/character.h"
#include "core/world/deed_ids.h"
#include "core/world/job/touched.h"
#include "core/world/notes.h"
#include "core/world/store/pasts.h"
#include "core/world/validation.h"
#include "core/world/world.h"

enum { SHELVES_TIDIED_MAX = 4, SHELVES_SEARCHED_MAX = 4 };
#define TICK_MS ((int64_t)AF_COOLING_MS / AF_LEAST_SCALE)

static af_unpacked *unpack_anew(const af_world *world, af_name who, af_name subject)
{
    af_bond_place place = {0};
    const af_bond_store *store = af_bonds_of(world, who);
    if (store &&
        (af_store_expects(store, subject) || !subject || af_acquaintance_count(world, subject)))
        place = af_store_find(world, store, subject);
    af_unpacked *unpacked = af_workspace_add(world->workspace, who, subject, place.packed);
    unpacked->likely_place = place.near;
    return unpacked;
}

static inline af_unpacked *unpack(const af_world *world, af_name who, af_name subject)
{
    af_unpacked *unpacked = af_workspace_find(world->workspace, who, subject);
    return unpacked ? unpacked : unpack_anew(world, who, subject);
}

const af_bond *af_bond_find(const af_world *world, af_name who, af_name subject)
{
    const af_unpacked *unpacked = af_workspace_find(world->workspace, who, subject);
    if (!unpacked && (!subject || af_acquaintance_count(world, subject)))
        unpacked = unpack_anew(world, who, subject);
    return unpacked && unpacked->exists ? &unpacked->bond : NULL;
}

const af_bond *af_bond_near(const af_world *world, af_name who, size_t place)
{
    const af_bond_store *store = af_bonds_of(world, who);
    if (!store || place >= store->near_count)
        return NULL;
    af_unpacked *unpacked = af_workspace_get(world->workspace, who, store->subjects[place],
                                             af_store_near(store)[place]);
    unpacked->likely_place = place;
    return &unpacked->bond;
}

/* Never -0, since hefts are found by their bits. */
static float as_heft(double heft)
{
    return (float)heft + 0.0f;
}

static float least_heft(const af_bond *bond, size_t from, int64_t at_ms)
{
    double least = INFINITY;
    for (size_t i = from; i < bond->count; i++) {
        double heft = af_trace_heft_if(&bond->traces[i], AF_TRACE_REMEMBERED, at_ms);
        least = AF_LESSER(heft, least);
    }
    return as_heft(least);
}

/* Each character's minutes end at a time of its own, or all would be worked out at once. */
static int64_t end_of_minute(const af_world *world, af_name who)
{
    const char *text = af_text(world, who);
    int64_t now_ms = world->header.now_ms,
            offset_ms = (int64_t)(XXH3_64bits(text, strlen(text)) % AF_MINUTE_MS);
    return now_ms + AF_MINUTE_MS - (now_ms + offset_ms) % AF_MINUTE_MS;
}

static void weigh_all(af_world *world, af_name who, af_bond_store *store)
{
    store->hefts_ms = end_of_minute(world, who);
    af_store_fetch(store);
    for (size_t i = 0; i < store->near_count; i++) {
        AF_BOND_SCOPE(world);
        af_store_hefts(store)[i] = least_heft(af_bond_near(world, who, i), 0, store->hefts_ms);
    }
    af_store_find_lightest(store);
    world->job.budget -= store->remembered / 16;
}

af_lightest af_bonds_lightest(af_world *world, af_name who)
{
    af_bond_store *store = af_table_at(&world->bond_stores, who);
    if (store->hefts_ms <= world->header.now_ms)
        weigh_all(world, who, store);
    store->expected = store->lightest;
    return (af_lightest){store->subjects[store->lightest], af_store_hefts(store)[store->lightest],
                         store->hefts_ms};
}

const af_account *af_account_of(const af_world *world, const af_trace *trace)
{
    return trace->account ? af_table_at(&world->workspace->accounts, trace->account) : NULL;
}

bool af_bonds_are_frozen(const af_world *world, af_name subject)
{
    return world->derived.note_counts[AF_NOTE_AWAY] && subject &&
           af_note_find(world, subject, (af_note){.kind = AF_NOTE_AWAY});
}

void af_bonds_visit(const af_world *world, af_name who, af_bond_visitor *visit, void *context)
{
    const af_bond_store *store = af_bonds_of(world, who);
    for (size_t shelf = 0; store && shelf < store->shelf_count; shelf++) {
        af_bond_entry shelved[AF_SHELF_BONDS];
        size_t count = af_shelf_list(world, store->shelves[shelf].id, shelved);
        for (size_t i = 0; i < count; i++) {
            AF_BOND_SCOPE(world);
            visit(&af_workspace_get(world->workspace, who, shelved[i].subject, shelved[i].packed)
                       ->bond,
                  context);
        }
    }
    af_store_fetch(store);
    for (size_t i = 0; store && i < store->near_count; i++) {
        AF_BOND_SCOPE(world);
        visit(af_bond_near(world, who, i), context);
    }
}

static void add_subject(const af_bond *bond, void *names)
{
    AF_PUSH((af_ids *)names) = bond->subject;
}

void af_bonds_list_subjects(const af_world *world, af_name who, af_ids *subjects)
{
    af_bonds_visit(world, who, add_subject, subjects);
}

enum { USUAL_NAMES = 2 }; /* A trace's act and target. */

static bool has_more_names(const af_trace *trace)
{
    return trace->id | trace->cause | trace->with | trace->at;
}

static inline void hold_trace(af_world *world, af_name who, const af_trace *trace,
                              const af_account *account)
{
    af_name_hold(&world->names, trace->act);
    af_name_hold(&world->names, trace->target);
    if (has_more_names(trace))
        af_names_hold(&world->names, trace->names + USUAL_NAMES, AF_TRACE_NAMES - USUAL_NAMES);
    if (account)
        af_names_hold(&world->names, account->tellers, account->hops);
    if (trace->id)
        af_index_add(&world->derived.knowers, trace->id, who);
    world->derived.traces++;
}

static void enter_trace(af_world *world, af_name who, af_trace *trace, const af_account *account)
{
    trace->account = account ? af_accounts_add(&world->workspace->accounts, account) : 0;
    hold_trace(world, who, trace, account);
}

static void leave_trace(af_world *world, af_name who, const af_trace *trace)
{
    const af_account *account = af_account_of(world, trace);
    if (account) {
        af_names_drop(&world->names, account->tellers, account->hops);
        af_table_drop(&world->workspace->accounts, trace->account);
    }
    if (trace->id) {
        af_index_remove(&world->derived.knowers, trace->id, who);
        af_deed_id_review(world, trace->id);
    }
    af_name_release(&world->names, trace->act);
    af_name_release(&world->names, trace->target);
    if (has_more_names(trace))
        af_names_drop(&world->names, trace->names + USUAL_NAMES, AF_TRACE_NAMES - USUAL_NAMES);
    world->derived.traces--;
}

af_trace *af_bond_add(af_world *world, af_name who, af_bond *bond, const af_trace *trace,
                      const af_account *account)
{
    af_trace copy = *trace;
    af_unpacked *unpacked = (af_unpacked *)bond;
    assert(unpacked->is_open);
    af_trace_freeze(&copy, af_bonds_are_frozen(world, bond->subject), world->header.now_ms);
    af_bond_reserve(bond, &unpacked->room, bond->count + 1u);
    unpacked->room.extents[bond->count].size = 0;
    enter_trace(world, who, &copy, account);
    bond->traces[bond->count] = copy;
    return &bond->traces[bond->count++];
}

void af_bond_remove(af_world *world, af_name who, af_bond *bond, af_trace *trace)
{
    assert(trace >= bond->traces && trace < bond->traces + bond->count);
    af_unpacked *unpacked = (af_unpacked *)bond;
    size_t place = trace - bond->traces;
    leave_trace(world, who, af_trace_edit(bond, trace));
    for (bond->count--; place < bond->count; place++) {
        bond->traces[place] = bond->traces[place + 1];
        unpacked->room.extents[place] = unpacked->room.extents[place + 1];
    }
}

af_trace *af_trace_edit(af_bond *bond, af_trace *trace)
{
    af_unpacked *unpacked = (af_unpacked *)bond;
    size_t place = trace - bond->traces;
    bool was_memory = unpacked->room.extents[place].size && trace->state == AF_TRACE_REMEMBERED;
    unpacked->room.extents[place].size = 0;
    unpacked->unchanged = AF_LESSER(unpacked->unchanged, place);
    unpacked->still_remembered -= was_memory;
    return trace;
}

void af_trace_rewrite(af_world *world, af_name who, af_trace *trace, const af_trace *as,
                      const af_account *account)
{
    af_trace old = *trace;
    memmove(trace->names, as->names, sizeof trace->names);
    enter_trace(world, who, trace, account);
    leave_trace(world, who, &old);
}

af_temper af_temper_now(const af_world *world, const af_bond *bond)
{
    int64_t now_ms = world->header.now_ms;
    if (!bond || !bond->temper.trigger)
        return (af_temper){.at_ms = now_ms};
    af_temper temper = bond->temper;
    float elapsed_ms = (float)(now_ms - temper.at_ms),
          kept = (float)af_exp2(-elapsed_ms / (float)AF_COOLING_MS);
    /* The bytes cool on a grid of time, or each frequent event would round their cooling away. */
    int64_t ticks = now_ms / TICK_MS - temper.at_ms / TICK_MS;
    temper.at_ms = now_ms;
    temper.count *= kept;
    temper.sting *= kept;
    if (temper.look)
        temper.look = (uint8_t)lrint(temper.look * af_exp2((double)-ticks / AF_LEAST_SCALE));
    temper.least = (uint8_t)AF_GREATER(temper.least - ticks, 0);
    if (temper.count < AF_CALM_BELOW)
        temper.in_bout = temper.bout_counted = temper.least = 0;
    if (temper.bouts && af_bonds_are_frozen(world, bond->subject))
        return temper;
    if ((temper.grudge_ms -= elapsed_ms) <= 0)
        temper.grudge_ms = temper.bouts = temper.inherited_bouts = 0;
    return temper;
}

/* How long a deed that weighs nothing is kept: about as long as other deeds take to fade. */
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

/* Lets go of all that a bond holds, once it is out of its store. */
static void release(af_world *world, af_unpacked *unpacked)
{
    af_bond *bond = &unpacked->bond;
    AF_EACH_TRACE (trace, bond)
        leave_trace(world, unpacked->who, trace);
    af_name_release(&world->names, bond->subject);
    *bond = (af_bond){.subject = bond->subject, .traces = bond->traces};
    unpacked->exists = false;
}

static void free_far(af_world *world, af_name who, af_bond_store *store, af_name subject)
{
    AF_BOND_SCOPE(world);
    af_unpacked *unpacked = unpack(world, who, subject);
    af_store_remove(world, who, store, af_store_find(world, store, subject));
    af_acquaintance_remove(world, subject);
    release(world, unpacked);
}

/* Which go first when a character has too many. */
typedef enum { SLIGHT, WRONGED, LASTING } standing;

static standing standing_of(const af_world *world, const af_bond *bond, double *size)
{
    const af_constants *k = af_constants_of(world);
    standing most = SLIGHT;
    *size = 0;
    AF_EACH_TRACE (trace, bond) {
        bool is_grave = trace->gravity > af_gravity(k->ceiling_from) &&
                        !af_trace_has_faded(trace, world->header.now_ms);
        standing own = is_grave || trace->is_ruling ? LASTING : trace->is_wrong ? WRONGED : SLIGHT;
        most = AF_GREATER(most, own);
        *size += fabs(af_trace_evidence(trace, world->header.now_ms));
    }
    return most;
}

/* Of those on the oldest shelf that have no higher standing. False if there is none. */
static bool free_faintest(af_world *world, af_name who, af_bond_store *store, standing most)
{
    af_bond_entry oldest[AF_SHELF_BONDS];
    size_t count = af_shelf_list(world, store->shelves[0].id, oldest), faintest = count;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        AF_BOND_SCOPE(world);
        af_unpacked *far =
            af_workspace_get(world->workspace, who, oldest[i].subject, oldest[i].packed);
        double size;
        if (!far->is_open && standing_of(world, &far->bond, &size) <= most && size < least) {
            least = size;
            faintest = i;
        }
    }
    if (faintest < count)
        free_far(world, who, store, oldest[faintest].subject);
    return faintest < count;
}

/* A wrong goes only if several shelves in a row have nothing slighter, and what is grave never. */
static void free_one(af_world *world, af_name who, af_bond_store *store)
{
    for (int i = 1; i <= SHELVES_SEARCHED_MAX; i++) {
        if (free_faintest(world, who, store, i < SHELVES_SEARCHED_MAX ? SLIGHT : WRONGED))
            return;
        af_store_rotate(world, who, store);
    }
}

/* Frees those on the oldest shelf that have faded, and sends the rest to the back, so that in time
 * all are looked at. True if most were freed. */
static bool tidy_shelf(af_world *world, af_name who, af_bond_store *store)
{
    af_bond_entry oldest[AF_SHELF_BONDS];
    size_t count = af_shelf_list(world, store->shelves[0].id, oldest), faded = 0;
    for (size_t i = 0; i < count; i++) {
        AF_BOND_SCOPE(world);
        af_unpacked *far =
            af_workspace_get(world->workspace, who, oldest[i].subject, oldest[i].packed);
        if (!far->is_open && has_faded(world, &far->bond))
            oldest[faded++] = oldest[i];
    }
    for (size_t i = 0; i < faded; i++)
        free_far(world, who, store, oldest[i].subject);
    if (faded < count)
        af_store_rotate(world, who, store);
    return 2 * faded > count;
}

/* Before a bond is shelved. Shelves are tidied whenever a new one would be needed. */
static void make_room(af_world *world, af_name who, af_bond_store *store)
{
    if (store->far_count >= AF_ACQUAINTANCES_MAX)
        free_one(world, who, store);
    if (!store->shelf_count || store->shelves[store->shelf_count - 1].count < AF_SHELF_BONDS)
        return;
    for (int i = 0; i < SHELVES_TIDIED_MAX && store->shelf_count; i++)
        if (!tidy_shelf(world, who, store))
            return;
}

af_bond *af_bond_open_in_part(af_world *world, af_name who, af_name subject)
{
    af_unpacked *unpacked = unpack(world, who, subject);
    assert(!unpacked->is_open);
    if (!unpacked->exists)
        af_name_hold(&world->names, subject);
    unpacked->is_new = !unpacked->exists;
    unpacked->exists = unpacked->is_open = true;
    unpacked->unchanged = unpacked->bond.count;
    unpacked->still_remembered = unpacked->bond.remembered;
    af_world_touch_bond(world, who, subject);
    return &unpacked->bond;
}

af_bond *af_bond_open(af_world *world, af_name who, af_name subject)
{
    af_bond *bond = af_bond_open_in_part(world, who, subject);
    AF_EACH_TRACE (trace, bond)
        af_trace_edit(bond, trace);
    return bond;
}

/* If it `keeps_all` its memories as they were, only new ones can be lighter. */
static void weigh_again(const af_world *world, af_bond_store *store, size_t place,
                        const af_unpacked *unpacked, bool keeps_all)
{
    if (store->hefts_ms <= world->header.now_ms) {
        store->hefts_ms = 0;
        return;
    }
    float heft = least_heft(&unpacked->bond, keeps_all ? unpacked->unchanged : 0, store->hefts_ms);
    if (!keeps_all || heft < af_store_hefts(store)[place])
        af_store_set_heft(store, place, heft);
}

static af_reader repack(const af_world *world, af_unpacked *unpacked, const af_packed *old)
{
    af_workspace *space = world->workspace;
    af_reader packed = af_bond_repack(&unpacked->bond, old, unpacked->room.extents,
                                      unpacked->unchanged, &space->accounts, &space->room);
#ifdef __SANITIZE_ADDRESS__ /* Notices a change that was made without af_trace_edit. */
    af_buffer room = {0};
    af_reader whole = af_bond_pack(&unpacked->bond, &space->accounts, &room);
    assert(whole.size == packed.size && memcmp(whole.bytes, packed.bytes, whole.size) == 0);
    af_buffer_free(&room);
#endif
    return packed;
}

static void put_away(af_world *world, af_name who, af_bond_store *store, af_bond_place place,
                     af_unpacked *unpacked, bool keeps_all)
{
    const af_bond *bond = &unpacked->bond;
    af_reader packed = repack(world, unpacked, place.packed);
    bool is_near = bond->remembered, stays = place.packed && is_near == !place.shelf;
    if (place.packed && !stays)
        af_store_remove(world, who, store, place);
    if (!stays && !is_near)
        make_room(world, who, store);
    if (stays)
        af_store_replace(world, who, store, place, packed);
    else if (is_near)
        af_store_add_near(world, who, store, bond->subject, packed);
    else
        af_store_add_far(world, who, store, bond->subject, packed);
    if (is_near)
        weigh_again(world, store,
                    unpacked->likely_place = stays ? place.near : store->near_count - 1, unpacked,
                    keeps_all);
    if (!place.packed)
        af_acquaintance_add(world, bond->subject, who);
}

static af_bond_place place_of(const af_world *world, const af_bond_store *store,
                              const af_unpacked *unpacked)
{
    uint32_t likely = unpacked->likely_place;
    if (unpacked->is_new)
        return (af_bond_place){0};
    return likely < store->near_count && store->subjects[likely] == unpacked->bond.subject
               ? (af_bond_place){af_store_near(store)[likely], 0, likely}
               : af_store_find(world, store, unpacked->bond.subject);
}

void af_bond_close(af_world *world, af_name who, af_bond *bond)
{
    af_unpacked *unpacked = (af_unpacked *)bond;
    assert(unpacked->is_open && unpacked->who == who);
    af_bond_store *store = af_store_edit(world, who);
    af_bond_place place = place_of(world, store, unpacked);
    size_t remembered = unpacked->still_remembered;
    bool keeps_all = remembered == bond->remembered;
    for (size_t i = unpacked->unchanged; i < bond->count; i++)
        remembered +=
            !unpacked->room.extents[i].size & (bond->traces[i].state == AF_TRACE_REMEMBERED);
    store->remembered += remembered - bond->remembered;
    bond->remembered = remembered;
    unpacked->is_open = false;
    if (!is_empty(world, bond)) {
        put_away(world, who, store, place, unpacked, keeps_all);
        return;
    }
    if (place.packed) {
        af_store_remove(world, who, store, place);
        af_acquaintance_remove(world, bond->subject);
    }
    release(world, unpacked);
    if (!af_bonds_count(store))
        af_store_drop(world, who);
}

void af_bond_set_temper(af_world *world, af_name who, const af_bond *bond, af_temper temper)
{
    af_bond *opened = af_bond_open_in_part(world, who, bond->subject);
    opened->temper = temper;
    af_bond_close(world, who, opened);
}

void af_bond_rename(af_world *world, af_name who, af_name old, af_name new)
{
    AF_BOND_SCOPE(world);
    af_bond *from = af_bond_open(world, who, old), *to = af_bond_open(world, who, new);
    af_unpacked *taker = (af_unpacked *)to;
    af_bond_reserve(to, &taker->room, to->count + from->count);
    AF_EACH_TRACE (trace, from) {
        taker->room.extents[to->count].size = 0;
        to->traces[to->count++] = *trace;
    }
    to->temper = from->temper;
    from->count = 0;
    from->temper = (af_temper){0};
    af_bond_close(world, who, to);
    if (from->remembered)
        af_store_swap(world, who, old, new); /* It keeps its place in the order. */
    af_bond_close(world, who, from);
}

typedef struct {
    af_world *world;
    af_ids subjects;
} clearing;

static void release_visited(const af_bond *bond, void *context)
{
    clearing *c = context;
    AF_PUSH(&c->subjects) = bond->subject;
    release(c->world, (af_unpacked *)bond);
}

void af_bonds_clear(af_world *world, af_name who)
{
    if (!af_bonds_of(world, who))
        return;
    clearing c = {world, {0}};
    af_bonds_visit(world, who, release_visited, &c);
    af_store_drop(world, who);
    AF_EACH (subject, &c.subjects)
        af_acquaintance_remove(world, *subject);
    free(c.subjects.items);
}

static bool is_valid(const af_world *world, const af_stored_bond *stored)
{
    bool ok = af_names_exist(&world->names, &stored->bond.subject, 1) &&
              af_temper_is_valid(world, &stored->bond.temper);
    for (size_t i = 0; ok && i < stored->bond.count; i++) {
        const af_trace *trace = &stored->bond.traces[i];
        const af_account *account = af_stored_account(stored, trace);
        ok = af_trace_is_valid(world, trace, account) &&
             af_names_exist(&world->names, trace->names, AF_COUNT(trace->names)) &&
             af_names_exist(&world->names, account->tellers, account->hops) &&
             (!trace->id || af_deed_id_find(world, trace->id));
    }
    return ok;
}

/* Onto that shelf, or else among the near ones. */
static bool decode_bond(af_world *world, af_name who, af_shelf_tags *shelf, af_reader entry,
                        af_stored_bond *stored)
{
    af_bond_store *store = af_table_at(&world->bond_stores, who);
    const af_bond *bond = &stored->bond;
    if (!af_bond_read(stored, entry) || !is_valid(world, stored) ||
        !(shelf ? !bond->remembered && shelf->count < AF_SHELF_BONDS : bond->remembered) ||
        af_store_find(world, store, bond->subject).packed)
        return false;
    af_reader packed = {entry.bytes + sizeof(af_name), entry.size - sizeof(af_name)};
    if (shelf)
        af_shelf_add(world, store, shelf, bond->subject, packed);
    else
        af_store_add_near(world, who, store, bond->subject, packed);
    if (!shelf) /* Weigh it now that it is unpacked, so that the first deeds need not. */
        af_store_set_heft(store, store->near_count - 1, least_heft(bond, 0, store->hefts_ms));
    store->remembered += bond->remembered;
    AF_EACH_TRACE (trace, bond)
        hold_trace(world, who, trace, af_stored_account(stored, trace));
    af_acquaintance_add(world, af_name_hold(&world->names, bond->subject), who);
    return true;
}

/* Fetches what their subjects will need, and counts them. */
static size_t look_over(const af_world *world, af_reader in)
{
    size_t count = 0;
    for (int link = 0; link < 2; link++) {
        count = 0;
        for (af_reader rest = in, entry; af_read_bond_entry(&rest, &entry); count++) {
            af_name subject;
            memcpy(&subject, entry.bytes, sizeof subject);
            const af_acquainted *list = af_acquainted_with(world, subject);
            if (list && link) {
                af_prefetch(list->listed + list->listed_count);
            } else if (list) {
                af_prefetch(list);
                af_prefetch(af_name_at(&world->names, subject));
            }
        }
    }
    return count;
}

static bool decode_bonds(af_world *world, af_name who, af_shelf_tags *shelf, af_reader *in)
{
    size_t count = look_over(world, *in);
    af_bond_store *store = af_table_at(&world->bond_stores, who);
    if (!shelf && count) {
        af_store_reserve(store, count);
        store->hefts_ms = end_of_minute(world, who);
    }
    af_stored_bond stored = {0};
    bool ok = true;
    for (af_reader entry; ok && in->size;)
        ok = af_read_bond_entry(in, &entry) && decode_bond(world, who, shelf, entry, &stored);
    af_stored_bond_free(&stored);
    return ok;
}

static bool decode_store(void *world, uint32_t id, void *item, af_reader *in)
{
    (void)item;
    return af_character_find(world, id) && decode_bonds(world, id, NULL, in);
}

static bool decode_shelf(void *context, uint32_t id, void *item, af_reader *in)
{
    af_world *world = context;
    af_shelf_label *label = &((af_shelf *)item)->label;
    if (!af_read(in, label, sizeof *label) || !af_bonds_of(world, label->owner) || !in->size)
        return false;
    af_bond_store *store = af_table_at(&world->bond_stores, label->owner);
    return decode_bonds(world, label->owner, af_store_attach_shelf(store, id), in);
}

const af_table_type af_bond_stores_type = {
    sizeof(af_bond_store), 0, true, af_store_encode, decode_store, af_store_destroy,
    af_past_encode};
const af_table_type af_shelves_type = {
    sizeof(af_shelf),    0, false, af_shelf_encode, decode_shelf, af_shelf_destroy,
    af_shelf_encode_past};
