#include "core/model/gravity.h"

#include "proto/wire/limits.h"

double af_unforgivable(const af_constants *constants, double gravity)
{
    double severity = af_severity(gravity), from = constants->ceiling_from;
    return severity > from ? af_ramp(severity, from, 1) : 0;
}

double af_lasts_ms(const af_constants *constants, const af_traits *traits, double gravity,
                   bool is_kindness)
{
    double severity = af_severity(gravity);
    double brooding =
        is_kindness ? 0 : traits->trait[AF_NEUROTICISM] - traits->trait[AF_AGREEABLENESS];
    double doublings = constants->memory_doublings * severity * severity +
                       constants->temperament_memory * brooding;
    return constants->memory_days * (double)AF_DAY_MS * exp2f((float)doublings) *
           (is_kindness ? constants->kindness_memory : 1);
}

double af_lasts_ms_least(const af_constants *constants)
{
    af_traits saint = {{[AF_AGREEABLENESS] = 1, [AF_NEUROTICISM] = -1}};
    return fmin(af_lasts_ms(constants, &saint, 0, false), af_lasts_ms(constants, &saint, 0, true));
}

double af_ceiling(const af_constants *constants, double gravity, double against)
{
    if (gravity <= af_gravity(constants->ceiling_from))
        return 1;
    double by_gravity = (constants->ceiling_at - af_severity(gravity)) /
                        (constants->ceiling_at - constants->ceiling_from);
    /* Goodwill may always make up for a part, so a better life afterwards still shows. */
    return fmax(by_gravity, tanh(constants->ceiling_depth * against));
}
