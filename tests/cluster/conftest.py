"""The fixtures of tests/e2e, and a cluster of three."""

import importlib.util
import sys
from pathlib import Path

import pytest

E2E = Path(__file__).resolve().parents[1] / "e2e"
sys.path.append(str(E2E))
# By its path, since this file has the same name.
spec = importlib.util.spec_from_file_location("e2e_fixtures", E2E / "conftest.py")
e2e = importlib.util.module_from_spec(spec)
spec.loader.exec_module(e2e)
plain_environment, daemons, daemon = e2e.plain_environment, e2e.daemons, e2e.daemon
affectd = e2e.affectd

from cluster import Cluster, Postgres  # noqa: E402


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def cluster(postgres, tmp_path):
    with Cluster(postgres, tmp_path, lease_ms=2000) as running:
        yield running
