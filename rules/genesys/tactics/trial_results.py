"""What an option has changed of a scene, in wounds."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.core.names import possessive
from rules.core.price import Price
from rules.genesys.model import crews, stats
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Combatant, Craft, State
from rules.genesys.tactics.matchups import Sheets

# For how many turns something is counted on that lasts as long as the fight, or as a caster concentrates.
_A_WHILE = 1.5
# And a creature, which acts at once and draws attacks too.
_A_CREATURE = 3
# What is left of the harm that someone does who cannot move.
_ROOTED = 0.8


class Swing(Struct, frozen=True):
    """What it did to one combatant: at once, to the harm that they do, and to the harm that they take."""

    who: str
    side: str
    hurt: int = 0
    strain: int = 0
    deals: float = 0
    # From each of the attackers who stand for the other side.
    takes: tuple[tuple[str, float], ...] = ()
    # What it adds to the harm of their turns to come.
    burns: float = 0
    # The names of the effects that it has put on them; and whether it has taken one off.
    puts: tuple[str, ...] = ()
    ends: bool = False
    # For someone whom it has brought into the fight.
    is_new: bool = False


def _turns_of(effect: Effect) -> float:
    if "commits a die" in effect.flags:
        return 2 * _A_WHILE
    return _A_WHILE if effect.spell or "fall" in effect.ends else effect.turns or 1


def _harm_each_turn(who: Combatant) -> int:
    """Of what burns or bleeds."""
    return sum(each.amount for effect in who.effects for each in effect.modifiers if each.at == "turn start")


def _in_the_fight(craft: Craft) -> tuple[object, ...]:
    return astuple(replace(craft, zones=(), maneuvers=(0, 0), travelled=0))


class Swings:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets = sheets
        self._rounds: dict[tuple[object, ...], tuple[float, dict[str, float]]] = {}
        sheets.caches.append(self._rounds)

    def _harm(self, who: Combatant, target: Combatant, changed: Combatant) -> float:
        """Of their usual attack, with one combatant's effects and craft as an option has left them."""
        usual = self.sheets.usual_strike(who, target.name)
        if usual is None:
            return 0
        state = self.sheets.staged(who, target.name, usual[1])
        one = replace(state.combatants[changed.name], effects=changed.effects, craft=changed.craft)
        state = replace(state, combatants=state.combatants | {changed.name: one})
        return self.sheets.harm_after(state, who.name, usual[0].step.command)

    def _in_a_round(self, who: Combatant) -> tuple[float, dict[str, float]]:
        """The harm that they do, and their share of that which each enemy does. A vehicle's is its crew's."""
        key = who.name, who.members, who.in_the_open, who.effects, _in_the_fight(who.craft)
        if key not in self._rounds:
            sheets = self.sheets
            doers = crews.crew_of(sheets.first, who.name)[:2] if who.traits.is_vehicle else [who]
            deals = sum(self._harm(each, foe, who) for each in doers for foe in sheets.foes(who.side)[:1])
            if stats.flagged(who, "no maneuver") or stats.flagged(who, "no move"):
                deals *= _ROOTED
            attackers = sheets.attackers(who.side) if who.in_the_open else []
            shared_by = max(1, len(sheets.foes(attackers[0].side))) if attackers else 1
            self._rounds[key] = deals, {each.name: self._harm(each, who, who) / shared_by for each in attackers}
        return self._rounds[key]

    def _swing(self, was: Combatant, now: Combatant, paid: int) -> Swing:
        """The strain that it costs is weighed as its price."""
        hurt, strain = now.wounds - was.wounds, now.strain - was.strain
        if was.traits.has_strain:
            strain -= paid
        else:
            hurt -= paid
        put = [effect for effect in now.effects if effect not in was.effects]
        ended = [effect for effect in was.effects if effect not in now.effects]
        swing = Swing(was.name, was.side, hurt, strain, puts=tuple(effect.name for effect in put), ends=bool(ended))
        if not (put or ended) and _in_the_fight(was.craft) == _in_the_fight(now.craft):
            return swing
        turns = max(map(_turns_of, put or ended), default=1)
        dealt, taken = self._in_a_round(was)
        deals, takes = self._in_a_round(replace(now, members=was.members, state=was.state))
        more = [(name, turns * (takes[name] - harm)) for name, harm in taken.items() if takes[name] != harm]
        lasting = turns * (_harm_each_turn(now) - _harm_each_turn(was))
        return replace(swing, deals=turns * (deals - dealt), takes=tuple(more), burns=lasting)

    def between(self, before: State, after: State, doer: str, price: Price, hindered: dict[str, float]) -> list[Swing]:
        """Only those that come to anything."""
        found = []
        for name, now in after.combatants.items():
            if name not in before.combatants:
                # In the fight itself it may get another number.
                now = replace(now, name=f"{possessive(doer)} {name}")
                self.sheets.admit(after, now)
                found.append(Swing(name, now.side, deals=_A_CREATURE * self.sheets.threat(now), is_new=True))
            elif now is not (was := before.combatants[name]) or name in hindered:
                is_their_vehicle = name == before.combatants[doer].aboard
                paid = price.strain if name == doer else price.system_strain if is_their_vehicle else 0
                swing = self._swing(was, now, paid)
                lost = hindered[name] * self._in_a_round(was)[0] if name in hindered else 0
                found.append(replace(swing, deals=swing.deals - lost))
        return [each for each in found if each.hurt or each.strain or each.deals or each.takes or each.burns]
