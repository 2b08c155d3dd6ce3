"""Looking back and rewinding, through the protocol."""

import random
import select
import sqlite3
import time
from contextlib import closing

import pytest
from rig import LONG
from wire import Client, affect, feel, wait

PEOPLE = [f"folk{number}" for number in range(1, 13)]
PLAYERS = ["quillon", "p2", "p3"]
TOWN = {
    "include": ["standard_acts"],
    "groups": {"town": {}},
    "gossip": {"every_ms": 60_000},
    "characters": {"folk": {"count": 12, "vary": 0.4, "groups": ["town"]}},
}


def deed(act, by, to, **more):
    return {"act": {"act": act, "by": by, "to": [to], **more}}


def code_of(reply):
    return affect.Code.Name(reply.error.code).removeprefix("CODE_")


@pytest.fixture
def town(daemon):
    with closing(Client(daemon, "game")) as client:
        client.apply(**TOWN)
        yield client


def anything(dice):
    who, player = dice.choice(PEOPLE), dice.choice(PLAYERS)
    act = dice.choice(["insult", "steal", "help", "punch", "give", "apologise"])
    return dice.choice(
        [deed(act, player, who, seen_by=dice.sample(PEOPLE, 3), id=f"d{dice.random()}")] * 4
        + [wait(dice.randint(1, 400_000))] * 2
        + [{"pardon": {"who": player}}, {"act": {"act": "no_such_act", "by": player}}]
    )


def questions(players):
    asked = [{"why": who, "toward": player} for who in PEOPLE[:4] for player in players]
    return {"questions": asked, "detail": "DETAIL_FULL"}


@pytest.mark.parametrize("clock", ["CLOCK_MANUAL", "CLOCK_REALTIME_"])
@pytest.mark.parametrize("seed", range(10 if LONG else 1))
def test_a_past_time_gives_what_was_answered_then(daemon, clock, seed):
    dice, answered = random.Random(seed), []
    client = Client(daemon)
    client.apply(**TOWN, clock=clock)
    for turn in range(60):
        events = [wait(1)] + [anything(dice) for _ in range(dice.randint(1, 6))]
        client.ask(publish={"events": events})
        answered.append(client.ask(query=questions(PLAYERS)))
        time.sleep(0.002)  # Or the next command could share this answer's millisecond.
        if turn % 20 == 9:
            (daemon.kill if turn != 29 else daemon.stop)()
            client = Client(daemon.start())
        if turn % 20 == 15:
            undone = dice.randint(-5, -1)
            del answered[undone:]
            client.ask(rewind={"to": {"time_ms": answered[-1].time_ms}})
            time.sleep(0.002)
    client.publish(wait(1))
    answered = [each for each in answered if clock != "CLOCK_MANUAL" or each.time_ms]
    for then in answered:
        now = client.ask(query=questions(PLAYERS), at={"time_ms": then.time_ms})
        assert now == then


def test_a_time_within_a_batch_stops_its_wait(town):
    town.publish(
        deed("insult", "p2", "folk1"), wait(1000), deed("punch", "p2", "folk1"), wait(9000)
    )
    town.apply("twin", **TOWN)
    town.publish(deed("insult", "p2", "folk1"), wait(400), world="twin")
    assert town.digest(at={"time_ms": 400}) == town.digest(world="twin")
    assert town.digest(at={"ago_ms": 9600}) == town.digest(world="twin")


def test_a_rewind_can_be_undone_and_so_can_that(daemon, town):
    town.publish(deed("help", "p2", "folk1"), wait(1000))
    early = town.digest()
    town.publish(wait(1), deed("murder", "p3", "folk1"), wait(5000))
    late = town.digest()
    tried = town.ask(rewind={"to": {"time_ms": 1000}, "dry_run": True})
    assert (tried.time_ms, tried.replaced_ms, town.digest()) == (1000, 6001, late)

    town.ask(rewind={"to": {"time_ms": 1000}})
    daemon.kill()
    town = Client(daemon.start())
    assert town.digest() == early
    assert town.ask(rewind={"undo": True}).time_ms == 6001
    assert town.digest() == late
    assert town.digest(at={"time_ms": 1000}) == early
    town.ask(rewind={"undo": True})
    assert town.digest() == early
    assert "rewound the world" in daemon.log.read_text()


def test_a_rewind_goes_back_before_a_command_of_the_same_instant(town):
    town.publish(deed("help", "p2", "folk1"))
    before = town.digest()
    town.publish(deed("murder", "p3", "folk2"))
    entry = town.ask(history={"who": "p3"}).entries[-1]
    town.ask(rewind={"to": {"before": entry.command}})
    assert town.digest() == before


def test_nothing_is_applied_twice_across_a_rewind(daemon, town):
    theft = {"publish": {"events": [wait(10), deed("steal", "p2", "folk1")]}}
    rewind = {"rewind": {"to": {"ago_ms": 10}}}
    town.publish(wait(100))
    before = town.digest()
    town.ask(ticket={"number": 1}, **theft)
    first = town.ask(ticket={"number": 2}, **rewind)
    daemon.kill()
    town = Client(daemon.start(), "game")
    assert town.ask(ticket={"number": 1, "age_ms": 5}, **theft).repeated
    assert town.ask(ticket={"number": 2, "age_ms": 5}, **rewind) == first
    assert town.digest() == before


def test_streams_start_over(town):
    town.publish(wait(10), {"spawn": {"name": "wolf"}}, deed("beat", "p2", "folk1"))
    subscription = town.send(subscribe={"who": ["town"]})
    watch = town.send(watch={"expression": "opinion(folk1, p2) < -0.1"})
    recording = town.send(record={})
    assert town.reply(watch).fired.truth
    while not town.reply(subscription).update.snapshot_end:
        continue
    town.reply(recording)

    town.ask(rewind={"to": {"time_ms": 0}})
    fired = town.reply(watch).fired
    assert fired.initial and not fired.truth
    assert town.reply(subscription).update.snapshot
    assert "rewound" in town.reply(recording).error.message
    town.publish(deed("beat", "p2", "folk1"))
    assert town.reply(watch).fired.truth


def test_a_fork_of_the_past(town):
    town.publish(deed("beat", "p2", "folk1"), wait(500))
    then = town.values("opinion(folk1, p2)")
    town.publish(wait(1), {"pardon": {"who": "p2"}})
    town.ask(world="then", apply={"from": "w", "with_state": True}, at={"time_ms": 500})
    town.world = "then"
    assert town.values("opinion(folk1, p2)") == then


def test_requests_may_queue_behind_a_fork_of_the_past(town):
    town.publish(deed("beat", "p2", "folk1"), wait(500))
    fork = {"apply": {"from": "w", "with_state": True}, "at": {"time_ms": 100}}
    sent = [
        town.send(world=name, **request)
        for name in ("one", "two", "three")
        for request in (fork, {"query": {}}, {"query": {}})
    ]
    assert [town.reply(each).answers.time_ms for each in sent] == [0, 100, 100] * 3


def test_a_rewind_does_not_wait_for_other_looks(daemon, town):
    town.publish(wait(10))
    town.apply("city", **{**TOWN, "characters": {"folk": {"count": 600, "groups": ["town"]}}})
    town.publish(*[deed("steal", "p2", "town"), wait(600_000)] * 3, world="city")
    readers = [Client(daemon, world="city") for _ in range(24)]
    for reader in readers:
        reader.send(history={})
    readers[0].receive()
    town.ask(rewind={"to": {"time_ms": 1}})
    assert len(select.select([reader.socket for reader in readers], [], [], 0)[0]) < 16


def test_no_rewind_or_restore_has_a_lasting_world_deleted(town):
    lasting = {"clock": "CLOCK_REALTIME_"}
    brief = {"definition": {**lasting, "expires_ms": 60_000}, "allow_expiry": True}
    town.world = "camp"
    town.ask(apply=brief)
    save = town.ask(save={}).data
    town.ask(restore={"data": save, "replace": True})
    town.apply(**lasting)
    for request in {"rewind": {"undo": True}}, {"restore": {"data": save, "replace": True}}:
        assert "was to expire at 0:01:00.000" in town.call(**request).error.message
    assert not town.worlds()["camp"].HasField("expires_ms")


def test_bad_moments_say_what_there_is(daemons, town):
    town.publish(wait(90_000))
    before = town.digest()
    for moment in {"time_ms": 90_001}, {"ago_ms": 90_001}, {"ago_ms": 2**64 - 1}:
        for request in {"digest": {}, "at": moment}, {"rewind": {"to": moment}}:
            assert "from 0:00:00.000 to 0:01:30.000" in town.call(**request).error.message
    assert "commands 2 to 2" in town.call(digest={}, at={"before": 9}).error.message
    assert "no rewind" in town.call(rewind={"undo": True}).error.message
    assert code_of(town.call(rewind={})) == code_of(town.call(digest={}, at={})) == "INVALID"
    assert code_of(town.call(publish={}, at={"time_ms": 0})) == "INVALID"
    assert town.digest() == before

    town.apply("brief", saved=False)
    assert "not saved" in town.call(world="brief", digest={}, at={"time_ms": 0}).error.message
    with closing(Client(daemons("--history", "off"))) as forgetful:
        forgetful.apply()
        assert "keeps none" in forgetful.call(history={}).error.message


def test_an_erased_name_is_gone_from_the_past(daemon, town):
    dice, answered = random.Random(3), []
    town.publish({"label": {"who": "quillon", "label": "Sir Quibble"}})
    for turn in range(20):
        town.ask(publish={"events": [wait(1)] + [anything(dice) for _ in range(5)]})
        town.publish(wait(1))
        fork = f"fork{turn}"
        town.ask(world=fork, apply={"from": "w", "with_state": True})
        answered.append((fork, town.ask(query={}).time_ms))
        if turn == 10:
            town.ask(rewind={"to": {"ago_ms": 0}})
    assert "Sir Quibble" in str(town.ask(history={}))
    assert not town.publish({"erase": "quillon"}).erase_pending  # It reaches the forks too.

    for fork, time_ms in answered:
        then = town.ask(query=questions(PLAYERS), at={"time_ms": time_ms})
        assert then == town.ask(world=fork, query=questions(PLAYERS))
    past = str(town.ask(history={"limit": 10_000})) + str(town.ask(playback={"since": {}}))
    assert "p2" in past and "quillon" not in past and "Quibble" not in past
    assert not town.ask(history={"who": "quillon"}).known
    town.ask(rewind={"to": {"time_ms": answered[5][1]}})
    assert town.values("opinion(folk1, quillon)", "familiarity(folk2, quillon)") == [0, 0]
    assert not [file for file in daemon.data.iterdir() if b"quillon" in file.read_bytes()]


def test_a_save_comes_back_whole_and_its_clock_goes_on(daemons, town):
    town.publish(deed("beat", "p2", "folk1"), wait(500_000))
    digest, save = town.digest(), town.ask(save={})
    other = daemons()
    client = Client(other, world="")
    restored = client.ask(restore={"data": save.data})
    assert (restored.world, restored.created, restored.time_ms) == ("w", True, 500_000)
    other.kill()
    client = Client(other.start())
    assert client.digest() == digest
    assert "goes from 0:08:20.000" in client.call(digest={}, at={"time_ms": 0}).error.message

    client.publish(deed("help", "p3", "folk2"), wait(1))
    changed = client.digest()
    assert code_of(client.call(restore={"data": save.data})) == "CONFLICT"
    for damaged in save.data[:-1], save.data[:-9] + b"x" * 9, b"":
        assert client.call(restore={"data": damaged, "replace": True}).HasField("error")
        assert client.call(world="new", restore={"data": damaged}).HasField("error")
    assert (client.digest(), list(client.worlds())) == (changed, ["w"])
    client.ask(restore={"data": save.data, "replace": True})
    assert client.digest() == digest
    client.ask(rewind={"undo": True})
    assert client.digest() == changed


def test_worlds_that_are_restored_together_do_not_wait_for_each_other(daemons, town):
    saves = {}
    for name in "abc":
        town.apply(name, characters={f"dog_{name}": {}})
        town.publish({"move": {"who": f"dog_{name}", "to_world": "w"}}, world=name)
    for name in "abcw":
        saves[name] = town.ask(world=name, save={}).data
    with closing(Client(daemons())) as client:
        sent = [client.send(world=name, restore={"data": data}) for name, data in saves.items()]
        assert sum(client.reply(each).restored.characters for each in sent) == 15


def test_the_history_keeps_within_its_disk(daemons, eventually):
    daemon, noise = daemons("--max-history", "16M"), random.Random(1)
    client = Client(daemon)
    client.apply("quiet", **TOWN)
    client.apply(characters={"ann": {}})
    for _ in range(60):
        causes = [noise.randbytes(120).hex() for _ in range(3000)]
        client.publish(*(feel("ann", "joy", 0.5, cause=each) for each in causes), wait(1))
        client.ask(sync={"only": "w"})
    eventually(lambda: client.ask(status={}).history_bytes <= 16 << 20)
    worlds = client.worlds()
    assert 0 < worlds["w"].history_since_ms < 59 and worlds["quiet"].HasField("history_since_ms")
    assert client.digest(at={"time_ms": worlds["w"].history_since_ms})
    assert "before the history begins" in client.call(digest={}, at={"time_ms": 0}).error.message


def test_the_history_keeps_within_its_time(daemons, eventually):
    client = Client(daemons("--history", "1s"))
    client.apply()
    client.publish(wait(1000))
    eventually(lambda: client.worlds()["w"].history_since_ms == 1000)


def spoil(path):
    path.write_bytes(b"spoilt" * 1000)


def age(path):
    with closing(sqlite3.connect(path)) as history, history:
        history.execute("UPDATE rules SET version = version - 1")


@pytest.mark.parametrize("change", [spoil, age, lambda path: path.unlink()])
def test_a_history_that_cannot_be_used_starts_anew(daemon, town, change, eventually):
    town.publish(deed("beat", "p2", "folk1"), wait(1000))
    digest = town.digest()
    daemon.stop()
    change(daemon.data / "history.db")
    town = Client(daemon.start())
    eventually(lambda: town.worlds()["w"].history_since_ms == 1000)
    town.publish(wait(5))
    assert town.digest(at={"time_ms": 1000}) == digest


def test_a_dropped_world_leaves_no_past_to_its_namesake(town):
    town.publish(deed("beat", "p2", "folk1"), wait(1000))
    town.ask(drop_world={})
    town.apply(**TOWN)
    town.publish(wait(2000))
    assert not town.ask(history={"who": "p2"}).entries
