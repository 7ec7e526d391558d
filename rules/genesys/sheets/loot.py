"""Taking what the fallen carried."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.names import unused
from rules.core.refusal import Advised
from rules.core.state import Who
from rules.core.stock import name_in
from rules.core.words import Writer
from rules.genesys.features.gear import taken_off
from rules.genesys.model import items
from rules.genesys.model.state import Armor, Combatant, Draft, State, Weapon, Words
from rules.genesys.model.stats import base_skill
from rules.genesys.model.stock import count_in, stock_of, uncounted_gear


class Looted(Fact, frozen=True, tag="looted"):
    who: Who
    fallen: Who
    item: str
    count: int = 1

    def words(self) -> str:
        return f"{self.who} takes {self.item}{f' ×{self.count}' if self.count > 1 else ''} from {self.fallen}"

    def is_for_the_recap(self) -> bool:
        return True


def carried_by(who: Combatant) -> list[str]:
    """Claws and fists stay where they are."""
    stock = stock_of(who)
    weapons = [each.name for each in who.weapons if base_skill(each.skill) != "Brawl" and stock.get(each.name) != 0]
    armor = [each.name for each in who.armor]
    gear = [text for text in uncounted_gear(who) if not any(name in text for name in armor)]
    return list(dict.fromkeys([*weapons, *armor, *(name for name, count in stock.items() if count), *gear]))


def the_fallen(state: State) -> list[Combatant]:
    everyone = state.combatants.values()
    return [who for who in everyone if who.side != "pc" and who.state != "up" and who.is_a_person and carried_by(who)]


def with_loot(who: Combatant, thing: Weapon | Armor | str) -> Combatant:
    """Return them with one thing more. A weapon or a suit of armor gets a number if they have one of its name."""
    if isinstance(thing, str):
        return replace(who, gear=(*who.gear, thing), looted=(*who.looted, thing))
    field = "weapons" if isinstance(thing, Weapon) else "armor"
    owned = getattr(who, field)
    name = unused(thing.name, (each.name for each in owned))
    return replace(who, looted=(*who.looted, name), **{field: (*owned, replace(thing, name=name))})


class Loot(Command, frozen=True):
    """Of a minion group's stock, every member's."""

    who: str
    fallen: str
    item: str

    def words(self, write: Writer) -> Iterable[str]:
        return "loot", write.who(self.fallen), write.text(self.item), f"by={write.who(self.who)}"

    def _hand_over_the_stock(self, draft: Draft, name: str) -> int:
        theirs, ours = stock_of(draft[self.fallen]), stock_of(draft[self.who])
        if self.item not in theirs:
            return 1
        count, name = theirs[self.item] * draft[self.fallen].count, name_in(ours, name) or name
        draft.change(self.fallen, stock={**theirs, self.item: 0})
        draft.change(self.who, stock={**ours, name: ours.get(name, 0) + count})
        return count

    def resolve(self, draft: Draft) -> None:
        who, fallen = draft[self.who], draft[self.fallen]
        if draft.state.running:
            draft.forbid(Advised("The fallen are searched after the fight.", "`end` it first."))
        if fallen.state == "up":
            draft.forbid(f"{fallen.name} has not fallen.")
        is_counted = self.item in stock_of(fallen)
        name = found[0] if is_counted and (found := count_in(self.item)) else self.item
        count = self._hand_over_the_stock(draft, name)
        if weapon := items.weapon_named(fallen, self.item):
            unloaded = replace(weapon, name=name, fired=0, empty=False, dropped=False)
            if not is_counted:
                draft.put(self.who, with_loot(who, unloaded))
            elif not name_in((each.name for each in who.weapons), name):
                draft.change(self.who, weapons=(*who.weapons, unloaded))
            draft.change(self.fallen, weapons=tuple(each for each in fallen.weapons if each is not weapon))
        elif armor := next((each for each in fallen.armor if each.name == self.item), None):
            draft.put(self.who, with_loot(draft[self.who], taken_off(armor)))
            gear = tuple(text for text in fallen.gear if armor.name not in text)
            draft.change(self.fallen, armor=tuple(each for each in fallen.armor if each is not armor), gear=gear)
        elif not is_counted:
            draft.put(self.who, with_loot(who, self.item))
            draft.change(self.fallen, gear=tuple(text for text in fallen.gear if text != self.item))
        draft.announce(Looted(self.who, self.fallen, name.partition(": ")[0], count))


def read_loot(words: Words) -> Command:
    fallen = words.state.combatants[words.who()]
    item = words.choice(carried_by(fallen), f"thing that {fallen.name} carries")
    return Loot(words.by(), fallen.name, item)
