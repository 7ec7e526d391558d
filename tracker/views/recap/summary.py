"""The half page that a recap leads with: what a player would tell of the fight."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.facts import Fact, Harmed, HarmSeen, Rolled
from rules.core.names import counted, listed
from tracker.fight.encounter import Encounter
from tracker.views.recap import figures

_MOST_TARGETS = 3
_MOST_TURNING_POINTS = 6
_WEIGHTS = {"death": 3, "fall": 2, "critical": 1}


class Section(NamedTuple):
    title: str
    lines: list[str]


def _blows(facts: list[Fact], party: set[str]) -> str:
    """Who hit whom, the hardest hit first."""
    attackers: dict[str, dict[str, None]] = {}
    dealt: Counter[str] = Counter()
    for fact in facts:
        if isinstance(fact, Harmed) and fact.by and fact.how == "hit":
            dealt[fact.who] += fact.amount
        if (isinstance(fact, Harmed) and fact.by and fact.how == "hit" and fact.amount > 0) or (
            isinstance(fact, HarmSeen) and fact.by and fact.looks == "is hit"
        ):
            attackers.setdefault(fact.who, {})[fact.by] = None
    targets = sorted(attackers, key=lambda name: (name in party, -dealt[name]))
    told = [name for name in targets if name not in party][:_MOST_TARGETS]
    told += [name for name in targets if name in party][:_MOST_TARGETS]
    clauses = []
    for name in told:
        clause = f"{listed(attackers[name], 'and', 3)} hit {name}"
        clauses.append(f"{clause} for {dealt[name]}" if dealt[name] > 0 else clause)
    if others := len(targets) - len(told):
        clauses.append(f"{others} more took hits")
    return "; ".join(clauses) + "." if clauses else "Nobody was hurt by an attack."


def _downed(encounter: Encounter, first: int, last: int) -> str:
    before, after = encounter.state_at(first - 1).combatants, encounter.state_at(last).combatants
    fallen = [who for who in after.values() if who.name in before and who.state not in ("up", before[who.name].state)]
    clauses = []
    for state, verb in (("out", "went down"), ("dead", "died")):
        if names := [who.name for who in fallen if who.state == state]:
            clauses.append(f"{listed(names, 'and', 4)} {verb}")
    return ", and ".join(clauses) + "." if clauses else ""


def _rounds(encounter: Encounter, party: set[str]) -> list[str]:
    lines = []
    for round_, told in figures.story(encounter).items():
        if round_:
            blows = _blows([fact for _, fact in told], party)
            lines.append(f"Round {round_}: {blows} {_downed(encounter, told[0][0], told[-1][0])}".strip())
    return lines


def _is_taken_back(encounter: Encounter, number: int, name: str) -> bool:
    """Whether someone who fell in a step was up again within that turn, as after a parry or a kevlar save."""
    then = encounter.state_at(number)
    if name not in then.combatants or then.combatants[name].state == "up":
        return False
    for later in map(encounter.state_at, range(number + 1, len(encounter.path) + 1)):
        if (later.round, later.active) != (then.round, then.active) or name not in later.combatants:
            break
        if later.combatants[name].state == "up":
            return True
    return False


def _turning_points(encounter: Encounter, party: set[str]) -> list[str]:
    """Deaths, then falls, then criticals; the party's before the enemy's; and then told in their order."""
    points: list[tuple[tuple[int, bool], int, str]] = []
    for round_, told in figures.story(encounter).items():
        for number, fact in told:
            if round_ and fact.tone() in _WEIGHTS and fact.names():
                who = encounter.state_at(number).combatants.get(fact.names()[0])
                if _is_taken_back(encounter, number, fact.names()[0]):
                    continue
                is_minor = fact.tone() == "fall" and who is not None and who.state == "up"
                weight = 0 if is_minor else _WEIGHTS[fact.tone()], fact.names()[0] in party
                points.append((weight, len(points), f"{fact.words()} (round {round_})."))
    heaviest = sorted(points, key=lambda point: point[0], reverse=True)[:_MOST_TURNING_POINTS]
    return [words for _, _, words in sorted(heaviest, key=lambda point: point[1])]


def _luck(roll: Rolled) -> float:
    """Players do not know the pools, so for them it is the result alone."""
    return roll.margin() if roll.expected is None else roll.score - roll.expected


def _best_and_worst(encounters: Sequence[Encounter]) -> list[str]:
    rolls = [
        fact
        for encounter in encounters
        for number, fact in encounter.log()
        if isinstance(fact, Rolled) and fact.is_a_check_in_play() and encounter.state_at(number - 1).round
    ]
    if len(rolls) < 2:
        return []
    best, worst = max(rolls, key=_luck), min(rolls, key=_luck)
    return [f"Best: {best.words()}.", *([f"Worst: {worst.words()}."] if worst is not best else [])]


def _carried_away(encounters: Sequence[Encounter]) -> list[str]:
    members = {}
    for encounter in encounters:
        for who in encounter.state.combatants.values():
            if encounter.game.lasts(who):
                members[who.name] = f"{who.name}: {encounter.game.aftermath(who)}."
    return list(members.values())


def _party(encounter: Encounter) -> set[str]:
    return {who.name for who in encounter.state.combatants.values() if who.side == encounter.game.party}


def _outcome(encounter: Encounter) -> str:
    state = encounter.state
    foes = [who.name for who in state.combatants.values() if who.side != encounter.game.party and not who.waiting]
    met = {name for _, fact in encounter.log() if isinstance(fact, Rolled) for name in (fact.who, *fact.targets)}
    foes.sort(key=lambda name: name not in met)
    them, rounds = listed(foes, "and", 4) or "nobody", counted(figures.rounds_played(encounter), "round")
    if state.outcome in ("won", "lost"):
        return f"The party {'beat' if state.outcome == 'won' else 'was beaten by'} {them} in {rounds}."
    if state.outcome == "escaped":
        return f"The party escaped from {them} after {rounds}."
    standing = [name for name in foes if state.combatants[name].fighting]
    if not state.outcome:
        return f"The party has fought {them} for {rounds}, and the fight is not over."
    left = f" It ended with {listed(standing, 'and', 4)} still standing." if standing else ""
    return f"The party fought {them} for {rounds}.{left}"


def _own_words(encounter: Encounter) -> list[str]:
    return [encounter.state.recap] if encounter.state.recap else []


def of_fight(encounter: Encounter) -> list[Section]:
    party = _party(encounter)
    sections = [
        Section("From the GM", _own_words(encounter)),
        Section("What happened", [_outcome(encounter), *_rounds(encounter, party)] if encounter.state.round else []),
        Section("Turning points", _turning_points(encounter, party)),
        Section("The dice", _best_and_worst([encounter])),
        Section("Carried away", [*_carried_away([encounter]), *_gains([encounter])]),
    ]
    return [section for section in sections if section.lines]


def _gains(encounters: Sequence[Encounter]) -> list[str]:
    return [fact.words() for each in encounters for _, fact in each.log() if fact.is_for_the_recap()]


def of_session(encounters: Sequence[Encounter], notes: Sequence[str] = ()) -> list[Section]:
    """`notes` are of what happened outside its fights."""
    sections = [
        Section(each.name, [*_own_words(each), _outcome(each), *_turning_points(each, _party(each))])
        for each in encounters
    ]
    sections += [Section("The dice", _best_and_worst(encounters)), Section("Carried away", _carried_away(encounters))]
    sections.append(Section("Between the fights", [*_gains(encounters), *notes]))
    return [section for section in sections if section.lines]
