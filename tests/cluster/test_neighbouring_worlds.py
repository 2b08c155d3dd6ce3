"""A world in a long job holds up no other on its node, and a large one runs while it is stored."""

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


def test_a_large_world_takes_commands_while_it_is_stored_for_a_move(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=2, lease_ms=10000) as cluster:
        crowd = {"extra": {"count": 20000, "groups": ["all"]}}
        client = make(cluster, "w", groups={"all": {}}, characters=crowd, **ACTS)
        node = cluster.owner("w")
        until(lambda: len(node.ask(list_nodes={}).nodes) == 2)
        client.send(publish={"events": [deed("insult", f"p{n}", "all") for n in range(10)]})
        moved = client.send(move_world={})
        assert client.publish(deed("insult", "late", "extra1"), wait(7)).time_ms == 7
        assert client.reply(moved).place.address != node.address
        assert reach(cluster, "w").values("opinion(extra1, late) < 0") == [True]
