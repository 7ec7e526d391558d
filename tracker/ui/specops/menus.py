"""Moving, throwing, reloading, power points and the other small menus."""

from functools import partial

from rules.core.items import Item
from rules.core.names import listed
from rules.core.options import Option
from rules.core.refusal import Refusal
from rules.core.words import quote
from rules.specops.combat import ammunition, explosives, harm, power
from rules.specops.combat import options as combat_options
from rules.specops.combat.harm import BLEEDING
from rules.specops.field import grid
from rules.specops.field.grid import tile_of
from rules.specops.model import TRAITS, Soldier
from rules.specops.turn import order, terrain
from tracker.ui.board import evening
from tracker.ui.board.asking import clearing, line_item
from tracker.ui.board.options import menu_items, take
from tracker.ui.kit.prompt import Ask, Menu, MenuItem
from tracker.ui.pages.items import ItemPicker
from tracker.ui.specops.moving import MovePrompt, after_moving
from tracker.ui.specops.pointing import ThrowPrompt, TilePrompt, place
from tracker.ui.specops.rolling import TraitRoll
from tracker.ui.specops.table import Desk


def _actor(desk: Desk) -> Soldier:
    return desk.state.combatants[desk.actor]


def move(desk: Desk) -> None:
    """Before the start, it puts the selected soldier anywhere."""
    if not desk.state.round and desk.state.map:
        name, at = desk.who, desk.state.combatants[desk.who].at
        desk.ask(
            TilePrompt(
                desk,
                f"Where does {name} stand?",
                tile_of(at or "A1"),
                lambda tile: desk.do(f"place {quote(name)} {tile}"),
            )
        )
    elif _actor(desk).at:
        desk.ask(MovePrompt(desk, _actor(desk)))
    elif desk.state.map:
        place(desk, [desk.actor])
    else:
        take(desk, desk.options(desk.actor, "move")[0], lambda option: after_moving(desk, option.line))


def _plant(desk: Desk, who: Soldier) -> None:
    if who.at:
        desk.ask(
            TilePrompt(
                desk,
                f"{who.name} plants C4 on a neighbouring tile, wall or door",
                tile_of(who.at),
                lambda tile: desk.do(f"plant {tile}"),
            )
        )
    else:
        desk.do("plant")


def explosive(desk: Desk) -> None:
    who = _actor(desk)

    def use(key: str, label: str, verb: str, what: str, at: str = "") -> MenuItem:
        return MenuItem(
            key,
            label,
            lambda: desk.ask(ThrowPrompt(desk, verb, what, at)),
            "(not issued)" if explosives.why_not_issued(who, what) else "",
        )

    launcher, charges = explosives.launcher_of(who), explosives.charges_of(desk.state, who)[:9]
    choices = [
        use("f", "frag", "throw frag", "frag"),
        use("b", "flashbang", "throw flashbang", "flashbang"),
        use("s", "smoke", "throw smoke", "smoke"),
        use("l", f"{launcher} launcher", "launch", launcher),
        MenuItem(
            "c", "plant C4", partial(_plant, desk, who), "(not issued)" if explosives.why_not_issued(who, "C4") else ""
        ),
        *(use(str(n) if n > 1 else "d", f"detonate {c.at}", "detonate", "C4", c.at) for n, c in enumerate(charges, 1)),
    ]
    desk.ask(Menu(f"{who.name}: explosives", sorted(choices, key=lambda choice: bool(choice.note))))


def reload(desk: Desk) -> None:
    who = _actor(desk)
    ammunition.to_reload(who)
    options = [desk.option(offer) for offer in combat_options.reloads(who)]
    options = [each for each in options if each.offer.group == "action" or not each.blocked]
    items = [line_item(desk, o.offer.key, o.label, o.line, o.price.words()) for o in options]
    desk.ask(Menu(f"{who.name} reloads", items))


def helping(desk: Desk) -> None:
    who = desk.state.combatants[desk.state.active or desk.who]

    def finish(option: Option) -> None:
        if option.offer.rolls:
            desk.ask(TraitRoll(desk, f"{who.name}: {option.label} for {option.picks.one('target')}", option.command))
        else:
            desk.do(option.line)

    options = [desk.option(offer) for offer in combat_options.care(desk.state, who)]
    desk.ask(Menu(f"{who.name} helps", menu_items(desk, options, finish)))


def power_points(desk: Desk) -> None:
    who = desk.state.combatants[desk.state.active or desk.who]
    other = Ask(
        f"{who.name}'s PP", "What is it spent on?", lambda text: desk.do(f"pp other by={quote(who.name)} {text}")
    )
    choices = [
        line_item(desk, "s", "a star on the last roll", "pp star"),
        line_item(desk, "m", "a second move", "pp run"),
        line_item(desk, "r", "reload in no time", "pp reload"),
        MenuItem("o", "something else", partial(desk.ask, other)),
        line_item(desk, "b", "the squad's PP come back", "pp restore"),
    ]
    desk.ask(Menu(f"{who.name} has {who.pp} PP", choices))


def check(desk: Desk) -> None:
    who = desk.who

    def roll(trait: str, free: bool) -> None:
        desk.ask(TraitRoll(desk, f"{who}: {trait.title()}", power.Check(who=who, trait=trait, free=free)))

    choices = [MenuItem(trait[0], trait.title(), partial(roll, trait, False)) for trait in TRAITS]
    choices += [
        MenuItem(t[0].upper(), t.title(), partial(roll, t, True), "(no action)")
        for t in TRAITS
        if who == desk.state.active
    ]
    desk.ask(Menu(f"{who}: a check", choices))


def ask_status(desk: Desk, verb: str, names: str) -> None:
    hint = "Your own words. dice=-1 and turns=2 may follow."
    desk.ask(Ask(f"A {verb} for {names}", hint, lambda text: desk.do(f"{verb} {names} {text}")))


def conditions(desk: Desk) -> None:
    bearers: dict[str, list[str]] = {}
    for name in desk.chosen:
        for condition in harm.conditions(desk.state.combatants[name]):
            bearers.setdefault(condition, []).append(name)
    choices = [
        MenuItem("u", "unaware", partial(desk.do_for_chosen, "unaware")),
        MenuItem("b", "bleeding", partial(desk.do_for_chosen, "condition", BLEEDING)),
        MenuItem("o", "your own", partial(ask_status, desk, "condition", desk.chosen_words)),
        MenuItem("f", "fatal", partial(desk.do_for_each, [f"fatal {quote(name)}" for name in desk.chosen])),
        *clearing(desk, bearers),
    ]
    desk.ask(Menu(f"Conditions: {listed(desk.chosen, 'and')}", choices))


def start(desk: Desk) -> None:
    """Under `initiative=agility`, the selected soldier's place can be typed in first."""
    evening.catch_up(desk)
    unplaced = order.off_the_map(desk.state)
    if unplaced and not any(who.at for who in desk.state.combatants.values()):
        place(desk, unplaced)
        return
    if desk.state.house.initiative == "sides":
        desk.do("start")
        return
    if not desk.selected:
        raise Refusal("There is nobody here to fight.")
    own = TraitRoll(desk, f"{desk.who}: initiative", order.Initiative(desk.who))
    desk.ask(
        Menu(
            "Initiative",
            [
                line_item(desk, "enter", "roll the rest, and start", "start"),
                MenuItem("t", f"type {desk.who}'s", partial(desk.ask, own)),
            ],
        )
    )


def _use_door(desk: Desk, tile: str) -> None:
    desk.do(f"{'open' if grid.terrain(desk.state.map, tile_of(tile)) == grid.DOOR else 'close'} {tile}")


def door(desk: Desk) -> None:
    """Outside anyone's turn, any door."""
    state = desk.state
    if not state.active:
        grid.on_map(state.map, "A1")
        desk.ask(
            TilePrompt(
                desk,
                "Open or close which door?",
                tile_of(state.combatants[desk.who].at or "A1"),
                partial(_use_door, desk),
            )
        )
        return
    doors = terrain.doors_beside(state, _actor(desk))
    if not doors:
        raise Refusal(f"{desk.actor} is next to no door that can be opened or closed.")
    if len(doors) == 1:
        _use_door(desk, doors[0])
    else:
        desk.ask(
            Menu(
                "Which door?",
                [MenuItem(str(n), tile, partial(_use_door, desk, tile)) for n, tile in enumerate(doors, 1)],
            )
        )


def gear(desk: Desk) -> None:
    who = desk.who

    def give(item: Item) -> None:
        desk.do(f"weapon {quote(who)} {quote(item.name)}")

    desk.show(ItemPicker(desk.shell, desk.game, f"A weapon for {who}", ("weapon",), give))
