"""An older save or backup brings back no name that has been erased since, and no revoked token."""

import hashlib
import os
import pty
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from inventory import greeted
from programs import BIN, affectd
from samples import CAFE, Samples
from test_erase import PLACES, files_with
from village import VILLAGE, cast, deed, move, spawn
from wire import Client, wait

NAME = "zorblax"
ERASE = {"erase": NAME}
THEFT = deed("steal", NAME, "baker")
OPINION = f"opinion(baker, {NAME})"
HIDEOUTS = {
    "probe": [{"apply": {"outputs": {"toll": f"opinion(self, {NAME})"}}}],
    "quoted probe": [{"apply": {"outputs": {"toll": f'1 + opinion(self,"{NAME}")'}}}],
    "fact": [
        {
            "apply": {
                "facts": {"*.gold": {"value": {"number": 0}}},
                "outputs": {"rich": f"2*{NAME}.gold>1"},
            }
        }
    ],
    "goal": [
        {"apply": {"facts": {"*.gold": {"value": {"number": 0}}}}},
        spawn("wolf", goals={"greed": {"want": f"{NAME}.gold < 1"}}),
    ],
    "refusal": [{"remove": NAME}],
}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    return client


def hash_of(name):
    return hashlib.blake2b(name.encode(), digest_size=16).digest()


def ledger(daemon, name=NAME):
    rows = daemon.sql("SELECT worlds, wall_ms FROM stored_erasures WHERE hash = ?", hash_of(name))
    return {row["worlds"]: row["wall_ms"] for row in rows}


def back_up(daemon, name="backup"):
    daemon.affect("backup", daemon.folder / name)
    return daemon.folder / name


def overwrite(daemon, backup):
    """Gives the log."""
    if daemon.process:
        daemon.stop()
    done = affectd("--data", daemon.data, "--restore", backup, "--overwrite")
    assert done.returncode == 0, done.stderr
    return done.stderr


def save_from(path, world, **options):
    command = [BIN / "affectd", "--data", path, "--save", world]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(command, timeout=60, **options)


def test_a_backup_loses_the_name_wherever_it_was(daemon, client):
    for number, (world, events) in enumerate({**PLACES, **HIDEOUTS}.items(), 1):
        client.apply(world, **VILLAGE)
        if "move" in events[-1]:
            client.apply(f"crypt{number}", saved=False)
            events = [*events[:-1], move(events[-1]["move"]["who"], f"crypt{number}")]
        published = client.ask(world=world, publish={"events": events}, ticket={"number": number})
        assert world == "refusal" or not published.refusals, world
    backup = back_up(daemon)
    client.ask(erase_everywhere={"names": [NAME]})
    overwrite(daemon, backup)
    assert files_with(daemon) == []
    Client(daemon.start()).ask(sync={})
    assert files_with(daemon) == []


def test_a_restored_world_is_as_the_erase_left_it(daemon, client):
    client.publish(THEFT, deed("gift", "p2", "baker"), spawn("O'Hara (2)"))
    backup = back_up(daemon)
    client.publish(ERASE, {"erase": "O'Hara (2)"}, {"erase": "nobody"})
    client.ask(erase_everywhere={"names": ["bandits"]})  # A group refuses it.
    erased = client.digest()
    client.publish(wait(1000))
    for ending in "", "-wal":
        (daemon.data / f"history.db{ending}").touch()
    assert 'erased 2 names from the world "w"' in overwrite(daemon, backup)
    assert not list(daemon.data.glob("history*"))
    assert Client(daemon.start()).digest() == erased
    assert 'erased 2 names from the world "w"' in overwrite(daemon, backup)  # The ledger is kept.


def test_an_erase_reaches_its_worlds_instances_and_travellers_and_no_others(daemon, client):
    client.apply("other", **VILLAGE)
    client.ask(world="copy", apply={"from": "w", "definition": {"saved": True}})
    client.publish(spawn("wolf"), deed("steal", NAME, "wolf"), move("wolf", "other"))
    for world in "w", "other", "copy":
        client.publish(THEFT, world=world)
    backup = back_up(daemon)
    client.publish(ERASE)
    overwrite(daemon, backup)
    assert Client(daemon.start()).values(OPINION) == Client(daemon, world="copy").values(OPINION)
    assert Client(daemon).values(OPINION) == [0]
    native, traveller = Client(daemon, world="other").values(OPINION, f"opinion(wolf, {NAME})")
    assert native < 0 == traveller


def test_a_token_for_some_worlds_erases_only_in_those(daemon, client, monkeypatch):
    for world in "eu1", "us1":
        client.apply(world, **VILLAGE)
        client.publish(THEFT, world=world)
    secret = client.ask(create_token={"name": "ops", "role": "ROLE_ADMIN"}).secret
    admin = greeted(daemon, secret)
    grant = {"name": "eu", "role": "ROLE_ADMIN", "worlds": ["eu*", "w"]}
    regional = admin.ask(create_token=grant).secret
    monkeypatch.setenv("AFFECT_TOKEN", secret)
    backup = back_up(daemon)
    greeted(daemon, regional).ask(erase_everywhere={"names": [NAME]})
    assert sorted(ledger(daemon)) == ["eu*", "w"]
    admin.ask(revoke_token={"name": "eu"})
    log = overwrite(daemon, backup)
    assert 'world "eu1" again' in log and 'world "us1" again' not in log
    stranger = Client(daemon.start(), greet=False)
    assert stranger.call(hello={"version": 1, "token": regional}).HasField("error")
    assert greeted(daemon, secret).worlds()


def test_a_new_bearer_of_the_name_survives_a_resend_and_a_restore(daemon, client):
    command = {"publish": {"events": [ERASE]}, "ticket": {"number": 1}}
    client.ask(**command)
    first = ledger(daemon)
    client.publish(spawn(NAME))
    backup = back_up(daemon)
    assert client.ask(**command).repeated and ledger(daemon) == first
    overwrite(daemon, backup)
    assert NAME in cast(Client(daemon.start()))


def test_an_erase_is_stored_before_its_answer_unless_it_is_refused(daemon, client):
    client.apply("crypt", saved=False)
    client.publish(ERASE, world="crypt")
    assert client.ask(publish={"events": [{"erase": "watch"}, {"erase": "p1"}]}).refusals
    daemon.kill()
    assert [list(ledger(daemon, name)) for name in (NAME, "watch", "p1")] == [["crypt"], [], ["w"]]
    assert files_with(daemon) == []


@pytest.mark.parametrize("is_dropped", [False, True])
@pytest.mark.parametrize("restarts", [False, True])
def test_an_erase_that_is_only_in_the_journal_counts(
    daemon, client, eventually, restarts, is_dropped
):
    client.publish(THEFT)
    backup = back_up(daemon)
    with closing(sqlite3.connect(daemon.data / "state.db")) as lock:
        lock.execute("BEGIN IMMEDIATE")  # No checkpoint gets past it.
        client.send(publish={"events": [ERASE]})
        other = Client(daemon)
        eventually(lambda: other.values(OPINION) == [0])
        other.ask(drop_world={}) if is_dropped else other.publish(wait(1))
        daemon.kill()
    assert not ledger(daemon)
    if restarts:
        daemon.start().stop()
        assert list(ledger(daemon)) == ["w"]
    assert "erased 1 name" in overwrite(daemon, backup)


def test_ledgers_merge(daemons):
    first, second = daemons(), daemons()
    for daemon in first, second:
        Client(daemon).apply(**VILLAGE)
    Client(first).publish({"erase": "early"})
    Client(second).publish(ERASE)
    backup = back_up(second)
    overwrite(first, backup)  # The file is copied.
    assert ledger(first.start(), "early") and ledger(first) == ledger(second)
    Client(second).publish({"erase": "other"})
    backup = back_up(second, "later")
    Client(first).publish({"erase": "late"})
    overwrite(first, backup)  # Its worlds are written anew.
    assert all(ledger(first, name) for name in ("early", NAME, "other", "late"))


def test_a_damaged_ledger_is_named_and_what_is_sound_is_kept(daemon, client):
    client.publish(THEFT)
    backup = back_up(daemon)
    client.publish(ERASE, {"erase": "p1"})
    daemon.stop()
    with closing(sqlite3.connect(daemon.data / "state.db")) as state, state:
        state.execute("UPDATE stored_erasures SET wall_ms = 1 WHERE hash = ?", [hash_of("p1")])
    assert "erased names is damaged" in affectd("--verify", "--data", daemon.data).stderr
    log = overwrite(daemon, backup)
    assert "could not all be read" in log and "erased 1 name" in log


def test_a_backup_of_format_1_loses_the_name(daemon, tmp_path):
    samples = Samples(tmp_path)
    overwrite(daemon, samples.folder / "backup")
    samples.admin(daemon.start()).ask(erase_everywhere={"names": ["villager31"]})
    assert 'erased 1 name from the world "w"' in overwrite(daemon, samples.folder / "backup")
    admin = samples.admin(daemon.start())
    assert "villager31" not in cast(admin) and CAFE[0] in admin.worlds()
    assert files_with(daemon, "villager31") == []


def test_one_world_comes_out_of_a_backup_or_a_folder_which_stays_as_it_is(daemon, client, tmp_path):
    alone = back_up(daemon, "alone")
    client.apply("port")
    backup = back_up(daemon)
    assert b"another affectd" in save_from(daemon.data, "w").stderr
    daemon.stop()
    old = Samples(tmp_path).folder / "backup"
    before = {path: path.read_bytes() for path in [backup, old, *daemon.data.iterdir()]}
    for path, world in (backup, "w"), (daemon.data, "w"), (alone, ""), (old, "w"):
        assert save_from(path, world).stdout[:8] == b"AFFSAVE\x1a"
    for world in "", "town":
        done = save_from(backup, world)
        assert (done.returncode, done.stdout) == (1, b"") and b'"w", "port"' in done.stderr
    assert before == {path: path.read_bytes() for path in [backup, old, *daemon.data.iterdir()]}
    with open("/dev/full", "wb") as full:
        assert b"cannot write the save" in save_from(backup, "w", stdout=full).stderr
    ends = pty.openpty()
    assert b"is not text" in save_from(backup, "w", stdout=ends[1]).stderr
    for end in ends:
        os.close(end)


def test_a_save_loses_the_name_under_any_worlds_name_and_after_a_crash(daemon, client):
    client.publish(THEFT)
    older = client.ask(save={}).data
    client.publish(ERASE)
    erased = client.digest()
    client.publish(spawn(NAME))
    newer = client.ask(save={}).data
    assert client.ask(restore={"data": older, "replace": True}).erased == 1
    assert client.digest() == erased
    client.ask(sync={})
    daemon.kill()
    client = Client(daemon.start(), world="copy")
    assert client.ask(restore={"data": older}).erased == 1
    assert client.values(OPINION) == [0]
    assert client.ask(restore={"data": newer, "replace": True}).erased == 0
    assert NAME in cast(client, "copy")


def test_a_restored_save_leaves_the_name_in_no_file(daemon, client):
    client.publish(THEFT)
    save = client.ask(save={}).data
    client.ask(drop_world={})
    client.ask(erase_everywhere={"names": [NAME]})
    assert client.ask(restore={"data": save}).erased == 1
    client.ask(sync={})
    assert files_with(daemon) == []


def test_a_backups_world_goes_on_from_its_moment_without_the_name(daemon, client):
    client.apply(**VILLAGE, clock="CLOCK_REALTIME_")
    client.publish(THEFT, {"clock": {"scale": 1000}})
    time.sleep(0.2)
    before_ms = client.worlds()["w"].time_ms
    backup = back_up(daemon)
    after_ms = client.worlds()["w"].time_ms
    client.publish(ERASE)
    time.sleep(0.2)
    restored = client.ask(restore={"data": save_from(backup, "w").stdout, "replace": True})
    assert restored.erased == 1 and before_ms <= restored.time_ms <= after_ms
    time.sleep(0.01)
    assert client.worlds()["w"].time_ms > restored.time_ms


def test_the_command_restores_one_world_of_a_backup_of_format_1(daemon, tmp_path):
    daemon.affect("erase", "villager31", "--all-worlds")
    daemon.affect("restore", Samples(tmp_path).folder / "backup", "--world", "w")
    assert {"villager30", "villager31"} & set(cast(Client(daemon))) == {"villager30"}


def test_a_stopped_folders_save_keeps_a_new_bearer_of_the_name(daemon, client):
    client.publish(ERASE, spawn(NAME))
    daemon.stop()
    save = save_from(daemon.data, "").stdout
    client = Client(daemon.start())
    assert client.ask(restore={"data": save, "replace": True}).erased == 0
    assert NAME in cast(client)
