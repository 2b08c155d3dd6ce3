#include "storage/rows.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/groups.h"
#include "core/mood.h"
#include "proto/wire/words.h"

#define AXES(pad) AF_REAL((pad).axis[0]), AF_REAL((pad).axis[1]), AF_REAL((pad).axis[2])

static void write_name(af_row_writer *writer, uint32_t id, af_reader item)
{
    uint32_t born = 0;
    af_read(&item, &born, sizeof born);
    AF_RUN(writer->database, "INSERT OR REPLACE INTO shown_names VALUES (?, ?, ?, ?)",
           AF_INT(writer->world), AF_INT(id), AF_INT(born), AF_TEXT_OF(item.bytes, item.size));
}

static void write_membership(af_row_writer *writer, uint32_t id, af_reader item)
{
    af_membership membership = {0};
    af_read(&item, &membership, AF_MEMBERSHIP_STORED_BYTES);
    AF_RUN(writer->database, "INSERT OR REPLACE INTO shown_memberships VALUES (?, ?, ?, ?, ?)",
           AF_INT(writer->world), AF_INT(id), AF_INT(writer->stored.header.cuts),
           AF_INT(membership.group), AF_INT(membership.member));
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
            af_buffer_printf(text, "%s[\"%s\",\"%s\",%" PRId64 ",%u,%ld,%ld,%u,%u,%u]",
                             text->size > 1 ? "," : "", AF_WORD(emotion, feeling->emotion),
                             AF_WORD(decay, feeling->decay), feeling->onset_ms, feeling->life_ms,
                             lrint(feeling->peak * 1e7),
                             lrint(feeling->floor * 1e7 / AF_FLOOR_SCALE), feeling->cause,
                             af_feeling_cause(feeling).by, af_feeling_toward(feeling));
    }
    af_buffer_append(text, "]", 1);
    return calm_ms;
}

static void write_character(af_row_writer *writer, uint32_t id, af_reader item)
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
    af_pad home = af_default_mood(model, &stored.character.traits);
    af_word decay = af_word_of(&af_decay__descriptor, nature->decay);
    writer->stirred |= calm_ms > writer->now_ms;
    AF_RUN(
        writer->database,
        "INSERT OR REPLACE INTO shown_characters VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        AF_INT(writer->world), AF_INT(id), AF_INT(writer->stored.header.cuts),
        AF_INT(stored.archetype), AF_REAL(traits[0]), AF_REAL(traits[1]), AF_REAL(traits[2]),
        AF_REAL(traits[3]), AF_REAL(traits[4]), AF_INT(nature->lifetime_ms), AF_TEXT(decay.text),
        AF_REAL(nature->influence), AF_REAL(nature->baseline), AF_INT(nature->step_ms),
        AF_INT(nature->inertia_ms), AF_INT(nature->half_life_ms), AF_INT(writer->now_ms),
        AXES(mood), AF_INT(calm_ms), AXES(calm), AXES(home),
        AF_TEXT_OF(writer->text.bytes, writer->text.size));
}

#define ERASE(table) "DELETE FROM " table " WHERE world = ? AND id BETWEEN ? AND ?"
#define RENEW(table) "UPDATE " table " SET cut = ?4 WHERE world = ?1 AND id BETWEEN ?2 AND ?3"

const af_row_kind *af_row_kind_of(uint32_t record_kind)
{
    static const af_row_kind kinds[AF_RECORD_KINDS] = {
        [AF_RECORD_NAMES] = {write_name, ERASE("shown_names"), NULL},
        [AF_RECORD_MEMBERSHIPS] = {write_membership, ERASE("shown_memberships"),
                                   RENEW("shown_memberships")},
        [AF_RECORD_CHARACTERS] = {write_character, ERASE("shown_characters"),
                                  RENEW("shown_characters")},
    };
    return record_kind < AF_RECORD_KINDS && kinds[record_kind].write ? &kinds[record_kind] : NULL;
}
