"""Using a feature of one's own accord, and what comes of any use.

A row's outcomes land at once. Those that were read from a text wait for `apply`.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.core import limits
from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.genesys.dice.pools import Part, assemble
from rules.genesys.features import timing
from rules.genesys.model import effects, moments, stats
from rules.genesys.model.circumstances import read_either
from rules.genesys.model.effect_words import check_in_words
from rules.genesys.model.feature_rows import TRIGGERS, Use
from rules.genesys.model.features import force_dice, is_marked_as
from rules.genesys.model.measures import read_measure
from rules.genesys.model.modifier import Effect
from rules.genesys.model.situation import Situation
from rules.genesys.model.state import Combatant, Draft, Pending, Roll, State
from rules.genesys.scenes.fear import FearCheck
from rules.genesys.scenes.group import GroupCheck
from rules.genesys.turn import initiative, outcomes, rolls, traces
from rules.genesys.turn.checks import Check, PoolCommand, hardest_to_beat
from rules.genesys.turn.economy import after_action, use_action, use_maneuver
from rules.genesys.turn.feature_use import FeatureUse, announce_use, effect_of, hold_ready, pay_strain_for, ways_of
from rules.genesys.turn.rolls import Extras, PoolRolled

# The kinds of outcome that roll dice of their own, for which a result can be typed.
ROLL_DICE = (
    *("rolls again", "adds dice", "falls"),
    *("inflicts a critical", "lighter critical", "worse critical", "another critical"),
)


class OutcomeOffered(Fact, frozen=True, tag="outcome offered"):
    SAYS = "{source} would do this: {what}"
    DETAIL = "{rest}"
    TONE = "note"
    who: Who
    source: str
    what: str
    rest: str = ""


def pending_of(way: FeatureUse, targets: Sequence[str], counts: dict[str, int], times: int = 1) -> Pending:
    return Pending(
        who=way.who.name,
        source=way.row.name,
        rank=way.rank(times),
        outcomes=way.use.outcomes,
        targets=tuple(targets),
        counts=counts,
        rest=way.row.rest,
        harm=way.use.harm,
        provided=way.use.provided if way.use.at in TRIGGERS else "",
    )


def words(state: State, pending: Pending) -> str:
    said = outcomes.words(state, pending)
    if pending.skill:
        check = check_in_words("fear" if pending.is_a_fear_check else pending.skill, str(pending.difficulty))
        said = f"{listed(pending.targets, 'and')}: {check}" + (f", or else {said}" if said else "")
    if said and pending.unless_paid is not None:
        return f"{said}, unless it is paid for"
    return f"{said} ({pending.provided})" if said and pending.provided else said


def offer(draft: Draft, pending: Pending) -> None:
    if what := words(draft.state, pending):
        draft.set(pending=(*draft.state.pending, pending))
        draft.log(OutcomeOffered(pending.who, pending.source, what, pending.rest))


def _is_only_dice(pending: Pending) -> bool:
    """Return whether all of it goes on the next check, with no roll before it. The GM has chosen just that."""
    return not (pending.counts or pending.trigger) and all(each.until.startswith("next") for each in pending.outcomes)


def follow(draft: Draft, way: FeatureUse, pending: Pending) -> None:
    """A check that someone has to make always waits, so that the table's dice can be typed in."""
    if not (pending.skill or pending.provided or (way.row.is_read and not _is_only_dice(pending))):
        outcomes.apply(draft, pending)
        return
    at_once = tuple(each for each in pending.outcomes if outcomes.KINDS[each.does].is_at_once)
    outcomes.apply(draft, replace(pending, outcomes=at_once))
    offer(draft, replace(pending, outcomes=tuple(each for each in pending.outcomes if each not in at_once)))


def withdraw(draft: Draft, who: str, source: str = "") -> None:
    if kept_back := [each for each in draft.state.pending if each.who == who and source in ("", each.source)]:
        draft.set(pending=tuple(each for each in draft.state.pending if each not in kept_back))


def withdraw_what_is_paid_off(draft: Draft, way: FeatureUse) -> None:
    mark = way.who.name, way.row.name, way.use.way
    if way.use.otherwise:
        draft.set(pending=tuple(p for p in draft.state.pending if (p.who, p.source, p.unless_paid) != mark))


def _follow_the_resistance(draft: Draft, pending: Pending, is_read: bool = False) -> None:
    """Land outcomes on each who has just made the check, by their own result. What was only read waits for the GM."""
    for roll in draft.state.group:
        theirs = replace(pending, targets=(roll.who,), counts=rolls.counts_of(roll), skill="")
        if is_read:
            offer(draft, theirs)
        elif rolls.open_roll(draft.state, roll.who):
            outcomes.follow_a_roll(draft, roll.who, theirs)
        else:
            outcomes.apply(draft, theirs)


def resistance(pending: Pending, names: Sequence[str], extras: Extras) -> GroupCheck:
    extras = replace(extras, dice=f"{pending.dice} {extras.dice}".strip())
    if pending.is_a_fear_check:
        return FearCheck(who=tuple(names), difficulty=pending.difficulty, source=pending.who, extras=extras)
    return GroupCheck(
        who=tuple(names), skill=pending.skill, difficulty=pending.difficulty, harm=pending.harm, extras=extras
    )


def is_due(pending: Pending) -> bool:
    """Return whether it is sure to happen. It is not if the GM has to judge it, or if it can be paid off."""
    return not (pending.named or pending.provided) and pending.unless_paid is None


class Apply(Command, frozen=True):
    """All that is due; or, with names, what is due for those. The others' checks go on waiting.

    What is not sure to happen is applied one source at a time: the one that is named, or else the latest.
    """

    LINE = "apply {only} source={source} {extras}"
    only: tuple[str, ...] = ()
    extras: Extras = Extras()
    source: str = ""

    def _concerns(self, state: State, pending: Pending) -> bool:
        reached = {
            *(pending.targets if pending.skill else ()),
            *(each.on for each in outcomes.landings(state, pending)),
        }
        return not pending.named and (not self.only or bool(reached & set(self.only)))

    def taken(self, state: State) -> list[Pending]:
        waiting = [each for each in state.pending if self._concerns(state, each)]
        if self.source:
            return [each for each in waiting if each.source == self.source]
        due = [each for each in waiting if is_due(each)]
        return due or [each for each in waiting if each.source == waiting[-1].source]

    def resolve(self, draft: Draft) -> None:
        taken = self.taken(draft.state)
        if not taken:
            raise Refusal("No outcome is waiting" + (f" for {listed(self.only)}." if self.only else " to be applied."))
        checks = [each for each in taken if each.skill]
        if self.extras.result and not checks:
            raise Refusal(f"Nothing is rolled here, so ={self.extras.result[:20]} has no place.")
        # A typed result is for one check, so any other goes on waiting.
        if self.extras.result:
            taken = [each for each in taken if not each.skill or each is checks[0]]
        left = [each for each in draft.state.pending if not any(each is one for one in taken)]
        draft.set(pending=tuple(left))
        for pending in taken:
            with traces.Tracing(draft, pending.roller, pending.part):
                if pending.skill:
                    self._after_a_check(draft, pending)
                else:
                    outcomes.apply(draft, pending, self.only)

    def _after_a_check(self, draft: Draft, pending: Pending) -> None:
        names = [name for name in pending.targets if not self.only or name in self.only]
        if others := tuple(name for name in pending.targets if name not in names):
            draft.set(pending=(*draft.state.pending, replace(pending, targets=others)))
        resistance(pending, names, self.extras).resolve(draft)
        _follow_the_resistance(draft, pending)


def lapse(draft: Draft, _: str) -> None:
    """What would have had to be paid off lands, and all else that waits is dropped."""
    if waiting := draft.state.pending:
        draft.set(pending=())
        for pending in waiting:
            if pending.unless_paid is not None and rolls.open_roll(draft.state, pending.roller):
                outcomes.apply(draft, pending)


def leave(draft: Draft, who: str) -> None:
    kept = [each for each in draft.state.pending if each.who != who]
    draft.set(pending=tuple(replace(p, targets=tuple(name for name in p.targets if name != who)) for p in kept))


def left_unapplied(before: State, after: State) -> str:
    """In a sentence, for a step that has ended a turn."""
    waiting = [each for each in before.pending if each.unless_paid is None]
    lapsed = [each.source for each in waiting if each not in after.pending and before.active != after.active]
    lapsed = [source for source in lapsed if not any(each.source == source and each.picked for each in before.pending)]
    return f"{listed(dict.fromkeys(lapsed), 'and')} was not applied." if lapsed else ""


def strain_of(who: Combatant) -> int:
    return who.strain if who.traits.has_strain else 0


def most_targets(way: FeatureUse) -> int:
    """Before the roll, for one that reaches as many as its successes."""
    most = way.use.most
    is_by_the_roll = most in ("successes", "all") or any(term.kind == "count" for term in read_measure(most))
    return limits.COMBATANTS if is_by_the_roll else way.measure(most)


def usual_targets(state: State, way: FeatureUse) -> tuple[str, ...]:
    """Those whom it does most for, or else the nearest."""
    found = timing.within_reach(state, way)
    if way.use.does("rallies"):
        found.sort(key=strain_of, reverse=True)
    elif way.use.on == "anyone":
        found.sort(key=lambda other: other.side == way.who.side)
    elif way.use.does("berates"):
        found.sort(key=lambda other: stats.room(other, "strain"))
    return tuple(other.name for other in found[: most_targets(way)])


def _their_force_dice(state: State, who: Combatant) -> Part:
    return Part("+" + "w" * force_dice(state, who), "Force Rating")


def roll_the_force(draft: Draft, who: str, extras: Extras) -> Roll:
    """Roll their Force dice alone, and keep the roll open for its points."""
    parts = [_their_force_dice(draft.state, draft[who]), Part(extras.dice, "GM")]
    if not assemble(parts)[0]:
        draft.forbid(f"{who} has no Force die to roll.")
    roll = rolls.throw(draft, PoolRolled(who=who, thing="the Force"), parts, extras.result, extras.secret)
    rolls.keep(draft, rolls.opened(replace(roll, purpose="loose")))
    return roll


def _known_now(use: Use, circumstances: tuple[str, ...]) -> tuple[str, ...]:
    """Ahead of a check, all that is known is how the owner is. In one against them, they are its target."""
    if use.at not in ("check", "against"):
        return circumstances
    of_the_owner = [each for each in circumstances if all(one.about == "self" for one in read_either(each))]
    return tuple(of_the_owner) if use.at == "check" else ()


class UseFeature(PoolCommand, frozen=True, kw_only=True):
    way: FeatureUse
    times: int = 1
    targets: tuple[str, ...] = ()
    pay: str = ""

    def words(self, write: Writer) -> Iterable[str]:
        pay = write.option("pay", self.pay)
        return *self.way.words(write, self.times, self.targets), pay, *self.extras.words(write)

    def _with_its_dice(self, state: State) -> Extras:
        other = state.combatants.get("".join(self.targets[:1]))
        return replace(self.extras, dice=f"{self.way.dice(other)} {self.extras.dice}".strip())

    def _force(self, state: State) -> tuple[Part, ...]:
        return (_their_force_dice(state, self.way.who),) if self.way.use.force else ()

    def check(self, state: State) -> Check:
        way, use = self.way, self.way.use
        check = Check(
            who=way.doer(state),
            skill=use.skill,
            difficulty=max(0, way.measure(use.difficulty or "0", state.combatants.get("".join(self.targets[:1])))),
            opposing=use.opposed,
            free=True,
            more=self._force(state),
            extras=self._with_its_dice(state),
        )
        if use.opposed and self.targets:
            return replace(check, opponent=hardest_to_beat(check.situation(state), self.targets, use.opposed))
        check = replace(check, kinds=tuple(map(moments.used_on, self.targets)))
        enemies = [name for name in self.targets if state.combatants[name].side != way.who.side]
        # What they hold ready against the check is in its pool already.
        held = [each.source for each in moments.held_against(check.situation(state))]
        against = moments.of_further_targets(check.situation(state), enemies)
        theirs = moments.parts_of(each for each in against if each.source.removeprefix("target ") not in held)
        return replace(check, more=(*check.more, *theirs))

    def resistance(self, state: State) -> GroupCheck:
        way, use = self.way, self.way.use
        difficulty, extras = way.measure(use.difficulty or "0"), self._with_its_dice(state)
        if use.is_a_fear_check:
            return FearCheck(who=self.targets, difficulty=difficulty, source=way.who.name, extras=extras)
        check = GroupCheck(who=self.targets, skill=use.skill, difficulty=difficulty, harm=use.harm, extras=extras)
        return replace(check, opponent=way.who.name, opposing=use.opposed) if use.opposed else check

    def situation(self, state: State) -> Situation:
        return self.check(state).situation(state) if self.way.use.skill else Situation(state, self.way.who)

    def parts(self, state: State) -> list[Part]:
        return (
            self.check(state).parts(state)
            if self.way.use.skill
            else [*self._force(state), Part(self.extras.dice, "GM")]
        )

    def _require_targets(self, draft: Draft) -> None:
        way = self.way
        if not timing.needs_a_target(way):
            return
        if not self.targets:
            raise Refusal(f"There is nobody whom {way.who.name} could use {way.row.name} on. {way.row.text}".strip())
        reached = [other.name for other in timing.within_reach(draft.state, way)]
        for name in self.targets:
            if name not in reached:
                draft.forbid(f"{way.row.name} does not reach {name}. {way.row.text}".strip())
        if len(self.targets) > most_targets(way):
            draft.forbid(f"{way.row.name} reaches at most {most_targets(way)}.")

    def _take_the_time(self, draft: Draft) -> None:
        who, at, doing = self.way.doer(draft.state), self.way.use.at, f"use {self.way.row.name}"
        if not draft.state.running:
            return
        if at == "action" and self.way.is_a_power and effects.use_up(draft, who, "power as a maneuver"):
            at = "maneuver"
        if at == "action":
            use_action(draft, who, doing)
        elif at == "maneuver":
            use_maneuver(draft, who, doing, self.pay)
            # An aim adds to the one before it.
            if not self.way.use.does("aims"):
                effects.trigger(draft, who, "maneuver")
        elif at == "turn" and draft.state.active != who:
            draft.forbid(f"{who} cannot {doing}: it is not their turn.")

    def resolve(self, draft: Draft) -> None:
        if self.way.who is not draft[self.way.who.name]:
            replace(self, way=self.way.now(draft.state)).resolve(draft)
            return
        way, use, who = self.way, self.way.use, self.way.who.name
        self._require_targets(draft)
        if not Situation(draft.state, way.who).fits(_known_now(use, use.when), _known_now(use, use.unless)):
            draft.forbid(f"This is no time for {way.row.name}. {way.row.text}".strip())
        self._take_the_time(draft)
        withdraw(draft, who, way.row.name)
        announce_use(draft, way, self.times, self.targets)
        if "initiative" in use.when and way.who.initiative:
            self._quicken(draft)
        elif use.at in ("check", "against"):
            hold_ready(draft, way, self.times)
        elif use.resisted:
            self._resisted(draft)
        elif use.skill:
            self._by_a_check(draft)
        elif use.force:
            self._by_the_force(draft)
        else:
            self._follow(draft, self.targets, {})
        pay_strain_for(draft, way, self.times)
        if use.at == "action" and draft.state.running:
            after_action(draft, way.doer(draft.state))

    def _follow(self, draft: Draft, targets: tuple[str, ...], counts: dict[str, int]) -> None:
        if self.way.use.outcomes:
            typed = None if self.way.use.force else self.extras.result
            follow(draft, self.way, replace(pending_of(self.way, targets, counts, self.times), typed=typed))

    def _resisted(self, draft: Draft) -> None:
        """What it does to anyone but those who roll, it does once."""
        self.resistance(draft.state).resolve(draft)
        pending = pending_of(self.way, (), {}, self.times)
        if theirs := tuple(each for each in pending.outcomes if each.on == "target"):
            _follow_the_resistance(draft, replace(pending, outcomes=theirs), self.way.row.is_read)
        follow(draft, self.way, replace(pending, outcomes=tuple(o for o in pending.outcomes if o.on != "target")))

    def _quicken(self, draft: Draft) -> None:
        if draft.state.acted or draft.state.round > 1:
            draft.forbid(f"{self.way.row.name} is used as initiative is rolled.")
        initiative.quicken(draft, self.way.who.name, self.times)

    def _by_the_force(self, draft: Draft) -> None:
        roll = roll_the_force(draft, self.way.who.name, self.extras)
        rolls.update(draft, roll.who, feature=self.way.feature.key, way=self.way.use.way, targets=self.targets)
        self._follow(draft, self.targets, _counts_of(draft, roll))

    def _by_a_check(self, draft: Draft) -> None:
        roll = self.check(draft.state).make(draft)
        rolls.update(draft, roll.who, feature=self.way.feature.key, way=self.way.use.way, targets=self.targets)
        _follow_a_check(draft, self.way, replace(roll, targets=self.targets), self.times)


def _counts_of(draft: Draft, roll: Roll) -> dict[str, int]:
    points = roll.dark if is_marked_as(draft.state, draft[roll.who], "dark side") else roll.light
    return rolls.counts_of(roll) | ({"points": points} if points else {})


def _follow_a_check(draft: Draft, way: FeatureUse, roll: Roll, times: int = 1) -> None:
    most, counts, reached = way.use.most.replace("successes", "success"), _counts_of(draft, roll), roll.targets
    if most != "all" and any(term.kind == "count" for term in read_measure(most)):
        reached = reached[: max(0, stats.measure(way.who, most, way.feature.rank, counts=counts))]
    pending = replace(pending_of(way, reached, counts, times), roller=roll.who)
    rolls.update(draft, roll.who, reached=reached if roll.success > 0 else ())
    with traces.Tracing(draft, roll.who):
        follow(draft, way, pending)


def follow_again(draft: Draft, who: str) -> None:
    """Apply what comes of a feature's check that has been made again, or has had symbols added."""
    roll = rolls.open_roll(draft.state, who)
    for way in ways_of(draft.state, draft[who]) if roll and roll.feature else ():
        if roll and (way.feature.key, way.use.way, way.use.skill) == (roll.feature, roll.way, roll.skill):
            _follow_a_check(draft, way, roll)


class Forestall(Command, frozen=True):
    """What would be added to someone else's roll, said before they make it."""

    way: FeatureUse
    roller: str

    def resolve(self, draft: Draft) -> None:
        way = self.way
        # The kind of check is known only when it is made. How the two of them are, is known now.
        kinds = tuple(each for each in way.use.when if read_either(each)[0].about == "kind")
        others = tuple(each for each in way.use.when if each not in kinds)
        if not Situation(draft.state, way.who, target=draft[self.roller]).fits(others, way.use.unless):
            draft.forbid(f"This is no time for {way.row.name}. {way.row.text}".strip())
        announce_use(draft, way, on=(self.roller,))
        modifiers = tuple(replace(each, when=kinds) for each in way.use.modifiers)
        effects.put(draft, self.roller, effect_of(way, Effect(modifiers=modifiers, ends=("check",))))
        pay_strain_for(draft, way)
