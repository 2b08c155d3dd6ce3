"""JSON as other people's tools write and read it, and HTTP under a crowd."""

import json
import socket
from contextlib import ExitStack

import pytest
from google.protobuf import json_format
from programs import ROOT
from web import Web, events
from wire import protocol

VILLAGE = "/v1/worlds/village"
THEFT = {"act": "steal", "by": "p1", "to": "baker"}
DEED = THEFT | {"to": ["baker"]}
FINE = [0.1 + 0.2, 1 / 3, 2**53 - 1.0, 1e-7, 1e22, 123456789.12345679]


@pytest.fixture
def web(daemon):
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    return Web(daemon)


@pytest.mark.parametrize(
    "path, with_nulls, without",
    [
        ("steps", [THEFT | {"seen_by": None, "id": None, "intensity": None}], [THEFT]),
        ("steps", [THEFT | {"wait": None, "times": None, "every": None, "steps": None}], [THEFT]),
        ("steps", [None, THEFT | {"seen_by": [None, "mia"]}], [THEFT | {"seen_by": "mia"}]),
        ("steps", [{"steps": None, "times": 2}, THEFT], [THEFT]),
        ("steps", [{"set": None}, THEFT], [{"set": {}}, THEFT]),
        ("steps", [{"set": {"gold": 2, "tax": None}}], [{"set": {"gold": 2}}]),
        ("steps", [{"spawn": "w", "groups": None, "opinions": {"mia": None}}], [{"spawn": "w"}]),
        ("steps", b"null", []),
        (
            "publish",
            {"events": [None, {"waitMs": None, "act": DEED | {"seenBy": [None]}}], "then": None},
            {"events": [{"act": DEED}]},
        ),
        (
            "publish",
            {"events": [{"set": {"facts": {"gold": {"number": 2}, "tax": None}}}]},
            {"events": [{"set": {"facts": {"gold": {"number": 2}}}}]},
        ),
        (
            "file?merge=true",
            {"seed": None, "characters": {"w": None, "x": {"groups": None, "archetype": None}}},
            {"characters": {"w": {}, "x": {}}},
        ),
        (
            "apply",
            {"merge": True, "definition": {"characters": {"w": None}}},
            {"merge": True, "definition": {"characters": {"w": {}}}},
        ),
    ],
)
def test_null_is_absent(web, daemons, path, with_nulls, without):
    plain = Web(daemons())
    plain.daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    for each in web, plain:
        each.ask(f"{VILLAGE}/file?merge=true", {"facts": {"gold": 1, "tax": 1}})
    assert web.ask(f"{VILLAGE}/{path}", with_nulls) == plain.ask(f"{VILLAGE}/{path}", without)
    assert web.ask(f"{VILLAGE}/digest") == plain.ask(f"{VILLAGE}/digest")


def test_the_command_reads_null_so_too_but_not_a_half_written_line(web):
    web.daemon.affect("send", json.dumps(THEFT | {"seen_by": None}))
    assert web.daemon.number("opinion(baker, p1)") < 0
    assert "a value is missing" in web.daemon.run("send", "{act: steal, to: mia, by: }").stderr


@pytest.mark.parametrize(
    "path, body, named, at",
    [
        ("steps", [THEFT, THEFT | {"seen_by": [{"a": 1}]}], "[1].seen_by[0]", "1/seen_by/0"),
        ("steps", [{"times": 2, "steps": [{"wait": []}]}], "[0].steps[0].wait", "0/steps/0/wait"),
        ("steps", [{"spawn": "w", "archetype": []}], "[0].archetype", "0/archetype"),
        ("publish", {"events": [{"act": {"by": 1}}]}, "events[0].act.by", "events/0/act/by"),
        ("file", {"acts": {"hit": {"effect": []}}}, "acts.hit.effect", "acts/hit/effect"),
    ],
)
def test_a_malformed_request_is_told_the_event_and_the_key(web, path, body, named, at):
    with web.open(f"{VILLAGE}/{path}", body) as response:
        error = json.load(response)["error"]
    assert response.status == 400 and named in error["message"]
    assert error["path"] == at.split("/")


def test_an_index_is_shown_even_if_it_is_zero(web):
    steps = web.ask(f"{VILLAGE}/steps", [{"remove": "nobody"}])
    batch = web.ask(f"{VILLAGE}/publish", {"events": [{"remove": "nobody"}]})
    assert steps["refusals"][0]["event"] == batch["refusals"][0]["event"] == 0


def test_a_notice_gives_the_index_of_its_step(web):
    unseen = THEFT | {"seen_by": "nobody"}
    reply = web.ask(f"{VILLAGE}/steps", [unseen, {"wait": "1s", "times": 4}, unseen])
    assert [notice["event"] for notice in reply["notices"]] == [0, 2]


def test_the_stock_parser_reads_every_reply(web):
    def check(reply, kind):
        wrapped = reply if kind in ("digest", "error") else {kind: reply}
        assert json_format.Parse(json.dumps(wrapped), protocol.Reply()).WhichOneof("kind") == kind
        unread.discard(kind)

    unread = {field.name for field in protocol.Reply.DESCRIPTOR.oneofs_by_name["kind"].fields}
    questions = [{key: "baker", "toward": "p1"} for key in ("who", "why")]
    questions += [{key: {"who": "baker"}} for key in ("memories", "associate", "describe")]
    questions += [{"builtIn": True}, {"groups": True}, {"who": "nobody"}]
    questions += [{"acts": {"search": "steal", "play": True}}]
    questions += [{"reputation": {"of": "p1"}}, {"rumour": {"of": "p1", "deed": "theft"}}]
    questions += [{"expression": "anger(baker) / 3"}]
    questions += [{"grievances": {"who": "baker"}}, {"lookUp": "bakr"}]
    query = {"questions": questions, "detail": "full", "explain": True, "cues": True}
    publish = {"events": [{"remove": "nobody"}, {"act": DEED}], "then": query}
    for path, body, kind in [
        ("watch", {"expression": "opinion(baker, p1) < -0.01"}, "fired"),
        ("record", {}, "recorded"),
        ("record", {"feed": True}, "recorded"),
    ]:
        with web.open(f"{VILLAGE}/{path}", body) as response:
            stream = events(response)
            check(next(stream), kind)
            check(web.ask(f"{VILLAGE}/publish", publish), "published")
            check(next(stream), kind)
    with web.open(f"{VILLAGE}/overhear", {}) as response:
        stream = events(response)
        check(next(stream), "overheard")
        web.ask(
            f"{VILLAGE}/steps", [THEFT | {"id": "t"}, {"tell": "t", "by": "baker", "to": "mia"}]
        )
        check(overheard := next(stream), "overheard")
        assert overheard["told"]
    with web.open(f"{VILLAGE}/subscribe", {"detail": "full"}) as response:
        check(next(events(response)), "update")
    for path, body, kind in [
        (f"{VILLAGE}/query", query, "answers"),
        (f"{VILLAGE}/list", {"detail": "full", "rankBy": "anger(self)"}, "listing"),
        (f"{VILLAGE}/list", {"sorted": True, "angry": True}, "listing"),
        (f"{VILLAGE}/list", {"countOnly": True}, "listing"),
        (f"{VILLAGE}/file?merge=true", {"characters": {"w": {}}}, "applied"),
        (f"{VILLAGE}/export_world", {"cast": True}, "definition"),
        (f"{VILLAGE}/digest", {}, "digest"),
        (f"{VILLAGE}/history", {"who": "baker", "of": "p1", "samples": 3}, "chronicle"),
        (f"{VILLAGE}/playback", {}, "played"),
        (f"{VILLAGE}/save", {}, "save_piece"),
        (f"{VILLAGE}/upload", {"size": 1}, "uploaded"),
        (f"{VILLAGE}/rewind", {"to": {"ago_ms": 0}}, "restored"),
        ("/v1/hello", {}, "welcome"),
        ("/v1/worlds", {}, "worlds"),
        ("/v1/status", {}, "health"),
        ("/v1/sync", {}, "done"),
    ]:
        check(web.ask(path, body), kind)
    with web.open("/v1/worlds/nowhere/digest") as response:
        check(json.load(response), "error")
    check(token := web.ask("/v1/create_token", {"name": "ops", "role": "admin"}), "token")
    check(Web(web.daemon, token["secret"]).ask("/v1/list_tokens"), "tokens")
    assert unread <= {"place", "nodes", "pulse", "inherited", "part", "backup_piece"}


def test_a_recording_has_steps_if_they_are_asked_for(web):
    with web.open(f"{VILLAGE}/record?steps=true") as response:
        stream = events(response)
        next(stream)
        web.ask(f"{VILLAGE}/steps", [THEFT])
        assert next(stream)["steps"] == [THEFT]


def test_doubles_keep_every_digit_and_floats_stay_short(web):
    facts = {f"f{i}": number for i, number in enumerate(FINE)}
    web.ask(f"{VILLAGE}/file?merge=true", {"facts": facts})
    assert [web.number("village", name) for name in facts] == FINE
    lines = web.daemon.affect("--json", "eval", *facts).splitlines()
    assert [json.loads(line)["value"]["number"] for line in lines] == FINE
    exported = json.loads(web.daemon.affect("--json", "export"))
    assert [exported["facts"][name]["value"] for name in facts] == FINE
    assert '"baker":-0.7}' in web.text(f"{VILLAGE}/export_world")
    text = web.text(f"{VILLAGE}/file")
    # YAML 1.1 has no number 1e-07.
    assert "0.30000000000000004" in text and "1.0e-07" in text and "baker: -0.7}" in text


def test_what_was_not_fetched_is_left_out(web):
    def printed(*arguments):
        return json.loads(web.daemon.affect("--json", *arguments))

    web.ask(f"{VILLAGE}/steps", [THEFT])
    whole = printed("show", "baker")
    assert whole["memories"] and whole["groups"] and whole["goals"] == []
    [listed] = printed("list", "--search", "baker")
    watched = printed("watch", "baker", "--count", 1)
    for state in listed, watched, printed("why", "baker")["state"]:
        assert state["levels"] and "outputs" not in state
        assert all(state[key] == whole[key] for key in state.keys() & whole.keys())
    assert printed("why", "baker", "--mood").keys() == {"state", "mood"}
    assert printed("eval", "anger(baker)").keys() == {"value"}
    assert not printed("associate", "baker")["thoughts"][0].keys() & {"strength", "features"}
    assert "memories" not in web.ask(f"{VILLAGE}/list", {"search": "baker"})["characters"][0]


def test_a_request_for_all_worlds_is_refused_under_the_path_of_one(web):
    for kind, body in [
        ("backup", {}),
        ("create_token", {"name": "ops", "role": "admin"}),
        ("erase_everywhere", {"names": ["p1"]}),
    ]:
        with web.open(f"{VILLAGE}/{kind}", body) as response:
            assert response.status == 400 and f"use /v1/{kind}".encode() in response.read()
    assert web.ask("/v1/list_tokens") == {}


def test_without_tokens_a_proxy_lets_no_other_machine_in(web):
    for header, near, far in [
        ("X_Forwarded_For", "127.0.0.1, ::1", "127.0.0.1, 192.0.2.7"),
        ("X_Real_IP", "127.0.0.1", "2001:db8::1"),
        ("Forwarded", 'for="[::1]:4711";proto=http', "proto=http;For=192.0.2.7"),
    ]:
        assert web.ask("/v1/worlds", **{header: near})["worlds"]
        with web.open("/v1/worlds", **{header: far}) as response:
            assert response.status == 403
    admin = Web(web.daemon, web.ask("/v1/create_token", {"name": "a", "role": "admin"})["secret"])
    assert admin.ask("/v1/worlds", X_Forwarded_For="192.0.2.7")["worlds"]


def request(web, stack, path):
    """Leaves the connection open, and gives the start of the response."""
    connection = stack.enter_context(socket.create_connection(web.daemon.http.split(":"), 8))
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection.recv(4096)


def test_streams_leave_room_for_probes_and_commands(web):
    with ExitStack() as stack:
        heads = [request(web, stack, f"{VILLAGE}/subscribe") for _ in range(450)]
        assert [int(head.split()[1]) for head in heads] == [200] * 256 + [503] * 194
        for path in ["/healthz", "/readyz", "/metrics", "/v1/worlds"] * 50:
            assert b" 200 " in request(web, stack, path)
        assert web.ask(f"{VILLAGE}/steps", [THEFT])["applied"] == 1


def test_streams_that_have_ended_give_their_places_back(web):
    for _ in range(300):
        assert web.refusal("/v1/worlds/nowhere/subscribe")[0] == 404


def test_a_stream_tells_a_proxy_not_to_buffer_it(web):
    with web.open(f"{VILLAGE}/subscribe") as response:
        assert response.headers["X-Accel-Buffering"] == "no"
