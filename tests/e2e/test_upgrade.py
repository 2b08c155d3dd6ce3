"""What a released format stored opens whole. make_upgrade_samples.py made the samples."""

import itertools
import shutil
import sqlite3
from contextlib import closing

import pytest
from inventory import answer, greeted, memories
from rig import LONG, Rig, offline
from samples import CAFE, INES, JOSE, NOEL, RENE, ZOE, Samples
from test_folders import files
from village import cast, deed


def daemon_on(samples, folder, sample, *options, **fault):
    daemon = Rig(folder, *options, **fault)
    if sample == "backup":
        assert offline(daemon.data, "--restore", samples.folder / sample).returncode == 0
    else:
        shutil.copytree(samples.folder / sample, daemon.data)
    return daemon


@pytest.fixture
def samples(tmp_path):
    return Samples(tmp_path)


def format_of(daemon):
    with closing(sqlite3.connect(daemon.data / "state.db")) as state:
        return state.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("sample", ["stopped", "crashed", "backup"])
def test_it_opens_whole_and_is_upgraded_once(samples, tmp_path, sample):
    daemon = daemon_on(samples, tmp_path, sample)
    for _ in range(2):
        with daemon:
            samples.assert_whole(daemon)
            client = samples.admin(daemon)
            assert client.ask(ticket={"number": 2, "age_ms": 1}, publish={}).repeated
            client.ask(sync={})
            shown = daemon.sql("SELECT name FROM characters WHERE world = 'w' ORDER BY name")
            assert [row["name"] for row in shown] == cast(client)
    log = daemon.log.read_text()
    assert format_of(daemon) > 1
    assert log.count("upgraded the data folder from format 1") == 1
    assert ("replayed 9 commands under newer rules" in log) == (sample == "crashed")
    assert "replayed" not in log.split("upgraded the data folder")[1].split("stopping")[0]
    assert not any(b"fan299" in content for content in files(daemon.data).values())


@pytest.mark.parametrize("sample", ["stopped", "crashed", "backup"])
def test_reading_it_changes_no_byte(samples, tmp_path, sample):
    path = samples.folder / sample

    def stored():
        return files(path) if path.is_dir() else path.read_bytes()

    before = stored()
    assert "is whole: 5 worlds" in offline(path, "--verify").stdout
    with Rig(tmp_path, "--read-only", data=path) as reader:
        samples.assert_whole(reader)
    after = stored()
    if sample == "crashed":
        after = {name: after[name] for name in before}  # SQLite adds its index of the log.
    assert after == before


@pytest.mark.parametrize("kind, stride", [("power", 19), ("write", 47), ("sync", 2)])
def test_a_fault_at_any_step_of_an_upgrade_loses_nothing(samples, tmp_path, kind, stride):
    left_in = set()
    for nth in itertools.count(1, 1 if LONG else stride):
        daemon = daemon_on(samples, tmp_path / str(nth), "crashed", FAULT=f"{kind} {nth}")
        is_past_the_upgrade = daemon.try_start()
        daemon.end()
        with Rig(daemon.folder) as again:
            samples.assert_whole(again)
        logs = daemon.log.read_text().partition("fault\n")
        left_in.add("format 1" if "upgraded the data folder" in logs[2] else "the present format")
        shutil.rmtree(daemon.folder)
        if is_past_the_upgrade:
            break
    assert len(left_in) == 2


def test_a_full_disk_leaves_the_folder_as_it_was(samples, tmp_path):
    (tmp_path / "full").write_text("/state.db-wal 0")
    daemon = daemon_on(samples, tmp_path, "stopped", FAULT_FULL=str(tmp_path / "full"))
    assert not daemon.try_start() and daemon.process.wait() == 1
    assert "full" in daemon.log.read_text() and format_of(daemon) == 1
    with Rig(tmp_path) as again:
        samples.assert_whole(again)


def test_a_view_of_ones_own_is_kept(samples, tmp_path):
    daemon = daemon_on(samples, tmp_path, "stopped")
    with closing(sqlite3.connect(daemon.data / "state.db")) as state:
        state.execute("CREATE VIEW mine AS SELECT count(*) AS worlds FROM worlds")
    with daemon:
        assert daemon.sql("SELECT * FROM mine") == [{"worlds": 5}]


def test_names_in_two_spellings_become_one_and_nobody_is_lost(samples, tmp_path, eventually):
    with daemon_on(samples, tmp_path, "crashed") as daemon:
        client = greeted(daemon, samples.secrets["waiter"])
        client.world, second = CAFE[0], f"{RENE[0]} (2)"
        everyone = sorted(["ann", "bob", ZOE[0], INES[0], NOEL[0], RENE[0], second])
        eventually(lambda: cast(client, CAFE[1]) == everyone)

        def deeds(who):
            return sorted((m[2], m[3], m[4]) for m in memories(client, CAFE[0], who))

        assert deeds("ann") == [("gift", JOSE[0], "ann"), ("steal", JOSE[0], "ann")]
        assert deeds(ZOE[0]) == [("steal", JOSE[0], ZOE[0]), ("steal", JOSE[0], "ann")]
        assert deeds(NOEL[0]) == [("gift", JOSE[0], NOEL[0]), ("steal", JOSE[0], NOEL[0])]
        assert deeds("bob") == [("gift", JOSE[0], "bob"), ("steal", "p2", INES[0])]
        assert deeds(INES[0]) == [("gift", "p2", INES[0])]
        assert deeds(RENE[0]) == [("gift", "p1", RENE[0])]
        assert deeds(second) == [("steal", "p1", second)]
        groups = answer(client, CAFE[0], groups=True).groups.groups
        assert {group.name: group.members for group in groups} == {"watch": 1, "bandits": 1}
        authored = ["z(ann, p1)", f'opinion("{NOEL[1]}", "{ZOE[1]}")']
        assert client.values(*authored) == pytest.approx([0.5, -0.5])
        client.publish({"retract": CAFE[0]}, deed("gift", "p9", ZOE[1]))
        assert deeds("ann") == [("gift", JOSE[0], "ann")]
        samples.admin(daemon).publish({"erase": JOSE[0]}, world=CAFE[0])
        assert not any(b"Jos" in content for content in files(daemon.data).values())
    assert f'one is now "{second}"' in daemon.log.read_text()
