"""What is bought on a spell, and the dice that a curse turns."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact, Harmed
from rules.core.names import possessive
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.combat import rerolls
from rules.genesys.dice.faces import FACES, symbols_in_words
from rules.genesys.magic import building, spell_effects
from rules.genesys.magic.casting import suffer_beside
from rules.genesys.model import distances, effects, items, stats, tracks
from rules.genesys.model.modifier import Effect, dice_on
from rules.genesys.model.state import WEAR, Draft, Roll, State
from rules.genesys.turn import ranges, rolls


class DieTurned(Fact, frozen=True, tag="die turned"):
    who: Who
    was: str
    now: str

    def words(self) -> str:
        was, now = (symbols_in_words(face) or "a blank" for face in (self.was, self.now))
        return f"A curse turns one of {possessive(self.who)} dice from {was} to {now}"


def _work_anew(draft: Draft, roll: Roll) -> None:
    rolls.keep(draft, replace(roll, hits=(), before=()))
    draft.happen("rolled again", roll.who)


def _unsettle(draft: Draft, caster: str) -> None:
    setback = Effect(name="unsettled magic", modifiers=(dice_on("magic", "+k"),), by=caster, turns=1, by_source=True)
    for name, other in draft.combatants.items():
        if other.side == draft[caster].side and building.is_a_caster(draft.state.setting, other):
            effects.put(draft, name, setback)


def _shove(draft: Draft, roll: Roll, by: int) -> None:
    band = distances.band(draft[roll.who], draft[roll.target]) + by
    if not 0 <= band <= distances.EXTREME:
        raise Refusal(f"{roll.target} can be moved no further that way.")
    ranges.disengage(draft, roll.target)
    ranges.SetRange(roll.target, roll.who, band).resolve(draft)


def spent(draft: Draft, who: str) -> None:
    roll = rolls.open_roll(draft.state, who)
    if roll is None or roll.casting is None:
        return
    implement, subject = draft[who].implement, roll.spent_on
    match word := roll.spent[-1]:
        case "extend" | "spill":
            rolls.update(draft, who, targets=(*roll.targets, subject))
            spell_effects.work_on(draft, roll, subject)
        case "summon":
            spell_effects.conjure(draft, roll)
        case "push" | "pull":
            _shove(draft, roll, 1 if word == "push" else -1)
        case "drain":
            suffer_beside(draft, who, Harmed(who, 2, "strain", "paid", cause="threat"))
        case "sear":
            suffer_beside(draft, who, Harmed(who, 1, "wounds", "paid", cause="threat"))
        case "unsettle":
            _unsettle(draft, who)
        case "delay":
            rerolls.take_back(draft, roll)
            rolls.update(draft, who, hits=(), before=())
            draft.set(delayed=(*draft.state.delayed, replace(roll, left="", hits=(), before=(), spent=())))
        case "stray":
            rerolls.take_back(draft, roll)
            _work_anew(draft, replace(roll, targets=(subject, *roll.targets[1:])))
        case "crack" | "shatter" if implement:
            items.Wear(who, implement.name, WEAR.index("destroyed") if word == "shatter" else None).resolve(draft)
        case "backlash":
            tracks.owe(draft, who)


def work_what_waited(draft: Draft, _: str) -> None:
    """As a round begins. The spell of a caster who has fallen is lost."""
    for roll in draft.state.delayed:
        if draft[roll.who].fighting:
            _work_anew(draft, roll)
    if draft.state.delayed:
        draft.set(delayed=())


def turnable(state: State, roll: Roll) -> dict[str, list[str]]:
    """The faces that a curse on the roller could turn, each with those that it could be turned to."""
    roller, found = state.combatants[roll.who], dict[str, list[str]]()
    if not roller.effects or not rerolls.is_untouched(roll):
        return found
    if stats.flagged(roller, "misfortune") and "k" in roll.pool:
        found = {face: ["f"] for face in FACES["k"] if face != "f"}
    for die in dict.fromkeys(roll.pool) if stats.flagged(roller, "doom") else ():
        for face in FACES[die]:
            if face not in ("t", "d"):
                found[face] = list(
                    dict.fromkeys([*found.get(face, ()), *(other for other in FACES[die] if other != face)])
                )
    return found


class Twist(Command, frozen=True):
    was: str
    now: str

    def resolve(self, draft: Draft) -> None:
        roll = next((roll for roll in rolls.open_rolls(draft.state) if turnable(draft.state, roll)), None)
        if roll is None:
            raise Refusal("No open roll is under Misfortune or Doom. A die is turned once, before anything is spent.")
        if self.now not in turnable(draft.state, roll).get(self.was, ()):
            draft.forbid(f"The curse cannot turn a die of {roll.pool} from {self.was} to {self.now}.")
        draft.log(DieTurned(roll.who, self.was, self.now), public=not roll.secret)
        rerolls.change_symbols(draft, roll, self.now, self.was)
        rolls.update(draft, roll.who, spent=("twist",))
