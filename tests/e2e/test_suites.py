"""Stories as a test suite: ranges, known misses, filters, reports, coverage and timelines."""

import json
import re
from xml.etree import ElementTree

import pytest
from programs import ROOT

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = 'a <b> & "c" ]]> \x1b \uffff 村'
AWKWARD_SHOWN = 'a <b> & "c" ]]> \\x1b \\uffff 村'


def story(desk, *steps, name="scene.yaml", world="{characters: {ann: {}}}", **keys):
    """Its keys start on line 1, then come its world and its steps."""
    lines = [f"{key}: {value}" for key, value in keys.items()] + [f"world: {world}", "steps:"]
    return desk.write(name, "\n".join(lines + [f"  - {step}" for step in steps]) + "\n")


def outcome(desk, path, status):
    return json.loads(desk.out("--json", "test", path, status=status))["stories"][0]


@pytest.mark.parametrize(
    "span, expectation, breaks_at",
    [
        ("[0, 25]", "$x > 0", "0"),
        ("[0, 25]", "$x < 25", "25"),
        ("[0, 8]", "$x != 3", "3"),
        ('"(0, 25]"', "$x > 0", None),
        ('"(0, 25]"', "$x > 0.001", "2.5e-05"),
        ('"[-1, 1)"', "0 - $x > -0.9999", "0.999998"),
        ("Mid", "$x is mid", None),
        ("mid", "$x > 0.334", "0.333333667"),
        ("low", "$x is low", None),
        ("high", "$x < 1", "1"),
    ],
)
def test_a_range_is_tried_to_its_ends(desk, span, expectation, breaks_at):
    path = story(desk, f"expect: {expectation}", for_any=f"{{x: {span}}}")
    verdict = outcome(desk, path, status=int(bool(breaks_at)))
    assert verdict["runs"] == 9
    assert verdict.get("values") == (breaks_at and f"x = {breaks_at}")


def test_ranges_combine_in_the_world_and_the_steps_and_a_failure_names_the_values(desk):
    path = story(
        desk,
        "{feel: {fear: 1}, to: ann}",
        "wait: $pause",
        "expect: gold + 100 * fear(ann) < 110",
        world="{facts: {gold: $start}, characters: {ann: {}}}",
        for_any="{start: [0, 10], pause: [0, 1m]}",
    )
    out, errors = desk.run("test", path, status=1)
    assert out == "FAIL  scene (81 runs)\n0 passed, 1 failed\n"
    assert errors.endswith("  with start = 10, pause = 0s (1 of 81 runs failed)\n")


def test_eight_ranges_are_tried_at_every_corner_and_nine_are_refused(desk):
    def corners(names):
        total = " + ".join(f"${name}" for name in names)
        ranges = ", ".join(f"{name}: [0, 1]" for name in names)
        return story(desk, f"expect: {total} < 8", for_any=f"{{{ranges}}}")

    verdict = outcome(desk, corners("abcdefgh"), status=1)
    assert (verdict["runs"], verdict["failed_runs"]) == (256, 1)
    assert "expected 1 to 8 ranges" in desk.failure("test", corners("abcdefghi"))


@pytest.mark.parametrize(
    "ranges, expectation, start",
    [
        ("{x: [5, 1]}", "$x > 0", "1:14: [5, 1] is no range"),
        ("{x: [1, 2, 3]}", "$x > 0", "1:14: expected a range"),
        ("{x: (0, 25)}", "$x > 0", "1:14: a comma ends this"),
        ("{x: [a, 1]}", "$x > 0", '1:14: an end is "a"'),
        ("{x.y: mid}", "true", "1:11: name a range with"),
        ("{x: mid}", "true", "1:11: this range is never used"),
        ("{fear: mid}", "1 > $faer", '4:17: $faer is not under for_any; did you mean "fear"?'),
        ("{x: mid}", "$x < joy(anne)", "4:22: "),
    ],
)
def test_a_mistake_with_ranges_is_shown_at_its_place(desk, ranges, expectation, start):
    path = story(desk, f"expect: {expectation}", for_any=ranges)
    assert desk.failure("test", path).startswith("scene.yaml:" + start)


def test_a_doubled_dollar_is_a_dollar(desk):
    world = "{characters: {$$x: {}}}"
    path = story(desk, "{feel: {joy: $x}, to: $$x}", world=world, for_any="{x: [0.2, 0.6]}")
    row = desk.trace(path, "--until", "0")[0]
    assert (row["character"], row["intensity"]) == ("$x", "0.4")


def test_check_tries_the_world_across_its_ranges(desk):
    path = story(desk, "crash", world="{characters: {a: {vary: $v}}}", for_any="{v: [0, 9]}")
    assert "  with v = " in desk.failure("check", path)


def test_a_known_miss_is_listed_apart_unless_it_passes_or_cannot_be_played(desk):
    assert desk.out("test", story(desk, "expect: false", known_miss="too mild")).splitlines() == [
        "miss  scene",
        "Known misses (1):",
        "  scene: too mild",
        "0 passed, 0 failed",
    ]
    passing = story(desk, "expect: true", known_miss="too mild")
    assert desk.failure("test", passing).startswith("scene.yaml:1:13: this story passes")
    assert "bob" in desk.failure("test", story(desk, "expect: joy(bob) > 0", known_miss="x"))
    late = story(
        desk, "{feel: {joy: $x}, to: ann}", "expect: false", known_miss="x", for_any="{x: [0, 2]}"
    )
    assert "with x = 1.25" in desk.failure("test", late)


def test_a_filter_chooses_by_name_and_must_match(desk):
    story(desk, "expect: true", name="all/a.yaml", story="The Fox")
    story(desk, "expect: false", name="all/b.yaml", story="The Crow")
    out = desk.out("test", "all/a.yaml", "all/b.yaml", "--filter", "fox")
    assert out == "ok    The Fox\n1 passed, 0 failed\n"
    assert 'no story has "wolf"' in desk.failure("test", "all", "--filter", "wolf")


def test_junit_holds_each_outcome_whatever_the_names(desk):
    story(desk, "expect: true", name="all/a&.yaml", story=json.dumps(AWKWARD))
    story(desk, "expect: joy(ann) < 0", name="all/b.yaml")
    story(desk, "expect: false", name="all/c.yaml", known_miss="<mild>")
    desk.write("all/d\udcff.yaml", "{")
    desk.out("--json", "test", "all", "--junit", "report.xml", status=1)
    suite = ElementTree.parse(desk.folder / "report.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["4", "2", "1"]
    passed, failed, missed, _ = suite
    assert (passed.get("name"), passed.get("file"), len(passed)) == (
        AWKWARD_SHOWN,
        "all/a&.yaml",
        0,
    )
    assert failed.find("failure").text.startswith("all/b.yaml:3:13: expected joy(ann) < 0\n    joy")
    assert missed.find("skipped").get("message") == "known miss: <mild>"


def test_junit_fails_if_it_cannot_be_written_and_spares_stories(desk):
    path = story(desk, "expect: true")
    assert "cannot write no/r.xml" in desk.failure("test", path, "--junit", "no/r.xml")
    assert "would overwrite" in desk.failure("test", "--junit", path, path, status=2)


def test_coverage_counts_what_arises_even_for_an_instant(desk):
    path = story(
        desk,
        "{tag: GoodLikelyFutureEvent, to: ann, cause: fair}",
        "confirm: fair",
        "{mood: [-0.5, -0.5, -0.5], to: ann}",
        "reset: ann",
        "crash",
        "{act: wave, by: p1, to: ann}",
        "refused: {act: steal, by: p1, to: ann, intensity: 7}",
        "expect: pity(ann) is none and mood(ann) is not hostile",
        world="{characters: {ann: {}}, acts: {wave: {}, steal: {effect: -1}}}",
    )
    coverage = json.loads(desk.out("--json", "test", path, "--coverage"))["coverage"]
    assert coverage["emotions"]["seen"] == ["hope", "satisfaction"]
    assert coverage["moods"]["seen"] == ["bored"]
    assert coverage["acts"] == {"seen": ["wave"], "never": ["steal"]}
    out = desk.out("test", path, "--coverage")
    assert "  emotions: 2 of 27; never joy, distress, " in out
    assert out.endswith("  acts: 1 of 2; never steal\n1 passed, 0 failed\n")


def drawn(desk, *arguments):
    return ElementTree.fromstring(desk.out("trace", "--svg", *arguments))


def texts(picture):
    return [text.text for text in picture.iter(SVG + "text")]


def test_a_timeline_shows_names_feelings_moods_and_steps(desk):
    name = json.dumps(AWKWARD)
    path = story(
        desk,
        "wait: 1500ms",
        f"{{feel: {{fear: 1}}, to: {name}}}",
        "{spawn: wolf, expires: 5s, personality: {openness: 1}}",
        world=f"{{characters: {{{name}: {{}}}}}}",
        story=name,
    )
    picture = drawn(desk, path)
    shown = texts(picture)
    assert shown.count(AWKWARD_SHOWN) == 2 and "joy" not in shown
    assert {"fear", "frightened", "wolf", "1500ms"} < set(shown)
    assert "{spawn: wolf, expires: 5s, personality: {openness: 1}}" in shown
    fear = next(curve for curve in picture.iter(SVG + "path") if curve.get("transform"))
    foot, peak = (point.split() for point in fear.get("d")[1:].split("L")[:2])
    assert foot[0] == peak[0] and float(foot[1]) - float(peak[1]) == 120


def test_a_timeline_gives_each_emotion_a_pen_of_its_own(desk):
    schema = (ROOT / "proto/affect/v1/affect.proto").read_text()
    emotions = {word.lower() for word in re.findall(r"EMOTION_(\w+) = [1-9]", schema)}
    steps = ["{sense: [1, 0, 0], to: a1}"]
    for i, emotion in enumerate(sorted(emotions - {"sensation"})):
        steps.append(f"{{feel: {{{emotion}: 1}}, to: a{i % 4 + 1}}}")
    picture = drawn(desk, story(desk, *steps, world="{characters: {a: {count: 4}}}"))
    curves = [curve for curve in picture.iter(SVG + "path") if curve.get("transform")]
    pens = {(curve.get("stroke"), curve.get("stroke-dasharray")) for curve in curves}
    assert len(pens) == len(emotions)
    assert all(re.fullmatch(r"none|[\d ]+", dashes) for _, dashes in pens)


def test_a_timeline_is_bounded(desk):
    step = "{tag: BadEvent, to: a1, times: 100, every: 1s}"
    path = story(desk, step, world="{characters: {a: {count: 17}}}")
    assert "choose them with --who" in desk.failure("trace", path, "--svg")
    assert {"a2", "and 60 more, not marked"} < set(texts(drawn(desk, path, "--who", "a1,a2")))
    assert 'character "b"' in desk.failure("trace", path, "--svg", "--who", "b")
    assert "raise --every" in desk.failure("trace", path, "--svg", "--every", "1ms", status=2)


def test_the_manuals_timeline_is_of_its_story(desk):
    kept = ElementTree.parse(ROOT / "docs/reference/design/timeline.svg")
    assert texts(drawn(desk, ROOT / "tests" / "stories" / "goals" / "mill.yaml")) == texts(kept)
