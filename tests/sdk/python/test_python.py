"""The Python SDK, from its wheel in a venv."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
PYTHON = ROOT / "build-sdk/python/venv/bin/python"
EXAMPLES = ROOT / "clients/python/examples"


def test_the_example_raises_a_thiefs_price(run_example):
    printed = run_example(EXAMPLES / "market.py", PYTHON, EXAMPLES / "market.py")
    assert float(printed.split("A loaf costs ")[1]) > 10


def test_the_asyncio_example_rings_the_bell(run_example):
    printed = run_example(EXAMPLES / "alarm.py", PYTHON, EXAMPLES / "alarm.py")
    assert printed.startswith("The guard rings the bell.")


def test_every_call_works(run_checks):
    run_checks(PYTHON, "-X", "dev", Path(__file__).with_name("checks.py"))


def run_game(daemon, script, host="127.0.0.1"):
    daemon.apply("{world: w, clock: manual, characters: {ann: {}}}")
    server = daemon.address.replace("127.0.0.1", host)
    start = f"import os, affect; client = affect.Client('{server}')\n"
    return subprocess.run(
        [PYTHON, "-c", start + script], capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_program_that_ends_without_closing_loses_nothing(daemon, host):
    done = run_game(daemon, "client.feel('ann', affect.pb.EMOTION_JOY, 0.5)", host)
    assert (done.returncode, done.stderr) == (0, "")
    assert daemon.number("joy(ann)") == 0.5


def test_a_forked_child_is_told_that_the_client_is_not_its_own(daemon):
    done = run_game(daemon, "os.wait() if os.fork() else client.advance(1)")
    assert "made before a fork" in done.stderr
