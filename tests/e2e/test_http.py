"""The JSON API, its guards and the metrics."""

import json
import re
import signal
import socket
import ssl
import subprocess

import pytest
from google.protobuf import json_format
from programs import ROOT
from web import Web, events
from wire import protocol

VILLAGE = "/v1/worlds/village"
THEFT = {"act": "steal", "by": "p1", "to": "baker", "seen_by": ["miller"], "id": "theft"}


@pytest.fixture
def web(daemon):
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    return Web(daemon)


def test_steps_do_what_they_do_from_the_command(web, daemons):
    steps = [THEFT, {"wait": "1h"}, {"tag": "GoodEvent", "to": "mia", "times": 3, "every": "1s"}]
    assert "refusals" not in web.ask(f"{VILLAGE}/steps", steps)
    other = daemons()
    other.affect("apply", ROOT / "deploy/scenes/village.yaml")
    other.affect("send", *map(json.dumps, steps))
    assert web.ask(f"{VILLAGE}/digest")["digest"] == other.affect("digest")


def test_a_refusal_gives_the_index_of_its_step(web):
    steps = [{"wait": "1s", "times": 4}, {"tag": "GoodEvent", "to": "bakr"}]
    [refusal] = web.ask(f"{VILLAGE}/steps", steps)["refusals"]
    assert refusal["event"] == 1 and 'did you mean "baker"' in refusal["error"]["message"]


def test_protobuf_itself_reads_and_writes_the_same_json(web):
    request = protocol.Request().publish
    request.events.add().act.MergeFrom(
        type(request.events[0].act)(act="steal", by="p😀", to=["mia"])
    )
    request.events.add().wait_ms = 2**33
    request.then.questions.add(why="mia", toward="p😀")
    request.then.variables["x"].number = 0
    request.then.detail = 3
    reply = web.ask(f"{VILLAGE}/publish", json_format.MessageToDict(request))
    published = json_format.ParseDict(reply, protocol.Published())
    assert published.time_ms == 2**33 and published.answers.answers[0].why.state.opinion < 0
    rounded = {"parse_float": lambda text: round(float(text), 5)}
    assert json.loads(json_format.MessageToJson(published), **rounded) == json.loads(
        json.dumps(reply), **rounded
    )


def test_every_request_of_the_protocol_has_a_path(web):
    for field in protocol.Request.DESCRIPTOR.oneofs_by_name["kind"].fields:
        world = "nowhere" if field.name == "drop_world" else "village"
        with web.open(f"/v1/worlds/{world}/{field.name}", {}) as response:
            missing = response.status == 404 and b"no such request" in response.read()
            assert response.status < 500 and missing == (field.name == "part"), field.name


def test_a_resend_with_its_ticket_is_applied_once(web):
    ticket = {"Affect_Client": "script", "Affect_Ticket": 1}
    web.ask(f"{VILLAGE}/steps", [{"wait": "1s"}], **ticket)
    web.daemon.kill()
    web.daemon.start()
    again = web.ask(f"{VILLAGE}/steps", [{"wait": "1s"}], Affect_Age_Ms=50, **ticket)
    assert again["repeated"] and web.ask("/v1/worlds")["worlds"][0]["timeMs"] == "1000"


def test_a_world_file_goes_out_and_comes_back(web):
    text = web.text(f"{VILLAGE}/file")
    assert text.strip() == web.daemon.affect("export")
    changed = ("\ufeff" + text.replace("-0.7", "-0.9")).replace("\n", "\r\n").encode()
    report = web.ask(f"{VILLAGE}/file?dry_run=true", changed, Content_Type="application/yaml")
    assert [change["path"] for change in report["changes"]] == [
        ["characters", "rival", "opinions", "baker"]
    ]
    assert web.text(f"{VILLAGE}/file") == text
    web.ask(f"{VILLAGE}/file?merge=true", {"characters": {"no": {}}})
    assert web.ask("/v1/worlds")["worlds"][0]["characters"] == 7


def test_a_world_file_is_given_as_json_converted_and_previewed(web):
    text, file = web.text(f"{VILLAGE}/file"), web.ask(f"{VILLAGE}/file?json=true")
    assert file == json.loads(web.daemon.affect("--json", "export"))
    assert web.ask("/v1/convert?json=true", text.encode(), Content_Type="application/yaml") == file
    assert web.text("/v1/convert", file) == text
    more = {"gossip": {"every": "1m"}}
    merged = web.ask(f"{VILLAGE}/file?merge=true&dry_run=true&with_file=true", more)["file"]
    assert {"world": "village", **json.loads(merged)} == {**file, **more}
    assert web.text(f"{VILLAGE}/file") == text


@pytest.mark.parametrize(
    "path, body, status, cause",
    [
        ("steps", b"[{", 400, "not JSON, at line 1"),
        ("steps", b"", 400, "empty"),
        ("steps", b"[" * 5000, 400, "depth"),
        ("steps", b'[{"spawn": "\xff"}]', 400, "not JSON"),
        ("steps", b'[{"wait": "1s", "wait": "2s"}]', 400, "duplicate"),
        ("steps", [{"wait": "1s"}, {"tagg": "GoodEvent"}], 400, "step 2"),
        ("steps", [{"wait": "1s", "times": 20000}], 400, "more than 16384 events"),
        ("steps", [{"spawn": "x" * 2**20, "times": 16384}], 400, "MiB of events"),
        ("steps", [{"times": 10**7, "steps": [{"note": "x"}] * 999}], 400, "repeats too much"),
        ("steps?dry_run=true", [{"wait": "1s"}], 400, "URL takes only"),
        ("stepz", [], 404, 'did you mean "steps"'),
        ("publish", None, 405, "use POST"),
        ("publish", [], 400, "must be a JSON object"),
        ("publish", {"event": []}, 400, 'did you mean "events"'),
        ("publish", {"events": {}}, 400, "must be a list"),
        ("publish", {"events": [{"waitMs": -1}]}, 400, "waitMs"),
        ("publish", {"events": [{"waitMs": 1, "remove": "mia"}]}, 400, "keep one"),
        ("query", {"detail": 99}, 400, "detail"),
        ("list", {"limit": 2**32}, 422, "limit"),
        ("watch", {"expression": "anger(bakr) > 0"}, 404, "baker"),
        ("file", {"characters": {}}, 409, "characters: 6"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_told_why_and_changes_nothing(web, path, body, status, cause):
    before = web.ask(f"{VILLAGE}/digest")
    refusal = web.refusal(f"{VILLAGE}/{path}", body)
    assert refusal[0] == status and cause in refusal[1], refusal
    assert web.ask(f"{VILLAGE}/digest") == before


def test_a_large_body_is_refused_before_it_is_sent(web):
    assert web.refusal(f"{VILLAGE}/steps", b"", Content_Length=10**9)[0] == 413


def test_another_site_can_neither_read_nor_change(web):
    before = web.ask(f"{VILLAGE}/digest", Origin=f"http://{web.daemon.http}")
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example:80"},
        {"Sec_Fetch_Site": "same-site"},
    ):
        assert web.refusal(f"{VILLAGE}/steps", [THEFT], **headers)[0] == 403
        assert (
            web.refusal("/v1/worlds", **headers)[0] == web.refusal("/metrics", **headers)[0] == 403
        )
    assert web.refusal(f"{VILLAGE}/steps", [THEFT], Content_Type="text/plain")[0] == 415
    assert web.ask(f"{VILLAGE}/digest", Host="localhost") == before
    with web.open("/chart.js") as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert response.status == 200 and "Access-Control-Allow-Origin" not in response.headers


def test_tokens_and_roles_hold_and_a_revoked_stream_ends(web):
    def token(name, role, by):
        return Web(web.daemon, by.ask("/v1/create_token", {"name": name, "role": role})["secret"])

    admin = token("root", "ROLE_ADMIN", web)
    viewer = token("eye", "viewer", admin)
    assert web.refusal("/v1/worlds")[0] == web.refusal("/metrics")[0] == 401
    assert web.text("/healthz") == "ok\n"
    assert viewer.ask("/v1/hello")["role"] == "ROLE_VIEWER"
    assert viewer.refusal(f"{VILLAGE}/steps", [THEFT])[0] == 403
    assert viewer.refusal(f"{VILLAGE}/record")[0] == 403
    with viewer.open(f"{VILLAGE}/record?feed=true") as response:
        stream = events(response)
        next(stream)
        admin.ask("/v1/revoke_token", {"name": "eye"})
        assert [event["error"]["code"] for event in stream] == ["CODE_DENIED"]


def test_https_uses_the_certificate_and_reads_it_again(daemon, monkeypatch, eventually):
    def certify():
        subprocess.run(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
            " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem".split(),
            cwd=daemon.folder,
            check=True,
            capture_output=True,
        )
        return Web(daemon, tls=ssl.create_default_context(cafile=daemon.folder / "cert.pem"))

    first = certify()
    monkeypatch.setenv("AFFECTD_TLS_CERTIFICATE", str(daemon.folder / "cert.pem"))
    monkeypatch.setenv("AFFECTD_TLS_KEY", str(daemon.folder / "key.pem"))
    daemon.stop()
    daemon.start()
    assert first.ask("/v1/worlds") == {}
    second = certify()
    daemon.process.send_signal(signal.SIGHUP)
    eventually(lambda: "certificate again" in daemon.log.read_text())
    assert second.ask("/v1/worlds") == {}
    with pytest.raises(ssl.SSLError):
        first.ask("/v1/worlds")


def test_a_subscription_streams_until_the_daemon_stops(web):
    with web.open(f"{VILLAGE}/subscribe", {"who": ["baker"], "toward": "p1"}) as response:
        stream = events(response)
        assert next(stream)["snapshotEnd"]
        web.ask(f"{VILLAGE}/steps", [THEFT])
        assert next(stream)["characters"][0]["opinion"] < 0
        web.daemon.stop()


def test_a_stream_whose_reader_has_gone_is_closed(web, eventually):
    with web.open(f"{VILLAGE}/subscribe") as response:
        next(events(response))
        assert web.ask("/v1/status")["connections"] == 2
    eventually(lambda: web.ask("/v1/status")["connections"] == 1)


def test_clients_that_hang_up_early_do_no_harm(web):
    host, port = web.daemon.http.split(":")
    head = f"POST {VILLAGE}/list HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\n"
    request = f"{head}Content-Length: 2\r\n\r\n{{}}".encode()
    for cut in [*range(0, len(request), 7), *[len(request)] * 20]:
        with socket.create_connection((host, port)) as connection:
            connection.sendall(request[:cut])
    assert len(web.ask(f"{VILLAGE}/list")["characters"]) == 6


def test_it_serves_again_after_its_limit_of_connections(web):
    host, port = web.daemon.http.split(":")
    crowd = [socket.create_connection((host, port)) for _ in range(256)]
    for connection in crowd:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b" 200 " in connection.recv(1000)
    web.daemon.process.send_signal(signal.SIGSTOP)  # So that it sees them all end at once.
    for connection in crowd:
        connection.close()
    web.daemon.process.send_signal(signal.SIGCONT)
    assert web.text("/healthz") == "ok\n"


def test_metrics_count_and_satisfy_promtool(web):
    web.ask(f"{VILLAGE}/steps", [THEFT, {"wait": "1s"}, {"remove": "nobody"}])
    text = web.text("/metrics")
    values = dict(re.findall(r"^(\w+) (\S+)$", text, re.M))
    assert [values[f"affect_{name}"] for name in ("events_total", "events_refused_total")] == [
        "2",
        "1",
    ]
    assert values["affect_characters"] == "6" and values["affect_commit_seconds_count"] == "2"
    subprocess.run(["promtool", "check", "metrics"], input=text, text=True, check=True)
