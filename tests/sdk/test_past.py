"""Saves and history, through the calls that each SDK has for them. Each SDK's program gets a
server's address, and finds the world `w` there.

In `w` it has a newcomer robbed at 2 s, looks back from 5 s, rewinds, undoes that, and restores,
while streams follow. It prints `lose` before a rewind by one second, and `restart` after it has
sent that; each gets a line back. If the variable LARGE names a world, it then saves that in
pieces, drops it, and restores it by its old name.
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


def make_world(node):
    steal = {"effect": -0.6, "breaks": "property"}
    with closing(wire.Client(node)) as client:
        client.apply(characters={"ann": {}}, acts={"steal": steal})


def play(sdk, server, on_fault):
    command = ["timeout", "120", *PROGRAMS[sdk], server]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        for fault in it.stdout:
            on_fault(fault.strip())
            print(file=it.stdin, flush=True)
    assert it.returncode == 0


@each_sdk
def test_a_game_saves_looks_back_and_rewinds_once_across_a_crash(sdk, daemon, relay_to):
    make_world(daemon)
    relay = relay_to(daemon)

    def on_fault(fault):
        if fault == "restart":
            until(lambda: ask(daemon, "w", query={}).time_ms == 4000)
            daemon.kill()
        relay.losing = fault == "lose"
        if not daemon.process:
            daemon.start()

    play(sdk, f"127.0.0.1:{relay.port}", on_fault)


@pytest.fixture(scope="module")
def postgres():
    with Postgres(fsync="off") as server:
        yield server


@each_sdk
def test_the_same_in_a_cluster_and_with_a_large_save(sdk, postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("LARGE", "large")
    with Cluster(postgres, tmp_path, count=1) as cluster:
        first = cluster.nodes[0]
        make_world(first)
        large = {
            "clock": "CLOCK_MANUAL",
            "saved": False,
            "characters": wire.incompressible_cast(4 << 20),
        }
        ask(first, "large", apply={"definition": large})
        digest = ask(first, "large", digest={})
        empty = cluster.add()  # New worlds go there, and so must all the pieces of a save.
        play(sdk, first.address, lambda fault: None)
        assert ask(empty, "large", digest={}) == digest
