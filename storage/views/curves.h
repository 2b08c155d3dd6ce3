/* Turns a function of the engine into rows of shown_curves, so that SQL can follow it without
 * knowing it. A curve is a run of cubic pieces, which are short where it bends sharply. */
#pragma once

#include "storage/views/rows.h"

typedef struct {
    af_sql_value name;
    double (*at)(const void *context, double x);
    const void *context;
    double end; /* It is followed from 0 to here, and stays level after that. */
} af_curve;

void af_curve_write(af_row_writer *writer, const af_curve *curve);
