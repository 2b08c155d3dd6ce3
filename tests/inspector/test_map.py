"""The map, and a character's ties, readings and concerns."""

import itertools
import math

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

READINGS = ["trust", "respect", "attraction", "attachment", "familiarity"]
PORT = """
world: port
clock: manual
include: standard_acts
gossip: {every: 1h}
groups:
  dockers: {opinions: {dockers: 0.6}, label: the Dockers}
  watch: {opinions: {watch: 0.6, smugglers: -0.5}}
  smugglers: {opinions: {smugglers: 0.6, watch: -0.7, dockers: 0.2}}
characters:
  docker: {groups: dockers, count: DOCKERS, vary: 0.2}
  guard: {groups: watch, count: 20}
  osric: {groups: dockers, label: Foreman Osric, ties: {mara: sibling, pip: child}}
  mara: {opinions: {wren: -0.4}, ties: {pip: kin}}
  pip: {}
  wren: {groups: smugglers, ties: {p1: friend}}
"""


def murder(daemon, dockers):
    daemon.apply(PORT.replace("DOCKERS", str(dockers)))
    daemon.affect(
        "send",
        "{label: Sir Kay, who: p1}",
        "{act: help, by: guard1, to: mara}",
        "{act: murder, by: p1, to: osric, seen_by: [mara, docker1, guard1], id: killing}",
        "{wait: 8h}",
    )
    return daemon


@pytest.fixture
def port(daemon):
    return murder(daemon, 1199)


def number(text):
    return float(text.replace("−", "-"))


def agree(daemon, shown):
    """Each expression has the value that the command gives it, to two decimals."""
    assert shown
    values = daemon.affect("eval", *shown).split()
    assert shown == pytest.approx(dict(zip(shown, map(float, values))), abs=0.00501)


def rows(tab, card):
    """Each row's cells, of which a name is its link's text."""
    tab.find("//td", card)
    return tab.driver.execute_script(
        """return [...arguments[0].querySelectorAll("tbody tr")].map((row) => [...row.cells].map(
            (cell) => (cell.querySelector("a") ?? cell).textContent))""",
        tab.find("", card),
    )


def places(tab):
    tab.find("//*[@class='who']")
    return tab.driver.execute_script(
        """return Object.fromEntries([...document.querySelectorAll(".who")].map((mark) => {
            const {e, f} = mark.transform.baseVal[0].matrix;
            return [mark.querySelector("text").textContent, [e, f]];
        }))"""
    )


def mark(tab, start):
    return tab.find(f"//*[starts-with(@aria-label, '{start}')]", "Map")


def map_agrees(tab, centre):
    pairs = [[centre, *row[:4]] for row in rows(tab, "Around the centre")]
    shown = {}
    for a, b, _, a_of_b, b_of_a in pairs + rows(tab, "Among the others"):
        shown |= {k: number(v) for k, v in [((a, b), a_of_b), ((b, a), b_of_a)] if v != "–"}
    agree(tab.daemon, {f"opinion({a}, {b})": value for (a, b), value in shown.items()})
    arrows = {}
    for arrow in tab.driver.find_elements(By.CSS_SELECTOR, ".map .opinion"):
        a, _, b, value = arrow.get_property("textContent").replace(":", "").split()
        arrows[a, b] = number(value)
        assert ("bad" in arrow.get_dom_attribute("class")) == (number(value) < 0)
    assert arrows == {pair: value for pair, value in shown.items() if value}
    return shown


def test_a_map_has_the_commands_numbers_and_is_walked_by_keyboard(port, tab):
    tab.open("port/character/mara")
    tab.find("//a[@aria-label='Map of mara']").click()
    shown = map_agrees(tab, "mara")
    assert shown["mara", "p1"] < -0.5 and shown["osric", "mara"] > 0.5 and shown["wren", "p1"] > 0.5
    assert ("p1", "mara") not in shown
    tab.sees("osric was mara’s sibling", "Around the centre")
    tab.sees("pip is mara’s kin", "Around the centre")
    tab.sees("Nobody is left out", "Left out")
    kinds = {each.text for each in tab.driver.find_elements(By.CSS_SELECTOR, ".map .kind")}
    assert {"sibling", "kin", "friend"} < kinds and kinds & {"parent · child", "child · parent"}
    assert "dead" in mark(tab, "Centre on osric, Foreman Osric, dead").text

    mark(tab, "Centre on p1, Sir Kay").send_keys(Keys.ENTER)
    tab.sees("wren is p1’s friend", "Around the centre")
    mark(tab, "Open p1").send_keys(Keys.ENTER)
    tab.until(lambda: tab.driver.current_url.endswith("/player/p1"))
    tab.find("//a[@aria-label='Map of p1']")


def test_a_faction_of_1200_shows_its_leaders_and_the_other_factions(port, tab):
    tab.open("port")
    tab.find("//a[@aria-label='Map of dockers']", "Groups").click()
    tab.sees("1,192 of the 1,200 members", "Left out")
    assert rows(tab, "Around the centre")[0][:2] == ["osric", "osric was in dockers"]
    shown = map_agrees(tab, "dockers")
    assert shown["dockers", "p1"] < 0 and shown["smugglers", "watch"] == -0.7
    assert shown["smugglers", "dockers"] == 0.2
    assert min(itertools.starmap(math.dist, itertools.combinations(places(tab).values(), 2))) > 60


def test_in_a_town_of_20000_those_left_out_are_counted_as_the_command_does(daemon, tab):
    murder(daemon, 20000)
    tab.open("port/map/p1")
    shown = map_agrees(tab, "p1")
    listed = daemon.affect("list", "--where", "opinion(self, p1) != 0").splitlines()[1:]
    holders = {line.split()[0] for line in listed}
    drawn = {a for a, b in shown if b == "p1"} & holders
    assert len(holders) > 50 and {"mara", "osric", "docker1"} < drawn
    tab.sees(f"{len(holders - drawn):,} of the {len(holders):,} characters with an opinion of p1")
    tab.open("port/map/docker7")
    tab.sees("of the 20,001 characters with an opinion of docker7")  # The dockers' and Wren's.


def test_names_keep_their_places_and_the_focus_as_others_come(port, tab):
    tab.open("port/map/mara")
    before = places(tab)
    tab.driver.refresh()
    assert places(tab) == before
    tab.driver.execute_script("arguments[0].focus()", mark(tab, "Centre on wren"))
    port.affect("send", "{tie: spouse, who: mara, to: adam}")
    tab.sees("adam is mara’s spouse")
    after = places(tab)
    assert after.pop("adam") and after == before
    assert tab.driver.switch_to.active_element.accessible_name == "Centre on wren"


def test_a_characters_readings_and_concerns_are_the_commands(port, tab):
    tab.open("port/character/mara")
    tab.sees("osric Foreman Osric dead\nwas sibling", "Ties")
    tab.sees("p1 Sir Kay", "Opinions")
    shown = {}
    for row in tab.find("", "Opinions").find_elements(By.CSS_SELECTOR, "a.line"):
        of = row.find_element(By.TAG_NAME, "b").text
        words = row.find_element(By.CLASS_NAME, "readings").text.split()
        told = dict(zip(words[::2], words[1::2]))
        assert told["stage"] == port.affect("eval", f"stage(mara, {of})").strip()
        shown |= {f"{reading}(mara, {of})": number(told[reading]) for reading in READINGS}
        shown[f"opinion(mara, {of})"] = number(row.text.split()[-1])
    agree(port, shown)
    assert len(shown) == 5 * 6 and shown["attachment(mara, osric)"] > 0.5

    tab.find("//a[.//b='p1']", "Opinions").send_keys(Keys.ENTER)
    cause = tab.find("//h3[.='trust']/following-sibling::ul[1]", "Opinions").text.splitlines()
    assert cause[0] in port.affect("why", "mara", "p1") and "murdered" in cause[0]
    assert number(cause[1]) == shown["trust(mara, p1)"] < 0

    weighs = tab.text("What weighs on it").split()
    state = port.affect("show", "mara")
    for axis in ["pleasure", "arousal", "dominance"]:
        shift = weighs[weighs.index(axis) + 1].replace("−", "-")
        assert f"{axis[0].upper()} {shift}" in state.split("concerns add")[1]
    assert "Osric" in weighs


def test_a_cut_list_says_so_and_goes_on(daemon, tab):
    daemon.apply(
        "{world: court, characters: {earl: {opinions: {p1: -0.9}},"
        " serf: {count: 100, ties: {earl: master}}}}"
    )
    tab.open("court/character/earl")
    tab.sees("the 16 closest of 100.", "Ties")
    tab.sees("the 16 strongest of 101.", "Opinions")
    tab.click("Show more", "Ties")
    tab.sees("the 64 closest of 100.", "Ties")
    tab.click("Show more", "Opinions")
    tab.until(lambda: tab.text("Ties").count("servant") == 100)
    assert tab.text("Opinions").count("stage ") == 101 and "These are" not in tab.text()
    tab.open("court/map/earl")
    drawn = sum("servant" in row[1] for row in rows(tab, "Around the centre"))
    tab.sees(f"{100 - drawn} of the 100 ties", "Left out")
    tab.sees(f"{100 - drawn} of the 101 opinions that earl holds", "Left out")


def test_the_dead_are_marked_and_spoken_of_in_the_past(port, tab):
    def after(name, card):
        link = tab.find(f"//a[starts-with(., '{name}')]", card)
        script = "return getComputedStyle(arguments[0], '::after').content"
        return tab.driver.execute_script(script, link)

    tab.open("port/character/osric")
    tab.sees("The dead feel nothing", "Emotions")
    tab.sees("was child", "Ties")
    assert "murdered" in tab.text("Memories") and "remembers" not in tab.text("Memories")
    assert not any(tab.find("", card).is_displayed() for card in ["Mood", "Temper"])
    tab.open("port/player/p1?at=1000")
    tab.until(lambda: "dead" in after("osric", "Think worst of them"))
    tab.click("Back to now")
    tab.until(lambda: "dead" in after("osric", "Think worst of them"))
    assert after("mara", "Think worst of them") == "none"
    port.affect("send", "{revive: osric}")
    tab.until(lambda: after("osric", "Think worst of them") == "none")


def test_odd_names_stay_text_on_a_narrow_map_and_a_misspelt_one_is_told(daemon, tab):
    odd, long = '<img src=x> "a\\\\b"/?#%', "n" * 200
    daemon.apply(
        f"{{world: odd, outputs: {{tie: '1', familiarity: '1'}}, characters: "
        f"{{self: {{ties: {{'{odd}': rival, {long}: master}}}}, '{odd}': {{}}}}}}"
    )
    size = tab.driver.get_window_size()
    tab.driver.set_window_size(380, 800)
    try:
        tab.open("odd/map/self")
        tab.sees(f"{odd} is self’s rival")
        assert tab.driver.execute_script("return document.body.scrollWidth <= innerWidth")
        mark(tab, "Centre on <img").send_keys(Keys.ENTER)
        tab.sees(f"self is {odd}’s rival")
    finally:
        tab.driver.set_window_size(**size)
    tab.open("odd/map/slef")
    tab.sees("No character or group is called “slef”")
