"""The `affect` command against a cluster, and through it the C library."""

import json
import signal
import subprocess
from contextlib import contextmanager

import pytest

from cluster import BIN, ROOT, Cluster, until
from village import large_world

VILLAGE = ROOT / "deploy/scenes/village.yaml"


@pytest.fixture
def village(cluster):
    """The node that has it."""
    cluster.affect("apply", VILLAGE)
    return cluster.owner("village")


def other_than(cluster, *nodes):
    return next(node for node in cluster.running() if node not in nodes)


@contextmanager
def started(node, *arguments):
    """An `affect` that is told of this node alone."""
    command = [BIN / "affect", "--server", node.address, *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, bufsize=1, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_status_move_and_drain_show_where_each_world_is(cluster, village):
    second = other_than(cluster, village)
    cluster.affect("instance", "what-if", "--from", "village", "--with-state", via=second)
    moved = cluster.affect("cluster", "move", "village", second.address)
    assert moved == f"village is on {second.address}"

    nodes, *sections = cluster.affect("cluster", "status").split("\n\n")
    assert [second.address, "up", "1"] in [line.split()[:3] for line in nodes.splitlines()]
    assert sorted(section.split() for section in sections) == sorted(
        [
            ["On", second.address, "village", "6"],
            ["On", village.address, "what-if", "6", "unsaved"],
        ]
    )
    listed = [line.split()[-1] for line in cluster.affect("worlds").splitlines()]
    assert listed == ["NODE", second.address, village.address]

    assert "what-if" in cluster.affect("cluster", "drain", village.address)
    assert "no world remains" in cluster.affect("cluster", "drain", second.address)
    status = json.loads(cluster.affect("cluster", "status", "--json"))
    assert sorted(node["state"] for node in status["nodes"]) == ["draining", "draining", "up"]
    assert status["worlds"][0]["place"]["address"] == other_than(cluster, village, second).address

    for wrong in ["move", "nowhere"], ["move", "village", "127.0.0.1:1"], ["drain", "127.0.0.1:1"]:
        refused = cluster.run("cluster", *wrong)
        assert refused.returncode == 1 and wrong[-1] in refused.stderr


def test_a_single_daemon_and_wrong_usage_are_refused(daemon):
    def run(*arguments):
        command = [BIN / "affect", "--server", daemon.address, "cluster", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    for action in ["status"], ["move", "village"], ["drain", daemon.address]:
        refused = run(*action)
        assert refused.returncode == 1 and "--cluster" in refused.stderr
    for action in ["stats"], ["status", "now"], ["move"], ["move", "village", ""], ["drain"]:
        assert run(*action).returncode == 2


@pytest.mark.parametrize("fate", ["kill", "freeze"])
def test_send_and_watch_follow_a_move_and_a_death(cluster, village, fate):
    """The clock counts the steps. Both commands know only of the node that dies."""
    doomed, ticks = other_than(cluster, village), "{wait: 1ms}\n" * 500
    with started(doomed, "send", "-") as send, started(doomed, "watch", "baker", "--json") as watch:
        assert json.loads(watch.stdout.readline())["snapshot"]
        send.stdin.write(ticks)
        cluster.affect("cluster", "move", "village", doomed.address)
        assert json.loads(watch.stdout.readline())["snapshot"]
        send.stdin.write(ticks)
        getattr(doomed, fate)()
        send.stdin.write(ticks)
        assert json.loads(watch.stdout.readline())["snapshot"]
        _, errors = send.communicate("{tag: GoodEvent, to: baker}\n", timeout=60)
        assert send.returncode == 0, errors
        while (line := json.loads(watch.stdout.readline()))["dominant"] != "joy":
            pass
    assert line["time_ms"] == 1500
    if fate == "freeze":
        doomed.kill()


def test_a_client_that_has_paused_takes_no_node_for_silent(postgres, tmp_path):
    with Cluster(postgres, tmp_path, count=1, lease_ms=2000) as cluster:
        cluster.affect("apply", VILLAGE)
        with started(cluster.nodes[0], "watch", "baker", "--count", 2) as watch:
            watch.stdout.readline()
            watch.send_signal(signal.SIGSTOP)
            with pytest.raises(subprocess.TimeoutExpired):
                watch.wait(2.5)
            watch.send_signal(signal.SIGCONT)
            cluster.affect("send", "{tag: GoodEvent, to: baker}")
            output, errors = watch.communicate(timeout=60)
        assert "joy" in output and not errors


def test_record_backup_and_load_find_their_node(cluster, village, tmp_path):
    away, story = other_than(cluster, village), tmp_path / "story.yaml"
    with started(away, "record", story) as record:
        until(story.exists)
        cluster.affect("send", "{act: steal, by: p1, to: baker}")
        record.send_signal(signal.SIGINT)
        assert "1 event" in record.communicate(timeout=60)[0]
    assert "wrote" in cluster.affect("backup", tmp_path / "all.backup", via=away)

    cluster.affect("cluster", "drain", away.address)  # So the load's world goes elsewhere.
    options = "--characters 30000 --seconds 0.5 --connections 2 --json".split()
    figures = json.loads(cluster.affect("load", *options, via=away))
    idle = json.loads(cluster.affect("status", "--json", via=away))
    assert figures["events"] and figures["daemon_memory_bytes"] > int(idle["memory_bytes"])


def test_every_nodes_certificate_is_checked(postgres, tmp_path, monkeypatch):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=node"
    make += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out node.pem"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    options = ["--tls-certificate", tmp_path / "node.pem", "--tls-key", tmp_path / "key.pem"]
    monkeypatch.setenv("AFFECT_TLS_CA", str(tmp_path / "node.pem"))
    with Cluster(postgres, tmp_path, count=3, options=options) as cluster:
        first, second, misnamed = cluster.nodes
        name = misnamed.address.replace("127.0.0.1", "localhost")
        misnamed.stop()
        misnamed.options += ["--advertise", name]
        misnamed.start()
        cluster.affect("apply", VILLAGE)
        cluster.affect("cluster", "move", "village", second.address)
        cluster.affect("digest", via=first)
        cluster.affect("cluster", "move", "village", name)
        assert "for another name" in cluster.run("digest", via=first).stderr


def test_a_save_of_several_pieces_is_restored_on_one_node(cluster, tmp_path):
    world, save = tmp_path / "large.json", tmp_path / "large.save"
    world.write_text(large_world())
    cluster.affect("apply", world)
    owner = cluster.owner("large")
    cluster.affect("save", save, "--world", "large", via=other_than(cluster, owner))
    cluster.affect("restore", save, "--as", "copy", via=owner)
    cluster.affect("restore", save, "--replace", via=other_than(cluster, owner))
    assert cluster.owner("copy") != owner == cluster.owner("large")
    digests = {cluster.affect("digest", "--world", name) for name in ("large", "copy")}
    assert len(digests) == 1
