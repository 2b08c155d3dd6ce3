"""Backups, and recordings that are played again."""

import json
import os
import re
import resource
import signal
import socket
import stat
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest
from programs import affectd
from village import deed, move, spawn
from web import Web
from wire import Client, wait

WORLD = """
world: w
clock: manual
seed: 3
archetypes:
  villager: {values: {property: 0.6}}
groups:
  watch: {opinions: {bandits: -0.9}}
  bandits: {members: [cutthroat]}
characters:
  baker: {archetype: villager}
  guard: {archetype: villager, groups: [watch], count: 3, vary: 0.3}
acts:
  steal: {effect: -0.6, breaks: property}
  gift: {effect: 0.3}
outputs:
  price: 1 - 0.3 * opinion(self, other)
  hostile: opinion(self, other) < -0.2
  gloom: distress(self) + anger(self)
"""
EVENING = [
    "{act: steal, by: p1, to: baker, seen_by: watch, id: theft}",
    "{wait: 30s}",
    "{act: gift, by: p2, to: baker}",
    "{wait: 10s}",
]


@pytest.fixture
def village(daemon):
    daemon.apply(WORLD)
    return daemon


def leftovers(path):
    return sorted(entry.name for entry in path.parent.glob(f"{path.name}*"))


def restored(daemons, backup):
    daemon = daemons()
    daemon.stop()
    daemon.data = daemon.folder / "restored"
    done = affectd("--data", daemon.data, "--restore", backup)
    assert done.returncode == 0, done.stderr
    return daemon.start()


def test_a_restored_backup_has_the_same_state_and_tokens(village, daemons, tmp_path, monkeypatch):
    backup = tmp_path / "backup"
    monkeypatch.setenv("AFFECT_TOKEN", village.affect("token", "create", "ops", "--role", "admin"))
    village.affect("send", *EVENING)
    size = json.loads(village.affect("backup", backup, "--json"))["bytes"]
    assert (backup.stat().st_size, stat.S_IMODE(backup.stat().st_mode)) == (size, 0o600)
    assert leftovers(backup) == ["backup"]
    copy = restored(daemons, backup)
    assert copy.affect("digest") == village.affect("digest")
    assert "ops" in copy.affect("token", "list")


def test_a_backup_under_load_is_of_one_moment(village, daemons, tmp_path):
    client, digests, done = Client(village), {}, threading.Event()

    def play():
        while not done.is_set() and len(digests) < 20000:
            thefts = [deed("steal", f"p{len(digests) % 50}", "baker", seen_by=["watch"])] * 20
            time_ms = client.publish(*thefts, wait(1)).time_ms
            digests[time_ms] = client.digest()

    digests[0] = client.digest()
    player = threading.Thread(target=play)
    player.start()
    acknowledged = []
    try:
        for n in range(3):
            acknowledged.append(len(digests) - 1)
            village.affect("backup", tmp_path / f"backup{n}")
    finally:
        done.set()
        player.join()
    for n, before in enumerate(acknowledged):
        copy = Client(restored(daemons, tmp_path / f"backup{n}"))
        time_ms = copy.worlds()["w"].time_ms
        assert time_ms >= before and copy.digest() == digests[time_ms]
    assert time_ms


def test_nothing_is_overwritten_unasked(village, tmp_path):
    path = tmp_path / "precious"
    path.write_text("mine")
    for verb in ("backup", "record"):
        done = village.run(verb, path)
        assert (done.returncode, path.read_text()) == (1, "mine") and "--overwrite" in done.stderr
        assert "no plain file" in village.run(verb, tmp_path, "--overwrite").stderr
        assert "No such file" in village.run(verb, tmp_path / "no" / "folder").stderr
    village.affect("backup", path, "--overwrite")
    village.affect("send", *EVENING)
    digest = village.affect("digest")
    village.stop()
    assert "--overwrite" in affectd("--data", village.data, "--restore", path).stderr
    assert village.start().affect("digest") == digest
    village.stop()
    assert affectd("--data", village.data, "--restore", path, "--overwrite").returncode == 0
    assert village.start().number("opinion(baker, p1)") == 0


def with_files_up_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_backup_that_cannot_be_written_leaves_the_old_one(village, tmp_path):
    path = tmp_path / "backup"
    path.write_text("old")
    command = village.affect_command("backup", path, "--overwrite")
    done = subprocess.run(command, preexec_fn=with_files_up_to(999), capture_output=True, text=True)
    assert done.returncode == 1 and "cannot write" in done.stderr
    assert (leftovers(path), path.read_text()) == (["backup"], "old")


@contextmanager
def faulty_way_to(daemon, faults, on_fault=lambda: None):
    """An address for it, whose first connections break after a megabyte from the daemon."""

    def carry(source, target, room):
        with suppress(OSError):
            while room > 0 and (data := source.recv(1 << 16)):
                target.sendall(data)
                room -= len(data)
        if room <= 0:
            on_fault()
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def serve():
        with suppress(OSError):
            for n in range(10):
                near, far = listener.accept()[0], Client(daemon, greet=False).socket
                room = 1 << (20 if n < faults else 40)
                for ends in [(near, far, 1 << 40), (far, near, room)]:
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def town(daemon):
    """Its backup takes several pieces."""
    Client(daemon).apply(characters={"x" * 200: {"count": 8000}})
    return daemon


def test_a_backup_starts_again_after_a_lost_connection(town, daemons, tmp_path):
    with faulty_way_to(town, 1) as address:
        done = town.run("backup", tmp_path / "backup", "--server", address)
    assert done.returncode == 0 and "starting again" in done.stderr
    assert restored(daemons, tmp_path / "backup").affect("digest") == town.affect("digest")


def test_a_backup_that_keeps_losing_its_connection_leaves_no_file(town, tmp_path):
    with faulty_way_to(town, 10) as address:
        done = town.run("backup", tmp_path / "backup", "--server", address)
    assert done.returncode == 1 and "no backup was written" in done.stderr
    assert not leftovers(tmp_path / "backup")


def test_an_interrupted_backup_leaves_no_file(town, tmp_path):
    with faulty_way_to(town, 1, lambda: command.terminate()) as address:
        command = subprocess.Popen(
            town.affect_command("backup", tmp_path / "b", "--server", address)
        )
        assert command.wait(60) == -signal.SIGTERM
    assert not leftovers(tmp_path / "b")


def test_a_file_that_appears_meanwhile_is_not_overwritten(town, tmp_path):
    path = tmp_path / "backup"
    with faulty_way_to(town, 1, lambda: path.write_text("mine")) as address:
        assert "exists" in town.run("backup", path, "--server", address).stderr
    assert (leftovers(path), path.read_text()) == (["backup"], "mine")


@pytest.fixture
def recording(village, tmp_path, eventually):
    """Starts `affect record` at each call, and returns once it is listening."""
    started = []

    def start(*options):
        path = tmp_path / f"recording{len(started)}.yaml"
        command = village.affect_command("--world", "w", "record", path, *options)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        recorder = subprocess.Popen(command, start_new_session=True, **pipes)
        recorder.path = path
        started.append(recorder)
        eventually(lambda: path.exists() or recorder.poll() is not None)
        assert path.exists(), recorder.stderr.read()
        return recorder

    yield start
    for recorder in started:
        recorder.kill()
        recorder.communicate()


def finished(recorder, status=0):
    printed = "".join(recorder.communicate(timeout=60))
    assert recorder.returncode == status, printed
    return printed


def record(village, recording, *steps):
    recorder = recording("--count", len(steps))
    village.affect("--world", "w", "send", *steps)
    finished(recorder)
    return recorder.path


def assert_ends_as_the_world_is(village, path, *expressions):
    with path.open("a") as story:
        for text, value in zip(expressions, Client(village).values(*expressions)):
            story.write(f'- expect: "{text} > {value - 1e-5:f} and {text} < {value + 1e-5:f}"\n')
    village.affect("test", path)


def test_a_recording_plays_to_the_same_end(village, recording):
    recorder = recording("--count", 4)
    village.run("send", EVENING[0], "{act: unknown, by: p1}", *EVENING[1:])
    assert "4 events" in finished(recorder)
    assert stat.S_IMODE(recorder.path.stat().st_mode) == 0o600
    assert "\n40000,guard3," in village.affect("trace", recorder.path, "--every", "10s")
    probes = ["opinion(baker, p1)", "opinion(guard2, p1)", "pleasure(baker)", "anger(baker)"]
    assert_ends_as_the_world_is(village, recorder.path, *probes)


def test_a_count_ends_a_recording_within_a_batch(village, recording):
    recorder = recording("--count", 2, "--json")
    Client(village).publish(*[deed("gift", "p1", "baker")] * 5)
    assert json.loads(finished(recorder)) == {"events": 2, "refused": 0, "inexact": 0}
    assert recorder.path.read_text().count("act: gift") == 2


def test_time_on_a_running_clock_becomes_waits(village, recording):
    village.apply(WORLD.replace("clock: manual", "clock: realtime"))
    recorder, client = recording("--count", 3), Client(village)
    first = client.publish(deed("steal", "p1", "baker"), {"clock": {"scale": 300}})
    client.publish(wait(2000))
    last = client.publish(deed("gift", "p1", "baker"))
    finished(recorder)
    waits = re.findall(r"wait: (\d+)(ms|s|m)", recorder.path.read_text().split("act: steal")[1])
    waited_ms = sum(int(n) * {"ms": 1, "s": 1000, "m": 60000}[unit] for n, unit in waits)
    assert waited_ms == last.time_ms - first.time_ms
    village.affect("test", recorder.path)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_recording_is_a_whole_story(village, recording, ending, eventually):
    recorder = recording()
    village.affect("test", recorder.path)
    village.affect("send", *EVENING)
    if ending == signal.SIGKILL:
        eventually(lambda: "10s" in recorder.path.read_text())
    os.killpg(recorder.pid, ending) if ending == signal.SIGINT else recorder.send_signal(ending)
    finished(recorder, -ending if ending == signal.SIGKILL else 0)
    assert_ends_as_the_world_is(village, recorder.path, "opinion(baker, p2)", "pleasure(baker)")


@pytest.mark.parametrize("cause", ["lost the connection", "dropped"])
def test_a_recording_that_is_cut_off_says_so(village, recording, cause, eventually):
    recorder = recording()
    village.affect("send", *EVENING)
    eventually(lambda: "10s" in recorder.path.read_text())
    village.affect("drop", "w", "--yes") if cause == "dropped" else village.kill()
    assert cause in finished(recorder, 1)
    village.affect("test", recorder.path)


def test_steps_that_rest_on_the_past_or_on_other_worlds_still_play(village, recording):
    village.affect("send", EVENING[0])
    village.affect("instance", "crypt", "--from", "w", "--without-cast")
    recorder = recording("--count", 3)
    Client(village).publish({"retract": "theft"}, move("guard1", "crypt"), wait(5))
    assert "1 marked `refused`" in finished(recorder)
    assert "{remove: guard1}" in recorder.path.read_text()
    village.affect("test", recorder.path)


def test_arrivals_and_applies_are_recorded_with_what_they_lack(village, recording):
    village.affect("instance", "crypt", "--from", "w", "--without-cast")
    crypt = Client(village, world="crypt")
    crypt.publish(spawn("monk", archetype="villager", groups=["watch"]))
    recorder = recording("--count", 4)
    crypt.publish(move("monk", "w"))
    harsher = WORLD.replace("effect: -0.6", "effect: -0.9")
    village.apply(harsher, "--dry-run")
    for world in harsher, harsher, harsher.replace("  gift: {effect: 0.3}\n", ""):
        village.apply(world)
    Client(village).publish(deed("steal", "p1", "baker", seen_by=["watch"]))
    assert "2 after a `note`" in finished(recorder)
    notes = re.findall(r"note: \W*(This \w+ \w+)", recorder.path.read_text())
    assert notes == ["This one arrived", "This replaced the"]
    village.affect("drop", "crypt", "--yes")
    assert_ends_as_the_world_is(village, recorder.path, "opinion(monk, p1)", "anger(baker)")


def test_a_backup_over_http_is_the_whole_file(daemons, village, tmp_path):
    Client(village).apply("big", characters={"c": {"count": 30000}})
    with Web(village).open("/v1/backup", {}) as response:
        assert response.status == 200
        (tmp_path / "copy").write_bytes(response.read())
    assert (tmp_path / "copy").stat().st_size > 2 << 20
    reader = daemons()
    reader.stop()
    assert not affectd(
        "--data", reader.data, "--restore", tmp_path / "copy", "--overwrite"
    ).returncode
    assert Client(reader.start(), world="big").digest() == Client(village, world="big").digest()


def replay(village, path, world, *options):
    changed = path.with_name("changed.yaml")
    changed.write_text(world)
    return village.affect("replay", path, "--against", changed, *options)


def test_what_the_game_did_to_the_cast_makes_no_difference_by_itself(village, recording):
    village.affect(
        "send",
        "{spawn: smith, archetype: villager, groups: [watch], vary: 0.4}",
        "{remove: guard1}",
        "{leave: watch, who: guard2}",
        "{join: bandits, who: p1}",
        "{leave: bandits, who: cutthroat}",
        "{rename: baker, to: cook}",
    )
    path = record(village, recording, *(step.replace("baker", "cook") for step in EVENING))
    assert replay(village, path, WORLD, "--threshold", 0) == "nothing differs"
    assert "smith" in replay(village, path, WORLD.replace("property: 0.6", "property: 0.1"))
    probes = ["anger(smith)", "reproach(smith)", "opinion(guard2, p1)", "opinion(guard3, p1)"]
    assert_ends_as_the_world_is(village, path, *probes, "opinion(smith, cutthroat)")


def test_replay_ranks_what_a_change_would_do(village, recording):
    path = record(village, recording, *EVENING)
    milder = WORLD.replace("effect: -0.6, breaks: property", "effect: -0.05")
    report = json.loads(replay(village, path, milder, "--json"))
    found = {(d["who"], d["what"], d["toward"]): d for d in report["differences"]}
    sizes = [difference["size"] for difference in report["differences"]]
    assert sizes == sorted(sizes, reverse=True) and not report["steps"]
    assert {(what, toward) for who, what, toward in found if who == "baker"} >= {
        ("mood", ""),
        ("dominant", ""),
        ("opinion", "p1"),
        ("output price", "p1"),
        ("output gloom", ""),
    }
    assert ("baker", "output gloom", "p1") not in found
    hostile = found["baker", "output hostile", "p1"]
    assert (hostile["before"], hostile["after"], hostile["size"]) == ("true", "false", 1)
    opinion = float(found["baker", "opinion", "p1"]["before"])
    assert opinion == pytest.approx(village.number("opinion(baker, p1)"), abs=0.01)
    lines = replay(village, path, milder, "--limit", 2).splitlines()
    assert len(lines) == 4 and f"and {len(sizes) - 2} more" in lines[-1]


def test_replay_compares_any_number_of_outputs(village, recording):
    many = WORLD + "".join(f"  extra{n}: {n} + 1\n" for n in range(70))
    village.apply(many)
    report = replay(village, record(village, recording, *EVENING), many.replace("69 + 1", "7"))
    assert report.count("output extra69") == report.count("output") == 4


def test_replay_names_refused_steps_and_missing_characters(village, recording):
    path = record(village, recording, *EVENING)
    poorer = WORLD.replace("  gift: {effect: 0.3}\n", "").replace("count: 3", "count: 2")
    report = json.loads(replay(village, path, poorer, "--json"))
    [step] = report["steps"]
    assert "act: gift" in path.read_text().splitlines()[step["line"] - 1]
    assert step["refused"] == "after" and "gift" in step["message"]
    assert [d["who"] for d in report["differences"] if d["what"] == "cast"] == ["guard3"]
    assert f"{path}:{step['line']}: now refused" in replay(village, path, poorer)


def test_replay_places_a_mistake_in_the_changed_world(village, recording, tmp_path):
    path, changed = record(village, recording, *EVENING), tmp_path / "wrong.yaml"
    changed.write_text("characters:\n  ann: {archetype: nobody}\n")
    done = village.run("replay", path, "--against", changed)
    assert done.returncode == 1 and done.stderr.startswith(f"{changed}:2:")
    assert "no story" in village.run("replay", changed, "--against", changed).stderr
    assert village.run("replay", path).returncode == 2
