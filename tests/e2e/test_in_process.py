"""The engine in a game's own process gives the answers that a daemon gives."""

import os
import random
import subprocess
from collections import defaultdict, deque

import pytest
from programs import BIN
from wire import Client, incompressible_cast

SEEDS = int(os.environ.get("AFFECT_SEEDS", 3))
PEOPLE = "ann bob cy dee eve fay".split()
PLAYERS = ["p1", "p2"]
HOUR = 3_600_000
SPARE_WORLDS = {
    "port": {"definition": {"clock": "CLOCK_MANUAL", "include": ["standard_acts"]}},
    "cave": {"from": "town", "without_cast": True, "definition": {"saved": False}},
    "crypt": {
        "from": "town",
        "without_cast": True,
        "definition": {"saved": True, "expires_ms": 5 * HOUR},
    },
    "trial": {"from": "town", "with_state": True},
}
WORLDS = ["town", *SPARE_WORLDS]


class Engine(Client):
    def __init__(self):
        self.process = subprocess.Popen(
            BIN / "engine_pipe", stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.input = self.process.stdout
        self.world, self.last_id, self.parts_received = "w", 0, 0
        self.unread = defaultdict(deque)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()
        return self.last_id

    def reload(self):
        self.write(b"\0")
        assert self.input.read(1) == b"\0"


@pytest.fixture
def engine():
    made = Engine()
    with made.process:
        yield made
    assert made.process.returncode == 0


def town():
    cast = {name: {"groups": ["folk"]} for name in PEOPLE}
    definition = {"include": ["standard_acts"], "characters": cast, "groups": {"folk": {}}}
    return {"world": "town", "apply": {"definition": {"clock": "CLOCK_MANUAL", **definition}}}


def random_event(dice, world, present):
    who, player = dice.choice(present or PEOPLE), dice.choice(PLAYERS)
    deed = {"act": dice.choice(["steal", "attack", "help"]), "by": player, "to": [who]}
    elsewhere = {"who": who, "to_world": dice.choice([w for w in WORLDS if w != world])}
    choices = [
        (6, {"act": {**deed, "seen_by": present, "id": f"d{dice.randrange(30)}"}}),
        (6, {"move": elsewhere}),
        (2, {"copy": elsewhere}),
        (2, {"wait_ms": dice.randrange(3 * HOUR)}),
        (1, {"pardon": {"who": player}}),
        (1, {"retract": f"d{dice.randrange(30)}"}),
        (1, {"erase": player}),
        (0.5, {"rename": {"who": player, "to": "p3"}}),
        (0.5, {"spawn": {"name": f"new{dice.randrange(4)}"}}),
    ]
    return dice.choices([event for _, event in choices], [weight for weight, _ in choices])[0]


def random_request(dice, casts):
    world = dice.choice(WORLDS)
    if world not in casts:
        return {"world": world, "apply": {"allow_expiry": True, **SPARE_WORLDS[world]}}
    if world != "town" and dice.random() < 0.1:
        return {"world": world, "drop_world": {"discard": dice.random() < 0.2}}
    if dice.random() < 0.02:
        return {"erase_everywhere": {"names": [dice.choice(PLAYERS)]}}
    events = [random_event(dice, world, casts[world]) for _ in range(dice.randint(1, 3))]
    return {"world": world, "publish": {"events": events}}


def gist(reply):
    """Less the advice that follows an unknown name, which may differ."""
    reply.id = 0
    for error in [reply.error] * reply.HasField("error") + [
        refusal.error for refusal in reply.published.refusals
    ]:
        if error.message.startswith("unknown"):
            error.message = error.message.split(";")[0]
    return reply


def look(client):
    """Each world's characters, with all that they feel and think of the players."""
    seen = {}
    for name in WORLDS:
        replies = [
            client.call(world=name, list={"toward": player, "detail": "DETAIL_FULL"})
            for player in PLAYERS + ["p3"]
        ]
        if not replies[0].HasField("error"):
            seen[name] = [sorted(r.listing.characters, key=lambda c: c.name) for r in replies]
    return seen


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_travels_amends_and_crashes_go_as_in_a_daemon(daemon, engine, seed):
    dice, remote, request, visits = random.Random(seed), Client(daemon), town(), 0
    for step in range(150):
        assert gist(engine.call(**request)) == gist(remote.call(**request)), (step, request)
        if step % 50 == 49:
            daemon.kill()
            remote = Client(daemon.start())
            engine.reload()
        seen = look(engine)
        for _ in range(500):  # A daemon answers before an expiry has sent everyone home.
            if look(remote) == seen:
                break
        assert seen == look(remote), (step, request)
        casts = {name: [c.name for c in seen[name][0]] for name in seen}
        visits += bool(casts.get("cave") or casts.get("crypt"))
        request = random_request(dice, casts)
    assert visits


@pytest.mark.parametrize("in_process", [False, True], ids=["daemon", "engine"])
@pytest.mark.parametrize("stopover", ["port", "crypt"])
@pytest.mark.parametrize("fate", ["dropped", "made again", "made again and visited"])
def test_amends_reach_one_who_went_on_from_a_world_that_has_ended(
    daemon, engine, in_process, stopover, fate
):
    client = engine if in_process else Client(daemon)
    make_stopover = {"world": stopover, "apply": {"allow_expiry": True, **SPARE_WORLDS[stopover]}}
    client.ask(**town())
    client.ask(**make_stopover)
    client.ask(**{**make_stopover, "world": "city"})
    client.publish({"act": {"act": "steal", "by": "p1", "to": ["ann"], "id": "d"}}, world="town")
    client.publish({"move": {"who": "ann", "to_world": stopover}}, world="town")
    client.publish({"move": {"who": "ann", "to_world": "city"}}, world=stopover)
    client.ask(world=stopover, drop_world={})
    if fate != "dropped":
        client.ask(**make_stopover)
    if fate == "made again and visited":
        client.publish({"move": {"who": "bob", "to_world": stopover}}, world="town")

    client.world = "city"
    assert client.values("opinion(ann, p1)")[0] < 0
    client.publish({"rename": {"who": "p1", "to": "p3"}}, world="town")
    before, after = client.values("opinion(ann, p1)", "opinion(ann, p3)")
    assert before == 0 and after < 0


def test_a_save_goes_to_a_daemon_and_back_with_the_same_digest(daemon, engine):
    remote = Client(daemon, world="town")
    engine.world = "town"
    engine.ask(**town())
    engine.publish({"act": {"act": "steal", "by": "p1", "to": ["ann"], "seen_by": ["folk"]}})
    remote.ask(restore={"data": engine.ask(save={}).data})
    assert remote.digest() == engine.digest()

    remote.publish({"wait_ms": HOUR})
    assert remote.digest() != engine.digest()
    engine.ask(restore={"data": remote.ask(save={}).data, "replace": True})
    assert remote.digest() == engine.digest()


def test_a_large_save_travels_in_pieces(engine):
    engine.apply(characters=incompressible_cast(300_000))
    first = engine.ask(save={"piece_bytes": 1000})
    rest = engine.ask(download={"handle": first.handle, "offset": 1000})
    handle = engine.ask(upload={"data": first.data, "size": first.size}).handle
    engine.ask(upload={"handle": handle, "offset": 1000, "data": rest.data})
    before = engine.digest()
    engine.publish({"wait_ms": 1})
    engine.ask(restore={"handle": handle, "replace": True})
    assert engine.digest() == before


def test_the_command_restores_a_games_save_of_several_worlds(daemon, engine, tmp_path):
    engine.ask(**town())
    engine.ask(world="crypt", apply={"allow_expiry": True, **SPARE_WORLDS["crypt"]})
    engine.publish({"move": {"who": "ann", "to_world": "crypt"}}, world="town")
    file = tmp_path / "game.save"
    file.write_bytes(b"".join(engine.ask(world=w, save={}).data for w in ("town", "crypt")))

    assert "pick one with --world" in daemon.run("restore", file, "--as", "x").stderr
    assert 'no world "cave"' in daemon.run("restore", file, "--world", "cave").stderr
    cut = tmp_path / "cut.save"
    cut.write_bytes(file.read_bytes()[:-1])
    assert "cut short" in daemon.run("restore", cut).stderr
    daemon.affect("restore", file)
    assert "drop them first" in daemon.run("restore", file, "--replace").stderr
    remote = Client(daemon, world="town")
    assert len(remote.ask(list={}).characters) == len(PEOPLE) - 1
    remote.ask(world="crypt", drop_world={})
    assert len(remote.ask(list={}).characters) == len(PEOPLE)
    assert "copy" in daemon.affect("restore", file, "--world", "crypt", "--as", "copy")


@pytest.mark.parametrize(
    "request_", [{"history": {}}, {"rewind": {"undo": True}}, {"digest": {}, "at": {"ago_ms": 1}}]
)
def test_what_needs_a_daemon_says_so(engine, request_):
    engine.apply()
    assert "needs a daemon" in engine.call(**request_).error.message


def test_the_command_refuses_a_server_that_would_keep_nothing(desk):
    assert "would keep nothing" in desk.failure("worlds", "--server", "local")
