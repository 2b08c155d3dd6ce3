#include "clients/cli/load/chart.h"

#include <math.h>

enum { WIDTH = 520, HEIGHT = 230, LEFT = 46, RIGHT = 504, TOP = 10, BOTTOM = 204 };

/* From 0 to `end`. */
typedef struct {
    double step, end;
} axis;

/* About five steps of 1, 2 or 5 times a power of ten. */
static double step_for(double most)
{
    double rough = most / 5, power = pow(10, floor(log10(rough))), digit = rough / power;
    return power * (digit > 5 ? 10 : digit > 2 ? 5 : digit > 1 ? 2 : 1);
}

static double figure_of(const af_interval *interval, const af_curve *curve)
{
    return curve->name ? *(const double *)((const char *)interval + curve->offset) : NAN;
}

/* NaN if it has no figure. */
static double peak_of(const af_curve *curve, const af_meter *meter)
{
    double peak = NAN;
    AF_EACH (interval, &meter->intervals)
        peak = fmax(peak, figure_of(interval, curve));
    return peak;
}

static double across(axis x, double seconds)
{
    return LEFT + seconds / x.end * (RIGHT - LEFT);
}

static double down(axis y, double figure)
{
    return BOTTOM - figure / y.end * (BOTTOM - TOP);
}

static void write_grid(FILE *file, axis x, axis y)
{
    for (int i = 0; i * y.step <= y.end * 1.001; i++) {
        double figure = i * y.step, at = down(y, figure);
        double unit = figure >= 1e6 ? 1e6 : figure && y.end >= 1e4 ? 1e3 : 1;
        fprintf(file,
                "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
                "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g%s</text>\n",
                LEFT, at, RIGHT, LEFT - 8, at + 4, figure / unit,
                unit == 1e6   ? "M"
                : unit == 1e3 ? "k"
                              : "");
    }
    for (int i = 0; i * x.step <= x.end * 1.001; i++)
        fprintf(file, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%g s</text>\n",
                across(x, i * x.step), BOTTOM + 19, i * x.step);
}

/* The line bridges an interval that has no figure. A lone figure shows as a dot. */
static void write_curve(FILE *file, const af_curve *curve, int number, const af_meter *meter,
                        axis x, axis y)
{
    fprintf(file, "<path class=\"curve c%d\" d=\"", number);
    bool joined = false;
    AF_EACH (interval, &meter->intervals) {
        double figure = figure_of(interval, curve);
        if (!isnan(figure))
            fprintf(file, joined ? "L%.1f %.1f" : "M%.1f %.1fh0", across(x, interval->seconds),
                    down(y, figure));
        joined |= !isnan(figure);
    }
    fputs("\"/>\n", file);
}

void af_chart_write(FILE *file, const af_chart *chart, const af_meter *meter)
{
    fprintf(file, "<figure><figcaption><b>%s</b> %s</figcaption>\n<p>", chart->title, chart->unit);
    double most = 0;
    for (int i = 0; i < AF_CURVES_MAX; i++) {
        double peak = peak_of(&chart->curves[i], meter);
        if (!isnan(peak))
            fprintf(file, "<span><i class=\"c%d\"></i>%s</span>", i, chart->curves[i].name);
        most = fmax(most, peak);
    }
    most = most ? most : 1;
    axis x = {step_for(meter->total.seconds), meter->total.seconds}, y = {step_for(most), 0};
    y.end = ceil(most / y.step) * y.step;
    fprintf(file, "</p>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s over time\">\n",
            WIDTH, HEIGHT, chart->title);
    write_grid(file, x, y);
    for (int i = AF_CURVES_MAX; i-- > 0;)
        if (!isnan(peak_of(&chart->curves[i], meter)))
            write_curve(file, &chart->curves[i], i, meter, x, y);
    fputs("</svg></figure>\n", file);
}
