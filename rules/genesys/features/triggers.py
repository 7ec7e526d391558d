"""Uses that nobody chooses: they follow from a hit, a check, a turn's start or end, an engagement or a fall."""

from msgspec.structs import replace

from rules.core.facts import Rolled
from rules.genesys.features import openings, results
from rules.genesys.model import distances
from rules.genesys.model.feature_rows import TRIGGERS, Timing
from rules.genesys.model.features import count_use, is_used_up, running
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Hit, Roll, State
from rules.genesys.turn.outcomes import counts_of
from rules.genesys.turn.using import FeatureUse


def _ways(draft: Draft, who: Combatant, at: Timing) -> list[FeatureUse]:
    found = running(draft.state, who)
    return [FeatureUse(who, feature, row, use) for feature, row in found for use in row.uses if use.at == at]


def _fire(draft: Draft, at: Timing, situation: Situation, counts: dict[str, int]) -> None:
    """For the features of the situation's doer. Its target is the other party."""
    who, other = situation.who, situation.target
    for way in _ways(draft, who, at) if who.talents or who.abilities else ():
        use = way.use
        if (use.limit and is_used_up(draft.state, draft[who.name], way.feature.key)) or not situation.fits(
            use.when, use.unless
        ):
            continue
        if use.limit:
            count_use(draft, who.name, way.feature.key, use.limit)
        reached = [other] if other else openings.within_reach(draft.state, way)
        pending = replace(results.pending_of(way, [each.name for each in reached], counts), trigger=at)
        if use.resisted:
            dice = " ".join(each.dice for each in use.modifiers)
            pending = replace(pending, skill=use.skill, difficulty=way.measure(use.difficulty), dice=dice, counts={})
        if reached or not use.resisted:
            results.follow(draft, way, pending)


def _of_a_hit(draft: Draft, roll: Roll, hit: Hit, is_new: bool) -> None:
    situation, counts = openings.situation_of(draft.state, roll, hit), counts_of(roll) | {"dealt": hit.dealt}
    if is_new:
        _fire(draft, "hits", situation, counts)
        _fire(draft, "is hit", situation.for_the_target(), counts)
    if hit.dealt and hit.track == "wounds":
        _fire(draft, "wounds", situation, counts)
        _fire(draft, "is wounded", situation.for_the_target(), counts)


def _forget(draft: Draft, roll: Roll, triggers: tuple[str, ...]) -> None:
    """What was offered for a roll or a hit that has changed since."""
    parties = {roll.who, *roll.targets, *(hit.target for hit in roll.hits)}
    kept = [p for p in draft.state.pending if not (p.trigger in triggers and {p.who, *p.targets} <= parties)]
    if len(kept) < len(draft.state.pending):
        draft.set(pending=tuple(kept))


def _of_a_roll(draft: Draft, roll: Roll, old: Roll | None) -> None:
    """`old` is the same roll before this step."""
    if old is None and roll.target in draft.combatants:
        _fire(draft, "is targeted", openings.situation_of(draft.state, roll).for_the_target(), counts_of(roll))
    earlier = old.hits if old else ()
    if any(was.dealt != now.dealt for was, now in zip(earlier, roll.hits, strict=False)) or len(roll.hits) < len(
        earlier
    ):
        waited = any(each.trigger in ("wounds", "is wounded") for each in draft.state.pending)
        _forget(
            draft, old or roll, ("wounds", "is wounded") if roll.hits else ("wounds", "is wounded", "hits", "is hit")
        )
        for hit in roll.hits[: len(earlier)] if waited else ():
            _of_a_hit(draft, roll, hit, is_new=False)
    for at, hit in enumerate(roll.hits):
        if at >= len(earlier):
            _of_a_hit(draft, roll, hit, is_new=True)
        elif hit.critical and not earlier[at].critical:
            _fire(draft, "inflicts a critical", openings.situation_of(draft.state, roll, hit), counts_of(roll))


def _of_a_change(draft: Draft, was: Combatant, who: Combatant) -> None:
    state = draft.state
    if was.state == "up" and who.state != "up":
        _fire(draft, "falls", Situation(state, who), {})
    if who.engagement and who.engagement != was.engagement:
        for enemy in distances.engaged_enemies(state, who):
            before = draft.before.combatants.get(enemy.name)
            if before and distances.band(was, before) != distances.ENGAGED:
                _fire(draft, "is engaged", Situation(state, who, target=enemy), {})
                if before.engagement == enemy.engagement:
                    _fire(draft, "is engaged", Situation(state, enemy, target=who), {})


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
        _fire(draft, "turn starts", Situation(draft.state, draft[who]), {})


def turn_ends(draft: Draft, _: str) -> None:
    """What has waited for a whole turn lapses."""
    results.lapse(draft, "")
    if draft.state.active and draft[draft.state.active].fighting:
        _fire(draft, "turn ends", Situation(draft.state, draft[draft.state.active]), {})


def has_any(state: State) -> bool:
    everyone = [*state.combatants.values(), *(who.conjures for who in state.combatants.values() if who.conjures)]
    rows = (row for who in everyone for _, row in running(replace(state, paused=()), who))
    return any(use.at in TRIGGERS for row in rows for use in row.uses)


def has_any_to_end(state: State) -> bool:
    """Or an outcome to let lapse, which a spell may leave too."""
    is_a_caster = (skill in state.setting.magic.skills for who in state.combatants.values() for skill in who.skills)
    return bool(state.pending) or any(who.features for who in state.combatants.values()) or any(is_a_caster)
