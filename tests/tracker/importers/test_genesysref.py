"""The modifiers of a book's armor, and vehicle weapons that are written as a line of text."""

import json

import pytest

from rules.genesys.features.gear import armor_from
from rules.genesys.sheets.notation import write_weapon
from tracker.importers import formats
from tracker.importers.findings import Findings

SETBACK, BOOST = "{@dice setback}", "{@dice boost}"


def read(**chapters):
    findings = Findings("Fen")
    formats.read_text(json.dumps({"_meta": {}, **chapters}), findings)
    return findings


def modifier(name, value, kind="skill"):
    return {"name": name, "type": kind, "value": value}


def armor(*modifiers):
    findings = read(gear=[{"name": "Eel Mail", "type": "armor", "modifiers": modifiers}])
    ((_, item),) = findings.items
    armor_from(item.name, item.options)
    return item.options.get("dice"), item.options.get("on"), findings.warnings


def test_armor_changes_the_dice_of_every_skill_that_it_names():
    assert armor(modifier("Stealth", SETBACK), modifier("Athletics", SETBACK)) == ("+k", "Stealth, Athletics", [])


@pytest.mark.parametrize("removal", [f"-{SETBACK}", f"Remove {SETBACK}"])
def test_armor_may_add_and_remove_dice_for_one_skill(removal):
    assert armor(modifier("Survival", BOOST), modifier("Survival", removal)) == ("+b -k", "Survival", [])


def test_each_modifier_that_is_not_applied_is_named():
    others = modifier("Brawn", 1, "characteristic"), modifier("Cool", f"{SETBACK} in rain")
    assert armor(*others, modifier("Stealth", SETBACK), modifier("Coercion", BOOST)) == (
        "+k; +b",
        "Stealth; Coercion",
        [
            f'Fen: the modifier "{written}" of Eel Mail is not applied.'
            for written in ("Brawn 1", "Cool [setback] in rain")
        ],
    )


def test_a_weapons_modifier_is_named():
    gig = {"name": "Gig", "type": "weapon", "modifiers": [modifier("Survival", BOOST)]}
    assert 'Fen: the modifier "Survival [boost]" of Gig is not applied.' in read(gear=[gig]).warnings


def mounted(**weapon):
    numbers = {"silhouette": 3, "maxSpeed": 1, "handling": 0, "armor": 1, "htt": 9, "sst": 8}
    punt = {"name": "Punt", "controlSkill": "Operating", "weapons": [{"name": "Gun", **weapon}], **numbers}
    findings = read(vehicle=[punt])
    return findings.finds[0].combatant.weapons[0], findings.warnings


@pytest.mark.parametrize(
    ("description", "profile", "notes"),
    [
        (
            "Fire Arc Aft; Damage 4; Critical 5; Range Long; Linked 1; Personal Scale.",
            "Gunnery; Damage 4; Critical 5; Range Long; Linked 1, Personal Scale",
            "Aft",
        ),
        (
            "Fire Arc Aft or Fire Arc Port; Damage 2; Critical4; Range Strategic.",
            "Gunnery; Damage 2; Critical 4; Range Strategic",
            "Aft or Port",
        ),
        (
            "(Fire Arc Aft, Port; Ranged (Heavy); Damage 7; Critical -; Range [Short]; {@quality Blast} 2, Knockdown)",
            "Ranged (Heavy); Damage 7; Critical -; Range Short; Blast 2, Knockdown",
            "Aft, Port",
        ),
        (
            "Damage 1, Critical 5, Range Short; needs a dry fuse. Startles the geese.",
            "Gunnery; Damage 1; Critical 5; Range Short",
            "needs a dry fuse. Startles the geese.",
        ),
    ],
)
def test_a_vehicle_weapon_is_read_from_its_description(description, profile, notes):
    gun, warnings = mounted(description=description)
    assert (write_weapon(gun), gun.notes, warnings) == (f"Gun ({profile})", notes, [])


def test_a_field_of_its_own_counts_before_the_description():
    gun, _ = mounted(damage=0, description="Damage 4; Critical 5; Range Long.")
    assert (gun.damage, gun.crit) == (0, 5)


def test_a_description_with_no_profile_is_kept_as_notes():
    gun, _ = mounted(description="Throws a net.")
    assert (gun.damage, gun.notes) == (None, "Throws a net.")
