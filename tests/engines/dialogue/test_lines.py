"""What `affect mcp` makes of lines that no SDK would send."""

import json
import random
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

PING = b'{"jsonrpc": "2.0", "id": "last", "method": "ping"}'
PIN = ["--character", "baker", "--player", "p1"]


def request(method, **params):
    return json.dumps(dict(jsonrpc="2.0", id=1, method=method, params=params)).encode()


def call(tool, **arguments):
    return request("tools/call", name=tool, arguments=arguments)


def replies(daemon, lines, *options):
    """It must still answer after them, to a last line that has no end."""
    command = daemon.affect_command("mcp", *options)
    done = subprocess.run(command, input=b"\r\n".join([*lines, PING]), capture_output=True)
    assert done.returncode == 0, done.stderr
    *found, last = map(json.loads, done.stdout.splitlines())
    assert last == dict(jsonrpc="2.0", id="last", result={})
    return found


def test_a_bad_line_gets_its_error(village):
    stateless = {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}
    table = [
        (b"{", -32700),
        (b"\xff\xfe{}", -32700),
        (b"\0", -32700),
        (b"[" * 100_000, -32700),
        (PING + PING, -32700),
        (b"7", -32600),
        (b"[]", -32600),
        (b"[" + b",".join([PING] * 17) + b"]", -32600),
        (b'{"id": 1, "method": "ping"}', -32600),
        (b'{"jsonrpc": "2.0", "id": null, "method": "ping"}', -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "ping\\u0000x"}', -32600),
        (call("why", who="x" * 300_000), -32600),
        (request("resources/list"), -32601),
        (request("initialize"), -32602),
        (request("tools/call"), -32602),
        (request("tools/call", name="why", arguments=[]), -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "ping", "params": 3}', -32602),
        (request("tools/list", _meta=stateless), -32022),
    ]
    found = replies(village, [line for line, _ in table])
    assert [reply["error"]["code"] for reply in found] == [code for _, code in table]


def test_only_requests_are_answered(village):
    deed = json.loads(call("report_deed", act="steal", by="p1", to=["baker"]))
    del deed["id"]
    unasked = json.dumps(deed).encode()
    lines = [b"", unasked, b"[%s]" % unasked, b'{"jsonrpc": "2.0", "id": 1, "result": {}}']
    [batch] = replies(village, [*lines, b"[%s, %s]" % (unasked, PING)])
    assert [reply["id"] for reply in batch] == ["last"]
    assert village.number("opinion(baker, p1)") == 0


def test_the_version_is_the_clients_or_else_the_newest(village):
    asked = ["2024-11-05", "2025-03-26", "2025-06-18", "1999-01-01"]
    found = replies(village, [request("initialize", protocolVersion=each) for each in asked])
    assert [reply["result"]["protocolVersion"] for reply in found] == [*asked[:3], "2025-11-25"]


def test_bad_arguments_are_named_and_change_nothing(village):
    deed = dict(act="steal", by="p1", to=["baker"])
    table = [
        (call("why"), 'needs "who"'),
        (call("why", who=""), 'needs "who"'),
        (call("why", who=3), "must be a string"),
        (call("why", who="baker\0x"), "must be a string"),
        (call("why", whom="baker"), '"who"'),
        (call("why", who="--help"), "--help"),
        (call("why", who="bakr"), "baker"),
        (call("history", who="baker", since="soon"), "soon"),
        (call("history", who="baker", limit=1.5), "whole number"),
        (call("find_characters", limit=51), "1 to 50"),
        (call("evaluate", expression="joy(baker"), "ends early"),
        (call("report_deed", **deed, intensity=-1), "0 to 1"),
        (call("report_deed", **deed, seen_by="miller"), "a list"),
        (call("report_deed", **deed, alleged=True), "alleged"),
        (call("report_deed", **deed | dict(act="stael")), "steal"),
        (call("try_scene", who="baker", steps=[1]), "objects"),
    ]
    before = village.affect("digest")
    for (line, reason), reply in zip(table, replies(village, [line for line, _ in table])):
        assert reply["result"]["isError"] and reason in reply["result"]["content"][0]["text"], line
    assert village.affect("digest") == before


@pytest.mark.parametrize("options", [[], PIN])
def test_random_arguments_get_short_answers(village, options):
    chance = random.Random(1)
    words = ["baker", "p1", "steal", "insult", "village", "1d", "traders", "joy(baker)", "%s%n"]
    odd = [None, True, -1, 0.5, 1e300, "", "\0", "\x1b[2J\n", "é" * 31, "€" * 9000, "x" + "€" * 99]

    def value(schema):
        if chance.random() < 0.15:
            return chance.choice([*odd, [chance.choice(odd)], {"é" * 40: chance.choice(odd)}])
        if schema["type"] == "array":
            return [value(schema["items"]) for _ in range(chance.randrange(3))]
        if schema["type"] == "object":
            return {key: value({"type": "string"}) for key in ("act", "by", "to")}
        return dict(number=0.5, integer=3, boolean=True).get(schema["type"], chance.choice(words))

    def arguments(schema):
        keys = [key for key in schema["properties"] if chance.random() < 0.25] + schema["required"]
        return {key: value(schema["properties"][key]) for key in keys}

    tools = replies(village, [request("tools/list")], *options)[0]["result"]["tools"]
    lines = [call(tool["name"], **arguments(tool["inputSchema"])) for tool in tools * 40]
    results = [reply["result"] for reply in replies(village, lines, *options)]
    assert len(results) == len(lines) and {each["isError"] for each in results} == {True, False}
    assert all(0 < len(each["content"][0]["text"].encode()) <= 16384 for each in results)
    assert len(json.loads(village.affect("worlds", "--json"))["worlds"]) == 1


def test_reports_share_one_of_the_ids_that_a_world_remembers(village):
    def ids():
        with closing(sqlite3.connect(village.data / "journal.db")) as journal:
            rows = journal.execute("SELECT commands FROM batches").fetchall()
        return {found for (row,) in rows for found in re.findall(rb"[0-9a-f]{32}", row)}

    before = ids()
    replies(village, [call("report_speech", act="greet", intensity=1)] * 5, *PIN)
    assert len(ids() - before) == 1


def test_an_apology_does_not_make_an_insult_impressive(village):
    talk = [call("report_speech", act=act, intensity=1) for act in ("insult", "apologise")]
    reaction = replies(village, talk, *PIN)[-1]["result"]["structuredContent"]["reaction"]
    assert "impressed" not in reaction and "p1" in reaction


def test_it_does_not_start_on_a_wrong_pin(village):
    for options, status, reason in [
        (["--character", "bakr"], 1, "baker"),
        (["--character", ""], 2, "empty"),
        (["--player", "p1"], 2, "--character"),
        (["--character", "baker", "--seen-by", "mia"], 2, "--player"),
    ]:
        done = village.run("mcp", *options, input="")
        assert (done.returncode, done.stdout) == (status, "") and reason in done.stderr
