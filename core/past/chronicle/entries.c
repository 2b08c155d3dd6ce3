#include "core/past/chronicle/entries.h"

#include "core/past/chronicle/wording.h"

af_kept_entry *af_entries_draft(af_entries *entries, const af_incident *incident)
{
    af_kept_entry *draft = entries->draft =
        entries->draft ? entries->draft : af_alloc(sizeof *draft);
    free(draft->text);
    draft->text = NULL;
    draft->time_ms = entries->world->header.now_ms;
    draft->incident = *incident;
    af_incident_keep(&draft->incident, entries->world, &draft->texts);
    return draft;
}

void af_entries_add(af_entries *entries)
{
    uint64_t number = entries->added++;
    if (!entries->limit)
        return;
    if (number < entries->limit)
        AF_PUSH(&entries->ring) = NULL;
    af_kept_entry **place = &entries->ring.items[number % entries->limit], *oldest = *place;
    *place = entries->draft;
    entries->draft = oldest;
}

static uint64_t first_kept(const af_entries *entries)
{
    return entries->added - entries->ring.count;
}

static af_kept_entry *entry_at(const af_entries *entries, uint64_t number)
{
    return entries->ring.items[number % entries->ring.count];
}

static void word(const af_entries *entries, af_kept_entry *entry, af_arena *scratch)
{
    if (!entry->text)
        entry->text = af_copy_text(af_incident_text(entries->world, &entry->incident,
                                                    entry->witness, &entries->unsaid, scratch));
    af_arena_reset(scratch);
}

void af_entries_word(af_entries *entries, bool draft_too)
{
    af_arena scratch = {0};
    for (uint64_t n = AF_GREATER(entries->worded, first_kept(entries)); n < entries->added; n++)
        word(entries, entry_at(entries, n), &scratch);
    entries->worded = entries->added;
    if (draft_too)
        word(entries, entries->draft, &scratch);
    af_arena_free(&scratch);
}

static char *unless_unsaid(const af_entries *entries, const char *text, af_arena *arena)
{
    return af_arena_text(arena, af_holds_unsaid(&entries->unsaid, text) ? "" : text);
}

static void list_people(const af_entries *entries, const af_texts *texts, char ***names,
                        size_t *count, af_arena *arena)
{
    for (size_t i = 0; i < texts->count; i++) {
        if (af_is_unsaid(&entries->unsaid, texts->items[i]))
            continue;
        *names = af_arena_grow(arena, (void *)*names, *count, sizeof **names);
        (*names)[(*count)++] = af_arena_text(arena, texts->items[i]);
    }
}

static AfEntry *message_of(const af_entries *entries, const af_kept_entry *entry, bool with_samples,
                           af_arena *arena)
{
    const af_incident *incident = &entry->incident;
    AfEntry *shown = AF_NEW(arena, entry);
    shown->time_ms = entry->time_ms;
    shown->command = entry->command;
    shown->text = af_arena_text(arena, entry->text);
    shown->kind = (char *)incident->kind;
    shown->act = unless_unsaid(entries, af_part_text(incident, AF_PART_ACT), arena);
    shown->deed_id = unless_unsaid(entries, af_part_text(incident, AF_PART_ID), arena);
    list_people(entries, &incident->parts[AF_PART_BY], &shown->by, &shown->n_by, arena);
    list_people(entries, &incident->parts[AF_PART_ALSO_BY], &shown->by, &shown->n_by, arena);
    list_people(entries, &incident->parts[AF_PART_TO], &shown->to, &shown->n_to, arena);
    if (with_samples) {
        shown->before = af_sample_message(&entry->before, entry->toward, arena);
        shown->after = af_sample_message(&entry->after, entry->toward_after, arena);
    }
    return shown;
}

static void free_entry(af_kept_entry *entry)
{
    if (entry) {
        af_buffer_free(&entry->texts);
        free(entry->text);
    }
    free(entry);
}

void af_entries_hand_over(af_entries *entries, bool with_others_samples, AfChronicle *chronicle,
                          af_arena *arena)
{
    af_entries_word(entries, false);
    chronicle->entries_omitted = first_kept(entries);
    for (uint64_t n = first_kept(entries); n < entries->added; n++) {
        af_kept_entry *entry = entry_at(entries, n);
        AF_APPEND(arena, chronicle, entries) =
            message_of(entries, entry, with_others_samples || !entry->is_of_other, arena);
        free_entry(entry);
    }
    free_entry(entries->draft);
    free((void *)entries->ring.items);
}
