"""What comes of a use. A row's outcomes land at once. Those that were read from a text wait for `apply`."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.model.state import Draft, Pending, State
from rules.genesys.scenes.group import GroupCheck
from rules.genesys.turn import outcomes, rolls, traces
from rules.genesys.turn.rolls import Extras
from rules.genesys.turn.using import FeatureUse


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
    )


def words(state: State, pending: Pending) -> str:
    if not pending.skill:
        return outcomes.words(state, pending)
    check = f"{state.setting.sheet.difficulties[min(5, pending.difficulty)]} {pending.skill.replace('|', ' or ')} check"
    failing = outcomes.words(state, pending)
    return f"{listed(pending.targets, 'and')}: {check}" + (f", or else {failing}" if failing else "")


def offer(draft: Draft, pending: Pending) -> None:
    if what := words(draft.state, pending):
        draft.set(pending=(*draft.state.pending, pending))
        draft.log(OutcomeOffered(pending.who, pending.source, what, pending.rest))


def _is_only_dice(pending: Pending) -> bool:
    """Return whether all of it goes on the next check, with no roll before it. The GM has chosen just that."""
    return not (pending.counts or pending.trigger) and all(each.until.startswith("next") for each in pending.outcomes)


def follow(draft: Draft, way: FeatureUse, pending: Pending) -> None:
    """A check that someone has to make always waits, so that the table's dice can be typed in."""
    if not (pending.skill or (way.row.is_read and not _is_only_dice(pending))):
        outcomes.apply(draft, pending)
        return
    at_once = tuple(each for each in pending.outcomes if outcomes.KINDS[each.does].is_at_once)
    outcomes.apply(draft, replace(pending, outcomes=at_once))
    offer(draft, replace(pending, outcomes=tuple(each for each in pending.outcomes if each not in at_once)))


def withdraw(draft: Draft, who: str, source: str = "") -> None:
    if kept_back := [each for each in draft.state.pending if each.who == who and source in ("", each.source)]:
        draft.set(pending=tuple(each for each in draft.state.pending if each not in kept_back))


def resistance(pending: Pending, names: Sequence[str], extras: Extras) -> GroupCheck:
    extras = replace(extras, dice=f"{pending.dice} {extras.dice}".strip())
    return GroupCheck(who=tuple(names), skill=pending.skill, difficulty=pending.difficulty, extras=extras)


class Apply(Command, frozen=True):
    """All that waits; or, with names, what waits for those."""

    LINE = "apply {only} {extras}"
    only: tuple[str, ...] = ()
    extras: Extras = Extras()

    def _concerns(self, state: State, pending: Pending) -> bool:
        reached = {
            *(pending.targets if pending.skill else ()),
            *(each.on for each in outcomes.landings(state, pending)),
        }
        return not self.only or bool(reached & set(self.only))

    def resolve(self, draft: Draft) -> None:
        taken = [each for each in draft.state.pending if self._concerns(draft.state, each)]
        if not taken:
            raise Refusal("No outcome is waiting" + (f" for {listed(self.only)}." if self.only else " to be applied."))
        checks = [each for each in taken if each.skill]
        if self.extras.result and not checks:
            raise Refusal(f"Nothing is rolled here, so ={self.extras.result[:20]} has no place.")
        # A typed result is for one check, so any other goes on waiting.
        taken = [each for each in taken if not (self.extras.result and each in checks[1:])]
        draft.set(pending=tuple(each for each in draft.state.pending if each not in taken))
        for pending in taken:
            with traces.Tracing(draft, pending.roller, pending.part):
                if pending.skill:
                    self._after_a_check(draft, pending)
                else:
                    outcomes.apply(draft, pending, self.only)

    def _after_a_check(self, draft: Draft, pending: Pending) -> None:
        names = [name for name in pending.targets if not self.only or name in self.only]
        resistance(pending, names, self.extras).resolve(draft)
        for roll in draft.state.group:
            rolls.update(draft, roll.who, spent=("applied",))
            outcomes.apply(draft, replace(pending, targets=(roll.who,), counts=rolls.counts_of(roll)))


def lapse(draft: Draft, _: str) -> None:
    if draft.state.pending:
        draft.set(pending=())


def leave(draft: Draft, who: str) -> None:
    kept = [each for each in draft.state.pending if each.who != who]
    draft.set(pending=tuple(replace(p, targets=tuple(name for name in p.targets if name != who)) for p in kept))


def left_unapplied(before: State, after: State) -> str:
    """In a sentence, for a step that has ended a turn."""
    lapsed = [each.source for each in before.pending if each not in after.pending and before.active != after.active]
    return f"{listed(dict.fromkeys(lapsed), 'and')} was not applied." if lapsed else ""
