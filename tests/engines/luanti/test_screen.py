"""The real client, on a screen of its own, played with the mouse. LUANTI_CLIENT names the program.
Its screenshot stays in the test's folder."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from game import OFFLINE, until, write_settings

MINETEST_GAME = Path("/usr/share/games/minetest/games/minetest_game")
WIDTH, HEIGHT = 1024, 640


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def screen(bare_game):
    """Runs xdotool on a client that has joined as "kay"."""
    game = bare_game.install()
    if MINETEST_GAME.exists():
        shutil.rmtree(game.world / "game")
        (game.world / "game").symlink_to(MINETEST_GAME)
        game.settings |= {"mg_name": "flat", "mgflat_ground_level": -1, "water_level": -20}
    game.settings |= {"max_block_send_distance": 4, "max_block_generate_distance": 4}
    game.start().build().close()
    settings = {"screen_w": WIDTH, "screen_h": HEIGHT, "screenshot_path": game.folder}
    settings |= {"enable_sound": "false", "fps_max": 10, "fps_max_unfocused": 10}
    settings |= {"viewing_range": 40, "enable_clouds": "false", "pause_on_lost_focus": "false"}
    write_settings(game.folder / "client.conf", OFFLINE | settings)
    with ExitStack() as stack:
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0"]
        server = stack.enter_context(running([*xvfb, f"{WIDTH}x{HEIGHT}x24"], stdout=-1, text=True))
        stack.callback(lambda: (server.terminate(), server.wait()))
        environment = game.environment() | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        client = [os.environ["LUANTI_CLIENT"], "--config", game.folder / "client.conf", "--go"]
        client += ["--address", "127.0.0.1", "--port", str(game.port), "--name", "kay"]
        log = stack.enter_context((game.folder / "client.log").open("w"))
        stack.enter_context(running(client, env=environment, stdout=log, stderr=log))
        game.wait("P('kay') ~= nil", 120)

        def xdotool(words):
            subprocess.run(["xdotool", *words.split()], env=environment, check=True, timeout=60)

        xdotool("search --sync --onlyvisible --name Minetest|Luanti windowfocus")
        yield xdotool


def test_a_player_buys_a_loaf_and_strikes_the_baker(bare_game, daemon, screen):
    game = bare_game

    def stand(x, z):
        game.lua(f"P('kay'):set_pos(vector.new({x}, -0.5, {z}))")
        game.lua("P('kay'):set_look_horizontal(0) P('kay'):set_look_vertical(0.15)")
        time.sleep(2)

    def click(button, until_true):
        def has_effect():
            screen(f"mousedown {button} sleep 0.3 mouseup {button} sleep 1")
            return until_true()

        until(has_effect, 60)

    def holds(item):
        return game.lua(f"return P('kay'):get_inventory():contains_item('main', '{item}')")

    stand(-6, 4.5)
    click(3, lambda: holds("affect_village:coin 40"))
    screen(f"mousemove {WIDTH // 2} {HEIGHT // 2 + 35}")
    click(1, lambda: holds("affect_village:loaf"))
    screen("key Escape sleep 1")
    stand(-6, 4.5)
    click(1, lambda: daemon.number('opinion(baker, "player:kay")') < 0)
    stand(0, -4)
    screen("keydown F12 sleep 0.3 keyup F12 sleep 2")
    assert list(game.folder.glob("screenshot*.png"))
    assert "generateImage" not in (game.folder / "client.log").read_text()
