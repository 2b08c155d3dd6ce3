"""A traveller goes on calling people what its home called them."""

import pytest

COURT = """{world: w, include: standard_acts, characters: {
  isolde: {ties: {edmund: spouse}}, edmund: {label: Edmund Thorn, pronouns: he}}}"""
LABEL = "Sir Quux"


def visit(daemon, step="move"):
    daemon.apply(COURT)
    daemon.affect("send", f"{{label: {LABEL}, who: p1}}", "{act: rescue, by: p1, to: isolde}")
    daemon.affect("instance", "crypt", "--from", "w", "--without-cast")
    daemon.affect("send", "--world", "w", f"{{{step}: isolde, to_world: crypt}}")


def says(daemon, of, world="crypt"):
    return daemon.affect("describe", "isolde", of, "--world", world)


@pytest.mark.parametrize("step", ["move", "copy"])
def test_labels_go_along_and_outlast_a_crash(daemon, step):
    visit(daemon, step)
    daemon.kill()
    daemon.start()
    assert "husband Edmund Thorn" in says(daemon, "edmund")
    assert LABEL in says(daemon, "p1")


def test_they_go_on_to_a_deeper_world(daemon):
    visit(daemon)
    daemon.affect("instance", "pit", "--from", "crypt", "--without-cast")
    daemon.affect("send", "--world", "crypt", "{move: isolde, to_world: pit}")
    assert LABEL in says(daemon, "p1", "pit")


def test_the_new_world_has_the_last_word(daemon):
    visit(daemon)
    daemon.affect("send", "--world", "crypt", "{label: Kay, who: p1}")
    assert "Kay" in says(daemon, "p1") and LABEL not in says(daemon, "p1")
    daemon.affect("send", "--world", "crypt", "{label: '', who: p1}")
    assert LABEL not in says(daemon, "p1")


def test_they_follow_a_rename_at_home(daemon):
    visit(daemon)
    daemon.affect("send", "--world", "w", "{rename: p1, to: p2}")
    assert LABEL in says(daemon, "p2") and LABEL not in says(daemon, "p1")


@pytest.mark.parametrize("step", ["move", "copy"])
def test_an_erase_at_home_takes_them_out_of_every_file(daemon, step):
    visit(daemon, step)
    daemon.affect("sync", "--world", "crypt")
    daemon.affect("erase", "p1", "--world", "w")
    assert LABEL not in says(daemon, "p1")
    assert not [path for path in daemon.data.iterdir() if LABEL.encode() in path.read_bytes()]


def test_an_erase_reaches_a_written_label_in_a_frozen_copy(daemon):
    daemon.apply(COURT)
    daemon.apply("{world: crypt, saved: false}")
    daemon.affect("send", "--world", "w", "{move: isolde, to_world: crypt}")
    assert "Edmund Thorn" in says(daemon, "edmund")
    daemon.affect("erase", "edmund", "--world", "w")
    assert "Edmund Thorn" not in says(daemon, "edmund")
    assert not [path for path in daemon.data.iterdir() if b"Edmund Thorn" in path.read_bytes()]
