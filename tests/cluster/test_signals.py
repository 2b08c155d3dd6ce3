"""A node that holds no worlds stops at once, and with success, whenever it is asked to."""

import time

from cluster import PATIENCE_S, Cluster, Postgres, until


def test_a_node_stops_cleanly_while_it_starts_over(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=2, lease_ms=1000) as cluster:
        node = cluster.nodes[0]
        node.freeze()
        until(lambda: cluster.sql("SELECT count(*) FROM affect.nodes") == "1")
        node.thaw()
        deadline = time.monotonic() + PATIENCE_S
        while "starting over" not in node.log.read_text():  # No pause, as that is soon over.
            assert time.monotonic() < deadline
        node.stop()


def test_a_node_stops_cleanly_while_it_waits_for_its_database(tmp_path):
    with Postgres() as postgres, Cluster(postgres, tmp_path, count=0) as cluster:
        postgres.crash()
        node = cluster.plan().launch()
        with node.process.stdout:
            until(lambda: "waiting for it" in node.log.read_text())
            node.stop()
