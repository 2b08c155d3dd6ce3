#!/usr/bin/env python3
"""Checks that the code of core, storage and server depends on itself in one direction.

    tests/circles.py [--build BUILD] [PREFIX...]

A module is a .c file and the header of the same name. It depends on the headers that it includes,
and on the modules whose symbols its object file uses. The check fails on a circle through two
folders or through more than three modules, and on a folder of more than 40 files. A subfolder
counts as a folder of its own. With prefixes, only the faults that touch those paths are reported.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PARTS = ("core", "storage", "server")
MODULES_IN_CIRCLE_MAX = 3
FILES_IN_FOLDER_MAX = 40

# For each node, the nodes that it depends on, each with one reason.
Graph = dict[str, dict[str, str]]
# The paths that a fault touches, and what to say of it.
Fault = tuple[list[str], str]


def module_of(path: Path) -> str:
    return str(path.relative_to(ROOT).with_suffix(""))


def folder_of(module: str) -> str:
    return str(Path(module).parent)


def includes(sources: list[Path]) -> Iterator[tuple[str, str, str]]:
    for source in sources:
        for header in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
            yield module_of(source), module_of(ROOT / header), f"includes {header}"


def objects_of(build: Path, sources: list[Path]) -> dict[str, str]:
    """The module of each object file."""
    objects = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        output = re.search(r" -o (\S+)", entry["command"])
        if output and source in sources and Path(entry["directory"], output[1]).exists():
            objects[str(Path(entry["directory"], output[1]))] = module_of(source)
    for source in sources:
        if source.suffix == ".c" and module_of(source) not in objects.values():
            sys.exit(f"{source.relative_to(ROOT)} has no object in {build}; build affectd first")
    return objects


def calls(objects: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    listing = subprocess.check_output(["nm", "-APg", *objects], text=True)
    definers = {}
    uses = []
    for line in listing.splitlines():
        path, _, rest = line.partition(": ")
        symbol, kind = rest.split()[:2]
        if kind == "U":
            uses.append((objects[path], symbol))
        else:
            definers[symbol] = objects[path]
    for user, symbol in uses:
        if symbol in definers:
            yield user, definers[symbol], f"uses {symbol}"


def reachable(graph: Graph, start: str) -> set[str]:
    seen = {start}
    waiting = [start]
    while waiting:
        new = graph.get(waiting.pop(), {}).keys() - seen
        seen |= new
        waiting += new
    return seen


def circles(graph: Graph) -> list[list[str]]:
    """Each largest set of two or more nodes that all reach each other."""
    reach = {node: reachable(graph, node) for node in graph}
    found = {tuple(sorted(b for b in reach[a] if a in reach.get(b, ()))) for a in graph}
    return sorted(list(circle) for circle in found if len(circle) > 1)


def describe(graph: Graph, circle: list[str], noun: str) -> Fault:
    reasons = [f"\n    {why}" for a in circle for b, why in sorted(graph[a].items()) if b in circle]
    return circle, f"a circle of {len(circle)} {noun}: {', '.join(circle)}{''.join(reasons)}"


def faults(build: Path) -> Iterator[Fault]:
    files = sorted(path for part in PARTS for path in (ROOT / part).rglob("*") if path.is_file())
    for folder, count in Counter(folder_of(module_of(path)) for path in files).items():
        if count > FILES_IN_FOLDER_MAX:
            yield [folder], f"{folder} has {count} files; the limit is {FILES_IN_FOLDER_MAX}"

    sources = [path for path in files if path.suffix in (".c", ".h")]
    modules: Graph = defaultdict(dict)
    folders: Graph = defaultdict(dict)
    for user, used, how in [*includes(sources), *calls(objects_of(build, sources))]:
        modules[user].setdefault(used, f"{user} {how}")
        folders[folder_of(user)].setdefault(folder_of(used), f"{user} {how}")
    for graph, noun, most in (folders, "folders", 1), (modules, "modules", MODULES_IN_CIRCLE_MAX):
        for node, edges in graph.items():
            edges.pop(node, None)
        yield from (describe(graph, each, noun) for each in circles(graph) if len(each) > most)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("prefixes", nargs="*", default=PARTS, metavar="PREFIX")
    arguments = parser.parse_args()
    status = 0
    for paths, text in faults(arguments.build):
        if any(Path(path).is_relative_to(each) for path in paths for each in arguments.prefixes):
            print(text)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
