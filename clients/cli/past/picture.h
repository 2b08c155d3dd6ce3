/* A history as a picture. */
#pragma once

#include "clients/cli/cli.h"

/* Writes SVG to the file, or for "-" to stdout. False after reporting a failure. */
bool af_picture_write(const char *path, const AfHistory *asked, const AfChronicle *chronicle);
