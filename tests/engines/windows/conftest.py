"""The fixtures of tests/e2e."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "e2e"))
pytest_plugins = ["programs"]
