#include "core/definition/concepts.h"

#include <math.h>

#include "core/definition/checks.h"
#include "proto/wire/limits.h"

static bool read_use(af_concept *concept, const AfConcept *given, af_error *error)
{
    uint64_t last_ms = given->has_last_used_case ? given->last_used_ms : 100 * AF_SECOND_MS;
    uint64_t first_ms = given->has_first_used_case ? given->first_used_ms
                                                   : AF_GREATER(last_ms, 1000 * AF_SECOND_MS);
    concept->uses = given->has_uses_case ? given->uses
                                         : given->has_first_used_case || given->has_last_used_case;
    concept->first_used_ms = (double)first_ms;
    concept->last_used_ms = (double)last_ms;
    return (!given->has_uses_case || af_check_range("uses", given->uses, 1, 1e9, error)) &&
           af_check_duration("last_used", last_ms, 0, AF_TIME_MS_MAX, error) &&
           af_check_duration("first_used", first_ms, last_ms, AF_TIME_MS_MAX, error);
}

static bool declare(af_names *names, af_concepts *concepts, const char *name,
                    const AfConcept *given, af_error *error)
{
    if (!af_name_check("the name", name, true, error))
        return false;
    af_concept *concept = af_alloc(sizeof *concept);
    concept->name = af_name_keep(names, &concepts->held, name);
    concept->place = concepts->catalog.entries.count;
    af_catalog_put(&concepts->catalog, concept->name, concept);
    concept->valence = given->has_valence_case ? given->valence : 0;
    concept->arousal = given->has_arousal_case ? given->arousal : fabsf(concept->valence);
    for (size_t i = 0; i < given->n_features; i++) {
        if (!af_name_check("features", given->features[i], true, error))
            return false;
        AF_PUSH(&concept->features) = af_name_keep(names, &concepts->held, given->features[i]);
    }
    return af_check_range("valence", concept->valence, -1, 1, error) &&
           af_check_range("arousal", concept->arousal, 0, 1, error) &&
           read_use(concept, given, error);
}

typedef struct {
    af_names *names;
    af_concepts *concepts;
    af_concept *from;
    bool strict;
    af_error *error;
} linker;

/* A tag's opposite follows it in the schema. */
static bool link_to(const linker *l, const char *name, AfLink tag, float strength)
{
    af_concept *to = af_catalog_require(l->names, &l->concepts->catalog, name, l->error);
    if (!to)
        return !l->strict;
    if (to == l->from)
        return af_fail(l->error, AF_CODE_INVALID, "a concept cannot be linked to itself");
    AF_PUSH(&l->from->edges) = (af_edge){to->place, tag, strength};
    AF_PUSH(&to->edges) = (af_edge){l->from->place, tag ? tag + 1 : 0, strength};
    return true;
}

static bool link_tagged(const linker *l, const char *field, char *const *texts, size_t count,
                        AfLink tag)
{
    for (size_t i = 0; i < count; i++) {
        if (!link_to(l, texts[i], tag, 0)) {
            af_error_prepend(l->error, "%zu", i);
            return af_within(l->error, "%s", field);
        }
    }
    return true;
}

static bool link_all(const linker *l, const AfConcept *given)
{
    for (size_t i = 0; i < given->n_links; i++) {
        const AfConcept__LinksEntry *entry = given->links[i];
        if (!af_check_range(entry->key, entry->value, 0, 1, l->error))
            return af_within(l->error, "links");
        if (!link_to(l, entry->key, 0, entry->value))
            return af_within_key(l->error, "links", entry->key);
    }
    return link_tagged(l, "causes", given->causes, given->n_causes, AF_LINK_CAUSES) &&
           link_tagged(l, "negates", given->negates, given->n_negates, AF_LINK_NEGATES);
}

bool af_concepts_compile(af_names *names, af_concepts *concepts, const AfProfile *given,
                         bool strict, af_error *error)
{
    static const AfConcept plain = AF_CONCEPT__INIT;
    concepts->catalog.noun = "concept";
    if (given->n_concepts > AF_CONCEPTS_MAX)
        return af_fail(error, AF_CODE_LIMIT, "there are %zu concepts; the limit is %u",
                       given->n_concepts, AF_CONCEPTS_MAX);
    for (int linking = 0; linking < 2; linking++) {
        for (size_t i = 0; i < given->n_concepts; i++) {
            const char *name = given->concepts[i]->key;
            const AfConcept *concept =
                given->concepts[i]->value ? given->concepts[i]->value : &plain;
            if (!(linking
                      ? link_all(&(linker){names, concepts, concepts->catalog.entries.items[i].item,
                                           strict, error},
                                 concept)
                      : declare(names, concepts, name, concept, error)))
                return af_within(error, "%s", name);
        }
    }
    return true;
}

void af_concepts_free(af_names *names, af_concepts *concepts)
{
    AF_EACH (entry, &concepts->catalog.entries) {
        af_concept *concept = entry->item;
        free(concept->edges.items);
        free(concept->features.items);
        free(concept);
    }
    af_catalog_free(&concepts->catalog);
    af_names_release(names, &concepts->held);
}
