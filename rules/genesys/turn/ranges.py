"""Moving between range bands, and into and out of engagements."""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.model.crews import carrier
from rules.genesys.model.distances import (
    ENGAGED,
    EXTREME,
    LONG,
    SHORT,
    STRATEGIC,
    band,
    called,
    distance,
    engaged_enemies,
    engaged_with,
)
from rules.genesys.model.state import BANDS, Draft
from rules.genesys.model.stats import flagged, has


class RangeSet(Fact, frozen=True, tag="range set"):
    one: Who
    other: Who
    band: str

    def words(self) -> str:
        where = "engaged" if self.band == "engaged" else f"at {self.band} range"
        return f"{self.one} and {self.other} are {where}"


class RangesSet(Fact, frozen=True, tag="ranges set"):
    these: tuple[Who, ...]
    those: tuple[Who, ...]
    band: str

    def words(self) -> str:
        where = "engaged with" if self.band == "engaged" else f"at {self.band} range from"
        return f"{listed(self.these, 'and', 4)}: {where} {listed(self.those, 'and', 4)}"


def remember(draft: Draft, one: str, other: str, apart: tuple[int, int]) -> None:
    draft.change(one, ranges={**draft[one].ranges, other: apart})
    draft.change(other, ranges={**draft[other].ranges, one: apart})


def carry_along(draft: Draft) -> None:
    """Those who are aboard are as far from everyone as their vehicle is, and engaged with it and with each other."""
    for name, who in draft.combatants.items():
        if not who.aboard:
            continue
        for other in draft.combatants:
            one, two = carrier(draft.state, draft[name]), carrier(draft.state, draft[other])
            apart = (ENGAGED, 0) if one is two else distance(one, two)
            if other != name and draft[name].ranges.get(other) != apart:
                remember(draft, name, other, apart)


def disengage(draft: Draft, who: str) -> None:
    if not draft[who].engagement:
        return
    others = engaged_with(draft.state, draft[who])
    for other in others:
        # Nobody is left engaged alone.
        engagement = other.engagement if len(others) > 1 else 0
        draft.change(other.name, engagement=engagement, ranges={**other.ranges, who: (SHORT, 0)})
    draft.change(who, engagement=0, ranges=draft[who].ranges | {other.name: (SHORT, 0) for other in others})


def engage(draft: Draft, one: str, other: str) -> None:
    """Those engaged with the same enemy are engaged with each other, so two engagements become one."""
    number = draft[other].engagement or 1 + max([c.engagement for c in draft.combatants.values()])
    for who in (draft[one], draft[other], *engaged_with(draft.state, draft[one])):
        if who.engagement != number:
            draft.change(who.name, engagement=number)


def move(draft: Draft, who: str, other: str, direction: int) -> None:
    """One maneuver's worth of movement, -1 for closer."""
    other = draft[other].aboard or other
    mover, mark = draft[who], draft[other]
    if who == other:
        raise Refusal(f"Name someone other than {who} to move to or from.")
    now, halfway = distance(mover, mark)
    if now + direction < ENGAGED:
        raise Refusal(f"{who} is already engaged with {other}.")
    is_vehicle = mover.traits.is_vehicle
    if now + direction > max(now, STRATEGIC if is_vehicle else EXTREME) and not halfway:
        raise Refusal(f"{who} is already at {BANDS[now]} range from {other}.")
    if now != ENGAGED and not is_vehicle and (enemies := engaged_enemies(draft.state, mover)):
        draft.forbid(f"{who} is engaged with {enemies[0].name}, and must move away from them first.")
    if (now, halfway, direction) == (SHORT, 0, -1) and mover.side != mark.side:
        if source := flagged(mark, "sanctuary"):
            draft.forbid(f"A foe of the faith cannot engage {other} ({source}).")
        if has(mark, "flying") and not has(mover, "flying"):
            draft.forbid(f"{other} is in the air, and {who} cannot reach them.")
    disengage(draft, who)
    if is_vehicle:
        apart = min(STRATEGIC, now + direction), 0
    elif halfway == -direction:
        apart = now, 0
    elif not halfway and max(now, now + direction) >= LONG:
        apart = now, direction
    else:
        apart = now + direction, 0
    if apart[0] == ENGAGED:
        engage(draft, who, other)
    elif draft[who].ranges.get(other) != apart:
        remember(draft, who, other, apart)
    carry_along(draft)


def note_the_move(draft: Draft, who: str, other: str) -> None:
    turn = draft.state.turn
    if draft.state.active == who:
        mover, mark = draft[who], draft[other]
        has_charged = mark.side != mover.side and band(mover, mark) == ENGAGED
        draft.set(turn=replace(turn, moves=turn.moves + 1, charged=turn.charged or has_charged))


def set_band(draft: Draft, one: str, other: str, to: int) -> None:
    are_ships = draft[one].traits.is_vehicle and draft[other].traits.is_vehicle
    if to == ENGAGED and not (are_ships and draft.state.setting.vehicles.closest == "close"):
        engage(draft, one, other)
        return
    if band(draft[one], draft[other]) == ENGAGED:
        # The one to leave is whoever has an ally to carry on the melee.
        alone = all(c.side != draft[one].side for c in engaged_with(draft.state, draft[one]))
        disengage(draft, other if alone else one)
    remember(draft, one, other, (to, 0))


class SetRange(Command, frozen=True):
    one: str
    other: str
    band: int

    def resolve(self, draft: Draft) -> None:
        one, other = (draft[name].aboard or name for name in (self.one, self.other))
        if one == other:
            raise Refusal("A range is between two different combatants, who are not in one vehicle.")
        set_band(draft, one, other, self.band)
        carry_along(draft)
        draft.announce(RangeSet(one, other, called(draft[one], draft[other])))


class SetRanges(Command, frozen=True):
    """From each of these to each of those."""

    these: tuple[str, ...]
    those: tuple[str, ...]
    band: int

    def words(self, write: Writer) -> Iterable[str]:
        return "range", write.several(self.these), write.several(self.those), BANDS[self.band]

    def resolve(self, draft: Draft) -> None:
        if len(self.these) == len(self.those) == 1:
            SetRange(self.these[0], self.those[0], self.band).resolve(draft)
            return
        these, those = (dict.fromkeys(draft[n].aboard or n for n in names) for names in (self.these, self.those))
        if not (these and those) or these.keys() & those.keys():
            raise Refusal("Ranges are set between two groups, with someone in each and nobody in both.")
        for one, other in product(these, those):
            set_band(draft, one, other, self.band)
        carry_along(draft)
        draft.announce(RangesSet(tuple(these), tuple(those), BANDS[self.band]))
