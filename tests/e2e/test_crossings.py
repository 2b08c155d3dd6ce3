"""Features that meet: one eventful day, and then a move, a rename, an erase, a fork or a retune."""

import json

import pytest
from programs import ROOT

HARBOUR = (ROOT / "tests/worlds/harbour.yaml").read_text()
NAME = "zorblax"
DAY = [
    "{times: 3, every: 30m, steps: [{act: insult, by: zorblax, to: ann, times: 3}]}",
    "{act: gift, by: ann, to: zorblax, seen_by: cid}",
    "{goal: nurse, to: bob, want: zorblax.health > 90}",
    "{goal: mend, to: ann, want: bob.health > 90}",
    "{set: {zorblax.health: 40, ann.health: 30}, by: zorblax}",
    "{set: {zorblax.health: 5}, seen_by: ann, hearsay: true, by: bob}",
    "{may_set: {ship.afloat: false}, cause: gale, by: zorblax}",
    "{act: steal, by: p1, to: zorblax, id: theft}",
    "{tell: theft, by: zorblax, to: ann}",
    "{act: insult, by: zorblax, to: [ann, cid], times: 3}",
    "{appraise: {desirability: 0.8, liking: -0.8}, for: zorblax, to: ann, times: 3}",
    "{spawn: dot, opinions: {zorblax: -0.6}}",
    "{meet: zorblax, to: dot, surprise: true}",
    "{recall: ann, about: zorblax}",
    "{think: ann, want: storm, percept: zorblax, primes: [home], steps: 3}",
]
LATER = ["{wait: 1m}", "{confirm: gale}", "{meet: zorblax, to: ann}", "{recall: ann}"]
ANN = [
    *(f"{probe}(ann, {NAME})" for probe in ("anger", "temper", "grudge", "anger_level", "opinion")),
    *(f"{probe}(ann)" for probe in ("fear", "fears_confirmed", "distress", "pleasure", "memories")),
    *(f"{probe}(ann)" for probe in ("recalls", "attention", "condition", "loyalty")),
    *("knows(ann, theft)", "opinion(ann, p1)", "ann.health", "activation(ann, storm)"),
    "choice(ann, sail)",
]


class World:
    def __init__(self, daemon, name):
        self.daemon, self.name = daemon, name

    def __call__(self, *arguments):
        world = [] if arguments[0] in ("instance", "drop", "sync") else ["--world", self.name]
        return self.daemon.affect(*world, *arguments)

    def read(self, *expressions):
        return dict(zip(expressions, self("eval", *expressions).splitlines()))

    def all_that_it_says(self):
        reads = [("export", "--cast"), ("list", "--json")]
        for state in json.loads(self("list", "--json")):
            reads += [(verb, state["name"], "--json") for verb in ("show", "why", "memories")]
            reads += [("describe", state["name"], "--long")]
        return "\n".join(self(*read) for read in reads)

    def assert_survives_a_crash_and_a_stop(self):
        digest = self("digest")
        for end in self.daemon.kill, self.daemon.stop:
            end()
            self.daemon.start()
            assert self("digest") == digest


def live(daemon, world, name=NAME):
    daemon.apply(HARBOUR.replace(NAME, name), "--world", world)
    lived = World(daemon, world)
    lived("send", *(step.replace(NAME, name) for step in DAY))
    return lived


@pytest.fixture
def harbour(daemon):
    return live(daemon, "harbour")


@pytest.mark.parametrize("kind", [[], ["--unsaved"]], ids=["saved", "unsaved"])
def test_one_who_is_angry_anxious_and_full_of_news_travels_unchanged(daemon, harbour, kind):
    twin, isle = live(daemon, "twin"), World(daemon, "isle")
    before = harbour.read(*ANN)
    assert (before[f"temper(ann, {NAME})"], before[f"grudge(ann, {NAME})"]) == ("angry", "hate")
    harbour("instance", "isle", "--from", "harbour", "--without-cast", *kind)
    isle("send", "{wait: 90m}", f"{{set: {{{NAME}.health: 5}}}}", "{spawn: eve, groups: [quay]}")
    harbour("send", "{move: ann, to_world: isle}")
    assert isle.read(*ANN) == before
    isle("send", "{move: ann, to_world: harbour}")
    for world in harbour, twin:
        world("send", *LATER)
    assert harbour.read(*ANN) == twin.read(*ANN) != before
    harbour("send", "{move: ann, to_world: isle}")
    isle("send", "{wait: 2h}")
    assert isle("eval", "knows(eve, theft)") == "true"
    isle("send", "{move: ann, to_world: harbour}")
    harbour.assert_survives_a_crash_and_a_stop()


def test_a_fork_goes_on_as_its_world_does(daemon, harbour):
    harbour("instance", "box", "--from", "harbour", "--with-state")
    box = World(daemon, "box")
    for world in harbour, box:
        world("send", *LATER, "{wait: 1h}")
    probes = [*ANN, "knows(bob, theft)", f"temper(dot, {NAME})"]
    assert box.read(*probes) == harbour.read(*probes)


def test_a_rename_is_as_if_the_name_had_always_been_so(daemon, harbour):
    twin = live(daemon, "twin", "zed")
    harbour("send", f"{{rename: {NAME}, to: zed}}")
    probes = [probe.replace(NAME, "zed") for probe in ANN] + ["danger(ann)", "temper(dot, zed)"]
    assert harbour.read(*probes) == twin.read(*probes)
    assert "no change" in daemon.apply(HARBOUR, "--world", "harbour")
    assert harbour.read(*probes) == twin.read(*probes)
    harbour.assert_survives_a_crash_and_a_stop()


@pytest.mark.parametrize("away", [False, True], ids=["at home", "while ann is away"])
def test_an_erase_reaches_grudges_rumours_goals_facts_thoughts_and_outputs(daemon, harbour, away):
    if away:
        harbour("instance", "isle", "--from", "harbour", "--without-cast", "--unsaved")
        harbour("send", "{move: ann, to_world: isle}")
    harbour("sync")
    harbour("send", f"{{erase: {NAME}}}")
    assert [path.name for path in daemon.data.iterdir() if NAME.encode() in path.read_bytes()] == []
    if away:
        harbour("drop", "isle", "--yes")
    assert NAME not in harbour.all_that_it_says()
    assert list(
        harbour.read(
            f"grudge(ann, {NAME})", f"temper(dot, {NAME})", "knows(ann, theft)", "loyalty(ann)"
        ).values()
    ) == ["none", "calm", "true", "1"]
    assert "(erased)" in daemon.run("eval", "--world", "harbour", "danger(ann)").stderr
    harbour("send", "{apply: {acts: {wave: {}}}}", "{wait: 2h}")
    assert harbour("eval", "knows(bob, theft)") == "true"
    daemon.apply(harbour("export"), "--world", "copy")
    harbour.assert_survives_a_crash_and_a_stop()


def test_an_erase_reaches_a_fork(daemon, harbour):
    harbour("instance", "box", "--from", "harbour", "--with-state")
    box = World(daemon, "box")
    assert box("eval", f"grudge(ann, {NAME})") == "hate"
    harbour("send", f"{{erase: {NAME}}}")
    assert box("eval", f"grudge(ann, {NAME})") == "none"
    assert NAME not in box("export") + box("describe", "ann", "--long")


def test_an_instance_without_the_cast_that_its_outputs_name_can_be_retuned(daemon, harbour):
    harbour("instance", "isle", "--from", "harbour", "--without-cast")
    World(daemon, "isle")("send", "{apply: {acts: {wave: {}}}}")
    slip = daemon.run("--world", "isle", "send", "{apply: {outputs: {dread: anger(ann)}}}")
    assert 'unknown character "ann"' in slip.stderr


def test_a_rename_that_an_output_has_no_room_for_is_refused(daemon, harbour):
    long = "+".join(["joy(cid)"] * 40)
    harbour("send", f"{{apply: {{outputs: {{cheer: {long}}}}}}}")
    digest = harbour("digest")
    assert "cannot follow" in daemon.run("send", f"{{rename: cid, to: {'c' * 200}}}").stderr
    assert harbour("digest") == digest


def test_concepts_can_change_and_go_while_they_are_in_mind(daemon, harbour):
    harbour("send", "{think: bob, want: wreck, primes: [wreck, feast]}")
    assert harbour("eval", "attention(bob)") == "wreck"
    harbour("send", "{mood: [-0.5, 0, 0], to: bob}")
    before = float(harbour("eval", "activation(bob, wreck)"))
    harbour("send", "{apply: {concepts: {wreck: {valence: 0.9}}}}")
    assert float(harbour("eval", "activation(bob, wreck)")) < before
    calm = HARBOUR.replace(", links: {wreck: 0.5}, causes: [wreck]", "")
    daemon.apply(calm.replace("  wreck: {valence: -0.9}\n", ""), "--allow-drop")
    assert "wreck" not in harbour("eval", "attention(bob)", "recalls(bob)")
    assert "wreck" not in harbour("associate", "bob") + harbour.all_that_it_says()
    harbour("sync")
    assert not daemon.sql("SELECT * FROM in_mind WHERE concept = 'wreck'")
    harbour("send", "{think: bob, steps: 5}", "{recall: bob}")
    harbour.assert_survives_a_crash_and_a_stop()


def test_a_surprise_from_one_who_has_done_nothing_is_in_the_views(daemon, harbour):
    harbour("sync")
    assert daemon.sql("SELECT toward, temper FROM tempers WHERE character = 'dot'") == [
        {"toward": NAME, "temper": "annoyed"}
    ]
