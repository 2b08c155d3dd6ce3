"""Data folders and backups at rest: damage, --verify, --restore, --read-only and old formats."""

import json
import random
import shutil
import signal
import tarfile
from contextlib import suppress

import pytest
from programs import ROOT
from rig import LONG, Rig, checkpoints_held_up, digests, offline
from village import VILLAGE, cast, deed, move, spawn
from wire import Client, affect, wait


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def back_up(client, path):
    data, size = b"", 1
    while len(data) < size:
        piece = client.ask(backup={"offset": len(data)})
        data, size = data + piece.data, piece.size
    path.write_bytes(data)
    return path


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    for world in ("w", "crypt"):
        client.apply(world, **VILLAGE)
    client.publish(deed("steal", "p1", "baker", seen_by=["watch"]), spawn("wolf"))
    return client


@pytest.fixture
def crashed(daemon, client):
    """Each file and each log holds something that the rest lacks. Returns the worlds' digests."""
    daemon.stop()
    client = Client(daemon.start())
    client.publish(move("wolf", "crypt"))
    client.ask(sync={})
    with checkpoints_held_up(daemon):
        for _ in range(3):
            client.publish(deed("gift", "p2", "miller"), wait(1))
        expected = digests(daemon)
        daemon.kill()
        shutil.copytree(daemon.data, daemon.folder / "crashed")  # Closing would empty the log.
    shutil.rmtree(daemon.data)
    (daemon.folder / "crashed").rename(daemon.data)
    return expected


def harms(data, dice, count):
    """Most of a page is empty, so flips aim at the bytes that are not."""
    used = [at for at, byte in enumerate(data) if byte]
    for _ in range(count):
        at, damaged = dice.choice(used), bytearray(data)
        how = dice.choice(["a flip"] * 4 + ["a cut", "a lost page"])
        if how == "a flip":
            damaged[at] ^= 1 << dice.randrange(8)
        elif how == "a cut":
            del damaged[at:]
        else:
            page = slice(at // 4096 * 4096, at // 4096 * 4096 + 4096)
            damaged[page] = bytes(len(damaged[page]))
        yield f"{how} at {at}", damaged


def served_or_named(daemon):
    """The digests, or None if it gave up and named a file."""
    found = None
    if daemon.try_start():
        with suppress(ConnectionError):
            found = digests(daemon)
    if found is None:
        assert daemon.process.wait(60) == 1 and ".db: " in daemon.log.read_text(errors="replace")
    assert daemon.end() in (1, -signal.SIGKILL)
    return found


@pytest.mark.parametrize("file", ["state.db", "state.db-wal", "journal.db", "journal.db-wal"])
def test_damage_is_named_or_changes_no_world(daemon, crashed, tmp_path, file):
    named = 0
    for harm, data in harms(
        (daemon.data / file).read_bytes(), random.Random(1), 500 if LONG else 20
    ):
        copy = Rig(tmp_path / "copy")
        shutil.copytree(daemon.data, copy.data)
        (copy.data / file).write_bytes(data)
        verified = offline(copy.data, "--verify")
        assert verified.returncode == 0 or ".db: " in verified.stderr, harm
        found = served_or_named(copy)
        assert found in (None, crashed), harm
        assert found or verified.returncode == 1, (harm, copy.log.read_text())
        named += verified.returncode
        shutil.rmtree(copy.folder)
    print(f"{file}: {named} named")
    assert named


def test_a_lost_log_is_named_and_can_be_given_up(daemon, crashed):
    with (daemon.data / "journal.db-wal").open("r+b") as log:
        log.truncate(log.seek(0, 2) - 1)
    assert "delete journal.db-head" in offline(daemon.data, "--verify").stderr
    (daemon.data / "journal.db-head").unlink()
    assert Client(daemon.start()).worlds()["w"].time_ms == 2


@pytest.mark.skipif(not LONG, reason="a long form")
def test_a_log_that_is_only_its_header_is_no_damage(daemon, client):
    client.ask(sync={})
    header = (daemon.data / "state.db-wal").read_bytes()[:32]
    daemon.stop()
    (daemon.data / "state.db-wal").write_bytes(header)
    (daemon.data / "state.db-shm").write_bytes(bytes(32768))
    before = files(daemon.data)
    assert "is whole: 2 worlds, 7 characters" in offline(daemon.data, "--verify").stdout
    assert files(daemon.data) == before


@pytest.mark.parametrize("source", ["crashed", "stopped", "backup"])
def test_verify_and_read_only_change_no_byte(daemon, crashed, tmp_path, source):
    data = folder = daemon.data
    if source != "crashed":
        folder = tmp_path / "50% ?#é"
        folder.mkdir()
        data = back_up(Client(daemon.start()), folder / "backup")
        daemon.stop()
    if source == "stopped":
        data = folder = daemon.data
    before = files(folder)
    assert "is whole: 2 worlds, 7 characters" in offline(data, "--verify").stdout
    with Rig(tmp_path / "reader", "--read-only", data=data) as reader:
        assert digests(reader) == crashed
        client = Client(reader)
        for request in ({"publish": {}}, {"drop_world": {}}, {"sync": {}}, {"apply": {}}):
            assert client.call(**request).error.code == affect.CODE_DENIED
        client.ask(world="trial", apply={"from": "w", "definition": {"saved": False}})
        client.publish(deed("gift", "p1", "baker"), world="trial")
    assert files(folder) == before


def test_read_only_ends_visits_in_memory(daemon, client, tmp_path, eventually):
    client.apply("dream", saved=False)
    client.publish(move("wolf", "dream"))
    daemon.stop()
    before = files(daemon.data)
    with Rig(tmp_path / "reader", "--read-only", data=daemon.data) as reader:
        client = Client(reader)
        eventually(lambda: "wolf" in cast(client))
    assert files(daemon.data) == before


def test_backups_under_load_restore_with_each_traveller_in_one_place(
    daemon, client, tmp_path, eventually
):
    wolves, places = [f"wolf{n}" for n in range(20)], ["w", "crypt"]
    client.publish(*map(spawn, wolves), {"apply": {"characters": {"extra": {"count": 5000}}}})
    operator, dice = Client(daemon), random.Random(1)
    for turn in range(40 if LONG else 4):
        acknowledged = client.worlds()["w"].time_ms
        sent = []
        for wolf in dice.choices(wolves, k=300):
            dice.shuffle(places)
            events = [move(wolf, places[1]), wait(1)]
            sent.append(client.send(world=places[0], publish={"events": events}))
        backup = back_up(operator, tmp_path / "backup")
        assert all(client.reply(each).HasField("published") for each in sent)
        restored = Rig(tmp_path / f"restored{turn}")
        assert offline(restored.data, "--restore", backup).returncode == 0
        with restored:
            reader = Client(restored)
            eventually(lambda: sum(w.characters for w in reader.worlds().values()) >= 5027)
            reader.ask(sync={})
            found = [
                s.name for w in places for s in reader.ask(world=w, list={"limit": 9000}).characters
            ]
            assert sorted(name for name in found if name in wolves) == sorted(wolves)
            assert reader.worlds()["w"].time_ms >= acknowledged


def test_restore_replaces_data_only_when_asked_and_only_with_a_whole_backup(
    daemon, client, tmp_path
):
    backup, expected = back_up(client, tmp_path / "backup"), digests(daemon)
    client.publish(wait(1))
    assert "another affectd" in offline(daemon.data, "--restore", backup, "--overwrite").stderr
    daemon.stop()
    before, cut = files(daemon.data), tmp_path / "cut"
    cut.write_bytes(backup.read_bytes()[:-4096])
    shutil.copytree(daemon.data, tmp_path / "folder")
    for options, says in [
        ([backup], "holds data already"),
        ([cut, "--overwrite"], "cut: "),
        ([tmp_path / "nothing", "--overwrite"], "cannot open"),
        ([tmp_path / "folder", "--overwrite"], "is a folder"),
        ([tmp_path / "folder" / "state.db", "--overwrite"], "is no backup"),
    ]:
        done = offline(daemon.data, "--restore", *options)
        assert done.returncode and says in done.stderr
        assert files(daemon.data) == before
    assert offline(daemon.data, "--restore", backup, "--overwrite").returncode == 0
    assert digests(daemon.start()) == expected


@pytest.mark.parametrize("version", [1])
def test_a_folder_of_each_format_opens_whole(tmp_path, eventually, version):
    """make_format_sample.py makes the sample."""
    with tarfile.open(ROOT / "tests" / "faults" / f"format-{version}.tar.xz") as sample:
        sample.extractall(tmp_path)
    expected, daemon = json.loads((tmp_path / "expected.json").read_text()), Rig(tmp_path)
    assert "is whole" in offline(daemon.data, "--verify").stdout
    secret = offline(daemon.data, "--create-token", "new").stdout.strip()
    for log in ("replayed 2 commands", "replayed 0 commands"):
        with daemon:
            client = Client(daemon, greet=False)
            client.ask(hello={"version": 1, "client_id": "game", "token": secret})
            eventually(lambda: "traveller" in cast(client))
            assert client.values(*expected) == pytest.approx(list(expected.values()), abs=1e-6)
            assert [token.name for token in client.ask(list_tokens={}).tokens] == ["old", "new"]
            assert client.ask(ticket={"number": 1, "age_ms": 1}, publish={}).repeated
            client.ask(sync={})
            assert len(daemon.sql("SELECT * FROM characters")) == len(cast(client))
        assert log in daemon.log.read_text()


def test_a_restore_names_the_worlds_that_it_deletes(daemon, tmp_path):
    daemon.apply("{world: old}")
    daemon.apply("{world: dropped}")
    daemon.affect("backup", tmp_path / "backup")
    daemon.affect("sync")
    with checkpoints_held_up(daemon):
        daemon.apply("{world: journalled}")
        daemon.affect("drop", "dropped", "--yes")
        daemon.kill()
    lines = offline(
        daemon.data, "--restore", tmp_path / "backup", "--overwrite"
    ).stderr.splitlines()
    assert [line.split('"')[1] for line in lines if "deleted" in line] == ["old", "journalled"]
