"""Each row that is used: its effect, its price, its limit and its end."""

import pytest

from rules.genesys.features import timing
from rules.genesys.model.setting import STANDARD


@pytest.fixture
def melee(duel):
    """Kit and Baron are engaged, and Kit's axe does 7 + successes."""
    return duel.play("edit Kit weapons='Axe, Melee, 7, crit 3'", "range Kit Baron engaged")


def having(fight, features, who="Kit"):
    return fight.play(f'edit {who} talents="{features}"')


def answers(fight):
    return [each.way.row.name for each in timing.answers(fight.state, fight.state.roll)]


def test_parry_is_for_melee_and_reflect_for_shots(duel):
    having(duel, "Parry 1, Reflect 2", "Baron").play("attack Baron =s")
    assert answers(duel) == ["Reflect"]
    duel.refuses("use Parry by=Baron", "no roll")
    assert (duel.play("use Reflect")["Baron"].wounds, duel["Baron"].strain) == (2, 3)
    duel.refuses("use Reflect", "no roll")


@pytest.mark.parametrize(("result", "back"), [("=shhh", 5 - 2), ("^p =ssd", 5 - 2)])
def test_improved_parry_hits_back_for_the_attackers_symbols(melee, result, back):
    having(melee, "Parry (Improved) 2", "Baron").play(f"attack Baron {result}")
    assert answers(melee) == ["Parry"]
    melee.play("parry", "use Improved Parry")
    assert (melee["Baron"].wounds, melee["Kit"].wounds, melee.state.roll.left, answers(melee)) == (2, back, "", [])


def test_improved_reflect_sends_the_shot_back_if_there_is_threat_enough(duel):
    having(duel, "Reflect 1, Improved Reflect", "Baron").play("attack Baron =shh", "use Reflect")
    duel.refuses("use 'Reflect (Improved)'", "3 threat or 1 despair")
    assert duel.play("force attack Baron =shhh", "use Reflect", "use Improved Reflect")["Kit"].wounds == 6


def test_dodge_is_paid_for_one_attack(duel):
    having(duel, "Dodge 2", "Baron").refuses("attack Baron using='Dodge x3'", "at most 2")
    assert duel.pool("attack Baron using='Dodge x2'") == "gggrr"
    assert duel.play("use Dodge", "attack Baron =f").state.roll.pool == "gggrp"
    assert (duel["Baron"].strain, duel.pool("attack Baron")) == (1, "gggpp")


def test_a_rival_pays_in_wounds_and_a_minion_group_not_at_all(duel):
    duel.play("add rival Orc talents='Dodge 2'", "add minion Mob talents='Dodge 2'")
    duel.refuses("attack Mob using=Dodge", "cannot choose to suffer strain")
    assert duel.play("attack Orc using='Dodge x2' =f")["Orc"].wounds == 2


@pytest.mark.parametrize(
    ("feature", "sword", "bow"), [("Side Step", "ggpp", "ggrr"), ("Defensive Stance", "ggrr", "ggpp")]
)
def test_a_stance_lasts_to_the_end_of_the_next_turn(duel, feature, sword, bow):
    def pools():
        return [duel.pool(f"attack Kit by=Baron with {weapon}") for weapon in ("Sword", "Sling")]

    duel.play("weapon Baron Sling skill=Ranged damage=3 crit=5 range=long")
    having(duel, f"{feature} 2").play(f"use {feature} x2")
    assert (pools(), duel["Kit"].strain, duel.state.turn.maneuvers) == ([sword, bow], 2, 1)
    duel.turn("Kit")
    assert pools() == [sword, bow]
    duel.play("next")
    assert pools() == ["ggpp", "ggpp"]


def test_body_guard_lasts_by_the_guards_turns(duel):
    having(duel, "Body Guard 2").play("add pc Ann", "init Ann =-").refuses("use Body Guard Ann", "does not reach")
    duel.play("range Kit Ann engaged", "use Body Guard x2 Ann").turn("Ann").turn("Kit")
    assert duel.pool("attack Ann by=Baron") == "ggrr"
    assert duel.play("next").pool("attack Ann by=Baron") == "ggpp"


def test_berserk_costs_its_strain_with_a_fall(melee):
    having(melee, "Berserk").play("use Berserk").refuses("use Berserk", "in this encounter")
    assert melee.rolls("attack Baron =-").advantage == 2
    assert (melee.play("wounds Kit +21")["Kit"].strain, melee["Kit"].effects) == (6, ())
    assert melee.play("end")["Kit"].strain == 6


def test_second_wind_is_for_their_own_turn_and_intense_presence_takes_a_story_point(duel):
    having(duel, "Second Wind 2, Intense Presence").play("strain Kit +9", "use Intense Presence").turn("Baron")
    assert (duel["Kit"].strain, duel.state.story_points) == (7, (0, 2))
    duel.refuses("use Second Wind", "not their turn")
    duel.refuses("use Intense Presence", "has none")
    assert duel.turn("Kit").play("use Second Wind")["Kit"].strain == 5


@pytest.mark.parametrize(
    "lines",
    [
        ["init Kit using='Rapid Reaction x2' =s"],
        ["use Rapid Reaction x2", "init Kit =s"],
        ["init Kit =s", "use Rapid Reaction x2"],
    ],
)
def test_rapid_reaction_buys_successes_for_initiative(fight, lines):
    fight.play("add pc Kit talents='Rapid Reaction 2'", *lines)
    assert (fight["Kit"].initiative, fight["Kit"].strain, fight["Kit"].effects) == (((3, 0),), 2, ())


def test_coordinated_assault_reaches_further_by_rank_and_as_many_as_leadership(duel):
    duel.play("add pc A", "add pc B", "edit Kit skills='Leadership 1'")
    having(duel, "Coordinated Assault 1").refuses("use Coordinated Assault", "nobody")
    having(duel, "Coordinated Assault 2").refuses("use Coordinated Assault A and B", "at most 1")
    duel.play("use Coordinated Assault B").turn("Kit")
    assert [duel.rolls(f"force attack Baron by={who} =-").advantage for who in "AB"] == [0, 1]
    assert duel.play("next")["B"].effects == ()


def test_tactical_direction_gives_a_group_a_boost_or_a_maneuver(duel):
    duel.play("edit Baron abilities='Tactical Direction'", "add minion Mob", "add rival Orc").turn("Baron")
    duel.refuses("use Tactical Direction Orc", "does not reach")
    assert duel.play("use Tactical Direction", "check Cool 0 by=Mob =s").state.roll.pool == "ggb"
    duel.play("use Tactical Direction way=maneuver", "cover by=Mob").refuses("guard by=Mob", "not their turn")
    assert duel.pool("check Cool 0 by=Mob") == "gg"


@pytest.mark.parametrize(
    ("feature", "line", "before", "after", "strain"),
    [
        ("Dual Wielder", "attack Baron with Bow and Bow", "gggppp", "gggpp", 0),
        ("Rain of Death", "attack Baron autofire", "gggppp", "gggpp", 0),
        ("True Aim 2", "attack Baron", "gggpp", "yygbpp", 0),
        ("Brace 2", "check Cool 0 +kkk", "ggkkk", "ggk", 0),
        ("Intense Focus", "check Cool 0", "gg", "yg", 1),
    ],
)
def test_a_maneuver_helps_one_roll(duel, feature, line, before, after, strain):
    having(duel, feature).play(f"use {feature.rstrip(' 2')}")
    assert (duel.pool(line), duel["Kit"].strain, duel.state.turn.maneuvers) == (after, strain, 1)
    assert duel.play(f"force {line} =f", "next").pool(f"{line} by=Kit") == before


def test_rapid_archery_gives_this_turns_shot_linked(duel):
    having(duel, "Rapid Archery").play("edit Kit skills='Ranged 1'", "use Rapid Archery", "attack Baron =saaaa")
    duel.play("spend Linked").refuses("spend Linked", "at most 1")
    assert (duel["Baron"].wounds, duel["Kit"].strain) == (12, 2)
    duel.turn("Kit").play("attack Baron =saa").refuses("spend Linked", "no choice")


def test_tumble_leaves_a_melee_for_strain(melee):
    having(melee, "Tumble").play("use Tumble")
    assert (melee["Kit"].engagement, melee["Kit"].strain, melee.state.turn.maneuvers) == (0, 2, 0)


def test_inspiring_rhetoric_heals_one_ally_for_each_success_and_more_for_advantage(duel):
    duel.play(*(f"add pc {name}" for name in "ABC"), "strain A and B and C +4", "strain B +1", "range C A medium")
    having(duel, "Inspiring Rhetoric").play("use Inspiring Rhetoric =sssaa")
    assert ([duel[name].strain for name in "ABC"], duel.state.roll.pool) == ([3, 2, 4], "ggpp")
    assert (duel.state.turn.action, duel["A"].effects) == (True, ())
    assert duel.turn("Kit").play("use Inspiring Rhetoric A and B =s")["B"].strain == 2


def test_its_improvements_add_a_boost_and_make_it_a_maneuver(duel):
    having(duel, "Inspiring Rhetoric (Improved), Supreme Inspiring Rhetoric").play("edit Kit skills='Leadership 2'")
    duel.play("add pc Ann", "init Ann =-", "use Inspiring Rhetoric =s")
    assert (duel.state.turn.action, duel.state.turn.maneuvers, duel["Kit"].strain) == (False, 1, 1)
    assert duel.turn("Ann").turn("Ann").pool("check Cool 0") == "ggb"
    assert duel.play("next")["Ann"].effects == ()


def test_scathing_tirade_is_its_mirror(duel):
    duel.play("range Kit Baron short", "edit Kit skills='Coercion 1'")
    having(duel, "Improved Scathing Tirade, Scathing Tirade (Supreme)").play("use Scathing Tirade =sa")
    assert (duel["Baron"].strain, duel["Kit"].strain, duel.turn("Baron").pool("check Cool 0")) == (2, 1, "ggk")
    assert duel.turn("Kit").play("use Scathing Tirade =fa")["Baron"].strain == 2
    assert duel["Baron"].effects == ()


@pytest.mark.parametrize(("feature", "reached"), [("Field Commander", 2), ("Improved Field Commander", 3)])
def test_field_commander_sells_maneuvers_for_strain(duel, feature, reached):
    having(duel, feature).play(*(f"add pc {name}" for name in "ABC"), "use Field Commander =s")
    assert sum(bool(duel[name].effects) for name in "ABC") == reached
    assert (duel.play("cover by=A")["A"].strain, duel.play("next")["B"].effects, duel["B"].strain) == (1, (), 0)


def test_hamstring_shot_halves_and_immobilizes_once_a_round(duel):
    having(duel, "Hamstring Shot").play("use Hamstring Shot", "attack Baron =ss")
    assert (duel["Baron"].wounds, duel.conditions("Baron")) == (5 - 2, ["immobilized"])
    duel.refuses("use Hamstring Shot", "in this round")
    duel.turn("Kit").play("attack Baron =ss")
    assert (duel["Baron"].wounds, duel.conditions("Baron")) == (3 + 7, [])
    assert duel.play("force attack Baron using=hamstring =f").conditions("Baron") == []


def test_a_crippling_blow_makes_moving_hurt_until_the_fight_ends(duel):
    having(duel, "Crippling Blow").play("attack Baron using='Crippling Blow' =s")
    assert duel.state.roll.pool == "gggppp"
    assert duel.turn("Baron").play("move closer Kit")["Baron"].strain == 1
    assert duel.play("end").conditions("Baron") == []


def test_eagle_eyes_reaches_a_band_further_once(duel):
    having(duel, "Eagle Eyes").play("range Kit Baron extreme").refuses("attack Baron with Bow", "reaches long")
    duel.play("attack Baron using='Eagle Eyes' =s").turn("Kit").refuses("attack Baron using=eagle", "in this encounter")
    assert duel["Baron"].wounds == 6


def test_fan_the_hammer_empties_a_pistol(duel):
    having(duel, "Fan the Hammer").refuses("attack Baron using=fan", "Nobody can use")
    duel.play(
        "edit Kit weapons='Pistol, Ranged, 7, crit 3, long'", "attack Baron autofire using=fan =saa", "spend Auto-fire"
    )
    assert (duel["Baron"].wounds, duel["Kit"].weapons[0].empty, duel["Kit"].weapons[0].qualities) == (12, True, {})


@pytest.mark.parametrize(
    ("feature", "line", "pool", "strain"),
    [
        ("Frenzied Attack 2", "attack Baron using='frenzied x2'", "yypp", 2),
        ("Master (Cool)", "check Cool 4 using=master", "ggpp", 2),
        ("Master (Cool)", "check Cool 2 using=master", "ggp", 2),
        ("Master Doctor", "check Medicine 2 using=master", "ggp", 2),
        ("Master Leader", "check Leadership 2 using=master", "ggp", 2),
        ("Master of Shadows", "check Skulduggery 2 using=master", "ggp", 2),
        ("Master Slicer", "check Computers 2 using=master", "ggp", 2),
        ("Master Artisan", "check Mechanics 1 using=master", "ggp", 2),
        ("Intimidating 2", "check Coercion 2 ^pp using='intimidating x2'", "ggpp", 2),
        ("Intimidating 2", "check Coercion vs Kit Cool by=Baron using=intimidating", "ggrp", 1),
        ("Congenial 1", "check Charm 2 ^p using=congenial", "ggpp", 1),
        ("Congenial 1", "check Negotiation vs Kit Cool by=Baron using=congenial", "ggrp", 1),
        ("Sense Danger", "check Cool 0 +kkk using=sense", "ggk", 0),
        ("Touch of Fate", "check Cool 0 using=touch", "ggbb", 0),
        ("Blooded 2", "check Resilience 0 using=blooded", "ggbb", 0),
        ("Shortcut 2", "check Athletics 0 using=shortcut", "ggbb", 0),
        ("Indistinguishable 1", "check Perception vs Kit Cool by=Baron using=indis", "ggrp", 0),
        ("Defensive Slicing 2", "check Computers vs Kit Cool by=Baron using=defensive", "ggppkk", 0),
        ("Forager", "check Survival 0 +kkk using=forager", "ggk", 0),
        *(
            (f"{name} 2", f"check Survival 0 +kkk using='{name}'", "ggk", 0)
            for name in ("Expert Tracker", "Bypass Security", "Codebreaker", "Outdoorsman", "Expert Handler")
        ),
    ],
)
def test_a_feature_is_used_on_one_check(melee, feature, line, pool, strain):
    having(melee, feature).play(f"{line} =f")
    assert (melee.state.roll.pool, melee["Kit"].strain, melee["Kit"].effects) == (pool, strain, ())


def test_daring_aviator_trades_threat_for_success(duel):
    roll = having(duel, "Daring Aviator 2").rolls("check Driving 1 using='daring x2' =-")
    assert (roll.success, roll.advantage) == (2, -2)


@pytest.mark.parametrize(
    ("feature", "more"),
    [("Lucky Strike (Presence)", 5), ("Soft Spot", 4), ("Targeted Blow", 3), ("Anatomy Lessons", 2)],
)
def test_a_story_point_adds_a_characteristic_to_a_hit_that_soak_had_stopped(duel, feature, more):
    having(duel, feature).play("edit Kit presence=5 cunning=4", "edit Baron soak=9", "story 2 0", "attack Baron =s")
    duel.play(f"use {feature.partition(' (')[0]}")
    assert (duel["Baron"].wounds, duel.state.story_points, answers(duel)) == (more - 1, (1, 1), [])


def test_nothing_is_offered_that_cannot_be_paid_for(duel):
    having(duel, "Soft Spot, Disorient").play("story 0 1", "attack Baron =sa")
    assert answers(duel) == []
    assert answers(duel.play("story 1 0")) == ["Soft Spot"]


def test_falling_avalanche_adds_brawn_for_strain(melee):
    having(melee, "Falling Avalanche").play(
        "weapon Kit Axe skill=Lightsaber", "attack Baron =s", "use Falling Avalanche"
    )
    assert (melee["Baron"].wounds, melee["Kit"].strain) == (8, 2)


@pytest.mark.parametrize(("result", "wounds"), [("=f", [2, 2]), ("=s", [6, 3])])
def test_grenadier_sets_blast_off_hit_or_miss(duel, result, wounds):
    having(duel, "Grenadier").play("weapon Kit Bow qualities='Blast 4'", "add rival Orc", "range Baron Orc engaged")
    duel.play(f"attack Baron {result}aaa", "use Grenadier").refuses("spend Blast", "once")
    assert [duel[name].wounds for name in ("Baron", "Orc")] == wounds


@pytest.mark.parametrize(
    ("feature", "attack", "condition", "lasts"),
    [
        ("Knockdown", "=t", "prone", True),
        ("Disorient", "=saa", "disoriented", False),
        ("Improved Stunning Blow", "stun =t", "staggered", False),
    ],
)
def test_symbols_buy_a_condition_after_a_hit(melee, feature, attack, condition, lasts):
    having(melee, feature).play(f"attack Baron {attack}", f"use {feature}")
    assert (melee.conditions("Baron"), melee.state.roll.left) == ([condition], "")
    assert bool(melee.turn("Kit").conditions("Baron")) == lasts


def test_a_sweep_deals_the_base_damage_to_everyone_else_in_the_melee(melee):
    having(melee, "Sweep Attack, Feral Strength 2").play(
        "add rival Orc", "range Baron Orc engaged", "attack Baron ^g =t"
    )
    melee.play("use Sweep Attack")
    assert [melee[name].wounds for name in ("Kit", "Baron", "Orc")] == [0, 8, 5]


@pytest.mark.parametrize("rolled", [1, 11, 21, 26, 31, 36])
def test_deadeye_exchanges_an_injury_with_all_that_it_did(duel, rolled):
    having(duel, "Deadeye").play("attack Baron =saaa")
    duel.play("spend crit =16")
    wanted = duel["Baron"], duel.state.story_points
    duel.encounter.undo()
    duel.play(f"spend crit ={rolled}").refuses("use Deadeye Maimed", "no injury as severe")
    duel.play("use Deadeye Distracted")
    assert ((duel["Baron"], duel.state.story_points), duel["Kit"].strain, answers(duel)) == (wanted, 2, [])


def test_indomitable_keeps_them_up_to_the_end_of_their_next_turn(duel):
    having(duel, "Indomitable", "Baron").play("wounds Baron +39", "attack Baron =s")
    assert (duel["Baron"].state, answers(duel)) == ("out", ["Indomitable"])
    duel.play("use Indomitable", "next", "turn Baron", "guard", "next")
    assert duel["Baron"].state == "out"
    duel.refuses("use Indomitable", "in this encounter")


NATURALS = [
    row
    for row in STANDARD.features.values()
    if row.name.startswith("Natural ") and row.text.endswith(" is rolled again.")
]


@pytest.mark.parametrize("row", NATURALS, ids=lambda row: row.name)
def test_each_natural_rolls_its_own_skills_again(duel, row):
    skill = row.text.removeprefix("A check of ").split(" or ")[0].removesuffix(" is rolled again.")
    having(duel, row.name).play("check Alchemy 1 free =f").refuses(f"use {row.name}", "no roll")
    assert duel.play(f"check '{skill}' 1 =f", f"use {row.name} =ss").state.roll.success == 2


def test_an_attack_that_is_rolled_again_lands_anew(duel):
    having(duel, "Natural (Ranged and Cool)").play("wounds Baron +36", "attack Baron =s")
    assert (duel["Baron"].state, len(duel["Baron"].owed)) == ("out", 1)
    duel.play("use Natural =fa")
    assert (duel["Baron"].wounds, duel["Baron"].state, duel["Baron"].owed, duel.state.roll.left) == (36, "up", (), "a")


def test_a_treatment_that_is_rolled_again_heals_once(duel):
    having(duel, "Natural Doctor").play("wounds Kit +9", "medicine Kit =s", "use Natural Doctor =sss")
    assert duel["Kit"].wounds == 6


def test_once_a_session_outlasts_the_fight(duel):
    game = duel.encounter.game
    having(duel, "Natural (Cool), Second Wind").play("check Cool 1 =f", "use Natural", "force use Second Wind")
    assert [used.key for used in game.carried(duel["Kit"]).used] == ["natural"]
    assert game.refreshed(duel["Kit"]).used == ()


@pytest.mark.parametrize(
    "lines", [["check Charm 1 =sa", "use Clever Retort"], ["use Clever Retort", "check Charm 1 =sa"]]
)
def test_a_clever_retort_adds_threat_before_or_after_the_roll(duel, lines):
    having(duel, "Clever Retort", "Baron").play(*lines)
    assert (duel.state.roll.advantage, duel.state.roll.left, answers(duel)) == (-1, "h", [])


def test_smooth_talker_turns_a_triumph_into_successes(duel):
    having(duel, "Smooth Talker (Charm) 2").play("check Charm 1 ^g =t", "use Smooth Talker")
    assert (duel.state.roll.success, duel.state.roll.left) == (3, "")


def test_the_players_learn_of_no_feature_of_an_enemys(duel):
    having(duel, "Improved Scathing Tirade", "Baron").play("edit Baron skills='Coercion 2'", "range Kit Baron short")
    duel.turn("Baron").play("use Scathing Tirade =s")
    seen = duel.encounter.game.redaction(duel.state).whole().combatants["Kit"]
    assert (seen.strain, seen.effects[0].name) == (1, "an enemy's doing")
    assert "setback" in seen.effects[0].text
    assert not [fact for _, fact in duel.encounter.log() if fact.audience == "table" and "Tirade" in fact.words()]


def test_a_use_is_refused_with_the_reason(duel):
    having(duel, "Grit, Stalker, Whistler")
    for name, why in (
        ("Grit", "counted"),
        ("Stalker", "applies by itself"),
        ("Whistler", "only text"),
        ("Flight", "no feature"),
    ):
        duel.refuses(f"use {name}", why)


def test_improved_dodge_gives_a_move_only_after_a_dodge(duel):
    having(duel, "Dodge 1, Improved Dodge", "Baron").play("attack Baron =f").refuses("use Improved Dodge", "no roll")
    for dodge in ("dodge=1", "using=Dodge"):
        duel.play(f"force attack Baron {dodge} =f", "use Improved Dodge").refuses("aim by=Baron", "only a move")
        assert not duel.play("move away Kit by=Baron")["Baron"].effects


def test_improved_body_guard_is_for_whom_they_guard(duel):
    duel.play("add rival Guard talents='Body Guard 1, Improved Body Guard'", "range Guard Baron engaged")
    duel.play("attack Baron =s").refuses("use Improved Body Guard", "no roll")
    duel.turn("Guard").play("use Body Guard Baron").turn("Kit").play("attack Baron =s", "use Improved Body Guard")
    assert (duel["Baron"].wounds, duel["Guard"].wounds) == (6, 7)


def test_a_skill_with_no_characteristic_does_not_take_their_options_away(duel):
    having(duel, "Dodge 1", "Baron").play("force edit Baron skills='Surveillance 3'").turn("Baron")
    assert "attack" in [option.id for option in duel.encounter.game.options(duel.state, "Baron")]
    duel.refuses("check Surveillance 2", "characteristic")


def test_someone_who_was_down_already_does_not_parry(duel):
    having(duel, "Parry 1", "Baron").play(
        "range Kit Baron engaged", "wounds Baron +40", "attack Baron with Unarmed =ss"
    )
    assert duel["Baron"].state == "out"
    assert duel.play("parry")["Baron"].state == "up"
    duel.play("wounds Baron +5").turn("Kit").play("attack Baron with Unarmed =ss").refuses("parry", "no hit to parry")


@pytest.mark.parametrize(("setting", "expected"), [("", (8, 0)), ("stun", (0, 8))])
def test_a_reflected_shot_goes_back_as_it_came(duel, setting, expected):
    duel.play("weapon Baron Saber skill=Lightsaber damage=6 crit=2", "range Kit Baron short")
    duel.play("weapon Kit Blaster skill=Ranged damage=7 crit=3 range=long qualities='Stun Setting'")
    having(having(duel, "Point Blank 2"), "Reflect 1, Improved Reflect", "Baron")
    duel.play(f"attack Baron with Blaster {setting} =shhh", "use Reflect", "use Improved Reflect Kit")
    assert (duel["Kit"].wounds, duel["Kit"].strain) == expected


def test_lets_ride_covers_the_fall_after_bailing_out(duel):
    having(duel, "Let's Ride").play("add vehicle Cart side=pc speed=3", "board Kit Cart pilot", "accelerate 1", "bail")
    assert duel.play("fall Kit short =-")["Kit"].wounds == 0
    assert duel.turn("Baron").play("fall Kit short =-")["Kit"].wounds == 8


def test_ruinous_repartee_heals_what_resolve_lets_through(duel):
    having(having(duel, "Ruinous Repartee"), "Resolve 2", "Baron").play(
        "strain Kit +9", "use Ruinous Repartee Baron =s"
    )
    assert (duel["Baron"].strain, duel["Kit"].strain) == (3, 6)
