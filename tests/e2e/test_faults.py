"""Power cuts, failing writes and allocations, and a disk that fills."""

import itertools
import os
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from rig import LONG, Rig, digests, in_namespace, offline
from village import VILLAGE, deed, move, spawn
from wire import Client, affect, wait


def defining(world):
    return {"world": world, "apply": {"definition": {"clock": "CLOCK_MANUAL", **VILLAGE}}}


def publishing(*events):
    return {"publish": {"events": [*events, wait(1)]}}


STORY = [
    defining("w"),
    defining("crypt"),
    publishing(deed("steal", "zorblax", "baker", seen_by=["watch"]), spawn("wolf")),
    {"sync": {}},
    publishing(deed("gift", "p1", "wolf"), move("wolf", "crypt")),
    publishing({"erase": "zorblax"}),
    {"world": "crypt", "drop_world": {}},
    publishing(deed("gift", "p1", "miller")),
]


def tell(daemon, first=0, age_ms=0):
    """Returns how many of the story's commands have been answered."""
    answered = first
    with suppress(ConnectionError), closing(Client(daemon, "game")) as client:
        for command in STORY[first:]:
            ticket = {"number": answered + 1, "age_ms": age_ms * (answered == first)}
            client.ask(ticket=ticket, **command)
            answered += 1
    return answered


def meet_fault(folder, fault):
    """Returns how far the story got, or None if it ended before the fault was due."""
    daemon, answered = Rig(folder, FAULT=fault), 0
    if daemon.try_start():
        answered = tell(daemon)
        daemon.process.terminate()
    status, log = daemon.process.wait(60), daemon.log.read_text()
    assert status in (0, 1, 77) or "allocation" in fault and status in (255, -signal.SIGABRT), log
    assert status or answered == len(STORY)
    return answered if "fault\n" in log else None


STRIDES = {"power": 23, "write": 37, "sync": 5, "allocation": 59, "sqlite-allocation": 1009}


@pytest.mark.parametrize("kind", STRIDES)
def test_a_fault_at_any_step_loses_nothing_acknowledged(tmp_path, kind):
    with Rig(tmp_path / "undisturbed") as daemon:
        assert tell(daemon) == len(STORY)
        expected = digests(daemon)
    stride = STRIDES[kind] // 40 + 1 if LONG else STRIDES[kind]
    reached = set()
    for nth in itertools.count(1, stride):
        folder = tmp_path / str(nth)
        answered = meet_fault(folder, f"{kind} {nth}")
        if answered is None:
            break
        reached.add(answered)
        with Rig(folder) as daemon:
            assert tell(daemon, answered, age_ms=1) == len(STORY)
            assert digests(daemon) == expected, nth
        shutil.rmtree(folder)
    print(f"{kind}: {nth // stride} faults, in commands {sorted(reached)}")
    assert len(reached) > 2


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, FAULT_FULL=str(tmp_path / "full")) as daemon:
        yield daemon


@pytest.fixture
def client(rig, eventually):
    client = Client(rig, "game")
    client.apply(**VILLAGE)
    client.publish(deed("steal", "zorblax", "baker"))
    client.ask(sync={})
    # The trim that follows would use up one of the syncs that a test leaves to the journal.
    with closing(sqlite3.connect(f"file:{rig.data}/journal.db?mode=ro", uri=True)) as journal:
        eventually(lambda: not journal.execute("SELECT number FROM batches").fetchall())
    return client


@contextmanager
def full(rig, file, syncs_left=0):
    control = Path(rig.fault["FAULT_FULL"])
    control.write_text(f"/{file} {syncs_left}")
    try:
        yield
    finally:
        control.unlink()


def refusing(client):
    return client.ask(status={}).refusing


def assert_disk_is_full(reply):
    assert reply.error.code == affect.CODE_UNAVAILABLE and "disk is full" in reply.error.message


def assert_survives_a_kill(rig):
    expected = digests(rig)
    rig.kill()
    assert offline(rig.data, "--verify").returncode == 0
    assert digests(rig.start()) == expected


def test_a_full_journal_keeps_what_was_applied_and_refuses_the_rest(rig, client, eventually):
    other, command = Client(rig), {"ticket": {"number": 1}, **publishing()}
    with full(rig, "journal.db"):
        held = client.send(**command)
        eventually(lambda: refusing(other))
        assert_disk_is_full(other.call(**publishing()))
        again = Client(rig, "game")
        resent = again.send(**{**command, "ticket": {"number": 1, "age_ms": 1}})
        other.apply("fleeting", saved=False)
        assert other.publish(wait(5), world="fleeting").time_ms == 5
        other.ask(world="fleeting", query={})
        assert client.ask(query={}).time_ms == 1 and not client.unread[held]
    assert client.reply(held).published.time_ms == 1
    assert again.reply(resent).published.repeated
    other.ask(world="fleeting", drop_world={})
    assert other.publish(wait(1)).time_ms == 2
    assert_survives_a_kill(rig)


def test_a_checkpoint_without_room_is_written_later_in_full(rig, client, eventually):
    with full(rig, "state.db"):
        client.publish(spawn("wolf"), {"remove": "guard"})
        assert_disk_is_full(client.call(sync={}))
        assert_disk_is_full(client.call(**publishing()))
        assert client.values("opinion(baker, zorblax) < 0") == [True]
    eventually(lambda: not refusing(client))
    client.ask(sync={})
    assert len(rig.sql("SELECT * FROM characters")) == 3
    assert_survives_a_kill(rig)


def test_it_recovers_from_a_full_checkpoint_that_held_no_world(rig, client, eventually):
    client.publish({"erase": "nobody"})  # The next checkpoint only notes that the purge is done.
    with full(rig, "state.db"):
        assert_disk_is_full(client.call(sync={}))
    eventually(lambda: not refusing(client))


def test_views_without_room_catch_up_later(rig, client):
    with full(rig, "state.db", syncs_left=1):
        client.publish(spawn("wolf"))
        assert_disk_is_full(client.call(sync={}))
        assert len(rig.sql("SELECT * FROM characters")) == 3
        client.publish(spawn("fox"))
    client.ask(sync={})
    assert len(rig.sql("SELECT * FROM characters")) == 5


@pytest.mark.parametrize(
    "file, syncs_left",
    [("state.db", n) for n in (range(6) if LONG else (0, 4))]
    + [("journal.db", n) for n in (range(1, 5) if LONG else (2,))],
)
def test_an_erase_without_room_is_pending_until_there_is(rig, client, eventually, file, syncs_left):
    with full(rig, file, syncs_left):
        assert client.publish({"erase": "zorblax"}).erase_pending
    eventually(lambda: not any(b"zorblax" in path.read_bytes() for path in rig.data.iterdir()))
    eventually(lambda: not refusing(client))
    assert_survives_a_kill(rig)


def test_a_stop_on_a_full_disk_says_so_and_loses_nothing(rig, client, eventually):
    with full(rig, "state.db"):
        client.publish(spawn("wolf"))
        expected = digests(rig)
        client.send(create_token={"name": "ops", "role": "ROLE_ADMIN"})  # It awaits a checkpoint.
        eventually(lambda: "refusing commands" in rig.log.read_text())
        rig.process.terminate()
        assert rig.process.wait(60) == 1 and "last checkpoint" in rig.log.read_text()
    assert digests(rig.start()) == expected


class SmallDisk(Rig):
    """Its data is on a tmpfs that is mounted for it alone."""

    def command(self):
        self.data.mkdir(exist_ok=True)
        return in_namespace('mount -t tmpfs -o size=40m none "$0"', self.data, super().command())

    def outside(self, name):
        return Path(f"/proc/{self.process.pid}/root{self.data}/{name}")


def test_commands_are_refused_while_a_checkpoint_still_fits(tmp_path, eventually):
    with SmallDisk(tmp_path) as daemon:
        client, ballast = Client(daemon), daemon.outside("ballast")
        client.apply(characters={"extra": {"count": 3000}})
        disk = os.statvfs(ballast.parent)
        ballast.write_bytes(bytes(disk.f_bavail * disk.f_frsize - (8 << 20)))
        eventually(lambda: refusing(client))
        assert_disk_is_full(client.call(**publishing()))
        assert_disk_is_full(client.call(backup={}))
        client.publish({"remove": "extra1"})
        eventually(lambda: client.ask(status={}).journal_bytes == 0)
        assert client.worlds()["w"].characters == 2999
        ballast.unlink()
        eventually(lambda: not refusing(client))
        assert client.publish(wait(1)).time_ms == 1


def test_commands_are_taken_again_after_the_large_world_is_dropped(tmp_path, eventually):
    with SmallDisk(tmp_path) as daemon:
        client, ballast = Client(daemon), daemon.outside("ballast")
        client.apply(characters={"baker": {}})
        client.apply("large", characters={"extra": {"count": 10000, "vary": 0.5}})
        client.ask(sync={})
        disk = os.statvfs(ballast.parent)
        ballast.write_bytes(bytes(disk.f_bavail * disk.f_frsize - (14 << 20)))
        eventually(lambda: refusing(client))
        client.ask(world="large", drop_world={})
        eventually(lambda: not refusing(client))
        assert client.publish(wait(1)).time_ms == 1
