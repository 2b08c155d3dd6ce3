#include "storage/postgres/erasures.h"

#include <inttypes.h>

af_bundle af_erasures_bundle(const af_erasures *erasures)
{
    af_bundle bundle = {0};
    AF_EACH (entry, erasures) {
        size_t size = strlen(entry->worlds);
        af_list_printf(&bundle.slices,
                       "{\"wall_ms\":%" PRId64 ",\"checksum\":%" PRId64 ",\"at\":%zu,\"size\":%zu}",
                       entry->wall_ms, af_erasure_checksum(entry), bundle.bytes.size + 1, size);
        af_buffer_append(&bundle.bytes, entry->hash, sizeof entry->hash);
        af_buffer_append(&bundle.bytes, entry->worlds, size);
    }
    return bundle;
}

bool af_erasures_store(af_postgres *postgres, const af_erasures *erasures, af_error *error)
{
    af_bundle bundle = af_erasures_bundle(erasures);
    bool ok = af_rows_done(AF_TRY(postgres, error, AF_ADD_ERASURES_SQL, AF_BUNDLE(&bundle)));
    af_bundle_free(&bundle);
    return ok;
}

bool af_erasures_add_rows(af_erasures *erasures, const PGresult *rows, af_error *error)
{
    enum { HASH, WORLDS, WALL_MS, CHECKSUM };
    bool is_sound = true;
    for (int row = 0; row < PQntuples(rows); row++)
        is_sound &= af_erasures_add_row(
            erasures, af_cell_bytes(rows, row, HASH), af_cell_bytes(rows, row, WORLDS),
            af_cell_int(rows, row, WALL_MS), af_cell_int(rows, row, CHECKSUM));
    return is_sound || af_fail(error, AF_CODE_UNAVAILABLE,
                               "a row of the table affect.erasures is damaged, so a restore may "
                               "bring its name back");
}
