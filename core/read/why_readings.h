/* Why a character trusts, respects, is drawn to, knows or is attached to someone. */
#pragma once

#include "affect/v1/query.pb-c.h"
#include "core/rules/memory/readings.h"

/* The weightiest first. The weights sum to the number. */
typedef struct {
    size_t n_parts;
    AfReason **parts;
} af_reasons;

af_reasons af_why_reading(const af_world *world, af_name who, af_name of, af_reading_kind kind,
                          af_arena *arena);
af_reasons af_why_attachment(const af_world *world, af_name who, af_name of, af_arena *arena);
/* Fills in all five lists. */
void af_why_readings(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena);
