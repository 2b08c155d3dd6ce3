/* Whether a deed is news to a character, so that hearing of it twice counts once. */
#pragma once

#include "core/rules/social/report.h"
#include "core/world/world.h"

/* What the character has of this deed already. */
typedef struct {
    bool is_news;
    const af_trace *outdated; /* An account of it that this one replaces. */
    af_name subject;
} af_knowledge;

af_knowledge af_knowledge_of(const af_world *world, af_name who, const af_report *report);
