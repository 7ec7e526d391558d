"""Moving, throwing, reloading, power points and the other small menus."""

from functools import partial

from rules.core.draft import Command
from rules.core.items import Item
from rules.core.names import listed, possessive
from rules.core.options import Offer, Option
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.specops.combat import alarm, ammunition, attack, explosives, harm, power
from rules.specops.combat import options as combat_options
from rules.specops.combat.cover_fire import FireAtCover
from rules.specops.combat.harm import BLEEDING
from rules.specops.field import grid
from rules.specops.field.grid import tile_of
from rules.specops.model import TRAITS, TURNS_TO_LIVE, UNAWARE, Effect, Soldier
from rules.specops.turn import order, terrain
from tracker.ui.board import session
from tracker.ui.board.options import menu_items, option_item, take, with_keys
from tracker.ui.board.questions import clearing, command_item, item_for_chosen
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.pages.items import ItemPicker
from tracker.ui.specops.move_strip import MovePrompt, after_moving
from tracker.ui.specops.roll_strip import TraitRoll
from tracker.ui.specops.shot_strip import CoverShotPrompt, ReactionPrompt, ShotPrompt
from tracker.ui.specops.table import Controller
from tracker.ui.specops.tile_strips import ThrowPrompt, TilePrompt, place


def _actor(controller: Controller) -> Soldier:
    return controller.state.combatants[controller.actor]


def move(controller: Controller) -> None:
    """Before the start, it puts the selected soldier anywhere."""
    if not controller.state.round and controller.state.map:
        name, at = controller.who, controller.state.combatants[controller.who].at
        controller.ask(
            TilePrompt(
                controller,
                f"Where does {name} stand?",
                tile_of(at or "A1"),
                lambda tile: controller.do(terrain.Place(name, tile)),
            )
        )
    elif _actor(controller).at:
        controller.ask(MovePrompt(controller, _actor(controller)))
    elif controller.state.map:
        place(controller, [controller.actor])
    else:
        take(
            controller,
            controller.options(controller.actor, "move")[0],
            lambda option: after_moving(controller, option.command),
        )


def _plant(controller: Controller, who: Soldier) -> None:
    if who.at:
        controller.ask(
            TilePrompt(
                controller,
                f"{who.name} plants C4 on a neighbouring tile, wall or door",
                tile_of(who.at),
                lambda tile: controller.do(explosives.Plant(who.name, tile)),
            )
        )
    else:
        controller.do(explosives.Plant(who.name))


def explosive(controller: Controller) -> None:
    """Those that have not been issued come last."""
    who, choices = _actor(controller), []
    offers = list(combat_options.explosive_offers(controller.state, who))
    for key, offer in zip(with_keys([offer.key for offer in offers]), offers, strict=True):
        is_planted, label = offer.id == "plant", offer.label.removeprefix("throw ")
        is_issued = offer.id.startswith("detonate") or not explosives.why_not_issued(
            who, "C4" if is_planted else offer.id
        )
        run = partial(_plant, controller, who) if is_planted else partial(_throw, controller, offer)
        choices.append(
            option_item(
                controller, key, controller.option(offer).relabelled(label), run, "" if is_issued else "(not issued)"
            )
        )
    controller.ask(Menu(f"{who.name}: explosives", sorted(choices, key=lambda choice: bool(choice.note))))


def _throw(controller: Controller, offer: Offer) -> None:
    controller.ask(ThrowPrompt(controller, offer))


def reload(controller: Controller, *groups: str) -> None:
    """A reload in no time is listed only if they can pay for it. Asked for by itself, it is made at once."""
    who = _actor(controller)
    ammunition.to_reload(who)
    options = [controller.option(offer) for offer in combat_options.reloads(who) if offer.group in groups or not groups]
    if groups and len(options) == 1:
        controller.do(options[0].command)
        return
    options = [each for each in options if groups or each.offer.group == "action" or not each.blocked]
    controller.ask(Menu(f"{who.name} reloads", menu_items(controller, options)))


def helping(controller: Controller) -> None:
    who = controller.state.combatants[controller.state.active or controller.who]

    def finish(option: Option) -> None:
        if option.offer.rolls:
            controller.ask(
                TraitRoll(controller, f"{who.name}: {option.label} for {option.picks.one('target')}", option.command)
            )
        else:
            controller.do(option.command)

    options = [controller.option(offer) for offer in combat_options.care(controller.state, who)]
    controller.ask(Menu(f"{who.name} helps", menu_items(controller, options, finish)))


def power_points(controller: Controller) -> None:
    who = controller.state.combatants[controller.state.active or controller.who]
    other = controller.option(combat_options.other_use_of_a_point(who))
    squad = tuple(name for name, each in controller.state.combatants.items() if each.side == "squad")
    choices = [
        command_item(controller, "*", "a star on the last roll", power.AddStar()),
        command_item(controller, "m", "a second move", power.Run(who.name)),
        MenuItem(
            "r",
            "reload in no time",
            partial(reload, controller, "incidental"),
            text="For 1 PP, a reload takes neither the move nor the action.",
        ),
        option_item(controller, "o", other.relabelled("something else"), partial(take, controller, other)),
        command_item(controller, "b", "the squad's PP come back", power.Restore(squad)),
        command_item(controller, "B", "restore all Life and PP", power.RestoreSquad()),
    ]
    controller.ask(Menu(f"{who.name} has {who.pp} PP", choices))


def check(controller: Controller) -> None:
    who = controller.who

    def roll(trait: str, free: bool) -> None:
        controller.ask(TraitRoll(controller, f"{who}: {trait.title()}", power.Check(who=who, trait=trait, free=free)))

    choices = [
        MenuItem(
            trait[0],
            trait.title(),
            partial(roll, trait, False),
            text=f"{who} rolls {trait.title()}, for anything that the sheet has no rule for.",
        )
        for trait in TRAITS
    ]
    choices += [
        MenuItem(
            t[0].upper(),
            t.title(),
            partial(roll, t, True),
            "(no action)",
            "The same, and it does not take their action.",
        )
        for t in TRAITS
        if who == controller.state.active
    ]
    controller.ask(Menu(f"{who}: a check", choices))


def ask_status(controller: Controller, verb: str, names: str) -> None:
    hint = "Your own words, which the squad can read on its own members. dice=-1 and turns=2 may follow."
    controller.ask(Ask(f"A {verb} for {names}", hint, lambda text: controller.enter(f"{verb} {names} {text}")))


def _clear(who: str, condition: str) -> Command:
    return attack.Stop(who) if condition == "suppressing" else harm.Clear(who, condition)


def conditions(controller: Controller) -> None:
    bearers: dict[str, list[str]] = {}
    for name in controller.chosen:
        for condition in harm.conditions(controller.state.combatants[name]):
            bearers.setdefault(condition, []).append(name)
    chosen, unaware = controller.chosen, tuple(who.name for who in alarm.unaware(controller.state))
    choices = [
        item_for_chosen(controller, "u", "unaware", harm.Inflict(chosen, Effect(UNAWARE))),
        *([command_item(controller, "w", "wake everyone", alarm.Wake(unaware))] if unaware else []),
        item_for_chosen(controller, "b", "bleeding", harm.Inflict(chosen, Effect(BLEEDING, turns=TURNS_TO_LIVE))),
        MenuItem(
            "o",
            "your own",
            partial(ask_status, controller, "condition", controller.chosen_words),
            text="In your own words, with its dice and its length.",
        ),
        item_for_chosen(controller, "F", "fatal", *map(harm.Fatal, chosen)),
        *clearing(controller, bearers, _clear),
    ]
    controller.ask(Menu(f"Conditions: {listed(controller.chosen, 'and')}", choices))


def start(controller: Controller) -> None:
    """Under `initiative=agility`, the selected soldier's place can be typed in first."""
    session.catch_up(controller)
    unplaced = order.off_the_map(controller.state)
    if unplaced and not any(who.at for who in controller.state.combatants.values()):
        place(controller, unplaced)
        return
    if controller.state.house.initiative == "sides":
        controller.do(order.Start())
        return
    if not controller.selected:
        raise Refusal("There is nobody here to fight.")
    own = TraitRoll(controller, f"{controller.who}: initiative", order.Initiative(controller.who))
    controller.ask(
        Menu(
            "Initiative",
            [
                command_item(controller, "enter", "roll the rest, and start", order.Start()),
                MenuItem("t", f"type {possessive(controller.who)}", partial(controller.ask, own)),
            ],
        )
    )


def _use_door(controller: Controller, tile: str) -> None:
    state = controller.state
    controller.do(terrain.UseDoor(state.active or "", tile, grid.terrain(state.map, tile_of(tile)) == grid.DOOR))


def door(controller: Controller) -> None:
    """Outside anyone's turn, any door."""
    state = controller.state
    if not state.active:
        grid.on_map(state.map, "A1")
        controller.ask(
            TilePrompt(
                controller,
                "Open or close which door?",
                tile_of(state.combatants[controller.who].at or "A1"),
                partial(_use_door, controller),
            )
        )
        return
    doors = [each for each in controller.options(state.active) if isinstance(each.offer.make, terrain.UseDoor)]
    if not doors:
        raise Refusal(f"{controller.actor} is next to no door that can be opened or closed.")
    take(controller, doors[0]) if len(doors) == 1 else controller.ask(
        Menu("Which door?", menu_items(controller, doors))
    )


def gear(controller: Controller) -> None:
    who = controller.who

    def give(item: Item) -> None:
        controller.enter(f"weapon {quote(who)} {quote(item.name)}")

    controller.show(ItemPicker(controller.shell, controller.game, f"A weapon for {who}", ("weapon",), give))


def begin(controller: Controller, option: Option) -> None:
    """Open the strip on which an option is played."""
    match option.command:
        case attack.Attack(suppress=suppress):
            controller.ask(ShotPrompt(controller, suppress))
        case FireAtCover():
            controller.ask(CoverShotPrompt(controller))
        case attack.Reaction(hold=False):
            controller.ask(ReactionPrompt(controller))
        case explosives.Use() | explosives.Detonate():
            _throw(controller, option.offer)
        case explosives.Plant():
            _plant(controller, _actor(controller))
        case _ if option.id in ("move", "run"):
            move(controller)
        case _ if option.offer.rolls:
            take(controller, option, lambda chosen: controller.ask(TraitRoll(controller, chosen.label, chosen.command)))
        case _:
            take(controller, option)
