"""Sheets as designers have them: columns of their own, groups, and tables of opinions."""

import json
import re

import pytest

ROSTER = """\
Name,race,voice,bio,Remarks
Edda,Elf,alto,"Born at sea, she came ashore at ten.

[Speech: slow] She says ""aye"".",check this
Olaf,elf; Dwarf,bass,,
"""
MAPPED = "{file: a.csv, columns: {bio: remembers, race: groups}}"
FULL = ",crown,guild,cult\ncrown,100,50,-100\nguild,25,-,\ncult,-80,0,x\n"
HALF = "Faction,crown,guild\nguild,0.5\ncult,-1,-0.25\n"


def write(desk, cast, *sheets, rest=""):
    for name, sheet in zip("abc", sheets):
        desk.write(f"{name}.csv", sheet)
    return desk.write("w.yaml", f"cast: {cast}\n{rest}")


def load(daemon, desk, *arguments, **options):
    """The world as it is then exported, and the notes."""
    done = daemon.run("apply", desk.folder / write(desk, *arguments, **options))
    assert done.returncode == 0, done.stderr
    return json.loads(daemon.affect("export", "--json")), done.stderr


def opinions(section):
    return {name: entry.get("opinions", {}) for name, entry in section.items()}


def places(errors):
    return re.findall(r"^(\S+:\d+):\d+: (?!note)", errors, re.MULTILINE)


def test_columns_of_the_designers_own_are_skipped_with_one_note(daemon, desk):
    world, notes = load(daemon, desk, "a.csv", ROSTER)
    assert world["characters"] == {"Edda": {}, "Olaf": {}}
    assert notes.count("\n") == 1 and '"race", "voice", "bio", "Remarks"' in notes


def test_the_world_file_maps_columns_and_they_declare_their_groups(daemon, desk):
    world, notes = load(daemon, desk, MAPPED, ROSTER, rest="groups: {dwarf: {label: the Dwarves}}")
    assert world["groups"] == {"dwarf": {"label": "the Dwarves"}, "Elf": {}}
    assert world["characters"]["Olaf"] == {"groups": ["Elf", "dwarf"]}
    [past] = world["characters"]["Edda"]["remembers"]
    assert past["text"] == 'Born at sea, she came ashore at ten.\n\n[Speech: slow] She says "aye".'
    assert 'columns "voice", "Remarks";' in notes


def test_any_column_may_hold_the_names_and_words_stand_for_values(daemon, desk):
    cast = """{file: a.csv, scale: [1, 3, 5], words: {F: she, n/a: ""},
        columns: {id: name, name: label, sex: pronouns, goal: skip, Likes hero: opinions.p1}}"""
    sheet = "id,name,sex,goal,likes_hero\ne1,Old Edda,f,rest,4\no1,Olaf,N/A,,1\n"
    world, notes = load(daemon, desk, cast, sheet)
    assert not notes and world["characters"] == {
        "e1": {"label": "Old Edda", "pronouns": "she", "opinions": {"p1": 0.5}},
        "o1": {"label": "Olaf", "opinions": {"p1": -1}},
    }


def test_plain_text_adds_to_that_of_the_archetype_and_the_group(daemon):
    daemon.apply(
        "archetypes: {elf: {remembers: We left the woods.}}\n"
        "groups: {crew: {remembers: [We sank., We swam.]}}\n"
        "characters:\n  edda:\n    archetype: elf\n    groups: crew\n    remembers: I cook, badly."
    )
    memories = json.loads(daemon.affect("memories", "edda", "--json"))["memories"]
    assert {memory["id"]: memory["text"] for memory in memories} == {
        "past": "I cook, badly.",
        "elf_past": "We left the woods.",
        "crew_past": "We sank.",
        "crew_past2": "We swam.",
    }


def test_pages_of_text_are_kept_and_a_prompt_takes_as_much_as_fits(daemon, desk):
    text = " ".join(f"In year {year} I kept the light." for year in range(900))
    load(daemon, desk, "a.csv", f"name,remembers\nedda,{text}\n")
    daemon.stop()
    daemon.start()
    assert text in daemon.affect("memories", "edda")
    assert "year 899 " in daemon.affect("describe", "edda", "--long")
    short = daemon.affect("describe", "edda", "--long", "--max-bytes", 1500)
    years = [int(year) for year in re.findall(r"year (\d+)", short)]
    assert len(short) <= 1500 and len(years) > 20 and years == list(range(len(years)))


@pytest.mark.parametrize("cell", ['"[{id: a, text: b}]"', '"- id: a\n  text: b"'])
def test_backstory_with_an_id_is_not_taken_for_prose(daemon, desk, cell):
    world, _ = load(daemon, desk, "a.csv", f"name,remembers\nedda,{cell}\n")
    assert world["characters"]["edda"]["remembers"] == [{"id": "a", "text": "b"}]


def test_a_row_with_only_skipped_cells_gets_a_note(daemon, desk):
    _, notes = load(daemon, desk, "a.csv", "name,# bio\nedda,\n,Born at sea.\n")
    assert "a.csv:3:1: note: skipped this row, which has no name" in notes


def test_a_sheet_of_groups_has_parents(daemon, desk):
    cast = "[a.csv, {file: b.csv, holds: groups}]"
    groups = "Name,Parent,label\nwatch,crown,the Watch\ncrown,,\n"
    load(daemon, desk, cast, "name,groups\nedda,watch\n", groups)
    assert daemon.affect("eval", "member(edda, crown)") == "true"


def test_a_matrix_of_factions_gives_groups_that_can_be_joined(daemon, desk):
    cast = "{file: a.csv, holds: groups, layout: matrix, scale: [-100, 0, 100]}"
    world, notes = load(daemon, desk, cast, FULL, rest="characters: {edda: {}}")
    assert not notes and opinions(world["groups"]) == {
        "crown": {"crown": 1, "guild": 0.5, "cult": -1},
        "guild": {"crown": 0.25},
        "cult": {"crown": -0.8, "guild": 0},
    }
    daemon.affect("send", "{join: cult, who: edda}")
    assert daemon.number("opinion(edda, crown)") == pytest.approx(-0.8)


@pytest.mark.parametrize("mutual, crown", [("true", {"guild": 0.5, "cult": -1}), ("false", {})])
def test_half_a_matrix_is_mirrored_if_it_is_mutual(daemon, desk, mutual, crown):
    cast = f"{{file: a.csv, holds: groups, layout: matrix, mutual: {mutual}}}"
    world, _ = load(daemon, desk, cast, HALF, rest="groups: {crown: {}}")
    assert opinions(world["groups"])["crown"] == crown
    assert opinions(world["groups"])["cult"] == {"crown": -1, "guild": -0.25}


@pytest.mark.parametrize(
    "layout, sheet",
    [
        ("matrix", "Gifts\n;ale;gem;Total\nEdda;80;-20;60\nolaf;hated;;\nTotal;40;-20;20\n"),
        ("transposed", "gift,Edda,olaf,# why\nale,80,Hated,he drinks tea\ngem,-20,-\n"),
        ("pairs", "name,about,opinion,why\nEdda,ale,80\nedda,gem,-20\nolaf,ale,hated,tea\n"),
    ],
)
def test_tastes_join_the_characters_of_other_files(daemon, desk, layout, sheet):
    cast = f"""[{{file: a.csv, holds: characters, layout: {layout}, scale: [-40, 0, 80],
        words: {{hated: -40}}}}, b.csv]"""
    rest = "characters: {olaf: {opinions: {p1: 0.25}}}"
    world, _ = load(daemon, desk, cast, sheet, "name,talks\nedda,0.5\n", rest=rest)
    assert world["characters"] == {
        "olaf": {"opinions": {"p1": 0.25, "ale": -1}},
        "edda": {"talks": 0.5, "opinions": {"ale": 1, "gem": -0.5}},
    }


@pytest.mark.parametrize(
    "cast, sheet, note",
    [
        ("a.csv", "name,opinions.a,opinions.b\na,,1\nb,1,\n", "if they are factions"),
        ("{file: a.csv, holds: characters, layout: matrix}", ",x,y\nedda,1\neda,1\n", ': "eda"'),
    ],
)
def test_what_may_be_a_slip_gets_a_note(daemon, desk, cast, sheet, note):
    assert note in load(daemon, desk, cast, sheet, rest="characters: {edda: {}}")[1]


MATRIX = "{file: a.csv, holds: groups, layout: matrix%s}"


@pytest.mark.parametrize(
    "cast, sheet, message",
    [
        (MAPPED, "name,race,bio\n,,Born at sea.\n", "a.csv:2:1: this row has no name"),
        (MAPPED, "name,race,bios\n", 'a.csv has no column "bio"; did you mean "bios"?'),
        (MAPPED, 'name,race,bio\na,,"open\nb,,"shut"\n', "a.csv:2:3: this cell runs on to a stray"),
        (MAPPED, "name,race,bio\na,," + "x" * 32769, "a.csv:2:3: text is longer than"),
        ("{file: a.csv, columns: {bio: remembrs}}", "name,bio\n", 'did you mean "remembers"?'),
        ("{file: a.csv, colums: {}}", "name\n", 'w.yaml:1:21: unknown key "colums"'),
        ("a.csv", "name,race,group\n", 'a.csv:1:3: unknown column "group"; did you mean "groups"'),
        ("a.csv", "name,race\nTotal,Elf\n", 'a.csv:2:1: "Total" may start a row of sums'),
        ("a.csv", "name,within\n", "`holds: groups`"),
        ("a.csv", "name" + FULL, "a.csv:1:1: this looks like a matrix"),
        ("a.csv", FULL, "`layout: matrix`"),
        ("{file: a.csv, holds: groups}", "name,parent\nwatch,crwn\n", "a.csv:2:2: unknown group"),
        ("{file: a.csv, layout: matrix}", FULL, "say whose opinions these are"),
        (MATRIX % "", FULL, "a.csv:2:2: 100 is outside -1 to 1"),
        (MATRIX % "", HALF, "a.csv:1:1: each pair is given one way only"),
        (MATRIX % "", ",x,y\na,low,low\n", 'a.csv:2:2: "low" is no number'),
        (MATRIX % "", ",x,X\na,1,0\n", "a.csv:2:3: the opinion that"),
        (MATRIX % "", "a,b\n0,1\n-1,0\n", "a.csv:2:1: the first column should have names"),
        (MATRIX % "", "a,b,c\na,\nb,1\n", "the header lacks its first cell"),
        (MATRIX % ", mutual: true", ",a,b\na,,1\nb,0.5,\n", "a.csv:3:2: the opinion that"),
        (MATRIX % ", scale: [0, 100]", FULL, "the worst, a neutral and the best"),
        (MATRIX % ", scale: [0, 0, 3000]", ";x;y\na;1,500\n", "a mark between thousands"),
        (f"[{MATRIX % ''}, {MATRIX % ''}]", ",x,y\na,1\n", "a.csv:2:2: another file also gives"),
    ],
    ids=lambda value: value[:30],
)
def test_a_sheet_that_is_wrong_or_unclear_says_why_once(desk, cast, sheet, message):
    errors = desk.failure("check", write(desk, cast, sheet))
    assert message in errors and len(places(errors)) == 1


def test_check_gives_every_mistake_of_a_list(desk):
    rows = "".join(f"n{number}\n" for number in range(13))
    sheet = f"name,archetype,openness,tlks\n{rows}{rows}a,elf,much\nb,,7\n"
    errors = desk.failure("check", write(desk, "a.csv", sheet))
    assert places(errors) == [f"a.csv:{line}" for line in [1, *range(15, 28), 28, 28, 29]]


def test_check_gives_every_mistake_of_a_world_file(desk):
    world = """\
characters:
  ann: {archetype: elf}
  bob: {moood: {}}
  ann: {}
  cy:
    personality: {openness: 7}
    talks: often
  bob: {}
acts:
  rob: {effect: -3}
"""
    errors = desk.failure("check", desk.write("w.yaml", world))
    assert places(errors) == [f"w.yaml:{line}" for line in (2, 3, 4, 6, 7, 8, 10)]


def test_check_stops_where_it_would_find_false_mistakes(desk):
    world = "archtypes: {elf: {}}\ncharacters: {ann: {archetype: elf}}\n"
    assert places(desk.failure("check", desk.write("w.yaml", world))) == ["w.yaml:1"]


@pytest.mark.parametrize("row", ["ann,", "n{},7"])
def test_check_stops_after_fifty_mistakes(desk, row):
    sheet = "name,openness\n" + "\n".join(row.format(number) for number in range(200))
    errors = desk.failure("check", desk.write("a.csv", sheet))
    assert len(places(errors)) == 50 and "There may be more" in errors
