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
    OWN_HALF_LIFE = 1 << 0, /* It does not last by its gravity. */
    OLDER = 1 << 1,
    WRONG = 1 << 2,
    AS_MEMBER = 1 << 3,
    HAS_SUM = 1 << 4,
    HAS_NAMES = 1 << 5,
    HAS_RARE = 1 << 6,
    HAS_ACCOUNT = 1 << 7,

    KIND_BITS = OWN_HALF_LIFE | OLDER | WRONG | AS_MEMBER,
    HAS_REST = HAS_NAMES | HAS_RARE | HAS_ACCOUNT,
};

enum { FLAGS_AT = sizeof(af_trace) - sizeof(uint16_t) };

#define FIELD(item, type, field) ((uint8_t *)(item) + offsetof(type, field))

typedef enum { NUMBERS, AMOUNTS } kind;

/* For four floats: the bits of each one's default, and of the least that can be short. The 32
 * powers of two from there on can. */
typedef struct {
    af_words usual, least;
} scale;

#define SHARE (UINT32_C(100) << 23)
#define DURATION (UINT32_C(137) << 23)
#define NEGATIVE (UINT32_C(1) << 31)
#define ONE (UINT32_C(127) << 23)

/* From `evidence` to `habit`, for a kindness and for a wrong; from `strife` to `lasts_ms`; and a
 * temper's. */
typedef enum { OF_KINDNESS, OF_WRONG, OF_COARSE, OF_TEMPER, SCALES } scale_kind;

static const scale scales[SCALES] = {
    {{0, 0, 0, ONE}, {SHARE, SHARE, SHARE, SHARE}},
    {{0, 0, 0, ONE}, {SHARE | NEGATIVE, SHARE | NEGATIVE, SHARE, SHARE}},
    {{0}, {SHARE, SHARE, SHARE | NEGATIVE, DURATION}},
    {{0}, {SHARE, SHARE, DURATION, 0}}};

/* Constant once the program has started. */
static struct {
    /* By a group's byte of lengths. */
    af_bytes16 squeeze[2][256], spread[2][256];
    af_words added[SCALES]
                  [256]; /* To each amount: its least or, if it has no bytes, its default. */
    uint8_t size[256];
    af_halves ends[KIND_BITS + 1]; /* By its head: a usual trace, from `span_ms` on. */
} tables;

__attribute__((constructor)) static void make_tables(void)
{
    memset(&tables, AF_SHUFFLE_ZERO, sizeof tables);
    for (unsigned lengths = 0; lengths < 256; lengths++) {
        uint8_t size = 0;
        for (unsigned lane = 0; lane < LANES; lane++) {
            unsigned code = lengths >> 2 * lane & 3, length = code + (code > 0);
            for (scale_kind on = 0; on < SCALES; on++)
                tables.added[on][lengths][lane] =
                    (code ? scales[on].least : scales[on].usual)[lane];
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
    for (unsigned head = 0; head <= KIND_BITS; head++) {
        af_trace usual = {.intensity = AF_AMOUNT_SCALE,
                          .unanswered = head & WRONG ? AF_AMOUNT_SCALE : 0,
                          .unrepaired = head & WRONG ? AF_AMOUNT_SCALE : 0,
                          .state = head & OLDER ? AF_TRACE_OLDER : AF_TRACE_REMEMBERED,
                          .is_wrong = !!(head & WRONG),
                          .lasts_by_gravity = !(head & OWN_HALF_LIFE),
                          .as_member = !!(head & AS_MEMBER)};
        memcpy(&tables.ends[head], FIELD(&usual, af_trace, span_ms), sizeof(af_halves));
    }
}

/* Four words, and each one's share of the byte of lengths. */
typedef struct {
    af_words words, lengths;
} group;

INLINE af_words lengths_of(af_words is_given, af_words past_two, af_words past_three)
{
    af_words weights = {1, 4, 16, 64};
    return (weights & is_given) + (weights & (af_words)(past_two != 0)) +
           (weights & (af_words)(past_three != 0));
}

INLINE group of_numbers(af_words words)
{
    return (group){words, lengths_of((af_words)(words != 0), words >> 16, words >> 24)};
}

/* The sign and the top of the exponent go last, where they are usually 0. */
INLINE group of_amounts(const void *floats, scale_kind on)
{
    af_words is_given = (af_words)(af_words_at(floats) != scales[on].usual),
             bits = (af_words_at(floats) - scales[on].least) & is_given,
             words = bits << 4 | bits >> 28;
    return (group){words, lengths_of(is_given, words << 16, words << 24)};
}

INLINE uint32_t sum_of(af_words words)
{
    uint64_t two = ((af_longs)words)[0] + ((af_longs)words)[1];
    return (uint32_t)two + (uint32_t)(two >> 32);
}

INLINE uint8_t *put(uint8_t *at, af_words words, kind of, uint8_t lengths, bool quick)
{
    af_words squeezed = af_shuffle(words, tables.squeeze[of][lengths], quick);
    memcpy(at, &squeezed, sizeof squeezed);
    return at + tables.size[lengths];
}

INLINE af_words take(const uint8_t **at, kind of, size_t lengths, bool quick)
{
    af_words words = af_shuffle(af_words_at(*at), tables.spread[of][lengths], quick);
    *at += tables.size[lengths];
    return words;
}

INLINE void take_amounts(const uint8_t **at, size_t lengths, scale_kind on, void *floats,
                         bool quick)
{
    af_words words = take(at, AMOUNTS, lengths, quick),
             bits = (words >> 4 | words << 28) + tables.added[on][lengths];
    memcpy(floats, &bits, sizeof bits);
}

/* A group that follows its own byte of lengths. */
INLINE uint8_t *put_group(uint8_t *at, group given, kind of)
{
    *at = sum_of(given.lengths);
    return put(at + 1, given.words, of, *at, af_can_shuffle());
}

INLINE uint8_t *put_numbers(uint8_t *at, af_words words)
{
    return put_group(at, of_numbers(words), NUMBERS);
}

INLINE af_words take_numbers(const uint8_t **at)
{
    uint8_t lengths = *(*at)++;
    return take(at, NUMBERS, lengths, af_can_shuffle());
}

INLINE uint32_t word_at(const void *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint8_t *pack_account(uint8_t *at, const af_account *account, int64_t learnt_ms)
{
    uint64_t earlier_ms = (uint64_t)learnt_ms - (uint64_t)account->happened_ms;
    at = put_numbers(
        at, (af_words){earlier_ms, earlier_ms >> 32, word_at(&account->belief), account->hops - 1});
    for (uint32_t i = 0; i < account->hops; i += LANES) {
        af_words is_teller = (af_words)((af_words){0, 1, 2, 3} + i < account->hops);
        at = put_numbers(at, af_words_at(&account->tellers[i]) & is_teller);
    }
    return at;
}

static const uint8_t *unpack_account(const uint8_t *at, af_trace *trace, af_table *accounts)
{
    af_account *account = af_table_at(accounts, trace->account = af_table_add(accounts));
    af_words words = take_numbers(&at);
    account->happened_ms = (int64_t)((uint64_t)trace->learnt_ms - ((af_longs)words)[0]);
    memcpy(&account->belief, &(uint32_t){words[2]}, sizeof account->belief);
    account->hops = words[3] % AF_HOPS_MAX + 1;
    for (size_t i = 0; i < account->hops; i += LANES) {
        words = take_numbers(&at);
        memcpy(&account->tellers[i], &words, sizeof words);
    }
    return at;
}

/* The groups that few traces have. */
static uint8_t *pack_rest(uint8_t *at, const af_trace *t, uint32_t head, af_words rare,
                          const af_table *accounts)
{
    if (head & HAS_NAMES)
        at = put_numbers(at, af_words_at(FIELD(t, af_trace, id)));
    if (head & HAS_RARE)
        at = put_numbers(at, rare);
    return t->account ? pack_account(at, af_table_at(accounts, t->account), t->learnt_ms) : at;
}

static uint8_t *pack_sum(uint8_t *at, const af_trace *t, uint32_t later_ms)
{
    return put_numbers(at, (af_words){t->count - 1, later_ms,
                                      __builtin_bswap32(word_at(&t->span_ms)), t->act >> 24});
}

INLINE uint8_t *pack_trace(uint8_t *at, const af_trace *t, const af_table *accounts, bool quick)
{
    uint32_t head = !t->lasts_by_gravity * OWN_HALF_LIFE | (t->state & AF_TRACE_OLDER ? OLDER : 0) |
                    t->is_wrong * WRONG | t->as_member * AS_MEMBER;
    /* Its span, intensity, two shares, four bytes of what was felt, and flags. */
    af_halves odd = (af_halves)af_words_at(FIELD(t, af_trace, span_ms)) ^ tables.ends[head];
    uint64_t later_ms = (uint64_t)t->weighed_ms - (uint64_t)t->learnt_ms;
    head |= (((t->count - 1) | (uint32_t)later_ms | word_at(&t->span_ms) | t->act >> 24) != 0) *
                HAS_SUM |
            af_is_any((af_longs)af_words_at(FIELD(t, af_trace, id))) * HAS_NAMES |
            (af_is_any((af_longs)(odd & (af_halves){0, 0, 0xffff, 0xffff, 0xffff, 0, 0, 0xffff})) |
             ((later_ms | (uint64_t)t->learnt_ms) >> 32 != 0)) *
                HAS_RARE |
            (t->account != 0) * HAS_ACCOUNT;

    group numbers = of_numbers((af_words){head | t->act << 8, t->target, t->learnt_ms,
                                          word_at(FIELD(t, af_trace, felt))}),
          faded = of_amounts(FIELD(t, af_trace, evidence), t->is_wrong),
          coarse = of_amounts(FIELD(t, af_trace, strife), OF_COARSE);
    uint32_t lengths = sum_of(numbers.lengths | faded.lengths << 8 | coarse.lengths << 16);
    memcpy(at, &lengths, sizeof lengths);
    at = put(at + 3, numbers.words, NUMBERS, lengths, quick);
    at = put(at, faded.words, AMOUNTS, lengths >> 8, quick);
    at = put(at, coarse.words, AMOUNTS, lengths >> 16, quick);
    if (head & HAS_SUM)
        at = pack_sum(at, t, later_ms);
    if (!(head & HAS_REST))
        return at;
    af_words rare = {odd[7] | (uint32_t)odd[2] << 16, odd[3] | (uint32_t)odd[4] << 16,
                     later_ms >> 32, (uint64_t)t->learnt_ms >> 32};
    return pack_rest(at, t, head, rare, accounts);
}

/* The groups that not all traces have. */
static __attribute__((noinline)) const uint8_t *unpack_more(const uint8_t *at, af_trace *t,
                                                            uint32_t head, af_table *accounts)
{
    if (head & HAS_SUM) {
        af_words sum = take_numbers(&at);
        t->count += sum[0];
        t->weighed_ms += sum[1];
        memcpy(&t->span_ms, &(uint32_t){__builtin_bswap32(sum[2])}, sizeof t->span_ms);
        t->act |= sum[3] << 24;
    }
    if (head & HAS_NAMES) {
        af_words names = take_numbers(&at);
        memcpy(FIELD(t, af_trace, id), &names, sizeof names);
    }
    if (head & HAS_RARE) {
        af_words rare = take_numbers(&at);
        uint16_t flags = tables.ends[head & KIND_BITS][7] ^ rare[0];
        memcpy((uint8_t *)t + FLAGS_AT, &flags, sizeof flags);
        t->intensity ^= rare[0] >> 16;
        t->unanswered ^= rare[1];
        t->unrepaired ^= rare[1] >> 16;
        t->weighed_ms = (int64_t)((uint64_t)t->weighed_ms + ((uint64_t)(rare[2] + rare[3]) << 32));
        t->learnt_ms = (int64_t)((uint64_t)t->learnt_ms | (uint64_t)rare[3] << 32);
    }
    return head & HAS_ACCOUNT ? unpack_account(at, t, accounts) : at;
}

INLINE void put_words(void *to, af_words words)
{
    memcpy(to, &words, sizeof words);
}

/* It writes the trace sixteen bytes at a time. */
INLINE const uint8_t *unpack_trace(const uint8_t *at, af_trace *restrict t, af_table *accounts,
                                   bool quick)
{
    size_t lengths[] = {at[0], at[1], at[2]};
    at += 3;
    af_words numbers = take(&at, NUMBERS, lengths[0], quick);
    uint32_t head = numbers[0];
    take_amounts(&at, lengths[1], !!(head & WRONG), FIELD(t, af_trace, evidence), quick);
    take_amounts(&at, lengths[2], OF_COARSE, FIELD(t, af_trace, strife), quick);
    put_words(t, __builtin_shufflevector(numbers, numbers, 2, 2, 2, 2) & (af_words){~0u, 0, ~0u});
    put_words(FIELD(t, af_trace, act), numbers & (af_words){0, ~0u});
    t->act = head >> 8;
    put_words(FIELD(t, af_trace, with), (af_words){0, 0, 0, 1});
    put_words(FIELD(t, af_trace, span_ms), (af_words)tables.ends[head & KIND_BITS]);
    memcpy(FIELD(t, af_trace, felt), &(uint32_t){numbers[3]}, sizeof(uint32_t));
    return head & (HAS_SUM | HAS_REST) ? unpack_more(at, t, head, accounts) : at;
}

/* A temper has three floats. Its last four bytes are packed as if they were a fourth. */
static uint8_t *pack_temper(uint8_t *at, const af_temper *temper)
{
    at = put_group(at, of_amounts(FIELD(temper, af_temper, count), OF_TEMPER), AMOUNTS);
    return put_numbers(at, (af_words){temper->at_ms, (uint64_t)temper->at_ms >> 32});
}

static const uint8_t *unpack_temper(const uint8_t *at, af_temper *temper)
{
    uint8_t lengths = *at++;
    take_amounts(&at, lengths, OF_TEMPER, FIELD(temper, af_temper, count), af_can_shuffle());
    temper->at_ms = (int64_t)((af_longs)take_numbers(&at))[0];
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

/* Nearly all fit in the first step, so this is quicker than memcpy. */
INLINE uint8_t *copy_trace(uint8_t *to, const uint8_t *from, size_t size)
{
    memcpy(to, from, AF_PACKED_SLACK);
    if (size > AF_PACKED_SLACK)
        memcpy(to, from, size);
    return to + size;
}

static __attribute__((noinline)) uint8_t *pack_one(uint8_t *at, const af_trace *t,
                                                   const af_table *accounts)
{
    return af_can_shuffle() ? pack_trace(at, t, accounts, true)
                            : pack_trace(at, t, accounts, false);
}

af_reader af_bond_repack(const af_bond *bond, const af_packed *old, af_extent *extents,
                         size_t unchanged, const af_table *accounts, af_buffer *room)
{
    uint8_t *start = af_buffer_reserve(room, (bond->count + 1u) * (size_t)TRACE_BYTES_MAX) +
                     HEAD_BYTES_MAX,
            *end = start;
    const uint8_t *was = old ? body_of(old).start : NULL;
    uint64_t temper[3];
    memcpy(temper, &bond->temper, sizeof temper);
    bool has_temper = temper[0] | temper[1] | temper[2];
    if (has_temper)
        end = pack_temper(end, &bond->temper);
    const af_trace *traces = bond->traces;
    size_t i = 0;
    if (unchanged && extents[0].start == end - start) {
        size_t size = extents[unchanged - 1].start + extents[unchanged - 1].size - extents[0].start;
        end = mempcpy(end, was + extents[0].start, size);
        i = unchanged;
    }
    for (size_t count = bond->count; i < count; i++) {
        uint8_t *at = end;
        end = was && extents[i].size ? copy_trace(at, was + extents[i].start, extents[i].size)
                                     : pack_one(at, &traces[i], accounts);
        extents[i] = (af_extent){at - start, end - at};
    }
    uint32_t size = end - start;
    if (size >= LONG_SIZE)
        memcpy(start -= sizeof size, &size, sizeof size);
    uint16_t head = AF_LESSER(size, LONG_SIZE) << 1 | has_temper;
    memcpy(start -= sizeof head, &head, sizeof head);
    return (af_reader){start, end - start};
}

af_reader af_bond_pack(const af_bond *bond, const af_table *accounts, af_buffer *room)
{
    af_extent *extents = af_alloc((bond->count + 1u) * sizeof *extents);
    af_reader packed = af_bond_repack(bond, NULL, extents, 0, accounts, room);
    free(extents);
    return packed;
}

void af_bond_reserve(af_bond *bond, af_bond_room *room, size_t count)
{
    if (count <= room->capacity)
        return;
    bond->traces = af_grow(bond->traces, &room->capacity, count, sizeof(af_trace));
    room->extents = af_realloc(room->extents, room->capacity * sizeof(af_extent));
}

INLINE const uint8_t *unpack(const af_packed *packed, af_bond *bond, af_bond_room *room,
                             af_table *accounts, bool quick)
{
    body b = body_of(packed);
    const uint8_t *at = b.start, *end = b.start + b.size;
    size_t count = 0, remembered = 0;
    bond->temper = (af_temper){0};
    if (b.has_temper)
        at = unpack_temper(at, &bond->temper);
    while (at < end && count < UINT16_MAX) {
        af_bond_reserve(bond, room, count + 1);
        af_trace *traces = bond->traces;
        af_extent *extents = room->extents;
        size_t most = AF_LESSER(room->capacity, UINT16_MAX);
        do {
            const uint8_t *start = at;
            at = unpack_trace(at, &traces[count], accounts, quick);
            extents[count] = (af_extent){start - b.start, at - start};
            remembered += traces[count].state == AF_TRACE_REMEMBERED;
        } while (++count < most && at < end);
    }
    bond->count = count;
    bond->remembered = remembered;
    return at;
}

const uint8_t *af_bond_unpack(const af_packed *packed, af_bond *bond, af_bond_room *room,
                              af_table *accounts)
{
    return af_can_shuffle() ? unpack(packed, bond, room, accounts, true)
                            : unpack(packed, bond, room, accounts, false);
}

void af_bond_entry_append(af_buffer *out, af_name subject, const af_packed *packed)
{
    size_t size = af_packed_size(packed);
    uint8_t *at = af_buffer_reserve(out, sizeof subject + size);
    memcpy(at, &subject, sizeof subject);
    memcpy(at + sizeof subject, packed, size);
    out->size += sizeof subject + size;
}

void af_bond_entries_append(af_buffer *out, const af_bond_entry *entries, size_t count)
{
    enum { LINE_BYTES = 64 };
    for (size_t i = 0; i < count; i++)
        af_prefetch(entries[i].packed);
    for (size_t i = 0; i < count; i++)
        for (size_t at = LINE_BYTES, size = af_packed_size(entries[i].packed);
             at < size + LINE_BYTES; at += LINE_BYTES)
            af_prefetch(entries[i].packed + AF_LESSER(at, size - 1));
    for (size_t i = 0; i < count; i++)
        af_bond_entry_append(out, entries[i].subject, entries[i].packed);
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
    if (stored->accounts.count || !stored->accounts.item_size) {
        af_table_free(&stored->accounts);
        stored->accounts = af_accounts_table();
    }
    af_reader whole;
    if (!af_read_bond_entry(&entry, &whole) || entry.size)
        return false;
    /* A damaged trace may run on past the end. */
    uint8_t *padded =
        af_buffer_reserve(&stored->padded, whole.size + TRACE_BYTES_MAX + AF_PACKED_SLACK);
    memset(mempcpy(padded, whole.bytes, whole.size), 0, TRACE_BYTES_MAX + AF_PACKED_SLACK);
    memcpy(&stored->bond.subject, padded, sizeof(af_name));
    bool ok = af_bond_unpack(padded + sizeof(af_name), &stored->bond, &stored->room,
                             &stored->accounts) == padded + whole.size;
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
    free(stored->room.extents);
    af_buffer_free(&stored->padded);
    af_table_free(&stored->accounts);
}
