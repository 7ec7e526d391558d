"""Power points, first aid, stabilizing, and rolls that are not attacks."""

from msgspec.structs import replace

from rules.draft import Command
from rules.refusal import Refusal
from rules.specops import ammunition, blows, dice, harm, turns
from rules.specops.grid import distance, tile_of
from rules.specops.model import Blow, Hit, Soldier, State, Step


def _pay(step: Step, who: str, what: str, detail: str = "") -> None:
    if not step[who].pp:
        step.forbid(f"{who} has no PP left.")
    step.change(who, pp=max(0, step[who].pp - 1))
    step.tell(f"{who} spends a PP on {what}", who, detail=detail)


def beside(one: Soldier, other: Soldier) -> bool:
    return not (one.at and other.at) or distance(tile_of(one.at), tile_of(other.at)) <= 1


def _with_save(blow: Blow, who: str, stars: int) -> Blow:
    hits = (replace(hit, saved=(hit.saved or 0) + stars) if hit.before.name == who else hit for hit in blow.hits)
    return replace(blow, hits=tuple(hits))


class AddStar(Command, frozen=True):
    def resolve(self, step: Step) -> None:
        roll, blow = step.state.roll, step.state.blow
        if roll is None or not roll.open:
            raise Refusal("There is no roll to add a star to. It is added straight after the roll.")
        _pay(step, roll.who, "a star")
        step.set(roll=replace(roll, stars=roll.stars + 1))
        if blow and roll.open != "check":
            better = _with_save(blow, roll.who, 1) if roll.open == "save" else replace(blow, stars=blow.stars + 1)
            blows.land(step, better, instead_of=blow)


def can_save(state: State) -> list[Soldier]:
    """Those who have just been hit, and have not yet tried their kevlar."""
    hits = state.blow.hits if state.blow else ()
    return [state.combatants[hit.before.name] for hit in hits if hit.damage and hit.saved is None]


class Kevlar(Command, frozen=True):
    who: str
    result: str | None = None

    def resolve(self, step: Step) -> None:
        blow = step.state.blow
        if blow is None or step[self.who] not in can_save(step.state):
            raise Refusal(f"{self.who} has no hit to save against. A kevlar save follows the hit, once.")
        _pay(step, self.who, "a kevlar save")
        parts = dice.trait_parts(step.state, step[self.who], "might")
        stars = dice.roll(step, self.who, f"{self.who}, kevlar save", parts, self.result, "save")
        blows.land(step, _with_save(blow, self.who, stars), instead_of=blow)


class QuickReload(Command, frozen=True):
    who: str
    weapon: str = ""

    def resolve(self, step: Step) -> None:
        weapon = ammunition.to_reload(step[self.who], self.weapon)
        _pay(step, self.who, "a quick reload")
        ammunition.load(step, self.who, weapon)


class Run(Command, frozen=True):
    who: str

    def resolve(self, step: Step) -> None:
        turns.require_able(step, self.who, "run")
        turn = step.state.turn
        if turn.ran:
            step.forbid(f"{self.who} cannot buy another move this turn.")
        _pay(step, self.who, "a second move")
        step.set(turn=replace(turn, moves=turn.moves + 1, ran=True))


class SpendOther(Command, frozen=True):
    who: str
    note: str

    def resolve(self, step: Step) -> None:
        if not self.note:
            raise Refusal("Say what the PP is for: pp other kicks the door in.")
        _pay(step, self.who, "something else", self.note)


class Restore(Command, frozen=True):
    who: tuple[str, ...]

    def resolve(self, step: Step) -> None:
        for name in self.who:
            step.change(name, pp=step[name].most_pp)
        step.tell("Power points come back", *self.who)


class Aid(Command, frozen=True):
    who: str
    patient: str
    result: str | None = None

    def resolve(self, step: Step) -> None:
        if step[self.patient].state == "dead":
            raise Refusal(f"{self.patient} is dead.")
        if step[self.who].kind != "support":
            step.forbid("Only a Support gives first aid. Anyone can `stabilize`.")
        if not beside(step[self.who], step[self.patient]):
            step.forbid(f"{self.who} must be next to {self.patient} for first aid.")
        if step.state.running:
            turns.use_action(step, self.who, "give first aid")
        _pay(step, self.who, "first aid")
        parts = dice.trait_parts(step.state, step[self.who], "wisdom")
        stars = dice.roll(step, self.who, f"{self.who} → {self.patient}, first aid", parts, self.result, "blow")
        blows.land(
            step, Blow(by=self.who, kind="aid", cause="first aid", stars=stars, hits=(Hit(before=step[self.patient]),))
        )


class Stabilize(Command, frozen=True):
    who: str
    patient: str

    def resolve(self, step: Step) -> None:
        if not step[self.patient].effect(harm.BLEEDING):
            raise Refusal(f"{self.patient} is not bleeding.")
        if self.who == self.patient:
            step.forbid("Nobody stabilizes themselves.")
        if not beside(step[self.who], step[self.patient]):
            step.forbid(f"{self.who} must be next to {self.patient} to stabilize them.")
        turns.use_action(step, self.who, "stabilize")
        step.combatants[self.patient] = harm.without(step[self.patient], harm.BLEEDING)
        step.tell(f"{self.who} stabilizes {self.patient}", self.who, self.patient)


class Check(Command, frozen=True, kw_only=True):
    """A roll of a trait, for the GM to read. It is the action of whoever's turn it is, unless it is free."""

    who: str
    trait: str
    free: bool = False
    extra: int = 0
    result: str | None = None

    def resolve(self, step: Step) -> None:
        if step.state.active == self.who and not self.free:
            turns.use_action(step, self.who, "make a check")
        parts = dice.trait_parts(step.state, step[self.who], self.trait, self.extra)
        dice.roll(step, self.who, f"{self.who}, {self.trait.title()}", parts, self.result, "check")


class LooseRoll(Command, frozen=True):
    count: int
    result: str | None = None

    def resolve(self, step: Step) -> None:
        turns.close_roll(step)
        dice.roll(step, "", "Roll", [dice.Part(self.count, "GM")], self.result, "")
