/* The sessions that are run, what must come of them, and their pictures. */
#pragma once

#include "clients/experiments/lab.h"

/* M1 is mood's effect on activation, M2 on attention and M3 on chances. */
enum {
    AF_PLANT,
    AF_PLANT_ABLATED,
    AF_PLANT_WITHOUT_M1,
    AF_PLANT_WITHOUT_M3,
    AF_AX,
    AF_AX_WITHOUT_M2,
    AF_TOWER,
    AF_TOWER_WITHOUT_M1,
    AF_PLANT_IN_GAMES, /* These two have the default gains. */
    AF_TOWER_IN_GAMES,
    AF_SESSIONS
};

extern const af_design af_designs[AF_SESSIONS];

/* Prints the table, and returns how many thresholds were missed. */
int af_findings_print(const af_curve curves[AF_SESSIONS]);
/* Writes mind-plant.svg, mind-ax.svg and mind-tower.svg. */
bool af_charts_write(const af_curve curves[AF_SESSIONS], const char *folder, af_error *error);
