"""Counts, sorted pages, who is angry, and what a name is."""

import base64
import json
from collections import Counter

import pytest
from web import Web

TOWN = """
world: w
clock: manual
include: standard_acts
groups: {port: {}, dockers: {within: port}, guild: {}, nobody: {}}
characters:
  docker: {count: 9000, groups: [dockers], vary: 0.8}
  Ann: {groups: [port]}
  Émile: {}
  ferry: {label: Straße}
  Ωμέγας: {}
  a_docker1: {}
  zed: {label: Docker1}
"""


@pytest.fixture
def town(daemon):
    daemon.apply(TOWN)
    return daemon


def listed(daemon, *options):
    return json.loads(daemon.affect("list", "--json", *options))


def names(daemon, *options):
    return [state["name"] for state in listed(daemon, *options)]


def answer(daemon, **question):
    return Web(daemon).ask("/v1/worlds/w/query", {"questions": [question]})["answers"][0]


def screenful(daemon, **request):
    """The names, and how many were skipped."""
    found, skipped, cursor = [], 0, "0"
    while cursor:
        page = Web(daemon).ask("/v1/worlds/w/list", {"sorted": True, "cursor": cursor, **request})
        found += page.get("characters", [])
        skipped += page.get("skipped", 0)
        cursor = page.get("cursor")
    found.sort(key=lambda state: base64.b64decode(state["sortKey"]))
    limit = request["limit"]
    kept = found[-limit:] if "before" in request else found[:limit]
    return [state["name"] for state in kept], skipped


def test_the_counts_are_those_of_the_rows(town):
    town.affect(
        "send",
        "{act: murder, by: p1, to: docker7, seen_by: [docker8, docker8999]}",
        "{join: guild, who: p1}",
        "{join: port, who: p2}",
    )
    rows = listed(town)
    assert listed(town, "--count") == {
        "characters": 9006,
        "seems": Counter("dead" if row["dead"] else row["demeanour"] for row in rows),
        "moods": Counter(row["mood"] for row in rows if not row["dead"]),
        "groups": {"dockers": len(names(town, "dockers")), "port": len(names(town, "port"))},
        "other_members": {"guild": 1, "port": 1},
    }
    some = town.affect("list", "--count", "--search", "docker899").split()
    assert some[:2] == ["11", "characters"] and some[-4:] == ["dockers", "11", "port", "11"]
    assert Web(town).ask("/v1/worlds/w/list", {"countOnly": True})["examined"] < 9006


@pytest.mark.parametrize(
    "text, found",
    [("éMILE", "Émile"), ("STRASSE", "ferry"), ("ΩΜΈΓΑΣ", "Ωμέγας"), ("e\u0301mi", "Émile")],
)
def test_a_search_folds_any_letter_case_in_names_and_labels(town, text, found):
    assert names(town, "--search", text) == [found]


def test_exact_matches_come_first_and_the_rest_in_natural_order(town):
    first = names(town, "--search", "DOCKER1", "--limit", 5)
    assert first == ["docker1", "zed", "a_docker1", "docker10", "docker11"]
    others = names(town, "--search", "", "--where", "not member(self, dockers)")
    assert others == ["a_docker1", "Ann", "Émile", "ferry", "zed", "Ωμέγας"]


def test_a_screenful_lies_after_or_before_a_name(town):
    assert screenful(town, after="docker99", limit=2) == (["docker100", "docker101"], 101)
    assert screenful(town, before="docker9000", limit=2) == (["docker8998", "docker8999"], 5)
    assert screenful(town, after="gone", limit=1)[0] == ["zed"]
    rank = "openness(self)"  # Of both signs, and 0 for several.
    ranked = names(town, "--rank-by", rank)
    for at in 0, ranked.index("Ann"), 8990:
        assert screenful(town, rankBy=rank, after=ranked[at], limit=3) == (
            ranked[at:][1:4],
            at + 1,
        )


@pytest.mark.parametrize(
    "body, words",
    [
        ({"after": "Ann"}, "set sorted too"),
        ({"sorted": True, "after": "Ann", "before": "zed"}, "not both"),
        ({"sorted": True, "rankBy": "joy(self)", "before": "gone"}, "unknown character"),
        ({"sorted": True, "after": "x" * 256}, "255"),
    ],
)
def test_a_wrong_edge_is_refused(town, body, words):
    assert words in Web(town).refusal("/v1/worlds/w/list", body)[1]


def test_the_angry_are_found_by_temper_and_by_feeling(town):
    town.affect(
        "send",
        "{act: torture, by: p1, to: Ann}",
        "{act: insult, by: p2, to: Ann}",
        "{act: insult, by: p2, to: zed}",
        "{act: murder, by: p1, to: docker1}",
        "{feel: {anger: 0.05}, to: docker9000}",
    )
    angry = listed(town, "--angry")
    assert [(each["name"], each["grievance"]["toward"]) for each in angry] == [
        ("Ann", "p1"),
        ("zed", "p2"),
        ("docker9000", ""),
    ]
    assert angry[0]["grievance"]["anger"]["level"] == town.number("anger_level(Ann, p1)") > 0
    assert "p1: angry, level" in town.affect("list", "--angry")
    assert names(town, "--angry", "--toward", "p1") == ["Ann"]
    some = answer(town, grievances={"who": "Ann", "limit": 1})["grievances"]
    assert some["count"] == 2 and [each["toward"] for each in some["grievances"]] == ["p1"]
    assert "limit" in answer(town, grievances={"who": "Ann", "limit": 20000})["error"]["message"]


def test_a_grudge_alone_is_a_grievance_but_no_anger(town):
    bout = ["{act: insult, by: p1, to: Ann, times: 8}", "{wait: 2h}"]
    town.affect("send", *bout * 4)
    [held] = answer(town, grievances={"who": "Ann"})["grievances"]["grievances"]
    assert held["anger"]["temper"] == "TEMPER_CALM" and held["anger"]["grudge"] == "GRUDGE_HATE"
    assert names(town, "--angry") == []


def test_a_name_is_looked_up(town):
    town.affect("send", "{act: insult, by: Sir Kay, to: Ann}")
    for name, kind, meant in [
        ("Ann", "CHARACTER", None),
        ("guild", "GROUP", None),
        ("Sir Kay", "OTHER", None),
        ("Sir Key", "UNKNOWN", "Sir Kay"),
        ("dokcer8999", "UNKNOWN", "docker8999"),
        ("gild", "UNKNOWN", "guild"),
        ("quite another", "UNKNOWN", None),
    ]:
        found = answer(town, lookUp=name)["lookUp"]
        assert (found["kind"], found.get("meant")) == (f"NAME_KIND_{kind}", meant)
    assert "error" in answer(town, lookUp="")


def test_a_label_is_looked_up_in_any_letter_case(town):
    for name in "p9", "p2":
        town.affect("send", f"{{act: insult, by: {name}, to: Ann}}")
        town.affect("send", f"{{label: Жанна, who: {name}}}")
    assert answer(town, lookUp="жАННА")["lookUp"]["meant"] == "p2"
