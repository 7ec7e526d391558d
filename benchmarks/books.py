"""Importing a whole book, against its stat blocks alone."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks.earlier import ROOT, command_seconds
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
    book, fresh = _book(), (folder / f"data {n}" for n in count())
    files = {"book.json": book, "blocks.json": {key: book[key] for key in ("_meta", "adversary")}}
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content), encoding="utf-8")
    runs = [[command_seconds(ROOT, next(fresh), "import", folder / name) for name in files] for _ in range(4)]
    whole, alone = (min(column) for column in zip(*runs, strict=True))
    figures = f"{whole:.2f} s, {alone:.2f} s"
    yield Row("time to import a whole book, against its stat blocks alone", whole / alone, 3, figures)
