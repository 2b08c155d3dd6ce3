#include "core/definition/happenings.h"

/* The figures are our own guesses. */
static const struct {
    const char *name;
    float effect, news, danger;
    bool has_no_doer, kills, revives;
} rows[AF_HAPPENINGS] = {
    [AF_HAPPENING_DEATH] =
        {.name = "loss of life", .effect = -1, .news = 1, .has_no_doer = true, .kills = true},
    [AF_HAPPENING_RETURN] =
        {.name = "return to life", .effect = 1, .news = 1, .has_no_doer = true, .revives = true},
    [AF_HAPPENING_KILLING] =
        {.name = "deadly deed", .effect = -1, .news = 1, .danger = -1, .kills = true},
    [AF_HAPPENING_REVIVAL] = {.name = "gift of life", .effect = 1, .news = 1, .revives = true},
    [AF_HAPPENING_FALSE_TALE] = {.name = "false tale", .effect = -.7f, .news = .6f},
    [AF_HAPPENING_DECEPTION] = {.name = "false news", .effect = -.7f},
    [AF_HAPPENING_PARTING] = {.name = "breaking off", .effect = -.3f, .news = .6f},
};

af_act *af_happenings_make(af_names *names, af_ids *held, const af_catalog *acts)
{
    af_act *made = af_alloc(AF_HAPPENINGS * sizeof *made);
    for (size_t i = 0; i < AF_HAPPENINGS; i++) {
        made[i] = af_plain_act;
        made[i].name = af_name_keep(names, held, rows[i].name);
        made[i].fellows = acts;
        made[i].effect = rows[i].effect;
        made[i].news = rows[i].news;
        made[i].danger = rows[i].danger;
        made[i].has_no_doer = rows[i].has_no_doer;
        made[i].kills = rows[i].kills;
        made[i].revives = rows[i].revives;
    }
    made[AF_HAPPENING_FALSE_TALE].trust = made[AF_HAPPENING_DECEPTION].trust = -1;
    made[AF_HAPPENING_REVIVAL].undoes.items = &made[AF_HAPPENING_KILLING].name;
    made[AF_HAPPENING_REVIVAL].undoes.count = 1;
    return made;
}

const af_act *af_happening_named(const af_act *happenings, af_name name)
{
    for (size_t i = 0; happenings && i < AF_HAPPENINGS; i++)
        if (happenings[i].name == name)
            return &happenings[i];
    return NULL;
}
