"""What the memories of format 1 become. make_grave_sample.py made the sample, and stored the first
release's answers with it."""

import ctypes
import json
import math
import sqlite3
import struct
import tarfile
from contextlib import closing
from types import SimpleNamespace

import pytest
from inventory import memories
from make_grave_sample import MOURNERS, SAMPLE, answers, set_fact
from rig import offline
from test_upgrade import daemon_on
from village import DAY, cast, deed, move
from wire import Client, wait

HEADER, BOND_STORES, SHELVES, ABSENCES = 0, 7, 8, 10


@pytest.fixture
def samples(tmp_path):
    folder = tmp_path / "samples"
    with tarfile.open(SAMPLE) as archive:
        archive.extractall(folder)
    expected = json.loads((folder / "expected.json").read_text())
    return SimpleNamespace(folder=folder, expected=expected)


@pytest.fixture(params=["stopped", "crashed", "backup"])
def town(request, samples, tmp_path, eventually):
    """With both travellers at home again."""
    with daemon_on(samples, tmp_path, request.param) as daemon:
        client = Client(daemon)
        eventually(lambda: "sleeper" in cast(client))
        client.publish(move("pilgrim", "w"), world="shrine")
        yield client


def of_mourners(client, probe, actor):
    return client.values(*[f"{probe}({who}, {actor})" for who in MOURNERS])


def test_every_answer_is_as_it_was_but_for_a_murderer_who_had_bought_goodwill(town, samples):
    for who, before in samples.expected.items():
        after = answers(town, "w", who)
        assert after["memories"] == before["memories"]
        if who in MOURNERS:
            assert before["values"].pop(f"opinion({who}, penitent)") > 0.5
            assert -0.1 < after["values"].pop(f"opinion({who}, penitent)") < 0
        assert after["values"] == pytest.approx(before["values"], abs=1e-5)


def test_an_old_wound_holds_anger_by_what_is_left_of_its_stake(town):
    """The murder is half a week old, and its stake had halved every week."""
    held = 100 * (0.9 * 2**-0.5) ** 2
    assert of_mourners(town, "anger_held", "killer") == pytest.approx([held] * 3, abs=0.01)


def test_a_remembered_murder_lasts_and_gifts_do_not_buy_it_off(town):
    before = of_mourners(town, "opinion", "killer")
    town.publish(wait(365 * DAY))
    assert of_mourners(town, "opinion", "killer") == pytest.approx(before, abs=0.1)
    assert of_mourners(town, "opinion", "rude") == pytest.approx([0] * 3, abs=1e-3)
    town.publish(*[deed("gift", "killer", *MOURNERS) for _ in range(30)])
    assert max(of_mourners(town, "opinion", "killer")) < -0.2


def test_an_old_murder_is_not_pushed_out_by_small_things(town):
    town.publish(*[deed("gift", f"fan{n}", *MOURNERS) for n in range(600)])
    for who in MOURNERS:
        assert ["kill", "penitent"] in [memory[2:4] for memory in memories(town, "w", who)]


def test_an_accident_a_pardoned_deed_and_one_that_was_to_pass_set_no_ceiling(town):
    actors = "clumsy", "pardoned", "duellist", "nobody"
    before = [of_mourners(town, "opinion", actor) for actor in actors]
    town.publish(*[deed("surprise", by, *MOURNERS) for by in actors for _ in range(5)])
    gains = [
        math.atanh(after) - math.atanh(was)
        for actor, opinions in zip(actors, before)
        for was, after in zip(opinions, of_mourners(town, "opinion", actor))
    ]
    assert min(gains) > 0.1 and gains == pytest.approx(gains[-3:] * 4, abs=1e-4)


def test_old_wrongs_can_be_answered_undone_and_revealed(town):
    rude, arsonist = (of_mourners(town, "opinion", actor) for actor in ("rude", "arsonist"))
    town.publish(deed("apologise", "rude", *MOURNERS), set_fact("barn", True, by="arsonist"))
    for was, now in zip(rude, of_mourners(town, "opinion", "rude")):
        assert was + 0.05 < now < 0
    for was, now in zip(arsonist, of_mourners(town, "opinion", "arsonist")):
        assert was + 0.05 < now < 0  # Undoing a loss mends it, and earns no thanks.
    town.publish({"reveal": "night"})
    assert max(of_mourners(town, "opinion", "masked")) < -0.7


def test_an_old_fear_has_no_odds_to_be_surprised_by(town):
    town.publish(set_fact("regret", True))
    feared, surprised = town.values("fears_confirmed(worrier)", "Surprise(worrier)")
    assert feared > 0.1 and surprised == 0


def test_a_worlds_own_surprise_and_regret_keep_their_meaning(town):
    opinion, *own = town.values("opinion(widow, giver)", "twice(widow, giver)", "regret")
    assert own == [pytest.approx(2 + 2 * opinion), False]


def checksum(key, content):
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits_withSeed
    xxh3.restype = ctypes.c_int64
    return xxh3(content, ctypes.c_size_t(len(content)), ctypes.c_int64(key))


def cut_short(content):
    return content[:-1]


def with_no_half_life(content):
    return content.replace(struct.pack("f", 7 * DAY), struct.pack("f", math.nan))


@pytest.mark.parametrize(
    "kind, damage",
    [(HEADER, cut_short)]
    + [(k, d) for k in (BOND_STORES, SHELVES, ABSENCES) for d in (cut_short, with_no_half_life)],
)
def test_a_damaged_record_with_a_true_checksum_is_refused(samples, kind, damage):
    data, table = (
        samples.folder / "stopped",
        "stored_texts" if kind == ABSENCES else "stored_records",
    )
    with closing(sqlite3.connect(data / "state.db")) as state, state:
        key, old, content = state.execute(
            f"SELECT * FROM {table} WHERE key >> 30 & 15 = {kind}"
        ).fetchone()
        damaged = damage(content)
        assert old == checksum(key, content) and damaged != content
        state.execute(
            f"REPLACE INTO {table} VALUES (?, ?, ?)", (key, checksum(key, damaged), damaged)
        )
    verified = offline(data, "--verify")
    assert verified.returncode == 1
    assert 'the world "w" has a missing or damaged record' in verified.stderr
