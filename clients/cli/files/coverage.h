/* Which emotions, moods and acts have come up while stories were played. */
#pragma once

#include <jansson.h>

#include "affect/v1/event.pb-c.h"
#include "affect/v1/query.pb-c.h"

typedef struct {
    /* Each maps a name to whether it has come up. */
    json_t *emotions, *moods, *acts;
} af_coverage;

af_coverage af_coverage_start(void);
void af_coverage_free(af_coverage *coverage);

/* Each notes what the daemon has accepted or answered. */
void af_coverage_define(af_coverage *coverage, const AfDefinition *world);
void af_coverage_apply(af_coverage *coverage, const AfEvent *event);
void af_coverage_observe(af_coverage *coverage, const AfListing *listing);

void af_coverage_print(const af_coverage *coverage);
/* For each of the three, the names that were `seen` and those that `never` were. */
json_t *af_coverage_json(const af_coverage *coverage);
