"""Uses that nobody chooses: they follow from a hit, a check, a turn's start or end, an engagement or a fall."""

from msgspec.structs import replace

from rules.core.facts import Rolled
from rules.genesys.features import openings, results
from rules.genesys.model import distances
from rules.genesys.model.feature_rows import TRIGGERS, Timing
from rules.genesys.model.features import count_use, features_of, is_used_up, running
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.using import FeatureUse


def _ways(draft: Draft, who: Combatant, at: Timing) -> list[FeatureUse]:
    found = running(draft.state, who)
    return [FeatureUse(who, feature, row, use) for feature, row in found for use in row.uses if use.at == at]


def _fire(draft: Draft, at: Timing, situation: Situation, roll: Roll | None = None, part: str = "") -> None:
    """Set off the features of the situation's doer. Its target is the other party."""
    who, other = situation.who, situation.target
    for way in _ways(draft, who, at):
        use = way.use
        if (use.limit and is_used_up(draft.state, draft[who.name], way.feature.key)) or not situation.fits(
            use.when, use.unless
        ):
            continue
        if use.limit:
            count_use(draft, who.name, way.feature.key, use.limit)
        reached = [other] if other else openings.within_reach(draft.state, way)
        counts = rolls.counts_of(roll) | {"dealt": roll.hits[-1].dealt if roll.hits else 0} if roll else {}
        pending = results.pending_of(way, [each.name for each in reached], counts)
        pending = replace(pending, trigger=at, roller=roll.who if roll else "", part=part)
        if use.resisted:
            dice = " ".join(each.dice for each in use.modifiers)
            pending = replace(pending, skill=use.skill, difficulty=way.measure(use.difficulty), dice=dice, counts={})
        if reached or not use.resisted:
            results.follow(draft, way, pending)


def hit_lands(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has landed."""
    if roll := rolls.open_roll(draft.state, by):
        situation = openings.situation_of(draft.state, roll, roll.hits[-1])
        _fire(draft, "hits", situation, roll)
        _fire(draft, "is hit", situation.for_the_target(), roll)


def hit_wounds(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has dealt its damage, perhaps for a second time."""
    roll = rolls.open_roll(draft.state, by)
    if roll is None or not roll.hits[-1].dealt or roll.hits[-1].track != "wounds":
        return
    if _ways(draft, draft[by], "wounds") or _ways(draft, draft[roll.hits[-1].target], "is wounded"):
        situation, part = openings.situation_of(draft.state, roll, roll.hits[-1]), f"hit {len(roll.hits) - 1}"
        _fire(draft, "wounds", situation, roll, part)
        _fire(draft, "is wounded", situation.for_the_target(), roll, part)


def _of_a_roll(draft: Draft, roll: Roll, old: Roll | None) -> None:
    """`old` is the same roll before this step."""
    if old is None and roll.target in draft.combatants:
        _fire(draft, "is targeted", openings.situation_of(draft.state, roll).for_the_target(), replace(roll, who=""))
    for was, hit in zip(old.hits if old else (), roll.hits, strict=False):
        if hit.critical and not was.critical:
            _fire(draft, "inflicts a critical", openings.situation_of(draft.state, roll, hit), roll)


def _of_a_change(draft: Draft, was: Combatant, who: Combatant) -> None:
    state = draft.state
    if was.state == "up" and who.state != "up":
        _fire(draft, "falls", Situation(state, who))
    if who.engagement and who.engagement != was.engagement:
        for enemy in distances.engaged_enemies(state, who):
            before = draft.before.combatants.get(enemy.name)
            if before and distances.band(was, before) != distances.ENGAGED:
                _fire(draft, "is engaged", Situation(state, who, target=enemy))
                if before.engagement == enemy.engagement:
                    _fire(draft, "is engaged", Situation(state, enemy, target=who))


def after_a_command(draft: Draft, _: str) -> None:
    before = draft.before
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


def turn_ends(draft: Draft, _: str) -> None:
    """What has waited for a whole turn lapses."""
    results.lapse(draft, "")
    if draft.state.active and draft[draft.state.active].fighting:
        _fire(draft, "turn ends", Situation(draft.state, draft[draft.state.active]))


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
