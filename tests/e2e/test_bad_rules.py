"""A bad `undoes`, `counts_as` or constant is refused where it stands, and changes nothing."""

import json
import math

import pytest
from web import Web
from wire import Client

GOOD = {"acts": {"kidnap": {"effect": -0.9}}, "characters": {"ann": {}}}


def acts(**more):
    return {"acts": GOOD["acts"] | more}


def constants(**more):
    return {"model": {"constants": {"dread": 0.5, **more}}}


# The keys, what the error says, and what the line at fault holds.
CASES = {
    "unknown act": (acts(free={"undoes": ["kidnap", "kidnp"]}), 'mean "kidnap"?', "kidnp"),
    "act in capitals": (acts(free={"undoes": ["Kidnap"]}), 'mean "kidnap"?', "Kidnap"),
    "itself": (acts(free={"undoes": ["kidnap", "free"]}), "cannot undo itself", '"free"'),
    "cycle": (
        acts(a={"undoes": ["b"]}, b={"undoes": ["c"]}, c={"undoes": ["a"]}),
        '"a" undoes itself, through "c"',
        "undoes",
    ),
    "misspelt allowance": (acts(a={"counts_as": "plesantry"}), 'mean "pleasantry"?', "plesantry"),
    "allowance in capitals": (acts(a={"counts_as": "Pleasantry"}), 'mean "pleasantry"?', "Pleas"),
    "long allowance": (acts(a={"counts_as": "x" * 300}), "bytes", "xxx"),
    "unknown constant": (constants(greif_days=3), 'mean "grief_days"?', "greif_days"),
    "too low": (constants(grief_days=-1), "grief_days is -1; use 0 to 3650", "grief_days"),
    "too high": (constants(comfort=1.5), "comfort is 1.5; use 0 to 1", "comfort"),
    "two spellings": (constants(Dread=0.2), "given twice", "Dread"),
    "start too late": (constants(close_from=0.9), "less than close_at", "close_from"),
    "end too early": (constants(close_at=0.1), "more than close_from", "close_at"),
}


@pytest.fixture
def client(daemon):
    client = Client(daemon)
    client.apply(**GOOD)
    client.publish({"act": {"act": "kidnap", "by": "p1", "to": ["ann"]}})
    before = client.digest()
    yield client
    assert client.digest() == before


@pytest.mark.parametrize("keys, message, culprit", CASES.values(), ids=CASES)
def test_it_is_refused_by_every_way_in(daemon, client, keys, message, culprit):
    definition = GOOD | keys
    assert message in client.call(apply={"definition": definition}).error.message
    status, said = Web(daemon).refusal("/v1/worlds/w/apply", {"definition": definition})
    assert 400 <= status < 500 and message in said

    path = daemon.folder / "bad.yaml"
    path.write_text(json.dumps({"world": "w"} | definition, indent=1))
    done = daemon.run("apply", path)
    assert done.returncode == 1 and message in done.stderr
    line = int(done.stderr.split("bad.yaml:")[1].split(":")[0])
    assert culprit in path.read_text().splitlines()[line - 1]


@pytest.mark.parametrize("value, word", [(math.nan, "NaN"), (math.inf, "Infinity")])
def test_a_constant_must_be_a_number(daemon, client, value, word):
    error = client.call(apply={"definition": GOOD | constants(comfort=value)}).error
    assert list(error.path)[-3:] == ["model", "constants", "comfort"]
    body = {"definition": GOOD | constants(comfort=word)}
    assert Web(daemon).refusal("/v1/worlds/w/apply", body)[0] == 400


def test_a_merge_cannot_close_a_cycle(daemon):
    client = Client(daemon)
    client.apply(**acts(free={"undoes": ["kidnap"]}))
    before = client.digest()
    patch = {"definition": {"acts": {"kidnap": {"undoes": ["free"]}}}, "merge": True}
    assert "break the cycle" in client.call(apply=patch).error.message
    assert client.digest() == before


def test_a_constant_is_known_in_any_letter_case(daemon):
    client = Client(daemon)
    for name, grieves in [("dread", True), ("Grief_Days", False)]:
        client.world = name
        client.apply(**GOOD, model={"constants": {name: 0}})
        client.publish({"act": {"act": "kidnap", "by": "p1", "to": ["ann"]}}, {"wait_ms": 3600000})
        assert client.values("distress(ann) > 0") == [grieves]
