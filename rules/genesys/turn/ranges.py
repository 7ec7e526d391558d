"""Moving between range bands, and into and out of engagements."""

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.model.distances import ENGAGED, EXTREME, LONG, SHORT, band, distance, engaged_enemies, engaged_with
from rules.genesys.model.state import BANDS, Draft
from rules.genesys.model.stats import flagged


class RangeSet(Fact, frozen=True):
    one: Who
    other: Who
    band: str

    def words(self) -> str:
        where = "engaged" if self.band == "engaged" else f"at {self.band} range"
        return f"{self.one} and {self.other} are {where}"


def _remember(draft: Draft, one: str, other: str, apart: tuple[int, int]) -> None:
    draft.change(one, ranges={**draft[one].ranges, other: apart})
    draft.change(other, ranges={**draft[other].ranges, one: apart})


def disengage(draft: Draft, who: str) -> None:
    others = engaged_with(draft.state, draft[who])
    for other in others:
        _remember(draft, who, other.name, (SHORT, 0))
    for name in (who, others[0].name) if len(others) == 1 else (who,):
        draft.change(name, engagement=0)


def engage(draft: Draft, one: str, other: str) -> None:
    """Those engaged with the same enemy are engaged with each other, so two engagements become one."""
    number = draft[other].engagement or 1 + max(c.engagement for c in draft.combatants.values())
    for name in (one, other, *(c.name for c in engaged_with(draft.state, draft[one]))):
        draft.change(name, engagement=number)


def move(draft: Draft, who: str, other: str, direction: int) -> None:
    """One maneuver's worth of movement, -1 for closer."""
    if who == other:
        raise Refusal(f"Name someone other than {who} to move to or from.")
    now, halfway = distance(draft[who], draft[other])
    if now + direction < ENGAGED:
        raise Refusal(f"{who} is already engaged with {other}.")
    if now + direction > EXTREME and not halfway:
        raise Refusal(f"{who} is already at extreme range from {other}.")
    if now != ENGAGED and (enemies := engaged_enemies(draft.state, draft[who])):
        draft.forbid(f"{who} is engaged with {enemies[0].name}, and must move away from them first.")
    if (now, halfway, direction) == (SHORT, 0, -1) and draft[who].side != draft[other].side:
        if source := flagged(draft[other], "sanctuary"):
            draft.forbid(f"A foe of the faith cannot engage {other} ({source}).")
    disengage(draft, who)
    if halfway == -direction:
        apart = now, 0
    elif not halfway and max(now, now + direction) >= LONG:
        apart = now, direction
    else:
        apart = now + direction, 0
    if apart[0] == ENGAGED:
        engage(draft, who, other)
    else:
        _remember(draft, who, other, apart)


class SetRange(Command, frozen=True):
    one: str
    other: str
    band: int

    def resolve(self, draft: Draft) -> None:
        if self.one == self.other:
            raise Refusal("A range is between two different combatants.")
        if self.band == ENGAGED:
            engage(draft, self.one, self.other)
        else:
            if band(draft[self.one], draft[self.other]) == ENGAGED:
                # The one to leave is whoever has an ally to carry on the melee.
                alone = all(c.side != draft[self.one].side for c in engaged_with(draft.state, draft[self.one]))
                disengage(draft, self.other if alone else self.one)
            _remember(draft, self.one, self.other, (self.band, 0))
        draft.announce(RangeSet(self.one, self.other, BANDS[self.band]))
