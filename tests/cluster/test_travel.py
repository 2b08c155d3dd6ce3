"""Homecomings, and the reach of an erase, between nodes."""

import pytest
from games import make, reach
from test_worlds import NAME, instance, places_with
from village import HOUR, VILLAGE, cast, copy, deed, move
from wire import wait

from cluster import until

SAVED = pytest.mark.parametrize("saved", [True, False])
GRUDGE = f'opinion(baker, "{NAME}") < 0'


@pytest.fixture
def village(cluster):
    client = make(cluster, "w", **VILLAGE)
    client.publish(deed("steal", NAME, "baker", id="theft"))
    return client


def visit(cluster, village, **definition):
    crypt = instance(cluster, **definition)
    village.publish(move("baker", "crypt"))
    crypt.publish(deed("gift", "p2", "baker"))
    return crypt


@SAVED
@pytest.mark.parametrize("end", ["drop", "expiry"])
def test_a_visitor_comes_home_from_another_node(cluster, village, saved, end):
    crypt = visit(cluster, village, saved=saved, expires_ms=HOUR)
    if end == "drop":
        crypt.ask(drop_world={})
    else:
        crypt.publish(wait(HOUR))
    until(lambda: list(village.worlds()) == ["w"])
    assert village.values("opinion(baker, p2) > 0", GRUDGE) == [True, True]


def test_a_copy_on_another_node_takes_amends_and_reports(cluster, village):
    crypt = instance(cluster)
    village.publish(copy("baker", "crypt"))
    assert crypt.values(GRUDGE) == village.values(GRUDGE) == [True]
    crypt.publish(deed("gift", "p2", "baker"), deed("steal", NAME, "baker"))
    village.publish({"pardon": {"who": NAME}})
    crypt.ask(drop_world={})
    assert village.values("opinion(baker, p2) > 0", GRUDGE) == [True, False]


def test_a_node_that_stops_sends_the_visitors_of_its_unsaved_worlds_home(cluster, village):
    visit(cluster, village, saved=False)
    cluster.owner("crypt").stop()
    until(lambda: "baker" in cast(village))
    assert village.values("opinion(baker, p2) > 0") == [True]


def test_a_drop_waits_for_a_home_that_is_changing_nodes(cluster, village):
    crypt = visit(cluster, village)
    cluster.owner("w").kill()
    crypt.ask(drop_world={})
    assert reach(cluster, "w").values("opinion(baker, p2) > 0") == [True]


@SAVED
def test_an_erase_reaches_an_instance_on_another_node(cluster, village, saved):
    crypt = visit(cluster, village, saved=saved)
    published = village.publish({"erase": NAME})
    assert crypt.values(GRUDGE) == [False] and not places_with(cluster, NAME)
    assert published.erased.memories and not published.erase_pending


def test_an_erase_cleans_the_node_of_an_instance_that_has_ended(cluster, village):
    crypt = visit(cluster, village)
    crypt.ask(sync={})
    crypt.ask(drop_world={})
    assert not village.publish({"erase": NAME}).erase_pending
    assert not places_with(cluster, NAME)


def test_any_node_erases_in_all_worlds(cluster, village):
    make(cluster, "city", **VILLAGE).publish(deed("steal", NAME, "baker"))
    idle = next(n for n in cluster.nodes if n not in map(cluster.owner, ("w", "city")))
    assert idle.ask(erase_everywhere={"names": [NAME]}).erased.worlds == 2
    assert not places_with(cluster, NAME)


def test_a_pardon_reaches_a_visitor_on_another_node(cluster, village):
    crypt = visit(cluster, village)
    village.publish({"pardon": {"who": NAME}})
    assert crypt.values(GRUDGE) == [False]


def test_an_erase_cleans_the_node_where_a_traveller_was_removed(cluster):
    village = make(cluster, "w", **VILLAGE)
    village.publish(deed("steal", NAME, "baker"))
    inn = make(cluster, "inn", **{**VILLAGE, "characters": {}})
    if cluster.owner("inn") is cluster.owner("w"):
        inn.ask(move_world={})
        inn = reach(cluster, "inn")
    assert cluster.owner("inn") is not cluster.owner("w")
    village.publish(deed("steal", NAME, "baker", id="loaf"), move("baker", "inn"))
    inn.ask(sync={})
    inn.publish({"remove": "baker"})
    assert not village.publish({"erase": NAME}).erase_pending
    assert not places_with(cluster, NAME)
