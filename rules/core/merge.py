"""Putting together two sets of changes that were made to one sheet, apart from each other."""

from collections import Counter
from collections.abc import Collection, Hashable
from typing import Any, Generic, NamedTuple, get_args

from msgspec import to_builtins
from msgspec.structs import replace

from rules.core.state import F, Value, field_types


class Conflict(NamedTuple):
    """Both sides gave one thing a new value. `what` is its place on the sheet, such as "skills Melee"."""

    what: str
    ours: object
    theirs: object


class Merge(NamedTuple, Generic[F]):
    sheet: F
    conflicts: list[Conflict]


def in_words(value: object) -> str:
    """One side of a conflict."""
    stored = to_builtins(value)
    if isinstance(stored, dict):
        return str(stored.get("written") or ", ".join(f"{key} {in_words(item)}" for key, item in stored.items()))
    if isinstance(stored, tuple | list):
        return "/".join(map(in_words, stored)) or "none"
    return "none" if stored in (None, "") else str(stored)


def _identity(item: object) -> Hashable:
    """What makes two items of a list the same one, though their other values differ."""
    for field in ("number", "key", "name", "kind"):
        if isinstance(item, Value) and hasattr(item, field):
            return getattr(item, field)  # type: ignore[no-any-return]
    return item


def _by_identity(items: tuple[object, ...]) -> dict[Hashable, object]:
    seen: Counter[Hashable] = Counter()
    found: dict[Hashable, object] = {}
    for item in items:
        identity = _identity(item)
        seen[identity] += 1
        found[identity, seen[identity]] = item
    return found


def _added_and_removed(base: tuple[Any, ...], ours: tuple[Any, ...], theirs: tuple[Any, ...]) -> tuple[Any, ...]:
    added, result = list(ours), list(theirs)
    for item in base:
        if item in added:
            added.remove(item)
        elif item in result:
            result.remove(item)
    return (*result, *added)


def _with_both_differences(base: Any, ours: Any, theirs: Any) -> Any:
    """A count is a number, a table of numbers, or a list in which equal items are counted."""
    if isinstance(base, tuple):
        return _added_and_removed(base, ours, theirs)
    if isinstance(base, dict):
        sums = {key: theirs.get(key, 0) + ours.get(key, 0) - base.get(key, 0) for key in theirs | ours}
        return {key: count for key, count in sums.items() if count > 0}
    return theirs + ours - base


def _is_rewritten(base: object, ours: object, theirs: object) -> bool:
    """A feature's other fields follow from what is written, so two new wordings are one conflict."""
    written = [getattr(side, "written", "") for side in (base, ours, theirs)]
    return written[0] not in written[1:]


class _Merger:
    def __init__(self, counts: Collection[str], keep_theirs: Collection[str]) -> None:
        self.counts, self.keep_theirs = counts, keep_theirs
        self.conflicts: list[Conflict] = []

    def value(self, what: str, base: Any, ours: Any, theirs: Any, is_list: bool = False, is_count: bool = False) -> Any:
        """None stands for a key or an item that is not there."""
        if ours == base:
            return theirs
        if theirs == base:
            return ours
        if is_count and None not in (base, ours, theirs):
            return _with_both_differences(base, ours, theirs)
        if what == "notes":
            parts = _added_and_removed(*(tuple(filter(None, notes.split("; "))) for notes in (base, ours, theirs)))
            return "; ".join(dict.fromkeys(parts))
        if is_list:
            return tuple(self._table(what, *map(_by_identity, (base, ours, theirs))).values())
        if all(isinstance(side, dict) for side in (base, ours, theirs)):
            return self._table(what, base, ours, theirs)
        if all(isinstance(side, Value) for side in (base, ours, theirs)) and not _is_rewritten(base, ours, theirs):
            return self.fields(what, base, ours, theirs)
        if ours == theirs:
            return ours
        self.conflicts.append(Conflict(what, ours, theirs))
        return theirs if what in self.keep_theirs else ours

    def _table(self, what: str, base: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
        merged = {}
        for key, item in (theirs | ours).items():
            label = key if isinstance(key, str) else getattr(item, "name", key[0])
            value = self.value(f"{what} {label}", base.get(key), ours.get(key), theirs.get(key))
            if value is not None:
                merged[key] = value
        return merged

    def fields(self, what: str, base: Any, ours: Any, theirs: Any) -> Any:
        kind: type = type(base)
        changes, hints = {}, field_types(kind)
        for field in base.__struct_fields__:
            if getattr(ours, field) != getattr(base, field):
                sides = getattr(base, field), getattr(ours, field), getattr(theirs, field)
                place = f"{what} {field.replace('_', ' ')}".strip()
                is_list = Ellipsis in get_args(hints[field])
                changes[field] = self.value(place, *sides, is_list=is_list, is_count=field in self.counts)
        return replace(theirs, **changes)


def merged(base: F, ours: F, theirs: F, keep_theirs: Collection[str] = (), counts: Collection[str] = ()) -> Merge[F]:
    """Our changes since `base`, made to their sheet. In a conflict ours is taken, unless `keep_theirs` names it.

    The changes to a field in `counts` add up, and the caller keeps the sum within its bounds. Lists and tables
    are merged item by item.
    """
    merger = _Merger(counts, keep_theirs)
    return Merge(merger.fields("", base, ours, theirs), merger.conflicts)
