"""Searches, cues and forks through the command."""

import json

import pytest

WORLD = """
world: w
clock: manual
include: standard_acts
characters: {ann: {}, Guard: {count: 30000}}
"""


@pytest.fixture
def crowd(daemon):
    """Too many for one page of a search."""
    daemon.apply(WORLD)
    for who, intensity in (("Guard2", 0.5), ("Guard29999", 1), ("Guard15000", 0.75), ("ann", 0.25)):
        daemon.affect("send", f"{{feel: {{anger: {intensity}}}, to: {who}, by: p1}}")
    return daemon


def names(daemon, *options):
    return [state["name"] for state in json.loads(daemon.affect("list", "--json", *options))]


def test_a_search_gathers_every_page(crowd):
    assert names(crowd, "--search", "ARD2999") == ["Guard2999"] + [
        f"Guard2999{digit}" for digit in range(10)
    ]
    angry = ["--where", "anger(self) > 0.4"]
    assert names(crowd, *angry) == ["Guard2", "Guard15000", "Guard29999"]
    assert names(crowd, *angry, "--limit", 2) == ["Guard2", "Guard15000"]


def test_a_ranking_merges_the_tops_of_its_pages(crowd):
    ranked = ["--toward", "p1", "--rank-by", "anger(self, other)"]
    assert names(crowd, *ranked, "--limit", 3) == ["Guard29999", "Guard15000", "Guard2"]
    assert len(names(crowd, *ranked)) == 30001
    titles, first = crowd.affect("list", *ranked, "--limit", 1).splitlines()
    assert (titles.split()[:2], first.split()[:2]) == (["NAME", "RANK"], ["Guard29999", "1"])


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["list", "--where", "anger(self)"], 1, "must be true or false"),
        (["list", "--rank-by", "anger(self, other)"], 1, "give toward"),
        (["list", "--where", "1 > jo(self)", "--rank-by", "1"], 1, "  1 > jo(self)\n      ^"),
        (["list", "--where", "true", "--rank-by", "2 + 1/0"], 1, "  2 + 1/0\n        ^"),
        (["list", "--rank-by", ""], 2, "is empty"),
        (["list", "--limit", "0"], 2, "--limit"),
        (["list", "--count", "--limit", "1"], 2, "prints no rows"),
        (["watch", "--when", "joy(ann) > 0", "--cues"], 2, "--cues"),
        (["instance", "x", "--from", "w", "--with-state", "--without-cast"], 2, "takes no"),
    ],
)
def test_a_mistake_is_named(daemon, arguments, status, words):
    daemon.apply(WORLD.replace("30000", "2"))
    done = daemon.run(*arguments)
    assert done.returncode == status and words in done.stderr


@pytest.mark.parametrize(
    "verb", [["show", "ann"], ["list", "--search", "ann"], ["watch", "ann", "--count", "1"]]
)
def test_cues_come_on_request_and_are_those_of_describe(daemon, verb):
    daemon.apply(WORLD.replace("30000", "2"))
    daemon.affect("send", "{feel: {fear: high}, to: ann}")
    state = json.loads(daemon.affect(*verb, "--cues", "--json").strip("[]"))
    assert state["cues"] == json.loads(daemon.affect("describe", "ann", "--cues", "--json"))
    assert "pallor" in daemon.affect(*verb, "--cues")
    assert "pallor" not in daemon.affect(*verb)


def test_a_fork_starts_with_the_state_and_then_goes_its_own_way(crowd):
    def anger(world):
        return float(crowd.affect("--world", world, "eval", "anger(Guard2)"))

    crowd.affect("instance", "fresh", "--from", "w")
    crowd.affect("instance", "fork", "--from", "w", "--with-state")
    assert (anger("fresh"), anger("fork")) == (0, 0.5)
    crowd.affect("--world", "fork", "send", "{reset: Guard2}")
    assert (anger("w"), anger("fork")) == (0.5, 0)


def test_a_story_may_expect_a_long_think_to_be_refused_but_no_block(desk):
    for step in ("{think: ann, steps: 1001}", "{steps: 1001, think: ann}"):
        desk.run("test", desk.story(f"{{refused: {step}, because: steps}}"))
    out, errors = desk.run("check", desk.story("refused: {steps: [{think: ann}]}"), status=1)
    assert "refused takes one step" in out + errors
