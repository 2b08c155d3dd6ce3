"""`affect import alma`: what it prints, what it refuses, and how close its stories come to ALMA."""

import csv
import json
import os
import re
import subprocess

import pytest
from programs import BIN, ROOT

FIXTURES = ROOT / "tests" / "alma"
PARTS = ("computation", "definition", "script")
AXES = ("pleasure", "arousal", "dominance")
COMPUTATION, DEFINITION, SCRIPT = (FIXTURES / f"{part}.xml" for part in PARTS)


def run(*arguments):
    return subprocess.run(
        [BIN / "affect", *arguments], capture_output=True, encoding="utf-8", timeout=120
    )


def succeed(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    return done


def imported(*files):
    """The document, and the warnings."""
    done = succeed("--json", "import", "alma", *files)
    return json.loads(done.stdout), done.stderr


def refusal(*files):
    done = run("import", "alma", *files)
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == 1
    return done.stderr


def item(body, who="Jörg", time=0):
    return f'<Item time="{time}"><AffectInput><Character name="{who}"/>{body}</AffectInput></Item>'


class Desk:
    """Writes variations of the fixtures into a temporary folder."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.write_bytes(text.encode(encoding))
        return path

    def edit(self, fixture, old, new):
        text = fixture.read_text("utf-8")
        assert old in text
        return self.write(fixture.name, text.replace(old, new, 1))

    def script(self, *items):
        """Item n is on line n + 1."""
        lines = ['<AffectScript xmlns="xml.affect.de">', *items, "</AffectScript>"]
        return self.write("script.xml", "\n".join(lines))

    def steps(self, *items):
        story, warnings = imported(COMPUTATION, DEFINITION, self.script(*items))
        return story["steps"], [line for line in warnings.splitlines() if "script.xml" in line]

    def trace(self, files, until_ms):
        story = self.write("story.yaml", succeed("import", "alma", *files).stdout)
        text = succeed("trace", story, "--every", "500ms", "--until", f"{until_ms}ms").stdout
        rows = csv.DictReader(text.splitlines())
        return {(int(row["time_ms"]), row["character"]): row for row in rows}

    def felt(self, who, *items):
        rows = self.trace([COMPUTATION, DEFINITION, self.script(*items)], 0)
        return set(rows[0, who]["emotions"].split())


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture(scope="module")
def world():
    return imported(COMPUTATION, DEFINITION)[0]


def quantile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


@pytest.mark.parametrize("scene", sorted((FIXTURES / "scenes").iterdir()), ids=lambda p: p.name)
def test_a_scene_follows_what_alma_computed(desk, scene):
    wanted = list(csv.DictReader((scene / "expected.csv").read_text().splitlines()))
    rows = desk.trace([scene / f"{part}.xml" for part in PARTS], wanted[-1]["time_ms"])
    pairs = [(want, rows[int(want["time_ms"]), want["character"]]) for want in wanted]
    moods = [max(abs(float(a[axis]) - float(b[axis])) for axis in AXES) for a, b in pairs]
    alike = [(a, b) for a, b in pairs if a["dominant"] == b["dominant"]]
    intensities = [abs(float(a["intensity"]) - float(b["intensity"])) for a, b in alike]
    assert max(moods) <= 0.12
    assert quantile(intensities, 0.95) <= 0.08
    assert len(alike) >= 0.94 * len(pairs)
    assert sum(a["mood"] == b["mood"] for a, b in pairs) >= 0.85 * len(pairs)


def test_the_computation_becomes_the_model(world):
    model = world["model"]
    assert model["pad"] == {"fears_confirmed": [-0.5, 0.25, -0.75]}
    assert model["disabled"] == ["happy_for", "surprise", "regret"]
    assert model["mood_traits"] == {
        "openness": [0.11, 0.12, 0.13],
        "conscientiousness": [0.21, 0.22, 0.23],
        "extraversion": [0.31, 0.32, 0.33],
        "agreeableness": [0.41, 0.42, 0.43],
        "neuroticism": [0.51, -0.52, 0.53],
    }


def test_the_personality_relations_give_the_default_mood(desk):
    row = desk.trace([COMPUTATION, DEFINITION, SCRIPT], 0)[0, "Jörg"]
    assert [float(row[axis]) for axis in AXES] == pytest.approx([0.1, 0.5, 0.1], abs=1e-3)


def test_the_specifications_become_a_profile(world):
    profile = world["characters"]["Jörg"]
    assert list(profile["personality"].values()) == [0.1, 0.2, 0.3, 0.4, -0.5]
    assert profile["emotions"] == {
        "lifetime": "20s",
        "decay": "hyperbolic",
        "influence": 0,
        "baseline": 0.16,
        "prospects": "close",
    }
    # 4500 / 9000 is a half in each step.
    assert profile["mood"] == {
        "step": "250ms",
        "inertia": "25s",
        "half_life": "250ms",
        "settles": "when_calm",
    }
    assert profile["tags"]["BadLikelyFutureEvent"] == 0.7
    assert profile["temper"] == {"escalation": 0}


def test_rules_become_reactions_to_acts_with_empty_tags(world):
    reactions = world["characters"]["Jörg"]["reactions"]
    assert reactions["Toast"] == {
        "by": {"Mina": {"target": [{"GoodEvent": 0.9}], "witness": [{"NiceThing": 0.2}]}}
    }
    assert reactions["Grumble"]["actor"] == [{"BadActSelf": 0.3}]
    no_tags = {"actor": [], "target": [], "witness": []}
    assert world["acts"] == dict.fromkeys(["Grumble", "Toast", "show_fear", "show_bored"], no_tags)
    assert world["groups"] == {"Night shift": {"members": ["Jörg", "Mina"]}}


def test_the_world_passes_check(desk):
    text = succeed("--world", "cafe", "import", "alma", COMPUTATION, DEFINITION).stdout
    assert text.startswith("world: cafe\n")
    succeed("check", desk.write("world.yaml", text))


@pytest.mark.parametrize(
    "old, new",
    [
        ('decaytime="9000"', 'decaytime="0"'),
        ('decaytime="9000"', 'decaytime="9000000000000000000"'),
        ('decaytime="9000"', 'decaytime=""'),
        ('decaytime="20000"', 'decaytime="86400000"'),
        ('name="Night shift"', 'name="Mina"'),
        ('performer="Mina"', 'performer="Player"'),
        ('<CharacterAffect name="Mina">', '<CharacterAffect name="Jörg">'),
        ("<GroupAffect", '<CharacterAffect name="Bare"/><GroupAffect'),
        ('<BadActSelf praiseworthiness="-0.3" agency="self"/>', ""),
        ('emotion="Fear"', 'emotion="Physical"'),
        ('emotion="Fear"', 'emotion=""'),
        ('performer="Mina"', 'performer=""'),
        ('<CharacterAffect name="Mina">', '<CharacterAffect name=" ">'),
        ('<GoodEvent desirability="0.8"', '<GoodEvent desirability="0.8" agency="none"'),
    ],
)
def test_an_odd_definition_still_gives_a_story_that_runs(desk, old, new):
    assert desk.trace([COMPUTATION, desk.edit(DEFINITION, old, new), SCRIPT], 3000)


def test_a_script_becomes_steps():
    assert imported(COMPUTATION, DEFINITION, SCRIPT)[0]["steps"] == [
        {"note": "The café closes.\nJörg counts the till."},
        {"reset": "Jörg"},
        {"wait": "1s"},
        {"note": "Jörg: A tip!"},
        {"tag": "GoodEvent", "to": "Jörg", "intensity": 0.5, "cause": "große Münze"},
        {"wait": "1500ms"},
        {"act": "Toast", "by": "Mina", "to": "Jörg", "cause": "closing time"},
        {"wait": "1500ms"},
    ]


def test_items_play_in_order_of_time_then_of_the_file(desk):
    event = '<Event type="GoodEvent" elicitor="{}"/>'
    times = {"c": 900, "b": 200, "a": 200}
    steps, _ = desk.steps(*(item(event.format(name), time=time) for name, time in times.items()))
    assert [step.get("wait") or step["cause"] for step in steps] == [
        "200ms",
        "b",
        "a",
        "700ms",
        "c",
    ]


@pytest.mark.parametrize(
    "variables, tags",
    [
        ('realization="-0.6" desirability="0.9"', {"EventDisconfirmed": 0.6}),
        ('realization="true"', {"EventConfirmed": 1}),
        ('desirability="-0.4" appealingness="0.9" liking="0.0"', {"BadEvent": 0.4}),
        (
            'desirability="0.4" praiseworthiness="-0.2" agency="self"',
            {"GoodEvent": 0.4, "BadActSelf": 0.2},
        ),
        ('desirability="0.4" likelihood="-0.7" liking="1"', {"GoodUnlikelyFutureEvent": 0.7}),
        ('desirability="-0.8" likelihood="0.7"', {"BadLikelyFutureEvent": 0.8}),
        ('desirability="-0.4" liking="-0.5" praiseworthiness="1"', {"BadEventForBadOther": 0.5}),
        ('desirability="0.4" liking="mild"', {"GoodEventForGoodOther": 0.4}),
        (
            'praiseworthiness="0.3" agency="other" appealingness="-0.5" likelihood="1"',
            {"GoodActOther": 0.3, "NastyThing": 0.5},
        ),
        ('desirability="strongly undesired"', {"BadEvent": 0.66}),
    ],
)
def test_raw_variables_give_the_first_tags_that_fit(desk, variables, tags):
    (step,), _ = desk.steps(item(f"<BasicEEC {variables}/>"))
    given = step["tag"] if isinstance(step["tag"], list) else [step["tag"]]
    assert given == [{tag: strength} for tag, strength in tags.items()]


def test_amounts_may_be_words(desk):
    words = "null little mild slightly medium strong moderate immense full Fully".split()
    steps, _ = desk.steps(*(item(f'<Event type="GoodEvent" intensity="{w}"/>') for w in words))
    assert [step["intensity"] for step in steps] == [
        0,
        0.16,
        0.33,
        0.33,
        0.5,
        0.66,
        0.66,
        0.83,
        1,
        1,
    ]


def test_signs_and_not_the_name_choose_the_emotion(desk):
    script = desk.script(item('<Event type="GoodUnlikelyFutureEvent" intensity="0.5"/>'))
    row = desk.trace([COMPUTATION, DEFINITION, script], 0)[0, "Jörg"]
    assert (row["emotions"], float(row["intensity"])) == ("joy", pytest.approx(0.3, abs=0.01))


def test_a_tag_without_variables_stirs_nothing(desk):
    assert desk.felt("Jörg", item('<Event type="BadUnlikelyFutureEvent"/>')) == set()


@pytest.mark.parametrize(
    "feared, settled, emotion",
    [
        ('elicitor="1"', 'elicitor="1"', "relief"),
        ('elicitor="1"', 'elicitor="1.0"', "fear"),
        ('elicitor=" rain"', 'elicitor="rain"', "fear"),
        ('elicitor="null"', 'elicitor="null"', "relief"),
        ('elicitor=""', "", "relief"),
        ("", 'elicitor="none"', "relief"),
    ],
)
def test_elicitors_match_as_text(desk, feared, settled, emotion):
    fear = item(f'<Event type="BadLikelyFutureEvent" {feared}/>')
    news = item(f'<Event type="EventDisconfirmed" {settled}/>')
    assert desk.felt("Jörg", fear, news) == {emotion}


@pytest.mark.parametrize(
    "by, body, emotions",
    [
        ("Mina", '<Act type="Toast" addressee=" Mina , Jörg,"/>', {"joy"}),
        ("Mina", '<Act type="Toast" addressee="" listener="Jörg"/>', {"liking"}),
        ("Mina", '<Act type="Toast"/>', set()),
        ("Mina", '<Act type="Grumble" addressee="Jörg"/>', set()),
        ("Mina", '<Act type="NoRuleNamesThis" addressee="Jörg"/>', set()),
        ("Jörg", '<Act type="Grumble" addressee="Mina"/>', {"shame"}),
        ("Jörg", '<Act type="Grumble" addressee="Jörg"/>', {"remorse"}),
        ("Mina", '<EmotionDisplay type="Fear" addressee="Jörg"/>', {"pity"}),
        ("Mina", '<EmotionDisplay type="Fear" listener="Jörg"/>', {"pity"}),
        ("Mina", '<MoodDisplay type="Bored" addressee="Jörg"/>', {"disliking"}),
        ("Jörg", '<PAD pleasure="0.1" arousal="-1" dominance="0" intensity="1"/>', {"sensation"}),
    ],
)
def test_each_role_reacts_by_its_own_rule(desk, by, body, emotions):
    assert desk.felt("Jörg", item(body, by)) == emotions


def test_someone_without_a_rule_feels_nothing(desk):
    assert desk.felt("Mina", item('<Act type="Toast" addressee="Jörg"/>', "Mina")) == set()


@pytest.mark.parametrize("desirability", ["0.9", "-0.5", "-1"])
def test_a_repeated_act_stirs_the_same_each_time_and_nothing_stays(desk, desirability):
    tag = "BadEvent" if "-" in desirability else "GoodEvent"
    rule = f'<{tag} desirability="{desirability}"'
    definition = desk.edit(DEFINITION, '<GoodEvent desirability="0.9"', rule)
    times = range(0, 150_000, 30_000)
    script = desk.script(*(item('<Act type="Toast" addressee="Jörg"/>', "Mina", t) for t in times))
    rows = desk.trace([COMPUTATION, definition, script], 150_000)
    felt = [float(rows[time, "Jörg"]["intensity"]) for time in times]
    assert felt == pytest.approx([abs(float(desirability))] * len(times), abs=0.01)
    assert rows[150_000, "Jörg"]["emotions"] == ""


def test_a_listener_has_no_stake_in_an_addressee_whom_it_has_come_to_like(desk):
    def rule(kind, act, by, body):
        return f'<{kind} type="{act}" performer="{by}">{body}</{kind}>'

    rules = {
        "Ann": rule("DirectAct", "Treat", "Bob", '<GoodEvent desirability="1"/>')
        + rule("IndirectAct", "Mock", "Cy", '<NastyThing appealingness="-0.4"/>'),
        "Bob": rule("DirectAct", "Mock", "Cy", '<BadEvent desirability="-0.8"/>'),
        "Cy": "",
    }
    cast = "".join(
        f'<CharacterAffect name="{name}"><Appraisal>{own}</Appraisal></CharacterAffect>'
        for name, own in rules.items()
    )
    definition = desk.write(
        "definition.xml", f'<AffectDefinition xmlns="xml.affect.de">{cast}</AffectDefinition>'
    )
    script = desk.script(
        *[item('<Act type="Treat" addressee="Ann"/>', "Bob")] * 3,
        item('<Act type="Mock" addressee="Bob" listener="Ann"/>', "Cy", 30_000),
    )
    rows = desk.trace([COMPUTATION, definition, script], 30_000)
    assert rows[30_000, "Ann"]["emotions"] == "disliking"


def test_what_is_dropped_gets_one_warning():
    warnings = imported(COMPUTATION, DEFINITION)[1].splitlines()
    assert all(re.match(r".*\.xml:\d+:\d+: warning: ", line) for line in warnings)
    for word in "AvailableActs Undefined derived neurotismstability decayperiod Appraisal".split():
        assert sum(word in line and "dropped" in line for line in warnings) == 1, word


@pytest.mark.parametrize(
    "written, words",
    [
        (item('<Event type="GoodEvent" intensty="1"/>'), ['"intensty"', 'mean "intensity"?']),
        (item('<Evnet type="GoodEvent"/>'), ['"Evnet"', 'mean "Event"?']),
        (item('<Event type="GoodEvent"/>', "Nina"), ['"Nina"', 'mean "Mina"?']),
        (item('<Act type="Toast" listener="Mima"/>'), ['"Mima"', 'mean "Mina"?']),
        (item('<Event type="GoodEvent"/><Event type="BadEvent"/>'), ["extra Event"]),
        (item('<BasicEEC desirability="1" appealingness="1"/>'), ["dropped appealingness"]),
        (item('<Event type=""/>'), ["dropped Event: its type is empty"]),
        (item('<Act type=""/>'), ["dropped Act: its type is empty"]),
        (item('<Event type="GoodEvent"/>', ""), ["dropped Character: its name is empty"]),
        (item('<Event type="NiceThing"/>'), ["no Basic rule for NiceThing"]),
        ('<Item time="0"><Appraisal/></Item>', ["dropped Appraisal"]),
        ('<Item time="0"><Context xmlns="other">Hi</Context></Item>', ["{other}Context"]),
        ('<Item time="0">Hi</Item>', ["text in Item"]),
        ('<Item time="0"><ResetCharacter name="a&#10;&#x9b;b"/></Item>', ["a\\x0a\\u009bb"]),
    ],
)
def test_a_slip_gets_a_warning_at_its_place(desk, written, words):
    _, warnings = desk.steps(written)
    assert any(
        "script.xml:2:" in line and all(word in line for word in words) for line in warnings
    ), warnings


def test_many_warnings_are_summarised(desk):
    same = [item('<Event type="GoodEvent"/>', "Ghost")] * 500
    different = [item('<Event type="GoodEvent"/>', f"Ghost{n}") for n in range(500)]
    steps, warnings = desk.steps(*same, *different)
    assert (steps, len(warnings)) == ([], 41)
    assert "(500 times)" in warnings[0] and "461 more" in warnings[-1]


@pytest.mark.parametrize(
    "fixture, old, new, message",
    [
        (
            COMPUTATION,
            "HappyFor",
            "HapyFor",
            ':8:5: unknown emotion "HapyFor"; did you mean "HappyFor"?',
        ),
        (COMPUTATION, 'use="false"', 'use="no"', ':8:5: use is "no"; use true or false'),
        (
            COMPUTATION,
            "xml.affect.de",
            "affect.de",
            ":2:1: AffectComputation is in the wrong namespace",
        ),
        (DEFINITION, 'openness="0.1"', 'openness="1.5"', ':4:5: openness is "1.5"'),
        (DEFINITION, 'openness="0.1"', 'openness="0,1"', ':4:5: openness is "0,1"'),
        (DEFINITION, 'openness="0.1"', 'openness="NaN"', ':4:5: openness is "NaN"'),
        (DEFINITION, '"little"', '"litle"', 'did you mean "little"?'),
        (DEFINITION, '"hyperbolic"', '"hyperbolik"', 'did you mean "hyperbolic"?'),
        (DEFINITION, 'decayperiod="250"', 'decayperiod="0"', ':5:5: decayperiod is "0"'),
        (DEFINITION, ' name="Jörg"', "", ':3:3: CharacterAffect needs the attribute "name"'),
        (DEFINITION, ' performer="Mina"', "", 'DirectAct needs the attribute "performer"'),
        (DEFINITION, 'type="Toast"', 'type="show_fear"', "both an act and a display"),
        (
            SCRIPT,
            '"GoodEvent"',
            '"GodEvent"',
            ':9:7: unknown tag "GodEvent"; did you mean "GoodEvent"?',
        ),
        (SCRIPT, 'intensity="0.5"', 'intensity="-0.5"', ':9:7: intensity is "-0.5"'),
        (SCRIPT, 'time="1000"', 'time="-1"', ':6:3: time is "-1"'),
        (SCRIPT, ' time="1000"', "", ':6:3: Item needs the attribute "time"'),
        (SCRIPT, '<Character name="Mina"/>', "", "AffectInput needs a Character"),
        (SCRIPT, "closing time", "x" * 256, "elicitor is longer than 255 bytes"),
        (SCRIPT, "</AffectInput>", "</Input>", ":10:7: bad XML: mismatched tag"),
        (SCRIPT, "</AffectScript>", "", "bad XML"),
        (SCRIPT, "UTF-8", "windows-1252", "save it as UTF-8 or ISO-8859-1"),
        (SCRIPT, "?>", '?><!DOCTYPE a [<!ENTITY b "c">]>', "a DOCTYPE is not allowed"),
        (SCRIPT, '<Item time="4000"/>', "<a>" * 31 + "<b/>", "nested more than 32 deep"),
    ],
    ids=lambda value: str(getattr(value, "stem", value))[:30],
)
def test_a_mistake_is_refused_at_its_place(desk, fixture, old, new, message):
    broken = desk.edit(fixture, old, new)
    error = refusal(*(broken if f == fixture else f for f in (COMPUTATION, DEFINITION, SCRIPT)))
    assert re.match(rf"{re.escape(str(broken))}:\d+:\d+: ", error) and message in error


@pytest.mark.parametrize("root", ["AffectInput", "AffectOutput", "AffectDefinition"])
def test_a_file_with_another_root_is_refused(desk, root):
    other = desk.write("other.xml", f'<{root} xmlns="xml.affect.de"/>')
    error = refusal(COMPUTATION, DEFINITION, other)
    assert root in error and "AffectScript" in error


def test_a_file_that_cannot_be_read_is_refused(desk):
    assert "No such file" in refusal(COMPUTATION, desk.folder / "missing.xml")
    assert "Is a directory" in refusal(COMPUTATION, desk.folder)
    assert "is empty" in refusal(COMPUTATION, desk.write("empty.xml", ""))
    os.truncate(desk.write("huge.xml", ""), (64 << 20) + 1)
    assert "larger than 64 MiB" in refusal(COMPUTATION, desk.folder / "huge.xml")


def test_latin_1_that_claims_to_be_utf_8_is_refused(desk):
    mislabelled = desk.write("definition.xml", DEFINITION.read_text("utf-8"), "latin-1")
    assert ":3:27: " in refusal(COMPUTATION, mislabelled)
    assert "declare that encoding" in refusal(COMPUTATION, mislabelled)


@pytest.mark.parametrize(
    "clean, pasted, words",
    [
        ('"Jörg"', "“Jörg”", "curly quote"),
        ('"Jörg"', '"Jörg\u00a0"', "no-break space"),
        ('"-0.', '"−0.', "typographic dash"),
    ],
)
def test_what_a_word_processor_put_in_is_named(desk, clean, pasted, words):
    text = DEFINITION.read_text("utf-8").replace(clean, pasted)
    assert words in refusal(COMPUTATION, desk.write("definition.xml", text))


@pytest.mark.parametrize("arguments", [["alma", COMPUTATION], ["fatima", COMPUTATION, DEFINITION]])
def test_wrong_usage_exits_2(arguments):
    assert run("import", *arguments).returncode == 2


def with_prefix(text):
    return re.sub(r"<(/?)(?=[A-Z])", r"<\1aml:", text).replace("xmlns=", "xmlns:aml=")


@pytest.mark.parametrize(
    "change, encoding",
    [
        pytest.param(lambda text: text, "utf-8-sig", id="bom"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), "utf-8", id="crlf"),
        pytest.param(lambda text: text.replace("\n", "\r"), "utf-8", id="cr"),
        pytest.param(lambda text: text.replace("UTF-8", "ISO-8859-1"), "latin-1", id="latin-1"),
        pytest.param(lambda text: text.replace("UTF-8", "UTF-16"), "utf-16", id="utf-16"),
        pytest.param(with_prefix, "utf-8", id="prefix"),
        pytest.param(lambda text: text.replace("GoodEvent", "GOODEVENT"), "utf-8", id="case"),
        pytest.param(lambda text: text.replace('"/>', '" extra=""/>'), "utf-8", id="extra"),
    ],
)
def test_files_as_people_save_them_read_like_clean_ones(desk, change, encoding):
    clean = (COMPUTATION, DEFINITION, SCRIPT)
    saved = [desk.write(path.name, change(path.read_text("utf-8")), encoding) for path in clean]
    assert succeed("import", "alma", *saved).stdout == succeed("import", "alma", *clean).stdout
