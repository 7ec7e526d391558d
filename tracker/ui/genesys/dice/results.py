"""Results that are typed from the table's dice: the symbols of a pool, and the d100 of a critical."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Term, sum_in_words
from rules.core.refusal import Refusal
from rules.genesys.combat.spend import Spend
from rules.genesys.dice.faces import POINTS, SYMBOLS, result_in_words
from rules.genesys.dice.notation import read_symbols
from rules.genesys.dice.odds import could_lie_there
from rules.genesys.model.state import Roll
from rules.genesys.turn.rolls import open_roll
from tracker.phones.calls import Call
from tracker.ui.genesys.dice.symbols import chips
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span, key_hint
from tracker.ui.kit.prompt import Prompt

RESULT_KEYS = (*SYMBOLS, *POINTS, *"0123456789-")

_MOST_DRAWN = 14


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
            return line
        if not self.is_impossible(pool):
            return [*line, Span(" "), *chips(read_symbols(self.text)[:_MOST_DRAWN]), Span(f" {meaning}", "good")]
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


class D100(Prompt):
    """A critical roll. `again` is for one that can be paid for more than once."""

    def __init__(
        self, controller: Controller, victim: str, terms: list[Term], command: Callable[[int], Command], again: int = 1
    ) -> None:
        self.controller, self.victim, self.terms, self._most = controller, victim, terms, again
        self._command = command
        self.typed, self.times = "", 1
        controller.calling = self

    def call(self) -> Call:
        """It is put to whoever has bought the critical, or else to whoever suffers it."""
        command = self._command(1)
        roll = open_roll(self.controller.state, command.who) if isinstance(command, Spend) else None

        def enter(_: str, __: str, result: str) -> None:
            self.controller.do(with_result(self._command(self.times), result))
            self.close()

        return Call("A critical roll", [roll.who if roll else self.victim], lambda *_: command, lambda *_: "%", enter)

    def lines(self, width: int, height: int) -> list[Line]:
        terms = [*self.terms, *([("+", 10 * (self.times - 1), "paid again")] if self.times > 1 else [])]
        total = sum(amount if sign == "+" else -amount for sign, amount, _ in terms)
        self.title = f"A critical on {self.victim} · {total:+d}"
        typed = [
            *key_hint("enter", "rolls,"),
            Span(" or type the bare d100: ", "muted"),
            Span(self.typed, "bold"),
            Span(" ", "reverse"),
        ]
        more = key_hint("+", "pays again for +10") if self._most > 1 else []
        modifiers = [Span(f"d100 {sum_in_words(tuple(terms))}", "effect")] if terms else []
        hint = [Span("Where the injury needs a d10 too, type both, as in 97/4.", "muted")]
        return [line for line in (typed, modifiers, more, hint) if line]

    def press(self, key: str) -> bool:
        if key in tuple("0123456789/"):
            self.typed += key
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "+":
            self.times = self.times % self._most + 1
        elif key == "enter":
            self.controller.do(with_result(self._command(self.times), self.typed))
            self.close()
        else:
            return False
        return True
