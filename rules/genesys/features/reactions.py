"""Features that answer something: those that are chosen while a roll is open, and those that go off by themselves."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Rolled
from rules.core.price import Price
from rules.core.refusal import Refusal
from rules.core.words import Writer
from rules.genesys.combat import hits
from rules.genesys.dice.faces import symbols_in_words
from rules.genesys.dice.pools import assemble
from rules.genesys.features import timing, use
from rules.genesys.features.timing import Opening
from rules.genesys.features.use import follow, lapse, pending_of
from rules.genesys.model import distances, moments
from rules.genesys.model.applied_modifiers import applying
from rules.genesys.model.feature_rows import TRIGGERS, Timing
from rules.genesys.model.features import count_use, features_of, is_used_up, running
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Hit, Pending, Roll, State
from rules.genesys.turn import rolls
from rules.genesys.turn.feature_use import FeatureUse, announce_use, pay_strain_for
from rules.genesys.turn.outcomes import KINDS


def _damage_change(draft: Draft, way: FeatureUse, roll: Roll, hit: Hit, times: int) -> int:
    situation = replace(timing.situation_of(draft.state, roll, hit), who=way.who)
    changes = applying(situation, "damage", way.use.modifiers, way.row.name, way.rank(times))
    if any(each.modifier.how == "halve" for each in changes):
        return -(hit.damage // 2)
    per_success = [replace(each, times=roll.success) if each.modifier.per == "success" else each for each in changes]
    return moments.total(per_success) * (hit.per_point if way.use.at == "vehicle struck" else 1)


class UseOnRoll(Command, frozen=True, kw_only=True):
    way: FeatureUse
    times: int = 1
    # For one that picks an injury: its name.
    injury: str = ""
    # For one that makes another hit: on whom, if not on the usual one.
    target: str = ""
    result: str | None = None

    def words(self, write: Writer) -> Iterable[str]:
        return (
            *self.way.words(write, self.times, filter(None, [self.target])),
            write.text(self.injury),
            write.result(self.result),
        )

    def resolve(self, draft: Draft) -> None:
        way = self.way
        opening = timing.opening_on_a_roll(draft.state, way)
        if opening is None or opening.roll is None:
            raise Refusal(f"There is no roll that {way.who.name} could use {way.row.name} on. {way.row.text}".strip())
        roll, symbols = opening.roll, opening.symbols()
        if symbols is None:
            draft.forbid(
                f"{way.row.name} takes {way.price()}; what is left is {symbols_in_words(roll.left) or 'nothing'}."
            )
        announce_use(draft, way, self.times)
        hit = opening.hit
        if hit and (change := _damage_change(draft, way, roll, hit, self.times)):
            hits.change_damage(draft, roll, hit, change, way.row.name)
        if way.use.outcomes:
            use.follow(draft, way, self._pending(draft, roll, hit))
        rolls.take_symbols(draft, roll.who, symbols or "")
        draft.paid.append(Price(symbols=symbols or ""))
        if way.use.at not in timing.TURNING_ASIDE and not way.use.does("rolls again"):
            rolls.note_as_spent(draft, roll.who, timing.mark_of(way))
        pay_strain_for(draft, way, self.times)

    def _target(self, draft: Draft, roll: Roll, hit: Hit | None) -> str:
        """Return the other party to the roll, or whom its extra hit is for."""
        way = self.way
        if way.use.does("hits another"):
            others = timing.others_to_hit(draft.state, way, roll)
            if not (self.target or others):
                raise Refusal(f"There is nobody else whom {way.row.name} could hit.")
            if self.target not in ("", *others):
                draft.forbid(f"{way.row.name} does not reach {self.target}, or they are harder to hit.")
            return self.target or others[0]
        if way.use.does("hits back") and timing.needs_a_target(way):
            if (self.target or roll.who) not in [each.name for each in timing.within_reach(draft.state, way)]:
                draft.forbid(f"{way.row.name} does not reach {self.target or roll.who}.")
            return self.target or roll.who
        return roll.who if roll.who != way.who.name else hit.target if hit else roll.target

    def _pending(self, draft: Draft, roll: Roll, hit: Hit | None) -> Pending:
        way, counts = self.way, rolls.counts_of(roll) | {"dealt": hit.dealt if hit else 0}
        added = applying(Situation(draft.state, way.who), "pool", way.use.modifiers, way.row.name, way.rank(self.times))
        return replace(
            use.pending_of(way, [self._target(draft, roll, hit)], counts, self.times),
            roller=roll.who,
            weapon=hit.weapon if hit and any(KINDS[each.does].is_at_once for each in way.use.outcomes) else None,
            subject=self.injury,
            typed=self.result,
            dice=assemble(moments.parts_of(added))[1],
        )


def parries(state: State) -> list[Opening]:
    """The latest hits that their targets have the talent and the means to turn aside."""
    struck = [roll for roll in rolls.open_rolls(state) if roll.hits]
    return [each for roll in struck for each in timing.answers(state, roll) if each.way.use.at == "struck"]


class Parry(Command, frozen=True):
    def resolve(self, draft: Draft) -> None:
        found = parries(draft.state)
        if not found:
            raise Refusal(
                "There is no hit to parry. It takes Parry, a melee weapon, 3 strain, "
                "and a melee hit with damage and no critical yet."
            )
        UseOnRoll(way=found[0].way).resolve(draft)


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
        reached = [other] if other else timing.within_reach(draft.state, way)
        counts = rolls.counts_of(roll) | {"dealt": roll.hits[-1].dealt if roll.hits else 0} if roll else {}
        pending = pending_of(way, [each.name for each in reached], counts)
        pending = replace(pending, trigger=at, roller=roll.who if roll else "", part=part)
        if use.resisted:
            dice = " ".join(each.dice for each in use.modifiers)
            pending = replace(pending, skill=use.skill, difficulty=way.measure(use.difficulty), dice=dice, counts={})
        if reached or not use.resisted:
            follow(draft, way, pending)


def hit_lands(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has landed."""
    if roll := rolls.open_roll(draft.state, by):
        situation = timing.situation_of(draft.state, roll, roll.hits[-1])
        _fire(draft, "hits", situation, roll)
        _fire(draft, "is hit", situation.for_the_target(), roll)


def hit_wounds(draft: Draft, by: str) -> None:
    """The latest hit of someone's open roll has dealt its damage, perhaps for a second time."""
    roll = rolls.open_roll(draft.state, by)
    if roll is None or not roll.hits[-1].dealt or roll.hits[-1].track != "wounds":
        return
    if _ways(draft, draft[by], "wounds") or _ways(draft, draft[roll.hits[-1].target], "is wounded"):
        situation, part = timing.situation_of(draft.state, roll, roll.hits[-1]), f"hit {len(roll.hits) - 1}"
        _fire(draft, "wounds", situation, roll, part)
        _fire(draft, "is wounded", situation.for_the_target(), roll, part)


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
    lapse(draft, "")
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
