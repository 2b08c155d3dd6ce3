"""The sandbox's scene: editing it, keeping it through mishaps, the real past, and its story."""

import json
import re

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from cluster import ROOT
from ports import free_port

BAKER = "village/sandbox?who=baker&toward=p1"
INSULT = "{act: insult, by: p1, to: baker}"


@pytest.fixture(autouse=True)
def forks_may_be_gone(tab):
    tab.expected_errors += ["404"]


def fill(tab, kind, **texts):
    if kind:
        Select(tab.find("//select[@name='kind']", "Scene")).select_by_visible_text(kind)
    for name, text in texts.items():
        tab.find(f"//*[@name='{name}']", "Scene").send_keys(Keys.CONTROL, "a", Keys.NULL, text)


def steps(tab):
    return [step.text for step in tab.driver.find_elements(By.CSS_SELECTOR, ".script .step")]


def add(tab, text=None, kind="Any step, as YAML", **texts):
    count = len(steps(tab))
    fill(tab, kind, **(texts or {"yaml": text}))
    tab.click("Add to the scene")
    tab.until(lambda: len(steps(tab)) > count)


def tool(tab, label):
    return tab.find(f"//button[@aria-label='{label}']")


def copies(daemon):
    return sorted(re.findall(r"\S+-sandbox-\S+", daemon.affect("worlds")))


def digests(daemon):
    return [daemon.affect("--world", name, "digest") for name in copies(daemon)]


def times(daemon):
    """Of the live world, and then of the original, the start and the tuned."""
    return [world["time_ms"] for world in json.loads(daemon.affect("worlds", "--json"))["worlds"]]


def played(tab):
    """The state of each fork, once the page has caught up."""
    tab.settle()
    tab.until(lambda: len(copies(tab.daemon)) == 3)
    return digests(tab.daemon)


def comes_back(tab, before):
    def same():
        try:
            return digests(tab.daemon) == before
        except AssertionError:  # A fork has just been dropped, to be made anew.
            return False

    tab.until(same)


def story(tab, tmp_path):
    path = tmp_path / "a-scene-in-village.yaml"
    tab.click("Save story")
    tab.until(path.exists)
    assert "1 passed, 0 failed" in tab.daemon.affect("test", path)
    return path.read_text()


def test_steps_are_edited_reordered_removed_and_undone(village, tab):
    tab.fork(BAKER)
    fill(tab, None, act="pickpock", seen_by="mia, guard")
    tab.click("pickpocket", "Scene")
    ActionChains(tab.driver).double_click(tab.find("//button[.='Add to the scene']")).perform()
    tab.sees("pickpocket by p1 to baker seen by mia, guard", "Scene")
    add(tab, "- wait: 1m\n- {pardon: p1}  # all is forgiven")
    assert len(steps(tab)) == 3
    tab.until(lambda: tab.row("opinion of p1")[1] == "0.00")

    tool(tab, "Move step 3 up").send_keys(Keys.ENTER)
    tab.driver.switch_to.active_element.send_keys(Keys.ENTER)
    assert steps(tab)[0] == "pardon p1"
    tab.until(lambda: tab.row("opinion of p1")[1].startswith("−"))
    tool(tab, "Edit step 2").click()
    fill(tab, None, act="rescue")
    tab.click("Change the step")
    tab.sees("rescue by p1 to baker seen by mia, guard", "Scene")
    tab.row("gratitude")

    before, listed = played(tab), steps(tab)
    ActionChains(tab.driver).double_click(tool(tab, "Remove step 1")).perform()
    assert steps(tab) == listed[1:]
    tab.driver.switch_to.active_element.send_keys(Keys.CONTROL, "z")
    assert (steps(tab), played(tab)) == (listed, before)
    tab.click("Redo")
    assert steps(tab) == listed[1:]


def test_forms_make_their_steps_and_mistakes_are_named(village, tab):
    village.affect("send", "{apply: {facts: {well.dry: false}}}")
    tab.expected_errors.append("400")
    tab.fork(BAKER)
    add(tab, kind="Tell of a deed", tell="theft", by="guard", to="mia")
    add(tab, kind="Set a fact", set="well.dry", value="true")
    add(tab, kind="Make a tie", tie="spouse", to="miller")
    add(tab, kind="A death", die="mia")
    tab.settle()
    facts = "well.dry and knows(mia, theft) and tie(baker, miller) is spouse and not alive(mia)"
    assert village.affect("--world", copies(village)[0], "eval", facts) == "true"

    for text, message in [
        ("- wait: 1s\n- {wait: soon}", "line 2, column 10"),
        ("{move: mia, to_world: village}", "cannot move or copy"),
    ]:
        fill(tab, "Any step, as YAML", yaml=text)
        tab.click("Add to the scene")
        tab.sees(message, "Scene")
    add(tab, "{act: stael, by: p1, to: baker}")
    tab.until(lambda: 'did you mean "steal"' in steps(tab)[4])


@pytest.mark.parametrize("history", ["7d", "off"])
def test_a_scene_outlasts_a_reload_and_a_restart_while_the_world_moves_on(daemons, tab, history):
    daemon = tab.daemon = daemons("--http", f"127.0.0.1:{free_port()}", "--history", history)
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    daemon.affect("send", "{wait: 1m}", INSULT)
    tab.expected_errors += ["net::ERR_", "503"]
    tab.fork(BAKER)
    add(tab, INSULT)
    tab.type("agreeableness", Keys.HOME)
    tab.until(lambda: tab.row("pleasure")[3] != "same")
    before, names = played(tab), copies(daemon)
    daemon.affect("send", "{pardon: p1}", "{wait: 1h}")  # The first is at the start's own instant.

    tab.driver.refresh()
    tab.settle()
    comes_back(tab, before)
    daemon.kill()
    daemon.start()
    comes_back(tab, before)
    assert copies(daemon) == names and "has moved" not in tab.text()
    tab.click("Undo")
    tab.until(lambda: tab.row("pleasure")[3] == "same")
    tab.click("Discard")
    tab.until(lambda: not copies(daemon))


def test_idle_forks_expire_and_come_back_from_the_history_or_the_start_moves(village, tab):
    tab.open(BAKER)
    tab.driver.execute_script(
        """const send = fetch;
        window.fetch = (url, init) =>
            send(url, {...init, body: init.body?.replace(/"expiresMs":\\d+/, '"expiresMs":3000')});
        indexedDB.open = () => { throw new Error("no storage"); };"""
    )
    tab.fork(BAKER)
    add(tab, INSULT)
    before = played(tab)
    village.affect("--world", "village", "send", "{wait: 1h}")
    with tab.hidden():
        tab.until(lambda: not copies(village))
    comes_back(tab, before)
    assert "has moved" not in tab.text()

    village.affect("--world", "village", "rewind", "--to", "5s", "--yes")
    village.affect("drop", copies(village)[1], "--yes")
    tab.sees("The start has moved")
    assert len(steps(tab)) == 1


def test_a_lost_reply_doubles_no_step_and_a_cut_loses_none(village, tab, network):
    tab.fork(BAKER)
    tab.click("1m", "Scene")
    tab.settle()
    network.lose_reply("/steps?allow_drop")
    tab.click("10s", "Scene")
    assert network.lost.wait(30)
    add(tab, kind="A wait", wait="1h")
    network.mend()
    tab.settle()
    assert times(village) == [10000, 3680000, 10000, 3680000]


def test_a_request_that_the_browser_sends_again_by_itself_counts_once(village, tab, network):
    tab.fork(BAKER)
    network.drop = network.reset
    network.lose_reply("/steps?allow_drop")
    tab.click("10s", "Scene")
    assert network.lost.wait(30)
    tab.settle()
    assert times(village) == [10000, 20000, 10000, 20000]


def test_a_duplicate_tab_has_a_scene_of_its_own(village, tab):
    tab.fork(BAKER)
    add(tab, INSULT)
    before, first = played(tab), tab.driver.current_window_handle
    tab.driver.execute_script("open(location.href)")
    (second,) = set(tab.driver.window_handles) - {first}
    tab.driver.switch_to.window(second)
    try:
        tab.settle()
        tab.click("1h", "Scene")
        assert len(steps(tab)) == 2
        tab.click("Discard")
        tab.sees("1 step")
        tab.until(lambda: len(copies(village)) == 3)
    finally:
        tab.driver.close()
        tab.driver.switch_to.window(first)
    tab.driver.refresh()
    assert played(tab) == before and len(steps(tab)) == 1


def test_the_real_last_hour_differs_as_the_command_says(village, tab, tmp_path):
    village.affect("send", "{wait: 2h}", INSULT, "{wait: 5m}", "{talk: baker, to: mia}")
    village.affect("send", "{wait: 20s}", "{act: help, by: p2, to: baker}", "{wait: 1m}")
    tab.fork(BAKER, button="Replay the real last")
    tab.sees("what really happened: 3 events", "Scene")
    assert tab.row("opinion of p1")[1] == f"−{-village.number('opinion(baker, p1)'):.2f}"
    tab.click("YAML", "Tuning")
    tab.type("tuning", "acts: {insult: {like: insult, effect: -0.9}}")
    tab.click("Use this YAML")
    tab.sees("differences in", "Who differs most")
    rows = tab.driver.find_elements(By.XPATH, "//*[@aria-label='Who differs most']//tbody/tr")
    shown = [float(row.text.split()[-1]) for row in rows]

    tuned = tmp_path / "tuned.yaml"
    tuned.write_text(village.affect("--world", copies(village)[2], "export"))
    replay = ["--world", "village", "replay", "--since", "1h", "--against", tuned, "--json"]
    told = json.loads(village.affect(*replay))["differences"]
    assert shown and shown == pytest.approx([each["size"] for each in told], abs=0.0051)
    assert "act: help" in story(tab, tmp_path)


def test_the_story_expects_what_the_tuned_column_shows(village, tab, tmp_path):
    tab.fork("village/sandbox?who=mia&toward=p2")
    tab.type("agreeableness", Keys.HOME)
    tab.until(lambda: tab.row("pleasure")[3] == "−0.71")
    add(tab, "[{act: insult, by: p2, to: mia}, {wait: 10s}]")
    tab.settle()
    text = story(tab, tmp_path)
    for name in "pleasure", "price":
        sign, size = re.search(rf"abs\({name}\(.*\) (.) (\S+)\)", text).groups()
        shown = float(tab.row(name)[2].replace("−", "-"))
        assert -float(sign + size) == pytest.approx(shown, abs=0.006)


def test_a_story_of_gossip_includes_the_deed_or_is_refused(village, tab, tmp_path):
    tab.fork("village/sandbox?who=mia")
    tab.click("1m", "Scene")
    tab.click("Save story")
    tab.sees("The scene changes nothing")
    add(tab, kind="Gossip", talk="miller")
    text = story(tab, tmp_path)
    assert "act: steal" in text and "opinion(mia, p1)" in text

    village.affect("--world", "village", "save", tmp_path / "save")
    village.affect("restore", tmp_path / "save", "--as", "pastless")
    tab.fork("pastless/sandbox?who=mia")
    add(tab, kind="Gossip", talk="miller")
    tab.click("Save story")
    tab.sees("cannot be saved as a story")
    tab.click("Use a fresh cast")
    tab.sees("Starts from a fresh cast")
    tab.until(lambda: "pity" not in tab.text("After the scene"))


def test_a_failing_output_shows_its_error(village, tab):
    village.affect("send", "{apply: {outputs: {odds: 1 / fear(self)}}}")
    tab.fork(BAKER)
    assert all("fails" in cell and "zero" in cell for cell in tab.row("odds")[1:3])
