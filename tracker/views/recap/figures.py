"""What a recap tells, in no format yet."""

from dataclasses import dataclass

from rules.core.facts import Fact, Harmed, Rolled
from rules.core.game import Json
from tracker.fight.encounter import Encounter
from tracker.fight.published import published
from tracker.views.plain_text import progress


@dataclass
class Tally:
    name: str
    side: str
    state: str
    dealt: int = 0
    taken: int = 0
    rolls: int = 0
    # Successes or stars: what the dice gave, and the exact mean of the same pools.
    rolled: int = 0
    expected: float = 0.0

    @property
    def luck(self) -> float:
        return round(self.rolled - self.expected, 2)


HEADINGS = ("Combatant", "Side", "At the end", "Dealt", "Taken", "Rolls", "Rolled", "Expected", "Luck")
LUCK = "Rolled is the net successes or stars that the dice gave; expected is the exact mean of the same pools."


def subtitle(encounter: Encounter) -> str:
    state = encounter.state
    rounds = rounds_played(encounter) if state.outcome else state.round
    return " · ".join(filter(None, [encounter.game.title_of(state), state.campaign, progress(rounds, state.outcome)]))


def _last_names(encounter: Encounter) -> list[dict[str, str]]:
    """For each step, what those who were renamed later came to be called. A rename keeps its place in the list."""
    later: dict[str, str] = {}
    found = [later]
    for number in range(len(encounter.path), 0, -1):
        before, after = encounter.state_at(number - 1).combatants, encounter.state_at(number).combatants
        found.append(later)
        if len(before) == len(after) and before.keys() != after.keys():
            later = later | {old: later.get(new, new) for old, new in zip(before, after, strict=True) if old != new}
    return [later, *reversed(found[1:])]


def tallies(encounter: Encounter) -> list[Tally]:
    names, found = _last_names(encounter), {}
    for number in range(1, len(encounter.path) + 1):
        for name, combatant in encounter.state_at(number).combatants.items():
            if (last := names[number].get(name, name)) not in found:
                found[last] = Tally(last, combatant.side, "left")
    for name, combatant in encounter.state.combatants.items():
        found[name].side, found[name].state = combatant.side, combatant.veiled or combatant.state
    for number, fact in encounter.log():
        if isinstance(fact, Harmed):
            if tally := found.get(names[number].get(fact.who, fact.who)):
                tally.taken += fact.amount if fact.by or fact.track == encounter.game.track else 0
            if tally := found.get(names[number].get(fact.by, fact.by)):
                tally.dealt += fact.amount
        elif isinstance(fact, Rolled) and fact.expected is not None:
            if tally := found.get(names[number].get(fact.who, fact.who)):
                tally.rolls, tally.rolled = tally.rolls + 1, tally.rolled + fact.score
                tally.expected += fact.expected
    return list(found.values())


def rows(encounter: Encounter) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The table of tallies. The players' projection knows no enemy's numbers, and so has fewer columns."""
    everyone = tallies(encounter)
    if any(c.veiled for c in encounter.state.combatants.values()):
        party = encounter.game.party
        return (*HEADINGS[:3], "Taken"), [
            (t.name, t.side, t.state, str(t.taken) if t.side == party else "") for t in everyone
        ]
    return HEADINGS, [
        (
            t.name,
            t.side,
            t.state,
            *map(str, (t.dealt, t.taken, t.rolls, t.rolled)),
            f"{t.expected:.1f}",
            f"{t.luck:+.1f}",
        )
        for t in everyone
    ]


def by_round(encounter: Encounter) -> dict[str, dict[int, tuple[int, int]]]:
    """Each combatant's damage and the most that they can take, as each round ended. Round 0 is the start."""
    names, last_steps = _last_names(encounter), {}
    for number in range(1, len(encounter.path) + 1):
        # The step that begins a round is the one that ends the round before it.
        last_steps[encounter.state_at(number - 1).round] = number
    found: dict[str, dict[int, tuple[int, int]]] = {}
    for round_, number in last_steps.items():
        for name, combatant in encounter.state_at(number).combatants.items():
            if not combatant.veiled:
                found.setdefault(names[number].get(name, name), {})[round_] = encounter.game.hurt(combatant)
    return found


def story(encounter: Encounter) -> dict[int, list[tuple[int, Fact]]]:
    """The log by round, each fact with its step. A last round in which nothing was done is left out."""
    rounds: dict[int, list[tuple[int, Fact]]] = {}
    current = 0
    for number, fact in encounter.log():
        if fact.tone() == "round" and current < encounter.state_at(number).round:
            current = encounter.state_at(number).round
        else:
            rounds.setdefault(current, []).append((number, fact))
    last = rounds.get(current, [])
    in_play = (fact for number, fact in last if encounter.state_at(number).running)
    if current > 1 and all(fact.tone() in ("turn", "note") for fact in in_play):
        rounds.setdefault(current - 1, []).extend(each for each in last if each[1].tone() != "turn")
        rounds.pop(current, None)
        rounds = {round_: told for round_, told in rounds.items() if told}
    return rounds


def rounds_played(encounter: Encounter) -> int:
    """The last `next` of a fight may begin a round in which nobody does anything."""
    last = max(story(encounter), default=0)
    return min(encounter.state.round, max(1, last))


def rolls(encounter: Encounter) -> list[Json]:
    fields = ("who", "what", "pool", "result", "summary", "typed", "score", "expected")
    return [
        {"step": number, "round": round_} | {field: getattr(published(fact), field) for field in fields}
        for round_, facts in story(encounter).items()
        for number, fact in facts
        if isinstance(fact, Rolled)
    ]


def round_title(round_: int) -> str:
    return f"Round {round_}" if round_ else "Before the fight"
