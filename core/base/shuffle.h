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

/* Whether the processor has an instruction for af_shuffle. */
static inline bool af_can_shuffle(void)
{
#if defined(__x86_64__)
    return __builtin_cpu_supports("ssse3");
#elif defined(__aarch64__)
    return true;
#else
    return false;
#endif
}

static __attribute__((noinline, cold, unused)) af_words af_shuffle_plainly(af_words words,
                                                                           af_bytes16 from)
{
    af_bytes16 given = (af_bytes16)words, result = {0};
    for (size_t i = 0; i < sizeof result; i++)
        result[i] = from[i] == AF_SHUFFLE_ZERO ? 0 : given[from[i]];
    return (af_words)result;
}

/* Each byte of `from` is the place of the byte to take, or AF_SHUFFLE_ZERO. `can` is what
 * af_can_shuffle said, so that a loop need ask only once. */
static inline af_words af_shuffle(af_words words, af_bytes16 from, bool can)
{
    if (!can)
        return af_shuffle_plainly(words, from);
#if defined(__x86_64__)
    /* In assembly, so that the rest of the program does not come to need SSSE3. */
    __asm__ volatile("pshufb %1, %0" : "+x"(words) : "xm"(from));
#elif defined(__aarch64__)
    words = (af_words)vqtbl1q_u8((uint8x16_t)words, (uint8x16_t)from);
#endif
    return words;
}

static inline bool af_is_any(af_longs matches)
{
    return matches[0] | matches[1];
}

enum { AF_WORDS_READ_PAST = 60 }; /* Bytes. */

/* The first place that has the word, or one that is no less than `count`. It reads sixteen words at
 * a time, and so past the end. */
static inline size_t af_words_find(const void *array, size_t count, uint32_t word)
{
    for (size_t i = 0; i < count; i += 16) {
        const uint32_t *at = (const uint32_t *)array + i;
        af_words a = (af_words)(af_words_at(at) == word),
                 b = (af_words)(af_words_at(at + 4) == word),
                 c = (af_words)(af_words_at(at + 8) == word),
                 d = (af_words)(af_words_at(at + 12) == word);
        if (!af_is_any((af_longs)(a | b | c | d)))
            continue;
        af_words bit = {1, 2, 4, 8};
        af_longs bits = (af_longs)((a & bit) | (b & bit << 4) | (c & bit << 8) | (d & bit << 12));
        uint64_t two = bits[0] | bits[1];
        return i + (size_t)__builtin_ctz((uint32_t)(two | two >> 32));
    }
    return count;
}
