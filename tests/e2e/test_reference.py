"""The manual's references list all that the product has, and nothing else."""

import json
import re
import subprocess
from functools import cache
from urllib.request import urlopen

import pytest
from manual import PAGES, blocks, code_in, commands, listed, path_of, prose, rows, sections, text_of
from programs import BIN, ROOT
from wire import affect, protocol

SCHEMA = protocol.DESCRIPTOR.pool


def message(name):
    return SCHEMA.FindMessageTypeByName(f"affect.v1.{name}")


def keys(fields):
    """As a file writes them."""
    return {field.name.removesuffix("_ms") for field in fields}


def kinds(name):
    return keys(message(name).oneofs_by_name["kind"].fields)


def words(enum):
    names = (value.name.removeprefix(f"{enum.name.upper()}_") for value in enum.values[1:])
    return {name.rstrip("_").lower() for name in names}


@cache
def help_of(*command):
    return subprocess.check_output([BIN / command[0], *command[1:], "--help"], text=True)


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def offered(help_text):
    return set(re.findall(r"(?m)^  (--[a-z-]+)", help_text))


@cache
def script_options():
    scripts = [ROOT / "deploy/quickstart", *ROOT.glob("tests/*/bench"), *ROOT.glob("tests/bench/*")]
    scripts.append(ROOT / "deploy/standalone/build")
    return options_in(" ".join(path.read_text("utf-8") for path in scripts if path.is_file()))


@pytest.fixture(scope="module")
def verbs():
    """Each verb's options, with those of every verb."""
    names = re.findall(r"(?m)^  ([a-z]+) +\w", help_of("affect"))
    return {name: offered(help_of("affect", name)) for name in names}


@pytest.mark.parametrize(
    "name, where, heading",
    [
        ("Definition", "worlds.md#the-world", "Key"),
        ("Act", "worlds.md#acts", "Key"),
        ("Profile", "worlds.md#profiles", "Key"),
        ("Fact", "goals.md#facts", "Key"),
        ("Goal", "goals.md#goals", "Key"),
        ("TemperSettings", "anger.md", "`temper` key"),
        ("Concept", "mind.md", "Key of a concept"),
        ("MoodGains", "mind.md", "Gain"),
    ],
)
def test_a_table_of_keys_is_its_message(name, where, heading):
    assert listed(where, heading) == keys(message(name).fields)


def reachable_fields(descriptor):
    for field in descriptor.fields:
        if not descriptor.GetOptions().map_entry:
            yield field
        # Files write these as a bare value, list or map, with no keys of the message's own.
        inner = field.message_type
        if inner and inner.name in ("Decision", "Option"):
            yield from reachable_fields(message("Chance"))
        elif inner and inner.name not in ("Value", "Tags"):
            yield from reachable_fields(inner)


def test_every_key_and_word_of_a_world_file_is_on_a_designers_page():
    pages = [f"{page}.md" for page in "worlds groups model goals anger mind describing".split()]
    code = [block.text for page in pages for block in blocks(path_of(page))]
    code += [span for page in pages for span in code_in(prose(page))]
    fields = list(reachable_fields(message("Definition")))
    settings = [field.enum_type for field in fields if field.enum_type]
    choices = {word for enum in settings if enum.name != "Emotion" for word in words(enum)}
    assert not (keys(fields) | choices) - set(re.findall(r"\w+", " ".join(code)))


def documented_steps():
    """The keys of each, by its keyword."""
    steps = {}
    for examples, others, meaning in rows("steps.md", "Step"):
        for example in code_in(examples):
            outer = re.sub(r"(?<=.)\{.*?\}", "", example)
            keyword, *own = re.findall(r"(\w+):", outer)
            variables = code_in(meaning) if keyword == "appraise" else []
            steps[keyword] = {*own, *code_in(others), *variables}
    return steps


def test_the_steps_are_the_events():
    assert set(documented_steps()) == kinds("Event") - {"reveal_to"} | {"note"}


def test_each_step_has_the_keys_that_the_command_takes(daemon):
    steps = documented_steps()
    del steps["spawn"]  # It takes a profile's, which are checked above.
    tried = daemon.run("send", *(f"{{{keyword}: x, zzzzzz: 0}}" for keyword in steps))
    hints = re.findall(r'unknown key "zzzzzz"; use (\w+), (.*)', tried.stderr)
    assert {keyword: set(rest.split(", ")) - {"times", "every"} for keyword, rest in hints} == steps


def engine_table(file, name):
    source = next((ROOT / "core").rglob(file)).read_text("utf-8")
    return re.search(rf"(?s) {name}\[\] = \{{.*?\n\}};", source)[0]


def test_the_probes_and_functions_are_those_of_the_engine():
    def table(file, name):
        return re.findall(r'\{"(\w+)",\s+"([^"]+)"', engine_table(file, name))

    probes = {f"{name}({arguments})" for name, arguments in table("probes.c", "probes")}
    emotions = {"joy(who[, toward])", "sensation"}
    assert listed("expressions.md", "Probe") == probes | emotions | {"stage(who, of)"}
    functions = {code for code in listed("expressions.md", "Operators") if re.match(r"\w+\(", code)}
    assert functions == {usage for _, usage in table("keywords.c", "functions")}


def test_the_models_tables_have_every_tag_emotion_and_mood():
    tags = {word.title().replace("_", "") for word in words(affect.Tag.DESCRIPTOR)}
    assert listed("model.md", "Tags") == tags
    emotions = {name for row in rows("model.md", "Emotion") for name in row[::3]}
    assert emotions | {"sensation"} == words(affect.Emotion.DESCRIPTOR)
    moods = {name for row in rows("model.md", "P") for name in row[3::4]}
    assert moods | {"neutral"} == words(affect.Mood.DESCRIPTOR)


def test_the_standard_acts_are_as_listed(daemon):
    """Under the built-in act and under the table's row, each role comes to feel the same."""

    def tags(cell):
        return [{tag: float(strength)} for tag, strength in re.findall(r"(\w+) (\.\d+)", cell)]

    roles = ("actor", "target", "witness")
    table = {row[0].strip("`"): row[1:] for row in rows("model.md", "Act")}
    standard = json.loads(daemon.affect("acts", "--json"))["acts"]
    assert set(table) == {each["name"] for each in standard if {*roles} & {*each["act"]}}
    acts = {
        f"{act}2": dict(like=act, effect=float(effect), actor=tags(actor), target=tags(target))
        for act, (effect, actor, target) in table.items()
    }
    cast = {f"{act}{n}_{role}": {} for act in table for n in ("", 2) for role in roles}
    world = dict(world="w", clock="manual", include="standard_acts", acts=acts, characters=cast)
    daemon.apply(json.dumps(world))
    step = "{{act: {0}, by: {0}_actor, to: {0}_target, seen_by: {0}_witness}}"
    daemon.affect("send", *(step.format(f"{act}{n}") for act in table for n in ("", 2)))
    felt = {state["name"]: state["levels"] for state in json.loads(daemon.affect("list", "--json"))}
    for act in table:
        assert [felt[f"{act}_{role}"] for role in roles] == [
            felt[f"{act}2_{role}"] for role in roles
        ], act


def test_the_protocols_tables_have_every_request_question_and_code():
    inner = {"part", "transfer", "inherited", "sender"}
    assert listed("protocol.md", "Request") == kinds("Request") - inner - {"hello"}
    unasked = {"error", "welcome", "pulse"}
    assert listed("protocol.md", "Request", 1) == kinds("Reply") - inner - unasked
    assert listed("protocol.md", "Question") == kinds("Question")
    assert listed("protocol.md", "Question", 1) == kinds("Answer") - {"error"}
    codes = words(SCHEMA.FindEnumTypeByName("affect.v1.Code"))
    assert set(map(str.lower, listed("protocol.md", "Code"))) == codes


def test_the_views_have_the_listed_columns(daemon):
    documented, view = {}, None
    for first, _, columns in rows("sql.md", "View"):
        view = first.strip("`") or view
        documented[view] = documented.get(view, "") + f"{columns} "
    documented["all_opinions"] = documented["opinions"]
    for view in ("in_mind", "thoughts"):
        documented[view] += sections("sql.md")["thoughts"]
    public = "SELECT name FROM sqlite_schema WHERE type = 'view' AND name NOT LIKE 'shown%'"
    assert {row["name"] for row in daemon.sql(public)} == set(documented)
    for view, text in documented.items():
        columns = {row["name"] for row in daemon.sql("SELECT * FROM pragma_table_info(?)", view)}
        assert not columns - {"world"} - {code.strip('"') for code in code_in(text)}, view


def test_the_metrics_to_watch_exist(daemon):
    with urlopen(f"http://{daemon.http}/metrics") as reply:
        served = re.findall(r"# TYPE (\w+)", reply.read().decode())
    assert not listed("http.md", "Metric") - set(served)


def test_the_table_of_verbs_is_the_commands(verbs):
    first_cells = [code_in(row[0])[0] for row in rows("command.md", "Verb") if len(row) == 3]
    assert {cell.split()[0] for cell in first_cells} == set(verbs)


def test_each_option_is_on_a_page_about_its_verb(verbs):
    beside = path_of("command.md").parent
    for verb, *_, more in [row for row in rows("command.md", "Verb") if len(row) == 3]:
        pages = ["command.md", *re.findall(r"\((\S+\.md)", more)]
        name = code_in(verb)[0].split()[0]
        assert not verbs[name] - options_in("".join(text_of(beside / p) for p in pages)), name


def test_the_table_of_settings_is_the_daemons():
    settings, _, actions = help_of("affectd").partition("  --read-only")
    assert options_in(" ".join(listed("operations.md", "Flag"))) == offered(settings)
    pages = "".join(map(text_of, ["operations.md", "backups.md", "access.md"]))
    assert not offered(actions) - {"--help", "--version"} - options_in(pages)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_programs_take_every_option_that_a_page_gives_them(page, verbs):
    lines = [command for block in blocks(page) for command, _ in commands(block)]
    anywhere = offered(help_of("affect")).union(*verbs.values())
    daemons = offered(help_of("affectd"))
    for line in lines + code_in(prose(page)):
        program, _, rest = line.partition(" ")
        if program == "affectd":
            assert not options_in(rest) - daemons, line
        elif program == "affect":
            verb = rest.split(" ")[0]
            assert not rest[:1].islower() or verb in verbs, line
            assert not options_in(rest) - verbs.get(verb, anywhere) - {"--help"}, line
        elif options_in(program) == {program}:
            assert program in anywhere | daemons | script_options(), line
