/* A run as one HTML page that needs no other file. */
#pragma once

#include "clients/cli/load/drive.h"

void af_load_report(FILE *file, const af_cli *cli, const af_load_plan *plan, const af_meter *meter);
