"""Runs the players of README.md. AFFECT_SDKS, a list of names, narrows them down."""

import os
import queue
import re
import ssl
import subprocess
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import wire

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-sdk"
SDKS = os.environ.get("AFFECT_SDKS", "python typescript csharp c").split()
PLAYERS = SDKS + ["python-asyncio"] * ("python" in SDKS)
PLAINTEXT = "AFFECT_PLAINTEXT" in os.environ  # For a libaffect that is built without TLS.
PATIENCE = 60  # Seconds.


class Player:
    def __init__(self, sdk, server, certificate, token, give_up_ms, world="sdk", **variables):
        self.world = world
        settings = {"AFFECT_TOKEN": token, "GIVE_UP_MS": str(give_up_ms), "WORLD": world}
        self.process = subprocess.Popen(
            [BUILD / sdk / "player", "play", server, "" if PLAINTEXT else certificate],
            env=os.environ | settings | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.answers, self.outcomes, self.told = queue.Queue(), queue.Queue(), []
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self):
        for line in map(str.strip, self.process.stdout):
            if line.startswith(("reply ", "refused ")):
                self.outcomes.put(line)
            if line.startswith(("state ", "fired ", "reply ", "refused ")):
                self.told.append(line)
            else:
                self.answers.put(line)
        self.answers.put("(it has exited)")

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.answers.get(timeout=PATIENCE)

    def do(self, *lines):
        for line in lines:
            assert self.ask(line) == "ok", line

    def send(self, **request):
        self.do(f"send {wire.encode(**request).hex()}")

    def outcome(self):
        """The next reply to a `send`, or the next refusal's code."""
        word, rest = self.outcomes.get(timeout=PATIENCE).split()
        return wire.protocol.Reply.FromString(bytes.fromhex(rest)) if word == "reply" else rest

    def call(self, **request):
        self.send(**request)
        return self.outcome()

    def refusals(self):
        return [line.split()[1] for line in self.told if line.startswith("refused ")]

    def finish(self):
        self.process.stdin.close()
        assert self.process.wait(PATIENCE) == 0
        self.reader.join()

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def witness(daemon, certificate, token):
    """A connection with TLS that no SDK has touched."""
    with closing(wire.Client(daemon, world="", greet=False)) as client:
        if not PLAINTEXT:
            context = ssl.create_default_context(cafile=certificate)
            client.input.close()
            client.socket = context.wrap_socket(client.socket, server_hostname="localhost")
            client.input = client.socket.makefile("rb")
        client.ask(hello={"version": 1, "token": token})
        yield client


def self_signed(folder, name, host):
    """By the manual's own command, so that every SDK is known to take what that makes."""
    command = re.search(
        r"openssl req (.*\\\n)*.*", (ROOT / "docs/reference/operating/access.md").read_text()
    )[0]
    home = folder / f"{name}-certificate"
    home.mkdir(exist_ok=True)
    command = command.replace("affect.internal", host)
    subprocess.run(command, shell=True, cwd=home, check=True, capture_output=True)
    return home / "chain.pem", home / "key.pem"
