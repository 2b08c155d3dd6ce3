"""Follows docs/engines/luanti.md."""

import re
import subprocess

import pytest
from game import until
from manual import DOCS, blocks, commands, links, sections
from programs import ROOT

PAGE = DOCS / "engines/luanti.md"


@pytest.mark.short
def test_the_page_leads_to_characters_who_react(bare_game, daemon):
    game = bare_game
    start, install, ask, mod = blocks(PAGE)
    assert start.text == "affectd --data data &\n"
    subprocess.run(["bash", "-ec", install.text], cwd=ROOT, env=game.environment(), check=True)
    del game.settings["secure.http_mods"]
    key, value = (game.folder / ".minetest/minetest.conf").read_text().strip().split(" = ")
    game.settings[key] = value
    game.add_mod("smithy", mod.text)
    game.start().build()
    player = game.join("reader")  # A server has no player called "singleplayer".
    game.put(player, -7, 5)
    player.take((-8, 0, 7))
    until(lambda: player.heard("Baker Tom: ") and game.price(player) != 10)
    [(command, shown)] = commands(ask)
    said = daemon.affect(*command.replace("singleplayer", "reader").split()[1:])
    assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), said), said

    player.say("/smith")
    until(lambda: player.heard("A sword costs 100."))
    player.say("/insult")
    game.settle()
    game.wait("affect.unsent() == 0 and v.view:toward('smith', 'reader').opinion < 0")
    player.say("/smith")
    until(lambda: player.heard("insulted me"))
    assert int(re.findall(r"A sword costs (\d+)", "".join(player.chat))[-1]) > 100


@pytest.mark.short
def test_its_links_resolve():
    for file, anchor in links(PAGE):
        assert file.exists() and (not anchor or anchor in sections(file)), (file, anchor)
