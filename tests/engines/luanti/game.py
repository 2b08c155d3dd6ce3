"""A real headless Luanti server on loopback, with the mods copied outside the checkout.
LUANTI_SERVER names the program."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from player import Player
from ports import free_port
from programs import ROOT, Daemon

HERE = Path(__file__).parent
OFFLINE = {
    "bind_address": "127.0.0.1",
    "ipv6_server": "false",
    "server_announce": "false",
    "serverlist_url": "",
    "contentdb_url": "",
    "update_information_url": "",
    "update_last_checked": "disabled",
}


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return result


def write_settings(path, settings):
    path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()))


class SteadyDaemon(Daemon):
    """It keeps its HTTP port across restarts."""

    def __init__(self, folder):
        super().__init__(folder)
        self.http = f"127.0.0.1:{free_port()}"

    def command(self):
        return [self.http if word == "127.0.0.1:0" else word for word in super().command()]


class Game:
    """Its game has nothing but air, so the village gets no help from other mods."""

    def __init__(self, folder, url):
        self.folder, self.log = folder, folder / "luanti.log"
        self.world = folder / ".minetest/worlds/myworld"
        self.port, self.process, self.players = free_port(), None, []
        self.settings = OFFLINE | {
            "secure.http_mods": "affect",
            "affect.url": url,
            "name": "admin",
            "mg_name": "singlenode",
            "static_spawnpoint": "0,0,0",
            "max_users": 200,
            "max_packets_per_iteration": 16384,
            "dedicated_server_step": 0.02,
            "active_block_mgmt_interval": 0.2,
            "max_block_send_distance": 2,
            "max_block_generate_distance": 2,
            "time_speed": 0,
            "world_start_time": 12000,
        }
        (self.world / "game/mods").mkdir(parents=True)
        (self.world / "game/game.conf").write_text("title = Plain\n")
        stores = "backend", "player_backend", "auth_backend", "mod_storage_backend"
        write_settings(
            self.world / "world.mt", {"gameid": "plain"} | dict.fromkeys(stores, "sqlite3")
        )
        self.add_mod("driver", (HERE / "driver.lua").read_text())

    def install(self):
        shutil.copytree(ROOT / "clients/luanti", self.world / "worldmods/affectd")
        return self

    def add_mod(self, name, code):
        folder = self.world / "worldmods" / name
        folder.mkdir(parents=True)
        (folder / "mod.conf").write_text(f"name = {name}\ndepends = affect\n")
        (folder / "init.lua").write_text(code)

    def environment(self):
        return {"HOME": str(self.folder), "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}

    def launch(self):
        write_settings(self.folder / "server.conf", self.settings)
        for name in "auth.sqlite", "auth.sqlite-journal", "ask", "answer":
            (self.world / name).unlink(missing_ok=True)
        command = [os.environ["LUANTI_SERVER"], "--world", self.world, "--port", str(self.port)]
        command += ["--config", self.folder / "server.conf", "--logfile", ""]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.environment()
            )

    def start(self):
        self.launch()
        assert self.lua("return true")
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        while self.players:
            self.players.pop().close()

    def lua(self, code):
        """Runs it within a server step. `v` is the village, and `P(name)` a player."""
        answer, draft = self.world / "answer", self.world / "draft"
        draft.write_text(f"local v, P = affect_village, minetest.get_player_by_name\n{code}")
        draft.rename(self.world / "ask")
        until(lambda: answer.exists() or self.process.poll() is not None)
        assert answer.exists(), self.log.read_text()
        result = json.loads(answer.read_text())
        answer.unlink()
        assert result["ok"], result["value"]
        return result.get("value")

    def wait(self, expression, seconds=30):
        return until(lambda: self.lua(f"return {expression}"), seconds)

    def settle(self):
        self.wait("affect.is_connected() and affect.unsent() == 0")

    def join(self, *names):
        new = [Player(self.port, name) for name in names]
        self.players += new
        for name in names:
            self.wait(f"P('{name}') ~= nil")
        return new[0] if len(new) == 1 else new

    def build(self):
        """Around 0,0,0. Nobody strolls, so a test knows who stands where."""
        self.lua("for _, role in ipairs(v.cast) do role.strolls = false end")
        admin = self.join("admin")
        admin.say("/village build")
        self.wait("v.present.guard ~= nil and v.present.baker ~= nil and v.view:get('mia') ~= nil")
        return admin

    def put(self, player, x, z):
        self.lua(f"P('{player.name}'):set_pos(vector.new({x}, -0.5, {z}))")

    def strike(self, player, who, damage=1):
        tool = f"{{full_punch_interval = 1, damage_groups = {{fleshy = {damage}}}}}"
        self.lua(f"v.present.{who}.object:punch(P('{player.name}'), 1, {tool})")

    def price(self, player, who="baker"):
        return self.lua(f"return v.price(v.present.{who}, '{player.name}')")
