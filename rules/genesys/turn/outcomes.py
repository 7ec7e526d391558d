"""Applying outcomes: whom each lands on, with what numbers, and what it then does to them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.core import limits
from rules.core.facts import ConditionEnded, Fact, Harmed, Private
from rules.core.names import counted, listed
from rules.core.state import Who
from rules.genesys.model import distances, effects, stats, tracks
from rules.genesys.model.distances import ENGAGED, EXTREME
from rules.genesys.model.effect_words import in_words
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.modifier import Effect, Ending
from rules.genesys.model.outcome_rows import Outcome, Until
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, OwedCheck, Pending, Roll, State
from rules.genesys.turn import ranges

_ENDINGS: dict[Until, tuple[Ending, ...]] = {
    "next check": ("check",),
    "next attack": ("attack",),
    "this turn ends": ("this turn",),
    "owner's next turn starts": ("source's turn",),
    "owner falls": ("source down",),
}
_AMOUNTS = {
    "damage": "{} damage",
    "stun damage": "{} stun damage",
    "strain": "{} strain",
    "heal strain": "heals {} strain",
    "fear": "a fear check of difficulty {}",
    "join": "{} more in the group",
}


class OutcomeApplied(Fact, frozen=True, tag="outcome applied"):
    SAYS = "{source}: {on}: {what}"
    who: Who
    source: Private
    on: Who
    what: Private


class Landing(NamedTuple):
    """An outcome on one combatant, with its numbers."""

    on: str
    outcome: Outcome
    amount: int
    rounds: int


def counts_of(roll: Roll) -> dict[str, int]:
    counts = {"success": roll.success, "failure": -roll.success, "advantage": roll.advantage, "threat": -roll.advantage}
    return {name: n for name, n in (counts | {"triumph": roll.triumph, "despair": roll.despair}).items() if n > 0}


def _measure(state: State, pending: Pending, what: str) -> int:
    return stats.measure(state.combatants[pending.who], what, pending.rank, counts=pending.counts)


def _whom(state: State, pending: Pending, outcome: Outcome) -> list[Combatant]:
    owner = state.combatants[pending.who]
    named = {"self": [owner.name], "target": pending.targets, "vehicle": [owner.aboard], "mount": [owner.riding]}
    if outcome.on in named:
        return [state.combatants[name] for name in named[outcome.on] if name in state.combatants]
    sides = {"enemies": (False,), "anyone": (True, False)}.get(outcome.on, (True,))
    others = [c for c in state.combatants.values() if c is not owner and c.fighting and not c.traits.is_vehicle]
    near = [c for c in others if (c.side == owner.side) in sides and distances.band(owner, c) <= outcome.reach]
    near.sort(key=lambda other: (other.name not in pending.targets, distances.band(owner, other)))
    return [owner, *near] if outcome.on == "side" else near


def _is_met(pending: Pending, outcome: Outcome) -> bool:
    has_succeeded = "success" in pending.counts
    if outcome.result and has_succeeded != (outcome.result == "success"):
        return False
    return not outcome.shows or outcome.shows in pending.counts


def landings(state: State, pending: Pending) -> Iterator[Landing]:
    owner = state.combatants[pending.who]
    for outcome in pending.outcomes:
        amount = _measure(state, pending, outcome.amount or ("0" if outcome.does == "critical" else "1"))
        rounds = _measure(state, pending, outcome.rounds) if outcome.rounds else 0
        if (
            not _is_met(pending, outcome)
            or (amount <= 0 and outcome.does != "critical")
            or (outcome.rounds and not rounds)
        ):
            continue
        reached = _whom(state, pending, outcome)
        fitting = [c for c in reached if Situation(state, owner, target=c).fits(outcome.when, outcome.unless)]
        most = _measure(state, pending, outcome.most) if outcome.most else limits.COMBATANTS
        yield from (Landing(each.name, outcome, amount, rounds) for each in fitting[:most] if each.state != "dead")


def _how_long(landing: Landing) -> str:
    outcome = landing.outcome
    if outcome.escape:
        return f" until they pass a check of {outcome.escape[0]}"
    if landing.rounds:
        return f" for {counted(landing.rounds, 'round')}"
    until = outcome.until.replace("owner's", "its source's").replace("owner", "its source")
    return f" until {until}".replace(" until next", ", for the next") if until else ""


def _what(landing: Landing) -> str:
    outcome, amount = landing.outcome, landing.amount
    if outcome.does in _AMOUNTS:
        return _AMOUNTS[outcome.does].format(amount)
    said = {
        "wounds": counted(amount, "wound"),
        "heal wounds": f"heals {counted(amount, 'wound')}",
        "condition": outcome.condition + _how_long(landing),
        "clear": f"no longer {outcome.condition}",
        "move closer": f"{counted(amount, 'band')} closer",
        "move away": f"{counted(amount, 'band')} away",
        "disengage": "disengages",
        "critical": f"a critical at {amount:+d}" if amount else "a critical",
        "heal critical": "heals their latest injury",
    }
    return said.get(outcome.does) or in_words(outcome.effect or Effect(), amount) + _how_long(landing)


def _by_name(found: Iterable[Landing]) -> dict[str, list[Landing]]:
    grouped: dict[str, list[Landing]] = {}
    for landing in found:
        grouped.setdefault(landing.on, []).append(landing)
    return grouped


def words(state: State, pending: Pending) -> str:
    """Such as "Mira: 3 strain, disoriented for 2 rounds"; or "" if nothing would land."""
    names_by_what: dict[str, list[str]] = {}
    for name, found in _by_name(landings(state, pending)).items():
        names_by_what.setdefault(", ".join(map(_what, found)), []).append(name)
    return "; ".join(f"{listed(names, 'and', 4)}: {what}" for what, names in names_by_what.items())


def _lasting(effect: Effect, landing: Landing, owner: str) -> Effect:
    outcome = landing.outcome
    if not (landing.rounds or outcome.until or outcome.escape):
        return effect
    by_the_owner = outcome.until.startswith("owner")
    return replace(
        effect,
        turns=landing.rounds or int(outcome.until.endswith("next turn ends")),
        ends=(*(end for end in effect.ends if end != "this turn"), *_ENDINGS.get(outcome.until, ())),
        by=owner if by_the_owner else effect.by,
        by_source=outcome.until == "owner's next turn ends",
        escape=outcome.escape,
    )


def _put_effect(draft: Draft, pending: Pending, landing: Landing) -> None:
    """A second use takes the place of the first. A maneuver more in their own turn is one that is paid for."""
    effect, bearer = landing.outcome.effect or Effect(), landing.on
    if "extra maneuver" in effect.flags and draft.state.active == bearer:
        draft.set(turn=replace(draft.state.turn, bought=draft.state.turn.bought + 1))
        return
    rank = landing.amount if landing.outcome.amount else pending.rank
    effect = replace(effect, name=pending.source, by=pending.who, rank=rank, flags=(*effect.flags, "from a feature"))
    effect = _lasting(replace(effect, text=effect.text or in_words(effect, rank)), landing, pending.who)
    effects.drop(
        draft, bearer, lambda old: (old.name, old.by, old.modifiers) == (effect.name, effect.by, effect.modifiers)
    )
    for condition in effect.resists:
        effects.drop_condition(draft, bearer, condition)
    effects.put(draft, bearer, effect)
    tracks.restate(draft, bearer)


def _harm(draft: Draft, pending: Pending, landing: Landing) -> None:
    does, name = landing.outcome.does, landing.on
    harm = Harmed(
        name, landing.amount, "strain" if does in ("strain", "stun damage") else "wounds", cause=pending.source
    )
    if not draft.in_party(pending.who):
        # Players do not learn the name of an enemy's feature.
        harm = replace(harm, cause="", remark=pending.source)
    if does in ("damage", "stun damage"):
        per_point = draft.state.setting.vehicles.scale if draft[name].traits.is_vehicle else 1
        soak = stats.soak(draft[name]) * per_point
        tracks.hurt(draft, replace(harm, how="hit", by=pending.who), soak, per_point=per_point)
        return
    tracks.suffer(draft, harm)
    if harm.track == "wounds":
        effects.trigger(draft, name, "damage")


def _move(draft: Draft, pending: Pending, landing: Landing) -> None:
    mover = landing.on
    mark = "".join(pending.targets[:1]) if mover == pending.who else pending.who
    if mark in draft.combatants and (draft[mark].aboard or mark) != (draft[mover].aboard or mover):
        by = landing.amount if landing.outcome.does == "move away" else -landing.amount
        band = max(ENGAGED, min(EXTREME, distances.band(draft[mover], draft[mark]) + by))
        ranges.disengage(draft, mover)
        ranges.SetRange(mover, mark, band).resolve(draft)
        effects.trigger(draft, mover, "move")


def _land(draft: Draft, pending: Pending, landing: Landing) -> None:
    outcome, name, amount = landing.outcome, landing.on, landing.amount
    match outcome.does:
        case "damage" | "stun damage" | "wounds" | "strain":
            _harm(draft, pending, landing)
        case "heal wounds":
            tracks.recover(draft, name, amount, "wounds")
        case "heal strain" if draft[name].traits.has_strain:
            tracks.recover(draft, name, amount, "strain")
        case "condition":
            known = draft.state.setting.conditions.get(outcome.condition)
            condition = known or Effect(name=outcome.condition, condition=outcome.condition)
            effects.afflict(draft, name, _lasting(condition, landing, pending.who))
        case "clear" if effects.drop_condition(draft, name, outcome.condition):
            draft.log(ConditionEnded(name, outcome.condition), public=effects.is_public(draft, name, outcome.condition))
        case "effect":
            _put_effect(draft, pending, landing)
        case "move closer" | "move away":
            _move(draft, pending, landing)
        case "disengage":
            ranges.disengage(draft, name)
        case "critical":
            tracks.owe(draft, name, amount)
        case "heal critical" if draft[name].injuries:
            draft.happen("latest injury heals", name)
        case "fear" if not is_marked_as(draft.state, draft[name], "no fear"):
            owed = OwedCheck(who=name, cause="fear", skills=("Discipline",), difficulty=amount, source=pending.who)
            draft.set(saves=(*draft.state.saves, owed))
        case "join" if draft[name].traits.is_group:
            draft.change(name, count=draft[name].count + amount)
            tracks.restate(draft, name)


def apply(draft: Draft, pending: Pending, only: Sequence[str] = ()) -> None:
    for name, found in _by_name(landings(draft.state, pending)).items():
        if not only or name in only:
            said = OutcomeApplied(pending.who, pending.source, name, ", ".join(map(_what, found)))
            draft.log(said, public=draft.in_party(pending.who) and draft.in_party(name))
            for landing in found:
                _land(draft, pending, landing)
