"""A moment of a fight as the TV's page draws it. It shows all that it is given, which is the players' projection.

A frame is made from the steps alone and remembers nothing, so it is right after an undo too.
"""

from collections import Counter
from itertools import groupby

from rules.core.facts import Rolled
from rules.core.game import Json
from tracker.fight.encounter import Encounter
from tracker.phones.page_json import WAITING, banner_of
from tracker.phones.phone_ui import PhoneUI, phone_ui_of
from tracker.views.log_blocks import Block, begins_a_turn, blocks_of, lines_of, result_of

BLANK: Json = {key: WAITING[key] for key in ("name", "round", "banner", "order", "board", "ranges")} | {
    **dict.fromkeys(("active", "roll", "move", "shot")),
    **{key: [] for key in ("people", "chase", "said", "buys", "area", "focus")},
    "points": "",
}
_MOST_SAID, _MOST_STEPS_BACK = 12, 30


def _has_news(seen: Encounter, step: int) -> bool:
    return any(not begins_a_turn([fact]) for fact in seen.step_at(step).facts)


def _latest_turn(seen: Encounter) -> tuple[list[int], int]:
    """Return the steps of the last turn in which something was seen to happen, and how many turns have begun since.

    A hidden foe's turn has no mark in the log, so the turns are told apart by whose they are.
    """

    def turn_of(step: int) -> tuple[int, str | None]:
        before = seen.state_at(step - 1)
        return before.round, before.active

    steps = [step for step in range(seen.step, max(1, seen.step - _MOST_STEPS_BACK), -1) if turn_of(step)[0]]
    begun = 0
    for _, run in groupby(steps, turn_of):
        of_a_turn = list(run)[::-1]
        if any(_has_news(seen, step) for step in of_a_turn):
            return of_a_turn, begun
        begun += bool(seen.state_at(of_a_turn[-1]).active)
    return [], begun


def _thrown(phone_ui: PhoneUI, roll: Rolled, is_the_partys: bool) -> Json:
    """`others` is what the dice that are not drawn have come to, so that the picture adds up."""

    def named(symbols: str) -> list[list[object]]:
        return [[phone_ui.symbols[letter], count] for letter, count in Counter(symbols).items()]

    dice, left = roll.dice_thrown(), roll.symbols()
    faces = [face for _, face in dice if face is not None]
    return {
        "title": roll.what(),
        "summary": result_of(roll),
        "dice": [[die, None if face is None else [phone_ui.symbols[each] for each in face]] for die, face in dice],
        "others": named(phone_ui.difference(left, "".join(faces)) if faces else ""),
        "net": named(left),
        "is_good_news": (roll.margin() > 0 or bool(set(left) & set("ln"))) == is_the_partys,
    }


def _said(seen: Encounter, blocks: list[Block]) -> list[tuple[str, str]]:
    lines = [line for block in blocks if not begins_a_turn(block.facts) for line in lines_of(seen, block)]
    left_out = len(lines) - _MOST_SAID + 1
    return lines if left_out <= 1 else [*lines[: _MOST_SAID - 1], (f"and {left_out} more", "note")]


def _traces(seen: Encounter, steps: list[int], action: Block | None) -> Json:
    """Return the turn's last move, and the line and the area of its attack. The camera follows whichever is later."""
    phone_ui, traces = phone_ui_of(seen.game), dict[str, list[str]]()
    for step in steps:
        before = seen.state_at(step - 1)
        was, now = phone_ui.places(before), phone_ui.places(seen.state_at(step))
        for name in [name for name in now if was.get(name, now[name]) != now[name]]:
            traces["move"] = traces["focus"] = [was[name], now[name]]
        if action and action.roll and step == action.first_step:
            roll, known = action.roll, was | now
            ends = [known.get(roll.who, ""), roll.place or known.get("".join(roll.targets[:1]), "")]
            traces["area"] = phone_ui.area(before, roll)
            if ends[1]:
                traces["focus"] = [*filter(None, ends), *traces["area"]]
            if all(ends) and roll.thing != "C4":
                traces["shot"] = ends
    return dict(traces)


def _news(seen: Encounter) -> Json:
    steps, turns_since = _latest_turn(seen)
    blocks = blocks_of(seen, steps[0], steps[-1]) if steps else []
    last_roll = max((at for at, block in enumerate(blocks) if block.roll), default=0)
    action = blocks[last_roll] if blocks and blocks[last_roll].roll else None
    news: Json = {"said": _said(seen, blocks[last_roll:])}
    if action and action.roll:
        roller = seen.state.combatants.get(action.roll.who)
        is_the_partys = roller is not None and roller.side == seen.game.party
        news["roll"] = _thrown(phone_ui_of(seen.game), action.roll, is_the_partys)
    return news | (_traces(seen, steps, action) if turns_since < 2 else {})


def frame_of(seen: Encounter) -> Json:
    state, phone_ui = seen.state, phone_ui_of(seen.game)
    return (
        BLANK
        | {"name": seen.name, "round": state.round, "active": state.active, "banner": banner_of(seen)}
        | {"order": phone_ui.order(state), "board": phone_ui.board(state), "ranges": phone_ui.ranges(state, "")}
        | _news(seen)
        | phone_ui.for_the_room(state)
    )
