"""The counts that a sheet's gear states, such as `2 stimpacks`, and which of them are painkillers."""

import re
from functools import lru_cache

from rules.core.stock import Stock, name_in, singular
from rules.genesys.model import totals
from rules.genesys.model.state import Combatant, State

_IN_WORDS = ("one", "two", "three", "four", "five", "six")
_COUNTS = (
    re.compile(rf"(?i)(?P<count>[0-9]{{1,2}}|{'|'.join(_IN_WORDS)}) ?[x×]? (?:doses? of )?(?P<name>[^(:\[]+).*"),
    re.compile(r"(?i)(?P<name>[^(:\[]+?) (?:\(?[x×] ?|\()(?P<count>[0-9]{1,2})(?: doses?)?(?:\)|$|(?= [(:])).*"),
)
# A price or a length is no count.
_A_MEASURE = re.compile(
    r"(?i)(silver|gold|copper|coins?|credits?|crowns?|dollars?|[gsc]p|fe[eo]t|ft|m|meters?|metres?|yards?|days?|weeks?"
    r"|handed|kg|pounds?|soak|defen[cs]e|or|to|of)\b"
)
_PAINKILLER = re.compile(
    r"(?i)painkiller|stim ?pa[ck]|(?:healing|health) (?:potion|elixir)|potions? of healing|^potions?$"
)
_PATCH = re.compile(r"(?i)repair patch|^patch(?:es)?$")


def count_in(text: str) -> tuple[str, int] | None:
    """The thing that a line of gear names, and how many, if it says."""
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTS)), None)
    if found is None or _A_MEASURE.match(found["name"]):
        return None
    count = found["count"].lower()
    return found["name"].strip(" .,"), _IN_WORDS.index(count) + 1 if count in _IN_WORDS else int(count)


@lru_cache(maxsize=1024)
def _stated(gear: tuple[str, ...], used_up: tuple[str, ...], single: tuple[str, ...]) -> dict[str, int]:
    """A count of a weapon that is used up has that weapon's name, though the gear says only `2 grenades`.

    Only a weapon of a single use can have a count in its own name: in any other, a number is that of its model.
    """
    stated = {name: found[1] for name in single if (found := count_in(name))}
    for name, count in filter(None, map(count_in, gear)):
        alike = [weapon for weapon in used_up if f" {singular(weapon)}".endswith(f" {singular(name)}")]
        stated[name_in(used_up, name) or (alike[0] if len(alike) == 1 else name)] = count
    return stated


def stated_by(who: Combatant) -> Stock:
    used_up, single = [], []
    for weapon in totals.weapons_of(who):
        if "Limited Ammo" in weapon.qualities:
            used_up.append(weapon.name)
            single += [weapon.name] * (weapon.qualities["Limited Ammo"] <= 1)
    return _stated(who.gear, tuple(used_up), tuple(single)) if used_up or who.gear else {}


def stock_of(who: Combatant) -> Stock:
    stated = stated_by(who)
    if not (stated and who.stock):
        return stated or who.stock
    return {name: count for name, count in stated.items() if not name_in(who.stock, name)} | who.stock


def uncounted_gear(who: Combatant) -> tuple[str, ...]:
    """Without the lines that say only what the stock does."""
    stock = stock_of(who)
    return tuple(text for text in who.gear if not name_in(stock, text) and (not count_in(text) or ": " in text))


def _counted(who: Combatant, kind: re.Pattern[str]) -> str:
    """One that they have some of, if there is one."""
    stock = stock_of(who)
    return max(filter(kind.search, stock), key=lambda name: stock[name] > 0, default="")


def painkiller_of(state: State, who: Combatant) -> str:
    """Its name in their stock, or else what their gear or the setting calls it."""
    listed = next((found[0].lower() for text in who.gear if (found := _PAINKILLER.search(text))), "")
    is_a_potion = "potion" in listed or "elixir" in listed
    usual = "stimpack" if state.house.world == "starwars" or listed.startswith("stim") else "painkiller"
    return _counted(who, _PAINKILLER) or (listed if is_a_potion else usual)


def has_its_own_rule(item: str) -> bool:
    return bool(_PAINKILLER.search(item) or _PATCH.search(item))


def patch_of(who: Combatant) -> str:
    return _counted(who, _PATCH) or "repair patch"


def painkillers_to_hand(who: Combatant) -> int:
    """For the tactics. Gear that names one with no count is one dose in a day."""
    if name := _counted(who, _PAINKILLER):
        return stock_of(who)[name]
    return int(not who.painkillers and any(map(_PAINKILLER.search, who.gear)))
