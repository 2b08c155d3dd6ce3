"""What the inspector leans on: searches, feeds and forks."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from programs import ROOT
from web import Web, events

VILLAGE = "/v1/worlds/village"
THEFT = {"act": "steal", "by": "p1", "to": "baker", "seen_by": ["miller", "guard"], "id": "theft"}
CROWD = 30000


@pytest.fixture
def web(daemon):
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    return Web(daemon)


@pytest.fixture
def crowded(web):
    web.ask(f"{VILLAGE}/file?merge=true", {"characters": {"Extra": {"count": CROWD}}})
    return web


def pages(web, **request):
    cursor = "0"
    while cursor:
        page = web.ask(f"{VILLAGE}/list", {"cursor": cursor, **request})
        cursor = page.get("cursor")
        yield page


def found(web, **request):
    return [state for page in pages(web, **request) for state in page.get("characters", [])]


def fork(web, name="copy", **definition):
    request = {"from": "village", "withState": True, "definition": definition}
    return web.ask(f"/v1/worlds/{name}/apply", request)


def states(web, world):
    return web.ask(f"/v1/worlds/{world}/list", {"detail": "full", "toward": "p1", "limit": 6})


def test_a_search_examines_each_character_once_in_slices(crowded):
    searched = list(pages(crowded, search="eXTRA2999"))
    assert len(searched) > 1 and sum(page["examined"] for page in searched) == CROWD + 6
    assert len(found(crowded, search="eXTRA2999")) == 11


def test_characters_are_filtered_and_ranked_by_expressions(crowded):
    crowded.ask(f"{VILLAGE}/steps", [THEFT, {"feel": {"anger": 1}, "to": "Extra29000", "by": "p2"}])
    assert [state["name"] for state in found(crowded, where="anger(self) > 0.99")] == ["Extra29000"]
    worst = found(crowded, rankBy="-opinion(self, other)", toward="p1", group="traders", limit=2)
    assert [state["name"] for state in worst] == ["baker", "miller"]
    assert worst[0]["rank"] == pytest.approx(-worst[0]["opinion"])
    assert (
        "give toward" in crowded.refusal(f"{VILLAGE}/list", {"rankBy": "opinion(self, other)"})[1]
    )
    assert "true or false" in crowded.refusal(f"{VILLAGE}/list", {"where": "anger(self)"})[1]


def test_a_sample_is_spread_over_the_world(crowded):
    [page] = pages(crowded, sample=2000)
    assert 1800 <= page["examined"] == sum(mood["count"] for mood in page["moods"]) <= 2200
    numbers = [int(state["name"][5:]) for state in page["characters"] if state["name"][0] == "E"]
    assert min(numbers) < CROWD * 0.02 and max(numbers) > CROWD * 0.98


def test_groups_are_counted_as_they_are_now(web):
    web.ask(f"{VILLAGE}/steps", [{"join": "watch", "who": "p1"}])
    [answer] = web.ask(f"{VILLAGE}/query", {"questions": [{"groups": True}]})["answers"]
    assert {g["name"]: g["members"] for g in answer["groups"]["groups"]} == {
        "traders": 3,
        "watch": 2,
    }


def test_a_feed_shows_what_concerns_one_name_and_skips_a_flood(web):
    with web.open(f"{VILLAGE}/record?steps=true", {"feed": True, "about": "guard"}) as response:
        feed = events(response)
        assert "definition" not in next(feed)
        cheer = {"tag": "GoodEvent", "to": "watch"}
        web.ask(f"{VILLAGE}/steps", [{"tag": "BadEvent", "to": "mia"}, THEFT, cheer])
        assert next(feed)["steps"] == [THEFT, cheer]
        web.ask(f"{VILLAGE}/steps", [{**cheer, "times": 500}])
        assert len(next(feed)["steps"]) <= 20


def test_a_feed_and_its_history_agree_on_what_concerns_a_name_through_a_deed(web):
    theft = {"act": "steal", "by": "p1", "to": "baker", "seen_by": "miller", "id": "t"}
    later = [{"tell": "t", "by": "miller", "to": "hermit"}, {"retract": "t"}]
    [before] = web.ask("/v1/worlds")["worlds"]
    with web.open(f"{VILLAGE}/record?steps=true", {"feed": True, "about": "baker"}) as response:
        feed = events(response)
        assert next(feed)["command"] == before["command"]
        web.ask(f"{VILLAGE}/steps", [theft, {"wait": "1s"}, *later])
        assert next(feed)["steps"] == [theft]
        heard = next(feed)
    assert (heard["timeMs"], heard["steps"]) == ("1000", later)

    def history(feed):
        entries = web.ask(f"{VILLAGE}/history", {"who": "p1", "feed": feed})["entries"]
        assert {entry["command"] for entry in entries} == {heard["command"]}
        return [entry["kind"] for entry in entries]

    assert history(feed=True) == ["act", "gossip", "retract"]
    assert history(feed=False) == ["act", "retract"]
    assert web.ask("/v1/worlds")["worlds"][0]["course"] == before["course"]
    web.ask(f"{VILLAGE}/rewind?to=0", {})
    assert web.ask("/v1/worlds")["worlds"][0]["course"] != before["course"]


def test_a_fork_has_the_state_and_then_goes_its_own_way(web):
    web.ask(f"{VILLAGE}/steps", [THEFT, {"wait": "5s"}])
    before = web.ask(f"{VILLAGE}/digest")
    assert fork(web)["created"]
    assert states(web, "copy") == states(web, "village")
    web.ask("/v1/worlds/copy/steps", [{"retract": "theft"}])
    assert (
        web.number("copy", "opinion(baker, p1)") == 0 > web.number("village", "opinion(baker, p1)")
    )
    web.daemon.kill()
    web.daemon.start()
    assert [world["name"] for world in web.ask("/v1/worlds")["worlds"]] == ["village"]
    assert web.ask(f"{VILLAGE}/digest") == before


def test_a_refused_fork_leaves_no_world(web):
    request = {"from": "village", "withState": True}
    broken = {**request, "definition": {"outputs": {"price": "1 +"}}}
    assert web.refusal("/v1/worlds/copy/apply", broken)[0] == 400
    assert web.refusal("/v1/worlds/copy/apply", {**request, "from": "town"})[0] == 404
    assert web.refusal("/v1/worlds/copy/apply", {"withState": True})[0] == 400
    assert web.refusal(f"{VILLAGE}/apply", request)[0] == 409
    assert len(web.ask("/v1/worlds")["worlds"]) == 1


def test_forks_are_whole_while_the_world_changes_and_is_checkpointed(crowded):
    def stir(step):
        both = [{"feel": {"joy": step / 40}, "to": name} for name in ("Extra1", f"Extra{CROWD}")]
        crowded.ask(f"{VILLAGE}/steps", both)
        crowded.ask("/v1/sync", {})

    with ThreadPoolExecutor(1) as pool:
        stirred = pool.map(stir, range(1, 9))
        for number in range(4):
            fork(crowded, f"copy{number}")
            assert crowded.number(f"copy{number}", f"joy(Extra1) - joy(Extra{CROWD})") == 0
        list(stirred)
    before = crowded.ask(f"{VILLAGE}/digest")
    crowded.daemon.kill()
    crowded.daemon.start()
    assert crowded.ask(f"{VILLAGE}/digest") == before


def test_a_read_only_daemon_forks_and_changes_no_file(web):
    daemon = web.daemon
    web.ask(f"{VILLAGE}/steps", [THEFT])
    daemon.stop()
    files = {path: path.read_bytes() for path in daemon.data.iterdir()}
    command = daemon.command()
    daemon.command = lambda: [*command, "--read-only"]
    daemon.start()
    assert web.refusal(f"{VILLAGE}/steps", [THEFT])[0] == 403
    fork(web)
    web.ask("/v1/worlds/copy/steps", [{"pardon": "p1"}])
    assert web.number("copy", "opinion(baker, p1)") > web.number("village", "opinion(baker, p1)")
    daemon.stop()
    assert {path: path.read_bytes() for path in daemon.data.iterdir()} == files


def test_a_fork_is_not_the_default_world_and_goes_when_it_is_abandoned(web, eventually):
    fork(web, "kept")
    fork(web, expiresMs=200)
    assert web.ask("/v1/digest") == web.ask(f"{VILLAGE}/digest")
    eventually(lambda: [w["name"] for w in web.ask("/v1/worlds")["worlds"]] == ["kept", "village"])


def test_every_mood_is_counted(web):
    signs = [(p, a, d) for p in (-0.5, 0.5) for a in (-0.5, 0.5) for d in (-0.5, 0.5)]
    for number, point in enumerate(signs):
        name = f"face{number}"
        web.ask(f"{VILLAGE}/steps", [{"spawn": name}, {"mood": point, "to": name}])
    [page] = pages(web, search="face")
    assert [mood["count"] for mood in page["moods"]] == [1] * 8


def test_tuning_a_spawned_character_keeps_the_rest_of_its_spawn(web):
    web.ask(f"{VILLAGE}/steps", [{"spawn": "wolf", "opinions": {"mia": -0.5}, "groups": ["watch"]}])
    web.ask(
        f"{VILLAGE}/file?merge=true", {"characters": {"wolf": {"personality": {"openness": 1}}}}
    )
    [wolf] = found(web, search="wolf", detail="full")
    assert wolf["groups"] == ["watch"] and wolf["personality"]["openness"] == 1
    assert web.number("village", "opinion(wolf, mia)") == pytest.approx(-0.5)
