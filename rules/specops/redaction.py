"""A Spec Ops fight as the players may see it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.facts import Sight
from rules.core.redaction import Redaction
from rules.core.roster import health_word
from rules.specops.field import fog
from rules.specops.field.cover import SMOKE_SPREAD
from rules.specops.field.grid import Rows, Tile, around, tile_of
from rules.specops.model import TRAITS, Dash, Roll, Smoke, Soldier, State
from rules.specops.sheets import subject

_PLAIN_TO_SEE = ("bleeding", "flashed", "in smoke")
# Whatever is not listed stays private, and so does a field that is added later.
_OF_THE_SQUAD = (
    *("name", "side", "state", "waiting", "temper", "kind", "title", "own_kit", "guns", *TRAITS),
    *("most_life", "most_pp", "life", "pp", "fired", "effects", "at", "suppressing", "pinned_by", "initiative"),
    *("given_away", "cover", "cover_wear", "stock"),
)


def _seen(state: State, soldier: Soldier, shown: dict[str, Soldier], place: int) -> Soldier:
    soldier = replace(
        soldier,
        suppressing=soldier.suppressing if soldier.suppressing in shown else "",
        pinned_by=tuple(name for name in soldier.pinned_by if name in shown),
        # The order of turns is plain to see, but the roll behind it is not.
        initiative=-place,
    )
    if soldier.side == "squad":
        return Soldier(**{field: getattr(soldier, field) for field in _OF_THE_SQUAD})
    # Built up from nothing, so that a field that is added later stays private.
    return Soldier(
        name=soldier.name,
        side=soldier.side,
        state=soldier.state,
        kind=soldier.kind,
        title=soldier.title,
        at=soldier.at,
        cover=soldier.cover,
        veiled=health_word(state, soldier, *subject.hurt(soldier)),
        effects=tuple(effect for effect in soldier.effects if effect.name in _PLAIN_TO_SEE),
        suppressing=soldier.suppressing,
        pinned_by=soldier.pinned_by,
        initiative=soldier.initiative,
    )


def _seen_roll(roll: Roll, shown: dict[str, Soldier]) -> Roll:
    seen = Roll(who=roll.who, trait=roll.trait, stars=roll.stars, moons=roll.moons, skulls=roll.skulls)
    return replace(seen, dice=roll.dice, open=roll.open) if shown[roll.who].side == "squad" else seen


def _cropped(known: Rows) -> Rows:
    """Not even the map's size is told."""
    rows = [row.rstrip() for row in known]
    while rows and not rows[-1]:
        rows.pop()
    return tuple(row.ljust(max(map(len, rows))) for row in rows)


def _spread(state: State, smoke: Smoke) -> Iterator[Tile]:
    return around(state.map, tile_of(smoke.at), *SMOKE_SPREAD)


def _in_the_fog(state: State, seen: State) -> State:
    view, known = fog.squads_view(state), _cropped(state.known if state.round else ())
    everyone = seen.combatants
    if not known:
        everyone = {name: replace(who, at="") for name, who in everyone.items()}
    latest = state.last_roll_seen
    rolls = [roll for roll in seen.rolls if roll.open and (latest is None or roll.who != latest.who)]
    if latest and latest.who in everyone:
        rolls.append(
            next((roll for roll in seen.rolls if roll.who == latest.who and roll.open), _seen_roll(latest, everyone))
        )
    return replace(
        seen,
        combatants=everyone,
        outcome="ended" if state.outcome == "won" else state.outcome,
        map=known,
        in_sight=tuple(name for name in state.in_sight if name in everyone),
        wear={tile: stars for tile, stars in state.wear.items() if view.holds(tile_of(tile))},
        blown=tuple(tile for tile in state.blown if view.holds(tile_of(tile))),
        smoke=tuple(smoke for smoke in state.smoke if any(map(view.holds, _spread(state, smoke)))),
        rolls=tuple(rolls),
    )


class SpecOpsRedaction(Redaction[State, Soldier]):
    DEPENDS_ON = Redaction.DEPENDS_ON | {"initiative"}

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._in_sight = {name: who for name, who in self.shown.items() if fog.is_seen(state, who)}
        if state.house.fog and not state.round:
            self._in_sight = {name: who for name, who in self._in_sight.items() if who.side == "squad"}
        known = (state.last_seen if fog.is_foggy(state) else {}) | self._in_sight
        self.shown = {name: known[name] for name in self.shown if name in known}
        self._rolled = sorted({soldier.initiative or 0 for soldier in self.shown.values()}, reverse=True)

    @property
    def lasts(self) -> bool:
        return not self.first.house.fog

    def combatant(self, who: Soldier) -> Soldier:
        return _seen(self.first, who, self._in_sight, self._rolled.index(who.initiative or 0))

    def fight(self, state: State) -> State:
        now = self._in_sight
        return State(
            round=state.round,
            outcome=state.outcome,
            recap=state.recap,
            active=state.active if state.active in now else None,
            acted=tuple(filter(now.__contains__, state.acted)),
            house=state.house,
            map=state.map,
            wear=state.wear,
            blown=state.blown,
            smoke=state.smoke,
            charges=tuple(charge for charge in state.charges if charge.by in now and now[charge.by].side == "squad"),
            dash=Dash(state.dash.who) if state.dash and state.dash.who in now else None,
            turn=state.turn if state.active in now else State().turn,
            rolls=tuple(_seen_roll(roll, now) for roll in state.rolls if roll.who in now),
        )

    def whole(self) -> State:
        return _in_the_fog(self.first, super().whole()) if fog.is_foggy(self.first) else super().whole()


def as_secret_as(state: State, latest: State) -> State:
    """Fog reaches back over the preparation, in which it may have been set last."""
    if latest.house.fog and not state.round and not state.house.fog:
        return replace(state, house=replace(state.house, fog=True))
    return state


def in_view(before: State, after: State) -> Sight | None:
    """An enemy who goes out of sight is seen up to the move that takes them there, and so is a shot at that move."""
    if not after.house.fog or not (after.map or not after.round):
        return None
    names = {name for name, who in after.combatants.items() if who.side == "squad" or name in after.in_sight}
    for name, who in before.combatants.items():
        stays = after.combatants.get(name, who).at == who.at or (before.dash and before.dash.who == name)
        if (who.side == "squad" or name in before.in_sight) and stays:
            names.add(name)
    given_away = {after.combatants[name].at for name in after.in_sight}
    views = [fog.squads_view(state) for state in (before, after) if state.map]

    def sees_tile(tile: str) -> bool:
        return tile in given_away or any(view.holds(tile_of(tile)) for view in views)

    return Sight(frozenset(names), frozenset(), sees_tile=sees_tile)
