"""Reading texts, and the GM's own rows. The texts here are written for these tests."""

from pathlib import Path

import pytest
from msgspec import Struct

from rules.genesys.features import own, row_words
from rules.genesys.features.names import read_feature
from rules.genesys.features.prose import reader
from rules.genesys.features.prose.text import sentences
from rules.genesys.model.outcome_rows import Outcome

READINGS = [
    ("As an action, make a [hard] Leadership check to steady the line.", "As an action, with a Hard Leadership check."),
    (
        "May roll a Hard (♦♦♦) Knowledge (Lore) check as a maneuver.",
        "As a maneuver, with a Hard Knowledge (Lore) check.",
    ),
    ("May make a Hard Piloting (Space or Planetary) check.", "As an action, with a Hard Piloting check."),
    (
        "Once per encounter, may make an opposed Charm vs. Cool check.",
        "As an action, once per encounter, on 1 of the others, with Charm against Cool.",
    ),
    (
        "Whoever is stung, the target must make an Average Resilience check.",
        "At any time, on 1 of the others, each target makes an Average Resilience check.",
    ),
    (
        "All enemies must pass a [daunting-1] fear check.",
        "At any time, on all of their enemies, each target makes a Daunting fear check (difficulty upgraded once).",
    ),
    ("May suffer up to 3 strain to leap a wall.", "At any time, for 1 strain, up to 3 times at once."),
    ("Once per session, spend a Destiny Point to be elsewhere.", "At any time, once per session, for a story point."),
    ("Adds two Boost dice to Stealth checks in reeds.", "By choice before a check on Stealth checks: 2 boost."),
    ("Enemies add [setback] to combat checks targeting this creature.", "1 setback against them on attacks."),
    (
        "Inflicts 1 additional damage with melee attacks on prone targets.",
        "+1 damage on melee attacks if the target is prone.",
    ),
    ("Deals +2 damage from horseback.", "By choice before a check on attacks: +2 damage."),
    (
        "Once per session, may reroll one Cool check.",
        "By choice after their roll on Cool checks, once per session: roll again.",
    ),
    (
        "Make an Easy Cool check. If successful, the target must make a Hard Cool check.",
        "As an action, with an Easy Cool check.",
    ),
]
NOT_READ = [
    "The target may suffer 2 strain to shake it off.",
    "Anyone who touches it suffers 2 strain.",
    "An opponent may spend a Story Point to see through it.",
    "Adds [boost] to Charm for each song that it knows.",
    "Its handler adds [boost] to Survival checks.",
    "A rider adds [boost] to Riding checks.",
    "Add [2 setback] to checks made to tame a marsh ox.",
    "Choose one of the following: Claws: deals +2 damage. Hide: gains +2 soak.",
]


@pytest.mark.parametrize(("text", "reading"), READINGS)
def test_what_is_read_from_a_text(text, reading):
    assert row_words.in_words(read_feature(f"Trick: {text}").reading) == reading


@pytest.mark.parametrize("text", NOT_READ)
def test_what_is_not_plain_is_not_read(text):
    assert read_feature(f"Trick: {text}").reading is None


_, *_LINES = Path(__file__).with_name("phrase_rules.txt").read_text("utf-8").splitlines()
PHRASE_RULES = {example: rule.strip() for example, rule in zip(_LINES[::2], _LINES[1::2], strict=True)}


def stated(value):
    if isinstance(value, Struct):
        plain = Outcome(does="") if isinstance(value, Outcome) else type(value)()
        fields = [each for each in value.__struct_fields__ if each not in ("name", "text", "is_read", "written")]
        changed = [each for each in fields if getattr(value, each) != getattr(plain, each)]
        return "(" + " ".join(f"{each}={stated(getattr(value, each))}" for each in changed) + ")"
    return ",".join(map(stated, value)) if isinstance(value, tuple) else str(value)


@pytest.mark.parametrize("phrase", reader.PHRASES, ids=lambda phrase: phrase.read.__name__)
def test_each_phrase_is_found_in_its_example_which_gives_the_rule_that_is_stated_for_it(phrase):
    row = own.read("Trick", phrase.example)
    assert any(phrase.pattern.search(form) for _, form in sentences(phrase.example))
    assert (stated(row)[1:-1] or "nothing") == PHRASE_RULES[phrase.example]


def test_a_reading_is_rolled_paid_for_and_counted(duel):
    text = "Once per encounter as an action, may suffer 2 strain to make an opposed Coercion vs. Discipline check."
    duel.play(f'edit Kit abilities="Glare: {text}"', "use Glare Baron =s")
    assert duel.json("Kit")["features"] == [
        {"name": "Glare", "rank": 1, "kind": "ability", "how": "prompted", "full": True}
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
    assert not duel.play("feature Kit Hymn as=text", "use Hymn").state.pending[0].outcomes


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
