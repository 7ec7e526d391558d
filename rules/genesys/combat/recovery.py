"""Healing: painkillers, Medicine, recovering strain, and rest."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from rules.core import limits, roster
from rules.core.dice import Dice
from rules.core.draft import Command, Ruleset, play
from rules.core.facts import Fact
from rules.core.names import counted, folded, pick
from rules.core.refusal import Advised, Refusal
from rules.core.state import Who
from rules.core.stock import singular, use_one
from rules.core.words import Writer
from rules.genesys.combat import injuries
from rules.genesys.dice.odds import odds_of
from rules.genesys.dice.pools import Part
from rules.genesys.model import distances, effects, moments, stats, stock, tracks
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.situation import Situation, checking
from rules.genesys.model.state import BANDS, Combatant, Draft, Injury, Roll, State, Words
from rules.genesys.turn import rolls, traces
from rules.genesys.turn.checks import Check, PoolCommand
from rules.genesys.turn.maneuvers import Maneuver
from rules.genesys.turn.pool_parts import better_skill, difficulty_part
from rules.genesys.turn.rolls import Extras, PoolRolled

_A_WEEK = 7
_CALM = ("Cool", "Discipline")


class PainkillerTaken(Fact, frozen=True, tag="painkiller taken"):
    DETAIL = "number {dose} today"
    who: Who
    dose: int
    what: str = "painkiller"
    by: Who = ""

    def words(self) -> str:
        return f"{self.by} gives {self.who} a {self.what}" if self.by else f"{self.who} takes a {self.what}"


def is_a_droid(state: State, who: Combatant) -> bool:
    return is_marked_as(state, who, "droid")


def is_mended(state: State, who: Combatant) -> bool:
    """Whether Mechanics treats them, and a stimpack does nothing."""
    return state.house.world == "starwars" and is_a_droid(state, who)


def require_a_person(draft: Draft, who: str) -> None:
    if draft[who].traits.is_vehicle:
        draft.forbid(f"{who} is a vehicle, and is repaired and not healed.")


def _require_a_patient(draft: Draft, patient: str) -> None:
    require_a_person(draft, patient)
    if draft[patient].state == "dead":
        draft.forbid(f"{patient} is dead.")
    if draft[patient].waiting and draft.state.running:
        draft.forbid(Advised(f"{patient} is waiting out of the fight.", "`reveal` them first."))


def is_tired(who: Combatant) -> bool:
    """Whether they could recover strain now that the fight is over."""
    return who.strain > 0 and not who.recovered and who.state != "dead" and who.traits.has_strain and who.takes_a_slot


def out_of_reach(giver: Combatant, patient: Combatant) -> str:
    """Why they cannot hand over a painkiller. Where their range was never stated, they can."""
    band = distances.band(giver, patient)
    is_said = distances.is_stated(giver, patient) or patient.name in giver.ranges
    if band == distances.ENGAGED or (band == distances.SHORT and not is_said):
        return ""
    return f"{patient.name} is at {BANDS[band]} range, and a painkiller is given to someone engaged."


class Painkiller(Maneuver, frozen=True, kw_only=True):
    """From the giver's stock. With `is_a_patch`, a repair patch for a droid."""

    patient: str
    is_a_patch: bool = False

    def own_words(self, write: Writer) -> Iterable[str]:
        word = "patch" if self.is_a_patch else "painkiller"
        return word, "" if self.patient == write.state.active else write.who(self.patient)

    def item(self, state: State) -> str:
        giver = state.combatants[self.who]
        return stock.patch_of(giver) if self.is_a_patch else stock.painkiller_of(state, giver)

    def heals(self, state: State) -> int:
        sheet, taken = state.setting.sheet, state.combatants[self.patient].painkillers
        if self.is_a_patch:
            return sheet.patches[taken] if taken < len(sheet.patches) else 0
        more = moments.healing(Situation(state, state.combatants[self.who]), "painkiller")
        return sheet.painkillers[taken] + more if taken < len(sheet.painkillers) else 0

    def resolve(self, draft: Draft) -> None:
        _require_a_patient(draft, self.patient)
        state, patient, item = draft.state, draft[self.patient], self.item(draft.state)
        if self.is_a_patch and not is_a_droid(state, patient):
            draft.forbid(f"A repair patch is for a droid, and {patient.name} is none.")
        if not self.is_a_patch and is_mended(state, patient):
            draft.forbid(Advised(f"A {singular(item)} does nothing for a droid.", "`patch` heals one."))
        if state.running:
            if why := out_of_reach(draft[self.who], patient):
                draft.forbid(why)
            self.spend(draft, "use a painkiller")
        use_one(draft, self.who, item)
        heals = self.heals(draft.state)
        draft.change(self.patient, painkillers=patient.painkillers + 1)
        giver = "" if self.who == self.patient else self.who
        draft.announce(PainkillerTaken(self.patient, patient.painkillers + 1, singular(item), giver))
        tracks.recover(draft, self.patient, heals, "wounds")


def _treat(draft: Draft, roll: Roll, patient: str) -> None:
    rolls.update(draft, roll.who, patient=patient)
    with traces.Tracing(draft, roll.who):
        if roll.success > 0:
            medic = Situation(draft.state, draft[roll.who], target=draft[patient])
            more = moments.healing(medic, "medicine" if roll.skill == "Medicine" else "droids")
            tracks.heal(draft, patient, roll.success + more, "wounds")
        if roll.success > 0 and roll.advantage > 0 and draft[patient].traits.has_strain:
            tracks.recover(draft, patient, roll.advantage, "strain")
            rolls.take_symbols(draft, roll.who, "a" * roll.advantage)


def _recover(draft: Draft, roll: Roll) -> None:
    more = moments.healing(Situation(draft.state, draft[roll.who]), "recovery")
    with traces.Tracing(draft, roll.who):
        tracks.recover(draft, roll.who, max(0, roll.success) + more, "strain")


def treat_again(draft: Draft, who: str) -> None:
    roll = rolls.open_roll(draft.state, who)
    if roll and roll.patient:
        _treat(draft, roll, roll.patient)
    elif roll and roll.purpose == "recovery":
        _recover(draft, roll)


class Medicine(PoolCommand, frozen=True, kw_only=True):
    """Treat wounds, or one critical injury."""

    who: str
    patient: str
    injury: Injury | None = None
    kit: bool = True

    def words(self, write: Writer) -> Iterable[str]:
        if self.injury:
            place = write.state.combatants[self.patient].injuries.index(self.injury) + 1
            yield from ("heal", write.who(self.patient), str(place), "check")
        else:
            yield from ("medicine", write.who(self.patient))
        yield from (write.flag("nokit", not self.kit), write.by(self.who), *self.extras.words(write))

    def situation(self, state: State) -> Situation:
        skill = "Mechanics" if is_mended(state, state.combatants[self.patient]) else "Medicine"
        return checking(state, state.combatants[self.who], skill)

    def difficulty_parts(self, state: State) -> list[Part]:
        patient = state.combatants[self.patient]
        threshold = stats.wound_threshold(patient)
        level = 1 if 2 * patient.wounds <= threshold else 2 if patient.wounds <= threshold else 3
        against = [difficulty_part(state.setting, self.injury.severity if self.injury else level)]
        if self.who == self.patient:
            against.append(Part("+pp", "on oneself"))
        if not self.kit:
            against.append(Part("+p", "no kit"))
        return against

    def resolve(self, draft: Draft) -> None:
        patient = self.patient
        _require_a_patient(draft, patient)
        if draft[patient].treated and not self.injury:
            draft.forbid(f"{patient} has already been treated in this encounter.")
        if self.injury and (nights := self.injury.nights_to_wait):
            draft.forbid(
                f"An injury is treated once a week: {self.injury.name} must wait {counted(nights, 'more night')}."
            )
        roll = self.roll(draft, PoolRolled(who=self.who, purpose="treatment", targets=(patient,)), target=patient)
        if self.injury is None:
            draft.change(patient, treated=True)
            _treat(draft, roll, patient)
        elif roll.success > 0:
            injuries.heal(draft, patient, self.injury)
        else:
            tried = (
                replace(each, nights_to_wait=_A_WEEK) if each == self.injury else each
                for each in draft[patient].injuries
            )
            draft.change(patient, injuries=tuple(tried))


class Heal(Command, frozen=True):
    """By decree."""

    who: str
    injury: Injury

    def words(self, write: Writer) -> Iterable[str]:
        place = write.state.combatants[self.who].injuries.index(self.injury) + 1
        return "heal", write.who(self.who), str(place)

    def resolve(self, draft: Draft) -> None:
        injuries.heal(draft, self.who, self.injury)


class Recover(PoolCommand, frozen=True, kw_only=True):
    LINE = "recover {who} {skill} {extras}"
    who: str
    skill: str = ""

    def situation(self, state: State) -> Situation:
        who = state.combatants[self.who]
        return checking(state, who, self.skill or better_skill(state, who, _CALM)).also("recovery")

    def resolve(self, draft: Draft) -> None:
        if draft.state.running:
            draft.forbid(Advised("Strain is recovered after the encounter.", "`end` it first."))
        require_a_person(draft, self.who)
        if draft[self.who].recovered or not draft[self.who].traits.has_strain:
            draft.forbid(f"{self.who} has no more strain to recover from this encounter.")
        roll = self.roll(draft, PoolRolled(who=self.who, purpose="recovery"), free=True)
        draft.change(self.who, recovered=True)
        _recover(draft, roll)


def medics(state: State, patient: Combatant) -> list[str]:
    """Those of the patient's side, the likeliest to succeed first; but before them an ally whose turn it is."""

    def fitness(medic: Combatant) -> tuple[bool, Fraction]:
        parts = Medicine(who=medic.name, patient=patient.name).parts(state)
        return medic.name == state.active and medic is not patient, odds_of(parts).success

    side = [other for other in state.combatants.values() if other.holds_the_field and other.side == patient.side]
    return [medic.name for medic in sorted(side, key=fitness, reverse=True)]


class Rest(roster.Rest, frozen=True):
    # The injury that is tried first, if not the mildest.
    injury: str = ""
    results: str | None = None

    def _in_order(self, who: Combatant) -> list[Injury]:
        healable = [injury for injury in who.injuries if injury.severity]
        return sorted(healable, key=lambda injury: (folded(injury.name) != folded(self.injury), injury.severity))

    def _next_result(self, draft: Draft) -> str | None:
        """An empty one is rolled, and so are those past the last that was typed."""
        result, slash, rest = (draft.typed or "").partition("/")
        draft.typed = rest if slash else None
        return result or None

    def _week_ends(self, draft: Draft, who: str) -> None:
        first = self._in_order(draft[who])[0]
        extras = Extras(result=self._next_result(draft))
        roll = Check(who=who, skill="Resilience", difficulty=first.severity, free=True, extras=extras).make(draft)
        draft.state = rolls.all_closed(draft.state)
        if roll.success > 0:
            injuries.heal(draft, who, first)
        else:
            tracks.recover(draft, who, 1, "wounds")
        for injury in self._in_order(draft[who])[: min(1, roll.triumph)]:
            injuries.heal(draft, who, injury)

    def night_ends(self, draft: Draft) -> None:
        for name, who in list(draft.combatants.items()):
            if not (who.in_the_party and who.is_a_person and who.state != "dead"):
                effects.trigger(draft, name, "rest")
                continue
            if who.wounds and (more := moments.healing(Situation(draft.state, who), "rest")):
                tracks.recover(draft, name, more, "wounds")
            nights = who.nights + 1 if self._in_order(who) else 0
            waited = (replace(each, nights_to_wait=max(0, each.nights_to_wait - 1)) for each in who.injuries)
            draft.change(name, nights=nights % _A_WEEK, injuries=tuple(waited))
            if nights == _A_WEEK:
                self._week_ends(draft, name)

    def resolve(self, draft: Draft) -> None:
        draft.typed = self.results
        super().resolve(draft)
        if draft.typed is not None:
            made = sum(isinstance(fact, PoolRolled) for fact in draft.facts)
            raise Refusal(f"This rest has {counted(made, 'check')}, and more results are given.")


def first_checks(game: Ruleset[State, Combatant], state: State) -> list[PoolRolled]:
    """Those that a week's rest would bring, for the table to roll."""
    return [fact for fact in play(game, state, Rest(_A_WEEK), Dice(0)).facts if isinstance(fact, PoolRolled)]


def read_rest(words: Words) -> Command:
    nights = words.number("number of nights", 1, limits.NIGHTS) if words.plain else 1
    named = words.option("injury")
    suffered = [injury.name for who in words.state.combatants.values() for injury in who.injuries]
    return Rest(nights, pick(named, suffered, "injury here called") if named else "", words.result())
