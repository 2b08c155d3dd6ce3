"""What a scene needs of HTTP: steps as YAML, and forks of a save or of the definition alone."""

import pytest
from programs import ROOT
from web import Web

VILLAGE = "/v1/worlds/village"
YAML = {"Content_Type": "application/yaml"}
FORK = {"from": "village", "withState": True}
THEFT = {"act": "steal", "by": "p1", "to": "baker"}


@pytest.fixture
def web(daemon):
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    web = Web(daemon)
    web.ask(f"{VILLAGE}/steps", b"- {act: steal, by: p1, to: baker}\n- wait: 1m", **YAML)
    return web


def digest(web, world):
    return web.ask(f"/v1/worlds/{world}/digest")["digest"]


def test_steps_are_read_as_yaml_and_can_be_only_checked(web):
    before = digest(web, "village")
    checked = web.ask(f"{VILLAGE}/steps?check=true", b"{wait: 1s, times: 3}", **YAML)
    assert checked == {"steps": [{"wait": "1s", "times": 3}]}
    status, error = web.refusal(f"{VILLAGE}/steps", b"- wait: 1s\n- wiat: 1s", **YAML)
    assert status == 400 and "line 2, column 3" in str(error)
    assert digest(web, "village") == before
    batches = web.ask(f"{VILLAGE}/playback?steps=true&since=beginning")["batches"]
    assert [step for batch in batches for step in batch["steps"]] == [THEFT, {"wait": "1m"}]


def test_a_fork_is_made_from_a_save_without_the_names_erased_since(web, daemon):
    web.ask("/v1/worlds/then/apply", FORK)
    save = web.ask("/v1/worlds/then/save", {})["data"]
    web.ask(f"{VILLAGE}/steps", [{"wait": "1h"}])
    web.ask("/v1/worlds/again/apply", {**FORK, "save": save})
    assert digest(web, "again") == digest(web, "then")
    assert daemon.number("opinion(baker, p1)") < 0  # The village is still the default world.

    web.ask(f"{VILLAGE}/steps", [{"erase": "p1"}])
    web.ask("/v1/worlds/later/apply", {**FORK, "save": save})
    assert web.number("later", "opinion(baker, p1)") == 0
    for path, body in [
        ("apply", {**FORK, "save": save[:80]}),
        ("apply", {**FORK, "save": "AAAA"}),
        ("apply?at=0s", {**FORK, "save": save}),
        ("apply", {"from": "village", "save": save}),
    ]:
        assert web.refusal(f"/v1/worlds/bad/{path}", body)[0] == 400
    assert "bad" not in daemon.affect("worlds")


def test_a_fork_afresh_has_only_the_definition(web, daemon):
    web.ask("/v1/worlds/fresh/apply", {**FORK, "afresh": True})
    web.ask("/v1/worlds/first/apply?at=beginning", FORK)
    assert digest(web, "fresh") == digest(web, "first")
    assert web.number("fresh", "opinion(baker, p1)") == 0 > daemon.number("opinion(baker, p1)")
