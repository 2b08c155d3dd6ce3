/* A trace is cut into 32-bit words that are 0 by default, and these go in groups of four. A group
 * begins with a byte that gives each word's length: 0, 2, 3 or 4 bytes. A number keeps its low
 * bytes and an amount its high ones. Three groups are always there, and the rest have flags. */
#include "core/world/store/packing.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum {
    TRACE_BYTES_MAX = 9 * 17,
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

/* The least float of each kind that can be short. The 32 powers of two from there on can. */
#define SHARE (UINT32_C(100) << 23)
#define NEGATIVE (UINT32_C(1) << 31)
#define DURATION (UINT32_C(137) << 23)

typedef struct {
    uint8_t *at, *lengths;
    unsigned shift;
} writer;

typedef struct {
    const uint8_t *at;
    unsigned lengths;
} reader;

static const uint8_t bytes_by_code[] = {0, 2, 3, 4};

INLINE void begin_group(writer *w)
{
    *(w->lengths = w->at++) = 0;
    w->shift = 0;
}

INLINE void put(writer *w, uint32_t low_bytes, unsigned code)
{
    memcpy(w->at, &low_bytes, sizeof low_bytes);
    w->at += bytes_by_code[code];
    *w->lengths |= code << w->shift;
    w->shift += 2;
}

INLINE void put_number(writer *w, uint32_t word)
{
    put(w, word, (word != 0) + (word > 0xffff) + (word > 0xffffff));
}

INLINE void put_high(writer *w, uint32_t word)
{
    unsigned code = (word != 0) + (word << 16 != 0) + (word << 24 != 0);
    put(w, (uint64_t)word >> (32 - 8 * bytes_by_code[code]), code);
}

/* The sign and the top of the exponent go last, where they are usually 0. Zero changes places with
 * the least. */
INLINE void put_amount(writer *w, float amount, uint32_t least)
{
    uint32_t bits;
    memcpy(&bits, &amount, sizeof bits);
    bits = (bits == 0 ? least : bits == least ? 0 : bits) - least;
    put_high(w, bits << 4 | bits >> 28);
}

INLINE void enter_group(reader *r)
{
    r->lengths = *r->at++;
}

/* Loads the four bytes that end with the word, so nothing past a bond is read. Nor is anything
 * before it, as its first word is never 0. */
INLINE uint32_t take(reader *r, unsigned *code)
{
    uint32_t word;
    *code = r->lengths & 3;
    r->lengths >>= 2;
    r->at += bytes_by_code[*code];
    memcpy(&word, r->at - sizeof word, sizeof word);
    return word;
}

INLINE uint32_t take_number(reader *r)
{
    static const uint8_t shifts[] = {32, 16, 8, 0};
    unsigned code;
    uint64_t word = take(r, &code);
    return word >> shifts[code];
}

INLINE uint32_t take_high(reader *r)
{
    static const uint32_t masks[] = {0, 0xffff0000, 0xffffff00, 0xffffffff};
    unsigned code;
    uint32_t word = take(r, &code);
    return word & masks[code];
}

INLINE float take_amount(reader *r, uint32_t least)
{
    uint32_t word = take_high(r), bits = (word >> 4 | word << 28) + least;
    if (__builtin_expect(!bits, false))
        bits = least;
    bits &= -(uint32_t)(word != 0);
    float amount;
    memcpy(&amount, &bits, sizeof amount);
    return amount;
}

INLINE void put_time(writer *w, uint64_t ms)
{
    put_number(w, (uint32_t)ms);
    put_number(w, ms >> 32);
}

INLINE uint64_t take_time(reader *r)
{
    uint64_t low = take_number(r);
    return low | (uint64_t)take_number(r) << 32;
}

static uint8_t *pack_account(uint8_t *at, const af_account *account, int64_t learnt_ms)
{
    writer w = {.at = at};
    begin_group(&w);
    put_time(&w, (uint64_t)learnt_ms - (uint64_t)account->happened_ms);
    put_amount(&w, account->belief, SHARE);
    put_number(&w, account->hops - 1);
    for (size_t i = 0; i < account->hops; i++) {
        if (i % 4 == 0)
            begin_group(&w);
        put_number(&w, account->tellers[i]);
    }
    return w.at;
}

static const uint8_t *unpack_account(const uint8_t *at, af_trace *trace, af_table *accounts)
{
    reader r = {.at = at};
    af_account *account = af_table_at(accounts, trace->account = af_table_add(accounts));
    enter_group(&r);
    account->happened_ms = (int64_t)((uint64_t)trace->learnt_ms - take_time(&r));
    account->belief = take_amount(&r, SHARE);
    account->hops = take_number(&r) % AF_HOPS_MAX + 1;
    for (size_t i = 0; i < account->hops; i++) {
        if (i % 4 == 0)
            enter_group(&r);
        account->tellers[i] = take_number(&r);
    }
    return r.at;
}

INLINE uint32_t usual_shares(uint32_t head)
{
    return (head & UNANSWERED ? AF_AMOUNT_SCALE : 0) |
           (head & UNREPAIRED ? (uint32_t)AF_AMOUNT_SCALE << 16 : 0);
}

static uint8_t *pack_trace(uint8_t *at, const af_trace *t, const af_table *accounts)
{
    uint16_t flags;
    memcpy(&flags, (const uint8_t *)t + FLAGS_AT, sizeof flags);
    uint64_t later_ms = (uint64_t)t->weighed_ms - (uint64_t)t->learnt_ms;
    uint32_t head = (flags & (OLDER | WRONG)) |
                    (t->unanswered == AF_AMOUNT_SCALE ? UNANSWERED : 0) |
                    (t->unrepaired == AF_AMOUNT_SCALE ? UNREPAIRED : 0),
             span;
    uint32_t rare[] = {(flags & ~(OLDER | WRONG)) ^ LASTS_BY_GRAVITY,
                       (t->intensity ^ AF_AMOUNT_SCALE) | t->act >> 24 << 16,
                       (t->unanswered | (uint32_t)t->unrepaired << 16) ^ usual_shares(head),
                       later_ms >> 32};
    memcpy(&span, &t->span_ms, sizeof span);
    head |= ((t->count - 1) | (uint32_t)later_ms | span | (t->habit != 1) ? HAS_SUM : 0) |
            (t->id | t->cause | t->with | t->at ? HAS_NAMES : 0) |
            (rare[0] | rare[1] | rare[2] | rare[3] ? HAS_RARE : 0) | (t->account ? HAS_ACCOUNT : 0);
    uint32_t signed_share = SHARE | (head & WRONG ? NEGATIVE : 0);

    writer w = {.at = at};
    begin_group(&w);
    put_number(&w, head | t->act << 8);
    put_number(&w, t->target);
    put_time(&w, t->learnt_ms);
    begin_group(&w);
    put_amount(&w, t->evidence, signed_share);
    put_amount(&w, t->stake, signed_share);
    put_amount(&w, t->threat, SHARE);
    put_amount(&w, t->strife, SHARE);
    begin_group(&w);
    put_amount(&w, t->gravity, SHARE);
    put_amount(&w, t->heft, SHARE | NEGATIVE);
    put_amount(&w, t->lasts_ms, DURATION);
    put_high(&w, (uint32_t)t->felt << 24 | t->felt_intensity << 16 | t->discount << 8 | t->excused);
    if (head & HAS_SUM) {
        begin_group(&w);
        put_number(&w, t->count - 1);
        put_number(&w, (uint32_t)later_ms);
        put_amount(&w, t->habit, SHARE);
        put_amount(&w, t->span_ms, DURATION);
    }
    if (head & HAS_NAMES) {
        begin_group(&w);
        for (size_t i = 2; i < AF_TRACE_NAMES; i++)
            put_number(&w, t->names[i]);
    }
    if (head & HAS_RARE) {
        begin_group(&w);
        for (size_t i = 0; i < AF_COUNT(rare); i++)
            put_number(&w, rare[i]);
    }
    return t->account ? pack_account(w.at, af_table_at(accounts, t->account), t->learnt_ms) : w.at;
}

INLINE const uint8_t *unpack_trace(const uint8_t *at, af_trace *restrict t, af_table *accounts)
{
    reader r = {.at = at};
    enter_group(&r);
    uint32_t head = take_number(&r), shares = usual_shares(head),
             signed_share = SHARE | (head & WRONG ? NEGATIVE : 0);
    uint16_t flags = (head & (OLDER | WRONG)) | LASTS_BY_GRAVITY;
    uint64_t later_ms = 0;
    t->act = head >> 8;
    t->target = take_number(&r);
    t->learnt_ms = (int64_t)take_time(&r);
    enter_group(&r);
    t->evidence = take_amount(&r, signed_share);
    t->stake = take_amount(&r, signed_share);
    t->threat = take_amount(&r, SHARE);
    t->strife = take_amount(&r, SHARE);
    enter_group(&r);
    t->gravity = take_amount(&r, SHARE);
    t->heft = take_amount(&r, SHARE | NEGATIVE);
    t->lasts_ms = take_amount(&r, DURATION);
    uint32_t felt = take_high(&r);
    t->felt = felt >> 24;
    t->felt_intensity = felt >> 16;
    t->discount = felt >> 8;
    t->excused = felt;
    t->id = t->cause = t->with = t->at = t->account = 0;
    t->count = 1;
    t->habit = 1;
    t->span_ms = 0;
    t->intensity = AF_AMOUNT_SCALE;
    if (head & HAS_SUM) {
        enter_group(&r);
        t->count += take_number(&r);
        later_ms = take_number(&r);
        t->habit = take_amount(&r, SHARE);
        t->span_ms = take_amount(&r, DURATION);
    }
    if (head & HAS_NAMES) {
        enter_group(&r);
        for (size_t i = 2; i < AF_TRACE_NAMES; i++)
            t->names[i] = take_number(&r);
    }
    if (head & HAS_RARE) {
        enter_group(&r);
        flags ^= take_number(&r);
        uint32_t word = take_number(&r);
        t->intensity ^= word;
        t->act |= word >> 16 << 24;
        shares ^= take_number(&r);
        later_ms |= (uint64_t)take_number(&r) << 32;
    }
    t->weighed_ms = (int64_t)((uint64_t)t->learnt_ms + later_ms);
    t->unanswered = shares;
    t->unrepaired = shares >> 16;
    memcpy((uint8_t *)t + FLAGS_AT, &flags, sizeof flags);
    return head & HAS_ACCOUNT ? unpack_account(r.at, t, accounts) : r.at;
}

enum { TEMPER_TAIL_AT = sizeof(af_temper) - sizeof(uint32_t) };

static uint8_t *pack_temper(uint8_t *at, const af_temper *temper)
{
    uint32_t tail;
    memcpy(&tail, (const uint8_t *)temper + TEMPER_TAIL_AT, sizeof tail);
    writer w = {.at = at};
    begin_group(&w);
    put_number(&w, tail >> 24 | 1u << 8 | tail << 16); /* Never 0: see `take`. */
    put_number(&w, tail >> 16 & 0xff);
    put_time(&w, temper->at_ms);
    begin_group(&w);
    put_amount(&w, temper->count, SHARE);
    put_amount(&w, temper->sting, SHARE);
    put_amount(&w, temper->grudge_ms, DURATION);
    return w.at;
}

static const uint8_t *unpack_temper(const uint8_t *at, af_temper *temper)
{
    reader r = {.at = at};
    enter_group(&r);
    uint32_t word = take_number(&r), tail = word << 24 | word >> 16;
    tail |= take_number(&r) << 16;
    memcpy((uint8_t *)temper + TEMPER_TAIL_AT, &tail, sizeof tail);
    temper->at_ms = (int64_t)take_time(&r);
    enter_group(&r);
    temper->count = take_amount(&r, SHARE);
    temper->sting = take_amount(&r, SHARE);
    temper->grudge_ms = take_amount(&r, DURATION);
    return r.at;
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
    AF_EACH_TRACE (trace, bond)
        end = pack_trace(end, trace, accounts);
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
    size_t count = 0, remembered = 0;
    bond->temper = (af_temper){0};
    if (b.has_temper)
        at = unpack_temper(at, &bond->temper);
    for (; at < b.start + b.size && count < UINT16_MAX; count++) {
        if (count == *capacity)
            bond->traces = af_grow(bond->traces, capacity, count + 1, sizeof(af_trace));
        at = unpack_trace(at, &bond->traces[count], accounts);
        remembered += bond->traces[count].state == AF_TRACE_REMEMBERED;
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
    uint8_t *padded = memcpy(af_alloc(whole.size + TRACE_BYTES_MAX), whole.bytes, whole.size);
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
