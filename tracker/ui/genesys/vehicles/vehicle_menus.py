"""A crew's menus: each has what their seat allows now."""

from collections.abc import Callable
from functools import partial

from rules.core.options import Option
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.genesys.model import stats
from rules.genesys.model.crews import speed_of
from rules.genesys.model.state import Combatant, Roll
from rules.genesys.vehicles import damage, maneuvers, moves
from rules.genesys.vehicles import options as vehicle_options
from tracker.ui.board.explanations import explanation
from tracker.ui.board.options import menu_items, option_item, take, with_keys
from tracker.ui.board.questions import action_item, name_items, pick_who
from tracker.ui.genesys.features import feature_menus
from tracker.ui.genesys.table import Controller
from tracker.ui.genesys.vehicles import chase_page
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask


def _vehicles(controller: Controller) -> list[Combatant]:
    return [who for who in controller.state.combatants.values() if who.traits.is_vehicle and who.present]


def is_piloting(option: Option) -> bool:
    return isinstance(option.command, maneuvers.PilotsManeuver)


def at_the_selected(controller: Controller, option: Option) -> Option:
    """A vehicle's move needs no question: it is measured from the selected card, or else from the quarry.

    Away, it is from those who are marked, or else from every enemy vehicle.
    """
    if option.id not in vehicle_options.MEASURED_FROM_A_MARK:
        return option
    marks = [each.value for each in option.offer.choices[0].values]
    state = controller.state
    selected = state.carrier(state.combatants[controller.selected])
    is_meant = selected.traits.is_vehicle or selected.side != state.combatants[state.active or marks[0]].side
    mark = selected.name if selected.name in marks and is_meant else marks[0]
    marked = [name for name in controller.marked if name in marks]
    if "away" in option.id:
        return option.choose("target", *(marked or [mark] * (mark == selected.name and not selected.traits.is_vehicle)))
    also = [name for name in marked if name != mark] if option.id == "jam" else []
    if not is_meant and option.choose("target", mark).blocked:
        mark = option.picks.one("target")
    return option.relabelled(f"{option.label} {mark}").choose("target", mark, *also)


def _forced_moves(controller: Controller, who: Combatant) -> dict[str, Option]:
    """Return those that are allowed, under the name of the action that makes each."""
    offers = [offer for offer in vehicle_options.forced_moves(controller.state, who) if offer.choices[0].values]
    options = [at_the_selected(controller, controller.option(offer)) for offer in offers]
    return {each.id.removeprefix("travel "): each for each in options if not each.blocked}


def forced_move(controller: Controller, who: Combatant) -> list[MenuItem]:
    return [
        action_item(controller, name, each.label, each.offer.text, explanation(controller, each))
        for name, each in _forced_moves(controller, who).items()
    ]


def repairs(controller: Controller, vehicle: Combatant) -> None:
    """What is repaired is asked first, and then who does it."""
    side = [who for who in controller.state.combatants.values() if who.holds_the_field and who.side == vehicle.side]
    side.sort(key=lambda who: -stats.rank(who, "Mechanics"))
    names = [controller.state.active] if controller.state.active else [who.name for who in side]

    def by(what: str, name: str) -> None:
        option = controller.option(vehicle_options.repairs(controller.state.combatants[name], vehicle)).choose(
            "what", what
        )
        feature_menus.finish(controller, option, f"{name} repairs {vehicle.name}: {what}")

    def repair(what: str) -> None:
        pick_who(controller, "Who repairs it?", names, partial(by, what), "".join(names[:1]))

    damaged = vehicle_options.repairs(vehicle, vehicle).choices[0].values
    if not damaged:
        raise Refusal(f"{vehicle.name} has nothing to repair.")
    keyed = zip(with_keys([each.key for each in damaged]), damaged, strict=True)
    controller.ask(
        Menu(
            f"Repair {vehicle.name}",
            [
                MenuItem(k, v.label or v.value, partial(repair, v.value), v.note, "Then pick who makes the check.")
                for k, v in keyed
            ],
        )
    )


def _collide(controller: Controller, vehicle: Combatant) -> None:
    def how(*names: str) -> None:
        def ask(way: str) -> None:
            hint = "Enter rolls; or type the bare d100 of each, as in 40/72."
            controller.ask(
                Ask(f"A {way} collision", hint, lambda text: controller.do(damage.Collide(names, way, text or None)))
            )

        controller.ask(Menu("How?", [MenuItem(way[0], way, partial(ask, way)) for way in damage.WAYS_TO_COLLIDE]))

    others = [each.name for each in _vehicles(controller) if each.name != vehicle.name]
    choices = name_items(controller, others, partial(how, vehicle.name))
    controller.ask(
        Menu(f"{vehicle.name} collides with", [*choices, MenuItem("o", "an obstacle", partial(how, vehicle.name))])
    )


def menu(controller: Controller) -> None:
    """For the selected card, which is a vehicle or a person."""
    pursuit = MenuItem("e", "a chase", partial(chase_page.begin, controller), text="Begin one, or play its round.")
    if not _vehicles(controller):
        controller.ask(Menu(f"There is no vehicle here. {controller.key('add')} adds one.", [pursuit]))
        return
    who = controller.state.combatants[controller.who]
    actor = controller.state.combatants.get(controller.state.active or "")
    if who.traits.is_vehicle and actor and actor.aboard:
        # The selected vehicle is then the one to outfly, or their own.
        who = actor
    vehicle = controller.state.carrier(who)
    options = [
        at_the_selected(controller, controller.option(offer)) for offer in vehicle_options.checks(controller.state, who)
    ]
    options = [option for option in options if not option.blocked]
    options += map(controller.option, vehicle_options.seats(controller.state, who))
    choices = menu_items(controller, options, partial(feature_menus.finish, controller), usual="free")
    if vehicle.traits.is_vehicle:
        hint = "0 to 3 setback on its control checks."
        terrain = Ask(
            f"The ground under {vehicle.name}",
            hint,
            lambda text: controller.enter(f"terrain {quote(vehicle.name)} {text}"),
        )
        if vehicle.wounds or vehicle.strain or vehicle.injuries:
            choices.append(
                MenuItem(
                    "r",
                    "repair",
                    partial(repairs, controller, vehicle),
                    text="An action: its hull, its systems or a critical hit.",
                )
            )
        choices += [
            MenuItem(
                "x", "collide", partial(_collide, controller, vehicle), text="Each vehicle in it takes a critical hit."
            ),
            MenuItem("g", "terrain", partial(controller.ask, terrain), text=hint),
        ]
    controller.ask(Menu(f"{who.name} in {vehicle.name}" if who.aboard else who.name, [*choices, pursuit]))


def bracing(controller: Controller, roll: Roll) -> list[MenuItem]:
    """For the menu of a roll that has hit a braced vehicle, and of a scan, a hack or a barrage."""
    state = controller.state
    options = map(controller.option, [*vehicle_options.bracing(state, roll), *vehicle_options.crew_spends(state, roll)])
    return [option_item(controller, o.offer.key, o, partial(take, controller, o)) for o in options if not o.blocked]


def travel(direction: int) -> Callable[[Controller], None]:
    def run(controller: Controller) -> None:
        state, who = controller.state, controller.actor
        vehicle = state.combatants.get(state.combatants[who].aboard)
        if vehicle is None or vehicle.craft.pilot != who:
            raise Refusal(f"{who} is piloting nothing. {controller.key('maneuver')} moves on foot.")
        if not speed_of(state.setting, vehicle).bands:
            raise Refusal(f"Speed {vehicle.craft.speed} forces no move. {controller.key('vehicle')} has the maneuvers.")
        if allowed := _forced_moves(controller, state.combatants[who]).get("closer" if direction < 0 else "away"):
            controller.do(allowed.command)
            return
        others = (controller.who,) if direction < 0 else tuple(controller.marked)
        controller.do(moves.Travel(who=who, others=others, direction=direction))

    return run
