"""House rules. They are part of the state, so a fight keeps the ones that it was played with."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from msgspec import ValidationError, convert
from msgspec.structs import replace

from rules.core.names import key_of, pick, split_list, valid_name, whole, yes_or_no
from rules.core.refusal import Refusal
from rules.genesys.magic import books
from rules.genesys.model.row_checks import checked
from rules.genesys.model.rows import InjuryRow
from rules.genesys.model.setting import STANDARD, House, with_effects_in_full
from rules.genesys.model.state import CHARACTERISTICS, Combatant, State
from rules.genesys.model.stats import skill_name

# A word that is cut short means one of these if it can, so that no later key makes it unclear.
_FIRST_KEYS = ("engaged_ranged", "guarded_vs_ranged", "defense_cap", "initiative", "skill", "skills", "criticals")
KEYS = (*_FIRST_KEYS, "magic_knowledge", "casts", "spells", "setting", "vehicles")
_WORLDS = ("genesys", "starwars")


def _span(row: InjuryRow) -> str:
    return f"{row.name} ({row.low}{'+' if row.high is None else f'-{row.high}'})"


def _row(written: object, number: int) -> InjuryRow:
    """`like = "Stunned"` takes everything from a standard row that this one does not say itself."""
    standard = {row.name: row for row in STANDARD.criticals}
    try:
        fields = convert(with_effects_in_full(written), dict[str, object])
        like = fields.pop("like", None)
        model = standard[pick(str(like), standard, "injury")] if like else None
        row = convert({"name": model.name, **fields} if model else fields, InjuryRow, strict=False)
    except ValidationError as error:
        raise Refusal(f"Row {number} of the critical table: {error}.") from None
    if model:
        row = replace(model, **{key: getattr(row, key) for key in {*fields, "high"}})
    if row.condition:
        row = replace(row, condition=pick(row.condition, STANDARD.conditions, "condition"))
    if row.effect and "effect" in fields:
        row = replace(row, effect=checked(row.effect, row.name))
    whole(str(row.severity), f"the severity of {row.name}", 0, 5)
    whole(str(row.strain), f"the strain of {row.name}")
    return replace(row, name=valid_name(row.name))


def critical_table(written: object) -> tuple[InjuryRow, ...]:
    if written == "standard":
        return ()
    if not isinstance(written, list) or not written:
        raise Refusal("A critical table comes from a file, as [[criticals]] rows; or it is standard or starwars.")
    rows = sorted((_row(row, number) for number, row in enumerate(written, 1)), key=lambda row: row.low)
    for row in rows:
        if row.high is not None and row.high < row.low:
            raise Refusal(f"In the critical table, {_span(row)} ends before it begins.")
    if rows[0].low > 1:
        raise Refusal(f"The critical table has a gap: nothing comes before {_span(rows[0])}.")
    for one, other in pairwise(rows):
        if one.high is None or one.high >= other.low:
            raise Refusal(f"In the critical table, {_span(one)} and {_span(other)} overlap.")
        if one.high + 1 < other.low:
            raise Refusal(f"The critical table has a gap between {_span(one)} and {_span(other)}.")
    if rows[-1].high is not None:
        raise Refusal(f"The critical table has a gap after {_span(rows[-1])}: leave out the last row's high.")
    return tuple(rows)


def _skills(written: object) -> dict[str, str]:
    if not isinstance(written, dict):
        written = dict(item.replace("/", ":").rpartition(":")[::2] for item in split_list(str(written)))
    if "" in written:
        raise Refusal('Name each skill with its characteristic, as in "Sailing:cunning".')
    return {
        skill_name(name): pick(str(stat).strip(), CHARACTERISTICS, "characteristic") for name, stat in written.items()
    }


def _knowledge(text: str) -> str:
    if text.lower() in ("", "best"):
        return ""
    return skill_name(text if text.lower().startswith("knowledge") else f"Knowledge ({valid_name(text)})")


def _joined(value: object) -> str:
    return key_of(str(value)).replace(" ", "")


def _set_by_name(house: House, field: str, world: str) -> House:
    return replace(house, named=tuple(dict.fromkeys((*house.named, field))), **{field: world})


def with_rules(house: House, settings: Mapping[str, object]) -> House:
    for written, value in settings.items():
        match key := pick(
            written, _FIRST_KEYS if any(each.startswith(written) for each in _FIRST_KEYS) else KEYS, "house rule"
        ):
            case "engaged_ranged":
                house = replace(house, engaged_ranged=pick(str(value), ("sheet", "book"), "reading"))
            case "guarded_vs_ranged":
                house = replace(house, guarded_vs_ranged=yes_or_no(str(value), key))
            case "defense_cap":
                house = replace(house, defense_cap=whole(str(value), key, 0, 20))
            case "initiative":
                house = replace(house, initiative=pick(str(value), ("slots", "fixed"), "kind of initiative"))
            case "skill" | "skills":
                house = replace(house, skills=(house.skills if key == "skill" else {}) | _skills(value))
            case "magic_knowledge":
                house = replace(house, magic_knowledge=_knowledge(str(value)))
            case "setting":
                world = pick(_joined(value), _WORLDS, "setting")
                brought = {field: world for field in ("injuries", "vehicles") if field not in house.named}
                house = replace(house, world=world, **brought)
            case "vehicles":
                house = _set_by_name(house, "vehicles", pick(_joined(value), _WORLDS, "set of rules for vehicles"))
            case "casts":
                house = books.with_casters(house, str(value))
            case "spells":
                house = books.with_spells(house, value)
            case _ if isinstance(value, str) and _joined(value) == "starwars":
                house = _set_by_name(replace(house, criticals=()), "injuries", "starwars")
            case _:
                house = _set_by_name(replace(house, criticals=critical_table(value)), "injuries", "genesys")
    return house


def first_story_points(house: House, everyone: Iterable[Combatant]) -> tuple[int, int]:
    return (0, 0) if house.world == "starwars" else (sum(who.is_a_player for who in everyone), 1)


def with_house(state: State, settings: Mapping[str, object]) -> State:
    """Before the start, another setting brings its own story points."""
    house = with_rules(state.house, settings)
    if house.world != state.house.world and not state.round:
        state = replace(state, story_points=first_story_points(house, state.combatants.values()))
    return replace(state, house=house)


def settings(house: House) -> dict[str, str]:
    """A critical table of the house's own is no word, and is left out."""
    table = "starwars" if house.injuries == "starwars" else "standard"
    return {
        "engaged_ranged": house.engaged_ranged,
        "guarded_vs_ranged": str(house.guarded_vs_ranged).lower(),
        "defense_cap": str(house.defense_cap),
        "initiative": house.initiative,
        "skills": ", ".join(f"{skill}:{stat}" for skill, stat in house.skills.items()),
        "setting": house.world,
        **({} if house.criticals else {"criticals": table}),
        "vehicles": house.vehicles,
        "magic_knowledge": house.magic_knowledge or "best",
        "casts": books.casters(house),
    }
