/* Sixteen bytes at a time. The compiler uses vector instructions for these types where there are
 * any, but has no portable way to say a shuffle. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __aarch64__
#include <arm_neon.h>
#endif

typedef uint8_t af_bytes16 __attribute__((vector_size(16)));
typedef uint16_t af_halves __attribute__((vector_size(16)));
typedef uint32_t af_words __attribute__((vector_size(16)));
typedef uint64_t af_longs __attribute__((vector_size(16)));

enum { AF_SHUFFLE_ZERO = 0x80 };

static inline af_words af_words_at(const void *unaligned)
{
    af_words words;
    memcpy(&words, unaligned, sizeof words);
    return words;
}

static __attribute__((noinline, cold, unused)) af_words af_shuffle_plainly(af_words words,
                                                                           af_bytes16 from)
{
    af_bytes16 given = (af_bytes16)words, result = {0};
    for (size_t i = 0; i < sizeof result; i++)
        result[i] = from[i] == AF_SHUFFLE_ZERO ? 0 : given[from[i]];
    return (af_words)result;
}

/* Each byte of `from` is the place of the byte to take, or AF_SHUFFLE_ZERO. */
static inline af_words af_shuffle(af_words words, af_bytes16 from)
{
#if defined(__x86_64__)
    /* In assembly, so that the rest of the program does not come to need SSSE3. */
    if (__builtin_expect(__builtin_cpu_supports("ssse3") != 0, true)) {
        __asm__ volatile("pshufb %1, %0" : "+x"(words) : "xm"(from));
        return words;
    }
#elif defined(__aarch64__)
    return (af_words)vqtbl1q_u8((uint8x16_t)words, (uint8x16_t)from);
#endif
    return af_shuffle_plainly(words, from);
}

static inline bool af_is_any(af_longs matches)
{
    return matches[0] | matches[1];
}

/* The first place that has the word, or one that is no less than `count`. The array is read to a
 * multiple of four words. */
static inline size_t af_words_find(const void *array, size_t count, uint32_t word)
{
    for (size_t i = 0; i * 4 < count; i++) {
        af_longs matches = (af_longs)(af_words_at((const uint32_t *)array + i * 4) == word);
        if (af_is_any(matches))
            return i * 4 + (matches[0] ? !(uint32_t)matches[0] : 2 + !(uint32_t)matches[1]);
    }
    return count;
}
