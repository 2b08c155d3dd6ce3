"""Makes tests/faults/format-2.afsave: a town with every kind of record, a guest, and one of its own
who is away. Each later release must open it, so run this only while format 2 is unreleased:

    /usr/bin/python3 tests/e2e/make_save_sample.py
"""

import tempfile
from pathlib import Path

from programs import ROOT, Daemon
from village import DAY, HOUR, VILLAGE, deed, move, spawn
from wire import Client, feel, wait

SAMPLE = ROOT / "tests" / "faults" / "format-2.afsave"
TOWN = {**VILLAGE, "gossip": {"every_ms": HOUR}, "facts": {"grain": {"value": {"number": 5}}}}


def play(client):
    client.apply(**TOWN)
    client.apply("port")
    client.apply("dream", saved=False)
    client.publish(spawn("sailor"), move("sailor", "w"), world="port")
    client.publish(
        spawn("hermit", memory={"capacity": 2}),
        *[deed("gift", f"p{number}", "hermit") for number in range(2, 9)],
        wait(DAY),
        deed("steal", "p1", "baker", id="theft", seen_by=["miller", "guard"]),
        {"tie": {"who": "baker", "to": "miller", "kind": "spouse"}},
        {"set": {"facts": {"grain": {"number": 3}}}},
        feel("sailor", "joy", 0.5),
        wait(1000),
        move("guard", "dream"),
        ticket={"number": 1},
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        daemon = Daemon(Path(folder)).start()
        try:
            client = Client(daemon, "game")
            play(client)
            SAMPLE.write_bytes(client.ask(save={}).data)
            print(client.digest())
        finally:
            daemon.stop()
