#include "storage/views/people_rows.h"

#include "core/model/days.h"
#include "core/model/gravity.h"
#include "core/rules/emotion/demeanour.h"
#include "core/rules/memory/colour.h"
#include "core/rules/memory/readings.h"
#include "core/world/saving/appendix.h"
#include "proto/wire/limits.h"
#include "proto/wire/words.h"
#include "storage/views/curves.h"

static const char *const readings[] = {
    [AF_TRUST] = "trust", [AF_RESPECT] = "respect", [AF_ATTRACTION] = "attraction"};

static af_sql_value text_or_null(af_reader text)
{
    return text.size ? AF_TEXT_OF(text.bytes, text.size) : AF_NULL;
}

static void write_bearings(af_row_writer *writer)
{
    for (int way = 0; way < AF_BEARINGS; way++) {
        const af_bearing *bearing = &af_bearings[way];
        const float *axes = bearing->heading.axis;
        AF_MODEL_ROWS(writer, "INSERT INTO shown_bearings VALUES (?, ?, ?, ?, ?, ?, ?)",
                      AF_INT(way), AF_REAL(axes[0]), AF_REAL(axes[1]), AF_REAL(axes[2]),
                      AF_REAL(bearing->when_unwell), AF_REAL(AF_MOOD_SAY));
        for (int i = 0; i < AF_BEARING_WORDS; i++) {
            af_word word = af_word_of(&af_demeanour__descriptor, bearing->words[i]);
            AF_MODEL_ROWS(writer, "INSERT INTO shown_bearing_steps VALUES (?, ?, ?, ?)",
                          AF_INT(way), AF_REAL(bearing->from[i]), AF_TEXT(word.text));
        }
    }
    for (int emotion = 1; emotion < AF_EMOTION_END; emotion++)
        AF_MODEL_ROWS(writer, "INSERT INTO shown_showings VALUES (?, ?, ?, ?)", AF_INT(emotion),
                      AF_INT(af_showings[emotion].way), AF_REAL(af_showings[emotion].share));
}

static double unforgivable(const void *constants, double hold)
{
    return af_unforgivable(constants, hold);
}

#define READING "INSERT INTO shown_reading_kinds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

void af_people_model_write(af_row_writer *writer)
{
    const af_constants *k = &writer->stored.model.constants;
    write_bearings(writer);
    af_curve_write(writer, &(af_curve){AF_TEXT("unforgivable"), unforgivable, k, 1});
    AF_MODEL_ROWS(writer, READING, AF_TEXT(readings[AF_TRUST]), AF_REAL(1), AF_REAL(0),
                  AF_REAL(k->onlooker_share), AF_REAL(k->trust_gain), AF_REAL(k->trust_loss),
                  AF_NULL, AF_REAL(k->trust_gain), AF_REAL(k->pleasantry_limit));
    AF_MODEL_ROWS(writer, READING, AF_TEXT(readings[AF_RESPECT]), AF_REAL(AF_RESPECT_OF_OPINION),
                  AF_REAL(0), AF_REAL(1), AF_REAL(AF_REGARD_WEIGHT), AF_REAL(AF_REGARD_WEIGHT),
                  AF_REAL(AF_RESPECT_LIMIT), AF_NULL, AF_REAL(k->pleasantry_limit));
    AF_MODEL_ROWS(writer, READING, AF_TEXT(readings[AF_ATTRACTION]), AF_REAL(0),
                  AF_REAL(AF_PARTNER_ATTRACTION), AF_REAL(k->onlooker_share),
                  AF_REAL(AF_REGARD_WEIGHT), AF_REAL(AF_REGARD_WEIGHT), AF_NULL,
                  AF_REAL(AF_DAY_ATTRACTION), AF_REAL(k->pleasantry_limit));
    AF_MODEL_ROWS(writer,
                  "INSERT INTO shown_figures "
                  "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  AF_REAL(AF_DAY_MS), AF_REAL(k->member_share), AF_REAL(k->colour_limit),
                  AF_REAL(k->parting_days), AF_REAL(k->attachment_days), AF_REAL(k->attached_from),
                  AF_REAL(k->company_attachment), AF_REAL(k->company_days), AF_REAL(k->close_from),
                  AF_REAL(k->close_at), AF_REAL(k->estrangement), AF_REAL(k->onlooker_share),
                  AF_REAL(AF_COMPANY_TRUST), AF_REAL(AF_MEETING_WEIGHT),
                  AF_REAL(AF_HEARSAY_FAMILIARITY), AF_REAL(AF_DAY_FAMILIARITY),
                  AF_REAL(AF_TIE_FAMILIARITY), AF_REAL(AF_DOER_LIMIT), AF_INT(AF_DAYS_MARKED));
}

static void write_label(af_row_writer *writer, int64_t holder, af_reader label, uint32_t pronouns)
{
    if (label.size || pronouns)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_labels VALUES (?, ?, ?, ?)", AF_INT(holder),
                text_or_null(label), AF_INT(pronouns));
}

static void write_groups(af_row_writer *writer, af_reader in)
{
    af_reader label, lineage;
    for (af_shown_group group; af_read(&in, &group, sizeof group) && af_read_piece(&in, &label) &&
                               af_read_piece(&in, &lineage);) {
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_groups VALUES (?, ?, ?, ?)",
                AF_INT(group.name), AF_INT(writer->page), AF_REAL(group.shared_blame));
        write_label(writer, -(int64_t)group.name, label, 0);
        for (af_shown_outer outer; af_read(&lineage, &outer, sizeof outer);)
            AF_ROWS(writer, "INSERT OR REPLACE INTO shown_lineages VALUES (?, ?, ?, ?)",
                    AF_INT(group.name), AF_INT(outer.name), AF_INT(outer.is_direct));
    }
}

void af_people_rows_write(af_row_writer *writer, af_reader *in)
{
    af_reader groups, kinds, acts, name, inverse;
    if (!af_read_piece(in, &groups) || !af_read_piece(in, &kinds) || !af_read_piece(in, &acts))
        return;
    write_groups(writer, groups);
    for (af_shown_tie_kind kind; af_read(&kinds, &kind, sizeof kind) &&
                                 af_read_piece(&kinds, &name) && af_read_piece(&kinds, &inverse);)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_tie_kinds VALUES (?, ?, ?, ?, ?, ?)",
                AF_TEXT_OF(name.bytes, name.size), text_or_null(inverse), AF_REAL(kind.attachment),
                AF_REAL(kind.opinion), AF_INT(kind.is_partner));
    for (af_shown_act act; af_read(&acts, &act, sizeof act) && act.reading < AF_COUNT(readings);)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_acts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                AF_INT(act.name), AF_INT(act.is_wrong), AF_TEXT(readings[act.reading]),
                isnan(act.stated) ? AF_NULL : AF_REAL(act.stated), AF_REAL(act.implied),
                AF_REAL(act.company), AF_INT(act.is_amends), AF_INT(act.is_for_target));
}

void af_people_rows_erase(af_row_writer *writer)
{
#define ERASE(rows) AF_RUN(writer->database, "DELETE FROM " rows, AF_INT(writer->world))
    ERASE("shown_groups WHERE world = ?");
    ERASE("shown_lineages WHERE world = ?");
    ERASE("shown_tie_kinds WHERE world = ?");
    ERASE("shown_acts WHERE world = ?");
    ERASE("shown_labels WHERE world = ? AND holder < 0");
}

void af_person_rows_write(af_row_writer *writer, uint64_t overrides, af_reader *in)
{
    af_reader person, text;
    uint32_t pronouns;
    if (!af_read_piece(in, &person) || !af_read(&person, &pronouns, sizeof pronouns) ||
        !af_read_piece(&person, &text))
        return;
    write_label(writer, (int64_t)overrides, text, pronouns);
    for (af_name other; af_read(&person, &other, sizeof other) && af_read_piece(&person, &text);)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_written_ties VALUES (?, ?, ?, ?, ?)",
                AF_INT(overrides), AF_INT(other), AF_INT(writer->page), text_or_null(text));
}

void af_person_rows_erase(af_row_writer *writer, uint64_t overrides)
{
    AF_ROWS(writer, "DELETE FROM shown_labels WHERE world = ? AND holder = ?", AF_INT(overrides));
    AF_ROWS(writer, "DELETE FROM shown_written_ties WHERE world = ? AND overrides = ?",
            AF_INT(overrides));
}
