"""Two players in clients/examples/village, which runs on the installed Python SDK."""

import re
import socket
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "clients" / "examples" / "village"


class Visitor:
    def __init__(self, port):
        with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
            self.stream = connection.makefile("rwb")

    def type(self, line):
        self.stream.write(f"{line}\r\n".encode())
        self.stream.flush()
        return self

    def read(self, pattern):
        """Skips to the first line that matches."""
        for line in self.stream:
            if found := re.search(pattern, line.decode()):
                return found
        pytest.fail(f"the game hung up before {pattern}")

    def price(self):
        return int(self.read(r"costs you (\d+)")[1])


@pytest.fixture
def port(daemon):
    daemon.affect("apply", GAME / "elmstead.yaml")
    python = ROOT / "build-sdk" / "python" / "venv" / "bin" / "python"
    options = ["--server", daemon.address, "--port", "0", "--gossip", "0.1"]
    with subprocess.Popen([python, GAME / "village.py", *options], stdout=subprocess.PIPE) as game:
        try:
            yield int(game.stdout.readline().split()[-1])
        finally:
            game.terminate()


def test_villagers_treat_each_player_by_what_they_saw_and_heard(port):
    thief, friend = Visitor(port), Visitor(port)
    name = 'Zoë") or (1'  # It would break an expression that it was pasted into.
    thief.type("\x1b[2J").read("printable letters")
    thief.type("marta").read("taken")
    thief.type(name).read("You have 50 coins")
    friend.type("Kim").read("You have 50 coins")
    thief.type("say hi \x1b[2J\x9b")
    assert friend.read("says: (.*)\r")[1] == "hi ?[2J?"

    assert thief.type("gate").read('Brann: "(.*?),')[1] == "Good day"
    assert thief.type("shop").price() == friend.type("shop").price() == 10
    thief.type("steal")
    friend.read(re.escape(f"{name} steals from Marta"))
    assert thief.type("shop").read('Marta: "(.*), Zoë')[1] == "Oh, it's you"
    assert thief.price() > 10
    assert friend.type("gift").type("shop").read('Marta: "(.*), Kim')[1].startswith("Welcome")
    assert friend.price() < 10

    # Brann saw nothing: he attacks once Marta has told him, and from then on at sight.
    thief.type("gate").read("Brann attacks")
    thief.type("gate").read("Brann attacks")
    friend.type("gate").read('Brann: ".*, Kim')
    friend.type("insult").type("ask").read("Brann remembers .*insult")
    friend.type("x" * 2000).read("too long")
