"""Instances have copies of a character, who takes over what happened to them when they end."""

import time

import pytest
from test_homecoming import GIFT, SAVED, drop, gifts, whereabouts
from test_passports import AGAIN, ERASE, FIRST, PARDON, THEFT, send_at_once
from village import DAY, HOUR, VILLAGE, copy, deed, move, refusal, spawn
from wire import Client, wait

ACTS = {
    **VILLAGE["acts"],
    "maim": {"effect": -0.95},
    "kill": {"effect": -1, "kills": True},
    "give_back": {"effect": 0.6, "undoes": ["steal"]},
    "sorry": {"effect": 0.1, "apology": True},
}
TOWN = {**VILLAGE, "acts": ACTS, "clock": "CLOCK_MANUAL"}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**TOWN)
    return client


def instance(client, world="crypt", **definition):
    client.ask(world=world, apply={"from": "w", "definition": definition})


def dungeon(client, *events, world="crypt", who="baker", **definition):
    instance(client, world, **definition)
    client.publish(copy(who, world))
    client.publish(*events, world=world)


def values(client, *expressions, world="w"):
    client.world = world
    found = client.values(*expressions)
    client.world = "w"
    return found


def view(client, world="w", who="baker", of="p1"):
    readings = [f"{reading}({who}, {of})" for reading in ("opinion", "trust", "threat")]
    return pytest.approx(values(client, *readings, world=world), abs=0.002)


def at_home(client, *events, of="p1"):
    """What she would make of those events, had they all happened in one world."""
    client.apply("control", **TOWN)
    client.publish(*events, world="control")
    seen = view(client, "control", of=of).expected
    drop(client, "control")
    return seen


def concerns(client, world="w", who="miller"):
    state = (
        client.ask(world=world, query={"questions": [{"who": who}], "detail": "DETAIL_FULL"})
        .answers[0]
        .state
    )
    return sorted((f.emotion, round(f.intensity, 3)) for f in state.feelings if f.concern)


def test_fifty_copies_know_what_she_knows_and_their_gifts_saturate(client):
    known = [THEFT, deed("gift", "p1", "baker")]
    client.publish(*known)
    worlds = [f"crypt{i}" for i in range(50)]
    for i, world in enumerate(worlds):
        instance(client, world, saved=i % 5 == 0)
    before = view(client).expected
    client.publish(*[copy("baker", world) for world in worlds])
    for world in worlds:
        assert view(client, world) == before
        client.publish(known[1], world=world)
    assert view(client) == before
    for sent in send_at_once(client, *[{"world": world, "drop_world": {}} for world in worlds]):
        assert client.reply(sent).HasField("done")
    assert gifts(client) == 51
    assert view(client) == at_home(client, *known, *[known[1]] * 50)


@SAVED
@pytest.mark.parametrize("end", ["drop", "expiry", "stop"])
def test_a_report_adds_to_what_happened_at_home(daemon, client, eventually, saved, end):
    client.publish(THEFT)
    dungeon(client, THEFT, GIFT, saved=saved, expires_ms=1000)
    client.publish(THEFT)
    if end == "expiry":
        client.publish(wait(1000), world="crypt")
        eventually(lambda: list(client.worlds()) == ["w"])
    elif end == "stop":
        daemon.stop()
        client = Client(daemon.start())
        assert gifts(client) == (not saved)
    if "crypt" in client.worlds():
        drop(client)
    daemon.kill()
    client = Client(daemon.start())
    assert gifts(client) == 1
    assert view(client) == at_home(client, THEFT, THEFT, THEFT)


@pytest.mark.parametrize("delay", [0, 0.002, 0.005, 0.01, 0.02])
def test_a_report_counts_once_across_a_crash(daemon, client, delay):
    dungeon(client, GIFT)
    client.send(world="crypt", drop_world={}, ticket=FIRST)
    time.sleep(delay)
    daemon.kill()
    client = Client(daemon.start(), "game")
    client.ask(world="crypt", drop_world={}, ticket={**AGAIN, "age_ms": 1})
    assert whereabouts(client) == ["w"] and gifts(client) == 1


def test_a_resent_copy_is_not_made_again(daemon, client):
    instance(client)
    client.publish(copy("baker", "crypt"), ticket=FIRST)
    client.publish(GIFT, world="crypt")
    daemon.kill()
    client = Client(daemon.start(), "game")
    assert client.publish(copy("baker", "crypt"), ticket=AGAIN).repeated
    drop(client)
    assert gifts(client) == 1


@pytest.mark.parametrize("how", ["at the copy", "at the drop", "removed", "idle"])
def test_nothing_comes_of_a_copy_that_is_declined_removed_or_idle(client, how):
    client.publish(THEFT, deed("maim", "p1", "baker", id="wound"), GIFT)
    before = client.digest()
    instance(client)
    client.publish(copy("baker", "crypt", discard=how == "at the copy"))
    client.publish(*[] if how == "idle" else [GIFT], world="crypt")
    client.publish(*[{"remove": "baker"}, spawn("baker")] * (how == "removed"), world="crypt")
    client.ask(world="crypt", drop_world={"discard": how == "at the drop"})
    assert client.digest() == before


def test_a_discarding_drop_still_sends_visitors_home(client):
    client.publish(spawn("dog"))
    dungeon(client, GIFT)
    client.publish(move("dog", "crypt"))
    client.publish(deed("gift", "p2", "dog"), world="crypt")
    client.ask(world="crypt", drop_world={"discard": True})
    assert (gifts(client), gifts(client, "dog")) == (0, 1)


def test_what_the_copy_has_forgotten_counts_once(client):
    small = {"characters": {"baker": {"memory": {"capacity": 2}}}}
    deeds = [deed("steal", "p1", "baker", **{"with": f"purse{i}"}) for i in range(8)]
    client.publish({"apply": small}, *deeds[:4])
    dungeon(client, *deeds[4:])
    drop(client)
    assert values(client, "memories(baker)") == [2]
    assert view(client) == at_home(client, {"apply": small}, *deeds)


@pytest.mark.parametrize("amends", ["sorry", "give_back"])
def test_amends_to_the_copy_mend_an_old_wrong(client, amends):
    client.publish(THEFT)
    before = view(client)
    dungeon(client, deed(amends, "p1", "baker"))
    drop(client)
    assert view(client).expected != before
    assert view(client) == at_home(client, THEFT, deed(amends, "p1", "baker"))


def test_a_deed_with_an_id_counts_once_and_its_culprit_is_learnt(client):
    client.publish(deed("steal", "p1", "baker", id="theft", hidden=True))
    rescue = deed("gift", "p2", "baker", id="rescue")
    for world in "crypt", "vault":
        dungeon(client, {"reveal": "theft"}, rescue, world=world)
    drop(client, "crypt")
    drop(client, "vault")
    assert gifts(client) == 1 and values(client, "memories(baker)") == [2]
    assert view(client) == at_home(client, THEFT)
    client.publish({"retract": "rescue"})
    assert gifts(client) == 0


def test_bouts_of_anger_add_up_to_a_grudge(client):
    def grudge(world="w"):
        return values(client, "grudge(baker, p1)", world=world)

    client.publish(THEFT, wait(HOUR))
    one_bout = grudge()
    dungeon(client, GIFT)
    drop(client)
    assert grudge() == one_bout
    for i in range(4):
        dungeon(client, THEFT, world=f"crypt{i}")
    for i in range(4):
        drop(client, f"crypt{i}")
    client.apply("control", **TOWN)
    client.publish(*[THEFT, wait(HOUR)] * 5, world="control")
    assert grudge() == grudge("control") != one_bout


def test_concerns_come_home_but_no_death_does(client):
    dungeon(client, deed("maim", "p1", "baker", seen_by=["miller"]), who="miller")
    dungeon(client, deed("kill", "p2", "baker", seen_by=["miller"]), who="miller", world="vault")
    dungeon(client, deed("kill", "p3", "baker"), world="tomb")
    wounded, bereaved = concerns(client, "crypt"), concerns(client, "vault")
    drop(client)
    assert concerns(client) == wounded != []
    drop(client, "vault")
    assert len(wounded) < len(concerns(client)) < len(wounded + bereaved)
    drop(client, "tomb")
    assert values(client, "alive(baker)", "opinion(baker, p3) < -0.5") == [True, True]


@SAVED
@pytest.mark.parametrize("amends", [PARDON, ERASE, {"retract": "again"}], ids=lambda e: [*e][0])
def test_amends_at_home_reach_the_copy_and_are_not_undone(client, amends, saved):
    dungeon(client, deed("steal", "p1", "baker", id="again"), GIFT, saved=saved)
    client.publish(amends)
    assert view(client, "crypt") == view(client).expected
    drop(client)
    assert values(client, "opinion(baker, p1)") == [0] and gifts(client) == 1


@pytest.mark.parametrize("amends", [PARDON, ERASE], ids=["pardon", "erase"])
def test_amends_that_cross_with_reports_reach_them(client, amends):
    worlds = [f"crypt{i}" for i in range(6)]
    for world in worlds:
        dungeon(client, THEFT, world=world, saved=False)
    drops = [{"world": world, "drop_world": {}} for world in worlds]
    for sent in send_at_once(client, *drops, {"publish": {"events": [amends]}}):
        client.reply(sent)
    assert values(client, "opinion(baker, p1)") == [0]


def test_amends_pass_over_a_later_copy_and_are_made_once(client):
    instance(client)
    client.publish(PARDON, THEFT, copy("baker", "crypt"), ticket=FIRST)
    client.publish(THEFT, world="crypt")
    drop(client)
    assert client.publish(PARDON, THEFT, copy("baker", "crypt"), ticket=AGAIN).repeated
    assert view(client) == at_home(client, THEFT, THEFT)


@pytest.mark.parametrize("world", ["w", "crypt"])
def test_a_report_follows_a_rename(client, world):
    dungeon(client, GIFT, deed("steal", "baker", "miller"))
    client.publish({"rename": {"who": "baker", "to": "cook"}}, world=world)
    drop(client)
    who = "cook" if world == "w" else "baker"
    assert gifts(client, who) == 1 and values(client, f"memories({who}, {who})") == [2]


@pytest.mark.parametrize("end", [{"remove": "baker"}, {"erase": "baker"}, None])
def test_a_namesake_gets_no_report(client, end):
    dungeon(client, GIFT)
    if end:
        client.publish(end, spawn("baker"))
    else:
        drop(client, "w")
        client.apply(**TOWN)
    assert ("crypt" in whereabouts(client)) == (end != {"erase": "baker"})
    drop(client)
    assert gifts(client) == 0


def test_an_erase_in_the_same_batch_leaves_no_copy(client):
    client.publish(spawn("dog"))
    instance(client)
    client.publish(copy("dog", "crypt"), {"erase": "dog"})
    assert whereabouts(client, "dog") == []


@SAVED
def test_a_report_waits_until_she_is_back(daemon, client, saved):
    dungeon(client, GIFT, THEFT, deed("steal", "p3", "baker"))
    client.ask(
        world="port", apply={"from": "w", "without_cast": True, "definition": {"saved": saved}}
    )
    client.publish(move("baker", "port"))
    drop(client)
    client.publish(PARDON, {"erase": "p3"}, wait(DAY))
    assert gifts(client, world="port") == 0
    daemon.kill()
    client = Client(daemon.start())
    if saved:
        drop(client, "port")
    assert gifts(client) == 1
    assert values(client, "opinion(baker, p1)", "memories(baker, p3)") == [0, 0]


def test_forks_neither_report_nor_take_reports(client):
    dungeon(client, GIFT)
    client.ask(world="fork", apply={"from": "crypt", "with_state": True})
    drop(client, "fork")
    assert gifts(client) == 0
    drop(client)
    assert gifts(client) == 1


def test_a_copy_that_cannot_be_made_or_moved_is_refused(client):
    client.apply("port")
    client.publish(spawn("dog"))
    dungeon(client, spawn("dog"))
    instance(client, "vault")
    for event, world, reason in [
        (copy("baker", "crypt"), "w", "has a copy"),
        (copy("dog", "crypt"), "w", '"dog" already'),
        (copy("baker", "port"), "w", "never ends"),
        (copy("baker", "nowhere"), "w", "nowhere"),
        (copy("baker", "w"), "w", "this world"),
        (copy("nobody", "vault"), "w", "nobody"),
        (copy("baker", "vault"), "crypt", "only at home"),
        (move("baker", "port"), "crypt", "is a copy"),
    ]:
        assert reason in refusal(client, event, world).message


def test_the_command_makes_copies_and_declines_their_reports(daemon, client):
    for made, dropped, count in [([], [], 1), (["--discard"], [], 1), ([], ["--discard"], 1)]:
        text = daemon.affect("instance", "crypt", "--from", "w", "--copy", "baker,miller", *made)
        assert text.splitlines()[1:] == ["copied baker", "copied miller"]
        client.publish(GIFT, world="crypt")
        daemon.affect("drop", "crypt", "--yes", *dropped)
        assert gifts(client) == count
    failed = daemon.run("instance", "crypt", "--from", "w", "--copy", "bakr")
    assert failed.returncode == 1 and '"bakr"' in failed.stderr
    assert list(client.worlds()) == ["w"]


def test_both_worlds_can_be_rewound_and_their_histories_show_the_copy(client):
    dungeon(client, GIFT, wait(10), THEFT, wait(10))
    client.ask(world="crypt", rewind={"to": {"time_ms": 5}})
    client.ask(rewind={"to": {"before": 2}})
    arrival = client.ask(world="crypt", history={"who": "baker"}).entries
    assert "baker arrived as a copy from the world w." in [entry.text for entry in arrival]
    client.publish(wait(10))
    drop(client)
    client.publish(wait(10))
    assert gifts(client) == 1 and values(client, "opinion(baker, p1)") == [0]
    assert client.digest(at={"time_ms": 20}) == client.digest()
    report = client.ask(history={"who": "baker", "of": "p2"}).entries[-1]
    assert report.kind == "report" and report.after.opinion > report.before.opinion
    client.publish({"erase": "p2"})
    assert "p2" not in str(client.ask(history={"who": "baker"}))
    assert client.digest(at={"time_ms": 20}) == client.digest()


def test_recordings_follow_a_copy_as_far_as_steps_can(client):
    instance(client)
    home, away = client.send(record={}), client.send(world="crypt", record={})
    client.publish(copy("baker", "crypt"))
    drop(client)
    _, removal, arrival = [client.reply(away).recorded for _ in range(3)]
    assert removal.events[0].remove == arrival.events[0].spawn.name == "baker"
    _, made, report = [client.reply(home).recorded for _ in range(3)]
    assert made.events[0].copy.who == "baker" and "a copy" in report.shortfall
