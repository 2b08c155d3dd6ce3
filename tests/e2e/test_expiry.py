"""A saved world is deleted only on purpose: not by a slip, a lesser role, downtime or a restore."""

import signal
import sqlite3
import time
from contextlib import closing

import pytest
from programs import affectd
from rig import Rig
from village import DAY, VILLAGE, deed
from wire import Client, affect, wait

HOUR = DAY // 24
FASTEST = 100_000
REALTIME = "CLOCK_REALTIME_"


def holder(daemon, secret):
    client = Client(daemon, greet=False)
    client.ask(hello={"version": 1, "token": secret})
    return client


class Staff:
    """A client of each role, and the world w."""

    def __init__(self, daemon):
        self.daemon, client = daemon, Client(daemon)
        client.apply(**VILLAGE)
        self.secret = client.ask(create_token={"name": "ops", "role": "ROLE_ADMIN"}).secret
        self.admin = holder(daemon, self.secret)
        self.game, self.designer = self.hire("game"), self.hire("designer")

    def hire(self, role):
        token = self.admin.ask(create_token={"name": role, "role": f"ROLE_{role.upper()}"})
        return holder(self.daemon, token.secret)

    def crash(self):
        self.daemon.kill()
        self.admin = holder(self.daemon.start(), self.secret)


@pytest.fixture
def staff(daemon):
    return Staff(daemon)


def instance(client, name, **definition):
    client.ask(world=name, apply={"from": "w", "definition": definition})


def real_ms_left(world):
    return (world.expires_ms - world.time_ms) / world.scale


def test_a_stray_expires_is_refused(daemon):
    def apply(text, *options):
        return daemon.run("apply", "-", *options, input=f"{{world: w, clock: manual, {text}}}")

    assert "--allow-expiry" in apply("expires: 1h").stderr
    assert apply("seed: 1").returncode == 0
    for options in [], ["--merge"], ["--allow-drop"]:
        assert "--allow-expiry" in apply("expires: 1h", *options).stderr
    assert "expires" in daemon.run("send", "{apply: {expires: 1h}}").stderr
    assert "needs --allow-expiry" in apply("expires: 1h", "--dry-run").stdout
    assert not Client(daemon).worlds()["w"].HasField("expires_ms")

    assert "will be deleted after 1h" in apply("expires: 1h", "--allow-expiry").stdout
    for span, status in ("1h", 0), ("2h", 0), ("90m", 1):
        assert apply(f"expires: {span}").returncode == status
    assert Client(daemon).worlds()["w"].expires_ms == 2 * HOUR
    daemon.apply("{world: dream, saved: false, expires: 1h}")


def test_a_story_and_a_check_take_a_world_that_expires(desk):
    desk.out("test", desk.story("{wait: 1s}", world="{expires: 1h, characters: {ann: {}}}"))
    desk.out("check", desk.write("w.yaml", "expires: 1h"), desk.write("cast.csv", "name\nann\n"))


def test_every_deletion_is_logged_with_its_cause(staff, eventually):
    for name in "dropped", "expired":
        instance(staff.admin, name, expires_ms=HOUR)
    instance(staff.admin, "unsaved", saved=False)
    fork = {"from": "w", "with_state": True, "definition": {"expires_ms": 1}}
    staff.admin.ask(world="fork", apply=fork)
    staff.admin.ask(world="dropped", drop_world={})
    staff.admin.publish(wait(HOUR), world="expired")
    eventually(lambda: set(staff.admin.worlds()) == {"w", "unsaved"})
    staff.daemon.stop()
    for line in (
        '"dropped": it was dropped with the token "ops"',
        '"expired": it has expired',
        '"fork": it has expired',
        '"unsaved": it is not saved',
    ):
        assert staff.daemon.log.read_text().count(f"deleted the world {line}") == 1


@pytest.mark.parametrize("role", ["game", "designer"])
def test_a_lesser_roles_wait_brings_no_expiry_nearer(staff, role):
    instance(staff.admin, "season", expires_ms=90 * DAY)
    client = getattr(staff, role)
    assert client.call(world="season", drop_world={}).error.code == affect.CODE_DENIED
    assert client.publish(wait(90 * DAY), world="season").time_ms == 90 * DAY
    before = staff.admin.digest(world="season")
    staff.crash()
    assert staff.admin.digest(world="season") == before
    staff.admin.publish(wait(90 * DAY - 1), world="season")
    assert "season" in staff.admin.worlds()
    staff.admin.publish(wait(1), world="season")
    assert "season" not in staff.admin.worlds()


def test_a_games_scale_brings_no_expiry_nearer(staff):
    instance(staff.admin, "season", expires_ms=DAY, clock=REALTIME)
    for scale in FASTEST, 1:
        staff.game.publish({"clock": {"scale": scale}}, world="season")
        assert DAY - HOUR < real_ms_left(staff.admin.worlds()["season"]) <= DAY


def test_a_game_ends_its_own_pause_and_not_an_admins(staff):
    instance(staff.admin, "season", expires_ms=DAY, clock=REALTIME)
    pause, resume = ({"clock": {"paused": paused}} for paused in (True, False))
    staff.game.publish(pause, resume, world="season")
    staff.admin.publish(pause, world="season")
    published = staff.game.ask(world="season", publish={"events": [pause, resume]})
    assert [refusal.error.code for refusal in published.refusals] == [affect.CODE_DENIED]


def test_a_designer_dooms_no_saved_world(staff):
    instance(staff.admin, "season", expires_ms=1)
    doom = {"expires_ms": HOUR}
    for world, change in ("w", doom), ("season", {"clock": REALTIME}):
        request = {"definition": change, "merge": True, "allow_expiry": True}
        assert staff.designer.call(world=world, apply=request).error.code == affect.CODE_DENIED
    published = staff.designer.ask(publish={"events": [{"apply": doom}], "allow_expiry": True})
    assert published.refusals[0].error.code == affect.CODE_DENIED
    assert not staff.admin.worlds()["w"].HasField("expires_ms")


def test_a_game_ends_its_own_instances_by_time_and_by_name(staff):
    for name in "timed", "named", "adopted":
        instance(staff.game, name, expires_ms=HOUR)
    staff.crash()
    staff.admin.ask(revoke_token={"name": "game"})
    game = staff.hire("game")
    staff.admin.apply("adopted", **VILLAGE)
    game.publish(wait(HOUR), world="timed")
    game.ask(world="named", drop_world={})
    assert game.call(world="adopted", drop_world={}).error.code == affect.CODE_DENIED
    assert set(game.worlds()) == {"w", "adopted"}


def fast_world(client):
    """It lives more than a day in each second."""
    client.apply(**VILLAGE)
    instance(client, "fast", clock=REALTIME)
    client.publish(deed("steal", "p1", "baker"), {"clock": {"scale": FASTEST}}, world="fast")


def doomed_world(client, real_ms):
    """Returns when it will have expired."""
    instance(client, "brief", clock=REALTIME, expires_ms=real_ms)
    return time.monotonic() + real_ms / 1000


def sleep_until(moment):
    time.sleep(max(0, moment - time.monotonic()) + 0.1)


def assert_reprieved(daemon):
    client = Client(daemon)
    client.publish(wait(1), world="brief")
    world = client.worlds()["brief"]
    assert real_ms_left(world) > 6 * DAY and world.overdue
    assert '"brief" was to expire' in daemon.log.read_text()
    return world.expires_ms


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_downtime_deletes_no_saved_world(daemon, end):
    client = Client(daemon)
    client.apply(**VILLAGE)
    due = doomed_world(client, 3000)
    getattr(daemon, end)()
    sleep_until(due)
    expires_ms = assert_reprieved(daemon.start())
    assert "overdue" in daemon.affect("worlds")
    daemon.kill()
    client = Client(daemon.start())
    assert client.worlds()["brief"].expires_ms == expires_ms
    client.apply("brief", **VILLAGE)
    world = client.worlds()["brief"]
    assert not world.HasField("expires_ms") and not world.overdue


def test_nor_does_a_frozen_daemon(daemon):
    client = Client(daemon)
    client.apply(**VILLAGE)
    due = doomed_world(client, 2000)
    daemon.process.send_signal(signal.SIGSTOP)
    sleep_until(due + 5)
    daemon.process.send_signal(signal.SIGCONT)
    assert_reprieved(daemon)


@pytest.mark.parametrize("way", ["restored", "undated", "read-only"])
def test_a_restored_clock_goes_on_from_the_backup(daemon, tmp_path, way):
    client, backup = Client(daemon), tmp_path / "backup"
    fast_world(client)
    time.sleep(0.3)  # The backup is later than any command.
    due = doomed_world(client, 3000)
    earliest_ms = client.worlds()["fast"].time_ms - (way == "undated") * FASTEST * 300
    daemon.affect("backup", backup)
    latest_ms = client.worlds()["fast"].time_ms
    if way == "undated":  # As the first release made them.
        with closing(sqlite3.connect(backup)) as file:
            file.execute("DROP TABLE IF EXISTS taken")
    if way == "read-only":
        restored = Rig(tmp_path / "restored", "--read-only", data=backup)
    else:
        restored = Rig(tmp_path / "restored")
        assert affectd("--data", restored.data, "--restore", backup).returncode == 0
    sleep_until(due)
    started = time.monotonic()
    with restored:
        client = Client(restored)
        client.digest(world="fast"), client.digest(world="brief")
        worlds = client.worlds()
        served_ms = (time.monotonic() - started) * 1000 + 1
        assert earliest_ms <= worlds["fast"].time_ms <= latest_ms + served_ms * FASTEST
        assert worlds["brief"].overdue
        time.sleep(0.01)
        assert client.worlds()["fast"].time_ms > worlds["fast"].time_ms
        if way != "read-only":
            time_ms = client.publish(wait(1), world="fast").time_ms
            restored.kill()
            assert Client(restored.start()).worlds()["fast"].time_ms > time_ms
