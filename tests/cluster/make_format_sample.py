"""Makes tests/cluster/format-N.sql.xz and format-N-town.sql.xz: the database of a cluster whose
only node has crashed, with the worlds of the folders' samples and a journal's tail. Run it once for
each released format, with that release's build:

    AFFECT_BIN=OLD/build/bin /usr/bin/python3 tests/cluster/make_format_sample.py N
"""

import json
import lzma
import sys
import tarfile
import tempfile
from pathlib import Path

import conftest  # noqa: F401 (It puts tests/e2e on the path.)
from inventory import greeted
from programs import affectd
from samples import CAFE
from village import deed, spawn

from cluster import ROOT, Cluster, Postgres


def play(cluster, folder):
    secret = affectd("--cluster", cluster.url, "--create-token", "node").stdout.strip()
    client = greeted(cluster.add(), secret)
    client.ask(digest={})
    client.ask(sync={})
    client.publish(spawn("last"))


def play_town(cluster, folder):
    secrets = json.loads((folder / "expected.json").read_text())["secrets"]
    client = greeted(cluster.add(), secrets["admin"])
    client.ask(world=CAFE[1], digest={})
    client.ask(sync={})
    client.publish(spawn("last"), world=CAFE[1])
    unknown_witness = deed("gift", "p1", "last", seen_by=["p2"])
    assert client.ask(world=CAFE[1], publish={"events": [unknown_witness]}).refusals


def make(name, source, play):
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        folder = Path(scratch)
        with tarfile.open(ROOT / "tests" / "faults" / f"{name}.tar.xz") as sample:
            sample.extractall(folder)
        with Cluster(postgres, folder, count=0, lease_ms=500) as cluster:
            assert affectd("--cluster", cluster.url, "--restore", folder / source).returncode == 0
            play(cluster, folder)
            cluster.nodes[0].kill()
            assert cluster.sql("SELECT count(*) FROM affect.journal") != "0"
            dump = postgres.run("pg_dump", "--no-owner", cluster.url)
    path = Path(__file__).with_name(f"{name}.sql.xz")
    path.write_bytes(lzma.compress(f"{dump}\n".encode()))
    print(path)


if __name__ == "__main__":
    make(f"format-{sys.argv[1]}", "data", play)
    make(f"format-{sys.argv[1]}-town", "stopped", play_town)
