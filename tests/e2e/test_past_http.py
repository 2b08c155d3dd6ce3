"""Saves and history over HTTP."""

import base64
import json
from contextlib import closing

import pytest
import wire
from programs import ROOT
from web import Web, events

VILLAGE = "/v1/worlds/village"
RAW = {"Content_Type": "application/octet-stream"}
OPINION = {"questions": [{"expression": "opinion(baker, p1)"}]}


@pytest.fixture
def web(daemon):
    """A newcomer and a theft at 10 minutes, and it is now an hour later."""
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    web = Web(daemon)
    theft = {"act": "steal", "by": "p1", "to": "baker"}
    web.ask(f"{VILLAGE}/steps", [{"wait": "10m"}, {"spawn": "tinker"}, theft, {"wait": "1h"}])
    return web


def fetch(web, path):
    with web.open(path) as response:
        body = response.read()
        assert response.headers["Content-Type"] == RAW["Content_Type"], body
        return body


def digest(web, world="village", options=""):
    return web.ask(f"/v1/worlds/{world}/digest{options}")["digest"]


def test_a_raw_save_comes_back_under_any_name(web, daemons):
    save, saved = fetch(web, f"{VILLAGE}/save"), digest(web)
    web.ask(f"{VILLAGE}/steps", [{"wait": "1h"}])
    assert web.refusal("/v1/restore", save, **RAW)[0] == 409
    assert web.ask("/v1/restore?replace=true", save, **RAW)["timeMs"] == "4200000"
    assert digest(web) == saved
    assert web.ask("/v1/worlds/twin/restore", save, **RAW)["created"]
    assert web.number("twin", "opinion(baker, p1)") < 0
    assert Web(daemons()).ask("/v1/restore", save, **RAW)["world"] == "village"


def test_a_large_save_travels_raw_and_in_json_pieces(daemon):
    with closing(wire.Client(daemon)) as client:
        client.apply(characters=wire.incompressible_cast(4 << 20), saved=False)
    web = Web(daemon)
    saved, raw = digest(web, "w"), fetch(web, "/v1/worlds/w/save")
    assert len(raw) > 4 << 20
    web.ask("/v1/restore?replace", raw, **RAW)

    first = web.ask("/v1/worlds/w/save", {"pieceBytes": 1000})
    save = base64.b64decode(first["data"])
    while len(save) < int(first["size"]):
        piece = web.ask("/v1/worlds/w/download", {"handle": first["handle"], "offset": len(save)})
        save += base64.b64decode(piece["data"])
    handle, size = "", 2_000_000
    for at in range(0, len(save), size):
        data = (base64.urlsafe_b64encode if at else base64.b64encode)(save[at:][:size]).decode()
        piece = {"handle": handle, "offset": at, "data": data, "size": len(save)}
        handle = web.ask("/v1/worlds/w/upload", piece)["handle"]
    web.ask("/v1/worlds/w/steps", [{"wait": "1s"}])
    web.ask("/v1/worlds/w/restore", {"handle": handle, "replace": True})
    assert digest(web, "w") == saved


def test_reads_and_forks_take_a_time(web):
    def opinion(at):
        return web.ask(f"{VILLAGE}/query?at={at}", OPINION)["answers"][0]["value"]["number"]

    assert opinion("5m") == opinion("-65m") == 0 > opinion("10m") == opinion("-1h")
    assert "tinker" in web.text(f"{VILLAGE}/list") and "tinker" in web.text(f"{VILLAGE}/file?cast")
    assert "tinker" not in web.text(f"{VILLAGE}/list?at=5m")
    assert "tinker" not in web.text(f"{VILLAGE}/file?cast&at=0")
    web.ask("/v1/worlds/then/apply?at=5m", {"from": "village", "withState": True})
    assert web.number("then", "opinion(baker, p1)") == 0
    then = digest(web, options="?at=5m")
    web.ask("/v1/restore?replace", fetch(web, f"{VILLAGE}/save?at=5m"), **RAW)
    assert digest(web) == then


def test_history_and_playback_are_read_by_get_or_post(web):
    chronicle = web.ask(f"{VILLAGE}/history?who=baker&of=p1&since=5m&until=-30m&samples=3")
    span = {"since": {"timeMs": 300_000}, "until": {"agoMs": 1_800_000}}
    assert chronicle == web.ask(
        f"{VILLAGE}/history", {"who": "baker", "of": "p1", "samples": 3, **span}
    )
    assert [entry["act"] for entry in chronicle["entries"]] == ["steal"]
    assert '"steal"' in json.dumps(web.ask(f"{VILLAGE}/playback?since=0")["batches"])


def test_a_stream_goes_on_after_a_rewind_that_is_applied_once(web):
    def names(update):
        assert update["snapshot"] and update["snapshotEnd"]
        return [state["name"] for state in update["characters"]]

    ticket = {"Affect_Client": "script", "Affect_Ticket": 1}
    with web.open(f"{VILLAGE}/subscribe") as response:
        updates = events(response)
        assert "tinker" in names(next(updates))
        assert web.ask(f"{VILLAGE}/rewind?to=-65m", {}, **ticket)["timeMs"] == "300000"
        update = next(updates)
        assert update["startsOver"] and "tinker" not in names(update)
        assert web.ask(f"{VILLAGE}/rewind?to=-65m", {}, Affect_Age_Ms=50, **ticket)
        assert web.ask(f"{VILLAGE}/rewind?undo", {})["timeMs"] == "4200000"
        assert "tinker" in names(next(updates))


def test_a_bad_request_is_told_why_and_changes_nothing(web):
    before, save = digest(web), fetch(web, f"{VILLAGE}/save")
    for path, body, headers, status, cause in [
        ("digest?at=10", None, {}, 400, "at needs a unit"),
        ("digest?at", None, {}, 400, "at has no value"),
        ("steps?at=5m", [{"wait": "1s"}], {}, 400, "at"),
        ("history?woh=baker", None, {}, 400, 'did you mean "who"'),
        ("history?who=%ff", None, {}, 400, "not UTF-8"),
        ("rewind?to=5m", None, {}, 405, "use POST"),
        ("rewind?to=5m&undo", {}, {}, 400, "keep one"),
        ("rewind?to=5m", b"", RAW, 415, "application/json"),
        ("restore", {"data": "AA==AA"}, {}, 400, "base64"),
        ("restore?replace", b"", RAW, 400, "empty"),
        ("restore?replace", save[:-9], RAW, 400, "save"),
        ("restore?replace", b"", RAW | {"Content_Length": 49 << 20}, 413, "upload"),
        ("restore?replace", save, {"Content_Type": "text/plain"}, 415, "octet-stream"),
        ("restore?replace", save, RAW | {"Origin": "http://other.example"}, 403, "another site"),
        ("save", None, {"Sec_Fetch_Site": "cross-site"}, 403, "another site"),
    ]:
        refusal = web.refusal(f"{VILLAGE}/{path}", body, **headers)
        assert refusal[0] == status and cause in refusal[1], (path, refusal)
    assert digest(web) == before
