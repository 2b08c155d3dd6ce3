#include "storage/views/character_rows.h"

#include "core/rules/emotion/condition.h"
#include "core/world/mood.h"
#include "storage/views/goal_and_anger_rows.h"

#define AXES(pad) AF_AMOUNT((pad).axis[0]), AF_AMOUNT((pad).axis[1]), AF_AMOUNT((pad).axis[2])

static void list_feeling(af_buffer *text, const af_feeling *feeling)
{
    int64_t numbers[] = {feeling->emotion,
                         feeling->decay,
                         feeling->onset_ms,
                         af_feeling_life_ms(feeling),
                         af_row_amount(feeling->peak),
                         af_row_amount((double)feeling->floor / AF_FLOOR_SCALE),
                         feeling->cause,
                         af_feeling_cause(feeling).by,
                         af_feeling_toward(feeling),
                         feeling->is_concern};
    af_buffer_append(text, text->size ? ",[" : "[[", 2);
    for (size_t i = 0; i < AF_COUNT(numbers); i++)
        af_row_list_number(text, numbers[i]);
    af_buffer_append(text, "]", 1);
}

static af_sql_value list_feelings(af_buffer *text, const af_character *character, int64_t now_ms)
{
    text->size = 0;
    AF_EACH_FEELING (feeling, character)
        if (!feeling->is_prospect && af_feeling_is_live(feeling, now_ms))
            list_feeling(text, feeling);
    if (!text->size)
        return AF_NULL;
    af_buffer_append(text, "]", 1);
    return AF_TEXT_OF(text->bytes, text->size);
}

/* The first step of the mood at which nothing pushes it. */
static int64_t calm_from(const af_stored_character *stored)
{
    int64_t calm_ms = stored->character.next_step_ms;
    AF_EACH_FEELING (feeling, &stored->character)
        if (!feeling->is_prospect && !feeling->is_concern)
            calm_ms = AF_GREATER(calm_ms,
                                 af_mood_step_after(&stored->nature, af_feeling_end(feeling) - 1));
    return calm_ms;
}

static void write_character(af_row_writer *writer, uint64_t id, af_reader item)
{
    af_stored_character stored;
    if (!af_character_read(&stored, &item))
        return;
    const af_model *model = &writer->stored.model;
    const af_nature *nature = &stored.nature;
    const af_character *character = &stored.character;
    const float *traits = character->traits.trait;
    int64_t now_ms = writer->now_ms, calm_ms = calm_from(&stored);
    af_pad home = af_home_mood(model, character), rest = af_default_mood(model, &character->traits);
    af_pad away = af_mood_at(model, nature, character, calm_ms - 1);
    for (int i = 0; i < AF_AXES; i++)
        away.axis[i] -= home.axis[i];
    af_sql_value present[1 + AF_AXES] = {AF_NULL, AF_NULL, AF_NULL, AF_NULL};
    if (calm_ms > now_ms) {
        af_pad mood = af_mood_shifted(model, character,
                                      af_mood_at(model, nature, character, now_ms), 1, now_ms);
        memcpy(present, (af_sql_value[]){AF_INT(now_ms), AXES(mood)}, sizeof present);
        writer->is_inexact = true;
    }
    AF_ROWS(
        writer,
        "INSERT OR REPLACE INTO shown_characters VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        AF_INT(id), AF_INT(writer->page), AF_INT(character->overrides), AF_INT(stored.archetype),
        AF_AMOUNT(traits[0]), AF_AMOUNT(traits[1]), AF_AMOUNT(traits[2]), AF_AMOUNT(traits[3]),
        AF_AMOUNT(traits[4]), AF_AMOUNT(af_row_patience(-1, &character->traits)),
        AF_INT(nature->lifetime_ms), AF_INT(nature->decay), AF_AMOUNT(nature->influence),
        AF_AMOUNT(nature->baseline), AF_INT(nature->step_ms), AF_INT(nature->inertia_ms),
        AF_INT(nature->half_life_ms), present[0], present[1], present[2], present[3],
        AF_INT(calm_ms), AXES(away), AXES(home), list_feelings(&writer->text, character, now_ms),
        AF_INT(character->concerns), AF_INT(af_condition(character)), AXES(rest));
}

static void erase_character(af_row_writer *writer, uint64_t id)
{
    AF_ROWS(writer, "DELETE FROM shown_characters WHERE world = ? AND id = ?", AF_INT(id));
}

const af_row_kind af_character_rows = {write_character, erase_character, NULL};
