"""Every limit refuses or gives way, and no client can hurt the others. Each daemon runs under a cap
on its memory, and each answer must come within the socket's timeout."""

import re
import resource
import socket
import subprocess
import threading
from contextlib import ExitStack, closing, suppress

import pytest
from rig import LONG, SANITIZED, Contained, Rig, offline, peak_megabytes
from village import DAY, HOUR, VILLAGE, deed, spawn
from web import Web
from wire import Client, affect, encode, feel, frame, in_parts, wait

CAP_MEGABYTES = 1024
YEAR = 365 * DAY
ABOUT_P = {"who": "baker", "toward": "p"}
long_form = pytest.mark.skipif(not LONG, reason="a long form")


class Capped(Rig):
    def command(self):
        return [*super().command(), "--threads", "2"]  # Their stacks count against the cap.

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


def chain(count, last, link, step=1):
    """A map is sent in the order of its keys, so with a step of -1 the last link comes first."""
    names = [f"n{n:02}" for n in range(count)][::step]
    return {**{name: link(inner) for name, inner in zip(names, names[1:])}, names[-1]: last}


def nested_outputs(count, step):
    return definition(outputs=chain(count, "1", lambda inner: f"{inner}(self)", step))


def facts(count):
    return {f"f{n}.x": {"number": 1} for n in range(count)}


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
    "nested outputs": (32, lambda n: nested_outputs(n, 1)),
    "nested outputs, innermost first": (32, lambda n: nested_outputs(n, -1)),
    "outputs of a query": (
        64,
        lambda n: {"query": {"outputs": outputs(n), "questions": [ABOUT_P]}},
    ),
    "outputs of a list": (64, lambda n: {"list": {"outputs": outputs(n), "toward": "p"}}),
    "outputs of a stream": (4, lambda n: {"subscribe": {"outputs": outputs(n), "toward": "p"}}),
    "extends": (32, lambda n: definition(archetypes=chain(n, {}, lambda a: {"extends": a}))),
    "acts": (16384, lambda n: definition(acts=named("a", n, {"effect": 0.1}))),
    "capacity": (4096, lambda n: profile(memory={"capacity": n})),
    "per_subject": (4096, lambda n: profile(memory={"per_subject": n})),
    "remembers": (1024, backstory),
    "text": (32768, lambda n: backstory(1, "x" * n)),
    "hops": (8, lambda n: definition(gossip={"hops": n})),
    "goals": (256, lambda n: profile(goals=named("g", n, {"want": "true"}))),
    "concepts": (16384, lambda n: definition(concepts=named("c", n, {}))),
    "steps": (1000, lambda n: event(think={"who": ["baker"], "steps": n})),
    "primes": (1000, lambda n: event(think={"who": ["baker"], "primes": ["gift"] * n})),
    "facts set": (1024, lambda n: event(set={"facts": facts(n)})),
    "facts foreseen": (1024, lambda n: event(may_set={"facts": facts(n)})),
    "want": (255, lambda n: event(goal={"name": "g", "to": ["baker"], "want": "true".ljust(n)})),
    "phrase": (1024, lambda n: definition(phrases={"act.a": "x" * n}, acts={"a": {}})),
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
    "inertia": profile(mood={"inertia_ms": 101 * YEAR}),
    "expires is": definition(expires_ms=100_001 * YEAR),
    "expires": event(spawn={"name": "wolf", "expires_ms": 100_001 * YEAR}),
    "past its limit": event(wait_ms=100_001 * YEAR),
}


def complaint(reply):
    errors = [reply.error, *[refusal.error for refusal in reply.published.refusals]]
    return "".join(error.message for error in errors + [a.error for a in reply.answers.answers])


def test_each_limit_can_be_reached_and_is_named_past_it(client):
    client.apply(**VILLAGE, facts={"*.x": {"value": {"number": 0}}})
    for what, (limit, request) in LIMITS.items():
        assert not complaint(client.call(**request(limit))), what
        digest = client.digest()
        assert re.search(rf"\b{limit}\b", complaint(client.call(**request(limit + 1)))), what
        assert client.digest() == digest
    for says, request in PAST_LIMITS.items():
        assert says in complaint(client.call(**request)), says
    assert client.digest() == digest


def test_a_clock_runs_only_so_slow_or_fast(client):
    client.apply(clock="CLOCK_REALTIME_")
    for scale in (0.0009, 0.001, 100_000, 100_001):
        said = complaint(client.call(**event(clock={"scale": scale})))
        assert ("0.001 to 100000" in said) == (scale in (0.0009, 100_001))


def test_a_hello_may_be_only_so_long(daemon):
    for size in (4096, 4097):
        hellos = (encode(id=1, hello={"version": 1, "token": "x" * n}) for n in range(4080, 4097))
        with closing(Client(daemon, greet=False)) as other:
            other.write(frame(next(hello for hello in hellos if len(hello) == size)))
            assert ("4096" in other.receive().error.message) == (size > 4096)


def test_there_may_be_only_so_many_tokens(daemon):
    def admin(n):
        return {"name": f"t{n}", "role": "ROLE_ADMIN"}

    secret, client = Client(daemon).ask(create_token=admin(0)).secret, Client(daemon, greet=False)
    client.ask(hello={"version": 1, "token": secret})
    sent = [client.send(create_token=admin(n)) for n in range(1, 1025)]
    complaints = [complaint(client.reply(each)) for each in sent]
    assert not any(complaints[:-1]) and "1024 tokens" in complaints[-1]
    client.ask(revoke_token={"name": "t1"})
    client.ask(create_token=admin(1024))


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


def test_long_answers_are_cut_short(client):
    changed = client.apply(**{**VILLAGE, "acts": {**VILLAGE["acts"], **named("a", 1005, {})}})
    assert (len(changed.changes), changed.changes_omitted) == (1000, 5)
    client.apply("crowd", characters={"extra": {"count": 513}})
    stream = client.send(world="crowd", subscribe={})
    sizes = []
    while sum(sizes) < 513:
        sizes.append(len(client.reply(stream).update.characters))
    assert max(sizes) <= 512
    cycle = {"x" * 255: {"extends": "y" * 255}, "y" * 255: {"extends": "x" * 255}}
    assert len(complaint(client.call(**definition(archetypes=cycle)))) == 511


def test_answers_for_resends_take_only_so_many_bytes(client):
    refused = {"events": [{"remove": "x" * 255}] * 2000}  # Some 650 kB of errors.
    for number in range(1, 9):
        client.ask(ticket={"number": number}, publish=refused)
    first, last = (client.call(ticket={"number": n, "age_ms": 1}, publish={}) for n in (1, 4))
    assert first.error.code == affect.CODE_OUTCOME_UNKNOWN and last.published.repeated


def test_a_mind_keeps_only_so_many_uses_and_links(daemon, client):
    client.apply(characters={"ann": {}}, concepts=named("c", 1100, {}))
    for first in range(0, 1100, 4):
        primes = [f"c{n}" for n in range(first, first + 4)]
        client.send(publish={"events": [{"think": {"who": ["ann"], "primes": primes}}, wait(DAY)]})
    client.ask(sync={})
    assert [len(daemon.sql(f"SELECT * FROM {view}")) for view in ("thoughts", "links")] == [
        1024,
        512,
    ]


def test_only_so_many_forgotten_deeds_can_be_retracted(client):
    client.apply(**{**VILLAGE, "characters": {"ann": {"memory": {"capacity": 0}}}})
    client.publish(*[deed("gift", "p", "ann", id=f"d{n}") for n in range(4097)], wait(2 * HOUR))
    retractions = [{"retract": f"d{n}"} for n in range(4097)]
    assert len(client.ask(publish={"events": retractions}).refusals) == 1


def test_a_recording_that_is_not_read_ends(daemon, client):
    reader = Client(daemon)
    reader.ask(record={})
    batch = client.encode(publish={"events": [feel("baker", "joy", 1, cause="x" * 255)] * 3000})
    for _ in range(30):  # 25 MB, of which the sockets hold some.
        client.reply(client.write(frame(batch)))
    while not (reply := reader.receive()).HasField("error"):
        continue
    assert "8 MiB" in reply.error.message


@long_form
def test_a_character_keeps_only_so_many_acquaintances(client):
    client.apply(**{**VILLAGE, "characters": {"ann": {"memory": {"capacity": 0}}}})
    names = [f"###-{n}" for n in range(10_000)]
    gifts = client.encode(publish={"events": [deed("gift", name, "ann") for name in names]})
    asking = client.encode(query={"questions": [{"who": "ann", "toward": name} for name in names]})

    def each_batch(request):
        for batch in range(101):
            client.write(frame(request.replace(b"###", b"%03d" % batch)))
            yield client.receive()

    assert not any(map(complaint, each_batch(gifts)))
    answers = (answer for reply in each_batch(asking) for answer in reply.answers.answers)
    assert sum(answer.state.opinion > 0 for answer in answers) == 1_000_000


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


V1 = "5:cpu:/other\n4:memory:/docker/a\n0::/"
CONTAINERS = {
    "v2": ("0::/", {"memory.max": 500 << 20, "memory.high": "max"}),
    "v2, throttled": ("0::/a", {"a/memory.max": 900 << 20, "a/memory.high": 500 << 20}),
    "v2, in a slice": ("0::/a/b", {"a/memory.max": 500 << 20, "a/b/memory.max": "max"}),
    "v1": (V1, {"memory/memory.limit_in_bytes": 500 << 20}),
    "v1, seen from outside": (V1, {"memory/docker/a/memory.limit_in_bytes": 500 << 20}),
}


@pytest.mark.parametrize("kind", CONTAINERS)
def test_the_default_max_memory_is_within_a_containers_limit(tmp_path, kind):
    with Contained(tmp_path, *CONTAINERS[kind]) as daemon:
        metric = re.search(r"^affect_memory_limit_bytes (.*)", Web(daemon).text("/metrics"), re.M)
        assert float(metric[1]) == 400 << 20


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


@pytest.mark.parametrize("files, connections", [(1000, 1000 - 448), (700, 700 // 2)])
def test_the_limit_on_open_files_bounds_the_connections(tmp_path, files, connections):
    class FewFiles(Rig):
        def command(self):
            return ["prlimit", f"--nofile={files}", *super().command()]

    with FewFiles(tmp_path) as daemon, ExitStack() as held:
        for _ in range(connections):
            held.enter_context(closing(Client(daemon)))
        refusal = Client(daemon, greet=False).receive().error.message
        assert f"limit of {connections} connections" in refusal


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
    host, port = daemon.http.split(":")
    with socket.create_connection((host, port), 25) as idle_browser:
        assert not idle_browser.recv(1)
    assert "a hello did not come within 30 s" in silent.receive().error.message
    assert "the rest of a frame did not come within 30 s" in halting.receive().error.message
    assert client.publish(wait(1)).time_ms == 1


def aliases(levels):
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, levels)]
    return "\n".join(["a0: &a0 x", *lines])


FILES = {
    "64 MiB": lambda: "#" * ((64 << 20) + 1),
    "64 levels": lambda: "world: " + "[" * 1_000_000,
    "256 MiB": lambda: aliases(20),
}


@pytest.mark.parametrize("says", FILES)
def test_a_file_past_a_limit_is_refused(daemon, tmp_path, says):
    (tmp_path / "big.yaml").write_text(FILES[says]())
    command = daemon.affect_command("apply", tmp_path / "big.yaml")
    cap = [] if SANITIZED else ["prlimit", f"--data={CAP_MEGABYTES << 20}"]
    done = subprocess.run(cap + command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and says in done.stderr
