"""The strip on which a pool is built, and then rolled or typed in."""

from collections.abc import Callable

from rules.core.refusal import Refusal
from rules.genesys.dice import faces
from rules.genesys.dice.notation import read_symbols
from rules.genesys.dice.odds import odds
from rules.genesys.dice.pools import Part, assemble
from rules.genesys.turn.checks import PoolCommand, prepared
from tracker.ui.genesys.symbols import chips, explained
from tracker.ui.genesys.table import Desk
from tracker.ui.kit.lines import Line, Span, flow, joined, key_hint, paragraph, percent
from tracker.ui.kit.prompt import Keys, Prompt

_CHANGES = (
    {die: f"+{die}" for die in faces.NAMES}
    | {die.upper(): f"-{die}" for die in faces.NAMES}
    | {symbol.upper(): f"+{symbol}" for symbol in faces.SYMBOLS}
    | {"P": "<p", "]": "^g", "[": "~g", "}": "^p", "{": "~p"}
)
_OPPOSITES = {
    frozenset((_CHANGES[one], _CHANGES[other])) for one, other in ("yY", "gG", "bB", "rR", "pP", "kK", "[]", "{}")
}
RESULT_KEYS = (*faces.SYMBOLS, *"0123456789-")
DICE_KEYS = (
    ("ygbrpk", "add"),
    ("YGBRPK", "remove"),
    ("] [", "upgrade, downgrade ability"),
    ("} {", "upgrade, downgrade difficulty"),
    ("SATFHD", "automatic symbol"),
    ("o", "story point for it"),
    ("O", "story point against it"),
    ("'", "secret"),
    ("satfhd", "type success, advantage, triumph, failure, threat, despair"),
    ("-", "type a blank result"),
)


def figures(*pairs: tuple[str, str]) -> list[Line]:
    return [[Span(f"{label} ", "muted"), Span(value, "bold")] for label, value in pairs]


def typed_line(typed: str) -> Line:
    if not typed:
        return [*key_hint("enter", "rolls,"), Span(" or type the dice: ", "muted"), Span(" ", "reverse")]
    try:
        meaning = str(faces.cancel(read_symbols(typed)))
    except Refusal:
        meaning = "…"
    return [Span(f"={typed}", "bold"), Span(" ", "reverse"), Span(f" {meaning}", "good")]


class RollPrompt(Prompt):
    """All that it shows comes from reading its own line, so what is rolled is what was shown."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.changes: list[str] = []
        self.story: set[str] = set()
        self.typed, self.secret = "", False

    def head(self) -> str:
        """The line, up to the GM's changes."""
        raise NotImplementedError

    def line(self, result: bool = True) -> str:
        words = [self.head(), *self.changes]
        if self.story:
            words.append(f"story={'both' if len(self.story) > 1 else min(self.story)}")
        if self.secret:
            words.append("secret")
        if self.typed and result:
            words.append(f"={self.typed}")
        return " ".join(words)

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        """The pool's parts, the odds, and what else to say beside the result."""
        command = self.desk.command(self.line(result=False), PoolCommand)
        parts = command.parts(prepared(self.desk.game, self.desk.state, command).state)
        found = odds(*assemble(parts))
        shown = (("success", found.success), ("triumph", found.triumph), ("despair", found.despair))
        return (
            parts,
            figures(*((label, percent(float(chance))) for label, chance in shown if chance or label == "success")),
            [],
        )

    def lines(self, width: int, height: int) -> list[Line]:
        try:
            parts, chances, remark = self.preview()
            whole = "".join(assemble(parts))
        except Refusal as refusal:
            return paragraph(refusal.why, width, "bad")
        sources = flow([[*chips(whole), Span(" =" if whole else "no dice", "muted")], *explained(parts)], width, "  ")
        foot = [*flow(chances, width)[: max(1, height - 1 - len(sources))], joined([typed_line(self.typed), remark])]
        foot = foot[-max(1, height - min(2, len(sources))) :]
        sources = sources[: height - len(foot)]
        return [*sources, *[[]] * (height - len(foot) - len(sources)), *foot]

    def hints(self) -> Keys:
        return DICE_KEYS

    def submit(self) -> None:
        self.desk.do(self.line())

    def press(self, key: str) -> bool:
        if key in RESULT_KEYS:
            self.typed += key
        elif change := _CHANGES.get(key):
            undone = next((old for old in self.changes if frozenset((old, change)) in _OPPOSITES), None)
            self.changes.remove(undone) if undone else self.changes.append(change)
        elif key in ("o", "O"):
            self.story ^= {"own" if key == "o" else "foe"}
        elif key == "'":
            self.secret = not self.secret
        elif key == "backspace":
            self.typed, self.changes = self.typed[:-1], self.changes if self.typed else self.changes[:-1]
        elif key == "enter":
            self.submit()
            self.close()
        else:
            return key == "="
        return True


class PlainCheck(RollPrompt):
    def __init__(self, desk: Desk, title: str, head: str) -> None:
        super().__init__(desk)
        self.title, self._head = title, head

    def head(self) -> str:
        return self._head


class Treatment(PlainCheck):
    """A Medicine check, which is harder with no kit."""

    def __init__(self, desk: Desk, title: str, head: str) -> None:
        super().__init__(desk, title, head)
        self.kit = True

    def head(self) -> str:
        return self._head + (" nokit" if not self.kit else "")

    def hints(self) -> Keys:
        return [("x", "no kit"), *DICE_KEYS]

    def press(self, key: str) -> bool:
        self.kit ^= key == "x"
        return key == "x" or super().press(key)


class D100(Prompt):
    """A critical roll. `again` is for one that can be paid for more than once."""

    def __init__(self, desk: Desk, title: str, line: Callable[[int], str], again: int = 1) -> None:
        self.desk, self.title, self._line, self._most = desk, title, line, again
        self.typed, self.times = "", 1

    def lines(self, width: int, height: int) -> list[Line]:
        typed = [
            *key_hint("enter", "rolls,"),
            Span(" or type the bare d100: ", "muted"),
            Span(self.typed, "bold"),
            Span(" ", "reverse"),
        ]
        more = key_hint("+", f"pays again for +10 (now +{10 * (self.times - 1)})") if self._most > 1 else []
        return [typed, more, [Span("Where the injury needs a d10 too, type both, as in 97/4.", "muted")]]

    def press(self, key: str) -> bool:
        if key in tuple("0123456789/"):
            self.typed += key
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "+":
            self.times = self.times % self._most + 1
        elif key == "enter":
            self.desk.do(self._line(self.times) + (f" ={self.typed}" if self.typed else ""))
            self.close()
        else:
            return False
        return True
