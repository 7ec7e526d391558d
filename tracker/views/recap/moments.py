"""The moments at which a fight turned, each with the deed that brought it about."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from rules.core.facts import ConditionEnded, Fact, Harmed, HarmSeen, Rolled
from rules.core.names import listed, possessive
from tracker.fight.encounter import Encounter
from tracker.views.recap import figures

_MOST_MOMENTS, _MOST_SAID = 8, 5
_WEIGHTS = {"death": 3.0, "rescue": 3.0, "breakthrough": 3.0, "fall": 2.0, "critical": 1.0}
# A group that loses a member and fights on counts for less, and whatever befalls the party for more.
_FOR_A_MEMBER, _FOR_THE_PARTY = 0.25, 2.0
_FOR_EACH_ONE_MORE_HIT, _FOR_THE_ESCAPE = 1.5, 10.0


@dataclass
class _Moment:
    round: int
    # The check that led to it, if one did.
    deed: Rolled | None = None
    weight: float = 0
    # What came of it, by whom it concerns. Only the gravest thing is told of each.
    results: dict[str, tuple[float, str]] = field(default_factory=dict)
    hit: list[str] = field(default_factory=list)

    def add(self, fact: Fact, weight: float) -> None:
        about = fact.names()[0] if fact.names() else fact.words()
        self.weight += weight
        if weight >= self.results.get(about, (0, ""))[0]:
            self.results[about] = weight, fact.words()

    def take_back(self, who: str, condition: str) -> None:
        weight, words = self.results.get(who, (0, ""))
        if condition in words:
            self.weight -= weight
            del self.results[who]

    def words(self) -> str:
        results = [words for _, words in self.results.values()]
        if len(results) > _MOST_SAID:
            results[_MOST_SAID - 1 :] = [f"and {len(results) - _MOST_SAID + 1} more"]
        said = ["; ".join(results)] if results else []
        if deed := self.deed:
            what = f"{possessive(deed.who)} {deed.thing}" if deed.thing else deed.who
            if self.hit:
                said.insert(0, f"{what} hits {listed(self.hit, 'and', _MOST_SAID)}")
            elif deed.margin() > 0 and deed.purpose != "attack":
                said.insert(0, f"{what} succeeds")
        return f"Round {self.round}: {'. '.join(said)}."


def _turn_of(encounter: Encounter, number: int) -> tuple[int, str | None]:
    state = encounter.state_at(number)
    return state.round, state.active


def _is_up(encounter: Encounter, number: int, name: str) -> bool:
    who = encounter.state_at(number).combatants.get(name)
    return who is not None and who.state == "up"


def _states_in_the_turn(encounter: Encounter, name: str, numbers: range) -> set[str]:
    """Return the states that someone has in these steps, for as long as they are of the first one's turn."""
    turn = _turn_of(encounter, numbers.start)
    steps = takewhile(lambda number: _turn_of(encounter, number) == turn, numbers)
    return {who.state for number in steps if (who := encounter.state_at(number).combatants.get(name))}


def _weight(encounter: Encounter, number: int, fact: Fact, party: set[str]) -> float:
    """A fall that a parry or a kevlar save takes back within the turn is neither a fall nor a rescue."""
    weight, names = _WEIGHTS.get(fact.tone(), 0), fact.names()
    if not (weight and names):
        return weight
    rest_of_the_fight = range(number, len(encounter.path) + 1)
    if fact.tone() == "death" and _states_in_the_turn(encounter, names[0], rest_of_the_fight) & {"up", "out"}:
        return 0
    if fact.tone() == "rescue":
        was_down = not _is_up(encounter, number - 1, names[0])
        if was_down and "up" in _states_in_the_turn(encounter, names[0], range(number - 1, -1, -1)):
            return 0
    elif not _is_up(encounter, number, names[0]):
        if "up" in _states_in_the_turn(encounter, names[0], rest_of_the_fight):
            return 0
    elif fact.tone() == "fall":
        weight *= _FOR_A_MEMBER
    return weight * (_FOR_THE_PARTY if names[0] in party else 1)


def _is_a_hit(fact: Fact) -> bool:
    if isinstance(fact, Harmed):
        return fact.how == "hit" and fact.amount > 0
    return isinstance(fact, HarmSeen) and fact.looks == "is hit"


def _moments(encounter: Encounter, party: set[str]) -> Iterator[_Moment]:
    """A new one begins with each turn and with each check."""
    for round_, told in figures.story(encounter).items():
        moment = _Moment(round_)
        for number, fact in told if round_ else ():
            # A roll by someone who has just been hit, such as a kevlar save, belongs to that hit.
            is_a_deed = isinstance(fact, Rolled) and fact.is_a_check_in_play() and fact.who not in moment.hit
            if is_a_deed or fact.tone() == "turn":
                yield moment
                moment = _Moment(round_, fact if isinstance(fact, Rolled) else None)
            elif _is_a_hit(fact) and fact.names()[0] not in moment.hit:
                moment.weight += _FOR_EACH_ONE_MORE_HIT * bool(moment.hit and moment.deed)
                moment.hit.append(fact.names()[0])
            elif isinstance(fact, ConditionEnded) and fact.who in moment.hit:
                moment.take_back(fact.who, fact.condition)
            elif weight := _weight(encounter, number, fact, party):
                moment.add(fact, weight)
        yield moment


def turning_points(encounter: Encounter, party: set[str]) -> list[str]:
    """Return the weightiest moments, in their order."""
    moments = list(_moments(encounter, party))
    if encounter.state.outcome in ("escaped", "ended"):
        # A fight that nobody won was most likely ended by the party's last check, such as a jump to hyperspace.
        last = next((each for each in reversed(moments) if each.deed and each.deed.who in party), None)
        if last and last.deed and last.deed.purpose != "attack" and last.deed.margin() > 0:
            last.weight += _FOR_THE_ESCAPE
    weightiest = sorted(range(len(moments)), key=lambda at: -moments[at].weight)[:_MOST_MOMENTS]
    return [moments[at].words() for at in sorted(weightiest) if moments[at].weight]
