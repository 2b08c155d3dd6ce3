/* `affect import alma`, with two files or three. */
#include "clients/cli/cli.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    af_cli cli = {.verb = &af_verb_import,
                  .world = "",
                  .json = size % 2,
                  .arguments = (char *[]){"alma", "0", "1", "2"},
                  .argument_count = serve_files(bytes, size) == 3 ? 4 : 3};
    af_verb_import.run(&cli);
    return 0;
}
