"""A Foundry character's effects, quantities and damage."""

import copy
import json

import pytest

from tests.tracker.importers import shapes
from tracker.importers import formats
from tracker.importers.findings import Findings


def character(*items, effects=()):
    """With Brawn 3, so soak 3, and a wound threshold of 13."""
    actor = copy.deepcopy(shapes.FOUNDRY) | {"type": "character", "items": items, "effects": effects}
    actor["system"] |= {"soak": 0, "wounds": {"max": 13}}
    return json.dumps(actor)


def read(*items, effects=()):
    findings = Findings("actor")
    formats.read_text(character(*items, effects=effects), findings)
    return findings.finds[0].combatant, findings.warnings


def effect(key, value, mode=2, origin=None, **change):
    changes = [{"key": f"system.{key}", "mode": mode, "value": str(value)} | change]
    return {"name": "Boon", "origin": origin and f"Actor.a1.Item.{origin}", "changes": changes}


def talent(name, rank, *effects):
    return {"_id": name, "type": "talent", "name": name, "system": {"rank": rank, "ranked": "yes"}, "effects": effects}


def knife(**system):
    profile = {"baseDamage": 1, "damageCharacteristic": "brawn", "critical": 3, "range": "engaged", "skills": ["Melee"]}
    return {"type": "weapon", "name": "Knife", "system": profile | system}


@pytest.mark.parametrize("copied", [True, False])
def test_a_talents_effect_is_multiplied_by_its_rank(cli, tmp_path, copied):
    talents = talent("Toughened", 3, effect("wounds.max", 2)), talent("Enduring", 2, effect("soak", 1))
    copies = effect("wounds.max", 2, origin="Toughened"), effect("soak", 1, origin="Enduring")
    (tmp_path / "actor.json").write_text(character(*talents, effects=copies if copied else ()))
    (found,) = json.loads(cli("import", tmp_path / "actor.json", "--json")[1])["imported"]
    assert (found["wound_threshold"], found["soak"]) == (19, 5)


@pytest.mark.parametrize(
    ("on_actor", "threshold"),
    [
        (effect("wounds.max", 2, origin="Toughened", priority=20), 15),
        (effect("wounds.max", 2, priority=20), 15),
        (effect("wounds.max", 3, origin="Toughened"), 16),
        (effect("wounds.max", 2, origin="Toughened") | {"disabled": True}, 13),
    ],
)
def test_the_actors_copy_of_an_effect_counts_and_the_items_does_not(on_actor, threshold):
    who, _ = read(talent("Toughened", 1, effect("wounds.max", 2)), effects=[on_actor])
    assert who.wound_threshold == threshold


def test_the_same_effect_from_two_talents_counts_for_each():
    talents = talent("Hardy", 1, effect("wounds.max", 2)), talent("Toughened", 2, effect("wounds.max", 2))
    assert read(*talents, effects=[effect("wounds.max", 2, origin="Toughened")])[0].wound_threshold == 19


def test_an_override_comes_after_all_that_adds():
    assert read(effects=[effect("wounds.max", 9, mode=5), effect("wounds.max", 2)])[0].wound_threshold == 9


@pytest.mark.parametrize(
    ("kind", "state", "soak"),
    [("armor", "equipped", 4), ("armor", "carried", 3), ("consumable", "carried", 3), ("consumable", "used", 4)],
)
def test_an_items_effect_counts_while_the_item_is_in_use(kind, state, soak):
    item = {"type": kind, "name": "Tallow", "system": {"state": state}, "effects": [effect("soak", 1)]}
    assert read(item)[0].soak == soak


def test_gear_shows_its_quantity():
    counts = {"Torch": 4, "Rope": 1, "Salve": 0, "Bait": "some"}
    who, warnings = read(*({"type": "gear", "name": name, "system": {"quantity": n}} for name, n in counts.items()))
    assert who.gear == ("Torch ×4", "Rope", "Salve ×0", "Bait")
    assert len(warnings) == 1 and 'the quantity of Bait "some"' in warnings[0]


def test_weapons_that_are_alike_are_counted_together():
    who, _ = read(knife(quantity=2), knife(damage="minor"), knife(state="carried"))
    assert [(weapon.name, weapon.notes) for weapon in who.weapons] == [("Knife", "Quantity 3"), ("Knife 2", "")]
    assert who.wear == {"Knife 2": 1}


@pytest.mark.parametrize(("stat", "base", "damage"), [("brawn", -1, 2), ("brawn", -5, 0), ("cunning", -1, 3)])
def test_a_negative_base_damage_is_taken_from_the_characteristic(stat, base, damage):
    who, warnings = read(knife(baseDamage=base, damageCharacteristic=stat))
    assert (who.weapons[0].damage, who.weapons[0].adds_brawn) == (damage, False)
    assert (f"kept as a fixed damage of {damage}" in " ".join(warnings)) == (stat == "brawn")
