#include "core/local/realm.h"

#include <assert.h>
#include <utlist.h>

#include "core/past/stop.h"
#include "core/world/clock.h"
#include "proto/wire/words.h"

enum { SPELLINGS_MAX = 1000 };

af_resident *af_realm_find(const af_realm *realm, const char *name)
{
    af_resident *found;
    HASH_FIND_STR(realm->by_name, name, found);
    return found;
}

af_resident *af_realm_require(const af_realm *realm, const char *field, const char *name,
                              af_error *error)
{
    af_resident *found = af_realm_find(realm, name);
    if (found)
        return found;
    af_speller speller = {.word = name};
    for (size_t i = 0; i < AF_LESSER(realm->all.count, (size_t)SPELLINGS_MAX); i++)
        af_speller_offer(&speller, realm->all.items[i]->name);
    af_error_set(error, AF_CODE_NOT_FOUND, "unknown world \"%s\"%s", name,
                 *speller.hint ? speller.hint : "; apply its definition or load a save first");
    af_error_prepend(error, "%s", field);
    return NULL;
}

af_world *af_realm_empty_world(const af_realm *realm, const char *name)
{
    uint8_t key[AF_HASH_KEY_BYTES];
    realm->randomise(key, sizeof key);
    return af_world_create(name, key);
}

int64_t af_realm_birth_ms(const af_realm *realm)
{
    return AF_GREATER(realm->wall_ms, realm->last_ended_birth_ms + 1);
}

af_resident *af_realm_add(af_realm *realm, af_world *world)
{
    assert(!af_realm_find(realm, af_world_name_of(world)));
    af_world_resume(world, realm->wall_ms); /* Its birth may be far ahead. */
    af_resident *resident = AF_PUSH(&realm->all) = af_alloc(sizeof *resident);
    *resident = (af_resident){.name = af_copy_text(af_world_name_of(world)),
                              .world = world,
                              .slot = (uint32_t)realm->all.count,
                              .incarnation = ++realm->incarnations,
                              .course = realm->wall_ms,
                              .asked_wall_ms = realm->wall_ms};
    HASH_ADD_KEYPTR(hh, realm->by_name, resident->name, strlen(resident->name), resident);
    af_realm_review(realm, resident);
    return resident;
}

static int64_t abandoned_at(const af_resident *resident)
{
    return resident->fork_idle_ms ? resident->asked_wall_ms + resident->fork_idle_ms : AF_NEVER;
}

/* Worlds that are due together take turns. */
static void set_alarm(af_realm *realm, const af_resident *resident)
{
    af_heap_set(&realm->alarms, resident->slot,
                AF_LESSER(resident->summary.wake_wall_ms, abandoned_at(resident)),
                ++realm->alarms_set);
}

void af_realm_remove(af_realm *realm, af_resident *resident)
{
    af_resident *last = realm->all.items[--realm->all.count];
    af_heap_set(&realm->alarms, last->slot, AF_NEVER, 0);
    if (last != resident) {
        last->slot = resident->slot;
        realm->all.items[last->slot - 1] = last;
        set_alarm(realm, last);
    }
    if (resident->prev_unsettled)
        DL_DELETE2(realm->unsettled, resident, prev_unsettled, next_unsettled);
    HASH_DEL(realm->by_name, resident);
    realm->last_ended_birth_ms =
        AF_GREATER(realm->last_ended_birth_ms, resident->summary.header.created_wall_ms);
    af_world_destroy(resident->world);
    free(resident->name);
    free(resident);
}

void af_realm_unsettle(af_realm *realm, af_resident *resident)
{
    resident->moves_seen = resident->summary.header.moves;
    resident->departure_cursor = 0;
    if (!resident->prev_unsettled)
        DL_APPEND2(realm->unsettled, resident, prev_unsettled, next_unsettled);
}

void af_realm_review(af_realm *realm, af_resident *resident)
{
    resident->summary = af_world_summary(resident->world);
    set_alarm(realm, resident);
    if (resident->moves_seen != resident->summary.header.moves)
        af_realm_unsettle(realm, resident);
}

bool af_resident_has_expired(const af_realm *realm, const af_resident *resident)
{
    const af_header *header = &resident->summary.header;
    return realm->wall_ms >= abandoned_at(resident) ||
           (header->expires_ms && af_clock_read(header, realm->wall_ms) >= header->expires_ms);
}

AfReply af_realm_transfer(af_realm *realm, af_resident *resident, AfTransfer *stage,
                          af_arena *arena)
{
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_TRANSFER;
    request.transfer = stage;
    af_job job = {.world = resident->world,
                  .request = &request,
                  .client = "",
                  .wall_ms = realm->wall_ms,
                  .arena = arena};
    af_job_run(&job, AF_UNLIMITED);
    af_realm_review(realm, resident);
    return job.reply;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(AfWorldInfo *const *)a)->name, (*(AfWorldInfo *const *)b)->name);
}

AfWorlds *af_realm_list(const af_realm *realm, af_arena *arena)
{
    AfWorlds *list = AF_NEW(arena, worlds);
    for (const af_resident *each = realm->by_name; each; each = each->hh.next) {
        AfWorldInfo *info = af_summary_info(&each->summary, each->name, realm->wall_ms, arena);
        info->course = each->course;
        AF_APPEND(arena, list, worlds) = info;
    }
    if (list->n_worlds)
        qsort(list->worlds, list->n_worlds, sizeof *list->worlds, compare_names);
    return list;
}

void af_realm_free(af_realm *realm)
{
    while (realm->all.count)
        af_realm_remove(realm, realm->all.items[realm->all.count - 1]);
    free(realm->all.items);
    af_heap_free(&realm->alarms);
}
