"""What the strip shows while nothing is being asked: the next thing that the table needs."""

from collections.abc import Callable
from functools import partial

from rules.core.names import listed, possessive
from rules.genesys.combat import injuries, recovery, spend_menu
from rules.genesys.combat.resistance import Resist
from rules.genesys.dice.faces import Result
from rules.genesys.features import timing
from rules.genesys.force import options as force_options
from rules.genesys.magic.cast import to_keep_up
from rules.genesys.magic.spell_builds import is_a_caster
from rules.genesys.model import totals
from rules.genesys.model.crews import carrier
from rules.genesys.model.effects import time_left, with_its_time
from rules.genesys.model.state import Combatant, State
from rules.genesys.model.stats import flagged
from rules.genesys.sheets.loot import the_fallen
from rules.genesys.turn import economy, order
from tracker.ui.board.actions import after_the_end
from tracker.ui.board.log import happened, last_turn
from tracker.ui.board.questions import command_item, turn_picker, verdict
from tracker.ui.genesys import attack_strip, maneuver_menu, menus
from tracker.ui.genesys.cards import weapon_line
from tracker.ui.genesys.dice.results import topic
from tracker.ui.genesys.dice.roll_strip import PlainCheck
from tracker.ui.genesys.dice.symbols import in_words
from tracker.ui.genesys.features import feature_cards, feature_menus, pending_outcomes
from tracker.ui.genesys.panes import PRICES, what_is_left
from tracker.ui.genesys.sheets import belongings
from tracker.ui.genesys.spend_menu import menu, pending, price_tag
from tracker.ui.genesys.table import Controller, View
from tracker.ui.genesys.vehicles import chase_page, vehicle_menus
from tracker.ui.kit.lines import Line, Span, fit, flow, joined, key_hint
from tracker.ui.kit.prompt import Ask, Menu, MenuItem, Prompt

_RESIST = "%"


def _reminder(who: Combatant) -> Line:
    """What applies to them now."""
    parts = []
    for effect in who.effects:
        does = effect.text or " ".join(modifier.dice for modifier in effect.modifiers).strip()
        about = with_its_time(does, time_left(effect), ", ")
        parts.append([Span(effect.condition or effect.name, "effect"), Span(f" ({about})" if about else "", "muted")])
    return joined(parts, ", ")


class _Turn(Menu):
    def __init__(self, controller: Controller, who: Combatant, choices: list[MenuItem]) -> None:
        left = what_is_left(controller.state, who)
        super().__init__(f"{possessive(who.name)} turn · {' and '.join(left) or 'nothing'} left", choices)
        self.controller, self.who, self.done = controller, who, not left or controller.state.turn.action

    def lines(self, width: int, height: int) -> list[Line]:
        state = self.controller.state
        owners = [carrier(state, self.who), self.who] if self.who.aboard else [self.who]
        said, standing = happened(self.controller), _reminder(self.who)
        hint = [Span(self.controller.key("next"), "key"), Span(" ends the turn.", "muted")]
        rest = (
            [hint]
            if self.done
            else [weapon_line(state.setting, owner, weapon) for owner in owners for weapon in totals.weapons_of(owner)]
        )
        can = (
            []
            if self.done
            else feature_cards.reminder(self.controller.state, self.who, self.controller.key("features"))
        )
        if not self.done and is_a_caster(self.controller.state.setting, self.who):
            can = joined([key_hint(self.controller.key("cast"), "cast"), can])
        if not self.done and force_options.usable(self.who):
            can = joined([key_hint(self.controller.key("cast"), "the Force"), can])
        if not self.done and self.who.aboard:
            can = joined([key_hint(self.controller.key("vehicle"), self.who.aboard), can])
        self.head = [
            *filter(None, [said, *pending_outcomes.left_to_the_gm(self.controller), can and fit(can, width), standing]),
            *(fit(line, width) for line in rest),
        ]
        return super().lines(width, height)


def _granted(controller: Controller) -> list[MenuItem]:
    """What someone may do out of turn, by a talent or by threat."""

    def begin(name: str, do: Callable[[Controller], object]) -> None:
        controller.select(name)
        do(controller)

    state, items = controller.state, []
    others = [who for who in state.combatants.values() if who.effects and who.fighting and who.name != state.active]
    for who in [who for who in others if flagged(who, "extra maneuver")][:1]:
        items.append(MenuItem("M", f"{possessive(who.name)} maneuver", partial(begin, who.name, maneuver_menu.menu)))
    for who in [who for who in others if flagged(who, "extra action") and who.rider == state.active][:1]:
        items.append(MenuItem("N", f"{who.name} attacks", partial(begin, who.name, attack_strip.begin)))
    return items


def _owed(controller: Controller) -> list[MenuItem]:
    return pending_outcomes.offered(controller) + _critical(controller)


def _critical(controller: Controller) -> list[MenuItem]:
    owed = next((who for who in controller.state.combatants.values() if who.owed), None)
    return (
        [
            MenuItem(
                controller.key("crit"), f"roll {possessive(owed.name)} critical", partial(menus.critical, controller)
            )
        ]
        if owed
        else []
    )


def _guided(controller: Controller) -> list[MenuItem]:
    """In the round's last turn, `next` would roll a guided shot."""
    state = controller.state
    if not state.guided or any(order.ready(state, slot.side) for slot in state.slots[state.slot + 1 :]):
        return []
    ask = Ask(
        "The guided shot",
        "Its result, as in ssa. This ends the turn.",
        lambda text: controller.do(order.Next(text or None)),
    )
    return [MenuItem("G", "type the guided shot's dice", partial(controller.ask, ask))]


def _falling(controller: Controller) -> list[MenuItem]:
    """Whoever's turn it is may have fallen with no roll to answer."""
    who = controller.state.combatants[controller.state.active or ""]
    ways = [way for way in timing.open_to(controller.state, who) if way.use.at == "falling"]
    return [MenuItem("I", way.name, partial(feature_menus.use, controller, way), way.price()) for way in ways[:1]]


def _upkeep(controller: Controller) -> list[MenuItem]:
    who = controller.state.combatants[controller.state.active or ""]
    spells = to_keep_up(controller.state, who.name)
    options = [each for each in controller.options(who.name) if each.id == "concentrate"] if spells else []
    label, price = f"keep {listed(spells, 'and')} up?", PRICES.get(economy.maneuver_price(controller.state, who))
    return [
        command_item(controller, "k", label, each.command, f"a maneuver, {price}")
        for each in options
        if not each.blocked
    ]


def _due(controller: Controller) -> list[MenuItem]:
    """Checks that someone owes, and the fear that someone who has come into sight or reach calls for."""
    choices = chase_page.due(controller)
    for save in controller.state.saves[:1]:
        strip = PlainCheck(controller, f"{save.who} resists: {save.cause}", Resist(save=save))
        choices.append(MenuItem(_RESIST, f"{save.who} resists", partial(controller.ask, strip), save.cause))
    for way in timing.fears_due(controller.state)[:1] if "fear" not in controller.put_away else ():
        choices.append(
            MenuItem(controller.key("hazard"), f"fear of {way.who.name}", partial(feature_menus.use, controller, way))
        )
    return choices


def resting(controller: Controller) -> Prompt:
    state = controller.state
    maimed = injuries.waiting_for_a_limb(state)
    if maimed and f"d100 {maimed.name}" not in controller.put_away:
        return menus.limb_menu(controller, maimed)
    if state.outcome:
        tired = [c.name for c in state.combatants.values() if c.side == "pc" and recovery.is_tired(c)]
        calm = [
            MenuItem("c", f"{name} recovers strain", partial(menus.recover, controller, name)) for name in tired[:1]
        ]
        can_loot = state.outcome not in ("lost", "escaped") and the_fallen(state)
        loot = [MenuItem("L", "search the fallen", partial(belongings.loot, controller))] if can_loot else []
        return after_the_end(controller, _owed(controller) + calm + loot)
    if unspent := [roll for roll in pending(controller) if topic(roll) not in controller.put_away]:
        return menu(
            controller, unspent[0], _owed(controller) + [each for each in _due(controller) if each.key == _RESIST]
        )
    if state.active:
        choices = (
            _owed(controller)
            + _due(controller)
            + _upkeep(controller)
            + _granted(controller)
            + vehicle_menus.forced_move(controller, state.combatants[state.active])
            + _falling(controller)
            + _guided(controller)
            + verdict(controller)
        )
        turn = _Turn(controller, state.combatants[state.active], choices)
        turn.topics = ("fear",) if timing.fears_due(state) else ()
        return turn
    if ready := order.candidates(state):
        picker = turn_picker(controller, f"{ready[0].side.upper()} slot: who takes it?", (who.name for who in ready))
        picker.choices = [*_owed(controller), *_due(controller), *verdict(controller), *picker.choices]
        picker.head = list(filter(None, [last_turn(controller)]))
        return picker
    title = (
        "Whoever took this slot has left" if state.slots and state.taker(state.slot) else "Nobody can take this slot"
    )
    return Menu(
        title, [command_item(controller, controller.key("next"), "passes it", order.Next()), *verdict(controller)]
    )


def banner(state: State) -> str:
    return state.active or (f"{state.slots[state.slot].side.upper()} slot" if state.slots else "Get ready")


def for_players(view: View, width: int) -> list[Line]:
    state = view.state
    roll = state.roll
    if roll is None:
        return [[Span("No roll to show.", "muted")]]
    result = Result(roll.success, roll.advantage, roll.triumph, roll.despair)
    head = [
        view.name(roll.who, "bold"),
        Span(
            f": {result}" + "".join(f", {n} {side}" for n, side in ((roll.light, "light"), (roll.dark, "dark")) if n),
            "bold good" if roll.success > 0 else "bold bad",
        ),
    ]
    # The enemy's weapon, and so the price of its critical, is not known here.
    affordable = spend_menu.affordable(state, roll) if roll.open else []
    found = [offer for offer in affordable if offer.word != "crit" or roll.hits]
    buys = ([Span(offer.row.label), Span(f" ({price_tag(offer, roll.left) or 0})", "muted")] for offer in found)
    return [head + ([Span(f" · left: {in_words(roll.left)}", "key")] if roll.left else []), *flow(buys, width, " · ")]
