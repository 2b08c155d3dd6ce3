#include "core/past/aliases/parcels.h"

#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/past/aliases/messages.h"
#include "core/world/deed_ids.h"

typedef struct {
    const af_aliaser *aliaser;
    af_buffer *out;
    af_arena arena;
    bool is_theirs; /* The traveller itself has an alias. */
} copier;

/* Copies one item from the front. False if there is none. */
typedef bool item_copier(copier *c, af_reader *in);

static bool copy_bytes(copier *c, af_reader *in, void *value, size_t size)
{
    if (!af_read(in, value, size))
        return false;
    af_buffer_append(c->out, value, size);
    return true;
}

static void put_text(copier *c, af_text_kind kind, af_reader bytes)
{
    const char *text = af_alias_text(c->aliaser, kind, af_read_text(&c->arena, bytes), &c->arena);
    if (text) /* A fact's ending may leave no room for the alias. */
        af_piece_append(c->out, text, strnlen(text, AF_NAME_BYTES_MAX));
    else
        af_piece_append(c->out, bytes.bytes, bytes.size);
}

static bool copy_name(copier *c, af_reader *in)
{
    af_reader name;
    if (!af_read_piece(in, &name))
        return false;
    put_text(c, AF_TEXT_NAME, name);
    return true;
}

static bool copy_names(copier *c, af_reader *in, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = copy_name(c, in);
    return ok;
}

/* A piece that is a list of items. */
static bool copy_list(copier *c, af_reader *in, item_copier *copy)
{
    af_reader items;
    if (!af_read_piece(in, &items))
        return false;
    size_t piece = af_piece_begin(c->out);
    bool ok = true;
    while (ok && items.size)
        ok = copy(c, &items);
    af_piece_end(c->out, piece);
    return ok;
}

static bool copy_profile(copier *c, af_reader *in)
{
    af_reader keys;
    if (!af_read_piece(in, &keys))
        return false;
    size_t piece = af_piece_begin(c->out);
    af_alias_encoded(c->aliaser, &af_profile__descriptor, keys, c->is_theirs, c->out);
    af_piece_end(c->out, piece);
    return true;
}

static bool copy_feeling(copier *c, af_reader *in)
{
    return copy_names(c, in, 3) && copy_bytes(c, in, &(af_feeling){0}, sizeof(af_feeling));
}

static bool copy_trace(copier *c, af_reader *in)
{
    af_trace trace;
    if (!copy_names(c, in, AF_TRACE_NAMES + 1) || !copy_bytes(c, in, &trace, sizeof trace))
        return false;
    size_t hops = trace.account & ~(uint32_t)AF_WITH_PARTIES;
    bool ok = !hops ||
              (copy_names(c, in, hops) && copy_bytes(c, in, &(af_account){0}, sizeof(af_account)));
    if (!(trace.account & AF_WITH_PARTIES))
        return ok;
    ok = ok && copy_bytes(c, in, &(uint32_t){0}, sizeof(uint32_t));
    for (af_part part = 0; part < AF_PARTS; part++)
        ok = ok && copy_list(c, in, copy_name);
    return ok;
}

static bool copy_whole_bond(copier *c, af_reader *in)
{
    bool ok = copy_name(c, in) && copy_bytes(c, in, &(af_temper){0}, sizeof(af_temper));
    while (ok && in->size)
        ok = copy_trace(c, in);
    return ok;
}

static bool copy_bond(copier *c, af_reader *in)
{
    return copy_list(c, in, copy_whole_bond);
}

af_text_kind af_note_text_kind(const af_note *note, size_t place)
{
    if (note->kind == AF_NOTE_LABEL ||
        (note->kind == AF_NOTE_CARRIED_LABEL && &note->names[place] == &note->carried.text))
        return AF_TEXT_KEPT;
    if (note->kind == AF_NOTE_GOAL && &note->names[place] == &note->goal.want)
        return AF_TEXT_WANT;
    return note->kind == AF_NOTE_CARE && &note->names[place] == &note->care.fact ? AF_TEXT_FACT
                                                                                 : AF_TEXT_NAME;
}

static bool copy_note(copier *c, af_reader *in)
{
    af_reader names[AF_NOTE_NAMES];
    af_note note;
    for (size_t i = 0; i < AF_NOTE_NAMES; i++)
        if (!af_read_piece(in, &names[i]))
            return false;
    if (!af_read(in, &note, sizeof note))
        return false;
    if (c->is_theirs && note.kind == AF_NOTE_LABEL)
        names[0].size = 0;
    if (note.kind == AF_NOTE_CARRIED_LABEL &&
        af_alias_of(c->aliaser, af_read_text(&c->arena, names[0])))
        names[1].size = 0;
    for (size_t i = 0; i < AF_NOTE_NAMES; i++)
        put_text(c, af_note_text_kind(&note, i), names[i]);
    af_buffer_append(c->out, &note, sizeof note);
    return true;
}

/* A parcel may be no more than a name. */
void af_alias_parcel(const af_aliaser *aliaser, af_reader parcel, af_buffer *out)
{
    static item_copier *const lists[] = {copy_name, copy_name, copy_feeling, copy_bond, copy_note};
    copier c = {aliaser, .out = out};
    const char *name = af_parcel_name(parcel, &c.arena);
    c.is_theirs = name && af_alias_of(aliaser, name);
    bool ok = copy_name(&c, &parcel) &&
              copy_bytes(&c, &parcel, &(af_parcel_body){0}, sizeof(af_parcel_body));
    for (int profiles = 2; ok && profiles; profiles--)
        ok = copy_profile(&c, &parcel);
    for (size_t i = 0; ok && i < AF_COUNT(lists); i++)
        ok = copy_list(&c, &parcel, lists[i]);
    af_buffer_append(out, parcel.bytes, parcel.size);
    af_arena_free(&c.arena);
}
