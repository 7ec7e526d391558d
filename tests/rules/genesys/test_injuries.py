"""Each injury's effect, and its end. Baron is hurt during Kit's turn."""

import pytest

from rules.genesys.model.setting import STANDARD


def hurt(duel, total, d10=""):
    return duel.play(f"crit Baron +{total - 1} =1{d10}")


def pool(duel, skill="Cool"):
    return duel.pool(f"check {skill} 1 by=Baron")


def test_the_table_has_29_rows_with_no_gap():
    assert len(STANDARD.criticals) == 29
    assert [row.low for row in STANDARD.criticals] == [1, *(row.high + 1 for row in STANDARD.criticals[:-1])]


def test_each_unhealed_injury_adds_ten_and_durable_takes_ten_off(duel):
    duel.play("crit Baron =1", "crit Baron =1", "heal Baron 1", "edit Baron talents='Durable 2'", "crit Baron =5")
    assert [injury.total for injury in duel["Baron"].injuries] == [11, 1]


def test_an_injury_is_healed_by_a_check_of_its_severity(duel):
    hurt(duel, 91).play("heal Baron check =f")
    assert (duel.state.roll.pool, len(duel["Baron"].injuries)) == ("ggppp", 1)
    assert duel.play("force heal Baron check =s")["Baron"].injuries == ()


def test_minor_nick(duel):
    assert (hurt(duel, 1)["Baron"].strain, duel["Baron"].effects) == (1, ())


def test_slowed_down(duel):
    hurt(duel, 6).play("add rival Thug", "init Thug =-", "next").refuses("turn Baron", "last slot")
    duel.play("turn Thug", "next", "turn Baron", "next", "turn Kit", "next", "turn Baron")
    assert duel.state.slot == 1


def test_sudden_jolt(duel):
    hurt(duel, 11).play("range Kit Baron engaged").turn("Baron").refuses("attack Kit with Sword", "on the ground")
    assert duel.play("interact", "attack Kit with Sword").state.roll.who == "Baron"


def test_distracted(duel):
    assert hurt(duel, 16).turn("Baron").play("aim")["Baron"].strain == 2
    assert duel.turn("Baron").play("aim")["Baron"].strain == 2


@pytest.mark.parametrize(("total", "next_pool"), [(21, "ggpk"), (36, "ggpp")], ids=["Off-Balance", "Stinger"])
def test_injuries_that_hinder_the_next_check_only(duel, total, next_pool):
    assert hurt(duel, total).play("check Cool 1 by=Baron").state.roll.pool == next_pool
    assert pool(duel) == "ggp"


def test_discouraging_wound(duel):
    assert hurt(duel, 26).state.story_points == (2, 0)


def test_stunned(duel):
    hurt(duel, 31).turn("Baron").refuses("check Cool 1", "staggered")
    duel.play("aim").refuses("aim pay=action", "staggered")
    assert duel.play("next").conditions("Baron") == ["aiming"]


def test_bowled_over(duel):
    assert (hurt(duel, 41).conditions("Baron"), duel["Baron"].strain) == (["prone"], 1)
    assert duel.turn("Baron").play("stand").conditions("Baron") == []


@pytest.mark.parametrize(
    ("total", "pools"),
    [
        pytest.param(46, {"Medicine": "ggpp", "Survival": "ggpp", "Cool": "ggp"}, id="Head Ringer"),
        pytest.param(51, {"Cool": "ggpp", "Discipline": "ggpp", "Brawl": "ggp"}, id="Fearsome Wound"),
        pytest.param(56, {"Brawl": "ggpp", "Stealth": "ggpp", "Cool": "ggp"}, id="Agonizing Wound"),
        pytest.param(61, {"Cool": "ggpk"}, id="Slightly Dazed"),
        pytest.param(86, {"Cool": "ggpp", "Brawl": "ggpp"}, id="Compromised"),
        pytest.param(116, {"Cool": "ggrp", "Perception": "ggrr", "Vigilance": "ggrr"}, id="Blinded"),
    ],
)
def test_injuries_that_change_pools_until_healed(duel, total, pools):
    hurt(duel, total).turn("Baron").turn("Baron")
    assert {skill: pool(duel, skill) for skill in pools} == pools
    duel.play("heal Baron")
    assert {pool(duel, skill) for skill in pools} == {"ggp"}


def test_scattered_senses(duel):
    assert hurt(duel, 66).pool("check Cool 1 by=Baron +bb") == "ggp"
    assert duel.play("heal Baron").pool("check Cool 1 by=Baron +bb") == "ggbbp"


def test_hamstrung(duel):
    assert hurt(duel, 71).turn("Baron").turn("Baron").play("aim")["Baron"].strain == 2
    assert duel.play("heal Baron").turn("Baron").play("aim")["Baron"].strain == 2


def test_overpowered(duel):
    duel.play("aim", "attack Baron =saaa", "spend crit =76", "attack Baron =s")
    assert (duel.state.roll.pool, duel["Baron"].wounds) == ("gggbpp", 12)
    duel.refuses("attack Baron", "action is used")


def test_winded(duel):
    hurt(duel, 81).turn("Baron").play("aim").refuses("aim", "Winded")
    assert duel.play("heal Baron", "aim")["Baron"].strain == 2


def test_at_the_brink(duel):
    assert hurt(duel, 91).turn("Baron").play("ability Roar")["Baron"].strain == 2
    assert duel.play("heal Baron").turn("Baron").play("ability Roar")["Baron"].strain == 2


def test_crippled(duel):
    assert hurt(duel, 96)["Baron"].injuries[0].limb == "ask"
    assert (pool(duel.play("limb Baron left leg"), "Stealth"), pool(duel, "Mechanics")) == ("ggpp", "ggp")
    assert pool(duel.play("heal Baron"), "Stealth") == "ggp"


def test_maimed(duel):
    assert pool(hurt(duel, 101).play("limb Baron right arm")) == "ggpk"
    assert pool(duel.play("heal Baron")) == "ggp"
    duel.play("range Kit Baron engaged").turn("Baron").refuses("attack Kit with Sword and Unarmed", "lost an arm")


@pytest.mark.parametrize(
    ("d10", "stat"),
    [(3, "brawn"), (4, "agility"), (7, "intellect"), (8, "cunning"), (9, "presence"), (10, "willpower")],
)
def test_horrific_injury(duel, d10, stat):
    assert hurt(duel, 106, f"/{d10}").json("Baron")["characteristics"][stat] == 1
    assert duel.play("heal Baron").json("Baron")["characteristics"][stat] == 2


@pytest.mark.parametrize(
    ("total", "line"), [(111, "aim"), (121, "ability Roar")], ids=["Temporarily Disabled", "Knocked Senseless"]
)
def test_injuries_that_take_part_of_every_turn_until_healed(duel, total, line):
    hurt(duel, total).turn("Baron").turn("Baron").refuses(line, "until healed")
    assert duel.play("heal Baron").encounter.why_not(line) is None


def test_gruesome_injury(duel):
    assert hurt(duel, 126, "/1").play("heal Baron")["Baron"].brawn == 1
    assert hurt(duel, 126, "/1")["Baron"].brawn == 1


def test_bleeding_out(duel):
    hurt(duel, 131).turn("Baron").turn("Baron")
    assert (duel["Baron"].wounds, duel["Baron"].strain) == (2, 2)
    duel.refuses("crit Baron +124 =1", "rolled again")
    assert len(duel.play("wounds Baron +48")["Baron"].owed) == 3
    assert duel.play("heal Baron", "wounds Baron -50").turn("Baron")["Baron"].wounds == 0


def test_the_end_is_nigh(duel):
    assert hurt(duel, 141).turn("Baron").turn("Baron")["Baron"].state == "up"
    assert duel.play("next")["Baron"].state == "dead"
    duel.encounter.undo()
    assert duel.play("heal Baron", "next")["Baron"].state == "up"


def test_dead(duel):
    assert hurt(duel, 151)["Baron"].state == "dead"
