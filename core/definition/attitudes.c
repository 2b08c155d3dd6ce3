#include "core/definition/attitudes.h"

#include <string.h>

#include "proto/wire/limits.h"
#include "proto/wire/reflect.h"

bool af_ratings_read(af_ratings *ratings, af_names *names, af_ids *held, void *const *entries,
                     size_t count, double low, af_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const af_map_entry *entry = entries[i];
        float amount = *(float *)af_field_at(&entry->base, &entry->base.descriptor->fields[1], 0);
        if (!af_name_check("the name", entry->key, true, error) ||
            !af_check_range(entry->key, amount, low, 1, error))
            return false;
        af_name name = af_name_keep(names, held, entry->key);
        AF_PUSH(&ratings->ratings) = (af_rating){name, amount};
        af_map_set(&ratings->places, name, ratings->ratings.count);
    }
    return true;
}

void af_ratings_free(af_ratings *ratings)
{
    free(ratings->ratings.items);
    af_map_free(&ratings->places);
}

static bool read_backstory(af_attitudes *attitudes, af_names *names, af_ids *held,
                           const AfBackstory *given, af_error *error)
{
    if (!af_name_check("id", given->id, true, error) ||
        !af_name_check("about", given->about, false, error) ||
        !af_check_range("opinion", given->opinion, -1, 1, error))
        return false;
    if (given->opinion != 0 && !*given->about)
        return af_fail_at(error, "opinion", AF_CODE_INVALID,
                          "say whom this opinion is of, with `about`");
    if (strlen(given->text) > AF_STORY_BYTES_MAX)
        return af_fail_at(error, "text", AF_CODE_LIMIT, "text is longer than the limit of %u bytes",
                          AF_STORY_BYTES_MAX);
    af_name id = af_name_keep(names, held, given->id),
            about = af_name_keep(names, held, given->about);
    AF_EACH (earlier, &attitudes->backstory)
        if (earlier->id == id)
            return af_fail_at(error, "id", AF_CODE_INVALID, "\"%s\" is given twice; keep one",
                              given->id);
    AF_PUSH(&attitudes->backstory) =
        (af_backstory){id, about, given->opinion, af_copy_text(given->text)};
    return true;
}

bool af_attitudes_read(af_attitudes *attitudes, af_names *names, af_ids *held,
                       void *const *opinions, size_t opinion_count, AfBackstory *const *remembers,
                       size_t remembers_count, af_error *error)
{
    if (!af_ratings_read(&attitudes->opinions, names, held, opinions, opinion_count, -1, error))
        return af_within(error, "opinions");
    if (remembers_count > AF_BACKSTORY_MAX)
        return af_fail_at(error, "remembers", AF_CODE_LIMIT,
                          "remembers has %zu entries; the limit is %u", remembers_count,
                          AF_BACKSTORY_MAX);
    for (size_t i = 0, bytes = 0; i < remembers_count; i++) {
        if (!read_backstory(attitudes, names, held, remembers[i], error)) {
            af_error_prepend(error, "%zu", i);
            return af_within(error, "remembers");
        }
        bytes += strlen(remembers[i]->text);
        if (bytes > AF_STORIES_BYTES_MAX)
            return af_fail_at(error, "remembers", AF_CODE_LIMIT,
                              "remembers has too much text; the limit is %u MiB in all",
                              AF_STORIES_BYTES_MAX >> 20);
    }
    return true;
}

void af_attitudes_free(af_attitudes *attitudes)
{
    af_ratings_free(&attitudes->opinions);
    AF_EACH (story, &attitudes->backstory)
        free(story->text);
    free(attitudes->backstory.items);
}

void af_attitudes_encode(const af_attitudes *attitudes, af_buffer *out)
{
    af_piece_append(out, attitudes->opinions.ratings.items,
                    attitudes->opinions.ratings.count * sizeof(af_rating));
    size_t piece = af_piece_begin(out);
    AF_EACH (story, &attitudes->backstory) {
        af_buffer_append(out, story, offsetof(af_backstory, opinion) + sizeof story->opinion);
        af_piece_append(out, story->text, strlen(story->text));
    }
    af_piece_end(out, piece);
}
