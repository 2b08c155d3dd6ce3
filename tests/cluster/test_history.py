"""Restores, rewinds and the history, while worlds change nodes."""

import pytest
from cluster import Cluster, until
from games import CAST, make, reach
from village import VILLAGE, deed
from wire import Client, affect, wait

NAME = "zorblax"


def fail_over(cluster, world):
    cluster.owner(world).kill()
    return reach(cluster, world)


def hand_over(cluster, world):
    reach(cluster, world).ask(move_world={})
    return reach(cluster, world)


@pytest.mark.parametrize("change_nodes", [fail_over, hand_over])
def test_restores_rewinds_and_erases_outlast_their_node(cluster, change_nodes):
    client = make(cluster, "w", **VILLAGE)
    client.publish(deed("steal", NAME, "baker"), wait(1000))
    save = client.ask(save={}).data
    client.publish(wait(1), deed("steal", "p2", "baker"), wait(1000), {"erase": NAME})
    client.ask(rewind={"to": {"time_ms": 1000}})
    rewound = client.digest()
    client = change_nodes(cluster, "w")
    assert client.digest() == rewound
    assert client.values(f"opinion(baker, {NAME})", "opinion(baker, p2)") == [0, 0]

    until(lambda: not client.call(digest={}, at={"time_ms": 1000}).HasField("error"))
    client.publish(wait(500))
    assert "goes from 0:00:01.000" in client.call(digest={}, at={"time_ms": 999}).error.message
    assert client.ask(rewind={"to": {"time_ms": 1200}}).replaced_ms == 1500

    client = reach(cluster, "copy", create=True)
    assert client.ask(restore={"data": save}).erased == 1
    restored = client.digest()
    client = change_nodes(cluster, "copy")
    assert client.digest() == restored
    assert client.values(f"opinion(baker, {NAME})") == [0]
    assert reach(cluster, "w").publish(wait(1)).time_ms == 1201


def test_an_owner_that_is_fenced_off_does_not_answer_a_rewind(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=2, lease_ms=600000) as cluster:
        client = make(cluster, "w")
        client.publish(wait(100))
        owner = cluster.owner("w")
        other = next(node for node in cluster.nodes if node is not owner)
        heir = f"(SELECT id FROM nodes WHERE address = '{other.address}')"
        cluster.sql(f"SET search_path = affect; SELECT give(id, {heir}) FROM worlds")
        with pytest.raises(ConnectionResetError):
            client.ask(rewind={"to": {"time_ms": 10}})
        owner.kill()
        assert other.ask("w", query={}).time_ms == 100


def test_a_save_follows_a_world_that_is_handed_over(cluster):
    client = make(cluster, "w", **CAST)
    crowd = {"extra": {"count": 60_000, "vary": 0.5}}
    make(cluster, "big", characters=crowd)
    owner = cluster.owner("w")
    cluster.owner("big").ask("big", move_world={"to": owner.address})
    reach(cluster, "big")
    # Saves take turns, so that of `w` waits while the world leaves.
    others = [Client(owner, world="big") for _ in range(12)]
    for other in others:
        other.send(save={"piece_bytes": 1})
    others[0].receive()
    save = client.send(save={})
    client.send(move_world={})
    assert client.reply(save).error.code in (0, affect.CODE_MOVED)
