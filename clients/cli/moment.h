/* Moments of a world's history, as options give them. */
#pragma once

#include "clients/cli/cli.h"

#define AF_OPTION_AT                                                                               \
    {                                                                                              \
        "at", "TIME", "as of this world time: 10m, 0:10:00, or -1h for an hour ago"                \
    }

/* Each leaves `moment` alone if the option was not given. False after reporting wrong usage.
 * A bare duration is a world time to the first, and counts back from now to the second. */
bool af_cli_moment(const af_cli *cli, const char *name, AfMoment *moment);
bool af_cli_since(const af_cli *cli, const char *name, AfMoment *moment);

/* Whether the two words are one time that the shell has split, as 3d 4:00:00.000 is. */
bool af_time_is_split(const char *first, const char *second);

AfMoment af_moment_at(uint64_t time_ms);
/* The world time that it stands for, while it is `now_ms`; 0 if it is before the world began. */
uint64_t af_moment_time(const AfMoment *moment, uint64_t now_ms);
/* Says on stderr if the history begins later than was asked. */
void af_note_late_start(uint64_t begins_ms, uint64_t asked_ms);
/* The present time of the client's world. */
bool af_world_time(af_client *client, uint64_t *now_ms, af_error *error);
/* As af_client_look_at, but a moment that counts back stays put while the clock runs. */
bool af_look_steadily(af_client *client, const AfMoment *moment, af_error *error);
