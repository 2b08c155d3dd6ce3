"""The `affect` command's frame, and the verbs that talk to a live world."""

import json
import os
import pty
import re
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from web import Web

VERBS = (
    "check apply export import send eval show list watch test trace worlds drop digest sync load "
    "why memories instance"
).split()

VILLAGE = """\
world: village
clock: manual
archetypes: {guard: {groups: [watch]}}
groups: {watch: {}}
characters:
  ann: {}
  bob: {}
  花子: {}
  guard: {count: 11, archetype: guard}
"""
QUARREL = "{tag: [BadEvent, BadActOther], to: ann, by: bob, cause: photos, intensity: 0.7}"
TICK = "{wait: 1ms}\n"  # The clock counts these, so one that is lost or repeated shows.
SMALL_LOAD = ["load", "--characters", 21, "--connections", 2, "--batch", 16]


@pytest.fixture
def village(daemon):
    daemon.apply(VILLAGE)
    return daemon


@contextmanager
def running(daemon, *arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(daemon.affect_command(*arguments), text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def worlds(daemon):
    listed = json.loads(daemon.affect("worlds", "--json"))["worlds"]
    return {world["name"]: world for world in listed}


def ticks(daemon):
    return worlds(daemon)["village"]["time_ms"]


def test_every_verb_is_listed_and_has_an_example(daemon):
    listing = daemon.affect("--help")
    for verb in VERBS:
        assert f"\n  {verb} " in listing
        assert f"affect {verb}" in daemon.affect(verb, "--help").split("Example:")[1]
    assert re.fullmatch(r"affect \d+\.\d+\.\d+", daemon.affect("--version"))


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "Usage:"),
        (["shwo", "ann"], 'did you mean "show"'),
        (["list", "--jsno"], 'did you mean "--json"'),
        (["list", "--world"], "needs a value"),
        (["show"], "lacks an argument"),
        (["digest", "village"], "too many"),
        (["watch", "--count", "0"], "--count"),
        (["watch", "--seconds", "nan"], "--seconds"),
        (["watch", "--when", "true", "--threshold", "0.1"], "takes no --threshold"),
        (["watch", "--hysteresis", "0.1"], "goes with --when"),
        (["why", "ann", "--emotion", "angr"], 'did you mean "anger"'),
        (["memories", "ann", "--since", "2"], "needs a unit"),
        (["memories", "ann", "--since", "1h", "--until", "2h"], "must be the longer"),
        (["instance", "raid"], "--from"),
        (["instance", "raid", "--from", "village", "--expires", "soon"], "--expires"),
        (["export", "--csv", "--json"], "choose one"),
        (["load", "--workload", "tgas"], 'did you mean "tags"'),
        (["drop", "village"], "--yes"),
        (["drop", "", "--yes"], "empty"),
    ],
)
def test_wrong_usage_exits_2_and_says_why(village, arguments, message):
    done = village.run(*arguments)
    assert done.returncode == 2 and ("--json" in arguments or not done.stdout)
    assert message in done.stderr
    assert list(worlds(village)) == ["village"]


def test_no_daemon_gets_advice(daemon):
    daemon.stop()
    done = daemon.run("list")
    assert done.returncode == 1
    assert daemon.address in done.stderr and "affectd --data" in done.stderr


def test_an_option_outranks_the_environment(village, monkeypatch):
    village.apply("{world: crypt, characters: {ghoul: {}}}")
    assert village.run("list").returncode == 1
    monkeypatch.setenv("AFFECT_WORLD", "crypt")
    assert "ghoul" in village.affect("list")
    assert "ghoul" not in village.affect("list", "--world", "village")


@pytest.mark.parametrize("verb", ["list", "watch"])
def test_a_failed_write_is_an_error(village, verb):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            village.affect_command(verb), stdout=full, stderr=subprocess.PIPE, timeout=60
        )
    assert done.returncode == 1 and b"cannot write" in done.stderr


@pytest.mark.parametrize("arguments, closed", [(["send", "-"], 0), (["watch"], 1)])
def test_a_closed_stream_is_not_mistaken_for_the_socket(village, arguments, closed):
    done = subprocess.run(
        village.affect_command(*arguments),
        preexec_fn=lambda: os.close(closed),
        stderr=subprocess.PIPE,
        timeout=60,
    )
    assert done.returncode == 1 and re.search(b"stdin|cannot write", done.stderr)


@pytest.mark.parametrize("no_color, coloured", [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_refused(village, monkeypatch, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    reader, terminal = pty.openpty()
    subprocess.run(village.affect_command("show", "ann"), stdout=terminal, check=True)
    assert (b"\x1b[" in os.read(reader, 4096)) == coloured
    os.close(reader)
    os.close(terminal)


def test_names_cannot_steer_the_terminal(village):
    village.affect("send", r'{tag: BadEvent, to: ann, cause: "\e[2J\nred"}')
    assert r"\x1b[2J\x0ared" in village.affect("show", "ann")
    assert "\x1b" not in village.run("show", "\x1b[2J").stderr


def test_eval_prints_bare_values(village):
    village.affect("send", "{feel: {joy: 0.3}, to: ann}")
    printed = village.affect("eval", "joy(ann)", "-joy(ann)", "-joy(bob)", "dominant(ann)", "1 > 2")
    assert printed.split("\n") == ["0.3", "-0.3", "0", "joy", "false"]


def test_eval_points_at_the_mistake_and_prints_no_values(village):
    done = village.run("eval", "1", "joy(花子) + jyo(ann)")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("  joy(花子) + jyo(ann)\n" + " " * 14 + "^\n")


def test_explain_gives_the_causes(village):
    village.affect("send", QUARREL)
    value, term, cause = village.affect("eval", "--explain", "anger(ann) > 0.1").split("\n")
    assert value == "true" and term.startswith("  anger(ann) = 0.") and "photos" in cause


def test_show_gives_feelings_with_their_causes(village):
    village.affect("send", QUARREL)
    assert re.search(
        r"anger +█+░+ 0\.\d\d .*toward bob +cause: photos", village.affect("show", "ann")
    )
    assert not re.search(r"\banger\b", village.affect("show", "ann", "p9"))
    assert json.loads(village.affect("show", "ann", "--json"))["dominant"] == "anger"


def test_list_is_in_natural_order_and_aligned(village):
    rows = village.affect("list").split("\n")
    assert [row.split()[0] for row in rows[3:-1]] == [f"guard{n}" for n in range(1, 12)]
    assert rows[1].index("neutral") == rows[-1].index("neutral") + len("花子")
    assert len(village.affect("list", "watch").split("\n")) == 1 + 11


def test_list_pages_through_a_large_world(daemon):
    daemon.apply("{world: herd, characters: {cow: {count: 2500}}}")
    names = [state["name"] for state in json.loads(daemon.affect("list", "--json"))]
    assert names == [f"cow{n}" for n in range(1, 2501)]


def test_send_unrolls_blocks(village):
    village.affect("send", '{times: 1500, every: 2ms, steps: [{spawn: "wolf{n}"}]}')
    world = worlds(village)["village"]
    assert (world["characters"], world["time_ms"]) == (14 + 1500, 3000)


@pytest.mark.parametrize("start, end", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_send_reports_bad_lines_in_order_and_applies_the_rest(village, start, end):
    lines = [
        "# A comment",
        "{tag: GoodEvent, to: bbo, times: 3}",
        "",
        "{wait: 1ms}",
        "{tag: GodEvent, to: bob}",
        "{steps: [{wait: 1s}, {wiat: 1s}]}",
        "{wait: 1s",
        "{wait: 1ms}",
    ]
    done = village.run("send", "-", "--json", input=start + end.join(lines))
    assert done.returncode == 1
    places = [line.split(" ")[0] for line in done.stderr.splitlines()]
    assert places == ["stdin:2:22:", "stdin:5:7:", "stdin:6:23:", "stdin:7:10:"]
    assert "2 more" in done.stderr
    assert json.loads(done.stdout) == dict(applied=2, refused=3, unreadable=3, stopped=False)
    assert ticks(village) == 2


def test_send_says_that_a_step_lacks_its_braces(village):
    done = village.run("send", "tag: GoodEvent, to: bob")
    assert done.returncode == 1 and "needs braces" in done.stderr


def test_send_names_an_encoding_that_it_cannot_read(village):
    command = village.affect_command("send", "-")
    done = subprocess.run(command, input=TICK.encode("utf-16"), capture_output=True)
    assert done.returncode == 1 and b"UTF-16" in done.stderr


def test_send_reports_a_missing_world_once(village):
    done = village.run("--world", "vilage", "send", "-", input=TICK * 5000)
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1 and "vilage" in done.stderr


def test_send_does_not_hold_back_a_lone_line(village):
    with running(village, "send", "-") as sender:
        sender.stdin.write(TICK + TICK[:4])
        sender.stdin.flush()
        until(lambda: ticks(village) == 1)
        sender.communicate(TICK[4:])
        assert sender.returncode == 0
    assert ticks(village) == 2


def test_send_applies_each_line_once_across_crashes(village):
    with running(village, "send", "-") as sender:
        for _ in range(4):
            sender.stdin.write(TICK * 20000)
            sender.stdin.flush()
            village.kill()
            village.start()
        assert sender.communicate() == ("", "")
        assert sender.returncode == 0
    assert ticks(village) == 80000


def test_watch_prints_each_change_as_it_comes(village):
    with running(village, "watch", "ann", "--json", "--count", 3) as watcher:
        assert json.loads(watcher.stdout.readline())["snapshot"]
        village.affect("send", QUARREL)
        assert json.loads(watcher.stdout.readline())["dominant"] == "anger"
        village.affect("send", "{remove: ann}")
        assert json.loads(watcher.stdout.readline())["gone"]
        assert watcher.wait(60) == 0


@pytest.mark.parametrize("form", [["--when"], []])
def test_watch_follows_an_expression_across_a_restart(village, form):
    with running(village, "watch", *form, "anger(ann) > 0.1") as watcher:
        assert watcher.stdout.readline() == "0:00:00.000  false\n"
        village.stop()
        village.start()
        assert watcher.stdout.readline() == "0:00:00.000  false\n"
        village.affect("send", "{wait: 90s}", QUARREL)
        assert watcher.stdout.readline() == "0:01:30.000  true\n"


def test_watch_ends_by_itself_or_with_its_world(village):
    assert len(village.affect("watch", "watch", "--count", 4).split("\n")) == 4
    village.affect("watch", "--seconds", 0.1)
    with running(village, "watch", "ann") as watcher:
        watcher.stdout.readline()
        village.affect("drop", "village", "--yes")
        assert watcher.wait(60) == 1
    assert not worlds(village)


def test_digest_follows_the_state_and_sync_the_views(village):
    before = village.affect("digest")
    assert json.loads(village.affect("digest", "--json")) == {"digest": before}
    village.affect("send", "{spawn: wolf}")
    assert village.affect("digest") != before
    village.affect("sync")
    assert len(village.sql("SELECT * FROM characters")) == 15


@pytest.mark.parametrize("workload", ["tags", "deeds", "queries"])
def test_load_measures_and_leaves_no_trace(village, workload):
    before = village.affect("digest")
    arguments = ["--workload", workload, "--seconds", 0.2, "--json"]
    result = json.loads(village.affect(*SMALL_LOAD, *arguments))
    assert result["errors"] == 0 and result["events_per_s"] > 0
    assert 0 < result["p50_ms"] <= result["p99_ms"] <= result["max_ms"]
    assert list(worlds(village)) == ["village"]
    assert village.affect("digest") == before


def test_load_keeps_to_its_rate_and_can_keep_its_world(daemon):
    arguments = ["--seconds", 0.5, "--rate", 1600, "--keep", "--json"]
    result = json.loads(daemon.affect(*SMALL_LOAD, *arguments))
    assert 800 - 16 <= result["events"] + result["unsent"] <= 800 + 16
    assert worlds(daemon)[result["world"]]["characters"] == 21
    assert "█" in daemon.affect("list")


def test_load_counts_a_stall_against_every_request_that_was_due(daemon):
    def applied():
        return int(re.search(r"(?m)^affect_events_total (\d+)", Web(daemon).text("/metrics"))[1])

    arguments = ["--seconds", 60, "--rate", 6400, "--in-flight", 1, "--json"]
    with running(daemon, *SMALL_LOAD, *arguments) as load:
        until(lambda: "█" in daemon.run("list").stdout)
        before = applied()
        daemon.process.send_signal(signal.SIGSTOP)
        time.sleep(2)
        daemon.process.send_signal(signal.SIGCONT)
        until(lambda: applied() > before + 6400)  # Enough of the late ones to reach the percentile.
        load.send_signal(signal.SIGINT)
        output, errors = load.communicate()
    assert json.loads(output)["p99_ms"] > 500
    assert load.returncode == 1 and "interrupted" in errors
    assert not worlds(daemon)


def test_the_example_game_hears_its_smith(daemon):
    program = daemon.affect_command()[0].with_name("frame_loop")
    done = subprocess.run([program, daemon.address], capture_output=True, text=True, check=True)
    assert "smith feels" in done.stdout and "refused" in done.stdout
    assert not worlds(daemon)
