"""Every row of the standard tables names only what the rules know, and one evaluator reads all modifiers."""

import re
from contextlib import suppress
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
from rules.genesys.model.checking import checked, known_kinds
from rules.genesys.model.circumstances import STATES, read_either
from rules.genesys.model.effects import put
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.measures import read_measure
from rules.genesys.model.modifier import Effect, Flag, Modifier
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.setting import STANDARD
from tests.table import Table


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
    for about, what in (each for text in asked for each in read_either(text)):
        assert (
            about != "kind" or what in kinds or what.startswith(("with ", "its ")) or what.partition(" (")[0] in kinds
        ), what
        assert about not in ("self", "target") or what in marks, what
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


def test_every_row_can_be_played():
    """Eight at a time, on foot and aboard, with whatever the options then offer."""
    names, used = STANDARD.features.names(), set()
    for first in range(0, len(names), 8):
        talents = " | ".join(f"{name} 2 (Melee, Brawn)" for name in ["Parry", *names[first : first + 8]])
        sheet = 'wounds=90 strain=90 weapons="Saber shield, +3, crit 2, Defensive 1 | Rifle, 8, crit 3, long"'
        sheet += f' talents="{talents}"'
        fight = Table("genesys").play(f"add pc Kit {sheet}", "add pc Bo", f"add nemesis Orc {sheet}", "story 9 9")
        fight.play("add vehicle Car side=pc speed=3", "range Kit Orc engaged", "init Kit =9s", "start", "turn Kit")
        for line in (
            "wounds Kit +2",
            "force attack Orc =sssaaat",
            "force attack Kit by=Orc =sssshhhd",
            "force board Kit Car pilot",
        ):
            fight.play(line)
            for option in fight.encounter.options("Kit"):
                if option.id.startswith(("use", "answer")):
                    fight.encounter.do(option.line)
                    with suppress(Refusal):
                        fight.encounter.play(
                            "force attack Orc =ss", undo_to=fight.encounter.steps[fight.encounter.head - 1].parent
                        )
                    fight.encounter.undo()
                    used.add(option.id)
    assert len(used) > 20
