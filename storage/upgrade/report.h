/* An upgrade gathers its lines for the log in a buffer. They are logged only once it has been
 * committed, so the log never reports a change that was undone. */
#pragma once

#include "proto/wire/buffer.h"

/* Each line of `report` ends in a newline. Frees it. With no `log`, says nothing. */
void af_report_flush(af_buffer *report, void (*log)(const char *format, ...));
