"""What the tests of faults and overload share. AFFECT_LONG=1 asks for their long forms."""

import os
import random
import re
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from programs import BIN, Daemon, affectd
from wire import Client, wait

LONG = bool(os.environ.get("AFFECT_LONG"))
SANITIZED = b"__asan_init" in (BIN / "affectd").read_bytes()


class Rig(Daemon):
    """A daemon with options. Given a fault's variables, it is affectd-faulty: see faulty.c."""

    def __init__(self, folder, *options, data=None, **fault):
        folder.mkdir(exist_ok=True)
        super().__init__(folder, options)
        self.data, self.fault = data or self.data, fault

    def command(self):
        program = BIN / ("affectd-faulty" if self.fault else "affectd")
        return [program, *super().command()[1:]]

    def try_start(self):
        """False if it exits before it serves."""
        try:
            return bool(self.start(env={**os.environ, **self.fault}))
        except AssertionError:
            return False

    def __enter__(self):
        assert self.try_start(), self.log.read_text()
        return self

    def __exit__(self, failure, *details):
        if self.process and failure:
            self.end()
        elif self.process:
            self.stop()

    def end(self):
        """Returns its status, which is that of SIGKILL if it was still running."""
        self.process.kill()
        status, self.process = self.process.wait(), None
        return status


def in_namespace(mounts, argument, command):
    """The command, after a script that mounts things for it alone. The argument is its $0."""
    unshare = ["unshare", "-Urm", "sh", "-c"]
    if subprocess.run([*unshare, mounts, argument], capture_output=True).returncode:
        pytest.skip("mounting is not permitted here")
    return [*unshare, f'{mounts} && exec "$@"', argument, *command]


class Contained(Rig):
    """It sees these files, and no others, as its control groups."""

    def __init__(self, folder, groups, files):
        super().__init__(folder)
        for name, text in {**files, "own": groups}.items():
            (folder / "groups" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "groups" / name).write_text(f"{text}\n")

    def command(self):
        script = 'mount --bind "$0" /sys/fs/cgroup && mount --bind "$0/own" /proc/$$/cgroup'
        return in_namespace(script, self.folder / "groups", super().command())


def offline(data, *options):
    return affectd("--data", data, *options)


def digests(daemon):
    with closing(Client(daemon)) as client:
        return {name: client.digest(world=name) for name in client.worlds()}


def peak_megabytes(daemon):
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@contextmanager
def checkpoints_held_up(daemon):
    with closing(sqlite3.connect(daemon.data / "state.db", timeout=60)) as state:
        state.execute("BEGIN IMMEDIATE")
        yield


CAST = {
    "include": ["standard_acts"],
    "groups": {"all": {}},
    "characters": {"extra": {"count": 1500, "vary": 0.5, "groups": ["all"]}},
}


class Game:
    """A client with two worlds of its own and a share in a third. Each of its commands moves a
    clock by 1 ms and, in its own worlds, spawns someone."""

    WINDOW = 40

    def __init__(self, name, seed):
        self.name = name
        self.worlds = [f"{name}-east", f"{name}-west", "shared"]
        self.dice = random.Random(f"{name}{seed}")
        self.commands = []
        self.unanswered = {}  # When each number was first sent.

    def invent(self):
        dice, world = self.dice, self.dice.choice(self.worlds)
        who = "all" if dice.random() < 0.03 else f"extra{dice.randint(1, 1500)}"
        deed = {"act": dice.choice(["insult", "threaten", "praise"]), "by": "p1", "to": [who]}
        own = [{"spawn": {"name": f"wolf{len(self.commands)}"}}, {"act": deed}]
        return {"world": world, "publish": {"events": [wait(1)] + own * (world != "shared")}}

    def send(self, number, age_ms=0):
        ticket = {"number": number, "answered_below": min(self.unanswered), "age_ms": age_ms}
        self.client.send(id=number, ticket=ticket, **self.commands[number - 1])

    def connect(self, daemon):
        self.client = Client(daemon, self.name)
        for number, sent in self.unanswered.items():
            self.send(number, 1 + int((time.monotonic() - sent) * 1000))

    def fill_window(self):
        while len(self.unanswered) < self.WINDOW:
            self.commands.append(self.invent())
            self.unanswered[len(self.commands)] = time.monotonic()
            self.send(len(self.commands))

    def take_answer(self):
        reply = self.client.receive()
        assert reply.HasField("published") and not reply.published.refusals, reply
        del self.unanswered[reply.id]
        return reply.published.repeated

    def acknowledged(self, world):
        numbered = enumerate(self.commands, 1)
        return sum(n not in self.unanswered and sent["world"] == world for n, sent in numbered)
