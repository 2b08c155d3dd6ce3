"""The fixtures of tests/e2e, and what stands between a client and its daemon."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

sys.path += [str(Path(__file__).resolve().parents[1] / name) for name in ("e2e", "cluster")]
pytest_plugins = ["programs"]
pytest.register_assert_rewrite("programs")  # Before it is imported below.

from programs import Daemon  # noqa: E402


class SecureDaemon(Daemon):
    """It speaks only TLS, with that certificate and key."""

    def __init__(self, folder, certificate, key):
        super().__init__(folder)
        self.tls = ["--tls-certificate", certificate, "--tls-key", key]

    def command(self):
        return super().command() + self.tls


class Relay:
    """Passes bytes both ways on loopback, and can lose the daemon's as a network might."""

    def __init__(self, daemon):
        self.daemon = daemon
        self.losing = False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                threading.Thread(target=self.serve, args=[client], daemon=True).start()

    def serve(self, client):
        host, port = self.daemon.address.rsplit(":", 1)
        with client, suppress(OSError), socket.create_connection((host, int(port))) as server:
            threading.Thread(target=self.pump, args=[client, server, False], daemon=True).start()
            self.pump(server, client, True)

    def pump(self, source, sink, lossy):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if not (lossy and self.losing):
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()


@pytest.fixture
def secure_daemon(tmp_path):
    """Call it with a certificate and its key. The daemon is not yet started."""
    made = []

    def make(certificate, key):
        made.append(SecureDaemon(tmp_path, certificate, key))
        return made[-1]

    yield make
    for running in made:
        if running.process:
            running.stop()


@pytest.fixture
def relay_to():
    made = []

    def make(daemon):
        made.append(Relay(daemon))
        return made[-1]

    yield make
    for relay in made:
        relay.close()


@pytest.fixture
def run_example(daemon):
    """Runs an installed example, which its README must show whole. Returns what it printed."""

    def run(source, *command):
        assert source.read_text() in (source.parents[1] / "README.md").read_text()
        environment = {**os.environ, "AFFECT_SERVER": daemon.address}
        return subprocess.check_output(
            command, cwd=daemon.folder, env=environment, text=True, timeout=60
        )

    return run


@pytest.fixture
def run_checks(daemon, relay_to):
    """Runs a program with the addresses of the daemon and of a relay to it. Each line that it
    prints asks for a fault, `lose` or `restart`, and gets a line back once that is done."""

    def run(*command):
        relay = relay_to(daemon)
        addresses = [daemon.address, f"127.0.0.1:{relay.port}"]
        with subprocess.Popen(
            ["timeout", "120", *command, *addresses],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as checks:
            for fault in checks.stdout:
                if fault == "restart\n":
                    daemon.kill()
                relay.losing = fault == "lose\n"
                if not daemon.process:
                    daemon.start()
                print(file=checks.stdin, flush=True)
        assert checks.returncode == 0

    return run
