"""The manual's links lead somewhere, and its examples work as a reader would try them.

Each page is followed from top to bottom in one terminal. In printed output, `...` stands for any
text. What cannot be run here must be listed below, with its reason."""

import re
import socket

import pytest
from google.protobuf import text_format
from manual import (
    ALL_PAGES,
    INDEX,
    PAGES,
    README,
    blocks,
    code_in,
    commands,
    links,
    prose,
    sections,
)
from terminal import TCP, terminal_in
from wire import frame, protocol

BLOCKS_NOT_RUN = {
    r".* text": "a formula or a diagram",
    r".* mermaid": "a diagram",
    r"c-library.md (c|cmake)": "fragments; tests/sdk and tests/packages build the whole examples",
    r"deploy.md yaml": "Prometheus's own settings",
    r"sql.md sql": "test_views.py runs each on a world with a history",
}
COMMANDS_NOT_RUN = {
    r"^[^'\"#]*(\[--| [A-Z_]{3,}(?![\w=]))": "a synopsis; test_reference.py checks its options",
    r"--server|--listen|--cluster|AFFECT_SERVER=|://(?!127.0.0.1:7371)": "it names another host",
    r"^affect cluster|^affect token create shard": "it needs a cluster, or that other host",
    r"^affect load": "it takes the machine for a minute; test_load.py has short runs",
    r"^(\w+=\S+ )*(/usr/bin/python3 -m pytest|tests/|build/bin/|deploy/quickstart)": "a test's job",
    r"^(source|cmake|cc|\(cd build|pip|python3 -m venv) ": "tests/packages and tests/sdk build",
    r"^deploy/standalone/build": "tests/engines/windows builds",
    r"/usr/share/affectd|~/affectd": "it needs an installation; tests/packages makes two",
    r"^(sudo|docker) ": "it would change the machine",
}
PROGRAMS = "affect affectd curl echo export kill openssl protoc python3 sed sqlite3".split()
ENDLESS = r"affect watch|curl -s?N"

# The rest start in the village that the index sets up.
OWN_WORLDS = ["worlds.md", "cast-lists.md", "goals.md", "mind.md", "alma.md", "protocol.md"]
VILLAGE = next(block for block in blocks(INDEX) if "scenes/village.yaml" in block.text)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def is_run(command):
    return not any(re.search(pattern, command) for pattern in COMMANDS_NOT_RUN)


def is_tried(page, block):
    kind = f"{page.name} {block.language}"
    if block.language in ("sh", "console"):
        return any(is_run(command) for command, _ in commands(block))
    return not any(re.fullmatch(pattern, kind) for pattern in BLOCKS_NOT_RUN)


def fits(shown, printed):
    return re.fullmatch("(?s)" + ".*".join(map(re.escape, shown.split("..."))), printed)


def try_command(terminal, command, shown=None, place=""):
    assert command.split()[0] in PROGRAMS, f"{place}: run or list `{command}`"
    if re.match(ENDLESS, command) and "--count" not in command:
        status, printed = terminal.glimpse(command, (shown or "").count("\n") + 1)
    else:
        status, printed = terminal.run(command)
    report = f"{place}: `{command}` ended with {status}, and printed\n{printed}"
    assert shown is None or fits(shown, printed), report
    assert status == 0 or (status == 1 and shown), report


def try_commands(terminal, block):
    for command, shown in commands(block):
        if is_run(command):
            try_command(terminal, command, shown, block.place)


def try_yaml(terminal, block):
    """A story must pass. A world or a list of steps must be sound."""
    is_story = block.text.startswith("story:")
    heading = "steps:\n" if block.text.startswith("- ") else ""
    (terminal.folder / "example.yaml").write_text(heading + block.text, "utf-8")
    verb = "test" if is_story else "check"
    try_command(terminal, f"affect {verb} example.yaml", place=block.place)


def try_exchange(terminal, block):
    """Each message encodes to the bytes below it, and a daemon answers with those bytes."""
    host, port = terminal.addresses[TCP].split(":")
    with socket.create_connection((host, int(port)), 60) as peer, peer.makefile("rb") as replies:
        for turn in re.split(r"(?m)^(?=[<>])", block.text)[1:]:
            text, _, digits = turn[1:].rstrip().rpartition("\n")
            kind, data = protocol.Request if turn[0] == ">" else protocol.Reply, bytes.fromhex(
                digits
            )
            assert frame(text_format.Parse(text, kind()).SerializeToString()) == data, text
            if kind is protocol.Request:
                peer.sendall(data)
            else:
                assert replies.read(len(data)) == data, text


TRIALS = {"sh": try_commands, "console": try_commands, "yaml": try_yaml, "wire": try_exchange}


@each_page
def test_every_example_works(page, tmp_path):
    tried = [block for block in blocks(page) if is_tried(page, block)]
    with terminal_in(tmp_path) as terminal:
        if any(block.language == "python" for block in tried):
            terminal.install_python_sdk()
        if tried and not any(" &\n" in block.text and "$ " in block.text for block in tried):
            try_command(terminal, "affectd --data data &")
            if page.name not in OWN_WORLDS:
                try_commands(terminal, VILLAGE)
        for block in tried:
            if block.file:
                (tmp_path / block.file).write_text(block.text, "utf-8")
                assert prose(page).count(block.file), f"{block.place}: the reader needs its name"
            else:
                assert block.language in TRIALS, f"{block.place}: run or list this block"
                TRIALS[block.language](terminal, block)


def test_every_step_within_the_text_is_sound(desk):
    keyword_first = re.compile(r"\{\w+: (?!.*([A-Z]{3}|\.\.\.)).*\}")
    keywords = re.findall(r"(?m)^\| `\{(\w+)", prose("steps.md"))
    steps = [
        code
        for page in PAGES
        for code in code_in(prose(page))
        if keyword_first.fullmatch(code) and code[1:].split(":")[0] in keywords
    ]
    assert len(steps) > len(keywords)
    desk.out("check", desk.story(*steps))


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and file.suffix == ".md" and anchor not in sections(file))
    ]
    assert not broken


def test_the_index_links_every_page():
    assert not set(ALL_PAGES) - {README, INDEX} - {file for file, _ in links(INDEX)}
