/* The Tower of London: three balls on pegs that hold three, two and one. The subject plays the best
 * of the moves that it has managed to think of. The score is the moves beyond the fewest. */
#include <assert.h>
#include <string.h>

#include "clients/experiments/lab.h"

enum { PEGS = 3, MOVES = 6, BOARDS = 36, GOALS = 10, ILLEGAL = -1 };
enum { TURN_STEPS = 6, PLAYED_MAX = 30 };

static const struct {
    char *name;
    size_t from, to;
} moves[MOVES] = {{"move12", 0, 1}, {"move13", 0, 2}, {"move21", 1, 0},
                  {"move23", 1, 2}, {"move31", 2, 0}, {"move32", 2, 1}};

typedef struct {
    char pegs[PEGS][4]; /* The balls' initials, from the bottom. */
} board;

/* Every board, by number; 0 is the start. */
typedef struct {
    int after[BOARDS][MOVES], distance[BOARDS][BOARDS], goals[GOALS];
} puzzle;

static bool play(board *b, int move)
{
    char *from = b->pegs[moves[move].from], *to = b->pegs[moves[move].to];
    if (!*from || strlen(to) == PEGS - moves[move].to)
        return false;
    char *ball = from + strlen(from) - 1;
    to[strlen(to)] = *ball;
    *ball = '\0';
    return true;
}

static void explore(puzzle *p)
{
    board boards[BOARDS] = {{{"rg", "b", ""}}};
    for (int at = 0, count = 1; at < count; at++) {
        for (int move = 0; move < MOVES; move++) {
            board next = boards[at];
            int found = play(&next, move) ? 0 : ILLEGAL;
            while (found != ILLEGAL && found < count &&
                   memcmp(&boards[found], &next, sizeof next) != 0)
                found++;
            if (found == count)
                boards[count++] = next;
            p->after[at][move] = found;
        }
    }
}

/* Breadth first. Every move can be undone, so the way there is as long as the way back. */
static void measure_from(puzzle *p, int start)
{
    int queue[BOARDS] = {start}, *distance = p->distance[start];
    for (int at = 0, count = 1; at < count; at++) {
        for (int move = 0; move < MOVES; move++) {
            int next = p->after[queue[at]][move];
            if (next != ILLEGAL && next != start && !distance[next]) {
                distance[next] = distance[queue[at]] + 1;
                queue[count++] = next;
            }
        }
    }
}

static const puzzle *the_puzzle(void)
{
    static puzzle p;
    if (p.goals[0])
        return &p;
    explore(&p);
    for (int at = 0; at < BOARDS; at++)
        measure_from(&p, at);
    int goals = 0;
    for (int at = 0; at < BOARDS; at++)
        if (p.distance[0][at] == 4 || p.distance[0][at] == 5)
            p.goals[goals++ % GOALS] = at;
    assert(goals == GOALS);
    return &p;
}

typedef struct {
    int board, played;
    /* Of this turn. */
    int steps, legal[MOVES], legal_count; /* In random order. */
    bool thought_of[MOVES];               /* By place in `legal`. */
} game;

static void survey(af_turn *turn, game *g)
{
    g->legal_count = 0;
    memset(g->thought_of, 0, sizeof g->thought_of);
    for (int move = 0; move < MOVES; move++) {
        if (the_puzzle()->after[g->board][move] == ILLEGAL)
            continue;
        int place = (int)(af_turn_roll(turn) * (g->legal_count + 1));
        g->legal[g->legal_count++] = g->legal[place];
        g->legal[place] = move;
        AF_APPEND(turn->arena, turn->think, primes) = moves[move].name;
    }
}

static int first_unthought(const game *g)
{
    int place = 0;
    while (place < g->legal_count && g->thought_of[place])
        place++;
    return place;
}

static void cue(af_turn *turn)
{
    game *g = turn->subject->state;
    if (!g->steps)
        survey(turn, g);
    turn->think->want = moves[g->legal[first_unthought(g)]].name;
}

/* The board after the best move that was thought of or, failing that, after any. */
static int best_board(af_turn *turn, const game *g, const int *distance)
{
    const int *after = the_puzzle()->after[g->board];
    int best = ILLEGAL;
    for (int place = 0; place < g->legal_count; place++) {
        int next = after[g->legal[place]];
        if (g->thought_of[place] && (best == ILLEGAL || distance[next] < distance[best]))
            best = next;
    }
    return best != ILLEGAL ? best : after[g->legal[(int)(af_turn_roll(turn) * g->legal_count)]];
}

static void heed(af_turn *turn)
{
    af_subject *subject = turn->subject;
    game *g = subject->state;
    for (int place = 0; place < g->legal_count; place++)
        g->thought_of[place] |= !strcmp(turn->focus, moves[g->legal[place]].name);
    if (++g->steps < TURN_STEPS && first_unthought(g) < g->legal_count)
        return;
    const int *distance = the_puzzle()->distance[the_puzzle()->goals[subject->run % GOALS]];
    g->board = best_board(turn, g, distance);
    g->steps = 0;
    if (++g->played < PLAYED_MAX && distance[g->board])
        return;
    subject->scores[0] = g->played + distance[g->board] - distance[0];
    subject->trials = 1;
    subject->done = true;
}

const af_task af_tower = {
    .concepts = "  move12: {uses: 20}\n"
                "  move13: {uses: 20}\n"
                "  move21: {uses: 20}\n"
                "  move23: {uses: 20}\n"
                "  move31: {uses: 20}\n"
                "  move32: {uses: 20}\n",
    .state_size = sizeof(game),
    .cue = cue,
    .heed = heed,
};
