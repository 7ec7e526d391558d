"""Features that go off by themselves."""

from msgspec.structs import replace

from rules.core.facts import Fact, Rolled
from rules.genesys.combat.injuries import Injured
from rules.genesys.features import timing
from rules.genesys.features.use import follow, lapse, pending_of
from rules.genesys.model import distances
from rules.genesys.model.feature_rows import TRIGGERS, Timing
from rules.genesys.model.features import count_use, features_of, is_immune, is_used_up, running
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Roll, State
from rules.genesys.turn import rolls, traces
from rules.genesys.turn.feature_use import FeatureUse, is_near_and_of_its_side
from rules.genesys.turn.maneuvers import Aimed, Assisted, Maneuvered, Moved
from rules.genesys.turn.rolls import PoolRolled

_OF_ANOTHER = ("another's turn starts", "another's turn ends", "another falls")


def _ways(draft: Draft, who: Combatant, at: Timing) -> list[FeatureUse]:
    features = features_of(draft.state, who)
    found = features.running if at in features.timings else ()
    return [FeatureUse(who, feature, row, use) for feature, row in found for use in row.uses if use.at == at]


def _reached(state: State, way: FeatureUse, other: Combatant | None) -> list[Combatant]:
    """Return the other party if it is open to the use, or with no other party all who are in its reach."""
    use = way.use
    if other is None or (timing.needs_a_target(way) and use.at not in _OF_ANOTHER and use.most != "1"):
        return timing.within_reach(state, way)
    if use.at in _OF_ANOTHER and not is_near_and_of_its_side(way, other):
        return []
    is_open = Situation(state, way.who, target=other).fits(use.only) and not is_immune(state, other, use.harm)
    return [other] if is_open else []


def _fire(draft: Draft, at: Timing, situation: Situation, roll: Roll | None = None, part: str = "") -> None:
    """Set off the features of the situation's doer. Its target is the other party."""
    who, other = situation.who, situation.target
    for way in _ways(draft, who, at):
        use = way.use
        if use.limit and is_used_up(draft.state, draft[who.name], way.feature.key, use.times):
            continue
        reached = _reached(draft.state, way, other)
        if not situation.fits(use.when, use.unless) or ((use.resisted or at in _OF_ANOTHER) and not reached):
            continue
        if use.limit:
            count_use(draft, who.name, way.feature.key, use.limit)
        counts = rolls.counts_of(roll) | {"dealt": roll.hits[-1].dealt if roll.hits else 0} if roll else {}
        pending = pending_of(way, [each.name for each in reached], counts)
        pending = replace(pending, trigger=at, roller=roll.who if roll else "", part=part)
        if use.resisted:
            dice = " ".join(each.dice for each in use.modifiers)
            pending = replace(pending, skill=use.skill, difficulty=way.measure(use.difficulty), dice=dice, counts={})
            pending = replace(pending, is_a_fear_check=use.is_a_fear_check)
        follow(draft, way, pending)


def _fire_for_the_others(draft: Draft, at: Timing, name: str) -> None:
    """What someone has left on them, such as a poison, goes on working after its source has fallen."""
    for other in list(draft.combatants.values()):
        if at in features_of(draft.state, other).timings and other.name != name:
            if other.fighting or any(effect.by == other.name for effect in draft[name].effects):
                _fire(draft, at, Situation(draft.state, draft[other.name], target=draft[name]))


def hit_lands(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has landed."""
    if roll := rolls.open_roll(draft.state, by):
        situation = timing.situation_of(draft.state, roll, roll.hits[-1])
        _fire(draft, "hits", situation, roll)
        _fire(draft, "is hit", situation.for_the_target(), roll)


def hit_wounds(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has dealt its damage, perhaps for a second time."""
    roll = rolls.open_roll(draft.state, by)
    if roll is None or not roll.hits[-1].dealt:
        return
    hit, victim = roll.hits[-1], draft[roll.hits[-1].target]
    if _ways(draft, draft[by], "wounds") or _ways(draft, draft[by], "fells") or _ways(draft, victim, "is wounded"):
        situation, part = timing.situation_of(draft.state, roll, hit), f"hit {len(roll.hits) - 1}"
        if hit.track == "wounds":
            _fire(draft, "wounds", situation, roll, part)
            _fire(draft, "is wounded", situation.for_the_target(), roll, part)
        if hit.felled or (victim.state != "up" and draft.before.combatants.get(victim.name, victim).state == "up"):
            _fire(draft, "fells", situation, roll, part)


def has_rolled(draft: Draft, who: str) -> None:
    """Someone has made a check, or its result has changed and all that came of it has been taken back."""
    if _ways(draft, draft[who], "rolls") and (roll := rolls.open_roll(draft.state, who)) and roll.skill:
        with traces.Tracing(draft, who):
            _fire(draft, "rolls", timing.situation_of(draft.state, roll), roll)


def _of_a_fact(draft: Draft, fact: Fact) -> None:
    at: Timing
    match fact:
        case PoolRolled() if fact.who in draft.combatants and not fact.thing.endswith(" again"):
            has_rolled(draft, fact.who)
            return
        case Aimed():
            at, other = "aims", ""
        case Assisted():
            at, other = "assists", fact.ally
        case Moved() if draft.state.turn.moves > draft.before.turn.moves and fact.who == draft.state.active:
            at, other = "moves", fact.other
        case Maneuvered(maneuver="guard"):
            at, other = "guards", ""
        case Injured():
            at, other = "is critically injured", ""
        case _:
            return
    if fact.who in draft.combatants:
        _fire(draft, at, Situation(draft.state, draft[fact.who], target=draft.combatants.get(other)))


def _of_a_roll(draft: Draft, roll: Roll, old: Roll | None) -> None:
    """`old` is the same roll before this step."""
    if old is None and roll.target in draft.combatants:
        _fire(draft, "is targeted", timing.situation_of(draft.state, roll).for_the_target(), replace(roll, who=""))
    for was, hit in zip(old.hits if old else (), roll.hits, strict=False):
        if hit.critical and not was.critical:
            _fire(draft, "inflicts a critical", timing.situation_of(draft.state, roll, hit), roll)


def _of_a_change(draft: Draft, was: Combatant, who: Combatant) -> None:
    state = draft.state
    if was.state == "up" and who.state != "up":
        _fire(draft, "falls", Situation(state, who))
        _fire_for_the_others(draft, "another falls", who.name)
    if who.engagement and who.engagement != was.engagement:
        for enemy in distances.engaged_enemies(state, who):
            before = draft.before.combatants.get(enemy.name)
            if before and distances.band(was, before) != distances.ENGAGED:
                _fire(draft, "is engaged", Situation(state, who, target=enemy))
                if before.engagement == enemy.engagement:
                    _fire(draft, "is engaged", Situation(state, enemy, target=who))


def after_a_command(draft: Draft, _: str) -> None:
    before = draft.before
    for fact in list(draft.facts):
        _of_a_fact(draft, fact)
    if draft.state.rolls is not before.rolls:
        anew = {
            fact.who for fact in draft.facts if isinstance(fact, Rolled) and fact.purpose != "check" and fact.targets
        }
        for roll in draft.state.rolls:
            old = next((each for each in before.rolls if each.who == roll.who and each.open), None)
            if roll.open and roll.targets and roll is not old:
                _of_a_roll(draft, roll, None if roll.who in anew else old)
    for who in draft.touched():
        was = before.combatants.get(who.name)
        if was and (was.state, was.engagement) != (who.state, who.engagement):
            _of_a_change(draft, was, who)


def turn_starts(draft: Draft, who: str) -> None:
    if draft[who].fighting:
        _fire(draft, "turn starts", Situation(draft.state, draft[who]))
        _fire_for_the_others(draft, "another's turn starts", who)


def turn_ends(draft: Draft, _: str) -> None:
    """What has waited for a whole turn lapses."""
    lapse(draft, "")
    if draft.state.active and draft[draft.state.active].fighting:
        _fire(draft, "turn ends", Situation(draft.state, draft[draft.state.active]))
        _fire_for_the_others(draft, "another's turn ends", draft.state.active)


def could_change_a_result(state: State) -> bool:
    """Return whether anyone has a feature to use, or a vehicle to brace."""
    return has_any(state) or any(
        features_of(state, who).chosen or who.aboard or who.conjures for who in state.combatants.values()
    )


def has_any(state: State) -> bool:
    everyone = [*state.combatants.values(), *(who.conjures for who in state.combatants.values() if who.conjures)]
    rows = (row for who in everyone for _, row in running(replace(state, paused=()), who))
    return any(use.at in TRIGGERS for row in rows for use in row.uses)


def has_any_to_end(state: State) -> bool:
    """Or an outcome to let lapse, which a spell may leave too."""
    is_a_caster = (skill in state.setting.magic.skills for who in state.combatants.values() for skill in who.skills)
    return bool(state.pending) or any(who.features for who in state.combatants.values()) or any(is_a_caster)
