"""What a player can do in a Genesys fight, from their phone."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.words import quote
from rules.genesys.combat import offers, targeting
from rules.genesys.combat.weapons import arsenal, declared_quality, preparing_left, why_unusable
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.features import openings
from rules.genesys.magic.building import knowledge, skills_for
from rules.genesys.magic.repertoire import Known, additions_in_words, spells_of, still_needed
from rules.genesys.model import distances, stats
from rules.genesys.model.state import BANDS, Combatant, Roll, State
from rules.genesys.tactics.helping import using
from rules.genesys.turn import economy, order, rolls
from rules.genesys.turn.story import points_of
from rules.genesys.turn.using import FeatureUse, ways_of, why_not_paid
from tracker.phones.deeds import Deed, Field, Option, Picked, Sides, names, naming
from tracker.phones.genesys.cards import weapon_in_words, with_a_rank

_PRICES = {"free": "free", "bought": "bought", "strain": "for 2 strain", "action": "in place of the action"}
_ACTIONS, _FEATURES = "Action", "Talents and abilities"


def with_house_rules(seen: State, real: State) -> State:
    party = [name for name, who in seen.combatants.items() if who.side == "pc"]
    return replace(seen, house=real.house, passed_boosts=tuple(name for name in real.passed_boosts if name in party))


def moment(state: State, who: Combatant) -> object:
    mine = rolls.open_roll(state, who.name)
    is_theirs = state.active == who.name
    return state.round, state.slot, state.active, is_theirs and state.turn, mine and mine.left


def _others(state: State, who: Combatant, enemies: bool) -> list[Combatant]:
    found = [other for other in state.combatants.values() if (other.side != who.side) == enemies]
    return [other for other in found if (other.in_the_open if enemies else other.present)]


def _target(who: Combatant, others: list[Combatant]) -> Field:
    def note(other: Combatant) -> str:
        return "you" if other is who else ", ".join(filter(None, [BANDS[distances.band(who, other)], other.veiled]))

    return Field("target", "Target", names(others, note))


def _extras(state: State, who: Combatant) -> list[Option]:
    found = [Option("story=own", f"a {state.house.story_point}")] if points_of(state, who.side) else []
    for way in ways_of(state, who):
        if way.use.at == "check" and not why_not_paid(state, way):
            if {"attack", "melee", "ranged"} & set(way.use.when) or not (way.use.when or way.use.unless):
                found.append(Option(f"using {way.feature.key} x{way.most_times}", way.name, way.price(way.most_times)))
    return found


def _tail(picked: Picked) -> str:
    features = [each.removeprefix("using ") for each in picked.all("with") if each.startswith("using ")]
    words = [each for each in picked.all("with") if not each.startswith("using ")]
    return "".join(f" {word}" for word in words) + (f" using={quote(', '.join(features))}" if features else "")


def _attack(state: State, who: Combatant) -> Iterator[Deed]:
    weapons = {w.name: w for w in arsenal(state, who) if w.damage is not None and not why_unusable(state, who, w)}
    enemies, extras = _others(state, who, True), _extras(state, who)
    if any(declared_quality(state.setting, weapon) for weapon in weapons.values()):
        extras.insert(0, Option("autofire", "auto-fire"))

    def line(picked: Picked) -> str:
        weapon, target = weapons[picked.one("weapon")], state.combatants[picked.one("target")]
        closing = " engage" if targeting.must_engage(who, target, weapon) else ""
        autofire = " autofire" if "autofire" in picked.all("with") else ""
        tail = _tail(picked).replace(" autofire", "", 1)
        return f"attack {picked.who('target')} with {quote(weapon.name)}{autofire}{closing}{tail}"

    if enemies and weapons:
        listed_ = [Option(name, note=weapon_in_words(who, weapon)) for name, weapon in weapons.items()]
        fields = [_target(who, enemies), Field("weapon", "Weapon", listed_), Field("with", "With", extras, "any")]
        yield Deed("attack", "Attack", line, fields, group=_ACTIONS, rolls=True)


def _casting(state: State, who: Combatant, spell: Known, picked: Picked) -> str:
    added = list(picked.all("effects"))
    if target := picked.one("target"):
        added += still_needed(spell.row, spell.built + added, who, state.combatants[target])
    named = f" {picked.who('target')}" if target else ""
    return f"cast {quote(spell.name)}{named}{additions_in_words(added)}{_tail(picked)}"


def _spells(state: State, who: Combatant) -> Iterator[Deed]:
    """What it takes to reach the target is added by itself. Conjuring needs the GM's library, and is left to them."""
    for spell in spells_of(state, who):
        row = spell.row
        sides = {"enemy": [True], "ally": [False], "anyone": [True, False]}.get(row.on, [])
        targets = [other for enemies in sides for other in _others(state, who, enemies)]
        if row.does == "conjure" or (sides and not targets):
            continue
        skills = skills_for(state.setting, who, row)
        effects = [
            Option(each.name, note=f"+{each.cost} difficulty. {with_a_rank(each.text, 'K', knowledge(state, who))}")
            for each in row.additions
            if each.name not in spell.built and each.skill in ("", *skills) and each.does not in ("range", "close")
        ]
        story = [each for each in _extras(state, who) if each.value == "story=own"]
        fields = [_target(who, targets)] if targets else []
        fields += [Field("effects", "Effects", effects, "any"), Field("with", "With", story, "any")]
        line = partial(_casting, state, who, spell)
        yield Deed(f"cast {spell.name}", f"Cast {spell.name}", line, fields, group=_ACTIONS, rolls=True, text=row.text)


def _maneuvers(state: State, who: Combatant, price: str) -> Iterator[Deed]:
    group, pay = f"Maneuver, {_PRICES[price]}", " pay=action" if price == "action" else ""
    others = [other for other in state.combatants.values() if other is not who and other.fighting]
    others.sort(key=lambda other: other.side == who.side)
    words = {"aim": "Aim", "cover": "Take cover", "guard": "Guard"}
    words |= {"stand": "Stand up"} if stats.has(who, "prone") else {"prone": "Drop prone"}
    if any(weapon.fired for weapon in who.weapons):
        words["reload"] = "Reload"
    if any(preparing_left(state.setting, weapon) for weapon in who.weapons):
        words["prepare"] = "Prepare"
    if any(weapon.dropped for weapon in who.weapons):
        words["interact"] = "Pick up"
    if who.wounds:
        words["painkiller"] = "Painkiller"
    if who.last_spell:
        words["concentrate"] = "Concentrate"
    for word, label in words.items():
        yield Deed(word, label, word + pay, group=group)
    for way, label in (("closer", "Move closer"), ("away", "Move away")) if others else ():
        yield Deed(way, label, partial(_moving, way, pay), [_target(who, others)], group=group)


def _moving(way: str, pay: str, picked: Picked) -> str:
    return naming(f"move {way}")(picked) + pay


def _using(way: FeatureUse, picked: Picked) -> str:
    line = using(way, way.most_times).line
    return line + "".join(f" {picked.who('target')}" for _ in picked.all("target")) + f" by={picked.name(way.who.name)}"


def _features(state: State, who: Combatant) -> Iterator[Deed]:
    for way in openings.open_to(state, who):
        if not way.use.resisted and not way.use.force:
            is_aimed = openings.needs_a_target(way) and way.use.most == "1"
            fields = [_target(who, openings.within_reach(state, way))] if is_aimed else []
            price, rolled = way.price(way.most_times), bool(way.use.skill)
            yield Deed(
                f"use {way.name}", way.name, partial(_using, way), fields, price, _FEATURES, rolled, way.row.text
            )


def _spending(word: str, who: str, asks: str, picked: Picked) -> str:
    subject = "" if not asks else f" {picked.one('on')}" if asks == "defense" else f" {picked.who('on')}"
    return f"spend {quote(word)}{subject} by={picked.name(who)}"


def _spends(state: State, roll: Roll) -> Iterator[Deed]:
    """Threat and despair are the GM's to spend, and so is whatever needs words."""
    group = f"Spend {symbols_in_words(''.join(s for s in roll.left if s in 'at'))}"
    for offer in offers.affordable(state, roll):
        asks = offer.row.asks
        if offer.row.bad or asks not in ("", "defense", "ally", "enemy", "anyone"):
            continue
        subjects = ["melee", "ranged"] if asks == "defense" else offers.subjects(state, roll, offer) if asks else []
        if subjects or not asks:
            fields = [Field("on", "On", list(map(Option, subjects)))] if asks else []
            line, price = partial(_spending, offer.word, roll.who, asks), symbols_in_words(offer.price(roll.left) or "")
            yield Deed(f"spend {offer.word}", offer.row.label.capitalize(), line, fields, price, group)


def _answers(sides: Sides[State, Combatant]) -> Iterator[Deed]:
    """To a hit on them, or to a roll of their own: they know of both."""
    for roll in rolls.open_rolls(sides.real):
        for way, _, _ in openings.answers(sides.real, roll):
            is_known = roll.who == sides.real_name or way.use.at in ("struck", "falling")
            if way.who.name == sides.real_name and is_known and way.use.does != "picks the injury":
                line = using(way, by=sides.real_name).line
                yield Deed(f"answer {way.name}", way.name, line, note=way.price(1), group=_FEATURES)


def deeds(sides: Sides[State, Combatant]) -> Iterator[Deed]:
    state, who = sides.seen, sides.who
    yield from _answers(sides)
    if (roll := rolls.open_roll(state, who.name)) and roll.purpose != "initiative":
        yield from _spends(state, roll)
    if who in order.candidates(state):
        yield Deed("turn", "Take the slot", lambda picked: f"turn {picked.name(who.name)}")
    if state.active != who.name:
        return
    if who.fighting:
        if targeting.has_an_attack_left(state, who):
            yield from _attack(state, who)
        if economy.can_act(state, who):
            yield from _spells(state, who)
        if price := economy.maneuver_price(state, who):
            yield from _maneuvers(state, who, price)
        yield from _features(state, who)
    yield Deed("next", "End my turn", "next")
