"""Worlds run on several threads, and nothing that a client sees depends on which."""

import os
import random

import pytest
from rig import Contained, Rig, digests, offline
from village import deed, spawn
from wire import Client, feel, frame, wait

TOWN = {
    "include": ["standard_acts"],
    "gossip": {"every_ms": 1000},
    "groups": {"all": {}},
    "characters": {"extra": {"count": 60, "vary": 0.5, "groups": ["all"]}, "ann": {}},
}


@pytest.fixture
def daemon(daemons):
    return daemons("--threads", "4")


def burst(client, requests):
    """Sends them all at once, so that the loop is busy. Returns their ids."""
    first = client.last_id + 1
    client.write(b"".join(frame(client.encode(**request)) for request in requests))
    return range(first, client.last_id + 1)


def publish(*events, **envelope):
    return {"publish": {"events": events}, **envelope}


def bustle(dice, count=20):
    """Enough work to be worth a worker."""
    acts = ["insult", "praise"]
    return [
        deed(dice.choice(acts), f"p{dice.randrange(9)}", f"extra{dice.randint(1, 60)}")
        for _ in range(count)
    ]


def play(daemon):
    """Ordinary calls in six worlds, and among them some that need the loop or a long job."""
    client, dice, requests = Client(daemon), random.Random(1), []
    for world in "abcdef":
        client.apply(world, **TOWN)
    rare = [
        [{"pardon": {"who": "p1"}}],
        [deed("insult", "p2", "all")] * 200,
        [wait(200_000)],
    ]
    question = {"expression": "opinion(extra1, p1)"}
    for number in range(900):
        events = dice.choice(rare) if dice.random() < 0.02 else bustle(dice)
        world = dice.choice("aaabcdef")
        requests.append(publish(wait(100), spawn(f"n{number}"), *events, world=world))
        if number % 3 == 0:
            requests.append({"world": world, "query": {"questions": [question] * 12}})
    replies = [client.reply(sent) for sent in burst(client, requests)]
    assert not any(reply.HasField("error") or reply.published.refusals for reply in replies)
    assert sum(world.characters for world in client.worlds().values()) == 6 * 61 + 900
    return replies


def test_four_threads_give_the_answers_of_one_and_a_replay_gives_the_same_worlds(daemon, daemons):
    alone = daemons("--threads", "1")
    assert play(daemon) == play(alone)
    before = digests(daemon)
    assert before == digests(alone)
    daemon.kill()
    assert digests(daemon.start()) == before


def test_a_watch_sees_what_each_request_of_a_burst_did(daemon):
    client, dice = Client(daemon), random.Random(2)
    client.apply(**{**TOWN, "gossip": {}})
    watch = client.send(watch={"expression": "joy(ann) > 0.5"})
    turns = [feel("ann", "joy", 1), wait(60_000)] * 100
    client.reply(burst(client, [publish(*bustle(dice, 100), turn) for turn in turns])[-1])
    client.ask(query={})
    assert [reply.fired.truth for reply in client.unread[watch]] == [False] + [True, False] * 100


def test_a_slow_reader_of_a_busy_world_gets_the_latest_state_and_no_backlog(daemon):
    client, slow = Client(daemon), Client(daemon)
    client.apply(groups={"all": {}}, characters={"x" * 240: {"count": 200, "groups": ["all"]}})
    stream = slow.send(subscribe={})
    slow.reply(stream)
    levels = [0.2, 0.7] * 400 + [1]
    requests = [publish(feel("all", "joy", level), *[wait(0)] * 80) for level in levels]
    client.reply(burst(client, requests)[-1])
    states, latest = 0, set()
    while len(latest) < 200:
        characters = slow.reply(stream).update.characters
        states += len(characters)
        latest |= {state.name for state in characters if state.intensity == 1}
    assert states < 200 * 400  # What the sockets had room for.


def test_a_client_that_floods_a_world_takes_turns_with_another(daemon):
    flooder, reader = Client(daemon), Client(daemon)
    flooder.apply(groups={"all": {}}, characters=TOWN["characters"], include=["standard_acts"])
    sent = burst(flooder, [publish(*[deed("insult", "p1", "all")] * 15, wait(1))] * 1000)
    flooder.reply(sent[0])
    assert reader.ask(query={}).time_ms < 1000


def test_no_call_of_a_burst_runs_after_its_world_has_expired(daemon):
    client, dice = Client(daemon), random.Random(3)
    client.apply(**TOWN, saved=False, expires_ms=100)
    sent = burst(client, [publish(*bustle(dice), wait(1)) for _ in range(200)])
    assert [client.reply(each).HasField("error") for each in sent] == [False] * 100 + [True] * 100


def threads_of(daemon):
    with daemon:
        return len(os.listdir(f"/proc/{daemon.process.pid}/task"))


CONTAINERS = {
    "v2": ("0::/a/b", {"a/cpu.max": "50000 100000", "a/b/cpu.max": "max 100000"}),
    "v1": (
        "5:cpu,cpuacct:/a\n0::/",
        {
            "cpu,cpuacct/cpu.cfs_quota_us": 100000,
            "cpu,cpuacct/cpu.cfs_period_us": 100000,
            "cpu,cpuacct/a/cpu.cfs_quota_us": -1,
        },
    ),
}


@pytest.mark.parametrize("kind", CONTAINERS)
def test_by_default_there_is_a_thread_for_each_core_that_is_allowed(tmp_path, kind):
    one = threads_of(Rig(tmp_path, "--threads", "1"))
    assert threads_of(Contained(tmp_path / "small", *CONTAINERS[kind])) == one
    cores = len(os.sched_getaffinity(0))
    assert threads_of(Contained(tmp_path / "free", "0::/", {})) == one + cores - 1


@pytest.mark.parametrize("count", ["0", "-1", "two", "1025"])
def test_a_doubtful_number_of_threads_is_refused(tmp_path, count):
    done = offline(tmp_path, "--verify", f"--threads={count}")
    assert done.returncode == 2 and "threads is" in done.stderr
