"""A world in a long job holds up no other, and each world has snapshots of its own."""

import select
import sqlite3
from contextlib import closing

import pytest
from rig import checkpoints_held_up, digests, offline
from village import deed, move
from web import Web
from wire import Client, wait

NAME = "zorblax"


def insult(by, to):
    return deed("insult", by, to)


def make_worlds(client):
    crowd = {"extra": {"count": 20000, "groups": ["all"]}}
    client.apply("slow", include=["standard_acts"], groups={"all": {}}, characters=crowd)
    client.apply("w", include=["standard_acts"], characters={"baker": {}})
    client.ask(sync={})


def start_long_job(client):
    """Minutes of work. It comes after a command that no snapshot holds, and which pins the journal.
    Returns the world's digest from before it."""
    before = client.send(world="slow", publish={"events": [insult("p1", "extra1")]})
    digest = client.send(world="slow", digest={})
    for _ in range(3):
        client.send(world="slow", publish={"events": [insult("p2", "all")] * 10000})
    assert client.reply(before).HasField("published")
    return client.reply(digest).digest


@pytest.fixture
def busy(daemon):
    """A client of the world w, and the digest that the world `slow` has acknowledged."""
    client, other = Client(daemon), Client(daemon)
    make_worlds(client)
    yield client, start_long_job(other)
    if daemon.process:
        daemon.kill()


def files_with(daemon, text):
    return [path.name for path in daemon.data.iterdir() if text.encode() in path.read_bytes()]


def stored_commands(daemon):
    return {row["world"]: row["commands"] for row in daemon.sql("SELECT * FROM worlds")}


def test_another_world_is_checkpointed_and_shown(daemon, busy, eventually):
    client, digest = busy
    client.publish(insult(NAME, "baker"))
    eventually(lambda: daemon.sql("SELECT * FROM memories WHERE actor = ?", NAME))
    client.publish(wait(1))
    own = client.digest()
    daemon.kill()
    assert digests(daemon.start()) == {"slow": digest, "w": own}


def test_another_world_erases_a_name_from_the_journal_that_it_pins(daemon, busy):
    client, digest = busy
    client.apply("gone", include=["standard_acts"], characters={"baker": {}})
    for world in ("w", "gone"):
        client.publish(insult(NAME, "baker"), world=world)
    client.ask(world="gone", drop_world={})
    assert files_with(daemon, NAME)
    assert not client.publish({"erase": NAME}).erase_pending
    assert files_with(daemon, NAME) == []
    own = client.digest()
    daemon.kill()
    assert offline(daemon.data, "--verify").returncode == 0
    assert digests(daemon.start()) == {"slow": digest, "w": own}


def test_the_journal_that_it_pins_sheds_what_other_worlds_have_stored(daemon, busy, eventually):
    def journal_bytes():
        with closing(sqlite3.connect(f"file:{daemon.data}/journal.db?mode=ro", uri=True)) as file:
            return file.execute("SELECT sum(length(commands)) FROM batches").fetchone()[0]

    client, digest = busy
    for _ in range(100):
        client.publish(*[insult(NAME, "baker")] * 100)
    assert journal_bytes() > 10_000
    eventually(lambda: journal_bytes() < 1000)
    own = client.digest()
    daemon.kill()
    assert digests(daemon.start()) == {"slow": digest, "w": own}


def test_a_sync_of_another_world_does_not_wait_for_it(daemon, busy):
    client, _ = busy
    client.publish(insult(NAME, "baker"))
    daemon.affect("sync", "--only", "w")
    assert daemon.sql("SELECT * FROM memories WHERE actor = ?", NAME)


def test_a_backup_has_all_that_it_acknowledged(daemon, daemons, busy, tmp_path):
    client, digest = busy
    client.publish(insult(NAME, "baker"))
    daemon.affect("backup", tmp_path / "backup")
    copy = daemons()
    copy.stop()
    assert offline(copy.data, "--restore", tmp_path / "backup", "--overwrite").returncode == 0
    assert digests(copy.start()) == {"slow": digest, "w": client.digest()}


def test_more_long_jobs_than_any_pool_has_threads_hold_up_no_other_job(daemon):
    client, other = Client(daemon), Client(daemon)
    crowd = {"extra": {"count": 5000, "groups": ["all"]}}
    names = [f"slow{n}" for n in range(40)]
    for name in ["w", *names]:
        client.apply(name, include=["standard_acts"], groups={"all": {}}, characters=crowd)
    for name in names:
        other.send(world=name, publish={"events": [insult("p2", "all")] * 4000})
    other.ask(status={})
    assert client.publish(*[insult("p1", "all")] * 4).applied == 4
    assert not any(other.unread.values()) and not has_input(other, 0)
    daemon.kill()


def test_a_token_is_made(busy):
    assert busy[0].ask(create_token={"name": "ops", "role": "ROLE_ADMIN"})


def test_a_stop_gives_the_job_up_and_loses_nothing_acknowledged(daemon, busy):
    client, digest = busy
    client.publish(insult(NAME, "baker"))
    own = client.digest()
    daemon.stop()
    assert 'gave up a long job in the world "slow"' in daemon.log.read_text()
    assert stored_commands(daemon)["w"] == 2
    assert digests(daemon.start()) == {"slow": digest, "w": own}


def test_a_fork_that_waits_for_it_holds_up_no_other_fork_and_no_stop(daemon, busy):
    client, _ = busy
    waiting = Client(daemon)
    waiting.send(world="copy", apply={"from": "slow", "with_state": True, "definition": {}})
    client.ask(status={})
    assert client.ask(world="twin", apply={"from": "w", "with_state": True, "definition": {}})
    assert not has_input(waiting, 0)
    daemon.stop()
    assert 'gave up a long job in the world "slow"' in daemon.log.read_text()


def test_a_sync_that_waits_for_it_holds_up_no_erase(daemon, busy):
    client, _ = busy
    Client(daemon).send(sync={})
    client.publish(insult(NAME, "baker"))
    assert not client.publish({"erase": NAME}).erase_pending


def test_a_job_that_starts_while_its_snapshot_is_being_taken_holds_up_no_erase(daemon):
    client, other, syncer = Client(daemon), Client(daemon), Client(daemon)
    make_worlds(client)
    other.publish(*[insult(f"p{n}", "all") for n in range(8)], world="slow")
    digest = other.digest(world="slow")
    syncer.send(sync={})
    client.ask(status={})
    other.send(world="slow", publish={"events": [insult("p2", "all")] * 10000})
    assert not client.publish({"erase": NAME}).erase_pending
    daemon.kill()
    assert digests(daemon.start())["slow"] == digest


def test_a_name_that_a_traveller_took_along_leaves_the_other_worlds_commands(daemon, busy):
    client, _ = busy
    client.apply("inn", include=["standard_acts"])
    client.publish(insult(NAME, "baker"))
    client.publish(move("baker", "inn"))
    client.publish(move("baker", "w"), world="inn")
    assert not client.publish({"erase": NAME}).erase_pending
    assert files_with(daemon, NAME) == []


def has_input(client, seconds):
    return select.select([client.socket], [], [], seconds)[0]


def is_congested(daemon):
    with Web(daemon).open("/metrics") as response:
        return b"\naffect_congested 1" in response.read()


def test_only_the_world_that_has_outrun_its_snapshots_waits(daemon):
    client, heavy = Client(daemon), Client(daemon, world="heavy")
    crowd = {"extra": {"count": 500, "groups": ["all"]}}
    heavy.apply(include=["standard_acts"], groups={"all": {}}, characters=crowd)
    client.apply(characters={"baker": {}})
    client.ask(sync={})
    work = {"events": [insult("p1", "all")] * 300}
    with checkpoints_held_up(daemon):
        while True:
            sent = heavy.send(publish=work)
            while not (held := is_congested(daemon)) and not has_input(heavy, 0.1):
                pass
            if held:
                break
            heavy.reply(sent)
        waiting = Client(daemon, world="heavy")
        last = waiting.send(publish={"events": [wait(1)]})
        assert client.publish(wait(5)).time_ms == 5 and client.values("pleasure(baker)")
        assert not has_input(waiting, 0.3)
    assert waiting.reply(last).published.time_ms == 1
