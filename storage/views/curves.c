#include "storage/views/curves.h"

#include <math.h>

/* The engine works in single precision here and there, so a closer fit would follow its noise. */
#define TOLERANCE 1e-6
enum { PIECES_MAX = 256, TERMS = 4 };

typedef struct {
    double start, end, error;
    double terms[TERMS]; /* The coefficients of the powers of x - start. */
} piece;

static double value_at(const piece *p, double x)
{
    double value = 0;
    for (int i = TERMS; i-- > 0;)
        value = value * (x - p->start) + p->terms[i];
    return value;
}

/* The cubic through four evenly spaced points, by their differences. It is checked between them. */
static piece fit(const af_curve *curve, double start, double end)
{
    double step = (end - start) / (TERMS - 1), d[TERMS];
    for (int i = 0; i < TERMS; i++)
        d[i] = curve->at(curve->context, start + i * step);
    for (int order = 1; order < TERMS; order++)
        for (int i = TERMS - 1; i >= order; i--)
            d[i] -= d[i - 1];
    piece p = {start, end,
               .terms = {d[0], (d[1] - d[2] / 2 + d[3] / 3) / step,
                         (d[2] - d[3]) / (2 * step * step), d[3] / (6 * step * step * step)}};
    for (int i = 1; i < TERMS; i++) {
        double x = start + (i - 0.5) * step;
        p.error = fmax(p.error, fabs(value_at(&p, x) - curve->at(curve->context, x)));
    }
    return p;
}

static piece *worst_of(piece *pieces, size_t count)
{
    piece *worst = pieces;
    for (piece *p = pieces; p < pieces + count; p++)
        worst = p->error > worst->error ? p : worst;
    return worst;
}

void af_curve_write(af_row_writer *writer, const af_curve *curve)
{
    piece pieces[PIECES_MAX] = {fit(curve, 0, curve->end),
                                {curve->end, .terms = {curve->at(curve->context, curve->end)}}};
    size_t count = 2;
    for (piece *worst;
         count < PIECES_MAX && (worst = worst_of(pieces, count))->error > TOLERANCE;) {
        double middle = (worst->start + worst->end) / 2;
        pieces[count++] = fit(curve, middle, worst->end);
        *worst = fit(curve, worst->start, middle);
    }
    for (const piece *p = pieces; p < pieces + count; p++)
        AF_MODEL_ROWS(writer, "INSERT OR REPLACE INTO shown_curves VALUES (?, ?, ?, ?, ?, ?, ?)",
                      curve->name, AF_REAL(p->start), AF_REAL(p->terms[0]), AF_REAL(p->terms[1]),
                      AF_REAL(p->terms[2]), AF_REAL(p->terms[3]));
}
