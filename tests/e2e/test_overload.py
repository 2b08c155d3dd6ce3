"""Every limit refuses or gives way, and no client can hurt the others. Each daemon runs under a cap
on its memory, and each answer must come within the socket's timeout."""

import re
import resource
import socket
import threading
from contextlib import ExitStack, closing, suppress

import pytest
from rig import LONG, SANITIZED, Rig, offline, peak_megabytes
from village import DAY, VILLAGE, deed, spawn
from wire import Client, affect, encode, feel, frame, in_parts, wait

CAP_MEGABYTES = 1024
YEAR = 365 * DAY
ABOUT_P = {"who": "baker", "toward": "p"}
long_form = pytest.mark.skipif(not LONG, reason="a long form")


class Capped(Rig):
    def start(self, **options):
        super().start(**options)
        if not SANITIZED:  # Its shadow memory counts as terabytes.
            resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (CAP_MEGABYTES << 20,) * 2)
        return self


@pytest.fixture(autouse=True)
def lean_sanitizer(monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "quarantine_size_mb=1", prepend=":")


@pytest.fixture
def daemon(tmp_path):
    with Capped(tmp_path) as daemon:
        yield daemon


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(**VILLAGE)
    return client


def named(prefix, count, value):
    return {f"{prefix}{n}": value for n in range(count)}


def event(**kind):
    return {"publish": {"events": [kind]}}


def definition(**keys):
    return {"world": "trial", "apply": {"definition": keys, "dry_run": True}}


def profile(**keys):
    return definition(characters={"ann": keys})


def question(**kind):
    return {"query": {"questions": [kind]}}


def outputs(count):
    return ["price"] * count


def chain(count, last, link):
    return {f"n{n:02}": link(f"n{n + 1:02}") if n < count else last for n in range(1, count + 1)}


def crowded_deed(count):
    return event(act={"act": "gift", "by": "p", "to": [f"p{n}" for n in range(count // 2 + 1)]})


def backstory(count, text=""):
    return profile(remembers=[{"id": f"m{n}", "about": "p", "text": text} for n in range(count)])


# The limit as the error gives it, and a request of that size.
LIMITS = {
    "name": (255, lambda n: event(spawn={"name": "x" * n})),
    "events": (16384, lambda n: {"publish": {"events": [wait(1)] * n}}),
    "questions": (16384, lambda n: {"query": {"questions": [{"who": "baker"}] * n}}),
    "page": (16384, lambda n: {"list": {"limit": n}}),
    "variables": (1024, lambda n: {"query": {"variables": named("v", n, {"number": 1})}}),
    "expression": (4096, lambda n: question(expression="1".ljust(n))),
    "nesting": (32, lambda n: question(expression="(" * n + "1" + ")" * n)),
    "nested outputs": (32, lambda n: definition(outputs=chain(n, "1", lambda o: f"{o}(self)"))),
    "outputs of a query": (
        64,
        lambda n: {"query": {"outputs": outputs(n), "questions": [ABOUT_P]}},
    ),
    "outputs of a stream": (4, lambda n: {"subscribe": {"outputs": outputs(n), "toward": "p"}}),
    "extends": (32, lambda n: definition(archetypes=chain(n, {}, lambda a: {"extends": a}))),
    "acts": (16384, lambda n: definition(acts=named("a", n, {"effect": 0.1}))),
    "capacity": (4096, lambda n: profile(memory={"capacity": n})),
    "per_subject": (4096, lambda n: profile(memory={"per_subject": n})),
    "remembers": (1024, backstory),
    "text": (4096, lambda n: backstory(1, "x" * n)),
    "hops": (8, lambda n: definition(gossip={"hops": n})),
    "goals": (256, lambda n: profile(goals=named("g", n, {"want": "true"}))),
    "concepts": (16384, lambda n: definition(concepts=named("c", n, {}))),
    "steps": (1000, lambda n: event(think={"who": ["baker"], "steps": n})),
    "features": (64, lambda n: question(associate={"who": "baker", "features": ["red"] * n})),
    "outcomes": (
        256,
        lambda n: definition(
            decisions={"d": {"options": {"o": {"outcomes": [{"chance": "0", "value": "1"}] * n}}}}
        ),
    ),
}

# Too dear to reach, or told in other units: only what lies past them is tried.
PAST_LIMITS = {
    "10000000": profile(count=10_000_001),
    "1000000": crowded_deed(1_000_000),
    "8192": definition(outputs=chain(20, "1", lambda o: f"{o}(self) + {o}(self)")),
    "256": {"create_token": {"name": "t", "role": "ROLE_ADMIN", "worlds": ["w"] * 257}},
    "lasts": definition(acts={"a": {"effect": 0.1, "lasts_ms": 10_001 * YEAR}}),
    "every": definition(gossip={"every_ms": DAY + 1}),
    "lifetime": profile(emotions={"lifetime_ms": 31 * DAY}),
    "30000": profile(emotions={"lifetime_ms": 30_001}, mood={"step_ms": 1}),
    "step": profile(mood={"step_ms": DAY + 1}),
    "half_life": profile(mood={"half_life_ms": 101 * YEAR}),
    "expires": event(spawn={"name": "wolf", "expires_ms": 100_001 * YEAR}),
    "past its limit": event(wait_ms=100_001 * YEAR),
}


def complaint(reply):
    errors = [reply.error, *[refusal.error for refusal in reply.published.refusals]]
    return "".join(error.message for error in errors + [a.error for a in reply.answers.answers])


def test_each_limit_can_be_reached_and_is_named_past_it(client):
    for what, (limit, request) in LIMITS.items():
        assert not complaint(client.call(**request(limit))), what
        digest = client.digest()
        assert re.search(rf"\b{limit}\b", complaint(client.call(**request(limit + 1)))), what
        assert client.digest() == digest
    for says, request in PAST_LIMITS.items():
        assert says in complaint(client.call(**request)), says
    assert client.digest() == digest


def test_a_deep_expression_is_refused(client):
    for text in ("(" * 4000, "-" * 4000 + "1", "not " * 1000 + "true", "abs(" * 1000):
        assert "32" in complaint(client.call(**question(expression=text)))


def test_a_message_too_large_to_join_or_decode_ends_its_connection(daemon, client):
    part = frame(encode(part={"data": bytes(1_000_000)}))
    empty_definitions = encode(id=2) + encode(**event(apply={})) * 150_000
    for data, says in [(part * 68, "67108864"), (in_parts(empty_definitions, 500_000), "decode")]:
        with closing(Client(daemon)) as other:
            other.write(data)
            assert says in other.receive().error.message
    assert client.publish(wait(1)).time_ms == 1


@long_form
def test_there_may_be_only_so_many_worlds(client):
    for first in range(0, 65536, 512):
        unsaved = {"definition": {"saved": False}}
        sent = [client.send(world=f"i{n}", apply=unsaved) for n in range(first, first + 512)]
        complaints = [complaint(client.reply(each)) for each in sent]
    assert not any(complaints[:-1]) and "65536 worlds" in complaints[-1]


def test_what_gives_way_stays_at_its_limit(client):
    client.publish(*[feel("baker", "joy", 0.5, cause=f"c{n}") for n in range(100)])
    client.publish(*[deed("gift", f"p{n}", "miller") for n in range(1000)])
    questions = [{"who": "baker"}, {"who": "miller"}]
    baker, miller = client.ask(query={"questions": questions, "detail": "DETAIL_FULL"}).answers
    assert len(baker.state.feelings) == 16
    assert (miller.state.memories, len(miller.state.opinions)) == (256, 16)
    sent = [client.send(ticket={"number": n}, publish={}) for n in range(1, 4098)]
    client.reply(sent[-1])
    first, second = (client.call(ticket={"number": n, "age_ms": 1}, publish={}) for n in (1, 2))
    assert first.error.code == affect.CODE_OUTCOME_UNKNOWN and second.published.repeated


def fill_memory(client):
    """Returns the first complaint."""
    for batch in range(2000):
        wolves = [spawn(f"{batch}-{n}".ljust(250, "x")) for n in range(1000)]
        if said := complaint(client.call(world="den", publish={"events": wolves})):
            return said


@pytest.mark.skipif(SANITIZED, reason="the sanitizer keeps the memory that is freed")
def test_max_memory_refuses_growth_and_recovers(tmp_path, eventually):
    with Capped(tmp_path, "--max-memory", "64M") as daemon:
        client = Client(daemon)
        client.apply(**VILLAGE)
        client.apply("den")
        huge = {"characters": {"extra": {"count": 5_000_000}}}
        assert "max-memory" in complaint(client.call(world="big", apply={"definition": huge}))
        assert "max-memory" in fill_memory(client)
        assert client.values("joy(baker)") == [0]
        client.publish({"remove": "guard"})
        client.ask(world="den", drop_world={})
        eventually(lambda: not client.ask(status={}).refusing)
        client.publish(spawn("wolf"))
        assert peak_megabytes(daemon) < 128


@pytest.mark.parametrize("size", ["512", "lots", "-1G", "1.5G", "99999999999T"])
def test_a_doubtful_max_memory_is_refused(tmp_path, size):
    done = offline(tmp_path, "--verify", f"--max-memory={size}")
    assert done.returncode == 2 and "such as 512M" in done.stderr


def test_a_connection_past_the_limit_is_told_and_a_place_is_freed(tmp_path, eventually):
    with Capped(tmp_path, "--max-connections", "3") as daemon:
        clients = [Client(daemon) for _ in range(3)]
        assert "limit of 3 connections" in Client(daemon, greet=False).receive().error.message
        clients.pop().close()
        eventually(lambda: clients[0].ask(status={}).connections == 2)
        assert Client(daemon).worlds() == {}


def test_ten_thousand_idle_connections_hurt_nobody(daemon, client, eventually):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if hard < 10_300:
        pytest.skip("too few files may be open here")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    before, hello = peak_megabytes(daemon), frame(encode(id=1, hello={"version": 1}))
    with ExitStack() as idle:
        for _ in range(10_000):
            peer = idle.enter_context(socket.create_connection(client.socket.getpeername(), 60))
            peer.sendall(hello)
        eventually(lambda: client.ask(status={}).connections == 10_001)
        assert [client.publish(wait(1)).time_ms for _ in range(50)][-1] == 50
        assert peak_megabytes(daemon) - before < 100
    eventually(lambda: client.ask(status={}).connections == 1)


def test_stalled_readers_hurt_nobody_and_get_the_latest_state(daemon, client):
    crowd = {"x" * 200: {"count": 1000, "groups": ["all"]}}
    client.apply("crowd", saved=False, groups={"all": {}}, characters=crowd)
    readers = [Client(daemon, world="crowd") for _ in range(5)]
    for reader in readers:
        reader.ask(subscribe={})
    before = peak_megabytes(daemon)
    for turn in range(300):  # Kept as a backlog, this would come to 350 MB.
        client.publish(feel("all", "joy", 0.2 + turn % 2 * 0.5), world="crowd")
    client.publish(feel("all", "fear", 1), world="crowd")
    assert peak_megabytes(daemon) - before < 60
    afraid = set()
    while len(afraid) < 1000:
        states = readers[0].receive().update.characters
        afraid |= {state.name for state in states if state.dominant == affect.EMOTION_FEAR}


def test_clients_that_flood_or_trickle_hurt_nobody(daemon, client):
    client.apply("noise", **VILLAGE)
    flooders = [Client(daemon, world="noise") for _ in range(2)]
    tricklers = [Client(daemon, greet=False) for _ in range(100)]
    gifts = {"events": [deed("gift", "p1", "baker")] * 200}
    torrent, before = frame(flooders[0].encode(publish=gifts)) * 100, peak_megabytes(daemon)

    def flood(flooder):
        with suppress(OSError):
            for _ in range(500):
                flooder.write(torrent)

    threads = [threading.Thread(target=flood, args=[flooder]) for flooder in flooders]
    for thread in threads:
        thread.start()
    try:
        hello = frame(encode(id=1, hello={"version": 1, "client_id": "slow"}))
        for turn, byte in enumerate(hello, 1):
            for trickler in tricklers:
                trickler.write(bytes([byte]))
            assert client.publish(wait(1)).time_ms == turn
        assert all(trickler.receive().HasField("welcome") for trickler in tricklers)
        assert all(thread.is_alive() for thread in threads)
    finally:
        for flooder, thread in zip(flooders, threads):
            flooder.socket.shutdown(socket.SHUT_RDWR)
            thread.join()
    assert peak_megabytes(daemon) - before < 200  # The flood comes to 400.


@long_form
def test_a_frame_that_never_ends_loses_its_connection(daemon, client):
    silent, halting = Client(daemon, greet=False), Client(daemon)
    halting.write(frame(halting.encode(publish={}))[:-1])
    assert "a hello did not come within 30 s" in silent.receive().error.message
    assert "the rest of a frame did not come within 30 s" in halting.receive().error.message
    assert client.publish(wait(1)).time_ms == 1
