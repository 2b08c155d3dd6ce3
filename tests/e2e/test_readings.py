"""Trust and the game's control of opinions, through the protocol. The rules are in stories."""

import pytest
from wire import Client, affect, wait

DAY = 86_400_000
READINGS = ["trust", "respect", "attraction", "attachment", "familiarity"]


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(
        characters={"ann": {"groups": ["mill"], "opinions": {"p1": 0.8}}},
        groups={"mill": {}},
        acts={"help": {"effect": 0.5, "trust": 0.5, "appeal": 0.3}, "maim": {"effect": -0.8}},
    )
    return client


def deed(act, by="p1", to="ann"):
    return {"act": {"act": act, "by": by, "to": [to]}}


def opinion(value, who="ann", of="p1", **more):
    return {"opinion": {"opinion": value, "who": [who] if who else [], "of": of, **more}}


def why(client):
    return client.ask(query={"questions": [{"why": "ann", "toward": "p1"}]}).answers[0].why


@pytest.mark.parametrize("last", [wait(1), opinion(0.4), opinion(-0.3, for_ms=DAY), {"away": "p1"}])
def test_the_parts_of_each_number_sum_to_it(client, last):
    client.publish(*[deed("help"), wait(DAY)] * 5, deed("help", "ann", "p1"), deed("maim"), last)
    told = why(client)
    for name in READINGS:
        parts = getattr(told, name)
        assert parts and all(part.text.endswith(".") for part in parts), name
        total = sum(part.weight for part in parts)
        assert total == pytest.approx(getattr(told.state.relationship, name), abs=1e-6), name
    assert sum(part.weight for part in told.opinion) == pytest.approx(told.state.opinion, abs=1e-6)
    assert any("The game" in part.text for part in told.opinion) == ("opinion" in last)


@pytest.mark.parametrize(
    "event, code, says",
    [
        (opinion(1.5), "INVALID", "opinion"),
        (opinion(float("nan")), "INVALID", "opinion"),
        (opinion(0, who=""), "INVALID", "who is missing"),
        (opinion(0, who="anne"), "NOT_FOUND", "ann"),
        (opinion(0, of=""), "INVALID", "of"),
        (opinion(0, of="ann"), "INVALID", "itself"),
        (opinion(0, for_ms=2**63), "INVALID", "for"),
        ({"away": ""}, "INVALID", "away"),
        ({"back": "mill"}, "INVALID", "is a group"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(client, event, code, says):
    before = client.digest()
    error = client.ask(publish={"events": [event]}).refusals[0].error
    assert affect.Code.Name(error.code) == f"CODE_{code}" and says in error.message
    assert client.digest() == before


def test_holds_have_a_limit_and_make_room_as_they_end(client):
    client.publish(*(opinion(0, of=f"p{n}", for_ms=DAY) for n in range(1024)))
    client.publish(opinion(0.5, for_ms=DAY))
    one_more = opinion(0, of="late", for_ms=DAY)
    error = client.ask(publish={"events": [one_more]}).refusals[0].error
    assert error.code == affect.CODE_LIMIT and "1024" in error.message
    client.publish(wait(DAY), one_more)
    assert why(client).state.opinion == pytest.approx(0.8)
