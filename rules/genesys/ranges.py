"""Range bands and engagements."""

from rules.draft import Command
from rules.genesys.model import BANDS, Combatant, State, Step
from rules.refusal import Refusal

ENGAGED, SHORT, MEDIUM, LONG, EXTREME = range(5)


def distance(one: Combatant, other: Combatant) -> tuple[int, int]:
    """The band, and -1 or 1 when halfway to the next one in or out."""
    if one.engagement and one.engagement == other.engagement:
        return ENGAGED, 0
    return one.ranges.get(other.name) or (SHORT if one.side == other.side else MEDIUM, 0)


def band(one: Combatant, other: Combatant) -> int:
    return distance(one, other)[0]


def engaged_with(state: State, who: Combatant) -> list[Combatant]:
    if not who.engagement:
        return []
    return [c for c in state.combatants.values() if c.engagement == who.engagement and c.name != who.name]


def engaged_enemies(state: State, who: Combatant) -> list[Combatant]:
    return [other for other in engaged_with(state, who) if other.side != who.side and other.fighting]


def _remember(step: Step, one: str, other: str, apart: tuple[int, int]) -> None:
    step.change(one, ranges={**step[one].ranges, other: apart})
    step.change(other, ranges={**step[other].ranges, one: apart})


def disengage(step: Step, who: str) -> None:
    others = engaged_with(step.state, step[who])
    for other in others:
        _remember(step, who, other.name, (SHORT, 0))
    for name in (who, others[0].name) if len(others) == 1 else (who,):
        step.change(name, engagement=0)


def engage(step: Step, one: str, other: str) -> None:
    """Those engaged with the same enemy are engaged with each other, so two engagements become one."""
    number = step[other].engagement or 1 + max(c.engagement for c in step.combatants.values())
    for name in (one, other, *(c.name for c in engaged_with(step.state, step[one]))):
        step.change(name, engagement=number)


def move(step: Step, who: str, other: str, direction: int) -> str:
    """One maneuver's worth of movement, -1 for closer. Returns where it ends, in words."""
    if who == other:
        raise Refusal(f"Name someone other than {who} to move to or from.")
    now, halfway = distance(step[who], step[other])
    if now + direction < ENGAGED:
        raise Refusal(f"{who} is already engaged with {other}.")
    if now + direction > EXTREME and not halfway:
        raise Refusal(f"{who} is already at extreme range from {other}.")
    if now != ENGAGED and (enemies := engaged_enemies(step.state, step[who])):
        step.forbid(f"{who} is engaged with {enemies[0].name}, and must move away from them first.")
    disengage(step, who)
    if halfway == -direction:
        apart = now, 0
    elif not halfway and max(now, now + direction) >= LONG:
        apart = now, direction
    else:
        apart = now + direction, 0
    if apart[0] == ENGAGED:
        engage(step, who, other)
    else:
        _remember(step, who, other, apart)
    return f"halfway to {BANDS[apart[0] + apart[1]]}" if apart[1] else BANDS[apart[0]]


class SetRange(Command, frozen=True):
    one: str
    other: str
    band: int

    def resolve(self, step: Step) -> None:
        if self.one == self.other:
            raise Refusal("A range is between two different combatants.")
        if self.band == ENGAGED:
            engage(step, self.one, self.other)
        else:
            if band(step[self.one], step[self.other]) == ENGAGED:
                # The one to leave is whoever has an ally to carry on the melee.
                alone = all(c.side != step[self.one].side for c in engaged_with(step.state, step[self.one]))
                disengage(step, self.other if alone else self.one)
            _remember(step, self.one, self.other, (self.band, 0))
        where = "engaged" if self.band == ENGAGED else f"at {BANDS[self.band]} range"
        step.tell(f"{self.one} and {self.other} are {where}", self.one, self.other)
