"""Scripts of long fights."""

from collections.abc import Iterator
from itertools import cycle, islice, product

from rules.specops.field.grid import name_of


def _genesys(combatants: int) -> Iterator[str]:
    yield "new genesys Long"
    names = [f"{'Foe' if n % 2 else 'Hero'}{n}x" for n in range(combatants)]
    for n, name in enumerate(names):
        yield f'add {"rival" if n % 2 else "pc"} {name} wounds=900 weapons="Bow (Ranged; Damage 6; Crit 3; Range Long)"'
        yield f"init {name} ={(combatants - n) // 10}s{(combatants - n) % 10}a"
    yield "start"
    for n, name in cycle(enumerate(names)):
        yield from (f"force turn {name}", "aim", f"attack {names[n ^ 1]}", "next")


def _specops(combatants: int, side: int) -> Iterator[str]:
    yield "new specops Long"
    rows = (
        "".join("hF,#"[x * y % 4] if y > 3 and (x * 7 + y * 3) % 5 == 0 else "." for x in range(side))
        for y in range(side)
    )
    yield f'map "{"/".join(rows)}"'
    names = [f"{'Foe' if n % 2 else 'Hero'}{n}x" for n in range(combatants)]
    for n, name in enumerate(names):
        tile = name_of((n % side, n % 2 * 2 + n // side % 2))
        yield f"add soldier {name} side={'enemy' if n % 2 else 'squad'} life=99 at={tile}"
    yield "start"
    for n in cycle([*range(0, combatants, 2), *range(1, combatants, 2)]):
        yield from (f"turn {names[n]}", f"force attack {names[n ^ 1]} =1", f"pp restore {names[n]}", "next")


def under_fog() -> str:
    """Forty soldiers all over the largest map, which is rooms and yards."""
    lines = ["new specops Long", "map 100x100", "house fog=true"]
    for x, y in product(range(2, 90, 18), repeat=2):
        lines += [f"room {name_of((x, y))}:{name_of((x + 9, y + 9))}", f"paint {name_of((x, y + 4))} doorway"]
        lines += [f"paint {name_of((x + 13, y + 3))} full", f"paint {name_of((x + 4, y + 13))} half"]
    for n in range(40):
        tile = name_of((n % 8 * 12, n // 8 * 18 + 14))
        lines.append(f"add soldier S{n}x side={'enemy' if n % 2 else 'squad'} life=99 at={tile}")
    return "\n".join([*lines, "start", "turn S18x"])


def script(game: str, combatants: int, steps: int, side: int = 16) -> str:
    """It stops at the first turn that begins after so many steps."""
    lines = _genesys(combatants) if game == "genesys" else _specops(combatants, side)
    taken = list(islice(lines, steps))
    while "turn " not in taken[-1]:
        taken.append(next(lines))
    return "\n".join(taken)
