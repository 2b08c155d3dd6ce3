#include "core/world/timers.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

#include "core/world/validation.h"

static void enter(af_timers *timers, uint32_t id, const af_timer *timer)
{
    af_heap_set(&timers->heap, id, timer->due_ms, timer->order);
    af_map_set(&timers->by_subject[timer->kind], timer->subject,
               timer->due_ms == AF_NEVER ? 0 : id);
}

void af_timer_set_counted(af_world *world, af_timer_kind kind, af_name subject, int64_t due_ms,
                          uint16_t count)
{
    af_timers *timers = &world->timers;
    uint32_t id = af_map_get(&timers->by_subject[kind], subject);
    if (!id && due_ms == AF_NEVER)
        return;
    if (!id) {
        assert(subject);
        id = af_table_add(&timers->table);
        af_name_hold(&world->names, subject);
    }
    af_timer *timer = af_table_edit(&timers->table, id);
    const char *text = af_text(world, subject);
    *timer =
        (af_timer){due_ms, XXH3_64bits_withSeed(text, strlen(text), kind), kind, count, subject};
    enter(timers, id, timer);
    if (due_ms == AF_NEVER) {
        af_table_drop(&timers->table, id);
        af_name_release(&world->names, subject);
    }
}

bool af_timer_is_set(const af_world *world, af_timer_kind kind, af_name subject)
{
    return af_map_get(&world->timers.by_subject[kind], subject);
}

int64_t af_timer_due(const af_world *world, af_timer_kind kind, af_name subject)
{
    uint32_t id = af_map_get(&world->timers.by_subject[kind], subject);
    return id ? ((af_timer *)af_table_at(&world->timers.table, id))->due_ms : AF_NEVER;
}

void af_timers_free(af_timers *timers)
{
    af_heap_free(&timers->heap);
    for (int kind = 0; kind < AF_TIMER_KINDS; kind++)
        af_map_free(&timers->by_subject[kind]);
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    af_buffer_append(out, item, sizeof(af_timer));
}

/* The table that has the subjects of that kind. */
static const af_table *subjects_of(const af_world *world, af_timer_kind kind)
{
    if (kind == AF_TIMER_FORMER)
        return &world->names.table;
    return kind == AF_TIMER_DEED_ID ? &world->deed_ids : &world->characters;
}

static bool is_valid(const af_world *world, const af_timer *timer)
{
    return timer->kind < AF_TIMER_KINDS && timer->due_ms >= world->header.now_ms &&
           timer->due_ms <= AF_VALID_MAX && !af_timer_is_set(world, timer->kind, timer->subject);
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_timer *timer = item;
    if (!af_read(in, timer, sizeof *timer) || !is_valid(world, timer) ||
        !af_table_has(subjects_of(world, timer->kind), timer->subject))
        return false;
    af_name_hold(&world->names, timer->subject);
    enter(&world->timers, id, timer);
    return true;
}

const af_table_type af_timers_type = {
    sizeof(af_timer), AF_PAGE_SHIFT_MAX, false, encode, decode, NULL, NULL};
