#include "storage/views/attitude_rows.h"

#include "core/definition/attitudes.h"
#include "core/model/trace.h"
#include "storage/views/goal_and_anger_rows.h"
#include "storage/views/people_rows.h"

static void erase_attitudes(af_row_writer *writer, int64_t first, int64_t last)
{
    AF_ROWS(writer, "DELETE FROM shown_ratings WHERE world = ? AND holder BETWEEN ? AND ?",
            AF_INT(first), AF_INT(last));
    AF_ROWS(writer, "DELETE FROM shown_backstory WHERE world = ? AND holder BETWEEN ? AND ?",
            AF_INT(first), AF_INT(last));
}

static void write_attitudes(af_row_writer *writer, int64_t attitudes, af_reader *in)
{
    af_reader ratings, stories, text;
    if (!af_read_piece(in, &ratings) || !af_read_piece(in, &stories))
        return;
    for (af_rating rating; af_read(&ratings, &rating, sizeof rating);)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_ratings VALUES (?, ?, ?, ?, ?)",
                AF_INT(attitudes), AF_INT(rating.name), AF_INT(writer->page),
                AF_REAL(rating.amount));
    for (af_backstory story;
         af_read(&stories, &story, offsetof(af_backstory, opinion) + sizeof story.opinion) &&
         af_read_piece(&stories, &text);)
        AF_ROWS(writer, "INSERT OR REPLACE INTO shown_backstory VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                AF_INT(attitudes), AF_INT(story.id), AF_INT(writer->page), AF_INT(story.about),
                AF_REAL(story.opinion), AF_REAL(af_evidence_of(story.opinion)),
                text.size ? AF_TEXT_OF(text.bytes, text.size) : AF_NULL);
}

static void erase_overrides(af_row_writer *writer, uint64_t id)
{
    erase_attitudes(writer, (int64_t)id, (int64_t)id);
    af_person_rows_erase(writer, id);
    af_profile_rows_erase(writer, id);
}

static void write_overrides(af_row_writer *writer, uint64_t id, af_reader item)
{
    erase_overrides(writer, id);
    if (af_read_piece(&item, &(af_reader){0}))
        write_attitudes(writer, (int64_t)id, &item);
    af_person_rows_write(writer, id, &item);
    af_profile_rows_write(writer, id, item);
}

static void erase_groups(af_row_writer *writer, uint64_t id)
{
    (void)id;
    erase_attitudes(writer, INT64_MIN, -1);
    af_fact_rows_erase(writer);
    af_people_rows_erase(writer);
}

static void write_groups(af_row_writer *writer, uint64_t id, af_reader item)
{
    erase_groups(writer, id);
    af_reader facts;
    if (!af_read_piece(&item, &(af_reader){0}) || !af_read_piece(&item, &facts))
        return;
    af_fact_rows_write(writer, facts);
    af_people_rows_write(writer, &item);
    for (af_name group; af_read(&item, &group, sizeof group);)
        write_attitudes(writer, -(int64_t)group, &item);
}

const af_row_kind af_overrides_rows = {write_overrides, erase_overrides, NULL};
const af_row_kind af_definition_rows = {write_groups, erase_groups, NULL};
