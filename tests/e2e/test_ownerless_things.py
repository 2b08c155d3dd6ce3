"""A deed against a thing names the thing, even if the game gives it no owner."""

import pytest


@pytest.mark.parametrize("act", ["destroy", "burn_down", "vandalise", "loot", "hijack", "rebuild"])
def test_a_thing_with_no_owner_is_named(daemon, act):
    daemon.apply("world: w\nclock: manual\ninclude: standard_acts\ncharacters: {ann: {}}\n")
    daemon.run("send", f"{{act: {act}, by: p1, with: ferry, seen_by: ann}}")
    told = daemon.run("memories", "ann").stdout
    assert "the ferry just now" in told and "someone" not in told
