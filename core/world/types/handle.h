/* A world as those outside the engine see it: a pointer. state.h has its fields. */
#pragma once

typedef struct af_world af_world;
