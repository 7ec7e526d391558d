"""What the TV shows of a Genesys fight."""

from rules.core.game import Json
from rules.genesys.combat import spend_menu
from rules.genesys.dice import faces
from rules.genesys.model import distances, stats
from rules.genesys.model.picture import picture
from rules.genesys.model.state import Combatant, State
from rules.genesys.turn.order import turns_left

SYMBOLS = faces.SYMBOLS | faces.POINTS
_MOST_BUYS, _MOST_GAPS = 6, 5


def _person(state: State, who: Combatant) -> Json:
    names = ("Hull", "System") if who.traits.is_vehicle else ("Wounds", "Strain")
    bars = [[names[0], who.wounds, stats.wound_threshold(who)]]
    bars += [[names[1], who.strain, stats.strain_threshold(who)]] * who.traits.has_strain
    marks = [who.veiled or ("" if who.state == "up" else who.state)]
    marks.append(f"{who.members} standing" if who.traits.is_group and who.members else "")
    marks += [f"speed {who.craft.speed}"] * who.traits.is_vehicle + [who.aboard and f"in {who.aboard}"]
    return {
        "name": who.name,
        "party": who.side == "pc",
        "down": who.state != "up",
        "has_acted": who.name in state.acted and who.name != state.active and turns_left(state, who) <= 0,
        "bars": [] if who.veiled else bars,
        "says": ", ".join(filter(None, [*marks, *stats.conditions(who)])),
        "injuries": [injury.name for injury in who.injuries],
    }


def _gaps(state: State) -> list[Json]:
    """Those of a chase; or with none, from the party's vehicle to each of the enemy's."""
    if state.chase:
        quarry, others = state.combatants[state.chase.quarry], [state.combatants[n] for n in state.chase.pursuers]
    else:
        moving = [who for who in state.combatants.values() if who.craft.pilot and who.fighting]
        ours, others = [who for who in moving if who.side == "pc"], [who for who in moving if who.side != "pc"]
        if not ours:
            return []
        quarry = ours[0]
    return [
        {"quarry": quarry.name, "pursuer": other.name, "party": quarry.side == "pc"}
        | {"band": min(distances.EXTREME, distances.band(quarry, other)), "called": distances.called(quarry, other)}
        for other in others[:_MOST_GAPS]
    ]


def _buys(state: State) -> list[str]:
    roll = state.roll
    if not (roll and roll.open and set(roll.left) & set("at")) or state.combatants[roll.who].side != "pc":
        return []
    good = [
        each for each in spend_menu.affordable(state, roll) if not each.row.bad and (each.word != "crit" or roll.hits)
    ]
    good.sort(key=lambda each: (each.word != "crit", not each.weapon))
    return [each.row.label for each in good[:_MOST_BUYS]]


def difference(total: str, part: str) -> str:
    """A triumph is a success too, and a despair a failure."""
    success, advantage, triumph, despair = (
        one - other for one, other in zip(_counts(total), faces.cancel(part), strict=True)
    )
    success += despair - triumph
    return "s" * success + "f" * -success + "a" * advantage + "h" * -advantage + "t" * triumph + "d" * despair


def _counts(left: str) -> tuple[int, int, int, int]:
    """Return the result whose symbols, after cancelling, are these."""
    count = left.count
    return count("s") - count("f"), count("a") - count("h"), count("t"), count("d")


def ranges(state: State, viewer: str) -> Json | None:
    shown = picture(state, viewer, along_a_line=not viewer)
    if not (shown.groups and state.round):
        return None
    groups = [
        {"band": band, "parts": [[[name, state.combatants[name].side == "pc"] for name in part] for part in parts]}
        for band, parts in shown.groups
    ]
    return {"from": shown.seen_from, "groups": groups}


def for_the_room(state: State) -> Json:
    players, gm = state.story_points
    return {
        "people": [_person(state, who) for who in state.combatants.values() if not who.waiting],
        "points": f"{state.house.story_point}s: players {players}, GM {gm}",
        "chase": _gaps(state),
        "buys": _buys(state),
    }
