"""What vehicles bring to the game."""

from rules.core.game import Json, Page, Subject
from rules.core.names import counted
from rules.genesys.combat import reference
from rules.genesys.model import crews, stats
from rules.genesys.model.rows import Speed
from rules.genesys.model.state import Combatant, State
from rules.genesys.vehicles import crew, damage, options, piloting, verbs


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
        "compromised": [component for component in stats.COMPONENTS if stats.is_compromised(who, component)],
    }


def _speed(row: Speed) -> tuple[str, str]:
    said = [f"{counted(row.bands, 'band')} a round"]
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
    return [
        Page("Vehicles", (*rules, *table.words.items())),
        Page("Vehicle speed", tuple(map(_speed, table.speeds))),
        Page("Critical hits on vehicles", tuple(map(reference.critical, table.criticals))),
    ]


SUBJECT = Subject(
    verbs=verbs.verb,
    offers=options.offers,
    on={
        "critical hit": damage.shake_the_crew,
        "round begins": piloting.slow_down,
        "step ends": crew.settle,
        "leaves": crew.leave,
    },
    pages=_pages,
    describe=_describe,
)
