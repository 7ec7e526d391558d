"""The rules reference, written from the tables that the engine uses."""

from rules.game import Page
from rules.genesys import injuries
from rules.genesys.dice import FACES, NAMES
from rules.genesys.model import BANDS, State
from rules.genesys.offers import Offer
from rules.genesys.tables import CONDITIONS, QUALITIES, SHEET, SPENDS, Quality

_MODIFIERS = (
    ("two weapons", "The lower rank and characteristic, the higher difficulty, and one harder."),
    ("ally engaged with target", "A shot is upgraded once, and a hit with a despair strikes the ally."),
    ("silhouette", "A target two or more larger is one easier; two or more smaller, one harder."),
    ("item damage", "Minor: a setback. Moderate: one harder. Major: unusable."),
    ("gunnery", "Not possible while engaged with an enemy."),
)


def _quality(quality: Quality) -> str:
    cost = quality.cost or quality.miss_cost
    return f"Active, {cost} advantage. {quality.text}" if cost else quality.text


def reference(state: State) -> list[Page]:
    house = state.house
    close = "+2, or +1 with a one-handed or light weapon" if house.engaged_ranged == "book" else "+2"
    difficulties = (
        ("melee", str(SHEET.melee_difficulty)),
        *((band, str(SHEET.range_difficulty[band])) for band in BANDS[1:]),
        ("shooting while engaged", close),
        ("defense", f"That many setback, {house.defense_cap} at most."),
    )
    spends = {
        bad: tuple(
            (w, f"{Offer(w, r).price_in_words().capitalize()}. {r.text}") for w, r in SPENDS.items() if r.bad == bad
        )
        for bad in (False, True)
    }
    criticals = tuple(
        (
            f"{row.low}{'+' if row.high is None else f'-{row.high}'} {row.name}",
            f"Severity {row.severity or '-'}: {row.text}.",
        )
        for row in injuries.table(house)
    )
    skills = {
        stat: [*names, *(s for s, of in house.skills.items() if of == stat)] for stat, names in SHEET.skills.items()
    }
    return [
        Page("Attack difficulty", difficulties + _MODIFIERS),
        Page("Maneuvers", tuple(SHEET.maneuvers.items())),
        Page("Advantage and triumph", spends[False]),
        Page("Threat and despair", spends[True]),
        Page("Critical injuries", criticals),
        Page("Weapon qualities", tuple((name + " N" * q.rated, _quality(q)) for name, q in QUALITIES.items())),
        Page("Conditions", tuple((name, effect.text) for name, effect in CONDITIONS.items())),
        Page("Talents", tuple(SHEET.talents.items())),
        Page("Skills", tuple((stat.title(), ", ".join(names)) for stat, names in skills.items())),
        Page("Dice", tuple((f"{die} {name}", " ".join(FACES[die])) for die, name in NAMES.items())),
    ]
