"""What a single daemon does, across nodes."""

import json
import lzma
import signal
import sqlite3
import subprocess
import tarfile
import time
from contextlib import closing

import pytest
from games import CAST, make, reach
from programs import affectd
from village import VILLAGE, cast, deed, move, refusal, spawn
from web import Web
from wire import Client, affect, frame, wait

from cluster import BIN, ROOT, Cluster, until

ANSWERS = ["opinion(baker, p1)", "anger(baker, p1)", "pleasure(baker)", "knows(baker, theft)"]
NAME = "Zebediah-Quill"


@pytest.fixture
def village(cluster):
    client = make(cluster, "w", **VILLAGE)
    client.publish(deed("steal", "p1", "baker", id="theft"), wait(30000))
    return client


def instance(cluster, world="crypt", **definition):
    client = reach(cluster, world, create=True)
    client.ask(apply={"from": "w", "without_cast": True, "definition": definition})
    assert cluster.owner(world) is not cluster.owner("w")
    return client


def another(cluster, node):
    return next(other for other in cluster.running() if other is not node)


def test_new_worlds_go_to_the_least_loaded_node(cluster):
    make(cluster, "city", characters={"extra": {"count": 20000}})
    until(lambda: cluster.sql("SELECT max(characters) FROM affect.standings") == "20000")
    for n in range(6):
        make(cluster, f"cave{n}")
    loads = {n.place.address: n.worlds for n in cluster.nodes[0].ask(list_nodes={}).nodes}
    assert loads.pop(cluster.owner("city").address) == 1 and list(loads.values()) == [3, 3]


def test_every_node_says_where_a_world_lives(cluster, village):
    owner = cluster.owner("w")
    for node in cluster.nodes:
        assert node.ask("w", locate={}).address == node.ask(locate={}).address == owner.address
        (listed,) = node.ask(list_worlds={}).worlds
        assert (listed.name, listed.time_ms) == ("w", 30000)
        assert listed.place.http == f"http://{owner.http}"
    other = another(cluster, owner)
    assert other.call(digest={}).error.place.address == owner.address
    with Web(other).open("/v1/worlds/w/digest") as response:
        assert response.status == 421 and owner.http in json.dumps(json.load(response))
    assert other.call("x", digest={}).error.code == affect.CODE_NOT_FOUND
    assert owner.ask(digest={})
    make(cluster, "x")
    assert "several worlds" in owner.call(digest={}).error.message


@pytest.mark.parametrize("count", [1, 2])
def test_a_connection_that_names_no_world_is_refused_as_soon_as_there_are_two(
    postgres, tmp_path, count
):
    with Cluster(postgres, tmp_path, count) as cluster:
        make(cluster, "w")
        nameless = Client(cluster.owner("w"), world="")
        for ms in range(1, 21):
            assert nameless.publish(wait(1)).time_ms == ms
            second = make(cluster, "x")
            assert "several worlds" in nameless.call(publish={"events": [wait(1)]}).error.message
            second.ask(drop_world={})


def test_a_connection_that_names_no_world_hears_of_a_restored_one(
    cluster, village, daemon, tmp_path
):
    nameless = Client(cluster.owner("w"), world="")
    assert nameless.digest()
    Client(daemon).apply("x")
    daemon.affect("backup", tmp_path / "x.backup")
    assert affectd("--cluster", cluster.url, "--restore", tmp_path / "x.backup").returncode == 0
    until(lambda: "several worlds" in nameless.call(digest={}).error.message)


def test_a_connection_that_is_turned_away_runs_nothing_more(cluster, village):
    make(cluster, "x")
    requests = [{"world": world, "publish": {"events": [wait(1)]}} for world in "xxx"]
    for request in requests:
        village.send(**request)
    assert village.receive().error.code == affect.CODE_MOVED
    with pytest.raises(ConnectionResetError):
        village.receive()
    assert reach(cluster, "x").publish(wait(1)).time_ms == 1


def test_a_refused_or_dropped_world_leaves_no_row(cluster, village):
    client = reach(cluster, "bad", create=True)
    refused = client.call(apply={"definition": {"characters": {"a": {"extends": "nothing"}}}})
    assert refused.HasField("error")
    village.ask(sync={})
    village.ask(drop_world={})
    tables = ["worlds", "heads", "journal", "pieces", "snapshots", "letters"]
    rows = " + ".join(f"(SELECT count(*) FROM affect.{table})" for table in tables)
    until(lambda: cluster.sql(f"SELECT {rows}, sum(worlds) FROM affect.standings") == "0|0")
    assert make(cluster, "w").publish(wait(1)).time_ms == 1


def test_a_character_moves_between_nodes(cluster, village):
    crypt, before = instance(cluster), village.values(*ANSWERS)
    village.publish(move("baker", "crypt"))
    assert "baker" not in cast(village) and crypt.values(*ANSWERS) == before
    village.publish(spawn("baker"))
    assert "already" in refusal(crypt, move("baker", "w"), "crypt").message
    assert refusal(crypt, move("baker", "nowhere"), "crypt").code == affect.CODE_NOT_FOUND
    garbled = crypt.encode(publish={"events": [move("baker", "@@")]}).replace(b"@@", b"\xff\xff")
    assert "UTF-8" in crypt.reply(crypt.write(frame(garbled))).published.refusals[0].error.message
    assert crypt.values(*ANSWERS) == before
    missing = reach(cluster, "x", create=True).call(apply={"from": "nowhere"}).error
    assert (missing.code, list(missing.path)) == (affect.CODE_NOT_FOUND, ["from"])


@pytest.mark.parametrize("victim", ["w", "crypt"])
def test_each_move_happens_once_when_either_node_dies(cluster, village, victim):
    instance(cluster)
    wolves = [f"wolf{n}" for n in range(200)]
    village.publish(*map(spawn, wolves))
    doomed = cluster.owner(victim)
    village.send(publish={"events": [move(wolf, "crypt") for wolf in wolves]})
    until(lambda: cluster.sql("SELECT head > 3 FROM affect.current_heads WHERE name = 'w'") == "t")
    doomed.kill()
    until(lambda: sorted(cast(reach(cluster, "crypt"), "crypt")) == sorted(wolves))
    home = reach(cluster, "w")
    until(lambda: not home.ask(publish={"events": [spawn(wolves[-1])]}).refusals)
    assert set(cast(home)) & set(wolves) == {wolves[-1]}


@pytest.mark.parametrize("end", ["drop", "death"])
def test_a_frozen_copy_wakes_when_an_unsaved_world_on_another_node_ends(cluster, village, end):
    crypt, before = instance(cluster, saved=False), village.values(*ANSWERS)
    village.publish(move("baker", "crypt"))
    dungeon = cluster.owner("crypt")
    third = next(node for node in cluster.nodes if node not in (dungeon, cluster.owner("w")))
    village.ask(move_world={"to": third.address})
    home = reach(cluster, "w")
    assert "not saved" in crypt.call(move_world={}).error.message
    assert "baker" not in cast(home) and cast(crypt, "crypt") == ["baker"]
    crypt.ask(drop_world={}) if end == "drop" else dungeon.kill()
    until(lambda: "baker" in cast(home))
    assert home.values(*ANSWERS) == before


def test_more_visitors_than_answers_stay_away_when_their_home_changes_nodes(cluster, village):
    instance(cluster, saved=False)
    wolves = [f"wolf{n}" for n in range(4200)]
    village.publish(*map(spawn, wolves))
    village.publish(*[move(wolf, "crypt") for wolf in wolves])
    village.ask(move_world={})
    home = reach(cluster, "w")
    home.publish(move("baker", "crypt"))  # It ends after the others have been looked into.
    assert home.worlds()["w"].characters == 2 and home.worlds()["crypt"].characters == 4201


def test_http_is_not_told_to_repeat_a_command_that_may_have_been_applied(cluster, village):
    owner = cluster.owner("w")
    locks = "BEGIN; LOCK affect.journal; SELECT pg_sleep(60)"
    with subprocess.Popen(
        [cluster.postgres.PROGRAMS / "psql", "-Xc", locks, cluster.url]
    ) as holder:
        until(lambda: cluster.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"))
        with Web(owner).open("/v1/worlds/w/steps", [{"wait": "1ms"}]) as response:
            assert response.status == 503 and b"OUTCOME_UNKNOWN" in response.read()
        holder.send_signal(signal.SIGINT)
    assert reach(cluster, "w").publish(wait(1)).time_ms in (30001, 30002)


def test_a_fork_stays_beside_its_source_and_is_never_the_default(cluster, village):
    owner = cluster.owner("w")
    fork = {"from": "w", "with_state": True}
    assert another(cluster, owner).call("sandbox", apply=fork).error.place.address == owner.address
    owner.ask("sandbox", apply=fork)
    assert Client(owner, world="sandbox").values(*ANSWERS) == village.values(*ANSWERS)
    assert owner.ask(digest={}) == village.digest()


def test_the_owner_has_the_sql_views(cluster, village):
    def opinions(node):
        with closing(sqlite3.connect(f"file:{node.data}/state.db?mode=ro", uri=True)) as state:
            return state.execute("SELECT * FROM opinions").fetchall()

    first = cluster.owner("w")
    second = another(cluster, first)
    second.ask(sync={})
    before = opinions(first)
    village.ask(move_world={"to": second.address})
    first.ask(sync={})
    assert len(before) == len(opinions(second)) > 0 and not opinions(first)


def test_the_views_catch_up_with_what_changed_under_pressure(postgres, tmp_path):
    def shown():
        with closing(sqlite3.connect(f"file:{node.data}/state.db?mode=ro", uri=True)) as state:
            return state.execute("SELECT 1 FROM characters WHERE name = 'wolf'").fetchall()

    tail = "SELECT 1 FROM affect.journal JOIN affect.worlds ON id = world WHERE name = 'w'"
    with Cluster(postgres, tmp_path, count=1) as cluster:
        (node,) = cluster.nodes
        quiet = make(cluster, "w")
        quiet.ask(sync={})
        options = "load --characters 1000 --seconds 60".split()
        with subprocess.Popen([BIN / "affect", "--server", node.address, *options]) as load:
            until(lambda: quiet.ask(status={}).journal_bytes > 1 << 20)
            quiet.publish(spawn("wolf"))
            until(lambda: not cluster.sql(tail))
            load.kill()
        until(shown)


def test_the_shared_journal_and_snapshots_stay_bounded(cluster):
    client = make(cluster, "w", **CAST)
    stored = "SELECT sum(length(records)) FROM affect.pieces"
    sizes = []
    for _ in range(12):
        client.publish({"act": {"act": "insult", "by": "p1", "to": ["all"]}})
        client.ask(sync={})
        sizes.append(int(cluster.sql(stored)))
    assert cluster.sql("SELECT count(*) FROM affect.journal") == "0"
    assert max(sizes) < 3 * sizes[0]
    client.publish(spawn("wolf"))
    client.ask(sync={})
    digest = client.digest()
    cluster.owner("w").kill()
    assert reach(cluster, "w").digest() == digest


def places_with(cluster, name):
    files = [path for node in cluster.nodes for path in node.data.iterdir()]
    columns = [("journal", "commands"), ("pieces", "records"), ("letters", "request")]
    return [path for path in files if name.encode() in path.read_bytes()] + [
        table
        for table, column in columns
        if cluster.sql(f"SELECT 1 FROM affect.{table} WHERE position('{name}' IN {column}) > 0")
    ]


def test_erase_reaches_the_database_and_every_nodes_folder(cluster, village):
    village.publish(deed("steal", NAME, "baker"))
    village.ask(sync={})
    assert "pieces" in places_with(cluster, NAME) and len(places_with(cluster, NAME)) > 1
    village.ask(move_world={})
    assert not reach(cluster, "w").publish({"erase": NAME}).erase_pending
    assert not places_with(cluster, NAME)


def test_erase_is_pending_while_a_dead_node_has_a_copy(cluster, village):
    village.publish(deed("steal", NAME, "baker"))
    village.ask(sync={})
    dead = cluster.owner("w")
    dead.kill()
    client = reach(cluster, "w")
    assert client.publish({"erase": NAME}).erase_pending
    pending = cluster.run("erase", NAME, "--world", "w")
    assert pending.returncode == 1 and f"cluster drain {dead.address}" in pending.stderr
    assert {path.parent for path in places_with(cluster, NAME)} == {dead.data}
    assert [n.place.address for n in client.ask(list_nodes={}).nodes if n.state == 4] == [
        dead.address
    ]
    dead.start()
    assert not places_with(cluster, NAME) and not client.publish({"erase": NAME}).erase_pending


def test_tokens_hold_on_every_node(cluster):
    def admitted(node, token):
        client = Client(node, greet=False)
        return client.call(hello={"version": 1, "token": token}).HasField("welcome") and client

    first, second, third = cluster.nodes
    admin = first.ask(create_token={"name": "root", "role": "ROLE_ADMIN"}).secret
    assert not admitted(second, "")
    game = admitted(second, admin).ask(create_token={"name": "g", "role": "ROLE_GAME"}).secret
    player = admitted(third, game)
    assert player.call(drain={"node": first.address}).error.code == affect.CODE_DENIED
    operators = [admitted(node, admin) for node in cluster.nodes]
    for n, operator in enumerate(operators):  # At once, and none is lost.
        operator.send(create_token={"name": f"t{n}", "role": "ROLE_VIEWER"})
    assert all(admitted(first, operator.receive().token.secret) for operator in operators)
    operators[0].ask(revoke_token={"name": "g"})
    assert player.receive().error.code == affect.CODE_DENIED and not admitted(third, game)
    rescue = affectd("--cluster", cluster.url, "--create-token", "rescue").stdout.strip()
    assert admitted(cluster.add(), rescue)
    assert admin not in cluster.sql("SELECT encode(tokens, 'escape') FROM affect.cluster")


def test_a_single_daemons_backup_loads_into_a_cluster_and_back(cluster, daemons, tmp_path):
    single, there, back = daemons(), tmp_path / "there.db", tmp_path / "back.db"
    client = Client(single)
    for world in "abc":
        client.apply(world, **VILLAGE)
        client.publish(deed("steal", world, "baker"), wait(1), world=world)
    single.affect("backup", there)
    assert affectd("--cluster", cluster.url, "--restore", there).returncode == 0
    assert "already" in affectd("--cluster", cluster.url, "--restore", there).stderr
    assert "running" in affectd("--cluster", cluster.url, "--restore", there, "--overwrite").stderr
    for world in "abc":
        member = reach(cluster, world)
        assert member.digest() == client.digest(world=world)
        for to in member, client:
            to.publish(deed("gift", "p2", "baker"), world=world)
    assert len({cluster.owner(world) for world in "abc"}) == 3
    make(cluster, "new", **VILLAGE)  # It has no snapshot yet.
    client.apply("new", **VILLAGE)
    command = [BIN / "affect", "--server", cluster.nodes[0].address, "backup", back]
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    again = daemons()
    again.stop()
    assert affectd("--data", again.data, "--restore", back, "--overwrite").returncode == 0
    restored = Client(again.start())
    assert all(restored.digest(world=w) == client.digest(world=w) for w in [*"abc", "new"])


def test_a_whole_cluster_stops_and_starts(cluster, village):
    digest = village.digest()
    for node in cluster.nodes:
        node.stop()
        assert [path.name for path in node.data.iterdir()] == ["cluster-node"]
    assert cluster.sql("SELECT count(*) FROM affect.journal") == "0"
    assert cluster.nodes[1].start() and reach(cluster, "w").digest() == digest


def test_a_damaged_row_is_named_and_spares_the_other_worlds(cluster, village):
    make(cluster, "x")
    village.ask(sync={})
    cluster.sql(
        "UPDATE affect.pieces SET records = set_byte(records, 40, get_byte(records, 40) # 1) "
        "WHERE world = (SELECT id FROM affect.worlds WHERE name = 'w')"
    )
    cluster.owner("w").stop()
    assert "damaged" in reach(cluster, "w").call(digest={}).error.message
    assert reach(cluster, "x").digest()
    assert "damaged" in reach(cluster, "x").call(backup={}).error.message
    reach(cluster, "w").ask(drop_world={})
    assert reach(cluster, "x").ask(backup={}).size and make(cluster, "w").digest()


def test_folders_and_databases_of_another_kind_are_refused_untouched(postgres, tmp_path, daemon):
    def refusal_of(data, *options):
        done = affectd("--data", data, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", *options)
        assert done.returncode and "secret" not in done.stderr
        return done.stderr

    Client(daemon).apply()
    assert "no node of a cluster" in Client(daemon).call(list_nodes={}).error.message
    daemon.stop()
    with Cluster(postgres, tmp_path, count=1) as cluster:
        (node,) = cluster.nodes
        node.stop()
        assert "single daemon's worlds" in refusal_of(daemon.data, "--cluster", cluster.url)
        assert "give --cluster" in refusal_of(node.data)
        assert "no PostgreSQL" in refusal_of(node.data, "--cluster", "postgresql://a:secret@[x/y")
        assert "HOST:PORT" in refusal_of(node.data, "--cluster", cluster.url, "--advertise", "x")
        cluster.sql("UPDATE affect.cluster SET format = 99")
        assert "format 99" in refusal_of(node.data, "--cluster", cluster.url)
    assert "w" in Client(daemon.start()).worlds()


def test_a_node_sends_pulses_that_name_the_others(cluster):
    client = Client(cluster.nodes[0], greet=False)
    welcome = client.ask(hello={"version": 1, "pulses": True})
    assert welcome.cluster.silence_ms == 2000
    added, deadline = cluster.add(), time.monotonic() + 60
    while added.address not in (nodes := client.receive().pulse.nodes):
        assert time.monotonic() < deadline
    assert sorted(nodes) == sorted(node.address for node in cluster.nodes)


@pytest.mark.parametrize("version", [1])
def test_a_database_of_each_format_opens_whole(postgres, tmp_path, version):
    """make_format_sample.py makes the sample."""
    with tarfile.open(ROOT / "tests" / "faults" / f"format-{version}.tar.xz") as sample:
        expected = json.load(sample.extractfile("expected.json"))
    dump = lzma.decompress((ROOT / "tests" / "cluster" / f"format-{version}.sql.xz").read_bytes())
    with Cluster(postgres, tmp_path, count=0, lease_ms=1000) as cluster:
        load = [postgres.PROGRAMS / "psql", "-Xq", "-v", "ON_ERROR_STOP=1", cluster.url]
        subprocess.run(load, input=dump, check=True, capture_output=True)
        minted = affectd("--cluster", cluster.url, "--create-token", "new")
        assert "replayed 1 command under newer rules" in minted.stderr
        secret, node = minted.stdout.strip(), cluster.add()
        client = Client(node, greet=False)
        client.ask(hello={"version": 1, "client_id": "game", "token": secret})
        assert client.values(*expected) == pytest.approx(list(expected.values()), abs=1e-6)
        assert {"traveller", "last"} <= set(cast(client))
        assert [token.name for token in client.ask(list_tokens={}).tokens] == ["old", "node", "new"]
        assert client.ask(ticket={"number": 1, "age_ms": 1}, publish={}).repeated
