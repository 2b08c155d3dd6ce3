#include "storage/upgrade/old_parcels.h"

#include <string.h>

#include "core/world/notes.h"
#include "core/world/validation.h"
#include "core/world/world.h"
#include "storage/upgrade/old_traces.h"

/* How many pieces of text come before each struct; and, after the body, how many pieces of
 * profiles and groups. */
enum { FEELING_TEXTS = 3, TRACE_TEXTS = 4, PROFILE_PIECES = 4 };

typedef struct {
    af_traits traits;
    af_pad mood;
    int64_t expires_in_ms, condition;
} old_body;

typedef struct {
    const af_world *world;
    af_rememberer who;
    af_arena arena;
    AF_ARRAY(af_reader) goals; /* The names of those that have been won or lost. */
    af_buffer *out;
} upgrade;

/* Takes that many pieces, and gives them as they lie. */
static bool take_pieces(af_reader *in, size_t count, af_reader *taken)
{
    *taken = *in;
    for (af_reader piece; count; count--)
        if (!af_read_piece(in, &piece))
            return false;
    taken->size -= in->size;
    return true;
}

static af_reader first_of(af_reader pieces)
{
    af_reader first = {0};
    af_read_piece(&pieces, &first);
    return first;
}

static bool are_same(af_reader a, af_reader b)
{
    return a.size == b.size && (!a.size || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static void put(const upgrade *u, af_reader bytes)
{
    af_buffer_append(u->out, bytes.bytes, bytes.size);
}

static bool find_goals(upgrade *u, af_reader notes)
{
    for (af_reader texts; notes.size;) {
        af_note note;
        if (!take_pieces(&notes, AF_NOTE_NAMES, &texts) || !af_read(&notes, &note, sizeof note))
            return false;
        if (note.kind == AF_NOTE_MOVED)
            AF_PUSH(&u->goals) = first_of(texts);
    }
    return true;
}

static bool is_goal(const upgrade *u, af_reader name)
{
    AF_EACH (goal, &u->goals)
        if (are_same(*goal, name))
            return true;
    return false;
}

static bool upgrade_feelings(const upgrade *u, af_reader in)
{
    size_t piece = af_piece_begin(u->out);
    for (af_reader texts; in.size;) {
        af_feeling feeling;
        if (!take_pieces(&in, FEELING_TEXTS, &texts) || !af_read(&in, &feeling, sizeof feeling))
            return false;
        af_upgrade_feeling(&feeling);
        put(u, texts);
        af_buffer_append(u->out, &feeling, sizeof feeling);
    }
    af_piece_end(u->out, piece);
    return true;
}

/* What lies before and after a trace's struct: its names, of which the first is its act, the real
 * actor of its deed, and how it was heard of. */
typedef struct {
    af_reader texts, actor, account;
} wrapping;

typedef struct {
    AF_ARRAY(af_trace_upgrade) traces;
    AF_ARRAY(wrapping) wrappings;
} old_bond;

static bool read_trace(upgrade *u, af_reader *in, old_bond *bond)
{
    af_trace_upgrade trace = {0};
    wrapping around;
    if (!take_pieces(in, TRACE_TEXTS, &around.texts) || !take_pieces(in, 1, &around.actor) ||
        !af_read(in, &trace.old, sizeof trace.old) || trace.old.account > AF_HOPS_MAX ||
        !take_pieces(in, trace.old.account, &around.account))
        return false;
    size_t account_size = trace.old.account ? sizeof(af_account) : 0;
    if (!af_read(in, &(af_account){0}, account_size))
        return false;
    around.account.size += account_size;
    af_reader act = first_of(around.texts);
    trace.act = af_old_act(u->world, af_read_text(&u->arena, act));
    while (trace.kind < bond->wrappings.count &&
           !are_same(first_of(bond->wrappings.items[trace.kind].texts), act))
        trace.kind++;
    AF_PUSH(&bond->traces) = trace;
    AF_PUSH(&bond->wrappings) = around;
    return true;
}

static bool upgrade_bond(upgrade *u, af_reader in)
{
    af_reader subject;
    af_temper temper;
    if (!af_read_piece(&in, &subject) || !af_read(&in, &temper, sizeof temper))
        return false;
    old_bond bond = {0};
    bool ok = true;
    while (ok && in.size)
        ok = bond.traces.count < UINT16_MAX && read_trace(u, &in, &bond);
    ok = ok && af_upgrade_traces(bond.traces.items, bond.traces.count, &u->who);
    size_t piece = af_piece_begin(u->out);
    af_piece_append(u->out, subject.bytes, subject.size);
    af_buffer_append(u->out, &temper, sizeof temper);
    for (size_t i = 0; ok && i < bond.traces.count; i++) {
        af_trace_upgrade *trace = &bond.traces.items[i];
        wrapping around = bond.wrappings.items[i];
        trace->new.of_goal =
            af_may_be_of_goal(&trace->new, trace->act) && is_goal(u, first_of(around.texts));
        put(u, around.texts);
        for (size_t name = TRACE_TEXTS; name < AF_TRACE_NAMES; name++)
            af_piece_append(u->out, "", 0);
        put(u, around.actor);
        af_buffer_append(u->out, &trace->new, sizeof trace->new);
        put(u, around.account);
    }
    af_piece_end(u->out, piece);
    free(bond.traces.items);
    free(bond.wrappings.items);
    return ok;
}

static bool upgrade_bonds(upgrade *u, af_reader in)
{
    size_t piece = af_piece_begin(u->out);
    for (af_reader bond; in.size;)
        if (!af_read_piece(&in, &bond) || !upgrade_bond(u, bond))
            return false;
    af_piece_end(u->out, piece);
    return true;
}

bool af_upgrade_parcel(const af_world *world, af_reader parcel, af_buffer *out)
{
    old_body body;
    af_reader in = parcel, name, profiles, feelings, bonds, notes;
    if (!af_read_piece(&in, &name) || !af_read(&in, &body, sizeof body) ||
        !af_body_is_valid(&body.traits, body.mood, body.condition) ||
        !take_pieces(&in, PROFILE_PIECES, &profiles))
        return false;
    /* A parcel's times are counted from when it was packed. */
    upgrade u = {world, {af_constants_of(world), &body.traits, 0}, .out = out};
    put(&u, (af_reader){parcel.bytes, parcel.size - in.size});
    bool ok = af_read_piece(&in, &feelings) && af_read_piece(&in, &bonds) &&
              af_read_piece(&in, &notes) && find_goals(&u, notes) &&
              upgrade_feelings(&u, feelings) && upgrade_bonds(&u, bonds);
    if (ok)
        af_piece_append(out, notes.bytes, notes.size);
    free(u.goals.items);
    af_arena_free(&u.arena);
    return ok;
}
