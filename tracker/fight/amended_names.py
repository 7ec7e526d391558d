"""A recorded step means whom it meant, when it is decided again after an amendment."""

import re

from msgspec.structs import replace

from rules.core.events import Joined, Left
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.state import Fight
from rules.core.words import Chosen, Lookup, quote
from tracker.fight.history import Step
from tracker.fight.language.parser import Reading, first_word, read


def _comings_and_goings(step: Step | None) -> tuple[list[str], list[str]]:
    events = step.events if step else ()
    joined = [event.combatant.name for event in events if isinstance(event, Joined)]
    return joined, [event.who for event in events if isinstance(event, Left)]


def _verb(step: Step | None) -> str:
    word, rest = first_word(step.line if step else "")
    return first_word(rest)[0] if word == "force" else word


class Meanings:
    """What each combatant of the fight as it was is called in the amended one. Whoever is not in that has no name."""

    def __init__(self, game: Game, state: Fight) -> None:
        self._game = game
        self._now_called = {name: name for name in state.combatants}

    def is_gone(self, name: str) -> bool:
        return name not in self._now_called

    def follow(self, old: Step, new: Step | None) -> None:
        """`new` is None for a step that is struck, or no longer holds."""
        (old_joined, old_left), (new_joined, new_left) = _comings_and_goings(old), _comings_and_goings(new)
        if not (old_joined or old_left or new_joined or new_left):
            return
        called = self._now_called
        if _verb(old) == "rename" and old_left and old_left[0] in called:
            called[old_joined[0]] = called.pop(old_left[0])
        if _verb(new) == "rename" and new_left:
            called |= {name: new_joined[0] for name, now in called.items() if now == new_left[0]}
        else:
            self._now_called = called = {name: now for name, now in called.items() if now not in new_left}
        if _verb(old) == "rename":
            return
        for name in old_joined:
            called.pop(name, None)
        if _verb(new) != "rename" and len(old_joined) == len(new_joined) and set(old_joined) != set(new_joined):
            # A corrected name, or copies that have other numbers now.
            called |= dict(zip(old_joined, new_joined, strict=True))
        else:
            called |= {name: name for name in old_joined if name in new_joined}

    def _meant(self, chosen: Chosen) -> str:
        if not chosen.is_combatant:
            return chosen.value
        if self.is_gone(chosen.value):
            raise Refusal(f"{chosen.value} is not in the fight.")
        return self._now_called[chosen.value]

    def _reading(self, line: str, state: Fight, lookup: Lookup) -> Reading | None:
        try:
            return read(line, self._game, state, lookup)
        except Refusal:
            return None

    def _require_its_cause(self, line: str, now: Fight, lookup: Lookup) -> None:
        """A critical that was rolled because it was owed goes when the hit that it was owed for does."""
        reading = self._reading(line, now, lookup)
        if reading and not reading.command.settles_a_debt(now):
            raise Refusal("That roll is no longer owed.")

    def _without_one_who_is_gone(self, line: str, chosen: list[Chosen]) -> str:
        """A step for `A and B` still holds for B. One with a typed result for each of them is left as it is."""
        for each in chosen:
            if each.end and each.is_combatant and self.is_gone(each.value) and not re.search(r" =\S*/", line):
                before, after = line[: each.start], line[each.end :]
                if joint := re.match(r"(?i)\s+and\s+", after):
                    return before + after[joint.end() :]
                if joint := re.search(r"(?i)\s+and\s+$", before):
                    return before[: joint.start()] + after
        return ""

    def line(self, old: Step, then: Fight, now: Fight, lookup: Lookup) -> str:
        """The step's line, with names written out where they would now be taken for someone or something else."""
        reading = self._reading(old.line, then, lookup)
        if reading is None or not (chosen := reading.chosen):
            return old.line
        if reading.command.settles_a_debt(then):
            self._require_its_cause(old.line, now, lookup)
        if shorter := self._without_one_who_is_gone(old.line, chosen):
            return self.line(replace(old, line=shorter), then, now, lookup)
        named = [(each, meant) for each, meant in zip(chosen, map(self._meant, chosen), strict=True) if each.end]
        wanted = [meant for _, meant in named]
        reading = self._reading(old.line, now, lookup) if named else None
        if not named or (reading and [each.value for each in reading.chosen if each.end] == wanted):
            return old.line
        line = old.line
        for each, meant in sorted(set(named), key=lambda pair: -pair[0].start):
            line = line[: each.start] + quote(meant) + line[each.end :]
        found = [each.value for each in read(line, self._game, now, lookup).chosen if each.end]
        if missing := [meant for meant in wanted if meant not in found]:
            raise Refusal(f"There is no {missing[0]} any more.")
        return line
