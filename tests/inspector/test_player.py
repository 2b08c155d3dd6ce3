"""A player's page has the daemon's own counts, whatever the size of the town."""

import json
import re

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from programs import ROOT

SPREAD = "How word spread"


def reputation(daemon, *arguments):
    return json.loads(daemon.affect("--json", "reputation", *arguments))


def tellers(tab, chain=""):
    """The names in one list of the tree."""
    path = f"//div[@class='tellers']{chain}/ul/li/div/div/a"
    return [link.text for link in tab.driver.find_elements(By.XPATH, path)]


def under(name):
    return f"/ul/li[div/div/a='{name}']"


def port(daemon):
    """Sections 1 and 2 of the tutorial."""
    page = (ROOT / "docs/start/tutorial.md").read_text().split("## 3.")[0]
    for name, text in re.findall(r"(?s)```\w+ (\S+)\n(.*?)```", page):
        (daemon.folder / name).write_text(text)
    daemon.affect("apply", daemon.folder / "port.yaml")
    daemon.affect("send", *re.findall(r"\$ affect send '(.*)'", page))


def test_the_tutorials_murder_is_counted_whole(daemon, tab):
    port(daemon)
    daemon.affect("send", "{act: rescue, by: p1, to: wren}")
    daemon.affect("sync")
    heard = len(daemon.sql("SELECT 1 FROM memories WHERE id = 'killing' AND kind = 'heard'"))
    assert heard > 1600
    tab.open("port/player/p1?deed=killing")
    tab.sees(f"1 suffered it, 3 saw it, {heard:,} heard", SPREAD)
    tab.sees("Sir Kay rescued Wren", SPREAD)
    assert tellers(tab) == ["docker1", "mara", "guard1", "osric"]

    chain = ""
    for name in "guard1", "guard50":
        chain += under(name)
        tab.find(f"//div[@class='tellers']{chain}/a").send_keys(Keys.ENTER)
        tab.until(lambda: tellers(tab, chain))
        assert tab.driver.switch_to.active_element.get_attribute("aria-expanded") == "true"
    tab.driver.refresh()
    tab.until(lambda: "guard36" in tellers(tab, chain))
    tab.find(f"//div[@class='tellers']{under('guard1')}/a").click()
    tab.until(lambda: "guard50" not in tab.text(SPREAD))


def test_each_kind_of_deed_reads_as_what_it_is(daemon, tab):
    daemon.apply("{world: w, clock: manual, include: standard_acts, characters: {c: {count: 9}}}")
    daemon.affect(
        "send",
        "{act: steal, by: p1, to: [c1, c2, c3], seen_by: c4}",
        *["{act: insult, by: p1, to: c5}"] * 3,
        "{pardon: p1, for: insult}",
        "{act: steal, by: p1, to: c6, seen_by: c7, id: lie, alleged: true}",
        "{act: punch, by: p1, to: c8, accident: true}",
        "{act: steal, by: p1, to: c9, id: secret, hidden: true}",
    )
    tab.open("w/player/p1")
    tab.sees("c9", SPREAD)
    rows = [row.text for row in tab.driver.find_elements(By.CSS_SELECTOR, "a.deed")]
    marks = [
        "3 times",
        "pardoned by all",
        "never happened",
        "accident",
        "actor hidden from all",
    ]
    assert len(rows) == 5
    for victim, tally, own in [
        ("c1, c2 and c3", "3 suffered it, 1 saw it, 0 heard", []),
        ("c5", "1 suffered it, 0 saw it", marks[:2]),
        ("c6", "1 began the tale", marks[2:3]),
        ("c8", "1 suffered it", marks[3:4]),
        ("c9", "1 suffered it", marks[4:]),
    ]:
        (row,) = [row for row in rows if victim in row]
        assert tally in row and [mark for mark in marks if mark in row] == own
    tab.click("p1 stole from c1", SPREAD)
    tab.sees("Done to c1, c2, c3", SPREAD)
    assert tellers(tab) == ["c1", "c2", "c3", "c4"]


def test_in_a_town_of_20000_every_count_is_the_commands(daemon, tab):
    daemon.apply(
        "{world: w, clock: manual, include: standard_acts, gossip: {every: 1h},"
        " groups: {north: {}, fans: {opinions: {p1: 0.5}}, crowd: {}},"
        " characters: {n: {count: 3000, groups: north, vary: 0.3}, f: {count: 1100, groups: fans},"
        " c: {count: 2500, groups: crowd}, s: {count: 13400}}}"
    )
    daemon.affect(
        "send",
        "{act: murder, by: p1, to: s1, seen_by: [n1, n2, crowd], id: killing}",
        "{wait: 12h}",
        "{act: steal, by: p2, to: s13399}",
        "{pardon: p1, among: crowd}",
    )
    tab.open("w/player/p2")
    tab.sees("s13399", "Think worst of them")
    tab.sees("1 against, 0 for, 19,999 neither")

    found = reputation(daemon, "p1", "--limit", 12)
    rumour = reputation(daemon, "p1", "--deed", "killing", "--limit", 24)
    deed, ill, well = rumour["deed"], found["ill"], found["well"]
    assert found["deeds"] == [deed] and (deed["saw"], well) == (2502, 1100) and deed["heard"] > 300
    tab.open("w/player/p1?deed=killing")
    tab.sees(f"Remembered by {found['remembered_by']:,} of all 20,000 characters")
    tab.sees(f"{ill:,} against, {well:,} for, {20000 - ill - well:,} neither")
    bands = tab.find("//span[@class='unseen']").get_property("textContent")
    assert re.findall(r"([\d,]+) at", bands) == [f"{n:,}" for n in found["bands"] if n]
    tab.sees(f"1 suffered it, 2,502 saw it, {deed['heard']:,} heard", SPREAD)
    tab.sees(f"pardoned by {deed['pardoned']:,}", SPREAD)
    hops = re.findall(r"([\d,]+) at \w+ hand", tab.text(SPREAD))
    assert hops == [f"{count:,}" for count in deed["heard_by_hop"]]
    roots = [each for each in rumour["branches"][0]["tellers"] if not each["hops"]]
    tab.sees(f"told {roots[0]['told']:,}, reached {roots[0]['reached']:,}", SPREAD)

    tab.sees("1–12 of 2,503", SPREAD)
    tab.click("Next", SPREAD)
    tab.until(lambda: tellers(tab) == [each["name"] for each in roots[12:]])
    for key, count in ("worst", ill), ("best", well):
        card = f"Think {key} of them"
        tab.click("Next", card)
        tab.sees(f"7–12 of {count:,}", card)
        shown = tab.find("", card).find_elements(By.XPATH, ".//li//a")
        assert [link.text for link in shown] == [each["name"] for each in found[key][6:]]


def test_a_name_or_a_deed_that_nobody_knows_says_so(village, tab):
    for view in "player", "character":
        tab.open(f"village/{view}/bakr")
        tab.sees("Nobody knows of “bakr”")
        assert "Nobody thinks" not in tab.text()
        tab.click("baker")
        tab.until(lambda: tab.find("//h1").text.startswith("baker"))

    tab.open("village/player/p1?deed=thef&told=[[&worst=-x&deeds=50")
    tab.sees('did you mean "theft"', SPREAD)
    tab.click("Previous", SPREAD)
    tab.sees("p1 stole from Tom", SPREAD)

    name = '<b>"odd"</b> ' + "W" * 20
    tab.open("village/player")
    tab.type("player", name, Keys.ENTER)
    tab.sees(f"Nobody knows of “{name}”")
    village.affect("send", json.dumps({"act": "steal", "by": name, "to": "baker"}))
    tab.sees("baker", "Think worst of them")
    assert "Nobody knows" not in tab.text()
