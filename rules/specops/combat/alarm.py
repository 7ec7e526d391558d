"""The alarm. The unaware who have seen something may be woken as their side's phase begins, and not before."""

from collections.abc import Iterable

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.specops.combat import harm
from rules.specops.field.grid import tile_of
from rules.specops.field.sight import sees
from rules.specops.model import UNAWARE, Blow, Draft, Soldier, State
from rules.specops.turn import order


class Woke(Fact, frozen=True, tag="woke"):
    who: tuple[Who, ...]

    def words(self) -> str:
        return f"{listed(self.who, 'and')} {'wakes' if len(self.who) == 1 else 'wake'} to the danger"


def _sees_any(state: State, who: Soldier, tiles: Iterable[str]) -> bool:
    """Whoever is off the map is in sight of everyone."""
    return any(not (who.at and tile) or sees(state.map, tile_of(who.at), tile_of(tile)) for tile in tiles)


def unaware(state: State) -> list[Soldier]:
    return [who for who in state.combatants.values() if who.effects and who.fighting and order.is_idle(who)]


def note_witnesses(draft: Draft, blow: Blow) -> None:
    """Of either end of a shot, or of a blast that is no dud."""
    state = draft.state
    if blow.kind in ("shot", "suppress"):
        tiles = [draft[blow.by].at, *(hit.before.at for hit in blow.hits)]
    elif blow.kind in ("blast", "flash") and blow.stars:
        tiles = list(blow.area) or [""]
    else:
        return
    if new := [who.name for who in unaware(state) if who.name not in state.witnesses and _sees_any(state, who, tiles)]:
        draft.set(witnesses=(*state.witnesses, *new))


def forget_the_woken(draft: Draft) -> None:
    """So someone who is made unaware again has seen nothing."""
    if draft.state.witnesses:
        still = {who.name for who in unaware(draft.state)}
        draft.set(witnesses=tuple(name for name in draft.state.witnesses if name in still))


def _has_seen_something(state: State, who: Soldier) -> bool:
    friends = (each for each in state.combatants.values() if each.side == who.side and not each.waiting)
    return who.name in state.witnesses or _sees_any(state, who, (each.at for each in friends if each.state != "up"))


def due(state: State) -> tuple[str, ...]:
    """Those whom the GM is offered now."""
    return tuple(who.name for who in order.candidates(state) if order.is_idle(who) and _has_seen_something(state, who))


class Wake(Command, frozen=True):
    LINE = "wake {who}"
    who: tuple[str, ...]

    def resolve(self, draft: Draft) -> None:
        woken = tuple(name for name in self.who if order.is_idle(draft[name]))
        if not woken:
            raise Refusal(f"{listed(self.who, 'and')}: already awake." if self.who else "Nobody is unaware.")
        for name in woken:
            draft.put(name, harm.without(draft[name], UNAWARE))
        draft.log(Woke(woken))
