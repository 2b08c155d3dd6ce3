"""The SQL views of state.db tell what `affect eval` tells."""

import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from agreement import assert_minds_agree, assert_opinions_agree, assert_views_agree
from agreement import column, pairs, play
from programs import ROOT
from wire import Client, feel, wait

WEEK_MS = 604_800_000
WORLD = """
world: w
clock: manual
include: standard_acts
groups: {watch: {members: [p1]}, guild: {}}
archetypes:
  folk: {personality: {extraversion: 0.4, neuroticism: 0.3}, vary: 0.4, groups: [guild]}
characters:
  ann: {archetype: folk, groups: [watch], emotions: {baseline: 0.2}}
  Zoë: {archetype: folk, emotions: {decay: exponential}, mood: {half_life: 3d}}
  bob: {emotions: {decay: hyperbolic, lifetime: 5m}, mood: {settles: when_calm, step: 7s}}
  idle: {}
"""
QUARREL = """{act: insult, by: p1, to: [ann, Zoë, bob]}
{wait: 5s}
{act: threaten, by: bob, to: guild, cause: debt}
{sense: [0.5, -0.5, 0], to: bob, intensity: 0.3, cause: ale}
"""


@pytest.fixture
def client(daemon):
    daemon.apply(WORLD)
    daemon.affect("send", "-", input=QUARREL)
    return Client(daemon)


def after(client, *events):
    client.publish(*events)
    client.ask(sync={})


def shown_time_ms(daemon):
    return max(column(daemon, "SELECT time_ms FROM worlds WHERE behind_ms = 0"), default=0)


VILLAGE = """
world: w
clock: manual
acts:
  steal: {effect: -0.6, breaks: property, news: 0.7}
  gift: {effect: 0.15, lasts: 2d, repeats: 0.9}
  kill: {effect: -1, lasts: 1y}
groups:
  watch:
    opinions: {bandits: -0.9, traders: 0.2, p3: 0.5}
    remembers: [{id: siege, about: bandits, opinion: -0.2, text: The walls held.}]
  traders:
    opinions: {bandits: -0.4, watch: 0.3, p3: -0.1}
    remembers: [{id: siege, about: watch, opinion: 0.3}, {id: fair}]
  bandits: {members: [p2]}
archetypes:
  folk: {values: {property: 0.7}, memory: {capacity: 5, per_subject: 2}}
characters:
  baker: {archetype: folk, groups: [traders], opinions: {mia: 1, p1: 0.1}}
  mia:
    archetype: folk
    groups: [traders, watch]
    remembers: [{id: fair, about: p1, opinion: 0.4, text: A dance with p1.}]
  guard: {archetype: folk, groups: [watch]}
  fence: {opinions: {bandits: 0.6, traders: -0.3, baker: -0.7}}
  hermit: {}
"""
CRIMES = """{act: steal, by: p1, to: baker, seen_by: [mia, fence], id: theft}
{wait: 1h}
{tell: theft, by: mia, to: guard}
{wait: 1h}
{tell: theft, by: guard, to: hermit}
{act: steal, by: p1, to: "pilgrim{n}", seen_by: [guard], times: 4, every: 3h}
{act: gift, by: p1, to: [baker, guard], times: 3, every: 1d}
{act: steal, by: p2, to: baker, hidden: true, id: burglary}
{act: kill, by: p3, to: pilgrim1, seen_by: [guard, mia, fence], accident: true}
{act: gift, by: "customer{n}", to: mia, times: 9, every: 1m}
"""


@pytest.fixture
def village(daemon):
    daemon.apply(VILLAGE)
    play(daemon, CRIMES)
    return Client(daemon)


def test_the_views_agree_while_feelings_fade_and_after_a_week(daemon, client):
    for ms, feelings in [(0, 9), (20_000, 9), (70_001, None), (600_000, 0), (WEEK_MS, 0)]:
        after(client, wait(ms))
        assert_views_agree(daemon, client)
        assert feelings in (None, len(daemon.sql("SELECT * FROM feelings")))
    (row,) = daemon.sql("SELECT pleasure FROM characters WHERE name = 'Zoë'")
    assert row["pleasure"] == pytest.approx(daemon.number("pleasure(Zoë)"), abs=1e-4)


def test_the_views_show_up_and_keep_time_by_themselves(daemon, client, eventually):
    eventually(lambda: len(daemon.sql("SELECT * FROM characters")) == 4)
    client.publish(wait(WEEK_MS))
    eventually(lambda: shown_time_ms(daemon) > WEEK_MS)
    assert_views_agree(daemon, client)


def test_feelings_end_on_a_realtime_clock_with_the_daemon_stopped(daemon, eventually):
    client = Client(daemon)
    client.apply(clock="CLOCK_REALTIME_", characters={"ann": {}})
    after(client, {"clock": {"paused": True, "scale": 200}}, feel("ann", "joy", 1))
    assert column(daemon, "SELECT dominant, intensity FROM characters") == ["joy", 1]
    client.publish({"clock": {"paused": False}})
    daemon.stop()
    eventually(lambda: column(daemon, "SELECT dominant FROM characters") == ["none"])


def test_memberships_follow_joins_and_removals(daemon, client):
    members = "SELECT \"group\" || ' ' || member FROM memberships ORDER BY 1"
    after(client)
    assert column(daemon, members) == ["guild Zoë", "guild ann", "watch ann", "watch p1"]
    after(client, {"remove": "ann"}, {"join": {"group": "guild", "who": "p2"}})
    assert column(daemon, members) == ["guild Zoë", "guild p2", "watch p1"]
    assert_views_agree(daemon, client)


def test_a_newcomer_just_like_a_removed_character_takes_its_place(daemon, client):
    def wolf(name):
        return {"spawn": {"name": name, "profile": {"groups": ["watch"]}}}

    after(client, wolf("grey"), feel("idle", "joy", 1, cause="rain"))
    after(client, {"remove": "grey"}, wolf("black"))
    after(client, {"reset": {"to": ["idle"]}}, feel("idle", "joy", 1, cause="sun"))
    assert_views_agree(daemon, client)


def test_a_retune_shows(daemon, client):
    after(client, {"apply": {"archetypes": {"folk": {"mood": {"half_life_ms": 6000}, "vary": 0}}}})
    after(client, wait(20_000))
    assert_views_agree(daemon, client)


def test_a_new_model_shows_though_no_character_has_changed(daemon, client, eventually):
    after(client, {"reset": {"to": ["guild"]}})
    model = {"default_mood": {"pleasure": {"extraversion": -1}}}
    client.publish({"apply": {"model": model}}, wait(WEEK_MS))
    eventually(lambda: shown_time_ms(daemon) > WEEK_MS)
    assert_views_agree(daemon, client)


def test_a_dropped_world_leaves_no_rows(daemon, village):
    client = village
    after(client)
    client.ask(drop_world={})
    client.ask(sync={})
    tables = column(daemon, "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')")
    filled = {name for name in tables if daemon.sql(f"SELECT * FROM {name}")}
    assert filled == {"stored_checkpoint", "stored_tokens", "sqlite_stat1"}
    client.apply(characters={"newcomer": {}})
    after(client)
    assert_views_agree(daemon, client)


def test_the_stock_shell_reads_them_while_the_daemon_runs(daemon, client):
    after(client)
    script = (
        "SELECT name, archetype, dominant FROM characters WHERE name IN ('Zoë', 'idle') ORDER BY 1;"
        "SELECT emotion, toward FROM feelings WHERE character = 'ann' AND cause = 'insult';"
        "SELECT count(*) FROM memberships; SELECT world, time_ms FROM worlds;"
    )
    shell = subprocess.run(
        ["sqlite3", daemon.data / "state.db", script], capture_output=True, text=True
    )
    assert shell.stdout == "Zoë|folk|fear\nidle||none\nanger|p1\n4\nw|5000\n", shell.stderr
    after(client, wait(1000))
    assert_views_agree(daemon, client)


def test_a_reader_that_stays_in_a_transaction_holds_up_nothing(daemon, client):
    after(client)
    with closing(sqlite3.connect(f"file:{daemon.data}/state.db?mode=ro", uri=True)) as reader:
        reader.execute("BEGIN")
        before = reader.execute("SELECT * FROM characters").fetchall()
        after(client, wait(1000))
        assert reader.execute("SELECT * FROM characters").fetchall() == before
        assert_views_agree(daemon, client)


def test_opinions_and_memories_fade_with_no_row_written(daemon, village):
    assert set(column(daemon, "SELECT kind FROM memories")) == {"seen", "heard", "backstory"}
    written = daemon.sql("SELECT * FROM shown_traces")
    for ms in (0, 1, WEEK_MS, 520 * WEEK_MS):
        after(village, wait(ms))
        assert_minds_agree(daemon, village)
    assert daemon.sql("SELECT * FROM shown_traces") == written


def test_an_opinion_has_a_row_if_it_is_personal(daemon, village):
    assert {pair for pair in pairs(daemon) if not pair.startswith("mia")} == {
        *("baker mia", "baker p1", "guard p1", "guard p3", "hermit p1"),
        *("fence baker", "fence bandits", "fence traders", "fence p1", "fence p3"),
    }
    forgotten = "SELECT opinion > 0, memories FROM opinions WHERE subject = 'customer1'"
    assert column(daemon, forgotten) == [1, 0]
    assert not daemon.sql("SELECT * FROM memories WHERE actor = 'customer1'")
    assert column(daemon, "SELECT actor FROM memories WHERE id = 'burglary'") == [None]


@pytest.mark.parametrize(
    "steps",
    [
        "{join: bandits, who: p1}\n{join: traders, who: p1}\n{join: watch, who: hermit}",
        "{leave: traders, who: mia}\n{leave: bandits, who: p2}",
        "{apply: {acts: {steal: {lasts: 1d, repeats: 0.2}}}}",
        "{apply: {groups: {watch: {opinions: {p1: -1}, remembers: [{id: drill}]}}}}",
        "{apply: {archetypes: {folk: {opinions: {p3: 0.8}, remembers: [{id: siege}]}}}}",
        "{pardon: p1, for: steal, among: watch}",
        "{retract: theft}",
        "{reveal: burglary}",
        "{rename: p1, to: robin}\n{rename: mia, to: Mía}",
        "{erase: mia}\n{erase: p1}\n{act: gift, by: p7, to: guard}",
        "{remove: guard}\n{spawn: recruit, opinions: {watch: 0.5}}",
    ],
)
def test_opinions_and_memories_follow(daemon, village, steps):
    both = "SELECT * FROM all_opinions", "SELECT * FROM memories"
    before = [daemon.sql(query) for query in both]
    play(daemon, steps)
    assert [daemon.sql(query) for query in both] != before
    assert_minds_agree(daemon, village)
    after(village, wait(WEEK_MS))
    assert_minds_agree(daemon, village)


def test_an_erased_name_is_in_no_file_though_backstory_and_a_stream_held_it(daemon, village):
    name = "Quillfeather"
    story = {"id": "duel", "about": name, "text": f"{name} fought well."}
    after(village, {"spawn": {"name": "squire", "profile": {"remembers": [story]}}})
    play(daemon, f"{{act: steal, by: {name}, to: baker}}")
    village.send(subscribe={"who": ["baker"], "toward": name})
    assert name.encode() in (daemon.data / "state.db-wal").read_bytes()
    village.publish({"erase": name})
    assert not [path for path in daemon.data.iterdir() if name.encode() in path.read_bytes()]
    after(village)
    assert_minds_agree(daemon, village)


def test_bonds_that_move_between_a_mind_and_its_shelves_keep_one_row(daemon, village):
    for crowd in (200, 70, 300, 3):
        play(daemon, f'{{act: gift, by: "fan{{n}}", to: guard, times: {crowd}, every: 1s}}')
        assert_opinions_agree(daemon, village)
    assert sum(pair.startswith("guard fan") for pair in pairs(daemon)) == 300
    daemon.stop()
    daemon.start()
    play(daemon, '{act: steal, by: "fan{n}", to: guard, times: 100}')
    assert_minds_agree(daemon, Client(daemon))


def test_a_bond_that_leaves_a_shelf_and_returns_before_that_is_shown_is_not_lost(daemon):
    """A trigger holds one shelf back, as a long backlog would. Each visit moves another bond."""
    daemon.apply(VILLAGE.replace("capacity: 5", "capacity: 1"))
    play(daemon, '{act: gift, by: "fan{n}", to: guard, times: 70}')
    visits = "{act: kill, by: p1, to: guard}\n{act: kill, by: p2, to: guard}\n"
    with closing(sqlite3.connect(daemon.data / "state.db", timeout=60)) as database:
        for _ in range(4):
            (shelf,) = column(daemon, "SELECT max(page) FROM shown_bonds")
            database.executescript(
                f"CREATE TRIGGER late BEFORE INSERT ON shown_backlog WHEN new.key = {shelf}"
                " BEGIN SELECT RAISE(IGNORE); END"
            )
            for _ in range(7):
                play(daemon, visits * 10)
            database.executescript(
                f"DROP TRIGGER late; INSERT OR IGNORE INTO shown_backlog VALUES ({shelf}, 0, 1)"
            )
            daemon.affect("sync")
            assert sum(pair.startswith("guard fan") for pair in pairs(daemon)) == 70


def test_a_memory_shows_without_a_sync(daemon, village, eventually):
    daemon.affect("send", "{act: kill, by: p9, to: hermit}")
    eventually(lambda: column(daemon, "SELECT act FROM memories WHERE actor = 'p9'") == ["kill"])


def test_each_query_in_the_manual_finds_rows_in_the_stock_shell(daemon):
    daemon.apply(VILLAGE.replace("world: w", "world: village"))
    play(daemon, CRIMES + "{act: steal, by: p1, to: baker}\n{act: kill, by: p3, to: mia}")
    queries = re.findall(
        "```sql(.*?)```", (ROOT / "docs/reference/programming/sql.md").read_text(), re.DOTALL
    )
    assert queries
    for query in queries:
        shell = subprocess.run(
            ["sqlite3", "-readonly", daemon.data / "state.db", query], capture_output=True
        )
        assert not shell.stderr and (shell.stdout or "late_ms" in query), query


def thousands_of_steps(daemon, query, at_most):
    """Counts SQLite's own instructions, which no machine changes, and gives up past a limit."""
    steps = []
    with closing(sqlite3.connect(f"file:{daemon.data}/state.db?mode=ro", uri=True)) as database:
        database.set_progress_handler(lambda: steps.append(1) or len(steps) > at_most, 1000)
        ((count,),) = database.execute(query)
    return count, len(steps)


def test_reading_20000_characters_takes_twenty_times_the_steps_of_1000(daemons):
    queries = [
        "SELECT count(mood || dominant || groups || archetype) FROM characters",
        "SELECT count(cause || toward || intensity) FROM feelings",
        "SELECT count(member) FROM memberships WHERE world = 'w' AND \"group\" = 'all'",
        "SELECT count(mood) FROM characters c JOIN feelings f"
        " ON f.world = c.world AND f.toward = c.name",
        "SELECT count(mood) FROM characters c JOIN memberships m"
        " ON m.world = c.world AND m.member = c.name",
        "SELECT count(opinion + threat) FROM opinions WHERE subject = 'extra1'",
        "SELECT count(opinion + threat) / 2 FROM opinions",
        "SELECT count(opinion) FROM all_opinions WHERE subject = 'p1'",
        "SELECT count(opinion) FROM memberships m JOIN opinions o"
        " ON o.world = m.world AND o.character = m.member WHERE subject = 'p1'",
        "SELECT count(worth || tellers) FROM memories WHERE actor = 'p1'",
        "SELECT count(worth || id) FROM memories WHERE kind = 'backstory'",
    ]
    lookups = [
        "SELECT count(opinion) FROM opinions WHERE character = 'extra7'",
        "SELECT count(worth) FROM memories WHERE world = 'w' AND character = 'extra7'",
    ]
    allowed = dict.fromkeys(queries, 10_000)
    for size in (1000, 20_000):
        daemon = daemons()
        client = Client(daemon)
        crowd = {"extra": {"count": size, "archetype": "folk"}}
        client.apply(
            groups={"all": {"remembers": [{"id": "feast", "about": "all", "opinion": 0.1}]}},
            archetypes={"folk": {"groups": ["all"], "opinions": {"extra1": 0.2}}},
            characters=crowd,
            acts={"steal": {"effect": -0.6}},
        )
        theft = {"act": "steal", "by": "p1", "to": ["p2"], "seen_by": ["all"]}
        client.publish({"act": theft}, wait(WEEK_MS))
        after(client, feel("all", "fear", 0.5, cause="raid", by="extra1"))
        for query in queries:
            count, steps = thousands_of_steps(daemon, query, allowed[query])
            assert count == size
            allowed[query] = 30 * (steps + 1)
        for query in lookups:
            assert thousands_of_steps(daemon, query, 5)[0] == 2
