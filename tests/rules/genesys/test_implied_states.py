"""What the rules imply about someone who is unconscious, concealed, encumbered, fleeing or in a vacuum."""

import pytest


def test_the_unconscious_are_attacked_as_the_prone_are(duel):
    standing = (
        duel.play("add pc Ida")
        .turn("Baron")
        .play("weapon Baron Sling damage=4 range=long")
        .pool("attack Ida with Sling")
    )
    assert duel.play("strain Ida +30").pool("attack Ida with Sling") == standing + "k"


def test_concealment_counts_for_stealth_and_against_perception(duel):
    duel.play("conceal Kit 2", "conceal Baron 3")
    assert duel.pool("check Stealth 2") == "gggbbpp"
    assert duel.pool("check Perception vs Baron Stealth") == "ggppkkk"


@pytest.mark.parametrize(("by", "strain"), [(1, 2), (2, 4)])
def test_the_encumbered_have_setback_and_at_their_brawn_no_free_maneuver(duel, by, strain):
    duel.play(f"condition Kit 'encumbered {by}'")
    assert (duel.pool("check Athletics 1"), duel.pool("check Cool 1")) == ("ggp" + "k" * by, "ggp")
    assert duel.play("aim", "aim")["Kit"].strain == strain


def test_the_fleeing_may_give_up_their_action_only_to_move(duel):
    duel.play("fear Kit 2 source=Baron =h").refuses("attack Baron", "they are fleeing")
    duel.play("move away Baron", "move away Baron pay=action")
    assert duel.json("Kit")["ranges"]["Baron"] == "long"


def test_a_vacuum_wounds_at_once_and_chokes_when_the_breath_is_gone(duel):
    duel.play("hazard Baron vacuum")
    taken = [(duel.turn("Baron")["Baron"].wounds, duel["Baron"].strain) for _ in range(4)]
    assert taken == [(3, 0), (6, 0), (9, 3), (12, 6)]
    assert duel.play("hazard Baron vacuum 0").conditions("Baron") == []


def test_initiative_is_rolled_with_any_skill_and_a_triumph_buys_only_a_maneuver(fight):
    fight.play("add pc Ida agility=4 skills='Stealth 1'", "add rival Elk", "init Ida Stealth =t")
    assert fight.state.roll.pool == "yggg"
    fight.refuses("spend boost-next", "only a maneuver")
    assert fight.play("spend maneuver", "cover by=Ida").conditions("Ida") == ["cover"]


def test_an_injury_that_was_not_healed_waits_a_week_for_another_try(fight):
    fight.play("add pc Ida", "add pc Doc", "crit Ida =48", "heal Ida 1 check by=Doc =f")
    fight.play(*["rest 1"] * 6).refuses("heal Ida 1 check by=Doc =s", "must wait 1 more night")
    assert fight.play("rest 1 =f", "heal Ida 1 check by=Doc =s")["Ida"].injuries == ()
