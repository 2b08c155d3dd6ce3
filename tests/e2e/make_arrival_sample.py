"""Makes tests/faults/format-1-arrival.tar.xz: a crashed folder in whose tail twins who remember
standard acts move, one to a world that was saved and one to a world that only the tail has. Run it
with the first release's build:

    AFFECT_BIN=OLD/build/bin /usr/bin/python3 tests/e2e/make_arrival_sample.py
"""

import tempfile
from pathlib import Path

from make_format_sample import archive_folder
from programs import ROOT
from rig import Rig, checkpoints_held_up
from village import HOUR, deed, move
from wire import Client, wait

SAMPLE = ROOT / "tests" / "faults" / "format-1-arrival.tar.xz"
TWINS = {"early": "ann", "late": "bea"}


def make(folder):
    with Rig(folder) as daemon:
        client = Client(daemon, "game")
        client.apply(include=["standard_acts"], characters={who: {} for who in TWINS.values()})
        client.apply("early", include=["standard_acts"])
        for who in TWINS.values():
            client.publish(deed("threaten", "p1", who), deed("insult", "p2", who))
            client.publish(deed("praise", "p3", who))
        client.publish(wait(24 * HOUR))
        client.ask(sync={})
        with checkpoints_held_up(daemon):
            client.apply("late", include=["standard_acts"])
            for world, who in TWINS.items():
                client.publish(move(who, world))
            daemon.kill()
    archive_folder(daemon.data, SAMPLE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
