"""A request that asks another world keeps its place among its connection's requests."""

import pytest
from village import VILLAGE, cast, move, spawn
from web import Web
from wire import Client, affect


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    return client


def pipeline(client, *requests):
    """Sends them all before it reads any reply."""
    return [client.reply(number) for number in [client.send(**request) for request in requests]]


def publishing(world, *events):
    return {"world": world, "publish": {"events": events}}


def instance(world, source="w"):
    return {"world": world, "apply": {"from": source, "without_cast": True, "definition": {}}}


def test_a_move_sees_what_was_sent_before_it_and_is_seen_by_what_follows(client):
    crowd = [spawn(f"extra{n}") for n in range(5000)]  # Long enough to keep the crypt busy.
    replies = pipeline(
        client,
        instance("crypt"),
        publishing("crypt", *crowd, spawn("wolf")),
        publishing("w", spawn("wolf"), spawn("fox")),
        publishing("w", move("wolf", "crypt"), move("fox", "crypt")),
        publishing("crypt", {"remove": "fox"}),
    )
    assert not any(reply.HasField("error") for reply in replies)
    refusals = [[(r.event, r.error.code) for r in reply.published.refusals] for reply in replies]
    assert refusals == [[], [], [], [(0, affect.CODE_CONFLICT)], []]
    assert "wolf" in cast(client) and "fox" not in cast(client) + cast(client, "crypt")


def test_an_instance_is_made_from_its_source_as_that_was_when_it_was_asked_for(client):
    replies = pipeline(
        client,
        instance("early", "crypt"),
        instance("crypt"),
        instance("copy", "crypt"),
        {"world": "crypt", "drop_world": {}},
        instance("late", "crypt"),
    )
    codes = [reply.error.code for reply in replies]
    assert codes == [affect.CODE_NOT_FOUND, 0, 0, 0, affect.CODE_NOT_FOUND]
    assert set(client.worlds()) == {"w", "copy"}


def test_asking_for_a_world_that_is_not_there_disturbs_nobody_else(daemon, client):
    other = Client(daemon, world="")
    moves = [client.send(**publishing("w", move("baker", "nowhere"))) for _ in range(300)]
    for _ in moves:
        other.digest()  # It names no world, and there is still only one.
    for number in moves:
        [refusal] = client.reply(number).published.refusals
        assert refusal.error.code == affect.CODE_NOT_FOUND
    assert "\naffect_requests_refused_total 0\n" in Web(daemon).text("/metrics")
