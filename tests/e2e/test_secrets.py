"""Joint deeds, masks and lies through the protocol: refusals, travel and changes of name. The rules
are in stories."""

import pytest
from village import deed, move, refusal
from wire import Client, affect

TOWN = {
    "characters": {"ann": {}, "bea": {}, "miser": {}},
    "groups": {"gang": {}},
    "acts": {"theft": {"effect": -0.6}},
}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**TOWN)
    client.publish(
        deed("theft", "p1", "ann", also_by=["p2"], hidden=True, id="raid", at="mill"),
        deed("theft", "hugo", "pedlar", alleged=True, seen_by=["miser", "p3"], id="lie"),
        {"tell": {"id": "lie", "by": "miser", "to": ["ann"]}},
        deed("theft", "red_mask", "ann", id="masked", **{"with": "crowbar"}),
    )
    return client


def unmask(who, wearer):
    return {"unmask": {"who": who, "as": wearer}}


def memories(client):
    answer = client.ask(query={"questions": [{"memories": {"who": "ann"}}]})
    return {memory.id: memory for memory in answer.answers[0].memories.memories}


@pytest.mark.parametrize(
    "event, code, says",
    [
        ({"expose": {"id": "raid"}}, "INVALID", "is true"),
        ({"expose": {"id": "lei"}}, "NOT_FOUND", "unknown deed id"),
        ({"expose": {"id": "lie", "to": ["nobody"]}}, "NOT_FOUND", "unknown character"),
        ({"reveal_to": {"id": "raid"}}, "INVALID", "to is empty"),
        (unmask("p1", "p1"), "INVALID", "as itself"),
        (unmask("red_mask", "gang"), "INVALID", "is a group"),
        (unmask("red_mask", ""), "INVALID", "as"),
        (deed("theft", "p1", "ann", also_by=["gang"]), "INVALID", "is a group"),
        (
            deed("theft", "p1", "ann", also_by=[f"q{n}" for n in range(64)]),
            "LIMIT",
            "64",
        ),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(client, event, code, says):
    error = refusal(client, event)
    assert affect.Code.Name(error.code) == f"CODE_{code}" and says in error.message


def test_a_memory_shows_the_thing_and_the_place_until_they_are_erased(client):
    found = memories(client)
    assert found["raid"].at == "mill" and "at the mill" in found["raid"].text
    assert getattr(found["masked"], "with") == "crowbar" and found["lie"].alleged
    client.publish({"erase": "mill"}, {"rename": {"who": "crowbar", "to": "jemmy"}})
    found = memories(client)
    assert not found["raid"].at and getattr(found["masked"], "with") == "jemmy"


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_secrets_outlast_a_restart_and_a_move(daemon, client, how):
    client.ask(world="inn", apply={"from": "w", "without_cast": True, "definition": {}})
    client.publish(unmask("red_mask", "p4"), move("ann", "inn"))
    before = client.digest(), client.digest(world="inn")
    getattr(daemon, how)()
    inn = Client(daemon.start(), world="inn")
    assert (Client(daemon).digest(), inn.digest()) == before
    inn.publish({"reveal": "raid"}, {"expose": {"id": "lie"}})
    assert all(value < 0 for value in inn.values(*(f"opinion(ann, p{n})" for n in (1, 2, 3, 4))))
    inn.publish({"retract": "masked"})
    assert inn.values("opinion(ann, p4)", "opinion(ann, hugo)") == [0, 0]


def test_a_rename_and_an_erase_reach_accomplices_liars_and_wearers(client):
    client.publish(unmask("red_mask", "p4"))
    client.publish(*({"rename": {"who": f"p{n}", "to": f"q{n}"}} for n in (2, 3, 4)))
    client.publish({"erase": "p1"}, {"reveal": "raid"}, {"expose": {"id": "lie", "to": ["ann"]}})
    client.publish(deed("theft", "red_mask", "ann"))
    assert client.values(*(f"memories(ann, p{n})" for n in (1, 2, 3, 4))) == [0] * 4
    assert client.values(*(f"memories(ann, q{n})" for n in (2, 3, 4))) == [1, 1, 2]


def test_a_watch_on_a_mask_follows_its_wearer(client):
    client.publish(unmask("red_mask", "p4"))
    stream = client.send(watch={"expression": "opinion(ann, red_mask) == 0"})
    assert not client.reply(stream).fired.truth
    client.publish({"pardon": {"who": "p4"}})
    assert client.reply(stream).fired.truth


def test_a_liar_speaks_of_his_tale_as_made_up(daemon):
    daemon.apply("{world: w, include: standard_acts, characters: {corvin: {}, wat: {}}}")
    daemon.affect(
        "send",
        "{act: murder, by: wat, to: p1, seen_by: corvin, id: lie, alleged: true}",
    )
    assert "made up the tale that" in daemon.affect("memories", "corvin")
    assert "murder" not in daemon.affect("describe", "corvin", "wat")
    assert "murder" not in daemon.affect("describe", "corvin")
