"""Saves and history, through the calls that each SDK has for them. Each SDK's program gets a
server's address, and finds the worlds `w` and `large` there.

In `w` it has a newcomer robbed at 2 s, looks back from 5 s, rewinds, undoes that, and restores,
while streams follow. It prints `lose` before a rewind by one second, and `restart` after it has
sent that; each gets a line back. Then it saves `large`, drops it, and restores it by its old name.
"""

import subprocess
from contextlib import closing

import pytest
import wire
from cluster import Cluster, Postgres, until
from players import BUILD, ROOT, SDKS

PROGRAMS = {
    "python": [BUILD / "python/venv/bin/python", "-X", "dev", ROOT / "tests/sdk/python/past.py"],
    "typescript": ["node", BUILD / "typescript/project/past.js"],
    "csharp": [BUILD / "csharp/player", "check", "past"],
}
each_sdk = pytest.mark.parametrize("sdk", [sdk for sdk in SDKS if sdk in PROGRAMS])


def ask(node, world, **request):
    with closing(wire.Client(node, world=world)) as client:
        return client.ask(**request)


def make_worlds(node):
    """Gives the large one's digest."""
    steal = {"effect": -0.6, "breaks": "property"}
    with closing(wire.Client(node)) as client:
        client.apply(characters={"ann": {}}, acts={"steal": steal})
        client.apply("large", characters=wire.incompressible_cast(5 << 20))
        return client.digest(world="large")


def play(sdk, server, on_fault):
    command = ["timeout", "120", *PROGRAMS[sdk], server]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        for fault in it.stdout:
            on_fault(fault.strip())
            print(file=it.stdin, flush=True)
    assert it.returncode == 0


@each_sdk
def test_a_game_saves_looks_back_and_rewinds_once_across_a_crash(sdk, daemon, relay_to):
    digest, relay = make_worlds(daemon), relay_to(daemon)

    def on_fault(fault):
        if fault == "restart":
            until(lambda: ask(daemon, "w", query={}).time_ms == 4000)
            ask(daemon, "", sync={"only": "w"})
            daemon.kill()
            daemon.start()
        relay.losing = fault == "lose"

    play(sdk, f"127.0.0.1:{relay.port}", on_fault)
    assert ask(daemon, "large", digest={}) == digest


@pytest.fixture(scope="module")
def postgres():
    with Postgres(fsync="off") as server:
        yield server


@each_sdk
def test_the_same_in_a_cluster(sdk, postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=1) as cluster:
        digest = make_worlds(cluster.nodes[0])
        empty = cluster.add()  # New worlds go there, and so must all the pieces of a save.
        play(sdk, cluster.nodes[0].address, lambda fault: None)
        assert ask(empty, "large", digest={}) == digest
