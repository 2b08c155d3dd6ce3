/* Draws a timeline: two plots for each character, and the steps by number. Lengths are pixels. */
#include <math.h>
#include <string.h>
#include <unistr.h>

#include "clients/cli/files/markup.h"
#include "clients/cli/files/timeline.h"
#include "clients/cli/readings.h"

enum {
    WIDTH = 960,
    MARGIN = 20,
    LEFT = 76,
    RIGHT = 790,
    HEADER = 72,
    LINE = 17,
    EMOTIONS_HEIGHT = 120, /* At least: a long legend makes it higher. */
    MOOD_HEIGHT = 90,
    STRIP_HEIGHT = 18,
    NAME_HEIGHT = 30,
    GAP = 18,
    AXIS_HEIGHT = 30,
    KEY_HEIGHT = 30,
    BADGE_PITCH = 18,
    LETTER_WIDTH = 7, /* A generous guess, since the viewer picks the font. */
    TICKS_MAX = 10,
};

typedef struct {
    const char *colour, *dashes;
} pen;

typedef struct {
    const af_timeline *timeline;
    FILE *out;
    af_arena arena;
    double span_ms;
    pen pens[AF_EMOTION_COUNT]; /* An emotion looks the same for every character. */
    size_t pens_taken[2];
    bool demeanour_drawn[AF_SEEMS_DEAD + 1];
} canvas;

typedef struct {
    int top, height;
    double low; /* The value at its foot; 1 is at its top. */
} plot;

static double x_of(const canvas *on, uint64_t time_ms)
{
    return LEFT + (RIGHT - LEFT) * (double)(time_ms - on->timeline->since_ms) / on->span_ms;
}

static double y_of(const plot *in, double value)
{
    return in->top + in->height * (1 - value) / (1 - in->low);
}

/* Cuts the text short at `width`, for letters of the usual size. */
static void label(canvas *on, double x, double y, const char *style, const char *text, int width)
{
    const char *safe = af_cli_safe(&on->arena, text), *end = safe;
    for (int room = width / LETTER_WIDTH; *end && room > 0;) {
        int size = u8_strmblen((const uint8_t *)end);
        room -= AF_GREATER(af_cli_width(af_arena_printf(&on->arena, "%.*s", size, end)), 1);
        end += size;
    }
    const char *kept = af_arena_printf(&on->arena, "%.*s", (int)(end - safe), safe);
    fprintf(on->out, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">%s%s</text>\n", x, y, style,
            af_markup(&on->arena, kept), *end ? "…" : "");
}

static void rule(canvas *on, double x1, double y1, double x2, double y2, const char *style)
{
    fprintf(on->out, "<path d=\"M%.1f %.1fL%.1f %.1f\" class=\"%s\"/>\n", x1, y1, x2, y2, style);
}

/* Cool colours for what is pleasant, and warm ones for what is not. */
static pen pen_of(canvas *on, int emotion)
{
    static const char *const colours[2][5] = {
        {"#2b9348", "#1f6fb4", "#12b5c0", "#9aa812", "#283a7a"},
        {"#d6302b", "#e8910c", "#8e4fc0", "#e868b0", "#7a5230"}};
    static const char *const dashes[] = {"none", "10 3", "2 3", "10 3 2 3"};
    if (!on->pens[emotion].colour) {
        bool warm = af_emotion_colour(emotion) != AF_GREEN;
        size_t turn = on->pens_taken[warm]++;
        on->pens[emotion] =
            (pen){colours[warm][turn % AF_COUNT(*colours)], dashes[turn / AF_COUNT(*colours)]};
    }
    return on->pens[emotion];
}

static void end_path(canvas *on, pen with)
{
    fprintf(on->out, "\" class=\"curve\" stroke=\"%s\" stroke-dasharray=\"%s\"/>\n", with.colour,
            with.dashes);
}

static void draw_key(canvas *on, const plot *in, int row, pen with, const char *name)
{
    int y = in->top + 8 + row * LINE;
    fprintf(on->out, "<path d=\"M%d %dh24", RIGHT + 14, y);
    end_path(on, with);
    label(on, RIGHT + 44, y + 4, "key", name, WIDTH - RIGHT - 44 - LETTER_WIDTH);
}

static uint64_t tick_ms(const canvas *on)
{
    static const struct {
        uint64_t unit_ms;
        unsigned counts[7];
    } scales[] = {{1, {1, 5, 10, 50, 100, 500}},
                  {AF_SECOND_MS, {1, 2, 5, 10, 15, 30}},
                  {AF_MINUTE_MS, {1, 2, 5, 10, 15, 30}},
                  {AF_HOUR_MS, {1, 2, 3, 6, 12}},
                  {AF_DAY_MS, {1, 2, 5, 10, 30, 100}}};
    for (size_t i = 0; i < AF_COUNT(scales); i++)
        for (const unsigned *count = scales[i].counts; *count; count++)
            if (on->span_ms <= (double)(scales[i].unit_ms * *count * TICKS_MAX))
                return scales[i].unit_ms * *count;
    return (uint64_t)ceil(on->span_ms / TICKS_MAX / AF_YEAR_MS) * AF_YEAR_MS;
}

static af_word time_text(const canvas *on, uint64_t ms)
{
    if (on->timeline->has_clock_times) {
        af_word word = af_time_text(ms);
        if (ms % AF_SECOND_MS == 0)
            word.text[strcspn(word.text, ".")] = '\0';
        return word;
    }
    bool exact = ms % AF_SECOND_MS || (ms >= AF_YEAR_MS && ms % AF_YEAR_MS == 0);
    return exact ? af_duration_text(ms) : af_span_text(ms);
}

static void draw_time_axis(canvas *on, int y)
{
    uint64_t since_ms = on->timeline->since_ms, every_ms = tick_ms(on);
    for (uint64_t ms = (since_ms + every_ms - 1) / every_ms * every_ms;
         (double)(ms - since_ms) <= on->span_ms; ms += every_ms) {
        rule(on, x_of(on, ms), y, x_of(on, ms), y + 4, "axis");
        label(on, x_of(on, ms), y + 16, "tick middle", time_text(on, ms).text, WIDTH);
    }
    label(on, RIGHT + 44, y + 16, "tick", "world time", WIDTH);
}

static bool starts_instant(const af_timeline *timeline, const af_mark *mark)
{
    return mark == timeline->marks.items || mark->time_ms != mark[-1].time_ms;
}

/* `ticks` name the heights that cut it into equal bands, from the foot up. */
static void draw_frame(canvas *on, const plot *in, const char *title, const char *const *ticks,
                       int bands)
{
    fprintf(on->out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" class=\"plot\"/>\n", LEFT,
            in->top, RIGHT - LEFT, in->height);
    for (int i = 0; i <= bands; i++) {
        double y = in->top + in->height * (1 - (double)i / bands);
        rule(on, LEFT, y, RIGHT, y, "grid");
        label(on, LEFT - 6, y + 4, "tick end", ticks[i], WIDTH);
    }
    fprintf(on->out,
            "<text transform=\"translate(%d %d) rotate(-90)\" class=\"tick middle\">%s</text>\n",
            MARGIN + 10, in->top + in->height / 2, title);
    AF_EACH (mark, &on->timeline->marks)
        if (starts_instant(on->timeline, mark))
            rule(on, x_of(on, mark->time_ms), in->top, x_of(on, mark->time_ms),
                 in->top + in->height, "step");
}

static void draw_point(canvas *on, const plot *in, const af_track_point *at, float value,
                       bool joined)
{
    fprintf(on->out, "%c%.1f %.1f", joined ? 'L' : 'M', x_of(on, at->time_ms), y_of(in, value));
}

static bool is_felt(const af_track *track, int emotion)
{
    AF_EACH (moment, &track->moments)
        if (moment->levels[emotion] > 0)
            return true;
    return false;
}

static int emotions_height(const af_track *track)
{
    int count = 0;
    for (int emotion = 0; emotion < AF_EMOTION_COUNT; emotion++)
        count += is_felt(track, emotion);
    return AF_GREATER(EMOTIONS_HEIGHT, count * LINE);
}

/* How many of the emotions before this one would lie hidden beneath it at some moment. */
static int count_hidden(const af_track *track, int emotion)
{
    int count = 0;
    for (int other = 0; other < emotion; other++) {
        bool hidden = false;
        AF_EACH (moment, &track->moments)
            hidden |= moment->levels[other] > 0 && moment->levels[other] == moment->levels[emotion];
        count += hidden;
    }
    return count;
}

/* Only while it is felt, so that the foot of the plot stays clear. */
static void draw_emotion(canvas *on, const plot *in, const af_track *track, int emotion)
{
    float before = 0;
    int shift = 2 * count_hidden(track, emotion);
    fprintf(on->out, "<path transform=\"translate(%d %d)\" d=\"", shift, -shift / 2);
    AF_EACH (moment, &track->moments) {
        float level = moment->levels[emotion];
        before = moment->after_gap ? 0 : before;
        if (level > 0 && before == 0)
            draw_point(on, in, moment->after_gap ? moment : moment - 1, 0, false);
        if (level > 0 || before > 0)
            draw_point(on, in, moment, level, true);
        before = level;
    }
    end_path(on, pen_of(on, emotion));
}

static void draw_emotions(canvas *on, const plot *in, const af_track *track)
{
    draw_frame(on, in, "emotions", (const char *[]){"0", "0.33", "0.67", "1"}, 3);
    int row = 0;
    for (int emotion = 0; emotion < AF_EMOTION_COUNT; emotion++) {
        if (is_felt(track, emotion)) {
            draw_emotion(on, in, track, emotion);
            draw_key(on, in, row++, pen_of(on, emotion), AF_WORD(emotion, emotion));
        }
    }
    if (!row)
        label(on, RIGHT + 14, in->top + 12, "tick", "no emotions", WIDTH);
}

static void draw_opinion(canvas *on, const plot *in, const af_track *track, int row)
{
    pen with = {"#0a7e8c", "none"};
    fputs("<path d=\"", on->out);
    AF_EACH (moment, &track->moments)
        draw_point(on, in, moment, moment->opinion, !moment->after_gap);
    end_path(on, with);
    draw_key(on, in, row, with, af_arena_printf(&on->arena, "opinion of %s", track->opinion_of));
}

static void draw_mood(canvas *on, const plot *in, const af_track *track)
{
    static const struct {
        const char *name;
        pen pen;
    } axes[] = {{"pleasure", {"#222", "none"}},
                {"arousal", {"#555", "7 3"}},
                {"dominance", {"#777", "2 3"}}};
    draw_frame(on, in, "mood", (const char *[]){"−1", "0", "+1"}, 2);
    for (int i = 0; i < (int)AF_COUNT(axes); i++) {
        fputs("<path d=\"", on->out);
        AF_EACH (moment, &track->moments)
            draw_point(on, in, moment, moment->axes[i], !moment->after_gap);
        end_path(on, axes[i].pen);
        draw_key(on, in, i, axes[i].pen, axes[i].name);
    }
    if (track->opinion_of)
        draw_opinion(on, in, track, AF_COUNT(axes));
}

static af_word demeanour_word(int demeanour)
{
    return demeanour == AF_SEEMS_DEAD ? (af_word){"dead"}
                                      : af_word_of(&af_demeanour__descriptor, demeanour);
}

static void draw_patch(canvas *on, double x, int top, double width, int demeanour)
{
    static const char *const fills[] = {
        [AF_DEMEANOUR_CALM] = "#e8e8e8",      [AF_DEMEANOUR_CONTENT] = "#dcf0d0",
        [AF_DEMEANOUR_CHEERFUL] = "#b4e0a4",  [AF_DEMEANOUR_ELATED] = "#ffe08a",
        [AF_DEMEANOUR_SAD] = "#cfdcee",       [AF_DEMEANOUR_MISERABLE] = "#9db8de",
        [AF_DEMEANOUR_UNEASY] = "#e6d9f5",    [AF_DEMEANOUR_FRIGHTENED] = "#c6a8e8",
        [AF_DEMEANOUR_IRRITABLE] = "#fad2c8", [AF_DEMEANOUR_FURIOUS] = "#f29a8c",
        [AF_SEEMS_DEAD] = "#b0b0b0"};
    fprintf(on->out, "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n", x,
            top, width, STRIP_HEIGHT, fills[demeanour]);
}

static void draw_demeanour(canvas *on, int top, const af_track_point *from,
                           const af_track_point *to)
{
    double x = x_of(on, from->time_ms), width = x_of(on, to->time_ms) - x;
    af_word word = demeanour_word(from->demeanour);
    draw_patch(on, x, top, width, from->demeanour);
    on->demeanour_drawn[from->demeanour] = true;
    if (width > (double)(strlen(word.text) * LETTER_WIDTH))
        label(on, x + width / 2, top + 13, "key middle", word.text, WIDTH);
}

/* For the patches that are too narrow for their word. */
static void draw_demeanour_key(canvas *on, int top)
{
    int x = LEFT;
    for (int shown = AF_DEMEANOUR_CALM; shown <= AF_SEEMS_DEAD; shown++) {
        if (on->demeanour_drawn[shown]) {
            af_word word = demeanour_word(shown);
            draw_patch(on, x, top, STRIP_HEIGHT, shown);
            label(on, x + STRIP_HEIGHT + 5, top + 13, "key", word.text, WIDTH);
            x += 2 * STRIP_HEIGHT + (int)strlen(word.text) * LETTER_WIDTH;
        }
    }
}

static void draw_demeanours(canvas *on, int top, const af_track *track)
{
    const af_track_point *from = track->moments.items, *end = from + track->moments.count;
    for (const af_track_point *at = from + 1; at <= end; at++) {
        bool broken = at == end || at->after_gap;
        if (broken || at->demeanour != from->demeanour) {
            draw_demeanour(on, top, from, at - broken);
            from = at;
        }
    }
}

static int track_height(const af_track *track)
{
    return NAME_HEIGHT + emotions_height(track) + GAP + MOOD_HEIGHT + STRIP_HEIGHT + AXIS_HEIGHT;
}

static void draw_track(canvas *on, int top, const af_track *track)
{
    plot emotions = {top + NAME_HEIGHT, emotions_height(track), 0};
    plot mood = {emotions.top + emotions.height + GAP, MOOD_HEIGHT, -1};
    label(on, MARGIN, top + 18, "name", track->name, WIDTH / 2);
    draw_emotions(on, &emotions, track);
    draw_mood(on, &mood, track);
    draw_demeanours(on, mood.top + mood.height, track);
    draw_time_axis(on, mood.top + mood.height + STRIP_HEIGHT);
}

/* For steps that have no character's plots to stand over. */
static void draw_bare_axis(canvas *on, int y)
{
    rule(on, LEFT, y, RIGHT, y, "axis");
    draw_time_axis(on, y);
}

static void draw_badge(canvas *on, double x, double y, int number)
{
    fprintf(on->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"8\" fill=\"#444\"/>\n", x, y);
    label(on, x, y + 3.5, "badge middle", af_arena_printf(&on->arena, "%d", number), WIDTH);
}

/* The steps of one instant share a number. A badge that would cover another moves aside. */
static void draw_steps(canvas *on, int list_top)
{
    int number = 0, instants = 0, y = list_top + LINE;
    int text_x = LEFT + (on->timeline->has_clock_times ? 80 : 36);
    double badge_x = 0;
    AF_EACH (mark, &on->timeline->marks)
        instants += starts_instant(on->timeline, mark);
    AF_EACH (mark, &on->timeline->marks) {
        if (starts_instant(on->timeline, mark)) {
            double x = x_of(on, mark->time_ms);
            number++;
            badge_x =
                fmin(fmax(x, badge_x + BADGE_PITCH), RIGHT - (instants - number) * BADGE_PITCH);
            rule(on, badge_x, HEADER - 16, x, HEADER, "axis");
            draw_badge(on, badge_x, HEADER - 20, number);
            draw_badge(on, MARGIN + 8, y - 4, number);
            label(on, MARGIN + 24, y, "tick", time_text(on, mark->time_ms).text, WIDTH);
        }
        label(on, text_x, y, "code", mark->text, WIDTH - text_x - MARGIN);
        y += LINE + 1;
    }
    if (on->timeline->unmarked)
        label(on, text_x, y, "tick",
              af_arena_printf(&on->arena, "and %zu more, not marked", on->timeline->unmarked),
              WIDTH);
}

void af_timeline_draw(FILE *out, const af_timeline *timeline, const char *title, uint64_t until_ms)
{
    canvas on = {timeline, out, .span_ms = (double)AF_GREATER(until_ms - timeline->since_ms, 1)};
    int rows = (int)timeline->marks.count + (timeline->unmarked > 0);
    int height = HEADER + KEY_HEIGHT + rows * (LINE + 1) + MARGIN, top = HEADER;
    AF_EACH (track, &timeline->tracks)
        height += track_height(track);
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
            "<title>%s</title>\n",
            WIDTH, height, WIDTH, height, af_markup(&on.arena, title));
    fputs("<style>\n"
          ".title{font-size:17px;font-weight:bold} .name{font-size:14px;font-weight:bold}\n"
          ".tick{font-size:11px;fill:#555} .badge{font-size:10px;fill:#fff}\n"
          ".code{font-family:monospace;font-size:11px}\n"
          ".middle{text-anchor:middle} .end{text-anchor:end}\n"
          ".plot{fill:#fafafa} .grid{stroke:#ddd} .axis{stroke:#888}\n"
          ".step{stroke:#aaa;stroke-dasharray:3 3}\n"
          ".curve{fill:none;stroke-width:1.8;stroke-linejoin:round}\n"
          "</style>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
          out);
    label(&on, MARGIN, 28, "title", title, WIDTH * 2 / 3);
    AF_EACH (track, &timeline->tracks) {
        draw_track(&on, top, track);
        top += track_height(track);
    }
    if (!timeline->tracks.count)
        draw_bare_axis(&on, top);
    draw_demeanour_key(&on, top);
    draw_steps(&on, top + KEY_HEIGHT);
    fputs("</svg>\n", out);
    af_arena_free(&on.arena);
}
