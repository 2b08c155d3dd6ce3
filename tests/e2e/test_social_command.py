"""The verbs that show deeds, memories and opinions, and cast lists."""

import csv
import json
import sqlite3
from contextlib import closing

import pytest
from programs import ROOT
from test_command import SMALL_LOAD, running, worlds

HAMLET = ROOT / "tests" / "worlds" / "hamlet.yaml"
THEFT = "{act: steal, by: p1, to: ann, id: theft}"


@pytest.fixture
def hamlet(daemon):
    daemon.apply("clock: manual\n" + HAMLET.read_text())
    return daemon


def opinion_text(hamlet, of="p1"):
    """What a theft makes of ann's opinion, as it is printed."""
    opinion = hamlet.number(f"opinion(ann, {of})")
    assert -0.7 < opinion < -0.4
    return f"{opinion:+.2f}"


def as_json(daemon, *arguments):
    return json.loads(daemon.affect(*arguments, "--json"))


def test_why_ranks_the_parts_of_an_opinion_which_sum_to_it(hamlet):
    hamlet.affect("send", "{act: gift, by: p1, to: ann}", THEFT)
    why = as_json(hamlet, "why", "ann", "p1")
    deeds = [part for part in why["opinion"] if "ceiling" not in part]
    assert [part["memory"]["act"] for part in deeds] == ["steal", "gift"]
    total = sum(part["weight"] for part in why["opinion"])
    assert total == pytest.approx(hamlet.number("opinion(ann, p1)"), abs=1e-5)
    text = hamlet.affect("why", "ann", "p1")
    assert total < 0 and f"Opinion of p1: {total:+.2f}" in text and "Feelings toward p1" in text
    assert "█│░" in text and "░│█" in text
    assert all(part["text"] in text for part in deeds + why["feelings"])


def test_why_narrows_to_an_emotion_or_the_mood(hamlet):
    hamlet.affect("send", "{act: gift, by: p2, to: ann}", THEFT, "{wait: 10s}")
    assert len(as_json(hamlet, "why", "ann")["feelings"]) == 2
    for words in (["--emotion", "Anger"], ["anger"]):
        why = as_json(hamlet, "why", "ann", *words)
        assert [reason["feeling"]["emotion"] for reason in why["feelings"]] == ["anger"]
        assert "mood" not in why
    for word in ("--mood", "mood"):
        text = hamlet.affect("why", "ann", word)
        assert "Mood: " in text and "p1" in text and "Feelings" not in text


def test_why_takes_a_known_name_for_a_name_though_it_is_an_emotion_too(hamlet):
    hamlet.affect("send", "{act: steal, by: Hope, to: ann}")
    done = hamlet.run("why", "ann", "Hope")
    assert "Opinion of Hope: " + opinion_text(hamlet, "Hope") in done.stdout
    assert "--emotion Hope" in done.stderr
    assert "no hope now" in hamlet.affect("why", "ann", "--emotion", "hope")


def test_memories_are_filtered_and_say_who_told_whom(hamlet):
    tellings = ["{tell: theft, by: ann, to: c1}", "{tell: theft, by: c1, to: c2}"]
    hamlet.affect("send", THEFT, *tellings, "{wait: 2h}", "{act: gift, by: p2, to: c2}")

    def acts(*options):
        return [memory["act"] for memory in as_json(hamlet, "memories", "c2", *options)["memories"]]

    assert acts() == acts("--since", "1y") == ["gift", "steal"]
    assert acts("--about", "p1") == acts("--until", "1h ago") == ["steal"]
    assert acts("--act", "gift") == acts("--since", "1h-ago") == ["gift"]
    assert "ann → c1 → c2, believed 0.42" in hamlet.affect("memories", "c2")
    assert hamlet.affect("memories", "c3") == "c3 remembers nothing"
    assert 'did you mean "steal"' in hamlet.run("memories", "c2", "--act", "stael").stderr


def test_a_players_name_cannot_steer_the_terminal(hamlet):
    hamlet.affect("send", '{act: steal, by: "p\\e[2J", to: ann}')
    for verb in ("why", "memories", "show"):
        text = hamlet.affect(verb, "ann")
        assert ("p\\x1b[2J" in text or '"p\\u001b\\u005b2J"' in text) and "\x1b" not in text


def test_show_and_list_give_opinions_and_outputs(hamlet):
    hamlet.affect("send", THEFT, "{act: gift, by: p1, to: smith2}")
    assert "1 memory" in hamlet.affect("show", "ann")
    assert opinion_text(hamlet) in hamlet.affect("show", "ann").split("Strongest opinions")[1]
    outputs = hamlet.affect("show", "ann", "p1").split("Outputs")[1].split()
    assert outputs[:4] == ["price", hamlet.affect("eval", "price(ann, p1)"), "dear", "true"]
    options = ["--toward", "p1", "--output", "price,dear", "--output", "toll"]
    rows = [line.split()[:5] for line in hamlet.affect("list", "guild", *options).splitlines()]
    assert rows[0] == ["NAME", "price", "dear", "toll", "OPINION"]
    liking = hamlet.number("opinion(smith2, p1)")
    assert liking > 0.1 and float(rows[2].pop(1)) == pytest.approx(1 - 0.3 * liking, abs=0.01)
    assert rows[2] == ["smith2", "false", "5", f"{liking:+.2f}"]
    assert 'did you mean "price"' in hamlet.run("list", "--output", "prcie").stderr


def test_an_output_that_fails_for_some_is_reported_with_the_rest(hamlet):
    hamlet.affect("send", THEFT, "{apply: {outputs: {odds: '1 / opinion(self, other)'}}}")
    done = hamlet.run("list", "--toward", "p1", "--output", "odds")
    assert done.returncode == 1 and "zero" in done.stderr
    [odds] = [line.split()[1] for line in done.stdout.splitlines() if line.startswith("ann ")]
    assert float(odds) == pytest.approx(1 / hamlet.number("opinion(ann, p1)"), abs=0.01)


def test_watch_follows_an_output(hamlet):
    with running(hamlet, "watch", "ann", "--toward", "p1", "--output", "dear") as watcher:
        assert watcher.stdout.readline().split()[-3:] == ["dear", "false", "calm"]
        hamlet.affect("send", THEFT)
        line = " ".join(watcher.stdout.readline().split())
        assert f"opinion {opinion_text(hamlet)} dear true angry" in line


def test_watch_says_who_in_a_group_turned_toward_whom(hamlet):
    hamlet.affect("send", "{apply: {outputs: {hostile: 'anger(self, other) > 0.5'}}}")
    options = ["--when", "hostile(self, other)", "guild", "--hysteresis", 0.2]
    with running(hamlet, "watch", *options) as watcher:
        assert watcher.stdout.readline() == "0:00:00.000  nobody is hostile\n"
        hamlet.affect("send", "{act: steal, by: p1, to: [ann, smith2]}")
        assert watcher.stdout.readline() == "0:00:00.000  smith2 turned hostile to p1\n"
        # Anger falls from 0.6 by 0.1 in 12 s.
        hamlet.affect("send", "{wait: 24s}")
        hamlet.affect("send", "{act: steal, by: p2, to: smith1}")
        assert watcher.stdout.readline() == "0:00:24.000  smith1 turned hostile to p2\n"
        hamlet.affect("send", "{wait: 24s}")
        assert watcher.stdout.readline().endswith("  smith2 is no longer hostile to p1\n")
    first = hamlet.affect("watch", "--when", "opinion(self, other) < -0.5", "ann", "--count", 1)
    assert first.endswith("true  for ann toward p1")
    first = hamlet.affect("watch", "--when", "opinion(self, p1) < -0.5", "--count", 1)
    assert first.endswith("true  for ann")


def test_an_instance_has_anothers_definition_and_expires(hamlet):
    made = hamlet.affect("instance", "raid", "--from", "hamlet", "--unsaved", "--expires", "1h")
    assert made == "created raid from hamlet: 16 characters"
    hamlet.affect("instance", "empty", "--from", "hamlet", "--without-cast")
    assert worlds(hamlet)["empty"]["characters"] == 0
    assert hamlet.affect("worlds").splitlines()[-1].split()[-4:] == ["no", "in", "1h", "none"]
    assert hamlet.run("instance", "raid", "--from", "hamlet").returncode == 1
    hamlet.affect("send", "{wait: 61m}", "--world", "raid")
    assert list(worlds(hamlet)) == ["empty", "hamlet"]


def test_apply_says_when_memories_would_be_lost(hamlet):
    hamlet.affect("send", "{act: bump, by: p1, to: [ann, c1]}")
    without = "clock: manual\n" + HAMLET.read_text().replace("  bump: {effect: -0.2}\n", "")
    planned = hamlet.apply(without, "--dry-run")
    assert "2 memories would be removed" in planned and "needs --allow-drop" in planned
    assert hamlet.run("apply", hamlet.folder / "world.yaml").returncode == 1
    assert hamlet.apply(without, "--allow-drop").endswith("\n2 memories removed")


def test_send_says_when_a_reader_holds_up_an_erase(hamlet):
    hamlet.affect("send", THEFT)
    hamlet.affect("sync")
    with closing(sqlite3.connect(f"file:{hamlet.data}/state.db?mode=ro", uri=True)) as reader:
        reader.execute("BEGIN")
        assert reader.execute("SELECT count(*) FROM characters").fetchone() == (16,)
        done = hamlet.run("send", "{erase: p1}", "--json")
    assert done.returncode == 1 and "stays on disk" in done.stderr
    assert json.loads(done.stdout)["erase_pending"]


@pytest.mark.parametrize("workload", ["deeds", "queries"])
def test_load_gives_each_character_eight_regulars(daemon, workload):
    daemon.affect(*SMALL_LOAD, "--workload", workload, "--seconds", 0.5, "--rate", 8000, "--keep")
    actors = {memory["actor"] for memory in as_json(daemon, "memories", "baker1")["memories"]}
    assert len(actors) == 8 if workload == "queries" else 0 < len(actors) <= 8


CAST = [
    ["name", "groups", "openness", "values.property", "opinions.ann", "mood.half_life"],
    ["Jörg", "guild, outlaws", "-0.25", "0.5", "", "1.5h"],
    ["ann", "", "0.5", "", "", ""],
    ["bob", "", "", "low", "0.75", ""],
]


def table(rows, separator=",", end="\n"):
    lines = ([f'"{cell}"' if separator in cell else cell for cell in row] for row in rows)
    return "".join(separator.join(line) + end for line in lines)


def apply_cast(daemon, content, *options):
    path = daemon.folder / "cast.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return daemon.run("apply", path, *options)


@pytest.mark.parametrize(
    "content",
    [
        table(CAST),
        table(CAST, end="\r\n").encode("utf-8-sig"),
        table(CAST, end="\r").rstrip(),
        table(CAST, "\t", "\r\n").encode("utf-16"),
        table(CAST[:1], ";") + table(CAST[1:], ";").replace(".", ",").replace("-", "−"),
        table([[*row, "# Notes"] for row in CAST] + [[""] * 6 + ["to do"]]),
        "sep=|\n" + table(CAST, "|"),
        table([['The "cast", act 1'], [], *CAST[:2], ["", " "], *CAST[2:], []], end=",,\n"),
        table([["", " Name", "GROUPS", "Openness ", "Values.Property", "Opinions. Ann"]])[:-1]
        + ",Mood.Half life\n"
        + table([["", *(cell + "\u00a0" for cell in row)] for row in CAST[1:]]),
    ],
)
def test_a_cast_list_is_merged_however_it_was_saved(hamlet, content):
    done = apply_cast(hamlet, content)
    assert "(2 added, 1 changed, 0 removed)" in done.stdout, done.stderr
    cast = as_json(hamlet, "export")["characters"]
    assert cast["Jörg"] == {
        "personality": {"openness": -0.25},
        "mood": {"half_life": "90m"},
        "groups": ["guild", "outlaws"],
        "values": {"property": 0.5},
    }
    assert cast["bob"] == {"values": {"property": 0.3}, "opinions": {"ann": 0.75}}
    assert cast["ann"]["personality"] == {"openness": 0.5}
    assert cast["ann"]["values"]["property"] == 0.8


@pytest.mark.parametrize(
    "content, message",
    [
        ("name,opennes\n", ':1:2: unknown column "opennes"; did you mean "openness"?'),
        ("name,mood.halflfe\n", ':1:2: unknown column "mood.halflfe"; did you mean "half_life"?'),
        ("name,goal\n", "To skip a column, put # before its heading"),
        ("name,values\n", ":1:2: values takes a column for each"),
        ("name,openness,Personality.Openness\n", "twice, first as column 2"),
        ("Cast\nname\r\nbob\r\n\r\nbob\r\n", ':5:1: "bob" is given twice, first on line 3'),
        ("name;openness\nbob;much\n", ':2:2: openness is "much"'),
        ("name,vary,openness\nbob,,7\n", ":2:3: openness is 7"),
        ("name,groups\nbob,gild\n", ':2:2: unknown group "gild"; did you mean "guild"?'),
        ("name,openness,neuroticism\nbob,0,1,\n", ":2:2: this row has more cells than the header"),
        ("name;count\nbob;1,000\n", ':2:2: count is "1,000"'),
        ("name,openness\n,0.5\n", ":2:1: this row has no name"),
        ("name\nSmith, John\n", ':2:2: "John" is in a column with no heading'),
        ('name,groups\nbob,"guild\nmia,\n', ":2:2: the quote that opens this cell is never closed"),
        ("name\nbob\nJörg\n".encode("cp1252"), ":3:1: this line is not UTF-8"),
        ("name\nbob\n".encode("utf-16-le"), 'save the sheet as "CSV UTF-8"'),
        ("name\nbob\n".encode("utf-16")[:-1], "damaged"),
        ("who,groups\nbob,guild\n", ":1:1: found no header"),
        ("", ":1:1: found no header"),
    ],
)
def test_a_wrong_cast_list_names_the_cell_and_changes_nothing(hamlet, content, message):
    before = hamlet.affect("digest")
    done = apply_cast(hamlet, content)
    assert done.returncode == 1 and message in done.stderr
    assert hamlet.affect("digest") == before


def test_an_exported_cast_stays_text_and_reads_back(daemons):
    names = ["=1+1", "'=x", "-7", "@a", " x ", '"q"', "a,b;c", "a\nb", "\x1b", "null", "村人", "[GM]"]
    base = {"groups": {name: {} for name in names}, "archetypes": {"=a": {}}, "acts": {"a.b": {}}}
    cast = {f"{name}!": {"groups": [name], "opinions": {name: -0.5}} for name in names}
    cast[" ann "] = {
        "archetype": "=a",
        "count": 2,
        "personality": {"neuroticism": -0.1},
        "emotions": {"lifetime": "90s", "decay": "hyperbolic"},
        "tags": {"BadEvent": 0.5},
        "reactions": {"a.b": {"target": [{"BadEvent": 0.25}]}},
        "remembers": [{"id": "siege", "about": "-7", "text": 'The "long" one', "opinion": 0.3}],
    }
    source, copy = daemons(), daemons()
    source.apply(json.dumps({**base, "characters": cast}))
    copy.apply(json.dumps(base))
    exported = source.affect("export", "--csv")
    rows = list(csv.reader(exported.splitlines()))
    assert rows[0][:4] == ["name", "archetype", "groups", "openness"] and "\x1b" not in exported
    risky = {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))}
    assert risky == {"-0.5", "-0.1"}
    copy.affect("apply", "-", "--csv", input=exported)
    assert as_json(copy, "export") == as_json(source, "export")
    assert source.affect("apply", "-", "--csv", input=exported).startswith("no change")


def test_the_present_cast_is_in_natural_order(hamlet):
    hamlet.affect("send", '{spawn: "wolf{n}", times: 10}')
    names = [row[0] for row in csv.reader(hamlet.affect("export", "--cast", "--csv").splitlines())]
    assert names[-10:] == [f"wolf{n}" for n in range(1, 11)]
    assert list(as_json(hamlet, "export", "--cast")["characters"]) == names[1:]


def test_check_reads_a_cast_list_alone_or_against_a_world(daemon):
    path = daemon.folder / "cast.csv"
    path.write_text("name,archetype,groups,values.honour,openness\nbob,monk,guild,1,0.5\n")
    assert daemon.affect("check", path) == f"{path}: ok, 1 row"
    assert f"{path}:2:" in daemon.run("check", HAMLET, path).stderr
    path.write_text("name,archetype,openness\nbob,monk,5\n")
    assert f"{path}:2:3: openness is 5" in daemon.run("check", path).stderr
