"""--max-memory holds within one request and one wait, and a replay repeats what it stopped."""

import re

import pytest
from rig import SANITIZED, Rig, peak_megabytes
from village import HOUR, deed
from wire import Client, wait

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizer keeps the memory that is freed")

CAP_MEGABYTES = 100
PEAK_MEGABYTES = 125
REALTIME = 1


def crowd(count, **more):
    return {
        "acts": {"steal": {"effect": -0.5, "news": 1}},
        "groups": {"all": {}},
        "characters": {"c": {"count": count, "groups": ["all"]}},
        **more,
    }


def thefts(count, *seen_by):
    return [{"act": {"act": "steal", "by": f"p{n}", "seen_by": seen_by}} for n in range(count)]


@pytest.fixture
def daemon(tmp_path):
    with Rig(tmp_path, "--max-memory", f"{CAP_MEGABYTES}M") as daemon:
        yield daemon


def assert_replays_without_the_cap(daemon, client):
    digest = client.digest()
    daemon.kill()
    daemon.options = []
    assert Client(daemon.start()).digest() == digest


def test_the_cap_holds_within_a_batch_and_a_refused_deed_reaches_nobody(daemon):
    client = Client(daemon)
    client.apply(**crowd(20_000))
    published = client.ask(publish={"events": thefts(60, "all")})
    assert peak_megabytes(daemon) < PEAK_MEGABYTES
    assert 0 < published.applied < 60
    assert all("max-memory" in refusal.error.message for refusal in published.refusals)
    assert client.values("memories(c1)", "memories(c20000)") == [published.applied] * 2
    assert_replays_without_the_cap(daemon, client)


def test_a_grave_deed_takes_no_more_than_is_asked_for_it(daemon):
    client = Client(daemon)
    world = crowd(25_000, groups={"all": {"opinions": {"pip": 0.95}}})
    world["acts"]["kill"] = {"effect": -1, "appeal": -0.5, "provokes": "TRIGGER_DANGER"}
    client.apply(**world)
    growths = []
    for n in range(30):
        before = peak_megabytes(daemon)
        killing = deed("kill", f"p{n}", "pip", id=f"murder{n}", seen_by=["all"])
        if refusals := client.ask(publish={"events": [killing]}).refusals:
            break
        growths.append(peak_megabytes(daemon) - before)
    asked = int(re.search(r"needs about (\d+) MiB", refusals[0].error.message)[1])
    # The peak is the whole process's, and varies by a few MiB on a busy machine.
    assert asked / 2 < growths[0] <= asked * 1.25 and peak_megabytes(daemon) < PEAK_MEGABYTES


FACTS = {f"f{n}": {"value": {"truth": True}} for n in range(100)}
CONCEPTS = {f"k{n}": {"uses": 5} for n in range(40)}


def wanting(wants):
    world = crowd(30_000, facts=FACTS, concepts=CONCEPTS)
    world["characters"]["c"]["goals"] = {f"g{n}": {"want": want} for n, want in enumerate(wants)}
    return world


LOSS = {"facts": {"f0": {"truth": False}}, "by": "p1"}
GREEDY = {
    "set": {"set": LOSS},
    "may_set": {"may_set": LOSS},
    "goal": {"goal": {"name": "all", "to": ["all"], "want": " or ".join(list(FACTS)[:36])}},
    "think": {"think": {"who": ["all"], "primes": list(CONCEPTS), "steps": 20}},
}


@pytest.mark.parametrize("kind", GREEDY)
def test_the_cap_holds_within_one_event_that_leaves_many_notes(daemon, kind):
    client = Client(daemon)
    client.apply(**wanting(["f0"] * 100))
    [refused] = client.ask(publish={"events": [GREEDY[kind]]}).refusals
    assert "max-memory" in refused.error.message and peak_megabytes(daemon) < PEAK_MEGABYTES


def test_goals_that_a_fact_does_not_move_take_no_room(daemon):
    client = Client(daemon)
    client.apply(**wanting(["f0"] + ["f1"] * 20))
    client.publish({"set": LOSS})
    assert_replays_without_the_cap(daemon, client)


def test_the_cap_holds_within_a_wait(daemon):
    client = Client(daemon)
    client.apply(**crowd(20_000, gossip={"every_ms": HOUR}))
    client.publish(*thefts(60, *[f"c{n}" for n in range(1, 1000)]))
    published = client.publish(wait(12 * HOUR))
    assert peak_megabytes(daemon) < PEAK_MEGABYTES
    assert published.time_ms == 12 * HOUR
    assert "turns of gossip were left out" in published.notices[0].message
    assert_replays_without_the_cap(daemon, client)


def test_gossip_that_a_running_clock_left_out_is_left_out_of_a_replay(daemon, eventually):
    client = Client(daemon)
    client.apply(**crowd(20_000, gossip={"every_ms": HOUR}, clock=REALTIME))
    client.publish(*thefts(60, *[f"c{n}" for n in range(1, 1000)]), {"clock": {"scale": 50_000}})
    eventually(lambda: client.worlds()["w"].time_ms > 12 * HOUR)
    client.publish({"clock": {"paused": True}})
    assert peak_megabytes(daemon) < PEAK_MEGABYTES
    assert_replays_without_the_cap(daemon, client)


def test_removing_characters_makes_room_though_their_pages_stay(daemon, eventually):
    client = Client(daemon)
    client.apply(**crowd(20_000, gossip={"every_ms": 60_000, "hops": 8}))
    client.publish(*[deed("steal", f"p{n}", f"c{n}") for n in range(1, 10_000)])
    assert client.publish(wait(HOUR)).notices
    client.ask(sync={})  # A checkpoint that is under way borrows a copy of each page that changes.
    client.publish(*[{"remove": f"c{n}"} for n in range(1, 20_000, 2)])

    def has_room():
        return client.call(publish={"events": thefts(1, "all")}).published.applied

    eventually(has_room)
    assert peak_megabytes(daemon) < PEAK_MEGABYTES


def test_what_frees_memory_is_let_through_past_the_cap(tmp_path):
    with Rig(tmp_path) as daemon:
        client = Client(daemon)
        client.apply(**crowd(20_000))
        client.publish(*thefts(30, "all"))
        daemon.stop()
        daemon.options = ["--max-memory", "32M"]
        client = Client(daemon.start())
        assert "max-memory" in client.call(publish={"events": thefts(1, "c1")}).error.message

        freeing = [
            {"remove": "c2"},
            {"pardon": {"who": "p1"}},
            {"leave": {"group": "all", "who": "c3"}},
            {"erase": "p2"},
            wait(1),
        ]
        published = client.ask(publish={"events": [*thefts(1, "c1"), *freeing]})
        assert [refusal.event for refusal in published.refusals] == [0]

        more = {"definition": {"characters": {"extra": {"count": 1000}}}, "merge": True}
        assert "max-memory" in client.call(apply=more).error.message
        lowered = crowd(20_000)
        lowered["characters"]["c"]["memory"] = {"capacity": 2}
        assert client.apply(**lowered).memories_removed > 500_000
        assert client.values("memories(c1)") == [2]
