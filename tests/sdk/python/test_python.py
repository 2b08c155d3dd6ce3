"""The Python SDK, from its wheel in a venv."""

from pathlib import Path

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
