"""Features that go off by themselves."""

from msgspec.structs import replace

from rules.core.facts import Fact, Harmed, Rolled, RoundBegan
from rules.core.roster import Appeared, Came, Rested
from rules.genesys.combat.injuries import Injured
from rules.genesys.features import timing
from rules.genesys.features.use import follow, lapse, most_targets, offer, pending_of
from rules.genesys.model import distances
from rules.genesys.model.feature_rows import TRIGGERS, Timing
from rules.genesys.model.features import count_use, features_of, is_immune, running
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Pending, Roll, State
from rules.genesys.model.tracks import Recovered
from rules.genesys.turn import outcomes, rolls, traces
from rules.genesys.turn.feature_use import FeatureUse, is_near_and_of_its_side
from rules.genesys.turn.maneuvers import Aimed, Assisted, Maneuvered, Moved
from rules.genesys.turn.roll_situation import situation_of
from rules.genesys.turn.rolls import PoolRolled
from rules.genesys.turn.story import StoryPointPassed

_OF_ANOTHER = tuple(at for at in TRIGGERS if at.startswith("another"))
# What sets off a feature of the one whom it happens to, and what sets off those of the others.
_SUFFERING: dict[str, tuple[Timing, Timing | None]] = {
    "wounds": ("suffers wounds", None),
    "hull": ("suffers wounds", None),
    "strain": ("suffers strain", "another suffers strain"),
    "system strain": ("suffers strain", None),
}


def _ways(draft: Draft, who: Combatant, at: Timing) -> list[FeatureUse]:
    features = features_of(draft.state, who)
    found = features.running if at in features.timings else ()
    return [FeatureUse(who, feature, row, use) for feature, row in found for use in row.uses if use.at == at]


def _reached(state: State, way: FeatureUse, other: Combatant | None) -> list[Combatant]:
    """Return the other party if it is open to the use, or with no other party the nearest who are in its reach."""
    use = way.use
    if other is None or (timing.needs_a_target(way) and use.at not in _OF_ANOTHER and use.most != "1"):
        return timing.within_reach(state, way)[: most_targets(way)]
    if use.at in _OF_ANOTHER and not is_near_and_of_its_side(way, other):
        return []
    is_open = Situation(state, way.who, target=other).fits(use.only) and not is_immune(state, other, use.harm)
    return [other] if is_open else []


def _with_its_check(pending: Pending, way: FeatureUse) -> Pending:
    """It is made by those whom it reaches, or else by its owner."""
    use, rollers = way.use, pending.targets if way.use.resisted else (way.who.name,)
    pending = replace(pending, skill=use.skill, difficulty=way.measure(use.difficulty or "0"), dice=way.dice())
    return replace(pending, targets=rollers, counts={}, is_a_fear_check=use.is_a_fear_check)


def _fire(draft: Draft, at: Timing, situation: Situation, roll: Roll | None = None, part: str = "") -> None:
    """Set off the features of the situation's doer. Its target is the other party."""
    who, other = situation.who, situation.target
    for way in _ways(draft, who, at):
        use = way.use
        if way.is_used_up(draft.state) or not timing.as_seen_by(way, situation).fits(use.when, use.unless):
            continue
        reached = _reached(draft.state, way, other)
        if (use.resisted or at in _OF_ANOTHER) and not reached:
            continue
        if use.limit:
            count_use(draft, who.name, way.feature.key, use.limit)
        counts = dict(situation.counts or {}) | ({"dealt": roll.hits[-1].dealt} if roll and roll.hits else {})
        pending = pending_of(way, [each.name for each in reached], counts)
        pending = replace(pending, trigger=at, roller=roll.who if roll else "", part=part)
        follow(draft, way, _with_its_check(pending, way) if use.skill else pending)


def _fire_with_their_vehicle(draft: Draft, at: Timing, situation: Situation, roll: Roll, part: str = "") -> None:
    """A shot from a vehicle, or a check to control it, is the vehicle's too."""
    _fire(draft, at, situation, roll, part)
    if "vehicle" in situation.tags and situation.who.aboard:
        _fire(draft, at, replace(situation, who=draft[situation.who.aboard]), roll, part)


def _fire_for_the_others(
    draft: Draft, at: Timing, name: str, seen: Situation | None = None, roll: Roll | None = None
) -> None:
    """What someone has left on them, such as a poison, goes on working after its source has fallen.

    `seen` has the circumstances and the numbers of what has happened.
    """
    for other in list(draft.combatants.values()):
        if at in features_of(draft.state, other).timings and other.name != name:
            if other.fighting or any(effect.by == other.name for effect in draft[name].effects):
                situation = seen or Situation(draft.state, other)
                _fire(draft, at, replace(situation, state=draft.state, who=draft[other.name], target=draft[name]), roll)


def _fire_for_everyone(draft: Draft, at: Timing) -> None:
    for name in list(draft.combatants):
        # What they have left on others may still come due as the encounter ends.
        if draft[name].fighting or (at == "encounter ends" and not draft[name].waiting):
            _fire(draft, at, Situation(draft.state, draft[name]))


def hit_lands(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has landed."""
    if roll := rolls.open_roll(draft.state, by):
        situation = situation_of(draft.state, roll, roll.hits[-1])
        _fire_with_their_vehicle(draft, "hits", situation, roll)
        _fire(draft, "is hit", situation.for_the_target(), roll)


def hit_wounds(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has dealt its damage, perhaps for a second time."""
    roll = rolls.open_roll(draft.state, by)
    if roll is None or not roll.hits[-1].dealt:
        return
    hit, victim = roll.hits[-1], draft[roll.hits[-1].target]
    is_answered = _ways(draft, draft[by], "wounds") or _ways(draft, draft[by], "fells") or hit.weapon.mount
    if is_answered or _ways(draft, victim, "is wounded"):
        situation, part = situation_of(draft.state, roll, hit), f"hit {len(roll.hits) - 1}"
        if hit.track == "wounds":
            _fire_with_their_vehicle(draft, "wounds", situation, roll, part)
            _fire(draft, "is wounded", situation.for_the_target(), roll, part)
        if hit.felled or (victim.state != "up" and draft.before.combatants.get(victim.name, victim).state == "up"):
            _fire_with_their_vehicle(draft, "fells", situation, roll, part)


def has_rolled(draft: Draft, who: str) -> None:
    """Someone has made a check, or its result has changed and all that came of it has been taken back."""
    roll = rolls.open_roll(draft.state, who)
    if roll and roll.skill and (draft[who].aboard or _ways(draft, draft[who], "rolls")):
        with traces.Tracing(draft, who):
            _fire_with_their_vehicle(draft, "rolls", situation_of(draft.state, roll), roll)


def _ask_for_what_is_owed(draft: Draft, roll: Roll) -> None:
    """What a use would keep off waits for as long as the roll could pay for that use, and otherwise lands."""
    for way in _ways(draft, draft[roll.who], "rolled"):
        if way.use.otherwise and (opening := timing.opening_on_a_roll(draft.state, way)):
            pending = pending_of(way, roll.targets[:1], rolls.counts_of(roll))
            pending = replace(pending, outcomes=way.use.otherwise, roller=roll.who, trigger="rolled")
            if opening.symbols() is None:
                outcomes.apply(draft, pending)
            else:
                offer(draft, replace(pending, unless_paid=way.use.way))


def _of_a_new_roll(draft: Draft, who: str) -> None:
    has_rolled(draft, who)
    if (roll := rolls.open_roll(draft.state, who)) and roll.skill:
        _ask_for_what_is_owed(draft, roll)
        if any("another rolls" in features_of(draft.state, other).timings for other in draft.combatants.values()):
            _fire_for_the_others(draft, "another rolls", who, situation_of(draft.state, roll), roll)


def _of_harm(draft: Draft, who: str, amount: int, own: Timing, anothers: Timing | None) -> None:
    """Or of healing. If it comes of a roll that has just been made, it has that roll's circumstances."""
    if not any(features_of(draft.state, each).timings & {own, anothers} for each in draft.combatants.values()):
        return
    latest, is_rolled = rolls.open_roll(draft.state), any(isinstance(fact, PoolRolled) for fact in draft.facts)
    kinds = situation_of(draft.state, latest).tags if latest and is_rolled else frozenset()
    situation = Situation(draft.state, draft[who], kinds, counts={"dealt": amount})
    _fire(draft, own, situation)
    if anothers:
        _fire_for_the_others(draft, anothers, who, situation)


def _of_a_rest(draft: Draft, nights: int) -> None:
    for who in [who for who in draft.combatants.values() if who.in_the_party and who.is_a_person]:
        _fire_for_the_others(draft, "another rests", who.name, Situation(draft.state, who, counts={"nights": nights}))


def _of_a_fact(draft: Draft, fact: Fact) -> None:
    match fact:
        case PoolRolled() if fact.who in draft.combatants and not fact.thing.endswith(" again"):
            _of_a_new_roll(draft, fact.who)
        case Harmed() if fact.amount > 0 and fact.who in draft.combatants and fact.track in _SUFFERING:
            _of_harm(draft, fact.who, fact.amount, *_SUFFERING[fact.track])
        case Recovered(track="strain") if fact.amount > 0 and fact.who in draft.combatants:
            _of_harm(draft, fact.who, fact.amount, "recovers strain", "another recovers strain")
        case RoundBegan() if not draft.before.round:
            _fire_for_everyone(draft, "encounter starts")
        case StoryPointPassed():
            _fire_for_everyone(draft, "story point is spent")
        case Rested():
            _of_a_rest(draft, fact.nights)
        case _:
            _of_a_deed(draft, fact)


def _has_more_injuries(draft: Draft, name: str) -> bool:
    """They have none more if one injury has only taken the place of another."""
    was, now = draft.before.combatants.get(name), draft.combatants.get(name)
    return bool(was and now and len(now.injuries) > len(was.injuries))


def _of_a_deed(draft: Draft, fact: Fact) -> None:
    at: Timing
    match fact:
        case Came() | Appeared() if draft.before.running and fact.who in draft.combatants and draft[fact.who].fighting:
            at, other = "encounter starts", ""
        case Aimed():
            at, other = "aims", ""
        case Assisted():
            at, other = "assists", fact.ally
        case Moved() if draft.state.turn.moves > draft.before.turn.moves and fact.who == draft.state.active:
            at, other = "moves", fact.other
        case Maneuvered(maneuver="guard"):
            at, other = "guards", ""
        case Injured() if _has_more_injuries(draft, fact.who):
            at, other = "is critically injured", ""
        case _:
            return
    if fact.who in draft.combatants:
        _fire(draft, at, Situation(draft.state, draft[fact.who], target=draft.combatants.get(other)))


def _of_a_roll(draft: Draft, roll: Roll, old: Roll | None) -> None:
    """`old` is the same roll before this step."""
    if old is None and roll.target in draft.combatants:
        _fire(draft, "is targeted", situation_of(draft.state, roll).for_the_target(), replace(roll, who=""))
    for was, hit in zip(old.hits if old else (), roll.hits, strict=False):
        if hit.critical and not was.critical:
            _fire(draft, "inflicts a critical", situation_of(draft.state, roll, hit), roll)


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


def round_ends(draft: Draft, _: str) -> None:
    _fire_for_everyone(draft, "round ends")


def encounter_ends(draft: Draft, _: str) -> None:
    _fire_for_everyone(draft, "encounter ends")


def uses_a_power(draft: Draft, who: str) -> None:
    if roll := rolls.open_roll(draft.state, who):
        dark = ["with dark points"] * (roll.left.count("n") < roll.dark)
        _fire(draft, "uses a power", situation_of(draft.state, roll).also(*dark), roll)


def could_change_a_result(state: State) -> bool:
    """Return whether anyone has a feature to use, or a vehicle to brace."""
    return has_any(state) or any(
        features_of(state, who).chosen or who.aboard or who.conjures for who in state.combatants.values()
    )


def has_any(state: State) -> bool:
    everyone = [*state.combatants.values(), *(who.conjures for who in state.combatants.values() if who.conjures)]
    rows = (row for who in everyone for _, row in running(replace(state, paused=()), who))
    return any(use.at in TRIGGERS or use.otherwise for row in rows for use in row.uses)


def has_any_to_end(state: State) -> bool:
    """Or an outcome to let lapse, which a spell may leave too."""
    is_a_caster = (skill in state.setting.magic.skills for who in state.combatants.values() for skill in who.skills)
    return bool(state.pending) or any(who.features for who in state.combatants.values()) or any(is_a_caster)
