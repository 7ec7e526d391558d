"""Life, the three tiers of damage, bleeding and other conditions."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import ConditionEnded, Died, Fact, Harmed, Sentence, Survived
from rules.core.names import counted
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.core.words import Writer
from rules.specops.model import GRAVE_HIT, TURNS_TO_LIVE, UNAWARE, Draft, Effect, House, Soldier

BLEEDING = "bleeding"


class WentOut(Fact, frozen=True, tag="went out"):
    SAYS = "{who} is out"
    TONE = "fall"
    who: Who

    def merged_with(self, later: Fact) -> list[Fact] | None:
        if not isinstance(later, GotUp | Died) or later.who != self.who:
            return None
        return [later] if isinstance(later, Died) else []


class GotUp(Fact, frozen=True, tag="got up"):
    TONE = "rescue"
    SAYS = "{who} is up again"
    who: Who


class BeganToBleed(Fact, frozen=True, tag="began to bleed"):
    TONE = "critical"
    who: Who
    turns: int

    def words(self) -> str:
        return f"{self.who} is bleeding, with {counted(self.turns, 'turn')} to live"


class BledOut(Fact, frozen=True, tag="bled out"):
    SAYS = "{who} bleeds to death"
    who: Who

    def merged_with(self, later: Fact) -> list[Fact] | None:
        return (
            [Sentence(self.words(), (self.who,), "death")]
            if isinstance(later, Died) and later.who == self.who
            else None
        )


class LifeRegained(Fact, frozen=True, tag="life regained"):
    SAYS = "{who} regains {amount} Life"
    who: Who
    amount: int


class Afflicted(Fact, frozen=True, tag="afflicted"):
    SAYS = "{who} is {condition}"
    who: Who
    condition: str


def tier(damage: int) -> str:
    return "chest, neck or head" if damage >= GRAVE_HIT else ("no damage", "limb", "body")[damage]


def conditions(soldier: Soldier) -> list[str]:
    names = [effect.name for effect in soldier.effects]
    if soldier.pinned_by:
        names.append("suppressed")
    if soldier.suppressing:
        names.append("suppressing")
    return names


def without(soldier: Soldier, name: str) -> Soldier:
    return replace(soldier, effects=tuple(effect for effect in soldier.effects if effect.name != name))


def with_effect(draft: Draft, soldier: Soldier, effect: Effect) -> Soldier:
    effect = replace(effect, begun=bool(effect.turns) and draft.state.active == soldier.name)
    return replace(soldier, effects=(*without(soldier, effect.name).effects, effect))


def dead(soldier: Soldier) -> Soldier:
    return replace(soldier, state="dead", life=0, effects=(), suppressing="")


def wake(draft: Draft, who: str) -> Soldier:
    if draft[who].effect(UNAWARE):
        draft.put(who, without(draft[who], UNAWARE))
    return draft[who]


def give_away(draft: Draft, who: str) -> None:
    """Whoever attacks is awake, and under fog is seen until their next turn."""
    wake(draft, who)
    if draft.state.house.fog and draft[who].side != "squad":
        draft.change(who, given_away=True)


def _kills(house: House, soldier: Soldier, damage: int) -> bool:
    is_enemy, is_last = soldier.side != "squad", damage >= soldier.life
    if damage >= GRAVE_HIT:
        return is_last or house.grave_hits == "fatal" or (house.grave_hits == "enemies" and is_enemy)
    return is_last and is_enemy and house.small_hits == "lethal"


def after_hit(draft: Draft, soldier: Soldier, damage: int) -> Soldier:
    house = draft.state.house
    if damage <= 0 or soldier.state == "dead":
        return soldier
    if _kills(house, soldier, damage):
        return dead(soldier)
    life = max(0, soldier.life - damage)
    soldier = replace(soldier, life=life) if life else replace(soldier, life=0, state="out", suppressing="")
    bleeds = damage >= GRAVE_HIT or (not life and house.small_hits == "lethal")
    if bleeds and not soldier.effect(BLEEDING):
        return with_effect(draft, soldier, Effect(BLEEDING, turns=TURNS_TO_LIVE))
    return soldier


def healed(soldier: Soldier, amount: int) -> Soldier:
    if soldier.state == "dead":
        return soldier
    life = min(soldier.most_life, soldier.life + amount)
    return replace(soldier, life=life, state="up" if life else soldier.state)


def become(draft: Draft, after: Soldier) -> None:
    """Put a changed soldier in place, and say what is new about them."""
    name, before = after.name, draft[after.name]
    draft.put(name, after)
    if before.state == "dead" and after.state != "dead":
        draft.announce(Survived(name))
    if after.state != before.state and (before.state, after.state) != ("dead", "up"):
        draft.announce({"dead": Died(name), "out": WentOut(name), "up": GotUp(name)}[after.state])
    if after.effect(BLEEDING) and not before.effect(BLEEDING):
        draft.announce(BeganToBleed(name, TURNS_TO_LIVE))
    elif before.effect(BLEEDING) and not after.effect(BLEEDING) and after.state != "dead":
        draft.announce(ConditionEnded(name, BLEEDING))


def turn_ends(draft: Draft, who: str) -> None:
    soldier = draft[who]
    if not soldier.effects:
        return
    bleeding = soldier.effect(BLEEDING)
    if bleeding and not bleeding.begun:
        if bleeding.turns == 1:
            draft.announce(BledOut(who))
            become(draft, dead(soldier))
            return
        if soldier.life > 1:
            draft.announce(Harmed(who, 1, "damage", "lasting", cause=BLEEDING))
            soldier = replace(soldier, life=soldier.life - 1)
    kept = []
    for effect in soldier.effects:
        if effect.begun:
            kept.append(replace(effect, begun=False))
        elif effect.turns != 1:
            kept.append(replace(effect, turns=max(0, effect.turns - 1)))
    draft.put(who, replace(soldier, effects=tuple(kept)))


class AdjustLife(Command, frozen=True):
    who: tuple[str, ...]
    amount: int

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            soldier = healed(draft[name], max(0, self.amount))
            if self.amount >= 0:
                draft.log(LifeRegained(name, soldier.life - draft[name].life), public=draft.in_party(name))
            else:
                draft.announce(Harmed(name, -self.amount, "damage"))
            # Point by point, so that it is never read as one grave hit.
            for _ in range(min(-self.amount, soldier.life)):
                soldier = after_hit(draft, soldier, 1)
            become(draft, soldier)


class Fatal(Command, frozen=True):
    LINE = "fatal {who}"
    who: str

    def resolve(self, draft: Draft) -> None:
        if draft[self.who].state == "dead":
            raise Refusal(f"{self.who} is already dead.")
        become(draft, dead(draft[self.who]))


class Inflict(Command, frozen=True):
    """A condition of the GM's. As the status from a grave hit, it takes the place of the bleeding."""

    who: tuple[str, ...]
    effect: Effect
    stops_bleeding: bool = False

    def words(self, write: Writer) -> Iterable[str]:
        head = "status" if self.stops_bleeding else "condition", write.several(self.who), write.text(self.effect.name)
        return *head, write.option("dice", self.effect.dice), write.option("turns", self.effect.turns)

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            soldier = without(draft[name], BLEEDING) if self.stops_bleeding else draft[name]
            become(draft, with_effect(draft, soldier, self.effect))
            if self.effect.name != BLEEDING:
                draft.log(Afflicted(name, self.effect.name), public=draft.in_party(name))


class Clear(Command, frozen=True):
    LINE = "clear {who} {name}"
    who: str
    name: str

    def resolve(self, draft: Draft) -> None:
        for by in draft[self.who].pinned_by if self.name == "suppressed" else ():
            draft.change(by, suppressing="")
        draft.put(self.who, without(draft[self.who], self.name))
        draft.log(ConditionEnded(self.who, self.name), public=draft.in_party(self.who))
