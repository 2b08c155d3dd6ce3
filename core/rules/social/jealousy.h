/* What a deed is to one who is close to its doer or its target: jealousy at a partner's intimacy
 * with another, and hurt at harm from someone dear. */
#pragma once

#include "core/rules/emotion/appraisal.h"
#include "core/rules/social/judgement.h"

/* If the deed is an intimacy between the character's partner and a third, makes the judgement that
 * of a wrong to the character itself, which its `temperament` multiplies. One that is worse stands.
 */
void af_judge_intimacy(af_judgement *judgement, const af_self *self, const af_report *report,
                       double temperament);

/* For a judgement that is jealous. Gives the feeling by which the deed is remembered, in place of
 * what else was `felt`. */
af_stirred af_feel_jealousy(af_self *self, const af_report *report, const af_judgement *judgement,
                            double share, af_stirred felt);
/* Raises disappointment in a dear doer of harm, at that share of its strength. */
void af_feel_betrayal(af_self *self, const af_report *report, const af_judgement *judgement,
                      double share);
/* The severity with which a loss stays on its mind, which is greater if someone dear caused it. */
double af_betrayal_deepens(const af_self *self, const af_report *report, double severity);
/* The jealousy that stays. */
void af_brood_jealously(af_self *self, const af_report *report, const af_judgement *judgement);
