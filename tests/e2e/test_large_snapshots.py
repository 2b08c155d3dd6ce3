"""A large snapshot is written once, into a file of its own, and holds up no other world."""

import pytest
from rig import Rig, digests, offline
from village import deed
from wire import Client

NAME = "zorblax"
CAST = 4000
ACTORS = 60


def files(daemon):
    return sorted(daemon.data.glob("snapshot-*.db"))


def insult(by, to):
    return deed("insult", by, to)


def crowd(daemon):
    client = Client(daemon)
    extras = {"extra": {"count": CAST, "groups": ["all"]}}
    client.apply(include=["standard_acts"], groups={"all": {}}, characters=extras)
    client.publish(insult(NAME, "all"), *[insult(f"p{n}", "all") for n in range(ACTORS)])
    return client


def snapshot(client):
    """An erase waits for a snapshot, and not for all the views' rows as a sync would."""
    assert not client.publish({"erase": "nobody"}).erase_pending


@pytest.fixture
def client(daemon):
    client = crowd(daemon)
    snapshot(client)
    assert len(files(daemon)) == 1
    yield client
    if daemon.process:
        daemon.kill()


def assert_survives_a_kill(daemon):
    expected = digests(daemon)
    daemon.kill()
    assert offline(daemon.data, "--verify").returncode == 0
    assert digests(daemon.start()) == expected


def test_small_changes_lie_on_top_and_a_large_one_replaces_the_file(daemon, client):
    (first,) = files(daemon)
    before = first.read_bytes()
    client.publish(insult("newcomer", "extra7"), {"remove": "extra9"})
    snapshot(client)
    assert files(daemon) == [first] and first.read_bytes() == before
    assert_survives_a_kill(daemon)

    client = Client(daemon)
    client.publish(insult("newcomer", "extra8"))
    snapshot(client)
    assert files(daemon) == [first]
    client.publish(insult("stranger", "all"))
    snapshot(client)
    assert len(files(daemon)) == 1 and not first.exists()
    inside = daemon.sql("SELECT sum(length(content)) AS bytes FROM stored_records")[0]["bytes"]
    assert inside < len(before) / 100
    assert_survives_a_kill(daemon)


def test_the_views_show_what_lies_in_a_file(daemon, client):
    client.ask(sync={})
    rows = daemon.sql("SELECT count(*) AS n FROM memories WHERE actor = ?", NAME)
    assert rows == [{"n": CAST}]


def test_an_erase_leaves_the_name_in_no_file(daemon, client):
    assert not client.publish({"erase": NAME}).erase_pending
    assert [path for path in daemon.data.iterdir() if NAME.encode() in path.read_bytes()] == []
    assert_survives_a_kill(daemon)


def test_files_go_with_their_world_or_with_most_of_its_cast(daemon, client, eventually):
    client.publish(*[{"remove": f"extra{n}"} for n in range(100, CAST + 1)])
    eventually(lambda: not files(daemon))
    client.ask(drop_world={})
    client = crowd(daemon)
    snapshot(client)
    assert files(daemon)
    client.ask(drop_world={})
    eventually(lambda: not files(daemon))


def test_a_backup_is_still_one_file(daemon, client, tmp_path):
    client.publish(insult("newcomer", "extra7"))
    expected = digests(daemon)
    daemon.affect("backup", tmp_path / "backup")
    daemon.kill()
    assert offline(daemon.data, "--restore", tmp_path / "backup", "--overwrite").returncode == 0
    assert not files(daemon)
    assert digests(daemon.start()) == expected


def test_a_read_only_daemon_reads_them(daemon, client, tmp_path):
    expected = digests(daemon)
    daemon.kill()
    with Rig(tmp_path / "reader", "--read-only", data=daemon.data) as reader:
        assert digests(reader) == expected


@pytest.mark.parametrize("harm", ["missing", "cut", "altered"])
def test_a_damaged_file_is_named_and_nothing_is_deleted(daemon, client, harm):
    daemon.kill()
    (path,) = files(daemon)
    whole = path.read_bytes()
    half = len(whole) // 2
    litter = daemon.data / "snapshot-99.db"
    litter.write_bytes(b"what a crash has left")
    if harm == "missing":
        path.unlink()
    else:
        rest = b"" if harm == "cut" else bytes(100_000) + whole[half:][100_000:]
        path.write_bytes(whole[:half] + rest)
    refused = offline(daemon.data, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0")
    assert refused.returncode == 1 and path.name in refused.stderr and "backup" in refused.stderr
    assert litter.exists()


def test_a_file_that_a_crash_has_left_is_deleted(daemon, client, eventually):
    daemon.kill()
    own = files(daemon)
    (daemon.data / "snapshot-99.db").write_bytes(b"half written")
    daemon.start()
    eventually(lambda: files(daemon) == own)


def test_a_file_without_room_is_written_later(tmp_path, eventually):
    control = tmp_path / "full"
    control.write_text("/snapshot- 0")
    with Rig(tmp_path, FAULT_FULL=str(control)) as rig:
        client = crowd(rig)
        assert "disk is full" in client.call(sync={}).error.message
        control.unlink()
        eventually(lambda: rig.sql("SELECT * FROM stored_files"))
        assert len(files(rig)) == 1
        assert_survives_a_kill(rig)
        rig.kill()


def test_a_small_world_does_not_wait_for_one(tmp_path, eventually):
    control = tmp_path / "stall"
    control.touch()
    with Rig(tmp_path, FAULT_STALL=str(control)) as rig:
        large, small = crowd(rig), Client(rig, world="small")
        waiting = large.send(publish={"events": [{"erase": "nobody"}]})
        eventually(lambda: files(rig))
        small.apply(include=["standard_acts"], characters={"baker": {}})
        small.publish(insult("quux", "baker"))
        small.ask(sync={"only": "small"})
        assert rig.sql("SELECT * FROM memories WHERE world = 'small'")
        assert not small.publish({"erase": "quux"}).erase_pending
        assert not rig.sql("SELECT * FROM stored_files")
        control.unlink()
        assert not large.reply(waiting).published.erase_pending
        assert_survives_a_kill(rig)
        rig.kill()
