#include "core/definition/tie_kinds.h"

#include <assert.h>
#include <string.h>

#include "core/base/names.h"
#include "core/definition/checks.h"
#include "proto/wire/words.h"

enum { OWN_KINDS_MAX = 64 };

enum { PARENT, CHILD, SIBLING, KIN, SPOUSE, LOVER, FRIEND, RIVAL, MASTER, SERVANT, BUILT_IN_KINDS };

/* The figures are our own. `child` is how a parent stands toward a child. Worlds with no kinds of
 * their own share this table. */
static const af_tie_kind built_in[BUILT_IN_KINDS] = {
    [PARENT] = {"parent", &built_in[CHILD], 0.8f, 0.7f, .is_built_in = true},
    [CHILD] = {"child", &built_in[PARENT], 0.95f, 0.85f, .is_built_in = true},
    [SIBLING] = {"sibling", &built_in[SIBLING], 0.7f, 0.6f, .is_built_in = true},
    [KIN] = {"kin", &built_in[KIN], 0.4f, 0.4f, .is_built_in = true},
    [SPOUSE] = {"spouse", &built_in[SPOUSE], 0.9f, 0.8f, .is_partner = true, .is_built_in = true},
    [LOVER] = {"lover", &built_in[LOVER], 0.8f, 0.8f, .is_partner = true, .is_built_in = true},
    [FRIEND] = {"friend", &built_in[FRIEND], 0.55f, 0.6f, .is_built_in = true},
    [RIVAL] = {"rival", &built_in[RIVAL], 0, -0.3f, .is_built_in = true},
    [MASTER] = {"master", &built_in[SERVANT], 0.3f, 0.3f, .is_built_in = true},
    [SERVANT] = {"servant", &built_in[MASTER], 0.2f, 0.2f, .is_built_in = true},
};

const af_tie_kind *af_tie_kind_find(const af_tie_kinds *kinds, const char *name)
{
    AF_EACH (kind, kinds)
        if (*kind->name == *name && strcmp(kind->name, name) == 0)
            return kind;
    return NULL;
}

const af_tie_kind *af_tie_kind_require(const af_tie_kinds *kinds, const char *name, af_error *error)
{
    const af_tie_kind *found = af_tie_kind_find(kinds, name);
    if (found)
        return found;
    af_speller speller = {.word = name};
    AF_EACH (kind, kinds)
        af_speller_offer(&speller, kind->name);
    af_error_set(error, AF_CODE_NOT_FOUND, "unknown kind of tie \"%.255s\"%s", name,
                 *speller.hint ? speller.hint
                               : "; use one such as child, spouse or friend, or add it to "
                                 "model.ties");
    return NULL;
}

bool af_check_no_own_tie(const AfProfile *keys, const char *name, af_error *error)
{
    for (size_t i = 0; i < keys->n_ties; i++) {
        if (strcmp(keys->ties[i]->key, name) == 0 && strcmp(keys->ties[i]->value, AF_NO_TIE) != 0) {
            af_error_set(error, AF_CODE_INVALID,
                         "\"%s\" cannot have a tie to itself; name someone else", name);
            return af_within_key(error, "ties", name);
        }
    }
    return true;
}

static af_tie_kind *declare(af_tie_kinds *kinds, const char *name, af_arena *arena)
{
    assert(kinds->items);
    af_tie_kind *kind = (af_tie_kind *)af_tie_kind_find(kinds, name);
    if (!kind)
        *(kind = &kinds->items[kinds->count++]) = (af_tie_kind){.name = af_arena_text(arena, name)};
    return kind;
}

static bool check_name(const char *field, const char *name, af_error *error)
{
    return af_name_check(field, name, true, error) &&
           (!af_same_keyword(name, AF_NO_TIE) ||
            af_fail(error, AF_CODE_INVALID, "\"%s\" stands for no tie; choose another name", name));
}

static bool read_figures(af_tie_kind *kind, const AfTieKind *given, af_error *error)
{
    kind->attachment = given->has_attachment_case ? given->attachment : kind->attachment;
    kind->opinion = given->has_opinion_case ? given->opinion : kind->opinion;
    kind->is_partner = given->has_partner_case ? given->partner : kind->is_partner;
    return af_check_range("attachment", kind->attachment, 0, 1, error) &&
           af_check_range("opinion", kind->opinion, -1, 1, error);
}

/* A kind that is named only as another's `other` takes that one's figures. */
static bool read_inverse(af_tie_kinds *kinds, af_tie_kind *kind, const char *name, af_arena *arena,
                         af_error *error)
{
    if (!check_name("other", name, error))
        return false;
    size_t known = kinds->count;
    af_tie_kind *inverse = declare(kinds, name, arena);
    if (kinds->count > known)
        *inverse = (af_tie_kind){inverse->name,    NULL, kind->attachment, kind->opinion,
                                 kind->is_partner, false};
    const af_tie_kind *taken = kind->inverse && kind->inverse != inverse      ? kind
                               : inverse->inverse && inverse->inverse != kind ? inverse
                                                                              : NULL;
    if (taken)
        return af_fail_at(error, "other", AF_CODE_CONFLICT,
                          "the other side of \"%s\" is \"%s\" already; choose another name",
                          taken->name, taken->inverse->name);
    kind->inverse = inverse;
    inverse->inverse = kind;
    return true;
}

bool af_tie_kinds_compile(af_tie_kinds *kinds, const AfModel *given, af_arena *arena,
                          af_error *error)
{
    size_t own = given ? given->n_ties : 0;
    if (own > OWN_KINDS_MAX)
        return af_fail_at(error, "ties", AF_CODE_LIMIT, "ties has %zu kinds; the limit is %u", own,
                          OWN_KINDS_MAX);
    *kinds = (af_tie_kinds){(af_tie_kind *)built_in, BUILT_IN_KINDS};
    if (!own)
        return true;
    AF_NEW_ARRAY(arena, kinds->items, BUILT_IN_KINDS + 2 * own);
    for (size_t i = 0; i < BUILT_IN_KINDS; i++) {
        kinds->items[i] = built_in[i];
        kinds->items[i].inverse = &kinds->items[built_in[i].inverse - built_in];
    }
    for (size_t i = 0; i < own; i++) {
        const AfModel__TiesEntry *entry = given->ties[i];
        if (!check_name("the name", entry->key, error))
            return af_within_key(error, "ties", entry->key);
        af_tie_kind *kind = declare(kinds, entry->key, arena);
        if (entry->value && !read_figures(kind, entry->value, error))
            return af_within_key(error, "ties", entry->key);
    }
    for (size_t i = 0; i < own; i++) {
        const AfModel__TiesEntry *entry = given->ties[i];
        if (entry->value && *entry->value->other &&
            !read_inverse(kinds, declare(kinds, entry->key, arena), entry->value->other, arena,
                          error))
            return af_within_key(error, "ties", entry->key);
    }
    AF_EACH (kind, kinds)
        kind->inverse = kind->inverse ? kind->inverse : kind;
    return true;
}
