"""A cluster's outage deletes no saved world, and a backup does not age in one."""

import time

import pytest
from cluster import Cluster, Postgres, until
from games import make, reach
from programs import affectd
from village import DAY, VILLAGE
from wire import Client, wait

FASTEST = 100_000
REALTIME = "CLOCK_REALTIME_"


def logs(cluster):
    return "".join(node.log.read_text() for node in cluster.nodes)


@pytest.mark.parametrize("outage", ["nodes", "database"])
def test_an_outage_deletes_no_saved_world(tmp_path, outage):
    with Postgres() as postgres, Cluster(postgres, tmp_path, 1, 1000) as cluster:
        client, (node,) = make(cluster, "w", **VILLAGE), cluster.nodes
        brief = {"clock": REALTIME, "expires_ms": 4000}
        client.ask(world="brief", apply={"from": "w", "definition": brief})
        end, mend = (
            (node.kill, node.start) if outage == "nodes" else (postgres.crash, postgres.start)
        )
        end()
        time.sleep(4.2)
        mend()
        until(lambda: node.call("brief", publish={"events": [wait(1)]}).HasField("published"))
        world = reach(cluster, "brief").worlds()["brief"]
        assert world.overdue and world.expires_ms - world.time_ms > 6 * DAY
        assert '"brief" was to expire' in logs(cluster)
        reach(cluster, "brief").publish(wait(7 * DAY))
        until(lambda: 'deleted the world "brief": it has expired' in logs(cluster))


def test_a_clock_goes_on_from_its_backup_into_a_cluster_and_out(postgres, daemons, tmp_path):
    there, back, single = tmp_path / "there", tmp_path / "back", daemons()

    def assert_goes_on(connect, since_ms):
        time.sleep(2)
        started = time.monotonic()
        time_ms = connect().publish(wait(0)).time_ms
        assert since_ms[0] <= time_ms <= since_ms[1] + (time.monotonic() - started) * 1000 * FASTEST

    def back_up(client, owner, path):
        before_ms = client.worlds()["w"].time_ms
        owner.affect("backup", path)
        return before_ms, client.worlds()["w"].time_ms

    with Cluster(postgres, tmp_path, 1) as cluster:
        make(cluster, "old")
        (node,), client = cluster.nodes, Client(single)
        node.stop()
        client.apply(clock=REALTIME)
        client.publish({"clock": {"scale": FASTEST}})
        span = back_up(client, single, there)
        done = affectd("--cluster", cluster.url, "--restore", there, "--overwrite")
        assert 'deleted the world "old"' in done.stderr
        assert_goes_on(lambda: (node.start(), reach(cluster, "w"))[1], span)
        span = back_up(reach(cluster, "w"), cluster, back)
    single.stop()
    assert affectd("--data", single.data, "--restore", back, "--overwrite").returncode == 0
    assert_goes_on(lambda: Client(single.start()), span)
