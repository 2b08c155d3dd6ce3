#include "clients/experiments/findings.h"

#include <math.h>
#include <stdio.h>

/* Tuned toward the paper's patterns, and far stronger than suits a game. */
#define M1 "activation: 2"
#define M2 "attention: 0.4"
#define M3 "chances: 1"

const af_design af_designs[AF_SESSIONS] = {
    [AF_PLANT] = {&af_plant, M1 ", " M2 ", " M3, 201, 1, 100},
    [AF_PLANT_ABLATED] = {&af_plant, "activation: 0, attention: 0, chances: 0", 100, 1, 1},
    [AF_PLANT_WITHOUT_M1] = {&af_plant, "activation: 0, " M2 ", " M3, 201, 1, 20},
    [AF_PLANT_WITHOUT_M3] = {&af_plant, M1 ", " M2 ", chances: 0", 201, 1, 20},
    [AF_AX] = {&af_ax, M1 ", " M2 ", " M3, 5, 0.5, 200},
    [AF_AX_WITHOUT_M2] = {&af_ax, M1 ", attention: 0, " M3, 3, 0.5, 300},
    [AF_TOWER] = {&af_tower, M1 ", " M2 ", " M3, 11, 0.625, 300},
    [AF_TOWER_WITHOUT_M1] = {&af_tower, "activation: 0, " M2 ", " M3, 11, 0.625, 300},
    [AF_PLANT_IN_GAMES] = {&af_plant, "", 41, 1, 50},
    [AF_TOWER_IN_GAMES] = {&af_tower, "", 5, 1, 200},
};

typedef enum { SHOWN, AT_LEAST, AT_MOST } bound;

typedef struct {
    const char *measure;
    double found;
    bound bound;
    double limit;
} finding;

static int print_section(const char *title, const finding *findings, size_t count)
{
    int missed = 0;
    printf("%-55s %8s %10s\n", title, "found", "required");
    for (const finding *f = findings; f < findings + count; f++) {
        bool holds = f->bound == AT_LEAST ? f->found >= f->limit : f->found <= f->limit;
        printf("  %-53s %8.2f", f->measure, f->found);
        if (f->bound != SHOWN) {
            printf("  %s %6.2f  %s", f->bound == AT_LEAST ? ">=" : "<=", f->limit,
                   holds ? "ok" : "MISSED");
            missed += !holds;
        }
        putchar('\n');
    }
    putchar('\n');
    return missed;
}

static double at(const af_curve *curve, double mood)
{
    return af_curve_mean(curve, 0, mood, mood);
}

static int print_plant(const af_curve *curves)
{
    const af_curve *plant = &curves[AF_PLANT];
    double low = af_curve_mean(plant, AF_MELTDOWN, -1, -0.75),
           high = af_curve_mean(plant, AF_MELTDOWN, 0.75, 1);
    const finding findings[] = {
        {"meltdown, mood -1 to -0.75", low, AT_LEAST, 30},
        {"the same, against 1.5 times that at 0.75 to 1", low, AT_LEAST, 1.5 * high},
        {"fix, mood -0.5 to -0.25", af_curve_mean(plant, AF_FIX, -0.5, -0.25), AT_LEAST, 60},
        {"meltdown, mood -0.5 to -0.25", af_curve_mean(plant, AF_MELTDOWN, -0.5, -0.25), AT_MOST,
         10},
        {"shutdown, mood -0.1 to 0.25", af_curve_mean(plant, AF_SHUTDOWN, -0.1, 0.25), AT_LEAST,
         95},
        {"shutdown, mood 0.75 to 1", af_curve_mean(plant, AF_SHUTDOWN, 0.75, 1), AT_LEAST, 60},
        {"fix, mood 0.75 to 1", af_curve_mean(plant, AF_FIX, 0.75, 1), AT_MOST, 1},
        {"all three effects off: shutdown, of 100 runs",
         af_curve_mean(&curves[AF_PLANT_ABLATED], AF_SHUTDOWN, -1, 1), AT_LEAST, 100},
        {"activation effect off: meltdown, any mood",
         af_curve_mean(&curves[AF_PLANT_WITHOUT_M1], AF_MELTDOWN, -1, 1), AT_MOST, 0},
        {"chances effect off: fix, any mood",
         af_curve_mean(&curves[AF_PLANT_WITHOUT_M3], AF_FIX, -1, 1), AT_MOST, 0},
    };
    return print_section("Power plant: % of runs", findings, AF_COUNT(findings));
}

static int print_ax(const af_curve *curves)
{
    const af_curve *ax = &curves[AF_AX], *off = &curves[AF_AX_WITHOUT_M2];
    const finding findings[] = {
        {"mood -0.5", at(ax, -0.5), SHOWN, 0},
        {"mood 0, against 4 below the last", at(ax, 0), AT_MOST, at(ax, -0.5) - 4},
        {"mood 0.5, against 4 below the last", at(ax, 0.5), AT_MOST, at(ax, 0) - 4},
        {"attention effect off: widest gap between moods",
         fmax(fmax(at(off, -0.5), at(off, 0)), at(off, 0.5)) -
             fmin(fmin(at(off, -0.5), at(off, 0)), at(off, 0.5)),
         AT_MOST, 4},
    };
    return print_section("AX task: % of errors on Y", findings, AF_COUNT(findings));
}

static int print_tower(const af_curve *curves)
{
    const af_curve *tower = &curves[AF_TOWER], *off = &curves[AF_TOWER_WITHOUT_M1];
    const finding findings[] = {
        {"mood 0", at(tower, 0), SHOWN, 0},
        {"mood -0.5, against 0.5 above mood 0", at(tower, -0.5), AT_LEAST, at(tower, 0) + 0.5},
        {"mood 0.5, against 0.5 above mood 0", at(tower, 0.5), AT_LEAST, at(tower, 0) + 0.5},
        {"activation effect off: worse of the two, less mood 0",
         fmax(at(off, -0.5), at(off, 0.5)) - at(off, 0), AT_MOST, 0.1},
    };
    return print_section("Tower of London: extra moves", findings, AF_COUNT(findings));
}

static int print_defaults(const af_curve *curves)
{
    const af_curve *plant = &curves[AF_PLANT_IN_GAMES], *tower = &curves[AF_TOWER_IN_GAMES];
    const finding findings[] = {
        {"plant: % meltdown, mood -1 to -0.75", af_curve_mean(plant, AF_MELTDOWN, -1, -0.75),
         AT_MOST, 2},
        {"plant: % meltdown, mood 0.75 to 1", af_curve_mean(plant, AF_MELTDOWN, 0.75, 1), AT_MOST,
         2},
        {"plant: % fix, mood -0.75 to -0.5", af_curve_mean(plant, AF_FIX, -0.75, -0.5), AT_LEAST,
         30},
        {"tower: extra moves, the worse of moods -0.5 and 0.5",
         fmax(at(tower, -0.5), at(tower, 0.5)), AT_MOST, 0.25},
        {"tower: extra moves, the worse of moods -1 and 1", fmax(at(tower, -1), at(tower, 1)),
         AT_MOST, 0.5},
    };
    return print_section("With the default gains", findings, AF_COUNT(findings));
}

int af_findings_print(const af_curve curves[AF_SESSIONS])
{
    int missed = print_plant(curves);
    missed += print_ax(curves);
    missed += print_tower(curves);
    return missed + print_defaults(curves);
}
