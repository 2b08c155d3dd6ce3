#include "server/worlds/loaded_backup.h"

void af_loaded_backup_erase(af_loaded_backup *backup, const af_erasures *ledger, af_buffer *lines)
{
    for (af_host *host = backup->hosts->by_name; host; host = host->hh.next) {
        size_t count = af_erasures_apply(ledger, host->world, host->name, backup->taken_wall_ms);
        if (count)
            af_buffer_printf(
                lines,
                "erased %zu name%s from the world \"%s\" again, as the backup is older "
                "than the erase\n",
                count, count == 1 ? "" : "s", host->name);
    }
}
