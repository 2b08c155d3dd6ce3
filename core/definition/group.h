/* A group as a definition has it, and how groups lie within each other. */
#pragma once

#include "core/base/catalog.h"
#include "core/definition/attitudes.h"

typedef struct af_group af_group;
typedef AF_ARRAY(const af_group *) af_groups;

struct af_group {
    af_name name;
    af_ids members; /* Those listed under the group itself. */
    af_attitudes attitudes;
    AfFocus kind;
    float shared_blame;
    const char *label; /* NULL if it has none. */
    af_ids within;     /* As written. */

    af_groups lineage; /* Itself, then all that it lies within, in the order of their names. */
    af_map outer;      /* The names of the latter. */
    af_groups storied; /* Those of its lineage that have a backstory. */
};

#define AF_OUTER_GROUPS_MAX 512u

enum { AF_MEMO_BYTES = 24 };

typedef struct {
    uint64_t key;
    unsigned char answer[AF_MEMO_BYTES];
} af_memo;

typedef struct {
    bool nests;         /* Some group lies within another. If not, the rest is empty. */
    uint32_t outer_max; /* The most that any lies within. */
    af_map rated;       /* The names of which some group has an opinion. */
    /* Answers that take a walk of lineages, so that depth does not slow a deed. They follow from
     * the definition alone, and a read may overwrite any of them. */
    af_memo *memos;
    size_t memo_mask;
} af_group_tree;

/* Whether the members of `inner` belong to `outer`, which may be the same group. */
static inline bool af_group_lies_in(const af_catalog *groups, af_name inner, af_name outer)
{
    const af_group *group = inner == outer ? NULL : af_catalog_get(groups, inner);
    return inner == outer || (group && af_map_get(&group->outer, outer));
}

/* Traces each group's lineage. Fails for a cycle, or for one that is too long. */
bool af_groups_link(af_catalog *groups, af_group_tree *tree, const af_names *names,
                    af_error *error);
/* Whether each group of `a` lies within the same groups in `b`. One that `b` lacks lies in none. */
bool af_groups_nest_alike(const af_catalog *a, const af_catalog *b);
void af_groups_release(af_catalog *groups, af_group_tree *tree);
