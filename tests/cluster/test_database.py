"""A database that hangs, refuses, starts late, or is shared with others."""

import select
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from games import CAST, Games, make, reach
from ports import free_port
from programs import affectd
from web import Web
from wire import Client, affect, wait
from wires import Wire

from cluster import Cluster, Postgres, until


def readiness(node):
    with Web(node).open("/readyz") as response:
        return response.status, response.read().decode()


def is_answered(client, within_s=0):
    return bool(select.select([client.socket], [], [], within_s)[0])


@contextmanager
def replicated(folder, count, lease_ms=3000):
    """A cluster that knows of a primary and its synchronous standby, and that standby."""
    with Postgres() as primary, Postgres(standby_of=primary) as standby:
        cluster = Cluster(primary, folder, count, lease_ms)
        primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
        primary.sql("SELECT pg_reload_conf()")
        cluster.url = primary.url(cluster.database, f"{primary.port},127.0.0.1:{standby.port}")
        with cluster:
            yield cluster, standby


def test_nodes_leave_a_primary_that_hangs_and_never_go_back(tmp_path, daemon):
    with replicated(tmp_path, count=2) as (cluster, standby), Games(cluster, daemon) as games:
        with cluster.postgres.frozen():
            standby.control("promote")
            cluster.postgres = standby
            games.go_on()
            make(cluster, "later").publish(wait(1))
        # The old one is first in the URL, takes writes, and lacks that world.
        standby.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname ~ 'game'")
        games.go_on()
        cluster.affect("backup", tmp_path / "all.backup")
        assert "5 worlds" in affectd("--data", tmp_path / "all.backup", "--verify").stdout


def test_a_node_leaves_a_live_primary_whose_standby_is_promoted(tmp_path):
    with replicated(tmp_path, count=1, lease_ms=60000) as (cluster, standby):
        client = make(cluster, "w")
        standby.control("promote")
        assert client.publish(wait(1)).time_ms == 1
        assert standby.sql("SELECT head FROM affect.heads", cluster.database) == "2"


def test_a_node_that_is_slower_to_find_a_new_server_keeps_its_worlds(tmp_path):
    with Postgres() as postgres, closing(Wire(postgres.port)) as wire:
        with Cluster(postgres, tmp_path, count=0, lease_ms=1000) as cluster:
            slow = cluster.add(postgres.url(cluster.database, wire.port))
            make(cluster, "dungeon", saved=False).publish(wait(5))
            cluster.add()
            wire.cut()
            postgres.crash()
            postgres.start()
            steady = "renewed > pg_postmaster_start_time() AND renewed > steady_since + 1.5 * lease"
            until(lambda: cluster.sql(f"SELECT 1 FROM affect.current_nodes WHERE {steady}"))
            wire.reset()
            wire.mend()
            until(lambda: readiness(slow)[0] == 200)
            assert reach(cluster, "dungeon").publish(wait(1)).time_ms == 6


@pytest.mark.parametrize("form", ["keywords", "addresses", "environment", "service"])
def test_several_hosts_may_be_given_in_any_of_libpqs_forms(postgres, tmp_path, monkeypatch, form):
    url, ports = f"user=affect dbname={postgres.new_database()}", f"{free_port()},{postgres.port}"
    if form == "environment":
        monkeypatch.setenv("PGHOST", "127.0.0.1,localhost")
        monkeypatch.setenv("PGPORT", ports)
    elif form == "service":
        (tmp_path / "services").write_text(f"[game]\nhost=127.0.0.1,localhost\nport={ports}\n")
        monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
        url += " service=game"
    elif form == "addresses":
        url += f" hostaddr=127.0.0.1,127.0.0.1 port={ports}"
    else:
        url += f" host={tmp_path},localhost port={postgres.port}"
    done = affectd("--cluster", url, "--create-token", "ops")
    assert done.returncode == 0, done.stderr


def test_no_connection_waits_for_ever_on_a_server_that_hangs():
    with Postgres() as postgres, postgres.frozen():
        done = affectd("--cluster", f"{postgres.url()}?connect_timeout=0", "--create-token", "ops")
    assert done.returncode == 1 and "does not answer" in done.stderr


def test_a_statement_that_is_lost_on_an_open_connection_is_sent_again(postgres, tmp_path):
    with closing(Wire(postgres.port)) as wire, Cluster(postgres, tmp_path, 0, 60000) as cluster:
        cluster.add(postgres.url(cluster.database, wire.port))
        client = make(cluster, "w")
        wire.strand()
        assert client.publish(wait(1)).time_ms == 1
        wire.reset()


def test_a_slow_statement_is_left_to_finish(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=1, lease_ms=60000) as cluster:
        client = make(cluster, "w")
        cluster.sql(
            "CREATE SEQUENCE affect.tries; CREATE FUNCTION dawdle() RETURNS trigger AS "
            "$$ BEGIN PERFORM nextval('tries'), pg_sleep(8); RETURN NEW; END $$ LANGUAGE plpgsql;"
            "CREATE TRIGGER slow BEFORE INSERT ON affect.journal EXECUTE FUNCTION dawdle()"
        )
        assert client.publish(wait(1)).time_ms == 1
        assert cluster.sql("SELECT last_value FROM affect.tries") == "1"


def test_a_commit_waits_for_its_standby_and_the_node_says_so(tmp_path):
    waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query ~ 'append'"
    with replicated(tmp_path, count=1, lease_ms=60000) as (cluster, standby):
        client = make(cluster, "w")
        with standby.frozen():
            client.send(publish={"events": [wait(1)]})
            until(lambda: "waits for a standby" in cluster.nodes[0].log.read_text())
            backend = cluster.sql(waiting)
            assert not is_answered(client, within_s=2) and cluster.sql(waiting) == backend
        assert client.receive().published.time_ms == 1


@pytest.mark.parametrize("table", ["journal", "pieces"])
def test_a_lasting_error_is_told_and_loses_nothing(postgres, tmp_path, table):
    with Cluster(postgres, tmp_path, count=1, lease_ms=60000) as cluster:
        (node,) = cluster.nodes
        client = make(cluster, "w")
        client.publish(wait(1))
        cluster.sql(f"ALTER TABLE affect.{table} ADD CONSTRAINT meddling CHECK (false) NOT VALID")
        client.send(publish={"events": [wait(10)]})
        until(lambda: readiness(node)[0] == 503)
        told = [readiness(node)[1], node.ask(status={}).refusing]
        told.append(node.call("w", publish={"events": [wait(100)]}).error.message)
        until(lambda: "meddling" in node.log.read_text())
        assert all("meddling" in text and "23514" in text for text in told)
        if table == "journal":
            assert client.receive().error.code == affect.CODE_MOVED
        cluster.sql(f"ALTER TABLE affect.{table} DROP CONSTRAINT meddling")
        until(lambda: readiness(node) == (200, "ok\n"))
        assert reach(cluster, "w").publish(wait(1)).time_ms == 12


def test_rows_that_the_database_cannot_read_stop_only_their_world(tmp_path):
    with Postgres() as postgres, Cluster(postgres, tmp_path, count=1) as cluster:
        (node,) = cluster.nodes
        make(cluster, "w", **CAST)
        node.stop()
        toast = "SELECT pg_relation_filepath(reltoastrelid) FROM pg_class WHERE relname = 'pieces'"
        path = postgres.folder / "data" / cluster.sql(toast)
        postgres.control("stop")
        path.write_bytes(bytes(path.stat().st_size))
        postgres.start()
        node.start()
        assert "missing chunk" in node.call("w", digest={}).error.message
        assert make(cluster, "x").digest() and readiness(node)[0] == 200
        node.ask("w", drop_world={})


def test_an_error_that_should_pass_is_told_once_it_has_lasted_a_lease(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=1, lease_ms=2000) as cluster:
        (node,) = cluster.nodes
        client = make(cluster, "w")
        cluster.sql(
            "CREATE FUNCTION clash() RETURNS trigger AS "
            "$$ BEGIN RAISE deadlock_detected; END $$ LANGUAGE plpgsql;"
            "CREATE TRIGGER clash BEFORE INSERT ON affect.journal EXECUTE FUNCTION clash()"
        )
        client.send(publish={"events": [wait(1)]})
        until(lambda: "deadlock" in readiness(node)[1])
        cluster.sql("DROP FUNCTION clash CASCADE")
        assert reach(cluster, "w").publish(wait(1)).time_ms == 2


def test_a_node_waits_for_a_database_that_starts_late(tmp_path):
    with Postgres() as postgres, Cluster(postgres, tmp_path, count=0) as cluster:
        postgres.crash()
        node = cluster.plan().launch()
        until(lambda: "waiting for it" in node.log.read_text() or node.process.poll())
        time.sleep(1)
        assert node.process.poll() is None and node.log.read_text().count("waiting for it") == 1
        postgres.start()
        node.await_ready()
        assert make(cluster, "w").publish(wait(1)).time_ms == 1


@pytest.mark.parametrize("right, wrong", [("/postgres", "/nowhere"), ("affect@", "nobody@")])
def test_a_node_does_not_wait_for_a_server_that_turns_it_down(postgres, tmp_path, right, wrong):
    done = affectd("--data", tmp_path / "data", "--cluster", postgres.url().replace(right, wrong))
    assert done.returncode == 1 and "does not exist" in done.stderr


def test_a_password_leaves_the_command_line_and_still_serves_to_start_over(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=0) as cluster:
        node = cluster.add(cluster.url.replace("affect@", "affect:sesame@"))
        cluster.sql("SET search_path = affect; SELECT evict(id) FROM nodes")
        until(lambda: node.log.read_text().count("joined the cluster") == 2)
        assert b"sesame" not in Path(f"/proc/{node.process.pid}/cmdline").read_bytes()
        assert make(cluster, "w").digest()


def test_a_token_is_not_revoked_until_a_late_node_has_heard(postgres, tmp_path):
    with closing(Wire(postgres.port)) as wire, Cluster(postgres, tmp_path, 1, 6000) as cluster:
        late = cluster.add(postgres.url(cluster.database, wire.port))
        secret = cluster.nodes[0].ask(create_token={"name": "a", "role": "ROLE_ADMIN"}).secret
        admin = Client(cluster.nodes[0], greet=False)
        admin.ask(hello={"version": 1, "token": secret})
        secret = admin.ask(create_token={"name": "g", "role": "ROLE_GAME"}).secret
        player = Client(late, greet=False)
        player.ask(hello={"version": 1, "token": secret})
        wire.cut()
        until(lambda: cluster.sql("SELECT count(*) FROM affect.prompt_nodes") != "2")
        time.sleep(0.6)  # A beat, in which the other learns that.
        admin.ask(revoke_token={"name": "g"})
        assert is_answered(player) and player.receive().error.code == affect.CODE_MOVED
        late.kill()


def test_a_long_transaction_adds_no_pages_to_a_commit(postgres, tmp_path):
    def pages_touched(folder, query):
        """By 1,500 commits and 30 snapshots, on tables that were vacuumed while they were small."""
        folder.mkdir()
        with Cluster(postgres, folder, count=1) as cluster:
            client = make(cluster, "w")
            cluster.sql("VACUUM ANALYZE")
            with postgres.transaction(query, cluster.database):
                for ms in range(1500):
                    client.publish(wait(1))
                    if ms % 50 == 0:
                        client.ask(sync={})
        sessions = "pg_stat_activity WHERE application_name ~ 'affectd' AND datname = "
        until(lambda: not cluster.sql(f"SELECT 1 FROM {sessions} current_database()"))
        pages = "heap_blks_hit + heap_blks_read + idx_blks_hit + idx_blks_read"
        return int(cluster.sql(f"SELECT sum({pages}) FROM pg_statio_user_tables"))

    alone = pages_touched(tmp_path / "alone", "COMMIT")
    beside = pages_touched(tmp_path / "beside", "SELECT pg_current_xact_id()")
    print(f"pages for each commit: {alone / 1500:.1f} alone, {beside / 1500:.1f} beside it")
    assert 1500 < beside < 1.3 * alone
