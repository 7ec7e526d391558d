"""The log as the terminal, the TV and the phones show it: one block for each action, in the order of events."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.core.facts import Fact, Rolled
from rules.core.names import agreeing
from tracker.fight.encounter import Encounter

# A turn is read back no further than this, so that a long preparation costs no more than a short one.
_MOST_STEPS = 60


@dataclass
class Block:
    """An action: its roll, and each thing that changed. What happens before a turn's roll is a block with no roll."""

    first_step: int
    last_step: int
    roll: Rolled | None = None
    facts: list[Fact] = field(default_factory=list)

    def names(self) -> set[str]:
        return {name for fact in (self.roll, *self.facts) if fact for name in fact.names()}

    def add(self, fact: Fact) -> None:
        """Two moves or two like spends become one line, and what is taken back goes with what it took back."""
        for at in reversed(range(len(self.facts))):
            if (merged := self.facts[at].merged_with(fact)) is not None:
                self.facts[at : at + 1] = merged
                return
        self.facts.append(fact)


def _is_a_mark(fact: Fact) -> bool:
    return fact.tone() in ("turn", "round")


def begins_a_turn(facts: list[Fact]) -> bool:
    return any(map(_is_a_mark, facts))


def _belongs_to(block: Block, roll: Rolled, step: int) -> bool:
    """A check is part of an action if it is made in the same step, or is a save by someone whom the action reached."""
    if block.roll is None:
        return False
    is_a_save = roll.purpose == "check" and roll.who != block.roll.who and roll.who in block.names()
    return block.last_step == step or is_a_save


def blocks_of(encounter: Encounter, first: int, last: int) -> list[Block]:
    """Return the blocks of these steps. The start of a turn or of a round is a block by itself."""
    blocks: list[Block] = []
    is_open = False
    for step in range(first, last + 1):
        for fact in encounter.step_at(step).facts:
            is_a_check = isinstance(fact, Rolled) and fact.is_a_check_in_play()
            if isinstance(fact, Rolled) and is_a_check and not (is_open and _belongs_to(blocks[-1], fact, step)):
                blocks.append(Block(step, step, fact))
            elif _is_a_mark(fact) or not is_open:
                blocks.append(Block(step, step, None, [fact]))
            else:
                blocks[-1].add(fact)
            blocks[-1].last_step, is_open = step, not _is_a_mark(fact)
    return blocks


def turns_backward(encounter: Encounter) -> Iterator[list[Block]]:
    """Yield the blocks of each turn, from the present one back to the first."""
    last = encounter.step
    while last > 0:
        steps = range(last, max(0, last - _MOST_STEPS), -1)
        first = next((step for step in steps if begins_a_turn(encounter.step_at(step).facts)), steps[-1])
        yield blocks_of(encounter, first, last)
        last = first - 1


def since_the_last_action(encounter: Encounter, most_turns: int = 4) -> list[Block]:
    """Return the last block that has a roll, and those after it. If no recent turn has one, return this turn's."""
    found: list[Block] = []
    newest: list[Block] = []
    for _, blocks in zip(range(most_turns), turns_backward(encounter), strict=False):
        found, newest = blocks + found, newest or blocks
        rolled = [at for at, block in enumerate(found) if block.roll]
        if rolled:
            return found[rolled[-1] :]
    return newest


def last_action(encounter: Encounter) -> Block | None:
    return next((block for block in since_the_last_action(encounter, 20) if block.roll), None)


def result_of(roll: Rolled) -> str:
    """Return what the dice came to, and for an attack whether it hit."""
    verdict = roll.verdict()
    return f"{verdict}: {roll.summary()}" if verdict else roll.summary()


def words_of(encounter: Encounter, block: Block, fact: Fact) -> str:
    """Return one line of a block. It leaves out what the block's first line has said."""
    state, words = encounter.state, fact.words_under(block.roll) if block.roll else fact.words()
    if fact.tone() == "death" and block.last_step == encounter.step:
        words = encounter.game.undecided_death(state, fact.names()[0]) or words
    return agreeing(
        words, [name for name in fact.names() if name in state.combatants and state.combatants[name].is_plural]
    )


def lines_of(encounter: Encounter, block: Block) -> list[tuple[str, str]]:
    """Return the lines under a block's roll, each with its tone. What happened several times is said once."""
    lines = Counter((words_of(encounter, block, fact), fact.tone()) for fact in block.facts)
    return [(f"{text} ×{count}" if count > 1 else text, tone) for (text, tone), count in lines.items()]
