"""What a combatant keeps from one fight to the next."""

from msgspec.structs import replace

from rules.core.stock import restocked
from rules.genesys.model import tracks
from rules.genesys.model.effects import outlasts_the_fight
from rules.genesys.model.state import Combatant, Craft, State, Weapon
from rules.genesys.sheets.house import first_story_points


def rested(combatant: Combatant) -> Combatant:
    if combatant.state == "dead":
        return combatant
    healed = 0 if combatant.traits.is_vehicle else 1
    wounds, effects = max(0, combatant.wounds - healed), tuple(e for e in combatant.effects if "rest" not in e.ends)
    return tracks.restated(replace(combatant, wounds=wounds, strain=0, painkillers=0, effects=effects))


def _stays_fired(who: Combatant, weapon: Weapon) -> bool:
    """A vehicle's torpedoes do not come back by themselves."""
    return who.traits.is_vehicle and weapon.qualities.get("Limited Ammo", 0) > 1


def carried(combatant: Combatant) -> Combatant:
    """What is left of a fight in the next one: wounds, strain, and injuries with their lasting effects."""
    lasting = tuple(filter(outlasts_the_fight, combatant.effects))
    weapons = tuple(
        replace(
            w,
            fired=w.fired if _stays_fired(combatant, w) else 0,
            prepared=0,
            ready_in_round=0,
            dropped=False,
            empty=False,
        )
        for w in combatant.weapons
        if not w.name.startswith("Improvised ") or "Improvised" not in w.qualities
    )
    if not combatant.traits.has_strain:
        # It only counted how far a talk had got.
        combatant = replace(combatant, strain=0)
    used = tuple(each for each in combatant.used if each.limit == "session")
    kept = replace(
        combatant, effects=lasting, weapons=weapons, treated=False, recovered=False, initiative=(), used=used
    )
    craft = Craft(**{field: getattr(combatant.craft, field) for field in ("max_speed", "handling", "skill", "zones")})
    kept = replace(kept, craft=craft, aboard="", riding="", rider="", exposed=False, committed=0, stock_used={})
    return replace(
        kept, engagement=0, place=None, stated=(), ranges={}, last_target="", hidden=False, waiting=False, member_id=""
    )


def _under_way(craft: Craft, placed: Craft) -> Craft:
    return replace(craft, pilot=placed.pilot, speed=placed.speed, terrain=placed.terrain)


def rejoined(member: Combatant, placed: Combatant) -> Combatant:
    own = carried(placed).effects
    effects = (*member.effects, *(effect for effect in placed.effects if effect not in own))
    kept = (
        "initiative",
        "engagement",
        "place",
        "stated",
        "ranges",
        "last_weapon",
        "aboard",
        "riding",
        "rider",
        "exposed",
    )
    member = replace(member, craft=_under_way(member.craft, placed.craft))
    return replace(member, effects=effects, **{field: getattr(placed, field) for field in kept})


def as_new(who: Combatant) -> Combatant:
    """Return their sheet with nothing on it that a fight has left."""
    new = replace(
        carried(restocked(who)), state="up", wounds=0, strain=0, injuries=(), owed=(), wear={}, painkillers=0, used=()
    )
    new = replace(new, effects=tuple(e for e in who.effects if {"permanent", "environment"} & set(e.flags)))
    return replace(new, weapons=tuple(replace(weapon, fired=0) for weapon in new.weapons))


def fresh(state: State) -> State:
    everyone = {}
    for name, old in state.combatants.items():
        if old.summoner:
            continue
        new = as_new(old)
        craft = _under_way(new.craft, old.craft if not state.round else replace(old.craft, speed=0))
        new = replace(new, craft=craft, aboard=old.aboard, exposed=old.exposed)
        ranges = {
            other: apart
            for other, apart in old.ranges.items()
            if other in state.combatants and not state.combatants[other].summoner
        }
        kept = {field: getattr(old, field) for field in ("engagement", "place", "stated", "hidden", "waiting", "due")}
        everyone[name] = tracks.restated(replace(new, ranges=ranges, **kept))
    points = first_story_points(state.house, everyone.values())
    return State(campaign=state.campaign, house=state.house, combatants=everyone, story_points=points)


def refreshed(combatant: Combatant) -> Combatant:
    effects = tuple(effect for effect in combatant.effects if "session" not in effect.ends)
    return tracks.restated(replace(combatant, used=(), effects=effects))


def enlisted(combatant: Combatant) -> Combatant:
    """Whoever is not a player's character joins as an ally."""
    companion = combatant.companion or ("" if combatant.traits.is_player or combatant.traits.is_vehicle else "ally")
    return replace(combatant, side="pc", companion=companion)
