"""Importing a whole book, against its stat blocks alone at the last release."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks.earlier import EARLIER, ROOT, command_seconds, earlier_code
from benchmarks.rows import Row
from rules.core.game import Json

ENTRIES = 1000
_TEXTS = (
    "Add {{@dice boost|1}} to Stealth checks made in the fog of number {n}.",
    "Once per encounter, may suffer 2 strain to add {n} damage to one hit of a successful melee attack.",
    "It hums a tune of {n} bars, which nobody can get out of their head.",
)


def _book() -> Json:
    """As many talents, abilities and weapons as adversaries, each with a text of its own."""
    weapons = [
        {
            "name": f"Hook {n}",
            "type": "weapon",
            "skill": {"name": "Melee"},
            "damage": 6,
            "critical": 3,
            "range": "engaged",
        }
        for n in range(ENTRIES)
    ]
    adversaries = [
        {
            "name": f"Wader {n}",
            "type": "rival",
            "characteristics": dict.fromkeys(("brawn", "agility", "intellect", "cunning", "willpower", "presence"), 2),
            "derived": {"soak": 3, "wounds": 11, "defense": [0, 1]},
            "skills": [{"name": "Melee", "ranks": 2}],
            "talents": [{"name": "Adversary", "ranks": 1}, {"name": f"Knack of the {n}th marsh"}],
            "abilities": [f"Gift of the {n}th marsh"],
            "weapons": [{key: value for key, value in weapons[n].items() if key != "type"}],
        }
        for n in range(ENTRIES)
    ]

    def features(kind: str) -> list[Json]:
        return [
            {"name": f"{kind} of the {n}th marsh", "description": _TEXTS[n % 3].format(n=n % 9)} for n in range(ENTRIES)
        ]

    chapters = {"talent": features("Knack"), "adversaryAbility": features("Gift"), "gear": weapons}
    return {"_meta": {"source": {"full": "The Fen Book"}}, "adversary": adversaries, **chapters}


def measure(folder: Path) -> Iterator[Row]:
    book, fresh = folder / "book.json", (folder / f"data {n}" for n in count())
    book.write_text(json.dumps(_book()), encoding="utf-8")
    codes = ROOT, earlier_code(folder)
    runs = [[command_seconds(code, next(fresh), "import", book) for code in codes] for _ in range(4)]
    now, then = (min(column) for column in zip(*runs, strict=True))
    yield Row(
        f"time to import a whole book, against its stat blocks at {EARLIER}",
        now / then,
        3,
        f"{now:.2f} s, {then:.2f} s",
    )
