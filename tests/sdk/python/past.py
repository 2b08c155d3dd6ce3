"""Saves and history, as ../test_past.py describes them."""

import os
import sys
import time

import affect
from affect import pb

SERVER = sys.argv[1]
START, BEFORE_THEFT = pb.Moment(time_ms=0), pb.Moment(time_ms=1000)

with affect.Client(SERVER, world="w") as client:
    save = client.save().result()
    client.advance(2000)
    client.spawn("bob")
    client.act("steal", by="p1", to=["ann", "bob"])
    client.advance(3000)
    robbed = client.digest().result()

    assert client.opinion("ann", "p1").result() < 0
    assert client.opinion("ann", "p1", at=BEFORE_THEFT).result() == 0
    assert client.eval("anger(ann)", at=pb.Moment(ago_ms=4000)).result() == 0
    assert set(client.characters(at=BEFORE_THEFT).result()) == {"ann"}
    assert set(client.export(cast=True, at=BEFORE_THEFT).result().characters) == {"ann"}
    assert client.digest(at=BEFORE_THEFT).result() != robbed
    assert client.fork("then", at=BEFORE_THEFT).result().characters == 1
    assert client.restore(client.save(at=BEFORE_THEFT).result(), world="old").result().created
    chronicle = client.history("ann", "p1", since=START, samples=5).result()
    [theft] = [entry for entry in chronicle.entries if entry.act == "steal"]
    assert theft.time_ms == 2000 and len(chronicle.samples) == 5
    batches = client.playback(START).result()
    assert "steal" in [event.act.act for batch in batches for event in batch.events]

    everyone, angry = client.subscribe(), client.watch("anger(self) > 0")
    angry.ready.result()
    everyone.ready.result()

    def streams_come_to(names: set[str], angered: int) -> None:
        while set(everyone) != names or len(angry.true_for()) != angered or not angry.live:
            time.sleep(0.01)
        assert angry.truth == bool(angered)

    assert client.rewind(BEFORE_THEFT, dry_run=True).result().characters == 1
    assert client.digest().result() == robbed
    assert client.rewind(BEFORE_THEFT).result().replaced_ms == 5000
    streams_come_to({"ann"}, 0)
    client.undo_rewind().result()
    streams_come_to({"ann", "bob"}, 2)

    input("lose\n")
    rewound = client.rewind(pb.Moment(ago_ms=1000))
    input("restart\n")
    assert rewound.result().time_ms == 4000

    refusal = client.restore(save).exception()
    assert isinstance(refusal, affect.AffectError) and refusal.code == pb.CODE_CONFLICT
    assert client.restore(save, replace=True).result().replaced_ms == 4000
    streams_come_to({"ann"}, 0)

if large := os.environ.get("LARGE"):
    with affect.Client(SERVER, world=large) as client:
        save = client.save().result()
        assert len(save) > 4 << 20
        client.request(pb.Request(drop_world=pb.DropWorld())).result()
    with affect.Client(SERVER) as client:
        assert client.restore(save).result().world == large
