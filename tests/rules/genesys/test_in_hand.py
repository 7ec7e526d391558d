"""What someone has in their hands, and what that lets them do."""

import pytest

from rules.genesys.sheets import notation
from tests.table import KNIFE


@pytest.fixture
def melee(duel):
    return duel.play("range Kit Baron engaged")


def test_a_brawl_weapon_keeps_what_a_fist_can_do(melee):
    melee.play("weapon Kit Knuckles skill=Brawl damage=+1 crit=-", "attack Baron with Knuckles stun +aaaaaaa =s")
    melee.play("spend Knockdown", "spend crit =3")
    assert (melee["Baron"].strain, melee.conditions("Baron"), len(melee["Baron"].injuries)) == (3, ["prone"], 1)


@pytest.mark.parametrize(
    ("arming", "may_parry"),
    [
        ((), False),
        ((KNIFE,), True),
        (("weapon Kit Bow remove=yes",), True),
        ((KNIFE, "item Kit Knife damage=major"), False),
    ],
)
def test_a_parry_takes_a_melee_weapon_unless_the_sheet_lists_none(melee, arming, may_parry):
    melee.play("edit Kit talents='Parry 1'", *arming).turn("Baron").play("attack Kit =ss")
    assert (melee.encounter.why_not("parry") is None) == may_parry


@pytest.mark.parametrize("maul", ["skill=Melee hands=2", "skill='Melee (Heavy)'"])
def test_a_weapon_for_both_hands_is_not_one_of_two(melee, maul):
    melee.play(KNIFE, f"weapon Kit Maul damage=+4 crit=3 {maul}")
    melee.refuses("attack Baron with Knife and Maul", "Maul needs both hands")
    melee.play("weapon Kit Maul hands=1", "attack Baron with Knife and Maul")


def test_both_hands_are_written_and_read_back():
    written = "Pike (Melee; Damage +2; Critical 3; Range Engaged; Two-handed)"
    assert notation.read_weapon(written).two_handed and notation.write_weapon(notation.read_weapon(written)) == written


def test_an_improvised_weapon_adds_a_threat_and_breaks_on_two(melee):
    melee.play("improvise medium", "attack Baron =sh")
    assert melee["Baron"].wounds == 2 + 2 + 1 - 2
    melee.turn("Kit").refuses("attack Baron with 'Improvised medium weapon'", "destroyed")


def test_a_new_improvised_weapon_replaces_the_last(melee):
    melee.play("improvise small", "improvise large")
    assert [each.name for each in melee["Kit"].weapons] == ["Bow", "Improvised large weapon"]
    assert melee.pool("attack Baron") == "ggpppp"


@pytest.mark.parametrize(
    "typed",
    [
        "Sword, Melee, 6, crit 3, engaged; Gun, Ranged, 7, crit 3, long",
        "Sword (Melee; Damage 6; Critical 3); Gun (Ranged; Damage 7; Critical 3; Range Long)",
        "Sword; Melee; 6; crit 3 | Gun; Ranged, 7; crit 3; long",
    ],
)
def test_a_semicolon_between_two_whole_weapons_parts_them(fight, typed):
    weapons = fight.play(f'add pc Pia weapons="{typed}"')["Pia"].weapons
    assert [(each.name, each.damage, each.range) for each in weapons] == [("Sword", 6, "engaged"), ("Gun", 7, "long")]


def test_two_weapons_that_run_together_are_refused(fight):
    fight.refuses('add pc Pia weapons="Sword, 6, crit 3, engaged, Gun, 7, crit 3, long"', "Sword is given two ranges")
