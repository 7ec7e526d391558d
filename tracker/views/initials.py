"""The letters that stand for someone on a map."""

from functools import lru_cache
from string import ascii_lowercase, digits

from rich.cells import cell_len


@lru_cache(maxsize=8)
def initials(names: tuple[str, ...]) -> dict[str, str]:
    """Two letters for each name, and not the same two as any name before it while there is another way."""
    found: dict[str, str] = {}
    for name in names:
        words = ["".join(c for c in word if c.isalnum() and cell_len(c.upper()) == 1) for word in name.lower().split()]
        first, *others = [word for word in words if word] or ["x"]
        second = (
            "".join(word[-1 if word.isdigit() else 0] for word in others[-1:]) + first[1:] + digits + ascii_lowercase
        )
        found[name] = next((first[0] + c for c in second if first[0] + c not in found.values()), first[0] + second[0])
    return found
