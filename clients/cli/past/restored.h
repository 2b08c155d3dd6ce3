/* What a restore or a rewind has done. */
#pragma once

#include "clients/cli/cli.h"

/* `deed` starts the first line, as "restored" does in "restored village to 0:10:00.000". */
void af_print_restored(const af_cli *cli, const char *deed, const AfRestored *restored);
