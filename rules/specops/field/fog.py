"""Fog of war: what the squad sees now, and what it remembers."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.facts import Fact
from rules.core.state import Who
from rules.specops.field.grid import Tile, tile_of
from rules.specops.field.view import View, view_from
from rules.specops.model import Draft, Soldier, State


class Sighted(Fact, frozen=True, tag="sighted"):
    TONE = "warning"
    who: Who
    tile: str = ""

    def words(self) -> str:
        return f"{self.who} is sighted at {self.tile}." if self.tile else f"{self.who} is sighted."


def is_foggy(state: State) -> bool:
    return state.house.fog and bool(state.map)


def squads_view(state: State) -> View:
    """They see nothing before the start, while the GM is still laying things out."""
    eyes = [who.at for who in state.combatants.values() if who.side == "squad" and who.fighting and who.at]
    return view_from(state.map, frozenset(map(tile_of, eyes if state.round else ())))


def is_seen(state: State, who: Soldier) -> bool:
    if who.hidden or who.side == "squad" or not is_foggy(state):
        return not who.hidden
    return who.name in state.in_sight


def _enemies_in(state: State, view: View) -> list[Soldier]:
    enemies = [who for who in state.combatants.values() if who.side != "squad" and not who.hidden]
    return [who for who in enemies if who.given_away or (who.at and view.holds(tile_of(who.at)))]


def first_sighting(state: State, who: Soldier, steps: Iterable[Tile]) -> tuple[Tile, list[str]] | None:
    """The first tile of a move from which they would see someone new, and whom."""
    for tile in steps if is_foggy(state) and who.side == "squad" else ():
        found = _enemies_in(state, view_from(state.map, frozenset([tile])))
        if new := [enemy.name for enemy in found if enemy.name not in state.in_sight and enemy.fighting]:
            return tile, new
    return None


def _take_in(draft: Draft, view: View) -> list[Soldier]:
    state = draft.state
    found = _enemies_in(state, view)
    for enemy in found:
        if enemy.name not in state.in_sight and enemy.state != "dead":
            draft.announce(Sighted(enemy.name, enemy.at))
    draft.set(known=view.remembered(state.known))
    return found


def look_on_the_way(draft: Draft, who: Soldier, steps: Iterable[Tile]) -> None:
    if is_foggy(draft.state) and who.side == "squad":
        glimpsed = [enemy.name for enemy in _take_in(draft, view_from(draft.state.map, frozenset(steps)))]
        draft.set(in_sight=tuple(dict.fromkeys([*draft.state.in_sight, *glimpsed])))


def _as_last_seen(draft: Draft, name: str) -> Soldier:
    """As they were before this step, unless they are still where they were."""
    now = draft[name]
    was = draft.before.combatants.get(name, now)
    return replace(
        now if now.at == was.at else was,
        notes="",
        description="",
        suppressing="",
        pinned_by=(),
        last_target="",
        close_to=(),
    )


def settle(draft: Draft, _: str) -> None:
    """As a step ends."""
    state = draft.state
    if not (is_foggy(state) and state.round):
        if state.in_sight:
            draft.set(in_sight=())
        return
    view = squads_view(state)
    names = tuple(enemy.name for enemy in _take_in(draft, view))
    lost = [
        name for name in state.in_sight if name not in names and name in draft.combatants and not draft[name].hidden
    ]
    last_seen = state.last_seen | {name: _as_last_seen(draft, name) for name in lost if draft[name].side != "squad"}
    draft.set(in_sight=names, last_seen={name: who for name, who in last_seen.items() if name not in names})
    if state.roll and state.roll.who in draft.combatants and is_seen(draft.state, draft[state.roll.who]):
        draft.set(last_roll_seen=replace(state.roll, open=""))


def leave(draft: Draft, who: str) -> None:
    state = draft.state
    draft.set(
        in_sight=tuple(name for name in state.in_sight if name != who),
        last_seen={name: other for name, other in state.last_seen.items() if name != who},
        last_roll_seen=None if state.last_roll_seen and state.last_roll_seen.who == who else state.last_roll_seen,
    )
