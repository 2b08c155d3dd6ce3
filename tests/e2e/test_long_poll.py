"""The JSON API's long poll."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from google.protobuf import json_format
from programs import ROOT
from web import Poll, Web, started
from wire import protocol

STEPS = "/v1/worlds/village/steps"
STREAMS = {
    "prices": {"subscribe": {"toward_anyone": True, "outputs": ["price"]}},
    "foes": {"watch": {"expression": "opinion(self, other) < -0.1", "who": ["baker"]}},
    "talk": {"overhear": {}},
}
TALK = {"talk": STREAMS["talk"]}


@pytest.fixture
def web(daemon):
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    return Web(daemon)


def rumour(web, thief):
    """Brings about exactly one telling."""
    theft = {"act": "steal", "by": thief, "to": "baker", "id": f"by-{thief}"}
    told = web.ask(STEPS, [theft, {"tell": f"by-{thief}", "by": "baker", "to": "miller"}])
    assert len(told["told"]) == 1, told


def thieves(messages):
    return [told["actors"][0] for m in messages for told in m.get("overheard", {}).get("told", [])]


def test_one_request_carries_every_kind_of_stream(web):
    poll = Poll(web, STREAMS)
    assert started(poll.drain()) == sorted(STREAMS)
    rumour(web, "p1")
    messages = poll.drain()
    assert not started(messages) and thieves(messages) == ["p1"]
    assert [m["fired"]["toward"] for m in messages if m["stream"] == "foes"] == ["p1"]
    pairs = [pair for m in messages for pair in m.get("update", {}).get("pairs", [])]
    price = {pair["who"]: pair for pair in pairs if pair["toward"] == "p1"}["baker"]["outputs"][0]
    assert price["value"]["number"] == pytest.approx(web.number("village", "price(baker, p1)"))
    polled = protocol.DESCRIPTOR.pool.FindMessageTypeByName("affect.v1.LongPolled")
    assert json_format.ParseDict({"messages": messages}, polled._concrete_class()).messages


def test_it_waits_for_news_and_no_longer_than_asked(web):
    poll = Poll(web, TALK)
    assert started(poll.next(0)) == ["talk"]
    cursor, began = poll.body["cursor"], time.monotonic()
    assert poll.next(300) == [] and poll.body["cursor"] == cursor
    assert 0.25 < time.monotonic() - began < 5
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(poll.next, 50000)
        time.sleep(0.1)
        rumour(web, "p1")
        assert thieves(waiting.result(10)) == ["p1"]


def test_a_lost_response_comes_again_and_nothing_comes_twice(web):
    poll, heard = Poll(web, STREAMS), []
    poll.drain()
    for n in range(10):
        rumour(web, f"a{n}")
        lost = poll.peek()
        rumour(web, f"b{n}")
        assert poll.peek() == lost
        heard += poll.next()
    heard += poll.drain()
    assert thieves(heard) == [f"{x}{n}" for n in range(10) for x in "ab"] and not started(heard)


def test_a_second_request_takes_the_place_of_one_that_was_given_up(web):
    poll = Poll(web, TALK)
    poll.drain()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(poll.peek, 50000)
        while not first.done():
            assert poll.next(50) == []
        assert first.result() == {"cursor": poll.body["cursor"]}
    rumour(web, "p1")
    assert thieves(poll.next()) == ["p1"]


def test_streams_come_and_go_without_disturbing_the_rest(web):
    poll = Poll(web, dict(STREAMS))
    poll.drain()
    rumour(web, "p1")
    del poll.body["streams"]["foes"]
    poll.body["streams"] |= {"prices": {"subscribe": {"toward": "p1"}}, "new": {"subscribe": {}}}
    messages = poll.drain()
    assert started(messages) == ["new", "prices"] and thieves(messages) == ["p1"]
    assert not any(m["stream"] == "foes" or "pairs" in m.get("update", {}) for m in messages)


def test_a_cursor_outlasts_a_lost_response_that_dropped_a_stream(web):
    poll = Poll(web, dict(STREAMS))
    poll.drain()
    for name in "foes", "prices":
        del poll.body["streams"][name]
        assert "messages" not in poll.peek(200)
    rumour(web, "p1")
    assert thieves(poll.peek()["messages"]) == ["p1"]
    messages = poll.drain()
    assert thieves(messages) == ["p1"] and not started(messages)


@pytest.mark.parametrize("cause", ["kill", "stop", "rewind", "restore", "old", "junk", "expiry"])
def test_it_starts_over_and_says_so(web, daemon, cause):
    poll = Poll(web, STREAMS, keep_ms=1000 if cause == "expiry" else 0)
    save = web.ask("/v1/worlds/village/save", {})["data"]
    poll.next()
    first = poll.body["cursor"]
    for thief in "p1", "p2":
        rumour(web, thief)
        poll.drain()
    if cause in ("kill", "stop"):
        getattr(daemon, cause)()
        daemon.start()
    elif cause == "rewind":
        web.ask("/v1/worlds/village/rewind?to=beginning", {})
    elif cause == "restore":
        web.ask("/v1/restore", {"data": save, "replace": True})
    elif cause == "expiry":
        time.sleep(1.5)
    else:
        poll.body["cursor"] = first if cause == "old" else "é" * 30
    messages = poll.next() + poll.drain()
    assert started(messages) == sorted(STREAMS)
    assert sum(len(m.get("update", {}).get("characters", [])) for m in messages) == 6


def test_a_waiting_request_does_not_hold_up_a_stop(web, daemon):
    poll = Poll(web, TALK)
    poll.drain()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(poll.refusal)
        time.sleep(0.3)
        daemon.stop()
        assert waiting.result(10)[0] == 503
    daemon.start()


def test_only_its_own_token_reads_it(web, daemon):
    admin = Web(daemon, web.ask("/v1/create_token", {"name": "ops", "role": "admin"})["secret"])
    own, other = (
        Web(daemon, admin.ask("/v1/create_token", {"name": name, "role": "viewer"})["secret"])
        for name in ("own", "other")
    )
    poll = Poll(own, TALK)
    poll.drain()
    rumour(admin, "p1")
    assert Poll(web, **poll.body).refusal()[0] == 401
    messages = Poll(other, **poll.body).drain()
    assert started(messages) == ["talk"] and not thieves(messages)
    assert thieves(poll.drain()) == ["p1"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(poll.refusal)
        time.sleep(0.2)
        admin.ask("/v1/revoke_token", {"name": "own"})
        assert waiting.result(10)[0] in (401, 403)
    assert poll.refusal()[0] == 401
    narrow = admin.ask("/v1/create_token", {"name": "n", "role": "viewer", "worlds": ["town"]})
    assert Poll(Web(daemon, narrow["secret"]), TALK).refusal()[0] == 403


def test_abandoned_polls_make_way_but_not_for_another_token(web, daemon):
    admin = Web(daemon, web.ask("/v1/create_token", {"name": "ops", "role": "admin"})["secret"])
    other = Web(daemon, admin.ask("/v1/create_token", {"name": "b", "role": "viewer"})["secret"])
    kept, oldest = Poll(other, TALK), Poll(admin, TALK)
    kept.drain()
    oldest.drain()
    for _ in range(260):
        Poll(admin, TALK).next()
    assert started(oldest.next(0)) == ["talk"] and kept.next(0) == []
    third = Web(daemon, admin.ask("/v1/create_token", {"name": "c", "role": "viewer"})["secret"])
    status, message = Poll(third, TALK).refusal()
    assert status == 503 and "256 long polls" in message


def test_changes_conflate_while_nobody_asks(web):
    poll = Poll(web, {"all": {"subscribe": {"threshold": 0, "detail": "full"}}})
    poll.drain()
    everyone = ["baker", "mia", "miller", "rival", "hermit", "guard"]
    for n in range(300):
        web.ask(STEPS, [{"act": "insult", "by": f"p{n}", "to": everyone}, {"wait": "1s"}])
    messages = poll.drain()
    assert len(messages) < 60 and messages[-1]["update"]["timeMs"] == "300000"


@pytest.mark.parametrize(
    "body, status, cause",
    [
        ({}, 400, "give 1 to 64 streams"),
        ({"streams": {f"s{n}": {"overhear": {}} for n in range(65)}}, 422, "1 to 64"),
        ({"streams": {"a": {}}}, 400, 'stream "a" is empty'),
        ({"streams": {"": {"overhear": {}}}}, 400, "a name of 1 to 64 bytes"),
        ({"streams": {"a": {"publish": {}}}}, 400, "streams.a"),
        ({"streams": TALK, "wait_ms": 60001}, 400, "wait_ms"),
        ({"streams": TALK, "keep_ms": 600001}, 400, "keep_ms"),
        ({"streams": {"a": {"subscribe": {"who": ["bakr"]}}}}, 404, 'stream "a": '),
        ({"streams": {"a": {"subscribe": {"toward": "p", "toward_each": ["q"]}}}}, 400, "only one"),
    ],
)
def test_a_bad_request_names_its_cause(web, body, status, cause):
    got, message = web.refusal("/v1/worlds/village/poll", body)
    assert got == status and cause in message, message


def test_a_dropped_world_ends_it(web):
    poll = Poll(web, TALK)
    poll.drain()
    web.ask("/v1/worlds/village/drop_world", {})
    assert poll.refusal()[0] == poll.refusal()[0] == 404


def test_steps_resent_after_a_kill_count_once(web, daemon):
    ticket = {"Affect_Client": "game", "Affect_Ticket": 1}
    theft = [{"act": "steal", "by": "p1", "to": "baker"}]
    web.ask(STEPS, theft, **ticket)
    price = web.number("village", "price(baker, p1)")
    daemon.kill()
    daemon.start()
    assert web.ask(STEPS, theft, Affect_Age_Ms=500, **ticket)["repeated"]
    assert web.number("village", "price(baker, p1)") == price > 1
