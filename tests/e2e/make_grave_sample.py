"""Makes tests/faults/format-1-grave.tar.xz: a town with wrongs of every kind and age, as a stopped
folder, a crashed one and a backup, with the first release's answers about it. One traveller is away
in a world that is not saved, and another arrives in the crashed folder's tail. Run it with that
release's build:

    AFFECT_BIN=OLD/build/bin /usr/bin/python3 tests/e2e/make_grave_sample.py
"""

import json
import shutil
import tarfile
import tempfile
from pathlib import Path

from inventory import memories
from make_format_sample import anonymous
from programs import ROOT
from rig import Rig, checkpoints_held_up
from test_folders import back_up
from village import DAY, HOUR, cast, deed, move, spawn
from wire import Client, wait

SAMPLE = ROOT / "tests" / "faults" / "format-1-grave.tar.xz"
FRIEND = {"opinions": {"victim": 0.9}}
TOWN = {
    "include": ["standard_acts"],
    "acts": {
        "kill": {"effect": -1, "breaks": "life"},
        "duel": {"effect": -1, "lasts_ms": HOUR},
        "shove": {"effect": -0.3, "repeats": 0.9},
        "gift": {"effect": 0.4},
        "surprise": {"effect": 0.2, "upholds": "regret"},
    },
    "characters": {
        "widow": FRIEND,
        "victim": {},
        "stranger": {},
        "gossip": {"values": {"regret": 0.8, "life": 1}},
        "worrier": {"emotions": {"baseline": 0.2}, "personality": {"neuroticism": 1}},
        "dotard": {**FRIEND, "memory": {"capacity": 4}},
    },
    "facts": {"regret": {"value": {"truth": False}}, "barn": {"value": {"truth": True}}},
    "outputs": {"surprise": "1 + opinion(self, other)", "twice": "2 * surprise(self, other)"},
}
MOURNERS = ["widow", "pilgrim", "sleeper"]
ACTORS = "killer penitent clumsy pardoned duellist bully giver arsonist rude mixed".split()
PROBES = "opinion usefulness threat anger anger_level temper grudge".split()


def set_fact(name, value, **more):
    return {"set": {"facts": {name: {"truth": value}}, **more}}


def play(client):
    client.apply(**TOWN)
    client.ask(world="shrine", apply={"from": "w", "without_cast": True})
    client.apply("dream", **{**TOWN, "characters": {}}, saved=False)
    seen = {"seen_by": [*MOURNERS, "stranger", "dotard"]}
    client.publish(
        spawn("pilgrim", **FRIEND),
        spawn("sleeper", **FRIEND),
        deed("kill", "penitent", "victim", **seen),
        deed("duel", "duellist", "victim", **seen),
        wait(60 * DAY),
        deed("kill", "killer", "victim", id="murder", **seen),
        deed("kill", "clumsy", "victim", accident=True, **seen),
        deed("kill", "pardoned", "victim", **seen),
        deed("kill", "masked", "victim", id="night", hidden=True, **seen),
        {"pardon": {"who": "pardoned"}},
        {"tell": {"id": "murder", "by": "widow", "to": ["gossip"]}},
        {"tell": {"id": "murder", "by": "gossip", "to": ["worrier"]}},
        {"goal": {"name": "shelter", "to": MOURNERS, "want": "barn"}},
        {"goal": {"name": "regret", "to": ["worrier"], "want": "not regret"}},
        set_fact("barn", False, by="arsonist"),
    )
    for n in range(12):
        client.publish(
            deed("shove", "bully", *MOURNERS, "dotard", id=f"s{n}", intensity=0.4 + n % 4 / 5),
            deed("shove", "bully", "victim", **seen),
            deed("gift", "giver", *MOURNERS, "dotard", intensity=1 - n / 20),
            deed("gift", "giver", "victim", **seen),
            deed("surprise" if n % 3 else "shove", "mixed", *MOURNERS, "gossip"),
            wait(7 * HOUR),
        )
    client.publish(
        *[deed("gift", by, *MOURNERS) for by in ("penitent", "duellist") for _ in range(5)],
        *[deed("insult", "rude", *MOURNERS) for _ in range(4)],
        {"may_set": {"facts": {"regret": {"truth": True}}, "cause": "omen"}},
    )


def answers(client, world, who):
    client.world = world
    questions = [f"{probe}({who}, {actor})" for probe in PROBES for actor in ACTORS]
    return {
        "values": dict(zip(questions, client.values(*questions))),
        "memories": memories(client, world, who),
    }


def make(folder):
    samples = folder / "samples"
    samples.mkdir()
    with Rig(folder) as daemon:
        client = Client(daemon, "game")
        play(client)
        expected = {who: answers(client, "w", who) for who in cast(client)}
        client.publish(move("sleeper", "dream"))
        client.ask(sync={})
        with checkpoints_held_up(daemon):
            client.publish(move("pilgrim", "shrine"))
            assert cast(client, "shrine") == ["pilgrim"]
            shutil.copytree(daemon.data, samples / "crashed")
        back_up(client, samples / "backup")
    shutil.copytree(daemon.data, samples / "stopped")
    (samples / "expected.json").write_text(json.dumps(expected))
    with tarfile.open(SAMPLE, "w:xz") as archive:
        for sample in sorted(samples.iterdir()):
            archive.add(sample, sample.name, filter=anonymous)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
