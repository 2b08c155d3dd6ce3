"""`affect load`: the town, world files, many connections, the progress line and the report."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import time
from contextlib import suppress

import pytest

TOWN = ["load", "--workload", "town", "--batch", 16]
SMALL_TOWN = [*TOWN, "--characters", 203, "--connections", 3]
FORT = """
world: fort
clock: manual
expires: 1ms
gossip: {every: 1h}
facts:
  gate.open: {value: true}
  king.alive: {value: true, irreversible: true}
  "*.ale": {value: 3, range: [1, 5]}
acts:
  "duel <&>": {effect: -0.5}
groups: {north: {}, south: {}}
characters:
  Jörg: {groups: [north], goals: {drink: {want: self.ale > 3}}}
  archer: {count: 40, groups: [north], goals: {leave: {want: gate.open}}}
  cook: {count: 40, groups: [south]}
"""


def load(daemon, *arguments):
    return json.loads(daemon.affect(*arguments, "--json"))


def worlds(daemon):
    return [world["name"] for world in load(daemon, "worlds").get("worlds", [])]


def write(daemon, text, name="fort.yaml"):
    path = daemon.folder / name
    path.write_text(text, "utf-8")
    return path


def test_a_load_is_spread_over_several_worlds(daemon):
    several = ["load", "--workload", "deeds", "--worlds", 5, "--characters", 30, "--seconds", 0.3]
    assert load(daemon, *several)["events"] and worlds(daemon) == []
    assert load(daemon, *several, "--keep")["worlds"] == 5
    daemon.affect("sync")
    stored = daemon.sql("SELECT * FROM worlds")
    assert len(stored) == 5 and all(world["commands"] > 1 for world in stored)
    assert "leave out --worlds" in daemon.run(*TOWN, "--worlds", 2).stderr


def test_the_town_has_witnesses_gossip_facts_and_subscribers(daemon):
    result = load(daemon, *SMALL_TOWN, "--seconds", 1, "--rate", 3200, "--keep")
    assert result["errors"] == 0 and result["updates"] > 0 and result["updates_timed"] > 0
    assert 0 < result["update_p50_ms"] <= result["update_p99_ms"] <= result["update_max_ms"]
    assert result["daemon_cpu_percent"] > 0 and result["daemon_memory_bytes"] > 1 << 20

    family = ["guard1", "baker1", "trader1", "priest1"]
    memories = [(who, m) for who in family for m in load(daemon, "memories", who)["memories"]]
    assert any(memory.get("tellers") for _, memory in memories)
    assert any(memory["target"] != who and not memory.get("tellers") for who, memory in memories)
    state = load(daemon, "show", "guard1")
    assert sorted(state["groups"]) == ["house1", "street1"]
    assert sorted(goal["name"] for goal in state["goals"]) == ["live_in_peace", "stay_well"]
    assert min(daemon.number(f"{who}.health") for who in family) < 100


def test_markers_are_not_counted_as_events(daemon):
    arguments = ["--characters", 50, "--batch", 64, "--seconds", 0.5, "--rate", 6400]
    result = load(daemon, *TOWN, *arguments)
    assert result["updates_timed"] > 0 and result["events"] % 64 == 0
    assert result["events"] + result["unsent"] <= 3200 + 64


@pytest.mark.parametrize("characters", [1, 41])
def test_a_town_may_have_a_street_of_one(daemon, characters):
    assert load(daemon, *TOWN, "--characters", characters, "--seconds", 0.2)["errors"] == 0
    assert not worlds(daemon)


def start_town(daemon, eventually):
    arguments = [*SMALL_TOWN, "--seconds", 60, "--rate", 1600, "--in-flight", 1, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen(daemon.affect_command(*arguments), **pipes)
    eventually(lambda: daemon.run("eval", "guard1.health < 100").stdout == "true\n")
    return process


def test_a_stall_counts_against_the_updates_that_were_due(daemon, eventually):
    process = start_town(daemon, eventually)
    daemon.process.send_signal(signal.SIGSTOP)
    time.sleep(1.5)
    daemon.process.send_signal(signal.SIGCONT)
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    result = json.loads(process.communicate(timeout=60)[0])
    assert result["update_max_ms"] > 1000 and result["errors"] == 0


def test_a_run_outlasts_a_crash_of_the_daemon(daemon, eventually):
    process = start_town(daemon, eventually)
    daemon.kill()
    daemon.start()
    health = daemon.number("guard1.health")
    eventually(lambda: daemon.number("guard1.health") != health)
    process.send_signal(signal.SIGINT)
    assert json.loads(process.communicate(timeout=90)[0])["errors"] == 0
    assert not worlds(daemon)


def with_file_limit(daemon, soft, hard, *arguments):
    return subprocess.run(
        daemon.affect_command(*arguments),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard)),
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_it_raises_its_limit_on_open_files_or_says_why_not(daemon):
    arguments = [*TOWN, "--characters", 500, "--connections", 300, "--in-flight", 1]
    done = with_file_limit(daemon, 64, 400, *arguments, "--seconds", 0.2)
    assert done.returncode == 0, done.stderr
    done = with_file_limit(daemon, 64, 200, *arguments)
    assert done.returncode == 1 and "ulimit -Hn" in done.stderr
    assert not worlds(daemon)


@pytest.mark.parametrize("workload", ["tags", "deeds", "queries", "town", "crowd"])
def test_a_world_file_is_loaded_as_a_private_copy(daemon, workload):
    path = write(daemon, FORT)
    daemon.affect("apply", path, "--allow-expiry")
    before = daemon.affect("digest")
    arguments = ["--workload", workload, "--world-file", path, "--seconds", 0.3, "--batch", 16]
    result = load(daemon, "load", *arguments, "--keep")
    assert result["errors"] == 0 and result["events"] > 0 and result["characters"] == 81
    assert daemon.affect("--world", "fort", "digest") == before
    assert daemon.affect("--world", result["world"], "eval", "king.alive") == "true"
    assert "█" in daemon.affect("--world", result["world"], "list")


def test_a_crowd_is_measured_once_memories_are_full(daemon):
    arguments = ["--workload", "crowd", "--characters", 400, "--seconds", 0.3, "--keep"]
    result = load(daemon, "load", *arguments, "--rate", 1000)
    assert result["errors"] == 0 and result["batch"] == 64
    assert result["memory_bytes_per_character"] == pytest.approx(
        result["daemon_memory_bytes"] / 400
    )
    assert result["written_mb_per_s"] >= 0
    memories = load(daemon, "memories", "guard1")["memories"]
    assert len(memories) == 256 and {len(memory["actor"]) for memory in memories} == {36}
    assert len({memory["actor"] for memory in memories}) > 40


def test_in_a_world_file_the_witnesses_are_of_one_group(daemon):
    path = write(daemon, FORT.replace("count: 40", "count: 39", 1))
    load(daemon, *TOWN, "--world-file", path, "--seconds", 0.3, "--keep")
    targets = {memory["target"] for memory in load(daemon, "memories", "Jörg")["memories"]}
    assert {re.sub(r"\d", "", target) for target in targets} - {"Jörg"} == {"archer"}


@pytest.mark.parametrize(
    "text, message",
    [
        ("characters: {ann: {moood: {}}}", "fort.yaml:1:20: unknown key"),
        ("characters: {ann: {archetype: elf}}", "fort.yaml:1:31:"),
        ("acts: {bow: {}}", "no characters"),
        ("characters: {ann: {}}", "no `acts`"),
    ],
)
def test_a_world_file_that_will_not_do_says_why(daemon, text, message):
    done = daemon.run(*TOWN, "--world-file", write(daemon, text))
    assert (done.returncode, done.stdout) == (1, "") and message in done.stderr
    assert not worlds(daemon)


def test_a_world_file_has_its_own_size(daemon):
    done = daemon.run(*SMALL_TOWN, "--world-file", write(daemon, FORT))
    assert done.returncode == 2 and "leave out --characters" in done.stderr


def test_the_report_stands_alone_and_escapes_names(daemon):
    path, report = write(daemon, FORT, "<script>&\x1b.yaml"), daemon.folder / "report.html"
    printed = daemon.affect(*TOWN, "--world-file", path, "--seconds", 0.5, "--report", report)
    page = report.read_text("utf-8")
    assert "\x1b" not in printed + page
    assert "<script" not in page and "&lt;script&gt;&amp;" in page
    assert not re.search(r"src=|href=|url\(|\b(nan|inf)\b", page)
    assert re.findall(r"<b>(\w+)</b>", page) == ["Throughput", "Latency", "CPU", "Memory", "Disk"]
    assert page.count('<path class="curve') == 10


@pytest.mark.parametrize("name", ["missing/report.html", "/dev/full"])
def test_a_report_that_cannot_be_written_is_an_error(daemon, name):
    done = daemon.run(*SMALL_TOWN, "--seconds", 0.1, "--report", daemon.folder / name)
    assert done.returncode == 1 and "cannot write" in done.stderr
    assert not worlds(daemon)


def test_only_a_terminal_gets_a_progress_line(daemon):
    arguments = [*SMALL_TOWN, "--seconds", 0.5, "--rate", 1600]
    assert daemon.run(*arguments).stderr == ""
    screen, terminal = pty.openpty()
    command = daemon.affect_command(*arguments)
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True, timeout=120)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # How a terminal ends.
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert re.search(rb"\r\d+/0.5 s +\d+ events/s", shown) and shown.endswith(b"\r\x1b[K")
