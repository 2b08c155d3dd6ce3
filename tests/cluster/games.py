"""Load from clients that follow their worlds by the protocol's rules, with no help from an SDK."""

import random
import threading
import time
from contextlib import closing

from cluster import PATIENCE_S, until
from wire import Client, affect, wait

SILENCE_S = 1.5
CAST = {
    "include": ["standard_acts"],
    "groups": {"all": {}},
    "characters": {"extra": {"count": 300, "vary": 0.5, "groups": ["all"]}},
}


class TurnedAway(Exception):
    pass


def greeted(node, client_id, world):
    client = Client(node, world=world, greet=False)
    client.socket.settimeout(SILENCE_S)
    client.ask(hello={"version": 1, "client_id": client_id})
    return client


def checked(reply):
    if reply.error.code == affect.CODE_MOVED:
        raise TurnedAway
    return reply


def follow(cluster, world, client_id="", create=False):
    """A connection to the world's node. Raises OSError or TurnedAway if there is none just now."""
    with closing(greeted(random.choice(cluster.nodes), "", world)) as guide:
        address = checked(guide.call(locate={"create": create})).place.address
    if not address:
        raise TurnedAway
    return greeted(cluster.at(address), client_id, world)


def reach(cluster, world, create=False):
    """The same once there is one, and it serves the world."""

    def attempt():
        try:
            client = follow(cluster, world, create=create)
            client.socket.settimeout(PATIENCE_S)
            checked(client.call(query={}))
            return client
        except (OSError, TurnedAway):
            return None

    return until(attempt)


def make(cluster, world, **definition):
    client = reach(cluster, world, create=True)
    client.apply(**definition)
    return client


class Game(threading.Thread):
    """Each command moves its world's clock by 1 ms, spawns someone and does a deed. So one that is
    lost, doubled or out of order changes the digest."""

    WINDOW = 16

    def __init__(self, cluster, world):
        super().__init__(daemon=True)
        self.cluster, self.world, self.dice = cluster, world, random.Random(world)
        self.commands, self.unanswered = [], {}
        self.acknowledged, self.reconnects, self.failure = 0, 0, None
        self.playing = True
        make(cluster, world, **CAST).close()
        self.start()

    def invent(self):
        who = "all" if self.dice.random() < 0.02 else f"extra{self.dice.randint(1, 300)}"
        deed = {"act": self.dice.choice(["insult", "threaten", "praise"]), "by": "p1", "to": [who]}
        return [wait(1), {"spawn": {"name": f"wolf{len(self.commands)}"}}, {"act": deed}]

    def send(self, client, number, age_ms=0):
        ticket = {"number": number, "answered_below": min(self.unanswered), "age_ms": age_ms}
        client.send(id=number, ticket=ticket, publish={"events": self.commands[number - 1]})

    def play(self, client):
        for number, sent in self.unanswered.items():
            self.send(client, number, 1 + int((time.monotonic() - sent) * 1000))
        while self.playing or self.unanswered:
            while self.playing and len(self.unanswered) < self.WINDOW:
                self.commands.append(self.invent())
                self.unanswered[len(self.commands)] = time.monotonic()
                self.send(client, len(self.commands))
            reply = checked(client.receive())
            assert reply.published.applied == 3 and reply.published.time_ms == reply.id, reply
            del self.unanswered[reply.id]
            self.acknowledged += 1
            time.sleep(0.001)

    def run(self):
        while (self.playing or self.unanswered) and not self.failure:
            try:
                with closing(follow(self.cluster, self.world, "game")) as to:
                    self.play(to)
            except (OSError, TurnedAway):
                self.reconnects += 1
                time.sleep(0.05)
            except Exception as failure:
                self.failure = failure


class Games:
    """Two worlds for each node. On leaving, each must equal one that was never disturbed."""

    def __init__(self, cluster, undisturbed):
        self.cluster, self.undisturbed = cluster, undisturbed

    def __enter__(self):
        self.all = [Game(self.cluster, f"zone{n}") for n in range(2 * len(self.cluster.nodes))]
        self.go_on()
        return self

    def acknowledged(self):
        return [game.acknowledged for game in self.all]

    def go_on(self, commands=3 * Game.WINDOW):
        for game, before in zip(self.all, self.acknowledged()):
            until(lambda: game.failure or game.acknowledged >= before + commands)
            assert not game.failure, game.failure

    def __exit__(self, failure, *details):
        for game in self.all:
            game.playing = False
            game.failure = game.failure or failure
        if not failure:
            for game in self.all:
                self.compare(game)

    def compare(self, game):
        game.join(PATIENCE_S)
        assert not game.failure and not game.unanswered, game.failure
        with closing(Client(self.undisturbed, world=game.world)) as twin:
            twin.apply(**CAST)
            for at in range(0, len(game.commands), 1000):
                twin.publish(*[event for events in game.commands[at:][:1000] for event in events])
            with closing(reach(self.cluster, game.world)) as survivor:
                assert survivor.digest() == twin.digest()
