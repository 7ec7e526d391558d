"""Genesys pools outside any fight, as JSON and in words."""

from fractions import Fraction
from random import Random

from rules.core.game import Json
from rules.core.plain import is_plain, roll_plain
from rules.genesys.dice.faces import POINTS, cancel, result_in_words, throw
from rules.genesys.dice.notation import read_pool
from rules.genesys.dice.odds import force_points, odds

_BAR = 30


def rolled(text: str, seed: int | None) -> tuple[Json, str]:
    """As JSON, and in words."""
    if is_plain(text):
        sum_ = roll_plain(text, Random(seed))
        return {"total": int(sum_.rpartition("=")[2].replace(" ", ""))}, sum_
    pool = read_pool(text)
    faces = throw(pool, Random(seed))
    result = cancel(faces)
    shown = " ".join(f"{die}:{face}" for die, face in zip(pool, faces.split(), strict=False))
    points = {name: faces.count(letter) for letter, name in POINTS.items()} if "w" in pool else {}
    return {
        "pool": pool,
        "faces": faces.split(),
        **result._asdict(),
        **points,
    }, f"{shown}\n{result_in_words(faces, pool)}"


def _chart(title: str, chances: dict[int, Fraction]) -> list[str]:
    most = max(chances.values())
    rows = [(net, chance) for net, chance in chances.items() if chance >= Fraction(1, 1000)]
    return ["", title, *(f"{net:+3d} {float(p):6.1%} {'█' * round(_BAR * p / most)}".rstrip() for net, p in rows)]


def chances(text: str) -> tuple[Json, str]:
    pool = read_pool(text)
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
    for side, name in enumerate(POINTS.values()) if "w" in pool else ():
        by_points: dict[int, Fraction] = {}
        for points, chance in sorted(force_points(pool.count("w")).items(), key=lambda each: each[0][side]):
            by_points[points[side]] = by_points.get(points[side], Fraction(0)) + chance
        tables[name] = {str(points): float(chance) for points, chance in by_points.items()}
        lines += _chart(f"{name.title()} points", by_points)
    return {"pool": pool, **headline, **tables}, "\n".join(lines)
