"""Force points to spend, and destiny."""

from collections.abc import Iterable

from rules.core.draft import Command
from rules.core.facts import Fact, Secret
from rules.core.names import counted, possessive
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.combat import rerolls
from rules.genesys.dice.faces import POINTS
from rules.genesys.dice.pools import Part
from rules.genesys.features.power_texts import skills_helped
from rules.genesys.force import outcome_kinds
from rules.genesys.force.known_powers import power_called, powers_of
from rules.genesys.force.morality import DARK_BELOW, AddConflict
from rules.genesys.model import stats, tracks
from rules.genesys.model.features import count_use, is_marked_as, is_used_up, running
from rules.genesys.model.state import Combatant, Draft, Roll, State
from rules.genesys.turn import initiative, rolls
from rules.genesys.turn.outcomes import Landing, kind
from rules.genesys.turn.rolls import PoolRolled
from rules.genesys.turn.story import SetStoryPoints, spend_point

_DESTINY = "destiny"
_OWN, _CROSSED = rolls.POINTS_PAID


class Channelled(Fact, frozen=True, tag="channelled"):
    who: Who
    points: int
    note: Secret = ""

    def words(self) -> str:
        spent = f"{self.who} spends {counted(self.points, 'Force point')}"
        return f"{spent}: {self.note}" if self.note else spent


def is_dark(state: State, who: Combatant) -> bool:
    return is_marked_as(state, who, "dark side") or (who.morality is not None and who.morality < DARK_BELOW)


def sides(state: State, who: str) -> tuple[str, str]:
    """The letter of the points that are their own, and of the others."""
    roll = rolls.open_roll(state, who)
    is_a_dark_power = roll is not None and roll.power is not None and roll.power.is_dark
    return ("n", "l") if is_a_dark_power or is_dark(state, state.combatants[who]) else ("l", "n")


def can_land(roll: Roll) -> bool:
    """Whether the power that it was rolled for would work, with the points of both sides."""
    has_passed = roll.success > 0 or not roll.skill
    return roll.power is not None and has_passed and sum(map(roll.left.count, POINTS)) >= roll.power.price


def is_helped(state: State, roll: Roll) -> bool:
    """Whether its points buy successes and advantage."""
    if roll.purpose == "initiative":
        # A feature that says what its own points buy there takes the place of the usual rule.
        uses = [use for _, row in running(state, state.combatants[roll.who]) for use in row.uses]
        return not any(use.points and "initiative" in use.when for use in uses)
    helped = [skill for power in powers_of(state.combatants[roll.who]).values() for skill in skills_helped(power)]
    helped += [skill for _, row in running(state, state.combatants[roll.who]) for skill in row.helps]
    untouched = rerolls.is_untouched(roll, rolls.POINTS_PAID)
    return untouched and (roll.skill in helped or stats.base_skill(roll.skill) in helped)


def price_of(state: State, roll: Roll, points: int) -> tuple[int, bool]:
    """The strain for so many points, and whether they take a story point."""
    crossed = max(0, points - roll.left.count(sides(state, roll.who)[0]))
    is_free = _CROSSED in roll.spent or is_marked_as(state, state.combatants[roll.who], "free of destiny")
    return crossed, bool(crossed) and not is_free


class Channel(Command, frozen=True):
    """For a power that waits, the points are its whole price."""

    points: int
    note: str = ""
    who: str = ""
    # "success" or "advantage", where the points buy those.
    symbol: str = ""

    def words(self, write: Writer) -> Iterable[str]:
        options = write.option("as", self.symbol), write.option("by", write.real_name(self.who))
        return "channel", str(self.points), write.text(self.note), *options

    def _roll(self, draft: Draft) -> Roll:
        open_rolls = [roll for roll in rolls.open_rolls(draft.state) if self.who in ("", roll.who)]
        roll = next((roll for roll in open_rolls if set(roll.left) & set(POINTS)), None)
        if roll is None or self.points > sum(map(roll.left.count, POINTS)):
            raise Refusal(f"No open roll has {counted(self.points, 'Force point')} left.")
        if roll.power and not can_land(roll):
            raise Refusal(f"{roll.power.name} has failed, and no points can change that.")
        if roll.power and self.points != roll.power.price:
            raise Refusal(f"{roll.power.name} takes {counted(roll.power.price, 'point')}, all at once.")
        if self.symbol and not is_helped(draft.state, roll):
            draft.forbid(f"No power of {possessive(roll.who)} can add to this check now.")
        return roll

    def _pay(self, draft: Draft, roll: Roll) -> str:
        """Returns the points that are taken."""
        own, other = sides(draft.state, roll.who)
        strain, takes_a_point = price_of(draft.state, roll, self.points)
        taken = own * (self.points - strain) + other * strain
        draft.log(
            Channelled(roll.who, self.points, self.note or self.symbol),
            public=draft.in_party(roll.who) and not roll.secret,
        )
        rolls.take_symbols(draft, roll.who, taken)
        rolls.update(draft, roll.who, spent=(*roll.spent, _CROSSED if strain else _OWN), power=None)
        if takes_a_point:
            spend_point(draft, draft[roll.who].side)
        if strain:
            tracks.pay_strain(draft, roll.who, strain, "points of the other side")
        return taken

    def _add_symbols(self, draft: Draft, who: str) -> None:
        if roll := rolls.open_roll(draft.state, who):
            rerolls.change_symbols(draft, roll, self.symbol[0] * self.points)

    def resolve(self, draft: Draft) -> None:
        roll = self._roll(draft)
        user = draft[roll.who]
        dark = self._pay(draft, roll).count("n")
        conflict = 0 if is_dark(draft.state, user) else dark
        if roll.power:
            power = power_called(user, roll.power.name)
            conflict += power.row.conflict
            outcome_kinds.land(draft, roll, power, roll.power, dark)
            draft.happen("uses a power", user.name)
        elif self.symbol and roll.purpose == "initiative":
            is_success = self.symbol == "success"
            initiative.quicken(draft, roll.who, self.points * is_success, self.points * (not is_success))
        elif self.symbol:
            self._add_symbols(draft, roll.who)
        if conflict and user.is_a_player:
            AddConflict(user.name, conflict).resolve(draft)


@kind("pays points", "spends {amount} of their Force points", is_at_once=True)
def _pay_points(draft: Draft, landing: Landing) -> None:
    Channel(landing.amount, landing.pending.source, landing.owner).resolve(draft)


def owing_destiny(state: State) -> list[str]:
    """The players who have not rolled it in this session."""
    players = [who for who in state.combatants.values() if who.is_a_player and state.house.world == "starwars"]
    return [who.name for who in players if not is_used_up(state, who, _DESTINY)]


class Destiny(Command, frozen=True):
    LINE = "destiny {who} ={result}"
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
