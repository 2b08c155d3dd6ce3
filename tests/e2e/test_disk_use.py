"""What the daemon writes is in proportion to what it is asked, and what it no longer needs goes
back to the disk."""

import re
import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

from rig import digests
from wire import Client, wait

MB = 1 << 20
CAST = 4000


def deed(by, to):
    return {"act": {"act": "insult", "by": by, "to": [to]}}


def written(daemon):
    """Bytes given to write calls, which does not depend on the file system."""
    return int(re.search(r"wchar: (\d+)", Path(f"/proc/{daemon.process.pid}/io").read_text())[1])


def size(daemon, pattern="*"):
    return sum(path.stat().st_size for path in daemon.data.glob(pattern))


def crowded(daemon, world="w", actors=20):
    client = Client(daemon, world=world)
    crowd = {"extra": {"count": CAST, "groups": ["all"]}}
    client.apply(include=["standard_acts"], groups={"all": {}}, characters=crowd)
    client.publish(*[deed(f"p{n}", "all") for n in range(actors)])
    client.ask(sync={})
    return client


def behind_ms(daemon, world="w"):
    return daemon.sql("SELECT behind_ms FROM worlds WHERE world = ?", world)[0]["behind_ms"]


def test_a_trickle_over_a_large_world_writes_little_and_the_views_say_so(daemon, eventually):
    client = crowded(daemon)
    small = Client(daemon, world="small")
    small.apply(include=["standard_acts"], characters={"baker": {}})
    small.publish(deed("p1", "baker"))
    before, began = written(daemon), time.monotonic()
    while time.monotonic() - began < 7:
        client.publish(deed("p0", "all"))
        time.sleep(0.1)
    assert written(daemon) - before < 2 * MB * (time.monotonic() - began)
    assert behind_ms(daemon) > 2000
    assert daemon.sql("SELECT * FROM memories WHERE world = 'small'")
    assert behind_ms(daemon, "small") == 0

    eventually(lambda: behind_ms(daemon) == 0)  # It has fallen quiet.
    query = "SELECT count FROM memories WHERE character = 'extra1' AND actor = 'p0'"
    assert sum(row["count"] for row in daemon.sql(query)) > 2


def test_a_stream_of_small_commands_shares_commits(daemon):
    client = Client(daemon)
    client.apply()
    before, began = written(daemon), time.monotonic()
    for _ in range(2000):
        last = client.send(publish={"events": [wait(1)]})
        time.sleep(0.0005)
    client.reply(last)
    assert written(daemon) - before < 3 * MB * (time.monotonic() - began)


@contextmanager
def reading(daemon):
    with closing(sqlite3.connect(f"file:{daemon.data}/state.db?mode=ro", uri=True)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM worlds").fetchall()
        yield


def test_an_open_reader_stops_the_log_from_growing_and_the_space_comes_back(daemon, eventually):
    client = crowded(daemon)
    with reading(daemon):
        while size(daemon, "state.db-wal") < 40 * MB:
            client.publish(deed("p0", "all"))
            client.ask(sync={})
        eventually(lambda: "another program is reading" in daemon.log.read_text())
        log = size(daemon, "state.db-wal")
        for _ in range(2):
            client.publish(deed("p1", "all"))
            time.sleep(2.5)
        assert client.publish({"erase": "p2"}).erase_pending
        assert size(daemon, "state.db-wal") < log + MB
        assert behind_ms(daemon) > 0
    eventually(lambda: behind_ms(daemon) == 0 and size(daemon, "state.db-wal") <= 32 * MB)
    assert daemon.sql("SELECT * FROM memories WHERE actor = 'p2'") == []
    expected = digests(daemon)
    daemon.kill()
    assert digests(daemon.start()) == expected


def test_queries_without_a_gap_do_not_make_the_log_grow(daemon):
    client, is_over, longest = crowded(daemon), threading.Event(), 0

    def query():
        while not is_over.is_set():
            with reading(daemon):
                time.sleep(0.075)

    readers = [threading.Thread(target=query) for _ in range(2)]
    for reader in readers:
        reader.start()
        time.sleep(0.03)
    before = written(daemon)
    try:
        while written(daemon) - before < 300 * MB:
            client.publish(*[deed(f"p{n}", "all") for n in range(2)])
            client.ask(sync={})
            longest = max(longest, size(daemon, "state.db-wal"))
    finally:
        is_over.set()
        for reader in readers:
            reader.join()
    assert longest < 100 * MB


def test_space_comes_back_after_a_drop(daemon, eventually):
    client = crowded(daemon)
    client.apply("small", characters={"baker": {}})
    assert size(daemon, "s*.db*") > 8 * MB
    client.ask(drop_world={})
    eventually(lambda: size(daemon, "s*.db*") < 3 * MB)
    expected = digests(daemon)
    daemon.kill()
    assert digests(daemon.start()) == expected


def test_a_dropped_worlds_rows_go_in_steps_and_never_show_in_a_new_one(daemon, eventually):
    client = crowded(daemon, actors=60)
    client.ask(drop_world={})
    client.ask(sync={})
    daemon.kill()
    assert daemon.sql("SELECT * FROM shown_traces LIMIT 1")
    again = Client(daemon.start())
    again.apply(include=["standard_acts"], characters={"extra": {"count": CAST}})
    again.publish(deed("p1", f"extra{CAST}"))
    again.ask(sync={})
    assert len(daemon.sql("SELECT * FROM memories")) == 1
    eventually(lambda: len(daemon.sql("SELECT * FROM shown_traces LIMIT 2")) == 1)


def test_a_search_by_subject_uses_the_index_and_reads_only_its_doers_traces(daemon):
    Client(daemon).apply()
    query = "EXPLAIN QUERY PLAN SELECT * FROM opinions WHERE world = 'w' AND subject = 'p1'"
    plan = [row["detail"] for row in daemon.sql(query)]
    assert any(re.search(r"shown_bonds_subject \(.*subject=\?", step) for step in plan)
    assert not any(re.search(r"SEARCH t USING .*\(world=\? AND who=\?\)", step) for step in plan)


def test_an_erase_costs_by_its_own_world(daemon):
    client, small = Client(daemon), Client(daemon, world="small")
    client.apply(include=["standard_acts"], characters={"extra": {"count": 100}})
    small.apply(characters={"baker": {}})
    for wave in range(6):
        players = [f"{n * 7919 % 10007:05}-{wave}-{'x' * 28}" for n in range(10000)]
        client.publish(*[deed(name, f"extra{n % 100 + 1}") for n, name in enumerate(players)])
    client.ask(sync={})
    costs = []
    for _ in range(2):
        before = written(daemon)
        assert not small.publish({"erase": "nobody"}).erase_pending
        costs.append(written(daemon) - before)
    # The first also finishes what was still to be written, and cleans what others have left.
    assert costs[0] < 24 * MB and costs[1] < MB
