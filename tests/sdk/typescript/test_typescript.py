"""The TypeScript SDK, from its tarball in a scratch project."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PROJECT = ROOT / "build-sdk/typescript/project"


def test_the_example_raises_a_thiefs_price(run_example):
    source = ROOT / "clients/typescript/examples/market.ts"
    printed = run_example(source, "node", PROJECT / "market.js")
    assert float(printed.split("A loaf costs ")[1]) > 10


def test_every_call_works(run_checks):
    run_checks("node", PROJECT / "checks.js")


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "clients/typescript/package-lock.json").read_text()
