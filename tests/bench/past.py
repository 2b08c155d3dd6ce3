"""How long it takes to look back on a town's day, and to save, restore, rewind and erase."""

import random
import statistics
from collections.abc import Iterator

from neighbours import timed
from rig import Daemon
from scenery import STREET, pinged, streets

ACTS = ["insult", "steal", "help", "punch", "give", "greet", "trade", "apologise"]
DAY_S, PLAYERS, LOOKS = 86_400, 500, 30


def play_a_day(daemon: Daemon, size: int) -> float:
    """Ten deeds for each character, each before eight witnesses. Gossip goes round hourly."""
    dice, deeds = random.Random(1), 10 * size
    world = daemon.folder / "town.yaml"
    lines = ["world: p", "clock: manual", "include: standard_acts", "gossip: {every: 1h}"]
    cast = f"characters: {{c: {{count: {size}, vary: 0.2}}}}"
    world.write_text("\n".join([*lines, cast, "groups:", *streets(size)]), "utf-8")
    daemon.affect("apply", world)

    def deed() -> str:
        first = dice.randrange(0, size, STREET)
        near = [f"c{n + 1}" for n in dice.sample(range(first, min(first + STREET, size)), 9)]
        return (
            f"{{act: {dice.choice(ACTS)}, by: p{dice.randrange(PLAYERS)}, to: {near[0]}, "
            f"seen_by: [{', '.join(near[1:])}]}}\n{{wait: {DAY_S * 1000 // deeds}ms}}\n"
        )

    seconds = 0.0
    for _ in range(deeds // 100):
        steps = [step for _ in range(100) for step in deed().splitlines()]
        seconds += timed(daemon, "send", *steps)
    return seconds


def look_back(daemon: Daemon, size: int) -> Iterator[tuple[str, float]]:
    """Pairs of what was done and its seconds. The first is the slowest look."""
    played = play_a_day(daemon, size)
    dice, save = random.Random(2), daemon.folder / "town.save"
    with pinged(daemon.address) as stall:
        looks = [
            timed(daemon, "eval", "--at", f"{dice.randrange(DAY_S - 60)}s", "opinion(c1, p1)")
            for _ in range(LOOKS)
        ]
    yield f"`eval --at`, the slowest of {LOOKS} moments of its day", max(looks)
    yield "… their median", statistics.median(looks)
    yield "… the live world's slowest read meanwhile", stall.result()
    yield "… playing that day", played
    yield "… `history` of a character's day", timed(daemon, "history", "c1", "--limit", 10_000)
    yield "… `save`", timed(daemon, "save", save)
    yield "… `restore --replace`", timed(daemon, "restore", save, "--replace")
    yield "… `rewind --undo`", timed(daemon, "rewind", "--undo", "--yes")
    yield "… `erase` of a player", timed(daemon, "erase", "p1")
