"""What the strip shows while nothing is being asked: the next thing that the table needs."""

from functools import partial

from rules.core.names import listed
from rules.genesys.combat import injuries, offers, recovery
from rules.genesys.combat.saves import Resist
from rules.genesys.dice.faces import Result
from rules.genesys.features import openings
from rules.genesys.magic.building import is_a_caster
from rules.genesys.magic.casting import to_keep_up
from rules.genesys.model.crews import carrier
from rules.genesys.model.effects import time_left
from rules.genesys.model.state import Combatant, State
from rules.genesys.turn import economy, order
from tracker.ui.board.actions import after_the_end
from tracker.ui.board.asking import line_item, turn_picker, verdict
from tracker.ui.board.log import happened
from tracker.ui.genesys import driving, feature_cards, featuring, menus, spending
from tracker.ui.genesys.cards import weapon_line
from tracker.ui.genesys.panes import PRICES, what_is_left
from tracker.ui.genesys.results import topic
from tracker.ui.genesys.rolling import PlainCheck
from tracker.ui.genesys.symbols import in_words
from tracker.ui.genesys.table import Desk, View
from tracker.ui.kit.lines import Line, Span, fit, flow, joined, key_hint
from tracker.ui.kit.prompt import Ask, Menu, MenuItem, Prompt

_RESIST = "%"


def _reminder(who: Combatant) -> Line:
    """What applies to them now."""
    parts = []
    for effect in who.effects:
        about = ", ".join(
            filter(
                None,
                [effect.text or " ".join(modifier.dice for modifier in effect.modifiers).strip(), time_left(effect)],
            )
        )
        parts.append([Span(effect.condition or effect.name, "effect"), Span(f" ({about})" if about else "", "muted")])
    return joined(parts, ", ")


class _Turn(Menu):
    def __init__(self, desk: Desk, who: Combatant, choices: list[MenuItem]) -> None:
        left = what_is_left(desk.state, who)
        super().__init__(f"{who.name}'s turn · {' and '.join(left) or 'nothing'} left", choices)
        self.desk, self.who, self.done = desk, who, not left or desk.state.turn.action

    def lines(self, width: int, height: int) -> list[Line]:
        state = self.desk.state
        owners = [carrier(state, self.who), self.who] if self.who.aboard else [self.who]
        said = joined([happened(self.desk), _reminder(self.who)], " · ")
        hint = [Span(self.desk.key("next"), "key"), Span(" ends the turn.", "muted")]
        rest = (
            [hint]
            if self.done
            else [weapon_line(state.setting, owner, weapon) for owner in owners for weapon in owner.weapons]
        )
        can = [] if self.done else feature_cards.reminder(self.desk.state, self.who, self.desk.key("features"))
        if not self.done and is_a_caster(self.desk.state.setting, self.who):
            can = joined([key_hint(self.desk.key("cast"), "cast"), can])
        if not self.done and self.who.aboard:
            can = joined([key_hint(self.desk.key("vehicle"), self.who.aboard), can])
        self.head = [*filter(None, [said, can and fit(can, width)]), *(fit(line, width) for line in rest)]
        return super().lines(width, height)


def _owed(desk: Desk) -> list[MenuItem]:
    owed = next((who for who in desk.state.combatants.values() if who.owed), None)
    return [MenuItem(desk.key("crit"), f"roll {owed.name}'s critical", partial(menus.critical, desk))] if owed else []


def _guided(desk: Desk) -> list[MenuItem]:
    """In the round's last turn, `next` would roll a guided shot."""
    state = desk.state
    if not state.guided or any(order.ready(state, slot.side) for slot in state.slots[state.slot + 1 :]):
        return []
    ask = Ask("The guided shot", "Its result, as in ssa. This ends the turn.", lambda text: desk.do(f"next ={text}"))
    return [MenuItem("G", "type the guided shot's dice", partial(desk.ask, ask))]


def _falling(desk: Desk) -> list[MenuItem]:
    """Whoever's turn it is may have fallen with no roll to answer."""
    who = desk.state.combatants[desk.state.active or ""]
    ways = [way for way in openings.open_to(desk.state, who) if way.use.at == "falling"]
    return [MenuItem("I", way.name, partial(featuring.use, desk, way), way.price()) for way in ways[:1]]


def _upkeep(desk: Desk) -> list[MenuItem]:
    who = desk.state.combatants[desk.state.active or ""]
    spells = to_keep_up(desk.state, who.name)
    options = [each for each in desk.options(who.name) if each.id == "concentrate"] if spells else []
    label, price = f"keep {listed(spells, 'and')} up?", PRICES.get(economy.maneuver_price(desk.state, who))
    return [line_item(desk, "k", label, each.line, f"a maneuver, {price}") for each in options if not each.blocked]


def _due(desk: Desk) -> list[MenuItem]:
    """Checks that someone owes, and the fear that someone who has come into sight or reach calls for."""
    choices = []
    for save in desk.state.saves[:1]:
        strip = PlainCheck(desk, f"{save.who} resists: {save.cause}", Resist(save=save))
        choices.append(MenuItem(_RESIST, f"{save.who} resists", partial(desk.ask, strip), save.cause))
    for way in openings.fears_due(desk.state)[:1] if "fear" not in desk.put_away else ():
        choices.append(MenuItem(desk.key("hazard"), f"fear of {way.who.name}", partial(featuring.use, desk, way)))
    return choices


def resting(desk: Desk) -> Prompt:
    state = desk.state
    maimed = injuries.waiting_for_a_limb(state)
    if maimed and f"d100 {maimed.name}" not in desk.put_away:
        return menus.limb_menu(desk, maimed)
    if state.outcome:
        tired = [c.name for c in state.combatants.values() if c.side == "pc" and recovery.is_tired(c)]
        calm = [MenuItem("c", f"{name} recovers strain", partial(menus.recover, desk, name)) for name in tired[:1]]
        return after_the_end(desk, _owed(desk) + calm)
    if pending := [roll for roll in spending.pending(desk) if topic(roll) not in desk.put_away]:
        return spending.menu(desk, pending[0], _owed(desk) + [each for each in _due(desk) if each.key == _RESIST])
    if state.active:
        choices = (
            _owed(desk)
            + _due(desk)
            + _upkeep(desk)
            + driving.forced_move(desk, state.combatants[state.active])
            + _falling(desk)
            + _guided(desk)
            + verdict(desk)
        )
        turn = _Turn(desk, state.combatants[state.active], choices)
        turn.topics = ("fear",) if openings.fears_due(state) else ()
        return turn
    if ready := order.candidates(state):
        picker = turn_picker(desk, f"{ready[0].side.upper()} slot: who takes it?", (who.name for who in ready))
        picker.choices = [*_owed(desk), *_due(desk), *verdict(desk), *picker.choices]
        return picker
    title = (
        "Whoever took this slot has left" if state.slots and state.taker(state.slot) else "Nobody can take this slot"
    )
    return Menu(title, [line_item(desk, desk.key("next"), "passes it", "next"), *verdict(desk)])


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
    affordable = offers.affordable(state, roll) if roll.open else []
    found = [offer for offer in affordable if offer.word != "crit" or roll.hits]
    buys = (
        [Span(offer.row.label), Span(f" ({spending.price_tag(offer, roll.left) or 0})", "muted")] for offer in found
    )
    return [head + ([Span(f" · left: {in_words(roll.left)}", "key")] if roll.left else []), *flow(buys, width, " · ")]
