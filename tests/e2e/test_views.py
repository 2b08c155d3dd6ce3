"""The SQL views of state.db tell what `affect eval` tells."""

import sqlite3
import subprocess
from contextlib import closing

import pytest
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


def column(daemon, query):
    return [value for row in daemon.sql(query) for value in row.values()]


def shown_time_ms(daemon):
    return max(column(daemon, "SELECT time_ms FROM worlds WHERE behind_ms = 0"), default=0)


def assert_views_agree(daemon, client):
    listing = client.ask(list={"detail": "DETAIL_FULL"})
    rows = {row["name"]: row for row in daemon.sql("SELECT * FROM characters WHERE world = 'w'")}
    assert sorted(rows) == sorted(state.name for state in listing.characters)
    for state in listing.characters:
        row, who = rows[state.name], state.name
        probes = ["pleasure", "arousal", "dominance", "mood", "dominant"]
        told = client.values(*[f"{probe}({who})" for probe in probes])
        assert [row[probe] for probe in probes] == pytest.approx(told, abs=2e-5), who
        assert row["intensity"] == pytest.approx(state.intensity, abs=2e-5)
        assert row["neuroticism"] == pytest.approx(state.personality.neuroticism, abs=1e-6)
        assert (row["archetype"] or "", row["as_of"]) == (state.archetype, listing.time_ms)
        assert set(filter(None, (row["groups"] or "").split(", "))) == set(state.groups)

        shown = daemon.sql("SELECT * FROM feelings WHERE character = ? ORDER BY 4 DESC", who)
        assert len(shown) == len(state.feelings)
        for row, felt in zip(shown, state.feelings):
            assert row["intensity"] == pytest.approx(felt.intensity, abs=2e-5)
            assert row["ends_ms"] == felt.ends_ms
            names = [row[name] or "" for name in ("cause", "actor", "toward")]
            assert names == [felt.cause, felt.by, felt.toward]
    (world,) = daemon.sql("SELECT * FROM worlds WHERE world = 'w'")
    assert (world["time_ms"], world["behind_ms"]) == (listing.time_ms, 0)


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
    client.apply(clock="CLOCK_REALTIME", characters={"ann": {}})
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


def test_a_dropped_world_leaves_no_rows(daemon, client):
    after(client)
    client.ask(drop_world={})
    client.ask(sync={})
    tables = column(daemon, "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')")
    filled = {name for name in tables if daemon.sql(f"SELECT * FROM {name}")}
    assert filled == {"stored_checkpoint", "sqlite_stat1"}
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


def thousands_of_steps(daemon, query, at_most):
    """Counts SQLite's own instructions, which no machine changes, and gives up past a limit."""
    steps = []
    with closing(sqlite3.connect(f"file:{daemon.data}/state.db?mode=ro", uri=True)) as database:
        database.set_progress_handler(lambda: steps.append(1) or len(steps) > at_most, 1000)
        ((count,),) = database.execute(query)
    return count, len(steps)


def test_reading_100000_characters_takes_a_hundred_times_the_steps_of_1000(daemons):
    queries = [
        "SELECT count(mood || dominant || groups || archetype) FROM characters",
        "SELECT count(cause || toward || intensity) FROM feelings",
        "SELECT count(member) FROM memberships WHERE world = 'w' AND \"group\" = 'all'",
        "SELECT count(mood) FROM characters c JOIN feelings f"
        " ON f.world = c.world AND f.toward = c.name",
        "SELECT count(mood) FROM characters c JOIN memberships m"
        " ON m.world = c.world AND m.member = c.name",
    ]
    allowed = dict.fromkeys(queries, 10_000)
    for size in (1000, 100_000):
        daemon = daemons()
        client = Client(daemon)
        crowd = {"extra": {"count": size, "archetype": "folk"}}
        client.apply(groups={"all": {}}, archetypes={"folk": {"groups": ["all"]}}, characters=crowd)
        after(client, feel("all", "fear", 0.5, cause="raid", by="extra1"))
        for query in queries:
            count, steps = thousands_of_steps(daemon, query, allowed[query])
            assert count == size
            allowed[query] = 150 * (steps + 1)
