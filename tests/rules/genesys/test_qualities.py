"""Each weapon quality's effect, and its end."""

import pytest


def armed(duel, qualities):
    return duel.play(f'weapon Kit Bow qualities="{qualities}"')


@pytest.mark.parametrize(
    ("quality", "pool"),
    [
        ("Accurate 2", "gggbbpp"),
        ("Inaccurate 1", "gggppk"),
        ("Cumbersome 4", "gggpppp"),
        ("Unwieldy 4", "gggppp"),
        ("Unwieldy 3", "gggpp"),
    ],
)
def test_qualities_that_change_the_pool_of_that_weapon_only(duel, quality, pool):
    assert armed(duel, quality).pool("attack Baron") == pool
    assert duel.pool("attack Baron with Unarmed") == "ggpp"


@pytest.mark.parametrize(("quality", "wounds"), [("Pierce 2", 4), ("Pierce 9", 8), ("Breach 1", 8)])
def test_pierce_and_breach_ignore_soak_but_not_reinforced_armor(duel, quality, wounds):
    assert armed(duel, quality).play("edit Baron soak=6", "attack Baron =s")["Baron"].wounds == wounds
    assert duel.play("edit Baron talents=Reinforced", "force attack Baron =s")["Baron"].wounds == wounds + 2


def test_vicious(duel):
    armed(duel, "Vicious 2").play("attack Baron =st", "spend crit =1", "crit Baron =1")
    assert [injury.total for injury in duel["Baron"].injuries] == [21, 11]


def test_defensive_and_deflection_count_while_the_weapon_is_in_hand(duel):
    assert armed(duel, "Defensive 1, Deflection 2").json("Kit")["defense"] == [1, 2]
    assert duel.play("crit Kit =11").json("Kit")["defense"] == [0, 0]


@pytest.mark.parametrize(("quality", "advantage"), [("Superior", 2), ("Inferior", 0)])
def test_automatic_symbols(duel, quality, advantage):
    assert armed(duel, quality).rolls("attack Baron =sa").advantage == advantage


@pytest.mark.parametrize(
    ("quality", "word", "tracks"),
    [("Stun Damage", "", (0, 6)), ("Stun Setting", "stun", (0, 6)), ("Stun Setting", "", (6, 0))],
)
def test_strain_damage_goes_through_soak(duel, quality, word, tracks):
    armed(duel, quality).play(f"attack Baron {word} =s")
    assert (duel["Baron"].wounds, duel["Baron"].strain) == tracks


@pytest.mark.parametrize(("quality", "cure"), [("Limited Ammo 1", "reload"), ("Prepare 1", "prepare")])
def test_weapons_that_need_a_maneuver_between_shots(duel, quality, cure):
    armed(duel, quality).play(cure, "attack Baron =-").turn("Kit").refuses("attack Baron with Bow", cure)
    assert duel.play(cure).encounter.why_not("attack Baron with Bow") is None


def test_slow_firing(duel):
    armed(duel, "Slow-Firing 1").play("attack Baron =-").turn("Kit").refuses("attack Baron with Bow", "until round 3")
    assert duel.turn("Kit").encounter.why_not("attack Baron with Bow") is None


def test_tractor_holds_until_its_user_is_down(duel):
    assert armed(duel, "Tractor 1").play("attack Baron =s").turn("Kit").conditions("Baron") == ["immobilized"]
    assert duel.play("wounds Kit +21").conditions("Baron") == []


def test_auto_fire_is_declared_first_and_hits_any_declared_target(duel):
    armed(duel, "Auto-fire").play(
        "add rival Thug wounds=30", "add rival Other", "attack Baron autofire and Thug =saaaaaa"
    )
    duel.play("spend Auto-fire", "spend Auto-fire Thug").refuses("spend Auto-fire Other", "not declared")
    assert (duel.state.roll.pool, duel["Baron"].wounds, duel["Thug"].wounds) == ("gggppp", 12, 6)
    duel.play("force attack Baron =saa").refuses("spend Auto-fire", "declared before")


def test_linked_gives_at_most_its_rating_in_hits_each_with_its_own_critical(duel):
    armed(duel, "Linked 1").play("attack Baron =saaaatt", "spend Linked").refuses("spend Linked", "at most 1")
    duel.play("spend crit =1", "spend crit =1")
    assert (duel["Baron"].wounds, len(duel["Baron"].injuries)) == (16, 2)


@pytest.mark.parametrize(("result", "wounds"), [("ssaa", (7, 5)), ("aaa", (3, 3))])
def test_blast_hits_all_who_are_engaged_with_the_target(duel, result, wounds):
    armed(duel, "Blast 5").play("add rival Thug", "range Thug Baron engaged", f"attack Baron ={result}", "spend Blast")
    assert (duel["Baron"].wounds, duel["Thug"].wounds, duel.state.roll.left) == (*wounds, "")


def test_burn(duel):
    armed(duel, "Burn 2").play("attack Baron =saa", "spend Burn")
    assert [duel.turn("Baron")["Baron"].wounds for _ in range(3)] == [11, 16, 16]


@pytest.mark.parametrize(
    ("quality", "condition"), [("Concussive", "staggered"), ("Disorient", "disoriented"), ("Ensnare", "immobilized")]
)
def test_conditions_from_qualities_last_their_rating(duel, quality, condition):
    armed(duel, f"{quality} 2").play("attack Baron =saa", f"spend {quality}")
    assert [duel.turn("Baron").conditions("Baron") for _ in range(3)] == [[condition], [condition], []]


def test_a_hard_athletics_action_breaks_ensnare(duel):
    armed(duel, "Ensnare 3").play("attack Baron =saa", "spend Ensnare").turn("Baron").play("check Athletics hard =s")
    assert duel.conditions("Baron") == []


def test_knockdown_costs_more_against_a_larger_target(duel):
    armed(duel, "Knockdown").play("edit Baron silhouette=2", "attack Baron =saa").refuses(
        "spend Knockdown", "3 advantage"
    )
    assert duel.play("force attack Baron =saaa", "spend Knockdown").conditions("Baron") == ["prone"]


def test_stun_ignores_soak_and_counts_once(duel):
    assert armed(duel, "Stun 3").play("attack Baron =saaaa", "spend Stun")["Baron"].strain == 3
    duel.refuses("spend Stun", "once")


def test_sunder_works_on_a_miss_and_not_on_what_is_reinforced(duel):
    armed(duel, "Sunder").play("attack Baron =aaa", "spend Sunder x2 Sword")
    assert duel["Baron"].wear == {"Sword": 2}
    duel.play("weapon Baron Sword qualities=Reinforced").refuses("spend Sunder Sword", "Reinforced")


def test_guided_tries_once_more_as_the_round_ends(duel):
    armed(duel, "Guided 3").play("attack Baron =aaa", "spend Guided").turn("Baron").play("next =s")
    assert (duel.state.roll.pool, duel["Baron"].wounds, duel.state.guided) == ("gggpp", 6, ())


def test_an_active_quality_needs_a_hit(duel):
    armed(duel, "Burn 1").play("attack Baron =aa").refuses("spend Burn", "needs a hit")


def test_an_unknown_quality_stays_as_text_and_is_paid_for_by_hand(duel):
    assert armed(duel, "Howling 2").play("attack Baron =saa", "spend Howling").state.roll.left == ""
    assert "Howling 2" in duel.log


@pytest.mark.parametrize(
    ("result", "wounds"), [("s", 4 + 2 * 1), ("sss", 6 + 2 * 3), ("-", 0), ("4s", 7 + 2 * 4)], ids=str
)
def test_a_blast_hits_each_other_member_of_a_group(duel, result, wounds):
    duel.play("add minion Mob count=3 wounds=5 soak=5", "weapon Kit Bomb skill=Ranged damage=8 crit=4 range=long")
    duel.play("weapon Kit Bomb qualities='Blast 5'", f"attack Mob with Bomb +aaa ={result}", "spend Blast")
    assert duel["Mob"].wounds == wounds


def test_a_sling_makes_a_weapon_less_cumbersome(duel):
    assert armed(duel, "Cumbersome 4").pool("attack Baron") == "gggpppp"
    assert armed(duel, "Cumbersome 4, Weapon Sling").pool("attack Baron") == "gggppp"


def test_cortosis_rounds_short_a_lightsaber_out_until_the_next_round_ends(duel):
    duel.play("weapon Baron Saber skill=Lightsaber damage=6 crit=2", "range Kit Baron engaged")
    armed(duel, "Cortosis Rounds").play("attack Baron with Bow =t", 'use "Cortosis Rounds"')
    for _ in range(2):
        duel.turn("Baron").refuses("attack Kit with Saber", "shorted out").turn("Kit")
    duel.turn("Baron").play("attack Kit with Saber")
