#include "core/world/tickets.h"

#include <string.h>

#include "core/world/job/blotting.h"
#include "core/world/types/state.h"
#include "core/world/validation.h"

enum {
    CLIENTS_MAX = 100000,
    ANSWER_BYTES_MAX = 4 << 20, /* Of one client. */
    FORGOTTEN_AT_ONCE = 16,
    /* The age that a resend gives does not count its time in transit, so allow this much. */
    TRANSIT_MS = 60 * 1000,
};
#define RETENTION_MS AF_DAY_MS

typedef struct {
    /* Stored as they lie, up to `answers`. */
    char id[AF_CLIENT_ID_BYTES_MAX + 8];
    int64_t last_wall_ms;
    uint64_t last_position;
    int64_t forgotten_wall_ms; /* The world's, when this record began. */
    uint64_t lowest, highest;  /* Numbers below `lowest` are forgotten. */
    uint64_t count;

    af_buffer answers; /* Each a number and a piece, oldest first. */
} client_record;

#define STORED_BYTES offsetof(client_record, answers)

static uint32_t hash_of(const af_world *world, const char *client)
{
    return af_names_hash(&world->names, client, strlen(client));
}

static uint32_t find(const af_world *world, const char *client)
{
    const af_tickets *tickets = &world->tickets;
    uint32_t hash = hash_of(world, client);
    for (const af_slot *slot = NULL; (slot = af_map_find(&tickets->by_hash, hash, slot));)
        if (strcmp(((client_record *)af_table_at(&tickets->table, slot->value))->id, client) == 0)
            return slot->value;
    return 0;
}

static bool read_answer(af_reader *answers, uint64_t *number, af_reader *answer)
{
    return af_read(answers, number, sizeof *number) && af_read_piece(answers, answer);
}

/* Whether a resent command was first sent before that time. */
static bool predates(const AfTicket *ticket, int64_t now_wall_ms, int64_t wall_ms)
{
    return ticket->age_ms &&
           (now_wall_ms < wall_ms || ticket->age_ms > (uint64_t)(now_wall_ms - wall_ms));
}

bool af_drop_is_stale(const af_world *world, const char *client, const AfTicket *ticket,
                      int64_t wall_ms)
{
    if (!ticket || !ticket->age_ms)
        return false;
    /* Numbers tell the order exactly, where ages cannot: a drop may follow its Apply at once. */
    uint32_t id = find(world, client);
    if (id)
        return ticket->number < ((client_record *)af_table_at(&world->tickets.table, id))->highest;
    return predates(ticket, wall_ms, world->header.created_wall_ms);
}

af_ticket_status af_ticket_look_up(const af_world *world, const char *client,
                                   const AfTicket *ticket, af_reader *answer)
{
    int64_t forgotten_wall_ms = world->header.forgotten_wall_ms;
    uint32_t id = find(world, client);
    if (id) {
        const client_record *record = af_table_at(&world->tickets.table, id);
        af_reader answers = {record->answers.bytes, record->answers.size};
        for (uint64_t number;
             ticket->number <= record->highest && read_answer(&answers, &number, answer);)
            if (number == ticket->number)
                return AF_TICKET_ANSWERED;
        /* A resend that later commands have passed went to an earlier world of this name. */
        if (ticket->number < (ticket->age_ms ? record->highest : 0) ||
            ticket->number < record->lowest)
            return AF_TICKET_FORGOTTEN;
        forgotten_wall_ms = record->forgotten_wall_ms;
    }
    return forgotten_wall_ms &&
                   predates(ticket, world->header.wall_ms, forgotten_wall_ms + TRANSIT_MS)
               ? AF_TICKET_FORGOTTEN
               : AF_TICKET_NEW;
}

static void destroy(void *item)
{
    af_buffer_free(&((client_record *)item)->answers);
}

static void forget_client(af_world *world, uint32_t id)
{
    af_tickets *tickets = &world->tickets;
    client_record *record = af_table_edit(&tickets->table, id);
    af_map_remove(&tickets->by_hash, hash_of(world, record->id), id);
    af_heap_set(&tickets->by_age, id, AF_NEVER, 0);
    destroy(record);
    af_table_drop(&tickets->table, id);
}

static void forget_old_clients(af_world *world)
{
    af_tickets *tickets = &world->tickets;
    for (int i = 0; i < FORGOTTEN_AT_ONCE; i++) {
        af_due oldest = af_heap_first(&tickets->by_age);
        if (tickets->table.count <= CLIENTS_MAX &&
            oldest.due > world->header.wall_ms - RETENTION_MS)
            return;
        world->header.forgotten_wall_ms = oldest.due;
        forget_client(world, oldest.id);
    }
}

static void forget_old_answers(client_record *record)
{
    af_reader kept = {record->answers.bytes, record->answers.size}, answer;
    uint64_t number;
    for (af_reader rest = kept; record->count > 1 && read_answer(&rest, &number, &answer);
         kept = rest, record->count--) {
        if (number >= record->lowest && record->count <= AF_UNANSWERED_MAX &&
            kept.size <= ANSWER_BYTES_MAX)
            break;
        record->lowest = AF_GREATER(record->lowest, number + 1);
    }
    af_buffer_consume(&record->answers, record->answers.size - kept.size);
}

void af_ticket_record(af_world *world, const char *client, const AfTicket *ticket, af_reader answer)
{
    af_tickets *tickets = &world->tickets;
    uint32_t id = find(world, client);
    bool is_new = !id;
    if (is_new) {
        id = af_table_add(&tickets->table);
        af_map_add(&tickets->by_hash, hash_of(world, client), id);
    }
    client_record *record = af_table_edit(&tickets->table, id);
    if (is_new) {
        memcpy(record->id, client, strnlen(client, AF_CLIENT_ID_BYTES_MAX));
        record->forgotten_wall_ms = world->header.forgotten_wall_ms;
    }
    record->last_wall_ms = world->header.wall_ms;
    record->last_position = world->header.position;
    record->lowest = AF_GREATER(record->lowest, AF_LESSER(ticket->answered_below, ticket->number));
    record->highest = AF_GREATER(record->highest, ticket->number);
    record->count++;
    af_buffer_append(&record->answers, &ticket->number, sizeof ticket->number);
    af_piece_append(&record->answers, answer.bytes, answer.size);
    forget_old_answers(record);
    af_heap_set(&tickets->by_age, id, record->last_wall_ms, record->last_position);
    forget_old_clients(world);
}

/* In place: no length changes. */
static void blot_answer(af_world *world, uint32_t client, af_reader answer, const char *name,
                        af_arena *arena)
{
    AfReply *reply =
        af_arena_unpack_trusted(arena, &af_reply__descriptor, answer.bytes, answer.size);
    if (!reply || af_reply__get_packed_size(reply) != answer.size)
        return;
    bool has_told = reply->kind_case == AF_REPLY__KIND_PUBLISHED && reply->published->n_told;
    if (!has_told && !memmem(answer.bytes, answer.size, name, strlen(name)))
        return;
    af_table_edit(&world->tickets.table, client);
    af_reply_blot(reply, name);
    af_reply__pack(reply, (uint8_t *)answer.bytes);
}

void af_tickets_visit(const af_world *world, void (*visit)(void *context, af_reader answer),
                      void *context)
{
    AF_EACH_ID (id, &world->tickets.table) {
        const client_record *record = af_table_at(&world->tickets.table, id);
        af_reader answers = {record->answers.bytes, record->answers.size}, answer;
        for (uint64_t number; read_answer(&answers, &number, &answer);)
            visit(context, answer);
    }
}

bool af_tickets_mention(const af_world *world, const char *name)
{
    AF_EACH_ID (id, &world->tickets.table) {
        const client_record *record = af_table_at(&world->tickets.table, id);
        if (memmem(record->answers.bytes, record->answers.size, name, strlen(name)))
            return true;
    }
    return false;
}

void af_tickets_scrub(af_world *world, const char *name)
{
    af_arena arena = {0};
    AF_EACH_ID (id, &world->tickets.table) {
        const client_record *record = af_table_at(&world->tickets.table, id);
        af_reader answers = {record->answers.bytes, record->answers.size}, answer;
        for (uint64_t number; read_answer(&answers, &number, &answer); af_arena_reset(&arena))
            blot_answer(world, id, answer, name, &arena);
    }
    af_arena_free(&arena);
}

void af_tickets_free(af_world *world)
{
    af_map_free(&world->tickets.by_hash);
    af_heap_free(&world->tickets.by_age);
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const client_record *record = item;
    af_buffer_append(out, record, STORED_BYTES);
    af_buffer_append(out, record->answers.bytes, record->answers.size);
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    client_record *record = item;
    if (!af_read(in, record, STORED_BYTES) || record->id[AF_CLIENT_ID_BYTES_MAX] ||
        !af_time_is_valid(record->last_wall_ms) || !af_time_is_valid(record->forgotten_wall_ms))
        return false;
    af_buffer_append(&record->answers, in->bytes, in->size);
    in->size = 0;
    af_map_add(&world->tickets.by_hash, hash_of(world, record->id), id);
    af_heap_set(&world->tickets.by_age, id, record->last_wall_ms, record->last_position);
    return true;
}

void af_tickets_forget(af_world *world, const char *prefix)
{
    AF_EACH_ID (id, &world->tickets.table) {
        const client_record *record = af_table_at(&world->tickets.table, id);
        if (strncmp(record->id, prefix, strlen(prefix)) == 0)
            forget_client(world, id);
    }
}

void af_tickets_take_over(af_world *world, const af_world *other)
{
    af_table *table = &world->tickets.table;
    af_buffer item = {0};
    af_tickets_forget(world, "");
    AF_EACH_ID (id, &other->tickets.table) {
        item.size = 0;
        encode(other, af_table_at(&other->tickets.table, id), &item);
        uint32_t own = af_table_add(table);
        decode(world, own, af_table_at(table, own), &(af_reader){item.bytes, item.size});
    }
    af_buffer_free(&item);
    world->header.forgotten_wall_ms = other->header.forgotten_wall_ms;
}

const af_table_type af_tickets_type = {
    sizeof(client_record), 3, false, encode, decode, destroy, NULL};
