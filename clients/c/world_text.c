#include "clients/c/world_text.h"

#include "clients/c/client.h"
#include "clients/c/system.h"
#include "proto/forms/read.h"
#include "proto/forms/yaml.h"

static bool explain(const af_mistake *mistake, AfCode code, af_error *error)
{
    if (!mistake->place.line)
        return af_fail(error, code, "%s", mistake->text);
    return af_fail(error, code, "line %u, column %u: %s", mistake->place.line,
                   mistake->place.column, mistake->text);
}

static const af_node *read_document(af_arena *arena, const char *text, size_t size,
                                    af_mistake *mistake)
{
    const af_node *documents = af_yaml_read(arena, text, size, mistake);
    if (documents && documents->count != 1)
        af_mistake_set(mistake, (af_place){0}, "the text has %zu documents; a world file has one",
                       documents->count);
    return documents && documents->count == 1 ? documents->items[0] : NULL;
}

static bool apply(af_arena *arena, const af_node *document, const char *fallback, af_call_fn *call,
                  void *context, af_error *error)
{
    af_mistake mistake;
    AfApply command = AF_APPLY__INIT;
    AfRequest request = AF_REQUEST_OF(APPLY, apply, &command);
    void *locale = af_locale_plain();
    command.definition = af_read_message(arena, &af_definition__descriptor, document, &mistake);
    af_locale_restore(locale);
    if (!command.definition)
        return explain(&mistake, AF_CODE_INVALID, error);
    if (command.definition->n_cast)
        return af_fail_at(error, "cast", AF_CODE_INVALID,
                          "the text names cast lists, which only the affect command reads; use the "
                          "text that `affect export` prints");
    request.world = *command.definition->world ? command.definition->world : (char *)fallback;
    if (!*request.world)
        return af_fail_at(error, "world", AF_CODE_INVALID,
                          "the text names no world; add a line such as `world: village`");
    if (call(context, &request, arena, error))
        return true;
    if (!error->path_size)
        return false;
    af_blame_message(&af_definition__descriptor, document, error, &mistake);
    return explain(&mistake, error->code, error);
}

bool af_world_text_apply(const char *text, size_t size, const char *fallback, af_call_fn *call,
                         void *context, af_error *error)
{
    af_arena arena = {0};
    af_mistake mistake;
    const af_node *document = read_document(&arena, text, size, &mistake);
    bool ok = document ? apply(&arena, document, fallback, call, context, error)
                       : explain(&mistake, AF_CODE_INVALID, error);
    af_arena_free(&arena);
    return ok;
}

static AfReply *call_client(void *client, const AfRequest *request, af_arena *arena,
                            af_error *error)
{
    return af_client_call(client, request, arena, error);
}

bool af_client_apply_text(af_client *client, const char *text, size_t size, af_error *error)
{
    return af_world_text_apply(text, size, client->queue.world, call_client, client, error);
}
