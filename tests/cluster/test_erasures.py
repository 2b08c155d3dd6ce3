"""The ledger of erased names, which all nodes share."""

import sqlite3
from contextlib import closing

from cluster import until
from games import reach
from programs import affectd
from village import VILLAGE, deed

NAME = "zorblax"
OPINIONS = f"opinion(baker, {NAME})", "opinion(baker, p1)", "opinion(baker, p2)"


def test_no_restore_brings_back_an_erased_name(cluster, daemon, tmp_path):
    before, after = tmp_path / "before", tmp_path / "after"
    client = reach(cluster, "w", create=True)
    client.apply(**VILLAGE)
    client.publish(*(deed("steal", thief, "baker") for thief in (NAME, "p1", "p2")))
    kept = client.values(*OPINIONS)[2]
    cluster.affect("backup", before)
    save = client.ask(save={}).data
    client.publish({"erase": NAME}, {"erase": NAME})
    for node in cluster.nodes:
        node.ask(erase_everywhere={"names": ["p1"]})
    crypt = reach(cluster, "crypt", create=True)
    crypt.apply(saved=False)
    crypt.publish({"erase": "p2"})
    worlds = "SELECT convert_from(worlds, 'UTF8') FROM affect.erasures ORDER BY worlds"
    assert cluster.sql(worlds).split() == ["*", "crypt", "w"]
    client.ask(drop_world={})

    done = affectd("--cluster", cluster.url, "--restore", before)
    assert 'erased 2 names from the world "w"' in done.stderr
    assert reach(cluster, "w").values(*OPINIONS) == [0, 0, kept]
    assert (
        cluster.sql(f"SELECT count(*) FROM affect.contents WHERE position('{NAME}' in bytes) > 0")
        == "0"
    )

    client = reach(cluster, "w")
    assert client.ask(restore={"data": save, "replace": True}).erased == 2
    assert client.values(*OPINIONS) == [0, 0, kept]

    cluster.affect("backup", after)
    with closing(sqlite3.connect(after)) as backup:
        assert backup.execute("SELECT count(*) FROM stored_erasures").fetchone() == (3,)
    daemon.affect("erase", "p3", "--all-worlds")
    daemon.affect("backup", tmp_path / "single")
    assert affectd("--cluster", cluster.url, "--restore", tmp_path / "single").returncode == 0
    assert cluster.sql(worlds).split() == ["*", "*", "crypt", "w"]


def test_the_next_owner_notes_an_erase_that_is_only_in_the_journal(cluster, postgres):
    client = reach(cluster, "w", create=True)
    client.apply(**VILLAGE)
    waiting = "FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%add_erasures%'"
    with postgres.transaction("LOCK affect.erasures", cluster.database):
        client.send(publish={"events": [{"erase": NAME}]})
        until(lambda: cluster.sql(f"SELECT pid {waiting}"))
        cluster.owner("w").kill()
        assert cluster.sql(f"SELECT pg_terminate_backend(pid, 10000) {waiting}") == "t"
    until(lambda: cluster.sql("SELECT count(*) FROM affect.erasures") == "1")
