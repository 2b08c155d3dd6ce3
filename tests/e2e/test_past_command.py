"""The command's verbs for a world's past: save, restore, --at, history, rewind and replay."""

import json
import re
import time
from xml.etree import ElementTree

import pytest
from programs import ROOT, affectd
from village import large_world

VILLAGE = ROOT / "deploy/scenes/village.yaml"
THEFT = "{act: steal, by: p1, to: baker, seen_by: mia, id: theft}"
MILDER = "acts: {steal: {like: steal, effect: -0.2}}\n"


@pytest.fixture
def village(daemon, desk):
    """p1 robs the baker at 10m, p2 insults him at 20m, and it is now 30m."""
    desk.environment["AFFECT_SERVER"] = daemon.address
    desk.run("apply", VILLAGE)
    desk.run("send", "{wait: 10m}", THEFT, "{wait: 10m}")
    desk.run("send", "{act: insult, by: p2, to: baker}")
    desk.run("send", "{wait: 10m}")
    return desk


def printed(desk, *arguments):
    return json.loads(desk.out("--json", *arguments))


def worlds(desk):
    return {world["name"]: world for world in printed(desk, "worlds")["worlds"]}


def test_a_save_comes_back_under_any_name_and_replaces_only_if_asked(village):
    digest = village.out("digest")
    assert "village at 0:30:00.000" in village.out("save", "v.save")
    assert "--overwrite" in village.failure("save", "v.save")
    village.run("send", "{remove: mia}", "{wait: 1h}")
    later = village.out("digest")

    assert "village" in village.failure("restore", "v.save")
    assert village.out("digest") == later
    replaced = village.out("restore", "v.save", "--replace")
    assert replaced == "restored village from 1:30:00.000 to 0:30:00.000: 6 characters\n"
    assert village.out("digest") == digest
    village.run("rewind", "--undo", "--yes")
    assert village.out("digest") == later

    assert printed(village, "restore", "v.save", "--as", "copy")["created"]
    assert village.out("digest", "--world", "copy") == digest


def test_a_save_of_several_pieces_goes_both_ways(daemon, desk):
    desk.environment["AFFECT_SERVER"] = daemon.address
    desk.run("apply", desk.write("large.json", large_world()))
    assert printed(desk, "save", "large.save")["bytes"] > 4 << 20
    desk.run("restore", "large.save", "--as", "copy")
    assert desk.out("digest", "--world", "copy") == desk.out("digest", "--world", "large")


def test_a_bad_file_is_named_and_changes_nothing(village):
    village.run("save", "v.save")
    whole = (village.folder / "v.save").read_bytes()
    for content, cause in [
        (b"", "no save"),
        (b"world: village\n", "no save"),
        (whole[:18], "cut short"),
        (whole[:-20], "cut"),
        (whole[:12] + b"\xff" * 4 + whole[16:], "damaged"),
        (whole[:-40] + bytes([whole[-40] ^ 1]) + whole[-39:], "damaged"),
        (whole[:8] + b"\x63" + whole[9:], "newer"),
    ]:
        (village.folder / "bad.save").write_bytes(content)
        errors = village.failure("restore", "bad.save", "--as", "copy")
        assert "bad.save" in errors and cause in errors
    assert "No such file" in village.failure("restore", "missing.save")
    assert list(worlds(village)) == ["village"]


def test_only_as_says_where_a_restore_goes(village):
    village.run("save", "v.save")
    village.run("instance", "staging", "--from", "village")
    assert "--as" in village.failure("restore", "v.save", "--world", "staging", "--replace")
    village.environment["AFFECT_WORLD"] = "staging"
    assert "AFFECT_WORLD" in village.failure("restore", "v.save", "--replace")
    village.run("drop", "village", "--yes")
    assert village.out("restore", "v.save").startswith("restored village at")
    assert worlds(village)["staging"]["time_ms"] == 0


def test_one_world_comes_out_of_a_whole_backup(village):
    digest = village.out("digest")
    village.run("backup", "one.backup")
    village.run("instance", "inn", "--from", "village")
    village.run("backup", "two.backup")
    village.environment["AFFECT_WORLD"] = "inn"
    for options in [], ["--world", "nowhere"]:
        errors = village.failure("restore", "two.backup", "--as", "copy", *options)
        assert "inn" in errors and "village" in errors
    village.run("restore", "one.backup", "--as", "first")
    village.run("restore", "two.backup", "--world", "village", "--as", "second")
    assert [village.out("digest", "--world", name) for name in ("first", "second")] == [digest] * 2


def test_each_reading_verb_says_at_a_time_what_it_said_then(village):
    readings = [
        ["eval", "opinion(baker, p1)"],
        ["show", "baker", "p1"],
        ["why", "baker", "p1"],
        ["memories", "baker", "--since", "25m"],
        ["describe", "baker", "p1"],
        ["list", "--toward", "p1"],
        ["export", "--cast"],
        ["digest"],
    ]
    then = [village.out(*reading) for reading in readings]
    village.run("send", "{wait: 1h}", "{retract: theft}", "{apply: {outputs: {tax: '2'}}}")
    for reading, answer in zip(readings, then):
        assert village.out(*reading, "--at", "-1h") == answer != village.out(*reading), reading

    village.run("save", "then.save", "--at", "30m")
    village.run("restore", "then.save", "--as", "saved")
    village.run("instance", "fork", "--from", "village", "--at", "-1h")
    for name in "saved", "fork":
        assert village.out("--world", name, *readings[1]) == then[1]


def test_a_time_may_be_written_as_it_is_printed(village):
    def time_of(*words):
        return printed(village, "save", "v.save", "--overwrite", "--at", *words)["time_ms"]

    village.run("send", "{wait: 2d}")
    assert time_of("90s") == time_of("0:01:30") == time_of("1m 30s") == 90_000
    assert time_of("1d 1:00:01.25") == time_of("1d", "1:00:01.250") == 90_001_250
    assert time_of("-2d") == 1_800_000
    for wrong in "", "-", "10", "soon", "0:61:00", "1:00", "1 0m", "--1h":
        assert "--at is" in village.failure("digest", "--at", wrong, status=2)
    for absent in "-3d", "3d":
        village.failure("digest", "--at", absent)


def test_history_tells_what_befell_a_character_and_what_a_player_did(village):
    baker = village.out("history", "baker")
    assert re.search(
        r"0:10:00.000 +\d+  p1 stole from Tom.*\n +anger 0.00 → 0.46.*opinion of p1 \+0.00 → -0.31",
        baker,
    )
    assert "p2 insulted" in baker
    for narrower in ["baker", "p1"], ["p1"], ["baker", "--until", "-15m"]:
        told = village.out("history", *narrower)
        assert "p1 stole" in told and "p2" not in told
    for later in ["--since", "15m"], ["--since", "0:12:00"], ["--limit", "1"]:
        told = village.out("history", "baker", *later)
        assert "p2 insulted" in told and "p1" not in told
    assert "the last 1" in told
    assert "nothing happened" in village.out("history", "baker", "--since", "1m")
    for misspelt in ["bakr"], ["baker", "bakr"]:
        assert '"bakr"' in village.failure("history", *misspelt)
    village.run("history", "baker", "hermit")


def test_a_rename_moves_no_opinion_in_a_history(village):
    village.run("send", "{rename: p1, to: kay}")
    for names in ["baker"], ["baker", "p1"], ["p1", "baker"], ["baker", "kay"], ["kay", "baker"]:
        told = village.out("history", *names, "--since", "1m")
        assert "p1 was changed to kay" in told and "opinion" not in told


def test_history_shows_the_apply_that_removed_a_character(village):
    fewer = re.sub(r"  hermit:.*\n", "", VILLAGE.read_text("utf-8"))
    village.run("apply", village.write("fewer.yaml", fewer), "--allow-drop")
    assert re.search(r"was changed.\n +present → removed", village.out("history", "hermit"))
    assert "removed" not in village.out("history", "baker")


def test_a_fork_of_the_past_takes_no_copy_from_the_present(village):
    arguments = "instance", "then", "--from", "village", "--at", "5m", "--copy", "mia"
    assert "--at" in village.failure(*arguments, status=2)
    assert list(worlds(village)) == ["village"]


def test_history_says_when_it_begins_later_than_asked(village):
    assert not village.run("history", "baker")[1]
    village.run("save", "v.save")
    village.run("restore", "v.save", "--as", "copy")
    assert "begins at 0:30:00.000" in village.run("history", "--world", "copy", "baker")[1]
    assert re.search(
        r"copy .* from 0:30:00.000\nvillage .* from 0:00:00.000", village.out("worlds")
    )
    assert re.search(r"history +[\d.]+ of [\d.]+ MiB, kept for \d", village.out("status"))


def test_history_is_drawn_with_names_as_text(village):
    village.run("send", '{act: insult, by: "<b>&", to: baker}', "{wait: 30s}")
    village.run("send", "{die: baker}", "{wait: 30s}")
    for names, expected in [
        (["baker", "<b>&"], {"anger", "pleasure", "dead", "opinion of <b>&", "0:30:00"}),
        (["<b>&"], {"The history of <b>&", "0:30:00"}),
    ]:
        village.run("history", *names, "--since", "5m", "--svg", "h.svg")
        texts = set(ElementTree.parse(village.folder / "h.svg").getroot().itertext())
        assert expected <= texts and any("insulted Tom" in text for text in texts)
    assert "cannot write" in village.failure("history", "baker", "--svg", "no/h.svg")


def test_a_rewind_needs_yes_and_can_be_undone(village):
    present, earlier = village.out("digest"), village.out("digest", "--at", "15m")
    out, errors = village.run("rewind", "--to", "15m", status=1)
    assert "would take village from 0:30:00.000 to 0:15:00.000" in out and "--yes" in errors
    assert village.out("digest") == present
    village.run("rewind", "--to", "-15m", "--yes")
    assert village.out("digest") == earlier
    village.run("rewind", "--undo", "--yes")
    assert village.out("digest") == present
    for wrong in [], ["--undo", "--to", "1m"], ["--before", "x"], ["--before", "0"]:
        village.failure("rewind", "--yes", *wrong, status=2)


def test_a_rewind_goes_to_just_before_a_command_that_history_names(village):
    [insult] = printed(village, "history", "p2")["entries"]
    assert printed(village, "rewind", "--before", insult["command"], "--yes")["time_ms"] == 1200_000
    answers = village.out("eval", "opinion(baker, p1) < 0", "opinion(baker, p2)")
    assert answers.split() == ["true", "0"]


def test_a_watch_starts_over_after_a_rewind(village):
    watch = village.start("watch", "--when", "opinion(baker, p1) < 0", "--count", "2")
    try:
        assert watch.stdout.readline().split() == ["0:30:00.000", "true"]
        village.run("rewind", "--to", "5m", "--yes")
        assert watch.communicate(timeout=60)[0].split() == ["0:05:00.000", "false"]
    finally:
        watch.kill()


def replay(desk, since, change, *options):
    desk.write("changed.yaml", VILLAGE.read_text("utf-8") + change)
    return printed(desk, "replay", "--since", since, "--against", "changed.yaml", *options)


def test_replay_starts_from_the_real_memories_and_leaves_the_world_alone(village):
    village.run("send", "{wait: 1m}", "{tell: theft, by: mia, to: guard}", "{wait: 1m}")
    village.run("send", "{act: steal, by: p1, to: miller}", "{wait: 1m}")
    digest = village.out("digest")
    opinion = float(village.out("eval", "--at", "32m", "opinion(miller, p1)"))
    assert replay(village, "5m", "") == {"steps": [], "differences": []}

    found = replay(village, "5m", MILDER, "--every", "1s")["differences"]
    opinions = {each["who"]: each for each in found if each["what"] == "opinion"}
    assert opinions["miller"]["before"] == f"{opinion:+.2f}"
    assert opinions["miller"]["time_ms"] == 32 * 60_000
    assert village.out("digest") == digest and list(worlds(village)) == ["village"]


def test_replay_takes_in_the_first_instant_of_its_span_and_of_the_history(village):
    assert replay(village, "0:10:00", MILDER)["differences"]
    assert not replay(village, "0:10:00.001", MILDER, "--threshold", "0.1")["differences"]
    village.run("instance", "young", "--from", "village")
    village.environment["AFFECT_WORLD"] = "young"
    village.run("send", THEFT)
    assert replay(village, "1h", MILDER)["differences"]
    assert not replay(village, "1h", "")["differences"]


def test_replay_keeps_the_change_through_an_apply_and_gets_past_travellers(village):
    steal = "acts: {steal: {like: steal, effect: -0.6}}\n"
    village.run("instance", "crypt", "--from", "village", "--without-cast")
    village.environment["AFFECT_WORLD"] = "village"
    village.run("apply", village.write("village.yaml", VILLAGE.read_text("utf-8") + steal))
    village.run("send", "{move: hermit, to_world: crypt}")
    village.run("send", "--world", "crypt", "{move: hermit, to_world: village}")
    village.run("instance", "cave", "--from", "village", "--copy", "mia")
    village.run("send", "--world", "cave", "{act: insult, by: p3, to: mia}")
    village.run("drop", "cave", "--yes")
    village.run("send", "{act: steal, by: p3, to: hermit}")
    village.write("changed.yaml", VILLAGE.read_text("utf-8") + MILDER)
    out, errors = village.run("replay", "--since", "1m", "--against", "changed.yaml")
    assert re.search(r"hermit +opinion +p3", out) and "2 arrivals" in errors


def test_replay_gives_the_time_of_a_step_that_the_change_refuses(village):
    village.run("send", "{apply: {characters: {cat: {}}}}", "{wait: 1m}", "{remove: cat}")
    [step] = replay(village, "10s", "")["steps"]
    assert (step["time_ms"], step["refused"]) == (31 * 60_000, "after") and "cat" in step["message"]


def test_replay_of_a_running_clock_is_exact(daemon, desk):
    desk.environment["AFFECT_SERVER"] = daemon.address
    desk.write("live.yaml", VILLAGE.read_text("utf-8").replace("manual", "realtime"))
    desk.run("apply", "live.yaml")
    desk.run("send", THEFT, "{clock: {scale: 1000}}", "{wait: 1m}")
    time.sleep(0.05)
    desk.run("send", "{act: insult, by: p2, to: baker}")
    told = desk.out("replay", "--since", "0:00:59", "--against", "live.yaml", "--threshold", "0")
    assert told == "nothing differs\n"


def test_an_offline_restore_says_what_to_do_with_a_save(daemon, tmp_path):
    daemon.apply("{world: w}")
    daemon.affect("save", tmp_path / "w.save")
    done = affectd("--data", tmp_path / "other", "--restore", tmp_path / "w.save")
    assert done.returncode == 2 and "use `affect restore`" in done.stderr
