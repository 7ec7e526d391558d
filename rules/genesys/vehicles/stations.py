"""What a crew does at the sensors, the computers and the batteries."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.price import Price
from rules.core.refusal import Refusal
from rules.core.words import Writer
from rules.genesys.combat import weapons
from rules.genesys.combat.attack import Attack
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.dice.pools import Part
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Pending, Roll, State, Weapon
from rules.genesys.turn import outcomes, rolls
from rules.genesys.turn.pool_parts import difficulty_part
from rules.genesys.vehicles.actions import HARD, CrewAction, OfSeveralSkills
from rules.genesys.vehicles.maneuvers import vehicle_of
from rules.genesys.vehicles.outcome_kinds import flown_into

_FASTEST_FOR_A_BARRAGE = 3
# For each word that spends on a crew's open roll: the action that it follows, its price, and what it buys.
SPENDS = {
    "damage": ("scan", "aa", "learn how hurt it is"),
    "strain": ("hack", "aa", "a system strain"),
    "weapon": ("hack", "t", "a weapon is out for a round"),
    "adds": ("barrage", "a", "add the battery's number"),
    "grazes": ("barrage", "hh", "the barrage hits for half"),
    "hits": ("barrage", "d", "the barrage hits in full"),
}


class _AtVehicles(CrewAction, frozen=True, kw_only=True):
    targets: tuple[str, ...]

    def words(self, write: Writer) -> Iterable[str]:
        return self.WORD, write.several(self.targets), write.by(self.who), *self.extras.words(write)

    def situation(self, state: State) -> Situation:
        return replace(super().situation(state), target=state.combatants[self.targets[0]])

    def problems(self, state: State) -> Iterator[str]:
        if self.vehicle(state).name in self.targets:
            yield f"It is another vehicle that one can {self.WORD}."

    def settle(self, draft: Draft, vehicle: str, roll: Roll) -> None:
        rolls.update(draft, self.who, targets=self.targets, feature=self.WORD)
        super().settle(draft, vehicle, replace(roll, targets=self.targets))


class Scan(_AtVehicles, frozen=True, kw_only=True):
    WORD = "scan"

    def skill(self, state: State) -> str:
        return "Perception"

    def difficulty_parts(self, state: State) -> list[Part]:
        return [difficulty_part(state.setting, HARD)]


class Hack(_AtVehicles, frozen=True, kw_only=True):
    WORD = "hack"
    zone: str = ""

    def words(self, write: Writer) -> Iterable[str]:
        return *super().words(write), write.option("zone", self.zone)

    def pending(self, draft: Draft, roll: Roll) -> Pending:
        return replace(super().pending(draft, roll), targets=self.targets[:1], subject=self.zone)

    def skill(self, state: State) -> str:
        return "Computers"

    def difficulty_parts(self, state: State) -> list[Part]:
        return [difficulty_part(state.setting, HARD)]


class Jam(_AtVehicles, frozen=True, kw_only=True):
    WORD = "jam"

    def skill(self, state: State) -> str:
        return "Computers"

    def pending(self, draft: Draft, roll: Roll) -> Pending:
        """Each vehicle past the first takes an advantage."""
        return replace(super().pending(draft, roll), counts={"its further targets": len(self.targets) - 1})


class Spoof(OfSeveralSkills, frozen=True, kw_only=True):
    WORD = "spoof"

    def levels(self, state: State) -> dict[str, int]:
        return state.setting.vehicles.spoof


def why_no_barrage(state: State, vehicle: Combatant) -> Iterator[str]:
    if vehicle.silhouette <= state.setting.vehicles.nimble:
        yield f"{vehicle.name} is too small for a barrage."
    if vehicle.craft.speed > _FASTEST_FOR_A_BARRAGE:
        yield f"A barrage takes speed {_FASTEST_FOR_A_BARRAGE} or less."


class BlanketBarrage(CrewAction, frozen=True, kw_only=True):
    WORD = "barrage"
    weapon: str

    def words(self, write: Writer) -> Iterable[str]:
        return self.WORD, "with", write.text(self.weapon), write.by(self.who), *self.extras.words(write)

    def _fired(self, state: State) -> Weapon:
        return next(each for each in weapons.mounted(state, state.combatants[self.who]) if each.name == self.weapon)

    def skill(self, state: State) -> str:
        return "Gunnery"

    def problems(self, state: State) -> Iterator[str]:
        yield from why_no_barrage(state, self.vehicle(state))
        yield from filter(None, [weapons.why_unusable(state, state.combatants[self.who], self._fired(state))])

    def settle(self, draft: Draft, vehicle: str, roll: Roll) -> None:
        weapons.fire(draft, self.who, self._fired(draft.state))
        super().settle(draft, vehicle, roll)

    def pending(self, draft: Draft, roll: Roll) -> Pending:
        return replace(super().pending(draft, roll), weapon=self._fired(draft.state))


class ConcentratedBarrage(Attack, frozen=True, kw_only=True):
    def words(self, write: Writer) -> Iterable[str]:
        return "barrage", *list(super().words(write))[1:]

    def resolve(self, draft: Draft) -> None:
        state, weapon = draft.state, self.wielded(draft.state)[0]
        problems = list(why_no_barrage(state, vehicle_of(state, self.who)))
        if draft[self.target].silhouette <= state.setting.vehicles.nimble:
            problems.append(f"{self.target} is too small for a concentrated barrage.")
        if not weapon.mount or weapon.battery < 2:
            problems.append(
                f'A barrage takes a battery of two or more, as "Battery 2" among the qualities of {weapon.name} says.'
            )
        for problem in problems:
            draft.forbid(problem)
        super().resolve(draft)
        rolls.update(draft, self.who, feature="barrage")


def spends_open_to(state: State, roll: Roll) -> list[str]:
    """Those that it has the symbols for."""
    if flown_into(state, roll):
        fitting = ["grazes", "hits"]
    elif roll.feature == "barrage":
        fitting = ["adds"] if roll.hits else []
    else:
        fitting = [word for word, (action, _, _) in SPENDS.items() if action == roll.feature and roll.success > 0]
    once = [word for word in fitting if word not in roll.spent or word not in ("adds", "damage")]
    return [word for word in once if roll.left.count(SPENDS[word][1][0]) >= len(SPENDS[word][1])]


class CrewSpend(Command, frozen=True):
    who: str
    word: str
    weapon: str = ""

    def words(self, write: Writer) -> Iterable[str]:
        return SPENDS[self.word][0], self.word, write.text(self.weapon), f"by={write.who(self.who)}"

    def resolve(self, draft: Draft) -> None:
        action, price, _ = SPENDS[self.word]
        roll = rolls.open_roll(draft.state, self.who)
        if roll is None or self.word not in spends_open_to(draft.state, roll):
            raise Refusal(f"That takes {symbols_in_words(price)} on the open roll of a {action}.")
        rolls.take_symbols(draft, self.who, price)
        rolls.update(draft, self.who, spent=(*roll.spent, self.word))
        draft.paid.append(Price(symbols=price))
        row = draft.state.setting.vehicles.actions[f"{action} {self.word}"]
        outcomes.apply(
            draft, outcomes.of_a_roll(roll, f"a {action}", row, targets=roll.targets[:1], subject=self.weapon)
        )
