"""Each Force power and upgrade: its effect, and its end."""

import pytest

from rules.core.dice import Dice
from rules.core.draft import Draft
from rules.genesys.combat import rerolls
from rules.genesys.features.names import read_feature
from rules.genesys.features.power_texts import powers_in
from rules.genesys.force.known_powers import powers_of
from rules.genesys.force.powers import Power
from rules.genesys.model import effects, stats
from rules.genesys.model.features import runs_in_full
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.setting import STANDARD
from tests.table import Table
from tracker.phones.genesys import pools


def adept(power, upgrades="", band="short"):
    return Table("genesys").play(
        "house setting=starwars",
        "add pc Ann intellect=3 willpower=3 presence=2 skills='Discipline 2, Medicine 2' talents='Force Rating 3'",
        f"feature Ann 'Force Power: {power}' upgrades='{upgrades}'",
        "add pc Bo wounds=20",
        "add nemesis Orc wounds=40 strain=20 soak=3 "
        "weapons='Gun, Ranged, 8, crit 3, long | Bow, Ranged, 8, crit 3, long'",
        "add rival Imp wounds=40 soak=3",
        f"range Ann Orc {band}",
        f"range Ann Imp {band}",
        *("story 2 2", "init Ann =9s", "init Orc =8s", "init Bo =7s", "init Imp =6s", "start", "turn Ann"),
    )


def round_on(table):
    """To Ann's next turn."""
    table.play("next")
    for name in ("Orc", "Bo", "Imp"):
        table.play(f"turn {name}", "next")
    return table.play("turn Ann")


def test_move_hurls_and_buys_what_the_size_and_the_targets_need():
    table = adept("Move", "hurl, strength 2, range, magnitude", "medium")
    assert table.pool("power move Orc with hurl silhouette=2") == "yygppwww"
    table.play("power move Orc and Imp with hurl silhouette=2 =saallll")
    assert (table["Orc"].wounds, table["Imp"].wounds, table.state.roll.left) == (18, 0, "aa")
    assert table.play("spend auto-fire Imp")["Imp"].wounds == 18
    assert round_on(table).play("power move Orc with hurl =slll")["Orc"].wounds == 21


def test_what_the_upgrades_do_not_reach_is_refused():
    table = adept("Move", "pull", "medium")
    table.refuses("power move Orc with pull", "no Range upgrade")
    table.play("range Ann Orc short").refuses("power move Orc with hurl", "does not have the upgrade hurl")
    table.refuses("power move Orc", "no Strength upgrade")
    table.refuses("power move Orc and Imp with pull", "upgrade")
    assert table.play("power move Orc with pull =lll")["Orc"].weapons[0].dropped


def test_the_other_side_is_paid_only_on_the_players_word_and_all_at_once():
    table = adept("Unleash").play("power unleash Orc =ssllnn".replace("ll", "l"))
    assert (table["Orc"].wounds, table["Ann"].strain, table.state.roll.left) == (0, 0, "lnn")
    table.refuses("channel 1", "takes 2 points")
    table.play("channel 2")
    assert (table["Orc"].wounds, table["Ann"].strain, table["Ann"].conflict) == (2, 1, 2)
    assert table.state.story_points == (1, 3)


def test_a_failed_check_spends_nothing():
    table = adept("Unleash").play("power unleash Orc =fllll")
    table.refuses("channel 2", "has failed")
    assert (table["Orc"].wounds, table["Ann"].conflict) == (0, 0)


def test_the_chances_are_exact():
    table = adept("Harm", band="engaged").play("commit Ann 2")
    assert Power(who="Ann", name="Harm", targets=("Orc",)).chances(table.state) == pytest.approx((5 / 12, 1))


def test_unleash_gains_damage_and_qualities():
    table = adept("Protect/Unleash", "strength 2, burn, ensnare")
    table.play(
        "power unleash Orc with strength and strength and burn and ensnare =saaaallllll", "spend Ensnare", "spend Burn"
    )
    assert table["Orc"].wounds == 5 and {"immobilized", "burning"} <= set(table.conditions("Orc"))


def test_bind_holds_until_the_users_next_turn_ends():
    table = adept("Bind", "strength 2, move, strain").play("power bind Orc with strength and move and strain =llll")
    assert (table.conditions("Orc"), table.json("Orc")["ranges"]["Ann"]) == (["immobilized", "disoriented"], "medium")
    table.play("next", "turn Orc", "attack Ann =f", "next", "turn Bo", "next", "turn Imp", "next", "turn Ann")
    assert (table["Orc"].strain, table["Orc"].wounds, table.conditions("Orc")[0]) == (3, 0, "immobilized")
    assert table.play("next").conditions("Orc") == ["disoriented"]
    assert table.play("turn Orc", "attack Ann =f", "next").conditions("Orc") == [] and table["Orc"].strain == 3


def test_bind_with_a_dark_point_wounds():
    table = adept("Bind", "move").play("power bind Orc with closer =lnn", "channel 2")
    assert (table["Orc"].wounds, table.json("Orc")["ranges"]["Ann"]) == (2, "engaged")


def test_heal_counts_as_a_stimpack_and_is_for_the_living_and_the_light():
    table = adept("Heal/Harm", "medicine, strength 2, range").play("wounds Bo +15", "power heal Bo with strength =lll")
    assert (table["Bo"].wounds, table["Bo"].painkillers) == (8, 1)
    round_on(table).play("edit Bo abilities=Droid").refuses("power heal Bo", "for the living")
    table.play("edit Ann morality=29").refuses("power heal Ann", "not for the dark side")
    assert table.play("power harm Orc =nnn")["Orc"].wounds == 5 and table["Ann"].conflict == 1


def test_harm_can_heal_its_user():
    table = adept("Harm", "drain", "engaged").play("wounds Ann +5", "power harm Orc with drain =lll")
    assert (table["Orc"].wounds, table["Ann"].wounds) == (3, 2)


def test_protect_weakens_one_energy_hit_before_the_users_next_turn():
    table = adept("Protect", "strength").play("power protect Ann with strength =sslll", "next", "turn Orc")
    assert table.play("attack Ann with Bow =s")["Ann"].wounds == 7
    assert table.play("force attack Ann with Gun =s")["Ann"].wounds == 8 and not table["Ann"].effects
    assert not round_on(adept("Protect").play("power protect Ann =sslll"))["Ann"].effects


@pytest.mark.parametrize(
    ("power", "upgrade", "skill"),
    [
        *(("Enhance", "", "Athletics"), ("Enhance", "coordination", "Coordination"), ("Enhance", "brawl", "Brawl")),
        *(("Enhance", "resilience", "Resilience"), ("Enhance", "space", "Piloting (Space)")),
        *(("Enhance", "planetary", "Piloting (Planetary)"), ("Influence", "skills", "Charm")),
    ],
)
def test_points_buy_symbols_on_a_powers_skills(power, upgrade, skill):
    table = adept(power, upgrade)
    table.refuses(f"check Stealth 1 using='Force Power: {power}'", "Nobody can use")
    table.play(
        f"check '{skill}' 1 using='Force Power: {power}' =llln", "channel 2 as=success", "channel 1 as=advantage"
    )
    roll = table.state.roll
    assert (roll.pool.count("w"), roll.success, roll.advantage, roll.left) == (3, 2, 1, "an")


def test_enhance_leaps_and_commits():
    table = adept("Enhance", "leap, brawn, agility").play("power enhance Orc with leap =lll")
    assert table.json("Ann")["ranges"]["Orc"] == "engaged"
    round_on(round_on(table).play("power enhance with brawn")).play("power enhance with agility")
    assert [stats.characteristic(table["Ann"], stat) for stat in ("brawn", "agility")] == [3, 3]
    assert round_on(table).pool("power enhance with leap") == "w"
    table.play("commit Ann 1")
    assert [stats.characteristic(table["Ann"], stat) for stat in ("brawn", "agility")] == [3, 2]
    assert not adept("Enhance", "leap, quick").play("power enhance with leap =lll").state.turn.action


def test_influence_strains_or_sways():
    assert adept("Influence", band="engaged").play("power influence Orc =lll")["Orc"].strain == 1
    table = adept("Influence", "strength, sway, range").play("power influence Orc =lll")
    assert table["Orc"].strain == 2 and round_on(table).pool("power influence Orc with sway") == "yygppwww"
    assert table.play("power influence Orc with sway =slll").conditions("Orc") == ["swayed"]
    assert round_on(table).play("next").conditions("Orc") == []


def test_sense_upgrades_one_attack_a_round_for_as_long_as_it_is_committed():
    table = adept("Sense", "defense, offense").play("power sense with defense", "next", "turn Orc")
    assert table.pool("attack Ann") == "ggr" and table.play("attack Ann =f").pool("attack Ann") == "ggp"
    table.play("next", "turn Bo", "next", "turn Imp", "next", "turn Ann", "power sense with offense")
    assert (table.pool("attack Ann by=Orc"), table.pool("attack Orc")) == ("ggr", "ygpp")
    assert (table.play("commit Ann 0").pool("attack Ann by=Orc"), table.pool("attack Orc")) == ("ggp", "ggpp")


def test_duration_and_strength_make_sense_twice_as_good():
    table = adept("Sense", "defense, duration, strength").play("power sense with defense", "next", "turn Orc")
    pools = [table.play("force attack Ann =f").state.roll.pool for _ in range(3)]
    assert pools == ["ggrp", "ggrp", "ggp"]


def test_battle_meditation_adds_successes_and_on_the_dark_side_dulls():
    table = adept("Battle Meditation", "strength, range").play("power battle Bo with strength =lllnn", "channel 4")
    assert table.play("check Cool 0 by=Bo =-").state.roll.success == 2
    round_on(table).play("next", "check Cool 0 by=Bo =-")
    assert (table.state.roll.success, stats.characteristic(table["Bo"], "willpower")) == (0, 1)
    assert stats.characteristic(table.play("end")["Bo"], "willpower") == 2


def test_a_stat_blocks_own_text_gives_its_upgrades_and_numbers():
    feature = read_feature(
        "Force Power: Bind: Spend [forcepip] to immobilize a foe within medium range. Spend [2 forcepip] to increase "
        "the range by two. Spend [forcepip]; whenever the foe takes an action, it suffers 4 strain."
    )
    (power,) = powers_in(feature)
    assert (power.reach, power.ranks, power.prices["range"]) == (2, {"range": "2", "strain": "4"}, 2)
    assert runs_in_full(STANDARD, feature)
    assert not runs_in_full(STANDARD, read_feature("Force Power: Bind: The foe turns blue for a day."))
    assert not powers_in(read_feature("Force Power: Sense Danger")) and not powers_in(
        read_feature("Force Power: Farsight")
    )


def test_obligation_and_duty_last_for_the_session(fight):
    fight.play("add pc Ann obligation=10 duty=40", "add pc Bo obligation=15", "add pc Cy")

    def thresholds(measure):
        return [measure(fight[name]) - 10 for name in ("Ann", "Bo", "Cy")]

    assert fight.play("obligation =25") and thresholds(stats.strain_threshold) == [-1, -2, -1]
    assert fight.play("obligation =26") and thresholds(stats.strain_threshold) == [0, 0, 0]
    assert fight.play("duty =22", "start", "end") and thresholds(stats.wound_threshold) == [4, 2, 2]
    game = fight.encounter.game
    assert stats.wound_threshold(game.carried(fight["Ann"])) == 14
    assert stats.wound_threshold(game.refreshed(fight["Ann"])) == 10


def test_morality_changes_by_a_d10_less_the_conflict(fight):
    fight.play("add pc Ann morality=33", "add pc Bo", "conflict Ann +7", "morality =2")
    assert (fight["Ann"].morality, fight.json("Ann")["conflict"]) == (28, 0) and fight["Bo"].morality is None
    fight.refuses("morality", "has been settled")


def test_with_no_destiny_point_the_other_side_is_no_help():
    table = adept("Harm", band="engaged").play("commit Ann 2", "story 0 4")
    assert Power(who="Ann", name="Harm", targets=("Orc",)).chances(table.state) == pytest.approx((5 / 12, 5 / 12))


def test_a_phone_is_told_a_powers_price_and_the_chance_that_it_works():
    table = adept("Harm", band="engaged").play("commit Ann 2")
    shown = pools.pool(table.encounter.game, table.state, Power(who="Ann", name="Harm", targets=("Orc",)))
    assert shown.chance == "1 point: it works 42% of the time, or 100% with the other side's"


@pytest.mark.parametrize("text", ["", ": It lifts things."])
def test_upgrades_are_read_from_the_brackets_of_a_typed_power(fight, text):
    fight.play(f"add pc Ann talents='Force Rating 2' abilities='Force Power: Move (hurl, strength 2){text}'")
    assert powers_of(fight["Ann"])["Move"].ranks == {"hurl": "1", "strength": "2"}


def test_move_on_nobody_moves_a_thing(duel):
    duel.play("edit Kit talents='Force Rating 2' abilities='Force Power: Move'")
    (move,) = [option for option in duel.encounter.options("Kit") if option.id == "power Move"]
    assert move.choose("target").command.targets == ()


def test_force_points_that_were_spent_stay_spent_when_symbols_are_added():
    table = adept("Move", "hurl", "short").play("power move Orc with hurl =slll")
    draft = Draft(table.encounter.game, table.state, Dice(0))
    left = draft.state.roll.left
    rerolls.change_symbols(draft, draft.state.roll, "a")
    assert (left, draft.state.roll.left) == ("ll", "all")


def test_influence_does_nothing_to_a_droid():
    adept("Influence", "range", "engaged").play("edit Orc abilities=Droid").refuses("power influence Orc", "Orc")


def test_sense_needs_its_range_bought_to_reach_someone_far_off():
    table = adept("Sense", "range", "medium")
    table.refuses("power sense Orc with range", "that far off")
    assert table.play("power sense Orc with range and range =lll").state.roll.left == ""


def test_each_hurled_thing_hits_once_even_on_a_single_target():
    table = adept("Move", "hurl, magnitude", "short")
    assert table.pool("power move Orc with hurl and magnitude") == "yygpwww"
    table.play("power move Orc with hurl and magnitude =saaaall", "spend auto-fire")
    assert len(table.refuses("spend auto-fire", "only 2 things").state.roll.hits) == 2


@pytest.mark.parametrize(
    ("start", "upgrades", "end"),
    [
        ("engaged", "leap", "short"),
        ("short", "leap", "medium"),
        ("medium", "leap and range", "long"),
        ("engaged", "leap and range", "medium"),
        ("short", "leap and range", "medium"),
    ],
)
def test_a_leap_to_nobody_leads_away_as_far_as_it_was_paid_for(start, upgrades, end):
    table = adept("Enhance", "leap, range", start).play(f"power enhance with {upgrades} =lll")
    assert table.json("Ann")["ranges"]["Orc"] == end


def test_an_attack_on_several_is_rolled_against_the_hardest_and_uses_up_their_defense():
    table = adept("Unleash", "magnitude").play(
        "edit Imp talents='Force Rating 1'",
        "feature Imp 'Force Power: Sense' upgrades=defense",
        "force power sense with defense by=Imp",
    )
    assert table.pool("power unleash Orc and Imp") == table.pool("power unleash Imp") == "yygrpwww"
    table.play("power unleash Orc and Imp =slll")
    assert (table["Orc"].wounds, table["Imp"].wounds, table.pool("power unleash Imp")) == (1, 1, "yygppwww")


@pytest.mark.parametrize(
    ("power", "line", "why"),
    [
        ("Move", "power move Ann with hurl", "other than its user"),
        ("Harm", "power harm Ann", "other than its user"),
        ("Battle Meditation", "power battle Ann", "other than its user"),
        ("Battle Meditation", "power battle Orc", "is for allies"),
    ],
)
def test_a_power_is_refused_on_someone_it_is_not_for(power, line, why):
    adept(power, "hurl" * (power == "Move"), "engaged").refuses(line, why)


def test_what_forbids_a_ranged_attack_forbids_a_hurl():
    table = adept("Move", "hurl")
    draft = Draft(table.encounter.game, table.state, Dice(0))
    effects.put(draft, "Orc", Effect(name="Phased", flags=("cannot be attacked",)))
    hurl = Power(who="Ann", name="Move", targets=("Orc",), upgrades=("hurl",))
    assert list(hurl.problems(draft.state)) == ["Orc cannot be attacked (Phased)."]


def test_a_ban_that_spares_powers_spares_a_hurl():
    table = adept("Move", "hurl")
    draft = Draft(table.encounter.game, table.state, Dice(0))
    ban = Modifier(at="ban", when=("attack",), unless=("force power",))
    effects.put(draft, "Ann", Effect(name="Vow", modifiers=(ban,)))
    assert not list(Power(who="Ann", name="Move", targets=("Orc",), upgrades=("hurl",)).problems(draft.state))


@pytest.mark.parametrize(
    ("power", "upgrades", "why"),
    [
        ("Enhance", "range", "without leap"),
        ("Influence", "duration", "without sway"),
        ("Influence", "sway, more", "not both"),
        ("Bind", "move, closer", "not both"),
        ("Seek", "illusions, mastery", "not both"),
    ],
)
def test_upgrades_that_do_not_go_together_are_refused(power, upgrades, why):
    adept(power, upgrades, "engaged").refuses(f"power {power} Orc with {upgrades.replace(',', ' and')}", why)


@pytest.mark.parametrize(
    ("start", "more", "end"), [("medium", "", "short"), ("long", " and range", "medium"), ("short", "", "engaged")]
)
def test_a_leap_closes_on_someone_beyond_its_range(start, more, end):
    table = adept("Enhance", "leap, range", start).play(f"power enhance Orc with leap and toward{more} =lll")
    assert (table.json("Ann")["ranges"]["Orc"], table.state.turn.charged) == (end, end == "engaged")


def test_a_leap_goes_as_far_as_a_stat_blocks_own_range():
    table = adept("Move", band="engaged")
    table.play("edit Ann abilities='Force Power: Enhance: Spend [forcepip] to leap within medium range.'")
    assert table.play("power enhance with leap =lll").json("Ann")["ranges"]["Orc"] == "medium"


def test_a_leap_does_not_carry_a_vehicle_along():
    table = adept("Enhance", "leap").play(
        "add vehicle Skiff silhouette=2 speed=2 hull=5 system=5", "force board Ann Skiff"
    )
    table.refuses("power enhance with leap", "must get out")


def test_sense_reads_the_feelings_only_of_someone_living_and_engaged():
    table = adept("Sense", "thoughts").refuses("power sense Orc", "cannot sense feelings that far off")
    table.refuses("power sense with thoughts", "Name whom").play("power sense Orc with thoughts =lll")
    adept("Sense", band="engaged").play("edit Orc abilities=Droid").refuses("power sense Orc", "for the living")
    (sense,) = [each for each in adept("Sense", "empathy").encounter.options("Ann") if each.id == "power Sense"]
    assert sense.choose("target", "Orc").command.targets == ("Orc",)
    adept("Sense", "empathy").play("power sense Orc =lll")


@pytest.mark.parametrize(
    ("power", "upgrades", "line", "told"),
    [
        ("Sense", "range", "with range", "Senses the living within medium range"),
        ("Sense", "", "Orc", "Senses how they feel"),
        ("Sense", "thoughts", "Orc with thoughts", "Senses the thoughts of one who is in range"),
        ("Foresee", "duration 2", "with duration and duration", "a day ahead. 4 more days"),
        ("Seek", "mastery", "Orc with mastery", "A triumph on each attack against one target, for the encounter"),
    ],
)
def test_the_log_tells_what_this_use_of_a_power_does(power, upgrades, line, told):
    log = adept(power, upgrades, "engaged").play(f"power {power} {line} =lll").log
    assert told in log and "Tells roughly" not in log


def test_a_commitment_needs_no_target_and_seeks_mastery_needs_one():
    table = adept("Misdirect", "duration").play("power misdirect Orc =lll", "power misdirect with duration")
    assert round_on(table).conditions("Orc") == ["misdirected"]
    adept("Seek", "mastery").refuses("power seek with mastery", "Name whom")


def test_brawn_from_enhance_adds_to_soak():
    table = adept("Enhance", "brawn")
    before = stats.soak(table["Ann"])
    assert stats.soak(table.play("power enhance with brawn")["Ann"]) == before + 1
    assert stats.soak(table.play("commit Ann 0")["Ann"]) == before


def test_an_earlier_commitment_is_released_by_its_name():
    table = adept("Enhance", "brawn, agility").refuses("release Ann brawn", "no die committed")
    round_on(table.play("power enhance with brawn")).play("power enhance with agility")
    assert "release Enhance (brawn)" in [option.id for option in table.encounter.options("Ann")]
    ann = table.play("release Ann brawn")["Ann"]
    assert (stats.characteristic(ann, "brawn"), stats.characteristic(ann, "agility"), ann.committed) == (2, 3, 1)
