"""The kinds of outcome that only a vehicle's crew can bring about."""

from msgspec.structs import replace

from rules.core.facts import Fact, Harmed
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.combat import hits, spend_menu, weapons
from rules.genesys.model import crews, effects, stats, totals, tracks, zones
from rules.genesys.model.modifier import Effect, Flag, Modifier, on_sheet
from rules.genesys.model.state import Draft, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.outcome_kinds import as_it_lands
from rules.genesys.turn.outcomes import Landing, kind
from rules.genesys.turn.pool_parts import difficulty_part
from rules.genesys.vehicles.damage import Collide
from rules.genesys.vehicles.maneuvers import Piloted, SetTerrain

_UNTIL_REPAIRED: tuple[Flag, ...] = ("permanent", "needs repair")


class Scanned(Fact, frozen=True, tag="scanned"):
    SAYS = "The scan of {vehicle}: {found}"
    vehicle: Who
    found: str


@kind("outflies", "is outflown")
def _outfly(draft: Draft, landing: Landing) -> None:
    """A vehicle has the better of one other at a time."""
    winner = draft[landing.owner].aboard
    for name, other in draft.combatants.items():
        if other.craft.outflown_by == winner or (name == winner and other.craft.outflown_by == landing.on):
            crews.change_craft(draft, name, outflown_by="")
    rounds = draft.state.setting.vehicles.outfly_rounds
    crews.change_craft(draft, landing.on, outflown_by=winner, outflown_until=rounds and draft.state.round + rounds - 1)
    draft.announce(Piloted(landing.on, "is outflown"))


@kind("eases the terrain", "{amount} setback less from the terrain")
def _ease_the_terrain(draft: Draft, landing: Landing) -> None:
    SetTerrain((landing.on,), max(0, draft[landing.on].craft.terrain - landing.amount)).resolve(draft)


@kind("directs fire", "a boost on its next {amount} shots")
def _direct_fire(draft: Draft, landing: Landing) -> None:
    crews.change_craft(draft, landing.on, directed=landing.amount)


@kind("uses up", "uses up the symbols that it takes")
def _use_up(draft: Draft, landing: Landing) -> None:
    """The thing is the symbols, which are taken from their open roll as many times as the amount."""
    rolls.take_symbols(draft, landing.on, landing.outcome.thing * landing.amount)


@kind("scans", "is scanned")
def _scan(draft: Draft, landing: Landing) -> None:
    target = draft[landing.on]
    armed = listed([f"{w.name} ({weapons.in_words(target, w)})" for w in totals.weapons_of(target)], "and", 12)
    found = f"hull {stats.member_threshold(target)}, system {stats.strain_threshold(target)}; {armed or 'no weapons'}"
    if landing.outcome.thing == "damage":
        found = f"{target.wounds} hull and {target.strain} system strain taken"
    draft.log(Scanned(target.name, found), public=draft.in_party(landing.owner) and not landing.roll(draft).secret)


@kind("hacks", "a shield is hacked")
def _hack(draft: Draft, landing: Landing) -> None:
    zone = landing.pending.subject or zones.usual(draft.state, draft[landing.owner], draft[landing.on])
    effect = Effect(name=f"{zone} shield hacked", modifiers=(on_sheet(zones.stat_of(zone), -landing.amount),))
    effects.put(draft, landing.on, as_it_lands(effect, landing))
    draft.announce(Piloted(landing.on, f"has its {zone} shield hacked"))


@kind("jams", "is jammed")
def _jam(draft: Draft, landing: Landing) -> None:
    text = f"its comms need a check of Computers, {difficulty_part(draft.state.setting, min(5, landing.amount)).source}"
    effects.put(draft, landing.on, Effect(name="jammed", condition="jammed", text=text))
    draft.announce(Piloted(landing.on, f"is jammed: {text}"))


@kind("puts a weapon out", "a weapon is out", worth=0.5)
def _put_a_weapon_out(draft: Draft, landing: Landing) -> None:
    """It is the one that was picked, for a while; or the one that was fired, until it is repaired."""
    if landing.outcome.thing == "weapon":
        name = weapons.out_for_a_while(landing.roll(draft).weapons[0].name)
        effects.put(draft, landing.on, Effect(name=name, flags=_UNTIL_REPAIRED))
        draft.announce(Piloted(landing.on, "has a weapon out until it is repaired"))
        return
    names = [each.name for each in draft[landing.on].weapons if landing.pending.subject in ("", each.name)]
    if not names:
        raise Refusal(f"{landing.on} has no such weapon.")
    effects.put(draft, landing.on, as_it_lands(Effect(name=weapons.out_for_a_while(names[0])), landing))
    draft.announce(Piloted(landing.on, "has a weapon out for a round"))


@kind("lays a barrage", "attacks by small craft are upgraded {amount} times")
def _lay_a_barrage(draft: Draft, landing: Landing) -> None:
    """The effect's rank is the damage that the barrage does to whoever flies into it."""
    harder = Modifier(against=True, when=("small craft",), dice="^" + "p" * landing.amount)
    effect = as_it_lands(Effect(name=landing.pending.source, modifiers=(harder,), flags=("barrage",)), landing)
    effects.put(draft, landing.on, replace(effect, rank=landing.weapon.damage or 0))
    draft.announce(Piloted(landing.on, "lays a blanket barrage"))


@kind("adds the battery", "the battery's number is added to the hit", is_at_once=True)
def _add_the_battery(draft: Draft, landing: Landing) -> None:
    roll = landing.roll(draft)
    hits.change_damage(draft, roll, roll.hits[0], roll.weapons[0].battery, "barrage")


def flown_into(state: State, roll: Roll) -> Effect | None:
    """Return the blanket barrage that a small vehicle's attack has gone through."""
    if not (roll.weapons and roll.weapons[0].mount and roll.targets):
        return None
    is_small = state.combatants[roll.weapons[0].mount].silhouette <= state.setting.vehicles.nimble
    barrages = (effect for effect in state.combatants[roll.targets[0]].effects if "barrage" in effect.flags)
    return next(barrages, None) if is_small else None


@kind("meets the barrage", "its barrage hits the attacker", is_at_once=True)
def _meet_the_barrage(draft: Draft, landing: Landing) -> None:
    roll = landing.roll(draft)
    if barrage := flown_into(draft.state, roll):
        damage = -(-barrage.rank // 2) if landing.outcome.thing == "half" else barrage.rank
        attacker = draft[roll.weapons[0].mount]
        tracks.hurt(draft, Harmed(attacker.name, damage, "wounds", "hit", barrage.by, "barrage"), stats.soak(attacker))


@kind("knocks out a component", "a component is out, in place of the damage", is_at_once=True, is_for_the_dead=None)
def _knock_out_a_component(draft: Draft, landing: Landing) -> None:
    roll, component = landing.roll(draft), landing.pending.subject
    for hit in roll.hits[:1]:
        hits.change_damage(draft, roll, hit, -hit.damage, f"{component} hit instead")
    lasting = () if landing.outcome.until else _UNTIL_REPAIRED
    effect = Effect(name=f"{component} out", flags=(spend_menu.COMPONENTS[component], *lasting))
    effects.put(draft, landing.on, as_it_lands(effect, landing))
    draft.announce(Piloted(landing.on, f"has its {component} out {'until repaired' if lasting else 'for a round'}"))


@kind("mends", "a part is repaired")
def _mend(draft: Draft, landing: Landing) -> None:
    effects.drop(draft, landing.on, lambda effect: effect.name == landing.pending.subject)
    draft.announce(Piloted(landing.on, "has a part repaired"))


@kind("veers off", "loses its aim and Stay on Target")
def _veer_off(draft: Draft, landing: Landing) -> None:
    effects.drop_condition(draft, landing.on, "on target")
    for who in crews.crew_of(draft.state, landing.on):
        effects.drop_condition(draft, who.name, "aiming")
    draft.announce(Piloted(landing.on, "veers off"))


@kind("slows", "its speed falls by {amount}")
@kind("speeds up", "its speed rises by {amount}")
def _change_speed(draft: Draft, landing: Landing) -> None:
    """On someone aboard, it is their vehicle's."""
    vehicle = draft.state.carrier(draft[landing.on])
    if landing.outcome.does == "slows":
        speed, verb = max(0, vehicle.craft.speed - landing.amount), "slows"
    else:
        speed, verb = min(crews.top_speed(vehicle), vehicle.craft.speed + landing.amount), "speeds up"
    if vehicle.traits.is_vehicle:
        crews.change_craft(draft, vehicle.name, speed=speed)
        draft.announce(Piloted(vehicle.name, f"{verb} to speed {speed}"))


@kind("drops the slot", "this slot goes to the end of the order")
def _drop_the_slot(draft: Draft, landing: Landing) -> None:
    """The slots are sorted as the round ends."""
    slots, at = draft.state.slots, draft.state.slot
    last = replace(slots[at], success=min(slot.success for slot in slots) - 1) if slots else None
    draft.set(slots=(*slots[:at], last, *slots[at + 1 :]) if last else slots)


@kind("collides", "a collision")
def _collide(draft: Draft, landing: Landing) -> None:
    Collide((landing.on,), "glancing" if landing.roll(draft).success > 0 else "head-on").resolve(draft)
