/* The feelings that a judged deed raises: at once, and as concerns that stay. */
#pragma once

#include "core/rules/emotion/appraisal.h"
#include "core/rules/social/judgement.h"

/* `share` scales them all, and no appraisal of the kinds in `muted` is made. */
af_stirred af_react(af_self *self, const af_report *report, const af_judgement *judgement,
                    double share, uint32_t muted);
/* What a deed adds when it is first perceived, and not when it is recalled: fright and concerns.
 * To learn who caused a loss that it knew of is no new loss. */
void af_take_to_heart(af_self *self, const af_report *report, const af_judgement *judgement,
                      double share, bool is_new_loss);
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
