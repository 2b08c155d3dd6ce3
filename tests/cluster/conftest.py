"""The fixtures of tests/e2e, and a cluster of three."""

import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
pytest_plugins = ["programs"]

from cluster import Cluster, Postgres  # noqa: E402


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def cluster(postgres, tmp_path):
    with Cluster(postgres, tmp_path, lease_ms=2000) as running:
        yield running
