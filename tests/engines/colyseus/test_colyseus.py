"""The Colyseus room, installed outside the checkout by the commands of its page."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from manual import DOCS, blocks, commands
from ports import free_port
from programs import ROOT
from terminal import terminal_in
from tests.sdk.conftest import relay_to, run_checks  # noqa: F401

CHECKS = Path(__file__).with_name("checks.ts")
START, INSTALL, SERVER, PLAYER, PLAY, _ = blocks(DOCS / "engines/colyseus.md")
NPM = {"npm_config_prefer_offline": "1", "npm_config_audit": "false", "npm_config_fund": "false"}


def shell(script, folder):
    subprocess.run(["bash", "-ec", script], cwd=folder, env={**os.environ, **NPM}, check=True)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A fresh copy of the sources, with the page's `game` beside it."""
    folder = tmp_path_factory.mktemp("colyseus") / "affectd"
    built = shutil.ignore_patterns("node_modules", "dist", "gen", "*.tgz")
    for part in ("clients/typescript", "clients/colyseus", "proto"):
        shutil.copytree(ROOT / part, folder / part, ignore=built)
    shell(INSTALL.text, folder)
    return folder


def test_the_page_gets_a_reaction(checkout, tmp_path):
    game, port = checkout.parent / "game", str(free_port())
    for block in (SERVER, PLAYER):
        (game / block.file).write_text(block.text.replace("2567", port))
    with terminal_in(tmp_path) as terminal:
        for command, shown in commands(START):
            assert terminal.run(command) == (0, shown)
        terminal.folder = game
        server = terminal.spawn("exec node server.mjs")
        try:
            assert server.stdout.readline() == "The village is open.\n"
            for command, shown in commands(PLAY):
                assert terminal.run(command) == (0, shown)
        finally:
            server.terminate()
        assert terminal.finish(server) == (0, "")


def test_the_room_plays_the_village(checkout, daemon, run_checks):  # noqa: F811
    game, modules = checkout.parent / "game", checkout / "clients/typescript/node_modules"
    shutil.copy(CHECKS, game / "checks.mts")
    options = "--strict --skipLibCheck --target es2022 --module nodenext --types node"
    shell(f"{modules}/.bin/tsc {options} --typeRoots {modules}/@types checks.mts", game)
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    run_checks("node", game / "checks.mjs")


def test_the_linters_pass(checkout):
    shell("npm run --silent lint", checkout / "clients/colyseus")
    shell(f"npx prettier --print-width 100 --check {CHECKS}", checkout / "clients/typescript")


def test_the_lock_file_names_no_registry():
    lines = (ROOT / "clients/colyseus/package-lock.json").read_text().splitlines()
    assert [line.strip() for line in lines if '"resolved"' in line] == [
        '"resolved": "../typescript",'
    ]
