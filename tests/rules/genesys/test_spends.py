"""Each spend's effect on the right later check, and its end."""

import pytest

from rules.genesys.combat import spend_menu


@pytest.fixture
def trio(duel):
    return duel.play("add pc Ally", "init Ally =-")


def check(fight, who):
    return fight.play(f"check Cool 1 free by={who} =-").state.roll.pool


@pytest.mark.parametrize(
    ("result", "spend", "who", "pool"),
    [
        ("a", "boost-next", "Ally", "ggbp"),
        ("aa", "boost Ally", "Ally", "ggbp"),
        ("aa", "boost Kit", "Kit", "ggbp"),
        ("aa", "setback", "Baron", "ggpk"),
        ("t", "upgrade-target", "Baron", "ggr"),
        ("t", "upgrade Ally", "Ally", "ygp"),
        ("hh", "target-boost", "Baron", "ggbp"),
        ("hh", "hinder Ally", "Ally", "ggpk"),
        ("d", "worsen Kit", "Kit", "ggr"),
    ],
)
def test_spends_that_change_one_later_check_of_one_combatant(trio, result, spend, who, pool):
    trio.play(f"attack Baron ={result}", f"spend {spend}")
    assert trio.state.roll.left == ""
    assert {check(trio, other) for other in ("Kit", "Ally", "Baron") if other != who} == {"ggp"}
    assert [check(trio, who), check(trio, who)] == [pool, "ggp"]


def test_only_what_the_symbols_can_pay_for_is_offered(duel):
    duel.play("attack Baron =sa")
    assert [offer.word for offer in spend_menu.affordable(duel.state, duel.state.roll)] == ["strain", "boost-next"]
    duel.refuses("spend setback", "what is left is 1 advantage")


def test_advantage_is_spent_first_unless_the_triumph_is_chosen(duel):
    duel.play("strain Kit +5", "attack Baron =aat")
    assert [duel.play(line).state.roll.left for line in ("spend strain", "spend strain pay=triumph")] == ["at", "a"]
    assert duel["Kit"].strain == 3


def test_unspent_symbols_never_block_next_and_are_gone_after_it(duel):
    duel.play("attack Baron =saaa", "next").refuses("spend strain", "no roll to spend")


def test_a_critical_needs_damage_past_soak_and_paying_twice_adds_ten(duel):
    duel.play("attack Baron =saaat", "spend crit x2 =5").refuses("spend crit", "one critical roll")
    assert duel["Baron"].injuries[0].total == 15
    duel.play("edit Baron soak=20", "force attack Baron =st").refuses("spend crit", "past soak")


def test_a_called_shot_hobbles_for_one_turn(duel):
    duel.play("aim limb", "attack Baron =s", "spend hobble").refuses("spend disarm", "counts once")
    assert [duel.turn("Baron").conditions("Baron") for _ in range(2)] == [["immobilized"], []]


@pytest.mark.parametrize(
    "lines", [("aim limb", "attack Baron =s", "spend disarm"), ("attack Baron =aaa", "spend drop")]
)
def test_a_weapon_that_is_dropped_can_be_picked_up(duel, lines):
    assert duel.play(*lines)["Baron"].weapons[0].dropped
    assert not duel.turn("Baron").play("interact")["Baron"].weapons[0].dropped


@pytest.mark.parametrize(("shield", "spend"), [("edit Baron defense=2", "negate"), ("conceal Baron 2", "environment")])
def test_spends_that_lift_setback_for_the_rest_of_the_turn(duel, shield, spend):
    assert duel.play(shield, "attack Baron =aaa", f"spend {spend}").pool("attack Baron") == "gggpp"
    assert duel.turn("Kit").pool("attack Baron") == "gggppkk"


def test_bought_defense_lasts_to_the_end_of_the_next_turn(duel):
    assert duel.play("attack Baron =aaa", "spend defense ranged").turn("Kit").json("Kit")["defense"] == [0, 1]
    assert duel.play("next").json("Kit")["defense"] == [0, 0]


def test_two_triumphs_destroy_an_item(duel):
    assert duel.play("attack Baron =tt", "spend destroy Sword")["Baron"].wear == {"Sword": 4}


def test_threat_costs_strain_and_a_despair_buys_any_row(duel):
    duel.play("attack Baron =hd", "spend suffer", "spend fall")
    assert (duel["Kit"].strain, duel.conditions("Kit"), duel.state.roll.left) == (1, ["prone"], "")


def test_threat_takes_away_an_earlier_maneuver(duel):
    assert duel.play("cover", "attack Baron =h", "spend lose").conditions("Kit") == []


def test_threat_gives_an_opponent_one_maneuver_outside_their_turn(duel):
    duel.play("attack Baron =hh", "spend opening Baron", "guard by=Baron").refuses("aim by=Baron", "not their turn")
    assert duel.turn("Baron").play("aim")["Baron"].strain == 0


def test_a_despair_empties_a_weapon_for_the_encounter(duel):
    duel.play("attack Baron =d", "spend jam").turn("Kit").refuses("reload", "rest of the encounter")
    assert not duel.encounter.game.carried(duel["Kit"]).weapons[0].empty


def test_a_despair_damages_a_melee_weapon(duel):
    duel.play("range Kit Baron engaged").turn("Baron").play("attack Kit =d", "spend break")
    assert duel["Baron"].wear == {"Sword": 1}


@pytest.mark.parametrize(
    ("result", "line"), [("hhh", "spend edge the rope frays"), ("at", "spend other at the rope frays")]
)
def test_spends_that_are_a_cost_and_a_note(duel, result, line):
    assert "the rope frays" in duel.play(f"attack Baron ={result}", line).log
    assert duel.state.roll.left == ""
