#include "core/definition/group.h"

#include <string.h>

enum { MEMOS_MAX = 1 << 17, MEMOS_PER_PAIR = 4 };

static int compare_names(const void *a, const void *b, void *names)
{
    return strcmp(af_name_text(names, (*(const af_group *const *)a)->name),
                  af_name_text(names, (*(const af_group *const *)b)->name));
}

static bool trace_lineage(const af_catalog *groups, af_group *group, const af_names *names,
                          af_error *error)
{
    const char *text = af_name_text(names, group->name);
    AF_PUSH(&group->lineage) = group;
    for (size_t i = 0; i < group->lineage.count; i++) {
        const af_group *inner = group->lineage.items[i];
        AF_EACH (outer, &inner->within) {
            if (*outer == group->name && inner == group)
                return af_fail_at(error, "within", AF_CODE_INVALID,
                                  "\"%s\" is within itself; break the cycle", text);
            if (*outer == group->name)
                return af_fail_at(error, "within", AF_CODE_INVALID,
                                  "\"%s\" is within itself, through \"%s\"; break the cycle", text,
                                  af_name_text(names, inner->name));
            if (!af_map_set(&group->outer, *outer, 1))
                AF_PUSH(&group->lineage) = af_catalog_get(groups, *outer);
        }
        if (group->outer.count > AF_OUTER_GROUPS_MAX)
            return af_fail_at(error, "within", AF_CODE_LIMIT,
                              "\"%s\" is within more than %u groups, counting theirs too", text,
                              AF_OUTER_GROUPS_MAX);
    }
    qsort_r(group->lineage.items + 1, group->outer.count, sizeof(const af_group *), compare_names,
            (void *)names);
    return true;
}

static void inherit(af_group *group)
{
    AF_EACH (outer, &group->lineage) {
        group->kind = AF_GREATER(group->kind, (*outer)->kind);
        if ((*outer)->attitudes.backstory.count)
            AF_PUSH(&group->storied) = *outer;
    }
}

static void prepare_memos(const af_catalog *groups, af_group_tree *tree)
{
    AF_EACH (entry, &groups->entries)
        AF_EACH (rating, &((af_group *)entry->item)->attitudes.opinions.ratings)
            af_map_set(&tree->rated, rating->name, 1);
    size_t count = 1, pairs = groups->entries.count * groups->entries.count;
    while (count < AF_LESSER(pairs * MEMOS_PER_PAIR, MEMOS_MAX))
        count *= 2;
    tree->memos = af_alloc(count * sizeof(af_memo));
    tree->memo_mask = count - 1;
}

bool af_groups_link(af_catalog *groups, af_group_tree *tree, const af_names *names, af_error *error)
{
    AF_EACH (entry, &groups->entries) {
        af_group *group = entry->item;
        if (!trace_lineage(groups, group, names, error))
            return af_within_key(error, "groups", af_name_text(names, group->name));
        inherit(group);
        tree->outer_max = AF_GREATER(tree->outer_max, group->outer.count);
    }
    tree->nests = tree->outer_max > 0;
    if (tree->nests)
        prepare_memos(groups, tree);
    return true;
}

bool af_groups_nest_alike(const af_catalog *a, const af_catalog *b)
{
    AF_EACH (entry, &a->entries) {
        const af_group *was = entry->item, *is = af_catalog_get(b, entry->name);
        if (was->outer.count != (is ? is->outer.count : 0))
            return false;
        for (size_t i = 1; i < was->lineage.count; i++)
            if (!af_group_lies_in(b, entry->name, was->lineage.items[i]->name))
                return false;
    }
    return true;
}

void af_groups_release(af_catalog *groups, af_group_tree *tree)
{
    AF_EACH (entry, &groups->entries) {
        af_group *group = entry->item;
        free(group->members.items);
        free(group->within.items);
        free(group->lineage.items);
        free(group->storied.items);
        af_map_free(&group->outer);
        af_attitudes_free(&group->attitudes);
    }
    af_catalog_free(groups);
    af_map_free(&tree->rated);
    free(tree->memos);
}
