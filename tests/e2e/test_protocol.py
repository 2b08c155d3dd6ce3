"""Connections, frames and refusals, as a client written from the schema meets them."""

import http.client
import math
import random
import socket
import subprocess

import pytest
from programs import BIN
from rig import peak_megabytes
from wire import Client, affect, encode, feel, frame, in_parts, varint, wait

HELLO = frame(encode(id=1, hello={"version": 1}))


@pytest.fixture
def client(daemon):
    client = Client(daemon, "game")
    client.apply(characters={"ann": {}, "bob": {}}, include=["standard_acts"])
    return client


def last_words(connection):
    """The error with which the daemon ends a connection."""
    reply = connection.receive()
    reply = connection.receive() if reply.HasField("welcome") else reply
    assert connection.input.read() == b""
    return reply.error


BROKEN_OPENINGS = {
    "send a hello as the first": frame(encode(id=1, list_worlds={})),
    "and only then": HELLO + HELLO,
    "version is 2; this daemon speaks version 1": frame(encode(hello={"version": 2})),
    "at most 64 bytes": frame(encode(hello={"version": 1, "client_id": "x" * 65})),
    "does not decode as a Request": HELLO + frame(b"\x2a\xff\xff\xff"),
    "over the limit of 1048576 bytes": HELLO + varint(2**20 + 1),
    "its length as a varint": b"\xff" * 12,
    "expected a Part": HELLO + frame(encode(part={"data": b"\x08"})) + HELLO,
}


def test_a_broken_hello_or_frame_ends_that_connection_alone(daemon, client):
    digest = client.digest()
    stream = client.send(watch={"expression": "joy(ann) > 0"})
    for says, data in BROKEN_OPENINGS.items():
        other = Client(daemon, greet=False)
        other.write(data + frame(encode(id=9, world="w", publish={"events": [wait(1)]})))
        error = last_words(other)
        assert error.code == affect.CODE_PROTOCOL and says in error.message
    assert client.digest() == digest
    client.publish(feel("ann", "joy", 1))
    assert [client.reply(stream).fired.truth for _ in range(2)] == [False, True]


def test_a_half_sent_frame_holds_up_nobody_and_changes_nothing(daemon, client):
    other = Client(daemon)
    other.write(frame(other.encode(publish={"events": [wait(1), wait(2)]}))[:-4])
    assert client.publish(wait(10)).time_ms == 10
    other.socket.shutdown(socket.SHUT_WR)
    assert "in the middle of a frame" in last_words(other).message
    assert client.publish().time_ms == 10


def test_a_frame_may_come_byte_by_byte(daemon, client):
    slow = Client(daemon, greet=False)
    data = HELLO + frame(encode(id=2, publish={"events": [wait(1)] * 40}))
    for byte in data:
        assert client.publish().time_ms == 0
        slow.write(bytes([byte]))
    assert slow.reply(2).published.time_ms == 40


def test_a_client_that_has_finished_sending_still_gets_its_answers(client):
    sent = [client.send(publish={"events": [wait(1)]}) for _ in range(50)]
    client.socket.shutdown(socket.SHUT_WR)
    assert [client.reply(each).published.time_ms for each in sent] == list(range(1, 51))
    assert client.input.read() == b""


def test_garbled_requests_are_answered_and_leave_another_world_alone(daemon, client):
    digest, dice = client.digest(), random.Random(1)
    definition = {"characters": {"cat": {"tags": {"bad_event": 0.5}}}, "saved": False}
    client.apply("scrap", **definition)
    events = [feel("cat", "fear", 0.5, by="p1"), {"spawn": {"name": "dog"}}, {"apply": definition}]
    body = encode(publish={"events": events, "then": {"questions": [{"expression": "joy(cat)"}]}})
    for _ in range(300):
        garbled = bytearray(body)
        garbled[dice.randrange(len(body))] = dice.randrange(256)
        other = Client(daemon)
        other.write(frame(bytes(garbled) + encode(id=7, world="scrap")))
        assert other.receive().WhichOneof("kind")
        other.close()
    assert client.digest() == digest


def tagged(**fields):
    return {"tag": {"to": ["ann"], "tags": ["TAG_BAD_EVENT"], **fields}}


# Bytes that Python will not encode take the place of a marker afterwards.
UNENCODABLE = {b"<utf8>": b"caf\xe9 !", b"\x2a\x07<field>": b"\x9a\x06\x06newer!"}
BAD_EVENTS = [
    (tagged(to=["bobb", "zed"]), "NOT_FOUND", "to/0", 'did you mean "bob"?'),
    (tagged(to=[]), "INVALID", "to", "to is missing"),
    (tagged(tags=[1, 99]), "INVALID", "tags/1", "tags is 99, which is no Tag; use 1 to 18"),
    (tagged(tags=[0]), "INVALID", "tags", "unspecified"),
    (tagged(intensity=math.nan), "INVALID", "intensity", "intensity is NaN"),
    (tagged(intensity=40), "INVALID", "intensity", "intensity is 40; use 0 to 1"),
    (tagged(cause="<utf8>"), "INVALID", "cause", "cause is not valid UTF-8"),
    (tagged(to=["ann\0x"]), "INVALID", "to/0", "holds a NUL"),
    (tagged(by="x" * 256), "LIMIT", "by", "at most 255"),
    (tagged(cause="<field>"), "INVALID", "", "Tagged has no field 99"),
    ({}, "INVALID", "", "the event is empty"),
    ({"act": {"act": "insullt", "by": "p1"}}, "NOT_FOUND", "act", 'did you mean "insult"?'),
    (
        {"feel": {"to": ["ann"], "levels": [{"emotion": 1, "intensity": 1}, {"emotion": -1}]}},
        "INVALID",
        "levels/1/emotion",
        "no Emotion",
    ),
    ({"mood": {"to": ["ann"], "mood": {"arousal": math.inf}}}, "INVALID", "mood/arousal", "infin"),
    ({"spawn": {"name": "ann"}}, "CONFLICT", "name", "exists already"),
    (
        {"apply": {"characters": {"cat": {}, "dog": {"tags": {"bad_evnt": 1}}}}},
        "INVALID",
        "characters/dog/tags/bad_evnt",
        'did you mean "bad_event"?',
    ),
    (wait(2**64 - 1), "LIMIT", "", "past its limit"),
]


def call_with_bad_bytes(client, **request):
    message = client.encode(**request)
    for marker, bad in UNENCODABLE.items():
        message = message.replace(marker, bad)
    return client.reply(client.write(frame(message)))


def assert_error(error, code, path, says):
    assert (affect.Code.Name(error.code), "/".join(error.path)) == (f"CODE_{code}", path), error
    assert says in error.message


def test_a_bad_event_is_named_changes_nothing_and_lets_its_batch_apply(client):
    client.apply("twin", characters={"ann": {}, "bob": {}}, include=["standard_acts"])
    good = [feel("bob", "joy", 0.5), wait(1000)]
    for event, *expected in BAD_EVENTS:
        result = call_with_bad_bytes(client, publish={"events": [good[0], event, good[1]]})
        assert result.published.applied == 2
        (refusal,) = result.published.refusals
        assert refusal.event == 1
        assert_error(refusal.error, *expected)
        client.publish(*good, world="twin")
        assert client.digest() == client.digest(world="twin")


BAD_REQUESTS = [
    ({}, "INVALID", "", "the request is empty"),
    ({"world": "ww", "digest": {}}, "NOT_FOUND", "world", 'did you mean "w"?'),
    ({"world": "<utf8>", "apply": {}}, "INVALID", "world", "not valid UTF-8"),
    ({"world": "", "drop_world": {}}, "INVALID", "world", "name the world to drop"),
    ({"publish": {"events": [wait(1)] * 16385}}, "LIMIT", "events", "at most 16384"),
    ({"query": {"detail": 9}}, "INVALID", "detail", "no Detail"),
    ({"list": {"limit": 16385}}, "INVALID", "limit", "use 1 to 16384"),
    ({"subscribe": {"threshold": math.nan}}, "INVALID", "threshold", "NaN"),
    ({"subscribe": {"who": ["anne"]}}, "NOT_FOUND", "who/0", 'did you mean "ann"?'),
    ({"watch": {"expression": "joy(ann)"}}, "INVALID", "expression", "true or false"),
    ({"apply": {"definition": {}}}, "CONFLICT", "", "characters: 2 ("),
    (
        {"apply": {"definition": {"characters": {"cat": {"vary": math.nan}}}}},
        "INVALID",
        "characters/cat/vary",
        "NaN",
    ),
]


def test_a_bad_request_is_named_and_the_connection_goes_on(daemon, client):
    digest = client.digest()
    for request, *expected in BAD_REQUESTS:
        assert_error(call_with_bad_bytes(client, **request).error, *expected)
    nameless = Client(daemon).call(ticket={"number": 1}, publish={"events": [wait(1)]})
    assert_error(nameless.error, "INVALID", "ticket", "needs a client_id")
    assert client.digest() == digest
    assert list(client.worlds()) == ["w"]


def test_a_bad_question_spoils_only_its_own_answer(client):
    questions = [{"who": "<utf8>"}, {"who": "ann"}, {"expression": "1 +"}, {}]
    answers = call_with_bad_bytes(client, query={"questions": questions}).answers.answers
    assert_error(answers[0].error, "INVALID", "who", "UTF-8")
    assert answers[1].state.name == "ann"
    assert answers[2].error.position == 4
    assert "empty" in answers[3].error.message


def test_large_messages_travel_in_parts_both_ways(client):
    names = {f"{number:0200}" for number in range(8000)}
    applied = client.send(world="big", apply={"definition": {"characters": {n: {} for n in names}}})
    exported = client.send(world="big", export_world={})
    assert client.reply(applied).applied.characters == 8000
    assert set(client.reply(exported).definition.characters) == names
    assert client.parts_received == 2
    tiny_parts = in_parts(client.encode(publish={"events": [wait(7)]}), 1)
    assert client.reply(client.write(tiny_parts)).published.time_ms == 7


def test_pipelined_reads_see_the_writes_before_them_and_no_others(client):
    asked = []
    for _ in range(1500):
        client.send(publish={"events": [wait(1)]})
        asked.append(client.send(query={}))
    client.send(world="new", apply={})
    assert list(client.worlds()) == ["new", "w"]
    assert [client.reply(each).answers.time_ms for each in asked] == list(range(1, 1501))


def test_a_publish_can_ask_for_the_state_that_it_leaves(client):
    publish = {
        "events": [feel("ann", "fear", 1), wait(60000)],
        "then": {"questions": [{"who": "ann"}]},
    }
    state = client.ask(publish=publish).answers.answers[0].state
    assert (state.dominant, state.intensity) == (affect.EMOTION_FEAR, 0.5)


def start_long_job(client):
    """Asks for the mood of a crowd that has a day of steps to catch up on."""
    sleeper = {"count": 200, "emotions": {"lifetime_ms": 86_400_000}, "groups": ["all"]}
    client.apply("slow", groups={"all": {}}, characters={"sleeper": sleeper})
    client.publish(feel("all", "joy", 1), wait(86_000_000), world="slow")
    return client.send(world="slow", query={"questions": [{"expression": "pleasure(all)"}]})


def test_a_long_job_holds_up_only_its_own_world(client):
    long_job = start_long_job(client)
    behind = client.send(world="slow", publish={"events": [{"reset": {"to": ["all"]}}]})
    beside = client.send(query={})
    replies = [client.receive() for _ in range(3)]
    assert [reply.id for reply in replies] == [beside, long_job, behind]
    assert replies[1].answers.answers[0].value.number > 0


def test_a_client_may_vanish_and_the_daemon_stop_during_a_long_job(daemon, client):
    leaver = Client(daemon)
    start_long_job(leaver)
    leaver.send(world="slow", subscribe={})
    leaver.send(world="slow", drop_world={})
    leaver.ask(query={})
    leaver.close()
    daemon.stop()
    assert list(Client(daemon.start()).worlds()) == ["w"]


@pytest.fixture
def lean_daemon(daemons, monkeypatch):
    """Under AddressSanitizer too, it reuses the memory that it frees."""
    monkeypatch.setenv("ASAN_OPTIONS", "quarantine_size_mb=1", prepend=":")
    return daemons()


def test_a_client_that_does_not_read_is_not_read_from(lean_daemon):
    client, deaf = Client(lean_daemon), Client(lean_daemon)
    client.apply(saved=False, characters={"x" * 240: {"count": 4000}})
    before = peak_megabytes(lean_daemon)
    pair = [{"list": {"limit": 4000}}, {"publish": {"events": [wait(1)]}}]
    deaf.write(b"".join(frame(deaf.encode(**request)) for request in pair * 150))
    times = [client.publish().time_ms for _ in range(300)]
    assert times[-1] < 50
    assert peak_megabytes(lean_daemon) - before < 60  # All the replies come to 150.
    replies = (deaf.receive() for _ in range(300))
    assert max(reply.published.time_ms for reply in replies) == 150


def test_long_expressions_take_memory_one_at_a_time(lean_daemon):
    client = Client(lean_daemon)
    client.apply()
    before = peak_megabytes(lean_daemon)
    assert client.values(*["1+" * 2000 + "1"] * 400) == [2001] * 400
    assert peak_megabytes(lean_daemon) - before < 60


def test_one_connection_may_hold_only_so_many_streams(client):
    watch = {"watch": {"expression": "true"}}
    last = client.write(b"".join(frame(client.encode(**watch)) for _ in range(4097)))
    assert "limit of 4096 streams" in client.reply(last).error.message
    client.ask(cancel={"id": last - 1})
    assert client.ask(**watch).truth


@pytest.mark.parametrize("option", ["--listen", "--http"])
@pytest.mark.parametrize("address", ["0.0.0.0:0", "[::]:0"])
def test_it_refuses_to_listen_beyond_loopback(tmp_path, option, address):
    addresses = {"--listen": "127.0.0.1:0", "--http": "127.0.0.1:0", option: address}
    options = [f"{name}={value}" for name, value in addresses.items()]
    command = [BIN / "affectd", "--data", tmp_path / "data", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert done.returncode == 2
    assert option in done.stderr and "beyond loopback" in done.stderr


def test_health_is_served_over_http(daemon):
    def status(method, path):
        connection = http.client.HTTPConnection(daemon.http, timeout=30)
        connection.request(method, path)
        return connection.getresponse().status

    assert status("GET", "/healthz") == status("HEAD", "/readyz") == 200
    assert status("POST", "/healthz") == 405
    assert status("GET", "/nothing") == 404
