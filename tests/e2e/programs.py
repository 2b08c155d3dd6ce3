"""Runs the built programs, with fixtures that every suite shares. AFFECT_BIN names their folder
(default: build/bin)."""

import csv
import os
import re
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from ports import free_port

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("AFFECT_BIN", ROOT / "build" / "bin"))
OFFLINE_VERBS = {"test", "trace"}

# A shell's background job ignores SIGINT, and so would the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def affectd(*arguments):
    """Runs an affectd that is to exit by itself."""
    command = [BIN / "affectd", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


class Daemon:
    """A real affectd on a folder of its own. It keeps its port across restarts."""

    def __init__(self, folder, options=()):
        self.data = folder / "data"
        self.folder = folder
        self.log = folder / "affectd.log"
        self.address = f"127.0.0.1:{free_port()}"
        self.options = list(options)
        self.process = None

    def command(self):
        return [BIN / "affectd", "--data", self.data, "--listen", self.address] + [
            "--http",
            "127.0.0.1:0",
            *self.options,
        ]

    def start(self, **options):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=subprocess.PIPE, stderr=log, text=True, **options
            )
        with self.process.stdout:
            ready = re.fullmatch(
                r"affectd ready tcp=(\S+) http=(\S+)\n", self.process.stdout.readline()
            )
        assert ready, self.log.read_text()
        self.address, self.http = ready.groups()
        return self

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        status = self.process.wait(60)
        self.process = None
        assert status == 0, self.log.read_text()

    def kill(self):
        self.process.kill()
        status = self.process.wait()
        self.process = None
        assert status == -signal.SIGKILL, self.log.read_text()

    def affect_command(self, *arguments):
        server = [] if OFFLINE_VERBS.intersection(arguments[:2]) else ["--server", self.address]
        return [BIN / "affect", *server, *map(str, arguments)]

    def run(self, *arguments, input=None):
        """Runs `affect` against it, whatever the outcome."""
        return subprocess.run(
            self.affect_command(*arguments),
            input=input,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def affect(self, *arguments, input=None):
        """Runs `affect`, which must succeed, and returns what it printed."""
        done = self.run(*arguments, input=input)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def apply(self, text, *options):
        path = self.folder / "world.yaml"
        path.write_text(text, "utf-8")
        return self.affect("apply", path, *options)

    def number(self, expression):
        return float(self.affect("eval", expression))

    def sql(self, query, *values):
        with closing(sqlite3.connect(f"file:{self.data}/state.db?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            return [dict(row) for row in database.execute(query, values)]


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if re.match("AFFECT_(SERVER|WORLD|TOKEN|TLS)|AFFECTD_", name):
            monkeypatch.delenv(name)


@pytest.fixture
def daemons(tmp_path):
    """Starts another daemon at each call. Those still running must stop cleanly at the end."""
    started = []

    def start(*options):
        folder = tmp_path / f"daemon{len(started)}"
        folder.mkdir()
        started.append(Daemon(folder, options))
        return started[-1].start()

    yield start
    for running in started:
        if running.process:
            running.stop()


@pytest.fixture
def daemon(daemons):
    return daemons()


@pytest.fixture
def eventually():
    """Waits for what the daemon does in its own time."""

    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait_until


class Desk:
    """Runs `affect` in a folder of its own, and checks that it leaves nothing in TMPDIR."""

    def __init__(self, folder):
        self.folder = folder / "desk"
        self.temporary = folder / "temporary"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.program = BIN / "affect"
        self.environment = {**os.environ, "TMPDIR": str(self.temporary)}

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return name

    def story(self, *steps, world="{characters: {ann: {}}}"):
        """Its first step is on line 4."""
        lines = "".join(f"  - {step}\n" for step in steps)
        return self.write("scene.yaml", f"story: A scene\nworld: {world}\nsteps:\n{lines}")

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [self.program, *arguments],
            cwd=self.folder,
            env=self.environment,
            encoding="utf-8",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **options,
        )

    def run(self, *arguments, status=0, stdin=""):
        """Its stdout and stderr."""
        process = self.start(*arguments)
        out, errors = process.communicate(stdin, timeout=120)
        assert process.returncode == status, out + errors
        assert "Sanitizer" not in errors
        assert not list(self.temporary.iterdir())
        return out, errors

    def out(self, *arguments, **options):
        return self.run(*arguments, **options)[0]

    def failure(self, *arguments, status=1):
        return self.run(*arguments, status=status)[1]

    def trace(self, *arguments):
        return list(csv.DictReader(self.out("trace", *arguments).splitlines()))


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
