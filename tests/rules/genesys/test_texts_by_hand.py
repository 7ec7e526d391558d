"""A text with no rule offers each thing that it names, and nothing lands until the GM picks it."""

import pytest

from rules.core.words import quote
from rules.genesys.features import by_hand
from rules.genesys.features.named_things import named_in

POLLEN = (
    "Pollen: Under a red moon it may, as an action and at a whim, have a sleeper try a Hard Resilience check; some "
    "suffer 1 strain per [failure] and are disoriented for 2 rounds, while the moth recovers 3 wounds."
)


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Those nearby take 3 strain and are staggered for one round.", ["3 strain", "staggered for 1 round"]),
        ("It heals 2 wounds, and deals 8 damage.", ["heals 2 wounds", "8 damage"]),
        ("An opposed Charm versus Cool or Discipline check settles it.", ["Charm against Cool or Discipline"]),
        ("Onlookers face a [daunting-1] fear check.", ["a Daunting fear check (difficulty upgraded once)"]),
        (
            "Add [2 boost], and remove [setback].",
            ["2 boost on the next check", "1 setback less on the next check"],
        ),
        ("Spend [3 advantage] to knock them prone.", ["spend 3 advantage", "prone"]),
        ("It gains +2 soak until the end of the encounter.", ["+2 soak until the encounter ends"]),
        ("The gust pushes them 2 range bands.", ["2 bands closer", "2 bands away"]),
        ("They suffer wounds equal to its Brawn.", ["wounds equal to Brawn"]),
        ("Its bite gains the Pierce 2 quality.", ["the weapon has Pierce 2 for the next attack"]),
        ("Those it stares at decrease the ability of checks by 1.", ["1 ability less on the next check"]),
        ("Make a [hard] Lore check.", ["a Hard Knowledge (Lore) check"]),
        ("It may add 3 to damage.", ["+3 damage for the next attack"]),
        ("Auto-fire does not increase the difficulty.", ["1 easier on the next check"]),
        ("It may wipe out the group.", ["is defeated"]),
        ("Make a Hard Runecraft check.", ["a Hard Runecraft check"]),
        ("Make an opposed Charm check vs. Cool.", ["Charm against Cool"]),
        ("It gains Defense 2.", ["+2 melee defense, +2 ranged defense until the encounter ends"]),
        ("It speaks every tongue.", []),
    ],
)
def test_what_a_text_names(fight, text, things):
    assert list(map(by_hand.in_words, named_in(text))) == things


@pytest.fixture
def moth(duel):
    return duel.play(f"edit Kit abilities={quote(POLLEN)}", "feature Kit Pollen as=text", "wounds Kit +5")


def test_each_pick_lands_on_whom_the_gm_names_and_nothing_else_does(moth):
    moth.play("use Pollen Baron")
    assert (moth["Baron"].strain, moth.conditions("Baron"), moth.state.turn.action) == (0, [], False)
    moth.refuses("apply part=3", "Make the check first")
    moth.refuses("apply part=9", "names only 5 things")
    moth.play("apply part=1", "apply part=2 =ff", "apply part=3", "apply part=5 Kit")
    assert (moth["Baron"].strain, moth.conditions("Baron"), moth["Kit"].wounds) == (2, [], 2)
    assert moth.state.turn.action
    moth.play("next").refuses("apply part=4", "No text is being played")


def test_the_picks_are_kept_as_the_rule(moth):
    moth.play("use Pollen Baron").refuses("apply keep", "no rule to keep")
    moth.play("apply part=1", "apply part=2 =f", "apply part=4", "apply keep", "clear Baron disoriented")
    assert moth.json("Kit")["features"][0]["full"]
    assert moth.turn("Kit").play("use Pollen Baron =s").conditions("Baron") == []
    assert moth.state.turn.action
    assert moth.turn("Kit").play("use Pollen Baron =f").conditions("Baron") == ["disoriented"]


def test_a_text_is_never_full_for_want_of_a_keyword(fight):
    fight.play('add rival Worm abilities="Gulp: Can swallow a grabbed victim whole, who dies."')
    assert not fight.json("Worm")["features"][0]["full"]
