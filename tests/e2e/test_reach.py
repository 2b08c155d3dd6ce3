"""An erase, a retraction, a pardon and a rename reach beyond the world that they are sent to."""

import json
import os
import subprocess

import pytest
from samples import CAFE, Samples
from test_erase import ERASE, NAME, files_with
from test_homecoming import SAVED, drop, instance
from test_upgrade import daemon_on
from village import VILLAGE, cast, deed, move
from web import Web
from wire import Client

THEFT = deed("steal", NAME, "baker", id="theft")


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    client.publish(THEFT)
    return client


def opinion(daemon, world="w", who="baker", of=NAME):
    return Client(daemon, world=world).values(f"opinion({who}, {of})")[0]


def other_world(client, world="city"):
    client.apply(world, acts=VILLAGE["acts"], characters={"mayor": {}})


@SAVED
def test_an_erased_name_does_not_come_home(daemon, client, saved):
    instance(client, saved=saved)
    client.publish(move("baker", "crypt"))
    published = client.publish(ERASE)
    assert not published.erase_pending and files_with(daemon) == []
    client.publish(move("baker", "w"), world="crypt")
    client.ask(sync={})
    assert opinion(daemon) == 0 and files_with(daemon) == []


def test_an_erase_in_an_unsaved_instance_reaches_the_frozen_copies_of_its_visitors(daemon, client):
    instance(client, saved=False)
    client.publish(ERASE, deed("steal", NAME, "baker"))  # With an id, its home would know it too.
    client.publish(move("baker", "crypt"), move("guard", "crypt"))
    assert not client.publish(ERASE, {"erase": "guard"}, world="crypt").erase_pending
    assert files_with(daemon) == []
    daemon.kill()
    client = Client(daemon.start())
    client.ask(sync={})
    assert cast(client) == ["baker", "miller"] and opinion(daemon) == 0


def test_an_erase_reaches_instances_and_forks_at_any_remove_and_no_other_world(daemon, client):
    for world, source in [("crypt", "w"), ("vault", "crypt")]:
        client.ask(world=world, apply={"from": source})
        client.publish(THEFT, world=world)
    drop(client)
    daemon.stop()
    client = Client(daemon.start())
    client.ask(world="trial", apply={"from": "vault", "with_state": True})
    other_world(client)
    client.publish(deed("steal", NAME, "mayor"), world="city")
    erased = client.publish(ERASE).erased
    assert [opinion(daemon, world) for world in ("w", "vault", "trial")] == [0, 0, 0]
    assert (erased.worlds, erased.memories, erased.worlds_unreached) == (3, 3, 0)
    assert opinion(daemon, "city", "mayor") < 0


def test_in_an_unrelated_world_an_erase_reaches_only_the_traveller(daemon, client):
    other_world(client)
    client.publish(move("baker", "city"))
    client.publish(ERASE)
    assert files_with(daemon) == []
    client.publish(deed("steal", NAME, "baker", "mayor"), world="city")
    client.publish(ERASE)
    daemon.kill()
    daemon.start()
    assert opinion(daemon, "city") == 0 and opinion(daemon, "city", "mayor") < 0


@SAVED
def test_an_erased_traveller_is_gone_from_where_it_is(daemon, client, saved):
    instance(client, saved=saved)
    client.publish(move("baker", "crypt"))
    assert client.publish({"erase": "baker"}).erased.characters
    assert cast(client, "crypt") == [] and files_with(daemon, "baker") == []
    drop(client)
    assert cast(client) == ["guard", "miller"]


@pytest.mark.parametrize("way", [("w", "crypt"), ("crypt", "w"), ("crypt", "vault")])
def test_an_erase_catches_one_who_is_between_worlds(daemon, client, way):
    instance(client)
    instance(client, "vault")
    if way[0] != "w":
        client.publish(move("baker", way[0]))
    requests = [
        {"world": "w", "publish": {"events": [ERASE]}},
        {"world": way[0], "publish": {"events": [move("baker", way[1])]}},
    ]
    for sent in [client.send(**request) for request in requests[:: -1 if way[0] == "w" else 1]]:
        assert not client.reply(sent).published.refusals
    assert opinion(daemon, way[1]) == 0 and files_with(daemon) == []


def test_the_command_erases_in_all_worlds_and_says_what_it_found(daemon, client):
    other_world(client)
    client.publish(deed("steal", NAME, "mayor"), world="city")
    said = daemon.affect("erase", NAME, "--all-worlds")
    assert said.startswith("erased from 2 worlds: 0 characters, 2 memories")
    assert files_with(daemon) == []
    assert daemon.affect("erase", NAME, "--world", "w") == "found nothing to erase"
    said = daemon.affect("--json", "send", "--world", "w", "{erase: baker}")
    assert json.loads(said)["erased"]["characters"] == 1


def test_http_erases_in_all_worlds(daemon, client):
    other_world(client)
    client.publish(deed("steal", NAME, "mayor"), world="city")
    assert Web(daemon).ask("/v1/erase_everywhere", {"names": [NAME]})["erased"]["worlds"] == 2
    assert files_with(daemon) == []


def test_an_erase_keeps_to_the_worlds_of_its_token(daemon, client):
    client.ask(world="crypt", apply={"from": "w"})
    client.publish(THEFT, world="crypt")
    admin = daemon.affect("--json", "token", "create", "root", "--role", "admin")
    admin = json.loads(admin)["secret"]

    def run(token, *arguments):
        return subprocess.run(
            daemon.affect_command(*arguments),
            env={**os.environ, "AFFECT_TOKEN": token},
            capture_output=True,
            text=True,
        )

    def token(role):
        made = run(admin, "--json", "token", "create", role, "--role", role, "--worlds", "w")
        return json.loads(made.stdout)["secret"]

    assert "needs the role admin" in run(token("designer"), "erase", NAME, "--all-worlds").stderr
    own = token("admin")
    assert run(own, "erase", NAME, "--all-worlds").stdout.startswith("erased from 1 world:")
    partly = run(own, "erase", NAME, "--world", "w")
    assert partly.returncode == 1 and "1 other world" in partly.stderr
    assert "crypt" not in partly.stderr
    assert float(run(admin, "eval", "--world", "crypt", f"opinion(baker, {NAME})").stdout) < 0


def test_an_erase_names_the_worlds_of_format_1_that_may_be_instances(tmp_path):
    samples = Samples(tmp_path)
    with daemon_on(samples, tmp_path, "stopped") as daemon:
        client = samples.admin(daemon)
        assert CAFE[0] in client.publish({"erase": "p1"}).erased.unreached
        assert client.ask(erase_everywhere={"names": ["p1"]}).erased.memories
        assert not client.publish({"erase": "p1"}).erased.worlds_unreached


AMENDS = {
    "retract": {"retract": "theft"},
    "pardon": {"pardon": {"who": NAME}},
    "pardon by name": {"pardon": {"who": NAME, "among": ["baker"]}},
    "rename": {"rename": {"who": NAME, "to": "p9"}},
}


@pytest.mark.parametrize("kind", AMENDS)
@pytest.mark.parametrize("where", ["saved", "frozen", "deeper"])
def test_amends_reach_a_visitor_and_its_frozen_copy(daemon, client, eventually, kind, where):
    instance(client, saved=where != "frozen", characters={"ghoul": {}})
    client.publish(move("baker", "crypt"))
    client.publish(deed("steal", NAME, "ghoul"), world="crypt")
    world = "crypt"
    if where == "deeper":
        instance(client, world := "vault")
        client.publish(move("baker", world), world="crypt")
    client.publish(AMENDS[kind])
    assert opinion(daemon, world) == 0 and opinion(daemon, "crypt", "ghoul") < 0
    daemon.kill()
    client = Client(daemon.start())
    for world in set(client.worlds()) - {"w"}:
        drop(client, world)
    eventually(lambda: "baker" in cast(client))
    assert opinion(daemon) == 0 and (opinion(daemon, of="p9") < 0) == (kind == "rename")


def test_a_rename_may_still_be_sent_to_each_world(daemon, client):
    instance(client, characters={"ghoul": {}})
    client.publish(move("baker", "crypt"))
    client.publish(deed("steal", NAME, "ghoul"), world="crypt")
    for world in ("w", "crypt"):
        client.publish(AMENDS["rename"], world=world)
    assert opinion(daemon, "crypt", of="p9") < 0 and opinion(daemon, "crypt", "ghoul", "p9") < 0
