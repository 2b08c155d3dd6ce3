"""A cluster that has had a token stays shut."""

from programs import affectd
from web import Web


def status(node, secret=None):
    with Web(node, secret).open("/v1/worlds") as response:
        return response.status


def test_the_last_revocation_outlasts_a_restart_and_a_restore(cluster, tmp_path):
    first, backup = cluster.nodes[0], tmp_path / "backup"
    old = Web(first).ask("/v1/create_token", {"name": "ops", "role": "admin"})["secret"]
    with Web(first, old).open("/v1/backup", {}) as response:
        backup.write_bytes(response.read())
    Web(first, old).ask("/v1/revoke_token", {"name": "ops"})
    assert {status(node, secret) for node in cluster.nodes for secret in (None, old)} == {401}
    assert affectd("--cluster", cluster.url, "--restore", backup).returncode == 0
    for node in cluster.nodes:
        node.stop()
    assert affectd("--cluster", cluster.url, "--restore", backup, "--overwrite").returncode == 0
    first.start()
    assert status(first) == status(first, old) == 401
    first.stop()
    new = affectd("--cluster", cluster.url, "--create-token", "ops").stdout.strip()
    first.start()
    assert [status(first, secret) for secret in (new, old, None)] == [200, 401, 401]
