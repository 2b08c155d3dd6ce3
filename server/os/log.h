/* Writes the log, as lines on stderr for journald or a terminal to collect. Any thread may log. */
#pragma once

/* Control characters are masked, since names come from players. */
void af_log(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Exits at once, without replying to anything. */
_Noreturn void af_die(const char *cause);
