"""What a turn offers: taking it, ending it, moving, and doors."""

from collections.abc import Iterator

from rules.core.options import Choice, Offer, Pick, Picks
from rules.specops.field import fog, grid, paths
from rules.specops.field.cover import sides_covered
from rules.specops.model import COVERS, Dash, Soldier, State
from rules.specops.turn import order, terrain
from rules.specops.turn.movement import Move, reacting


def tiles_in_reach(state: State, who: Soldier, moves: int) -> Choice:
    def pick(tile: grid.Tile) -> Pick:
        name = grid.name_of(tile)
        if who.pinned_by and reacting(state, who, name):
            return Pick(name, note="draws a reaction shot", warns=True)
        return Pick(name, note="by cover" if sides_covered(state.map, tile, state.house.corners) else "")

    return Choice("tile", "Tile", [pick(tile) for tile in sorted(paths.reach(state, who, moves))], "tile")


def move_to(state: State, who: Soldier, picks: Picks) -> Move:
    """Under fog it stops where someone new is sighted."""
    return Move(Dash(who.name, picks.one("tile")), fog.is_foggy(state))


def going_on(state: State, who: Soldier) -> Iterator[Offer]:
    if goal := state.turn.halted_for:
        text = "A sighting stopped the move. Go on, or stay here and act."
        yield Offer("go on", f"go on to {goal}", "reaction", Move(Dash(who.name, goal), True), key="G", text=text)


def _moves(state: State, who: Soldier) -> Iterator[Offer]:
    yield from going_on(state, who)
    if not state.map:
        kinds = [Pick(kind, f"{kind} cover".replace("none", "no"), key=kind[0]) for kind in COVERS[:3]]
        into = Choice("cover", "Into", kinds)
        yield Offer("move", "move", "move", lambda picks: Move(Dash(who.name, cover=picks.one("cover"))), [into])
    elif who.at and state.turn.moves:
        tiles = tiles_in_reach(state, who, state.turn.moves)
        yield Offer("move", "move", "move", lambda picks: move_to(state, who, picks), [tiles])
    for door in terrain.doors_beside(state, who):
        opens = grid.terrain(state.map, grid.tile_of(door)) == grid.DOOR
        word = "open" if opens else "close"
        yield Offer(
            f"{word} {door}", f"{word} the door at {door}", "incidental", terrain.UseDoor(who.name, door, opens)
        )


def offers(state: State, who: Soldier) -> Iterator[Offer]:
    if not state.round and state.house.initiative == "agility" and who.initiative is None:
        yield Offer("init", "initiative", "reaction", order.Initiative(who.name), rolls=True)
    if any(each.name == who.name for each in order.next_to_act(state)):
        yield Offer("turn", "take my turn", "turn", order.TakeTurn(who.name), is_their_own_affair=True)
    if state.active == who.name:
        yield from _moves(state, who)
    if state.active == who.name and not state.dash:
        yield Offer("next", "end my turn", "turn", order.Next())
