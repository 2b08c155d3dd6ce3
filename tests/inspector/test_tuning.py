"""What a designer changes in the workbench, and how she keeps it."""

import json
from urllib.parse import quote

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

APPLY, FILE = "Apply to the live world", "Your world file"
ODD = '<b>"é: #1'


def exported(daemon, world, *options):
    return json.loads(daemon.affect("--json", "--world", world, "export", *options))


def control(tab, name):
    return tab.find(f"//*[@name='{name}'][not(ancestor::*[@hidden])]", "Tuning")


def fill(tab, name, text, then=Keys.TAB):
    keys = Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, text, then
    tab.until(lambda: control(tab, name).send_keys(*keys) or True)


def changed(tab, path, values):
    tab.sees(f"{path}\n{values}", "Changes")


def slide(tab, name, key, path):
    control(tab, name).send_keys(key)
    tab.sees(f"{path} › {name}", "Changes")


def use_yaml(tab, text):
    tab.click("YAML", "Tuning")
    fill(tab, "tuning", text)
    tab.click("Use this YAML")


def take_back(tab, path):
    tab.find(f"//button[@aria-label='Take back {path}']").click()
    tab.until(lambda: path not in tab.text("Changes"))


def dry_run(tab):
    tab.click("Dry run")
    tab.sees("would change", APPLY)


def apply(tab):
    dry_run(tab)
    tab.click("Apply to", APPLY)
    tab.sees("Applied to", APPLY)


def test_each_apply_gives_the_live_world_what_was_previewed(village, tab):
    village.affect("send", "{spawn: recruit, archetype: watchman, label: Pip}")
    first, cast = exported(village, "village"), exported(village, "village", "--cast")
    tab.fork("village/sandbox?who=baker")
    slide(tab, "agreeableness", Keys.HOME, "baker › personality")
    changed(tab, "characters › baker › personality › agreeableness", "0.2 → -1")
    apply(tab)
    assert exported(village, "village")["characters"]["baker"]["personality"] == {
        "agreeableness": -1
    }

    control(tab, "agreeableness").send_keys(Keys.END, Keys.PAGE_DOWN * 4)
    tab.sees("Nothing is changed yet", "Changes")
    dry_run(tab)
    assert "agreeableness\n-1 → taken out" in tab.text(APPLY)
    assert "has changed since" not in tab.text(APPLY)
    tab.click("Apply to", APPLY)
    tab.sees("Applied to", APPLY)
    assert exported(village, "village") == first

    tab.open("village/sandbox?who=recruit")
    tab.sees("recruit was spawned")
    slide(tab, "property", Keys.HOME, "recruit › values")
    changed(tab, "characters › recruit › values › property", "0.8 → 0")
    apply(tab)
    take_back(tab, "characters › recruit › values › property")
    apply(tab)
    assert exported(village, "village", "--cast") == cast


def test_apply_neither_strips_nor_brings_back_a_spawned_character(village, tab):
    village.affect("send", "{spawn: recruit, archetype: watchman, label: Pip}")
    tab.fork("village/sandbox?who=recruit")
    slide(tab, "openness", Keys.END, "recruit › personality")
    tab.click("Use a fresh cast")
    tab.sees("Starts from a fresh")
    tab.click("Dry run", APPLY)
    tab.sees("recruit was spawned after this start", APPLY)

    tab.click("Fork village anew")
    tab.sees("Starts from village")
    village.affect("send", "--world", "village", "{remove: recruit}")
    tab.click("Dry run", APPLY)
    tab.sees("recruit has left village", APPLY)


def test_another_tabs_apply_counts_as_anothers_change(village, tab):
    tab.fork("village/sandbox?who=baker")
    slide(tab, "openness", Keys.END, "baker › personality")
    first = tab.driver.current_window_handle
    tab.driver.switch_to.new_window("tab")
    try:
        tab.fork("village/sandbox?who=baker")
        slide(tab, "neuroticism", Keys.END, "baker › personality")
        apply(tab)
    finally:
        tab.driver.close()
        tab.driver.switch_to.window(first)
    tab.click("Dry run", APPLY)
    tab.sees("Undo the other changes", APPLY)


def test_anothers_change_and_a_loss_must_each_be_confirmed(village, tab):
    tab.fork("village/sandbox?who=baker")
    slide(tab, "openness", Keys.END, "baker › personality")
    dry_run(tab)
    village.affect(
        "send",
        "{apply: {characters: {nun: {}}}}",
        "{act: steal, by: p2, to: nun}",
        "--world",
        "village",
    )
    theirs = exported(village, "village")
    tab.click("Apply to", APPLY)
    for text in "nothing was applied", "has changed since this sandbox", "characters (1): nun":
        tab.sees(text, APPLY)
    for box in "overwrite", "allow_drop":
        tab.click("Apply to", APPLY)
        tab.until(lambda: tab.driver.switch_to.active_element.get_attribute("name") == box)
        assert exported(village, "village") == theirs
        tab.type(box, Keys.SPACE)
    tab.click("Apply to", APPLY)
    tab.sees("Applied to", APPLY)
    assert "nun" not in exported(village, "village")["characters"]


def test_acts_ties_outputs_and_constants_are_tuned_and_errors_show_at_their_fields(village, tab):
    tab.expected_errors += ["400", "404"]
    tab.fork("village/sandbox?who=mia")
    Select(control(tab, "baker")).select_by_value("friend")  # Written on the baker's side.
    changed(tab, "characters › baker › ties › mia", "child → friend")
    Select(control(tab, "subject")).select_by_visible_text("the archetype watchman")
    slide(tab, "extraversion", Keys.HOME, "watchman › personality")
    changed(tab, "watchman › personality › extraversion", "0.2 → -1")

    tab.click("Acts", "Tuning")
    fill(tab, "find_act", "theft", "")
    tab.find("//h3[.='steal']", "Tuning")
    slide(tab, "effect", Keys.HOME, "acts › steal")
    tab.find("//td[small[starts-with(., 'was −0.')]]", "Tuning")
    fill(tab, "new_act", "scrump", Keys.ENTER)
    tab.find("//h3[.='scrump']", "Tuning")
    fill(tab, "lasts", "3d")
    changed(tab, "acts › scrump › lasts", "not set → 3d")

    tab.click("Outputs", "Tuning")
    fill(tab, "price", "opinon(self, other)")
    assert "opinion" in tab.find("//div[label/input[@name='price']]//*[@role='alert']").text
    fill(tab, "price", "2")
    changed(tab, "outputs › price", "1 - 0.3 * opinion(self, other) → 2")
    assert "opinon" not in tab.text("Tuning")

    tab.click("Constants", "Tuning")
    fill(tab, "find_constant", "pitied", "")
    tab.sees("From 0 to 0.5; 0.3 by default", "Tuning")
    fill(tab, "empathy", "0.9")
    assert "0.5" in tab.find("//div[label/input[@name='empathy']]//*[@role='alert']").text
    fill(tab, "empathy", "0")
    changed(tab, "model › constants › empathy", "0.3 → 0")

    apply(tab)
    world = exported(village, "village")
    assert world["acts"] == {
        "steal": {"like": "steal", "effect": -1},
        "scrump": {"like": "steal", "lasts": "3d"},
    }
    assert (world["outputs"], world["model"]) == ({"price": "2"}, {"constants": {"empathy": 0}})
    assert village.affect("--world", "village", "eval", "tie(mia, baker)") == "friend"
    take_back(tab, "acts › scrump › like")
    take_back(tab, "acts › steal › effect")
    apply(tab)
    assert "acts" not in exported(village, "village")


def test_yaml_takes_any_key_and_says_where_a_mistake_is(village, tab):
    tab.expected_errors += ["400"]
    tab.fork("village/sandbox?who=baker")
    use_yaml(tab, "gossip:\n  evry: 1m")
    tab.sees('line 2, column 3: unknown key "evry"', "Tuning")
    use_yaml(tab, "clock: realtime")
    tab.sees("take that key out", "Tuning")
    use_yaml(tab, "characters: {__proto__: {Talks: low}, baker: {memory: {capacity: 9}}}")
    changed(tab, "characters › __proto__ › talks", "not set → 0.3")
    control(tab, "tuning").send_keys("gossip: {every: 1m}")
    take_back(tab, "characters › baker › memory › capacity")
    tab.click("Use this YAML")
    tab.sees("other changes since you began this", "Tuning")
    apply(tab)
    assert exported(village, "village")["characters"]["__proto__"] == {"talks": 0.3}


def test_the_file_and_its_entries_are_right_for_every_kind_of_character(daemon, tab, tmp_path):
    rules = "world: w\ninclude: standard_people\ngroups: {choir: {}}\ncast: cast.csv\n"
    people = {
        "ann": {"archetype": "merchant", "groups": ["choir"]},
        "sentry": {"archetype": "guard", "groups": ["choir"], "count": 3},
    }
    cast = daemon.folder / "cast.csv"
    cast.write_text("name,archetype,groups\nlisted,peasant,choir\nother,peasant,\n")
    daemon.apply(rules + f"characters: {json.dumps(people)}")
    daemon.affect("send", json.dumps({"spawn": ODD, "archetype": "guard", "groups": ["choir"]}))
    names = ["ann", "sentry2", "listed", ODD]

    def states(target):
        return [json.loads(target.affect("--world", "w", "--json", "show", name)) for name in names]

    expected = states(daemon)
    tab.fork("w/sandbox?who=ann")
    for name, state in zip(names, expected):
        tab.open(f"w/sandbox?who={quote(name)}")
        tab.until(lambda: Select(control(tab, "subject")).first_selected_option.text == name)
        slide(tab, "openness", Keys.END, f"{name} › personality")
        state["personality"]["openness"] = 1
    assert "neuroticism" not in tab.text("Changes")

    tab.click("Download the world file")
    whole = tmp_path / "w.yaml"
    tab.until(whole.exists)
    tab.click("Show the changed entries")
    entries = tab.find("//pre", FILE).get_property("textContent")
    apply(tab)
    assert "ok" in daemon.affect("check", whole)
    assert daemon.affect("apply", whole).startswith("no change to w")
    for state, wanted in zip(states(daemon), expected):
        for key in "archetype", "groups", "personality":
            assert state[key] == wanted[key]

    cast.write_text("name,archetype\nother,peasant\n")
    pasted = rules + entries + f"  sentry: {json.dumps(people['sentry'])}\n"
    assert daemon.apply(pasted).startswith("no change to w")


def test_a_bare_world_gains_the_standard_acts_a_tie_and_an_output(daemon, tab):
    daemon.apply("{world: w, characters: {ann: {}}}")
    tab.fork("w/sandbox?who=ann")
    fill(tab, "tie_to", "p1", Keys.ENTER)
    changed(tab, "characters › ann › ties › p1", "none → parent")
    tab.click("Outputs", "Tuning")
    fill(tab, "new_output", "fond")
    fill(tab, "new_expression", "opinion(self, other) > 0.5", Keys.ENTER)
    tab.sees("outputs › fond", "Changes")
    tab.click("Acts", "Tuning")
    tab.click("Include the standard acts")
    tab.sees("its target", "Tuning")
    apply(tab)
    assert daemon.affect("--world", "w", "eval", "fond(ann, p1)") == "true"
    assert exported(daemon, "w")["include"] == ["standard_acts"]
    assert "clock" not in exported(daemon, "w")
