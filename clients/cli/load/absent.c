/* Stands for `affect load` where it is not built. */
#include "clients/cli/cli.h"

const af_verb af_verb_load = {
    .name = "load",
    .summary = "measure a daemon; only the Linux command does this",
    .needs_linux = true,
};
