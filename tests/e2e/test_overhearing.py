"""Who told whom what: in the answer to a step, and as a stream."""

import json
import subprocess

import pytest
from programs import BIN
from village import DAY, HOUR, deed
from web import Web, events
from wire import Client, wait

TOWN = {
    "acts": {"steal": {"effect": -0.6, "news": 1}},
    "groups": {"inn": {}},
    "characters": {"ann": {"label": "Ann"}, "bob": {}, "cy": {"groups": ["inn"]}, "di": {}},
}
THEFT = deed("steal", "p1", "ann", id="theft")


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**TOWN)
    return client


def talk(by, *to):
    return {"talk": {"by": by, "to": to}}


def pairs(told):
    return [(each.by, each.to) for each in told]


class Ear:
    def __init__(self, client, **request):
        self.client, self.id = client, client.send(overhear=request)
        assert client.reply(self.id).HasField("overheard")

    def replies(self):
        for _ in range(3):
            self.client.ask(query={})
        return [reply.overheard for reply in self.client.unread.pop(self.id, [])]

    def heard(self):
        return [told for reply in self.replies() for told in reply.told]


def test_talk_and_tell_answer_what_was_news(client):
    tell = {"tell": {"id": "theft", "by": "bob", "to": ["cy", "ann"]}}
    first, second = client.ask(publish={"events": [THEFT, talk("ann", "bob"), tell]}).told
    assert pairs([first, second]) == [("ann", "bob"), ("bob", "cy")]
    assert (first.act, first.actors, first.target, first.id) == ("steal", ["p1"], "ann", "theft")
    assert (first.event, second.event) == (1, 2) and 0 < second.belief < first.belief < 1
    assert first.text.startswith("Ann told bob that p1 stole from Ann.")
    assert not client.ask(publish={"events": [talk("ann", "bob")]}).told


def test_a_hidden_deed_is_told_without_its_actor(client):
    hidden = deed("steal", "p1", "ann", hidden=True)
    ear = Ear(client, about="p1")
    [told] = client.ask(publish={"events": [hidden, talk("ann", "bob")]}).told
    assert not told.actors and "p1" not in told.text and not ear.heard()


def test_a_joint_deed_is_one_telling(client):
    ear, raid = Ear(client, about="p2"), deed("steal", "p1", "ann", also_by=["p2"], id="raid")
    tell = {"tell": {"id": "raid", "by": "ann", "to": ["cy"]}}
    told = client.ask(publish={"events": [raid, talk("ann", "bob"), tell]}).told
    assert [sorted(each.actors) for each in told] == [["p1", "p2"]] * 2
    assert told[0].text.count("p1") == told[0].text.count("p2") == 1
    assert pairs(ear.heard()) == pairs(told)


def test_a_resend_has_them_again_after_a_crash_but_not_an_erased_name(daemon, client):
    label = {"label": {"label": "Sir Kay", "who": "p1"}}
    request = {"ticket": {"number": 1}, "publish": {"events": [label, THEFT, talk("ann", "bob")]}}
    first = client.ask(**request).told
    assert "Sir Kay" in first[0].text
    daemon.kill()
    client = Client(daemon.start(), "game")
    assert client.ask(**request).told == first
    client.publish({"erase": "p1"})
    again = client.ask(**request)
    assert again.repeated and "p1" not in str(again) and "Kay" not in str(again)


def test_an_erase_reaches_an_earlier_label_of_someone_who_was_only_mentioned(client):
    label = {"label": {"label": "Sir Kay", "who": "p9"}}
    theft = {"act": {**THEFT["act"], "with": "p9"}}
    request = {"ticket": {"number": 1}, "publish": {"events": [label, theft, talk("ann", "bob")]}}
    assert "Sir Kay" in client.ask(**request).told[0].text
    client.publish({"label": {"label": "Sir Bors", "who": "p9"}}, {"erase": "p9"})
    assert "Kay" not in str(client.ask(**request))


def test_a_stream_is_narrowed_by_who_and_by_about(client):
    everyone, inn, other = Ear(client), Ear(client, who=["inn"]), Ear(client, about="p2")
    client.publish(THEFT, talk("ann", "bob"), talk("bob", "cy"), talk("cy", "di"))
    assert pairs(everyone.heard()) == [("ann", "bob"), ("bob", "cy"), ("cy", "di")]
    assert pairs(inn.heard()) == [("bob", "cy"), ("cy", "di")]
    assert not other.heard()
    assert "nobody" in client.call(overhear={"who": ["nobody"]}).error.message
    client.ask(cancel={"id": inn.id})
    client.publish(deed("steal", "p2", "cy"), talk("cy", "ann"))
    assert pairs(other.heard()) == [("cy", "ann")] and not inn.heard()


def test_gossip_is_overheard_with_its_time(client):
    folk = {"folk": {"count": 6, "groups": ["inn"]}}
    world = {**TOWN, "gossip": {"every_ms": HOUR}, "characters": folk}
    client.ask(apply={"definition": world, "merge": True})
    ear, story = Ear(client), [deed("steal", "p1", "folk1"), wait(DAY)]
    assert not client.ask(publish={"events": story}).told
    heard = ear.heard()
    knowing = ["cy", *(f"folk{n}" for n in range(2, 7))]
    counts = client.values(*(f"memories({name}, p1)" for name in knowing))
    assert {told.to for told in heard} == {name for name, n in zip(knowing, counts) if n} != set()
    assert all(told.time_ms % HOUR == 0 and 0 < told.time_ms <= DAY for told in heard)


def test_a_flood_is_cut_short_and_counted(client):
    crowd = {"characters": {"folk": {"count": 20000, "groups": ["inn"]}}}
    client.ask(apply={"definition": crowd, "merge": True})
    ear = Ear(client)
    answer = client.ask(publish={"events": [THEFT, talk("ann", "inn")]})
    assert (len(answer.told), answer.told_omitted) == (100, 19901)
    told = skipped = 0
    while told + skipped < 20001:
        reply = client.reply(ear.id).overheard
        told, skipped = told + len(reply.told), skipped + reply.skipped
    assert told > 1000 and skipped and told + skipped == 20001


def test_over_http(daemon, client):
    web = Web(daemon)
    with web.open("/v1/worlds/w/overhear") as response:
        stream = events(response)
        next(stream)
        steps = [{"wait": "1s", "times": 3}, {"act": "steal", "by": "p1", "to": "ann"}]
        [told] = web.ask("/v1/worlds/w/steps", [*steps, {"talk": "ann", "to": "bob"}])["told"]
        assert (told["to"], told["event"]) == ("bob", 2)
        assert told["text"] in str(next(stream))


def test_by_the_command(daemon, client, eventually):
    command = [BIN / "affect", "--server", daemon.address]

    def send(*arguments):
        return subprocess.check_output([*command, "send", *arguments], text=True)

    assert send("{act: steal, by: p1, to: ann}", "{talk: ann, to: bob}").startswith("Ann told bob")
    assert json.loads(send("--json", "{talk: ann, to: cy}"))["told"][0]["to"] == "cy"
    watch = [*command, "watch", "--gossip", "di", "--count", "1", "--seconds", "60"]
    thieves = iter(range(1000))
    with subprocess.Popen(watch, stdout=subprocess.PIPE, text=True) as watching:

        def has_heard():
            client.publish(deed("steal", f"thief{next(thieves)}", "ann"), talk("ann", "di"))
            return watching.poll() is not None

        eventually(has_heard)
        assert "Ann told di that " in watching.stdout.read()
