import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[2] / "e2e"))

from game import Game, SteadyDaemon  # noqa: E402
from programs import plain_environment  # noqa: E402, F401


def pytest_configure(config):
    config.addinivalue_line("markers", "short: also runs in the short form")


@pytest.fixture
def daemon(tmp_path):
    running = SteadyDaemon(tmp_path).start()
    yield running
    if running.process:
        running.stop()


@pytest.fixture
def bare_game(tmp_path, daemon):
    """It has not started, and lacks the mods."""
    game = Game(tmp_path, f"http://{daemon.http}")
    yield game
    if game.process:
        game.kill()
        print(game.log.read_text()[-6000:])


@pytest.fixture
def game(bare_game):
    yield bare_game.install().start()
    log = bare_game.log.read_text()
    assert "Undeclared global" not in log and "deprecated" not in log.lower(), log
