"""Each row that applies by itself: what it changes, and where it does not."""

import pytest

from rules.genesys.combat import attack_preview
from rules.genesys.model.setting import STANDARD

# The feature on Kit, a line, and the pool with it; then a line on which it changes nothing.
POOLS = [
    ("Quick Strike 2", "attack Baron", "gggbbpp", "check Cool 2"),
    ("Knack for It (Stealth, Cool)", "check Cool 1 +kkk", "ggpk", "check Charm 1 +k"),
    ("Plausible Deniability 2", "check Coercion 1 +kkk", "ggpk", "check Charm 1 +k"),
    ("Kill with Kindness", "check Leadership 1 +k", "ggp", "check Cool 1 +k"),
    ("Commanding Presence", "check Cool 1 +k", "ggp", "check Charm 1 +k"),
    ("Convincing Demeanor", "check Skulduggery 1 +k", "ggp", "check Charm 1 +k"),
    ("Skilled Jockey", "check 'Piloting (Space)' 1 +k", "gggp", "check Driving 1 +k"),
    ("Gearhead", "check Mechanics 1 +k", "ggp", "check Computers 1 +k"),
    ("Researcher", "check 'Knowledge (Lore)' 1 +k", "ggp", "check Computers 1 +k"),
    ("Conditioned", "check Athletics 1 +k", "ggp", "check Resilience 1 +k"),
    ("Galaxy Mapper", "check Astrogation 1 +k", "ggp", "check Computers 1 +k"),
    ("Keen Eyed", "check Vigilance 1 +k", "ggp", "check Cool 1 +k"),
    ("Steady Nerves", "check Cool 1 +k", "ggp", "check Charm 1 +k"),
    ("Savvy Negotiator", "check Streetwise 1 +k", "ggp", "check Charm 1 +k"),
    ("Street Smarts", "check 'Knowledge (Underworld)' 1 +k", "ggp", "check 'Knowledge (Lore)' 1 +k"),
    ("Stalker 2", "check Coordination 1", "gggbbp", "check Athletics 1"),
    ("Command", "check Leadership 1", "ggbp", "check Charm 1"),
    ("Uncanny Senses", "check Perception 1", "ggbp", "check Vigilance 1"),
    ("Uncanny Reactions", "check Vigilance 1", "ggbp", "check Perception 1"),
    ("Physical Training", "check Resilience 1", "ggbp", "check Cool 1"),
    ("Sleight of Mind", "check Stealth 1", "gggbp", "check Cool 1"),
    ("Sense Emotions 3", "check Deception 1", "ggbp", "check Leadership 1"),
    ("Ataru Technique", "check Lightsaber 1", "gggp", "check Melee 1"),
    ("Finesse", "check 'Melee (Light)' 1", "gggp", "check 'Melee (Heavy)' 1"),
]


@pytest.mark.parametrize(("feature", "line", "pool", "other"), POOLS, ids=[row[0] for row in POOLS])
def test_a_feature_changes_the_pools_that_it_names(duel, feature, line, pool, other):
    unchanged = duel.pool(other)
    duel.play(f'edit Kit talents="{feature}"')
    assert (duel.pool(line), duel.pool(other)) == (pool, unchanged)
    assert duel.json("Kit")["features"][0]["how"] == "auto"
    assert feature.partition(" (")[0].rstrip(" 3") in duel.play(line).log.rpartition("corrected")[2].partition("\n")[2]


@pytest.mark.parametrize(
    ("feature", "stat", "skill"),
    [
        ("Niman Technique", "willpower", "Lightsaber"),
        ("Makashi Technique", "presence", "Lightsaber"),
        ("Soresu Technique", "intellect", "Lightsaber"),
        ("Shien Technique", "cunning", "Lightsaber"),
        ("Precision", "cunning", "Brawl"),
    ],
)
def test_another_characteristic_is_rolled_only_if_it_is_better(duel, feature, stat, skill):
    assert duel.play(f'edit Kit talents="{feature}" {stat}=4').pool(f"check {skill} 0") == "gggg"
    assert duel.play("edit Kit brawn=5").pool(f"check {skill} 0") == "ggggg"


def test_quick_strike_ends_with_the_targets_first_turn_and_holds_for_a_latecomer(duel):
    duel.play("edit Kit talents='Quick Strike 1'").turn("Baron").turn("Kit")
    assert duel.pool("attack Baron") == "gggpp"
    duel.play("add rival Late")
    assert duel.pool("attack Late") == "gggbpp"
    assert duel.turn("Late").turn("Kit").pool("attack Late") == "gggpp"


@pytest.mark.parametrize(
    ("feature", "pools"),
    [
        ("Duelist", ["ggbpp", "ggpp", "ggppk"]),
        ("Duelist’s Training", ["ggbpp", "ggpp", "ggpp"]),
        ("Multiple Opponents", ["ggpp", "ggbpp", "ggbpp"]),
    ],
)
def test_some_count_the_enemies_in_the_melee(duel, feature, pools):
    duel.play(f'edit Kit talents="{feature}" weapons="Axe, Melee, +2, crit 3"', "add rival A", "add rival B")
    assert [duel.play(f"range Kit {foe} engaged").pool("attack Baron") for foe in ("Baron", "A", "B")] == pools


def test_strength_in_numbers_counts_allies_who_are_up(duel):
    duel.play("edit Kit abilities='Strength in Numbers'")
    pools = [duel.pool("attack Baron"), *(duel.play(f"add pc {ally}").pool("attack Baron") for ally in "AB")]
    assert pools == ["gggppk", "gggpp", "gggbpp"]
    assert duel.play("wounds A +30").pool("attack Baron") == "gggpp"
    assert duel.play("wounds B +30", "add minion Gang count=3 side=pc").pool("attack Baron") == "gggpp"


def test_heightened_awareness_helps_allies_by_their_distance(duel):
    duel.play("add pc Ann talents='Heightened Awareness'")
    pools = [duel.play(f"range Kit Ann {band}").pool("check Perception 0") for band in ("medium", "short", "engaged")]
    assert pools == ["gg", "ggb", "ggbb"]
    assert (duel.pool("check Cool 0"), duel.pool("check Perception 0 by=Ann")) == ("gg", "gg")


def test_nobodys_fool_and_adversary_count_for_what_is_done_to_them(duel):
    duel.play("edit Baron talents='Nobodys fool 2, Adversary 1'")
    pools = map(duel.pool, ("check Charm vs Baron Cool", "check Leadership vs Baron Cool", "attack Baron"))
    assert list(pools) == ["ggrr", "ggpp", "gggrp"]


def dealt(duel, line):
    before = duel["Baron"].wounds
    wounds = duel.play(f"force {line}")["Baron"].wounds - before
    duel.encounter.undo()
    return wounds


@pytest.mark.parametrize(
    ("feature", "skill", "more", "none"),
    [
        ("Point Blank 2", "Ranged", "range=short", "range=medium"),
        ("Barrage 2", "Ranged (Heavy)", "range=long", "range=medium"),
        ("Barrage 2", "Gunnery", "range=extreme", "range=short"),
    ],
)
def test_damage_by_range(duel, feature, skill, more, none):
    duel.play(f'edit Kit talents="{feature}"', f'weapon Kit Bow skill="{skill}"')
    assert [dealt(duel, f"attack Baron {band} =s") for band in (more, none)] == [8, 6]


@pytest.mark.parametrize(
    ("sheet", "more"),
    [
        ("talents='Feral Strength 2'", 2),
        ("talents='Deadly Accuracy (Melee)' skills='Melee 3, Ranged 1'", 3),
        ("abilities='Wookiee Rage' wounds_now=1", 1),
        ("abilities='Wookiee Rage'", 0),
    ],
)
def test_damage_in_melee(duel, sheet, more):
    duel.play(f"edit Kit {sheet}", "weapon Kit Axe skill=Melee damage=7 crit=3")
    assert [dealt(duel, f"attack Baron with {weapon} =s") for weapon in ("Axe", "Bow")] == [6 + more, 6]


def test_point_blank_is_not_for_gunnery_and_prey_on_the_weak_needs_the_disoriented(duel):
    duel.play("edit Kit talents='Point Blank 2, Prey on the Weak 3'", "weapon Kit Bow skill=Gunnery")
    assert dealt(duel, "attack Baron range=short =s") == 6
    assert dealt(duel.play("condition Baron disoriented"), "attack Baron =s") == 9


def test_a_blast_takes_powerful_blast_and_no_other_talent(duel):
    duel.play("edit Kit talents='Powerful Blast 2, Point Blank 5'", "weapon Kit Bow qualities='Blast 4'")
    duel.play("range Kit Baron short", "attack Baron =aaa", "spend Blast")
    assert duel["Baron"].wounds == 4 + 2 - 2


def test_a_swarm_takes_half_unless_it_burns_and_the_odds_know_it(duel):
    def expected():
        return attack_preview.preview(
            duel.encounter.game, duel.state, duel.encounter.parse("attack Baron")
        ).chances.damage

    whole = expected()
    duel.play("edit Baron abilities=Swarm")
    assert dealt(duel, "attack Baron =ss") == 5 - 2
    assert expected() < whole / 2
    assert "÷ 2 Swarm" in duel.play("attack Baron =ss").log
    assert dealt(duel.play("weapon Kit Bow qualities='Burn 1'"), "attack Baron =ss") == 7


def test_what_goes_on_a_critical(duel):
    duel.play("edit Kit talents='Lethal Blows 2'", "edit Baron talents='Durable 1' abilities='Clockwork Fragility'")
    duel.play("attack Baron =saaa", "spend crit =1", "crit Baron =1")
    assert [injury.total for injury in duel["Baron"].injuries] == [31, 21]


def test_bestial_rage_needs_a_wound(duel):
    duel.play("edit Kit abilities='Bestial Rage'", "attack Baron =sa").refuses("spend crit", "3 advantage")
    assert duel.play("wounds Kit +1", "force attack Baron =sa", "spend crit =1")["Baron"].injuries


def test_resolve_eases_strain_that_was_not_chosen(duel):
    duel.play("edit Kit talents='Resolve 2'", "damage Kit 7 strain")
    assert duel["Kit"].strain == 3
    assert duel.play("damage Kit 3 strain")["Kit"].strain == 4
    assert duel.play("aim", "aim")["Kit"].strain == 6


def test_regeneration_heals_the_standing_and_raises_nobody(duel):
    duel.play("add minion Ooze count=3 wounds=5 abilities='Regeneration 4'", "init Ooze =-", "wounds Ooze +7")
    assert (duel.turn("Ooze")["Ooze"].wounds, duel["Ooze"].members) == (6, 2)
    duel.play("edit Baron abilities='Regeneration 3' wounds_now=41").turn("Kit").turn("Kit")
    assert duel["Baron"].wounds == 41


def test_the_other_regeneration_is_text_and_a_stated_amount_is_the_rank(fight):
    fight.play("add rival A abilities='Regeneration: Heals 1 more wound in a bacta tank.'")
    fight.play("add rival B abilities='Regeneration: Heals 3 wounds as its turn begins.'")
    assert [(each["how"], each["rank"]) for who in "AB" for each in fight.json(who)["features"]] == [
        ("text", 1),
        ("auto", 3),
    ]


@pytest.mark.parametrize(
    ("sheet", "line", "track", "healed"),
    [
        ("talents='Surgeon 2'", "medicine Kit =s", "wounds", 3),
        ("talents='Surgeon 2'", "medicine Kit =f", "wounds", 0),
        ("talents='Painkiller Specialisation 2'", "painkiller Kit", "wounds", 7),
        ("talents='Stimpack Specialization'", "painkiller Kit", "wounds", 6),
        ("talents='Desperate Recovery'", "recover Kit =s", "strain", 3),
        ("talents='Desperate Recovery' strain=18", "recover Kit =s", "strain", 1),
        ("talents='Rapid Recovery 3'", "recover Kit =s", "strain", 4),
    ],
)
def test_more_is_healed(duel, sheet, line, track, healed):
    duel.play(f"edit Kit {sheet} wounds_now=9 strain_now=9", "end", line)
    assert getattr(duel["Kit"], track) == 9 - healed


def test_a_painkiller_that_no_longer_works_gets_no_help(duel):
    duel.play("edit Kit talents='Painkiller Specialization 2'", "end", *["painkiller Kit"] * 5, "wounds Kit +9")
    assert duel.play("painkiller Kit")["Kit"].wounds == 9


@pytest.mark.parametrize(
    ("feature", "first", "free", "again"),
    [
        ("Jump Up", "condition Kit prone", "stand", ("condition Kit prone", "stand")),
        ("Let’s Ride", "note x", "mount", ("dismount",)),
        ("Quick Draw", "note x", "interact draws a knife", ("interact draws a knife",)),
    ],
)
def test_a_maneuver_is_free_once_a_round(duel, feature, first, free, again):
    assert duel.play(f'edit Kit talents="{feature}"', first, free).state.turn.maneuvers == 0
    assert duel.play(*again).state.turn.maneuvers == 1
    assert duel.turn("Kit").play(first, free).state.turn.maneuvers == 0


def test_quick_draw_takes_one_off_prepare_and_does_not_open_doors(duel):
    duel.play("edit Kit talents='Quick Draw'", "weapon Kit Bow qualities='Prepare 2'")
    duel.refuses("attack Baron with Bow", "`prepare` 1 more")
    assert duel.play("interact opens the door").state.turn.maneuvers == 1
    duel.play("weapon Kit Bow qualities='Prepare 1'").refuses("attack Baron with Bow", "`prepare` 1 more")


def test_spare_clip_and_stunning_blow(duel):
    duel.play("edit Kit talents='Spare Clip, Stunning Blow'", "attack Baron ^p =d").refuses("spend jam", "spare clip")
    duel.turn("Kit").play("weapon Kit Axe skill=Melee damage=7 crit=3", "range Kit Baron engaged")
    duel.refuses("attack Baron with Bow stun", "no Stun Setting")
    assert duel.play("attack Baron with Axe stun =s")["Baron"].strain == 6


@pytest.mark.parametrize("sheet", ["abilities=Reinforced", "abilities=Cortosis", "gear='Mail (+1 soak, Cortosis) |'"])
def test_some_armor_is_not_pierced(duel, sheet):
    duel.play("weapon Kit Bow qualities='Pierce 2, Breach 1'", f"edit Baron {sheet}")
    assert dealt(duel, "attack Baron =s") == 6


@pytest.mark.parametrize("name", [row.name for row in STANDARD.features.values() if row.counted])
def test_what_is_counted_is_never_added_again(duel, name):
    before = duel.json("Kit")
    after = duel.play(f'edit Kit talents="{name} 2"').json("Kit")
    assert after["features"][0]["how"] == "counted"
    assert after | {"features": [], "talents": []} == before


def test_a_feature_is_switched_off_for_a_roll_with_its_critical_or_for_good(duel):
    duel.play("edit Kit talents='Quick Strike 1, Lethal Blows 3'", "edit Baron talents='Adversary 1'")
    assert duel.pool("attack Baron without='quick strike, adversary'") == "gggpp"
    duel.play("attack Baron without=lethal =saaa", "spend crit =5")
    assert (duel["Baron"].injuries[0].total, duel.pool("attack Baron")) == (5, "gggbrp")
    assert duel.play("feature Baron Adversary off").pool("attack Baron") == "gggbpp"
    assert duel.json("Baron")["features"][0]["how"] == "text"
    assert duel.play("edit Baron talents='Adversary 1, Durable'").pool("attack Baron") == "gggbpp"
    assert duel.play("feature Baron Adversary on").pool("attack Baron") == "gggbrp"
