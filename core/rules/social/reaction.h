/* The feelings that a judged deed raises: at once, and as concerns that stay. Nothing here changes
 * a memory or an opinion. */
#pragma once

#include "core/rules/emotion/appraisal.h"
#include "core/rules/social/judgement.h"

/* `share` scales them all, and no appraisal of the kinds in `muted` is made. */
af_stirred af_react(af_self *self, const af_report *report, const af_judgement *judgement,
                    double share, uint32_t muted);
/* These are for a deed that is perceived, and not for one that is recalled. The first is the grief
 * of a loss. The second is fright, and lasting anger or guilt, the last of which `share` scales. */
void af_mourn(af_self *self, const af_report *report, const af_judgement *judgement);
void af_take_to_heart(af_self *self, const af_report *report, const af_judgement *judgement,
                      double share);
/* Ends its distress over the acts that this one undoes, and eases the rest if it is a kindness. */
void af_take_comfort(af_self *self, const af_report *report, const af_judgement *judgement);

enum {
    AF_JUDGEMENTS = AF_BIT(AF_TAG_GOOD_ACT_SELF) | AF_BIT(AF_TAG_BAD_ACT_SELF) |
                    AF_BIT(AF_TAG_GOOD_ACT_OTHER) | AF_BIT(AF_TAG_BAD_ACT_OTHER),
    AF_OUTCOMES = AF_BIT(AF_TAG_EVENT_CONFIRMED) | AF_BIT(AF_TAG_EVENT_DISCONFIRMED),
    AF_FORTUNES = AF_BIT(AF_TAG_GOOD_EVENT_FOR_GOOD_OTHER) |
                  AF_BIT(AF_TAG_BAD_EVENT_FOR_GOOD_OTHER) |
                  AF_BIT(AF_TAG_GOOD_EVENT_FOR_BAD_OTHER) | AF_BIT(AF_TAG_BAD_EVENT_FOR_BAD_OTHER),
};
