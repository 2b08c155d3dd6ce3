/* A clock that never jumps. */
#pragma once

#include <stdint.h>

int64_t af_steady_us(void);
int64_t af_steady_ms(void);
