"""What a soldier keeps from one mission to the next."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.core import merge
from rules.core.stock import merged_stock, restocked
from rules.specops.combat import harm
from rules.specops.model import Soldier, State
from rules.specops.sheets import edit


def carried(soldier: Soldier) -> Soldier:
    kept = {field: getattr(soldier, field) for field in ("state", "life", "pp")}
    return replace(edit.created(soldier.name, edit.sheet(soldier) | {"at": ""}), **kept)


def rested(soldier: Soldier) -> Soldier:
    """The rules give back only PP. Whoever is out comes round with 1 Life."""
    return replace(harm.healed(soldier, 0 if soldier.life else 1), pp=soldier.most_pp)


def rejoined(member: Soldier, placed: Soldier) -> Soldier:
    kept = ("at", "effects", "initiative", "cover", "close_to")
    return replace(member, **{field: getattr(placed, field) for field in kept})


def _left(field: str, soldier: Soldier, *sides: Soldier) -> int:
    """Return what is left of Life or PP, once the losses of both sides are added up. The sides begin with the base."""
    base, ours, theirs = (getattr(side, f"most_{field}") - getattr(side, field) for side in sides)
    lost = ours + theirs - base
    if ours != base != theirs:
        lost = max(0, lost)
    return max(0, int(getattr(soldier, f"most_{field}") - lost))


def merged(base: Soldier, ours: Soldier, theirs: Soldier, keep_theirs: Collection[str]) -> merge.Merge[Soldier]:
    """What is lost of Life and PP adds up, and whether they are up follows from that. The dead stay dead."""
    if theirs == base:
        return merge.Merge(ours, [])
    uncounted = replace(ours, stock=base.stock, life=base.life, pp=base.pp)
    soldier, conflicts = merge.merged(base, uncounted, theirs, keep_theirs)
    life, pp = (_left(field, soldier, base, ours, theirs) for field in ("life", "pp"))
    soldier = replace(soldier, life=life, pp=pp, stock=merged_stock(base.stock, ours.stock, theirs.stock))
    if soldier.state == "dead" or ours.state == "dead" != base.state or theirs.state == "dead" != base.state:
        soldier = replace(soldier, state="dead", life=0)
    elif ours.life != base.life != theirs.life:
        soldier = replace(soldier, state="up" if life else "out")
    return merge.Merge(soldier, [conflict for conflict in conflicts if conflict.what != "state"])


def fresh(state: State) -> State:
    everyone = {
        name: replace(
            restocked(s), state="up", life=s.most_life, pp=s.most_pp, fired={}, initiative=None, given_away=False
        )
        for name, s in state.combatants.items()
    }
    return State(campaign=state.campaign, house=state.house, map=state.map, entry=state.entry, combatants=everyone)
