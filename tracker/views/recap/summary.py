"""The half page that a recap leads with: what a player would tell of the fight."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.facts import Fact, Harmed, HarmSeen, Rolled
from rules.core.names import counted, listed
from tracker.fight.encounter import Encounter
from tracker.views.recap import figures
from tracker.views.recap.moments import turning_points

_MOST_TARGETS = 3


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
        Section("Turning points", turning_points(encounter, party)),
        Section("Carried away", [*_carried_away([encounter]), *_gains([encounter])]),
    ]
    return [section for section in sections if section.lines]


def _gains(encounters: Sequence[Encounter]) -> list[str]:
    return [fact.words() for each in encounters for _, fact in each.log() if fact.is_for_the_recap()]


def of_session(encounters: Sequence[Encounter], notes: Sequence[str] = ()) -> list[Section]:
    """`notes` are of what happened outside its fights."""
    sections = [
        Section(each.name, [*_own_words(each), _outcome(each), *turning_points(each, _party(each))])
        for each in encounters
    ]
    sections.append(Section("Carried away", _carried_away(encounters)))
    sections.append(Section("Between the fights", [*_gains(encounters), *notes]))
    return [section for section in sections if section.lines]
