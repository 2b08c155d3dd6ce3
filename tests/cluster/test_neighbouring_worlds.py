"""A world in a long job holds up no other on its node, and a large one runs while it moves."""

import re

import pytest
from games import make, reach
from village import deed
from wire import Client, wait

from cluster import Cluster, until

ACTS = {"include": ["standard_acts"]}


@pytest.fixture
def busy(postgres, tmp_path):
    """A cluster, the node that has both worlds, and the digest that `slow` has acknowledged."""
    with Cluster(postgres, tmp_path, count=1, lease_ms=10000) as cluster:
        crowd = {"extra": {"count": 20000, "groups": ["all"]}}
        slow = make(cluster, "slow", groups={"all": {}}, characters=crowd, **ACTS)
        make(cluster, "w", characters={"baker": {}}, **ACTS).publish(deed("insult", "p1", "baker"))
        node = cluster.owner("w")
        cluster.add()
        until(lambda: len(node.ask(list_nodes={}).nodes) == 2)
        slow.publish(deed("insult", "p1", "extra1"))
        digest = slow.digest()
        for _ in range(3):
            slow.send(publish={"events": [deed("insult", "p2", "all")] * 10000})
        yield cluster, node, digest


def test_another_world_is_erased_from_and_moved_and_the_node_stops(busy):
    cluster, node, digest = busy
    client = Client(node)
    assert not client.publish({"erase": "p1"}).erase_pending
    own = client.digest()
    client.ask(move_world={})
    assert cluster.owner("w") is not node and reach(cluster, "w").digest() == own
    node.stop()
    assert reach(cluster, "slow").digest() == digest


@pytest.fixture
def large(postgres, tmp_path):
    """A cluster of two, the node that has a large world, and a client of that."""
    with Cluster(postgres, tmp_path, count=2, lease_ms=10000) as cluster:
        crowd = {"extra": {"count": 20000, "groups": ["all"]}}
        client = make(cluster, "w", groups={"all": {}}, characters=crowd, **ACTS)
        node = cluster.owner("w")
        until(lambda: len(node.ask(list_nodes={}).nodes) == 2)
        client.publish(*[deed("insult", f"p{n}", "all") for n in range(10)])
        yield cluster, node, client


def arrival(cluster):
    """How many commands the new owner has replayed."""
    return int(re.search(r"and replayed (\d+)", cluster.owner("w").log.read_text())[1])


@pytest.mark.parametrize("is_same_release", [True, False])
def test_a_large_world_takes_commands_while_it_moves(large, is_same_release):
    cluster, node, client = large
    if not is_same_release:
        cluster.sql(f"UPDATE affect.nodes SET daemon = 'older' WHERE address = '{node.address}'")
    moved = client.send(move_world={})
    late = client.send(publish={"events": [deed("insult", "late", "extra1"), wait(7)]})
    digest = client.digest()
    assert client.reply(late).published.time_ms == 7
    assert client.reply(moved).place.address != node.address
    assert reach(cluster, "w").digest() == digest
    assert (arrival(cluster) > 0) == is_same_release


def test_a_large_world_sheds_a_name_that_is_erased_while_it_moves(large):
    cluster, node, client = large
    client.publish(deed("insult", "zorblax", "extra1"))
    client.ask(sync={})
    moved = client.send(move_world={})
    client.publish({"erase": "zorblax"})
    assert client.reply(moved).place.address != node.address
    for table, column in ("pieces", "records"), ("journal", "commands"):
        query = f"SELECT count(*) FROM affect.{table} WHERE position('zorblax' IN {column}) > 0"
        assert cluster.sql(query) == "0"


def test_a_long_job_in_a_world_that_is_moving_holds_up_no_other_move(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=1, lease_ms=10000) as cluster:
        crowd = {"extra": {"count": 20000, "groups": ["all"]}}
        slow, other = (
            make(cluster, name, groups={"all": {}}, characters=crowd, **ACTS)
            for name in ("slow", "w")
        )
        for client in slow, other:
            client.publish(*[deed("insult", f"p{n}", "all") for n in range(10)])
        node = cluster.owner("w")
        cluster.add()
        until(lambda: len(node.ask(list_nodes={}).nodes) == 2)
        slow.send(move_world={})
        slow.send(publish={"events": [deed("insult", "p2", "all")] * 10000})
        slow.ask(status={})
        assert other.ask(move_world={}).address != node.address
        assert cluster.owner("slow") is node
        node.kill()


def test_a_drain_moves_large_worlds_one_after_another(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=1, lease_ms=10000) as cluster:
        crowd = {"extra": {"count": 20000, "groups": ["all"]}}
        digests = {}
        for name in "north", "south", "west":
            client = make(cluster, name, groups={"all": {}}, characters=crowd, **ACTS)
            client.publish(*[deed("insult", f"p{n}", "all") for n in range(10)])
            digests[name] = client.digest()
        node = cluster.owner("north")
        cluster.add()
        until(lambda: len(node.ask(list_nodes={}).nodes) == 2)
        client.ask(drain={"node": node.address})
        assert all(cluster.owner(name) is not node for name in digests)
        assert {name: reach(cluster, name).digest() for name in digests} == digests
