"""Every verb obeys each of the common options, or refuses it."""

import json
import re

import pytest
from ports import free_port
from programs import ROOT

WORLD = "acts: {hit: {effect: -0.5}}\ndecisions: {d: {a: [{value: 1}]}}\ncharacters: {ann: {}}"
ALMA = [ROOT / "tests/alma/computation.xml", ROOT / "tests/alma/definition.xml"]
CONNECTION = [["--server", "127.0.0.1:1"], ["--tls"], ["--tls-ca", "ca.pem"], ["--allow-plaintext"]]

IN_A_WORLD = {
    "apply": ["w.yaml"],
    "export": [],
    "send": ["{wait: 1s}"],
    "eval": ["1"],
    "show": ["ann"],
    "why": ["ann"],
    "memories": ["ann"],
    "reputation": ["ann"],
    "associate": ["ann"],
    "choose": ["ann", "d"],
    "describe": ["ann"],
    "acts": ["hit"],
    "list": [],
    "watch": ["--count", "1"],
    "digest": [],
    "history": ["ann"],
    "save": ["out.save"],
    "restore": ["w.save", "--as", "again"],
    "rewind": ["--to", "0", "--yes"],
    "erase": ["p1"],
    "mcp": [],
    "record": ["out.yaml", "--seconds", "0.1"],
}
ON_THE_DAEMON = {
    "worlds": [],
    "instance": ["copy", "--from", "w"],
    "drop": ["w", "--yes"],
    "sync": [],
    "load": ["--characters", "10", "--seconds", "0.1", "--connections", "1"],
    "status": [],
    "backup": ["out.backup"],
    "token": ["list"],
    "cluster": ["status"],
}
NAMING_A_WORLD = {"check": ["w.yaml"], "import": ["alma", *ALMA]}
OFFLINE = {
    "test": ["scene.yaml"],
    "trace": ["scene.yaml", "--until", "1s"],
    "replay": ["scene.yaml", "--against", "w.yaml"],
}
VERBS = IN_A_WORLD | ON_THE_DAEMON | NAMING_A_WORLD | OFFLINE


@pytest.fixture
def run(desk, daemon):
    def command(verb, *options, status=0):
        return desk.run(verb, *VERBS[verb], *options, status=status)

    desk.environment["AFFECT_SERVER"] = daemon.address
    desk.story("{wait: 1s}")
    desk.run("apply", desk.write("w.yaml", WORLD))
    desk.run("save", "w.save")
    return command


def test_the_table_has_every_verb(desk):
    assert set(re.findall(r"(?m)^  ([a-z]+) +\w", desk.out("--help"))) == set(VERBS)


@pytest.mark.parametrize("verb", VERBS)
def test_world_is_obeyed_or_refused(run, desk, verb):
    if verb in IN_A_WORLD or verb in NAMING_A_WORLD:
        name = "x" * 300
        if verb == "import":
            assert name in run(verb, "--world", name)[0]
        else:
            run(verb, "--world", name, status=1)
        run(verb, "--world", "w")
    elif verb == "sync":
        assert run(verb, "--world", "w") == run(verb)
    else:
        assert f"{verb} takes no --world" in run(verb, "--world", "w", status=2)[1]
        assert verb == "replay" or "--world NAME" not in desk.out(verb, "--help")
        assert not (desk.folder / "out.backup").exists()


@pytest.mark.parametrize("verb", VERBS)
def test_the_way_to_the_daemon_is_obeyed_or_refused(run, verb):
    if verb in ("test", "trace"):
        for option in CONNECTION:
            assert f"{verb} takes no {option[0]}," in run(verb, *option, status=2)[1]
    elif verb in NAMING_A_WORLD or verb in OFFLINE:
        assert run(verb, "--server", "127.0.0.1:1")[0] == run(verb)[0]
    else:
        nowhere = f"127.0.0.1:{free_port()}"
        assert nowhere in run(verb, "--server", nowhere, status=1)[1]
        assert "ca.pem" in run(verb, "--tls-ca", "ca.pem", status=1)[1]


@pytest.mark.parametrize("verb", VERBS)
def test_json_is_obeyed_and_an_idle_variable_does_no_harm(run, desk, verb):
    if verb in ON_THE_DAEMON or verb in OFFLINE:
        desk.environment["AFFECT_WORLD"] = "x" * 300
    if verb in NAMING_A_WORLD or verb in OFFLINE:
        desk.environment |= {"AFFECT_SERVER": "no address", "AFFECT_TLS": "true"}
    out, errors = run(verb, "--json", status=1 if verb == "cluster" else 0)
    assert "xxx" not in errors
    lines = [json.loads(text) for text in ([out] if verb == "list" else out.splitlines())]
    assert lines or verb == "mcp"  # It answers only what it is asked.


def test_a_world_that_is_given_is_never_passed_over(daemon, monkeypatch):
    daemon.apply("{world: v, characters: {ann: {}}}")
    daemon.affect("sync", "--world", "v")
    missing = daemon.run("sync", "--world", "nosuch")
    assert missing.returncode == 1 and '"nosuch"' in missing.stderr
    monkeypatch.setenv("AFFECT_WORLD", "v")
    assert "not both" in daemon.run("erase", "ann", "--world", "v", "--all-worlds").stderr
    assert "1 character" in daemon.affect("erase", "ann", "--all-worlds")
