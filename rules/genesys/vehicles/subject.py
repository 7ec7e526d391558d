"""What vehicles bring to the game."""

from rules.core.game import Json, Page, Subject
from rules.core.names import counted
from rules.genesys.combat import subject
from rules.genesys.model import crews, stats, zones
from rules.genesys.model.rows import Speed
from rules.genesys.model.state import BANDS, Combatant, Draft, State
from rules.genesys.vehicles import actions, chase, crew, critical_hits, maneuvers, options, outcome_kinds, verbs

_OF_STAR_WARS = "With vehicles=starwars, "
_ZONES = "Up to silhouette 4, fore and aft, of which the defender picks. A larger one has four, and the GM picks."


def _describe(state: State, who: Combatant) -> Json:
    if who.aboard:
        return {"aboard": who.aboard}
    if not who.traits.is_vehicle:
        return {}
    seen = {"speed": who.craft.speed, "crew": [each.name for each in crews.crew_of(state, who.name)]}
    if who.veiled:
        return seen
    return seen | {
        "max_speed": crews.top_speed(who),
        "handling": crews.handling(who),
        "pilot": who.craft.pilot or None,
        "defense": [each + crews.defense_from_the_pilot(state, who) for each in stats.defense(state.setting, who)],
        **({"zones": sides} if len(sides := zones.defenses(state.setting, who)) > 1 else {}),
        "compromised": [component for component in stats.COMPONENTS if stats.is_compromised(who, component)],
    }


def _speed(row: Speed) -> tuple[str, str]:
    said = [f"{counted(row.bands, 'band')} a round"]
    if row.leap is not None:
        said = [f"{BANDS[row.leap]} to close in one maneuver" if row.leap else "two maneuvers for each band"]
    said += [
        f"{dice} on {what}" for dice, what in ((row.control, "control checks"), (row.against, "attacks on it")) if dice
    ]
    return f"from {row.low}", "; ".join(said + ([f"+{row.collision} in a collision"] if row.collision else [])) + "."


def _pages(state: State) -> list[Page]:
    table = state.setting.vehicles
    rules = (
        ("scale", f"A point of a vehicle's damage, armor, hull or system strain is {table.scale} of a person's."),
        (
            "maneuvers",
            f"One a round; up to silhouette {table.nimble}, a second for 2 system strain. Each weapon fires once.",
        ),
        ("handling", "That many boost, or setback, on control checks."),
        (
            "past a threshold",
            "Every component is compromised. With only minions aboard, past its hull it is destroyed.",
        ),
    )
    missing = {"punch", "stay", "angle"} - set(table.maneuvers)
    words = [(word, text.removeprefix(_OF_STAR_WARS)) for word, text in table.words.items() if word not in missing]
    if table.size_difficulties:
        sizes = "1 against 2 or more larger, 2 within 1; 3, 4 and 5 against one that is 2, 3 and 4 smaller."
        words += [("difficulty", f"By silhouette, and not by range: {sizes}"), ("zones", _ZONES)]
    return [
        Page("Vehicles", (*rules, *((word, text[0].upper() + text[1:]) for word, text in words))),
        Page("Vehicle speed", tuple(map(_speed, table.speeds))),
        Page("Critical hits on vehicles", tuple(map(subject.critical, table.criticals))),
    ]


def _round_begins(draft: Draft, _: str) -> None:
    if any(who.traits.is_vehicle for who in draft.combatants.values()):
        maneuvers.slow_down(draft)
        actions.end_outflying(draft)
        critical_hits.take_the_air(draft)


def _step_ends(draft: Draft, _: str) -> None:
    crew.settle(draft)
    chase.keep_to_those_who_run(draft)


def _has_a_vehicle_or_a_chase(state: State) -> bool:
    return any(who.traits.is_vehicle for who in state.combatants.values()) or bool(state.chase)


SUBJECT = Subject(
    declares=(outcome_kinds,),
    verbs=verbs.verb,
    offers=options.offers,
    on={
        "critical hit": critical_hits.follow,
        "round begins": _round_begins,
        "step ends": _step_ends,
        "leaves": crew.leave,
    },
    only_if={"round begins": _has_a_vehicle_or_a_chase, "step ends": _has_a_vehicle_or_a_chase},
    pages=_pages,
    describe=_describe,
)
