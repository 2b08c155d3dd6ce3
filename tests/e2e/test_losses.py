"""An apply loses no live state, and lands in no other world, unless it is asked to."""

import json

import pytest
from web import Web
from wire import Client, affect

TOWN = {
    "world": "town",
    "clock": "manual",
    "facts": {"*.gold": 0, "king.alive": {"value": True, "irreversible": True}, "rain": 0},
    "groups": {"guild": {}, "watch": {"members": ["bob"]}},
    "concepts": {"fire": {"uses": 20}},
    "acts": {"steal": {"effect": -0.6}},
    "characters": {"ann": {"goals": {"loyal": "king.alive"}}, "bob": {}, "cat": {}},
}
NO_GOALS = {"ann": {}, "bob": {}, "cat": {}}
NO_WATCH = {"groups": {"guild": {}}}


def without(section, key):
    return {section: {name: value for name, value in TOWN[section].items() if name != key}}


def facts(**changes):
    return {"facts": TOWN["facts"] | changes}


def apply(daemon, changes, *options):
    return daemon.run("apply", "-", *options, input=json.dumps(TOWN | changes))


def play(daemon, *steps):
    for step in steps:
        daemon.affect("--world", "town", "send", step)


@pytest.fixture
def town(daemon):
    assert apply(daemon, {}).returncode == 0
    return daemon


GOLD, KILL = "{set: {p1.gold: 50}}", "{set: {king.alive: false}, seen_by: bob}"
THEFTS = ["{act: steal, by: p1, to: bob}", "{act: steal, by: p2, to: bob}"]
NO_KING = without("facts", "king.alive") | {"characters": NO_GOALS}
FORGETFUL = {"characters": TOWN["characters"] | {"bob": {"memory": {"capacity": 1}}}}
LOSSES = {
    "a fact of every name": ([GOLD], without("facts", "*.gold"), "facts", "p1.gold"),
    "a fact of its own": ([KILL], NO_KING, "facts", "king.alive"),
    "a type": ([GOLD], facts(**{"*.gold": False}), "facts", "p1.gold"),
    "a range": ([GOLD], facts(**{"*.gold": {"value": 0, "range": [0, 9]}}), "facts", "p1.gold"),
    "a hidden fact": ([GOLD], facts(**{"p1.gold": 0}), "facts", "p1.gold"),
    "a belief": ([KILL], NO_KING, "beliefs", "ann of king.alive"),
    "a joining": (
        ["{join: guild, who: p1}"],
        without("groups", "guild"),
        "memberships",
        "p1 joined guild",
    ),
    "a leaving": (["{leave: watch, who: bob}"], NO_WATCH, "memberships", "bob left watch"),
    "a spawn's group": (
        ["{spawn: wolf, groups: [guild]}"],
        {"characters": TOWN["characters"] | {"wolf": {}}},
        "memberships",
        "wolf joined guild",
    ),
    "a goal": (
        ["{goal: dry, to: bob, want: rain < 1}"],
        without("facts", "rain"),
        "goals",
        "dry of bob",
    ),
    "a spawn's goal": (
        ["{spawn: wolf, goals: {dry: rain < 1}}"],
        without("facts", "rain"),
        "goals",
        "dry of wolf",
    ),
    "a thought": (["{think: bob}"], {"concepts": {}}, "thoughts", "bob of fire"),
    "an act": (THEFTS, {"acts": {}}, "memories", "2 of bob"),
    "a capacity": (THEFTS, FORGETFUL, "memories", "1 of bob"),
    "a character": ([], without("characters", "cat"), "characters", "cat"),
}


@pytest.mark.parametrize("case", LOSSES)
def test_a_loss_is_listed_and_needs_allow_drop(town, case):
    steps, changes, kind, item = LOSSES[case]
    play(town, *steps)
    before = town.affect("digest")
    refused, planned = apply(town, changes), apply(town, changes, "--dry-run").stdout
    assert refused.returncode == 1
    assert all(words in refused.stderr for words in (f"{kind}: ", item, "--allow-drop"))
    assert all(words in planned for words in (f"would lose {kind}", item, "needs --allow-drop"))
    assert town.affect("digest") == before
    allowed = apply(town, changes, "--allow-drop").stdout
    assert f"lost {kind}" in allowed and f"\n  {item}\n" in allowed


HARMLESS = {
    "a fact that nobody set": ([KILL], without("facts", "*.gold")),
    "a fact at its first value": ([GOLD, "{set: {p1.gold: 0}}"], without("facts", "*.gold")),
    "a range that holds the value": ([GOLD], facts(**{"*.gold": {"value": 0, "range": [0, 50]}})),
    "another first value": ([GOLD], facts(**{"*.gold": 7})),
    "a group as it was authored": (["{join: guild, who: p1}"], NO_WATCH),
    "a concept that nobody has in mind": ([], {"concepts": {}}),
    "a goal of the file's": ([KILL], {"characters": NO_GOALS}),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_an_apply_that_loses_nothing_needs_no_flag(town, case):
    steps, changes = HARMLESS[case]
    play(town, *steps)
    done = apply(town, changes)
    assert done.returncode == 0 and "lost" not in done.stdout, done.stderr


@pytest.mark.parametrize(
    "step, older, item",
    [
        ("{remove: cat}", without("characters", "cat"), "removals: 1 (cat)"),
        ("{leave: watch, who: bob}", {"groups": {"guild": {}, "watch": {}}}, "bob left watch"),
    ],
)
def test_an_older_file_and_then_the_right_one_undo_nothing_unasked(town, step, older, item):
    play(town, step)
    assert apply(town, older).returncode == 0
    town.kill()
    assert item in apply(town.start(), {}).stderr
    for changes, options in ({}, ["--allow-drop"]), (older, ["--allow-drop"]), ({}, []):
        assert apply(town, changes, *options).returncode == 0


def test_a_visitor_keeps_its_facts_and_its_home_minds_its_memories(town):
    inn = {"world": "inn", "saved": False, "facts": {"open": True}}
    town.affect("apply", "-", input=json.dumps(inn))
    play(town, "{set: {bob.gold: 5}}", *THEFTS, "{move: bob, to_world: inn}")
    assert "travellers: 1 (bob)" in apply(town, FORGETFUL).stderr
    town.affect("apply", "-", input=json.dumps(inn | {"seed": 2}))
    town.affect("--world", "inn", "send", "{move: bob, to_world: town}")
    assert town.affect("--world", "town", "eval", "bob.gold == 5") == "true"


AWAY = {
    "a joining": (["{join: guild, who: cat}"], without("groups", "guild"), "cat joined guild"),
    "a type": ([], facts(**{"*.gold": False}), "travellers: 1 (cat)"),
    "a range": ([], facts(**{"*.gold": {"value": 0, "range": [0, 9]}}), "travellers: 1 (cat)"),
    "a hidden fact": ([], facts(**{"cat.gold": 0}), "travellers: 1 (cat)"),
    "a limit": (
        [],
        {"characters": TOWN["characters"] | {"cat": {"memory": {"capacity": 1}}}},
        "travellers: 1 (cat)",
    ),
}


def send_cat_away(town, *options):
    town.affect("instance", "cave", "--from", "town", "--without-cast", *options)
    play(town, "{set: {cat.gold: 500}}", "{move: cat, to_world: cave}")


@pytest.mark.parametrize("case", AWAY)
@pytest.mark.parametrize("options", [[], ["--unsaved"]])
def test_what_a_traveller_would_lose_is_a_loss(town, case, options):
    steps, changes, item = AWAY[case]
    play(town, *steps)
    send_cat_away(town, *options)
    assert item in apply(town, changes).stderr
    assert apply(town, NO_WATCH | without("facts", "rain")).returncode == 0


def test_the_right_file_gives_a_traveller_back_what_an_older_one_had_no_place_for(town):
    send_cat_away(town)
    town.affect("--world", "cave", "send", "{join: guild, who: cat}")
    older = without("groups", "guild") | facts(**{"*.gold": False})
    assert apply(town, older, "--allow-drop").returncode == 0
    town.affect("drop", "cave", "--yes")
    assert apply(town, {}).returncode == 0
    assert town.affect("eval", "cat.gold == 500") == "true"
    assert "cat" in town.affect("list", "guild")


@pytest.mark.parametrize(
    "step, listing, later",
    [
        (
            "{join: guild, who: cat}",
            {"groups": TOWN["groups"] | {"guild": {"members": ["cat"]}}},
            {},
        ),
        (
            "{join: guild, who: cat}",
            {"characters": TOWN["characters"] | {"cat": {"groups": ["guild"]}}},
            {},
        ),
        (
            "{spawn: wolf, groups: [guild]}",
            {"characters": TOWN["characters"] | {"wolf": {"groups": ["guild"]}}},
            {"characters": TOWN["characters"] | {"wolf": {}}},
        ),
    ],
)
def test_a_joining_is_still_the_games_once_a_file_has_listed_it(town, step, listing, later):
    play(town, step)
    assert apply(town, listing).returncode == 0
    town.stop()
    assert "joined guild" in apply(town.start(), later).stderr
    for changes, options in (later, ["--allow-drop"]), (listing, []), (later, []):
        assert apply(town, changes, *options).returncode == 0


def test_a_merge_an_event_and_http_need_the_same_leave(town):
    play(town, GOLD)
    patch, web = {"facts": {"*.gold": {"value": 0, "range": [0, 9]}}}, Web(town)
    merged = town.run("apply", "-", "--merge", input=json.dumps(patch))
    assert merged.returncode == 1 and "p1.gold" in merged.stderr
    assert "p1.gold" in town.run("send", json.dumps({"apply": patch})).stderr
    status, message = web.refusal("/v1/worlds/town/file?merge=true", patch)
    assert status == 409 and "p1.gold" in message
    planned = web.ask("/v1/worlds/town/file?merge=true&dry_run=true", patch)
    assert planned["losses"][0]["items"] == ["p1.gold"] and town.number("p1.gold") == 50
    web.ask("/v1/worlds/town/steps?allow_drop=true", [{"apply": patch}])
    town.kill()
    assert town.start().number("p1.gold") == 9


def test_a_long_list_is_cut_short_and_keeps_its_count(town):
    play(town, json.dumps({"set": {f"{'é' * 60}{n}.gold": 1 for n in range(50)}}))
    refused = apply(town, without("facts", "*.gold")).stderr
    assert "facts: 50 (" in refused and "--allow-drop" in refused
    planned = apply(town, without("facts", "*.gold"), "--dry-run", "--json").stdout
    assert len(json.loads(planned)["losses"][0]["items"]) == 20


@pytest.mark.parametrize("text", ["{world: town, characters: {ann: {}}}", "characters: {ann: {}}"])
def test_affect_world_does_not_send_a_file_to_another_world(town, monkeypatch, text):
    town.apply("world: port")
    path = town.folder / "town.yaml"
    path.write_text(text)
    monkeypatch.setenv("AFFECT_WORLD", "port")
    before = town.affect("digest")
    refused = town.run("apply", path)
    assert refused.returncode == 1 and "AFFECT_WORLD" in refused.stderr
    assert town.affect("digest") == before
    assert town.affect("apply", path, "--world", "port").startswith("updated port: 1 character")
    assert town.apply("characters: {ann: {}, bob: {}}").startswith("updated port: 2 characters")


def test_a_definition_goes_into_another_live_world_only_when_asked(town):
    client, request = Client(town, world="copy"), {"definition": {"world": "town"}}
    assert client.ask(apply=request).created
    assert client.call(apply=request).error.code == affect.CODE_CONFLICT
    assert Web(town).refusal("/v1/worlds/copy/file", TOWN)[0] == 409
    assert client.ask(apply=request | {"allow_other_world": True}).world == "copy"
