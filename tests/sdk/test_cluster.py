"""Every SDK's player on one real cluster, side by side so that they sit out each lease together.
Each has two worlds: its own, which is named after it, and a far one."""

from contextlib import ExitStack

import pytest
import wire
from cluster import Cluster, Node, Postgres, until
from ports import free_port
from players import PATIENCE, PLAYERS, Player, self_signed, witness

LEASE_MS = 2000
DEFINITION = {"clock": "CLOCK_MANUAL", "characters": {"ann": {}}}
TICK = {"events": [wire.wait(1)]}


def far(player):
    return f"{player.world}_far"


class Stage:
    """Nodes with TLS and a token. Each advertises a relay, which can lose what the node says."""

    def __init__(self, cluster, relay_to, cleanup):
        self.cluster, self.relay_to, self.cleanup = cluster, relay_to, cleanup
        self.certificate, self.key = self_signed(cluster.folder, "nodes", "localhost")
        self.token, self.players = "", []
        self.ticks = 0  # What each world's clock should come to.
        first = self.add_node()
        self.token = self.ask(first, create_token={"name": "game", "role": "ROLE_ADMIN"}).secret

    def add_node(self, host="localhost"):
        cluster = self.cluster
        node = Node(cluster.folder / f"node{len(cluster.nodes)}", cluster.url, cluster.options)
        node.address, node.relay = f"127.0.0.1:{free_port()}", self.relay_to(node)
        node.advertised = f"{host}:{node.relay.port}"
        node.options += ["--advertise", node.advertised]
        node.options += ["--tls-certificate", self.certificate, "--tls-key", self.key]
        cluster.nodes.append(node)
        return node.start()

    def ask(self, node, **request):
        with witness(node, self.certificate, self.token) as client:
            return client.ask(**request)

    def start_players(self, server, give_up_ms=PATIENCE * 1000):
        for sdk in PLAYERS:
            world = sdk.replace("-", "_")
            self.players.append(
                Player(sdk, server, self.certificate, self.token, give_up_ms, world)
            )
            self.cleanup.callback(self.players[-1].kill)
        for player in self.players:
            for world in (player.world, far(player)):
                assert player.call(world=world, apply={"definition": DEFINITION}).applied.created
        return self.players

    def do(self, *lines):
        for player in self.players:
            player.do(*lines)

    def move(self, node, name=lambda player: player.world):
        for player in self.players:
            reply = player.call(world=name(player), move_world={"to": node.advertised})
            assert reply.place.address == node.advertised, player.world

    def clocks(self, node):
        """Of the worlds that are served, by the nodes' own account."""
        worlds = self.ask(node, list_worlds={}).worlds
        return {world.name: world.time_ms for world in worlds if world.HasField("place")}

    def tick(self):
        """Queues ticks for both worlds, in several commands, and waits for the far one's."""
        self.ticks += 3
        for player in self.players:
            for _ in range(3):
                player.do("tick 1")
                player.send(world=far(player), publish=TICK)
        for player in self.players:
            times = [player.outcome().published.time_ms for _ in range(3)]
            assert times == [self.ticks - 2, self.ticks - 1, self.ticks], player.world

    def check(self, node, joy):
        """Nothing is lost or doubled, and the streams go on."""
        self.do(f"joy {joy}")
        self.do("flush")
        for player in self.players:
            until(lambda: f"state {joy:.2f}" in player.told)
            fired = f"fired {joy > 0.5}".lower()
            until(lambda: [line for line in player.told if "fired" in line][-1:] == [fired])
            assert not player.refusals(), player.world
        worlds = [name for player in self.players for name in (player.world, far(player))]
        assert self.clocks(node) == dict.fromkeys(worlds, self.ticks)

    def finish(self):
        for player in self.players:
            player.finish()


@pytest.fixture(scope="module")
def postgres():
    with Postgres(fsync="off") as server:
        yield server


@pytest.fixture
def stage(postgres, relay_to, tmp_path):
    with Cluster(postgres, tmp_path, count=0, lease_ms=LEASE_MS) as cluster, ExitStack() as cleanup:
        yield Stage(cluster, relay_to, cleanup)


def test_games_play_on_through_a_move_a_kill_and_a_freeze(stage):
    first, second, third = stage.cluster.nodes[0], stage.add_node(), stage.add_node()
    players = stage.start_players(first.advertised)
    stage.do("follow")
    stage.move(third, far)
    stage.tick()
    for player in players:  # The streams are sent on, so this is resent, and must not move again.
        assert player.call(move_world={}).place.address, player.world
    stage.check(third, 0.9)
    stage.tick()
    stage.move(first)
    stage.tick()
    stage.check(third, 0.1)

    # These are applied, but the players never hear so. Their far worlds are not held up.
    first.relay.losing = True
    stage.tick()
    until(lambda: all(stage.clocks(first)[p.world] > stage.ticks - 3 for p in players))
    first.kill()
    stage.tick()
    stage.check(third, 0.8)

    stage.move(second)
    stage.check(third, 0.2)
    second.freeze()
    stage.tick()
    stage.check(third, 0.7)
    second.thaw()  # It finds commands waiting, and must apply none.
    stage.tick()
    stage.check(third, 0.3)
    stage.finish()


def requests_of(player, node):
    """Each with the kind of its reply."""
    fork = {"from": player.world, "with_state": True}
    return [
        ({"publish": TICK}, "published"),
        ({"query": {"questions": [{"expression": "1"}]}}, "answers"),
        ({"list": {}}, "listing"),
        ({"export_world": {}}, "definition"),
        ({"digest": {}}, "digest"),
        ({"history": {}}, "chronicle"),
        ({"playback": {"since": {"ago_ms": 0}}}, "played"),
        ({"rewind": {"to": {"ago_ms": 0}}}, "restored"),
        ({"save": {}}, "save_piece"),
        ({"upload": {"data": b"A", "size": 9}}, "uploaded"),
        ({"cancel": {"id": 1 << 40}}, "done"),
        ({"locate": {}}, "place"),
        ({"world": far(player), "drop_world": {}}, "done"),
        ({"world": far(player), "apply": fork}, "applied"),
        ({"world": far(player), "drop_world": {}}, "done"),
        ({"erase_everywhere": {"names": ["stranger"]}}, "published"),
        ({"list_worlds": {}}, "worlds"),
        ({"sync": {}}, "done"),
        ({"status": {}}, "health"),
        ({"backup": {}}, "backup_piece"),
        ({"create_token": {"name": player.world, "role": "ROLE_VIEWER"}}, "token"),
        ({"list_tokens": {}}, "tokens"),
        ({"revoke_token": {"name": player.world}}, "done"),
        ({"list_nodes": {}}, "nodes"),
        ({"move_world": {"to": node.advertised}}, "place"),
        ({"overhear": {}}, "overheard"),
        ({"record": {}}, "recorded"),
    ]


def test_every_request_gets_its_reply(stage):
    first, second = stage.cluster.nodes[0], stage.add_node()
    players = stage.start_players(f"localhost:{free_port()}, {first.advertised}")
    stage.move(second)
    stage.move(first, far)  # Its name is then taken by a fork, which must be on the second.
    for player in players:
        for request, kind in requests_of(player, second):
            reply = player.call(**request)
            assert not isinstance(reply, str) and reply.HasField(kind), (player.world, request)
    for player in players:
        assert player.call(drain={"node": first.advertised}).nodes.nodes, player.world
    stage.finish()

    sent = {key for request, _ in requests_of(players[0], second) for key in request}
    kinds = {field.name for field in wire.protocol.Request.DESCRIPTOR.oneofs_by_name["kind"].fields}
    elsewhere = {"drain", "subscribe", "watch", "download", "restore"}
    assert kinds - sent == elsewhere | {"hello", "part", "transfer"}


def test_a_node_with_a_certificate_for_another_name_fails_only_its_worlds(stage):
    first = stage.cluster.nodes[0]
    players = stage.start_players(first.advertised)
    misnamed = stage.add_node(host="127.0.0.1")
    for player in players:
        stage.ask(first, world=far(player), move_world={"to": misnamed.advertised})
        assert player.call(world=far(player), digest={}) == "PROTOCOL", player.world
        assert player.ask("eval 1") == "value 1.00", player.world
    stage.finish()


def test_being_turned_away_counts_toward_giving_up(stage, postgres):
    node = stage.cluster.nodes[0]
    players = stage.start_players(node.advertised, give_up_ms=500)
    postgres.crash()
    try:
        for player in players:
            player.send(world="unlocated", digest={})
        for player in players:
            assert player.outcome() == "UNAVAILABLE", player.world
    finally:
        postgres.start()
    for player in players:
        until(lambda: player.ask("eval 1") == "value 1.00")
    stage.finish()
