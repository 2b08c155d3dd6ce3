"""Stages, labels and the newer probes, as the command shows them and as it refuses them."""

import json

import pytest

TOWN = """\
world: town
clock: manual
acts: {theft: {effect: -0.6, breaks: property}, gift: {effect: 0.3}}
groups: {watch: {label: the Night Watch, opinions: {p2: -0.3}}}
characters:
  ann: {label: Greta, pronouns: she, groups: watch, ties: {pip: child}}
  pip: {opinions: {ann: 0.2}}
"""


@pytest.fixture
def town(daemon):
    daemon.apply(TOWN)
    return daemon


def state(daemon, *arguments):
    return json.loads(daemon.affect("show", *arguments, "--json"))


def test_sentences_use_labels_and_fields_keep_names(town):
    town.affect("send", "{act: theft, by: p1, to: ann}", "{label: Sir Kay, who: p1}")
    memory = json.loads(town.affect("memories", "ann", "--json"))["memories"][0]
    assert memory["actor"] == "p1"
    assert memory["text"].startswith("Greta remembers that Sir Kay wronged her (theft)")
    assert "Sir Kay" in town.affect("describe", "ann")
    assert "Greta, as one of the Night Watch," in town.affect("why", "ann", "p2")
    assert "my mother Greta" in town.affect("describe", "pip", "ann")


def test_a_label_follows_a_rename_and_a_crash_and_goes_with_an_erase(town):
    town.affect("send", "{act: theft, by: p1, to: ann}", "{label: Sir Kay, who: p1}")
    town.affect("send", "{label: Nan, who: ann}", "{rename: p1, to: p9}", "{rename: ann, to: an}")
    town.kill()
    town.start()
    assert "Nan remembers that Sir Kay wronged her" in town.affect("memories", "an")
    assert state(town, "an")["pronouns"] == "she"
    town.affect("send", "{label: '', who: an}", "{erase: p9}", "{act: gift, by: p9, to: an}")
    assert "Greta remembers that p9 did her a good turn" in town.affect("memories", "an")


def test_a_label_is_a_key_of_a_spawn_and_travels(town):
    town.affect("send", "{spawn: wolf7, label: Fang, pronouns: it}", "{label: Pippin, who: pip}")
    assert state(town, "wolf7")["label"] == "Fang"
    town.apply("world: inn\nclock: manual")
    town.affect("send", "--world", "town", "{move: pip, to_world: inn}")
    assert state(town, "--world", "inn", "pip")["label"] == "Pippin"


def test_show_list_and_why_give_the_relationship(town):
    town.affect("send", "{act: theft, by: p1, to: ann}")
    child = state(town, "ann", "pip")["relationship"]
    assert (child["tie"], child["stage"]) == ("child", "close_friend")
    assert child["attachment"] == pytest.approx(town.number("attachment(ann, pip)"), abs=1e-5)
    assert "Relationship with pip: child, close_friend" in town.affect("show", "ann", "pip")
    titles, ann, pip = town.affect("list", "--toward", "p1").splitlines()
    assert titles.split() == ["NAME", "LABEL", "OPINION", "SEEMS", "MOOD", "FEELS", "STAGE"]
    assert ann.split()[1] == "Greta" and ann.split()[-1] == "disliked"
    assert "calm" in pip.split() and pip.split()[-1] == "stranger"
    assert f"Trust: {town.number('trust(ann, p1)'):+.2f}" in town.affect("why", "ann", "p1")


def test_a_cast_list_has_ties_labels_and_talks(town):
    rows = "name,Ties.Ann,label,pronouns,talks\ntom,spouse,Old Tom,he,0.5\n"
    town.affect("apply", "--csv", "-", input=rows)
    assert town.affect("eval", "tie(ann, tom)") == "spouse"
    listed = town.affect("export", "--csv")
    assert {"ties.ann", "label", "pronouns", "talks"} <= set(listed.splitlines()[0].split(","))
    assert town.affect("apply", "--csv", "-", input=listed).startswith("no change")


def test_stages_are_exported_as_they_are_written(town):
    town.apply(TOWN + "model: {stages: [{foe: 'opinion(self, other) < 0'}, {other: 'true'}]}")
    exported = town.affect("export")
    assert "foe: " in exported and town.apply(exported).startswith("no change")


@pytest.mark.parametrize(
    "expression, message",
    [
        ("if(1, 2, 3)", "1 is a number, where true or false is needed"),
        ("if(true, 2, false)", "false is true or false, where a number is needed"),
        ("if(true, 2)", "write if(truth, a, b)"),
        ("if(true, 2, 3, 4)", "write if(truth, a, b)"),
        ("stage(ann)", "write stage(who, of)"),
        ("stage(ann, p1) is frend", 'did you mean "friend"'),
        ("demeanour(ann) is hostile", 'unknown demeanour "hostile"'),
        ("cares_for(ann, propery)", 'did you mean "property"'),
    ],
)
def test_a_bad_expression_says_what_to_write(town, expression, message):
    assert message in town.run("eval", expression).stderr


@pytest.mark.parametrize(
    "text, message",
    [
        ("model:\n  stages:\n  - foe: opinion(self, other)", 'w.yaml:3:10: the stage "foe" must'),
        ("model: {stages: {foe: 'true', pal: 'true'}}", "write [{NAME: EXPR}, ...]"),
        ("model:\n  stages:\n  - foe: stage(self, other) is foe", "depends on itself"),
        ("model: {stages: [{a: x(self)}]}\noutputs:\n  x: stage(self, p1) is a", "on itself"),
        ("model: {stages: [{a: x(self)}]}\noutputs:\n  x: 1 +", "w.yaml:3:"),
        ("outputs: {opinion: 1}", "is a word of expressions already"),
    ],
)
def test_a_bad_table_of_stages_is_refused(desk, text, message):
    assert message in desk.failure("check", desk.write("w.yaml", text))
