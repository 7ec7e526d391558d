"""The order of a Genesys fight, and a player's own card."""

from rules.core.game import Json
from rules.core.names import listed, possessive
from rules.genesys.combat import weapons
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.features.power_texts import Known, powers_in
from rules.genesys.force import known_powers
from rules.genesys.force.commitments import commitments
from rules.genesys.magic.repertoire import spells_of
from rules.genesys.model import crews, stats, totals, zones
from rules.genesys.model.effects import time_left
from rules.genesys.model.features import row_of, with_a_rank
from rules.genesys.model.state import CHARACTERISTICS, Combatant, Feature, State
from rules.genesys.model.stock import stock_of, uncounted_gear
from rules.genesys.sheets import attachments, remarks
from rules.genesys.turn.order import turns_left
from rules.genesys.turn.rolls import open_roll
from tracker.phones.phone_ui import Card

_SIDES = {"pc": "The party", "npc": "The enemy"}


def order(state: State) -> list[Json]:
    rows = []
    for at, slot in enumerate(state.slots):
        taker = state.taker(at)
        mark = "now" if at == state.slot and state.running else "done" if taker else ""
        rows.append({"name": taker or slot.roller or _SIDES[slot.side], "party": slot.side == "pc", "mark": mark})
    return rows


def banner(state: State) -> str:
    if state.active:
        return f"{possessive(state.active)} turn"
    if not state.slots:
        return "Get ready"
    return f"{_SIDES[state.slots[state.slot].side]}'s slot"


def situation(state: State, who: Combatant) -> str:
    if who.state != "up":
        return f"You are {'dead' if who.state == 'dead' else 'out of action'}."
    if not state.running or state.active == who.name:
        return ""
    return "You can act in one of the party's slots." if turns_left(state, who) > 0 else "You have acted in this round."


def summary(state: State, who: Combatant) -> str:
    if who.veiled:
        marks = [who.veiled, f"{who.members} standing" if who.traits.is_group and who.members else ""]
    else:
        marks = [f"{who.wounds} of {stats.wound_threshold(who)} {'hull' if who.traits.is_vehicle else 'wounds'}"]
        marks.append("" if who.state == "up" else who.state)
    return ", ".join(filter(None, [*marks, who.aboard and f"in {who.aboard}", *stats.conditions(who)]))


def _feature(state: State, feature: Feature) -> tuple[str, str]:
    row = row_of(state.setting, feature)
    if row and row.ranked:
        return f"{feature.name} {feature.rank}", with_a_rank(row.text, "N", feature.rank)
    return feature.name, (row and row.text) or feature.text


def _powers(who: Combatant) -> list[tuple[str, str]]:
    def upgrades(power: Known) -> list[str]:
        return [f"{name.title()}: {known_powers.upgrade_in_words(who, power, name)}." for name in power.ranks]

    return [(name, " ".join([each.row.text, *upgrades(each)])) for name, each in known_powers.powers_of(who).items()]


def _kept_up(state: State, who: Combatant) -> list[tuple[str, str]]:
    bearers: dict[str, list[str]] = {}
    for other in state.combatants.values():
        for spell in {effect.spell for effect in other.effects if effect.spell and effect.by == who.name}:
            bearers.setdefault(spell, []).append(other.name)
    return [(spell, f"on {listed(names, 'and')}") for spell, names in sorted(bearers.items())]


def _chase(state: State, ship: Combatant) -> list[str]:
    chase = state.chase
    if chase is None or ship.name not in (chase.quarry, *chase.pursuers):
        return []
    others = chase.pursuers if ship.name == chase.quarry else (chase.quarry,)
    doing = "chased by" if ship.name == chase.quarry else "chasing"
    return [f"{doing} {listed(others, 'and')}"]


def _ship(state: State, ship: Combatant) -> Json:
    if ship.veiled:
        return {"name": ship.name, "tracks": [], "says": f"speed {ship.craft.speed}"}
    word = "shields" if state.house.vehicles == "starwars" else "defense"
    sides = zones.defenses(state.setting, ship)
    shields = ", ".join(f"{zone} {defense}" if len(sides) > 1 else str(defense) for zone, defense in sides.items())
    says = [f"speed {ship.craft.speed} of {crews.top_speed(ship)}", f"{word} {shields}", *stats.conditions(ship)]
    says = says if ship.state == "up" else ["disabled" if ship.state == "out" else "destroyed", *says]
    says += [f"✚ {injury.name}" for injury in ship.injuries] + _chase(state, ship)
    tracks = [("Hull", ship.wounds, stats.wound_threshold(ship))]
    tracks.append(("System", ship.strain, stats.strain_threshold(ship)))
    return {"name": ship.name, "tracks": tracks, "says": " · ".join(says)}


def card(state: State, who: Combatant) -> Card:
    tracks = [("Wounds", who.wounds, stats.wound_threshold(who))]
    if who.traits.has_strain:
        tracks.append(("Strain", who.strain, stats.strain_threshold(who)))
    numbers = [("Soak", str(stats.soak(who))), ("Defense", "{}/{}".format(*stats.defense(state.setting, who)))]
    numbers.append((f"{state.house.story_point.capitalize()}s", "{}/{}".format(*state.story_points)))
    numbers += [(stat.title(), str(stats.characteristic(who, stat))) for stat in CHARACTERISTICS]
    numbers += remarks.tallies(who)
    conditions = [(e.condition or e.name, "; ".join(filter(None, [e.text, time_left(e)]))) for e in who.effects]
    committed = [(each.name, each.text) for each in commitments(who)]
    conditions = [each for each in conditions if each[0] not in dict(committed)]
    lists = {
        "Critical injuries": [(injury.name, injury.text) for injury in who.injuries],
        "Conditions": conditions if who.state == "up" else [(who.state, ""), *conditions],
        "Weapons": [(weapon.name, weapons.in_words(who, weapon)) for weapon in totals.weapons_of(who)],
        "Committed Force dice": committed,
        "Spells kept up": _kept_up(state, who),
        "Force powers": _powers(who),
        "Talents and abilities": [_feature(state, each) for each in who.talents + who.abilities if not powers_in(each)],
        "Spells": [(spell.name, ", ".join(spell.built) or spell.row.text) for spell in spells_of(state, who)],
        "Skills": [(f"{skill} {stats.rank(who, skill)}", "") for skill in who.skills],
        "Stock": [(name, f"{count} left") for name, count in stock_of(who).items()],
        "Attachments": [
            (attachments.in_words(each), f"on {item.name}")
            for item in attachments.items_of(who).values()
            for each in item.attachments
        ],
        "Gear": [(item, "") for item in uncounted_gear(who)],
    }
    roll = open_roll(state, who.name)
    ship = _ship(state, state.combatants[who.aboard]) if who.aboard else None
    return Card(tracks, numbers, lists, ship, symbols_in_words(roll.left) if roll else "")
