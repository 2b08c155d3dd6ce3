"""Makes tests/faults/format-N.tar.xz: a crashed daemon's folder with every kind of record and a
journal's tail, and the answers that it must give. Run it once for each new format version:

    AFFECT_BIN=build/bin /usr/bin/python3 tests/e2e/make_format_sample.py
"""

import json
import re
import tarfile
import tempfile
from pathlib import Path

from programs import ROOT
from rig import Rig, checkpoints_held_up
from village import DAY, VILLAGE, deed, move, spawn
from wire import Client, feel, wait

QUESTIONS = [
    "opinion(baker, p1)",
    "opinion(guard, p1)",
    "opinion(miller, fan1)",
    "opinion(miller, fan300)",
    "memories(miller)",
    "knows(guard, theft)",
    "price(baker, p1)",
    "anger(baker, p1)",
    "pleasure(baker)",
    "joy(latecomer)",
    "joy(guard)",
    "pleasure(watch)",
    "harvest",
]


def fill(client):
    client.apply(**VILLAGE, facts={"harvest": {"value": {"truth": False}}})
    client.apply("dream", saved=False)
    client.publish(
        deed("steal", "p1", "baker", seen_by=["watch"], id="theft"),
        *[deed("gift", f"fan{n}", "miller") for n in range(1, 301)],
        {"goal": {"name": "plenty", "to": ["guard"], "want": "harvest"}},
        {"set": {"facts": {"harvest": {"truth": True}}}},
        {"recall": {"who": ["baker"]}},
        {"think": {"who": ["baker"], "want": "p1"}},
        {"spawn": {"name": "wolf", "expires_ms": DAY}},
        spawn("traveller"),
        deed("gift", "p2", "traveller"),
        wait(10000),
        ticket={"number": 1},
    )
    client.publish(move("traveller", "dream"))
    return client.ask(create_token={"name": "old", "role": "ROLE_ADMIN"}).secret


def assert_every_kind(daemon):
    kinds = re.findall(r"^ +AF_RECORD_\w+,", (ROOT / "core/base/record.h").read_text(), re.M)
    keys = daemon.sql("SELECT key FROM stored_records UNION SELECT key FROM stored_texts")
    stored = {row["key"] >> 30 & 15 for row in keys}
    missing = [kind for number, kind in enumerate(kinds) if number not in stored]
    assert not missing, missing


def archive_folder(data, path):
    with tarfile.open(path, "w:xz") as archive:
        archive.add(data, "data", filter=anonymous)


def anonymous(entry):
    entry.uid, entry.gid, entry.uname, entry.gname, entry.mtime = 0, 0, "", "", 0
    return None if entry.name.endswith("-shm") else entry


def make(folder):
    with Rig(folder) as daemon:
        secret = fill(Client(daemon, "game"))
        client = Client(daemon, greet=False)
        client.ask(hello={"version": 1, "token": secret})
        client.ask(sync={})
        assert_every_kind(daemon)
        version = daemon.sql("PRAGMA user_version")[0]["user_version"]
        with checkpoints_held_up(daemon):
            client.publish(spawn("latecomer"))
            client.publish(feel("latecomer", "joy", 0.5))
            expected = dict(zip(QUESTIONS, client.values(*QUESTIONS)))
            (folder / "expected.json").write_text(json.dumps(expected, indent=2))
            daemon.kill()
            path = ROOT / "tests" / "faults" / f"format-{version}.tar.xz"
            with tarfile.open(path, "w:xz") as sample:
                for name in ("data", "expected.json"):
                    sample.add(folder / name, name, filter=anonymous)
    print(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
