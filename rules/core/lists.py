"""Lists as people write them."""

from rules.core.names import one_line

_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}


def split_list(text: str, separators: str = ",\n") -> list[str]:
    """Split at the separators that stand outside brackets."""
    items, depth, start = [], 0, 0
    for at, letter in enumerate(text):
        depth = max(0, depth + _DEPTH.get(letter, 0))
        if letter in separators and not depth:
            items.append(text[start:at])
            start = at + 1
    return [item for item in map(one_line, [*items, text[start:]]) if item]
