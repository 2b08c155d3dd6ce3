"""Ties in states, exports and retunes, and their limits."""

import pytest
from village import move, refusal, spawn
from wire import Client, protocol

MENTOR = {"ties": {"mentor": {"other": "pupil", "attachment": 0.5}}}
HOUSE = {
    "clock": "CLOCK_MANUAL",
    "archetypes": {"household": {"ties": {"earl": "master"}}},
    "characters": {
        "earl": {"ties": {"heir": "child", "lady": "spouse"}},
        "heir": {},
        "lady": {"ties": {"earl": "spouse"}},
        "groom": {"archetype": "household", "count": 100},
    },
}


def tie(kind, who, to, step="tie"):
    return {step: {"kind": kind, "who": who, "to": to}}


def ties_of(client, name, world="w"):
    cast = client.ask(world=world, list={"detail": "DETAIL_FULL", "limit": 1000}).characters
    [state] = [each for each in cast if each.name == name]
    return [(each.to, each.kind) for each in state.ties]


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**HOUSE)
    return client


def test_a_state_lists_the_closest_ties_first(client):
    listed = ties_of(client, "earl")
    assert listed[:3] == [("heir", "child"), ("lady", "spouse"), ("groom1", "servant")]
    assert len(listed) == 64


def test_a_character_speaks_of_its_ties(daemon, client):
    client.apply(**HOUSE, model=MENTOR)
    client.publish(tie("mentor", "heir", "lady"))
    assert "my mentor lady" in daemon.affect("describe", "heir", "lady").lower()
    assert '"heir" is my child.' in daemon.affect("describe", "earl", "--long", "--ratings")


def test_a_fork_has_the_ties_of_its_world(daemon, client):
    client.publish(tie("spouse", "lady", "earl", "untie"), tie("friend", "earl", "p1"))
    daemon.affect("instance", "fork", "--from", "w", "--with-state")
    assert ties_of(client, "earl", "fork") == ties_of(client, "earl")


def test_an_export_of_the_cast_has_the_ties_as_they_are_now(daemon, client, tmp_path):
    client.publish(
        tie("spouse", "lady", "earl", "untie"),
        tie("servant", "earl", "groom2", "untie"),
        tie("friend", "earl", "groom3"),
        tie("lover", "p1", "lady"),
        spawn("hound", ties={"heir": "master"}),
    )
    exported = daemon.run("export", "--world", "w", "--cast")
    (tmp_path / "cast.yaml").write_text(exported.stdout)
    applied = daemon.run("apply", "--world", "copy", tmp_path / "cast.yaml")
    assert applied.returncode == 0, applied.stderr
    for name in "earl", "heir", "lady", "groom1", "groom2", "groom3", "hound":
        assert ties_of(client, name, "copy") == ties_of(client, name)
    assert ties_of(client, "lady") == [("p1", "lover")]


def test_dropping_a_kind_that_is_in_use_is_a_loss(client):
    client.apply(**HOUSE, model=MENTOR)
    client.publish(tie("mentor", "heir", "groom1"))
    refused = client.call(apply={"definition": HOUSE})
    assert "mentor" in refused.error.message or "pupil" in refused.error.message
    applied = client.ask(apply={"definition": HOUSE, "allow_drop": True})
    assert [(loss.kind, loss.count) for loss in applied.losses] == [(protocol.LOSS_KIND_TIES, 1)]
    client.apply(**HOUSE, model=MENTOR)
    assert ties_of(client, "heir") == [("earl", "parent")]


def test_ties_made_in_play_have_a_limit_that_untying_frees(client):
    client.publish(*(tie("friend", "heir", f"p{n}") for n in range(256)))
    before = ties_of(client, "lady")
    assert "limit of 256" in refusal(client, tie("friend", "lady", "heir")).message
    assert ties_of(client, "lady") == before
    client.publish(tie("friend", "heir", "p0", "untie"), tie("friend", "lady", "heir"))
    assert ("heir", "friend") in ties_of(client, "lady")


def test_pets_that_come_and_go_never_use_up_that_limit(client):
    for n in range(300):
        client.publish(spawn(f"pet{n}"), tie("servant", "heir", f"pet{n}"), {"remove": f"pet{n}"})
    assert client.values("tie(heir, pet299) is servant", "tie(heir, pet0) is none") == [True, True]


def test_any_number_of_servants_stay_dismissed(client):
    client.publish(*(tie("servant", "earl", f"groom{n}", "untie") for n in range(1, 101)))
    assert ties_of(client, "earl") == [("heir", "child"), ("lady", "spouse")]


def test_passing_guards_do_not_push_out_a_departed_wife(client):
    client.publish(spawn("wife", ties={"heir": "spouse"}), {"remove": "wife"})
    for n in range(70):
        client.publish(spawn(f"guard{n}", ties={"heir": "master"}), {"remove": f"guard{n}"})
    assert ties_of(client, "heir")[0] == ("wife", "spouse")


def test_a_journey_and_a_crash_leave_the_ties_as_they_were(daemon, client):
    client.apply("crypt")
    before = ties_of(client, "earl")
    client.publish(move("earl", "crypt"))
    assert ties_of(client, "earl", "crypt") == before
    client.publish(move("earl", "w"), world="crypt")
    digest = client.digest()
    daemon.kill()
    client = Client(daemon.start())
    assert ties_of(client, "earl") == before and client.digest() == digest
