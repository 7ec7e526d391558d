"""`roundkeeper roll` and `roundkeeper odds`: Genesys pools outside any fight."""

from fractions import Fraction
from random import Random
from typing import Any

from rules.genesys import dice
from rules.genesys.odds import odds
from rules.plain import is_plain, roll_plain

_BAR = 30


def rolled(text: str, seed: int | None) -> tuple[dict[str, Any], str]:
    """As JSON, and in words."""
    if is_plain(text):
        sum_ = roll_plain(text, Random(seed))
        return {"total": int(sum_.rpartition("=")[2].replace(" ", ""))}, sum_
    pool = dice.read_pool(text)
    faces = dice.throw(pool, Random(seed))
    result = dice.cancel(faces)
    shown = " ".join(f"{die}:{face}" for die, face in zip(pool, faces.split(), strict=False))
    return {"pool": pool, "faces": faces.split(), **result._asdict()}, f"{shown}\n{result}"


def _chart(title: str, chances: dict[int, Fraction]) -> list[str]:
    most = max(chances.values())
    rows = [(net, chance) for net, chance in chances.items() if chance >= Fraction(1, 1000)]
    return ["", title, *(f"{net:+3d} {float(p):6.1%} {'█' * round(_BAR * p / most)}".rstrip() for net, p in rows)]


def chances(text: str) -> tuple[dict[str, Any], str]:
    pool = dice.read_pool(text)
    found = odds(pool)
    headline = {key: float(getattr(found, key)) for key in ("success", "triumph", "despair")}
    tables = {
        key: {str(net): float(chance) for net, chance in getattr(found, key).items()}
        for key in ("successes", "advantages")
    }
    lines = [
        f"{pool}: " + ", ".join(f"{key} {chance:.1%}" for key, chance in headline.items()),
        *_chart("Net successes (1 or more succeeds)", found.successes),
        *_chart("Net advantage (below 0 is threat)", found.advantages),
    ]
    return {"pool": pool, **headline, **tables}, "\n".join(lines)
