"""Running what has been installed, with nothing of the checkout in reach."""

import contextlib
import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = {"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}


def run(*command, **variables):
    """What it printed, on both streams. It must succeed."""
    done = subprocess.run(
        command,
        cwd="/",
        env=ENVIRONMENT | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@contextlib.contextmanager
def serving(prefix, data, *options, **variables):
    ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    command = [prefix / "bin/affectd", "--data", data, *ports, *options]
    with subprocess.Popen(
        command, cwd="/", env=ENVIRONMENT | variables, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            addresses = dict(word.split("=") for word in process.stdout.readline().split()[2:])
            yield SimpleNamespace(process=process, tcp=addresses["tcp"], http=addresses["http"])
        finally:
            process.terminate()
    assert process.returncode == 0
