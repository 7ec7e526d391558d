"""Force points to spend, dice that are committed, and destiny."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Secret
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.writing import Writer
from rules.genesys.dice.faces import POINTS
from rules.genesys.dice.pools import Part
from rules.genesys.model import tracks
from rules.genesys.model.features import count_use, force_dice, is_marked_as, is_used_up
from rules.genesys.model.state import Draft, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.rolls import PoolRolled
from rules.genesys.turn.story import SetStoryPoints, spend_point

_DESTINY = "destiny"
_CROSSED = "the other side"


class Channelled(Fact, frozen=True, tag="channelled"):
    who: Who
    points: int
    note: Secret = ""

    def words(self) -> str:
        spent = f"{self.who} spends {counted(self.points, 'Force point')}"
        return f"{spent}: {self.note}" if self.note else spent


class Committed(Fact, frozen=True, tag="committed"):
    who: Who
    dice: int

    def words(self) -> str:
        return f"{self.who} has {counted(self.dice, 'Force die', 'Force dice')} committed"


def sides(state: State, who: str) -> tuple[str, str]:
    """The letter of the points that are their own, and of the others."""
    return ("n", "l") if is_marked_as(state, state.combatants[who], "dark side") else ("l", "n")


def price_of(state: State, roll: Roll, points: int) -> tuple[int, bool]:
    """The strain for so many points, and whether they take a story point."""
    crossed = max(0, points - roll.left.count(sides(state, roll.who)[0]))
    return crossed, bool(crossed) and _CROSSED not in roll.spent


class Channel(Command, frozen=True):
    points: int
    note: str = ""
    who: str = ""

    def words(self, write: Writer) -> Iterable[str]:
        return "channel", str(self.points), write.text(self.note), write.option("by", write.real_name(self.who))

    def resolve(self, draft: Draft) -> None:
        open_rolls = [roll for roll in rolls.open_rolls(draft.state) if self.who in ("", roll.who)]
        roll = next((roll for roll in open_rolls if set(roll.left) & set(POINTS)), None)
        if roll is None or self.points > sum(map(roll.left.count, POINTS)):
            raise Refusal(f"No open roll has {counted(self.points, 'Force point')} left.")
        own, other = sides(draft.state, roll.who)
        strain, takes_a_point = price_of(draft.state, roll, self.points)
        draft.log(Channelled(roll.who, self.points, self.note), public=draft.in_party(roll.who) and not roll.secret)
        rolls.take_symbols(draft, roll.who, own * (self.points - strain) + other * strain)
        rolls.update(draft, roll.who, spent=(*roll.spent, _CROSSED if strain else "points"))
        if takes_a_point:
            spend_point(draft, draft[roll.who].side)
        if strain:
            tracks.pay_strain(draft, roll.who, strain, "points of the other side")


class Commit(Command, frozen=True):
    who: str
    dice: int

    def resolve(self, draft: Draft) -> None:
        if self.dice > (most := force_dice(draft.state, replace(draft[self.who], committed=0))):
            draft.forbid(f"{self.who} has a Force Rating of {most}.")
        draft.change(self.who, committed=self.dice)
        draft.log(Committed(self.who, self.dice), public=draft.in_party(self.who))


def owing_destiny(state: State) -> list[str]:
    """The players who have not rolled it in this session."""
    players = [who for who in state.combatants.values() if who.is_a_player and state.house.world == "starwars"]
    return [who.name for who in players if not is_used_up(state, who, _DESTINY)]


class Destiny(Command, frozen=True):
    who: str
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        if draft.state.house.world != "starwars":
            draft.forbid("Destiny is rolled under the house rule setting=starwars.")
        elif self.who not in owing_destiny(draft.state):
            draft.forbid("Destiny is rolled by each player, once in a session.")
        roll = rolls.throw(draft, PoolRolled(who=self.who, thing=_DESTINY), [Part("+w", "Force die")], self.result)
        rolls.keep(draft, roll)
        count_use(draft, self.who, _DESTINY, "session")
        players, gm = draft.state.story_points
        SetStoryPoints(players + roll.light, gm + roll.dark).resolve(draft)
