#include "clients/cli/files/folders.h"

#include <errno.h>
#include <string.h>

typedef struct ancestor {
    af_folder_id id;
    const struct ancestor *parent;
} ancestor;

static int by_name(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static void sort_from(af_file_names *list, size_t first)
{
    if (list->n_names > first)
        qsort(list->names + first, list->n_names - first, sizeof *list->names, by_name);
}

bool af_paths_expand(af_arena *arena, char *argument, af_file_names *paths)
{
    size_t first = paths->n_names;
    bool found = af_os_expand(arena, argument, paths);
    sort_from(paths, first);
    return found;
}

static bool walk(const char *path, const ancestor *parent, af_file_visitor *visit, void *context)
{
    ancestor folder = {.parent = parent};
    if (!af_os_is_folder(path, &folder.id))
        return visit(context, path, 0);
    for (; parent && folder.id.number; parent = parent->parent)
        if (parent->id.device == folder.id.device && parent->id.number == folder.id.number)
            return true;
    af_arena arena = {0};
    af_file_names inside = {0};
    bool goes_on = af_os_list(&arena, path, &inside) || visit(context, path, errno);
    sort_from(&inside, 0);
    for (size_t i = 0; goes_on && i < inside.n_names; i++)
        goes_on =
            walk(af_arena_printf(&arena, "%s%s%s", path, af_os_separator(path), inside.names[i]),
                 &folder, visit, context);
    af_arena_free(&arena);
    return goes_on;
}

void af_folder_walk(const char *path, af_file_visitor *visit, void *context)
{
    walk(path, NULL, visit, context);
}
