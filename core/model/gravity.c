#include "core/model/gravity.h"

#include <assert.h>

#include "core/base/powers.h"
#include "proto/wire/limits.h"

#define LASTS_MS_MAX (10000.0 * AF_YEAR_MS) /* As for an act. */

double af_unforgivable(const af_constants *constants, double gravity)
{
    double from = constants->ceiling_from;
    return gravity > af_gravity(from) ? af_ramp(af_severity(gravity), from, 1) : 0;
}

double af_lasts_ms(const af_constants *constants, const af_traits *traits, double gravity,
                   bool is_kindness)
{
    double severity = af_severity(gravity);
    double brooding =
        is_kindness ? 0 : traits->trait[AF_NEUROTICISM] - traits->trait[AF_AGREEABLENESS];
    double doublings = constants->memory_doublings * severity * severity +
                       constants->temperament_memory * brooding;
    return af_min(constants->memory_days * (double)AF_DAY_MS * af_exp2(doublings) *
                      (is_kindness ? constants->kindness_memory : 1),
                  LASTS_MS_MAX);
}

double af_lasts_ms_least(const af_constants *constants)
{
    af_traits saint = {{[AF_AGREEABLENESS] = 1, [AF_NEUROTICISM] = -1}};
    return af_min(af_lasts_ms(constants, &saint, 0, false),
                  af_lasts_ms(constants, &saint, 0, true));
}

double af_evidence_allowed(const af_constants *constants, double gravity, double against)
{
    assert(gravity >= 0 && against <= 0);
    if (gravity <= af_gravity(constants->ceiling_from))
        return INFINITY;
    double slack = (constants->ceiling_at - af_severity(gravity)) /
                   (constants->ceiling_at - constants->ceiling_from);
    if (slack >= 1)
        return INFINITY;
    /* An opinion near 1 can stand for any amount of evidence. So the evidence that is allowed must
     * grow quickly without bound as the slack nears 1, or the ceiling would come in with a jolt. */
    double by_gravity = slack > 0 ? slack / (1 - slack * slack) : af_atanh(af_max(slack, -1));
    /* It stays above the evidence against him, so that later kindnesses still show a little. */
    return af_max(by_gravity, constants->ceiling_depth * against);
}

double af_ceiling(const af_constants *constants, double gravity, double against)
{
    return af_tanh(af_evidence_allowed(constants, gravity, against));
}
