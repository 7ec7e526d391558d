"""Which of a combatant's weapons can be used now, and on whom."""

from msgspec.structs import replace

from rules.core.names import possessive
from rules.core.refusal import Advised, Refusal
from rules.core.stock import use_one, why_none_left
from rules.genesys.model import crews, distances, items, stats, totals
from rules.genesys.model.crews import change_craft
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.moments import as_wielded, is_emptied, why_banned
from rules.genesys.model.setting import Setting
from rules.genesys.model.situation import striking
from rules.genesys.model.state import BANDS, WEAR, Combatant, Draft, State, Weapon
from rules.genesys.model.stock import stock_of


def mounted(state: State, who: Combatant) -> tuple[Weapon, ...]:
    """Those of the vehicle that they are in."""
    if not who.aboard:
        return ()
    has_close = state.setting.vehicles.closest == "close"
    return tuple(
        replace(weapon, mount=who.aboard, range=BANDS[0] if has_close and weapon.is_close else weapon.range)
        for weapon in totals.weapons_of(state.combatants[who.aboard])
    )


def out_for_a_while(component: str) -> str:
    """The name of the effect that keeps a vehicle's weapon, or another component, out of action."""
    return f"{component} out"


def arsenal(state: State, who: Combatant) -> tuple[Weapon, ...]:
    unarmed = () if items.weapon_named(who, stats.UNARMED.name) else (stats.UNARMED,)
    return mounted(state, who) + totals.weapons_of(who) + unarmed


def in_the_arsenal(state: State, who: Combatant, name: str) -> Weapon:
    for weapon in arsenal(state, who):
        if weapon.name == name:
            return weapon
    raise Refusal(f"{who.name} has no {name}.")


def is_damaged(vehicle: Combatant, weapon: Weapon) -> bool:
    """Until the weapon of a critical hit has been picked, it is the first."""
    picked = [vehicle.weapons[0].name if injury.limb == "ask" else injury.limb for injury in vehicle.injuries]
    is_out = stats.has_effect(vehicle, out_for_a_while(weapon.name))
    return is_out or weapon.name in picked or stats.is_compromised(vehicle, "weapons")


def shots_left(setting: Setting, weapon: Weapon) -> int | None:
    """None for a weapon whose shots are not counted."""
    most = stats.rating_that(setting, weapon, "limits shots")
    return most - weapon.fired if most else None


def preparing_left(setting: Setting, weapon: Weapon) -> int:
    return max(0, stats.rating_that(setting, weapon, "needs preparing") - weapon.prepared)


def why_unusable(state: State, who: Combatant, weapon: Weapon) -> str:
    owner = who
    if weapon.mount:
        owner = state.combatants[weapon.mount]
        if is_damaged(owner, weapon):
            return f"{possessive(owner.name)} {weapon.name} is out of action."
        is_slow = stats.rating_that(state.setting, weapon, "waits between shots")
        if weapon.ready_in_round == state.round + 1 and not is_slow:
            return f"{weapon.name} has been fired in this round."
    if stats.flagged(who, "lost arm") and stats.needs_both_hands(weapon):
        return f"{weapon.name} needs both hands, and {who.name} has lost an arm."
    if weapon.dropped:
        return Advised(f"{weapon.name} is on the ground.", "`interact` picks it up.")
    if owner.wear and not stats.is_usable(owner, weapon):
        return f"{weapon.name} is unusable ({WEAR[owner.wear[weapon.name]]})."
    if weapon.empty:
        return f"{weapon.name} is out of ammunition."
    if why := why_none_left(owner.name, stock_of(owner), weapon.name):
        return why
    if why := _why_not_ready(state, weapon):
        return why
    if who.engagement and weapon.skill.startswith("Gunnery") and distances.engaged_enemies(state, who):
        return f"{who.name} cannot use Gunnery while engaged with an enemy."
    return ""


def _why_not_ready(state: State, weapon: Weapon) -> str:
    setting = state.setting
    if weapon.fired and (left := shots_left(setting, weapon)) is not None and left <= 0:
        limited = stats.quality_that(setting, weapon, "limits shots")
        return Advised(f"{weapon.name} is empty ({limited}).", "`reload` first.")
    if short := preparing_left(setting, weapon):
        return Advised(f"{weapon.name} is not ready.", f"`prepare` {short} more.")
    if state.round < weapon.ready_in_round and (slow := stats.quality_that(setting, weapon, "waits between shots")):
        return f"{weapon.name} cannot fire again until round {weapon.ready_in_round} ({slow})."
    return ""


def why_out_of_reach(state: State, who: Combatant, weapon: Weapon, target: Combatant) -> str:
    is_inside = who.aboard and not (who.exposed or weapon.mount) and who.aboard not in (target.aboard, target.name)
    if is_inside and (stats.is_melee(weapon) or crews.is_enclosed(state.combatants[who.aboard])):
        why = f"{who.name} is inside {who.aboard}, and can attack those outside only with its weapons."
        return Advised(why, f'`board "{who.name}" "{who.aboard}" exposed` leans out.')
    band = distances.band(who, target)
    if band <= BANDS.index(weapon.range):
        return ""
    needs = "needs an engaged target" if weapon.range == "engaged" else f"reaches {weapon.range} range"
    if weapon.is_close and weapon.range == "engaged":
        needs = "reaches close range"
    return f"{weapon.name} {needs}, and {target.name} is at {BANDS[band]}."


def usual_weapon(state: State, who: Combatant, target: Combatant) -> Weapon:
    """The last weapon used if it will do; else the first that will, a melee one first when engaged.

    If none will do, it is the last used or the first listed of those that lack only the reach.
    """
    engaged = distances.band(who, target) == distances.ENGAGED
    weapons = mounted(state, who) + totals.weapons_of(who)
    ranked = sorted(
        weapons, key=lambda w: (w.name != who.last_weapon, w.damage is None, not w.mount, engaged != stats.is_melee(w))
    )
    for listed in [stats.UNARMED, *ranked] if who.last_weapon == stats.UNARMED.name else [*ranked, stats.UNARMED]:
        weapon = as_wielded(state, who, listed, target)
        if why_unusable(state, who, weapon) or why_out_of_reach(state, who, weapon, target):
            continue
        if not why_banned(striking(state, who, target, weapon, "auto-fire")):
            return weapon
    first = min(
        weapons,
        key=lambda w: (bool(why_unusable(state, who, w)), w.name != who.last_weapon, w.damage is None, not w.mount),
        default=stats.UNARMED,
    )
    return as_wielded(state, who, first)


def can_stun(state: State, who: Combatant, weapon: Weapon) -> bool:
    if weapon.skill == "Brawl" or stats.quality_that(state.setting, weapon, "may deal strain"):
        return True
    return stats.is_melee(weapon) and is_marked_as(state, who, "stunning blow")


def declared_quality(setting: Setting, weapon: Weapon) -> str:
    """The quality that must be declared before the roll, or ""."""
    return next((name for name in weapon.qualities if (row := setting.qualities.get(name)) and row.declared), "")


def in_words(who: Combatant, weapon: Weapon) -> str:
    if weapon.damage is None:
        return "no numbers yet"
    qualities = [f"{name} {rating}" if rating else name for name, rating in weapon.qualities.items()]
    reach = "close" if weapon.is_close else weapon.range
    critical = [f"crit {weapon.crit}"] if weapon.crit else []
    return ", ".join([f"damage {stats.base_damage(who, weapon)}", *critical, reach, *qualities])


def fire(draft: Draft, who: str, weapon: Weapon) -> None:
    """What an attack uses up of a weapon, hit or miss."""
    setting, who = draft.state.setting, weapon.mount or who
    if weapon.mount:
        items.change_weapon(draft, who, weapon.name, ready_in_round=draft.state.round + 1)
        if draft[who].craft.directed:
            change_craft(draft, who, directed=draft[who].craft.directed - 1)
    owner = draft.combatants[who]
    if stock_of(owner):
        use_one(draft, who, weapon.name)
    if shots_left(setting, weapon) is not None:
        items.change_weapon(draft, who, weapon.name, fired=weapon.fired + 1)
    if is_emptied(weapon):
        items.change_weapon(draft, who, weapon.name, empty=True)
    if weapon.prepared:
        items.change_weapon(draft, who, weapon.name, prepared=0)
    if wait := stats.rating_that(setting, weapon, "waits between shots"):
        items.change_weapon(draft, who, weapon.name, ready_in_round=draft.state.round + wait + 1)
