/* Puts aliases into a base. Every id stays as it is. See aliases.h. */
#include <string.h>

#include "core/commands/compile/lifecycle.h"
#include "core/past/aliases/messages.h"
#include "core/past/aliases/parcels.h"
#include "core/world/character.h"
#include "core/world/travel/guests.h"

/* Who uses a label or a set of overrides. */
enum { BY_ALIASED = 1, BY_OTHERS = 2 };

typedef struct {
    const af_aliaser *aliaser;
    af_arena arena;
    af_map aliased; /* The ids of the names that have an alias. */
    af_map kinds;   /* By id: the af_text_kind, where it is no mere name. */
    af_map label_users, overrides_users;
    af_map pages;   /* The ids of the pages of their travels: see guests.h. */
    af_world *seen; /* Only its names are used: the endings of facts, and new texts. */
    af_buffer *out;
} base;

bool af_alias_reads(uint32_t kind)
{
    return kind == AF_RECORD_CHARACTERS || kind == AF_RECORD_NOTES || kind == AF_RECORD_TIMERS ||
           (af_record_holds_text(kind) && kind != AF_RECORD_TICKETS);
}

typedef void item_visitor(base *b, uint32_t id, af_reader item);

static void visit(base *b, af_reader records, af_record_kind kind, item_visitor *visitor)
{
    af_reader item;
    uint32_t id;
    for (af_record record; af_read_record(&records, &record);)
        for (; record.kind == kind && af_read_item(&record.content, &id, &item);
             af_arena_reset(&b->arena))
            visitor(b, id, item);
}

static const char *text_in(base *b, af_reader item)
{
    af_read(&item, &(uint32_t){0}, sizeof(uint32_t));
    return af_read_text(&b->arena, item);
}

static void survey_name(base *b, uint32_t id, af_reader item)
{
    const char *text = text_in(b, item);
    if (af_aliaser_may_change(b->aliaser, item) && af_alias_of(b->aliaser, text))
        af_map_set(&b->aliased, id, 1);
    if (*text == '\t')
        af_map_set(&b->pages, id, BY_OTHERS);
    if (*text == '*' && strlen(text) <= AF_NAME_BYTES_MAX)
        af_name_intern(&b->seen->names, text + 1);
}

static void note_user(const base *b, af_map *users, uint32_t id, af_name user)
{
    af_map_set(users, id,
               af_map_get(users, id) | (af_map_get(&b->aliased, user) ? BY_ALIASED : BY_OTHERS));
}

static void survey_character(base *b, uint32_t id, af_reader item)
{
    af_stored_character stored;
    if (af_character_read(&stored, &item))
        note_user(b, &b->overrides_users, stored.character.overrides, id);
}

static void survey_notes(base *b, uint32_t owner, af_reader item)
{
    for (af_note note; af_read(&item, &note, sizeof note);) {
        if (note.kind == AF_NOTE_LABEL)
            note_user(b, &b->label_users, note.label.text, owner);
        else if (note.kind == AF_NOTE_CARRIED_LABEL)
            note_user(b, &b->label_users, note.carried.text, note.carried.of);
        else if (af_map_get(&b->pages, owner) && note.kind != AF_NOTE_SOURCE &&
                 note.kind != AF_NOTE_HOME && af_map_get(&b->aliased, note.traveller.who))
            af_map_set(&b->pages, owner, BY_ALIASED);
        for (size_t i = 0; i < AF_NOTE_NAMES; i++)
            if (af_note_text_kind(&note, i) != AF_TEXT_NAME)
                af_map_set(&b->kinds, note.names[i], af_note_text_kind(&note, i));
    }
}

/* The facts that a definition declares are among the names too. */
static void survey_definition(base *b, uint32_t id, af_reader item)
{
    (void)id;
    af_reader bytes;
    const AfDefinition *definition =
        af_read_piece(&item, &bytes) && af_aliaser_may_change(b->aliaser, bytes)
            ? af_arena_unpack_trusted(&b->arena, &af_definition__descriptor, bytes.bytes,
                                      bytes.size)
            : NULL;
    for (size_t i = 0; definition && i < definition->n_facts; i++)
        af_name_intern(&b->seen->names, definition->facts[i]->key);
}

static af_text_kind kind_of(const base *b, af_name id, const char *text)
{
    const char *ending = strrchr(text, '.');
    if (af_map_get(&b->aliased, id))
        return AF_TEXT_NAME;
    if (af_map_get(&b->kinds, id))
        return af_map_get(&b->kinds, id);
    return ending && (af_name_find(&b->seen->names, ending) || af_name_find(&b->seen->names, text))
               ? AF_TEXT_FACT
               : AF_TEXT_KEPT;
}

/* NULL if it stays. */
static const char *new_text(base *b, af_name id, af_reader item)
{
    if (af_map_get(&b->label_users, id) == BY_ALIASED)
        return AF_STAND_IN;
    if (af_map_get(&b->pages, id) == BY_ALIASED) /* It is named by a hash of the name. */
        return af_book_spare_page(id, &b->arena);
    if (!af_aliaser_may_change(b->aliaser, item))
        return NULL;
    const char *old = text_in(b, item);
    const char *text = af_alias_text(b->aliaser, kind_of(b, id, old), old, &b->arena);
    if (!text)
        return NULL;
    /* Two wants may have differed only in their quotes, and no two names may be the same. */
    while (af_name_find(&b->seen->names, text))
        text = af_arena_printf(&b->arena, "%s ", text);
    if (strlen(text) > AF_NAME_BYTES_MAX)
        return AF_STAND_IN;
    af_name_intern(&b->seen->names, text);
    return text;
}

static void copy_name(base *b, uint32_t id, af_reader item)
{
    const char *text = item.size > sizeof(uint32_t) ? new_text(b, id, item) : NULL;
    af_buffer_append(b->out, item.bytes, text ? sizeof(uint32_t) : item.size);
    if (text)
        af_buffer_append(b->out, text, strlen(text));
}

/* What follows the message is only for the SQL views, which show no past. */
static void copy_message(base *b, const ProtobufCMessageDescriptor *type, af_reader item,
                         bool is_theirs)
{
    af_reader bytes;
    if (!(is_theirs || af_aliaser_may_change(b->aliaser, item)) || !af_read_piece(&item, &bytes)) {
        af_buffer_append(b->out, item.bytes, item.size);
        return;
    }
    size_t piece = af_piece_begin(b->out);
    af_alias_encoded(b->aliaser, type, bytes, is_theirs, b->out);
    af_piece_end(b->out, piece);
}

static void copy_definition(base *b, uint32_t id, af_reader item)
{
    (void)id;
    copy_message(b, &af_definition__descriptor, item, false);
}

static void copy_overrides(base *b, uint32_t id, af_reader item)
{
    copy_message(b, &af_profile__descriptor, item,
                 af_map_get(&b->overrides_users, id) == BY_ALIASED);
}

static void copy_notes(base *b, uint32_t owner, af_reader item)
{
    for (af_note note; af_read(&item, &note, sizeof note);) {
        if (note.kind == AF_NOTE_LABEL && af_map_get(&b->aliased, owner))
            note.label.text = 0;
        if (note.kind == AF_NOTE_CARRIED_LABEL && af_map_get(&b->aliased, note.carried.of))
            note.carried.text = 0;
        af_buffer_append(b->out, &note, sizeof note);
    }
}

/* A timer's order is a hash of its subject's name, by which a guess could be confirmed. */
static void copy_timer(base *b, uint32_t id, af_reader item)
{
    (void)id;
    af_timer timer = {0};
    af_read(&item, &timer, sizeof timer);
    if (af_map_get(&b->aliased, timer.subject))
        timer.order = timer.kind;
    af_buffer_append(b->out, &timer, sizeof timer);
}

/* Its number, the world that it has gone to, and the parcel. */
static void copy_absence(base *b, uint32_t id, af_reader item)
{
    (void)id;
    af_reader rest = item, to_world, parcel;
    if (!af_read(&rest, &(uint64_t){0}, sizeof(uint64_t)) || !af_read_piece(&rest, &to_world))
        return;
    af_buffer_append(b->out, item.bytes, item.size - rest.size);
    size_t piece = af_piece_begin(b->out);
    if (af_read_piece(&rest, &parcel))
        af_alias_parcel(b->aliaser, parcel, b->out);
    af_piece_end(b->out, piece);
}

static void copy_record(base *b, af_record record)
{
    static item_visitor *const copiers[AF_RECORD_KINDS] = {
        [AF_RECORD_NAMES] = copy_name,          [AF_RECORD_DEFINITION] = copy_definition,
        [AF_RECORD_OVERRIDES] = copy_overrides, [AF_RECORD_NOTES] = copy_notes,
        [AF_RECORD_ABSENCES] = copy_absence,    [AF_RECORD_TIMERS] = copy_timer};
    item_visitor *copy = record.kind < AF_RECORD_KINDS ? copiers[record.kind] : NULL;
    size_t begun = af_record_begin(b->out, record.kind, record.page);
    af_reader item;
    for (uint32_t id; copy && af_read_item(&record.content, &id, &item);
         af_arena_reset(&b->arena)) {
        size_t piece = af_item_begin(b->out, id);
        copy(b, id, item);
        af_piece_end(b->out, piece);
    }
    af_buffer_append(b->out, record.content.bytes, record.content.size);
    af_piece_end(b->out, begun);
}

bool af_alias_records(af_aliaser *aliaser, af_reader records, af_buffer *changed)
{
    if (!af_aliaser_may_change(aliaser, records))
        return false;
    base b = {aliaser, .seen = af_world_create("", aliaser->world->names.key), .out = changed};
    visit(&b, records, AF_RECORD_NAMES, survey_name);
    visit(&b, records, AF_RECORD_DEFINITION, survey_definition);
    visit(&b, records, AF_RECORD_CHARACTERS, survey_character);
    visit(&b, records, AF_RECORD_NOTES, survey_notes);
    size_t start = changed->size;
    af_record record;
    for (af_reader rest = records; af_read_record(&rest, &record);)
        copy_record(&b, record);
    bool differs = changed->size - start != records.size ||
                   memcmp(changed->bytes + start, records.bytes, records.size) != 0;
    changed->size = differs ? changed->size : start;
    af_map *maps[] = {&b.aliased, &b.kinds, &b.label_users, &b.overrides_users, &b.pages};
    for (size_t i = 0; i < AF_COUNT(maps); i++)
        af_map_free(maps[i]);
    af_world_destroy(b.seen);
    af_arena_free(&b.arena);
    return differs;
}
