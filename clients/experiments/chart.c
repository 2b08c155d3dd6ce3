/* The curves as SVG: mood runs across, and a measure up. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "clients/experiments/findings.h"

enum { WIDTH = 720, HEIGHT = 360, LEFT = 56, RIGHT = 696, TOP = 72, BOTTOM = 308, LINES_MAX = 3 };
enum { BANDS = 5, LEGEND_PITCH = 170 };
#define MOOD_TICK 0.25

/* They stay apart for colour-blind readers. */
#define RED "#d55e00"
#define GREEN "#009e73"
#define BLUE "#0072b2"
#define GREY "#888888"

typedef struct {
    const char *label, *colour;
    int session, measure;
} line;

typedef struct {
    const char *file, *title;
    line lines[LINES_MAX];
} chart;

static const chart charts[] = {
    {"mind-plant.svg",
     "Power plant: how the runs end, %",
     {{"meltdown", RED, AF_PLANT, AF_MELTDOWN},
      {"pipe fixed", GREEN, AF_PLANT, AF_FIX},
      {"shutdown", BLUE, AF_PLANT, AF_SHUTDOWN}}},
    {"mind-ax.svg",
     "AX task: errors on Y, %",
     {{"all three effects", BLUE, AF_AX, 0}, {"attention effect off", GREY, AF_AX_WITHOUT_M2, 0}}},
    {"mind-tower.svg",
     "Tower of London: extra moves",
     {{"all three effects", BLUE, AF_TOWER, 0},
      {"activation effect off", GREY, AF_TOWER_WITHOUT_M1, 0}}},
};

typedef struct {
    FILE *out;
    const af_curve *curves;
    double reach, band; /* The largest mood, and the step between level lines. */
} canvas;

static double height_of(const canvas *c, const line *l, size_t point)
{
    const af_curve *curve = &c->curves[l->session];
    return curve->items[point].scores[l->measure] / curve->items[point].trials;
}

/* The least of 1, 2, 5, 10, 20... tenths that lets every line fit. */
static double band_for(const canvas *c, const chart *shown)
{
    double highest = 0, band = 0.1;
    for (const line *l = shown->lines; l < shown->lines + LINES_MAX && l->label; l++)
        for (size_t i = 0; i < c->curves[l->session].count; i++)
            highest = fmax(highest, height_of(c, l, i));
    for (int i = 0; band * BANDS < highest; i++)
        band *= i % 3 == 1 ? 2.5 : 2;
    return band;
}

static double x_of(const canvas *c, double mood)
{
    return LEFT + (RIGHT - LEFT) * (mood / c->reach + 1) / 2;
}

static double y_of(const canvas *c, double height)
{
    return BOTTOM - (BOTTOM - TOP) * height / (c->band * BANDS);
}

static void draw_axes(const canvas *c)
{
    for (int i = 0; i <= BANDS; i++) {
        double y = y_of(c, i * c->band);
        fprintf(c->out,
                "<path d='M%d %.1fH%d' stroke='#dddddd'/>"
                "<text x='%d' y='%.1f' text-anchor='end'>%g</text>\n",
                LEFT, y, RIGHT, LEFT - 8, y + 4, i * c->band);
    }
    for (int ticks = (int)(c->reach / MOOD_TICK), i = -ticks; i <= ticks; i++) {
        double x = x_of(c, i * MOOD_TICK);
        fprintf(c->out,
                "<path d='M%.1f %dv5' stroke='" GREY "'/>"
                "<text x='%.1f' y='%d' text-anchor='middle'>%g</text>\n",
                x, BOTTOM, x, BOTTOM + 20, i * MOOD_TICK);
    }
    fprintf(c->out, "<text x='%d' y='%d' text-anchor='middle'>mood (pleasure)</text>\n",
            (LEFT + RIGHT) / 2, HEIGHT - 10);
}

static void draw_line(const canvas *c, const line *l, int place)
{
    const af_curve *curve = &c->curves[l->session];
    int legend = LEFT + place * LEGEND_PITCH;
    fprintf(c->out,
            "<text x='%d' y='%d'>%s</text>\n"
            "<path fill='none' stroke='%s' stroke-width='2' stroke-linejoin='round' d='M%d %dh20",
            legend + 26, TOP - 18, l->label, l->colour, legend, TOP - 22);
    for (size_t i = 0; i < curve->count; i++)
        fprintf(c->out, "%c%.1f %.1f", i ? 'L' : 'M', x_of(c, curve->items[i].mood),
                y_of(c, height_of(c, l, i)));
    fputs("'/>\n", c->out);
}

static void draw(FILE *out, const af_curve *curves, const chart *shown)
{
    canvas c = {out, curves, .reach = af_designs[shown->lines[0].session].reach};
    c.band = band_for(&c, shown);
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13' fill='#222222'>\n"
            "<rect width='%d' height='%d' fill='white'/>\n"
            "<text x='%d' y='26' font-size='16' font-weight='bold'>%s</text>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT, WIDTH, HEIGHT, LEFT, shown->title);
    draw_axes(&c);
    for (int i = 0; i < LINES_MAX && shown->lines[i].label; i++)
        draw_line(&c, &shown->lines[i], i);
    fputs("</svg>\n", out);
}

bool af_charts_write(const af_curve curves[AF_SESSIONS], const char *folder, af_error *error)
{
    for (const chart *shown = charts; shown < charts + AF_COUNT(charts); shown++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, shown->file);
        FILE *out = fopen(path, "we");
        if (out)
            draw(out, curves, shown);
        if (!out || (ferror(out) | fclose(out)))
            return af_fail(error, AF_CODE_INVALID, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}
