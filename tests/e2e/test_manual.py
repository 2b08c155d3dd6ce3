"""The manual's links lead somewhere, and it leaves out no page and no verb."""

import re

import pytest
from conftest import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def links(page):
    """Each relative link, as a file and an anchor."""
    for link in re.findall(r"\]\(([^\s)]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        if ":" not in path:
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and file.suffix == ".md" and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readme_links_every_page():
    assert not set(PAGES) - {file for file, _ in links(README)}


def test_the_page_on_the_command_lists_every_verb(desk):
    verbs = re.findall(r"(?m)^  ([a-z]+)  +\w", desk.out("--help"))
    listed = re.findall(r"(?m)^\| `([a-z]+)", (ROOT / "docs/command.md").read_text("utf-8"))
    assert "send" in verbs and not set(verbs) - set(listed)
