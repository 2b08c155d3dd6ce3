"""The world's page: its counts, its search, who is angry, and misspelt names."""

import json

from selenium.webdriver.common.keys import Keys

TOWN = """
world: town
clock: manual
include: standard_acts
groups: {port: {}, dockers: {within: port}, clerks: {}, guild: {}}
characters:
  docker: {count: 12000, groups: [dockers], vary: 0.9}
  clerk: {count: 7997, groups: [clerks], vary: 0.9}
  Émile: {groups: [port]}
  ferry: {label: Straße}
  a_docker1: {}
"""


def texts(tab, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)"
    return tab.driver.execute_script(script, selector)


def rows(tab):
    return texts(tab, ".matches td:first-child")


def printed(daemon, *options):
    return json.loads(daemon.affect("list", "--json", *options))


def bars(tab, key):
    pairs = (text.split() for text in texts(tab, f"a.count[href*='?{key}=']"))
    return {word: int(count.replace(",", "")) for word, count in pairs if count != "0"}


def test_every_count_in_a_town_of_20000_is_the_commands(daemon, tab):
    daemon.apply(TOWN)
    daemon.affect(
        "send",
        "{act: murder, by: p1, to: [clerk7001, docker3], seen_by: [docker11998, clerk2]}",
        "{act: torture, by: p1, to: clerk7996}",
        "{act: insult, by: p2, to: [docker1, docker5000, docker11999, clerk1, clerk4000, ferry]}",
        "{feel: {fear: 1}, to: docker7777}",
        "{join: port, who: p1}",
    )
    counts = printed(daemon, "--count")
    tab.open("town")
    tab.sees("20,000 characters · 2 dead")
    assert (bars(tab, "seems"), bars(tab, "mood")) == (counts["seems"], counts["moods"])
    assert len(counts["seems"]) > 3 and len(counts["moods"]) > 3
    tab.sees("The plot shows a sample of", "Moods")
    tab.sees("Counted at most every 5s")
    shown = texts(tab, "[aria-label=Groups] li")
    groups = [text.removesuffix(" · Map").split("\n") for text in shown]
    assert counts["other_members"] == {"port": 1}
    assert groups == [
        ["port", f"{counts['groups']['port']:,} characters and 1 other"],
        ["dockers", f"{counts['groups']['dockers']:,} characters"],
        ["clerks", f"{counts['groups']['clerks']:,} characters"],
        ["guild", "0 characters"],
    ]
    tab.sees("1 to 100 of 20,000 matches", "Characters")

    angry = [each["name"] for each in printed(daemon, "--angry")]
    tab.sees(f"{len(angry)} are angry", "Angriest")
    top = texts(tab, "[aria-label=Angriest] .line > div > a")
    assert [text.split()[0] for text in top] == angry[:5] and angry[0] == "clerk7996"
    tab.click(f"{len(angry)} are angry")
    tab.until(lambda: [text.split()[0] for text in rows(tab)] == angry)

    mood = max(counts["moods"], key=counts["moods"].get)
    tab.click(mood, "Moods")
    tab.sees(f"of {counts['moods'][mood]:,} matches", "Characters")
    tab.click("dead", "Moods")
    tab.until(lambda: rows(tab) == ["clerk7001", "docker3"])


def test_a_search_is_exact_first_folds_case_and_has_pages_in_the_link(daemon, tab):
    daemon.apply(TOWN)
    everyone = [each["name"] for each in printed(daemon, "--search", "docker1")]
    assert everyone[:3] == ["docker1", "a_docker1", "docker10"]
    tab.open("town?search=docker1")

    def shows(first):
        tab.sees(f"{first + 1} to {first + 100} of {len(everyone):,} matches", "Characters")
        assert rows(tab) == everyone[first:][:100]

    shows(0)
    tab.find("//a[.='Next']").send_keys(Keys.ENTER)
    shows(100)
    tab.driver.switch_to.active_element.send_keys(Keys.ENTER)
    shows(200)
    tab.driver.refresh()
    shows(200)
    tab.click("Previous")
    shows(100)

    for text, found in ("éMILE", "Émile"), ("STRASSE", "ferry (Straße)"):
        tab.type("search", Keys.CONTROL, "a", Keys.NULL, text)
        assert rows(tab) in ([], [found])
        tab.until(lambda: rows(tab) == [found])
    assert "before" not in tab.driver.current_url


def test_old_rows_do_not_stand_under_a_search_that_is_slow(village, tab):
    tab.open("village")
    tab.sees("6 matches")
    tab.driver.execute_script("window.fetch = () => new Promise(() => {})")
    tab.open("village?group=watch")
    tab.sees("Searching…", "Characters")
    assert not rows(tab) and "matches" not in tab.text("Characters")


def test_the_focus_follows_a_name_through_a_new_order(village, tab):
    tab.open("village?rank=fear(self)")
    tab.until(lambda: rows(tab)[:1] == ["baker (Tom)"])
    tab.find("//a[starts-with(., 'miller')]", "Characters").send_keys("")
    village.affect("send", "{feel: {fear: 1}, to: rival}", "{feel: {fear: 0.9}, to: miller}")
    tab.until(lambda: rows(tab)[0].startswith("rival"))
    assert tab.driver.switch_to.active_element.text.startswith("miller")


def test_anger_shows_beyond_the_strongest_opinions_and_as_among_the_angriest(daemon, tab):
    opinions = ", ".join(f"friend{n}: 1" for n in range(20))
    daemon.apply(
        "{world: w, clock: manual, include: standard_acts,"
        f" characters: {{ann: {{opinions: {{{opinions}}}}}, bob: {{}}}}}}"
    )
    daemon.affect(
        "send",
        "{act: insult, by: p1, to: ann, times: 8}",
        *(f"{{act: insult, by: lout{n}, to: ann, times: 2}}" for n in range(10)),
        "{wait: 3m}",
    )
    state = json.loads(daemon.affect("show", "ann", "--json"))
    assert "p1" not in [each["of"] for each in state["opinions"]] and not state["feelings"]
    level = f"level {daemon.number('anger_level(ann, p1)'):.0f}"
    tab.open("w")
    tab.sees(level, "Angriest")
    [entry] = texts(tab, "[aria-label=Angriest] li")
    tab.click("ann", "Angriest")
    tab.sees("8 of 11", "Temper")
    first = texts(tab, "[aria-label=Temper] li")[0]
    assert "toward p1" in first and entry.split() == ["ann", *first.split()]
    tab.click("Show all", "Temper")
    tab.until(lambda: len(texts(tab, "[aria-label=Temper] li")) == 11)


def test_a_misspelt_name_says_so_and_offers_the_right_one(village, tab):
    tab.expected_errors = ["404", "400"]
    tab.open("village/character/bakr?toward=p11")
    tab.sees("Nobody knows of “bakr”. Did you mean baker?")
    assert "Loading" not in tab.text()
    tab.click("baker")
    tab.sees("knows of “p11”. Did you mean p1?", "Opinions")
    tab.find("//*[@role='alert']/a", "Opinions").click()
    tab.sees("remembers that p1 stole", "Opinions")
    tab.until(lambda: "Did you mean" not in tab.text())

    tab.open("village/player/p11")
    tab.sees("Did you mean p1?")
    for link, said in [
        ("group=wach", 'did you mean "watch"'),
        ("toward=milelr", "Did you mean miller?"),
        ("search=hermti", "Did you mean hermit?"),
        ("where=angr(self)>0", 'did you mean "anger"'),
        ("rank=joy(self)&after=gone", "Go to the first page"),
    ]:
        tab.open(f"village?{link}")
        tab.sees(said, "Characters")

    tab.open("village/character/watch")
    tab.until(lambda: rows(tab) == ["guard (Wat)"])
    tab.open("village/character/newcomer")
    tab.sees("knows of “newcomer”")
    village.affect("send", "{spawn: newcomer}")
    tab.sees("Calm toward everyone", "Temper")
