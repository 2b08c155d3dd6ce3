"""Instances, and characters that move between worlds."""

import random
import time

import pytest
from village import DAY, HOUR, VILLAGE, cast, deed, move, refusal, spawn
from wire import Client, affect, wait

ANSWERS = ["opinion(baker, p1)", "anger(baker, p1)", "pleasure(baker)", "knows(baker, theft)"]


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    client.publish(deed("steal", "p1", "baker", id="theft"), wait(30000))
    return client


def instance(client, world="crypt", without_cast=True, **definition):
    request = {"from": "w", "without_cast": without_cast, "definition": definition}
    return client.ask(world=world, apply=request)


def test_a_traveller_answers_as_it_did_whatever_the_time_there(daemon, client):
    instance(client)
    client.publish(wait(100 * DAY), world="crypt")
    before = client.values(*ANSWERS)
    client.publish(move("baker", "crypt"))
    assert "baker" not in cast(client)
    assert Client(daemon, world="crypt").values(*ANSWERS) == before
    client.publish(move("baker", "w"), world="crypt")
    assert cast(client, "crypt") == [] and client.values(*ANSWERS) == before


def test_a_world_without_its_acts_or_archetype_still_takes_a_traveller(daemon, client):
    client.apply("bare")
    before = client.values(*ANSWERS)
    client.publish(move("baker", "bare"))
    daemon.kill()
    assert Client(daemon.start(), world="bare").values(*ANSWERS) == before


@pytest.mark.parametrize("seed", range(3))
def test_each_move_happens_exactly_once_across_sigkill(daemon, client, seed):
    dice, other = random.Random(seed), {"w": "crypt", "crypt": "w"}
    instance(client)
    wolves = {f"wolf{n}": "w" for n in range(12)}
    gifts = dict.fromkeys(wolves, 0)
    client.publish(*map(spawn, wolves))
    number = repeats = 0
    for _ in range(15):
        commands = []
        for wolf in dice.sample(sorted(wolves), 8):
            number += 1
            events = [deed("gift", "p1", wolf), move(wolf, other[wolves[wolf]])]
            commands.append((number, {"world": wolves[wolf], "publish": {"events": events}}))
            client.send(ticket={"number": number}, **commands[-1][1])
            wolves[wolf] = other[wolves[wolf]]
            gifts[wolf] += 1
        if dice.random() < 0.3:
            Client(daemon).send(sync={})
        time.sleep(dice.random() * dice.choice([0.001, 0.005, 0.03]))
        daemon.kill()
        client = Client(daemon.start(), "game")
        for resent, command in commands:
            answer = client.ask(ticket={"number": resent, "age_ms": 1}, **command)
            assert not answer.refusals
            repeats += answer.repeated
        for world in other:
            here = [name for name in cast(client, world) if name in wolves]
            assert here == sorted(wolf for wolf in wolves if wolves[wolf] == world)
    assert repeats
    for wolf, world in wolves.items():
        question = {"questions": [{"memories": {"who": wolf}}]}
        memories = client.ask(world=world, query=question).answers[0].memories.memories
        assert sum(memory.count for memory in memories) == gifts[wolf]


def test_a_crowd_moves_in_one_batch(daemon, client):
    instance(client)
    client.publish({"apply": {"characters": {"extra": {"count": 5000}}}})
    client.publish(*[move(f"extra{n}", "crypt") for n in range(1, 5001)])
    daemon.kill()
    worlds = Client(daemon.start()).worlds()
    assert (worlds["w"].characters, worlds["crypt"].characters) == (3, 5000)


def visit(daemon, client):
    instance(client, saved=False, expires_ms=HOUR)
    client.publish(move("baker", "crypt"))
    client.publish(deed("gift", "p2", "baker"), world="crypt")
    assert "baker" not in cast(client)


def test_a_visitor_to_an_unsaved_world_brings_home_what_it_learnt(daemon, client):
    visit(daemon, client)
    client.publish(move("baker", "w"), world="crypt")
    client.ask(world="crypt", drop_world={})
    daemon.kill()
    assert Client(daemon.start()).values("memories(baker)", "opinion(baker, p2) > 0") == [2, True]


def test_the_frozen_copy_wakes_when_an_unsaved_world_is_lost(daemon, client, eventually):
    before = client.values(*ANSWERS, "opinion(baker, p2)")
    visit(daemon, client)
    daemon.kill()
    client = Client(daemon.start())
    eventually(lambda: "baker" in cast(client))
    assert client.values(*ANSWERS, "opinion(baker, p2)") == before
    assert list(client.worlds()) == ["w"]


def test_a_visit_that_sigkill_cuts_short_ends_at_home(daemon, client, eventually):
    dice = random.Random(1)
    for _ in range(12):
        instance(client, saved=False)
        way, back = move("baker", "crypt"), move("baker", "w")
        if dice.random() < 0.5:
            client.publish(way)
            client.send(world="crypt", publish={"events": [back]})
        else:
            client.send(publish={"events": [way]})
        time.sleep(dice.random() * dice.choice([0.001, 0.005]))
        daemon.kill()
        client = Client(daemon.start())
        eventually(lambda: "baker" in cast(client))
        assert client.values("memories(baker)") == [1]


def test_the_name_of_a_visitor_is_kept_for_it(daemon, client):
    visit(daemon, client)
    instance(client, "tower")
    client.apply(**VILLAGE)
    assert "baker" not in cast(client)
    assert refusal(client, spawn("baker")).code == affect.CODE_CONFLICT
    assert '"crypt"' in refusal(client, {"remove": "baker"}).message
    assert "back" in refusal(client, move("baker", "tower"), "crypt").message
    rename = {"rename": {"who": "baker", "to": "cook"}}
    assert refusal(client, rename).code == refusal(client, rename, "crypt").code


@pytest.mark.parametrize(
    "event, code, words",
    [
        (move("baker", "krypt"), affect.CODE_NOT_FOUND, 'did you mean "crypt"'),
        (move("baker", ""), affect.CODE_INVALID, "to_world is missing"),
        (move("baker", "w"), affect.CODE_INVALID, "this world"),
        (move("baker", "crypt"), affect.CODE_CONFLICT, "already"),
        (move("p1", "crypt"), affect.CODE_NOT_FOUND, "unknown character"),
    ],
)
def test_a_refused_move_changes_neither_world_and_stays_refused(daemon, client, event, code, words):
    instance(client, without_cast=False)
    before = [client.digest(world=world) for world in ("w", "crypt")]
    error = refusal(client, event)
    assert error.code == code and words in error.message
    daemon.kill()
    client = Client(daemon.start())
    assert [client.digest(world=world) for world in ("w", "crypt")] == before


def test_an_instance_has_the_definition_and_none_of_the_state(daemon, client):
    client.publish(spawn("wolf"))
    assert instance(client, without_cast=False, characters={"ghoul": {}}).created
    assert cast(client, "crypt") == ["baker", "ghoul", "guard", "miller"]
    assert Client(daemon, world="crypt").values("price(baker, p1)") == [1]
    again = client.call(world="crypt", apply={"from": "w"}).error
    assert again.code == affect.CODE_CONFLICT
    unknown = client.call(world="tower", apply={"from": "nowhere"}).error
    assert unknown.code == affect.CODE_NOT_FOUND and sorted(client.worlds()) == ["crypt", "w"]


def test_an_instance_is_replayed_without_its_source(daemon, client):
    instance(client, without_cast=False)
    client.ask(world="w", drop_world={})
    before = client.digest(world="crypt")
    daemon.kill()
    client = Client(daemon.start())
    assert list(client.worlds()) == ["crypt"] and client.digest(world="crypt") == before


def test_an_instance_expires_by_its_manual_clock_and_stays_gone(daemon, client):
    instance(client, expires_ms=HOUR)
    stream = client.send(world="crypt", subscribe={})
    client.publish(wait(HOUR - 1), world="crypt")
    worlds = client.worlds()
    assert worlds["crypt"].expires_ms == HOUR and not worlds["w"].HasField("expires_ms")
    client.publish(wait(1), world="crypt")
    assert "expired" in [client.reply(stream) for _ in range(2)][1].error.message
    daemon.kill()
    assert list(Client(daemon.start()).worlds()) == ["w"]


def test_an_instance_expires_by_its_realtime_clock_with_no_request(client):
    instance(client, clock="CLOCK_REALTIME_", expires_ms=HOUR)
    stream = client.send(world="crypt", subscribe={})
    client.publish({"clock": {"scale": 20000}}, world="crypt")
    assert "expired" in [client.reply(stream) for _ in range(2)][1].error.message
    assert list(client.worlds()) == ["w"]


def test_an_instance_without_its_cast_has_instances_of_its_own(daemon):
    daemon.apply("{world: port, characters: {mara: {}}, outputs: {feud: 'anger(mara, other)'}}")
    daemon.affect("instance", "crypt", "--from", "port", "--without-cast")
    daemon.affect("instance", "vault", "--from", "crypt")
    daemon.affect("send", "--world", "port", "{move: mara, to_world: vault}")
    assert daemon.affect("eval", "--world", "vault", "feud(mara, p1)") == "0"


def test_an_export_leaves_out_what_a_visitor_names_and_the_world_lacks(daemon, desk):
    daemon.apply("{world: crypt, concepts: {dark: {}}}")
    daemon.apply(
        """
        world: port
        concepts: {sea: {}, dark: {}}
        facts: {ship.afloat: true}
        acts: {jeer: {effect: -0.2}}
        characters:
          wren:
            concepts:
              net: {}
              boat: {links: {sea: 0.5, dark: 0.25, net: 0.75}, causes: sea, negates: sea}
            reactions: {jeer: {target: BadEvent}}
            goals: {sail: {want: ship.afloat}}
        """
    )
    daemon.affect("send", "--world", "port", "{move: wren, to_world: crypt}")
    exported = daemon.affect("export", "--world", "crypt", "--cast")
    assert "ok, 1 character" in desk.out("check", desk.write("crypt.yaml", exported))
    assert "dark: 0.25" in exported and "net: 0.75" in exported
    daemon.affect("send", "--world", "crypt", "{move: wren, to_world: port}")
    at_home = daemon.affect("export", "--world", "port", "--cast")
    assert all(kept in at_home for kept in ("sea: 0.5", "target", "sail"))
