"""Characters speak of themselves and of others in words that a player could read."""

import json
import re

import pytest
import yaml
from programs import ROOT
from wire import Client

TOWN = """
world: w
clock: manual
acts:
  steal: {effect: -0.5, breaks: property, words: "stole [{with} ]from {target}"}
  apologise: {apology: true, words: "apologised[ to {target}]"}
  save: {effect: 0.9, words: "saved {target}"}
  insult: {effect: -0.3, words: "insulted {target}"}
  murder: {effect: -1, provokes: danger, kills: true, words: "murdered {target}"}
  buy: {effect: 0.15, words: "bought [{with} ]from {target}", routine: a regular customer}
groups:
  beasts: {kind: animal}
characters:
  greta: {label: Greta, pronouns: she, values: {property: 0.6}, ties: {mia: child, tom: spouse}}
  mia: {label: Mia, pronouns: she}
  tom: {label: Tom, pronouns: he}
  ned: {label: Ned, pronouns: he, values: {property: 0.6}}
  kay: {label: Sir Kay, pronouns: he}
  dog: {label: Bramble, pronouns: it, groups: beasts, ties: {mia: friend}}
"""
THEFT = "{act: steal, by: kay, to: greta, with: 40 gold, at: the mill, id: theft}"
MURDER = "{act: murder, by: kay, to: mia, seen_by: [greta, dog]}"


@pytest.fixture
def town(daemon):
    daemon.apply(TOWN)
    return daemon


def data(town, *names):
    return json.loads(town.affect("describe", *names, "--long", "--json"))


def opens_with(town, stance, name, *names):
    """Whether the short form starts with one of the ways to say that stance."""
    table = json.loads(town.affect("describe", "--phrases", "--json"))["phrases"]
    ways = [text for key, text in table.items() if key.split(".")[:2] == ["stance", stance]]
    patterns = [".*".join(map(re.escape, re.split(r"\{.*?\}", way))) for way in ways]
    said = town.affect("describe", *names)
    return name.lower() in said.lower() and any(re.match(each, said) for each in patterns)


def stance(town, *names):
    return data(town, *names)["people"][0]["stance"]


def wrong_and_make_up(town):
    town.affect(
        "send",
        THEFT,
        "{wait: 1d}",
        "{act: apologise, by: kay, to: greta}",
        "{wait: 2d}",
        "{act: save, by: kay, to: mia, seen_by: greta}",
        "{wait: 1d}",
    )


def test_a_relationship_is_told_in_order_with_its_amends(town):
    wrong_and_make_up(town)
    history = data(town, "greta", "kay")["people"][0]["history"]
    assert history[0]["text"].replace('"', "") == (
        "Sir Kay stole 40 gold from me at the mill four days ago. He apologised the next day."
    )
    assert (
        'stole "40 gold" from me at "the mill" four days ago. He apologised the next day. '
        "Later he saved my daughter Mia."
    ) in town.affect("describe", "greta", "kay", "--long")
    assert [episode["memory"]["act"] for episode in history] == ["steal", "save"]
    assert [memory["act"] for memory in history[0]["amends"]] == ["apologise"]
    assert history[1]["text"] == "Sir Kay saved my daughter Mia yesterday."


def test_a_limit_leaves_no_word_pointing_at_what_it_cut(town):
    wrong_and_make_up(town)
    client = Client(town, world="w")
    seen = set()
    for limit in range(20, 400, 4):
        question = {"describe": {"who": "greta", "long_form": True, "max_bytes": limit}}
        answer = client.ask(query={"questions": [question | {"toward": "kay"}]}).answers[0]
        text = answer.description.text
        assert len(text.encode()) <= limit and len(answer.description.people[0].history) == 2
        assert "stole" in text or not re.search("Later|apologised", text)
        assert "Sir Kay" in text or not re.search(r"\b(he|him)\b", text, re.I)
        seen.add(("stole" in text, "saved" in text))
    assert seen == {(False, False), (False, True), (True, True)}


@pytest.mark.parametrize(
    "opinion, word",
    [(-0.9, "loathing"), (-0.5, "hostile"), (-0.2, "cool"), (0, "indifferent"), (0.2, "warm")]
    + [(0.5, "fond"), (0.8, "admiring")],
)
def test_the_strength_of_the_words_follows_the_opinion(town, opinion, word):
    town.affect("send", json.dumps({"spawn": "ann", "opinions": {"ned": opinion}}))
    assert stance(town, "ann", "ned") == word and opens_with(town, word, "Ned", "ann", "ned")


def test_the_manner_goes_by_personality_and_seed_and_stays(town):
    def ways(agreeableness):
        personality = {"agreeableness": agreeableness}
        names = [f"c{agreeableness}_{i}" for i in range(24)]
        keys = {"personality": personality, "ties": {"mia": "child"}}
        town.affect("send", *[json.dumps({"spawn": name} | keys) for name in names])
        questions = [{"describe": {"who": name}, "toward": "mia"} for name in names] * 2
        answers = Client(town, world="w").ask(query={"questions": questions}).answers
        said = [answer.description.text for answer in answers]
        assert said[:24] == said[24:]
        return set(said)

    plain = "I would die for my daughter Mia."
    assert ways(-1) == {plain, "Anyone who harms my daughter Mia will answer to me."}
    assert ways(1) == {plain, "My daughter Mia is everything to me."}


def test_the_short_form_gives_the_one_reason_that_matters(town):
    town.affect("send", THEFT, "{wait: 1d}", "{act: insult, by: kay, to: greta}", "{wait: 1d}")
    said = town.affect("describe", "greta", "kay")
    assert said.endswith(". He stole 40 gold from me at the mill two days ago.")
    assert said.count(".") == 2


def test_routine_is_summed_up(town):
    for thing in ("a loaf", "a bun", "a pie", "a loaf"):
        town.affect("send", f"{{act: buy, by: kay, to: greta, with: {thing}}}", "{wait: 1d}")
    said = town.affect("describe", "greta", "kay", "--long")
    assert "He is a regular customer." in said and "bought" not in said
    assert data(town, "greta", "kay")["people"][0]["routine"][0]["memory"]["count"] == 4


def test_the_dead_are_mourned_and_their_killer_is_not_forgiven(town):
    town.affect("send", MURDER, "{wait: 3d}")
    assert town.affect("describe", "greta").startswith("I'm grieving for my ")
    assert opens_with(town, "mourning", "my daughter Mia", "greta", "mia")
    assert opens_with(town, "unforgiving", "Sir Kay", "greta", "kay")
    assert town.affect("describe", "greta", "kay").endswith("my daughter Mia three days ago.")
    assert not re.search("safe|help", town.affect("describe", "greta", "mia", "--ratings"))
    speaker = data(town, "greta")["speaker"]
    assert speaker["demeanour"] in ("sad", "miserable", "furious")
    assert {concern["memory"]["act"] for concern in speaker["concerns"]} == {"murder"}


def test_nobody_speaks_of_a_death_that_they_do_not_know_of(town):
    insult = "{act: insult, by: kay, to: mia, seen_by: tom}"
    town.affect("send", "{tie: child, who: tom, to: mia}", insult, "{die: mia}")
    assert "insulted my daughter Mia" in town.affect("describe", "tom", "kay")
    assert stance(town, "tom", "mia") == "devoted"
    assert not re.search("late|dead|gone", town.affect("describe", "tom", "--long"))


def test_the_dead_and_animals_do_not_speak(town):
    assert town.affect("describe", "dog", "mia") == "Bramble is glad to see Mia."
    assert town.affect("describe", "dog", "p9") == "Bramble pays no heed to p9."
    town.affect("send", MURDER, "{wait: 1d}")
    assert town.affect("describe", "dog", "mia") == "Bramble is pining for Mia."
    assert town.affect("describe", "dog", "kay") == "Bramble bristles at Sir Kay."
    assert town.affect("describe", "mia") == town.affect("describe", "mia", "kay") == "Mia is dead."
    assert town.affect("describe", "mia", "--long").startswith("I am Mia. I am dead.\n")


def test_a_jilted_lover_still_misses_her(town):
    town.affect("send", "{untie: spouse, who: greta, to: tom}", "{wait: 20d}")
    assert opens_with(town, "pining", "Greta", "tom", "greta")
    town.affect("send", "{wait: 1y}")
    assert stance(town, "tom", "greta") != "pining"


def test_someone_who_is_only_heard_of_is_told_as_such(town):
    town.affect("send", THEFT, "{tell: theft, by: greta, to: ned}", "{wait: 1d}")
    assert opens_with(town, "heard_ill", "Sir Kay", "ned", "kay")
    assert "Greta told me that he stole 40 gold from her" in town.affect("describe", "ned", "kay")
    town.affect("send", "{act: buy, by: kay, to: ned}")
    assert not data(town, "ned", "kay")["people"][0].get("hearsay")


def test_anger_at_a_loved_one_passes(town):
    town.affect("send", "{act: insult, by: tom, to: greta, times: 2}")
    assert stance(town, "greta", "tom") == "vexed"
    town.affect("send", "{wait: 2d}")
    assert stance(town, "greta", "tom") in ("loving", "devoted")


def test_a_world_is_heard_in_the_phrases_that_it_gives(town):
    town.affect("send", json.dumps({"apply": {"phrases": {"liking.low": "J'aime {name}."}}}))
    assert "J'aime Mia." in town.affect("describe", "greta", "mia")
    town.affect("send", json.dumps({"apply": {"phrases": {"stance.devoted": "Ah, {name}!"}}}))
    assert town.affect("describe", "greta", "mia") == "Ah, my daughter Mia!"
    assert town.affect("describe", "greta", "tom") == "Ah, my husband Tom!"


def test_all_of_thornby_speaks_in_whole_sentences(daemon):
    story = yaml.safe_load((ROOT / "tests" / "stories" / "towns" / "thornby.yaml").read_text())
    daemon.apply(json.dumps(story["world"] | {"world": "w", "clock": "manual"}))
    steps = [step for step in story["steps"] if not {"note", "expect"} & set(step)]
    daemon.affect("send", *map(json.dumps, steps))
    client, cast = Client(daemon, world="w"), list(story["world"]["characters"])
    for who in cast:
        asked = [(of, long) for of in ["", "p1", "p2", "vanes", *cast] for long in (False, True)]
        questions = [{"describe": {"who": who, "long_form": at}, "toward": of} for of, at in asked]
        for (of, long), answer in zip(asked, client.ask(query={"questions": questions}).answers):
            text = answer.description.text
            assert re.fullmatch(r'([A-Z"][^.{}\[\]|]*\.\s?)+', text), (who, of, text)
            assert "  " not in text and (long or text.count(".") <= 2), (who, of, text)
            if of in cast and "hermit" not in (who, of) and not long:  # The rest are neighbours.
                assert not re.search("only know|only heard", text), (who, of, text)
            assert set(re.findall(r"false tale about ([\w ]+?) two", text)) <= {
                "Ned",
                "my son Ned",
                "me" if who == "fisher" else "Ned",
                "him",
            }, (who, of, text)


def test_nobody_stands_by_one_who_has_hurt_her(town):
    town.affect("send", "{act: steal, by: tom, to: greta, times: 2}", "{wait: 1d}")
    assert stance(town, "greta", "tom") == "torn"


def test_a_rescuer_who_murders_a_stranger_puzzles_the_rescued(town):
    town.affect(
        "send", "{act: save, by: kay, to: ned}", "{act: murder, by: kay, to: tom, seen_by: ned}"
    )
    assert stance(town, "ned", "kay") == "mixed"


def test_a_tie_is_not_summed_up_as_a_routine(town):
    town.affect("send", "{act: buy, by: tom, to: [greta, ned], times: 5}")
    assert "a regular customer" in town.affect("describe", "ned", "tom", "--long")
    assert "a regular customer" not in town.affect("describe", "greta", "tom", "--long")
