#include "core/commands/compile/people_appendix.h"

#include <string.h>

#include "core/rules/memory/attachment.h"
#include "core/rules/memory/readings.h"
#include "core/world/saving/appendix.h"

static void append_text(const char *text, af_buffer *out)
{
    af_piece_append(out, text ? text : "", text ? strlen(text) : 0);
}

static void append_group(const af_group *group, af_buffer *out)
{
    af_shown_group shown = {group->name, group->shared_blame};
    af_buffer_append(out, &shown, sizeof shown);
    append_text(group->label, out);
    size_t piece = af_piece_begin(out);
    AF_EACH (outer, &group->lineage) {
        af_shown_outer link = {(*outer)->name, false};
        AF_EACH (direct, &group->within)
            link.is_direct |= *direct == link.name;
        af_buffer_append(out, &link, sizeof link);
    }
    af_piece_end(out, piece);
}

static void append_tie_kind(const af_tie_kind *kind, af_buffer *out)
{
    af_shown_tie_kind shown = {kind->attachment, kind->opinion, kind->is_partner};
    af_buffer_append(out, &shown, sizeof shown);
    append_text(kind->name, out);
    append_text(kind->inverse->name, out);
}

static void append_act(const af_act *act, af_buffer *out)
{
    for (af_reading_kind kind = 0; kind < AF_FAMILIARITY; kind++)
        for (int is_wrong = 0; is_wrong < 2; is_wrong++) {
            af_shown_act shown = {act ? act->name : 0,
                                  kind,
                                  is_wrong,
                                  af_act_makes_amends(act),
                                  af_reading_is_for_target(kind, act),
                                  af_reading_stated(kind, act, is_wrong),
                                  af_reading_implied(kind, act, is_wrong),
                                  af_company_share(act)};
            af_buffer_append(out, &shown, sizeof shown);
        }
}

void af_append_people(const af_definition *definition, af_buffer *out)
{
    size_t piece = af_piece_begin(out);
    AF_EACH (entry, &definition->groups.entries)
        append_group(entry->item, out);
    af_piece_end(out, piece);
    piece = af_piece_begin(out);
    AF_EACH (kind, &definition->ties)
        append_tie_kind(kind, out);
    af_piece_end(out, piece);
    piece = af_piece_begin(out);
    append_act(NULL, out);
    for (size_t i = 0; definition->happenings && i < AF_HAPPENINGS; i++)
        append_act(&definition->happenings[i], out);
    AF_EACH (entry, &definition->acts.entries)
        append_act(entry->item, out);
    af_piece_end(out, piece);
}

void af_append_person(const af_profile *profile, af_buffer *out)
{
    size_t piece = af_piece_begin(out);
    af_buffer_append(out, &(uint32_t){profile->pronouns}, sizeof(uint32_t));
    append_text(profile->label, out);
    AF_EACH (entry, &profile->ties.entries) {
        af_buffer_append(out, &entry->name, sizeof entry->name);
        append_text(entry->item, out);
    }
    af_piece_end(out, piece);
}
