"""The manual's pages, cut into links, tables and blocks."""

import re
import textwrap
from typing import NamedTuple

from programs import ROOT

README = ROOT / "README.md"
DOCS = ROOT / "docs"
INDEX = DOCS / "README.md"
ALL_PAGES = [README, *sorted(DOCS.rglob("*.md"))]
# tests/engines follows the others.
PAGES = [page for page in ALL_PAGES if page.parent.name != "engines" and page != INDEX]

BLOCK = re.compile(r"(?m)^```(.*)\n((?:.*\n)*?)```$|(?<=\n\n)((?:\n*    .*\n)+)")


class Block(NamedTuple):
    place: str
    language: str
    file: str  # The name under which the reader saves it, which follows the fence's language.
    text: str


def path_of(page):
    """No two pages have the same file name, so that is enough."""
    return next((found for found in PAGES if found.name == page), DOCS / page)


def text_of(page):
    return path_of(page).read_text("utf-8")


def blocks(page):
    """An indented block is a shell's, with its output if it starts with a prompt."""
    text = text_of(page)
    for found in BLOCK.finditer(text):
        fence, fenced, indented = found.groups()
        body = textwrap.dedent(indented) if indented else fenced
        if indented:
            fence = "console" if body.startswith("$ ") else "sh"
        language, _, file = fence.partition(" ")
        line = text.count("\n", 0, found.start()) + 1
        yield Block(f"{page.name}:{line}", language, file, body)


def commands(block):
    """Each command on one line, and what it prints, or None if the page does not say."""
    text = re.sub(r"\s*\\\n\s*", " ", block.text)
    if block.language == "console":
        parts = [part.partition("\n") for part in re.split(r"(?m)^\$ ", text)[1:]]
        return [(command, output.rstrip()) for command, _, output in parts]
    return [(line, None) for line in text.splitlines() if line and block.language == "sh"]


def prose(page):
    return BLOCK.sub("", text_of(page))


def code_in(text):
    return [code for _, code in re.findall(r"(`+)(.+?)\1(?!`)", text)]


def anchor(title):
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def sections(page):
    """Each heading's own prose, by its anchor."""
    parts = re.split(r"(?m)^#+ (.*)", prose(page))
    return dict(zip(map(anchor, parts[1::2]), parts[2::2]))


def links(page):
    """Each relative link, as a file and an anchor."""
    for link in re.findall(r"\]\(([^\s)]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, target = link.partition("#")
        if ":" not in path:
            yield (page.parent / path).resolve() if path else page, target


def rows(where, heading):
    """The cells of the tables with that first heading, in PAGE or PAGE#ANCHOR."""
    page, _, target = where.partition("#")
    text = sections(page)[target] if target else prose(page)
    tables = re.findall(rf"(?m)^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", text)
    assert tables, f"{where} has no table of {heading}"
    return [
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in "".join(tables).splitlines()
    ]


def listed(where, heading, column=0):
    """The code in one column of those tables."""
    return {code for row in rows(where, heading) for code in code_in(row[column])}
