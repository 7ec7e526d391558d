"""The tactics of commit f8ade7b: commands to try next, best first."""

from collections.abc import Iterator

from rules.core.draft import Command
from rules.genesys.combat import attack, hits, injuries, offers
from rules.genesys.combat.spending import Spend
from rules.genesys.combat.weapons import preparing_left, shots_left, why_unusable
from rules.genesys.features import answering
from rules.genesys.model import distances, stats
from rules.genesys.model.state import BANDS, Combatant, Roll, State, Weapon
from rules.genesys.turn import economy, initiative, maneuvers, order

_WANTED = ("crit", "second", "Linked", "Burn", "Concussive", "Stun")


def _worth(state: State, who: Combatant, weapon: Weapon, target: Combatant) -> tuple[int, int]:
    damage = stats.base_damage(who, weapon) - hits.reckon(state, who, target, weapon).soak
    return damage + stats.rank(who, weapon.skill), BANDS.index(weapon.range)


def _spends(state: State, roll: Roll) -> Iterator[Command]:
    roller = state.combatants[roll.who]
    wanted = ["suffer"] if "h" in roll.left and roller.traits.has_strain else []
    if "a" in roll.left or "t" in roll.left:
        if roll.hits and state.combatants[roll.hits[0].target].fighting:
            wanted += [word for word in _WANTED if word == "crit" or word in roll.weapons[0].qualities]
        wanted.append("strain" if roller.strain else "boost-next")
    for word in wanted:
        offer = offers.offer(state, roll, word)
        if offer and not offer.blocked and offer.price(roll.left) is not None:
            # Whatever is left over goes the same way, in one draft.
            times = max(1, roll.left.count(offer.symbols[0])) if word in ("suffer", "boost-next") else 1
            yield Spend(word=word, times=times)


def _act(state: State, who: Combatant) -> Iterator[Command]:
    enemies = [c for c in state.combatants.values() if c.side != who.side and c.fighting]
    if not enemies:
        return
    name, price = who.name, economy.maneuver_price(state, who)
    nearness = [(distances.band(who, c), c.name != who.last_target, stats.room(c, "wounds")) for c in enemies]
    target = enemies[nearness.index(min(nearness))]
    armed = [weapon for weapon in who.weapons if weapon.damage is not None]
    usable = [weapon for weapon in armed if not why_unusable(state, who, weapon)]
    if price == "free":
        if stats.has(who, "prone"):
            yield maneuvers.Posture(who=name, word="stand")
        for weapon in () if usable else armed:
            if weapon.dropped:
                yield maneuvers.Interact(who=name)
            elif shots_left(state.setting, weapon) == 0:
                yield maneuvers.Reload(who=name, weapon=weapon.name)
            elif preparing_left(state.setting, weapon):
                yield maneuvers.Prepare(who=name, weapon=weapon.name)
    ranked = usable or [stats.UNARMED]
    if len(usable) > 1:
        ranked = sorted(usable, key=lambda weapon: _worth(state, who, weapon, target), reverse=True)
    band = distances.band(who, target)
    if band > BANDS.index(ranked[0].range) and price:
        tired = not who.traits.has_strain or 2 * (who.strain + 2) > who.strain_threshold
        if price == "free" or (price == "strain" and not tired and band == BANDS.index(ranked[0].range) + 1):
            yield maneuvers.Move(who=name, other=target.name, direction=-1)
    reaching = [weapon for weapon in ranked if band <= BANDS.index(weapon.range)]
    if not reaching:
        yield maneuvers.Move(who=name, other=target.name, direction=-1, pay="action")
        return
    if price == "free":
        exposed = band > distances.SHORT and not stats.defense(state.setting, who)[1]
        yield maneuvers.TakeCover(who=name) if exposed else maneuvers.Aim(who=name)
    yield attack.Attack(who=name, target=target.name, weapons=(reaching[0].name,))


def tactics(state: State) -> Iterator[Command]:
    if not state.round:
        yield initiative.Start()
    for parry in answering.parries(state)[:1] if state.turn.action else ():
        victim = parry.way.who
        if victim.traits.has_strain and victim.strain + parry.way.use.strain <= victim.strain_threshold // 2:
            yield answering.Parry()
    for combatant in state.combatants.values():
        if combatant.owed:
            yield injuries.Critical(combatant.name)
    if state.active is None:
        yield from (order.TakeTurn(combatant.name) for combatant in order.candidates(state))
    elif state.roll and state.roll.open and state.roll.left:
        yield from _spends(state, state.roll)
    if state.active and state.combatants[state.active].fighting and not state.turn.action:
        yield from _act(state, state.combatants[state.active])
    yield order.Next()
