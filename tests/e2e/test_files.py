"""The verbs that read files: check, apply, export, test and trace."""

import json
import os
import shutil
import signal
import time
from pathlib import Path

import pytest
from programs import BIN

VILLAGE = """\
include: [standard_acts]
archetypes:
  villager: {personality: {extraversion: 0.2}, mood: {half_life: 90m}}
groups:
  watch: {members: ["1", " x"]}
characters:
  ann: {archetype: villager, tags: {BadEvent: 0.1}}
  "no": {count: 2, vary: 0.25, groups: [watch]}
  "😀": {}
acts:
  jeer: {target: [BadEvent, {BadActOther: 0.4}]}
"""


@pytest.fixture
def live(desk, daemon):
    """A desk with a running daemon."""
    desk.environment["AFFECT_SERVER"] = daemon.address
    return desk


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def daemons_under(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if f"--data\0{folder}/".encode() in (process / "cmdline").read_bytes():
                found.append(int(process.name))
        except OSError:
            pass
    return found


def test_check_reads_every_file_and_places_each_mistake(desk):
    desk.write("sound.yaml", VILLAGE)
    desk.write("key.yaml", "characters:\n  ann: {personalty: {}}\n")
    desk.write("range.yaml", "characters:\n  ann:\n    Personality: [0, 0, 1.5, 0, 0]\n")
    desk.write("name.yaml", "archetypes: {guard: {}}\ncharacters:\n  ann: {archetype: gaurd}\n")
    files = "key.yaml", "range.yaml", "sound.yaml", "name.yaml", "absent.yaml"
    out, errors = desk.run("check", *files, status=1)
    key, out_of_range, name, absent = errors.splitlines()
    assert out == "sound.yaml: ok, 4 characters\n"
    assert key == 'key.yaml:2:9: unknown key "personalty"; did you mean "personality"?'
    assert out_of_range.startswith("range.yaml:3:25: extraversion is 1.5")
    assert name.startswith("name.yaml:3:20: ") and 'did you mean "guard"' in name
    assert absent == "absent.yaml: cannot be read: No such file or directory"


def test_check_reads_a_storys_steps_and_the_world_that_it_names(desk):
    desk.write("worlds/w.yaml", "characters:\n  ann: {vary: -3}\n")
    desk.write("stories/a.yaml", "world: ../worlds/w.yaml\nsteps: [crash]\n")
    assert desk.failure("check", "stories/a.yaml").startswith("stories/../worlds/w.yaml:2:15: ")
    assert desk.failure("check", desk.story("crash", world="x.yaml")).startswith("scene.yaml:2:8: ")
    assert desk.failure("check", desk.story("let: 1 + 1")).startswith("scene.yaml:4:10: expected")
    assert desk.out("check", desk.story("expect: false")) == "scene.yaml: ok, 1 story\n"


def test_control_characters_from_a_file_do_not_reach_the_terminal(desk):
    errors = desk.failure("check", desk.write("w.yaml", '"\\e[2J": 1\n'))
    assert "\x1b" not in errors and "\\x1b[2J" in errors


def test_apply_names_the_world_by_option_then_key_then_file(live):
    live.write("stem.yaml", "characters: {ann: {}}")
    live.write("keyed.yaml", "world: key\ncharacters: {ann: {}}")
    assert live.out("apply", "stem.yaml") == "created stem: 1 character\n"
    assert live.out("apply", "keyed.yaml") == "created key: 1 character\n"
    assert live.out("apply", "keyed.yaml", "--world", "option") == "created option: 1 character\n"
    assert live.out("apply", "keyed.yaml") == "no change to key: 1 character\n"


def test_only_a_dry_run_tells_values_and_it_cuts_long_ones(live):
    live.out("apply", live.write("w.yaml", "characters: {ann: {opinions: {bob: 0}, label: Ann}}"))
    text = "characters: {ann: {opinions: {bob: 0.5}, label: " + "é" * 110 + ", mood: {step: 90s}}}"
    live.write("w.yaml", text)
    assert live.out("apply", "w.yaml", "--dry-run").splitlines()[1:] == [
        "  + characters.ann.mood.step_ms: 90s",
        "  ~ characters.ann.opinions.bob: 0 -> 0.5",
        "  ~ characters.ann.label: Ann -> " + "é" * 100 + "...",
    ]
    # This answer is kept, and an erase could not find a label in it.
    assert "Ann" not in live.out("--json", "apply", "w.yaml")


def test_apply_lists_changes_and_drops_nobody_unasked(live):
    live.out("apply", live.write("w.yaml", "characters: {ann: {vary: 0.1}, bob: {}}"))
    live.out("send", "{tag: BadEvent, to: bob}")
    before = live.out("export")
    live.write("w.yaml", "characters: {ann: {vary: 0.2}, carl: {}}")
    assert "bob" in live.failure("apply", "w.yaml")
    heading, *changes = live.out("apply", "w.yaml", "--dry-run", "--allow-drop").splitlines()
    assert heading == "would update w: 2 characters (1 added, 1 changed, 1 removed)"
    assert sorted(changes) == [
        "  + characters.carl: {}",
        "  - characters.bob: {}",
        "  bob",
        "  ~ characters.ann.vary: 0.1 -> 0.2",
        "would lose characters: 1",
    ]
    assert live.out("export") == before

    merged = json.loads(live.out("--json", "apply", "--merge", "-", stdin="characters: {dora: {}}"))
    assert (merged["world"], merged["characters"], merged["characters_removed"]) == ("w", 3, 0)
    assert live.out("apply", "w.yaml", "--allow-drop").startswith("updated w: 2 characters")


def test_an_export_applies_as_the_same_world(live):
    live.out("apply", live.write("village.yaml", VILLAGE))
    assert live.out("export") == "world: village\n" + VILLAGE.replace("😀", "\\U0001F600")
    for form in ("export",), ("--json", "export"):
        assert live.out("apply", "-", stdin=live.out(*form)).startswith("no change to village")


def test_an_exported_cast_has_the_spawned_and_the_counted(live):
    live.out("apply", live.write("village.yaml", VILLAGE))
    live.out("send", "{spawn: wolf}")
    cast = live.out("--json", "export", "--cast")
    assert set(json.loads(cast)["characters"]) == {"ann", "no1", "no2", "😀", "wolf"}
    live.out("--world", "copy", "apply", "-", stdin=cast)
    moods = {live.out("--world", world, "eval", "pleasure(no2)") for world in ("village", "copy")}
    assert len(moods) == 1 and moods != {"0\n"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_world(live, encoding):
    live.out("apply", live.write("village.yaml", VILLAGE))
    live.write("village.yaml", VILLAGE.replace("\n", "\r\n"), encoding)
    assert live.out("apply", "village.yaml").startswith("no change")


def test_a_failed_expectation_shows_its_place_values_and_causes(desk):
    scene = desk.story(
        "{tag: BadEvent, to: ann, intensity: 0.5, cause: photos}",
        "let: limit = 0.25",
        "expect: [joy(ann) == 0, distress(ann) < limit, joy(ann), 1 + joy(anne) > 0]",
        "expect: false",
    )
    out, errors = desk.run("test", scene, status=1)
    assert out == "FAIL  A scene\n0 passed, 1 failed\n"
    assert errors.startswith("scene.yaml:6:29: expected distress(ann) < limit\n")
    for part in "distress(ann) = 0.5", "limit = 0.25", "photos", "is 0, not true or false":
        assert part in errors

    report = json.loads(desk.out("--json", "test", scene, status=1))
    failures = report["stories"][0]["failures"]
    assert (report["passed"], report["failed"]) == (0, 1)
    assert [(f["line"], f["column"]) for f in failures] == [(6, 29), (6, 52), (6, 70)]
    assert failures[0]["terms"][0]["value"] == {"number": 0.5}


@pytest.mark.parametrize(
    "step, start",
    [
        ("{tag: BadEvent, to: [ann, bob]}", "4:31: "),
        ('{spawn: "w{n}", vary: "{n}", times: 5000}', "4:27: vary is"),
        ("refused: {reset: ann}", "4:14: expected a refusal, but"),
        ("{refused: {reset: bob}, because: weather}", '4:38: expected a refusal with "weather"'),
        ("refused: {tag: Nonsense, to: ann}", "4:20: unknown tag"),
        ("refused: crash", "4:14: refused takes one step"),
        ("expect: []", "4:13: this list is empty"),
        ("expcet: true", '4:5: unknown step "expcet"; did you mean "expect"?'),
        ('{let: "v{n} = 1", times: 2000}', "4:11: too many names"),
    ],
)
def test_a_step_that_goes_wrong_fails_its_story_at_its_place(desk, step, start):
    assert desk.failure("test", desk.story(step)).startswith("scene.yaml:" + start)


def test_each_story_has_a_fresh_saved_world_on_a_manual_clock(desk):
    story = """\
world: {clock: realtime, saved: false, characters: {ann: {}}}
steps:
  - expect: joy(ann) == 0
  - {feel: {joy: 1}, to: ann}
  - {times: 2, steps: [crash, expect: joy(ann) == 1, restart]}
"""
    desk.write("twice.yaml", f"{story}---\n{story}")
    assert desk.out("test", "twice.yaml").endswith("2 passed, 0 failed\n")


def test_a_folder_is_searched_in_order_and_only_worlds_are_passed_over(desk):
    desk.write("all/10.yaml", "steps: [expect: true]")
    desk.write("all/9/inner.YML", "steps: [expect: true]")
    desk.write("all/typo.yaml", "storey: x\nstep: [expect: true]")
    desk.write("all/unreadable.json", "{")
    desk.write("all/worlds/village.yaml", VILLAGE)
    desk.write("all/.hidden/x.yaml", "{")
    desk.write("all/notes.txt", "{")
    assert desk.out("test", "all", status=1).splitlines() == [
        "ok    inner",
        "ok    10",
        "FAIL  typo",
        "FAIL  all/unreadable.json",
        "2 passed, 2 failed",
    ]
    assert "found no story in all/worlds" in desk.failure("test", "all/10.yaml", "all/worlds")
    assert "has no story" in desk.failure("test", "all/worlds/village.yaml")


ENDLESS = "{expect: true, times: 10000000}"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_the_private_daemon_and_its_folder_go_with_the_command(desk, send, ending):
    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    scene = desk.story(ENDLESS)
    with desk.start(
        "test", "--daemon", scene, start_new_session=True, preexec_fn=heed_interrupts
    ) as process:
        eventually(lambda: daemons_under(desk.temporary))
        send(process.pid, ending)
    eventually(lambda: not daemons_under(desk.temporary) and not list(desk.temporary.iterdir()))


def test_a_daemon_that_dies_fails_one_story_and_is_replaced(desk):
    desk.write("three.yaml", f"steps: []\n---\nsteps: [{ENDLESS}]\n---\nsteps: [expect: true]")
    with desk.start("test", "--daemon", "three.yaml") as process:
        assert process.stdout.readline().startswith("ok")
        os.kill(*daemons_under(desk.temporary), signal.SIGKILL)
        out, errors = process.communicate(timeout=60)
    assert out.endswith("2 passed, 1 failed\n") and "the private daemon died" in errors


def test_the_daemon_comes_from_path_if_none_lies_beside_the_command(desk):
    desk.program = shutil.copy(BIN / "affect", desk.folder)
    scene = desk.story("expect: true")
    desk.environment["PATH"] = str(desk.temporary)
    assert "found no affectd" in desk.failure("test", "--daemon", scene)
    desk.out("test", scene)
    desk.environment["PATH"] = str(BIN)
    desk.out("test", "--daemon", scene)


def test_trace_samples_after_each_instants_steps_and_past_the_end(desk):
    scene = desk.story(
        "{feel: {joy: 0.5}, to: ann}",
        "expect: false",
        "wait: 30s",
        "{feel: {fear: 1}, to: ann}",
        "wait: 20s",
        "{feel: {fear: 0}, to: ann}",
    )
    rows = desk.trace(scene, "--every", "15s", "--until", "80s")
    assert [(r["time_ms"], r["dominant"], r["intensity"], r["emotions"]) for r in rows] == [
        ("0", "joy", "0.5", "joy"),
        ("15000", "joy", "0.375", "joy"),
        ("30000", "fear", "1", "fear joy"),
        ("45000", "fear", "0.875", "fear joy"),
        ("60000", "none", "0", ""),
        ("75000", "none", "0", ""),
    ]
    assert rows[0]["mood"] == "neutral" and float(rows[2]["pleasure"]) > 0
    assert desk.trace(scene, "--every", "45s", "--until", "45s")[-1] == rows[3]
    assert desk.trace(scene)[-1]["time_ms"] == "170000"


def test_trace_stops_at_until_or_at_a_refusal(desk):
    scene = desk.story("wait: 2s", "reset: nobody")
    assert len(desk.trace(scene, "--until", "1s")) == 2
    assert desk.failure("trace", scene, "--until", "2s").startswith("scene.yaml:5:12: ")


def test_trace_lists_a_whole_cast_in_natural_order_and_as_text(desk):
    world = """{characters: {npc: {count: 2500}, '=1+1': {}, 'a,"b"': {}}}"""
    rows = desk.trace(desk.story("note: quiet", world=world), "--until", "0")
    counted = [f"npc{n}" for n in range(1, 2501)]
    assert [row["character"] for row in rows] == ["'=1+1", 'a,"b"', *counted]


def test_trace_wants_one_story_and_durations_with_units(desk):
    two = desk.write("two.yaml", "story: a\nsteps: [spawn: x]\n---\nstory: b\nsteps: [spawn: y]")
    assert desk.failure("trace", two, status=2).endswith("--story NAME:\n  a\n  b\n")
    assert desk.trace(two, "--story", "b")[0]["character"] == "y"
    assert "--every needs a unit" in desk.failure("trace", two, "--every", "500", status=2)
    assert "--every is 0" in desk.failure("trace", two, "--every", "0", status=2)
    long = "--story", "a", "--every", "1ms", "--until", "1y"
    assert "too many samples" in desk.failure("trace", two, *long, status=2)


@pytest.mark.parametrize("name", ["true", "False", "low", "mid", "high", "none"])
def test_a_let_cannot_take_a_word_that_has_a_value(desk, name):
    errors = desk.failure("check", desk.story(f"let: {name} = 1"))
    assert errors.startswith(f'scene.yaml:4:10: "{name}" already has a value')


def test_a_mistake_in_an_output_is_shown_at_its_column(desk):
    world = desk.write("w.yaml", "outputs:\n  price: 1 -\n    0.3 * opinoin(self, other)\n")
    assert desk.failure("check", world).startswith("w.yaml:3:11: ")


def test_further_worlds_are_fresh_for_each_story_and_not_traced(desk):
    story = """\
story: Away
world: {characters: {ann: {}, bob: {}}}
worlds: {crypt: {}}
steps: [wait: 1s, {move: ann, to_world: crypt}, in: crypt, wait: 1h, expect: joy(ann) == 0]
"""
    twice = desk.write("twice.yaml", story + "---\n" + story)
    assert desk.out("test", twice).endswith("2 passed, 0 failed\n")
    rows = desk.trace(desk.write("once.yaml", story), "--until", "2s")
    assert [row["character"] for row in rows] == ["ann", "bob", "bob", "bob"]
    errors = desk.failure("check", desk.write("typo.yaml", story.replace("in: crypt", "in: cript")))
    assert errors.startswith("typo.yaml:4:53: ") and 'did you mean "crypt"' in errors
