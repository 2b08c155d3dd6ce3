"""A real PostgreSQL and real nodes, on loopback."""

import os
import pwd
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ports import free_port
from wire import Client

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("AFFECT_BIN", ROOT / "build" / "bin"))
PATIENCE_S = 60


def until(condition):
    """Gives its first value that is true."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


class Postgres:
    """A server in a folder of its own. It will not run as root, so root lends it a user."""

    PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda p: int(p.parent.name))

    def __init__(self, standby_of=None, **settings):
        self.folder = Path(tempfile.mkdtemp(prefix="affectd-postgres-"))
        self.port, self.databases, self.user = free_port(), 0, {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        if standby_of:
            self.run("pg_basebackup", "-D", "data", "-R", "-c", "fast", "-d", standby_of.url())
        else:
            self.run("initdb", *"-D data -U affect -A trust -E UTF8 --no-locale --no-sync".split())
        settings |= {"port": self.port, "listen_addresses": "127.0.0.1"}
        with (self.folder / "data" / "postgresql.conf").open("a") as file:
            for name, value in {**settings, "unix_socket_directories": ""}.items():
                print(f"{name} = '{value}'", file=file)
        self.start()

    def run(self, program, *arguments):
        command = [self.PROGRAMS / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self.user)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def control(self, *arguments):
        self.run("pg_ctl", "-D", "data", "-l", "log", *arguments)

    def start(self):
        self.control("start")

    def crash(self):
        self.control("stop", "-m", "immediate")

    @contextmanager
    def frozen(self):
        """As a machine that hangs: the kernel still takes connections and bytes."""
        parent = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        processes = [parent]
        try:
            os.kill(parent, signal.SIGSTOP)
            processes += map(
                int, Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
            )
            for process in processes:
                os.kill(process, signal.SIGSTOP)
            yield
        finally:
            for process in reversed(processes):
                os.kill(process, signal.SIGCONT)

    @contextmanager
    def transaction(self, query, database):
        """Runs the query, and keeps its transaction open."""
        command = [self.PROGRAMS / "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", self.url(database)]
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen(command, text=True, **pipes) as psql:
            print(f"BEGIN; {query}; SELECT 'open';", file=psql.stdin, flush=True)
            assert "open\n" in psql.stdout
            yield

    def url(self, database="postgres", port=None):
        return f"postgresql://affect@127.0.0.1:{port or self.port}/{database}"

    def sql(self, query, database="postgres"):
        return self.run("psql", "-XAtc", query, self.url(database))

    def new_database(self):
        self.databases += 1
        self.sql(f"CREATE DATABASE game{self.databases}")
        return f"game{self.databases}"

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        with suppress(AssertionError):  # It may be down already.
            self.crash()
        shutil.rmtree(self.folder)


class Node:
    """It keeps its ports, also when it starts over by itself."""

    def __init__(self, folder, url, options):
        folder.mkdir()
        self.folder, self.data, self.log = folder, folder / "data", folder / "affectd.log"
        self.url, self.options = url, list(map(str, options))
        self.address = self.http = "127.0.0.1:0"
        self.process = None

    def launch(self):
        command = [BIN / "affectd", "--data", self.data, "--cluster", self.url, *self.options]
        command += ["--listen", self.address, "--http", self.http]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        return self

    def start(self):
        return self.launch().await_ready()

    def await_ready(self):
        with self.process.stdout:
            line = self.process.stdout.readline()
        assert re.fullmatch(r"affectd ready tcp=\S+ http=\S+\n", line), self.log.read_text()
        return self

    def stop(self):
        self.thaw()
        self.process.send_signal(signal.SIGTERM)
        status, self.process = self.process.wait(PATIENCE_S), None
        assert status == 0, self.log.read_text()

    def kill(self):
        self.process.kill()
        status, self.process = self.process.wait(), None
        assert status == -signal.SIGKILL, self.log.read_text()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def ask(self, world="", **request):
        """One request on a connection of its own, which follows no world."""
        with closing(Client(self, world=world)) as client:
            return client.ask(**request)

    def call(self, world="", **request):
        with closing(Client(self, world=world)) as client:
            return client.call(**request)


class Cluster:
    """`with Cluster(postgres, folder) as cluster`. Nodes that still run must stop cleanly."""

    def __init__(self, postgres, folder, count=3, lease_ms=3000, options=()):
        self.postgres, self.folder, self.nodes = postgres, folder, []
        self.database = postgres.new_database()
        self.url = postgres.url(self.database)
        self.options = ["--lease-ms", lease_ms, *options]
        self.count = count

    def add(self, url=None):
        return self.plan(url).start()

    def plan(self, url=None):
        """A node that has not started."""
        node = Node(self.folder / f"node{len(self.nodes)}", url or self.url, self.options)
        node.address, node.http = (f"127.0.0.1:{free_port()}" for _ in range(2))
        self.nodes.append(node)
        return node

    def __enter__(self):
        with ExitStack() as unless_all_start:
            unless_all_start.push(self)
            for _ in range(self.count):
                self.add()
            unless_all_start.pop_all()
        return self

    def __exit__(self, failure, *details):
        try:
            for node in self.running() * (not failure):
                node.stop()
        finally:
            for node in self.running():
                node.process.kill()
                node.process.wait()

    def running(self):
        return [node for node in self.nodes if node.process]

    def addresses(self):
        return ",".join(node.address for node in self.nodes)

    def sql(self, query):
        return self.postgres.sql(query, self.database)

    def at(self, address):
        return next(node for node in self.nodes if node.address == address)

    def owner(self, world):
        """By the database, once it has one."""
        query = "SELECT address FROM affect.worlds JOIN affect.nodes n ON n.id = owner"
        return self.at(until(lambda: self.sql(f"{query} WHERE name = '{world}'")))

    def run(self, *arguments, input=None, via=None):
        """Runs `affect`, whatever the outcome."""
        server = via.address if via else self.addresses()
        command = [BIN / "affect", "--server", server, *map(str, arguments)]
        return subprocess.run(command, input=input, capture_output=True, text=True, timeout=120)

    def affect(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()
