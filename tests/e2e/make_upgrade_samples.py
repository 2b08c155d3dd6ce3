"""Makes tests/faults/format-N-town.tar.xz: one history as a stopped folder, a crashed one and a
backup, and what each must hold. Run it once for each released format, with that release's build:

    AFFECT_BIN=OLD/build/bin /usr/bin/python3 tests/e2e/make_upgrade_samples.py
"""

import json
import shutil
import tarfile
import tempfile
import time
from pathlib import Path

from inventory import greeted, inventory
from make_format_sample import anonymous
from programs import ROOT
from rig import Rig, checkpoints_held_up
from samples import CAFE, INES, JOSE, NOEL, RENE, ZOE
from test_folders import back_up
from village import DAY, HOUR, VILLAGE, deed, move, spawn
from wire import Client, wait

GOLD = {"value": {"number": 0}, "range": [0, 1000]}
TOWN = {
    **VILLAGE,
    "groups": {**VILLAGE["groups"], "folk": {}, "guild": {}},
    "characters": {
        **VILLAGE["characters"],
        "villager": {"count": 40, "vary": 0.5, "groups": ["folk"], "archetype": "villager"},
    },
    "facts": {
        "harvest": {"value": {"truth": False}},
        "king.alive": {"value": {"truth": True}, "irreversible": True},
        "*.gold": GOLD,
    },
    "gossip": {"every_ms": HOUR},
}


def set_facts(**facts):
    values = {
        name.replace("_", "."): {"truth" if isinstance(value, bool) else "number": value}
        for name, value in facts.items()
    }
    return {"set": {"facts": values}}


def join(group, who):
    return {"join": {"group": group, "who": who}}


def play(client):
    for world in ("w", "crypt", "ruin", "older"):
        client.apply(world, **TOWN)
    client.publish(
        deed("steal", "p1", "baker", seen_by=["watch", "villager1"], id="theft"),
        deed("steal", "p2", "miller", seen_by=["villager2"], id="night", hidden=True),
        deed("steal", "p3", "guard", accident=True),
        *[deed("gift", f"fan{n}", "miller") for n in range(300)],
        {"tell": {"id": "theft", "by": "guard", "to": ["miller"]}},
        {"tell": {"id": "theft", "by": "miller", "to": ["villager3"]}},
        {"pardon": {"who": "p3"}},
        {"goal": {"name": "plenty", "to": ["guard"], "want": "harvest"}},
        {"may_set": {"facts": {"harvest": {"truth": True}}, "cause": "rain"}},
        set_facts(king_alive=False, p1_gold=40, baker_gold=7),
        join("guild", "p1"),
        join("guild", "baker"),
        {"rename": {"who": "villager40", "to": "mayor"}},
        spawn("dog", groups=["folk"]),
        deed("gift", "p1", "dog"),
        wait(DAY),
        ticket={"number": 1},
    )
    client.publish(move("dog", "crypt"))
    client.publish(set_facts(p1_gold=9), join("guild", "miller"), world="older")


def spell(client):
    """Zoë is a character, not composed. José is one player in both spellings, René two characters,
    and Inés a character who is also a player's target. Noël is away, and knows José."""
    characters = {name: {} for name in ("ann", "bob", ZOE[1], INES[1], *RENE)}
    characters["ann"] = {"opinions": {ZOE[1]: 0.5}}
    world = {**VILLAGE, "characters": characters, "outputs": {"z": f'opinion(self, "{ZOE[1]}")'}}
    client.apply(CAFE[1], **world)
    client.apply("dream", **VILLAGE, saved=False)
    client.publish(
        deed("steal", JOSE[0], "ann", seen_by=[ZOE[1]], id=CAFE[1]),
        deed("gift", JOSE[1], "ann", "bob"),
        deed("gift", "p1", RENE[0]),
        deed("steal", "p1", RENE[1]),
        deed("steal", "p2", INES[0], seen_by=["bob"]),
        deed("gift", "p2", INES[1]),
        join("watch", JOSE[0]),
        join("bandits", JOSE[1]),
        spawn(NOEL[1], opinions={ZOE[1]: -0.5}),
        deed("gift", JOSE[1], NOEL[1]),
        deed("steal", JOSE[0], NOEL[1]),
        move(NOEL[1], "dream"),
        world=CAFE[1],
    )


def play_on(client):
    """Commands that later rules refuse, or take in another way."""
    client.publish(deed("steal", "p4", "baker", seen_by=["folk"], id="late"), wait(HOUR))
    assert client.ask(publish={"events": [deed("gift", "p5", "baker", seen_by=["p6"])]}).refusals
    client.publish(spawn("latecomer"), ticket={"number": 2})
    older = {**TOWN, "clock": "CLOCK_MANUAL", "facts": {}, "groups": {**TOWN["groups"]}}
    del older["groups"]["guild"]
    client.ask(world="older", apply={"definition": older})
    client.ask(world="crypt", apply={"definition": {"expires_ms": 90 * DAY}, "merge": True})
    client.publish({"apply": {"facts": {"*.gold": {**GOLD, "range": [0, 10]}}}})
    client.ask(world="ruin", drop_world={})
    client.ask(world="cave", apply={"from": "w"})
    client.publish(deed("steal", JOSE[1], ZOE[1]), world=CAFE[1])


def make(folder):
    samples, worlds = folder / "samples", ["w", "crypt", "older", "cave"]
    samples.mkdir()
    with Rig(folder) as daemon:
        client = Client(daemon, "game")
        play(client)
        spell(client)
        secret = client.ask(create_token={"name": "admin", "role": "ROLE_ADMIN"}).secret
        client = greeted(daemon, secret, "game")
        scoped = {"name": "waiter", "role": "ROLE_GAME", "worlds": [CAFE[1]]}
        secrets = {"admin": secret, "waiter": client.ask(create_token=scoped).secret}
        client.ask(sync={})
        version = daemon.sql("PRAGMA user_version")[0]["user_version"]
        with checkpoints_held_up(daemon):
            play_on(client)
            erasing = client.send(publish={"events": [{"erase": "fan299"}]})
            time.sleep(1)  # Its reply waits for a checkpoint.
            expected = inventory(greeted(daemon, secret), worlds)
            shutil.copytree(daemon.data, samples / "crashed")
        client.reply(erasing)
        back_up(client, samples / "backup")
    shutil.copytree(daemon.data, samples / "stopped")
    (samples / "expected.json").write_text(json.dumps({"secrets": secrets, "holds": expected}))
    path = ROOT / "tests" / "faults" / f"format-{version}-town.tar.xz"
    with tarfile.open(path, "w:xz") as archive:
        for sample in sorted(samples.iterdir()):
            archive.add(sample, sample.name, filter=anonymous)
    print(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
