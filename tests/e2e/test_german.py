"""`include: german` has every phrase and every standard act, and leaves no English."""

import json
import re

import pytest
import yaml
from programs import ROOT
from wire import Client

STANDARD = ROOT / "core" / "definition" / "standard"
GERMAN = yaml.safe_load((STANDARD / "german.yaml").read_text("utf-8"))["phrases"]
ACTS = yaml.safe_load((STANDARD / "acts.yaml").read_text("utf-8"))["acts"]
# The words of the English phrases that German has too.
SHARED = set(
    "am an in so was will her hat die fast war man bin hand land gift arm rate tier".split()
    + "rest stand fell half bad warm still blind wild not see also all ruin rat".split()
)

TOWN = """\
world: w
clock: manual
include: [standard_acts, german]
groups: {crows: {members: [kay, tom]}, watch: {}}
characters:
  greta: {label: Greta, pronouns: she, ties: {mia: child, pip: child, bob: rival}}
  agnes: {label: Agnes, pronouns: she, ties: {tom: child}}
  bob: {label: Bob, pronouns: he}
  mia: {label: Mia, pronouns: she}
  pip: {label: Pip, pronouns: he}
  kay: {label: Kay, pronouns: he}
  tom: {label: Tom, pronouns: he}
  kim: {label: Kim, pronouns: they}
  baker: {pronouns: he}
phrases:
  name.baker: "{=m}Bäcker"
  name.crows: "{=pl}Krähen"
  name.watch: "{=f}Wache"
  name.mill: "{=f}Mühle"
  name.market: "{=m+auf}Markt"
  name.ring: "{=m}Ring"
"""
THORNBY_NAMES = {
    "harrows": "{=pl}Harrows",
    "vanes": "{=pl}Vanes",
    "watch": "{=f}Wache",
    "town": "{=f}Stadt",
    "beasts": "{=pl}Tiere{form?dat=n}",
    "flowers": "{=pl}Blumen",
    "captain": "Hauptfrau Dray",
    "priest": "Pater Anselm",
    "hermit": "{=m}Einsiedler",
    "red_mask": "{=f}Rotmaske",
    "a loaf": "ein{form?dat=em} Brot",
    "a rose": "eine{form?dat=r} Rose",
    "a lily": "eine{form?dat=r} Lilie",
    "a silver cup": "ein{form?dat=em|en} Silberbecher",
    "40 gold": "40 Gulden",
    "the alms box": "{=m}Opferstock",
    "the mill wheel": "{=n}Mühlrad",
    "the bakery": "{=f}Bäckerei",
    "the inn": "{=n}Gasthaus",
    "the forge": "{=f}Schmiede",
    "the mill": "{=f}Mühle",
    "the bridge": "{=f+auf}Brücke",
    "the orchard": "{=m}Obstgarten",
    "the weir": "{=n+an}Wehr",
    "the ford": "{=f+an}Furt",
    "the graveyard": "{=m+auf}Friedhof",
}


@pytest.fixture
def town(daemon):
    daemon.apply(TOWN)
    return daemon


def built_in(daemon):
    return yaml.safe_load(daemon.affect("describe", "--phrases"))["phrases"]


def english_words(daemon):
    texts = [*built_in(daemon).values(), *(act["words"] for act in ACTS.values()), *ACTS]
    bare = re.sub(r"\{\w+(?:'s|:\w+)?[}?]|[\w+,]+=", " ", " ".join(texts))
    return set(re.findall(r"[a-z]{2,}", bare)) - SHARED


def check(text, english):
    assert not english & set(re.findall(r"\w+", re.sub('".*?"', "", text))), text
    assert not re.search(r"[{}\[\]|]|  | [,.]|,[,.]|\bI\b", text), text


def texts_in(message):
    for field, value in message.ListFields():
        if field.name in ("text", "deed"):
            yield value
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for each in value if field.label == field.LABEL_REPEATED else [value]:
                yield from texts_in(each)


def ask(client, questions):
    answers = client.ask(query={"questions": questions}).answers
    assert not any(answer.HasField("error") for answer in answers), answers
    return [text for answer in answers for text in texts_in(answer)]


def test_every_phrase_and_every_act_has_its_german(town):
    wanted = {*built_in(town), *(f"deed.{act}" for act in ACTS)}
    wanted |= {f"routine.{name}" for name, act in ACTS.items() if "routine" in act}
    groups = yaml.safe_load((STANDARD / "people.yaml").read_text("utf-8"))["groups"]
    wanted |= {f"label.{group['label']}" for group in groups.values()}
    assert set(GERMAN) == wanted


def test_no_phrase_has_brackets_that_would_be_plain_text(town):
    assert [
        key for key, text in built_in(town).items() if "[" in GERMAN[key] and "[" not in text
    ] == []


def test_no_act_loses_its_target():
    assert [act for act in ACTS if "{target" not in GERMAN[f"deed.{act}"]] == []


@pytest.mark.parametrize(
    "by, to, more, shape",
    [
        ("me", "her", {}, r"Ich (habe|bin) .*\b(Mia|sie|ihr\w*)\b"),
        ("him", "me", {"with": "ring"}, r"(Kay|Er) (hat|ist) .*\b(mi(ch|r)|mein\w*)\b"),
        ("him", "her", {"at": "mill"}, r"(Kay|Er) (hat|ist) .*in der Mühle"),
        ("him", "her", {"also_by": ["tom"]}, r"(Kay und Tom|Tom und Kay) (haben|sind) .*Mia"),
    ],
)
def test_every_act_is_a_sentence_in_each_person(daemon, by, to, more, shape):
    """Each act has its own cast, since some kill."""
    roles = {"me": {"label": "Greta"}, "him": {"label": "Kay", "pronouns": "he"}}
    roles["her"] = {"label": "Mia", "pronouns": "she"}
    world = yaml.safe_load(TOWN)
    world["characters"] |= {f"{act}_{role}": roles[role] for act in ACTS for role in roles}
    daemon.apply(json.dumps(world))
    client, english = Client(daemon, world="w"), english_words(daemon)
    for act in ACTS:
        me = f"{act}_me"
        seen = {"seen_by": [me]} if "me" not in (by, to) else {}
        deed = {"act": act, "by": f"{act}_{by}", "to": [f"{act}_{to}"], **seen, **more}
        client.publish({"act": deed})
        of = f"{act}_{to if by == 'me' else by}"
        said = ask(client, [{"describe": {"who": me, "long_form": True}, "toward": of}])
        for text in said:
            check(text, english)
        assert re.search(shape, said[0]), (act, said[0])


@pytest.mark.parametrize(
    "deed, sentence",
    [
        (
            "steal, by: kay, to: greta, with: ring, at: mill",
            "Kay hat Greta in der Mühle den Ring gestohlen",
        ),
        (
            "hit, by: baker, to: mia, with: ring, at: market",
            "Der Bäcker hat Mia auf dem Markt mit dem Ring geschlagen",
        ),
        ("help, by: mia, to: baker, accident: true", "Mia hat dem Bäcker versehentlich geholfen"),
        ("break_in, by: kay, on_behalf_of: crows, to: bob", "Die Krähen sind bei Bob eingebrochen"),
        (
            "apologise, by: kay, on_behalf_of: watch, to: bob",
            "Die Wache hat sich bei Bob entschuldigt",
        ),
        ("injure, by: kim, to: kim", "Kim hat sich selbst verletzt"),
        ("slap, by: kay, to: mia, hidden: true", "Jemand hat Mia geohrfeigt"),
        ("demand, by: kay", "Kay hat Forderungen an jemanden gestellt"),
        ("reveal_secret, by: kay, to: mia", "Kay hat das Geheimnis von Mia verraten"),
    ],
)
def test_cases_articles_and_auxiliaries(town, deed, sentence):
    town.affect("send", f"{{act: {deed}, seen_by: agnes}}")
    assert json.loads(town.affect("memories", "agnes", "--json"))["memories"][0]["deed"] == sentence


def test_a_tie_is_declined_and_a_verb_goes_last(town):
    town.affect("send", "{act: save_life, by: kay, to: mia, seen_by: greta}", "{wait: 4d}")
    deed = "vor vier Tagen das Leben gerettet"
    assert f"Er hat meiner Tochter Mia {deed}." in town.affect("describe", "greta", "kay")
    assert f"als Kay ihrer Tochter Mia {deed} hat." in town.affect("memories", "greta")


def test_one_who_is_neither_he_nor_she_keeps_its_name(town):
    town.affect("send", "{act: rob, by: kim, to: greta}")
    assert "Kim hat mich gerade eben ausgeraubt." in town.affect("describe", "greta", "kim")


def test_a_test_of_the_last_letter(town):
    town.affect("send", json.dumps({"apply": {"phrases": {"why.tie": "{who's}"}}}))
    assert "Agnes’" in town.affect("why", "agnes", "tom")
    assert "Gretas" in town.affect("why", "greta", "mia")
    refused = town.run("send", json.dumps({"apply": {"phrases": {"why.tie": "{who?*es=x}"}}}))
    assert 'unknown form or feature "*es"' in refused.stderr


def test_a_worlds_own_acts(town):
    acts = {
        "fence": {"effect": 0.2, "words": "mit {target:dat} gefochten"},
        "nibble": {"like": "buy", "effect": 0.2},
        "hex": {"effect": -0.4},
    }
    town.affect("send", json.dumps({"apply": {"acts": acts}}))
    town.affect("send", *(f"{{act: {act}, by: kay, to: greta}}" for act in acts))
    told = json.loads(town.affect("memories", "greta", "--json"))["memories"]
    assert {memory["deed"] for memory in told} == {
        "Kay hat mit Greta gefochten",
        "Kay hat bei Greta eingekauft",
        "Kay hat Greta Unrecht getan (hex)",
    }
    town.affect("send", *["{act: nibble, by: agnes, to: bob}", "{wait: 1d}"] * 8)
    assert "ist eine Stammkundin." in town.affect("describe", "bob", "agnes", "--long")


def test_a_standard_group_is_translated_unless_the_world_labels_it(daemon):
    daemon.apply(
        "{world: w, include: [standard_people, german], groups: {town: {label: Thornby}},"
        " characters: {wat: {archetype: guard}}}"
    )
    assert re.search(r"\b([Dd]ie|den) Gesetzlosen", daemon.affect("describe", "wat", "outlaws"))
    assert "Thornby" in daemon.affect("describe", "wat", "town")


def test_thornby_speaks_no_english(daemon):
    story = yaml.safe_load(
        (ROOT / "tests" / "stories" / "towns" / "thornby.yaml").read_text("utf-8")
    )
    names = {f"name.{name}": words for name, words in THORNBY_NAMES.items()}
    german = {
        "world": "w",
        "clock": "manual",
        "include": ["standard_acts", "german"],
        "phrases": names,
    }
    daemon.apply(json.dumps(story["world"] | german))
    steps = [step for step in story["steps"] if not {"note", "expect"} & set(step)]
    daemon.affect("send", *map(json.dumps, steps))
    client, cast = Client(daemon, world="w"), list(story["world"]["characters"])
    forms = [{}, {"long_form": True}, {"ratings": True, "long_form": True}]
    said = set()
    for who in cast:
        questions = [{"memories": {"who": who}}]
        for of in ["", "p1", "p2", "vanes", "watch", *cast]:
            questions += [{"describe": {"who": who, **form}, "toward": of} for form in forms]
            questions += [{"why": who, "toward": of}]
        said.update(ask(client, questions))
    english = english_words(daemon)
    for text in said:
        check(text, english)
    assert len(said) > 1000 and any("Hob und ich haben Sim" in text for text in said)


def test_the_manuals_example(daemon):
    section = (ROOT / "docs/reference/design/words.md").read_text("utf-8").split("\n## German\n")[1]
    world, sentence = re.search(r'```yaml\n(.*?)```.*?"(.*?)"', section, re.S).groups()
    daemon.apply("world: w\nclock: manual\n" + world)
    deed = "{act: give, by: baker, to: mia, with: rose, at: market, seen_by: greta}"
    daemon.affect("send", deed, "{wait: 1d}")
    said = daemon.affect("describe", "greta", "baker", "--long")
    assert sentence in said
