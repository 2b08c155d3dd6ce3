"""The client mod: no deed is lost or doubled, whichever side is killed."""

import http.server
import random
import shutil
import signal
import threading
import time

import pytest
from game import until
from web import Web

WORLD = "/v1/worlds/luanti-myworld"


def send(game, first, count):
    game.lua(
        f"""for n = {first}, {first + count - 1} do
            affect.send({{act = "greet", by = "p" .. n, to = "baker"}})
        end"""
    )


def applied(daemon):
    """The actor of each greeting in the daemon's own history."""
    actors, cursor = [], None
    while cursor != "":
        page = Web(daemon).ask(f"{WORLD}/playback", {"cursor": cursor})
        events = [event for batch in page.get("batches", []) for event in batch.get("events", [])]
        actors += [event["act"]["by"] for event in events if "act" in event]
        cursor = page.get("cursor", "")
    return actors


def first(count):
    return [f"p{n}" for n in range(count)]


@pytest.mark.short
def test_deeds_outlast_a_kill_of_either_side(game, daemon):
    game.settle()
    daemon.process.send_signal(signal.SIGSTOP)
    send(game, 0, 3)
    until(lambda: "ticket" in (game.world / "affect_backlog.txt").read_text())
    time.sleep(0.3)
    send(game, 3, 2)
    game.kill()
    daemon.process.send_signal(signal.SIGCONT)
    daemon.kill()
    game.start()
    send(game, 5, 2)
    daemon.start()
    game.settle()
    assert applied(daemon) == first(7)


def test_a_deed_whose_answer_was_lost_is_not_doubled(game, daemon):
    game.settle()
    daemon.process.send_signal(signal.SIGSTOP)
    send(game, 0, 3)
    time.sleep(1)
    game.process.send_signal(signal.SIGSTOP)
    daemon.process.send_signal(signal.SIGCONT)
    until(lambda: applied(daemon) == first(3))
    game.kill()
    daemon.kill()
    daemon.start()
    assert "done 3" not in (game.world / "affect_backlog.txt").read_text()
    game.start()
    send(game, 3, 1)
    game.settle()
    assert applied(daemon) == first(4)


def test_kills_at_random_moments(game, daemon):
    dice, sent = random.Random(1), 0
    for _ in range(20):
        for _ in range(dice.randint(1, 4)):
            send(game, sent, count := dice.randint(1, 150))
            sent += count
        time.sleep(dice.random() * 0.15)
        victim = dice.choice([game, daemon])
        victim.kill()
        victim.start()
    game.settle()
    assert applied(daemon) == first(sent)


def test_a_frozen_daemon_holds_up_no_step(game, daemon):
    player = game.build()
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        began = time.monotonic()
        for n in range(10):
            send(game, n, 1)
            game.lua("affect.describe('baker', nil, print)")
        assert game.price(player) == 10 and time.monotonic() - began < 5
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    game.settle()
    assert applied(daemon) == first(10)


def test_a_bad_step_is_logged_and_spares_the_others(game, daemon):
    game.lua(
        r"""affect.send({act = "greet", by = "p0", to = "baker"})
        affect.send({akt = "greet"})
        affect.send({})
        affect.send({act = "gret", by = "x", to = "baker"})
        affect.send({act = "greet", by = "p1", to = "baker", with = "é\n\"\255"})"""
    )
    game.settle()
    assert applied(daemon)[0] == "p0" and applied(daemon)[-1] == "p1"
    assert 'refused {"akt"' in game.log.read_text() and "gret" in game.log.read_text()


def test_a_damaged_backlog_gives_what_it_can(bare_game, daemon):
    step = 'step {{"act":"greet","by":"p{}","to":"baker"}}'.format
    text = f"\ufeff{step(0)}\r\n\0\0\ndone x\nticket a\nstep {{\n{step(1)}\n{step(2)[:-5]}"
    (bare_game.world / "affect_backlog.txt").write_text(text, "utf-8")
    bare_game.install().start().settle()
    assert applied(daemon) == first(2)


def test_the_view_follows_a_rewind_and_a_lost_world(game, daemon):
    player = game.build()
    insult = "affect.send({act = 'insult', by = affect.player('admin'), to = 'baker'})"

    def lose_world():
        daemon.kill()
        shutil.rmtree(daemon.data)
        daemon.start()

    def rewind():
        Web(daemon).ask(f"{WORLD}/rewind?to=beginning", {})

    for undo in rewind, lose_world:
        game.lua(insult)
        until(lambda: game.price(player) != 10)
        undo()
        until(lambda: game.price(player) == 10)
    game.lua(insult)
    until(lambda: game.price(player) != 10)


def test_a_refused_stream_waits_while_the_others_go_on(game, daemon):
    player = game.build()
    game.lua("rawset(_G, 'early', affect.view('early', {who = {'newcomer'}}))")
    until(lambda: 'the stream "early"' in game.log.read_text())
    game.lua("affect.send({act = 'insult', by = affect.player('admin'), to = 'baker'})")
    until(lambda: game.price(player) != 10)
    Web(daemon).ask(f"{WORLD}/steps", [{"spawn": "newcomer"}])
    until(lambda: game.lua("return early:get('newcomer') ~= nil"))


def test_a_game_token_plays_a_world_that_someone_else_has_applied(bare_game, daemon):
    game = bare_game.install()
    game.start().settle()
    game.kill()
    (game.world / "mod_storage.sqlite").unlink(missing_ok=True)
    admin = Web(daemon).ask("/v1/create_token", {"name": "ops", "role": "admin"})["secret"]
    token = Web(daemon, admin).ask("/v1/create_token", {"name": "g", "role": "game"})["secret"]
    game.start()
    send(game, 0, 1)
    until(lambda: "needs a token" in game.log.read_text())
    game.kill()
    game.settings["affect.token"] = token
    game.start().settle()
    assert Web(daemon, admin).number("luanti-myworld", "opinion(baker, p0)") > 0
    assert token not in game.log.read_text()


def test_it_tries_each_address_and_follows_a_node_that_points_to_the_owner(bare_game, daemon):
    class Node(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(421)
            self.end_headers()
            place = f'{{"http": "http://{daemon.http}"}}'
            self.wfile.write(f'{{"error": {{"message": "moved", "place": {place}}}}}'.encode())

    class Broken(http.server.BaseHTTPRequestHandler):
        """It answers each POST with an error page."""

    servers = [http.server.HTTPServer(("127.0.0.1", 0), kind) for kind in (Broken, Node)]
    for server in servers:
        threading.Thread(target=server.serve_forever, daemon=True).start()
    urls = ", ".join(f"http://127.0.0.1:{server.server_port}" for server in servers)
    bare_game.settings["affect.url"] = urls
    send(bare_game.install().start(), 0, 1)
    bare_game.settle()
    for server in servers:
        server.shutdown()
    assert applied(daemon) == first(1)


def test_it_says_what_setting_it_lacks(bare_game):
    del bare_game.settings["secure.http_mods"]
    bare_game.install().launch()
    assert bare_game.process.wait(30) and "secure.http_mods = affect" in bare_game.log.read_text()
