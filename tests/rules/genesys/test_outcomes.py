"""Each part of the vocabulary of outcomes, with its effect and its end. The texts are written for these tests."""

import pytest

from rules import Refusal
from rules.core.dice import Dice
from rules.core.draft import Draft
from rules.genesys.combat.resistance import Resist
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.state import Pending
from rules.genesys.turn import outcomes
from rules.genesys.turn.rolls import Extras
from tests.table import Table
from tracker.fight import branches
from tracker.views.players import projection

ARMS = 'weapons="Claws, +4, crit 3 | Bow, 6, crit 3, long"'


def scene(rule, *more, own=False):
    """The Hag's turn, with Kit engaged, Bo at short range, and an Imp of hers at short range."""
    fight = Table("genesys").play(f"add pc Kit wounds=30 strain=20 {ARMS}", "add pc Bo wounds=30")
    fight.play(f"add nemesis Hag wounds=30 strain=20 willpower=4 {ARMS}", "add minion Imp count=2 wounds=4")
    fight.play(f'feature Hag Trick rule="{rule}"' if own else f'edit Hag abilities="Trick: {rule}"')
    fight.play("range Hag Kit engaged", "range Hag Bo short", *more, "init Hag =9s", "init Kit =8s", "init Bo =7s")
    return fight.play("init Imp =-", "start", "turn Hag")


def conditions(fight, who):
    return fight.json(who)["conditions"]


CHECK = "As an action, may make an opposed Charm vs Cool check against one enemy within short range."


@pytest.mark.parametrize(
    ("does", "wounds", "strain"),
    [
        ("suffers 6 damage, plus 1 damage per [success]", 6, 0),
        ("suffers 3 wounds", 3, 0),
        ("suffers 2 strain per [success]", 0, 4),
        ("suffers strain equal to this character's Willpower", 0, 4),
        ("suffers 5 stun damage", 0, 3),
    ],
)
def test_harm_waits_for_apply_and_is_measured(does, wounds, strain):
    fight = scene(f"{CHECK} If successful, the target {does}.").play("use Trick Kit =ss")
    assert (fight["Kit"].wounds, fight["Kit"].strain, fight.json("Hag")["features"][0]["full"]) == (0, 0, True)
    assert (fight.play("apply")["Kit"].wounds, fight["Kit"].strain) == (wounds, strain)
    fight.refuses("apply", "No outcome is waiting")


def test_the_offer_has_its_numbers_and_a_failure_offers_nothing():
    rule = f"{CHECK} If successful, the target suffers 1 strain per [success] and is disoriented for 2 rounds."
    assert "Kit: 3 strain, disoriented for 2 rounds" in scene(rule).play("use Trick Kit =sss").log
    scene(rule).play("use Trick Kit =f").refuses("apply", "No outcome is waiting")


def test_the_gms_own_rule_lands_at_once_and_undo_and_amend_follow():
    fight = scene(f"{CHECK} If successful, the target suffers 1 strain per [success].", own=True)
    assert fight.play("use Trick Kit =sss")["Kit"].strain == 3
    branches.amend(fight.encounter, fight.encounter.step, "use Trick Bo =s").make()
    assert (fight["Kit"].strain, fight["Bo"].strain) == (0, 1)
    fight.encounter.undo()
    fight.encounter.undo()
    assert (fight["Kit"].strain, fight["Bo"].strain) == (0, 0)


def test_what_was_not_understood_stays_beside_the_result_and_it_is_not_full():
    fight = scene(f"{CHECK} If successful, the target suffers 2 strain. They then attack their nearest friend twice.")
    assert "They then attack their nearest friend twice." in fight.play("use Trick Kit =s").log
    assert (fight.play("apply")["Kit"].strain, fight.json("Hag")["features"][0]["full"]) == (2, False)


def test_an_outcome_that_is_not_applied_lapses_with_the_turn_and_the_gm_is_told():
    fight = scene("As a maneuver, heals 2 wounds.", "wounds Hag +5").play("use Trick")
    before = fight.state
    fight.play("next").refuses("apply", "No outcome is waiting")
    assert fight.encounter.game.unspent(before, fight.state) == "Trick was not applied."


def test_symbols_buy_a_second_outcome_after_a_success():
    fight = scene(
        f"{CHECK} If successful, the target is immobilized for 1 round, and this character may spend [triumph] to "
        "stagger the target for 1 round."
    )
    fight.play("use Trick Kit =st", "apply", "use Trick", "apply")
    assert (conditions(fight, "Kit"), fight.state.roll.left) == (["immobilized", "staggered"], "")
    assert conditions(fight.play("next", "turn Kit", "next"), "Kit") == []


def test_a_roll_that_is_made_again_offers_anew():
    fight = scene(
        f"{CHECK} If successful, the target suffers 1 strain per [success].", 'edit Hag talents="Natural (Charm)"'
    )
    assert fight.play("use Trick Kit =s", "use Natural =sss", "apply")["Kit"].strain == 3


def test_either_skill_is_offered_the_better_first():
    fight = scene("As an action, may make an Easy Charm or Coercion check.")
    uses = [each.label for each in fight.encounter.options("Hag") if each.id.startswith("use")]
    assert (uses, fight.pool("use Trick"), fight.pool("use Trick way=Charm")) == (
        ["Trick (Coercion)", "Trick (Charm)"],
        "ggggp",
        "ggp",
    )


def test_all_within_a_range_resist_and_apply_can_name_some():
    fight = scene("As an action, all enemies within short range must make an Average Cool check or suffer 3 strain.")
    fight.play("use Trick =f/f", "apply Bo")
    assert (fight["Kit"].strain, fight["Bo"].strain, fight.play("apply")["Kit"].strain) == (0, 3, 3)


@pytest.mark.parametrize(
    ("does", "key", "value"),
    [
        ("gains +2 soak", "soak", 4),
        ("gains +2 defense", "defense", [2, 2]),
        ("increases its wound threshold by 3", "wound_threshold", 33),
    ],
)
def test_a_number_changes_until_the_start_of_the_next_turn(does, key, value):
    fight = scene(f"As a maneuver, {does} until the start of its next turn.")
    before = fight.json("Hag")[key]
    assert fight.play("use Trick", "apply", "next").json("Hag")[key] == value
    assert fight.turn("Hag").json("Hag")[key] == before


def test_a_characteristic_changes_for_the_encounter():
    fight = scene("As a maneuver, increases its Brawn by two for the rest of the encounter.").play("use Trick", "apply")
    assert fight.turn("Hag").json("Hag")["characteristics"]["brawn"] == 4
    assert fight.play("end").json("Hag")["characteristics"]["brawn"] == 2


def test_dice_last_for_the_next_check_of_those_in_reach():
    fight = scene("As a maneuver, all enemies within short range add [setback] to their next check.").play("use Trick")
    assert fight.pool("check Cool 0 by=Bo") == "ggk"
    assert fight.play("check Cool 0 by=Bo =s").pool("check Cool 0 by=Bo") == "gg"


def test_a_condition_lasts_until_a_named_check_succeeds():
    fight = scene("When this creature hits, the target is immobilized until they pass a Hard Athletics check.")
    fight.play("attack Kit =s", "apply").turn("Kit").turn("Kit").play("check Athletics 2 free =s")
    assert conditions(fight, "Kit") == ["immobilized"]
    assert conditions(fight.play("check Athletics 3 =s"), "Kit") == []


def test_a_forced_move_and_a_critical():
    fight = scene(
        "When this creature hits with a melee attack, the target is pushed two range bands away and suffers a "
        "Critical Injury."
    )
    kit = fight.play("attack Kit =s", "apply").json("Kit")
    assert (kit["ranges"]["Hag"], kit["crits_owed"]) == ("medium", 1)


def test_an_extra_action_for_an_ally_and_a_lost_maneuver_for_an_enemy():
    fight = scene("As a maneuver, choose one ally. That ally may perform an immediate free action.")
    fight.play("use Trick Imp", "apply", "range Imp Kit engaged", "attack Kit by=Imp =s").refuses(
        "attack Kit by=Imp", "not their turn"
    )
    fight = scene("As an action, choose one enemy. That enemy loses their free maneuver.").play(
        "use Trick Kit", "apply"
    )
    assert fight.turn("Kit").play("aim")["Kit"].strain == 2
    assert fight.turn("Kit").play("aim")["Kit"].strain == 2


def test_wounds_dealt_call_for_a_check_whose_dice_can_be_typed():
    fight = scene("Enemies who are wounded by this creature must make a Hard Resilience check or suffer 4 wounds.")
    assert fight.play("attack Kit =s", "apply =f")["Kit"].wounds == 5 + 4
    assert fight.state.roll.pool == "ggppp"


def test_what_a_hit_would_bring_follows_a_parry():
    fight = scene(
        "When this creature inflicts wounds, it heals an equal number of wounds.",
        "edit Kit talents='Parry 1'",
        "wounds Hag +9",
    )
    assert fight.play("attack Kit =s", "parry", "apply")["Hag"].wounds == 9 - 2


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("At the end of its turn, all engaged enemies suffer 2 wounds.", ["next"]),
        ("At the start of its turn, all engaged enemies suffer 2 wounds.", []),
        ("When this creature is defeated, all engaged enemies suffer 2 wounds.", ["wounds Hag +31"]),
        ("Characters targeting this creature with a social check suffer 2 wounds.", ["sway Hag with Charm by=Kit =s"]),
        (
            "When an enemy engages this creature, that enemy suffers 2 wounds.",
            ["apply", "wounds Kit -9", "range Kit Hag short", "range Kit Hag engaged"],
        ),
    ],
)
def test_a_trigger_in_a_text_waits_for_apply(rule, lines):
    fight = scene(rule).play(*lines)
    assert (fight["Kit"].wounds, fight.play("apply")["Kit"].wounds) == (0, 2)


def test_an_aura_holds_within_its_range_and_for_one_side():
    fight = scene("All enemies within short range add [setback] to their combat checks.", "range Hag Bo long")
    assert [fight.pool(f"attack Imp with Unarmed by={who}").count("k") for who in ("Kit", "Bo")] == [1, 0]
    assert "k" not in fight.play("wounds Hag +31").pool("attack Imp with Unarmed by=Kit")


def test_immunity():
    fight = scene("Cannot be knocked prone or staggered. Is immune to fear.").play("condition Hag prone", "fear Hag 3")
    assert conditions(fight, "Hag") == [] and "Hag cannot be prone (Trick)" in fight.log


def test_a_row_can_call_for_fear_and_bring_in_more(fight):
    fight.play("add minion Imp count=2", "add pc Kit")
    draft = Draft(fight.encounter.game, fight.state, Dice(0))
    does = Outcome(on="self", does="join", amount="2"), Outcome(on="enemies", does="fear", amount="2")
    outcomes.apply(draft, Pending(who="Imp", source="Shriek", outcomes=does))
    Resist(save=draft.state.saves[0], extras=Extras(result="f")).resolve(draft)
    assert (draft["Imp"].members, [fear.source for fear in draft.state.fears]) == (4, ["Imp"])
    assert draft["Kit"].effects


def test_players_learn_what_an_enemys_feature_does_and_not_its_name():
    fight = scene(f"{CHECK} If successful, the target suffers 2 strain and adds [setback] to all checks for 2 rounds.")
    seen = projection(fight.play("use Trick Kit =s", "apply").encounter)
    assert seen.state.combatants["Kit"].strain == 2
    assert "Trick" not in repr(seen.state) + "".join(fact.words() + fact.detail() for _, fact in seen.log())


def test_the_tactics_use_a_feature_for_its_outcome_and_apply_it():
    fight = scene("As an action, choose one enemy. The target suffers 12 wounds.").play("auto")
    assert fight["Kit"].wounds + fight["Bo"].wounds == 12


def test_a_condition_of_the_gms_own_changes_numbers_for_three_rounds(duel):
    duel.play('condition Baron blessed does="+2 defense, +1 Brawn" turns=3')
    assert (duel.json("Baron")["defense"], duel.json("Baron")["characteristics"]["brawn"]) == ([2, 2], 3)
    assert duel.turn("Baron").turn("Baron").turn("Baron").play("next").json("Baron")["defense"] == [0, 0]
    duel.refuses('condition Baron odd does="sings well"', "not understood")


def test_a_stat_blocks_own_numbers_come_before_our_row_and_the_same_words_do_not(duel):
    duel.play('edit Baron abilities="Swarm: Reduces all damage it takes by 2."')
    assert duel.play("attack Baron =s")["Baron"].wounds == 4
    duel.play('edit Kit talents="Stalker 1: Adds [boost] to Stealth and Coordination checks."')
    assert duel["Kit"].talents[0].reading is None


def test_a_vehicles_ability_counts_for_its_control_checks_its_weapons_and_attacks_on_it(fight):
    abilities = "Gyros: Adds [boost] to Piloting checks. | Sights: Adds [advantage] to combat checks."
    abilities += " | Sleek: Enemies add [setback] to combat checks targeting this vehicle."
    fight.play(
        "add pc Kit",
        f"add rival Orc {ARMS}",
        f'add vehicle Car side=pc weapons="Gun, 1, crit 3, long" abilities="{abilities}"',
    )
    fight.play("board Kit Car pilot", "init Kit =9s", "start", "turn Kit")
    assert (fight.pool("check Piloting 0"), fight.pool("check Cool 0")) == ("ggb", "gg")
    assert fight.play("attack Orc with Gun =s").state.roll.advantage == 1
    assert "k" in fight.pool("attack Car by=Orc")


def rider():
    return scene("Can fly.", "add rival Horse side=pc", "range Bo Horse engaged").turn("Bo").play("mount Horse")


def test_a_rider_and_their_mount_stay_together_and_it_has_no_turn():
    fight = rider().play("range Horse Imp extreme")
    assert fight.json("Bo")["ranges"]["Imp"] == "extreme"
    fight.play("move closer Imp")
    assert [fight.json(who)["ranges"]["Imp"] for who in ("Bo", "Horse")] == ["long", "long"]
    assert not fight["Horse"].takes_a_slot
    fight.turn("Bo").play("move closer Imp").refuses("move closer Imp", "has directed Horse in this round")
    assert fight.play("dismount")["Horse"].takes_a_slot


def test_a_rider_has_the_better_of_someone_on_foot():
    fight = rider().play("range Bo Imp engaged")
    assert (fight.pool("attack Imp"), fight.pool("attack Bo by=Imp")) == ("ggbpp", "ggppk")


def test_a_flier_is_out_of_reach_until_it_is_brought_down():
    fight = scene("Can fly.").play("move away Kit fly").turn("Kit")
    fight.refuses("move closer Hag", "in the air")
    fight.refuses("move away Hag fly", "cannot fly")
    assert conditions(fight.play("condition Hag immobilized"), "Hag") == ["immobilized"]
    assert fight["Hag"].wounds == 0 < fight.play("resist Hag =f")["Hag"].wounds


def test_difficult_terrain_doubles_a_move_for_all_but_the_swift():
    fight = scene("Can fly.", "edit Bo talents=Swift", 'condition Kit and Bo "difficult terrain"')
    assert fight.turn("Kit").play("move away Hag").state.turn.maneuvers == 2
    assert fight.turn("Bo").play("move away Hag").state.turn.maneuvers == 1


@pytest.mark.parametrize(
    ("talents", "lines", "hurt"),
    [
        ("Parry 1, Block", ["force attack Kit with Bow by=Hag =s", "use Block"], ("Kit", 2)),
        ("Parry 1, Bulwark", ["range Bo Kit engaged", "force attack Bo by=Hag =s", "use Bulwark"], ("Bo", 2)),
        ("Backstab", ["attack Hag with Claws using=Backstab =sss"], ("Hag", 10)),
        ("Dual Strike", ["attack Hag with Claws and Shield =s", "use Dual Strike"], ("Hag", 5 + 1)),
    ],
)
def test_players_talents(talents, lines, hurt):
    fight = scene(
        "Can fly.",
        f'edit Kit talents="{talents}"',
        'weapon Kit Shield skill=Melee damage=+0 crit=6 qualities="Defensive 1"',
    )
    assert fight.turn("Kit").play(*lines)[hurt[0]].wounds == hurt[1]


def test_a_feint_hinders_only_an_attack_on_whoever_made_it():
    fight = scene("Can fly.", "edit Kit talents=Feint", "range Kit and Bo Hag engaged").turn("Kit")
    fight.play("attack Hag =aaa", "use Feint").turn("Hag")
    assert ["r" in fight.pool(f"attack {name}") for name in ("Kit", "Bo")] == [True, False]


def test_a_talent_that_lacks_its_choice_is_not_paid_for():
    scene("Can fly.", "edit Kit talents='Heroic Will'").turn("Kit").refuses("use 'Heroic Will'", "in brackets")


def test_a_sweep_takes_nobody_who_is_harder_to_hit():
    rule = "May spend [advantage] from a Brawl check to hit an additional engaged opponent that is no more difficult"
    rule += " to hit than the original target, dealing base damage +1 per [success]."
    fight = scene(rule, "range Kit and Bo Hag engaged", "edit Bo defense=2").play("attack Kit with Unarmed =sa")
    with pytest.raises(Refusal):
        fight.play("use Trick Bo")
    assert fight.play("edit Bo defense=0", "use Trick Bo").state.roll.hits[-1].target == "Bo"


def landed(fight, outcome, on):
    draft = Draft(fight.encounter.game, fight.state, Dice(0))
    outcomes.apply(draft, Pending(who="Hag", source="Trick", outcomes=(outcome,), targets=(on,)))
    return draft


def test_a_kind_of_outcome_brings_its_words_and_its_worth_with_it():
    draft = landed(scene("Can fly."), Outcome(does="disarm"), "Kit")
    assert [weapon.name for weapon in draft["Kit"].weapons if weapon.dropped] == ["Claws"]
    assert "Claws" in draft.facts[-1].words() and draft.hindered == {"Kit": 0.4}
    assert outcomes.describe(Outcome(does="disarm"), 1, 0) == "drops their weapon"


@pytest.mark.parametrize(("maneuver", "does", "ended"), [("aim", "wounds", "aiming"), ("cover", "move away", "cover")])
def test_a_wound_ends_an_aim_and_a_push_ends_cover_whatever_deals_them(maneuver, does, ended):
    fight = scene("Can fly.").play(f"force {maneuver} by=Kit")
    assert ended in fight.conditions("Kit")
    assert ended not in [effect.condition for effect in landed(fight, Outcome(does=does), "Kit")["Kit"].effects]


def test_a_hit_that_is_parried_to_nothing_gives_back_the_aim_that_it_ended():
    fight = scene("Can fly.", 'edit Kit soak=4 talents="Parry 2"').play("force aim by=Kit", "attack Kit with Claws =s")
    assert (fight["Kit"].wounds, fight.conditions("Kit")) == (3, [])
    fight.play("parry")
    assert (fight["Kit"].wounds, fight["Kit"].strain, fight.conditions("Kit")) == (0, 3, ["aiming"])
