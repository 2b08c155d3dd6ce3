"""One scenario through every SDK's player; README.md has the contract."""

import re
import subprocess

import pytest
import wire
from players import BUILD, PATIENCE, PLAINTEXT, PLAYERS, Player, self_signed, witness

WORLD = "{world: sdk, clock: manual, characters: {ann: {}, npc: {count: 1000}, npc0: {}}}"

pytestmark = pytest.mark.parametrize("sdk", PLAYERS)


class Stage:
    """A daemon with the world, TLS and a token, behind a relay."""

    def __init__(self, sdk, daemon, certificate, relay_to):
        self.sdk, self.daemon, self.certificate, self.players = sdk, daemon, certificate, []
        tls, daemon.tls = daemon.tls, []
        daemon.start().apply(WORLD)
        daemon.stop()
        create = [*daemon.command(), "--create-token", "game"]
        self.token = subprocess.check_output(create, text=True).strip()
        daemon.tls = [] if PLAINTEXT else tls
        self.relay = relay_to(daemon.start())

    def player(self, certificate=None, token=None, give_up_ms=PATIENCE * 1000):
        certificate, token = certificate or self.certificate, token or self.token
        self.players.append(
            Player(self.sdk, f"localhost:{self.relay.port}", certificate, token, give_up_ms)
        )
        return self.players[-1]

    def ticks(self):
        """By the daemon's own account, which no SDK has touched."""
        with witness(self.daemon, self.certificate, self.token) as client:
            ticks = client.worlds()["sdk"].time_ms
            # A read can be ahead of the disk, but the answer to a later command cannot.
            client.publish(wire.wait(0), world="sdk")
            return ticks


@pytest.fixture
def stages(sdk, secure_daemon, relay_to, tmp_path):
    made = []

    def make(host="localhost"):
        certificate, key = self_signed(tmp_path, "daemon", host)
        made.append(Stage(sdk, secure_daemon(certificate, key), certificate, relay_to))
        return made[-1]

    yield make
    for stage in made:
        for player in stage.players:
            player.kill()


def test_a_game_plays_on_through_a_kill(stages, eventually):
    stage = stages()
    player = stage.player()
    assert player.ask("last") == "last none"
    player.do("follow")
    eventually(lambda: {"state 0.00", "fired false"} <= set(player.told))
    player.do("tick 100", "joy 0.8", "act unheard_of")
    assert player.ask("eval joy(ann)") == "value 0.80", "a read sees the events before it"
    assert player.ask("eval joy(nobody)") == "error NOT_FOUND"
    player.do("flush")
    eventually(lambda: {"state 0.80", "fired true"} <= set(player.told))
    assert (stage.ticks(), player.refusals()) == (100, ["NOT_FOUND"])

    # These are applied, but the player never hears so.
    stage.relay.losing = True
    player.do("act unheard_of", "tick 60", "tick 40")
    eventually(lambda: stage.ticks() == 200)
    stage.daemon.kill()
    stage.relay.losing = False

    assert player.ask("last") == "last 0.80"
    player.do("joy 0.2")
    full = re.fullmatch(r"full (\d+)", player.ask("tick 100000"))
    assert full and 100 < int(full[1]) <= 65536 // 4
    assert player.ask("tick 1") == "full 0"
    assert player.ask("last") == "last 0.80"

    seen = len(player.told)
    stage.daemon.start()
    player.do("flush")
    assert stage.ticks() == 200 + int(full[1])
    assert player.refusals() == ["NOT_FOUND"] * 2

    player.do("joy 0.3", "flush")
    eventually(lambda: {"state 0.30", "fired false"} <= set(player.told[seen:]))
    seen = len(player.told)
    player.do("tick 1", "joy 0.9", "flush")
    eventually(lambda: {"state 0.90", "fired true"} <= set(player.told[seen:]))
    assert player.ask("last") == "last 0.90"
    player.finish()
    assert stage.ticks() == 201 + int(full[1])
    assert player.refusals() == ["NOT_FOUND"] * 2


def test_giving_up_tells_what_was_sent_from_what_was_not(stages, eventually):
    stage = stages()
    player = stage.player(give_up_ms=1000)
    player.do("follow")
    eventually(lambda: player.ask("eval 1") == "value 1.00")
    stage.relay.losing = True
    player.do("tick 2")
    eventually(lambda: stage.ticks() == 2)
    stage.daemon.kill()
    stage.relay.losing = False
    player.do("flush", "tick 1", "flush")
    assert player.refusals() == ["OUTCOME_UNKNOWN"] * 2 + ["UNAVAILABLE"]

    stage.daemon.start()
    eventually(lambda: player.ask("eval 1") == "value 1.00")
    player.do("joy 0.9", "flush")
    assert player.ask("eval joy(ann)") == "value 0.90"
    assert player.ask("last") == "last 0.00", "the stream has ended, and keeps its values"
    player.finish()
    assert stage.ticks() == 2


def test_a_wrong_token_or_an_untrusted_certificate_gets_nowhere(stages, tmp_path):
    stage = stages()
    stranger = stage.player(token="afd_wrong")
    doubter = stage.player(self_signed(tmp_path, "other", "localhost")[0])
    assert stranger.ask("eval 1") == "error DENIED"
    assert doubter.ask("eval 1") == "error PROTOCOL"
    stage.daemon.kill()
    assert stranger.ask("eval 1") == "error DENIED", "the denial holds, with no new attempt"
    stranger.finish()
    doubter.finish()


def test_a_certificate_for_another_name_is_refused(stages):
    player = stages("elsewhere.invalid").player()
    assert player.ask("eval 1") == "error PROTOCOL"
    player.finish()


def test_a_daemon_that_moves_is_found_by_its_name(sdk, stages, tmp_path):
    stage, hosts = stages("affect.test"), tmp_path / "hosts"
    port = stage.daemon.address.split(":")[1]
    hosts.write_text("127.0.0.1 affect.test\n")
    names = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTS": str(hosts)}
    player = Player(sdk, f"affect.test:{port}", stage.certificate, stage.token, 20_000, **names)
    stage.players.append(player)
    assert player.ask("eval 1") == "value 1.00"

    stage.daemon.stop()
    stage.daemon.address = f"127.0.0.2:{port}"
    stage.daemon.start()
    hosts.with_name("moved").write_text("127.0.0.2 affect.test\n")
    hosts.with_name("moved").replace(hosts)

    assert player.ask("eval 2") == "value 2.00"
    player.finish()


def test_replies_show_what_would_be_lost_and_what_an_erase_found(stages):
    player = stages().player()
    losses = player.call(apply={"definition": {}, "dry_run": True}).applied.losses
    assert losses[0].count > 1000 and "ann" in losses[0].items[0]
    assert player.call(publish={"events": [{"erase": "ann"}]}).published.erased.characters == 1
    player.finish()


def test_the_steps_of_ties_death_and_secrets_are_sent_and_gossip_is_overheard(stages):
    player = stages().player()
    acts = {"acts": {"steal": {"effect": -0.6, "news": 1}}}
    assert player.call(apply={"definition": acts, "merge": True}).HasField("applied")
    theft = {"act": "steal", "by": "p1", "also_by": ["p2"], "to": ["ann"], "with": "ring"}
    events = [
        {"act": {**theft, "at": "mill", "id": "theft", "hidden": True}},
        {"reveal_to": {"id": "theft", "to": ["ann"]}},
        {"act": {"act": "steal", "by": "p3", "seen_by": ["npc2"], "id": "lie", "alleged": True}},
        {"expose": {"id": "lie"}},
        {"unmask": {"who": "p2", "as": "p4"}},
        {"tie": {"kind": "spouse", "who": "ann", "to": "npc1"}},
        {"untie": {"kind": "spouse", "who": "ann", "to": "npc1"}},
        {"tie": {"kind": "child", "who": "ann", "to": "npc1"}},
        {"die": {"who": "npc2"}},
        {"revive": {"who": "npc2"}},
        {"die": {"who": "npc1"}},
        {"opinion": {"opinion": 0.5, "who": ["ann"], "of": "p5", "for_ms": 1000}},
        {"away": "p1"},
        {"back": "p1"},
        {"label": {"label": "Pip", "who": "npc1", "pronouns": "PRONOUNS_HE"}},
        {"talk": {"by": "ann", "to": ["npc3"]}},
    ]
    then = {"questions": [{"who": "npc1", "toward": "ann"}]}
    assert player.call(overhear={"who": ["npc3"]}).HasField("overheard")
    player.send(publish={"events": events, "then": then})
    replies = {reply.WhichOneof("kind"): reply for reply in (player.outcome(), player.outcome())}
    published = replies["published"].published
    assert not published.refusals
    [told], [heard] = published.told, replies["overheard"].overheard.told
    assert (set(told.actors), told.id, told.text) == ({"p1", "p4"}, "theft", heard.text)
    pip = published.answers.answers[0].state
    assert (pip.dead, pip.label, pip.relationship.tie) == (True, "Pip", "parent")
    player.finish()


def test_the_bench_prints_two_rates(sdk, daemon):
    daemon.apply(WORLD)
    command = [BUILD / sdk / "player", "bench", daemon.address, "2000", "10"]
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert re.fullmatch(r"batched \d+\nsingle \d+\n", printed)
    assert daemon.number("joy(npc999)") > 0
