"""The page of constants agrees with the table in the engine."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
NUMBER = r"(-?[\d.e]+)"


def rows(path, pattern):
    found = re.findall(pattern, (ROOT / path).read_text(), re.MULTILINE)
    return sorted((name, *map(float, figures)) for name, *figures in found)


def test_the_page_gives_each_constant_with_its_default_and_range():
    table = rows("core/model/constants.h", rf"^ +X\((\w+), {NUMBER}, {NUMBER}, {NUMBER}\)")
    page = rows(
        "docs/reference/characters/constants.md",
        rf"^\| `(\w+)` \| {NUMBER} \| {NUMBER} to {NUMBER} \| \w",
    )
    assert len(table) == (ROOT / "core/model/constants.h").read_text().count("    X(")
    assert page == table
