"""A reader's shell. Its daemon takes free ports, which stand in for the manual's default ones."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from programs import BIN, ROOT

TCP, HTTP = "127.0.0.1:7370", "127.0.0.1:7371"
STOP = "kill $! && wait"


class Terminal:
    def __init__(self, folder):
        self.folder = folder
        self.daemon = None
        self.addresses = {}
        self.environment = {
            **os.environ,
            "PATH": f"{BIN.resolve()}:/usr/bin:{os.environ['PATH']}",
            "AFFECT_SERVER": "127.0.0.1:0",
            "AFFECTD_LISTEN": "127.0.0.1:0",
            "AFFECTD_HTTP": "127.0.0.1:0",
            "NO_PROXY": "127.0.0.1",
        }
        for name in ("deploy", "proto", "tests"):
            (folder / name).symlink_to(ROOT / name)

    def install_python_sdk(self):
        site = self.folder / "site"
        shutil.copytree(ROOT / "clients/python/affect", site / "affect")
        assert self.run("protoc -I proto --python_out=site proto/affect/v1/*.proto") == (0, "")
        self.environment["PYTHONPATH"] = str(site)

    def spawn(self, command):
        for default, real in self.addresses.items():
            command = command.replace(default, real)
        return subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=self.folder,
            env=self.environment,
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, command):
        """Its status, and all that it printed."""
        if command.endswith(" &"):
            return self.start(command.removesuffix(" &"))
        if command == STOP:
            return self.stop()
        if command.startswith("export "):
            return self.export(command)
        return self.finish(self.spawn(command))

    def finish(self, process):
        try:
            printed = process.communicate(timeout=120)[0]
        finally:
            process.kill()
        return process.returncode, printed.rstrip()

    def start(self, command):
        assert not self.daemon
        self.daemon, printed = self.spawn(f"exec {command}"), ""
        for line in self.daemon.stdout:
            if line.startswith("affectd ready "):
                tcp, http = (word.partition("=")[2] for word in line.split()[2:])
                self.addresses = {TCP: tcp, HTTP: http}
                self.environment["AFFECT_SERVER"] = tcp
                return 0, printed + f"affectd ready tcp={TCP} http={HTTP}"
            printed += line
        return 1, printed

    def stop(self):
        daemon, self.daemon = self.daemon, None
        daemon.terminate()
        return self.finish(daemon)

    def export(self, command):
        status, printed = self.finish(self.spawn(f"{command} && env -0"))
        self.environment = dict(entry.split("=", 1) for entry in printed.split("\0") if entry)
        return status, ""

    def glimpse(self, command, lines):
        """The first lines of a command that runs until it is interrupted."""
        process = self.spawn(f"exec {command}")
        printed = "".join(process.stdout.readline() for _ in range(lines))
        process.terminate()
        self.finish(process)
        return int(not printed or printed.startswith("affect:")), printed.rstrip()


@contextmanager
def terminal_in(folder):
    terminal = Terminal(folder)
    try:
        yield terminal
    finally:
        status, printed = terminal.stop() if terminal.daemon else (0, "")
    assert status == 0, printed
