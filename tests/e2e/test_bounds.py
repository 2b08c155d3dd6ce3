"""Names that a game makes up without end neither grow a mind without end nor lose what it holds."""

import math

import pytest
from wire import Client


def set_gate(shut, **more):
    return {"set": {"facts": {"gate.shut": {"truth": shut}}, **more}}


def spoil(goal):
    return [
        {"goal": {"name": goal, "to": ["ann"], "want": "gate.shut", "importance": 0.001}},
        set_gate(False, by="p1"),
        {"drop_goal": {"name": goal, "to": ["ann"]}},
        set_gate(True),
    ]


def stored_bytes(daemon):
    daemon.affect("sync")
    return daemon.sql("SELECT sum(length(content)) AS size FROM stored_records")[0]["size"]


def test_blame_for_thousands_of_goals_stays_bounded_and_all_of_it_counts(daemon):
    client = Client(daemon)
    client.apply(facts={"gate.shut": {"value": {"truth": True}}}, characters={"ann": {}})
    client.publish(*spoil("first"))
    (one,) = client.values("opinion(ann, p1)")
    sizes = []
    for batch in range(3):
        client.publish(*[event for n in range(1000) for event in spoil(f"quest{batch}_{n}")])
        sizes.append(stored_bytes(daemon))
    assert sizes[2] < 1.1 * sizes[0]
    daemon.kill()
    client = Client(daemon.start())
    assert client.values("opinion(ann, p1)") == [pytest.approx(math.tanh(3001 * one), abs=0.001)]
    client.publish({"pardon": {"who": "p1"}})
    assert client.values("opinion(ann, p1)") == [0]


def test_a_thousand_forgotten_deeds_are_all_retracted(daemon):
    client = Client(daemon)
    client.apply(acts={"steal": {"effect": -0.5}}, characters={"ann": {}})
    ids = [f"theft{n}" for n in range(1000)]
    client.publish(*[{"act": {"act": "steal", "by": "p1", "to": ["ann"], "id": i}} for i in ids])
    client.publish({"wait_ms": 2 * 3_600_000})
    assert client.values("opinion(ann, p1) < -0.5") == [True]
    client.publish(*[{"retract": i} for i in ids])
    assert client.values("opinion(ann, p1)") == [0]
