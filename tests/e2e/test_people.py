"""How people look in lists, streams, charts and cues."""

import json
import re

import pytest
from web import Web

TOWN = """
world: town
clock: manual
include: standard_people
characters:
  captain: {archetype: captain, label: Dray}
  father: {archetype: artisan, ties: {pip: child}}
  pip: {archetype: child}
"""
MURDER = "{act: murder, by: p1, to: pip, seen_by: father}"


@pytest.fixture
def town(daemon):
    daemon.apply(TOWN)
    return daemon


def test_a_list_and_a_stream_lead_with_the_demeanour(town):
    town.affect("send", "{die: pip, seen_by: father}", "{wait: 7d}")
    listed, watched = town.affect("list"), town.affect("watch", "--count", "3")
    assert re.match(r"NAME +LABEL +SEEMS +MOOD", listed)
    for text in (listed, watched):
        assert re.search(r"captain +\(?Dray\)? +calm +\w+ \w+ +P ", text)
        assert re.search(r"father +(sad|miserable) ", text)
        assert re.search(r"(?m)pip +dead *$", text)


def test_a_listing_counts_demeanours_and_the_dead(town):
    town.affect("send", MURDER)
    page = Web(town).ask("/v1/worlds/town/list", {"rankBy": "0", "limit": 1})
    counts = {each["demeanour"]: each["count"] for each in page["demeanours"]}
    assert counts == {"DEMEANOUR_CALM": 1, "DEMEANOUR_FURIOUS": 1} and page["dead"] == 1


def test_a_bereaved_father_looks_sad_for_as_long_as_he_grieves(town):
    def cues():
        return json.loads(town.affect("describe", "father", "--cues", "--json"))

    upright = cues()["posture"]
    town.affect("send", MURDER, "{wait: 7d}")
    week = cues()
    assert week["sadness"] > 0.4 and week["posture"] < upright - 0.2
    town.affect("send", "{wait: 14d}")
    assert 0.1 < cues()["sadness"] < week["sadness"]
    town.affect("send", "{wait: 1y}")
    assert cues().get("sadness", 0) == 0


def test_a_load_plays_a_world_that_has_only_standard_acts(daemon, tmp_path):
    (tmp_path / "town.yaml").write_text(TOWN)
    options = "--workload deeds --seconds 0.2 --connections 1".split()
    done = daemon.run("load", "--world-file", tmp_path / "town.yaml", *options)
    assert done.returncode == 0, done.stderr


def test_a_chart_names_the_demeanour_and_draws_jealousy(desk):
    steps = f"[{{feel: {{jealousy: 0.9}}, to: captain}}, {MURDER}, {{wait: 10m}}]"
    desk.write("town.yaml", TOWN)
    desk.write("tale.yaml", f"story: A death\nworld: town.yaml\nsteps: {steps}")
    words = set(re.findall(r">(\w+)</text>", desk.out("trace", "tale.yaml", "--svg")))
    assert {"dead", "furious", "jealousy"} <= words and "exuberant" not in words
