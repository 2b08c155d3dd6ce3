/* An upgrade gathers its lines for the log, and says them only once it has been committed. */
#pragma once

#include "proto/wire/buffer.h"

/* Each line of `report` ends in a newline. Frees it. With no `log`, says nothing. */
void af_report_flush(af_buffer *report, void (*log)(const char *format, ...));
