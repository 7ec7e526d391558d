"""What magic offers: each spell that someone can cast, keeping one up, and countering."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.options import Choice, Offer, Pick, Picks
from rules.genesys.magic import building
from rules.genesys.magic.casting import Concentrate, Counterspell, to_keep_up
from rules.genesys.magic.repertoire import Known, cast_of, spells_of
from rules.genesys.model.features import with_a_rank
from rules.genesys.model.state import Combatant, State
from rules.genesys.turn.options import (
    as_a_maneuver,
    extras_for,
    extras_from,
    has_a_maneuver,
    likeliest_first,
    maneuver,
    target_choice,
)


def _targets(state: State, who: Combatant, spell: Known) -> list[Combatant]:
    everyone = state.combatants.values()
    enemies = likeliest_first(who, [other for other in everyone if other.side != who.side and other.in_the_open])
    allies = [other for other in everyone if other.side == who.side and not other.waiting]
    allies.sort(key=lambda other: (other.state == "dead", -other.wounds))
    return {"enemy": enemies, "ally": allies}.get(spell.row.on, enemies + allies)


def _cast(state: State, who: Combatant, spell: Known, picks: Picks) -> Command:
    cast = cast_of(state, who, spell, picks.all("target"), picks.all("effects"))
    return replace(cast, extras=extras_from(picks.all("with")))


def _spell(state: State, who: Combatant, spell: Known) -> Offer:
    """Conjuring needs the GM's library, and is left to them."""
    row, knowledge = spell.row, building.knowledge(state, who)
    effects = [
        Pick(each.name, note=f"+{each.cost} difficulty. {with_a_rank(each.text, 'K', knowledge)}")
        for each in building.left_to_add(row, spell.built, building.skills_for(state.setting, who, row))
    ]
    choices = [] if row.on == "nobody" else [target_choice(who, _targets(state, who, spell))]
    choices += [Choice("effects", "Effects", effects, "any"), Choice("with", "With", extras_for(state, who), "any")]
    label, make = f"cast {spell.name}", partial(_cast, state, who, spell)
    return Offer(label, label, "action", make, choices, text=row.text, rolls=True, gm_only=row.does == "conjure")


def offers(state: State, who: Combatant) -> Iterator[Offer]:
    if not building.is_a_caster(state.setting, who):
        return
    if state.active == who.name or not state.running:
        spells = (_spell(state, who, spell) for spell in spells_of(state, who))
        yield from (offer if state.running else offer._replace(gm_only=True) for offer in spells)
    if has_a_maneuver(state, who):
        if to_keep_up(state, who.name):
            concentrate = maneuver("concentrate", "concentrate", "t", Concentrate(who=who.name))
            yield as_a_maneuver(state, who, concentrate._replace(is_their_own_affair=True))
        yield as_a_maneuver(state, who, maneuver("counterspell", "counterspell", "x", Counterspell(who=who.name)))
