"""Each part of what a row can say does what it says, and ends when it should."""

import pytest

from rules import Refusal
from rules.core.words import quote
from rules.genesys.features import published, row_checks
from rules.genesys.model import stats
from tests.rules.genesys.own_rows import given, using


@pytest.fixture
def brawl(duel):
    """Kit and Bo stand together, engaged with the Baron."""
    return duel.play("add pc Bo soak=4 wounds=20 strain=12", "range Kit Bo engaged", "range Kit Baron engaged")


def test_a_limit_can_allow_several_uses_and_they_come_back(duel):
    using(duel, "Kit", 'at = "any time"\nlimit = "round"\ntimes = 2\noutcomes = [{ on = "self", does = "strain" }]')
    duel.play("use Trick", "use Trick").refuses("use Trick", "has used Trick in this round")
    assert duel.turn("Baron").turn("Kit").play("use Trick")["Kit"].strain == 3


def test_symbols_are_cancelled_and_the_roll_is_resolved_anew(duel):
    cancel = '{ on = "self", does = "cancels symbols", thing = "s", amount = "2" }'
    using(duel, "Baron", f'at = "their roll"\noutcomes = [{cancel}]')
    assert duel.play("attack Baron =sss")["Baron"].wounds == 8
    assert duel.play("use Trick by=Baron")["Baron"].wounds == 6
    duel.play("force attack Baron =f").refuses("use Trick by=Baron", "no roll")


@pytest.mark.parametrize(("kind", "typed", "wounds"), [("succeeds", "ff", 6), ("fails", "sss", 0)])
def test_a_result_is_turned_round(duel, kind, typed, wounds):
    using(duel, "Kit", f'at = "rolled"\noutcomes = [{{ on = "self", does = "{kind}" }}]')
    assert duel.play(f"attack Baron ={typed}", "use Trick")["Baron"].wounds == wounds


def test_an_allys_roll_is_answered(brawl):
    using(brawl, "Bo", 'at = "ally\'s roll"\noutcomes = [{ on = "self", does = "succeeds" }]')
    assert brawl.play("attack Baron =f", "use Trick by=Bo")["Baron"].wounds == 6


def test_force_points_pay_for_a_use_for_as_long_as_there_are_any(duel):
    duel.play("feature Kit 'Force Rating' rank=2")
    spend = 'way = "sting"\nat = "rolled"\npoints = 1\nrepeats = true\noutcomes = [{ does = "wounds" }]'
    using(duel, "Kit", f'way = "roll"\nat = "action"\nforce = true\non = "enemies"\n[[row.uses]]\n{spend}')
    duel.play("use Trick Baron way=roll =ll", "use Trick way=sting", "use Trick way=sting")
    assert duel["Baron"].wounds == 2
    duel.refuses("use Trick way=sting", "Force point")


def test_force_points_help_the_skills_that_a_row_names(duel):
    given(duel.play("feature Kit 'Force Rating' rank=2"), "Kit", 'helps = ["Leadership"]')
    assert duel.play("check Leadership 1 using=Trick =ll").state.roll.pool.endswith("ww")
    assert duel.play("channel 2 as=success").state.roll.success == 2


def test_a_committed_die_brings_its_effect_until_it_is_released(duel):
    commit = '{ on = "self", does = "commits a die", amount = "2", effect = { stats = { soak = 2 } } }'
    using(duel.play("feature Kit 'Force Rating' rank=2"), "Kit", f'at = "turn"\noutcomes = [{commit}]')
    assert (stats.soak(duel.play("use Trick")["Kit"]), duel["Kit"].committed) == (4, 2)
    assert stats.soak(duel.play("commit Kit 1")["Kit"]) == 2


POISON = """at = "wounds"
harm = "poison"
outcomes = [{ does = "condition", condition = "poisoned", rounds = "2" }]
[[row.uses]]
at = "another's turn starts"
on = "anyone"
when = ["under poisoned"]
skill = "Resilience"
difficulty = "2"
resisted = true
outcomes = [{ result = "failure", does = "wounds", amount = "3" }]"""


def test_a_poison_works_in_each_turn_until_it_wears_off_though_its_source_has_fallen(duel):
    using(duel.play("add pc Bo", "init Bo =-"), "Kit", POISON).play("attack Baron =s", "wounds Kit +21")
    for wounds in (9, 12):
        assert duel.turn("Baron").play("apply =f")["Baron"].wounds == wounds
    assert not duel.turn("Baron").state.pending


def test_the_immune_are_spared(duel):
    using(duel.play("feature Baron Droid"), "Kit", POISON).play("attack Baron =s")
    assert duel.conditions("Baron") == []


def test_a_poison_that_was_read_from_a_text_spares_a_droid(duel):
    text = "Venom: When this character hits, the target must make a Hard Resilience check or suffer 4 wounds."
    duel.play(f"edit Kit abilities={quote(text)}")
    assert duel.play("attack Baron =s").state.pending
    duel.encounter.undo()
    assert not duel.play("feature Baron Droid", "attack Baron =s").state.pending


def test_a_kind_of_damage_is_told_by_the_weapon(duel):
    weakness = '{ at = "damage", against = true, amount = 3, when = ["harm fire"] }'
    given(duel, "Baron", f"modifiers = [{weakness}]").play("weapon Kit Flamer skill=Ranged damage=7 crit=3 range=long")
    assert duel.play("attack Baron with Flamer =s")["Baron"].wounds == 9
    assert duel.play("force attack Baron with Bow =s")["Baron"].wounds == 15


def test_an_assist_and_an_aim_are_changed(brawl):
    using(brawl, "Kit", 'at = "assists"\noutcomes = [{ effect = { dice = { check = "+b" } }, until = "next check" }]')
    steady = '{ on = "self", effect = { dice = { attack = "-b ^g" } }, until = "next attack" }'
    using(brawl, "Kit", f'at = "aims"\noutcomes = [{steady}]', "Steady").play("assist Bo", "aim")
    assert brawl.pool("check Cool 0 by=Bo") == "ggbb"
    assert brawl.play("check Cool 0 by=Bo").pool("check Cool 0 by=Bo") == "gg"
    assert (brawl.pool("attack Baron")[:3], brawl.play("attack Baron").pool("attack Baron")[:3]) == ("ygg", "ggg")


def test_an_action_out_of_turn_lapses_with_the_turn(brawl):
    order = '{ effect = { flags = ["extra action"] }, until = "this turn ends" }'
    using(brawl, "Kit", f'at = "turn"\non = "allies"\noutcomes = [{order}]').play("use Trick Bo")
    brawl.play("attack Baron by=Bo =s").refuses("attack Baron by=Bo =s", "not their turn")
    brawl.play("use Trick Bo", "next").refuses("attack Baron by=Bo =s", "not their turn")


def test_a_mode_counts_while_it_lasts(duel):
    rage = '{ on = "self", does = "condition", condition = "raging", until = "they are hurt" }'
    toml = f'modifiers = [{{ when = ["self raging"], dice = "+b" }}]\n[[row.uses]]\noutcomes = [{rage}]'
    assert given(duel, "Kit", toml).play("use Trick").pool("check Cool 0") == "ggb"
    assert duel.play("wounds Kit +1").pool("check Cool 0") == "gg"


def test_an_aura_shields_allies_while_they_are_near(brawl):
    shield = '{ for_allies = true, against = true, when = ["attack", "range engaged"], dice = "+k" }'
    given(brawl, "Bo", f"modifiers = [{shield}]")
    assert [brawl.pool(f"attack {name} by=Baron").count("k") for name in ("Kit", "Bo")] == [1, 0]
    assert "k" not in brawl.play("range Kit Bo medium").pool("attack Kit by=Baron")


def test_an_amount_comes_from_the_targets_sheet(duel):
    using(duel, "Kit", 'on = "enemies"\noutcomes = [{ does = "strain", amount = "twice target brawn + third 9" }]')
    assert duel.play("edit Baron brawn=4", "use Trick Baron")["Baron"].strain == 11


def test_the_price_and_the_rating_of_a_quality_are_changed(duel):
    changes = '{ at = "weapon", stat = "price Stun", amount = -1 }, { at = "weapon", stat = "more Stun", amount = 2 }'
    given(duel.play("weapon Kit Bow qualities='Stun 1'"), "Kit", f"modifiers = [{changes}]")
    assert duel.play("attack Baron =sa", "spend Stun")["Baron"].strain == 3


def test_a_hit_is_taken_for_another_against_ones_own_soak(brawl):
    using(brawl, "Bo", 'at = "ally struck"\nreach = 0\noutcomes = [{ on = "self", does = "takes the hit" }]')
    brawl.turn("Baron").play("attack Kit =ss", "use Trick by=Bo")
    assert (brawl["Kit"].wounds, brawl["Bo"].wounds) == (0, 3)
    brawl.refuses("use Trick by=Bo", "no roll")


def test_a_hit_is_passed_to_an_ally(brawl):
    using(brawl, "Kit", 'at = "struck"\non = "allies"\nreach = 0\noutcomes = [{ does = "passes the hit" }]')
    brawl.turn("Baron").play("attack Kit =ss", "use Trick by=Kit")
    assert (brawl["Kit"].wounds, brawl["Bo"].wounds) == (0, 3)


@pytest.mark.parametrize(("at", "stat", "pool"), [("characteristic", "agility", "ggg"), ("skill", "Stealth", "ygg")])
def test_another_characteristic_or_skill_serves_for_one_check(duel, at, stat, pool):
    using(
        duel.play("edit Kit skills='Stealth 1'"),
        "Kit",
        f'at = "check"\nmodifiers = [{{ at = "{at}", stat = "{stat}" }}]',
    )
    assert duel.play("check Cool 0 using=Trick").state.roll.pool == pool
    assert duel.pool("check Cool 0") == "gg"


def test_a_critical_that_is_suffered_is_undone_with_what_it_did(duel):
    using(duel, "Baron", 'at = "any time"\noutcomes = [{ on = "self", does = "shrugs off the critical" }]')
    assert duel.play("attack Baron =st", "spend crit =5")["Baron"].strain == 1
    assert (duel.play("use Trick by=Baron")["Baron"].injuries, duel["Baron"].strain) == ((), 0)


@pytest.mark.parametrize(("kind", "first"), [("lighter critical", 100), ("worse critical", 1)])
def test_a_critical_is_rolled_a_second_time(duel, kind, first):
    using(duel, "Baron", f'at = "any time"\noutcomes = [{{ on = "self", does = "{kind}" }}]')
    (injury,) = duel.play(f"crit Baron ={first}", "use Trick by=Baron")["Baron"].injuries
    assert 1 < injury.total < 100


def test_a_named_injury_is_inflicted_or_takes_the_place_of_a_roll(duel):
    using(duel, "Kit", 'at = "critical"\noutcomes = [{ does = "changes the injury", thing = "Blinded" }]')
    using(duel, "Kit", 'on = "enemies"\noutcomes = [{ does = "injures", thing = "Winded" }]', "Jab")
    duel.play("attack Baron =st", "spend crit =5", "use Trick", "use Jab")
    assert [injury.name for injury in duel["Baron"].injuries] == ["Blinded", "Winded"]


def test_a_critical_has_a_floor_and_some_suffer_none(duel):
    given(duel, "Kit", 'modifiers = [{ at = "critical", how = "at least", amount = 96 }]')
    assert duel.play("attack Baron =st", "spend crit =5")["Baron"].injuries[0].total == 96
    given(duel, "Baron", 'flags = ["no criticals"]').play("force attack Baron =st").refuses("spend crit", "suffers no")


def test_members_fall_and_return_and_a_whole_group_is_defeated(duel):
    duel.play("add minion Rats count=4 wounds=3")
    for name, kind in (("Cull", "fells members"), ("Raise", "raises"), ("Rout", "defeats")):
        using(duel, "Kit", f'on = "enemies"\noutcomes = [{{ does = "{kind}", amount = "2" }}]', name)
    left = [duel.play(f"use {name} Rats")["Rats"].members for name in ("Cull", "Raise", "Rout", "Raise")]
    assert left == [2, 4, 0, 2]


def test_what_goes_off_after_a_roll_follows_a_change_of_its_result(duel):
    using(duel, "Kit", 'at = "rolls"\nwhen = ["failed"]\noutcomes = [{ on = "self", does = "strain", amount = "2" }]')
    using(duel, "Kit", 'at = "rolled"\noutcomes = [{ on = "self", does = "rolls again" }]', "Luck")
    assert [duel.play(line)["Kit"].strain for line in ("check Cool 1 =f", "use Luck =f")] == [2, 2]
    assert duel.play("force check Cool 1 =f", "use Luck =s")["Kit"].strain == 2


@pytest.mark.parametrize(
    ("at", "lines"),
    [
        ("moves", ["move away Baron"]),
        ("guards", ["guard"]),
        ("fells", ["wounds Baron +39", "attack Baron =s"]),
        ("is critically injured", ["crit Kit =50"]),
        ("another falls", ["wounds Baron +41"]),
        ("another's turn ends", ["next", "turn Baron", "next"]),
    ],
)
def test_each_moment_sets_a_feature_off_once(duel, at, lines):
    using(duel, "Kit", f'at = "{at}"\non = "enemies"\noutcomes = [{{ on = "self", does = "grows" }}]')
    assert duel.play("note nothing")["Kit"].silhouette == 1
    assert duel.play(*lines)["Kit"].silhouette == 2


def test_what_only_the_gm_can_see_waits_for_them(duel):
    using(duel, "Kit", 'at = "hits"\nprovided = "by moonlight"\noutcomes = [{ does = "strain" }]')
    assert duel.play("attack Baron =s")["Baron"].strain == 0
    assert "(by moonlight)" in duel.log
    assert duel.play("apply")["Baron"].strain == 1


@pytest.mark.parametrize(
    ("circumstance", "line"),
    [
        ("target has demon", "feature Baron Demon"),
        ("size smaller", "edit Kit silhouette=2"),
        ("near short", "add pc Bo"),
        ("target rival", "edit Baron kind=rival"),
    ],
)
def test_a_circumstance_holds_only_once_it_is_so(duel, circumstance, line):
    given(duel, "Kit", f'modifiers = [{{ when = ["{circumstance}"], dice = "+a" }}]')
    assert duel.rolls("attack Baron =-").advantage == 0
    assert duel.play(line).rolls("attack Baron =-").advantage == 1


def test_someone_who_cannot_be_attacked_can_be_once_they_attack(duel):
    peace = '{ on = "self", effect = { flags = ["cannot be attacked"] }, until = "they attack" }'
    using(duel, "Baron", f'at = "any time"\noutcomes = [{peace}]').play("use Trick by=Baron")
    duel.refuses("attack Baron", "cannot be attacked")
    assert duel.play("force attack Kit by=Baron =f", "attack Baron =s")["Baron"].wounds == 6


def test_flags_on_a_row_change_maneuvers_and_falls(brawl):
    given(brawl, "Kit", 'flags = ["hasted", "no short falls"]')
    given(brawl, "Baron", 'flags = ["holds its foes"]').play("move away Baron", "fall Kit short")
    assert (brawl.state.turn.maneuvers, brawl["Kit"].strain, brawl["Kit"].wounds) == (2, 0, 0)


@pytest.mark.parametrize(
    ("toml", "why"),
    [
        ('modifiers = [{ when = ["target purple"], dice = "+b" }]', "Nobody can be"),
        ('[[row.uses]]\nat = "hits"\nstrain = 2', "has no price"),
        ('[[row.uses]]\nat = "rolls"\nmodifiers = [{ dice = "+s" }]', "only for a check"),
        ('[[row.uses]]\nat = "rolls"\nprovided = "at night"\noutcomes = [{ does = "succeeds" }]', "cannot wait"),
        ('[[row.uses]]\noutcomes = [{ does = "strain" }]', "the use has none"),
    ],
)
def test_a_row_that_could_never_run_is_refused(toml, why):
    with pytest.raises(Refusal, match=why):
        row_checks.require_a_sound_row(published.parsed(f"[[row]]\n{toml}"))
