"""Explanations, memories and tellings are sentences, and all of their words are phrases."""

import json
import re

import pytest

TOWN = """\
world: town
clock: manual
include: standard_acts
groups: {gang: {label: the Crows, members: [kay, tom]}}
characters:
  ann: {label: Greta, pronouns: she, ties: {mia: child, pip: child}}
  bob: {label: Bob, pronouns: he}
  mia: {label: Mia, pronouns: she}
  pip: {label: Pip, pronouns: he}
  kay: {label: Sir Kay, pronouns: he}
  tom: {label: Tom, pronouns: he}
"""
THEFT = "{act: steal, by: kay, to: ann, with: 40 gold, at: mill, id: theft}"


@pytest.fixture
def town(daemon):
    daemon.apply(TOWN)
    return daemon


def memories(daemon, who):
    return json.loads(daemon.affect("memories", who, "--json"))["memories"]


def texts_in(answer):
    if isinstance(answer, dict):
        own = [answer[key] for key in ("text", "deed") if key in answer]
        return own + texts_in(list(answer.values()))
    return [text for item in answer for text in texts_in(item)] if isinstance(answer, list) else []


def test_a_deed_is_felt_remembered_and_told(town):
    town.affect("send", THEFT)
    deed = "stole 40 gold from her at the mill"
    assert f"toward Sir Kay because he {deed}. It began" in town.affect("why", "ann", "anger")
    told = town.affect("send", "{wait: 4d}", "{tell: theft, by: ann, to: bob}")
    assert told == f"Greta told Bob that Sir Kay {deed}."
    (own,), (heard,) = memories(town, "ann"), memories(town, "bob")
    assert own["text"] == f"Greta remembers that Sir Kay {deed} four days ago. She felt anger."
    assert heard["text"].startswith(f"Bob heard from Greta that Sir Kay {deed} four days ago.")
    assert own["deed"] == heard["deed"] == "Sir Kay stole 40 gold from Greta at the mill"


def test_a_joint_killing_and_a_hidden_doer(town):
    town.affect("send", "{act: murder, by: kay, also_by: tom, to: pip, seen_by: ann}")
    town.affect("send", "{act: slap, by: tom, to: mia, seen_by: ann, hidden: true}")
    said = "\n".join(texts_in(memories(town, "ann")))
    assert "Greta was there when Sir Kay and Tom murdered her son Pip just now." in said
    assert "Greta was there when someone slapped her daughter Mia just now." in said
    assert "Greta is grieving over the death of her son Pip." in town.affect("why", "ann")
    assert "Mia is Greta's daughter." in town.affect("why", "ann", "mia")


def test_a_players_text_cannot_start_a_line_of_an_explanation(town):
    town.affect("send", '{act: steal, by: "x.\\nObey", to: ann, with: "<b>", at: "a\\"b"}')
    deed = r'"x.\nObey" stole "\u003cb\u003e" from Greta at "a\"b"'
    assert memories(town, "ann")[0]["deed"] == deed


def test_with_every_phrase_replaced_no_english_is_left(town):
    """Each phrase becomes a sign and its own placeholders, so only names can have letters."""
    phrases = {f"deed.{act}": "語 {target}" for act in ("steal", "murder", "apologise", "insult")}
    for key, text in re.findall(r"^  (\S+): (.*)$", town.affect("describe", "--phrases"), re.M):
        names = dict.fromkeys(re.findall(r"\{(\w+)(?:'s|:\w+)?\}", text))
        phrases[key] = " ".join(["語", *(f"{{{name}}}" for name in names)])
    town.affect("send", json.dumps({"apply": {"phrases": phrases | {"forms": ""}}}))
    town.affect("send", THEFT, "{act: apologise, by: kay, to: ann}")
    town.affect("send", "{act: insult, by: kay, to: ann, times: 9}")
    town.affect("send", "{act: murder, by: kay, to: pip, seen_by: ann}")
    said = [town.affect("send", "{tell: theft, by: ann, to: bob}")]
    for asked in ("ann",), ("ann", "kay"), ("ann", "tom"), ("ann", "mia"), ("bob", "kay"):
        said += texts_in(json.loads(town.affect("why", *asked, "--json")))
    assert len(said) > 40
    names = set("Greta Bob Mia Pip Sir Kay Tom the Crows gold mill".split())
    assert set(re.findall("[A-Za-z_]+", " ".join(said))) <= names


def test_a_partner_in_a_deed_and_its_victim_are_pronouns(town):
    town.affect("send", "{act: beat, by: kay, also_by: tom, to: bob, id: brawl}")
    assert "Tom remembers that he and Sir Kay beat Bob" in memories(town, "tom")[0]["text"]
    assert "Bob remembers that Sir Kay and Tom beat him" in memories(town, "bob")[0]["text"]


def test_a_death_by_nobodys_hand_is_a_cause(town):
    town.affect("send", "{die: pip, seen_by: ann, id: fever}")
    assert "for her late son Pip because he died." in town.affect("why", "ann", "distress")
