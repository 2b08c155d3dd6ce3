"""Streams follow stages, demeanours, ties and deaths."""

import random
import subprocess

import pytest
from programs import BIN
from village import DAY, HOUR, deed
from wire import Client, affect, feel, wait

TOWN = {
    "acts": {
        "steal": {"effect": -0.6},
        "greet": {"effect": 0.02},
        "help": {"effect": 0.6},
        "maim": {"effect": -0.95},
    },
    "groups": {"inn": {}, "gang": {}},
    "characters": {
        "ann": {"opinions": {"old_pal": 0.5}, "groups": ["inn"]},
        "bob": {"ties": {"sis": "sibling"}, "groups": ["inn"]},
    },
}


@pytest.fixture
def client(daemon):
    client = Client(daemon)
    client.apply(**TOWN)
    return client


def replies_after(client, stream, *events):
    client.publish(*events)
    for _ in range(3):
        client.ask(query={})
    return client.unread.pop(stream, [])


class Watch:
    """Keeps the words as a game would."""

    def __init__(self, client, expression, **request):
        self.client, self.words = client, {}
        self.id = client.send(watch={"expression": expression, **request})
        while (fired := client.reply(self.id).fired).who:
            self.words[fired.who, fired.toward] = fired.word
        self.word = fired.word

    def after(self, *events):
        fired = [reply.fired for reply in replies_after(self.client, self.id, *events)]
        for each in fired:
            self.words[each.who, each.toward] = each.word
        return sorted((each.who, each.toward, each.was, each.word) for each in fired)


def tie(verb, kind, who, to):
    return {verb: {"kind": kind, "who": who, "to": to}}


def test_the_stage_is_followed_for_all_players_at_once(client):
    watch = Watch(client, "stage(self, other)")
    assert watch.words["ann", "old_pal"] == "friend" and len(watch.words) == 2
    assert watch.after(deed("greet", "p1", "ann")) == [("ann", "p1", "stranger", "acquaintance")]
    assert watch.after(deed("greet", "p1", "ann")) == []
    assert watch.after(deed("maim", "p1", "ann")) == [("ann", "p1", "acquaintance", "enemy")]
    assert watch.after({"remove": "ann"}) == [
        ("ann", "old_pal", "friend", ""),
        ("ann", "p1", "enemy", ""),
    ]


@pytest.mark.parametrize("players", [4, 150])
def test_the_words_that_were_sent_are_those_that_hold(client, players):
    dice, names = random.Random(players), [f"p{n}" for n in range(players)]
    watch = Watch(client, "stage(self, other)", who=["inn"])
    watch.after(*(deed("greet", name, "ann") for name in names))
    for _ in range(40):
        act, name = dice.choice(list(TOWN["acts"])), dice.choice(names)
        watch.after(wait(dice.choice([2, 9]) * DAY), deed(act, name, "ann"))
        now = client.values(*(f"stage(ann, {name})" for name in names))
        assert [watch.words["ann", name] for name in names] == now


def test_one_word_and_a_word_for_each(client):
    one, each = Watch(client, "demeanour(ann)"), Watch(client, "demeanour(self)")
    assert one.word == "calm" and each.words == {("ann", ""): "calm", ("bob", ""): "calm"}
    assert one.after(feel("ann", "FEAR", 0.9)) == [("", "", "calm", "frightened")]
    assert each.after() == [("ann", "", "calm", "frightened")]
    assert one.after(wait(DAY)) == [("", "", "frightened", "calm")]
    refused = client.call(watch={"expression": "demeanour(ann)", "hysteresis": 0.1}).error
    assert "gives a word" in refused.message


def test_a_demeanour_is_followed_through_weeks_of_a_concern(client):
    watch = Watch(client, "demeanour(self)", who=["ann"])
    stream = client.send(subscribe={"who": ["ann"], "threshold": 1})
    shown, seen = client.reply(stream).update.characters[0], set()
    watch.after(deed("maim", "p1", "ann"))
    for hours in range(1, 60):
        watch.after(wait(hours * HOUR))
        for reply in client.unread.pop(stream, []):
            [shown] = reply.update.characters
        [word] = client.values("demeanour(ann)")
        assert watch.words["ann", ""] == word
        assert shown.demeanour == affect.Demeanour.Value(f"DEMEANOUR_{word.upper()}")
        seen.add(word)
    assert len(seen) > 1


def test_ties_are_followed_and_so_is_what_they_leave(client):
    ties = Watch(client, "tie(self, other)")
    assert ties.words == {("bob", "sis"): "sibling"}
    assert ties.after(tie("tie", "spouse", "p1", "ann")) == [("ann", "p1", "none", "spouse")]
    ties.after(wait(400 * DAY))
    close = Watch(client, "if(attachment(ann, p1) > 0.1, 'near', 'far')")
    assert ties.after(tie("untie", "spouse", "ann", "p1")) == [("ann", "p1", "spouse", "none")]
    assert close.word == "near" and close.after(wait(DAY)) == []
    assert close.after(wait(3000 * DAY)) == [("", "", "near", "far")]


def test_a_watch_sees_the_death_and_the_membership_of_a_player(client):
    alive = Watch(client, "if(alive(p1), 'up', 'down')")
    assert alive.after({"die": {"who": "p1"}}) == [("", "", "up", "down")]
    mourning = Watch(client, "not alive(other) and opinion(self, other) > 0")
    assert [fired[:2] for fired in mourning.after({"die": {"who": "sis"}})] == [("bob", "sis")]
    member = Watch(client, "if(member(p2, gang), 'in', 'out')")
    assert member.after({"join": {"group": "gang", "who": "p2"}}) == [("", "", "out", "in")]


def test_a_subscription_sends_a_stage_a_tie_a_label_and_a_death(client):
    stream = client.send(subscribe={"who": ["ann"], "toward": "p1", "threshold": 1})
    client.reply(stream)

    def after(event):
        [reply] = replies_after(client, stream, event)
        return reply.update.characters[0]

    assert after(deed("greet", "p1", "ann")).relationship.stage == "acquaintance"
    assert after(tie("tie", "servant", "ann", "p1")).relationship.tie == "servant"
    assert after({"label": {"label": "Ann", "who": "ann"}}).label == "Ann"
    assert after({"die": {"who": "ann"}}).dead
    assert not after({"revive": {"who": "ann"}}).dead


def test_the_command_prints_words(daemon, client):
    watch = ["watch", "--when", "stage(self, other)", "ann", "--count", "1"]
    printed = subprocess.check_output([BIN / "affect", "--server", daemon.address, *watch])
    assert printed.split()[1:] == b"ann toward old_pal friend".split()
