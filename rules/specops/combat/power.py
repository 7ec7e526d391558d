"""Power points, first aid, stabilizing, and rolls that are not attacks."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.price import Price
from rules.core.refusal import Advised, Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.specops.combat import ammunition, blows, harm
from rules.specops.field.paths import beside
from rules.specops.model import Blow, Draft, Hit, Soldier, State
from rules.specops.turn import dice, order
from rules.specops.turn.dice import StarsRolled
from rules.specops.turn.movement import Move


class PointSpent(Fact, frozen=True, tag="point spent"):
    SAYS = "{who} spends a PP on {what}"
    DETAIL = "{note}"
    who: Who
    what: str
    note: str = ""


class SaveFailed(Fact, frozen=True, tag="save failed"):
    SAYS = "The kevlar does not save {who}"
    who: Who


class PointsRestored(Fact, frozen=True, tag="points restored"):
    SAYS = "Power points come back"
    who: tuple[Who, ...]


class Stabilized(Fact, frozen=True, tag="stabilized"):
    TONE = "rescue"
    SAYS = "{who} stabilizes {patient}"
    who: Who
    patient: Who


def _pay(draft: Draft, who: str, what: str, note: str = "") -> None:
    if not draft[who].pp:
        draft.forbid(f"{who} has no PP left.")
    draft.change(who, pp=max(0, draft[who].pp - 1))
    draft.paid.append(Price(pp=1))
    draft.announce(PointSpent(who, what, note))


def _with_save(blow: Blow, who: str, stars: int) -> Blow:
    hits = (replace(hit, saved=(hit.saved or 0) + stars) if hit.before.name == who else hit for hit in blow.hits)
    return replace(blow, hits=tuple(hits))


class AddStar(Command, frozen=True):
    LINE = "pp star by={who}"
    # Whose roll; with no name, the newest that is open.
    who: str = ""

    def resolve(self, draft: Draft) -> None:
        roll = next((roll for roll in dice.open_rolls(draft.state) if self.who in ("", roll.who)), None)
        if roll is None:
            raise Refusal("There is no roll to add a star to. It is added straight after the roll.")
        _pay(draft, roll.who, "a star")
        starred = replace(roll, stars=roll.stars + 1)
        draft.set(rolls=tuple(starred if other is roll else other for other in draft.state.rolls))
        if (blow := draft.state.blow) and roll.open != "check":
            better = _with_save(blow, roll.who, 1) if roll.open == "save" else replace(blow, stars=blow.stars + 1)
            blows.land(draft, better, instead_of=blow)


def can_save(state: State) -> list[Soldier]:
    """Those who have just been hit, and have not yet tried their kevlar."""
    hits = state.blow.hits if state.blow else ()
    return [state.combatants[hit.before.name] for hit in hits if hit.awaits_a_save]


def undecided_death(state: State, name: str) -> str:
    """Return how a death is told while a kevlar save could still prevent it, or else nothing."""
    could_save = any(each.name == name and each.pp for each in can_save(state))
    return f"{name} will die unless a kevlar save holds" if could_save else ""


class Kevlar(Command, frozen=True):
    LINE = "kevlar {who} ={result}"
    who: str
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        blow = draft.state.blow
        if blow is None or draft[self.who] not in can_save(draft.state):
            raise Refusal(f"{self.who} has no hit to save against. A kevlar save follows the hit, once.")
        _pay(draft, self.who, "a kevlar save")
        parts = dice.trait_parts(draft.state, draft[self.who], "might")
        stars = dice.roll(draft, StarsRolled(who=self.who, thing="kevlar save"), parts, self.result, "save")
        blows.land(draft, _with_save(blow, self.who, stars), instead_of=blow)
        if not stars or draft[self.who].state == "dead":
            draft.announce(SaveFailed(self.who))


class QuickReload(Command, frozen=True):
    LINE = "pp reload {weapon} {by}"
    who: str
    weapon: str = ""

    def resolve(self, draft: Draft) -> None:
        if not draft[self.who].fighting:
            draft.forbid(f"{self.who} cannot reload: they are {draft[self.who].state}.")
        weapon = ammunition.to_reload(draft[self.who], self.weapon)
        _pay(draft, self.who, "a quick reload")
        ammunition.load(draft, self.who, weapon)


class Run(Command, frozen=True):
    who: str
    move: Move | None = None

    def words(self, write: Writer) -> Iterable[str]:
        to = (self.move.dash.to, write.flag("stop", self.move.stops)) if self.move else ()
        return "pp run", *to, write.by(self.who)

    def resolve(self, draft: Draft) -> None:
        order.require_able(draft, self.who, "run")
        turn = draft.state.turn
        if turn.ran:
            draft.forbid(f"{self.who} cannot buy another move this turn.")
        _pay(draft, self.who, "a second move")
        draft.set(turn=replace(turn, moves=turn.moves + 1, ran=True))
        if self.move:
            self.move.resolve(draft)


class SpendOther(Command, frozen=True):
    who: str
    note: str

    def words(self, write: Writer) -> Iterable[str]:
        return "pp other", f"by={write.who(self.who)}", write.text(self.note)

    def resolve(self, draft: Draft) -> None:
        if not self.note:
            raise Refusal("Say what the PP is for: pp other kicks the door in.")
        _pay(draft, self.who, "something else", self.note)


class Restore(Command, frozen=True):
    LINE = "pp restore {who}"
    who: tuple[str, ...]

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            if draft[name].pp != draft[name].most_pp:
                draft.change(name, pp=draft[name].most_pp)
        draft.announce(PointsRestored(self.who))


class SquadRestored(Fact, frozen=True, tag="squad restored"):
    who: tuple[Who, ...]

    def words(self) -> str:
        return f"{listed(self.who, 'and')} {'is' if len(self.who) == 1 else 'are'} back at full Life and PP"


def in_need_of_restoring(state: State) -> tuple[str, ...]:
    living = [each for each in state.combatants.values() if each.side == "squad" and each.state != "dead"]
    return tuple(each.name for each in living if each.life < each.most_life or each.pp < each.most_pp)


class RestoreSquad(Command, frozen=True):
    """With nobody named, it is for all of the squad who need it."""

    LINE = "restore {who}"
    who: tuple[str, ...] = ()

    def resolve(self, draft: Draft) -> None:
        if draft.state.running:
            draft.forbid(Advised("The squad is restored between missions.", "`end` this one first."))
        names = self.who or in_need_of_restoring(draft.state)
        if not names:
            raise Refusal("The squad has all its Life and PP.")
        for soldier in [draft[name] for name in names]:
            if soldier.state == "dead":
                raise Refusal(f"{soldier.name} is dead.")
            draft.put(soldier.name, replace(harm.healed(soldier, soldier.most_life), pp=soldier.most_pp))
        draft.announce(SquadRestored(names))


class Aid(Command, frozen=True):
    LINE = "aid {patient} {by} ={result}"
    who: str
    patient: str
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        if draft[self.patient].state == "dead":
            raise Refusal(f"{self.patient} is dead.")
        if not draft[self.who].kit.first_aid:
            draft.forbid(Advised("Only a Support gives first aid.", "Anyone can `stabilize`."))
        if not beside(draft[self.who], draft[self.patient]):
            draft.forbid(f"{self.who} must be next to {self.patient} for first aid.")
        if draft.state.running:
            order.use_action(draft, self.who, "give first aid")
        _pay(draft, self.who, "first aid")
        parts = dice.trait_parts(draft.state, draft[self.who], "wisdom")
        about = StarsRolled(who=self.who, purpose="attack", targets=(self.patient,), thing="first aid")
        stars = dice.roll(draft, about, parts, self.result, "blow")
        blows.land(
            draft,
            Blow(by=self.who, kind="aid", cause="first aid", stars=stars, hits=(Hit(before=draft[self.patient]),)),
        )


class Stabilize(Command, frozen=True):
    LINE = "stabilize {patient} {by}"
    who: str
    patient: str

    def resolve(self, draft: Draft) -> None:
        if not draft[self.patient].effect(harm.BLEEDING):
            raise Refusal(f"{self.patient} is not bleeding.")
        if self.who == self.patient:
            draft.forbid("Nobody stabilizes themselves.")
        if not beside(draft[self.who], draft[self.patient]):
            draft.forbid(f"{self.who} must be next to {self.patient} to stabilize them.")
        order.use_action(draft, self.who, "stabilize")
        draft.put(self.patient, harm.without(draft[self.patient], harm.BLEEDING))
        draft.announce(Stabilized(self.who, self.patient))


class Check(Command, frozen=True, kw_only=True):
    """A roll of a trait, for the GM to read. It is the action of whoever's turn it is, unless it is free."""

    who: str
    trait: str
    free: bool = False
    extra: int = 0
    result: str | None = None

    def words(self, write: Writer) -> Iterable[str]:
        yield from ("check", self.trait, write.flag("free", self.free), write.by(self.who))
        yield from (write.flag(f"{self.extra:+d}", self.extra), write.result(self.result))

    def resolve(self, draft: Draft) -> None:
        if draft.state.active == self.who and not self.free:
            order.use_action(draft, self.who, "make a check")
        parts = dice.trait_parts(draft.state, draft[self.who], self.trait, self.extra)
        dice.roll(draft, StarsRolled(who=self.who, thing=self.trait.title()), parts, self.result, "check")


class LooseRoll(Command, frozen=True):
    count: int
    result: str | None = None

    def resolve(self, draft: Draft) -> None:
        dice.close_all(draft)
        dice.roll(draft, StarsRolled(purpose="loose"), [dice.Part(self.count, "GM")], self.result, "")
