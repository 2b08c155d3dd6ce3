#include "core/world/validation.h"

#include <math.h>

#define FAR (INT64_C(1) << 60)

/* False for NaN. */
static bool is_within(double value, double low, double high)
{
    return value >= low && value <= high;
}

static bool are_amounts(const float *values, size_t count)
{
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= fabsf(values[i]) <= (float)FAR;
    return ok;
}

bool af_time_is_valid(int64_t ms)
{
    return ms >= -FAR && ms <= FAR;
}

/* What came from another world may be older than this one. */
static bool is_past(const af_world *world, int64_t ms)
{
    return ms >= -FAR && ms <= world->header.now_ms;
}

bool af_header_is_valid(const af_header *header)
{
    return header->anchor_ms >= 0 && header->anchor_ms <= AF_TIME_MS_MAX &&
           af_time_is_valid(header->wall_ms) && af_time_is_valid(header->anchor_wall_ms) &&
           af_time_is_valid(header->expires_ms) && af_time_is_valid(header->created_wall_ms) &&
           af_time_is_valid(header->forgotten_wall_ms) &&
           is_within(header->scale, AF_CLOCK_SCALE_MIN, AF_CLOCK_SCALE_MAX) &&
           header->now_ms >= 0 && header->now_ms <= af_clock_read(header, 0);
}

bool af_timer_is_valid(const af_world *world, const af_timer *timer)
{
    return timer->kind < AF_TIMER_KINDS && timer->due_ms >= world->header.now_ms &&
           timer->due_ms <= FAR && !af_timer_is_set(world, timer->kind, timer->subject);
}

bool af_body_is_valid(const af_traits *traits, af_pad mood, int64_t condition)
{
    bool ok = are_amounts(mood.axis, AF_AXES) && condition >= 0 &&
              condition <= AF_CONDITION_DEPRESSED - AF_CONDITION_WELL;
    for (int i = 0; i < AF_TRAITS; i++)
        ok &= fabsf(traits->trait[i]) <= 1;
    return ok;
}

static bool is_valid_feeling(const af_world *world, const af_feeling *feeling)
{
    return feeling->emotion && feeling->emotion < AF_EMOTION_END &&
           is_past(world, feeling->onset_ms) &&
           (feeling->is_prospect ? !feeling->life_ms && are_amounts(&feeling->peak, 1)
                                 : is_within(feeling->peak, 0, 2));
}

bool af_feelings_are_valid(const af_world *world, const af_feeling *feelings, size_t count)
{
    size_t prospects = 0, live = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_valid_feeling(world, &feelings[i]))
            return false;
        prospects += feelings[i].is_prospect;
        live += af_feeling_is_live(&feelings[i], world->header.now_ms);
    }
    return prospects <= AF_PROSPECTS_MAX && live <= AF_FEELINGS_MAX;
}

bool af_temper_is_valid(const af_world *world, const af_temper *temper)
{
    return (temper->trigger ? is_past(world, temper->at_ms) : af_time_is_valid(temper->at_ms)) &&
           are_amounts((float[]){temper->count, temper->sting, temper->grudge_ms}, 3);
}

bool af_trace_is_valid(const af_world *world, const af_trace *trace, const af_account *account)
{
    float amounts[] = {trace->top,   trace->rest,    trace->stake,    trace->harm,
                       trace->wound, trace->span_ms, trace->lasts_ms, account->belief};
    return is_past(world, trace->weighed_ms) && is_past(world, trace->learnt_ms) &&
           is_past(world, account->happened_ms) && are_amounts(amounts, AF_COUNT(amounts)) &&
           trace->lasts_ms >= 1 && trace->felt < AF_EMOTION_END && trace->state <= AF_TRACE_OLDER;
}

bool af_note_is_valid(const af_world *world, const af_note *note)
{
    /* Of the values that are turned into integers. */
    static const double most[AF_NOTE_KINDS] = {
        [AF_NOTE_ENVY] = UINT8_MAX, [AF_NOTE_SORROW] = 2, [AF_NOTE_FOCUS] = (double)FAR};
    return note->kind < AF_NOTE_KINDS && is_past(world, note->at_ms) &&
           (most[note->kind] == 0 || is_within(note->value, 0, most[note->kind]));
}
