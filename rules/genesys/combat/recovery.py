"""Getting better: painkillers, Medicine, catching one's breath, and rest."""

from fractions import Fraction

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.state import Who
from rules.genesys.combat import injuries
from rules.genesys.dice.odds import odds
from rules.genesys.dice.pools import Part, assemble
from rules.genesys.model import stats, tracks
from rules.genesys.model.state import Combatant, Draft, Injury, State
from rules.genesys.turn import rolls
from rules.genesys.turn.building import difficulty_part
from rules.genesys.turn.checks import PoolCommand, check_parts, roll_check
from rules.genesys.turn.maneuvers import Maneuver
from rules.genesys.turn.rolls import Extras, PoolRolled

_CALM = ("Cool", "Discipline")


class PainkillerTaken(Fact, frozen=True):
    SAYS = "{who} takes a painkiller"
    DETAIL = "number {dose} today"
    who: Who
    dose: int


def is_tired(who: Combatant) -> bool:
    """Whether they could recover strain now that the fight is over."""
    return who.strain > 0 and not who.recovered and who.state != "dead"


class Painkiller(Maneuver, frozen=True, kw_only=True):
    patient: str

    def resolve(self, draft: Draft) -> None:
        if draft.state.running:
            self.spend(draft, "use a painkiller")
        taken = draft[self.patient].painkillers
        draft.change(self.patient, painkillers=taken + 1)
        draft.announce(PainkillerTaken(self.patient, taken + 1))
        doses = draft.state.setting.sheet.painkillers
        tracks.recover(draft, self.patient, doses[taken] if taken < len(doses) else 0, "wounds")


class Medicine(PoolCommand, frozen=True, kw_only=True):
    """Treat wounds, or one critical injury."""

    who: str
    patient: str
    injury: Injury | None = None
    kit: bool = True
    extras: Extras = Extras()

    def parts(self, state: State) -> list[Part]:
        patient = state.combatants[self.patient]
        threshold = stats.wound_threshold(patient)
        level = 1 if 2 * patient.wounds <= threshold else 2 if patient.wounds <= threshold else 3
        against = [difficulty_part(state.setting, self.injury.severity if self.injury else level)]
        if self.who == self.patient:
            against.append(Part("+pp", "on oneself"))
        if not self.kit:
            against.append(Part("+p", "no kit"))
        return check_parts(state, self.who, "Medicine", against, self.extras)

    def resolve(self, draft: Draft) -> None:
        patient = self.patient
        if draft[patient].treated and not self.injury:
            draft.forbid(f"{patient} has already been treated in this encounter.")
        about = PoolRolled(who=self.who, purpose="treatment", targets=(patient,))
        roll = roll_check(draft, about, self.parts(draft.state), self.extras)
        if self.injury:
            if roll.success > 0:
                injuries.heal(draft, patient, self.injury)
            return
        draft.change(patient, treated=True)
        if roll.success > 0:
            tracks.recover(draft, patient, roll.success, "wounds")
        if roll.advantage > 0 and draft[patient].traits.has_strain:
            tracks.recover(draft, patient, roll.advantage, "strain")
            rolls.update(draft, self.who, left=roll.left.replace("a", ""))


class Heal(Command, frozen=True):
    """By decree."""

    who: str
    injury: Injury

    def resolve(self, draft: Draft) -> None:
        injuries.heal(draft, self.who, self.injury)


class Recover(PoolCommand, frozen=True, kw_only=True):
    who: str
    skill: str = ""
    extras: Extras = Extras()

    def parts(self, state: State) -> list[Part]:
        options = [check_parts(state, self.who, s, [], self.extras) for s in ([self.skill] if self.skill else _CALM)]
        return max(options, key=lambda parts: (len(parts[0].change), parts[0].change.count("y")))

    def resolve(self, draft: Draft) -> None:
        if draft.state.running:
            draft.forbid("Strain is recovered after the encounter: `end` it first.")
        if draft[self.who].recovered or not draft[self.who].traits.has_strain:
            draft.forbid(f"{self.who} has no more strain to recover from this encounter.")
        about = PoolRolled(who=self.who, purpose="recovery")
        roll = roll_check(draft, about, self.parts(draft.state), self.extras, free=True)
        draft.change(self.who, recovered=True)
        tracks.recover(draft, self.who, max(0, roll.success), "strain")


def medics(state: State, patient: Combatant) -> list[str]:
    """Those of the patient's side, the likeliest to succeed first; but before them an ally whose turn it is."""

    def fitness(medic: Combatant) -> tuple[bool, Fraction]:
        parts = Medicine(who=medic.name, patient=patient.name).parts(state)
        return medic.name == state.active and medic is not patient, odds(*assemble(parts)).success

    side = [other for other in state.combatants.values() if other.fighting and other.side == patient.side]
    return [medic.name for medic in sorted(side, key=fitness, reverse=True)]
