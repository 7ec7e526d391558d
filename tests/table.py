"""A fight that tests play with script lines."""

import msgspec
import pytest

from rules import Refusal
from tracker import Encounter


class Table:
    def __init__(self, game, name="Test", **options):
        self.encounter = Encounter.new(game, name, seed=1, **options)

    def play(self, *lines):
        for line in lines:
            self.encounter.do(line)
        return self

    def refuses(self, line, why):
        """The line is refused for this reason, and nothing changes."""
        # As bytes: the state holds dicts, and one that was changed in place would still equal itself.
        before = msgspec.json.encode(self.state), len(self.encounter.steps)
        with pytest.raises(Refusal) as refused:
            self.encounter.do(line)
        assert why in refused.value.why
        assert (msgspec.json.encode(self.state), len(self.encounter.steps)) == before
        return self

    @property
    def state(self):
        return self.encounter.state

    def __getitem__(self, name):
        return self.state.combatants[name]

    def json(self, name):
        return self.encounter.game.describe(self.state, self[name])

    def conditions(self, name):
        return self.json(name)["conditions"]

    def rolls(self, line):
        """The roll that a line would make now. The fight is left as it was."""
        roll = self.play(line).state.roll
        self.encounter.undo()
        return roll

    def pool(self, line):
        return self.rolls(f"force {line}").pool

    def turn(self, name):
        """End this turn, and pass all others, until it is theirs."""
        for _ in range(20):
            self.play("next") if self.state.active else None
            if not self.encounter.why_not(f"turn {name}"):
                return self.play(f"turn {name}")
            self.play(next(f'turn "{n}"' for n in self.state.combatants if not self.encounter.why_not(f'turn "{n}"')))
        raise AssertionError(f"{name} never gets a turn")

    @property
    def log(self):
        return "\n".join(fact.sentence() for _, fact in self.encounter.log())


# A parry takes a melee weapon, and the Kit of the `duel` fixture has only a bow.
KNIFE = "weapon Kit Knife skill=Melee damage=+1 crit=3"
