"""What is around every view: worlds that come and go, making one, and the keyboard's place."""

import pytest
from selenium.webdriver.common.keys import Keys

INN = "world: inn\nclock: manual\ncharacters:\n  ann: {}\n  bob: {%s}\n"


def test_not_found_goes_when_the_world_is_made(village, tab):
    tab.open("inn/character/ann")
    tab.sees("There is no world called “inn”")
    village.apply(INN % "")
    tab.find("", "Emotions")


def test_a_world_that_is_dropped_and_made_again_is_a_new_one(village, tab):
    tab.open("village")
    village.affect("send", "{act: rescue, by: p2, to: baker}")
    tab.sees("rescue", "Events")
    tab.driver.execute_script("document.querySelector('main > *').id = 'old'")
    with tab.hidden():  # So the page never sees that it is gone.
        village.affect("drop", "village", "--yes")
        village.apply("{world: village, characters: {ann: {}}}")
    tab.sees("ann", "Characters")
    tab.until(lambda: tab.find("//main/*").get_property("id") != "old")
    assert "rescue" not in tab.text()


def test_an_empty_daemon_makes_the_sample_once(daemon, tab):
    tab.open()
    sample = tab.find("//button[.='Make the sample village']")
    tab.driver.execute_script("arguments[0].click(); arguments[0].click()", sample)
    tab.sees("baker", "Angriest")
    assert daemon.number("opinion(hermit, p1)") < 0
    before = daemon.affect("digest")
    tab.click("New world")
    tab.click("Make the sample village")
    tab.sees("There is already a world called “village”", "A sample")
    assert daemon.affect("digest") == before


@pytest.mark.parametrize(
    "bob, cause", [("lable: Bob", 'did you mean "label"'), ("archetype: cook", '"cook"')]
)
def test_a_world_files_mistake_is_shown_at_its_line(daemon, tab, tmp_path, bob, cause):
    tab.expected_errors = ["400", "404"]
    tab.open()
    tab.type("world-file", INN % bob)
    tab.click("Make this world")
    tab.sees(cause, "Your own")
    assert "line 5, column" in tab.text("Your own")
    selected = "const {value, selectionStart: a, selectionEnd: b} = document.activeElement;"
    selected += "return value.slice(a, b)"
    assert tab.driver.execute_script(selected) == f"  bob: {{{bob}}}"

    (tmp_path / "inn.yaml").write_text(INN % "label: Böb", "utf-8")
    tab.type("chosen-file", str(tmp_path / "inn.yaml"))
    tab.until(lambda: "Böb" in tab.find("//textarea").get_property("value"))
    tab.click("Make this world")
    tab.sees("Böb", "Characters")
    assert tab.driver.current_url.endswith("#/inn")


def test_a_file_without_a_name_does_not_go_to_the_only_world(village, tab):
    before = village.affect("digest")
    tab.open("?new")
    tab.type("world-file", "characters: {ann: {}}")
    tab.click("Make this world")
    tab.sees("does not name its world", "Your own")
    assert village.affect("digest") == before


def test_a_read_only_daemon_offers_no_world(daemon, tab):
    daemon.stop()
    daemon.options.append("--read-only")
    daemon.start()
    tab.open()
    tab.sees("no world can be made here")
    assert "sample" not in tab.text()


def test_the_focus_follows_its_row_through_a_re_sort(daemon, tab):
    daemon.apply("{world: w, clock: manual, characters: {ann: {}, bob: {}, cat: {}}}")
    daemon.affect("send", "{feel: {anger: 0.3}, to: ann}", "{feel: {anger: 0.2}, to: bob}")
    tab.open("w")
    tab.find("//a[.='ann']", "Angriest").send_keys(Keys.SHIFT)
    daemon.affect("send", "{feel: {anger: 0.9}, to: cat}")
    tab.find("//li[1]//a[.='cat']", "Angriest")
    assert tab.driver.switch_to.active_element.text == "ann"


@pytest.mark.parametrize("update", ["patch", "replace"])
def test_any_list_keeps_the_focus(daemon, tab, update):
    tab.open()
    tab.sees("No worlds yet")
    orders = ["abcd", "dcab", "bd", "xyzdb", "b"]
    seen = tab.driver.execute_script(
        """const [update, orders] = arguments;
        return import("./common/dom.js").then((dom) => {
            const {h} = dom, list = document.body.appendChild(h("div"));
            const row = (name) =>
                h("li", {}, h("a", {href: `#${name}`}, name), h("button", {}, "+"));
            return orders.map((order, i) => {
                dom[update](list, h("ul", {}, [...order].map(row)));
                if (!i) list.querySelectorAll("button")[1].focus();
                const focused = document.activeElement.parentNode;
                return [list.textContent.replaceAll("+", ""), focused.textContent];
            });
        })""",
        update,
        orders,
    )
    assert seen == [[order, "b+"] for order in orders]
