/* Reads the records and the commands of format 1 as those of the present format. They differ in the
 * world's header, in traces and in prospects; the last two also lie in the parcels of travellers.
 * All else is loaded as it is. The results pass the same checks as any record. */
#pragma once

#include "storage/base/replay.h"

extern const af_older_format af_format_1;
