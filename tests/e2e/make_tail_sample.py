"""Makes tests/faults/format-1-tail.tar.xz: a crashed folder whose tail meets another state under
later rules. Run it with the first release's build:

    AFFECT_BIN=OLD/build/bin /usr/bin/python3 tests/e2e/make_tail_sample.py
"""

import tempfile
from pathlib import Path

from make_format_sample import archive_folder
from programs import ROOT
from rig import Rig, checkpoints_held_up
from samples import JOSE
from village import HOUR, VILLAGE, deed, move, spawn
from wire import Client, wait

SAMPLE = ROOT / "tests" / "faults" / "format-1-tail.tar.xz"
DEEDS = 400


def play(client):
    """Returns how many gifts took the id of a theft that had been forgotten."""
    client.publish(spawn(JOSE[1]))
    client.ask(world="crypt", apply={"from": "w", "without_cast": True})
    client.publish(move(JOSE[1], "crypt"))
    client.publish(*[deed("steal", "p1", "baker", id=f"d{i}") for i in range(DEEDS)])
    client.publish(wait(2 * HOUR))
    gifts = [deed("gift", "p2", "baker", id=f"d{i}") for i in range(DEEDS)]
    return client.ask(publish={"events": gifts}).applied


def make(folder):
    with Rig(folder) as daemon:
        client = Client(daemon, "game")
        client.apply(**VILLAGE)
        client.ask(sync={})
        with checkpoints_held_up(daemon):
            print(play(client), "gifts")
            daemon.kill()
    archive_folder(daemon.data, SAMPLE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
