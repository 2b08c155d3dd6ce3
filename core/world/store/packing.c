/* A trace is cut into 32-bit words that are 0 by default, and these go in groups of four. A byte
 * for each group gives its words' lengths: 0, 2, 3 or 4 bytes. Numbers keep their low bytes and
 * amounts their high ones. Three groups are always there, and the rest have flags. */
#include "core/world/store/packing.h"

#include "core/base/shuffle.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    LANES = 4,
    TRACE_BYTES_MAX = 9 * (1 + sizeof(af_words)),
    HEAD_BYTES_MAX = 6,
    LONG_SIZE = 0x7fff, /* In a bond's head: its size follows in four bytes. */
};

/* The byte below a trace's act. */
enum {
    UNANSWERED = 1 << 0,
    OLDER = 1 << 1, /* This and WRONG lie as in the trace's own flags. */
    UNREPAIRED = 1 << 2,
    HAS_SUM = 1 << 3,
    HAS_NAMES = 1 << 4,
    WRONG = 1 << 5,
    HAS_RARE = 1 << 6,
    HAS_ACCOUNT = 1 << 7,
};

enum { FLAGS_AT = sizeof(af_trace) - sizeof(uint16_t), LASTS_BY_GRAVITY = 1 << 7 };

#define FIELD(item, type, field) ((uint8_t *)(item) + offsetof(type, field))

typedef enum { NUMBERS, AMOUNTS } kind;

/* By a group's byte of lengths. Constant once the program has started. */
static struct {
    af_bytes16 squeeze[2][256], spread[2][256];
    uint8_t size[256];
} tables;

__attribute__((constructor)) static void make_tables(void)
{
    memset(&tables, AF_SHUFFLE_ZERO, sizeof tables);
    for (unsigned lengths = 0; lengths < 256; lengths++) {
        uint8_t size = 0;
        for (unsigned lane = 0; lane < LANES; lane++) {
            unsigned code = lengths >> 2 * lane & 3, length = code + (code > 0);
            for (unsigned i = 0; i < length; i++, size++) {
                for (kind of = NUMBERS; of <= AMOUNTS; of++) {
                    uint8_t place = 4 * lane + i + (of == AMOUNTS ? 4 - length : 0);
                    tables.squeeze[of][lengths][size] = place;
                    tables.spread[of][lengths][place] = size;
                }
            }
        }
        tables.size[lengths] = size;
    }
}

/* Each word's share of the byte of lengths. */
INLINE af_words lengths_of(af_words words, kind of)
{
    af_words past_two = of == NUMBERS ? words >> 16 : words << 16,
             past_three = of == NUMBERS ? words >> 24 : words << 24;
    af_words weights = {1, 4, 16, 64};
    return (weights & (af_words)(words != 0)) + (weights & (af_words)(past_two != 0)) +
           (weights & (af_words)(past_three != 0));
}

INLINE uint32_t sum_of(af_words words)
{
    uint64_t two = ((af_longs)words)[0] + ((af_longs)words)[1];
    return (uint32_t)two + (uint32_t)(two >> 32);
}

INLINE uint8_t *put(uint8_t *at, af_words words, kind of, uint8_t lengths)
{
    af_words squeezed = af_shuffle(words, tables.squeeze[of][lengths]);
    memcpy(at, &squeezed, sizeof squeezed);
    return at + tables.size[lengths];
}

INLINE af_words take(const uint8_t **at, kind of, uint8_t lengths)
{
    af_words words = af_shuffle(af_words_at(*at), tables.spread[of][lengths]);
    *at += tables.size[lengths];
    return words;
}

/* A group that follows its own byte of lengths. */
INLINE uint8_t *put_group(uint8_t *at, af_words words, kind of)
{
    *at = sum_of(lengths_of(words, of));
    return put(at + 1, words, of, *at);
}

INLINE af_words take_group(const uint8_t **at, kind of)
{
    uint8_t lengths = *(*at)++;
    return take(at, of, lengths);
}

/* For four floats: the bits of each one's default, and of the least that can be short. The 32
 * powers of two from there on can. */
typedef struct {
    af_words usual, least;
} scales;

#define SHARE (UINT32_C(100) << 23)
#define DURATION (UINT32_C(137) << 23)
#define NEGATIVE (UINT32_C(1) << 31)
#define ONE (UINT32_C(127) << 23)

/* The default changes places with the least. */
INLINE af_words exchanged(af_words bits, scales s)
{
    return bits ^ ((af_words)((bits == s.usual) | (bits == s.least)) & (s.usual ^ s.least));
}

/* The sign and the top of the exponent go last, where they are usually 0. */
INLINE af_words from_floats(const void *floats, scales s)
{
    af_words bits = exchanged(af_words_at(floats), s) - s.least;
    return bits << 4 | bits >> 28;
}

INLINE void to_floats(void *floats, af_words words, scales s)
{
    af_words bits = exchanged((words >> 4 | words << 28) + s.least, s);
    memcpy(floats, &bits, sizeof bits);
}

/* From `evidence` to `habit`, for a kindness and for a wrong; and from `strife` to `lasts_ms`. */
static const scales faded_scales[] = {
    {{0, 0, 0, ONE}, {SHARE, SHARE, SHARE, SHARE}},
    {{0, 0, 0, ONE}, {SHARE | NEGATIVE, SHARE | NEGATIVE, SHARE, SHARE}}};
static const scales coarse_scales = {{0}, {SHARE, SHARE, SHARE | NEGATIVE, DURATION}};
static const scales temper_scales = {{0}, {SHARE, SHARE, DURATION, 0}};

INLINE uint32_t word_at(const void *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint8_t *pack_account(uint8_t *at, const af_account *account, int64_t learnt_ms)
{
    uint64_t earlier_ms = (uint64_t)learnt_ms - (uint64_t)account->happened_ms;
    at = put_group(
        at, (af_words){earlier_ms, earlier_ms >> 32, word_at(&account->belief), account->hops - 1},
        NUMBERS);
    for (uint32_t i = 0; i < account->hops; i += LANES) {
        af_words is_teller = (af_words)((af_words){0, 1, 2, 3} + i < account->hops);
        at = put_group(at, af_words_at(&account->tellers[i]) & is_teller, NUMBERS);
    }
    return at;
}

static const uint8_t *unpack_account(const uint8_t *at, af_trace *trace, af_table *accounts)
{
    af_account *account = af_table_at(accounts, trace->account = af_table_add(accounts));
    af_words words = take_group(&at, NUMBERS);
    account->happened_ms = (int64_t)((uint64_t)trace->learnt_ms - ((af_longs)words)[0]);
    memcpy(&account->belief, &(uint32_t){words[2]}, sizeof account->belief);
    account->hops = words[3] % AF_HOPS_MAX + 1;
    for (size_t i = 0; i < account->hops; i += LANES) {
        words = take_group(&at, NUMBERS);
        memcpy(&account->tellers[i], &words, sizeof words);
    }
    return at;
}

INLINE uint32_t usual_shares(uint32_t head)
{
    return (head & UNANSWERED) * AF_AMOUNT_SCALE +
           (head & UNREPAIRED) * ((uint32_t)AF_AMOUNT_SCALE << 16 >> 2);
}

/* The groups that few traces have. */
static uint8_t *pack_rest(uint8_t *at, const af_trace *t, uint32_t head, af_words rare,
                          const af_table *accounts)
{
    if (head & HAS_NAMES)
        at = put_group(at, af_words_at(FIELD(t, af_trace, id)), NUMBERS);
    if (head & HAS_RARE)
        at = put_group(at, rare, NUMBERS);
    return t->account ? pack_account(at, af_table_at(accounts, t->account), t->learnt_ms) : at;
}

INLINE uint8_t *pack_trace(uint8_t *at, const af_trace *t, const af_table *accounts)
{
    uint16_t flags;
    memcpy(&flags, (const uint8_t *)t + FLAGS_AT, sizeof flags);
    uint64_t later_ms = (uint64_t)t->weighed_ms - (uint64_t)t->learnt_ms;
    uint32_t head = (flags & (OLDER | WRONG)) | (t->unanswered == AF_AMOUNT_SCALE) * UNANSWERED |
                    (t->unrepaired == AF_AMOUNT_SCALE) * UNREPAIRED;
    uint32_t span = word_at(&t->span_ms),
             other_flags = ((flags & ~(OLDER | WRONG)) ^ LASTS_BY_GRAVITY) |
                           (uint32_t)(t->intensity ^ AF_AMOUNT_SCALE) << 16,
             shares = word_at(FIELD(t, af_trace, unanswered)) ^ usual_shares(head);
    head |= (((t->count - 1) | (uint32_t)later_ms | span | t->act >> 24) != 0) * HAS_SUM |
            ((t->id | t->cause | t->with | t->at) != 0) * HAS_NAMES |
            ((other_flags | shares | (later_ms | (uint64_t)t->learnt_ms) >> 32) != 0) * HAS_RARE |
            (t->account != 0) * HAS_ACCOUNT;

    af_words numbers = {head | t->act << 8, t->target, t->learnt_ms,
                        word_at(FIELD(t, af_trace, felt))},
             faded = from_floats(FIELD(t, af_trace, evidence), faded_scales[!!(head & WRONG)]),
             coarse = from_floats(FIELD(t, af_trace, strife), coarse_scales);
    uint32_t lengths = sum_of(lengths_of(numbers, NUMBERS) | lengths_of(faded, AMOUNTS) << 8 |
                              lengths_of(coarse, AMOUNTS) << 16);
    memcpy(at, &lengths, sizeof lengths);
    at = put(at + 3, numbers, NUMBERS, lengths);
    at = put(at, faded, AMOUNTS, lengths >> 8);
    at = put(at, coarse, AMOUNTS, lengths >> 16);
    if (head & HAS_SUM)
        at = put_group(
            at, (af_words){t->count - 1, later_ms, __builtin_bswap32(span), t->act >> 24}, NUMBERS);
    if (!(head & (HAS_NAMES | HAS_RARE | HAS_ACCOUNT)))
        return at;
    af_words rare = {other_flags, shares, later_ms >> 32, (uint64_t)t->learnt_ms >> 32};
    return pack_rest(at, t, head, rare, accounts);
}

static const uint8_t *unpack_rest(const uint8_t *at, af_trace *t, uint32_t head, af_table *accounts)
{
    if (head & HAS_NAMES) {
        af_words names = take_group(&at, NUMBERS);
        memcpy(FIELD(t, af_trace, id), &names, sizeof names);
    }
    if (head & HAS_RARE) {
        af_words rare = take_group(&at, NUMBERS);
        uint16_t flags = ((head & (OLDER | WRONG)) | LASTS_BY_GRAVITY) ^ rare[0];
        memcpy((uint8_t *)t + FLAGS_AT, &flags, sizeof flags);
        t->intensity ^= rare[0] >> 16;
        t->unanswered ^= rare[1];
        t->unrepaired ^= rare[1] >> 16;
        t->weighed_ms = (int64_t)((uint64_t)t->weighed_ms + ((uint64_t)(rare[2] + rare[3]) << 32));
        t->learnt_ms = (int64_t)((uint64_t)t->learnt_ms | (uint64_t)rare[3] << 32);
    }
    return head & HAS_ACCOUNT ? unpack_account(at, t, accounts) : at;
}

INLINE const uint8_t *unpack_trace(const uint8_t *at, af_trace *restrict t, af_table *accounts)
{
    uint32_t lengths = word_at(at);
    at += 3;
    af_words numbers = take(&at, NUMBERS, lengths), faded = take(&at, AMOUNTS, lengths >> 8),
             coarse = take(&at, AMOUNTS, lengths >> 16), sum = {0};
    uint32_t head = numbers[0];
    if (head & HAS_SUM)
        sum = take_group(&at, NUMBERS);
    t->weighed_ms = (int64_t)numbers[2] + sum[1];
    t->learnt_ms = numbers[2];
    t->act = head >> 8 | sum[3] << 24;
    t->target = numbers[1];
    t->id = t->cause = t->with = t->at = t->account = 0;
    t->count = sum[0] + 1;
    to_floats(FIELD(t, af_trace, evidence), faded, faded_scales[!!(head & WRONG)]);
    to_floats(FIELD(t, af_trace, strife), coarse, coarse_scales);
    memcpy(&t->span_ms, &(uint32_t){__builtin_bswap32(sum[2])}, sizeof t->span_ms);
    t->intensity = AF_AMOUNT_SCALE;
    memcpy(FIELD(t, af_trace, unanswered), &(uint32_t){usual_shares(head)}, sizeof(uint32_t));
    memcpy(FIELD(t, af_trace, felt), &(uint32_t){numbers[3]}, sizeof(uint32_t));
    memcpy((uint8_t *)t + FLAGS_AT, &(uint16_t){(head & (OLDER | WRONG)) | LASTS_BY_GRAVITY},
           sizeof(uint16_t));
    return head & (HAS_NAMES | HAS_RARE | HAS_ACCOUNT) ? unpack_rest(at, t, head, accounts) : at;
}

/* Its last four bytes pass for a fourth amount. */
static uint8_t *pack_temper(uint8_t *at, const af_temper *temper)
{
    at = put_group(at, from_floats(FIELD(temper, af_temper, count), temper_scales), AMOUNTS);
    return put_group(at, (af_words){temper->at_ms, (uint64_t)temper->at_ms >> 32}, NUMBERS);
}

static const uint8_t *unpack_temper(const uint8_t *at, af_temper *temper)
{
    to_floats(FIELD(temper, af_temper, count), take_group(&at, AMOUNTS), temper_scales);
    temper->at_ms = (int64_t)((af_longs)take_group(&at, NUMBERS))[0];
    return at;
}

/* A bond begins with 16 bits: whether it has a temper, and then the size of what follows. */
typedef struct {
    const uint8_t *start;
    uint32_t size;
    bool has_temper;
} body;

static body body_of(const af_packed *packed)
{
    uint16_t head;
    memcpy(&head, packed, sizeof head);
    body b = {packed + sizeof head, head >> 1, head & 1};
    if (b.size == LONG_SIZE) {
        memcpy(&b.size, b.start, sizeof b.size);
        b.start += sizeof b.size;
    }
    return b;
}

size_t af_packed_size(const af_packed *packed)
{
    body b = body_of(packed);
    return (size_t)(b.start - packed) + b.size;
}

af_reader af_bond_pack(const af_bond *bond, const af_table *accounts, af_buffer *room)
{
    uint8_t *start = af_buffer_reserve(room, (bond->count + 1u) * (size_t)TRACE_BYTES_MAX) +
                     HEAD_BYTES_MAX,
            *end = start;
    uint64_t temper[3];
    memcpy(temper, &bond->temper, sizeof temper);
    bool has_temper = temper[0] | temper[1] | temper[2];
    if (has_temper)
        end = pack_temper(end, &bond->temper);
    const af_trace *traces = bond->traces;
    for (size_t i = 0, count = bond->count; i < count; i++)
        end = pack_trace(end, &traces[i], accounts);
    uint32_t size = end - start;
    if (size >= LONG_SIZE)
        memcpy(start -= sizeof size, &size, sizeof size);
    uint16_t head = AF_LESSER(size, LONG_SIZE) << 1 | has_temper;
    memcpy(start -= sizeof head, &head, sizeof head);
    return (af_reader){start, end - start};
}

/* Returns where it has stopped. */
static const uint8_t *unpack(const af_packed *packed, af_bond *bond, size_t *capacity,
                             af_table *accounts)
{
    body b = body_of(packed);
    const uint8_t *at = b.start;
    size_t count = 0, remembered = 0, room = *capacity;
    af_trace *traces = bond->traces;
    bond->temper = (af_temper){0};
    if (b.has_temper)
        at = unpack_temper(at, &bond->temper);
    for (; at < b.start + b.size && count < UINT16_MAX; count++) {
        if (count == room) {
            traces = bond->traces = af_grow(traces, capacity, count + 1, sizeof(af_trace));
            room = *capacity;
        }
        at = unpack_trace(at, &traces[count], accounts);
        remembered += traces[count].state == AF_TRACE_REMEMBERED;
    }
    bond->count = count;
    bond->remembered = remembered;
    return at;
}

void af_bond_unpack(const af_packed *packed, af_bond *bond, size_t *capacity, af_table *accounts)
{
    unpack(packed, bond, capacity, accounts);
}

void af_bond_entry_append(af_buffer *out, af_name subject, const af_packed *packed)
{
    size_t size = af_packed_size(packed);
    uint8_t *at = af_buffer_reserve(out, sizeof subject + size);
    memcpy(at, &subject, sizeof subject);
    memcpy(at + sizeof subject, packed, size);
    out->size += sizeof subject + size;
}

bool af_read_bond_entry(af_reader *in, af_reader *entry)
{
    uint8_t head[HEAD_BYTES_MAX] = {0};
    if (in->size <= sizeof(af_name))
        return false;
    memcpy(head, in->bytes + sizeof(af_name), AF_LESSER(in->size - sizeof(af_name), sizeof head));
    size_t size = sizeof(af_name) + af_packed_size(head);
    if (size > in->size)
        return false;
    *entry = (af_reader){in->bytes, size};
    *in = (af_reader){in->bytes + size, in->size - size};
    return true;
}

bool af_bond_read(af_stored_bond *stored, af_reader entry)
{
    *stored = (af_stored_bond){.accounts = af_accounts_table()};
    af_reader whole;
    if (!af_read_bond_entry(&entry, &whole) || entry.size)
        return false;
    /* A damaged trace may run on past the end. */
    uint8_t *padded =
        memcpy(af_alloc(whole.size + TRACE_BYTES_MAX + AF_PACKED_SLACK), whole.bytes, whole.size);
    memcpy(&stored->bond.subject, padded, sizeof(af_name));
    bool ok = unpack(padded + sizeof(af_name), &stored->bond, &(size_t){0}, &stored->accounts) ==
              padded + whole.size;
    free(padded);
    AF_EACH_TRACE (trace, &stored->bond)
        ok &= trace->act && trace->lasts_ms >= 1;
    return ok;
}

const af_account *af_stored_account(const af_stored_bond *stored, const af_trace *trace)
{
    static const af_account seen;
    return trace->account ? af_table_at(&stored->accounts, trace->account) : &seen;
}

void af_stored_bond_free(af_stored_bond *stored)
{
    free(stored->bond.traces);
    af_table_free(&stored->accounts);
}
