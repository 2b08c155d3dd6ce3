#include "storage/views/character_rows.h"

#include <math.h>
#include <string.h>

#include "core/world/mood.h"

#define AXES(pad) AF_REAL((pad).axis[0]), AF_REAL((pad).axis[1]), AF_REAL((pad).axis[2])

static void list_feeling(af_row_writer *writer, const af_feeling *feeling)
{
    af_buffer *text = &writer->text;
    const char *pieces[] = {text->size > 1 ? ",[\"" : "[\"",
                            writer->emotions[feeling->emotion].text, "\""};
    int64_t numbers[] = {feeling->decay,
                         feeling->onset_ms,
                         af_feeling_life_ms(feeling),
                         lrint(feeling->peak * 1e7),
                         lrint(feeling->floor * 1e7 / AF_FLOOR_SCALE),
                         feeling->cause,
                         af_feeling_cause(feeling).by,
                         af_feeling_toward(feeling)};
    for (size_t i = 0; i < AF_COUNT(pieces); i++)
        af_buffer_append(text, pieces[i], strlen(pieces[i]));
    for (size_t i = 0; i < AF_COUNT(numbers); i++)
        af_row_list_number(text, numbers[i]);
    af_buffer_append(text, "]", 1);
}

/* Leaves them in writer->text, and returns the first step of the mood with none of them live. */
static int64_t list_feelings(af_row_writer *writer, const af_stored_character *stored)
{
    af_buffer *text = &writer->text;
    int64_t calm_ms = stored->character.next_step_ms;
    text->size = 0;
    af_buffer_append(text, "[", 1);
    AF_EACH_FEELING (feeling, &stored->character) {
        if (feeling->is_prospect)
            continue;
        calm_ms =
            AF_GREATER(calm_ms, af_mood_step_after(&stored->nature, af_feeling_end(feeling) - 1));
        if (af_feeling_is_live(feeling, writer->now_ms))
            list_feeling(writer, feeling);
    }
    af_buffer_append(text, "]", 1);
    return calm_ms;
}

static void write_character(af_row_writer *writer, uint64_t id, af_reader item)
{
    af_stored_character stored;
    if (!af_character_read(&stored, &item))
        return;
    const af_model *model = &writer->stored.model;
    const af_nature *nature = &stored.nature;
    const float *traits = stored.character.traits.trait;
    int64_t calm_ms = list_feelings(writer, &stored);
    af_pad mood = af_mood_at(model, nature, &stored.character, writer->now_ms);
    af_pad calm = af_mood_at(model, nature, &stored.character, calm_ms - 1);
    af_pad home = af_home_mood(model, &stored.character);
    af_word decay = af_word_of(&af_decay__descriptor, nature->decay);
    writer->is_inexact |= calm_ms > writer->now_ms;
    AF_ROWS(
        writer,
        "INSERT OR REPLACE INTO shown_characters VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        AF_INT(id), AF_INT(writer->page), AF_INT(stored.character.overrides),
        AF_INT(stored.archetype), AF_REAL(traits[0]), AF_REAL(traits[1]), AF_REAL(traits[2]),
        AF_REAL(traits[3]), AF_REAL(traits[4]), AF_INT(nature->lifetime_ms), AF_TEXT(decay.text),
        AF_REAL(nature->influence), AF_REAL(nature->baseline), AF_INT(nature->step_ms),
        AF_INT(nature->inertia_ms), AF_INT(nature->half_life_ms), AF_INT(writer->now_ms),
        AXES(mood), AF_INT(calm_ms), AXES(calm), AXES(home),
        AF_TEXT_OF(writer->text.bytes, writer->text.size), AF_INT(stored.character.condition));
}

static void erase_character(af_row_writer *writer, uint64_t id)
{
    AF_ROWS(writer, "DELETE FROM shown_characters WHERE world = ? AND id = ?", AF_INT(id));
}

const af_row_kind af_character_rows = {write_character, erase_character, NULL};
