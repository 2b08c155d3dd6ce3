/* Reads the sheets that a world names, in an order in which each finds the names that it needs. */
#include "clients/cli/sheets/cast.h"

#include <string.h>
#include <strings.h>

#include "clients/cli/sheets/sheet.h"

typedef struct {
    af_arena *arena;
    af_written_world *world;
    json_t *spellings;
    json_t *origins[2]; /* Of each character and each group so far: its file and its line. */
    af_fault *fault;
} reader;

static const char *const sections[] = {"characters", "groups"}; /* By `of_groups`. */

bool af_cast_is_list(const char *path)
{
    /* Workbooks too, so that they get advice that fits. */
    static const char *const extensions[] = {".csv", ".tsv",  ".tab", ".txt",
                                             ".xls", ".xlsx", ".ods"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < AF_COUNT(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

/* Where the name was given before, or NULL if this is the first time. */
static const char *claim(reader *in, bool is_group, const char *path, const af_node *name)
{
    const char *earlier = json_string_value(json_object_get(in->origins[is_group], name->text));
    if (!earlier)
        json_object_set_new(
            in->origins[is_group], name->text,
            json_string_nocheck(af_arena_printf(in->arena, "%s:%u", path, name->place.line)));
    return earlier;
}

static reader reader_of(af_written_world *world, const AfDefinition *known, af_fault *fault)
{
    reader in = {
        world->findings.arena, world, json_object(), {json_object(), json_object()}, fault};
    af_letter_case_add_world(in.spellings, known);
    for (size_t i = 0; i < AF_COUNT(sections); i++) {
        const af_node *section = af_node_get(world->node, sections[i]);
        for (size_t k = 0; section && k < section->count; k++)
            claim(&in, i, world->path, section->keys[k]);
    }
    return in;
}

static void reader_free(reader *in)
{
    json_decref(in->spellings);
    json_decref(in->origins[0]);
    json_decref(in->origins[1]);
}

static void add_part(reader *in, af_sheet *sheet, bool of_groups, af_node *entries, bool refines)
{
    af_node *node = af_node_placed(af_node_map(in->arena), sheet->rows->items[0]->place);
    *af_sheet_put(sheet, node, sections[of_groups], af_node_map(in->arena), node->place) = *entries;
    AF_APPEND(in->arena, in->world, parts) = (af_world_part){sheet->path, node, refines};
}

/* Those that no file has yet. With `must_be_new`, each of the others is a mistake. */
static af_node *new_entries(reader *in, af_sheet *sheet, bool of_groups, const af_node *entries,
                            bool must_be_new)
{
    af_node *kept = af_node_placed(af_node_map(in->arena), sheet->rows->items[0]->place);
    for (size_t i = 0; i < entries->count; i++) {
        af_node *name = entries->keys[i];
        const char *earlier = claim(in, of_groups, sheet->path, name);
        if (!earlier)
            af_node_pair(in->arena, kept, name, entries->items[i]);
        else if (must_be_new)
            af_sheet_wrong(sheet, name->place,
                           "\"%.100s\" is given twice, first at %.400s; keep one", name->text,
                           earlier);
    }
    return kept;
}

/* A heading that was renamed in the sheet would otherwise lose its column with only a note. */
static void check_mapped(reader *in, const af_sheet *sheet)
{
    const af_node *columns = sheet->plan.columns, *header = sheet->rows->items[0];
    for (size_t i = 0; columns && i < columns->count; i++) {
        const af_node *heading = columns->keys[i];
        if (af_same_keyword(columns->items[i]->text, AF_SKIP) ||
            af_sheet_column(sheet, heading->text))
            continue;
        af_speller speller = {.word = heading->text};
        for (size_t k = 0; k < header->count; k++)
            af_speller_offer(&speller, header->items[k]->text);
        af_fault fault = {.path = in->world->path};
        af_mistake_set(&fault.mistake, heading->place, "%.200s has no column \"%.100s\"%s",
                       sheet->path, heading->text, speller.hint);
        af_findings_add(sheet->findings, &fault);
    }
}

static bool open_sheet(reader *in, af_sheet *sheet, const char *path)
{
    const af_sheet_plan *plan = &sheet->plan;
    af_header_sign sign = {af_sheet_plan_heading(plan, AF_NAME_HEADING),
                           plan->layout == AF_LAYOUT_MATRIX ||
                               plan->layout == AF_LAYOUT_TRANSPOSED};
    *sheet = (af_sheet){in->arena,
                        path,
                        *plan,
                        .findings = &in->world->findings,
                        .spellings = in->spellings,
                        .entries = af_node_map(in->arena),
                        .declared = af_node_map(in->arena)};
    af_buffer bytes = {0};
    if (af_source_load(path, &bytes, in->fault))
        sheet->rows =
            af_spreadsheet_read(in->arena, bytes.bytes, bytes.size, sign, &in->fault->mistake);
    af_buffer_free(&bytes);
    if (sheet->rows)
        check_mapped(in, sheet);
    return sheet->rows;
}

static void read_rows(af_sheet *sheet, void (*read)(af_sheet *))
{
    sheet->unread = json_object();
    read(sheet);
    json_decref(sheet->unread);
}

static void read_list(reader *in, af_sheet *sheet)
{
    bool of_groups = sheet->plan.of_groups;
    read_rows(sheet, af_roster_read);
    add_part(in, sheet, of_groups, new_entries(in, sheet, of_groups, sheet->entries, true), false);
}

/* A table may make all of its holders. If it makes only some, they may be misspelt. */
static void read_opinions(reader *in, af_sheet *sheet)
{
    bool of_groups = sheet->plan.of_groups;
    read_rows(sheet, af_matrix_read);
    const af_node *added = new_entries(in, sheet, of_groups, sheet->entries, false);
    if (added->count && added->count < sheet->entries->count)
        af_sheet_note(
            sheet, added->keys[0]->place, "no other file has these %s: %s", sections[of_groups],
            af_some_names(in->arena, &(af_node){.count = added->count, .items = added->keys}));
    add_part(in, sheet, of_groups, sheet->entries, true);
}

static bool open_entry(reader *in, af_sheet *sheet, const af_node *entry)
{
    const char *path = in->fault->path = in->world->path;
    if (!af_sheet_plan_read(entry, &sheet->plan, &in->fault->mistake))
        return false;
    if (open_sheet(in, sheet, af_source_beside(in->arena, path, sheet->plan.file->text)))
        return true;
    af_fault_refer(in->fault, path, sheet->plan.file, "cast list");
    return false;
}

static bool read_sheets(reader *in, const af_node *cast)
{
    af_sheet sheets[AF_CAST_LISTS_MAX], *end = sheets;
    if (af_node_length(cast) > AF_CAST_LISTS_MAX)
        return af_mistaken(&in->fault->mistake, cast->place,
                           "a world may name at most %u cast lists", AF_CAST_LISTS_MAX);
    if (cast->kind == AF_NODE_SCALAR && !cast->quoted && strstr(cast->text, ", "))
        return af_mistaken(&in->fault->mistake, cast->place,
                           "write several sheets in brackets, as [%.100s]", cast->text);
    for (size_t i = 0; i < af_node_length(cast); i++)
        if (!af_node_is_absent(af_node_item(cast, i)) &&
            !open_entry(in, end++, af_node_item(cast, i)))
            return false;
    /* Lists of groups come first, since a mapped column takes their letter case. */
    for (int of_groups = 1; of_groups >= 0; of_groups--)
        for (af_sheet *sheet = sheets; sheet < end; sheet++)
            if (sheet->plan.layout == AF_LAYOUT_LIST && sheet->plan.of_groups == of_groups)
                read_list(in, sheet);
    for (af_sheet *sheet = sheets; sheet < end; sheet++)
        if (sheet->declared->count)
            add_part(in, sheet, true, new_entries(in, sheet, true, sheet->declared, false), false);
    for (af_sheet *sheet = sheets; sheet < end; sheet++)
        if (sheet->plan.layout != AF_LAYOUT_LIST)
            read_opinions(in, sheet);
    return true;
}

bool af_cast_read(af_written_world *world, af_fault *fault)
{
    if (!world->cast)
        return true;
    reader in = reader_of(world, world->definition, fault);
    world->lacks_sheets = !read_sheets(&in, world->cast);
    world->cast = NULL;
    reader_free(&in);
    return !world->lacks_sheets;
}

bool af_cast_read_alone(af_arena *arena, const char *path, const AfDefinition *into,
                        af_written_world *world, af_fault *fault)
{
    *world = af_world_of_node(arena, path, af_node_map(arena));
    reader in = reader_of(world, into, fault);
    af_sheet sheet = {0};
    if (open_sheet(&in, &sheet, path))
        read_list(&in, &sheet);
    reader_free(&in);
    return sheet.rows;
}
