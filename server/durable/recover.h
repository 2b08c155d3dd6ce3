/* Start-up: gives each world of the data folder its host. */
#pragma once

#include "server/server.h"

/* Comes first: brings a folder of an older format to the present one. */
bool af_upgrade(af_server *server, af_error *error);
bool af_recover(af_server *server, af_error *error);
