"""Getting better: painkillers, Medicine, catching one's breath, and rest."""

from msgspec.structs import replace

from rules.draft import Command
from rules.genesys import harm, injuries, stats
from rules.genesys.checks import check_parts, difficulty_part, roll_check
from rules.genesys.maneuvers import Maneuver
from rules.genesys.model import Combatant, Injury, State, Step
from rules.genesys.pool import Extras, Part
from rules.genesys.tables import SHEET


class Painkiller(Maneuver, frozen=True, kw_only=True):
    patient: str

    def resolve(self, step: Step) -> None:
        if step.state.running:
            self.spend(step, "use a painkiller")
        taken = step[self.patient].painkillers
        step.change(self.patient, painkillers=taken + 1)
        step.tell(f"{self.patient} takes a painkiller", self.patient, detail=f"number {taken + 1} today")
        harm.recover(step, self.patient, SHEET.painkillers[taken] if taken < len(SHEET.painkillers) else 0, "wounds")


class Medicine(Command, frozen=True, kw_only=True):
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
        against = [difficulty_part(self.injury.severity if self.injury else level)]
        if self.who == self.patient:
            against.append(Part("+pp", "on oneself"))
        if not self.kit:
            against.append(Part("+p", "no kit"))
        return check_parts(state, self.who, "Medicine", against, self.extras)

    def resolve(self, step: Step) -> None:
        patient = self.patient
        if step[patient].treated and not self.injury:
            step.forbid(f"{patient} has already been treated in this encounter.")
        roll = roll_check(step, self.who, f"{self.who} treats {patient}", self.parts(step.state), self.extras)
        if self.injury:
            if roll.success > 0:
                injuries.heal(step, patient, self.injury)
            return
        step.change(patient, treated=True)
        if roll.success > 0:
            harm.recover(step, patient, roll.success, "wounds")
        if roll.advantage > 0 and stats.tracks_strain(step[patient]):
            harm.recover(step, patient, roll.advantage, "strain")
            step.set(roll=replace(roll, left=roll.left.replace("a", "")))


class Heal(Command, frozen=True):
    """By decree."""

    who: str
    injury: Injury

    def resolve(self, step: Step) -> None:
        injuries.heal(step, self.who, self.injury)


class Recover(Command, frozen=True, kw_only=True):
    who: str
    skill: str = ""
    extras: Extras = Extras()

    def parts(self, state: State) -> list[Part]:
        options = [check_parts(state, self.who, s, [], self.extras) for s in ([self.skill] if self.skill else _CALM)]
        return max(options, key=lambda parts: (len(parts[0].change), parts[0].change.count("y")))

    def resolve(self, step: Step) -> None:
        if step.state.running:
            step.forbid("Strain is recovered after the encounter: `end` it first.")
        if step[self.who].recovered or not stats.tracks_strain(step[self.who]):
            step.forbid(f"{self.who} has no more strain to recover from this encounter.")
        roll = roll_check(step, self.who, f"{self.who} recovers", self.parts(step.state), self.extras, free=True)
        step.change(self.who, recovered=True)
        harm.recover(step, self.who, max(0, roll.success), "strain")


_CALM = ("Cool", "Discipline")


def _restated(combatant: Combatant) -> Combatant:
    members, state = harm.standing(combatant)
    return replace(combatant, members=members, state=state)


def rested(combatant: Combatant) -> Combatant:
    if combatant.state == "dead":
        return combatant
    return _restated(replace(combatant, wounds=max(0, combatant.wounds - 1), strain=0, painkillers=0))


def carried(combatant: Combatant) -> Combatant:
    """What is left of a fight in the next one: wounds, strain, and injuries with their lasting effects."""
    lasting = tuple(e for e in combatant.effects if "permanent" in e.flags or (e.injury and not e.turns and not e.ends))
    weapons = tuple(
        replace(w, fired=0, prepared=0, ready_in_round=0, dropped=False, empty=False) for w in combatant.weapons
    )
    kept = replace(combatant, effects=lasting, weapons=weapons, treated=False, recovered=False, initiative=())
    return replace(kept, engagement=0, ranges={}, last_target="", hidden=False, waiting=False, party_name="")


def rejoined(member: Combatant, placed: Combatant) -> Combatant:
    own = carried(placed).effects
    effects = (*member.effects, *(effect for effect in placed.effects if effect not in own))
    kept = ("initiative", "engagement", "ranges", "last_weapon")
    return replace(member, effects=effects, **{field: getattr(placed, field) for field in kept})


def fresh(state: State) -> State:
    everyone = {}
    for name, old in state.combatants.items():
        new = replace(carried(old), state="up", wounds=0, strain=0, injuries=(), owed=(), wear={}, painkillers=0)
        new = replace(new, effects=tuple(e for e in old.effects if {"permanent", "environment"} & set(e.flags)))
        ranges = {other: apart for other, apart in old.ranges.items() if other in state.combatants}
        everyone[name] = _restated(
            replace(new, engagement=old.engagement, ranges=ranges, hidden=old.hidden, waiting=old.waiting)
        )
    players = sum(combatant.kind == "pc" and combatant.side == "pc" for combatant in everyone.values())
    return State(campaign=state.campaign, house=state.house, combatants=everyone, story_points=(players, 1))
