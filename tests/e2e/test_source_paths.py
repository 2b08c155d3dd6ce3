"""What the docs say of the source tree is still there: its files, folders and functions."""

import re
from fnmatch import fnmatch

import pytest
from manual import PAGES, blocks, code_in, prose
from programs import ROOT

FOLDERS = ["clients", "core", "deploy", "proto", "server", "storage", "tests"]
TREE = [f"/{path.relative_to(ROOT)}" for top in FOLDERS for path in (ROOT / top).rglob("*")]
FROM_THE_ROOT = re.compile(rf"({'|'.join(FOLDERS)})/[\w./*-]*")
SOURCE_FILE = re.compile(r"\w[\w./-]*\.(c|h|sql|cmake|proto)|(\w+/)*test_\w+\.py")


def exists(word):
    """A source file may be named without its first folders. Any other word is no path."""
    if FROM_THE_ROOT.fullmatch(word):
        return any(ROOT.glob(word.rstrip("/")))
    return not SOURCE_FILE.fullmatch(word) or any(fnmatch(path, f"*/{word}") for path in TREE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_source_path_that_a_page_names_exists(page):
    words = [word for code in code_in(prose(page)) for word in code.split()]
    assert not [word for word in words if not exists(word)]


def test_a_stale_path_would_be_noticed():
    assert all(map(exists, ["core/engine.h", "engine.h", "tests/e2e/", "e2e/test_source_paths.py"]))
    assert not any(map(exists, ["core/gone", "server/engine.h", "gine.h", "e2e/test_gone.py"]))


def test_each_name_of_the_code_in_the_architecture_exists():
    code = "".join(ROOT.joinpath(path[1:]).read_text() for path in TREE if path.endswith(".h"))
    names = set(re.findall(r"\b(?:af|AF)_\w+", prose("architecture.md")))
    assert names and not names - set(re.findall(r"\w+", code))


def test_the_picture_of_the_folders_is_the_order_that_the_build_holds():
    picture = next(blocks(ROOT / "docs/architecture.md")).text
    parts = re.findall(r"(?m)^(\w+)/.*\n((?:  .*\n)+)", picture)
    assert [part for part, _ in parts] == ["core", "storage", "server"]
    for part, lines in parts:
        order = re.search(r"ORDER ([a-z/\s]+)", (ROOT / part / "CMakeLists.txt").read_text())[1]
        assert [line.split()[0] for line in lines.splitlines()] == order.split()


def test_only_the_views_and_the_upgrade_include_the_engines_inner_headers():
    included = {
        header
        for path in (ROOT / "storage").glob("*/*.[ch]")
        if path.parent.name not in ("views", "upgrade")
        for header in re.findall(r'#include "(core/.*)"', path.read_text())
    }
    assert included and included <= {"core/engine.h", "core/base/version.h", "core/base/record.h"}
