"""Actors of the Foundry Genesys system."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.core.game import Json
from rules.core.names import unused
from rules.core.refusal import Refusal
from rules.genesys.features.gear import armor_from
from rules.genesys.model.modifier import Effect
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import CHARACTERISTICS, WEAR, Armor, Injury
from tracker.importers.block import Block, as_dict, as_list, blank, integer, name_of, read_each
from tracker.importers.findings import Findings
from tracker.importers.markup import plain

_GEAR = ("armor", "gear", "consumable", "container")
_ITEM_TYPES = (*_GEAR, "skill", "weapon", "talent", "ability", "injury")
_ADD, _OVERRIDE = 2, 5
_NUMBERS = ("soak", "wounds.max", "strain.max", "defense.melee", "defense.ranged")
_STATES_IN_USE = {"weapon": ("equipped",), "armor": ("equipped",), "consumable": ("used",)}
_WEAPON_KEYS = ("skills", "basedamage", "damagecharacteristic", "critical", "range", "qualities", "damage")


class _Change(NamedTuple):
    key: str
    mode: int | None
    amount: int | None


def _system(item: object) -> Json:
    """Before version 10, Foundry called it `data`."""
    return as_dict(as_dict(item).get("system") or as_dict(item).get("data"))


def recognizes(data: object) -> bool:
    return any(_system(actor) and "type" in actor for actor in as_list(data))


def _at(values: object, path: str) -> Any:
    for key in path.split("."):
        values = as_dict(values).get(key)
    return values


def _items(actor: Json, *kinds: str) -> list[Json]:
    return [item for item in as_list(actor.get("items")) if plain(as_dict(item).get("type")).lower() in kinds]


def _is_on(effect: Json) -> bool:
    return str(effect.get("disabled")).lower() != "true"


def _is_in_use(item: Json) -> bool:
    state = plain(_system(item).get("state")).lower()
    return not state or state in _STATES_IN_USE.get(plain(item.get("type")).lower(), ("carried", "equipped"))


def _rank(item: Json) -> int:
    """Foundry multiplies the values of a talent's effects by this, whether or not the talent is marked as ranked."""
    rank = integer(_system(item).get("rank"))
    return rank if rank is not None and plain(item.get("type")).lower() == "talent" else 1


def _origin(effect: Json, items: list[Json]) -> Json:
    """The item that an actor's effect was copied from, or an empty one."""
    item_id = plain(effect.get("origin")).partition(".Item.")[2].partition(".")[0]
    return next((item for item in items if item_id and item.get("_id") == item_id), {})


def _changes(effect: Json, rank: int = 1) -> list[_Change]:
    changes = []
    for change in map(as_dict, as_list(effect.get("changes"))):
        key = plain(change.get("key")).lower().removeprefix("system.").removeprefix("characteristics.")
        amount = integer(change.get("value"))
        changes.append(_Change(key, integer(change.get("mode")), None if amount is None else amount * rank))
    return changes


def _effects(actor: Json) -> list[tuple[Json, int]]:
    """Those in force, each with the rank that multiplies it.

    Foundry copies an item's effects to the actor and applies the copies, so an item's own count only if there is none.
    """
    items = [as_dict(item) for item in as_list(actor.get("items"))]
    own = [(effect, _origin(effect, items)) for effect in map(as_dict, as_list(actor.get("effects")))]
    copied_from = {origin["_id"] for _, origin in own if origin}
    # A copy that has lost its origin is known by what it changes.
    without_origin = [_changes(effect) for effect, origin in own if not origin]
    effects = [(effect, _rank(origin)) for effect, origin in own]
    for item in items:
        if plain(item.get("_id")) in copied_from:
            continue
        for effect in map(as_dict, as_list(item.get("effects"))):
            if _changes(effect) in without_origin:
                without_origin.remove(_changes(effect))
            elif _is_in_use(item) and str(effect.get("transfer")).lower() != "false":
                effects.append((effect, _rank(item)))
    return [(effect, rank) for effect, rank in effects if _is_on(effect)]


def _with_effects(block: Block, actor: Json, numbers: Json) -> None:
    overrides = {}
    for effect, rank in _effects(actor):
        name = name_of(effect) or plain(effect.get("label"))
        for key, mode, amount in _changes(effect, rank):
            if key not in numbers or amount is None or mode not in (_ADD, _OVERRIDE):
                block.doubt("abilities", f'the effect "{name}" on {key[:40]} is not applied')
            elif mode == _ADD:
                numbers[key] = (integer(numbers[key]) or 0) + amount
            else:
                overrides[key] = amount
    numbers.update(overrides)


def _with_armor(actor: Json, numbers: Json) -> None:
    worn = [_system(item) for item in _items(actor, "armor") if plain(_system(item).get("state")).lower() == "equipped"]
    soak, defense = (sum(integer(armor.get(key)) or 0 for armor in worn) for key in ("soak", "defense"))
    for key, more in (
        ("soak", soak + (integer(numbers["brawn"]) or 0)),
        ("defense.melee", defense),
        ("defense.ranged", defense),
    ):
        if blank(numbers[key]) or integer(numbers[key]) is not None:
            numbers[key] = (integer(numbers[key]) or 0) + more


def _armor(item: Json) -> Armor:
    """What is worn has been counted in."""
    fields = _system(item)
    worn = plain(fields.get("state")).lower() == "equipped"
    soak, defense = (max(0, integer(fields.get(key)) or 0) for key in ("soak", "defense"))
    qualities = ", ".join(map(name_of, as_list(fields.get("qualities"))))
    armor = armor_from(name_of(item) or "Armor", {"qualities": qualities})
    return replace(armor, soak=soak, defense=defense, worn=worn, counted=worn)


def _quantity(block: Block, item: Json) -> int:
    quantity = block.number("gear", _system(item).get("quantity"), what=f"the quantity of {name_of(item)}")
    return 1 if quantity is None else quantity


def _weapon(block: Block, item: Json, quantity: int) -> None:
    fields = _system(item)
    stat, damage = plain(fields.get("damagecharacteristic")).lower(), fields.get("basedamage")
    if stat in CHARACTERISTICS[1:] and (base := integer(damage)) is not None:
        damage = max(0, base + block.values.get(stat, 2))
    qualities = [
        {**quality, "rating": None} if str(quality.get("israted")).lower() == "false" else quality
        for quality in map(as_dict, as_list(fields.get("qualities")))
    ]
    known = {
        "name": unused(name_of(item) or "Weapon", (weapon.name for weapon in block.weapons)),
        "skill": next(iter(as_list(fields.get("skills"))), ""),
        "damage": damage,
        "notes": "" if quantity == 1 else f"Quantity {quantity}",
    }
    block.weapon(fields | known | {"qualities": qualities}, adds_brawn=stat == "brawn")
    if (wear := plain(fields.get("damage")).lower()) in WEAR[1:]:
        block.values.setdefault("wear", {})[block.weapons[-1].name] = WEAR.index(wear)


def _weapons(block: Block, actor: Json) -> None:
    """Items that are the same weapon in the same state of repair become one."""
    alike: dict[str, list[Json]] = {}
    for item in _items(actor, "weapon"):
        profile = repr([name_of(item), *(_system(item).get(key) for key in _WEAPON_KEYS)])
        alike.setdefault(profile, []).append(item)
    for items in alike.values():
        _weapon(block, items[0], sum(_quantity(block, item) for item in items))


def _injuries(block: Block, actor: Json) -> None:
    """One that the critical table knows by name brings its lasting effect."""
    injuries: list[Injury] = []
    effects: list[Effect] = []
    for number, item in enumerate(_items(actor, "injury"), 1):
        name = name_of(item) or "Injury"
        row = next((row for row in STANDARD.criticals if row.name.lower() == name.lower()), None)
        if row is None:
            level = plain(_system(item).get("severity")).lower()
            severity = STANDARD.sheet.difficulties.index(level) if level in STANDARD.sheet.difficulties else 1
            text = plain(_system(item).get("description"))
            injuries.append(Injury(number=number, name=name, total=0, severity=severity, text=text))
            block.doubt("notes", f'the injury "{name}" is not in the critical table, so its effect is text')
            continue
        injuries.append(Injury(number=number, name=row.name, total=row.low, severity=row.severity, text=row.text))
        if row.effect is not None and not (row.effect.turns or row.effect.ends):
            base = STANDARD.conditions[row.condition] if row.condition else row.effect
            effects.append(replace(base, name=row.name, text=row.text, injury=number, turns=0))
    block.values |= {"injuries": tuple(injuries), "effects": tuple(effects)}


def _actor(entry: object) -> Block:
    actor, system = as_dict(entry), _system(entry)
    block = Block(actor.get("name"))
    if "characteristics" not in system:
        raise Refusal(f'It is a Foundry "{plain(actor.get("type"))[:20]}", and not a Genesys character or adversary.')
    block.kind(actor.get("type"))
    numbers = {stat: _at(system, f"characteristics.{stat}") for stat in CHARACTERISTICS}
    numbers |= {key: _at(system, key) for key in _NUMBERS}
    if block.values.get("kind") == "pc":
        _with_effects(block, actor, numbers)
        _with_armor(actor, numbers)
        block.values["defense_counted"] = False
    else:
        _with_effects(block, actor, {})
    block.characteristics(numbers)
    block.set("soak", numbers["soak"])
    block.set("wounds", numbers["wounds.max"] or _at(system, "wounds.threshold"))
    block.set("strain", numbers["strain.max"])
    block.set("count", system.get("groupsize"))
    block.defense([numbers["defense.melee"], numbers["defense.ranged"]])
    for track in ("wounds", "strain"):
        block.values[track] = block.number(track, _at(system, f"{track}.value"), what=f"{track} taken") or 0
    block.values["description"] = plain(system.get("description"))
    for item in _items(actor, "skill"):
        rank = 1 if block.values.get("kind") == "minion" else _system(item).get("rank")
        block.skill(item, rank, _system(item).get("characteristic"))
    _weapons(block, actor)
    for item in _items(actor, "talent"):
        rank = _system(item).get("rank") if plain(_system(item).get("ranked")).lower() == "yes" else None
        name = name_of(item)
        block.listed(
            "talents", f"{name} {rank}" if rank and not name[-1:].isdigit() else name, _system(item).get("description")
        )
    for item in _items(actor, "ability"):
        block.listed("abilities", name_of(item), _system(item).get("description"))
    for item in _items(actor, *_GEAR):
        quantity = _quantity(block, item)
        block.listed("gear", name_of(item) if quantity == 1 else f"{name_of(item)} ×{quantity}")
    block.values["armor"] = tuple(map(_armor, _items(actor, "armor")))
    _injuries(block, actor)
    for item in map(as_dict, as_list(actor.get("items"))):
        if plain(item.get("type")).lower() not in _ITEM_TYPES:
            block.doubt("gear", f'the {plain(item.get("type"))[:20] or "item"} "{name_of(item)}" is not read')
    return block


def read(data: object, findings: Findings) -> None:
    first = next(iter(as_list(data)))
    world = plain(_at(first, "_stats.exportsource.worldid") or _at(first, "flags.exportsource.world"))
    findings.source = f"Foundry {world}".strip()
    read_each(findings, as_list(data), _actor)
