"""The JSON API, as a plain HTTP client meets it."""

import http.client
import json
from contextlib import closing, contextmanager


class Web:
    def __init__(self, daemon, token=None, tls=None):
        self.daemon, self.token, self.tls = daemon, token, tls

    @contextmanager
    def open(self, path, body=None, method=None, **headers):
        """A body that is not bytes goes as JSON; an underscore in a header's name is a hyphen."""
        headers = {"Content-Type": "application/json"} | {
            name.replace("_", "-"): str(value) for name, value in headers.items()
        }
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = (
            http.client.HTTPSConnection(self.daemon.http, timeout=60, context=self.tls)
            if self.tls
            else http.client.HTTPConnection(self.daemon.http, timeout=60)
        )
        with closing(connection):
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            with connection.getresponse() as response:
                yield response

    def text(self, path, body=None, **headers):
        with self.open(path, body, **headers) as response:
            text = response.read().decode()
            assert response.status == 200, text
            return text

    def ask(self, path, body=None, **headers):
        return json.loads(self.text(path, body, **headers))

    def refusal(self, path, body=None, **headers):
        with self.open(path, body, **headers) as response:
            return response.status, json.load(response)["error"]["message"]

    def number(self, world, expression):
        answers = self.ask(f"/v1/worlds/{world}/query", {"questions": [{"expression": expression}]})
        return answers["answers"][0]["value"]["number"]


def events(response):
    """The data of each server-sent event."""
    assert response.status == 200, response.read()
    assert response.headers["Content-Type"] == "text/event-stream"
    return (json.loads(line[5:]) for line in response if line.startswith(b"data:"))


class Poll:
    """A long poll's client. It keeps the cursor."""

    def __init__(self, web, streams, world="village", **fields):
        self.web, self.path = web, f"/v1/worlds/{world}/poll"
        self.body = {"streams": streams, **fields}

    def peek(self, wait_ms=20000):
        """A request whose response is lost."""
        return self.web.ask(self.path, {**self.body, "wait_ms": wait_ms})

    def next(self, wait_ms=20000):
        reply = self.peek(wait_ms)
        self.body["cursor"] = reply["cursor"]
        return reply.get("messages", [])

    def drain(self, quiet_ms=100):
        """All messages until there is a pause."""
        return [message for batch in iter(lambda: self.next(quiet_ms), []) for message in batch]

    def refusal(self):
        return self.web.refusal(self.path, self.body)


def started(messages):
    """The streams that start over in these messages of a long poll."""
    kinds = ("update", "fired", "overheard")
    return sorted(
        m["stream"] for m in messages if any(m.get(kind, {}).get("startsOver") for kind in kinds)
    )
