#include "tests/core/realm.h"

#include <inttypes.h>
#include <string.h>

#include "tests/core/shelf.h"

const char *const place_names[PLACES] = {"town", "port", "crypt", "cave"};
af_world *realm[PLACES];

static shelf shelves[PLACES];

static af_world *empty_world(const char *name)
{
    static uint8_t key[AF_HASH_KEY_BYTES];
    key[0]++;
    return af_world_create(name, key);
}

int open_realm(void **state)
{
    static const char *const keys[PLACES] = {"", "", ", expires: 100y", ", saved: false"};
    set_up(state);
    memset(shelves, 0, sizeof shelves);
    for (place at = 0; at < PLACES; at++, wall_ms++) {
        AfRequest *request = applying(TEXT("{clock: manual, include: standard_acts%s}", keys[at]));
        request->apply->allow_expiry = true;
        realm[at] = empty_world(place_names[at]);
        assert_int_equal(run(realm[at], "", request).kind_case, AF_REPLY__KIND_APPLIED);
    }
    return 0;
}

int close_realm(void **state)
{
    for (place at = 0; at < PLACES; at++)
        if (realm[at])
            af_world_destroy(realm[at]);
    return tear_down(state);
}

bool attempt(place at, const char *steps)
{
    wall_ms++;
    return !run(realm[at], "", publishing(steps)).published->n_refusals;
}

void happen(place at, const char *steps)
{
    if (!attempt(at, steps))
        fail_msg("%s refuses %s", place_names[at], steps);
    carry_all();
}

static af_world *named(const char *name)
{
    for (place at = 0; at < PLACES; at++)
        if (strcmp(name, place_names[at]) == 0)
            return realm[at];
    return NULL;
}

static AfRequest *stage_of(AfTransfer__StageCase stage)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_TRANSFER);
    request->transfer->stage_case = stage;
    return request;
}

static void settle(af_world *origin, uint64_t number, bool has_arrived, bool is_visit)
{
    AfRequest *request =
        stage_of(has_arrived ? AF_TRANSFER__STAGE_RELEASE : AF_TRANSFER__STAGE_RESTORE);
    request->transfer->release = number;
    request->transfer->is_visit = is_visit;
    run(origin, "", request);
}

/* As server/turns/courier.c does it. A frozen copy is marked with the birth of its destination. */
static bool carry(af_world *origin, af_departure departure, bool settles)
{
    af_world *to = named(departure.to_world);
    uint64_t birth = to ? (uint64_t)af_world_summary(to).header.created_wall_ms : 0,
             sender = (uint64_t)af_world_summary(origin).header.created_wall_ms;
    if (to && *departure.mark == birth)
        return false;
    AfRequest *request = stage_of(AF_TRANSFER__STAGE_ARRIVE);
    AfTransfer *stage = request->transfer;
    stage->arrive = (ProtobufCBinaryData){departure.parcel.size, (uint8_t *)departure.parcel.bytes};
    stage->passage = (sender * 1000003 + departure.number) % (UINT64_C(1) << 52);
    af_departure_describe(origin, &departure, stage, &arena);
    request->ticket = AF_NEW(&arena, ticket);
    request->ticket->number = departure.number;
    AfReply reply = to ? run(to, TEXT(AF_COURIER_PREFIX "%" PRIx64, sender), request)
                       : (AfReply){.kind_case = AF_REPLY__KIND_ERROR};
    bool has_arrived = reply.kind_case != AF_REPLY__KIND_ERROR;
    if (has_arrived && stage->frozen && !af_world_summary(to).saved)
        *departure.mark = birth;
    else if (settles)
        settle(origin, departure.number, has_arrived, reply.is_visit);
    return true;
}

static bool carry_each(place at, bool settles)
{
    bool carried = false;
    for (af_departure departure = {0}; realm[at] && af_world_next_departure(realm[at], &departure);)
        carried |= carry(realm[at], departure, settles);
    return carried;
}

void carry_from(place at, bool settles)
{
    carry_each(at, settles);
}

void carry_all(void)
{
    for (bool carried = true; carried;) {
        carried = false;
        for (place at = 0; at < PLACES; at++)
            carried |= carry_each(at, true);
    }
}

/* Its visitors who have gone on to the cave are called back first. */
static void recall(af_world *closing)
{
    for (af_departure departure = {0}; af_world_next_departure(closing, &departure);) {
        const char *who = af_departure_of_visitor(closing, &departure);
        if (!who)
            continue;
        AfRequest *request = stage_of(AF_TRANSFER__STAGE_RECALL);
        request->transfer->recall = (char *)who;
        request->transfer->from_world = (char *)place_names[CRYPT];
        run(realm[CAVE], "", request);
        carry_all();
        settle(closing, departure.number, false, false);
    }
}

void drop(place at)
{
    carry_all();
    recall(realm[at]);
    while (af_world_has_visitors(realm[at])) {
        run(realm[at], "", stage_of(AF_TRANSFER__STAGE_EVACUATE));
        carry_all();
    }
    af_world_destroy(realm[at]);
    realm[at] = NULL;
    memset(&shelves[at], 0, sizeof shelves[at]);
    carry_all();
}

af_reader save_of(place at)
{
    af_buffer save = {0};
    af_save_write_world(realm[at], wall_ms, &save);
    af_reader kept = {af_arena_copy(&arena, save.bytes, save.size), save.size};
    af_buffer_free(&save);
    return kept;
}

af_world *opened(af_reader save, const char *name)
{
    af_error error;
    af_world *loaded = empty_world(name);
    if (!af_save_load(save, loaded, &error))
        fail_msg("%s", error.text);
    return loaded;
}

static const AfFound *ask_the_others(const af_world *next, place at)
{
    AfTransfer question = AF_TRANSFER__INIT;
    question.from_world = (char *)place_names[at];
    question.seek = af_world_seek(next, &arena);
    AfFound *all = AF_NEW(&arena, found);
    for (place other = 0; other < PLACES; other++) {
        const AfFound *found = realm[other] ? af_world_find(realm[other], &question, &arena) : NULL;
        for (size_t i = 0; found && i < found->n_all; i++)
            AF_APPEND(&arena, all, all) = found->all[i];
    }
    return all;
}

const AfRestored *restore(place at, af_reader save)
{
    af_error error;
    af_save_label label;
    assert_true(af_save_read_label(save, &label, &arena, &error));
    bool had_name = strcmp(label.world, place_names[at]) == 0;
    af_world *next = opened(save, place_names[at]), *present = realm[at];
    AfRestored *report = AF_NEW(&arena, restored);
    wall_ms++;
    if (present) {
        const char *before = digest_of(present);
        shelf_cut(&shelves[at], present, false);
        af_world_succeed(next, present, had_name, wall_ms, report, &arena);
        assert_false(af_world_summary(present).changed);
        assert_string_equal(digest_of(present), before);
        af_world_destroy(present);
    } else {
        af_world_revive(next, had_name, ask_the_others(next, at), wall_ms, report, &arena);
    }
    realm[at] = next;
    af_snapshot_again(next);
    shelf_cut(&shelves[at], next, false);
    af_world *stored = shelf_load(&shelves[at]);
    assert_non_null(stored);
    assert_string_equal(digest_of(stored), digest_of(next));
    af_world_destroy(stored);
    return report;
}
