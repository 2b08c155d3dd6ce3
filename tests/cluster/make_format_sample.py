"""Makes tests/cluster/format-N.sql.xz: the database of a cluster whose only node has crashed, with
the worlds of the folder's sample and a journal's tail. Run it once for each new format version:

    AFFECT_BIN=build/bin /usr/bin/python3 tests/cluster/make_format_sample.py N
"""

import lzma
import sys
import tarfile
import tempfile
from pathlib import Path

from conftest import affectd
from village import spawn
from wire import Client

from cluster import ROOT, Cluster, Postgres


def make(folder, version):
    with tarfile.open(ROOT / "tests" / "faults" / f"format-{version}.tar.xz") as sample:
        sample.extractall(folder)
    with Postgres() as postgres, Cluster(postgres, folder, count=0, lease_ms=500) as cluster:
        assert affectd("--cluster", cluster.url, "--restore", folder / "data").returncode == 0
        secret = affectd("--cluster", cluster.url, "--create-token", "node").stdout.strip()
        node = cluster.add()
        client = Client(node, greet=False)
        client.ask(hello={"version": 1, "token": secret})
        client.ask(digest={})
        client.ask(sync={})
        client.publish(spawn("last"))
        node.kill()
        assert cluster.sql("SELECT count(*) FROM affect.journal") == "1"
        dump = postgres.run("pg_dump", "--no-owner", cluster.url)
    path = Path(__file__).with_name(f"format-{version}.sql.xz")
    path.write_bytes(lzma.compress(f"{dump}\n".encode()))
    print(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch), sys.argv[1])
