"""Goals, tempers, concepts and decisions, in files and through the command."""

import json

import pytest

WORLD = """\
world: plant
clock: manual
facts:
  anna.alive: true
  anna.health: {value: 90, range: [0, 100]}
  "*.hurt": {value: false, irreversible: true}
model: {annoyance: ANNOYANCE, anger: ANGER}
groups:
  dogs: {members: [rex], kind: animal}
acts:
  insult: {effect: -0.8, provokes: ego, least_level: 4}
  sorry: {effect: 0.1, apology: true}
concepts:
  alarm: {links: {rupture: 0.8}, features: [loud]}
  rupture: {valence: -0.6, arousal: 0.7, causes: [alarm], negates: [calm], uses: 3, last_used: 5s}
  calm: {valence: 0.4}
decisions:
  low_pressure:
    shut_down: [{value: -10}]
    fix_pipe: [{if: rupture, chance: 0.35, value: -4}, {value: -14}]
  trust:
    lend: [{value: "opinion(self, other)"}]
    refuse: [{value: -0.1}]
characters:
  elsa:
    goals:
      protect: {want: anna.health >= 75, importance: high}
      whole: not self.hurt
    temper: {threshold: 0.2, control: 0.5, expressiveness: 0.9, escalation: 0, after: distress}
    concepts: {home: {valence: 0.5}}
    mood_gains: {activation: 1, attention: 0, chances: 1}
""".replace(
    "ANNOYANCE", str([60] * 27)
).replace(
    "ANGER", str([0.75] * 27)
)


@pytest.fixture
def plant(daemon):
    daemon.apply(WORLD)
    return daemon


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_an_export_keeps_every_key(plant):
    for form in ("export",), ("--json", "export"), ("export", "--cast"):
        assert plant.apply(plant.affect(*form)).startswith("no change")
    cast = plant.affect("export", "--csv")
    assert plant.affect("apply", "--csv", "-", input=cast).startswith("no change")
    world = json.loads(plant.affect("--json", "export"))
    assert world["facts"]["anna.alive"] == {"value": True}
    assert world["facts"]["*.hurt"] == {"value": False, "irreversible": True}
    assert world["characters"]["elsa"]["goals"]["whole"] == {"want": "not self.hurt"}
    assert world["characters"]["elsa"]["temper"]["escalation"] == 0
    assert world["groups"]["dogs"]["kind"] == "animal"
    assert world["decisions"]["low_pressure"]["fix_pipe"][0]["if"] == "rupture"


def test_show_why_and_eval_give_facts_goals_and_beliefs(plant):
    plant.affect(
        "send",
        "{spawn: olaf}",
        "{goal: mourn, to: elsa, want: anna.alive, importance: low}",
        "{drop_goal: whole, to: elsa}",
        "{may_set: {anna.alive: false}, likelihood: 0.9, cause: curse}",
        "{set: {anna.health: 20.5}, by: hans}",
        "{set: {anna.health: 30}, seen_by: olaf}",
    )
    assert plant.affect("eval", "anna.health", "anna.alive", "p1.hurt") == "30\ntrue\nfalse"
    assert json.loads(plant.affect("--json", "eval", "p1.hurt"))["value"] == {"truth": False}
    shown = rows(plant.affect("show", "elsa"))
    assert "protect wants anna.health >= 75 importance 0.90 loss 0.47" in shown
    assert "believes anna.health = 20.5 (the fact is otherwise)" in shown
    assert "believes anna.alive = true" in shown and "whole" not in str(shown)
    why = plant.affect("why", "elsa", "distress")
    assert "protect" in why and "anna.health" in why


def test_show_why_and_watch_give_the_temper(plant):
    plant.affect(
        "send",
        "{act: insult, by: p1, to: elsa, times: 3}",
        "{meet: p1, to: elsa, looks_angry: 0.8, surprise: true}",
    )
    level = plant.affect("eval", "anger_level(elsa, p1)")
    assert f"angry, level {level} (" in plant.affect("show", "elsa", "p1")
    assert f"angry, level {level} (" in plant.affect("watch", "--toward", "p1", "--count", 1)
    reasons = json.loads(plant.affect("--json", "why", "elsa", "p1"))["anger"]
    assert reasons and all(r["text"] in plant.affect("why", "elsa", "p1") for r in reasons)
    assert "Temper" not in plant.affect("why", "elsa", "p1", "--mood")


def test_choose_gives_each_options_chances_and_worth(plant):
    assert rows(plant.affect("choose", "elsa", "low_pressure")) == [
        "elsa would choose shut_down",
        "",
        "OPTION WORTH OUTCOME CHANCE JUDGED VALUE",
        "shut_down -10.00 for sure 1.00 1.00 -10.00",
        "fix_pipe -10.50 rupture 0.35 0.35 -4.00",
        "unnamed 0.65 0.65 -14.00",
    ]
    plant.affect("send", "{mood: [-0.5, 0, 0], to: elsa}", "{act: insult, by: p1, to: elsa}")
    assert (
        json.loads(plant.affect("--json", "choose", "elsa", "low_pressure"))["option"] == "fix_pipe"
    )
    assert "choose shut_down" in plant.affect("choose", "elsa", "low_pressure", "--in-mind")
    assert "choose refuse" in plant.affect("choose", "elsa", "trust", "p1")
    assert "choose lend" in plant.affect("choose", "elsa", "trust", "p2")
    assert 'did you mean "trust"' in plant.run("choose", "elsa", "trst").stderr


def test_associate_follows_links_and_features_and_show_gives_the_focus(plant):
    def recalled(*arguments):
        return [row.split()[-1] for row in rows(plant.affect("associate", "elsa", *arguments))[1:]]

    assert recalled("alarm") == ["rupture"]
    assert recalled("rupture", "--link", "causes") == recalled("--feature", "loud") == ["alarm"]
    assert recalled("calm", "--link", "NegatedBy") == ["rupture"]
    assert len(recalled("--limit", 2)) == 2
    assert plant.affect("associate", "elsa", "calm") == "nothing comes to elsa's mind"
    assert plant.run("associate", "elsa", "--link", "causes").returncode == 2
    plant.affect(
        "send",
        "{act: insult, by: p1, to: elsa}",
        "{recall: elsa, about: p1}",
        "{think: elsa, want: alarm, primes: [rupture], steps: 5}",
    )
    assert "insult" in plant.affect("associate", "elsa", "p1")
    assert any(row.startswith("focus ") for row in rows(plant.affect("show", "elsa")))


def assert_marked(daemon, verb, text, words):
    """The mistake must be reported where the ^ is."""
    before = text[: text.index("^")].split("\n")
    path = daemon.folder / "wrong.yaml"
    path.write_text(text.replace("^", ""))
    done = daemon.run(verb, path)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{path}:{len(before)}:{len(before[-1]) + 1}: "), done.stderr
    assert words in done.stderr


@pytest.mark.parametrize(
    "text, words",
    [
        ("characters: {a: {goals: {g: true and ^b.alive}}}", "b.alive"),
        ("characters: {a: {goals: {g: {want: true and ^b.alive}}}}", "b.alive"),
        ("characters: {a: {goals: {g: " + "(" * 32 + "(^true" + ")" * 33 + "}}}", "32"),
        ("facts: {x: {value: ^200, range: [0, 100]}}", "200"),
        ("facts: {x: ^perhaps}", "true or false"),
        ("concepts: {a: {links: {^b: 0.5}}}", '"b"'),
        ("concepts: {c: {}, a: {causes: [c, ^b]}}", '"b"'),
        ("decisions: {d: {o: [{chance: 0.7, value: 1}, {chance: ^0.7, value: 2}]}}", "1.4"),
        ("decisions: {d: {o: [{if: ^b, value: 1}]}}", '"b"'),
        ("decisions: {^d: {}}", "option"),
        ("characters: {a: {temper: {control: ^2}}}", "control"),
        ("characters: {a: {mood_gains: {chances: ^-1}}}", "chances"),
        ("model: {^anger: [1, 0]}", "27"),
        ("acts: {a: {least_level: ^9}}", "9"),
        ("groups: {g: {kind: ^plant}}", "plant"),
    ],
)
def test_a_mistake_in_a_world_is_shown_at_its_place(daemon, text, words):
    assert_marked(daemon, "check", "clock: manual\n" + text, words)


@pytest.mark.parametrize(
    "steps, words",
    [
        ("set: {anna.alive: true, ^anna.helth: 1}", 'did you mean "anna.health"'),
        ("set: {^anna.health: 200}", "200"),
        ("set: {^anna.health: true}", "number"),
        ("may_set: {^anna.alive: 3}", "true or false"),
        ("set: {elsa.hurt: true}, set: {^elsa.hurt: false}", "irreversible"),
        ("{goal: g, to: elsa, want: anna.alive and ^bob.alive}", "bob.alive"),
        ("{drop_goal: ^nothing, to: elsa}", "nothing"),
        ("{meet: p1, to: elsa, looks_angry: ^3}", "looks_angry"),
        ("recall: ^nobody", "nobody"),
        ("{think: elsa, steps: ^5000}", "5000"),
    ],
)
def test_a_mistake_in_a_step_is_shown_at_its_place(daemon, steps, words):
    (daemon.folder / "plant.yaml").write_text(WORLD)
    assert_marked(daemon, "test", f"world: plant.yaml\nsteps: [{steps}]", words)
