"""The rows for published texts are sound, and are found by a fingerprint of the text."""

from collections import Counter

import pytest
from msgspec.structs import replace

from rules.core.facts import Rolled
from rules.genesys.features import published, row_checks
from rules.genesys.model.features import _running, runs_in_full
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Feature
from tests.rules.genesys.own_rows import using

ROWS = [row for path in sorted(published.FOLDER.glob("*.toml")) for row in published.rows_in(path)]
MARSH_BREATH = "The Bog Hag breathes out, and all who are near suffer [2 setback]."
ITS_ROW = """[[row]]
name = "Marsh Breath"
[[row.uses]]
at = "action"
on = "enemies"
reach = 2
outcomes = [{ does = "strain", amount = "3" }]
"""


@pytest.fixture
def rows_of_our_own(monkeypatch):
    written = {}
    monkeypatch.setattr(published, "_written", lambda: written)
    return written


def test_every_row_is_sound_and_no_text_has_two():
    assert len(ROWS) > 1000
    assert [text for text, rows in Counter(text for texts, _ in ROWS for text in texts).items() if rows > 1] == []
    rows = [published.parsed(written.replace(published.ITS_WEAPON, "attack")) for _, written in ROWS]
    assert [(row.name, fault) for row in rows for fault in row_checks.faults_of(row)] == []
    assert [row.name for row in rows if not row.text and not row.rest] == []
    assert [row.name for row in rows if row.base and row.base not in STANDARD.features] == []


def test_case_spacing_and_the_owners_name_make_no_difference_to_a_fingerprint_but_a_number_does():
    plain = published.fingerprint("Marsh Breath", MARSH_BREATH, "Bog Hag")
    assert published.fingerprint("marsh  breath", MARSH_BREATH.upper().replace(",", ""), "Bog Hag") == plain
    assert published.fingerprint("Marsh Breath", MARSH_BREATH.replace("Bog Hag", "Fen Witch"), "Fen Witch") == plain
    assert published.fingerprint("Marsh Breath", MARSH_BREATH.replace("2", "3"), "Bog Hag") != plain


def test_a_text_that_has_a_row_runs_by_it(duel, rows_of_our_own):
    rows_of_our_own[published.fingerprint("Marsh Breath", MARSH_BREATH)] = ITS_ROW
    duel.play(f'edit Kit abilities="Marsh Breath: {MARSH_BREATH}"', "use Marsh Baron")
    assert duel["Baron"].strain == 3 and runs_in_full(STANDARD, duel["Kit"].abilities[0])


def test_a_published_row_includes_its_base(fight):
    row = published.parsed('[[row]]\nname = "Better Parry"\nbase = "parry"\n')
    feature = replace(Feature(name="Better Parry", key="better parry", written="", text=""), published=row)
    assert [each.row.name for each in _running(STANDARD, (feature,), ())] == ["Better Parry", "Parry"]


def test_the_notes_of_a_weapon_count_only_for_that_weapon(duel, rows_of_our_own):
    row = '[[row]]\nname = "weapon"\nmodifiers = [{ when = ["its weapon"], dice = "+bb" }]\n'
    rows_of_our_own[published.fingerprint("weapon", "It sings.")] = row
    found = published.row_for_a_weapon("Harp Bow", "It sings.")
    assert (found.name, found.modifiers[0].when) == ("Harp Bow", ("named harp bow",))
    assert published.row_for_a_weapon("Harp Bow", "It hums.") is None


def test_another_characteristic_counts_in_a_use_that_asks_for_an_attack(fight):
    fight.play(
        "house setting=starwars",
        'add pc Kit brawn=1 agility=4 talents="Hawk Bat Swoop" weapons="Saber, Lightsaber, 6, crit 2, engaged"',
        "add rival Orc",
        "range Kit Orc engaged",
        "start",
        "force turn Kit",
    )
    assert fight.pool("attack Orc").count("g") == 1
    assert fight.play("use Hawk").pool("attack Orc").count("g") == 4


@pytest.mark.parametrize(
    ("quality", "band", "dice"), [("Telescopic Optical Sight", "long", 2), ("Forearm Grip", "engaged", 2)]
)
def test_a_sight_and_a_grip_each_take_one_difficulty_off(fight, quality, band, dice):
    rifle = f"Rifle (Ranged (Heavy); Damage 8; Crit 3; Range Long; {quality})"
    fight.play(f'add pc Kit weapons="{rifle}"', "add rival Orc", f"range Kit Orc {band}", "start", "force turn Kit")
    assert fight.pool("attack Orc").count("p") == dice


def test_what_a_bystander_can_add_to_a_check_is_offered_on_that_check(duel, rows_of_our_own):
    rows_of_our_own[published.fingerprint("Nudge", "It helps.")] = """[[row]]
name = "Nudge"
[[row.uses]]
at = "any time"
on = "allies"
reach = 1
limit = "round"
outcomes = [{ until = "next check", effect = { dice = { mechanics = "+bb" } } }]
"""
    duel.play('add pc Bo abilities="Nudge: It helps."', "range Kit Bo medium")
    duel.refuses("check Mechanics 2 free using=Nudge", "Nobody can use")
    duel.play("range Kit Bo short").refuses("check Cool 2 free using=Nudge", "Nobody can use")
    duel.play("check Mechanics 2 free using=Nudge")
    assert "bb" in duel.state.roll.pool and "b" not in duel.pool("check Mechanics 2 free")
    duel.refuses("check Mechanics 2 free using=Nudge", "in this round")


def test_what_lasts_for_a_day_ends_with_a_rest(duel):
    duel.play("edit Kit talents=Command", "add pc Bo", "range Kit Bo short", "check Leadership 2 =s", "apply Bo", "end")
    assert [effect.name for effect in duel["Bo"].effects] == ["Command"]
    assert duel.play("rest")["Bo"].effects == ()


def test_whoever_does_not_breathe_survives_a_vacuum(duel):
    duel.play("edit Baron abilities=Droid", "hazard Baron vacuum", "next", "turn Baron")
    assert (duel["Baron"].wounds, duel["Baron"].strain) == (0, 0)
    owed = duel.play("wounds Baron +99")["Baron"].owed
    assert duel.play("next", "force turn Kit", "next")["Baron"].owed == owed


def test_good_cop_helps_an_ally_against_the_same_target_once(duel):
    duel.play('edit Kit talents="Good Cop 1"', "add pc Bo", "add rival Imp", "check Charm vs Baron Cool free =saa")
    duel.play('use "Good Cop"')
    upgraded = [
        "y" in duel.pool(f"check Charm vs {target} Cool free by={who}")
        for who, target in (("Bo", "Baron"), ("Bo", "Imp"), ("Kit", "Baron"))
    ]
    assert upgraded == [True, False, False]
    assert "y" not in duel.play("check Charm vs Baron Cool free by=Bo").pool("check Charm vs Baron Cool free by=Bo")


def test_a_bystander_can_add_to_an_initiative_check(fight, rows_of_our_own):
    row = '[[row]]\nname = "Nudge"\n[[row.uses]]\nat = "any time"\non = "allies"\n'
    row += 'outcomes = [{ until = "next check", effect = { dice = { check = "+bb" } } }]\n'
    rows_of_our_own[published.fingerprint("Nudge", "It helps.")] = row
    fight.play("add pc Kit", 'add pc Bo abilities="Nudge: It helps."', "init Kit using=Nudge")
    rolled = [fact for _, fact in fight.encounter.log() if isinstance(fact, Rolled)]
    assert rolled[-1].pool == "ggbb" and fight["Kit"].effects == ()


def test_two_rules_under_one_name_both_run(duel, rows_of_our_own):
    for way, text, amount in (("hum", "A low hum of the reeds.", 1), ("wail", "A high wail of the reeds.", 3)):
        use = f'way = "{way}"\nat = "any time"\non = "enemies"\noutcomes = [{{ does = "strain", amount = "{amount}" }}]'
        rows_of_our_own[published.fingerprint("Reeds", text)] = f"[[row]]\n[[row.uses]]\n{use}"
    duel.play('add rival Hag talents="Reeds: A low hum of the reeds." abilities="Reeds: A high wail of the reeds."')
    duel.play("use Reeds Kit by=Hag way=hum", "use Reeds Kit by=Hag way=wail")
    assert duel["Kit"].strain == 4


def test_the_tactics_leave_to_the_gm_what_only_the_gm_can_see(duel):
    scorch = 'outcomes = [{ on = "self", does = "wounds", amount = "9" }]'
    using(duel, "Kit", f'at = "rolls"\nprovided = "if the sun shines"\n{scorch}', "Pallor")
    assert duel.play("auto")["Kit"].wounds == 0
    assert duel.turn("Kit").play("check Cool 1 =s", "apply source=Pallor")["Kit"].wounds == 9
