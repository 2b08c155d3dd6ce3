"""Built-in parts, acts that are like others, values, suggestions and `affect acts`."""

import json
import re
import socket
from urllib.request import Request, urlopen

import pytest
from programs import ROOT
from village import deed, move, refusal, spawn
from wire import Client

INCLUDE = "include: standard_acts"
TOWN = {"include": ["standard_acts"], "characters": {"ann": {}, "bob": {}}}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**TOWN)
    return client


def found(client, search="", play=False):
    question = {"acts": {"search": search, "play": play}}
    [answer] = client.ask(query={"questions": [question]}).answers
    assert answer.HasField("acts"), answer
    return answer.acts.acts


def mistake(daemon, world):
    done = daemon.run("apply", "-", input=f"{{world: other, {world}}}")
    assert done.returncode == 1
    return done.stderr


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("core/definition/standard/*.yaml")), ids=lambda p: p.stem
)
def test_a_part_passes_the_checks_of_a_world_file(daemon, path):
    """Shared acts and phrases are not checked again for each world that includes them."""
    text = path.read_text("utf-8")
    daemon.apply(text if re.search("(?m)^(include|acts):", text) else f"{text}\n{INCLUDE}")


def test_an_act_takes_from_the_one_that_it_is_like(client):
    acts = {
        "nick": {"like": "scrump", "upholds": "daring"},
        "scrump": {"like": "steal", "effect": -0.2},
        "rob": {"like": "rob", "danger": 0},
    }
    [steal, rob] = [found(client, name)[0].act for name in ("steal", "rob")]
    client.apply(**TOWN, acts=acts)
    own = {each.name: each.act for each in found(client) if not each.standard}
    assert own["nick"].effect == pytest.approx(-0.2) and own["nick"].words == steal.words
    assert (own["scrump"].breaks, own["nick"].breaks) == ("property", "")
    assert not own["scrump"].keywords and own["rob"].keywords == rob.keywords
    assert own["rob"].effect == rob.effect
    assert [each.name for each in found(client)].count("rob") == 1


def test_danger_is_the_share_that_frightens(client):
    client.apply(**TOWN, acts={n: {"like": "beat", "danger": d} for n, d in (("a", 0), ("b", 1))})
    client.publish(deed("a", "p1", "ann"), deed("b", "p1", "bob"))
    calm, afraid = client.values("fear(ann)", "fear(bob)")
    assert calm == 0 and afraid > 0.2


def test_what_undoes_an_act_undoes_its_likenesses(client):
    acts = {"scrump": {"like": "steal"}, "filch": {"effect": -0.5, "breaks": "property"}}
    client.apply(**TOWN, acts=acts)
    for who, act in (("p1", "steal"), ("p2", "scrump"), ("p3", "filch")):
        client.publish(spawn(f"of_{who}"), deed(act, who, f"of_{who}"))
        client.publish(deed("repay", who, f"of_{who}"))
    stolen, scrumped, filched = client.values(*(f"opinion(of_p{n}, p{n})" for n in (1, 2, 3)))
    assert stolen == scrumped != filched


def test_raising_the_victim_of_a_standard_killing_earns_what_it_does_for_an_own(client):
    client.apply("bare", acts={"slay": found_keys(client, "murder")}, characters=TOWN["characters"])
    opinions = []
    for world, act in (("w", "murder"), ("bare", "slay")):
        raising = {"revive": {"who": "ann", "by": "p1", "seen_by": ["bob"]}}
        client.world = world
        client.publish(deed(act, "p1", "ann", seen_by=["bob"]), raising)
        opinions.append(client.values("opinion(bob, p1)", "opinion(ann, p1)"))
    assert opinions[0] == opinions[1]


def found_keys(client, name):
    return {field.name: value for field, value in found(client, name)[0].act.ListFields()}


@pytest.mark.parametrize(
    "world, says",
    [
        ("acts: {a: {like: b}, b: {like: a}}", '"a" is like itself, through "b"'),
        ("acts: {a: {like: a}}", 'no other act is called "a"'),
        ("acts: {a: {like: shovee}, shoved: {}}", 'did you mean "shoved"?'),
        ("acts: {steal: {like: steal}}", "add `include: standard_acts`"),
        (f"{INCLUDE}, acts: {{a: {{like: stael}}}}", 'did you mean "steal"?'),
        (f"{INCLUDE}, acts: {{a: {{like: steal, undoes: repay}}}}", "undoes itself"),
        ('acts: {a: {words: "hit {targt}"}}', "targt"),
        ("acts: {a: {danger: 2}}", "danger is 2"),
        ("include: standard_act", "standard_acts"),
        ("acts: {a: {breaks: lwa}}, characters: {b: {values: {tact: 1}}}", 'mean "law"?'),
        ("acts: {a: {breaks: tatc}}, characters: {b: {values: {tact: 1}}}", 'mean "tact"?'),
        ("acts: {a: {breaks: law}}, characters: {b: {values: {lwa: 1}}}", 'mean "lwa"?'),
        (f"{INCLUDE}, characters: {{b: {{values: {{loyality: 1}}}}}}", 'mean "loyalty"?'),
        (f"{INCLUDE}, characters: {{b: {{values: {{proprety: 1}}}}}}", 'mean "property"?'),
    ],
)
def test_a_mistake_is_named(daemon, world, says):
    assert says in mistake(daemon, world)


def test_values_need_no_declaring(client):
    acts = {"a": {"breaks": "loyalty"}, "b": {"breaks": "tidiness"}, "c": {"breaks": "honor"}}
    characters = {"ann": {"values": {"law": 0.75, "honor": 1}}}
    client.apply(include=["standard_acts"], acts=acts, characters=characters)
    names = "law", "honor", "tidiness", "charity"
    assert client.values(*(f"cares_for(ann, {name})" for name in names)) == [0.75, 1, 0.5, 0.5]


def test_a_world_may_weigh_words_that_are_near_a_standard_value(client):
    words = "royalty", "chastity", "clarity", "prosperity", "propriety", "wife"
    characters = {"ann": {"values": dict.fromkeys(words, 1)}, "bob": {}}
    client.apply(include=["standard_acts"], acts={"slay": {"like": "stab"}}, characters=characters)
    names = *words, "loyalty", "life"
    assert client.values(*(f"cares_for(ann, {name})" for name in names)) == [1] * 6 + [0.5] * 2


@pytest.mark.parametrize("own", ["{}", "{slur: {breaks: honor}}", "{slur: {like: humiliate}}"])
def test_another_spelling_weighs_the_standard_value(daemon, own):
    daemon.apply(
        f"{{world: w, clock: manual, include: standard_people, acts: {own},"
        " archetypes: {proud: {values: {honour: 1}}}, characters: {plain: {},"
        " uk: {values: {honour: 0.125}}, us: {archetype: proud, values: {honor: 0.125}}}}"
    )
    daemon.affect("send", "{act: humiliate, by: p1, to: p2, seen_by: [plain, uk, us]}")
    plain, uk, us = (daemon.number(f"opinion({who}, p1)") for who in ("plain", "uk", "us"))
    assert plain < uk == us


def test_own_acts_may_tell_two_spellings_apart(client):
    acts = {"a": {"breaks": "honor"}, "b": {"breaks": "honour"}}
    client.apply(acts=acts, characters={"ann": {"values": {"honour": 0, "honor": 1}}, "bob": {}})
    assert client.values("cares_for(ann, honour)", "cares_for(ann, honor)") == [0, 1]


def test_a_heading_names_a_standard_value_in_any_case(daemon, client):
    daemon.affect("apply", "--csv", "-", input="Name,Values.Law,VALUES.HONOUR\nann,1,0.25\n")
    assert client.values("cares_for(ann, law)", "cares_for(ann, honour)") == [1, 0.25]


@pytest.mark.parametrize(
    "include, act, says",
    [
        (["standard_acts"], "theft", 'did you mean "steal"?'),
        (["standard_acts"], "apologize", 'did you mean "apologise"?'),
        (["standard_acts"], "apples", 'did you mean "scrump"?'),
        (["standard_acts"], "qqqqq", "`affect acts`"),
        ([], "steal", "it is a standard act, so add `include: standard_acts`"),
        ([], "theft", 'include standard_acts and use "steal"'),
    ],
)
def test_an_unknown_act_suggests_the_nearest(client, include, act, says):
    client.apply(include=include, acts={"scrump": {"keywords": ["apples"]}})
    assert says in refusal(client, deed(act, "p1", "p2")).message


def test_an_act_that_was_never_done_can_be_asked_about_and_pardoned(client):
    client.publish(deed("insult", "p1", "ann"))
    before = client.digest()
    asked = {"memories": {"who": "ann", "act": "steal"}}
    [answer] = client.ask(query={"questions": [asked]}).answers
    assert answer.HasField("memories") and not answer.memories.memories
    client.publish({"pardon": {"who": "p1", "for": "rob"}})
    assert client.digest() == before


def test_an_output_counts_an_act_that_is_first_done_later(client):
    client.apply(**TOWN, outputs={"thefts": "because(self, other, steal)"})
    assert client.values("thefts(ann, p1)", "because(ann, p1, rob)") == [0, 0]
    client.publish(deed("steal", "p1", "ann"), deed("insult", "p1", "ann"))
    whole, thefts = client.values("opinion(ann, p1)", "thefts(ann, p1)")
    assert whole < thefts < 0


def test_people_may_bear_the_names_that_an_act_brings(client):
    client.publish(deed("steal", "property", "theft", seen_by=["ann"]))
    client.publish(deed("insult", "property", "ann"))
    assert client.values("memories(ann, property)") == [2]


@pytest.mark.parametrize("upset", ["none", "kill", "stop", "apply", "move"])
def test_a_repair_finds_its_wrong_whatever_came_between(daemon, client, upset):
    client.apply("far", include=["standard_acts"])
    client.apply("control", **TOWN)
    for world in ("w", "control"):
        client.publish(deed("steal", "p1", "ann"), world=world)
    client.publish(deed("repay", "p1", "ann"), world="control")
    if upset in ("kill", "stop"):
        getattr(daemon, upset)()
        daemon.start()
        client = Client(daemon, "other")
    elif upset == "apply":
        client.apply(**TOWN, seed=0)
    elif upset == "move":
        client.publish(move("ann", "far"))
    here = "far" if upset == "move" else "w"
    client.publish(deed("repay", "p1", "ann"), world=here)
    readings = []
    for client.world in (here, "control"):
        readings.append(client.values("opinion(ann, p1)", "trust(ann, p1)"))
    assert readings[0] == readings[1]


def test_the_views_know_an_act_that_is_first_done_after_a_checkpoint(daemon, client):
    daemon.affect("sync")
    client.publish(deed("steal", "p1", "ann"))
    daemon.affect("sync")
    [row] = daemon.sql("SELECT * FROM readings WHERE character = 'ann' AND subject = 'p1'")
    assert row["trust"] == pytest.approx(client.values("trust(ann, p1)")[0], abs=1e-3)


def test_a_goal_with_the_name_of_a_standard_act_stays_a_goal(daemon):
    told = []
    for world, include in (("a", "[]"), ("b", "standard_acts")):
        daemon.apply(
            f"{{world: {world}, clock: manual, include: {include}, facts: {{wed: false}},"
            " characters: {ann: {goals: {marry: {want: wed, importance: 0.9}}}}}"
        )
        daemon.affect("--world", world, "send", "{set: {wed: true}, by: p1}")
        asked = ("describe", "ann", "p1", "--long"), ("why", "ann", "p1"), ("memories", "ann")
        told.append([daemon.affect("--world", world, *verb) for verb in asked])
    assert "marry" in told[0][2] and told[0] == told[1]


def test_what_is_shown_is_what_a_deed_does(client):
    client.apply(**TOWN, model={"constants": {"default_value": 0.9}})
    before = client.digest()
    shown = found(client, "steal", play=True)[0]
    assert client.digest() == before
    assert shown == next(each for each in found(client, play=True) if each.name == "steal")
    client.publish(spawn("pal", ties={"ann": "friend"}))
    client.publish(deed("steal", "p1", "ann", seen_by=["pal", "bob"]))
    outcomes = shown.on_target, shown.on_friend, shown.on_stranger
    for who, outcome in zip(("ann", "pal", "bob"), outcomes):
        real = client.values(f"opinion({who}, p1)", f"trust({who}, p1)")
        assert [outcome.opinion, outcome.trust] == pytest.approx(real, abs=1e-6)
    assert shown.on_target.opinion < shown.on_friend.opinion < shown.on_stranger.opinion < 0


@pytest.mark.parametrize(
    "naming",
    [
        "phrases: {goal.wedding: a match}",
        'outputs: {x: "because(self, other, wedding)"}',
        'outputs: {x: "activation(self, cake)"}',
    ],
)
def test_acts_are_played_in_a_world_that_names_what_a_character_declares(daemon, naming):
    daemon.apply(
        f"{{world: w, {INCLUDE}, facts: {{wed: false}}, {naming},"
        " characters: {ann: {goals: {wedding: {want: wed}}, concepts: {cake: {}}}}}"
    )
    assert found(Client(daemon), "steal", play=True)[0].on_target.opinion < 0


def test_a_search_goes_by_name_keyword_words_and_spelling(client):
    for search, best in [
        ("Save life", "save_life"),
        ("theft", "steal"),
        ("shook hands", "shake_hands"),
        ("stael", "steal"),
    ]:
        assert found(client, search)[0].name == best
    assert "steal" not in [each.name for each in found(client, "target")]
    refused = client.call(query={"questions": [{"acts": {}}] * 17})
    assert "at most 16" in refused.error.message


def test_the_command_and_http_find_a_worlds_own_acts(daemon):
    daemon.apply("{world: w, acts: {scrump: {effect: -0.2, keywords: [apples]}}}")
    assert re.search(r"^scrump: .*\n\n.*\nits target +-0\.\d\d", daemon.affect("acts", "apples"))
    assert "--standard" in daemon.run("acts", "theft").stderr
    body = json.dumps({"questions": [{"acts": {"search": "apples", "play": True}}]}).encode()
    request = Request(
        f"http://{daemon.http}/v1/worlds/w/query", body, {"Content-Type": "application/json"}
    )
    with urlopen(request) as response:
        [act] = json.load(response)["answers"][0]["acts"]["acts"]
    assert act["name"] == "scrump" and act["onTarget"]["opinion"] < 0


def test_the_command_needs_no_world_and_no_daemon(daemon, desk):
    assert daemon.affect("acts", "theft").startswith("steal: ")
    assert len(desk.out("acts", "--standard").splitlines()) > 300
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "Start one" in desk.failure("acts", "--server", "%s:%d" % unused.getsockname())


def test_an_act_that_takes_its_words_takes_their_translation(daemon):
    daemon.apply(
        f"{{world: w, {INCLUDE}, characters: {{ann: {{}}}}, acts: {{scrump: {{like: steal}}}},"
        ' phrases: {deed.steal: "robbed {target} blind"}}'
    )
    daemon.affect("send", "{act: scrump, by: p1, to: ann}")
    assert re.search(r"robbed \w+ blind", daemon.affect("memories", "ann"))
