#include "core/commands/cast/parcel.h"

#include <string.h>

#include "core/commands/cast/carried_labels.h"
#include "core/commands/cast/spawning.h"
#include "core/commands/compile/resolve.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/memory/away.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/ties.h"
#include "core/rules/memory/truces.h"
#include "core/rules/social/gossip.h"
#include "core/rules/social/inheritance.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "core/world/notes.h"
#include "core/world/travel/guests.h"
#include "core/world/validation.h"
#include "proto/wire/check.h"

enum { BYTES_PER_UNIT = 16, UNITS_PER_BOND = 32 };

typedef struct {
    const af_world *world;
    int64_t origin_ms;
    af_buffer *out;
} packer;

/* Writes their texts, and blanks the ids, ready for the struct that holds them to be written. */
static void put_names(const packer *p, af_name *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *text = af_text(p->world, names[i]);
        af_piece_append(p->out, text, strlen(text));
        names[i] = 0;
    }
}

static void put_parties(const packer *p, const af_parties *parties)
{
    af_buffer_append(p->out, &parties->alleged, sizeof parties->alleged);
    for (af_part part = 0; part < AF_PARTS; part++) {
        size_t piece = af_piece_begin(p->out);
        AF_EACH (name, &parties->names[part])
            put_names(p, &(af_name){*name}, 1);
        af_piece_end(p->out, piece);
    }
}

static void put_trace(const packer *p, af_trace trace)
{
    af_account account = trace.account ? *af_account_of(p->world, &trace) : (af_account){0};
    af_deed_id deed = trace.id ? *af_deed_id_find(p->world, trace.id) : (af_deed_id){0};
    put_names(p, trace.names, AF_COUNT(trace.names));
    put_names(p, &deed.actor, 1);
    af_trace_freeze(&trace, false, p->world->header.now_ms); /* Each world says who is away. */
    trace.weighed_ms -= p->origin_ms;
    trace.learnt_ms -= p->origin_ms;
    trace.account = account.hops | (deed.parties ? AF_WITH_PARTIES : 0);
    af_buffer_append(p->out, &trace, sizeof trace);
    if (account.hops) {
        put_names(p, account.tellers, account.hops);
        account.happened_ms -= p->origin_ms;
        af_buffer_append(p->out, &account, sizeof account);
    }
    if (deed.parties)
        put_parties(p, deed.parties);
}

static void put_bond(const af_bond *bond, void *context)
{
    const packer *p = context;
    size_t piece = af_piece_begin(p->out);
    put_names(p, &(af_name){bond->subject}, 1);
    af_temper temper = bond->temper;
    if (temper.bouts && af_bonds_are_frozen(p->world, bond->subject))
        temper = af_temper_now(p->world, bond);
    temper.at_ms -= p->origin_ms;
    af_buffer_append(p->out, &temper, sizeof temper);
    AF_EACH_TRACE (trace, bond)
        put_trace(p, *trace);
    af_piece_end(p->out, piece);
}

void af_parcel_append_notes(const af_world *world, af_name owner, int64_t origin_ms, af_buffer *out)
{
    const af_notes *notes = af_notes_of(world, owner);
    size_t piece = af_piece_begin(out);
    AF_EACH (original, notes) {
        af_note note = *original;
        put_names(&(packer){world, origin_ms, out}, note.names, AF_NOTE_NAMES);
        note.at_ms -= origin_ms;
        af_buffer_append(out, &note, sizeof note);
    }
    af_piece_end(out, piece);
}

void af_parcel_append_life(const af_world *world, af_name who, int64_t origin_ms, af_buffer *out)
{
    packer p = {world, origin_ms, out};
    size_t piece = af_piece_begin(out);
    AF_EACH_FEELING (original, af_character_find(world, who)) {
        af_feeling feeling = *original;
        af_cause cause = af_feeling_cause(&feeling);
        put_names(&p, (af_name[]){cause.name, cause.by, af_feeling_toward(&feeling)}, 3);
        memset(feeling.names, 0, af_feeling_name_count(&feeling) * sizeof(af_name));
        feeling.onset_ms -= origin_ms;
        af_buffer_append(out, &feeling, sizeof feeling);
    }
    af_piece_end(out, piece);
    piece = af_piece_begin(out);
    af_bonds_visit(world, who, put_bond, &p);
    af_piece_end(out, piece);
}

static void put_profile(af_buffer *out, const AfProfile *profile)
{
    size_t piece = af_piece_begin(out);
    af_buffer_pack(out, &profile->base);
    af_piece_end(out, piece);
}

/* Those that it is in, then those of its profile that it has left. */
static void put_groups(const packer *p, af_name who)
{
    size_t piece = af_piece_begin(p->out);
    AF_EACH_DIRECT_MEMBERSHIP (membership, p->world, who)
        put_names(p, &(af_name){membership->group}, 1);
    af_piece_end(p->out, piece);
    piece = af_piece_begin(p->out);
    AF_EACH (group, &af_profile_of(p->world, af_character_find(p->world, who))->groups)
        if (!af_is_direct_member(p->world, *group, who))
            put_names(p, &(af_name){*group}, 1);
    af_piece_end(p->out, piece);
}

bool af_afford_packing(af_world *world, af_name who)
{
    return af_afford(world, (int64_t)af_ties_cost(world, who)) &&
           af_afford(world,
                     UNITS_PER_BOND * (int64_t)(4 + af_bonds_count(af_bonds_of(world, who))));
}

void af_parcel_copy(const af_world *world, af_name who, af_buffer *out)
{
    const af_character *character = af_character_find(world, who);
    int64_t now_ms = world->header.now_ms, expiry_ms = af_timer_due(world, AF_TIMER_EXPIRY, who);
    packer p = {world, now_ms, out};
    put_names(&p, &(af_name){who}, 1);
    af_pad mood = af_mood_at(&world->definition->model, &af_profile_of(world, character)->nature,
                             character, now_ms);
    af_parcel_body own = {character->traits, mood, expiry_ms == AF_NEVER ? 0 : expiry_ms - now_ms,
                          character->condition};
    af_buffer_append(out, &own, sizeof own);

    /* Its own keys and, for a world that lacks its archetype, all that they come to. */
    af_arena arena = {0};
    const AfProfile *keys = af_overrides_keys(world, character->overrides, &arena);
    const af_archetype *parent = af_catalog_get(&world->definition->archetypes,
                                                af_name_find(&world->names, keys->archetype));
    put_profile(out, keys);
    put_profile(out, af_inherit(&arena, parent ? parent : &world->definition->plain, keys));
    af_arena_free(&arena);

    put_groups(&p, who);
    af_parcel_append_life(world, who, now_ms, out);
    af_parcel_append_notes(world, who, now_ms, out);
}

void af_parcel_pack(af_world *world, af_name who, af_buffer *out)
{
    af_self_open(world, who);
    af_parcel_copy(world, who, out);
}

typedef struct {
    af_world *world;
    af_name who;
    af_arena arena;
    af_ids held;
    af_notes abroad;  /* Its groups that this world lacks. */
    const char *copy; /* In a copy's report: its own name, which stands for `who`. */
} unpacker;

static char *get_text(af_reader *in, af_arena *arena)
{
    af_reader piece;
    if (!af_read_piece(in, &piece) || piece.size > AF_NAME_BYTES_MAX)
        return NULL;
    char *text = af_arena_alloc(arena, piece.size + 1);
    size_t size = piece.size;
    af_read(&piece, text, size);
    return strlen(text) == size ? text : NULL;
}

char *af_parcel_name(af_reader parcel, af_arena *arena)
{
    return get_text(&parcel, arena);
}

bool af_parcel_is_only_a_name(af_reader parcel)
{
    af_reader name;
    return af_read_piece(&parcel, &name) && !parcel.size;
}

static bool get_names(unpacker *u, af_reader *in, af_name *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *text = get_text(in, &u->arena);
        if (!text)
            return false;
        if (u->copy && strcmp(text, u->copy) == 0)
            text = af_text(u->world, u->who);
        names[i] = af_name_keep(&u->world->names, &u->held, text);
        af_act_put_to_use(u->world, text); /* It may name a standard act. */
    }
    return true;
}

/* From the parcel's time to the world's. */
static bool rebase(const unpacker *u, int64_t *ms)
{
    return !__builtin_add_overflow(*ms, u->world->header.now_ms, ms);
}

static bool read_feelings(unpacker *u, af_reader in, af_feeling *feelings, size_t *count)
{
    for (af_name names[3]; in.size; ++*count) {
        af_feeling *feeling = &feelings[*count];
        if (*count == AF_ENTRIES_MAX || !get_names(u, &in, names, 3) ||
            !af_read(&in, feeling, sizeof *feeling) || !rebase(u, &feeling->onset_ms))
            return false;
        memcpy(feeling->names, names, af_feeling_name_count(feeling) * sizeof(af_name));
    }
    return af_feelings_are_valid(u->world, feelings, *count);
}

static bool get_feelings(unpacker *u, af_reader in)
{
    af_feeling feelings[AF_ENTRIES_MAX] = {0};
    size_t count = 0;
    if (!read_feelings(u, in, feelings, &count))
        return false;
    af_self self = af_self_open(u->world, u->who);
    for (size_t i = 0; i < count; i++)
        af_self_add(&self, &feelings[i]);
    af_character_limit_lives(self.character, &self.profile->nature, self.now_ms);
    return true;
}

/* A group that this world lacks is noted, for the next world that has it. */
static void get_membership(unpacker *u, af_name group, bool is_in)
{
    if (af_is_group(u->world, group))
        (is_in ? af_group_join : af_group_leave)(u->world, group, u->who);
    else if (group)
        AF_PUSH(&u->abroad) =
            (af_note){AF_NOTE_ABROAD, .has_left = !is_in, .membership.group = group};
}

static bool get_notes(unpacker *u, af_reader *parcel)
{
    af_reader in;
    if (!af_read_piece(parcel, &in))
        return false;
    af_notes_remove(u->world, u->who, NULL, NULL);
    while (in.size) {
        af_name names[AF_NOTE_NAMES];
        af_note note;
        if (!get_names(u, &in, names, AF_NOTE_NAMES) || !af_read(&in, &note, sizeof note) ||
            !rebase(u, &note.at_ms) || !af_note_is_valid(u->world, &note) ||
            af_book_place_of(note.kind))
            return false;
        memcpy(note.names, names, sizeof names);
        if (note.kind == AF_NOTE_ABROAD)
            get_membership(u, note.membership.group, !note.has_left);
        else
            af_note_append(u->world, u->who, &note);
    }
    AF_EACH (note, &u->abroad)
        af_note_put(u->world, u->who, *note);
    return true;
}

/* With no id, they are passed over. */
static bool get_parties(unpacker *u, af_reader *in, af_name id, bool is_fresh)
{
    uint32_t alleged;
    if (!af_read(in, &alleged, sizeof alleged))
        return false;
    if (id && is_fresh)
        af_deed_id_set_alleged(u->world, id, alleged);
    for (af_part part = 0; part < AF_PARTS; part++) {
        af_reader names;
        if (!af_read_piece(in, &names))
            return false;
        for (af_name name; id && get_names(u, &names, &name, 1);)
            af_deed_id_add(u->world, id, part, name);
    }
    return true;
}

static bool read_trace(unpacker *u, af_reader *in, af_loose_trace *loose)
{
    af_world *world = u->world;
    af_name names[AF_TRACE_NAMES + 1], tellers[AF_HOPS_MAX] = {0};
    af_trace trace;
    af_account account = {0};
    if (!get_names(u, in, names, AF_COUNT(names)) || !names[0] ||
        !af_read(in, &trace, sizeof trace))
        return false;
    bool has_parties = trace.account & AF_WITH_PARTIES;
    trace.account &= ~(uint32_t)AF_WITH_PARTIES;
    if (trace.account > AF_HOPS_MAX || !get_names(u, in, tellers, trace.account) ||
        (trace.account && !af_read(in, &account, sizeof account)))
        return false;
    memcpy(trace.names, names, sizeof trace.names);
    memcpy(account.tellers, tellers, sizeof tellers);
    account.hops = trace.account;
    if (!rebase(u, &account.happened_ms) || !rebase(u, &trace.weighed_ms) ||
        !rebase(u, &trace.learnt_ms) || !af_trace_is_valid(world, &trace, &account))
        return false;
    const af_act *act = af_act_of(world->definition, &trace);
    if (act)
        af_trace_follow_act(&trace, act, af_constants_of(world),
                            &af_character_find(world, u->who)->traits, world->header.now_ms);
    af_deed_id deed = {.act = trace.act, .actor = names[AF_TRACE_NAMES]};
    if (trace.id && !(u->copy && trace.is_inherited) && af_deed_id_fits(world, trace.id, deed))
        af_deed_id_set(world, trace.id, deed);
    else
        trace.id = 0; /* It names another deed here, or this trace will not be kept. */
    bool is_fresh = !af_index_get(&world->derived.knowers, trace.id)->count;
    if (has_parties && !get_parties(u, in, trace.id, is_fresh))
        return false;
    if (!trace.id && trace.state == AF_TRACE_FAINT)
        trace.state = AF_TRACE_OLDER;
    trace.account = 0;
    *loose = (af_loose_trace){trace, account};
    return true;
}

static bool get_trace(unpacker *u, af_reader *in, af_bond *bond)
{
    af_loose_trace loose;
    if (!read_trace(u, in, &loose))
        return false;
    af_bond_add(u->world, u->who, bond, &loose.trace, loose.account.hops ? &loose.account : NULL);
    return true;
}

static bool read_bond_head(unpacker *u, af_reader *in, af_name *subject, af_temper *temper)
{
    return get_names(u, in, subject, 1) && af_read(in, temper, sizeof *temper) &&
           rebase(u, &temper->at_ms) && af_temper_is_valid(u->world, temper);
}

static bool get_bonds(unpacker *u, af_reader in)
{
    bool ok = true;
    for (af_reader piece; ok && af_read_piece(&in, &piece);) {
        af_name subject;
        af_temper temper;
        if (!read_bond_head(u, &piece, &subject, &temper))
            return false;
        AF_BOND_SCOPE(u->world);
        af_bond *bond = af_bond_open(u->world, u->who, subject);
        bond->temper = temper;
        while (ok && piece.size)
            ok = bond->count < UINT16_MAX && get_trace(u, &piece, bond);
        af_bond_close(u->world, u->who, bond);
    }
    return ok && !in.size;
}

static AfProfile *get_profile(af_reader *in, af_arena *arena)
{
    af_reader piece;
    af_error error;
    if (!af_read_piece(in, &piece))
        return NULL;
    AfProfile *profile =
        af_arena_unpack_trusted(arena, &af_profile__descriptor, piece.bytes, piece.size);
    return profile && af_check_message(&profile->base, &error) ? profile : NULL;
}

const AfProfile *af_parcel_keys(af_reader parcel, af_arena *arena)
{
    return get_text(&parcel, arena) &&
                   af_read(&parcel, &(af_parcel_body){0}, sizeof(af_parcel_body))
               ? get_profile(&parcel, arena)
               : NULL;
}

/* The first of these keys that hold here, with the traits that the character has always had. */
static uint32_t choose_overrides(unpacker *u, AfProfile *const *choices, size_t count,
                                 const af_traits *traits)
{
    af_world *world = u->world;
    af_error error;
    uint32_t overrides = 0;
    for (size_t i = 0; i < count && !overrides; i++) {
        if (!(overrides = af_overrides_make(world, choices[i], false, &error)))
            continue;
        af_traits given = af_resolved_traits(world, world->definition,
                                             &af_overrides_at(world, overrides)->resolved, u->who);
        if (!af_traits_equal(&given, traits)) {
            af_traits_pin(choices[i], traits, &u->arena);
            af_overrides_release(world, overrides);
            overrides = af_overrides_make(world, choices[i], false, &error);
        }
    }
    return overrides;
}

static bool get_character(unpacker *u, af_reader *in, bool travelled)
{
    af_world *world = u->world;
    af_parcel_body own;
    AfProfile *choices[2];
    af_reader groups, left;
    af_error error;
    if (!get_text(in, &u->arena) || !af_read(in, &own, sizeof own) ||
        !af_body_is_valid(&own.traits, own.mood, own.condition) || own.expires_in_ms < 0 ||
        own.expires_in_ms > AF_TIME_MS_MAX || !(choices[0] = get_profile(in, &u->arena)) ||
        !(choices[1] = get_profile(in, &u->arena)) || !af_read_piece(in, &groups) ||
        !af_read_piece(in, &left))
        return false;
    const AfProfile *authored = af_authored_profile(
        af_definition_authored(world->definition, &u->arena), af_text(world, u->who), &u->arena);
    uint32_t overrides = authored ? af_overrides_make(world, authored, false, &error)
                                  : choose_overrides(u, choices, 2, &own.traits);
    if (!overrides)
        return false;
    if (af_character_find(world, u->who))
        af_cast_remove(world, u->who);
    af_cast_add(world, u->who, overrides, !authored);
    af_overrides_release(world, overrides);
    af_self self = af_self_open(world, u->who);
    self.character->mood = own.mood;
    self.character->condition = own.condition;
    if (own.expires_in_ms)
        af_timer_set(world, AF_TIMER_EXPIRY, u->who, self.now_ms + own.expires_in_ms);
    for (af_name group; get_names(u, &groups, &group, 1);)
        get_membership(u, group, true);
    for (size_t i = 0; travelled && i < self.profile->groups.count; i++)
        af_group_join(world, self.profile->groups.items[i], u->who);
    for (af_name group; get_names(u, &left, &group, 1);)
        get_membership(u, group, false);
    return true;
}

bool af_parcel_unpack(af_world *world, af_reader parcel, const char *name, bool travelled)
{
    unpacker u = {.world = world};
    u.who = af_name_keep(&world->names, &u.held, name);
    af_reader feelings, bonds;
    bool ok = get_character(&u, &parcel, travelled) && af_read_piece(&parcel, &feelings) &&
              af_read_piece(&parcel, &bonds) && get_feelings(&u, feelings) &&
              get_bonds(&u, bonds) && get_notes(&u, &parcel);
    if (ok) {
        if (travelled) {
            af_ties_arrive(world, u.who);
            af_labels_arrive(world, u.who);
        }
        af_memory_trim(world, u.who);
        af_gossip_resume(world, u.who);
        af_condition_resume(world, u.who);
        af_truces_review(world, u.who);
        af_away_settle(world, u.who);
    }
    free(u.abroad.items);
    af_names_release(&world->names, &u.held);
    af_arena_free(&u.arena);
    return ok;
}

static bool bequeath_bond(unpacker *u, af_reader in, af_legacy *legacy)
{
    bool ok = read_bond_head(u, &in, &legacy->subject, &legacy->temper);
    legacy->traces.count = 0;
    for (af_loose_trace loose; ok && in.size;)
        if ((ok = legacy->traces.count < UINT16_MAX && read_trace(u, &in, &loose)))
            AF_PUSH(&legacy->traces) = loose;
    if (ok)
        af_legacy_take(u->world, u->who, legacy);
    AF_EACH (loose, &legacy->traces)
        if (loose->trace.id)
            af_deed_id_review(u->world, loose->trace.id);
    return ok;
}

bool af_parcel_bequeath(af_world *world, af_reader parcel, af_name who, int64_t copied_ms)
{
    enum { OWN_KEYS, ALL_KEYS, GROUPS, GROUPS_LEFT, FEELINGS, BONDS, PIECES };
    unpacker u = {.world = world, .who = who};
    af_feeling feelings[AF_ENTRIES_MAX] = {0};
    af_legacy legacy = {.feelings = feelings, .copied_ms = copied_ms};
    af_reader pieces[PIECES];
    bool ok = (u.copy = get_text(&parcel, &u.arena)) &&
              af_read(&parcel, &(af_parcel_body){0}, sizeof(af_parcel_body));
    for (size_t i = 0; i < PIECES; i++)
        ok = ok && af_read_piece(&parcel, &pieces[i]);
    ok = ok && read_feelings(&u, pieces[FEELINGS], feelings, &legacy.feeling_count);
    for (af_reader bond; ok && af_read_piece(&pieces[BONDS], &bond);)
        ok = bequeath_bond(&u, bond, &legacy);
    af_gossip_resume(world, who);
    free(legacy.traces.items);
    af_names_release(&world->names, &u.held);
    af_arena_free(&u.arena);
    return ok;
}

bool af_afford_unpacking(af_world *world, size_t size)
{
    return af_afford(world, (int64_t)(size / BYTES_PER_UNIT + world->definition->authored.size));
}
