"""A daemon that has had a token stays shut, and a revoked token stays revoked."""

import tarfile

import pytest
from programs import ROOT, affectd
from web import Web


def create(web, name, role="admin", **more):
    secret = web.ask("/v1/create_token", {"name": name, "role": role, **more})["secret"]
    return Web(web.daemon, secret)


def admits(daemon, holder=None):
    with Web(daemon, holder and holder.token).open("/v1/worlds") as response:
        assert response.status in (200, 401)
        return response.status == 200


def back_up(admin, path):
    with admin.open("/v1/backup", {}) as response:
        path.write_bytes(response.read())
    return path


def restore(daemon, backup):
    daemon.stop()
    done = affectd("--data", daemon.data, "--restore", backup, "--overwrite")
    assert done.returncode == 0, done.stderr
    daemon.start()
    return done.stderr


@pytest.fixture
def admin(daemon):
    return create(Web(daemon), "ops")


def test_revoking_the_last_token_shuts_everyone_out_until_the_owner_makes_one(daemon, admin):
    admin.ask("/v1/revoke_token", {"name": "ops"})
    for end in daemon.kill, daemon.stop:
        assert not admits(daemon) and not admits(daemon, admin)
        assert "--create-token" in daemon.run("token", "create", "me", "--role", "admin").stderr
        end()
        daemon.start()
    daemon.stop()
    owner = Web(daemon, affectd("--data", daemon.data, "--create-token", "ops").stdout.strip())
    daemon.start()
    assert [token["name"] for token in owner.ask("/v1/list_tokens")["tokens"]] == ["ops"]
    assert not admits(daemon) and not admits(daemon, admin)


def test_a_restore_takes_back_no_revocation_and_no_newer_token(daemon, admin, tmp_path):
    leaked = create(admin, "game", "game")
    backup = back_up(admin, tmp_path / "backup")
    admin.ask("/v1/revoke_token", {"name": "game"})
    newer = create(admin, "game2", "game")
    restore(daemon, backup)
    assert [admits(daemon, each) for each in (admin, newer, leaked)] == [True, True, False]


def test_a_backup_from_before_the_first_token_opens_nothing(daemon, tmp_path):
    backup = back_up(Web(daemon), tmp_path / "backup")
    create(Web(daemon), "ops").ask("/v1/revoke_token", {"name": "ops"})
    restore(daemon, backup)
    assert not admits(daemon)


def test_a_revocation_outlasts_the_upgrade_of_a_restored_backup(daemon, admin, tmp_path):
    with tarfile.open(ROOT / "tests/faults/format-1-town.tar.xz") as sample:
        sample.extract("backup", tmp_path)
    leaked = create(admin, "leaked", "game")
    newer = back_up(admin, tmp_path / "newer")
    admin.ask("/v1/revoke_token", {"name": "leaked"})
    for backup in tmp_path / "backup", newer:
        restore(daemon, backup)
        assert [admits(daemon, each) for each in (admin, leaked, None)] == [True, False, False]


def test_a_restore_elsewhere_names_the_tokens_that_it_brings(daemons, admin, tmp_path):
    gone = create(admin, "gone", "game")
    admin.ask("/v1/revoke_token", {"name": "gone"})
    other = daemons()
    printed = restore(other, back_up(admin, tmp_path / "backup"))
    assert '"ops"' in printed and "gone" not in printed
    assert [admits(other, each) for each in (admin, gone, None)] == [True, False, False]


def test_a_revocation_does_not_hang_on_the_end_of_a_log(daemon, admin):
    leaked = create(admin, "game", "game")
    admin.ask("/v1/revoke_token", {"name": "game"})
    daemon.kill()
    (daemon.data / "state.db-wal").write_bytes(b"")
    daemon.start()
    assert [admits(daemon, each) for each in (admin, leaked, None)] == [True, False, False]


def test_a_token_for_some_worlds_counts_only_those(admin):
    admin.ask("/v1/worlds/mine/file", {"characters": {"a": {}}})
    admin.ask("/v1/worlds/theirs/file", {"characters": {"b": {}, "c": {}}})
    viewer = create(admin, "eye", "viewer", worlds=["mine"])
    for web, worlds, characters in (viewer, 1, 1), (admin, 2, 3):
        status = web.ask("/v1/status")
        assert (status["worlds"], status["characters"]) == (worlds, str(characters))
        assert f"\naffect_characters {characters}\n" in web.text("/metrics")
