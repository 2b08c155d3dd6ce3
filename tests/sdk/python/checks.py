"""What the conformance scenario leaves out. `run_checks` of ../conftest.py runs it."""

import asyncio
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import affect
from affect import pb

DIRECT, RELAYED = sys.argv[1:]


@contextmanager
def fails(name: str) -> Iterator[None]:
    try:
        yield
    except affect.AffectError as error:
        assert error.name == name, error
    else:
        raise AssertionError(f"no {name}")


def until(condition: Callable[[], object]) -> None:
    while not condition():
        time.sleep(0.01)


def village(client: affect.Client) -> None:
    world = pb.Definition(clock=pb.CLOCK_MANUAL, outputs={"price": "1 - opinion(self, other)"})
    world.outputs.update({"dear": "price(self, other) > 1", "broken": "1 / fear(self, other)"})
    world.acts["steal"].effect = -0.6
    world.groups["traders"].SetInParent()
    client.apply(world)
    for name in ("ann", "zoë"):
        client.spawn(name, groups="traders")


def questions_see_the_events_before_them(client: affect.Client) -> None:
    client.act("steal", by="p1", to="ann", seen_by=["traders"], id="theft")
    opinion = client.opinion("ann", "p1").result()
    assert opinion < 0
    assert client.eval("opinion(ann, p1) < line", {"line": 0}).result() is True
    assert client.state("ann").result().dominant
    assert client.why("ann", "p1").result().opinion
    assert [memory.id for memory in client.memories("zoë", about="p1").result()] == ["theft"]
    assert "I feel" in client.describe("ann", ratings=True).result()
    assert client.description("zoë", toward="p1").result().people[0].history[0].memory.id == "theft"
    prices = client.outputs("price", group="traders", toward="p1").result()
    assert set(prices) == {"ann", "zoë"}
    assert math.isclose(float(prices["ann"]["price"]), 1 - opinion, rel_tol=1e-5)
    assert client.request(pb.Request(list_worlds=pb.ListWorlds())).result().worlds.worlds
    with fails("NOT_FOUND"):
        client.request(pb.Request(world="nowhere", digest=pb.Digest())).result()
    with fails("INVALID"):
        client.request(pb.Request()).result()
    with fails("INVALID"):
        client.watch("1 +").ready.result()


def every_state_has_plain_values(client: affect.Client) -> None:
    outputs = ["price", "dear", "broken"]
    traders = client.subscribe("ann", toward="p2", outputs=outputs)
    traders.ready.result()
    traders.cancel()
    for state in (traders["ann"], client.characters(toward="p2", outputs=outputs).result()["ann"]):
        assert affect.values(state) == {"price": 1, "dear": False}
        assert "zero" in state.outputs[2].error.message
    with fails("INVALID"):
        client.outputs("broken", toward="p2").result()


def a_bad_event_spoils_no_other() -> None:
    refused: list[pb.Event] = []
    with affect.Client(DIRECT, world="w", on_refusal=lambda e, _: refused.append(e)) as client:
        client.feel("ann", pb.EMOTION_PRIDE, math.nan)
        client.remove("ann\0")
        client.feel("ann", pb.EMOTION_PRIDE, 0.5)
        assert client.eval("pride(ann)").result() == 0.5
    assert [event.WhichOneof("kind") for event in refused] == ["feel", "remove"]

    noticed: list[str] = []
    with affect.Client(
        DIRECT, world="w", on_notice=lambda e, _: noticed.append(e.act.by)
    ) as client:
        client.act("steal", by="p8", seen_by=["ann"])
        client.act("steal", by="p9", seen_by=["ghost", "ann"])
    assert noticed == ["p9"]


def large_messages_travel_in_parts_and_pages() -> None:
    with affect.Client(DIRECT, world="large") as client:
        cast = {f"{i:064}": pb.Profile() for i in range(17_000)}
        client.apply(pb.Definition(characters=cast, saved=False)).result()
        assert set(client.characters().result()) == set(cast)


def more_commands_than_tickets_wait_their_turn(client: affect.Client) -> None:
    tick = pb.Request(publish=pb.Publish(events=[pb.Event(wait_ms=1)]))
    with affect.Client(RELAYED, world="w") as relayed:
        before = relayed.request(tick).result().published.time_ms
        input("lose\n")
        last = [relayed.request(tick) for _ in range(5000)][-1]
        assert not relayed.flush(0.2)
        input("restart\n")
        assert last.result().published.time_ms == before + 5000
    assert client.request(tick).result().published.time_ms == before + 5001


def streams_catch_up_with_what_they_missed(client: affect.Client) -> None:
    with affect.Client(RELAYED, world="w") as relayed:
        fired: list[pb.Fired] = []
        traders = relayed.subscribe("traders")
        proud = relayed.watch("pride(self) > 0.1", who="traders", on_fired=fired.append)
        cancelled = relayed.subscribe("ann")
        for stream in (traders, proud, cancelled):
            stream.ready.result()
        cancelled.cancel()
        assert set(traders) == set(traders.changes()) == {"ann", "zoë"}
        assert traders.live and proud.truth and proud.true_for() == {("ann", "")}
        input("lose\n")
        client.remove("zoë")
        client.queue(pb.Event(reset=pb.Reset(to=["ann"])))
        client.flush()
        input("restart\n")
        until(lambda: "zoë" not in traders and not proud.truth)
        assert traders.changes() == {"ann": traders["ann"], "zoë": None}
        relayed.eval("1").result()
        assert [f.truth for f in fired if f.who == "ann"] == [True, False]
        assert cancelled["ann"].dominant and not traders["ann"].dominant


def one_subscription_serves_many_players(client: affect.Client) -> None:
    client.spawn("di", groups="traders")
    client.act("steal", by="p3", to=["ann", "di"], id="first")
    client.flush()
    with affect.Client(RELAYED, world="w") as relayed:
        market = relayed.subscribe("traders", toward_each=["p3", "p4"], outputs="dear")
        market.ready.result()
        assert market.values_toward("di", "p3") == {"dear": True}
        assert market.values_toward("di", "p4") == {"dear": False}
        input("lose\n")
        client.queue(pb.Event(retract="first"))
        client.remove("di")
        client.act("steal", by="p4", to="ann", id="second")
        client.flush()
        input("restart\n")
        until(lambda: "di" not in market)
        assert set(market.pairs("ann")) == {"p4"} and not market.pairs("di")
        market.changes()
        client.queue(pb.Event(retract="second"))
        until(lambda: not market.pairs("ann"))
        assert set(market.changes()) == {"ann"}


def gossip_and_stages_are_followed(client: affect.Client) -> None:
    client.spawn("cy")
    heard: list[pb.Overheard] = []
    stages = client.watch("stage(self, other)", who="cy")
    demeanour = client.watch("demeanour(cy)")
    for stream in (stages, demeanour, client.overhear(heard.append, who="cy")):
        stream.ready.result()
    assert demeanour.word == "calm" and not stages.words()
    # One rumour changes a stage only if the victim is dear.
    client.queue(pb.Event(tie=pb.TieChange(kind="sibling", who="cy", to="ann")))
    client.act("steal", by=["p7", "p8"], to="ann", id="raid", with_="ring", at="mill")
    [told] = client.tell("raid", "ann", "cy").result()
    assert set(told.actors) == {"p7", "p8"} and "ring" in told.text and "mill" in told.text
    until(lambda: heard and ("cy", "p8") in stages.words())
    assert heard[0].told[0].text == told.text
    assert stages.words()["cy", "p8"] == client.eval("stage(cy, p8)").result()
    with fails("NOT_FOUND"):
        client.talk("nobody", "cy").result()


async def misuse_is_named() -> None:
    with fails("INVALID"):
        affect.AsyncClient("localhost")
    with fails("INVALID"):
        affect.AsyncClient("game.invalid:7370", token="secret")  # It never connects.
    async with affect.AsyncClient(DIRECT, world="w") as client:
        await client.connect()
        try:
            client.eval("1").result()
        except RuntimeError:
            assert await client.eval("2") == 2
        else:
            raise AssertionError("it waited on the loop")
    with fails("UNAVAILABLE"):
        client.advance(1)


with affect.Client(DIRECT, world="w") as main:
    village(main)
    questions_see_the_events_before_them(main)
    every_state_has_plain_values(main)
    a_bad_event_spoils_no_other()
    large_messages_travel_in_parts_and_pages()
    more_commands_than_tickets_wait_their_turn(main)
    streams_catch_up_with_what_they_missed(main)
    one_subscription_serves_many_players(main)
    gossip_and_stages_are_followed(main)
asyncio.run(misuse_is_named())
