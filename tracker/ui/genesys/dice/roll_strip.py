"""The strip on which a pool is built, and then rolled or typed in."""

from functools import partial

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.refusal import Refusal
from rules.genesys.combat.recovery import Medicine
from rules.genesys.dice import faces
from rules.genesys.dice.odds import force_points, odds_of
from rules.genesys.dice.pools import Part, assemble
from rules.genesys.model.situation import Situation
from rules.genesys.turn.checks import PoolCommand, prepared
from rules.genesys.turn.feature_use import FeatureUse
from rules.genesys.turn.rolls import Extras
from rules.genesys.vehicles.actions import CrewAction
from tracker.ui.genesys.dice.results import TypedResult, leading_card, with_result
from tracker.ui.genesys.dice.symbols import chips, dice_keys, explained
from tracker.ui.genesys.dice.used_features import Usings
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.lines import Line, Span, flow, key_hint, paragraph, percent, wrap
from tracker.ui.kit.prompt import Keys, Prompt

_CHANGES = (
    {die: f"+{die}" for die in faces.NAMES}
    | {die.upper(): f"-{die}" for die in faces.NAMES}
    | {symbol.upper(): f"+{symbol}" for symbol in faces.SYMBOLS}
    | {"*": "+w", "P": "<p", "]": "^g", "[": "~g", "}": "^p", "{": "~p"}
)
_OPPOSITES = {
    frozenset((_CHANGES[one], _CHANGES[other])) for one, other in ("yY", "gG", "bB", "rR", "pP", "kK", "wW", "[]", "{}")
}
DICE_KEYS = (
    ("ygbrpk", "add"),
    ("YGBRPK", "remove"),
    ("] [", "upgrade, downgrade ability"),
    ("} {", "upgrade, downgrade difficulty"),
    ("*", "a Force die; type its points as l light and n dark"),
    ("SATFHD", "automatic symbol"),
    ("o", "story point for it"),
    ("O", "story point against it"),
    ("'", "secret"),
    ("/", "switch a talent off for it"),
    ("satfhd", "type success, advantage, triumph, failure, threat, despair"),
    ("-", "type a blank result"),
)


def figures(*pairs: tuple[str, str]) -> list[Line]:
    return [[Span(f"{label} ", "muted"), Span(value, "bold")] for label, value in pairs]


def force_figures(pool: str) -> list[Line]:
    """The chance of at least one point of each side."""
    chances = force_points(pool.count("w")).items() if "w" in pool else ()
    some = [sum(chance for points, chance in chances if points[side]) for side in (0, 1)]
    return figures(
        *((name, percent(float(chance))) for name, chance in zip(faces.POINTS.values(), some, strict=True) if chance)
    )


class RollPrompt(Prompt):
    """All that it shows comes from the command that it will play, so what is rolled is what was shown."""

    targets_keys = "vVX"

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.changes: list[str] = []
        self.story: set[str] = set()
        self.typed, self.secret, self.usings = TypedResult(), False, Usings()
        # After = or a card, a number is a count whatever else it could be.
        self._is_result = False
        # While a step is corrected: the result that it was typed with, which stands until another is.
        self.before = ""

    def fill(self, extras: Extras) -> None:
        """As an earlier line had it."""
        self.changes, self.secret = extras.dice.split(), extras.secret
        self.story = {"own", "foe"} if extras.story == "both" else set(extras.story.split())
        self.before = extras.result or ""
        self.usings.fill(extras)

    def takes_card(self, name: str) -> bool:
        """Whether a card's number can pick someone here, as a click on the card does."""
        return False

    def pool(self) -> str:
        return assemble(self.preview()[0])[0]

    def _card_typed(self) -> tuple[str, str]:
        """The number at the front of what is typed, if it is a card's, and that card's name."""
        number = leading_card(self.typed.text) if self.typed.text[:1].isdecimal() and not self._is_result else ""
        name = self.controller.card(number)
        return (number, name) if name and self.takes_card(name) else ("", "")

    def take_card(self) -> None:
        number, name = self._card_typed()
        if name:
            self.typed.text, self._is_result = self.typed.text.removeprefix(number), True
            self.point(name)

    def _typed_line(self, pool: str) -> Line:
        if name := self._card_typed()[1]:
            return [Span(self.typed.text, "bold"), Span(" ", "reverse"), Span(f" card of {name}, or a count", "good")]
        if self.typed.text:
            return self.typed.line(pool)
        rolls = f"keeps {self.before or 'the dice'}," if self.controller.amending else "rolls,"
        return [*key_hint("enter", rolls), Span(" or type the dice, as in ssa: ", "muted"), Span(" ", "reverse")]

    def head(self) -> PoolCommand:
        """Return the command without the GM's changes to its pool."""
        raise NotImplementedError

    def situation(self) -> Situation:
        """Of the check as it would be with no feature used on it."""
        command = self.head()
        return command.situation(prepared(self.controller.game, self.controller.state, command).state)

    def features(self) -> dict[str, FeatureUse]:
        """Those that could be used on it, by their keys."""
        if not any(who.features for who in self.controller.state.combatants.values()):
            return {}
        try:
            return self.usings.keyed(self.situation(), self.targets_keys)
        except Refusal:
            return {}

    def extras(self) -> Extras:
        if self.usings.used:
            self.usings.keep_only(self.features().values())
        story = "both" if len(self.story) > 1 else "".join(self.story)
        return self.usings.added_to(Extras(" ".join(self.changes), story, self.secret))

    def command(self) -> PoolCommand:
        """Return the command with the GM's changes, and with the result if one is typed."""
        return replace(self.head(), extras=replace(self.extras(), result=self.typed.text or self.before or None))

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        """The pool's parts, the odds, and what else to say beside the result."""
        command = replace(self.head(), extras=self.extras())
        parts = command.parts(prepared(self.controller.game, self.controller.state, command).state)
        found = odds_of(parts)
        shown = (("success", found.success), ("triumph", found.triumph), ("despair", found.despair))
        if set(assemble(parts)[0]) == {"w"}:
            return parts, [], []
        return (
            parts,
            figures(*((label, percent(float(chance))) for label, chance in shown if chance or label == "success")),
            [],
        )

    def choice_lines(self, width: int) -> list[Line]:
        """Return what can be added here, such as a spell's effects. It stands between the pool and the odds."""
        return []

    def rows_wanted(self, width: int) -> int:
        return len(self.choice_lines(width)) + 3

    def lines(self, width: int, height: int) -> list[Line]:
        middle = self.choice_lines(width)[: max(1, height - 3)]
        try:
            parts, chances, remark = self.preview()
            pool, automatic = assemble(parts)
            typed, whole = self._typed_line(pool), pool + automatic
        except Refusal as refusal:
            return [*middle, *paragraph(refusal.why, width, "bad")]
        sources = flow([[*chips(whole), Span(" =" if whole else "no dice", "muted")], *explained(parts)], width, "  ")
        chances += [*force_figures(pool), *(self.usings.hint(key, way) for key, way in self.features().items())]
        height -= len(middle)
        last = [line for part in flow([typed, remark], width)[::-1] for line in wrap(part, width)]
        foot = [*flow(chances, width)[: max(1, height - len(last) - len(sources))], *last]
        foot = foot[-min(height, max(len(last), height - min(1 if middle else 2, len(sources)))) :]
        sources = sources[: height - len(foot)]
        gap: list[Line] = [[]] * (height - len(foot) - len(sources))
        if len(gap) > 1:
            gap[-1] = [*dice_keys(), Span("add a die, and capitals remove one", "muted")]
        return [*sources, *middle, *foot[: -len(last)], *gap, *foot[-len(last) :]]

    def hints(self) -> Keys:
        return DICE_KEYS

    def submit(self) -> None:
        self.controller.do(self.command())

    def press(self, key: str) -> bool:
        if self.typed.press(key):
            if not self.typed.text.isdecimal():
                self.take_card()
            return True
        self.take_card()
        if change := _CHANGES.get(key):
            undone = next((old for old in self.changes if frozenset((old, change)) in _OPPOSITES), None)
            if undone:
                self.changes.remove(undone)
            else:
                self.changes.append(change)
        elif key in ("o", "O"):
            self.story ^= {"own" if key == "o" else "foe"}
        elif way := self.features().get(key):
            self.usings.cycle(way)
        elif key == "/":
            self.controller.ask(self.usings.switching(self.situation(), partial(self.controller.ask, self)))
        elif key == "'":
            self.secret = not self.secret
        elif key == "backspace":
            self.changes = self.changes[:-1]
        elif key == "enter":
            if not self.typed.text or self.typed.confirmed(self.pool()):
                self.submit()
                self.close()
                self.then()
        elif key == "=":
            self._is_result = True
        else:
            return key == " "
        return True


class PlainCheck(RollPrompt):
    def __init__(self, controller: Controller, title: str, check: PoolCommand) -> None:
        super().__init__(controller)
        self.title, self.check = title, check

    def head(self) -> PoolCommand:
        return self.check

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        parts, chances, remark = super().preview()
        problems = list(self.check.problems(self.controller.state)) if isinstance(self.check, CrewAction) else []
        return parts, chances, [Span(f"{problems[0]} ! allows it.", "bad")] if problems else remark


class Treatment(PlainCheck):
    """A Medicine check, which is harder with no kit."""

    check: Medicine

    def hints(self) -> Keys:
        return [("x", "no kit"), *DICE_KEYS]

    def press(self, key: str) -> bool:
        if key == "x":
            self.check = replace(self.check, kit=not self.check.kit)
        return key == "x" or super().press(key)


class FixedRoll(Prompt):
    """A pool that cannot be changed, rolled or typed."""

    def __init__(self, controller: Controller, title: str, command: Command, pool: str) -> None:
        self.controller, self.title, self.command, self._pool = controller, title, command, pool
        self.typed = TypedResult()

    def lines(self, width: int, height: int) -> list[Line]:
        empty = [*key_hint("enter", "rolls,"), Span(" or type the dice: ", "muted"), Span(" ", "reverse")]
        return [chips(self._pool), self.typed.line(self._pool) if self.typed.text else empty]

    def press(self, key: str) -> bool:
        if key != "enter":
            return self.typed.press(key)
        if self.typed.confirmed(self._pool):
            self.controller.do(with_result(self.command, self.typed.text))
            self.close()
        return True
