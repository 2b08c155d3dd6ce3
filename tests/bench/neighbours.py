"""How long a small world waits while one neighbour is in a long job and another is busy."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from rig import Daemon, Failure, background
from scenery import pinged, repeated, streets

ACTS = "acts: {steal: {effect: -0.6, breaks: property, news: 0.7, lasts: 1y}}"
YEARS = 20  # Each with fresh news, so that the gossip outlasts the scene.


class Waits(NamedTuple):
    """In seconds. Of reads and erases, the longest."""

    read: float
    erase: float
    backup: float
    stop: float


def define(daemon: Daemon, world: str, *lines: str) -> None:
    path = daemon.folder / f"{world}.yaml"
    path.write_text("\n".join([f"world: {world}", "clock: manual", ACTS, *lines]), "utf-8")
    daemon.affect("apply", path)


def timed(daemon: Daemon, *arguments: object) -> float:
    began = time.perf_counter()
    daemon.affect(*arguments)
    return time.perf_counter() - began


def erases(daemon: Daemon, seconds: float) -> list[float]:
    times: list[float] = []
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        daemon.affect("--world", "p", "send", "{act: steal, by: thief, to: ann}")
        time.sleep(seconds / 10)
        times.append(timed(daemon, "--world", "p", "send", "{erase: thief}"))
    return times


def define_gossipers(daemon: Daemon, size: int) -> str:
    """Returns a step that gives each of them a piece of news."""
    cast = f"characters: {{c: {{count: {size}}}}}"
    define(daemon, "w", "gossip: {every: 1h}", cast, "groups:", *streets(size))
    return repeated(size, '{act: steal, by: "p{n}", to: "c{n}"}')


def year_of_gossip(daemon: Daemon, size: int) -> float:
    daemon.affect("--world", "w", "send", define_gossipers(daemon, size))
    return timed(daemon, "--world", "w", "send", "{wait: 1y}")


def beside_a_long_job(daemon: Daemon, size: int, load: Sequence[object], seconds: float) -> Waits:
    """Stops the daemon."""
    define(daemon, "p", "characters: {ann: {}}")
    year = [define_gossipers(daemon, size), "{wait: 1y}"]
    with background(*daemon.command("--world", "w", "send", *year * YEARS)) as gossip:
        with background(*daemon.command(*load)) as deeds:
            time.sleep(seconds / 5)
            with pinged(daemon.address) as read:
                erase = max(erases(daemon, 2 * seconds))
                backup = timed(daemon, "backup", daemon.folder / "backup")
            if gossip.poll() is not None or deeds.poll() is not None:
                raise Failure("a neighbour's work ended before the scene did")
            return Waits(read.result(), erase, backup, daemon.stop())
