"""Older formats, brought up to today's in memory, one format after another. The file itself is not touched."""

from collections.abc import Callable, Mapping

from tracker.store.storage import Tables
from tracker.store.upgrades import from_1, from_2, from_3

FORMAT = 4

# For each older format, what turns each kind of file into the format after it.
_CHAIN: dict[int, Mapping[str, Callable[[Tables], Tables]]] = {
    1: {"fight": from_1.fight, "parties": from_1.parties, "library": from_1.library},
    2: {"fight": from_2.fight, "parties": from_2.parties, "library": from_2.library},
    3: {"fight": from_3.fight, "parties": from_3.parties, "library": from_3.library},
}


def upgraded(kind: str, tables: Tables, version: int) -> Tables:
    for older in range(version, FORMAT):
        tables = _CHAIN[older][kind](tables)
    return tables
