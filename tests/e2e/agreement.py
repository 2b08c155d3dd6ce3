"""Compares the SQL views of the world `w` with the daemon's own answers."""

import json

import pytest

TOLERANCE = 1e-5  # As docs/reference/programming/sql.md promises.


def column(daemon, query):
    return [value for row in daemon.sql(query) for value in row.values()]


def play(daemon, steps):
    daemon.affect("send", "-", input=steps)
    daemon.affect("sync")


def word(message, name):
    values = message.DESCRIPTOR.fields_by_name[name].enum_type.values_by_number
    return values[getattr(message, name)].name.split("_", 1)[1].lower()


def assert_feelings_agree(daemon, state):
    told = [
        {
            "emotion": word(felt, "emotion"),
            "intensity": pytest.approx(felt.intensity, abs=TOLERANCE),
            "ends_ms": felt.ends_ms,
            "cause": felt.cause or None,
            "actor": felt.by or None,
            "toward": felt.toward or None,
        }
        for felt in state.feelings
    ]
    concerns = [row for row, felt in zip(told, state.feelings) if felt.concern]
    for view, expected in ("concerns", concerns), ("feelings", told):
        shown = daemon.sql(
            f"SELECT emotion, intensity, ends_ms, cause, actor, toward FROM {view}"
            " WHERE world = 'w' AND character = ?",
            state.name,
        )
        assert_same_rows(shown, expected)


def assert_same_rows(shown, told):
    for row in told:
        assert row in shown, (row, shown)
        shown.remove(row)
    assert not shown


def assert_views_agree(daemon, client):
    listing = client.ask(list={"detail": "DETAIL_FULL"})
    rows = {row["name"]: row for row in daemon.sql("SELECT * FROM characters WHERE world = 'w'")}
    assert sorted(rows) == sorted(state.name for state in listing.characters)
    for state in listing.characters:
        row, who = rows[state.name], state.name
        probes = [
            "pleasure",
            "arousal",
            "dominance",
            "mood",
            "dominant",
            "condition",
            "demeanour",
        ]
        told = client.values(*[f'{probe}("{who}")' for probe in probes])
        assert [row[probe] for probe in probes] == pytest.approx(told, abs=TOLERANCE), (
            row,
            told,
        )
        assert row["intensity"] == pytest.approx(state.intensity, abs=TOLERANCE)
        assert row["neuroticism"] == pytest.approx(state.personality.neuroticism, abs=1e-6)
        assert (row["dead"], row["label"] or "") == (state.dead, state.label)
        assert row["pronouns"] == (word(state, "pronouns") if state.pronouns else None)
        assert (row["archetype"] or "", row["as_of"]) == (
            state.archetype,
            listing.time_ms,
        )
        assert set(filter(None, (row["groups"] or "").split(", "))) == set(state.groups)

        assert_feelings_agree(daemon, state)
    (world,) = daemon.sql("SELECT * FROM worlds WHERE world = 'w'")
    assert (world["time_ms"], world["behind_ms"]) == (listing.time_ms, 0)


def pairs(daemon):
    return column(daemon, "SELECT character || ' ' || subject FROM opinions WHERE world = 'w'")


def assert_ceiling_agrees(client, row):
    """`why` leaves out a ceiling above 0 that holds nothing back."""
    question = {"why": row["character"], "toward": row["subject"]}
    (answer,) = client.ask(query={"questions": [question]}).answers
    told = [reason.ceiling for reason in answer.why.opinion if reason.HasField("ceiling")]
    if told:
        ceiling = 1 if row["ceiling"] is None else row["ceiling"]
        assert [ceiling] == pytest.approx(told, abs=TOLERANCE), row
    else:
        assert row["ceiling"] is None or row["ceiling"] >= max(0, row["opinion"]), row


def values_of(client, asked, batch=10_000):
    batches = [asked[at:][:batch] for at in range(0, len(asked), batch)]
    return [value for some in batches for value in client.values(*some)]


def assert_opinions_agree(daemon, client):
    everyone = daemon.sql("SELECT * FROM all_opinions WHERE world = 'w'")
    for probe in ("opinion", "usefulness", "threat"):
        asked = [f'{probe}("{row["character"]}", "{row["subject"]}")' for row in everyone]
        for row, told in zip(everyone, values_of(client, asked)):
            assert row[probe] == pytest.approx(told, abs=TOLERANCE), (probe, told, row)
    personal = daemon.sql("SELECT * FROM opinions WHERE world = 'w'")
    assert len(personal) == len(set(pairs(daemon)))
    assert all(row in everyone for row in personal)
    assert all(row in personal for row in everyone if row["usefulness"] or row["memories"])
    for row in personal:
        assert_ceiling_agrees(client, row)


def assert_readings_agree(daemon, client, names):
    rows = daemon.sql(
        "SELECT * FROM readings WHERE world = 'w' AND subject IN (SELECT value FROM json_each(?))",
        json.dumps(names),
    )
    assert rows
    for probe in ("trust", "respect", "attraction", "attachment", "familiarity"):
        asked = [f'{probe}("{row["character"]}", "{row["subject"]}")' for row in rows]
        for row, told in zip(rows, client.values(*asked)):
            assert row[probe] == pytest.approx(told, abs=TOLERANCE), (probe, told, row)


def assert_ties_agree(daemon, client, names):
    rows = daemon.sql("SELECT * FROM ties WHERE world = 'w'")
    shown = {(row["who"], row["other"]): row["kind"] for row in rows}
    assert len(shown) == len(rows)
    cast = column(daemon, "SELECT name FROM characters WHERE world = 'w'")
    asked = [(who, other) for who in cast for other in names]
    told = client.values(*[f'tie("{who}", "{other}")' for who, other in asked])
    assert {pair: shown.get(pair, "none") for pair in asked} == dict(zip(asked, told))


def as_row(who, memory):
    row = {
        "world": "w",
        "character": who,
        "kind": word(memory, "kind").removeprefix("kind_"),
    }
    row["felt"] = word(memory, "felt") if memory.felt else None
    for name in ("id", "act", "actor", "target", "with", "at"):
        row[name] = getattr(memory, name) or None
    for name in (
        "belief",
        "felt_intensity",
        "weight",
        "worth",
        "gravity",
        "excused",
        "discount",
    ):
        row[name] = pytest.approx(getattr(memory, name), abs=1e-6, rel=1e-6)
    for name in ("count", "accident", "pardoned", "mended", "alleged"):
        row[name] = getattr(memory, name)
    for name in ("happened_ms", "learnt_ms", "half_life_ms"):
        row[name] = getattr(memory, name) if memory.act else None
    row["tellers"] = [teller or None for teller in memory.tellers]
    row["told_by"] = row["tellers"][-1] if memory.tellers else None
    plain = f" remembers {memory.id}.", f" remembered {memory.id}."
    is_written = not memory.act and not memory.text.endswith(plain)
    row["text"] = memory.text if is_written else None
    return row


def assert_memories_agree(daemon, client):
    shown = [
        {**row, "tellers": json.loads(row["tellers"])}
        for row in daemon.sql("SELECT * FROM memories WHERE world = 'w'")
    ]
    told = []
    for state in client.ask(list={}).characters:
        (answer,) = client.ask(query={"questions": [{"memories": {"who": state.name}}]}).answers
        told += [as_row(state.name, memory) for memory in answer.memories.memories]
    assert_same_rows(shown, told)


def assert_minds_agree(daemon, client):
    assert_opinions_agree(daemon, client)
    assert_memories_agree(daemon, client)


def assert_tempers_agree(daemon, client, names):
    rows = daemon.sql("SELECT * FROM tempers WHERE world = 'w'")
    shown = {(row["character"], row["toward"]): [row["temper"], row["grudge"]] for row in rows}
    for who in column(daemon, "SELECT name FROM characters WHERE world = 'w'"):
        for toward in names:
            told = client.values(
                *[f'{probe}("{who}", "{toward}")' for probe in ("temper", "grudge")]
            )
            assert shown.get((who, toward), ["calm", "none"]) == told, (who, toward)
