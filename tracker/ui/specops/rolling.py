"""The part of a strip on which action dice are shown, and then rolled or typed in."""

from collections.abc import Sequence
from fractions import Fraction

from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.specops.turn import dice
from rules.specops.turn.dice import Part
from tracker.ui.kit.lines import Line, Span, joined, key_hint, paragraph, percent
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.ui.specops.table import Desk

DICE_KEYS = (("+ -", "dice"), ("0-9", "type stars"), ("m k", "moon, skull"))


def chips(pool: str) -> Line:
    return [Span(counted(int(pool[:-1]), "die", "dice") if pool[:-1].isdecimal() else pool, "chip-black")]


def chances_line(labels: Sequence[str], chances: Sequence[Fraction]) -> Line:
    pairs = zip(labels, chances, strict=True)
    return joined([Span(f"{label} ", "muted"), Span(percent(float(chance)), "bold")] for label, chance in pairs)


class RollPrompt(Prompt):
    """`takes_dice` is false for rolls whose line has no place for the GM's extra dice."""

    takes_dice = True

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.typed, self.extra = "", 0

    def head(self) -> str:
        raise NotImplementedError

    def line(self, result: bool = True) -> str:
        return (
            self.head()
            + (f" {self.extra:+d}" if self.extra else "")
            + (f" ={self.typed}" if self.typed and result else "")
        )

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        """The pool's parts, more lines about it, and the rules that stand in its way."""
        raise NotImplementedError

    def star_chances(self, parts: list[Part]) -> Line:
        chances = [
            *dice.star_chances(dice.pool(parts, self.desk.state.house), self.desk.state.house),
            *[Fraction(0)] * 3,
        ]
        return chances_line(("no star", "1", "2", "3+"), [*chances[:3], sum(chances[3:], Fraction(0))])

    def lines(self, width: int, height: int) -> list[Line]:
        try:
            parts, about, problems = self.preview()
            pool = [*chips(f"{dice.pool(parts, self.desk.state.house)}d"), Span(f" {dice.sources(parts)}", "muted")]
        except Refusal as refusal:
            return paragraph(refusal.why, width, "bad")
        typed = (
            [*key_hint("enter", "rolls,"), Span(" or type stars: ", "muted")]
            if not self.typed
            else [Span(f"={self.typed}", "bold")]
        )
        foot = [*typed, Span(" ", "reverse"), Span(f" {''.join(problems[:1])}", "bad")]
        lines = [pool, *about][: height - 1]
        return [*lines, *[[]] * (height - 1 - len(lines)), foot]

    def hints(self) -> Keys:
        return DICE_KEYS if self.takes_dice else DICE_KEYS[1:]

    def press(self, key: str) -> bool:
        if key in tuple("0123456789mk"):
            self.typed += key
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key in ("+", "-") and self.takes_dice:
            self.extra += 1 if key == "+" else -1
        elif key == "enter":
            self.desk.do(self.line())
            self.close()
        else:
            return key == "="
        return True


class TraitRoll(RollPrompt):
    def __init__(self, desk: Desk, title: str, head: str, who: str, trait: str) -> None:
        super().__init__(desk)
        self.title, self._head, self.who, self.trait = title, head, who, trait
        self.takes_dice = head.startswith("check")

    def head(self) -> str:
        return self._head

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        parts = dice.trait_parts(self.desk.state, self.desk.state.combatants[self.who], self.trait, self.extra)
        refusal = self.desk.encounter.why_not(self.line(result=False))
        return parts, [self.star_chances(parts)], [refusal.why] if refusal else []
