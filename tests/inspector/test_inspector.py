"""The inspector, in a browser."""

import json
import subprocess

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from cluster import ROOT, Cluster, Postgres

MARKUP = '<img src=x onerror="document.title=1">/?#%'


def number(text):
    return float(text.replace("−", "-"))


def story_passes(tab, path):
    tab.click("Save story")
    tab.until(path.exists)
    assert "1 passed, 0 failed" in tab.daemon.affect("test", path)


def test_a_designer_goes_from_a_search_to_why_to_a_retuned_live_world(village, tab, tmp_path):
    tab.open()
    tab.sees("baker", "Angriest")
    tab.find("//body").send_keys("/")
    tab.driver.switch_to.active_element.send_keys("BAK")
    tab.sees("1 match", "Characters")
    tab.click("baker", "Characters")
    tab.sees("anger toward p1", "Emotions")
    tab.click("p1", "Opinions")
    tab.sees("remembers that p1 stole", "Opinions")

    before, anger = village.affect("digest"), village.number("anger(baker)")
    tab.click("Try in the sandbox")
    tab.click("Fork village")
    assert number(tab.row("anger")[1]) == pytest.approx(anger, abs=0.01)
    tab.click("1h")
    tab.sees("wait 1h", "Scene")
    tab.type("act", "steal", Keys.ENTER)
    tab.sees("steal by p1 to baker", "Scene")
    assert tab.row("anger")[3] == "same"
    tab.type("agreeableness", Keys.HOME)
    tab.until(lambda: tab.row("pleasure")[3] != "same")
    assert number(tab.row("pleasure")[3]) < 0

    story = tmp_path / "a-scene-in-village.yaml"
    story_passes(tab, story)
    story.write_text(story.read_text().replace("agreeableness: -1", "agreeableness: 1"))
    assert village.run("test", story).returncode == 1

    tab.click("Dry run")
    tab.sees("1 character would change")
    assert village.affect("--world", "village", "digest") == before
    tab.click("Apply to village")
    tab.sees("Applied to village")
    tab.click("Discard")
    tab.sees("Fork village")
    tab.until(lambda: "sandbox" not in village.affect("worlds"))
    assert "agreeableness: -1" in village.affect("export")


def test_a_character_follows_events_and_keeps_the_keyboards_place(village, tab):
    tab.open("village/character/baker")
    tab.find("//a[.//b='p1']", "Opinions").send_keys(Keys.ENTER)
    tab.sees("remembers that p1 stole", "Opinions")
    village.affect("send", "{act: rescue, by: p2, to: baker, intensity: 0.2}")
    tab.sees("p2 rescued Tom", "Events")
    tab.sees("gratitude toward p2", "Emotions")
    assert tab.driver.switch_to.active_element.text.startswith("p1")


def test_a_grave_wrong_shows_its_concern_ceiling_and_threat(village, tab):
    village.affect(
        "send",
        "{apply: {acts: {maim: {effect: -1, provokes: danger}}}}",
        "{act: maim, by: p3, to: baker}",
        "{wait: 1d}",
    )
    tab.open("village/character/baker?toward=p3")
    tab.sees("a concern, with", "Emotions")
    tab.sees("p3 maimed Tom, which sets a ceiling", "Opinions")
    tab.find("//h3[.='Threat']", "Opinions")
    tab.sees("concerns −0.")
    tab.sees("This concern lowers the mood")


def test_a_players_page_shows_who_told_whom(village, tab):
    tab.open("village/character/hermit")
    tab.sees("miller → guard → hermit", "Memories")
    tab.open("village/character/p1")
    tab.sees("Remembered by 5 of all 6 characters")
    tab.sees("baker", "Think worst of them")
    tab.click("p1 stole from Tom", "How word spread")
    tab.find(
        "//li[div//a='miller (Edda)']/ul/li[div//a='guard (Wat)']/ul/li[div//a='hermit (Old Crow)']"
    )


def test_a_slider_gives_varied_and_spawned_characters_just_what_it_shows(daemon, tab):
    daemon.apply(
        "{world: w, clock: manual, archetypes: {guard: {vary: 0.4}},"
        " characters: {sentry: {archetype: guard, count: 3}}}"
    )
    daemon.affect("send", "{spawn: recruit, archetype: guard}")
    tab.fork("w/sandbox?who=sentry2")
    tab.type("openness", Keys.END)
    tab.sees("sentry2", "Changes")
    tab.open("w/sandbox?who=recruit")
    tab.sees("recruit was spawned")
    tab.type("openness", Keys.HOME)
    tab.sees("recruit", "Changes")
    tab.click("Dry run")
    tab.click("Apply to w")
    tab.sees("Applied")
    for name, openness in ("sentry2", 1), ("recruit", -1):
        tab.open(f"w/character/{name}")
        tab.sees(f"openness\n{openness:+.2f}".replace("-", "−"), "Personality")
        tab.find("//span[.='guard']")


def test_markup_in_a_name_stays_text(village, tab, tmp_path):
    name = json.dumps(MARKUP)
    tab.open("village")
    tab.sees("live", "Events")
    village.affect("send", f"{{act: steal, by: {name}, to: mia, id: {name}}}")
    tab.click("<img", "Events")
    tab.sees("stole from Mia", "How word spread")
    tab.click("mia", "Think worst of them")
    tab.sees(f"anger toward {MARKUP}", "Emotions")
    assert not tab.driver.find_elements(By.CSS_SELECTOR, "main img")
    tab.click("Try in the sandbox")
    tab.click("Fork")
    tab.type("act", "steal", Keys.ENTER)
    tab.sees(f"steal by {MARKUP}", "Scene")
    story_passes(tab, tmp_path / "a-scene-in-village.yaml")


def test_a_token_is_asked_for_and_stays_out_of_the_link(village, tab):
    village.stop()
    command = village.command()[:3] + ["--create-token", "first"]
    token = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    village.start()
    tab.expected_errors = ["401"]
    tab.open("village/character/baker")
    tab.type("token", "wrong", Keys.ENTER)
    tab.sees("not valid")
    tab.type("token", token, Keys.ENTER)
    tab.sees("anger toward p1", "Emotions")
    assert token not in tab.driver.current_url
    tab.driver.refresh()
    tab.sees("anger toward p1", "Emotions")


def test_a_lost_daemon_is_reported_and_found_again_read_only(village, tab):
    tab.expected_errors = ["net::ERR_", "503", "/history"]  # A read-only daemon has no history.
    tab.open("village/character/baker")
    tab.sees("anger toward p1", "Emotions")
    village.stop()
    tab.sees("Disconnected")
    assert "anger toward p1" in tab.text("Emotions")

    command = village.command()[:-1] + [village.http, "--read-only"]
    village.command = lambda: command
    village.start()
    tab.sees("read-only")
    assert "Disconnected" not in tab.text()
    tab.fork("village/sandbox?who=baker")
    tab.type("neuroticism", Keys.END)
    tab.sees("neuroticism", "Changes")
    tab.sees("This daemon is read-only", "Apply to the live world")


def test_an_empty_daemon_and_a_wrong_link_say_so(daemon, tab):
    tab.open()
    tab.sees("No worlds yet")
    daemon.apply("{world: void}")
    tab.sees("No character matches")
    tab.open("vod")
    tab.sees("There is no world called “vod”")


def test_a_clusters_worlds_link_to_their_nodes_also_after_a_move(tab, tmp_path):
    tab.expected_errors.append("421")
    with Postgres() as postgres, Cluster(postgres, tmp_path, count=2) as cluster:
        for scene in "village", "quarrel":
            cluster.affect("apply", ROOT / f"deploy/scenes/{scene}.yaml")
        here, there = cluster.owner("quarrel"), cluster.owner("village")
        tab.daemon = here
        tab.open()
        tab.find(f"//optgroup[@label='On {there.address}']/option[.='village']")
        Select(tab.find("//select[@id='worlds']")).select_by_value("village")
        tab.click("baker", "Characters")
        tab.sees("mia", "Opinions")
        assert tab.driver.current_url == f"http://{there.http}/#/village/character/baker"

        cluster.affect("cluster", "move", "village", here.address)
        tab.sees("This world has moved")
        tab.click("Open it there")
        tab.sees("mia", "Opinions")
        assert tab.driver.current_url == f"http://{here.http}/#/village/character/baker"

        script = """return import("./common/nodes.js")
            .then((nodes) => nodes.linkAtNode({place: arguments[0]}, "#/"))"""
        assert tab.driver.execute_script(script, {"http": "javascript:alert(1)"}) is None
        tab.driver.get("about:blank")
