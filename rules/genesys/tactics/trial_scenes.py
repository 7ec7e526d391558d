"""The first sheets, set up for someone to try an option: with a target in range, and with wounds to heal."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.genesys.model import stats
from rules.genesys.model.distances import ENGAGED
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics.matchups import Sheets

# No fight has so many.
_AN_ENGAGEMENT = 100_000


class Need(NamedTuple):
    """All about a patient that decides how hard healing them is, and how much it does."""

    state: str = "up"
    is_past_half: bool = False
    painkillers: int = 0
    treated: bool = False


HURT = Need()


def need_of(who: Combatant) -> Need:
    is_past_half = 2 * who.wounds > stats.member_threshold(who)
    if is_past_half or who.painkillers or who.treated or who.state != "up":
        return Need(who.state, is_past_half, who.painkillers, who.treated)
    return HURT


def as_a_scene_has_it(effect: Effect) -> Effect:
    """Nothing but an option ends it there."""
    kept = tuple(each for each in effect.ends if each == "escape")
    return replace(effect, by="", by_source=False, begun=False, turns=min(1, effect.turns), ends=kept, injury=0)


def _in_need(who: Combatant, need: Need) -> Combatant:
    """Healing brings no member of a group back."""
    if who.traits.is_group:
        return who
    threshold = stats.wound_threshold(who)
    wounds = threshold + 1 if need.state != "up" else threshold if need.is_past_half else threshold // 2
    strain = stats.strain_threshold(who) // 2 if who.traits.has_strain else 0
    return replace(
        who, state=need.state, wounds=wounds, strain=strain, painkillers=need.painkillers, treated=need.treated
    )


def _at_hand(who: Combatant) -> Combatant:
    used = tuple(each for each in who.used if each.limit != "round")
    is_down = who.state != "up"
    who = replace(who, wounds=0, strain=0, members=who.count) if is_down else who
    return replace(who, state="up", waiting=False, engagement=0, used=used)


def scene_of(
    sheets: Sheets,
    who: Combatant,
    others: Sequence[str],
    band: int,
    need: Need = HURT,
    effect: Effect | None = None,
    speed: int | None = None,
) -> State:
    """It is their turn, and the others are at this range. Their allies are in need, and the first has the effect."""
    state = sheets.staged(who, others[0], band)
    everyone = dict(state.combatants)
    for name in dict.fromkeys([who.name, *others]):
        one = _at_hand(everyone[name])
        if name in others and one.side == who.side:
            one = _in_need(one, need)
        if band == ENGAGED and len({who.name, *others}) > 1 and not (one.aboard or one.traits.is_vehicle):
            one = replace(one, engagement=_AN_ENGAGEMENT)
        apart = {each: (band, 0) for each in (others if name == who.name else [who.name]) if each != name}
        everyone[name] = replace(one, ranges=one.ranges | apart)
    if effect:
        everyone[others[0]] = replace(everyone[others[0]], effects=(*everyone[others[0]].effects, effect))
    if vehicle := everyone.get(who.aboard):
        speed = vehicle.craft.max_speed if speed is None else speed
        everyone[who.aboard] = replace(vehicle, craft=replace(vehicle.craft, speed=speed, maneuvers=(0, 0)))
    own, theirs = state.story_points
    return replace(state, combatants=everyone, story_points=(max(1, own), max(1, theirs)), chase=None, saves=())
