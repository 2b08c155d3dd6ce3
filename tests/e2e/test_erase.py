"""Once an erase is answered, the name is in no file of the data folder."""

import random
import sqlite3
import time
from contextlib import closing

import pytest
from village import HOUR, VILLAGE, cast, deed, move, spawn
from wire import Client, feel, wait

NAME = "zorblax"
ERASE = {"erase": NAME}


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    return client


def files_with(daemon, name=NAME):
    return [path.name for path in daemon.data.iterdir() if name.encode() in path.read_bytes()]


def store(daemon, client):
    client.ask(sync={})
    assert files_with(daemon)


def erase(daemon, client):
    assert not client.publish(ERASE).erase_pending
    assert files_with(daemon) == []
    daemon.kill()
    client = Client(daemon.start())
    client.ask(sync={})
    assert files_with(daemon) == []
    return client


def told(by, to):
    return {"tell": {"id": "theft", "by": by, "to": [to]}}


OUTLOOK = {
    "opinions": {NAME: -0.5},
    "remembers": [{"id": "feud", "about": NAME, "opinion": -0.2}],
    "reactions": {"gift": {"by": {NAME: {"target": {"tags": ["TAG_BAD_EVENT"]}}}}},
}
PLACES = {
    "actor": [deed("steal", NAME, "baker", seen_by=["watch"], id="theft")],
    "hidden actor": [deed("steal", NAME, "baker", hidden=True, id="theft")],
    "forgotten actor": [spawn("fish", memory={"capacity": 0}), deed("steal", NAME, "fish")],
    "target": [deed("steal", "p1", NAME, seen_by=["baker"])],
    "teller": [spawn(NAME), deed("steal", "p1", NAME, id="theft"), told(NAME, "miller")],
    "cause": [deed("gift", "p1", "baker", cause=NAME), feel("guard", "joy", 1, cause=NAME)],
    "id": [deed("gift", "p1", "baker", id=NAME)],
    "member": [{"join": {"group": "bandits", "who": NAME}}],
    "spawned character": [spawn(NAME, groups=["watch"]), deed("gift", NAME, "baker")],
    "authored character": [{"apply": {"characters": {NAME: {"groups": ["watch"]}}}}],
    "archetype's outlook": [{"apply": {"archetypes": {"villager": OUTLOOK}}}],
    "group's list": [{"apply": {"groups": {"bandits": {"members": [NAME]}}}}],
    "spawned outlook": [spawn("wolf", **OUTLOOK)],
    "former name": [
        {"apply": {"characters": {NAME: {}}}},
        {"rename": {"who": NAME, "to": "zed"}},
    ],
    "frozen memory": [
        spawn("wolf", **OUTLOOK),
        deed("steal", NAME, "wolf", id="theft"),
        move("wolf", "crypt"),
    ],
    "frozen character": [spawn(NAME), move(NAME, "crypt")],
    "thing and place": [deed("gift", "p1", "baker", at=NAME, **{"with": NAME})],
    "accomplice": [deed("steal", "p1", "baker", also_by=[NAME], hidden=True, id="theft")],
    "liar": [deed("steal", "p1", "p3", alleged=True, seen_by=["baker", NAME], id="lie")],
    "exposed tale": [
        deed("steal", "p1", "p3", alleged=True, seen_by=["baker", "p4"], id=NAME),
        {"expose": {"id": NAME}},
    ],
    "slandered": [
        deed("steal", NAME, "p3", alleged=True, seen_by=["baker", "p4"], id="lie"),
        {"expose": {"id": "lie"}},
    ],
    "mask": [deed("steal", NAME, "baker", id="theft"), {"unmask": {"who": NAME, "as": "p1"}}],
    "wearer": [deed("steal", "p1", "baker", id="theft"), {"unmask": {"who": "p1", "as": NAME}}],
    "mourned spouse": [
        {"tie": {"kind": "spouse", "who": "baker", "to": NAME}},
        {"die": {"who": NAME, "seen_by": ["baker"]}},
    ],
    "former tie": [spawn(NAME, ties={"baker": "parent"}), {"remove": NAME}],
    "set opinions": [
        {"opinion": {"who": ["baker"], "of": NAME, "opinion": 0.5}},
        {"opinion": {"who": ["miller"], "of": NAME, "opinion": 0.5, "for_ms": 10**7}},
        {"away": NAME},
    ],
    "past member": [{step: {"group": "bandits", "who": NAME}} for step in ("join", "leave")],
}


@pytest.mark.parametrize("place", PLACES)
def test_a_name_leaves_the_files_wherever_it_was(daemon, client, place):
    client.apply("crypt", saved=False)
    client.publish(deed("gift", "p2", "baker"), *PLACES[place])
    kept = client.values("opinion(baker, p2)")
    store(daemon, client)
    client = erase(daemon, client)
    assert NAME not in cast(client)
    assert client.values("opinion(baker, p2)", f"opinion(baker, {NAME})") == kept + [0]


def test_a_name_that_is_only_in_the_journal_leaves_it(daemon, client):
    client.publish(deed("steal", NAME, "baker"))
    assert files_with(daemon)
    erase(daemon, client)


@pytest.mark.parametrize("role", ["by", "with"])
def test_its_label_leaves_a_kept_telling(daemon, client, role):
    actor, thing = (NAME, "ring") if role == "by" else ("p1", NAME)
    theft = deed("steal", actor, "baker", id="theft", **{"with": thing})
    events = [{"label": {"who": NAME, "label": "Sir Quux"}}, theft, told("baker", "miller")]
    assert "Sir Quux" in client.ask(publish={"events": events}, ticket={"number": 1}).told[0].text
    store(daemon, client)
    erase(daemon, client)
    assert files_with(daemon, "Sir Quux") == []


def test_a_kept_refusal_loses_the_name_and_is_still_the_answer_to_a_resend(daemon, client):
    command = {"publish": {"events": [{"remove": NAME}]}, "ticket": {"number": 1}}
    assert NAME in client.ask(**command).refusals[0].error.message
    store(daemon, client)
    client.ask(publish={"events": [{"remove": NAME}, ERASE]}, ticket={"number": 2})
    assert files_with(daemon) == []
    again = client.ask(**command)
    assert again.repeated and "unknown character" in again.refusals[0].error.message


def test_streams_that_name_it_keep_nothing_on_disk_and_go_on(daemon, client):
    client.publish(deed("steal", NAME, "baker"))
    updates = client.send(subscribe={"who": ["baker"], "toward": NAME})
    fired = client.send(watch={"expression": "hostile(self, other)"})
    assert client.reply(updates).update.characters[0].opinion < 0
    assert [client.reply(fired).fired.toward for _ in range(2)] == [NAME, ""]
    store(daemon, client)
    client.publish(ERASE)
    assert files_with(daemon) == []
    assert client.reply(updates).update.characters[0].opinion == 0
    assert not client.reply(fired).fired.truth

    client.publish(deed("gift", NAME, "baker"))  # A stranger takes the name.
    assert client.reply(updates).update.characters[0].opinion > 0
    daemon.stop()
    assert Client(daemon.start()).values(f"opinion(baker, {NAME}) > 0") == [True]


def test_no_copy_is_left_behind_where_pages_have_split(daemon, client):
    dice = random.Random(1)
    players = [f"{dice.getrandbits(64):x}<{'x' * dice.randrange(60)}>" for _ in range(6000)]
    for wave in range(6):
        client.publish(*[deed("gift", player, "baker") for player in players[wave::6]])
        client.ask(sync={})
    gone = dice.sample(players, 150)
    client.publish(*[{"erase": player} for player in gone])
    left = b"".join(path.read_bytes() for path in daemon.data.iterdir())
    assert [player for player in gone if player.encode() in left] == []
    assert next(player for player in players if player not in gone).encode() in left


def test_an_erase_that_a_crash_cuts_short_is_finished_by_its_resend(daemon, client):
    dice = random.Random(1)
    for number in range(1, 9):
        client.publish(deed("steal", NAME, "baker"))
        store(daemon, client)
        client.send(publish={"events": [ERASE]}, ticket={"number": number})
        time.sleep(dice.random() * dice.choice([0.002, 0.01, 0.05]))
        daemon.kill()
        client = Client(daemon.start(), "game")
        assert not client.publish(ERASE, ticket={"number": number, "age_ms": 1}).erase_pending
        assert files_with(daemon) == []


@pytest.mark.parametrize("crashes", [False, True])
@pytest.mark.parametrize("file", ["state.db", "journal.db"])
def test_an_outside_reader_delays_it_until_it_lets_go(daemon, client, eventually, file, crashes):
    client.publish(deed("steal", NAME, "baker"))
    store(daemon, client)
    with closing(sqlite3.connect(f"file:{daemon.data / file}?mode=ro", uri=True)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        assert client.publish(ERASE).erase_pending
        assert client.values(f"opinion(baker, {NAME})") == [0]
        if crashes:
            daemon.kill()
            daemon.start()
    eventually(lambda: not files_with(daemon))


def test_another_world_keeps_the_name(daemon, client):
    client.apply("east", **VILLAGE)
    client.publish(deed("steal", NAME, "baker"), world="east")
    client.publish(ERASE)
    assert Client(daemon, world="east").values(f"opinion(baker, {NAME}) < 0") == [True]
    client.ask(world="east", drop_world={})
    erase(daemon, client)


@pytest.mark.parametrize("erased_before", [False, True])
def test_it_leaves_a_world_where_a_traveller_who_knew_it_was_removed(daemon, client, erased_before):
    client.apply("inn", **{**VILLAGE, "characters": {}})
    client.publish(deed("steal", NAME, "baker"), move("baker", "inn"))
    store(daemon, client)
    if erased_before:
        client.publish({"erase": "p1"})
    client.publish({"remove": "baker"}, world="inn")
    assert not client.publish(ERASE).erase_pending
    assert files_with(daemon) == []


def test_a_world_that_had_travellers_keeps_a_name_of_its_own(client):
    client.apply("inn", **{**VILLAGE, "characters": {"host": {}}})
    client.publish(spawn(NAME), move("baker", "inn"))
    own = [spawn(NAME), deed("steal", NAME, "host", id="own"), {"remove": NAME}]
    client.publish({"remove": "baker"}, *own, world="inn")
    before = client.digest(world="inn")
    client.publish(ERASE)
    assert client.digest(world="inn") == before


THEFT = deed("steal", NAME, "baker", id="theft")
TRAVELLER = [
    spawn(NAME, groups=["watch"]),
    {"label": {"who": NAME, "label": "the pedlar"}},
    move(NAME, "inn"),
]
# What happens at home, who then is in the inn, and what happens there.
LEFT_BEHIND = {
    "an id": ([THEFT, move("baker", "inn")], "baker", []),
    "the id's own name": (
        [deed("gift", "p1", "baker", id=NAME), move("baker", "inn")],
        "baker",
        [],
    ),
    "a hidden actor": (
        [deed("steal", NAME, "baker", id="theft", hidden=True), move("baker", "inn")],
        "baker",
        [],
    ),
    "a kept answer": (
        [THEFT, move("baker", "inn")],
        "baker",
        [spawn("wolf"), told("baker", "wolf"), {"remove": "wolf"}],
    ),
    "a label and a group": (TRAVELLER, NAME, []),
    "a memory and a tie": (
        TRAVELLER,
        NAME,
        [
            deed("gift", NAME, "host", id="ale"),
            {"tie": {"kind": "spouse", "who": "host", "to": NAME}},
        ],
    ),
}
DEPARTURES = {
    "removed": lambda who: [{"remove": who}],
    "removed two hours ago": lambda who: [{"remove": who}, wait(2 * HOUR)],
    "replaced": lambda who: [{"remove": who}, spawn("baker")],
    "gone home": lambda who: [move(who, "w")],
    "gone on": lambda who: [move(who, "port")],
}


@pytest.mark.parametrize("departure", DEPARTURES)
@pytest.mark.parametrize("what", LEFT_BEHIND)
def test_it_reaches_what_a_traveller_has_left_behind(daemon, client, what, departure):
    at_home, traveller, at_the_inn = LEFT_BEHIND[what]
    client.apply("inn", **{**VILLAGE, "characters": {"host": {}}})
    client.apply("port", **{**VILLAGE, "characters": {}})
    client.publish(*at_home)
    if at_the_inn:
        Client(daemon, "innkeeper").publish(*at_the_inn, world="inn")
    store(daemon, client)
    client.publish({"erase": "p1"})
    client.publish(*DEPARTURES[departure](traveller), world="inn")
    erase(daemon, client)
