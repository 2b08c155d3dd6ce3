"""The table of standard acts makes sense when it is played, and agrees with people's ratings."""

import csv
import os
import re
import statistics
from pathlib import Path

import pytest
import yaml
from programs import ROOT
from village import HOUR, deed
from wire import Client, wait

TABLE = ROOT / "core" / "definition" / "standard" / "acts.yaml"
ACTS = yaml.safe_load(TABLE.read_text("utf-8"))["acts"]
RATINGS = Path(os.environ.get("AFFECT_RATINGS", ROOT.parent / "shared/human/behaviours.csv"))
PAGE = (ROOT / "docs/reference/design/acts.md").read_text("utf-8")
VALUES = "charity faith freedom honesty honour law life loyalty property".split()

# In each, an act earns a better opinion than the next.
FAMILIES = [
    "jostle shove slap punch beat stab maim torture",
    "boast criticise mock insult threaten steal rob kidnap murder",
    "borrow trespass pilfer pickpocket steal burgle rob burn_down",
    "litter damage vandalise destroy raze",
    "fib mislead lie_to cheat swindle frame",
    "keep_waiting disappoint break_promise break_oath abandon betray",
    "startle frighten intimidate threaten terrorise",
    "restrain tie_up take_hostage kidnap enslave",
    "caution fine arrest imprison banish execute",
    "reject break_up divorce cheat_on",
    "cut_pay demote dismiss evict ruin",
    "blaspheme desecrate sacrifice",
    "duel declare_war raid invade raze",
    "risk_life save_life rescue defend help give thank greet nod",
    "give_fortune bequeath give share tip",
    "cure heal nurse bandage wash",
    "marry make_love kiss flirt wink",
    "knight promote hire recruit",
]


def where(test):
    return [name for name, act in ACTS.items() if test(act)]


def is_pleasantry(act):
    return act.get("counts_as") == "pleasantry"


class Stage:
    """Each history is played by a doer of its own, to a target and before a witness of its own."""

    def __init__(self, daemon, histories, witness="{}"):
        self.histories = [tuple(history) for history in histories]
        count = len(histories)
        daemon.apply(
            "world: w\nclock: manual\ninclude: standard_acts\n"
            f"archetypes: {{onlooker: {witness}}}\n"
            f"characters: {{t: {{count: {count}}}, w: {{archetype: onlooker, count: {count}}}}}"
        )
        self.client = Client(daemon)
        for turn in range(max(map(len, histories))):
            deeds = [
                deed(history[turn], f"p{n}", f"t{n}", seen_by=[f"w{n}"])
                for n, history in enumerate(histories, 1)
                if turn < len(history)
            ]
            self.client.publish(*deeds)

    def read(self, expression):
        """Its value after each history, where `#` stands for the history's number."""
        questions = [expression.replace("#", str(n + 1)) for n in range(len(self.histories))]
        names = [" ".join(history) for history in self.histories]
        return dict(zip(names, self.client.values(*questions)))


def once_each(daemon, names=ACTS, **options):
    return Stage(daemon, [[name] for name in names], **options)


def sign(number):
    return (number > 0) - (number < 0)


def test_the_table_is_whole():
    lines = [line for line in TABLE.read_text("utf-8").splitlines() if line[:2] == "  "]
    assert len([line for line in lines if line[2].isalpha()]) == len(ACTS) >= 320
    assert not where(lambda act: not {"effect", "news", "words", "keywords"} <= set(act))
    assert len({act["words"] for act in ACTS.values()}) == len(ACTS)
    assert {act.get("breaks") or act.get("upholds") for act in ACTS.values()} == {None, *VALUES}


def test_a_target_likes_each_kindness_and_resents_each_harm(daemon):
    opinions = once_each(daemon).read("opinion(t#, p#)")
    assert not [name for name in ACTS if sign(opinions[name]) != sign(ACTS[name]["effect"])]


def test_each_family_is_in_order(daemon):
    opinions = once_each(daemon).read("opinion(t#, p#)")
    for family in map(str.split, FAMILIES):
        assert not [(a, b) for a, b in zip(family, family[1:]) if opinions[a] <= opinions[b]]


def test_only_killings_kill_and_only_harms_frighten(daemon):
    stage = once_each(daemon)
    dead = [name for name, alive in stage.read("alive(t#)").items() if not alive]
    assert dead == where(lambda act: act["effect"] == -1)
    threats = stage.read("threat(t#, p#)")
    assert not [name for name in where(lambda act: act["effect"] >= 0) if threats[name] > 0]
    assert threats["insult"] == threats["pickpocket"] == threats["betray"] == 0
    assert 0 < threats["shove"] < threats["punch"] < threats["stab"]


def test_one_who_holds_a_value_judges_by_it(daemon):
    devout = "{values: {%s}}" % ", ".join(f"{value}: 1" for value in VALUES)
    opinions = once_each(daemon, witness=devout).read("opinion(w#, p#)")
    assert not [name for name in where(lambda act: "breaks" in act) if opinions[name] >= 0]
    assert not [name for name in where(lambda act: "upholds" in act) if opinions[name] <= 0]


def test_no_wrong_earns_trust_and_no_pleasantry_does(daemon):
    trust = once_each(daemon).read("trust(t#, p#)")
    assert not [
        n for n in where(lambda act: act["effect"] < 0 or is_pleasantry(act)) if trust[n] > 0
    ]


def test_every_kindness_shares_an_allowance():
    assert not where(lambda act: act["effect"] > 0 and "counts_as" not in act)


def test_all_the_pleasantries_together_are_cheap(daemon):
    [opinion] = Stage(daemon, [where(is_pleasantry)]).read("opinion(t#, p#)").values()
    assert 0.2 < opinion <= 0.35


def test_a_repair_helps_and_never_pays(daemon):
    pairs = [(wrong, name) for name, act in ACTS.items() for wrong in act.get("undoes", [])]
    pairs += [(wrong, "apologise") for wrong in where(lambda act: -1 < act["effect"] < 0)]
    wrongs = sorted({(wrong,) for wrong, _ in pairs})
    stage = Stage(daemon, wrongs + pairs + [pair * 3 for pair in pairs])
    opinions = stage.read("opinion(t#, p#)")
    for wrong, repair in pairs:
        once = f"{wrong} {repair}"
        assert opinions[wrong] < opinions[once] < 0, once
        assert opinions[f"{once} {once} {once}"] < opinions[once], once
    stage.client.publish(wait(24 * HOUR))
    assert max(stage.read("opinion(t#, p#)").values()) <= 0


def rows_of(heading):
    """The cells of the table in that section of the manual's page."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line[:2] == "| "]
    assert len(rows) > 2
    return rows[1:]


def names_in(cell):
    return re.findall(r"`(\w+)`", cell)


def test_the_manual_names_real_acts_values_and_kinds():
    for row in rows_of("What there is") + rows_of("Repairs"):
        assert set(names_in(" ".join(row))) <= set(ACTS)
    for value, upheld, broken in rows_of("Values"):
        judged = [ACTS[name]["upholds"] for name in names_in(upheld)]
        judged += [ACTS[name]["breaks"] for name in names_in(broken)]
        assert set(judged) == {value.strip("`")}
    for (_, kinds), side in zip(rows_of("Repeats"), (1, -1)):
        used = {act.get("counts_as") for act in ACTS.values() if sign(act["effect"]) == side}
        assert set(names_in(kinds)) == used - {None}


def test_the_manuals_scale_is_what_deeds_earn(daemon):
    rows = {name.strip("`"): list(map(float, cells)) for name, *cells in rows_of("The scale")}
    stage = once_each(daemon, rows)
    probes = ["opinion(t#, p#)", "opinion(w#, p#)", "trust(t#, p#)", "threat(t#, p#)"]
    columns = [stage.read(probe) for probe in probes]
    for name, shown in rows.items():
        found = [ACTS[name]["effect"]] + [column[name] for column in columns]
        assert shown == pytest.approx(found, abs=0.006), name


def rated_term(name, terms):
    """The survey spells the American way, and most of its verbs have their prepositions."""
    verb = name.replace("ise", "ize") if name not in terms else name
    verb = verb.replace("our", "or") if verb not in terms else verb
    endings = ["", "_to", "_with", "_at", "_from", "_on", "_against"]
    forms = [verb + thing + ending for thing in ("", "_something") for ending in endings]
    return next((form for form in forms if form in terms), None)


def rank_correlation(pairs):
    def ranks(numbers):
        ordered = sorted(numbers)
        return [ordered.index(number) + (ordered.count(number) - 1) / 2 for number in numbers]

    return statistics.correlation(*map(ranks, zip(*pairs)))


@pytest.mark.skipif(not RATINGS.exists(), reason="the ratings are not part of the project")
def test_opinions_follow_peoples_ratings(daemon):
    with RATINGS.open() as file:
        ratings = {row["term"]: float(row["E"]) for row in csv.DictReader(file)}
    terms = {name: term for name in ACTS if (term := rated_term(name, ratings))}
    opinions = once_each(daemon, terms).read("opinion(t#, p#)")
    pairs = [(ratings[term], opinions[name]) for name, term in terms.items()]
    good, bad = [pair for pair in pairs if pair[0] > 0], [pair for pair in pairs if pair[0] < 0]
    found = [rank_correlation(some) for some in (pairs, good, bad)]
    print(f"{len(pairs)} acts, {len(good)} good, {len(bad)} bad:", *(f"{r:.3f}" for r in found))
    assert len(pairs) >= 200
    assert found[0] >= 0.9 and found[1] >= 0.6 and found[2] >= 0.6
