"""What was acknowledged is there exactly once, whatever happens to the daemon or its files."""

import random
import resource
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from rig import CAST, LONG, Game, checkpoints_held_up
from wire import Client, affect, feel, wait


def replayed(daemon):
    """How many commands its last start replayed."""
    return int(daemon.log.read_text().rsplit("replayed ", 1)[1].split()[0])


@pytest.mark.parametrize("seed", range(20 if LONG else 3))
def test_sigkill_under_load_loses_nothing_and_repeats_nothing(daemons, seed):
    daemon, dice = daemons(), random.Random(seed)
    games = [Game(name, seed) for name in ("red", "green", "blue")]
    worlds = sorted({world for game in games for world in game.worlds})
    for world in worlds:
        Client(daemon).apply(world, **CAST)
    repeats = replays = 0
    for _ in range(10):
        for game in games:
            game.connect(daemon)
        operator = Client(daemon)
        for turns_left in range(dice.randint(5, 250), 0, -1):
            game = dice.choice(games)
            game.fill_window()
            repeats += game.take_answer()
            if dice.random() < (0.2 if turns_left < 5 else 0.005):
                operator.send(sync={})  # So that kills land in checkpoints too.
        time.sleep(dice.choice([0, 0.002, 0.03]) * dice.random())
        daemon.kill()
        found = Client(daemon.start()).worlds()
        replays += replayed(daemon)
        for world in worlds:
            assert found[world].time_ms >= sum(game.acknowledged(world) for game in games)
    assert repeats and replays

    for game in games:
        game.connect(daemon)
        while game.unanswered:
            game.take_answer()
    survivor, uninterrupted = Client(daemon), Client(daemons())
    commands = [command for game in games for command in game.commands]
    for world, found in survivor.worlds().items():
        batches = [
            command["publish"]["events"] for command in commands if command["world"] == world
        ]
        assert found.time_ms == len(batches)
        uninterrupted.apply(world, **CAST)
        uninterrupted.publish(*[event for batch in batches for event in batch], world=world)
        assert survivor.digest(world=world) == uninterrupted.digest(world=world)


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(characters={"ann": {}})
    client.publish(feel("ann", "joy", 1), wait(1))
    return client


def restarted(daemon):
    daemon.kill()
    return Client(daemon.start(), "game")


def edit(daemon, file, script):
    with closing(sqlite3.connect(daemon.data / file)) as database:
        database.executescript(script)


def batches(daemon):
    with closing(sqlite3.connect(f"file:{daemon.data}/journal.db?mode=ro", uri=True)) as journal:
        return journal.execute("SELECT count(*) FROM batches").fetchone()[0]


def contents(daemon):
    """Leaves out SQLite's shared memory and empty files, which hold nothing."""
    files = [path for path in daemon.data.iterdir() if not path.name.endswith("-shm")]
    return {path.name: path.read_bytes() for path in files if path.stat().st_size}


def refusal_to_start(daemon):
    done = subprocess.run(daemon.command(), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    return done.stderr


def test_a_clean_stop_answers_what_it_took_and_leaves_nothing_to_replay(daemon, client):
    last = [client.send(publish={"events": [wait(1)]}) for _ in range(100)][-1]
    digest = client.digest()
    daemon.stop()
    assert client.reply(last).published.time_ms == 101
    assert batches(daemon) == 0
    assert Client(daemon.start()).digest() == digest
    assert replayed(daemon) == 0


def test_the_journal_is_trimmed_by_itself(daemon, client, eventually):
    for _ in range(150):
        client.publish(wait(1))
    eventually(lambda: batches(daemon) == 0)
    client.publish(wait(1))
    assert restarted(daemon).worlds()["w"].time_ms == 152
    assert replayed(daemon) <= 1


def test_realtime_passes_while_the_daemon_is_down(daemon, client):
    client.apply("live", clock="CLOCK_REALTIME_")
    client.publish({"spawn": {"name": "wolf", "expires_ms": 200}}, world="live")
    daemon.kill()
    time.sleep(0.25)
    listing = Client(daemon.start()).ask(world="live", list={})
    assert listing.time_ms >= 250 and not listing.characters


def test_a_resend_after_a_crash_gets_the_first_refusal(daemon, client):
    command = {"ticket": {"number": 1}, "publish": {"events": [{"remove": "wolf"}, wait(1)]}}
    first = client.ask(**command)
    client.publish({"spawn": {"name": "wolf"}})
    for _ in ("from the journal", "from a checkpoint"):
        client = restarted(daemon)
        again = client.ask(**command)
        assert again.repeated and again.refusals == first.refusals and again.time_ms == 2
        assert client.worlds()["w"].characters == 2
        client.ask(sync={})


def test_an_unsaved_world_touches_no_disk(daemon):
    client, before = Client(daemon, "game"), contents(daemon)
    client.apply("fleeting", saved=False, characters={"ann": {}})
    client.publish(feel("ann", "joy", 1), world="fleeting", ticket={"number": 1})
    assert contents(daemon) == before
    client.ask(sync={})
    daemon.stop()
    assert not any(b"fleeting" in data for data in contents(daemon).values())
    assert Client(daemon.start()).worlds() == {}


def test_worlds_are_dropped_and_made_again_across_crashes(daemon):
    client, dice, expected = Client(daemon), random.Random(1), {}
    for turn in range(1, 150):
        world, luck = dice.choice("ab"), dice.random()
        if luck < 0.15:
            client.send(sync={})
        elif luck < 0.35:
            client = restarted(daemon)
            assert {name: found.time_ms for name, found in client.worlds().items()} == expected
        elif world not in expected:
            client.apply(world, characters={f"cast{turn}_": {"count": turn}})
            expected[world] = 0
        elif luck < 0.65:
            client.ask(world=world, drop_world={})
            del expected[world]
        else:
            client.publish(wait(turn), world=world)
            expected[world] += turn


def resend(client, number, **command):
    return client.call(ticket={"number": number, "age_ms": 5000}, **command)


def test_a_resent_drop_follows_the_resent_apply_before_it(daemon):
    client = Client(daemon, "game")
    resend(client, 1, apply={})
    assert resend(client, 2, drop_world={}).HasField("done")
    assert client.worlds() == {}
    assert resend(restarted(daemon), 2, drop_world={}).HasField("done")


def test_resends_for_a_dropped_world_spare_its_successor(daemon, client):
    successor = {"definition": {"clock": "CLOCK_MANUAL"}}
    commands = [{"publish": {"events": [wait(1)]}}, {"drop_world": {}}, {"apply": successor}]
    for number, command in enumerate(commands, 1):
        client.ask(ticket={"number": number}, **command)
    client.publish(wait(7))
    client = restarted(daemon)
    replies = [resend(client, number, **command) for number, command in enumerate(commands, 1)]
    assert replies[0].error.code == affect.CODE_OUTCOME_UNKNOWN
    assert client.worlds()["w"].time_ms == 7


def test_a_second_daemon_on_the_folder_is_refused(daemon, client):
    assert "another affectd is using the data folder" in refusal_to_start(daemon)
    assert client.publish(wait(1)).time_ms == 2


@pytest.mark.parametrize("file", ["state.db", "journal.db"])
def test_a_newer_format_is_refused_untouched(daemon, client, file):
    daemon.kill()
    edit(daemon, file, "PRAGMA user_version = 1000")
    before = contents(daemon)
    assert f"{file}: its format is version 1000" in refusal_to_start(daemon)
    assert contents(daemon) == before


@pytest.mark.parametrize(
    "file, script, says",
    [
        ("journal.db", "UPDATE batches SET commands = commands || 'x'", "missing or damaged"),
        ("journal.db", "DELETE FROM batches WHERE number = 3", "batch 3 is missing"),
        ("journal.db", "PRAGMA application_id = 7", "not the file that affectd keeps"),
        ("journal.db", "DELETE FROM batches WHERE number = 4", "batch 4 was acknowledged"),
        ("state.db", "UPDATE stored_records SET content = content || 'x'", 'the world "w"'),
        ("state.db", "DELETE FROM stored_records WHERE key >> 30 & 15 = 5", 'the world "w"'),
        ("state.db", "DELETE FROM stored_worlds", "list of worlds"),
        ("state.db", "UPDATE stored_worlds SET name = 'v'", "list of worlds"),
        ("state.db", "UPDATE stored_checkpoint SET batch = 4", "its checkpoint"),
        ("state.db", "DELETE FROM stored_tokens", "its tokens"),
    ],
)
def test_damage_is_named(daemon, client, file, script, says):
    daemon.stop()
    client = Client(daemon.start())
    with checkpoints_held_up(daemon):
        client.publish(wait(1))
        client.publish(wait(1))
        daemon.kill()
    edit(daemon, file, script)
    message = refusal_to_start(daemon)
    assert file in message and says in message


@pytest.mark.parametrize("file", ["state.db", "journal.db"])
@pytest.mark.parametrize("harm", ["missing", "cut short", "overwritten"])
def test_a_lost_file_is_named_and_can_be_put_back(daemon, client, file, harm):
    digest = client.digest()
    daemon.stop()
    path = daemon.data / file
    kept = path.read_bytes()
    path.unlink()
    if harm != "missing":
        path.write_bytes(kept[: len(kept) // 2] if harm == "cut short" else b"notes" * 1000)
    before = contents(daemon)
    assert file in refusal_to_start(daemon)
    assert contents(daemon) == before
    path.write_bytes(kept)
    assert Client(daemon.start()).digest() == digest


def limit_file_size(daemon, size):
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (size, size))


def assert_gave_up(daemon, file):
    assert daemon.process.wait(60) == 1
    assert f"{file}: disk I/O error" in daemon.log.read_text()


def test_a_failing_journal_write_exits_without_replying(daemon, client):
    with checkpoints_held_up(daemon), pytest.raises(ConnectionError):
        limit_file_size(daemon, 500_000)
        for number in range(1, 1000):
            client.publish(wait(1), ticket={"number": number})
    assert_gave_up(daemon, "journal.db")
    client = Client(daemon.start(), "game")
    assert resend(client, number, publish={"events": [wait(1)]}).published.time_ms == 1 + number


def test_a_failing_checkpoint_exits_and_loses_nothing(daemon, client):
    with checkpoints_held_up(daemon):
        client.apply(characters={"extra": {"count": 10000}})
        digest = client.digest()
        limit_file_size(daemon, 500_000)
    with pytest.raises(ConnectionError):
        client.ask(sync={})
    assert_gave_up(daemon, "state.db")
    assert Client(daemon.start()).digest() == digest
