"""The prompt for a critical roll."""

from collections.abc import Callable

from rules.core.draft import Command
from rules.core.facts import Term, sum_in_words
from tracker.ui.genesys.dice.results import with_result
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span, key_hint
from tracker.ui.kit.prompt import Prompt


class D100(Prompt):
    """A critical roll. `again` is for one that can be paid for more than once."""

    def __init__(
        self, controller: Controller, victim: str, terms: list[Term], command: Callable[[int], Command], again: int = 1
    ) -> None:
        self.controller, self.victim, self.terms, self._most = controller, victim, terms, again
        self._command = command
        self.typed, self.times = "", 1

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
