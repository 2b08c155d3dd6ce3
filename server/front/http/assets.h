/* Lists the inspector's files, which assets.cmake builds into the daemon. All of them are text. */
#pragma once

typedef struct {
    const char *path, *type, *text;
} af_asset;

extern const af_asset af_assets[]; /* Ended by a NULL path. */

#define AF_EMBED(symbol, file)                                                                     \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" file "\"\n.byte 0\n.popsection");      \
    extern const char symbol[] /* NOLINT(bugprone-macro-parentheses) */
