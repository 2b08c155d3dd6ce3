"""Faults under load. Leaving `Games` checks that nothing was lost or doubled."""

import re
import select
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from games import Games, make, reach
from ports import free_port
from web import Web
from wire import Client, affect, wait
from wires import Wire

from cluster import PATIENCE_S, Cluster, Postgres, until


def starts_over(node, times=1):
    until(lambda: node.log.read_text().count("joined the cluster") > times)


def replays(cluster):
    logs = "".join(node.log.read_text() for node in cluster.nodes)
    return [int(count) for count in re.findall(r"and replayed (\d+)", logs)]


def test_a_killed_owners_worlds_go_to_the_others(cluster, daemon):
    with Games(cluster, daemon) as games:
        for _ in range(2):
            owner = cluster.owner("zone0")
            owner.ask(sync={})  # So that there is a snapshot, and a tail after it.
            games.go_on()
            owner.kill()
            games.go_on()
            assert cluster.owner("zone0") is not owner
            owner.start()
    assert any(replays(cluster))


def test_a_frozen_owner_acknowledges_nothing_and_answers_no_read_when_it_wakes(
    postgres, tmp_path, daemon
):
    """It wakes cut off from the database, so only its own clock can tell it that it is stale."""
    with closing(Wire(postgres.port)) as wire, Cluster(postgres, tmp_path, 0, 2000) as cluster:
        owner = cluster.add(postgres.url(cluster.database, wire.port))
        make(cluster, "quiet", characters={"ann": {}})
        cluster.add(), cluster.add()
        with Games(cluster, daemon) as games:
            writer, reader = Client(owner, world="quiet"), Client(owner, world="quiet")
            assert reader.digest()
            owner.freeze()
            wire.cut()
            until(lambda: cluster.owner("quiet") is not owner)
            reach(cluster, "quiet").publish(wait(7))
            games.go_on()
            writer.send(publish={"events": [wait(100)]})
            reader.send(digest={})
            owner.thaw()
            for reply in writer.receive(), reader.receive(), owner.call("quiet", digest={}):
                assert reply.error.code == affect.CODE_MOVED
            wire.mend()
            starts_over(owner)
            assert reach(cluster, "quiet").publish(wait(1)).time_ms == 8
            assert owner.ask("zone1", locate={}).address == cluster.owner("zone1").address


def test_the_fence_stops_an_owner_that_believes_in_its_lease(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=2, lease_ms=600000) as cluster:
        client = make(cluster, "w")
        owner = cluster.owner("w")
        other = next(node for node in cluster.nodes if node is not owner)
        heir = f"(SELECT id FROM nodes WHERE address = '{other.address}')"
        cluster.sql(f"SET search_path = affect; SELECT give(id, {heir}) FROM worlds")
        with pytest.raises(ConnectionResetError):
            client.publish(wait(100))
        owner.kill()
        assert other.ask("w", publish={"events": [wait(1)]}).time_ms == 1


def test_an_owner_cut_off_from_the_database_gives_way(postgres, tmp_path, daemon):
    with closing(Wire(postgres.port)) as wire, Cluster(postgres, tmp_path, 2, 2000) as cluster:
        lonely = cluster.add(postgres.url(cluster.database, wire.port))
        with Games(cluster, daemon) as games:
            world = next(game.world for game in games.all if cluster.owner(game.world) is lonely)
            wire.cut()
            until(lambda: cluster.owner(world) is not lonely)
            assert lonely.call(world, digest={}).error.code == affect.CODE_MOVED
            with Web(lonely).open("/readyz") as response:
                assert response.status == 503
            assert "database" in lonely.ask(status={}).refusing
            games.go_on()
            wire.mend()
            starts_over(lonely)
            games.go_on()


def test_a_commit_whose_answer_is_lost_counts_once(postgres, tmp_path, daemon):
    with closing(Wire(postgres.port)) as wire, Cluster(postgres, tmp_path, 0, 60000) as cluster:
        node = cluster.add(postgres.url(cluster.database, wire.port))
        client = make(cluster, "w")
        for ms in range(1, 4):
            wire.back.clear()
            client.send(publish={"events": [wait(1)]})
            until(lambda: cluster.sql("SELECT head - 1 FROM affect.heads") == str(ms))
            assert not select.select([client.socket], [], [], 0)[0], "stored, and not yet answered"
            wire.reset()
            wire.mend()
            assert client.receive().published.time_ms == ms
            assert cluster.sql("SELECT head - 1 FROM affect.heads") == str(ms)
        with Games(cluster, daemon) as games:
            for _ in range(10):
                wire.back.clear()
                time.sleep(0.05)
                wire.reset()
                wire.mend()
                games.go_on()
        assert "starting over" not in node.log.read_text()


def test_nothing_is_acknowledged_while_the_database_is_away(tmp_path, daemon):
    with Postgres() as postgres, Cluster(postgres, tmp_path) as cluster:
        make(cluster, "dungeon", saved=False).publish(wait(5))
        with Games(cluster, daemon) as games:
            postgres.crash()
            until(lambda: all("lease has run out" in n.log.read_text() for n in cluster.nodes))
            before = games.acknowledged()
            for node in cluster.nodes:
                for request in {"digest": {}}, {"publish": {"events": [wait(1)]}}:
                    assert node.call("zone0", **request).error.code == affect.CODE_MOVED
            time.sleep(1)
            assert games.acknowledged() == before
            postgres.start()
            games.go_on()
        assert not replays(cluster), "no node lost its worlds"
        assert reach(cluster, "dungeon").publish(wait(1)).time_ms == 6


def test_a_standby_has_all_that_was_acknowledged_even_if_commits_are_cancelled(tmp_path, daemon):
    waiting = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
    with Postgres() as primary, Postgres(standby_of=primary) as standby:
        cluster = Cluster(primary, tmp_path, count=2)
        primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
        primary.sql("SELECT pg_reload_conf()")
        hosts = f"{primary.port},127.0.0.1:{standby.port}"
        cluster.url = primary.url(cluster.database, hosts)
        with cluster, Games(cluster, daemon) as games:
            standby.crash()
            until(lambda: primary.sql(f"SELECT 1 {waiting} AND query LIKE '%append%'"))
            for _ in range(10):
                primary.sql(f"SELECT pg_cancel_backend(pid) {waiting}")
                time.sleep(0.05)
            primary.crash()
            standby.start()
            standby.control("promote")
            cluster.postgres = standby
            games.go_on()
        assert any("a standby" in node.log.read_text() for node in cluster.nodes)


def test_one_of_two_nodes_wins_each_of_300_races_for_a_world(cluster):
    def create(node, world, name):
        definition = {"clock": "CLOCK_MANUAL", "characters": {name: {}}}
        with closing(Client(node, world=world)) as client:
            return client.call(apply={"definition": definition})

    racers, winners = cluster.nodes[:2], set()
    cluster.nodes[2].stop()
    with ThreadPoolExecutor(2) as pool:
        for race in range(300):
            world = f"prize{race}"
            replies = list(pool.map(create, racers, [world] * 2, ["a", "b"]))
            won = [reply.applied.created for reply in replies]
            assert won.count(True) == 1, replies
            winner = racers[won.index(True)]
            assert replies[won.index(False)].error.code == affect.CODE_MOVED
            assert replies[won.index(False)].error.place.address in (winner.address, "")
            winners.add(winner)
    assert len(winners) == 2
    assert cluster.sql("SELECT count(*), max(head) FROM affect.current_heads") == "300|1"


def test_two_nodes_race_for_a_dead_nodes_300_worlds(postgres, tmp_path):
    def race(node, rival):
        """Asks for each world until it or its rival has that. Gives the times that it was told."""
        times, left = {}, list(worlds)
        while left:
            world = left.pop(0)
            reply = node.call(world, publish={"events": [wait(1)]})
            if reply.published.applied:
                times[world] = reply.published.time_ms
                continue
            assert reply.error.code == affect.CODE_MOVED and time.monotonic() < deadline, reply
            sent_to[node].add(reply.error.place.address)
            if reply.error.place.address != rival.address:
                left.append(world)
        return times

    worlds = [f"prize{n}" for n in range(300)]
    with Cluster(postgres, tmp_path, count=1, lease_ms=2000) as cluster:
        (doomed,) = cluster.nodes
        with closing(Client(doomed)) as client:
            for world in worlds:
                client.apply(world)
        racers = cluster.add(), cluster.add()
        sent_to, deadline = {node: set() for node in racers}, time.monotonic() + 2 * PATIENCE_S
        with ThreadPoolExecutor(2) as pool:
            races = pool.map(race, racers, reversed(racers))
            until(lambda: all(doomed.address in places for places in sent_to.values()))
            doomed.kill()
            first, second = races
        assert all("" in places for places in sent_to.values()), "both asked while nobody had them"
        assert first and second and sorted([*first, *second]) == sorted(worlds)
        assert {*first.values(), *second.values()} == {1}
        assert cluster.sql("SELECT count(*) FROM affect.heads WHERE head = 2") == "300"


def test_an_upgrade_node_by_node_leaves_nothing_to_replay(cluster, daemon):
    first, second, third = cluster.nodes
    with Games(cluster, daemon) as games:
        source = cluster.owner("zone0")
        target = next(node for node in cluster.nodes if node is not source)
        assert source.ask("zone0", move_world={"to": target.address}).address == target.address
        games.go_on()
        listed = second.ask(drain={"node": first.address}).nodes
        assert [(n.state, n.worlds) for n in listed if n.place.address == first.address] == [(2, 0)]
        for node in first, second, third:  # Stopping hands over too.
            node.stop()
            games.go_on()
            node.start()
    assert len(replays(cluster)) > 6 and not any(replays(cluster))


def test_two_nodes_cannot_share_an_address(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=1, lease_ms=500) as cluster:
        cluster.options += ["--advertise", cluster.nodes[0].address]
        with pytest.raises(AssertionError, match="another node is at"):
            cluster.add()
        assert cluster.nodes[1].process.wait() == 1
        cluster.nodes[1].process = None
        cluster.options[-1] = f"localhost:{free_port()}"
        assert cluster.add().ask("w", locate={}).address == cluster.options[-1]
