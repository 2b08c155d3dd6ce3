/* The verb `import`. */
#include <string.h>

#include "clients/cli/alma/alma.h"
#include "clients/cli/cli.h"
#include "clients/cli/files/source.h"
#include "proto/forms/write.h"

/* In the order of the arguments. */
static const struct {
    const char *root;
    void (*read)(af_alma *alma, af_xml *root);
} parts[] = {{"AffectComputation", af_alma_read_computation},
             {"AffectDefinition", af_alma_read_definition},
             {"AffectScript", af_alma_read_script}};

/* A mistake is reported alone, so that warnings do not bury it. */
static bool read_files(af_alma *alma, char **paths, size_t count)
{
    af_xml_file *files;
    AF_NEW_ARRAY(alma->arena, files, count);
    for (size_t i = 0; i < count; i++) {
        files[i] = (af_xml_file){.path = paths[i], .arena = alma->arena};
        af_xml *root = af_xml_parse(&files[i], "xml.affect.de", parts[i].root);
        if (root)
            parts[i].read(alma, root);
        if (files[i].failed) {
            af_xml_report(&files[i]);
            return false;
        }
        af_xml_drop_unread(root);
    }
    for (size_t i = 0; i < count; i++)
        af_xml_report(&files[i]);
    return true;
}

static af_node *document_of(const af_alma *alma)
{
    af_node *world = af_write_message(alma->arena, &alma->world->base);
    if (!alma->steps)
        return world;
    af_node *story = af_node_map(alma->arena);
    af_node_put(alma->arena, story, "story", af_node_text(alma->arena, "Imported from ALMA"));
    af_node_put(alma->arena, story, "world", world);
    af_node_put(alma->arena, story, "steps", alma->steps);
    return story;
}

static int run(const af_cli *cli)
{
    if (strcmp(cli->arguments[0], "alma") != 0)
        return af_cli_misuse(cli, "unknown format \"%s\"; use alma", cli->arguments[0]);
    af_arena arena = {0};
    af_alma alma = {.arena = &arena, .world = AF_NEW(&arena, definition)};
    alma.world->world = *cli->world ? af_cli_safe(&arena, cli->world) : "alma";
    bool read = read_files(&alma, cli->arguments + 1, cli->argument_count - 1);
    if (read)
        af_source_print(document_of(&alma), cli->json);
    af_alma_free_index(&alma);
    af_arena_free(&arena);
    return read ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_import = {
    .name = "import",
    .summary = "turn ALMA's XML files into a world or a story",
    .usage = "alma COMPUTATION DEFINITION [SCRIPT]",
    .details = "Prints a world, or with a script a story. The world is named by --world, or else\n"
               "\"alma\". Whatever is dropped gets a warning on stderr. It needs no daemon.",
    .example = "affect import alma computation.aml definition.aml > world.yaml\n"
               "affect import alma computation.aml definition.aml script.aml > story.yaml",
    .arguments_min = 3,
    .arguments_max = 4,
    .run = run,
};
