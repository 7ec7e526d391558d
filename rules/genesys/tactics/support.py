"""What each option beside an attack is worth in the fight as it stands: to heal, help or hinder."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import Dice
from rules.core.draft import play
from rules.core.names import listed
from rules.core.options import Option
from rules.core.refusal import Refusal
from rules.core.tactics import MOST_WEIGHED, PlannedStep
from rules.genesys.model import crews, distances, stats
from rules.genesys.model.distances import ENGAGED, MEDIUM, SHORT
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import Combatant, State
from rules.genesys.tactics.approach import move
from rules.genesys.tactics.crew import spare_system_strain
from rules.genesys.tactics.exceptions import is_weighed
from rules.genesys.tactics.matchups import Sheets
from rules.genesys.tactics.trial_results import Swing
from rules.genesys.tactics.trial_scenes import HURT, as_a_scene_has_it, need_of
from rules.genesys.tactics.trials import Trial, Trials, targets_of

# Help is weighed for only so many allies, and so many enemies.
_MOST = 3
# In wounds.
_A_STRAIN, _A_STRAIN_PAID = 0.5, 0.15
# The most of someone's threat that shielding them is worth.
_SAVING = 0.6
# The threat of a spell, in wounds on its caster.
_USUAL_THREAT = 0.5


class Help(Struct, frozen=True):
    worth: float
    # A trial becomes a step once the rules have allowed it in the fight itself.
    step: PlannedStep | Trial
    # "action", "maneuver", or what costs neither.
    takes: str = "action"
    strain: int = 0
    reason: str = ""
    first: tuple[PlannedStep, ...] = ()

    @property
    def changes_wounds(self) -> bool:
        return isinstance(self.step, Trial) and any(swing.hurt for swing in self.step.swings)


def less_the_toll(worth: float, who: Combatant, strain: int, threat: float, price: float) -> float:
    """It costs strain, and a spell a wound or its like for each threat. `price` is that of a wound on whoever pays."""
    paid = _A_STRAIN_PAID * strain if who.traits.has_strain else strain
    return max(0.2 * worth, worth - (paid + threat) * price)


def _could_be_ended(effect: Effect) -> bool:
    is_an_ailment = effect.condition and not effect.injury and "from a maneuver" not in effect.flags
    return bool(effect.spell or effect.escape or is_an_ailment)


def _is_a_snare(effect: Effect) -> bool:
    return bool(effect.escape) or "escape" in effect.ends


class _Weighing:
    """For one turn."""

    def __init__(self, trials: Trials, state: State, who: Combatant, enemies: list[Combatant], engaged: bool) -> None:
        self.trials, self.sheets, self.state, self.who = trials, trials.sheets, state, who
        self.enemies, self.engaged = enemies, engaged
        self.speed = state.combatants[who.aboard].craft.speed if who.aboard else 0
        self._prices: dict[bool, float] = {}

    def _a_wound_dealt(self, by_our_side: bool) -> float:
        """What it is worth: the other side's threat, spread over all that it takes to fell them."""
        if by_our_side not in self._prices:
            targets = self.enemies if by_our_side else self._allies_up()
            room = sum([max(1, stats.room(each, "wounds") + 1) for each in targets])
            self._prices[by_our_side] = sum(map(self.sheets.threat, targets)) / max(1, room)
        return self._prices[by_our_side]

    def _allies_up(self) -> list[Combatant]:
        return [c for c in self.state.combatants.values() if c.side == self.who.side and c.in_the_open][:MOST_WEIGHED]

    def _could_reach(self, name: str, target: Combatant) -> bool:
        """Whether that one could attack them, after a move at most."""
        attacker = self.state.combatants.get(name)
        if attacker is None or not attacker.fighting:
            return False
        band = distances.band(attacker, target)
        return band <= MEDIUM or bool(self.sheets.strikes(attacker, target.name, band - 1))

    def _is_in_the_fight(self, one: Combatant) -> bool:
        """Whether they, or the crew of a vehicle, have someone to attack."""
        doers = crews.crew_of(self.state, one.name) if one.traits.is_vehicle else [one]
        targets = self.enemies if one.side == self.who.side else self._allies_up()
        return any(self._could_reach(doer.name, target) for doer in doers for target in targets)

    def _healing(self, patient: Combatant, amount: int, is_certain: bool) -> float:
        """The share of what would then keep them standing that it gave them. A dose is kept until all of it counts."""
        room = stats.room(patient, "wounds") + 1
        after = room + min(amount, patient.wounds)
        if after <= 0 or patient.traits.is_group or (is_certain and amount > patient.wounds):
            return 0
        # Whoever is barely up again is soon down again.
        return self.sheets.threat(patient) * (after - max(0, room)) / (after + 4)

    def _gain(self, swing: Swing, is_certain: bool) -> float:
        """For the side of whom it happens to."""
        if swing.is_new:
            return swing.deals * self._a_wound_dealt(swing.side == self.who.side)
        one = self.state.combatants.get(swing.who)
        if one is None or not one.present:
            return 0
        gain = self._healing(one, -swing.hurt, is_certain) if swing.hurt < 0 else 0
        if not one.fighting:
            return gain
        if swing.strain > 0 and swing.strain > stats.room(one, "strain"):
            return -self.sheets.threat(one)
        harm = max(0, swing.hurt) + _A_STRAIN * max(swing.strain, -one.strain)
        if not (swing.puts and stats.has_effect(one, swing.puts[0])):
            harm += swing.burns + sum([more for name, more in swing.takes if self._could_reach(name, one)])
            if swing.deals and self._is_in_the_fight(one):
                gain += swing.deals * self._a_wound_dealt(swing.side == self.who.side)
        if not harm:
            return gain
        # Nothing does more than to fell them, or to keep them up for a turn.
        share = harm / max(1, stats.room(one, "wounds") + 1)
        return gain - self.sheets.threat(one) * max(-_SAVING, min(1, share))

    def _worth(self, trial: Trial) -> float:
        worth = 0.0
        for swing in trial.swings:
            gain = self._gain(swing, trial.chance == 1)
            worth += gain if swing.side == self.who.side else -gain
        return worth * trial.chance

    def _trials_on(self, other: Combatant, band: int) -> list[Trial]:
        who, trials = self.who, self.trials
        need = need_of(other) if other.side == who.side and not other.traits.is_group else HURT
        found = trials.on(who, other.name, band, self.speed) if other.fighting else []
        if need is not HURT:
            healing = trials.on(who, other.name, band, self.speed, need)
            found = [each for each in found if each.swings[0].hurt >= 0 and each.swings[-1].hurt >= 0] + healing
        for effect in other.effects if other.fighting else ():
            if _could_be_ended(effect) and (who.features or self.sheets.spells(who) or _is_a_snare(effect)):
                found = found + trials.on(who, other.name, band, self.speed, HURT, as_a_scene_has_it(effect))
        return found

    def _reason(self, trial: Trial, other: Combatant) -> str:
        own = next((each for each in trial.swings if each.who == other.name), trial.swings[0])
        if any(each.is_new for each in trial.swings):
            return "the creature fights at once"
        if own.hurt < 0:
            return f"{other.name} is {'hurt' if other.fighting else 'down'}"
        if own.ends and not own.puts:
            return f"it ends what lasts on {own.who}"
        if own.side != self.who.side:
            return f"it {'harms' if own.hurt or own.strain or own.burns else 'hinders'} {own.who}"
        if own.deals > 0:
            return f"it strengthens the attacks of {own.who}"
        return f"{own.who} is under strain" if own.strain < 0 else f"it protects {own.who}"

    def _helps_for(self, other: Combatant) -> Iterator[Help]:
        """From where they stand; and what takes an action and a touch, after one move."""
        who = self.who
        band = (ENGAGED if self.engaged else SHORT) if other is who else distances.band(who, other)
        from_here = self._trials_on(other, band)
        ways: list[tuple[Trial, tuple[PlannedStep, ...]]] = [(trial, ()) for trial in from_here]
        if band == SHORT and other is not who and not (self.engaged or who.aboard or who.riding or other.aboard):
            reaching, step = [trial.offer for trial in from_here], (move(who.name, other.name, True),)
            touching = self._trials_on(other, ENGAGED)
            ways += [(trial, step) for trial in touching if trial.group == "action" and trial.offer not in reaching]
        for trial, first in ways:
            if (worth := self._worth(trial)) > 0:
                yield Help(worth, trial, trial.group, trial.price.strain, self._reason(trial, other), first)

    def _others(self, concerned: set[str]) -> list[Combatant]:
        """Of their allies, those who are worst off."""
        who = self.who
        side = [c for c in self.state.combatants.values() if c.side == who.side and c is not who and c.present]
        allies = [each for each in side if each.name in concerned]
        if len(allies) > _MOST:
            allies.sort(key=lambda each: (each.name != who.aboard, stats.room(each, "wounds")))
        return [who, *allies[:_MOST], *[each for each in self.enemies if each.name in concerned][:_MOST]]

    def helps(self, concerned: set[str]) -> list[Help]:
        found: dict[object, Help] = {}
        for other in self._others(concerned):
            for each in self._helps_for(other):
                trial = each.step
                assert isinstance(trial, Trial)
                key = (trial.offer, trial.label) if trial.reaches_several else id(trial)
                found[key] = replace(found[key], worth=found[key].worth + each.worth) if key in found else each
        return [self._less_its_toll(each) for each in found.values()]

    def _less_its_toll(self, each: Help) -> Help:
        threat = _USUAL_THREAT if isinstance(each.step, Trial) and each.step.is_a_spell else 0
        if not (threat or each.strain):
            return each
        return replace(
            each, worth=less_the_toll(each.worth, self.who, each.strain, threat, self.sheets.price(self.who))
        )


class Helping:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets, self._trials = sheets, Trials(sheets)

    def helps(self, state: State, who: Combatant, enemies: list[Combatant], engaged: bool) -> list[Help]:
        concerned = self._trials.concerned(who)
        if concerned or (any(map(_is_a_snare, who.effects))):
            return _Weighing(self._trials, state, who, enemies, engaged).helps(concerned)
        return []

    def allowed(self, state: State, who: Combatant, trial: Trial, before: Sequence[PlannedStep]) -> PlannedStep | None:
        """As a step of their turn that comes after these, if the rules allow it then."""
        game, state = self.sheets.game, replace(state, active=who.name)
        try:
            for step in before:
                state = play(game, state, step.command, Dice(0)).state
        except Refusal:
            return None
        who = state.combatants[who.name]
        offer = next((each for each in trial.list_offers(state, who) if each.id == trial.offer), None)
        if offer is None or not is_weighed(offer, who):
            return None
        chosen = {
            name: values for name, values in trial.chosen.items() if name != "target" or not trial.reaches_several
        }
        option = Option(game, state, offer, chosen)
        if option.blocked or (option.price.actions and trial.group != "action"):
            return None
        if who.aboard and option.price.system_strain > spare_system_strain(state.combatants[who.aboard]):
            return None
        names = targets_of(option.command) if trial.reaches_several else chosen.get("target", ())
        said, _, rest = trial.label.partition("{}")
        whom = f"{' on' if ' ' in said else ''} {listed(names, 'and')}" if names else ""
        return PlannedStep(option.command, said + whom + rest)
