"""What a combatant keeps from one fight to the next."""

from msgspec.structs import replace

from rules.genesys.model import tracks
from rules.genesys.model.effects import outlasts_the_fight
from rules.genesys.model.state import Combatant, State


def rested(combatant: Combatant) -> Combatant:
    if combatant.state == "dead":
        return combatant
    return tracks.restated(replace(combatant, wounds=max(0, combatant.wounds - 1), strain=0, painkillers=0))


def carried(combatant: Combatant) -> Combatant:
    """What is left of a fight in the next one: wounds, strain, and injuries with their lasting effects."""
    lasting = tuple(filter(outlasts_the_fight, combatant.effects))
    weapons = tuple(
        replace(w, fired=0, prepared=0, ready_in_round=0, dropped=False, empty=False) for w in combatant.weapons
    )
    if not combatant.traits.has_strain:
        # It only counted how far a talk had got.
        combatant = replace(combatant, strain=0)
    used = tuple(each for each in combatant.used if each.limit == "session")
    kept = replace(
        combatant, effects=lasting, weapons=weapons, treated=False, recovered=False, initiative=(), used=used
    )
    return replace(kept, engagement=0, ranges={}, last_target="", hidden=False, waiting=False, party_name="")


def rejoined(member: Combatant, placed: Combatant) -> Combatant:
    own = carried(placed).effects
    effects = (*member.effects, *(effect for effect in placed.effects if effect not in own))
    kept = ("initiative", "engagement", "ranges", "last_weapon")
    return replace(member, effects=effects, **{field: getattr(placed, field) for field in kept})


def fresh(state: State) -> State:
    everyone = {}
    for name, old in state.combatants.items():
        new = replace(
            carried(old), state="up", wounds=0, strain=0, injuries=(), owed=(), wear={}, painkillers=0, used=()
        )
        new = replace(new, effects=tuple(e for e in old.effects if {"permanent", "environment"} & set(e.flags)))
        ranges = {other: apart for other, apart in old.ranges.items() if other in state.combatants}
        everyone[name] = tracks.restated(
            replace(new, engagement=old.engagement, ranges=ranges, hidden=old.hidden, waiting=old.waiting)
        )
    players = sum(combatant.is_a_player for combatant in everyone.values())
    return State(campaign=state.campaign, house=state.house, combatants=everyone, story_points=(players, 1))


def refreshed(combatant: Combatant) -> Combatant:
    return replace(combatant, used=())


def enlisted(combatant: Combatant) -> Combatant:
    """Whoever is not a player's character joins as an ally."""
    companion = combatant.companion or ("" if combatant.traits.is_player else "ally")
    return replace(combatant, side="pc", companion=companion)
