"""Reading texts, and the GM's own rows. The texts here are written for these tests."""

import pytest

from rules.genesys.features.names import read_feature

READINGS = [
    ("As an action, make a [hard] Leadership check to steady the line.", 'as=action check="Hard Leadership"'),
    ("May roll a Hard (♦♦♦) Knowledge (Lore) check as a maneuver.", 'as=maneuver check="Hard Knowledge (Lore)"'),
    ("Once per scene, nothing happens.", None),
    (
        "Once per encounter, this character may make an opposed Charm vs. Cool check.",
        'check="Charm vs Cool" limit=encounter',
    ),
    ("Makes an opposed Coercion check versus Discipline.", 'check="Coercion vs Discipline"'),
    ("Whoever is stung, the target must make an Average Resilience check.", 'check="Average Resilience" roller=target'),
    ("All who hear it must pass a [daunting-1] fear check.", 'dice=^p check="Daunting fear" roller=target ranked=no'),
    ("May suffer up to 3 strain to leap a wall.", 'strain="up to 3"'),
    ("The target may suffer 2 strain to shake it off.", None),
    ("Anyone who touches it suffers 2 strain.", None),
    ("Once per session, spend a Destiny Point to be elsewhere.", "story=yes limit=session"),
    ("An opponent may spend a Story Point to see through it.", None),
    ("Adds two Boost dice to Stealth checks in reeds.", "as=check on=Stealth dice=+bb ranked=no"),
    ("Removes [2 setback] that fog brings.", "as=check dice=-kk ranked=no"),
    ("Enemies add [setback] to combat checks targeting this creature.", "as=against on=attack dice=+k ranked=no"),
    ("Allies who hear the drum add [boost] to Discipline checks.", "on=Discipline dice=+b for=allies ranked=no"),
    ("Adds [boost] to Charm for each song that it knows.", None),
    (
        "Reduces the difficulty of Survival checks by one, to a minimum of Easy.",
        "as=check on=Survival dice=_p ranked=no",
    ),
    ("Deals +2 damage from horseback.", "as=hit damage=+2 ranked=no"),
    ("May spend [2 advantage] or [triumph] from a Brawl check to shove.", 'as=rolled on=Brawl spend="aa or t"'),
    ("Once per session, may reroll one Cool check.", "as=rolled on=Cool reroll=yes limit=session"),
    ("Make an Easy Cool check. If successful, the target must make a Hard Cool check.", 'check="Easy Cool"'),
    ("Breathes water, and is 3 paces long.", None),
]


@pytest.mark.parametrize(("text", "options"), READINGS)
def test_what_is_read_from_a_text(text, options):
    reading = read_feature(f"Trick: {text}").reading
    assert (reading and reading.written) == options


def test_a_reading_is_rolled_paid_for_and_counted(duel):
    text = "Once per encounter as an action, may suffer 2 strain to make an opposed Coercion vs. Discipline check."
    duel.play(f'edit Kit abilities="Glare: {text}"', "use Glare Baron =s")
    assert duel.json("Kit")["features"] == [
        {"name": "Glare", "rank": 1, "kind": "ability", "how": "prompted", "full": False}
    ]
    assert (duel.state.roll.pool, duel["Kit"].strain, duel.state.turn.action, text in duel.log) == (
        "ggpp",
        2,
        True,
        True,
    )
    duel.turn("Kit").refuses("use Glare Baron", "in this encounter")


def test_a_resisted_check_is_rolled_by_each_target(duel):
    duel.play("add pc Ann brawn=4", "edit Baron abilities='Stench: Anyone near must make a Hard Resilience check.'")
    duel.play("use Stench Kit and Ann =f/s")
    assert [(roll.who, roll.pool, roll.success) for roll in duel.state.group] == [
        ("Kit", "ggppp", -1),
        ("Ann", "ggggppp", 1),
    ]


def test_a_reading_is_corrected_in_part_or_struck(duel):
    duel.play(
        "edit Kit abilities='Hymn: As an action, make a Hard Verse check.'", "feature Kit Hymn as=maneuver strain=1"
    )
    duel.play("use Hymn =s")
    assert (duel.state.roll.pool, duel.state.turn.action, duel["Kit"].strain) == ("ggppp", False, 1)
    duel.play("feature Kit Hymn as=text").refuses("use Hymn", "only text")


def test_a_row_of_ones_own_applies_by_rank_and_overrides_ours(duel):
    duel.play("feature Kit Fletcher rank=2 on=Ranged dice=+b damage=+1", "attack Baron =s")
    assert (duel.state.roll.pool, duel["Baron"].wounds, duel.json("Kit")["talents"]) == ("gggbbpp", 8, ["Fletcher 2"])
    duel.play("edit Baron talents='Adversary 2'", "feature Baron Adversary on=against dice=+k")
    assert duel.pool("attack Baron") == "gggbbppkk"
    assert duel.play("feature Baron Adversary on= dice=").pool("attack Baron") == "gggbbrr"
    assert duel.play("feature Kit Fletcher remove=yes").json("Kit")["features"] == []


def test_a_row_of_ones_own_with_a_price_is_offered(duel):
    duel.play("feature Kit Volley on=attack damage=+3 strain=2 limit=round", "attack Baron using=Volley =s")
    assert (duel["Baron"].wounds, duel["Kit"].strain, duel.json("Kit")["features"][0]["how"]) == (9, 2, "offered")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("dice=b", "not a change"),
        ("on=Stelth dice=+b", "Did you mean Stealth"),
        ("check=Cool", "not a check"),
        ("as=always strain=1", "no price"),
        ("spend=s", "What is spent"),
    ],
)
def test_a_bad_row_is_refused(duel, options, why):
    duel.refuses(f"feature Kit Trick {options}", why)


def test_armor_is_worn_one_suit_at_a_time_and_the_best_defense_counts(duel):
    def numbers():
        return duel.json("Kit")["soak"], duel.json("Kit")["defense"]

    duel.play("edit Kit soak=4 defense=1 gear='Plate (+2 soak, +1 defense) |'").refuses("equip Kit Plate", "already")
    assert numbers() == (4, [1, 1])
    duel.play("equip Kit Silks soak=1 defense=2 dice=+b on=Charm", "cover")
    assert (numbers(), duel.pool("check Charm 0")) == ((3, [2, 2]), "ggb")
    duel.play("unequip Kit Silks")
    assert (numbers(), duel.pool("check Charm 0")) == ((2, [0, 1]), "gg")
    duel.play("equip Kit Plate")
    assert numbers() == (4, [1, 1])
