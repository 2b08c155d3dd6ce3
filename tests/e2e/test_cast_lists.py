"""World files that name their cast lists, and lists that were pasted."""

import json
import re

import pytest
from web import Web

PORT = """\
world: port
cast: [people/cast.csv, people/more.tsv]
archetypes: {docker: {}}
characters: {wren: {}}
acts: {rob: {effect: -0.6}}
"""
CAST = "name,archetype,count,opinions.Wren\ndocker,docker,3,\nmara,,,0.5\n"


@pytest.fixture
def port(desk):
    desk.write("town/people/cast.csv", CAST)
    desk.write("town/people/more.tsv", "name\tarchetype\nosric\tdocker\n")
    return desk.folder / desk.write("town/port.yaml", PORT)


def test_a_world_file_brings_its_cast_each_time(daemon, desk, port):
    assert daemon.affect("apply", port) == "created port: 6 characters"
    assert daemon.number("opinion(mara, wren)") == pytest.approx(0.5)
    assert daemon.affect("apply", port) == "no change to port: 6 characters"
    assert "cast" not in daemon.affect("export")
    desk.write("town/people/more.tsv", "name\n")
    assert "characters: 1 (osric)" in daemon.run("apply", port).stderr


@pytest.mark.parametrize(
    "world", ["town/port.yaml", "{cast: town/people/cast.csv, archetypes: {docker: {}}}"]
)
def test_a_story_has_the_cast_of_its_world(desk, port, world):
    story = desk.story("{tag: GoodEvent, to: docker3}", "expect: joy(docker3) > 0", world=world)
    assert "1 passed" in desk.out("test", story)
    assert "docker3" in desk.out("trace", story)


def test_a_replay_and_a_load_have_the_cast(daemon, desk, port):
    story = desk.story("{act: rob, by: p1, to: mara}", world="town/port.yaml")
    harsher = desk.write("town/harsher.yaml", PORT.replace("-0.6", "-1"))
    assert "mara" in desk.out("replay", story, "--against", harsher)
    assert "6 characters" in daemon.affect("load", "--world-file", port, "--seconds", "0.2")


@pytest.mark.parametrize(
    "more, message",
    [
        (
            "name\tarchetype\n\nosric\tdockr\n",
            'town/people/more.tsv:3:2: unknown archetype "dockr"',
        ),
        ("name\topennes\n", 'town/people/more.tsv:1:2: unknown column "opennes"'),
        ("name\nwren\n", 'more.tsv:2:1: "wren" is given twice, first at town/port.yaml:4;'),
        ("name\nmara\n", 'more.tsv:2:1: "mara" is given twice, first at town/people/cast.csv:3;'),
    ],
)
def test_a_mistake_in_a_list_is_placed_there(desk, port, more, message):
    desk.write("town/people/more.tsv", more)
    assert message in desk.failure("check", "town/port.yaml")


def test_a_mistake_in_the_world_file_is_placed_there(desk, port):
    port.write_text(PORT.replace("wren: {}", "wren: {archetype: elf}"))
    assert desk.failure("check", "town/port.yaml").startswith("town/port.yaml:4:32: ")
    port.write_text(PORT.replace("more", "less"))
    assert desk.failure("check", "town/port.yaml").startswith(
        "town/port.yaml:2:25: the cast list town/people/less.tsv cannot be read"
    )


def test_the_daemon_refuses_to_read_a_list(daemon, port):
    world = {"cast": [str(port.parent / "people/more.tsv")], "archetypes": {"docker": {}}}
    status, message = Web(daemon).refusal("/v1/worlds/port/apply", {"definition": world})
    assert status == 400 and "the daemon reads none" in message
    daemon.affect("apply", port)
    assert "the daemon reads none" in daemon.run("send", "{apply: {cast: cast.csv}}").stderr


@pytest.mark.parametrize(
    "text, message",
    [
        ("name\n\u201cmara\u201d\n", "2:1: .* a curly quote"),
        ("name\nold\u00a0tom\n", "2:1: .* a no-break space"),
        ("name\nma\u200bra\n", "2:1: .* an invisible character"),
        ("name,groups\nmara,a;\u2018b\u2019\n", "2:2: .* a curly quote"),
        ("name,opinions.old\u00a0tom\n", "1:2: .* a no-break space"),
        ("```csv\nname\nmara\n```\n", "4:1: this is a Markdown fence"),
        ("```\ncount,name\n2,mara\n```\n", "4:1: this is a Markdown fence"),
    ],
)
def test_what_pasting_did_to_a_list_is_named(desk, text, message):
    assert re.match(f"cast.csv:{message}", desk.failure("check", desk.write("cast.csv", text)))


def test_names_that_only_look_pasted_come_back_from_an_export(daemon):
    names = ["\u201cmara\u201d", "old\u00a0tom", "```", "o\u2019brien"]
    cast = {name: {"opinions": {name: 0.5}, "groups": ["a\u00a0b"]} for name in names}
    daemon.apply(json.dumps({"groups": {"a\u00a0b": {}}, "characters": cast}))
    listed = daemon.affect("export", "--csv")
    assert daemon.affect("apply", "--csv", "-", input=listed).startswith("no change")


@pytest.mark.parametrize(
    "text",
    [
        "name,count\nann,2\nbob,3\nTotal,5\n",
        "name;openness\nann;0,5\nbob;0,1\nAVERAGE:;0,3\n",
        "name,archetype\nann,\nbob,\nGrand Total,\n",
        "# Notes,name\n,ann\n,bob\nTotal,2\n",
    ],
)
def test_a_row_of_sums_is_no_character(desk, text):
    out, errors = desk.run("check", desk.write("cast.csv", text))
    assert "ok, 2 rows" in out and "cast.csv:4:1: note: skipped" in errors


def test_a_character_may_have_the_name_of_a_sum(daemon, desk):
    daemon.apply("archetypes: {robot: {}}\ncharacters: {Sum: {}}")
    daemon.affect("apply", desk.folder / desk.write("a.csv", "name,archetype\nTotal,robot\n"))
    exported = desk.folder / desk.write("b.csv", daemon.affect("export", "--csv"))
    assert daemon.affect("apply", exported) == "no change to world: 2 characters"
