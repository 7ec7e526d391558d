"""House rules: the values that the sheet leaves open."""

import re
from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace

from rules.core.names import pick, whole, yes_or_no
from rules.core.refusal import Refusal
from rules.core.state import field_types
from rules.specops.model import House
from rules.specops.turn.dice import FACES, die_in_words

_RANGES = {
    "min_dice": (0, 10),
    "move": (1, 30),
    "full_cover_stars": (0, 10),
    "cover_hits": (1, 99),
    "smoke_rounds": (1, 99),
    "throw": (1, 100),
}


# A word that is cut short means one of these if it can, so that no later key makes it unclear.
_FIRST_KEYS = ("die", "initiative", *_RANGES)


def _die(written: object) -> tuple[int, ...]:
    text = ", ".join(f"{n} {face}" for face, n in written.items()) if isinstance(written, dict) else str(written)
    if text.lower() in ("d6", "d12"):
        return (3, 3, 0, 0) if text.lower() == "d6" else House().die
    counts = dict.fromkeys(FACES, 0)
    for item in text.lower().split(","):
        found = re.fullmatch(r"\s*([0-9]{1,2})\s*(star|blank|moon|skull)s?\s*", item)
        if not found:
            raise Refusal('The die is d6, or its faces, as in die="6 star, 4 blank, 1 moon, 1 skull".')
        counts[found[2]] += int(found[1])
    if not counts["star"]:
        raise Refusal("A die needs at least one star.")
    return tuple(counts.values())


def with_rules(house: House, settings: Mapping[str, object]) -> House:
    values: dict[str, object] = {}
    for written, value in settings.items():
        keys = _FIRST_KEYS if any(key.startswith(written) for key in _FIRST_KEYS) else House.__struct_fields__
        match key := pick(written, keys, "house rule"):
            case "die":
                values[key] = _die(value)
            case _ if field_types(House)[key] is bool:
                values[key] = yes_or_no(str(value), key)
            case _ if readings := get_args(field_types(House)[key]):
                values[key] = pick(str(value), readings, key.replace("_", " "))
            case _:
                values[key] = whole(str(value), key, *_RANGES[key])
    return replace(house, **values)


def settings(house: House) -> dict[str, str]:
    return {key: str(getattr(house, key)).lower() for key in House.__struct_fields__} | {"die": die_in_words(house)}
