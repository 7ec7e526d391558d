"""Things that are counted, such as grenades. Where no count was ever stated, there is no limit."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from rules.core import limits
from rules.core.draft import Command, Draft
from rules.core.facts import Fact
from rules.core.names import key_of, possessive, split_list, valid_name, whole
from rules.core.price import Price
from rules.core.refusal import Advised, Refusal
from rules.core.state import F, Who
from rules.core.words import Words, quote

Stock = Mapping[str, int]


class Stocked(Fact, frozen=True, tag="stocked"):
    who: Who
    item: str
    count: int | None = None

    def words(self) -> str:
        return f"{self.who}: {self.item}, {'no longer counted' if self.count is None else f'{self.count} left'}"


@lru_cache(maxsize=1024)
def singular(name: str) -> str:
    """What two spellings of one thing have in common."""
    return re.sub(r"(?<=ch|sh|ss)es$|(?<!s)s$", "", key_of(name))


def name_in(names: Iterable[str], item: str) -> str:
    """As it is spelt there, or ""."""
    for name in names:
        if singular(name) == singular(item):
            return name
    return ""


def why_none_left(who: str, stock: Stock, item: str) -> str:
    name = name_in(stock, item)
    return Advised(f"{who} has no {name} left.", "`stock` changes the count.") if name and not stock[name] else ""


def use_one(draft: Draft, who: str, item: str) -> None:
    """Nothing happens if it is not counted."""
    stock = draft.game.stock(draft[who])
    if not (name := name_in(stock, item)):
        return
    if not stock[name]:
        draft.forbid(why_none_left(who, stock, item))
        return
    used = draft[who].stock_used
    draft.change(who, stock={**stock, name: stock[name] - 1}, stock_used=used | {name: used.get(name, 0) + 1})
    draft.paid.append(Price(stock=name))


def restocked(who: F) -> F:
    """With all that they have used in this fight given back."""
    stock = {name: count + who.stock_used.get(name, 0) for name, count in who.stock.items()}
    return replace(who, stock=stock, stock_used={})


def merged_stock(base: Stock, ours: Stock, theirs: Stock) -> dict[str, int]:
    """What was used or gained on both sides adds up."""
    merged = {name: count for name, count in theirs.items() if name in ours or name not in base}
    for name, count in ours.items():
        if count != base.get(name):
            merged[name] = max(0, count + theirs.get(name, base.get(name, 0)) - base.get(name, 0))
    return merged


def read_stock(text: str) -> dict[str, int]:
    """`frag 2, smoke 1`, or `2 frags`."""
    stock = {}
    for item in split_list(text, ",|;"):
        found = re.fullmatch(r"(?P<name>.+?):? [x×]?(?P<count>[0-9]+)", item)
        found = found or re.fullmatch(r"(?P<count>[0-9]+)[x×]? (?P<name>.+)", item)
        if found is None:
            raise Refusal(f'"{item[:30]}" has no count. Write it as in: grenade 2, potion 1.')
        stock[valid_name(found["name"])] = whole(found["count"], f"the count of {found['name']}")
    return stock


def write_stock(stock: Stock) -> str:
    return ", ".join(f"{name} {count}" for name, count in stock.items())


class SetStock(Command, frozen=True):
    """With no count, it is no longer counted."""

    who: str
    item: str
    count: int | None
    is_added: bool = False

    def resolve(self, draft: Draft) -> None:
        stock = dict(draft.game.stock(draft[self.who]))
        name = name_in(stock, self.item) or self.item
        if self.count is None:
            stock.pop(name, None)
        else:
            count = self.count + (stock.get(name, 0) if self.is_added else 0)
            if count < 0:
                raise Refusal(f"{self.who} has only {stock.get(name, 0)} of {name}.")
            stock[name] = min(limits.NUMBER, count)
        now = draft.game.stock(draft.change(self.who, stock=stock))
        if self.count is None and name in now:
            raise Refusal(f"{possessive(self.who)} gear states a count of {name}. Take it out there.")
        draft.log(Stocked(self.who, name, now.get(name)), public=draft.in_party(self.who))


def read_stock_line(words: Words) -> Command:
    who = words.who()
    words.expect(map(quote, words.state.combatants[who].stock))
    if len(words.plain) < 2:
        raise Refusal("Name the thing and its count, as in: grenade 2, or potion +1.")
    count = words.plain.pop().text
    if count.lower() == "none":
        return SetStock(who, words.name(), None)
    return SetStock(who, words.name(), whole(count, "the count", -limits.NUMBER), count[:1] in "+-")
