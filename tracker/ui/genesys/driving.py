"""A crew's menus: each has what their seat allows now."""

from collections.abc import Callable
from functools import partial

from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.genesys.combat import offers
from rules.genesys.model import stats
from rules.genesys.model.crews import carrier
from rules.genesys.model.state import Combatant, Roll
from rules.genesys.vehicles import damage, piloting
from rules.genesys.vehicles.piloting import quarry
from tracker.ui.board.asking import line_item, name_items, pick_who
from tracker.ui.genesys.rolling import PlainCheck
from tracker.ui.genesys.table import Desk
from tracker.ui.kit.prompt import Ask, Menu, MenuItem

_CHECKS = {
    "drive": ("d", "drive"),
    "copilot": ("c", "copilot"),
    "plot": ("p", "plot a course"),
    "boost": ("s", "boost defenses"),
    "direct": ("t", "direct fire"),
}


def _vehicles(desk: Desk) -> list[Combatant]:
    return [who for who in desk.state.combatants.values() if who.traits.is_vehicle and who.present]


def _is_allowed(desk: Desk, line: str) -> bool:
    return desk.encounter.why_not(line) is None


def _mark(desk: Desk, who: Combatant) -> str:
    selected = carrier(desk.state, desk.state.combatants[desk.selected])
    if selected.name != who.aboard:
        return selected.name
    other = quarry(desk.state, who)
    return other.name if other else ""


def forced_move(desk: Desk, who: Combatant) -> list[MenuItem]:
    """One key for each way, in the pilot's turn."""
    vehicle, mark = carrier(desk.state, who), _mark(desk, who) if who.aboard else ""
    bands = piloting.bands_to_travel(desk.state, vehicle) if vehicle.craft.pilot == who.name and mark else 0
    ways = (("<", "closer", f"close on {mark}"), (">", "away", "pull away")) if bands else ()
    lines = [(key, label, f"travel {way} {quote(mark)}") for key, way, label in ways]
    return [line_item(desk, *each, counted(bands, "band")) for each in lines if _is_allowed(desk, each[2])]


def _change_speed(desk: Desk, vehicle: Combatant, line: str, tail: str) -> None:
    lines = {by: f"{line} {by}{tail}" for by in range(1, 10) if _is_allowed(desk, f"{line} {by}{tail}")}
    sign = 1 if line == "accelerate" else -1
    choices = [
        line_item(
            desk, str(by), f"to {vehicle.craft.speed + sign * by}", each, f"{by - 1} system strain" if by > 1 else ""
        )
        for by, each in lines.items()
    ]
    if len(choices) == 1:
        choices[0].run()
    else:
        desk.ask(Menu(f"{vehicle.name}: {line} from speed {vehicle.craft.speed}", choices))


def maneuvers(desk: Desk, who: Combatant, tail: str) -> list[MenuItem]:
    vehicle, mark = desk.state.combatants[who.aboard], _mark(desk, who)
    second = "2 system strain" if piloting.maneuvers_made(desk.state, vehicle) else ""
    choices = [
        MenuItem(key, line, partial(_change_speed, desk, vehicle, line, tail), second)
        for key, line in (("+", "accelerate"), ("-", "decelerate"))
        if _is_allowed(desk, line + tail)
    ]
    lines = [("v", "evade", "evade"), ("c", "brace", "brace")]
    if mark:
        lines += [("m", f"closer to {mark}", f"move closer {quote(mark)}"), ("w", "away", f"move away {quote(mark)}")]
    choices += [
        line_item(desk, key, label, line + tail, second) for key, label, line in lines if _is_allowed(desk, line + tail)
    ]
    paid = " pay=action" if "pay=" in tail else ""
    if vehicle.craft.pilot != who.name:
        choices.append(
            line_item(desk, "p", "take the controls", f"board {quote(who.name)} {quote(vehicle.name)} pilot{paid}")
        )
    return [*choices, line_item(desk, "o", "bail out", f"bail {quote(who.name)}{paid}")]


def _strip(desk: Desk, title: str, line: str) -> Callable[[], object]:
    return lambda: desk.ask(PlainCheck(desk, title, line))


def repairs(desk: Desk, vehicle: Combatant) -> None:
    def by(what: str, name: str) -> None:
        _strip(
            desk,
            f"{name} repairs {vehicle.name}: {what}",
            f"repair {quote(vehicle.name)} {quote(what)} by={quote(name)}",
        )()

    def repair(what: str) -> None:
        side = [who for who in desk.state.combatants.values() if who.holds_the_field and who.side == vehicle.side]
        side.sort(key=lambda who: -stats.rank(who, "Mechanics"))
        names = [desk.state.active] if desk.state.active else [who.name for who in side]
        pick_who(desk, "Who repairs it?", names, partial(by, what), "".join(names[:1]))

    choices = [
        MenuItem(what[0], what, partial(repair, what), str(taken))
        for what, taken in (("hull", vehicle.wounds), ("system", vehicle.strain))
        if taken
    ]
    choices += [MenuItem(str(n), hit.name, partial(repair, hit.name)) for n, hit in enumerate(vehicle.injuries[:9], 1)]
    if not choices:
        raise Refusal(f"{vehicle.name} has nothing to repair.")
    desk.ask(Menu(f"Repair {vehicle.name}", choices))


def _actions(desk: Desk, who: Combatant, vehicle: Combatant) -> list[MenuItem]:
    by, choices = f" by={quote(who.name)}", []
    for word, (key, label) in _CHECKS.items():
        if _is_allowed(desk, word + by):
            choices.append(MenuItem(key, label, _strip(desk, f"{who.name}: {label}", word + by)))
    if (mark := _mark(desk, who)) and _is_allowed(desk, line := f"outfly {quote(mark)}{by}"):
        choices.append(MenuItem("f", f"outfly {mark}", _strip(desk, f"{vehicle.name} outflies {mark}", line)))
    return choices


def _board(desk: Desk, who: Combatant) -> None:
    def seat(vehicle: str) -> None:
        line = f"board {quote(who.name)} {quote(vehicle)}"
        seats = (
            ("p", "as the pilot", " pilot"),
            ("c", "as crew", ""),
            ("P", "pilot, exposed", " pilot exposed"),
            ("C", "crew, exposed", " exposed"),
        )
        desk.ask(
            Menu(
                f"{who.name} boards {vehicle}",
                [line_item(desk, key, label, line + words) for key, label, words in seats],
            )
        )

    pick_who(desk, f"{who.name} boards which?", (each.name for each in _vehicles(desk)), seat)


def _collide(desk: Desk, vehicle: Combatant) -> None:
    def how(names: str) -> None:
        def ask(way: str) -> None:
            hint = "Enter rolls; or type the bare d100 of each, as in 40/72."
            desk.ask(
                Ask(
                    f"A {way} collision",
                    hint,
                    lambda text: desk.do(f"collide {names} {way}" + (f" ={text}" if text else "")),
                )
            )

        desk.ask(Menu("How?", [MenuItem(way[0], way, partial(ask, way)) for way in damage.WAYS_TO_COLLIDE]))

    others = [each.name for each in _vehicles(desk) if each.name != vehicle.name]
    choices = name_items(desk, others, lambda name: how(f"{quote(vehicle.name)} and {quote(name)}"))
    desk.ask(
        Menu(
            f"{vehicle.name} collides with", [*choices, MenuItem("o", "an obstacle", partial(how, quote(vehicle.name)))]
        )
    )


def menu(desk: Desk) -> None:
    """For the selected card, which is a vehicle or a person."""
    if not _vehicles(desk):
        raise Refusal(f"There is no vehicle here. {desk.key('add')} adds one.")
    who = desk.state.combatants[desk.who]
    actor = desk.state.combatants.get(desk.state.active or "")
    if who.traits.is_vehicle and actor and actor.aboard:
        # The selected vehicle is then the one to outfly, or their own.
        who = actor
    vehicle, choices = carrier(desk.state, who), []
    if who.aboard:
        choices = _actions(desk, who, vehicle)
    if not who.traits.is_vehicle:
        choices.append(MenuItem("b", "change seats" if who.aboard else "board", partial(_board, desk, who)))
    if who.aboard:
        choices.append(line_item(desk, "o", "bail out", f"bail {quote(who.name)}"))
    if vehicle.traits.is_vehicle:
        hint = "0 to 3 setback on its control checks."
        terrain = Ask(
            f"The ground under {vehicle.name}", hint, lambda text: desk.do(f"terrain {quote(vehicle.name)} {text}")
        )
        if vehicle.wounds or vehicle.strain or vehicle.injuries:
            choices.append(MenuItem("r", "repair", partial(repairs, desk, vehicle)))
        choices += [
            MenuItem("x", "collide", partial(_collide, desk, vehicle)),
            MenuItem("g", "terrain", partial(desk.ask, terrain)),
        ]
    desk.ask(Menu(f"{who.name} in {vehicle.name}" if who.aboard else who.name, choices))


def bracing(desk: Desk, roll: Roll) -> list[MenuItem]:
    """For the menu of a roll that has hit a braced vehicle."""
    found = damage.braced_hit(desk.state)
    if found is None or found[0] != roll:
        return []
    vehicle = desk.state.combatants[found[1].target]

    def how_much(title: str, tail: str, each: int) -> None:
        amounts = range(1, min(9, vehicle.silhouette) + 1)
        desk.ask(
            Menu(
                title,
                [line_item(desk, str(n), f"−{each * n}", f"brace {n}{tail}", f"{n} system strain") for n in amounts],
            )
        )

    choices = [MenuItem("P", f"{vehicle.name} braces", partial(how_much, "Off the hit", "", 1))]
    if any(offer.word == "crit" for offer in offers.affordable(desk.state, roll)) and _is_allowed(
        desk, f"brace 1 crit {quote(vehicle.name)}"
    ):
        choices.append(
            MenuItem(
                "#", "braces for a critical", partial(how_much, "Off the critical", f" crit {quote(vehicle.name)}", 10)
            )
        )
    return choices
