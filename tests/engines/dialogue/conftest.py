"""The fixtures of tests/e2e, and the village."""

import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[2] / "e2e"))
pytest.register_assert_rewrite("programs")

from programs import ROOT, daemon, daemons, plain_environment  # noqa: E402, F401


@pytest.fixture
def village(daemon):  # noqa: F811
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    return daemon
