"""Every row of the standard tables names only what the rules know, and one evaluator reads all modifiers."""

import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest
from msgspec import Struct
from msgspec.structs import astuple

import rules.genesys.features
from rules import Refusal
from rules.core.dice import Dice
from rules.core.draft import Draft
from rules.core.names import key_of
from rules.genesys.features.names import feature_key
from rules.genesys.model import stats
from rules.genesys.model.circumstances import BEFORE_A_NAME, STATES, read_either
from rules.genesys.model.effects import put
from rules.genesys.model.feature_rows import FeatureRow, Use
from rules.genesys.model.measures import read_measure
from rules.genesys.model.modifier import Effect, Flag, Modifier
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.row_checks import checked, known_kinds
from rules.genesys.model.setting import STANDARD
from tests.rules.genesys.row_scenes import makes_a_difference, parts_of


def all_in(value):
    yield value
    inside = astuple(value) if isinstance(value, Struct) else value.values() if hasattr(value, "values") else value
    for each in inside if not isinstance(inside, str) and hasattr(inside, "__iter__") else ():
        yield from all_in(each)


ROWS = [each for field in fields(STANDARD) for each in all_in(getattr(STANDARD, field.name))]


def test_the_standard_rows_name_only_known_circumstances_and_measures():
    asked = {text for row in ROWS for field in ("when", "unless", "only") for text in getattr(row, field, ())}
    others = ("lightsaber", "astrogation", "cybernetics")
    kinds = known_kinds() | {*others, *(f"skill {each}" for each in others)}
    marks = {*STATES, *get_args(Flag), *(row.condition for row in ROWS if isinstance(row, Effect | Outcome))}
    for about, what, _ in (each for text in asked for each in read_either(text)):
        assert (
            about != "kind" or what in kinds or what.startswith(("with ", "its ")) or what.partition(" (")[0] in kinds
        ), what
        assert about not in ("self", "target") or what in marks or what.startswith(BEFORE_A_NAME), what
    fields_ = {Modifier: ("per",), Outcome: ("most", "amount", "rounds"), Use: ("up_to", "difficulty")}
    measured = {getattr(row, field) for row in ROWS for field in fields_.get(type(row), ())} - {"", "chosen"}
    assert len(asked) > 30 and all(map(read_measure, measured))


def test_a_kind_of_check_that_is_mistyped_is_refused_and_a_skill_of_the_tables_own_is_not():
    with pytest.raises(Refusal, match=r'Shaken: There is no kind of check "atack"\. Did you mean attack'):
        checked(Effect(modifiers=(Modifier(when=("atack",), dice="+k"),)), "Shaken")
    assert checked(Effect(modifiers=(Modifier(when=("sailing",), dice="+k"),)), "Seasick").modifiers[0].dice == "+k"


def with_effect(fight, who, *modifiers):
    draft = Draft(fight.encounter.game, fight.state, Dice(0))
    put(draft, who, Effect(name="test", modifiers=modifiers))
    return draft.state


def test_a_change_to_the_sheet_holds_only_under_its_circumstance(fight):
    rage = Modifier(at="sheet", stat="brawn", amount=1, when=("self wounded",))
    guard = Modifier(at="sheet", stat="melee defense", amount=1, per="agility", unless=("self wounded",))
    for wounds, brawn, defense in ((0, 2, (2, 0)), (1, 3, (0, 0))):
        state = with_effect(fight.play(f"add pc K{wounds}", f"wounds K{wounds} +{wounds}"), f"K{wounds}", rage, guard)
        who = state.combatants[f"K{wounds}"]
        assert (stats.characteristic(who, "brawn"), stats.defense(state.setting, who)) == (brawn, defense)


def test_each_feature_has_one_row_with_a_text_and_modifiers_that_the_rules_can_read():
    folder = Path(rules.genesys.features.__file__).parent / "rows"
    names = re.findall(
        r'(?m)^\["?([^"\[\].]+|[^"\[\]]+(?="))"?\]$', "".join(path.read_text("utf-8") for path in folder.iterdir())
    )
    assert sorted(map(key_of, names)) == sorted(STANDARD.features)
    for key, row in STANDARD.features.items():
        assert row.text and feature_key(row.name) == key and (not row.base or row.base in STANDARD.features), key
        modifiers = [each for each in all_in(row) if isinstance(each, Modifier) and each.per != "chosen"]
        checked(Effect(modifiers=tuple(modifiers)), row.name)


def test_each_part_of_each_row_makes_a_difference_in_a_scene_that_is_made_for_it():
    parts = [(row, *each) for row in STANDARD.features.values() for each in parts_of(row)]
    assert len(parts) > 500
    assert [
        (row.name, part) for row, part, use, without in parts if not makes_a_difference(row, part, use, without)
    ] == []


def test_a_part_whose_circumstance_never_holds_makes_no_difference():
    row = FeatureRow(name="Dud", modifiers=(Modifier(when=("stealth",), unless=("stealth",), dice="+b"),))
    assert not makes_a_difference(row, *next(parts_of(row)))


def test_a_circumstance_that_is_misspelt_is_refused():
    with pytest.raises(Refusal, match="Did you mean self wounded"):
        checked(Effect(modifiers=(Modifier(when=("self wonded",), dice="+k"),)), "Rage")
