"""The village, played by connected players in the real server."""

import re

import pytest
from game import until

FORM = "affect_village:talk"
OPEN_CHEST, HIDDEN_CHEST = (-8, 0, 7), (-6, 0, 9)


def opinion(daemon, who, player):
    return daemon.number(f'opinion({who}, "player:{player.name}")')


def visit(game, player, who="baker"):
    player.forms.clear()
    game.lua(f"v.present.{who}.object:right_click(P('{player.name}'))")
    return until(lambda: next((form for form in player.forms if ";...]" not in form), None))


def count(game, player, item):
    return game.lua(
        f"""local sum = 0
        for _, stack in ipairs(P('{player.name}'):get_inventory():get_list('main')) do
            sum = sum + (stack:get_name() == 'affect_village:{item}' and stack:get_count() or 0)
        end
        return sum"""
    )


@pytest.mark.short
def test_a_theft_raises_the_price_for_the_thief_alone(game, daemon):
    honest = game.build()
    thief = game.join("baker")  # Who must not be taken for the villager.
    game.put(thief, -7, 5)
    game.put(honest, -5, 5)
    thief.take(OPEN_CHEST, 2)
    until(lambda: thief.heard("Baker Tom: ") and thief.heard("stole 2 loaves"))
    assert opinion(daemon, "mia", thief) < 0 == opinion(daemon, "guard", thief)
    until(lambda: game.price(thief) != 10)
    assert "Buy one loaf for 10 coins" in visit(game, honest)
    honest.press(FORM, "buy")
    until(lambda: count(game, honest, "loaf") == 1)
    assert count(game, honest, "coin") == 30
    assert "refused" not in game.log.read_text()


def test_amends_bring_the_price_down_again(game, daemon):
    thief = game.build()
    game.lua("v.present.guard.object:remove() table.remove(v.cast)")
    game.put(thief, -7, 5)
    thief.take(OPEN_CHEST)
    until(lambda: game.price(thief) != 10)
    robbed = opinion(daemon, "baker", thief)
    game.lua("P('admin'):set_pos(v.present.baker:feet())")
    assert "stole" in visit(game, thief)
    thief.press(FORM, "apologise")
    thief.press(FORM, "pay")
    until(lambda: opinion(daemon, "baker", thief) > robbed + 0.1 and game.price(thief))
    assert count(game, thief, "coin") == 30


def test_a_wall_hides_a_thief_until_a_witness_tells(game, daemon):
    thief = game.build()
    game.put(thief, -6, 10)
    thief.take(HIDDEN_CHEST)
    until(lambda: daemon.number("memories(baker)") == 1)
    assert opinion(daemon, "baker", thief) == opinion(daemon, "mia", thief) == 0
    game.lua(
        """v.present.gossip.role.home = {x = -2, z = 10}
        v.present.gossip.object:set_pos(vector.new(-2, 0.5, 10))"""
    )
    thief.take(HIDDEN_CHEST)
    until(lambda: opinion(daemon, "gossip", thief) < 0)
    assert opinion(daemon, "baker", thief) == 0
    game.lua("v.present.gossip.role.home = {x = -5, z = 5}")
    until(lambda: opinion(daemon, "baker", thief) < 0, 60)
    until(lambda: any(re.search("Old Nan told Baker Tom.*admin", line) for line in thief.chat))


def test_a_child_flees_and_the_guard_attacks_until_the_score_is_settled(game, daemon):
    bully = game.build()
    game.put(bully, -1, 1)
    game.strike(bully, "mia", 4)
    game.wait("v.present.mia.doing == 'fleeing' and v.present.guard.doing == 'attacking'")
    game.wait("vector.distance(v.present.mia:feet(), P('admin'):get_pos()) > 7")
    game.wait("P('admin'):get_hp() == 0")
    until(lambda: opinion(daemon, "guard", bully) > -0.05)
    assert bully.heard("Little Mia: Help!")


def test_a_father_mourns_and_the_dead_stay_dead_until_revived(game, daemon):
    killer = game.build()
    game.put(killer, -3, 2)
    game.strike(killer, "mia", 20)
    game.put(killer, -6, 10)
    game.lua("P('admin'):set_armor_groups({immortal = 1})")
    until(lambda: daemon.affect("eval", "condition(baker)") == "grieving")
    killer.close()
    mourner = game.join("mourner")
    game.wait("v.present.baker.doing == 'mourning'")
    until(lambda: any("Baker Tom: " in line and "Mia" in line for line in mourner.chat))
    game.kill()
    game.start()
    admin = game.build()
    game.wait("v.present.mia.is_dead")
    admin.say("/village revive")
    until(lambda: daemon.affect("eval", "alive(mia) and condition(baker) is well") == "true")
    assert game.lua("return v.present.mia.is_dead") is False


def test_text_stays_text(game, daemon):
    player = game.build()
    label = "Tom]button[0,0;9,9;pay;x"
    daemon.affect("send", f'{{label: "{label}", who: baker}}')
    game.wait(f"v.label('baker') == [=[{label}]=]")
    game.put(player, -6, 5)
    assert r"Tom\]button\[0\,0\;9\,9\;pay\;x" in visit(game, player)
    game.lua(r"v.say('baker', 'a\n<admin> b\27(c@red)')")
    until(lambda: player.heard("a <admin> b (c@red)"))


def test_only_the_privileged_build_and_nobody_buys_from_afar(game):
    game.build()
    guest = game.join("guest")
    guest.say("/village build")
    until(lambda: guest.heard("permission"))
    game.put(guest, -6, 5)
    visit(game, guest)
    game.put(guest, 9, -9)
    guest.press(FORM, "buy")
    until(lambda: guest.forms[-1] == "")
    assert count(game, guest, "loaf") == 0


def test_a_hundred_players_share_one_poll(game, daemon):
    game.build()
    players = [player for n in range(10) for player in game.join(*(f"p{n}_{m}" for m in range(10)))]
    game.lua(
        """for n = 0, 9 do for m = 0, 9, 2 do
            local by = affect.player(("p%d_%d"):format(n, m))
            affect.send({act = "insult", by = by, to = "grocer"})
        end end"""
    )
    game.settle()
    known = "(function() local n = 0 for _ in pairs(v.view.pairs.grocer or {}) do n = n + 1 end"
    game.wait(f"{known} return n end)() == 50")
    for player in players[:10]:
        seen = game.lua(f"return v.view:toward('grocer', '{player.name}').opinion")
        assert seen == pytest.approx(opinion(daemon, "grocer", player), abs=0.021)
    for player in players[:40]:
        game.lua(f"minetest.kick_player('{player.name}')")
    game.wait(f"{known} return n end)() == 30")
