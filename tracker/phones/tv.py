"""A moment of a fight as the TV's page draws it. It shows all that it is given, which is the players' projection."""

from collections import Counter

from rules.core.facts import Fact, Harmed, Rolled
from rules.core.game import Json
from tracker.fight.encounter import Encounter
from tracker.phones.page_json import WAITING, banner_of
from tracker.phones.phone_ui import phone_ui_of
from tracker.views.log_blocks import Block, last_action

BLANK: Json = {key: WAITING[key] for key in ("name", "round", "banner", "order", "board")} | {
    **dict.fromkeys(("active", "roll", "move", "shot")),
    **{key: [] for key in ("people", "chase", "said", "buys")},
    "points": "",
}
_WEIGHTY = ("critical", "fall", "death")
_MOST_SAID, _MOST_STEPS_BACK = 5, 12


def _since(seen: Encounter, action: Block | None) -> tuple[list[Fact], int]:
    """All since the last roll, or with none since the round began; and how many of those came in the roll's turn."""
    told: list[Fact] = []
    ends = []
    for number in range(action.first_step if action else max(1, seen.step - _MOST_STEPS_BACK), seen.step + 1):
        for fact in seen.step_at(number).facts:
            if fact.tone() == "round" and not action:
                told = []
            elif fact.tone() in ("turn", "round"):
                ends += [len(told)] * bool(action and number > action.first_step)
            elif not (action and fact is action.roll):
                told.append(fact)
    return told if seen.state.round else [], min(ends, default=len(told))


def _said(told: list[Fact]) -> list[list[str]]:
    """Of much, the harm and then the latest. What happened several times is said once, with its count."""
    times, once = Counter(fact.words() for fact in told), list({fact.words(): fact for fact in told}.values())
    kept = sorted(once, key=lambda fact: fact.tone() in _WEIGHTY or isinstance(fact, Harmed))[-_MOST_SAID:]
    counted = {text: f"{text} ×{count}" if count > 1 else text for text, count in times.items()}
    return [[counted[fact.words()], fact.tone()] for fact in once if fact in kept]


def _thrown(roll: Rolled, names: dict[str, str], is_the_partys: bool) -> Json:
    left = Counter(roll.symbols())
    return {
        "title": roll.what(),
        "summary": roll.summary(),
        "dice": [[die, None if face is None else [names[each] for each in face]] for die, face in roll.dice_thrown()],
        "net": [[names[letter], count] for letter, count in left.items()],
        "is_good_news": (roll.margin() > 0 or bool(left.keys() & set("ln"))) == is_the_partys,
    }


def _places(board: Json | None) -> dict[str, str]:
    tokens = board["tokens"] if board else {}
    return {token["name"]: tile for tile, token in tokens.items() if not token["remembered"]}


class Frames:
    """It is given a fight's moments in order, and so knows who has just moved, and from where a shot came."""

    def __init__(self) -> None:
        self._fight, self._places = "", dict[str, str]()
        self._move: list[str] | None = None
        self._shot: list[str] | None = None
        self._roll: object = None
        # Whose turn it was as the last roll was first seen, and how many facts had followed it while that lasted.
        self._its_turn: str | None = None
        self._its_facts = 0

    def _follow(self, seen: Encounter, places: dict[str, str], action: Block | None) -> None:
        if seen.name != self._fight or not seen.state.round:
            self._fight, self._places, self._move, self._shot, self._roll = seen.name, places, None, None, None
        moves = [[self._places[name], tile] for name, tile in places.items() if self._places.get(name, tile) != tile]
        self._move = moves[-1] if moves else self._move
        roll = action and action.roll
        if roll != self._roll:
            known = self._places | places
            ends = [known.get(roll.who, ""), roll.place or known.get("".join(roll.targets[:1]), "")] if roll else [""]
            self._roll, self._shot = roll, ends if all(ends) else None
            self._its_turn, self._its_facts = seen.state.active, -1
        self._places = places

    def _news(self, seen: Encounter, action: Block | None) -> Json:
        """What happens in a later turn with no roll in sight must not seem to have come of the last roll."""
        (told, in_its_turn), state = _since(seen, action), seen.state
        if self._its_facts < 0 or (state.active and state.active == self._its_turn):
            self._its_facts = in_its_turn
        if action is None or action.roll is None or len(told) > self._its_facts:
            return {"said": _said(told[self._its_facts if action else 0 :])}
        roller = state.combatants.get(action.roll.who)
        is_the_partys = roller is not None and roller.side == seen.game.party
        return {"roll": _thrown(action.roll, phone_ui_of(seen.game).symbols, is_the_partys), "said": _said(told)}

    def of(self, seen: Encounter) -> Json:
        state, phone_ui, action = seen.state, phone_ui_of(seen.game), last_action(seen)
        board = phone_ui.board(state)
        self._follow(seen, _places(board), action)
        return (
            BLANK
            | {"name": seen.name, "round": state.round, "active": state.active, "banner": banner_of(seen)}
            | {"order": phone_ui.order(state), "board": board, "move": self._move, "shot": self._shot}
            | self._news(seen, action)
            | phone_ui.for_the_room(state)
        )
