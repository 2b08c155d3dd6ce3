/* The opinions and the backstory that a designer gives to a profile or a group. They never
 * change in play, and their names are held by whatever owns them. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "core/base/names.h"

/* An amount for each of some names. */
typedef struct {
    af_name name;
    float amount;
} af_rating;

typedef struct {
    AF_ARRAY(af_rating) ratings;
    af_map places;
} af_ratings;

/* `entries` are those of any map<string, float>. The names last as long as `held`. */
bool af_ratings_read(af_ratings *ratings, af_names *names, af_ids *held, void *const *entries,
                     size_t count, double low, af_error *error);
void af_ratings_free(af_ratings *ratings);

/* NULL if that name has none. */
static inline const float *af_ratings_find(const af_ratings *ratings, af_name name)
{
    uint32_t place = af_map_get(&ratings->places, name);
    return place ? &ratings->ratings.items[place - 1].amount : NULL;
}

typedef struct {
    af_name id, about;
    float opinion;
    char *text;
} af_backstory;

typedef struct {
    af_ratings opinions;
    AF_ARRAY(af_backstory) backstory;
} af_attitudes;

bool af_attitudes_read(af_attitudes *attitudes, af_names *names, af_ids *held,
                       void *const *opinions, size_t opinion_count, AfBackstory *const *remembers,
                       size_t remembers_count, af_error *error);
void af_attitudes_free(af_attitudes *attitudes);

/* Records carry attitudes for the SQL views alone: a piece of af_rating, then a piece in which each
 * backstory is its id, its subject, its opinion and a piece of text. */
void af_attitudes_encode(const af_attitudes *attitudes, af_buffer *out);
