#include "clients/cli/files/timeline.h"

#include <string.h>

#include "proto/forms/yaml.h"

/* NULL once there are too many. */
static af_track *track_of(af_timeline *timeline, const char *name)
{
    AF_EACH (track, &timeline->tracks)
        if (strcmp(track->name, name) == 0)
            return track;
    if (timeline->tracks.count == AF_TIMELINE_CAST_MAX)
        return NULL;
    af_track *track = &AF_PUSH(&timeline->tracks);
    *track = (af_track){.name = af_arena_text(&timeline->arena, name)};
    return track;
}

bool af_timeline_sample(af_timeline *timeline, const AfListing *sample)
{
    timeline->samples++;
    for (size_t i = 0; i < sample->n_characters; i++) {
        const AfCharacterState *state = sample->characters[i];
        af_track *track = track_of(timeline, state->name);
        if (!track)
            return false;
        bool follows = track->moments.count && track->last_sample + 1 == timeline->samples;
        af_track_point moment = {sample->time_ms, !follows,
                                 state->dead ? AF_SEEMS_DEAD : (int)state->demeanour,
                                 .axes = {state->pleasure, state->arousal, state->dominance}};
        for (size_t k = 0; k < state->n_levels; k++)
            moment.levels[state->levels[k]->emotion] = state->levels[k]->intensity;
        AF_PUSH(&track->moments) = moment;
        track->last_sample = timeline->samples;
    }
    return true;
}

void af_timeline_mark(af_timeline *timeline, uint64_t time_ms, const af_node *step)
{
    if (timeline->marks.count == AF_TIMELINE_STEPS_MAX) {
        timeline->unmarked++;
        return;
    }
    af_buffer yaml = {0};
    af_yaml_write_line(&yaml, step);
    const char *line = (char *)yaml.bytes;
    AF_PUSH(&timeline->marks) = (af_mark){
        time_ms, af_arena_printf(&timeline->arena, "%.*s", (int)strcspn(line, "\n"), line)};
    af_buffer_free(&yaml);
}

void af_timeline_free(af_timeline *timeline)
{
    AF_EACH (track, &timeline->tracks)
        free(track->moments.items);
    free(timeline->tracks.items);
    free(timeline->marks.items);
    af_arena_free(&timeline->arena);
}
