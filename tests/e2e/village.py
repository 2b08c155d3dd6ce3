"""A small world and its events, for the tests of deeds, erasing and moving."""

import base64
import json
import random

HOUR = 3600 * 1000
DAY = 24 * HOUR

VILLAGE = {
    "acts": {
        "steal": {"effect": -0.6, "breaks": "property", "news": 0.7},
        "gift": {"effect": 0.3},
    },
    "archetypes": {"villager": {"values": {"property": 0.6}}},
    "groups": {"watch": {"opinions": {"bandits": -0.9}}, "bandits": {}},
    "characters": {
        "baker": {"archetype": "villager"},
        "miller": {"archetype": "villager", "opinions": {"baker": 0.7}},
        "guard": {"archetype": "villager", "groups": ["watch"]},
    },
    "outputs": {
        "price": "1 - 0.3 * opinion(self, other)",
        "hostile": "opinion(self, other) < -0.45",
    },
}


def deed(act, by, *to, **more):
    return {"act": {"act": act, "by": by, "to": to, **more}}


def large_world():
    """A world file whose names do not compress, so that its save has several pieces."""
    noise = random.Random(1)
    names = (base64.b64encode(noise.randbytes(186)).decode() for _ in range(24_000))
    return json.dumps({"clock": "manual", "characters": {name: {} for name in names}})


def spawn(name, **profile):
    return {"spawn": {"name": name, "profile": profile}}


def move(who, to_world):
    return {"move": {"who": who, "to_world": to_world}}


def copy(who, to_world, **more):
    return {"copy": {"who": who, "to_world": to_world, **more}}


def cast(client, world="w"):
    return sorted(state.name for state in client.ask(world=world, list={}).characters)


def refusal(client, event, world="w"):
    """The error of an event that must be refused, and must change nothing."""
    before = client.digest(world=world)
    [refused] = client.ask(world=world, publish={"events": [event]}).refusals
    assert client.digest(world=world) == before
    return refused.error
