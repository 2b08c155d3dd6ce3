// For clang as MSVC, without Microsoft's C library. It exits with 0 if the DLL served it.
#include <affect/affect.h>
#include <affect/engine.h>

extern "C" {
int _fltused;
void *memset(void *to, int byte, size_t size)
{
    for (volatile char *at = (char *)to; size--;)
        *at++ = (char)byte;
    return to;
}
__declspec(dllimport) void ExitProcess(unsigned status);
}

static af_error error;
static af_arena arena;

extern "C" void start()
{
    static const char world[] = "{world: w, clock: manual, characters: {ann: {}}}";
    af_client_def def = af_client_def_default();
    def.server = AF_SERVER_LOCAL;
    af_client *client = af_client_open(&def, &error);
    AfListWorlds list = AF_LIST_WORLDS__INIT;
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_LIST_WORLDS;
    request.list_worlds = &list;
    bool ok = af_client_apply_text(client, world, sizeof world - 1, &error) &&
              af_client_call(client, &request, &arena, &error) &&
              af_client_tag(client, "ann", AF_TAG_GOOD_EVENT, 1, nullptr, nullptr, &error);
    AfCharacterState *ann =
        ok ? af_client_state(client, "ann", nullptr, AF_DETAIL_UNSPECIFIED, &arena, &error) : nullptr;
    ExitProcess(ann && AF_WORD(emotion, ann->dominant)[0] == 'j' ? 0 : 1);
}
