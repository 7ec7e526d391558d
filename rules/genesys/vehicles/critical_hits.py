"""What a critical hit does to a vehicle beyond its row's own effect, and to those aboard."""

from msgspec.structs import replace

from rules.core.facts import Harmed
from rules.genesys.combat import resistance
from rules.genesys.model import crews, effects, stats, tracks, zones
from rules.genesys.model.modifier import Effect, Modifier, dice_on, on_sheet
from rules.genesys.model.rows import InjuryRow, ShieldLoss
from rules.genesys.model.state import Combatant, Draft, OwedCheck
from rules.genesys.vehicles import crew
from rules.genesys.vehicles.maneuvers import Piloted

_LOSING_AIR, _NO_AIR = "losing air", "suffocation"


def _until_repaired(draft: Draft, vehicle: str, *modifiers: Modifier) -> None:
    hit = draft[vehicle].injuries[-1]
    effects.put(draft, vehicle, Effect(name=hit.name, text=hit.text, modifiers=modifiers, injury=hit.number))


def _lose_shields(draft: Draft, vehicle: Combatant, loss: ShieldLoss, cause: str) -> None:
    had, struck = zones.defenses(draft.state.setting, vehicle), vehicle.craft.struck
    lost = {zone: loss.zone if zone == struck else loss.others for zone in had}
    has_any = any(had[zone] for zone, amount in lost.items() if amount)
    if has_any and loss.zone != loss.others:
        draft.announce(Piloted(vehicle.name, f"is hit in the {struck} zone"))
    if has_any:
        _until_repaired(draft, vehicle.name, *(on_sheet(zones.stat_of(z), -n) for z, n in lost.items() if n))
    elif loss.or_armor:
        _until_repaired(draft, vehicle.name, on_sheet("soak", -loss.or_armor))
    if strain := loss.strain if has_any else loss.or_strain:
        tracks.suffer(draft, Harmed(vehicle.name, strain, "strain", cause=cause))


def _is_in_an_atmosphere(vehicle: Combatant) -> bool:
    return vehicle.craft.skill in ("Piloting (Planetary)", "Driving")


def _until_the_pilots_turn_ends(vehicle: Combatant, effect: Effect) -> Effect:
    return replace(effect, by=vehicle.craft.pilot, by_source=bool(vehicle.craft.pilot), turns=1)


def _harm_the_vehicle(draft: Draft, vehicle: Combatant, row: InjuryRow) -> None:
    name = vehicle.name
    if row.shields:
        _lose_shields(draft, vehicle, row.shields, row.name)
    match "halve" if row.does == "breach" and _is_in_an_atmosphere(vehicle) else row.does:
        case "slow" if crews.top_speed(vehicle) > 1:
            _until_repaired(draft, name, on_sheet("speed", -1))
        case "halve":
            hull, system = stats.member_threshold(vehicle), stats.strain_threshold(vehicle)
            halved = on_sheet("wound threshold", -(hull // 2)), on_sheet("strain threshold", -(system // 2))
            _until_repaired(draft, name, *halved)
            tracks.restate(draft, name)
        case "breach":
            rounds = max(1, vehicle.silhouette)
            effects.put(draft, name, Effect(name=_LOSING_AIR, turns=rounds, injury=vehicle.injuries[-1].number))
        case "spin":
            spinning = Effect(name=row.name, modifiers=(dice_on("attack", "+kk"),))
            effects.put(draft, name, _until_the_pilots_turn_ends(vehicle, spinning))


def _harm_one_aboard(draft: Draft, vehicle: Combatant, who: Combatant, row: InjuryRow) -> None:
    setting, name = draft.state.setting, who.name
    match row.does:
        case "rattle":
            tracks.suffer(draft, Harmed(name, row.strain, "strain", cause=row.name))
        case "jostle":
            tracks.suffer(draft, Harmed(name, 1, "strain", cause=row.name))
            effects.afflict(draft, name, setting.condition("disoriented", row.name, turns=1))
        case "spray":
            skills = "Resilience", "Vigilance"
            owed = OwedCheck(who=name, cause=row.name, skills=skills, difficulty=3, wounds=1, wounds_per_failure=1)
            resistance.owe(draft, owed)
        case "swerve" if name == vehicle.craft.pilot:
            effects.afflict(draft, name, setting.condition("immobilized", row.name, turns=1))
            skill = crews.control_skill(who, vehicle)
            resistance.owe(draft, OwedCheck(who=name, cause=row.name, skills=(skill,), difficulty=vehicle.craft.speed))
        case "spin":
            effects.afflict(
                draft, name, _until_the_pilots_turn_ends(vehicle, setting.condition("immobilized", row.name))
            )
        case "ignite":
            crew.set_alight(draft, name)
        case "kill":
            tracks.kill(draft, name)


def follow(draft: Draft, name: str) -> None:
    """From its latest critical hit."""
    vehicle = draft[name]
    row = draft.state.setting.injury(vehicle.injuries[-1].total, True)
    _harm_the_vehicle(draft, vehicle, row)
    for who in crews.crew_of(draft.state, name):
        if who.state != "dead":
            _harm_one_aboard(draft, vehicle, who, row)
    if row.does == "kill":
        # It is a part of the critical, so that a feature which changes that puts the crew back aboard.
        crew.wreck(draft, name)


def _has_no_air(draft: Draft, vehicle: Combatant) -> bool:
    """A large ship loses it only where the GM says."""
    setting = draft.state.setting
    is_breached = any(setting.injury(hit.total, True).does == "breach" for hit in vehicle.injuries)
    is_small = vehicle.silhouette <= setting.vehicles.nimble
    return is_breached and is_small and not (_is_in_an_atmosphere(vehicle) or stats.has_effect(vehicle, _LOSING_AIR))


def take_the_air(draft: Draft) -> None:
    """As a round begins, those in a breached ship suffocate, and those who no longer are in one breathe again."""
    for name, who in list(draft.combatants.items()):
        if not (who.aboard or who.effects):
            continue
        if not who.aboard or not _has_no_air(draft, draft[who.aboard]):
            effects.drop(draft, name, lambda effect: effect.name == _NO_AIR and bool(effect.by))
        elif who.state != "dead" and not stats.has_effect(who, _NO_AIR):
            crew.endanger_aboard(draft, name, _NO_AIR, 1)
