"""A result that is being typed from the table's dice."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.genesys.dice.faces import POINTS, SYMBOLS, result_in_words
from rules.genesys.dice.notation import read_symbols
from rules.genesys.dice.odds import could_lie_there
from rules.genesys.model.state import Roll
from tracker.ui.kit.lines import Line, Span

RESULT_KEYS = (*SYMBOLS, *POINTS, *"0123456789-")


class TypedResult:
    def __init__(self, text: str = "") -> None:
        self.text = text
        # The text at which Enter was last pressed in vain.
        self._doubted = ""

    def press(self, key: str) -> bool:
        if key in RESULT_KEYS:
            self.text += key
        elif key == "backspace" and self.text:
            self.text = self.text[:-1]
        else:
            return False
        return True

    def is_impossible(self, pool: str) -> bool:
        return bool(self.text) and is_impossible(self.text, pool)

    def confirmed(self, pool: str) -> bool:
        """For Enter. A result that the pool cannot show is taken only the second time."""
        if not self.is_impossible(pool) or self._doubted == self.text:
            return True
        self._doubted = self.text
        return False

    def line(self, pool: str) -> Line:
        """What was typed, and how it is understood."""
        line = [Span(f"={self.text}", "bold"), Span(" ", "reverse")]
        try:
            meaning = result_in_words(read_symbols(self.text), pool)
        except Refusal:
            return [*line, Span(" …", "muted")]
        if not self.is_impossible(pool):
            return [*line, Span(f" {meaning}", "good")]
        if self._doubted == self.text:
            return [*line, Span(" Not possible. Enter again takes it.", "alarm")]
        return [*line, Span(f" These dice cannot show {meaning}.", "bold bad")]


def is_impossible(text: str, pool: str) -> bool:
    try:
        return not could_lie_there(pool, read_symbols(text))
    except Refusal:
        return False


def leading_card(text: str) -> str:
    """The number that a typed result begins with, if it cannot be meant as a count: `7` or `7ssa`, and never `7s`."""
    rest = text.lstrip("0123456789")
    number = text.removesuffix(rest)
    is_counted_throughout = any(letter.isdecimal() for letter in rest)
    is_spelled_out = rest[:1] in ("", "-") or (rest[:1] == rest[1:2] and not is_counted_throughout)
    return number if is_spelled_out else ""


def topic(roll: Roll) -> str:
    return f"check {roll.who}"


def with_result(command: Command, typed: str) -> Command:
    """Return the command with what lay on the table. With nothing typed, its dice are rolled."""
    if extras := getattr(command, "extras", None):
        return replace(command, extras=replace(extras, result=typed or None))
    return replace(command, result=typed or None)
