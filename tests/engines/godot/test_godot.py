"""The GDScript client, copied outside the checkout, in headless Godot."""

import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from manual import DOCS, blocks, commands
from programs import ROOT
from terminal import HTTP, terminal_in
from tests.sdk.conftest import relay_to  # noqa: F401

START, SCRIPT, SCENE, PLAY = blocks(DOCS / "engines/godot.md")


@pytest.fixture(autouse=True)
def surroundings(tmp_path, monkeypatch):
    """Godot keeps files in HOME, and complains of the locale C."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.delenv("LC_ALL", raising=False)


def test_the_page_gets_a_reaction(tmp_path):
    checkout = tmp_path / "affectd"
    shutil.copytree(ROOT / "clients/godot", checkout / "clients/godot")
    with terminal_in(checkout) as terminal:
        for command, shown in commands(START):
            assert terminal.run(command) == (0, shown)
        for block in (SCRIPT, SCENE):
            text = block.text.replace(HTTP, terminal.addresses[HTTP])
            (tmp_path / "game" / block.file).write_text(text)
        [(command, shown)] = commands(PLAY)
        status, printed = terminal.run(command)
    assert status == 0 and printed.endswith(shown.removeprefix("...")), printed
    assert "ERROR" not in printed


@pytest.fixture
def play(daemon, relay_to, tmp_path):  # noqa: F811
    """Runs a part of checks.gd, which asks for faults by printing their names."""
    game = tmp_path / "game"
    shutil.copytree(ROOT / "clients/godot", game)
    shutil.copy(Path(__file__).with_name("checks.gd"), game)
    (game / "project.godot").touch()
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    front = SimpleNamespace(address=daemon.http)
    relay = relay_to(front)

    def run(part, token=""):
        command = ["timeout", "60", "stdbuf", "-oL", "godot3-server", "-s", "checks.gd"]
        command += [f"--part={part}", f"--url=http://127.0.0.1:{relay.port}", f"--token={token}"]
        printed = ""
        with subprocess.Popen(
            command, cwd=game, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        ) as godot:
            for line in godot.stdout:
                printed += line
                if "SCRIPT ERROR" in line:
                    godot.terminate()
                yield line.strip(), relay, front
        assert godot.returncode == 0 and printed.endswith("passed\n"), printed

    return run


def test_it_plays_the_village(play):
    list(play("village"))


def test_a_refusal_names_its_cause_and_spoils_nothing_else(play):
    list(play("refusals"))


def test_a_kill_loses_and_doubles_nothing(play, daemon, eventually, tmp_path):
    for line, relay, front in play("outage"):
        if line == "lose":
            relay.losing = True
            (tmp_path / "game/losing").touch()
            eventually(lambda: daemon.number("opinion(baker, p1)") < 0)
            daemon.affect("send", "{remove: mia}", "{pardon: p2}")
            daemon.kill()
        if line == "restart":
            relay.losing = False
            front.address = daemon.start().http


def test_a_token_is_sent(play, daemon):
    token = daemon.affect("token", "create", "boss", "--role", "admin").split()[-1]
    list(play("village", token))


def test_it_works_after_a_long_idle_wait(play):
    list(play("rest"))
