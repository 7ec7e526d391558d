"""Those who are conjured: they act right after their caster, and leave when the spell ends."""

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import possessive
from rules.core.refusal import Refusal
from rules.core.roster import Add, Remove, name_for_another
from rules.core.state import Who
from rules.genesys.model.distances import ENGAGED
from rules.genesys.model.state import Casting, Combatant, Draft, Slot
from rules.genesys.turn import order, places

CONJURED_KINDS = ("minion", "rival")


class CreatureNamed(Fact, frozen=True, tag="creature named"):
    who: Who
    creature: str = ""

    def words(self) -> str:
        return f"{possessive(self.who)} usual creature: {self.creature or 'none'}"


class NameCreature(Command, frozen=True):
    who: str
    creature: Combatant | None

    def resolve(self, draft: Draft) -> None:
        if self.creature and (why := why_never_conjured(self.creature)):
            raise Refusal(why)
        draft.change(self.who, conjures=self.creature)
        draft.log(CreatureNamed(self.who, self.creature.name if self.creature else ""))


def why_never_conjured(creature: Combatant) -> str:
    if creature.kind not in CONJURED_KINDS:
        return f"{creature.name} is a {creature.traits.label}, and only a minion or a rival can be conjured."
    return ""


def why_not_conjured(casting: Casting) -> str:
    creature = casting.creature
    if creature is None:
        return ""
    largest = 3 if casting.has("grand summon") else 1
    if why := why_never_conjured(creature):
        return why
    if not creature.traits.is_group and not (casting.has("medium summon") or casting.has("grand summon")):
        return f"{creature.name} is a rival, which takes Medium Summon or Grand Summon."
    if creature.silhouette > largest:
        return f"{creature.name} has silhouette {creature.silhouette}. Grand Summon reaches 3, and all else 1."
    return ""


def follow(draft: Draft, caster: str) -> None:
    """As their turn starts: the slots of those whom they have conjured come next."""
    state = draft.state
    followers = [name for name, who in draft.combatants.items() if who.summoner == caster and name not in state.acted]
    if not followers or state.active != caster:
        return
    now = state.slots[state.slot]
    earlier = [slot for slot in state.slots[: state.slot] if slot.roller not in followers]
    later = [slot for slot in state.slots[state.slot + 1 :] if slot.roller not in followers]
    theirs = [Slot(draft[name].side, now.success, now.advantage, name) for name in followers]
    draft.set(slots=(*earlier, now, *theirs, *later), slot=len(earlier))


def bring(draft: Draft, caster: str, creature: Combatant) -> str:
    name = name_for_another(draft.state, creature.name)
    one = replace(creature, name=name, side=draft[caster].side, summoner=caster, companion="", count=1, members=1)
    Add((replace(one, hidden=draft[caster].hidden),)).resolve(draft)
    places.move(draft, name, caster, (ENGAGED, 0))
    follow(draft, caster)
    return name


def send_back(draft: Draft, _: str) -> None:
    """As a step ends."""
    gone = [
        name
        for name, who in draft.combatants.items()
        if who.summoner and not any(e.spell and e.by == who.summoner and not e.modifiers for e in who.effects)
    ]
    if gone:
        Remove(tuple(gone)).resolve(draft)
        order.pass_over(draft)
        order.begin_fixed_turn(draft)
