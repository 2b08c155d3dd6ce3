"""The questions `reputation` and `rumour`, and the verb that asks them."""

import json
import math
import random
import re
from collections import Counter, defaultdict

import pytest
from web import Web

ALL = {"limit": 1000}
ACTS = """
acts:
  steal: {effect: -0.5, news: 1, words: "stole from {target}"}
  help: {effect: 0.4, news: 1}
"""


def ask(daemon, *questions):
    return Web(daemon).ask("/v1/worlds/w/query", {"questions": questions})["answers"]


def reputation(daemon, name, *options):
    return json.loads(daemon.affect("--json", "reputation", name, *options))


def counts(deed):
    return [deed.get(key, 0) for key in ("suffered", "saw", "heard")]


def tree(daemon, name, key, chain=()):
    """Each teller by its chain, fetched a few at a time and a branch at a time."""
    found, count, skip = {}, 1, 0
    while skip < count:
        branch = {"tellers": chain, "paging": {"skip": skip, "limit": 7}}
        (answer,) = ask(daemon, {"rumour": {"of": name, "deed": key, "branches": [branch]}})
        (page,) = answer["rumour"]["branches"]
        count, skip = page.get("count", 0), skip + 7
        for teller in page.get("tellers", []):
            onward = (*chain, teller.get("name", ""))
            found[onward] = teller
            if "told" in teller:
                found |= tree(daemon, name, key, onward)
    return found


def random_world(daemon, seed):
    """Returns the cast, and the actor of each id. No two deeds happen at one moment."""
    daemon.apply(
        f"""{ACTS}
world: w
clock: manual
seed: {seed}
gossip: {{every: 10m}}
groups: {{east: {{opinions: {{west: -0.3}}}}, west: {{}}}}
characters:
  a: {{count: 14, groups: east, vary: 0.3}}
  b: {{count: 14, groups: west, memory: {{capacity: 5}}}}
  c: {{count: 6, groups: [east, west]}}
  loner: {{count: 3}}
"""
    )
    cast = [each["name"] for each in Web(daemon).ask("/v1/worlds/w/list", {})["characters"]]
    chance, steps, actors = random.Random(seed), [], {}
    for number in range(30):
        actor = chance.choice(["p1", "p1", "p2", "c1"])
        others = [name for name in cast if name != actor]
        deed = {
            "act": chance.choice(["steal", "help"]),
            "by": actor,
            "to": chance.sample(others[:5], chance.choice([1, 1, 3])),
            "seen_by": chance.sample(others, chance.randrange(4)),
        }
        if chance.random() < 0.6:
            actors[deed.setdefault("id", f"d{number}")] = actor
            deed["hidden"] = chance.random() < 0.3
        steps += [deed, {"wait": f"{chance.randrange(1, 20)}m"}]
        if number == 26:
            steps += [{"pardon": "p1", "among": "east"}]
    steps += [{"erase": "c2"}, {"remove": "c3"}, {"die": "c4"}]
    daemon.affect("send", *map(json.dumps, steps))
    return [name for name in cast if name not in ("c2", "c3")], actors


def directness(who, memory):
    return len(memory.get("tellers", [])), memory["target"] != who


@pytest.mark.parametrize("seed", [1, 2])
def test_the_tally_is_that_of_everyones_memories(daemon, seed):
    cast, actors = random_world(daemon, seed)
    answers = ask(daemon, *({"memories": {"who": who}} for who in cast))
    minds = {who: each["memories"].get("memories", []) for who, each in zip(cast, answers)}
    met = Counter()
    for name in ("p1", "p2", "c1"):
        theirs = [
            (who, memory)
            for who, memories in minds.items()
            for memory in memories
            if memory.get("actor", actors.get(memory.get("id"))) == name
        ]
        asked = {"of": name, "worst": ALL, "best": ALL, "deeds": ALL}
        found = ask(daemon, {"reputation": asked})[0]["reputation"]
        assert found["rememberedBy"] == len({w for w, m in theirs if "actor" in m} - {name})

        unclaimed = list(theirs)
        for deed in found["deeds"]:
            own = [
                (who, memory)
                for who, memory in theirs
                if (memory.get("id"), memory["act"]) == (deed.get("id"), deed["act"])
                and memory["target"] in deed["targets"]
            ]
            assert {memory["target"] for _, memory in own} == set(deed["targets"])
            assert deed["count"] == max(memory["count"] for _, memory in own)
            by_holder = defaultdict(list)
            for who, memory in own:
                unclaimed.remove((who, memory))
                if who != name:
                    by_holder[who].append(memory)
            best = {w: min(directness(w, m) for m in held) for w, held in by_holder.items()}
            hops = Counter(hop for hop, _ in best.values() if hop)
            suffered, saw = (list(best.values()).count((0, other)) for other in (False, True))
            assert counts(deed) == [suffered, saw, hops.total()]
            assert +Counter(dict(enumerate(deed.get("heardByHop", []), 1))) == hops
            pardoned = sum(any("pardoned" in m for m in held) for held in by_holder.values())
            hidden = sum(all("actor" not in m for m in held) for held in by_holder.values())
            assert [deed.get("pardoned", 0), deed.get("hidden", 0)] == [
                pardoned,
                hidden,
            ]

            tellers = tree(daemon, name, deed["key"])
            chains = [chain for chain, teller in tellers.items() if "belief" in teller]
            assert sorted(chain[-1] for chain in chains) == sorted(by_holder)
            for *chain, who in chains:
                assert len(chain) == best[who][0]
                assert chain in [memory.get("tellers", []) for memory in by_holder[who]]
            for start, teller in tellers.items():
                below = [chain for chain in chains if chain[:-1][: len(start)] == start]
                assert teller.get("reached", 0) == len(below)
            met.update(
                pardoned=pardoned,
                hidden=hidden,
                far=hops[3],
                repeated=deed["count"] - 1,
                several=len(deed["targets"]) - 1,
                lost=len(tellers) - len(chains),
            )
        assert not unclaimed
        assert_opinions_are_everyones(daemon, name)
    assert all(met.values()), met


def assert_opinions_are_everyones(daemon, name):
    everyone = Web(daemon).ask("/v1/worlds/w/list", {"toward": name})["characters"]
    held = {each["name"]: each["opinion"] for each in everyone if each["name"] != name}
    found = reputation(daemon, name, "--limit", 1000)
    for key, count, sign in ("worst", "ill", -1), ("best", "well", 1):
        listed = [(each["name"], each["opinion"]) for each in found[key]]
        assert dict(listed) == {who: value for who, value in held.items() if value * sign > 0}
        assert listed == sorted(listed, key=lambda each: -abs(each[1]))
        assert found[count] == len(listed)
    bands = Counter(int(value * 10 + math.copysign(0.5, value)) + 10 for value in held.values())
    assert all(count == bands[band] for band, count in enumerate(found["bands"]) if band != 10)
    assert sum(found["bands"]) == found["known_by"]
    return found


def test_an_opinion_counts_wherever_it_came_from(daemon):
    daemon.apply(
        f"""{ACTS}
world: w
clock: manual
groups:
  watch: {{opinions: {{outlaw: -0.6, gang: -0.4}}}}
  gang: {{members: [thug]}}
  guild: {{members: [smith, cooper]}}
characters:
  guard: {{count: 3, groups: watch}}
  ann: {{opinions: {{hero: 0.8}}}}
  bob: {{remembers: [{{id: feud, about: rival, opinion: -0.6}}]}}
  cat: {{ties: {{son: child}}}}
  dan: {{}}
"""
    )
    daemon.affect(
        "send",
        "{tie: spouse, who: dan, to: wife}",
        "{opinion: 0.3, who: ann, of: envoy, for: 1h}",
        "{act: steal, by: smith, to: dan}",
        "{act: steal, by: mask, to: [ann, bob]}",
        "{unmask: mask, as: p1, to: ann}",
    )
    known = dict.fromkeys("hero rival son wife envoy cooper guild p1".split(), 1)
    for name, count in {**known, "outlaw": 3, "thug": 3, "gang": 3, "mask": 2}.items():
        assert assert_opinions_are_everyones(daemon, name)["known_by"] == count, name


@pytest.fixture
def street(daemon):
    daemon.apply(ACTS + "world: w\nclock: manual\ncharacters: {c: {count: 30}}")
    return daemon


def test_the_command_tells_deeds_apart(street):
    street.affect(
        "send",
        "{act: steal, by: p1, to: [c1, c2, c3], seen_by: c4}",
        "{wait: 1m}",
        *["{act: steal, by: p1, to: c5}"] * 3,
        "{pardon: p1, among: c5}",
        "{act: steal, by: p1, to: c6, seen_by: c7, id: lie, alleged: true}",
        "{act: help, by: p1, to: c8, accident: true}",
        "{act: steal, by: [p2, p1], to: c9, id: raid, hidden: true}",
        "{tell: lie, by: c7, to: c10}",
        "{tell: lie, by: c10, to: c11}",
    )
    printed = re.sub(r"-[0-9a-f]{8}", "", re.sub(" +", " ", street.affect("reputation", "p1")))
    assert " steal 1m ago 3 1 0 p1 stole from c1, c2 and c3\n" in printed
    assert " 1 0 0 p1 stole from c5, 3 times; pardoned by 1" in printed
    assert " lie just now 0 1 2 p1 stole from c6; it never happened\n" in printed
    assert "c8; an accident\n" in printed
    assert " 1 0 0 p2 and p1 stole from c9; its actor is hidden from 1\n" in printed

    told = street.affect("reputation", "p1", "--deed", "lie")
    assert "2 heard of it: 1 at hop 1, 1 at hop 2" in told
    assert re.search(r"\n  c7 +2 +saw.*\n    c10 +1 +heard.*\n      c11 +0 +heard", told)
    assert "c10" not in street.affect("reputation", "p1", "--deed", "lie", "--limit", 1)
    assert "c11" in street.affect("reputation", "p1", "--deed", "lie", "--via", "c7,c10")


def test_each_list_comes_in_pages(street):
    cast = [f"c{number}" for number in range(1, 31)]
    street.affect("send", json.dumps({"act": "steal", "by": "p1", "to": cast, "id": "all"}))
    street.affect("send", *(f"{{act: steal, by: p1, to: c{n}, with: k{n}}}" for n in range(1, 12)))
    whole = reputation(street, "p1", "--limit", 100)
    assert whole["deeds"][0]["text"] == "p1 stole from c1, c2, c3 and 27 others"
    pages = [reputation(street, "p1", "--skip", skip) for skip in (0, 10, 20, 30)]
    for key, count in ("worst", 30), ("deeds", 12):
        assert [each for page in pages for each in page[key]] == whole[key]
        assert len(whole[key]) == count
    assert reputation(street, "p1", "--deed", "all", "--skip", 25)["deed"]["targets"] == cast[25:]
    assert "Worst: 11 to 20 of 30" in street.affect("reputation", "p1", "--skip", 10)


def test_it_says_at_a_time_what_it_said_then(street):
    street.affect("send", "{act: steal, by: p1, to: c1, id: theft}", "{wait: 1m}")
    readings = [["reputation", "p1"], ["reputation", "p1", "--deed", "theft"]]
    then = [street.affect(*reading) for reading in readings]
    street.affect("send", "{wait: 1h}", "{tell: theft, by: c1, to: c2}")
    for reading, answer in zip(readings, then):
        assert street.affect(*reading, "--at", "1m") == answer != street.affect(*reading)


def test_what_is_not_known_is_an_error(street):
    street.affect(
        "send",
        "{act: steal, by: player7, to: c1, id: theft}",
        "{label: Sir Kay, who: player7}",
    )
    for arguments, cause in [
        (["playr7"], 'did you mean "player7"'),
        (["sir kay"], 'did you mean "player7"'),
        (["playr7", "--deed", "theft"], 'did you mean "player7"'),
        (["steal"], "is no character or group"),
        (["player7", "--deed", "thef"], 'did you mean "theft"'),
        (["c2", "--deed", "theft"], 'nobody remembers a deed "theft" by "c2"'),
        (["player7", "--deed", "theft", "--via", "c2"], "by that chain"),
        (["player7", "--via", "c1"], "needs --deed"),
    ]:
        done = street.run("reputation", *arguments)
        assert done.returncode and cause in done.stderr, arguments
    assert "c2 is known to 0 of 30" in street.affect("reputation", "c2")

    theft = {"of": "player7", "deed": "theft"}
    for question, cause in [
        ({"reputation": {}}, "of"),
        ({"reputation": {"of": "c1", "best": {"limit": 1001}}}, "limit"),
        ({"rumour": {"of": "c1"}}, "deed"),
        ({"rumour": {**theft, "branches": [{}] * 65}}, "at most 64"),
        ({"rumour": {**theft, "wholeUpTo": 1001}}, "whole_up_to"),
    ]:
        assert cause in ask(street, question)[0]["error"]["message"]
    many = {"questions": [{"rumour": theft}] * 17}
    assert "at most 16" in Web(street).refusal("/v1/worlds/w/query", many)[1]
