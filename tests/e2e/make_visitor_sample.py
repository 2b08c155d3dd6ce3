"""Makes tests/faults/format-1-visitors.tar.xz: a stopped folder with visitors in saved instances,
and names in two spellings. Run it with the build of 0.1.0:

    AFFECT_BIN=OLD/build/bin /usr/bin/python3 tests/e2e/make_visitor_sample.py
"""

import tempfile
from pathlib import Path

from make_format_sample import archive_folder
from make_upgrade_samples import GOLD, set_facts
from programs import ROOT
from rig import Rig
from samples import INES, JOSE, ZOE
from village import DAY, HOUR, VILLAGE, deed, move, spawn
from wire import Client, wait


def gold(who, amount):
    return set_facts(**{f"{who}_gold": amount})


def play(client):
    """The baker is authored, the dog has a past and the cat is remembered. The stray has neither.
    The ghoul was spawned where it is, and so were two millers."""
    client.apply(**VILLAGE, facts={"*.gold": GOLD})
    for world in ("crypt", "cave"):
        lasts = {"expires_ms": DAY}
        client.ask(world=world, apply={"from": "w", "without_cast": True, "definition": lasts})
        client.publish(spawn("miller"), world=world)
    client.publish(*map(spawn, ["dog", "cat", "stray"]), {"remove": "miller"})
    client.publish(deed("gift", "p1", "dog"), deed("steal", "cat", "guard"), wait(HOUR))
    client.publish(deed("steal", "secret", "baker"))
    client.publish(*[move(who, "crypt") for who in ("baker", "dog", "cat", "stray")])
    client.publish(spawn("ghoul"), deed("gift", "p2", "baker"), world="crypt")

    client.publish(gold(ZOE[1], 1), gold(JOSE[0], 1), gold(INES[1], 1), gold(INES[0], 2), wait(1))
    client.publish(gold(ZOE[0], 2), gold(JOSE[1], 2))
    client.publish(*[deed("gift", "p3", "guard", id=spelling) for spelling in ZOE])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        with Rig(Path(scratch)) as daemon:
            play(Client(daemon))
        path = ROOT / "tests" / "faults" / "format-1-visitors.tar.xz"
        archive_folder(daemon.data, path)
