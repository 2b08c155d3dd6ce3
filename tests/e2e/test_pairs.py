"""One subscription toward many players."""

import random
from contextlib import closing

import pytest
from web import Poll, Web, events
from wire import Client

WORLD = """
world: village
clock: manual
include: standard_acts
groups:
  online: {shared_blame: 0}
  bandits: {members: [p0, p1]}
  folk: {opinions: {bandits: -0.3}}
characters:
  v: {count: 4, vary: 0.5, groups: [folk]}
outputs:
  price: 1 - 0.3 * opinion(self, other)
  moody: 1 - 0.3 * opinion(self, other) - 0.5 * pleasure(self)
  gated: if(pleasure(self) < -0.05 and price(self, other) > 1.02 and alive(self), 2, 1)
  welcome: choice(self, door, other)
decisions:
  door:
    shut: [{value: 0.6}]
    open: [{value: "opinion(self, other) * (1 + pleasure(self)) * 10"}]
"""
FOLK, PLAYERS = [f"v{n}" for n in range(1, 5)], [f"p{n}" for n in range(5)]
STEPS = "/v1/worlds/village/steps"


@pytest.fixture
def web(daemon):
    daemon.apply(WORLD)
    return Web(daemon)


def play(web, *steps):
    assert "refusals" not in (reply := web.ask(STEPS, steps)), reply


def pairs_in(messages):
    return [pair for message in messages for pair in message["update"].get("pairs", [])]


def named(messages):
    return {(pair["who"], pair["toward"], "gone" in pair) for pair in pairs_in(messages)}


def numbers(state):
    readings = state.get("relationship", {})
    return [
        state.get("opinion", 0),
        state["outputs"][0]["value"].get("number", 0),
        state.get("intensity", 0),
        state.get("anger", {}).get("level", 0),
        readings.get("stage"),
        *(readings.get(key, 0) for key in ("trust", "respect", "attachment", "familiarity")),
    ]


def any_step(dice):
    player, one, other = dice.choice(PLAYERS), *dice.sample(FOLK, 2)
    act = dice.choice(["steal", "insult", "help", "praise", "attack", "greet"])
    return dice.choice(
        [
            *[{"act": act, "by": player, "to": one, "seen_by": [other]}] * 3,
            {"act": act, "by": one, "to": player},
            {"wait": dice.choice(["2s", "20s", "5m", "3h", "9d"])},
            {"wait": "1s"},
            {"talk": one, "to": other},
            {"pardon": player},
            {dice.choice(["join", "leave"]): dice.choice(["online", "bandits"]), "who": player},
        ]
    )


@pytest.mark.parametrize("output", ["price", "moody", "gated"])
@pytest.mark.parametrize("seed", range(2))
def test_what_it_has_told_stays_within_the_threshold_of_a_query(web, seed, output):
    dice, pairs, own = random.Random(seed), {}, {}
    poll = Poll(web, {"s": {"subscribe": {"toward_anyone": True, "outputs": [output]}}})
    asked = [(who, player) for who in FOLK for player in [*PLAYERS, "nobody_yet"]]
    query = {"questions": [{"who": a, "toward": b} for a, b in asked], "outputs": [output]}

    def differences():
        answers = web.ask("/v1/worlds/village/query", query)["answers"]
        truth = {key: numbers(answer["state"]) for key, answer in zip(asked, answers)}
        for (who, player), real in truth.items():
            stranger = [0, own[who], *truth[who, "nobody_yet"][2:]]
            told = numbers(pairs[who, player]) if (who, player) in pairs else stranger
            if told != pytest.approx(real, abs=0.051):
                yield who, player, told, real

    for _ in range(80):
        web.ask(STEPS, [step := any_step(dice)])
        wait_ms = 0
        while (messages := poll.next(wait_ms)) or list(differences()):
            assert messages or not wait_ms, (step, list(differences()))
            wait_ms = 0 if messages else 3000
            for state in (c for m in messages for c in m["update"].get("characters", [])):
                own[state["name"]] = numbers(state)[1]
            for pair in pairs_in(messages):
                pairs[pair["who"], pair["toward"]] = pair
                if "gone" in pair:
                    del pairs[pair["who"], pair["toward"]]
    assert len(pairs) > 10


def test_a_group_stands_for_its_members_as_they_come_and_go(web):
    play(web, *({"act": "steal", "by": player, "to": "v1"} for player in ("p2", "p3", "p4")))
    poll = Poll(web, {"s": {"subscribe": {"toward_each": ["online", "p4"], "who": ["v1"]}}})
    assert named(poll.drain()) == {("v1", "p4", False)}
    play(web, {"join": "online", "who": "p2"})
    assert named(poll.next()) == {("v1", "p2", False)}
    play(web, {"leave": "online", "who": "p2"})
    assert named(poll.next()) == {("v1", "p2", True)}


def test_a_choice_follows_a_change_of_mood(web):
    play(web, {"opinion": 0.05, "who": "v1", "of": "p2"})
    asked = {"toward_each": ["p2"], "who": ["v1"], "outputs": ["welcome"]}
    poll = Poll(web, {"s": {"subscribe": asked}})
    assert pairs_in(poll.drain())[-1]["outputs"][0]["value"] == {"word": "shut"}
    play(web, {"mood": [0.8, 0, 0], "to": "v1"})
    assert pairs_in(poll.next(3000))[-1]["outputs"][0]["value"] == {"word": "open"}


def test_one_deed_sends_one_pair_among_thousands(web):
    crowd = [f"q{n}" for n in range(1000)]
    play(web, *({"join": "online", "who": player} for player in crowd))
    play(web, *({"act": "help", "by": player, "to": FOLK} for player in crowd), {"wait": "1d"})
    poll = Poll(web, {"s": {"subscribe": {"toward_each": ["online"], "outputs": ["price"]}}})
    assert len(named(poll.next() + poll.drain(500))) == 4000
    play(web, {"act": "steal", "by": "q7", "to": "v2"})
    assert named(poll.next() + poll.drain()) == {("v2", "q7", False)}


def test_an_erased_or_renamed_player_is_dropped(web):
    play(web, *({"act": "steal", "by": player, "to": "v1"} for player in ("p2", "p3")))
    poll = Poll(web, {"s": {"subscribe": {"toward_each": ["p2", "p3", "kay"], "who": ["v1"]}}})
    poll.drain()
    play(web, {"erase": "p2"}, {"rename": "p3", "to": "kay"})
    expected = {("v1", "p2", True), ("v1", "p3", True), ("v1", "kay", False)}
    assert named(poll.next() + poll.drain()) == expected


def test_pairs_come_over_tcp_and_as_server_sent_events(web, daemon):
    play(web, {"act": "steal", "by": "p2", "to": "v1"})
    with web.open("/v1/worlds/village/subscribe", {"towardEach": ["p2"]}) as response:
        [pair] = next(events(response))["pairs"]
    with closing(Client(daemon)) as client:
        client.send(world="village", subscribe={"toward_each": ["p2"]})
        [same] = client.receive().update.pairs
    assert (same.who, same.opinion) == (pair["who"], pytest.approx(pair["opinion"]))
