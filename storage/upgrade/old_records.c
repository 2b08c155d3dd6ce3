#include "storage/upgrade/old_records.h"

#include "core/rules/memory/memory.h"
#include "core/world/bonds.h"
#include "core/world/notes.h"
#include "core/world/saving/snapshot.h"
#include "core/world/world.h"
#include "storage/upgrade/old_parcels.h"
#include "storage/upgrade/old_traces.h"

enum { OLD_MODEL_BYTES = 436, OLD_COUNTS = 15 };

/* The model is left blank, since a world takes its own from its definition. */
static bool upgrade_header(af_reader in, af_buffer *out)
{
    af_stored_header stored = {0};
    uint8_t model[OLD_MODEL_BYTES];
    bool ok = af_read(&in, &stored.header, sizeof stored.header) &&
              af_read(&in, model, sizeof model) &&
              af_read(&in, stored.counts, OLD_COUNTS * sizeof *stored.counts) && !in.size;
    af_buffer_append(out, &stored, sizeof stored);
    return ok;
}

/* A bond is its head, its traces, then their accounts. */
static bool upgrade_bond(const af_world *world, const af_rememberer *who, af_reader in,
                         af_buffer *out)
{
    struct {
        uint32_t subject, count;
        af_temper temper;
    } head;
    if (!af_read(&in, &head, sizeof head) || head.count > UINT16_MAX ||
        head.count > in.size / sizeof(af_old_trace))
        return false;
    af_trace_upgrade *traces = af_alloc(head.count * sizeof *traces);
    for (size_t i = 0; i < head.count; i++) {
        af_read(&in, &traces[i].old, sizeof traces[i].old);
        traces[i].kind = traces[i].old.names[0];
        if (af_table_has(&world->names.table, traces[i].kind)) /* Else it is refused later. */
            traces[i].act = af_old_act(world, af_text(world, traces[i].kind));
    }
    bool ok = af_upgrade_traces(traces, head.count, who);
    af_stored_bond stored = {
        .bond = {head.subject, head.count, 0, af_alloc(head.count * sizeof(af_trace)), head.temper},
        .accounts = af_accounts_table()};
    for (size_t i = 0; ok && i < head.count; i++) {
        af_trace *trace = &stored.bond.traces[i];
        af_account account;
        *trace = traces[i].new;
        if (trace->account && (ok = af_read(&in, &account, sizeof account) && account.hops &&
                                    account.hops <= AF_HOPS_MAX))
            trace->account = af_accounts_add(&stored.accounts, &account);
    }
    af_buffer room = {0};
    if (ok)
        af_bond_entry_append(out, head.subject,
                             af_bond_pack(&stored.bond, &stored.accounts, &room).bytes);
    af_buffer_free(&room);
    af_stored_bond_free(&stored);
    free(traces);
    return ok && !in.size;
}

static bool upgrade_store(const af_world *world, uint32_t owner, af_reader in, af_buffer *out)
{
    const af_character *character = af_character_find(world, owner);
    if (!character)
        return false;
    af_rememberer who = {af_constants_of(world), &character->traits, world->header.now_ms};
    for (af_reader bond; in.size;)
        if (!af_read_piece(&in, &bond) || !upgrade_bond(world, &who, bond, out))
            return false;
    return true;
}

static bool upgrade_shelf(const af_world *world, uint32_t id, af_reader in, af_buffer *out)
{
    (void)id;
    af_shelf_label label;
    if (!af_read(&in, &label, sizeof label))
        return false;
    af_buffer_append(out, &label, sizeof label);
    return upgrade_store(world, label.owner, in, out);
}

static bool upgrade_absence(const af_world *world, uint32_t id, af_reader in, af_buffer *out)
{
    (void)id;
    uint64_t number;
    af_reader to_world, parcel;
    if (!world->definitions.count || !af_read(&in, &number, sizeof number) ||
        !af_read_piece(&in, &to_world) || !af_read_piece(&in, &parcel) || in.size)
        return false;
    af_buffer_append(out, &number, sizeof number);
    af_piece_append(out, to_world.bytes, to_world.size);
    size_t piece = af_piece_begin(out);
    bool ok = af_upgrade_parcel(world, parcel, out);
    af_piece_end(out, piece);
    return ok;
}

typedef bool item_upgrade(const af_world *world, uint32_t id, af_reader in, af_buffer *out);

static bool upgrade_items(const af_world *world, item_upgrade *upgrade, af_reader in,
                          af_buffer *out)
{
    af_reader item;
    for (uint32_t id; in.size;) {
        if (!af_read_item(&in, &id, &item))
            return false;
        size_t piece = af_item_begin(out, id);
        if (!upgrade(world, id, item, out))
            return false;
        af_piece_end(out, piece);
    }
    return true;
}

static void upgrade_feelings(af_world *world, af_name who)
{
    AF_EACH_FEELING (feeling, af_character_find(world, who))
        af_upgrade_feeling(feeling);
}

static bool is_of_goal(const af_world *world, const af_trace *trace, const void *who)
{
    return af_may_be_of_goal(trace, af_old_act(world, af_text(world, trace->act))) &&
           af_note_find(world, *(const af_name *)who,
                        (af_note){AF_NOTE_MOVED, .moved.goal = trace->act});
}

static void mark(af_world *world, af_name who, af_bond *bond, af_trace *trace, const void *context)
{
    (void)world, (void)who, (void)bond, (void)context;
    trace->of_goal = true;
}

/* Each goal that has been won or lost has a note, and notes are loaded after bonds. */
static void mark_goals(af_world *world, af_name who)
{
    af_revise_bonds(world, who, &(af_revision){is_of_goal, mark, &who});
}

/* For each kind, what is done to an item before it is loaded, and after. */
static const struct {
    item_upgrade *before;
    void (*after)(af_world *world, af_name id);
} steps[AF_RECORD_KINDS] = {
    [AF_RECORD_CHARACTERS] = {.after = upgrade_feelings},
    [AF_RECORD_BOND_STORES] = {.before = upgrade_store},
    [AF_RECORD_SHELVES] = {.before = upgrade_shelf},
    [AF_RECORD_NOTES] = {.after = mark_goals},
    [AF_RECORD_ABSENCES] = {.before = upgrade_absence},
};

static bool load_rewritten(af_world *world, const af_record *old)
{
    af_buffer out = {0};
    bool ok = (old->kind == AF_RECORD_HEADER
                   ? upgrade_header(old->content, &out)
                   : upgrade_items(world, steps[old->kind].before, old->content, &out)) &&
              af_world_load(world, &(af_record){old->kind, old->page, {out.bytes, out.size}});
    af_buffer_free(&out);
    return ok;
}

static bool load(af_world *world, const af_record *old)
{
    if (old->kind >= AF_RECORD_KINDS)
        return false;
    if (old->kind == AF_RECORD_HEADER || steps[old->kind].before)
        return load_rewritten(world, old);
    if (!af_world_load(world, old))
        return false;
    af_reader items = old->content, item;
    for (uint32_t id; steps[old->kind].after && af_read_item(&items, &id, &item);)
        steps[old->kind].after(world, id);
    return true;
}

static bool revise(const af_world *world, AfRequest *request, af_arena *arena)
{
    if (request->kind_case != AF_REQUEST__KIND_TRANSFER ||
        request->transfer->stage_case != AF_TRANSFER__STAGE_ARRIVE)
        return true;
    ProtobufCBinaryData *parcel = &request->transfer->arrive;
    af_buffer out = {0};
    bool ok = world->definitions.count &&
              af_upgrade_parcel(world, (af_reader){parcel->data, parcel->len}, &out);
    if (ok)
        *parcel = (ProtobufCBinaryData){out.size, af_arena_copy(arena, out.bytes, out.size)};
    af_buffer_free(&out);
    return ok;
}

const af_older_format af_format_1 = {load, revise};
