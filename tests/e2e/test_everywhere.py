"""Every verb speaks JSON, and every request of the schema is the same over TCP and HTTP."""

import json
import re

from google.protobuf import json_format
from programs import ROOT
from web import Web, events
from wire import Client, affect, fill, protocol

HARBOUR = ROOT / "tests/worlds/harbour.yaml"
ALMA = ROOT / "tests/alma"

# For each verb, in an order that works: arguments that succeed, and arguments that fail.
VERBS = {
    "check": ([HARBOUR], ["absent.yaml"]),
    "apply": ([HARBOUR], ["scene.yaml"]),
    "export": ([], ["--csv"]),
    "import": (["alma", ALMA / "computation.xml", ALMA / "definition.xml"], ["alma", "a", "b"]),
    "send": (["{act: steal, by: p1, to: ann}"], None),
    "eval": (["joy(ann)"], ["joy(\x1b\udcff)"]),
    "show": (["ann"], ["nobody"]),
    "why": (["ann", "p1"], ["nobody"]),
    "memories": (["ann"], ["nobody"]),
    "reputation": (["p1"], ["nobody"]),
    "associate": (["ann"], ["nobody"]),
    "choose": (["ann", "sail"], ["ann", "nothing"]),
    "describe": (["ann"], ["nobody"]),
    "acts": (["steal"], None),
    "list": ([], ["--where", "1 +"]),
    "watch": (["ann", "--count", "1"], ["nobody"]),
    "test": (["scene.yaml"], None),
    "trace": (["scene.yaml", "--until", "0"], [HARBOUR]),
    "worlds": ([], None),
    "erase": (["p7"], ["p7", "--world", "nowhere"]),
    "digest": ([], ["--world", "nowhere"]),
    "sync": ([], None),
    "load": (["--characters", "10", "--seconds", "0.1", "--connections", "1"], None),
    "record": (["kept.yaml", "--seconds", "0"], ["kept.yaml"]),
    "replay": (["kept.yaml", "--against", HARBOUR], ["kept.yaml"]),
    "history": (["ann"], ["nobody"]),
    "save": (["kept.save"], ["kept.save"]),
    "restore": (["kept.save", "--replace"], ["kept.save"]),
    "rewind": (["--undo", "--yes"], ["--to", "9y", "--yes"]),
    "status": ([], None),
    "backup": (["copy"], ["copy"]),
    "instance": (["isle", "--from", "harbour"], ["isle", "--from", "harbour"]),
    "drop": (["isle", "--yes"], ["isle", "--yes"]),
    "token": (["list"], ["revoke", "nobody"]),
    "cluster": (None, ["status"]),  # tests/cluster has the rest.
}


def test_every_verb_prints_json_whether_it_succeeds_or_fails(daemon, desk):
    assert set(re.findall(r"(?m)^  ([a-z]+) +\w", desk.out("--help").split("Options")[0])) == set(
        [*VERBS, "mcp"]  # That speaks its own protocol.
    )
    desk.story("wait: 1s")
    desk.environment["AFFECT_SERVER"] = daemon.address

    def run(verb, arguments):
        process = desk.start("--json", verb, *arguments)
        out, errors = process.communicate("", timeout=120)
        return process.returncode, json.loads(out), errors

    for verb, (good, bad) in VERBS.items():
        if good is not None:
            status, printed, errors = run(verb, good)
            assert status == 0 and "error" not in printed, errors
        status, printed, errors = run(verb, bad or ["--frob"])
        cause = printed["error"]["message"].splitlines()[0]
        assert status != 0 and cause in errors, verb


WORLD = {"clock": "CLOCK_MANUAL", "characters": {"ann": {}}, "acts": {"jeer": {"effect": -0.5}}}
JEER = {"act": {"act": "jeer", "by": "p1", "to": ["ann"]}}
# For each kind, in an order that works: its fields, and the reply or the refusal that it gets.
REQUESTS = {
    "apply": ({"definition": WORLD}, "applied"),
    "publish": ({"events": [JEER]}, "published"),
    "query": ({"questions": [{"expression": "anger(ann, p1)"}]}, "answers"),
    "list": ({}, "listing"),
    "subscribe": ({"who": ["ann"]}, "update"),
    "watch": ({"expression": "anger(ann) > 0"}, "fired"),
    "overhear": ({}, "overheard"),
    "record": ({}, "recorded"),
    "export_world": ({}, "definition"),
    "digest": ({}, "digest"),
    "history": ({"who": "ann"}, "chronicle"),
    "playback": ({}, "played"),
    "save": ({"piece_bytes": 1}, "save_piece"),
    "download": ({"handle": "none"}, affect.CODE_NOT_FOUND),
    "upload": ({"size": 2}, "uploaded"),
    "restore": ({"data": b"no save"}, affect.CODE_INVALID),
    "rewind": ({"to": {"before": 2}}, "restored"),
    "sync": ({}, "done"),
    "list_worlds": ({}, "worlds"),
    "status": ({}, "health"),
    "backup": ({}, "backup_piece"),
    "cancel": ({"id": 999}, "done"),
    "locate": ({}, affect.CODE_INVALID),
    "list_nodes": ({}, affect.CODE_INVALID),
    "move_world": ({}, affect.CODE_INVALID),
    "drain": ({"node": "a:1"}, affect.CODE_INVALID),
    "transfer": ({"release": 1}, affect.CODE_INVALID),
    "erase_everywhere": ({"names": ["p1"]}, "published"),
    "drop_world": ({}, "done"),
    "list_tokens": ({}, "tokens"),
    "revoke_token": ({"name": "nobody"}, affect.CODE_NOT_FOUND),
    "create_token": ({"name": "root", "role": "ROLE_ADMIN"}, "token"),
}


def over_http(web, kind, fields, reply_kind):
    """The Reply that the response stands for."""
    request = getattr(fill(protocol.Request(), {kind: fields}), kind)
    spans_worlds = kind in ("backup", "drain", "erase_everywhere", "create_token", "revoke_token")
    path = f"/v1/{kind}" if spans_worlds else f"/v1/worlds/w/{kind}"
    with web.open(path, json_format.MessageToDict(request)) as response:
        if response.headers["Content-Type"] == "application/octet-stream":
            return protocol.Reply(backup_piece={"size": len(response.read())})
        is_stream = response.headers["Content-Type"] == "text/event-stream"
        body = next(events(response)) if is_stream else json.load(response)
        is_whole = response.status != 200 or reply_kind == "digest"
        return json_format.ParseDict(body if is_whole else {reply_kind: body}, protocol.Reply())


def test_every_request_gets_the_same_reply_over_tcp_and_http(daemons):
    kinds = {field.name for field in protocol.Request.DESCRIPTOR.oneofs_by_name["kind"].fields}
    assert kinds == {"hello", "part", *REQUESTS}
    client, web = Client(daemons(), greet=False), Web(daemons())
    hello = {"version": 1}
    assert client.ask(hello=hello) == over_http(web, "hello", hello, "welcome").welcome
    for kind, (fields, expected) in REQUESTS.items():
        replies = client.call(**{kind: fields}), over_http(web, kind, fields, expected)
        for reply in replies:
            assert (reply.error.code or reply.WhichOneof("kind")) == expected, (kind, reply)
            reply.id = 0
            for world in reply.worlds.worlds:
                world.history_bytes = world.created_wall_ms = world.course = 0
        if kind not in ("status", "backup", "create_token", "save", "upload"):
            assert replies[0] == replies[1], kind
