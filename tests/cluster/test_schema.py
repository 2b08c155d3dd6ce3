"""Making and upgrading the schema of a cluster's database."""

import lzma
import re
import subprocess
from pathlib import Path

import pytest
from games import make, reach
from inventory import greeted
from programs import affectd
from samples import CAFE, JOSE, RENE, ZOE, Samples
from village import cast
from wire import wait

from cluster import Cluster, until

PUBLISH = "CREATE PUBLICATION everything FOR ALL TABLES"


@pytest.fixture
def empty(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=0) as cluster:
        yield cluster


def loaded(empty, sample):
    """Of format 1. Its node has crashed."""
    dump = lzma.decompress(Path(__file__).with_name(sample).read_bytes())
    load = [empty.postgres.PROGRAMS / "psql", "-Xq", "-v", "ON_ERROR_STOP=1", empty.url]
    subprocess.run(load, input=dump, check=True, capture_output=True)
    empty.sql("UPDATE affect.nodes SET renewed = now() - interval '1 h'")
    return empty


@pytest.fixture
def old(empty):
    return loaded(empty, "format-1.sql.xz")


def opened(url):
    return affectd("--cluster", url, "--create-token", "ops")


def schema(postgres, url):
    dump = postgres.run("pg_dump", "--schema-only", "--schema=affect", url)
    return re.sub(r"(?m)^\\.*$", "", dump)  # These lines hold a random key.


def test_a_publication_of_all_tables_is_no_hindrance(empty):
    empty.sql(PUBLISH)
    node = empty.add()
    keyless = (
        "SELECT relname FROM pg_class WHERE relnamespace = 'affect'::regnamespace AND "
        "relkind = 'r' AND oid NOT IN (SELECT indrelid FROM pg_index WHERE indisprimary)"
    )
    assert not empty.sql(keyless)
    make(empty, "w").ask(sync={})
    assert node.ask(create_token={"name": "ops", "role": "ROLE_ADMIN"}).secret


@pytest.mark.parametrize("grant", ["ALTER SCHEMA affect OWNER", "GRANT ALL ON SCHEMA affect"])
def test_a_schema_that_an_administrator_has_made_is_used(empty, grant):
    role = f"{empty.database}_role"
    empty.sql(f"CREATE ROLE {role} LOGIN")
    empty.url = empty.url.replace("affect@", f"{role}@")
    assert "make the schema affect" in opened(empty.url).stderr
    empty.sql("CREATE SCHEMA affect")
    assert f"ON SCHEMA affect TO {role}" in opened(empty.url).stderr
    empty.sql(f"{grant} TO {role}")
    first = empty.add()
    make(empty, "w").publish(wait(1))
    empty.add()
    first.stop()
    assert reach(empty, "w").publish(wait(1)).time_ms == 2


def test_an_upgraded_schema_equals_a_fresh_one(postgres, old):
    heads = old.sql("SELECT name, head FROM affect.worlds")
    old.sql(PUBLISH)
    fresh = postgres.url(postgres.new_database())
    assert opened(old.url).returncode == opened(fresh).returncode == 0
    assert old.sql("SELECT format FROM affect.cluster") == "2"
    assert schema(postgres, old.url) == schema(postgres, fresh)
    assert old.sql("SELECT name, head FROM affect.current_heads") == heads


def test_an_upgrade_is_refused_while_an_old_node_holds_a_lease(postgres, old):
    before = schema(postgres, old.url)
    old.sql("UPDATE affect.nodes SET renewed = now(), lease = '10 min'")
    done = opened(old.url)
    assert done.returncode == 1 and "stop every node" in done.stderr
    assert old.sql("SELECT address FROM affect.nodes") in done.stderr
    assert schema(postgres, old.url) == before


def test_an_old_node_that_wakes_after_the_upgrade_can_do_nothing(old):
    node = old.sql("SELECT id FROM affect.nodes")
    assert opened(old.url).returncode == 0
    as_node = "SET search_path = affect; SELECT"
    assert old.sql(f"{as_node} renew({node}, 0), append({node}, 3, '[]', '')").endswith("f|f")
    with pytest.raises(AssertionError, match="does not exist"):
        old.sql(f"{as_node} enter({node}, 'a:1', 'http://a:2', '0.1.0', 3000)")


def test_an_upgrade_that_is_killed_leaves_format_1_for_nodes_that_start_together(postgres, old):
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = "
    waiting += "current_database()"
    # All but the upgrade's last steps get past this lock.
    with postgres.transaction("LOCK ONLY affect.snapshots IN ACCESS SHARE MODE", old.database):
        doomed = old.plan().launch()
        until(lambda: old.sql(waiting) == "1")
        doomed.process.stdout.close()
        doomed.kill()
        nodes = [old.plan().launch() for _ in range(3)]
        until(lambda: old.sql(waiting) == "4")
    for node in nodes:
        node.await_ready()
    until(lambda: any("replayed 1 command" in node.log.read_text() for node in nodes))
    assert old.sql("SELECT format FROM affect.cluster") == "2"


def test_the_town_of_format_1_opens_whole_with_its_names_composed(empty, tmp_path):
    samples = Samples(tmp_path)
    node = loaded(empty, "format-1-town.sql.xz").add()
    assert "replayed 2 commands under newer rules" in node.log.read_text()
    assert empty.sql("SELECT count(*) FROM affect.journal") == "0"
    client = greeted(node, samples.secrets["waiter"])
    client.world = CAFE[0]
    until(lambda: len(cast(client, CAFE[0])) == 8)
    assert {"last", ZOE[0], f"{RENE[0]} (2)"} <= set(cast(client, CAFE[1]))
    assert client.values(f'memories(ann, "{JOSE[0]}")', "memories(last)") == [2, 0]
    admin = samples.admin(node)
    for world in samples.holds["worlds"]:
        admin.digest(world=world)
    samples.assert_whole(node)
