"""The scenes that deploy/quickstart plays, through its player."""

import json
import os
import re
import subprocess

from programs import BIN, ROOT


def play(daemon, scene):
    return subprocess.run(
        [ROOT / "deploy" / "play", scene],
        env={**os.environ, "AFFECT_BIN": str(BIN.resolve()), "AFFECT_SERVER": daemon.address},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_each_line_of_the_quarrel_is_followed_by_what_it_stirs(daemon):
    done = play(daemon, "quarrel")
    assert done.returncode == 0, done.stderr
    heard = {}
    for step, updates in re.findall(
        r"^> affect send '\{(\w+: \w+).*\n((?: .*\n)*)", done.stdout, re.M
    ):
        heard[step] = "".join(re.findall(r"  nora  .*", updates))
    assert "distress" in heard["tag: BadEvent"] and "hope" not in heard["tag: BadEvent"]
    assert "hope" in heard["act: calm"]
    assert "disappointment" in heard["disconfirm: rescue"]
    assert "anger" not in heard["disconfirm: rescue"] and "anger" in heard["act: accuse"]
    assert re.search(r"nora +\w+ +\w+ hostile .* none$", done.stdout.splitlines()[-1])
    assert [row["name"] for row in json.loads(daemon.affect("list", "--json"))] == ["nora", "theo"]


def test_the_village_sees_a_theft_five_ways_and_the_baker_says_why_he_forgives(daemon):
    done = play(daemon, "village")
    assert done.returncode == 0, done.stderr
    theft = done.stdout.split("> affect ")[2]
    felt = {"baker": "anger", "miller": "pity", "rival": "gloating", "guard": "reproach"}
    assert all(re.search(rf"  {who} .*{emotion}", theft) for who, emotion in felt.items())
    assert "  hermit " not in theft
    prices = re.findall(r"^> affect eval .*\n(.*)\n(.*)", done.stdout, re.M)
    (dear, usual), (cheap, unchanged) = [map(float, pair) for pair in prices]
    assert cheap < 0.95 and dear > 1.05 and usual == unchanged == 1
    assert re.search(
        r"\+\d\.\d+ .*saved.*\n.*-0\.\d+ .*stole 40 gold", done.stdout.split("why baker")[1]
    )


def test_a_scene_leaves_an_existing_world_alone(daemon):
    daemon.apply("{world: quarrel, clock: manual, characters: {ann: {}}}")
    before = daemon.affect("digest")
    done = play(daemon, "quarrel")
    assert done.returncode == 1
    assert "affect drop quarrel" in done.stderr
    assert daemon.affect("digest") == before
