"""History and Playback over many bases, which takes several answers."""

import json
from contextlib import closing

import pytest
from wire import Client, feel, wait

TOWN = {"include": ["standard_acts"], "characters": {"ann": {}}}
ROUNDS = 12


def insult(number):
    return {"act": {"act": "insult", "by": f"p{number}", "to": ["ann"]}}


def play(client, world, filler=(), with_bases=True):
    """An insult a minute. A rewind to the present changes nothing, but begins a new base."""
    client.apply(world, **TOWN)
    for number in range(ROUNDS):
        client.publish(wait(30_000), insult(number), *filler, wait(30_000), world=world)
        if with_bases and number % 4 != 3:
            client.ask(rewind={"to": {"ago_ms": 0}}, world=world)


def pages(client, kind, **asked):
    found = [client.ask(**{kind: asked})]
    while found[-1].cursor:
        found.append(client.ask(**{kind: {**asked, "cursor": found[-1].cursor}}))
    return found


@pytest.fixture
def client(daemon, desk):
    desk.environment["AFFECT_SERVER"] = daemon.address
    with closing(Client(daemon)) as opened:
        yield opened


def test_the_pages_of_a_history_meet_and_hold_each_entry_once(client):
    play(client, "w")
    [whole] = pages(client, "history", who="ann")
    found = pages(client, "history", who="ann", limit=3)[::-1]
    assert len(found) > 3
    assert [page.since_ms for page in found] == [0] + [page.until_ms for page in found[:-1]]
    assert found[-1].until_ms == ROUNDS * 60_000
    rest = list(whole.entries)
    for page in found:
        del rest[: page.entries_omitted]
        assert [rest.pop(0) for _ in page.entries] == list(page.entries)
    assert not rest


def test_bases_leave_the_samples_as_they_are(client):
    play(client, "w")
    play(client, "plain", with_bases=False)
    asked = {"who": "ann", "of": "p3", "samples": 25}
    plain = client.ask(history=asked, world="plain").samples
    found = pages(client, "history", **asked)[::-1]
    assert len(plain) == 25 and [each for page in found for each in page.samples] == list(plain)


def test_the_command_pages_back_to_a_name_that_has_gone(client, desk):
    client.apply(**TOWN)
    client.publish(insult(0), wait(1000), {"rename": {"who": "p0", "to": "kay"}})
    for _ in range(4):
        client.publish(wait(1000))
        client.ask(rewind={"to": {"ago_ms": 0}})
    told = json.loads(desk.out("--json", "history", "p0", "--limit", "1"))
    assert told["known"] and told["until_ms"] == 5000 and len(told["entries"]) == 1


def test_the_pages_of_a_playback_hold_each_event_once(client, desk):
    filler = [feel("ann", "joy", 0.1, cause="c" * 255, by="t" * 255)] * 6000
    play(client, "w", filler)
    found = pages(client, "playback", since={"time_ms": 45_000})
    events = [each for page in found for batch in page.batches for each in batch.events]
    assert len(found) > 1
    assert [each.act.by for each in events if each.HasField("act")] == [
        f"p{number}" for number in range(1, ROUNDS)
    ]
    assert sum(each.HasField("feel") for each in events) == (ROUNDS - 1) * len(filler)
    assert sum(each.wait_ms for each in events) == ROUNDS * 60_000 - 45_000

    changed = desk.out("export") + "acts: {insult: {like: insult, effect: -0.9}}\n"
    against = "--against", desk.write("changed.yaml", changed)
    told = json.loads(desk.out("--json", "replay", "--since", "1h", *against, "--limit", "99"))
    moved = {each["toward"] for each in told["differences"] if each["what"] == "opinion"}
    assert moved == {f"p{number}" for number in range(ROUNDS)}
