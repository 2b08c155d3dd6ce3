/* Figures of a run over time, as inline SVG. */
#pragma once

#include <stdio.h>

#include "clients/cli/load/meter.h"

enum { AF_CURVES_MAX = 4 };

typedef struct {
    const char *name;
    size_t offset; /* In af_interval. */
} af_curve;

typedef struct {
    const char *title, *unit;
    af_curve curves[AF_CURVES_MAX]; /* Those with no name or no figure are left out. */
} af_chart;

/* Writes a <figure>. Curve n has the class "cn", and the page gives it a colour. */
void af_chart_write(FILE *file, const af_chart *chart, const af_meter *meter);
