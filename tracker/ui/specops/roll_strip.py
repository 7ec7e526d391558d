"""The part of a strip on which action dice are shown, and then rolled or typed in."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.specops.combat.explosives import Detonate
from rules.specops.combat.options import parts_of
from rules.specops.combat.power import Check
from rules.specops.field import grid
from rules.specops.turn import dice
from rules.specops.turn.dice import Part
from tracker.ui.kit.lines import Line, Span, joined, key_hint, paragraph, percent
from tracker.ui.kit.prompt import Keys, Prompt
from tracker.ui.specops.table import Controller

DICE_KEYS = (("+ -", "dice"), ("0-9", "type stars"), ("m k", "moon, skull"))


def chips(pool: str) -> Line:
    return [Span(counted(int(pool[:-1]), "die", "dice") if pool[:-1].isdecimal() else pool, "bold")]


def chances_line(labels: Sequence[str], chances: Sequence[Fraction]) -> Line:
    pairs = zip(labels, chances, strict=True)
    return joined([Span(f"{label} ", "muted"), Span(percent(float(chance)), "bold")] for label, chance in pairs)


class RollPrompt(Prompt):
    """`takes_dice` is false for rolls whose line has no place for the GM's extra dice."""

    takes_dice = True

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.typed, self.extra = "", 0
        # A tile's name as far as it is typed; the result at which Enter was pressed in vain.
        self.spelled = self._doubted = ""
        # While a step is corrected: the result that it was typed with, which stands until another is.
        self.before = ""

    def head(self) -> Command:
        """Return the command with the GM's extra dice, and with no result."""
        raise NotImplementedError

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        """The pool's parts, more lines about it, and the rules that stand in its way."""
        raise NotImplementedError

    def star_chances(self, parts: list[Part]) -> Line:
        chances = [
            *dice.star_chances(dice.pool(parts, self.controller.state.house), self.controller.state.house),
            *[Fraction(0)] * 3,
        ]
        return chances_line(("no star", "1", "2", "3+"), [*chances[:3], sum(chances[3:], Fraction(0))])

    def lines(self, width: int, height: int) -> list[Line]:
        try:
            parts, about, problems = self.preview()
            pool = [
                *chips(f"{dice.pool(parts, self.controller.state.house)}d"),
                Span(f" {dice.sources(parts)}", "muted"),
            ]
        except Refusal as refusal:
            return paragraph(refusal.why, width, "bad")
        foot = [*self._typed_line(), Span(f" {self.controller.in_keys(''.join(problems[:1]))}", "bad")]
        lines = [pool, *about][: height - 1]
        return [*lines, *[[]] * (height - 1 - len(lines)), foot]

    def hints(self) -> Keys:
        return DICE_KEYS if self.takes_dice else DICE_KEYS[1:]

    def _dice(self) -> int:
        return dice.pool(self.preview()[0], self.controller.state.house)

    def _is_impossible(self) -> bool:
        with suppress(Refusal):
            return sum(dice.read_result(self.typed)) > self._dice()
        return False

    def _typed_line(self) -> Line:
        cursor = Span(" ", "reverse")
        if self.spelled and self._doubted == self.spelled:
            tile, stars = self.spelled[:-1], counted(int(self.spelled[-1]), "star")
            return [Span(f"Enter again rolls at {self.spelled}, and = makes it {tile} with {stars}.", "alarm")]
        if self.spelled:
            otherwise = {"M": ", or a moon", "K": ", or a skull"}.get(self.spelled, "")
            return [Span(f"tile {self.spelled}", "bold"), cursor, Span(otherwise, "muted")]
        if not self.typed:
            rolls = f"keeps {self.before or 'the dice'}," if self.controller.amending else "rolls,"
            return [*key_hint("enter", rolls), Span(" or type stars: ", "muted"), cursor]
        line = [Span(f"={self.typed}", "bold"), cursor]
        with suppress(Refusal):
            meaning = dice.in_words(*dice.read_result(self.typed))
            if not self._is_impossible():
                return [*line, Span(f" {meaning}", "good")]
            if self._doubted == self.typed:
                return [*line, Span(" Not possible. Enter again takes it.", "alarm")]
            return [*line, Span(f" These dice cannot show {meaning}.", "bold bad")]
        return line

    def takes_tile(self, key: str) -> bool:
        """Whether this letter begins the name of a tile here."""
        return False

    def _spell(self, key: str) -> bool:
        """A tile's name goes on for as long as it is on the map. Digits after that are stars."""
        rows = self.controller.state.map
        if len(key) != 1 or not key.isascii() or not rows:
            return False
        if key in ("m", "k") and self.spelled[-1:].isdecimal():
            return False
        if key.isalpha() and (self.spelled.isalpha() or (self.takes_tile(key) and not self.typed)):
            self.spelled = (self.spelled if self.spelled.isalpha() else "")[-1:] + key.upper()
            return True
        if key.isdecimal() and self.spelled:
            try:
                self.point(grid.on_map(rows, self.spelled + key))
            except Refusal:
                if self.spelled.isalpha():
                    self.spelled = ""
                    raise
                return False
            self.spelled += key
            return True
        return False

    def _could_end_in_stars(self) -> bool:
        """Whether what was taken for a tile, such as G12, could be another tile and then stars: G1 and 2."""
        tile, stars = self.spelled[:-1], self.spelled[-1:]
        return tile[-1:].isdecimal() and stars.isdecimal() and int(stars) <= self._dice()

    def press(self, key: str) -> bool:
        if self._spell(key):
            return True
        if key == "enter" and self._could_end_in_stars() and self._doubted != self.spelled:
            self._doubted = self.spelled
            return True
        if key == "=" and self.spelled and self._doubted == self.spelled:
            self.point(grid.tile_of(self.spelled[:-1]))
            self.typed = self.spelled[-1]
        # A lone m or k was a moon or a skull after all.
        if self.spelled in ("M", "K") and key == "enter":
            self.typed = self.spelled.lower()
        self.spelled = ""
        if key in tuple("0123456789mk"):
            self.typed += key
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key in ("+", "-") and self.takes_dice:
            self.extra += 1 if key == "+" else -1
        elif key == "enter" and self._is_impossible() and self._doubted != self.typed:
            self._doubted = self.typed
        elif key == "enter":
            self.submit()
            self.close()
            self.then()
        else:
            return key in (" ", "=")
        return True

    def submit(self) -> None:
        command, result = self.head(), self.typed or self.before or None
        if isinstance(command, Detonate):
            self.controller.do(Detonate(replace(command.use, result=result)))
        else:
            self.controller.do(replace(command, result=result))

    def close(self) -> None:
        super().close()
        self.controller.select_actor()


class TraitRoll(RollPrompt):
    def __init__(self, controller: Controller, title: str, command: Command) -> None:
        super().__init__(controller)
        self.title, self.command = title, command
        self.takes_dice = isinstance(command, Check)

    def head(self) -> Command:
        return replace(self.command, extra=self.extra) if self.takes_dice else self.command

    def preview(self) -> tuple[list[Part], list[Line], list[str]]:
        parts = parts_of(self.controller.state, self.head()) or []
        refusal = self.controller.encounter.why_not(self.head())
        return parts, [self.star_chances(parts)], [refusal.why] if refusal else []
