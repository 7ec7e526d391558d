"""Keeping both, when a stat block was changed here and in another terminal."""

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.core.state import F


def merged(before: F, ours: F, theirs: F) -> F:
    """Our changes since `before`, made to what the other terminal left. Two changes to one field are refused."""
    changes = {}
    for field in before.__struct_fields__:
        was, our, their = getattr(before, field), getattr(ours, field), getattr(theirs, field)
        if our == was:
            continue
        if their not in (was, our):
            what = field.replace("_", " ")
            raise Refusal(f"{theirs.name}: {what} changed elsewhere in the meantime, so nothing is written over.")
        changes[field] = our
    return replace(theirs, **changes)
