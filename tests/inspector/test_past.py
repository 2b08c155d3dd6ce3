"""The time slider, the timeline and the feed."""

import json

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from cluster import ROOT

MINUTE = 60_000
VILLAGE = ROOT / "deploy/scenes/village.yaml"
SCENE = [
    "{wait: 1m}",
    "{act: steal, by: p1, to: baker, seen_by: miller, id: first}",
    "{wait: 4m}",
    "{act: steal, by: p1, to: baker, id: second}",
    "{wait: 5m}",
    "{pardon: p1}",
    "{wait: 5m}",
    "{act: rescue, by: p1, to: baker}",
    "{wait: 1h}",
]


def play(daemon):
    """Two thefts, a pardon and a rescue, an hour ago."""
    daemon.affect("apply", VILLAGE)
    daemon.affect("send", *SCENE)
    return daemon


@pytest.fixture
def scene(daemon):
    return play(daemon)


def curve(tab, name):
    """The points of the plotted line of that name, as (time, value)."""
    script = """return [...document.querySelectorAll('.curves canvas')]
        .flatMap((canvas) => Chart.getChart(canvas)?.data.datasets ?? [])
        .find((set) => set.label === arguments[0])?.data ?? []"""
    return [(p["x"], p["y"]) for p in tab.driver.execute_script(script, name) if p["y"] is not None]


def rows(tab, card):
    script = "return [...arguments[0].querySelectorAll('li')].map((li) => li.innerText)"
    return tab.driver.execute_script(script, tab.find("", card))


def count(tab, text, card="Events"):
    return sum(text in row for row in rows(tab, card))


def spy(tab):
    """Gives the page's requests from now on, as (kind, body)."""
    tab.driver.execute_script(
        """const real = fetch;
        window.asked = [];
        window.fetch = (url, init) => (asked.push([url, init.body]), real(url, init));"""
    )
    return lambda: [
        (url.split("/")[-1], json.loads(body or "{}"))
        for url, body in tab.driver.execute_script("return asked")
    ]


def opinion_at(daemon, moment):
    return float(daemon.affect("eval", "--at", moment, "opinion(baker, p1)"))


def test_an_hour_later_the_plots_have_the_scene_and_lead_to_its_moments(scene, tab):
    tab.open("village/character/baker")
    tab.until(lambda: count(tab, "opinion of p1", "Timeline") == 4)
    tab.until(lambda: len(curve(tab, "opinion of p1")) > 500)
    for minute in 1, 5, 10, 15:
        plotted = [y for x, y in curve(tab, "opinion of p1") if x == minute * MINUTE][-1]
        assert plotted == pytest.approx(opinion_at(scene, f"{minute}m"), abs=1e-4)
    assert max(curve(tab, "gratitude"), key=lambda point: point[1])[0] == 15 * MINUTE
    assert min(y for _, y in curve(tab, "pleasure")) < curve(tab, "pleasure")[0][1]
    assert len(tab.driver.find_elements(By.CSS_SELECTOR, ".marks a[href]")) >= 4
    assert "anger" not in tab.text("Emotions")

    tab.find("//li[contains(., 'stole')]//a[.='5m']", "Timeline").send_keys(Keys.ENTER)
    tab.sees("Showing the past")
    tab.sees("anger toward p1", "Emotions")
    assert tab.driver.switch_to.active_element.text == "5m"
    tab.until(lambda: count(tab, "stole") == 2)
    assert not count(tab, "rescued")
    tab.click("World")
    tab.sees("baker", "Angriest")
    assert tab.driver.current_url.endswith("#/village?at=300000")
    tab.click("Back to now")
    tab.until(lambda: count(tab, "rescued") and "baker" not in tab.text("Angriest"))


def test_the_slider_goes_by_keys_and_typed_times_and_the_past_is_read_once(scene, tab):
    tab.open("village/character/baker")
    tab.until(lambda: curve(tab, "opinion of p1"))
    tab.type("moment", Keys.LEFT, Keys.LEFT, Keys.PAGE_DOWN)
    tab.until(lambda: tab.driver.current_url.endswith(f"at={63 * MINUTE}"))
    assert tab.driver.switch_to.active_element.get_attribute("name") == "moment"
    for typed, complaint in ("soon", "is no time"), ("2h", "goes from 0s to 1h 15m"):
        tab.type("at", Keys.CONTROL, "a", Keys.NULL, typed, Keys.ENTER)
        tab.sees(complaint)

    asked = spy(tab)
    tab.type("at", Keys.CONTROL, "a", Keys.NULL, "-59m 59s 999ms", Keys.ENTER)
    tab.sees("gratitude toward p1", "Emotions")
    assert tab.driver.current_url.endswith(f"at={15 * MINUTE + 1}")
    tab.until(lambda: count(tab, "rescued"))
    assert not [body for _, body in asked() if body.get("samples")]
    asked = spy(tab)
    scene.affect("send", "{wait: 1m}")
    tab.until(lambda: [kind for kind, _ in asked()].count("list_worlds") >= 4)
    assert {kind for kind, _ in asked()} == {"hello", "list_worlds"}

    tab.type("moment", Keys.END)
    tab.until(lambda: "at=" not in tab.driver.current_url)
    tab.find("//*[@name='moment']").click()
    tab.until(lambda: "at=" in tab.driver.current_url)
    assert int(tab.driver.current_url.split("=")[1]) == pytest.approx(38 * MINUTE, abs=MINUTE)
    tab.open("village?at=99999999")
    tab.sees("That time has not come yet")


def test_a_span_is_chosen_typed_or_dragged_and_kept_in_the_link(scene, tab):
    tab.open("village/character/baker")
    Select(tab.find("//select[@name='span']")).select_by_value("5m")
    tab.sees("No event moved baker", "Timeline")
    tab.type("from", "4m")
    tab.type("to", "11m", Keys.ENTER)
    tab.until(lambda: tab.driver.current_url.endswith("from=240000&to=660000"))
    tab.driver.refresh()
    tab.until(lambda: count(tab, "opinion of p1", "Timeline") == 2)

    plot = tab.find("//canvas", "Timeline")
    ActionChains(tab.driver).click_and_hold(plot).move_by_offset(350, 0).release().perform()
    tab.until(lambda: "from=240000" not in tab.driver.current_url)
    tab.until(lambda: count(tab, "opinion of p1", "Timeline") == 1)


def test_only_news_is_fetched_and_a_rewind_leaves_nothing_stale(scene, tab):
    tab.open("village/character/baker?toward=p1")
    tab.until(lambda: count(tab, "opinion of p1", "Timeline") == 4 and count(tab, "rescued"))
    asked = spy(tab)
    scene.affect("send", "{wait: 1m}", "{act: insult, by: p1, to: baker}")
    tab.until(lambda: count(tab, "opinion of p1", "Timeline") == 5)
    starts = {body["since"]["timeMs"] for kind, body in asked() if kind == "history"}
    assert min(starts) == 75 * MINUTE

    with tab.hidden():
        scene.affect("rewind", "--to", "6m", "--yes")
        scene.affect("send", "{wait: 2h}")
    tab.until(lambda: count(tab, "opinion of p1", "Timeline") == 2 and count(tab, "stole") == 2)
    assert not curve(tab, "gratitude") and not count(tab, "rescued") and not count(tab, "insult")
    assert max(y for x, y in curve(tab, "opinion of p1") if x > MINUTE) < 0


def test_the_feed_fills_each_gap_with_every_event_once(scene, tab, network):
    def gift(n):
        scene.affect("send", f"{{act: help, by: p1, to: guard, times: {n}}}")

    def has(n):
        tab.until(lambda: count(tab, "helped") == n and not count(tab, "“help”"))

    tab.expected_errors.append("503")
    tab.open("village/player/p1")
    tab.until(lambda: count(tab, "stole") == 2)
    gift(1)
    has(1)
    with tab.hidden():
        gift(30)
    has(31)
    network.drop()
    gift(2)
    tab.sees("reconnecting", "Events")
    network.mend()
    has(33)
    scene.kill()
    scene.start()
    gift(3)
    has(36)
    assert len(rows(tab, "Events")) == 40

    scene.affect("send", "{wait: 1s}", "{act: help, by: p1, to: guard, times: 150}")
    tab.sees("90 earlier events are not shown", "Events")
    tab.click("Show earlier events")
    has(186)


def test_the_feed_has_what_concerns_a_name_only_through_a_deed(scene, tab):
    scene.affect("send", "{tell: first, by: miller, to: hermit}", "{retract: second}")
    for link in "", "/player/p1", "/character/baker":
        tab.open("village" + link)
        tab.until(lambda: count(tab, "told") == count(tab, "retracted") == 1)
        assert count(tab, "pardoned") == 1
        assert "Nothing has happened" not in tab.text("Events")


def test_without_a_history_the_page_says_why_and_shows_what_it_sees(daemons, tab):
    tab.daemon = daemon = play(daemons("--history", "off"))
    tab.open("village/character/baker?toward=p1")
    tab.sees("--history off", "Timeline")
    tab.sees("Nothing has happened since this page began to listen", "Events")
    tab.until(lambda: curve(tab, "opinion of p1"))
    assert not tab.find("//*[@name='moment']").is_displayed()
    daemon.affect(
        "send",
        "{tell: first, by: miller, to: hermit}",
        "{wait: 1m}",
        "{act: insult, by: p2, to: baker, seen_by: mia}",
        "{pardon: p1, for: steal}",
        "{retract: second}",
    )
    tab.until(lambda: len(rows(tab, "Events")) == 4)
    assert [" ".join(row.split()) for row in rows(tab, "Events")] == [
        "The deed “second” was taken back. 1h 16m",
        "p1 was pardoned for “steal”. 1h 16m",
        "p2 did “insult” to baker (seen by mia). 1h 16m",
        "miller told hermit of “first”. 1h 15m",
    ]
    tab.until(lambda: curve(tab, "opinion of p1")[-1][0] == 76 * MINUTE)
    assert curve(tab, "opinion of p1")[0][0] == 75 * MINUTE and curve(tab, "anger")[-1][1] > 0

    with tab.hidden():
        daemon.affect("send", "{act: help, by: p1, to: baker}")
    tab.sees("may have missed events", "Events")
    tab.open("village?at=0")
    tab.sees("That moment cannot be shown")
