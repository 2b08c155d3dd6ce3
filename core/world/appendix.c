#include "core/world/appendix.h"

#include <string.h>

#include "core/rules/goals/goals.h"

void af_append_profile(const af_profile *profile, af_buffer *out)
{
    af_shown_temper temper = {profile->temper.threshold, profile->temper.expressiveness};
    af_buffer_append(out, &temper, sizeof temper);
    AF_EACH (goal, &profile->goals) {
        af_shown_goal shown = {goal->name, goal->importance};
        af_buffer_append(out, &shown, sizeof shown);
        af_piece_append(out, goal->want->text, strlen(goal->want->text));
    }
}

void af_append_facts(const af_definition *definition, af_buffer *out)
{
    size_t piece = af_piece_begin(out);
    AF_EACH (entry, &definition->facts.entries) {
        const af_fact *fact = entry->item;
        af_shown_fact shown = {fact->name,         fact->type == AF_TYPE_TRUTH,
                               fact->irreversible, fact->first,
                               fact->low,          fact->high};
        af_buffer_append(out, &shown, sizeof shown);
    }
    af_piece_end(out, piece);
}
