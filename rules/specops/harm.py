"""Life, the three tiers of damage, bleeding and other conditions."""

from msgspec.structs import replace

from rules.draft import Command
from rules.events import Harmed
from rules.names import counted
from rules.refusal import Refusal
from rules.specops.model import GRAVE_HIT, TURNS_TO_LIVE, Effect, Soldier, Step

BLEEDING = "bleeding"


def tier(damage: int) -> str:
    return "chest, neck or head" if damage >= GRAVE_HIT else ("no damage", "limb", "body")[damage]


def without(soldier: Soldier, name: str) -> Soldier:
    return replace(soldier, effects=tuple(effect for effect in soldier.effects if effect.name != name))


def with_effect(step: Step, soldier: Soldier, effect: Effect) -> Soldier:
    effect = replace(effect, begun=bool(effect.turns) and step.state.active == soldier.name)
    return replace(soldier, effects=(*without(soldier, effect.name).effects, effect))


def dead(soldier: Soldier) -> Soldier:
    return replace(soldier, state="dead", life=0, effects=(), suppressing="")


def after_hit(step: Step, soldier: Soldier, damage: int) -> Soldier:
    if damage <= 0 or soldier.state == "dead":
        return soldier
    life = max(0, soldier.life - damage)
    if not life and (damage >= GRAVE_HIT or soldier.side != "squad"):
        return dead(soldier)
    soldier = replace(soldier, life=life) if life else replace(soldier, life=0, state="out", suppressing="")
    if (damage >= GRAVE_HIT or not life) and not soldier.effect(BLEEDING):
        return with_effect(step, soldier, Effect(BLEEDING, turns=TURNS_TO_LIVE))
    return soldier


def healed(soldier: Soldier, amount: int) -> Soldier:
    if soldier.state == "dead":
        return soldier
    life = min(soldier.most_life, soldier.life + amount)
    return replace(soldier, life=life, state="up" if life else soldier.state)


def become(step: Step, after: Soldier) -> None:
    """Put a changed soldier in place, and say what is new about them."""
    name, before = after.name, step[after.name]
    step.combatants[name] = after
    if after.state != before.state:
        text, kind = {"dead": ("dies", "death"), "out": ("is out", "fall"), "up": ("is up again", "")}[after.state]
        step.tell(f"{name} {text}", name, kind=kind)
    if after.effect(BLEEDING) and not before.effect(BLEEDING):
        step.tell(f"{name} is bleeding, with {counted(TURNS_TO_LIVE, 'turn')} to live", name, kind="critical")
    elif before.effect(BLEEDING) and not after.effect(BLEEDING) and after.state != "dead":
        step.tell(f"{name} is no longer bleeding", name)


def turn_ends(step: Step, who: str) -> None:
    soldier = step[who]
    if not soldier.effects:
        return
    bleeding = soldier.effect(BLEEDING)
    if bleeding and not bleeding.begun:
        if bleeding.turns == 1:
            step.tell(f"{who} bleeds out", who)
            become(step, dead(soldier))
            return
        if soldier.life > 1:
            step.log.append(Harmed(who, 1, "damage", cause=BLEEDING))
            soldier = replace(soldier, life=soldier.life - 1)
    kept = [effect for effect in soldier.effects if effect.begun or effect.turns != 1]
    ticked = (replace(e, begun=False, turns=e.turns - (not e.begun)) if e.turns else e for e in kept)
    step.combatants[who] = replace(soldier, effects=tuple(ticked))


class Damage(Command, frozen=True):
    """A hit from anywhere, read by its tier."""

    who: tuple[str, ...]
    amount: int

    def resolve(self, step: Step) -> None:
        for name in self.who:
            step.log.append(Harmed(name, self.amount, "damage", detail=tier(self.amount)))
            become(step, after_hit(step, step[name], self.amount))


class AdjustLife(Command, frozen=True):
    who: tuple[str, ...]
    amount: int

    def resolve(self, step: Step) -> None:
        for name in self.who:
            soldier = healed(step[name], max(0, self.amount))
            if self.amount >= 0:
                step.tell(f"{name} regains {soldier.life - step[name].life} Life", name, secret=soldier.side != "squad")
            else:
                step.log.append(Harmed(name, -self.amount, "damage"))
            # Point by point, so that it is never read as one grave hit.
            for _ in range(min(-self.amount, soldier.life)):
                soldier = after_hit(step, soldier, 1)
            become(step, soldier)


class Fatal(Command, frozen=True):
    who: str

    def resolve(self, step: Step) -> None:
        if step[self.who].state == "dead":
            raise Refusal(f"{self.who} is already dead.")
        become(step, dead(step[self.who]))


class Inflict(Command, frozen=True):
    """A condition of the GM's. As the status from a grave hit, it takes the place of the bleeding."""

    who: tuple[str, ...]
    effect: Effect
    stops_bleeding: bool = False

    def resolve(self, step: Step) -> None:
        for name in self.who:
            soldier = without(step[name], BLEEDING) if self.stops_bleeding else step[name]
            become(step, with_effect(step, soldier, self.effect))
            if self.effect.name != BLEEDING:
                step.tell(f"{name} is {self.effect.name}", name, secret=soldier.side != "squad")


class Clear(Command, frozen=True):
    who: str
    name: str

    def resolve(self, step: Step) -> None:
        for by in step[self.who].pinned_by if self.name == "suppressed" else ():
            step.change(by, suppressing="")
        step.combatants[self.who] = without(step[self.who], self.name)
        step.tell(f"{self.who} is no longer {self.name}", self.who, secret=step[self.who].side != "squad")
