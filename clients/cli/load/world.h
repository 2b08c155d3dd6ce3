/* The world of a load: the built-in one, or a copy of the user's. */
#pragma once

#include "clients/cli/load/workloads.h"

enum { AF_TOWN_CHARACTERS_MAX = 1000000 }; /* Its groups must fit in one request. */

/* Each creates the client's world and fills in the crowd. False after reporting a failure. */
bool af_load_world_build(af_crowd *crowd, af_client *client, uint32_t characters,
                         const af_workload *workload);
bool af_load_world_copy(af_crowd *crowd, af_client *client, const char *path);

/* After a copy: learns its characters' names, and puts members of one group next to each other. */
bool af_load_world_list(af_crowd *crowd, af_client *client);
