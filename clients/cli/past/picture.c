#include "clients/cli/past/picture.h"

#include <errno.h>
#include <string.h>

#include "clients/cli/files/timeline.h"

static void add_sample(af_track *track, const AfSample *sample, bool after_gap)
{
    af_track_point moment = {sample->time_ms, after_gap || !track->moments.count,
                             sample->dead ? AF_SEEMS_DEAD : (int)sample->demeanour,
                             .opinion = sample->opinion};
    if (sample->mood) {
        moment.axes[0] = sample->mood->pleasure;
        moment.axes[1] = sample->mood->arousal;
        moment.axes[2] = sample->mood->dominance;
    }
    for (size_t i = 0; i < sample->n_feelings; i++)
        moment.levels[sample->feelings[i]->emotion] = sample->feelings[i]->intensity;
    AF_PUSH(&track->moments) = moment;
}

/* A feeling may come and go between two even samples, so the entries' own are drawn too. */
static void add_entry(af_track *track, const AfEntry *entry)
{
    if (entry->before)
        add_sample(track, entry->before, false);
    if (entry->after)
        add_sample(track, entry->after, !entry->before);
}

static void add_track(af_timeline *timeline, const AfHistory *asked, const AfChronicle *chronicle)
{
    af_track track = {asked->who, .opinion_of = *asked->of ? asked->of : NULL};
    /* A player has no feelings, so the samples are the other's. */
    if (*asked->of && chronicle->n_samples && !strcmp(chronicle->samples[0]->toward, asked->who))
        track = (af_track){asked->of, .opinion_of = asked->who};
    size_t next = 0;
    for (size_t i = 0; i < chronicle->n_samples; i++) {
        const AfSample *sample = chronicle->samples[i];
        while (next < chronicle->n_entries && chronicle->entries[next]->time_ms <= sample->time_ms)
            add_entry(&track, chronicle->entries[next++]);
        add_sample(&track, sample, false);
    }
    while (next < chronicle->n_entries)
        add_entry(&track, chronicle->entries[next++]);
    if (track.moments.count)
        AF_PUSH(&timeline->tracks) = track;
}

static void draw(FILE *file, const AfHistory *asked, const AfChronicle *chronicle)
{
    af_timeline timeline = {.since_ms = chronicle->since_ms, .has_clock_times = true};
    add_track(&timeline, asked, chronicle);
    size_t first = chronicle->n_entries - AF_LESSER(chronicle->n_entries, AF_TIMELINE_STEPS_MAX);
    for (size_t i = first; i < chronicle->n_entries; i++)
        AF_PUSH(&timeline.marks) =
            (af_mark){chronicle->entries[i]->time_ms, chronicle->entries[i]->text};
    timeline.unmarked = first + chronicle->entries_omitted;
    const char *title = af_arena_printf(&timeline.arena, "The history of %s%s%s",
                                        *asked->who ? asked->who : "the world",
                                        *asked->of ? " and " : "", asked->of);
    af_timeline_draw(file, &timeline, title, chronicle->until_ms);
    af_timeline_free(&timeline);
}

bool af_picture_write(const char *path, const AfHistory *asked, const AfChronicle *chronicle)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "wb");
    if (file) {
        draw(file, asked, chronicle);
        bool written = !ferror(file);
        if (file == stdout || (fclose(file) == 0 && written))
            return true;
    }
    af_cli_fail("cannot write %s: %s", path, strerror(errno));
    return false;
}
