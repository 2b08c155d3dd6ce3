#pragma once

#include <stdbool.h>

#include "proto/transport/sockets.h"

bool af_is_loopback(const struct sockaddr *address);
