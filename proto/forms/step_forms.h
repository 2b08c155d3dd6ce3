/* How each kind of event is written as a step. The keyword is the key of the Event's member. */
#pragma once

#include "proto/forms/shape.h"
#include "proto/forms/tree.h"

typedef struct {
    af_field *member; /* Of Event. */
    /* The member's field that takes the keyword's value. The other keys fill its other fields, and
     * those of the message in `rest`. */
    af_field *value, *rest;
    /* Or the keyword's value is a map of fields, and these are written next to it. Ends with NULL.
     * With neither, the value is the whole member. */
    const char *const *beside;
    af_field *keyword; /* The member whose key is its keyword. */
} af_step_form;

af_step_form af_step_form_of(af_field *member);
/* The form of this step, whose keyword is that member's: with `to`, a `reveal` is another event. */
af_step_form af_step_form_for(af_field *member, const af_node *step);

/* Adds the keys that a step of this form takes, its keyword first. */
void af_step_form_keys(const af_step_form *form, af_keys *keys);

/* The step in the long form of an Event: {tag: X, to: Y} becomes {tag: {tags: X, to: Y}}. Keys that
 * the form does not take are left out. */
af_node *af_step_unfold(af_arena *arena, const af_step_form *form, const af_node *step);
