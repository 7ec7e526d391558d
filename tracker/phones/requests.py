"""A request from a phone: one of the rules' options, and the values chosen for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.game import Json
from rules.core.names import listed
from rules.core.options import Choice, Option
from rules.core.refusal import Refusal

Picked = Mapping[str, Sequence[str]]
END_OF_TURN = "next"
# The headings of a phone's list, in their order. What has none is a large button.
_GROUPS = {
    "reaction": "In answer",
    "spend": "Spend",
    "move": "Move",
    "action": "Action",
    "maneuver": "Maneuver",
    "incidental": "At no cost in time",
    "turn": "",
}


class Listing(NamedTuple):
    """An option as a phone lists it. The phone picks from these choices and from nothing else."""

    option: Option
    choices: Sequence[Choice]
    note: str = ""
    # What is lost by it, which the player is told first.
    warning: str = ""

    def chosen(self, picks: Picked) -> Option:
        if picks.keys() - {choice.name for choice in self.choices}:
            raise Refusal("That is not one of the choices.")
        option = self.option
        for choice in self.choices:
            picked = picks.get(choice.name, ())
            if len(set(picked)) < len(picked) or set(picked) - {each.value for each in choice.values}:
                raise Refusal("That is not one of the choices.")
            if choice.takes != "any" and len(picked) != 1:
                raise Refusal(f"Pick one: {choice.label.lower()}.")
            option = option.choose(choice.name, *picked)
        return option

    def in_words(self, picks: Picked) -> str:
        named = [
            each.label or each.value
            for choice in self.choices
            for each in choice.values
            if each.value in picks.get(choice.name, ())
        ]
        return ", ".join([self.option.label, *named])

    def described(self) -> Json:
        offer = self.option.offer
        return {
            "key": offer.id,
            "label": offer.label[:1].upper() + offer.label[1:],
            "note": self.note,
            "group": _GROUPS[offer.group],
            "rolls": offer.rolls,
            "text": offer.text,
            "warning": self.warning,
            "is_owed": offer.group == "reaction",
            "choices": [
                {"name": choice.name, "label": choice.label, "takes": choice.takes}
                | {"values": [{"value": v.value, "label": v.label, "note": v.note} for v in choice.values]}
                for choice in self.choices
            ],
        }


def _note(option: Option) -> str:
    """Symbols are spelt out: 1t would be a triumph or a threat."""
    if symbols := option.price.symbols:
        named = dict(zip("athd", ("advantage", "triumph", "threat", "despair"), strict=True))
        spelt = ", ".join(f"{symbols.count(each)} {named[each]}" for each in dict.fromkeys(symbols))
        return ", ".join(filter(None, [option.price._replace(symbols="").words(), spelt]))
    return ", ".join(filter(None, [option.price_in_words(), option.offer.text * (option.offer.group == "move")]))


def _with_prices(option: Option, choice: Choice) -> Choice:
    """The values that are allowed, each with its price where they differ in that."""
    allowed = option.allowed(choice)
    prices = [option.choose(choice.name, each.value).price_in_words() for each in allowed]
    if len(set(prices)) > 1:
        allowed = [
            each._replace(note=price) if price not in each.label else each
            for each, price in zip(allowed, prices, strict=True)
        ]
    return choice._replace(values=allowed)


def _listing(option: Option) -> Listing:
    """For a roll, the phone asks for the pool of what is picked, and learns its price or its problem then."""
    choices = [choice for choice in option.offer.choices if choice.asked and choice.takes != "text" and choice.values]
    if option.offer.rolls and choices:
        return Listing(option, choices)
    allowed = [each if each.takes == "tile" else _with_prices(option, each) for each in choices]
    return Listing(option, allowed, _note(option))


def _left_of_a_turn(options: Sequence[Option]) -> str:
    left = {
        "your action": any(each.offer.group == "action" and each.price.actions for each in options),
        "symbols to spend": any(each.offer.group == "spend" and each.price.symbols for each in options),
        "a spell to keep up": any(each.id == "concentrate" for each in options),
    }
    named = [what for what, is_left in left.items() if is_left]
    return f"You still have {listed(named, 'and')}." if named else ""


def listings(options: Sequence[Option]) -> dict[str, Listing]:
    """Those that a player may ask for, and that are not blocked."""
    found = [option for option in options if not option.offer.gm_only and not option.blocked]
    found.sort(key=lambda option: list(_GROUPS).index(option.offer.group))
    by_id = {option.id: _listing(option) for option in found}
    if END_OF_TURN in by_id:
        by_id[END_OF_TURN] = by_id[END_OF_TURN]._replace(warning=_left_of_a_turn(found))
    return by_id
