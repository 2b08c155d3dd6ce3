"""Every view, in Firefox, and on a narrow screen with the longest names."""

import json
import re

import pytest
from selenium.webdriver.common.keys import Keys

from browser import Tab
from firefox import firefox

# Each stop is a link, a button or a @slider, and the text that shows that its view is there.
TOUR = [
    ("#/{world}", "Angriest"),
    ("#/{world}?group={group}&rank=anger(self)&toward={player}", "match"),
    ("#/{world}/character/{who}?toward={player}", "remembers that"),
    ("#/{world}/character/{who}?toward={player}&at=5000", "Back to now"),
    ("#/{world}/player/{player}?deed={deed}", "How word spread"),
    ("#/{world}/map/{who}", "Around the centre"),
    ("#/{world}/map/{group}", "Left out"),
    ("#/{world}/sandbox?who={who}&toward={player}", "Fork"),
    ("Fork", "pleasure"),
    ("1h", "wait 1h"),
    ("Acts", "Tuning"),
    ("Outputs", "Tuning"),
    ("Constants", "Tuning"),
    ("YAML", "Use this YAML"),
    ("People", "agreeableness"),
    ("@agreeableness", "each as it was when largest"),
    ("Show the changed entries", "characters:"),
    ("Dry run", "would change"),
    ("#/{world}/character/{who}x", "Nobody knows of"),
    ("#/no{world}", "Not found"),
    ("#/?new", "Your own"),
]
# The plots take two frames to fit a new width.
SIDEWAYS = """return (async () => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    const page = document.documentElement, all = [...document.body.querySelectorAll("*")];
    const scrolls = (each) => each.scrollWidth > each.clientWidth + 1;
    const isBox = (each) => !each.matches("pre, input, select, textarea")
        && ["auto", "scroll"].includes(getComputedStyle(each).overflowX);
    const juts = (each) => each.getBoundingClientRect().right > page.clientWidth;
    const culprits = scrolls(page) ? [page, ...all.filter(juts).slice(-8)] : [];
    return [...all.filter(isBox).filter(scrolls), ...culprits].map((each) =>
        `${each.tagName}.${each.getAttribute("class")} ${each.textContent.slice(0, 40)}`);
})()"""


def tour(tab, world, **names):
    """Yields at each view, once it has loaded."""
    for stop, text in TOUR:
        if stop.startswith("#/"):
            tab.open(stop.removeprefix("#/").format(world=world, **names))
        elif stop.startswith("@"):
            tab.type(stop.removeprefix("@"), Keys.HOME)
        else:
            tab.click(stop)
        tab.sees(text)
        tab.until(lambda: not re.search("(Loading|Searching|Playing)…", tab.text()))
        yield stop


def test_every_view_works_in_firefox(village, tmp_path):
    with firefox(tmp_path / "profile") as driver:
        tab = Tab(driver, village)
        for _ in tour(tab, "village", who="baker", player="p1", deed="theft", group="traders"):
            shown = driver.execute_script("return document.querySelector('.problem')?.innerText")
            assert not shown or "bakerx" in shown
        assert not tab.unexpected_errors()
        driver.execute_script("import('./common/dom.js').then((dom) => setTimeout(dom.patch))")
        tab.until(tab.unexpected_errors)  # So the console is really being read.


@pytest.fixture
def resize(chromium):
    def to(width):
        metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    yield to
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_no_view_scrolls_sideways(daemon, tab, resize):
    who, friend, player, deed, group, kind, act, output = (each * 255 for each in "mfpdgkao")
    who = who[:-1]  # The tour adds a letter.
    world = {
        "world": "w" * 255,
        "clock": "manual",
        "include": "standard_acts",
        "acts": {act: {"effect": -0.8}},
        "archetypes": {kind: {}},
        "groups": {group: {}},
        "characters": {
            who: {"archetype": kind, "label": "L" * 255, "groups": [group]},
            friend: {"ties": {who: "friend"}, "groups": [group]},
            "ann": {},
        },
        "outputs": {output: "opinion(self, other)"},
    }
    daemon.apply(json.dumps(world))
    steps = [
        {"act": "steal", "by": player, "to": who, "seen_by": [friend], "id": deed},
        {"act": act, "by": player, "to": friend},
        {"wait": "10s"},
        {"tell": deed, "by": friend, "to": "ann"},
    ]
    daemon.affect("send", *map(json.dumps, steps))
    faults = []
    for stop in tour(tab, world["world"], who=who, player=player, deed=deed, group=group):
        for width in 380, 1000:
            resize(width)
            faults += [f"{stop} at {width}: {each}" for each in tab.driver.execute_script(SIDEWAYS)]
    assert not faults, "\n".join(faults)
