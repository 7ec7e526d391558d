"""A request from a phone: one of the rules' options, and the values chosen for it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.game import Json
from rules.core.names import listed, one_line, safe_text
from rules.core.options import Choice, Offer, Option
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
    "incidental": "Incidental",
    "turn": "",
}
_LONGEST_TEXT = 80


class Listing(NamedTuple):
    """An option as a phone lists it. The phone picks from these choices and from nothing else."""

    option: Option
    choices: Sequence[Choice]
    note: str = ""
    # What is lost by it, which the player is told first.
    warning: str = ""

    def _counted(self, picks: Picked) -> list[Choice]:
        picked = {value for choice in self.choices if choice.takes != "text" for value in picks.get(choice.name, ())}
        return [choice for choice in self.choices if not choice.needs or picked.intersection(choice.needs)]

    def chosen(self, picks: Picked) -> Option:
        if picks.keys() - {choice.name for choice in self.choices}:
            raise Refusal("That is not one of the choices.")
        option = self.option
        for choice in self._counted(picks):
            option = option.choose(choice.name, *_checked(choice, picks.get(choice.name, ())))
        return option

    def in_words(self, picks: Picked) -> str:
        named = [self.option.label]
        for choice in self._counted(picks):
            labels = {each.value: each.label for each in choice.values}
            picked = [labels.get(value) or one_line(value) for value in picks.get(choice.name, ())]
            named += [f"{choice.label.lower()}: {listed(picked, 'and')}"] if picked and not choice.asked else picked
        return ", ".join(named)

    def described(self) -> Json:
        offer = self.option.offer
        return {
            "key": offer.id,
            "label": offer.label[:1].upper() + offer.label[1:],
            "note": self.note,
            "group": offer.heading or _GROUPS[offer.group],
            "rolls": rolls_their_dice(offer),
            # A sentence about a word of the script language is of no use on a phone.
            "text": " ".join(each for each in re.split(r"(?<=\.) ", offer.text) if "`" not in each),
            "warning": self.warning or offer.warning,
            "is_explained": bool(offer.heading) or offer.group == "reaction",
            "is_owed": offer.group == "reaction",
            "is_rare": offer.is_rare,
            "choices": list(map(_described, self.choices)),
        }


def rolls_their_dice(offer: Offer) -> bool:
    return offer.rolls and not offer.is_resisted


def _described(choice: Choice) -> Json:
    """A value has only those of its fields that say something, since a throw has hundreds of values."""
    fields = ("value", "label", "note", "warns")
    values = [{field: getattr(each, field) for field in fields if getattr(each, field)} for each in choice.values]
    return choice._asdict() | {"values": values}


def _checked(choice: Choice, picked: Sequence[str]) -> Sequence[str]:
    if choice.takes == "text":
        text = one_line(safe_text("".join(picked)))[:_LONGEST_TEXT]
        if not text[:1].isalnum():
            raise Refusal(f"Answer in a few words: {choice.label}")
        return [text]
    if len(set(picked)) < len(picked) or set(picked) - {each.value for each in choice.values}:
        raise Refusal("That is not one of the choices.")
    if (len(picked) > 1 and choice.takes != "any") or not (picked or choice.is_optional):
        raise Refusal("Tap a marked tile." if choice.takes == "tile" else f"Pick one: {choice.label.lower()}.")
    return picked


def _note(option: Option) -> str:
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
    """For a roll, the phone asks for the pool of what is picked, and learns its price or its problem then.

    A choice that is seldom wanted does not alone make a form of what one tap would do, unless that costs strain.
    """
    choices = [choice for choice in option.offer.choices if choice.values or choice.takes == "text"]
    if not (option.offer.rolls or option.price.strain or any(choice.asked for choice in choices)):
        choices = [choice for choice in choices if not choice.is_optional or choice.name == "target"]
    if rolls_their_dice(option.offer) and choices:
        return Listing(option, choices)
    allowed = [each if each.takes in ("tile", "text") else _with_prices(option, each) for each in choices]
    return Listing(option, [each for each in allowed if each.values or each.takes == "text"], _note(option))


def _with_any_words(option: Option) -> Option:
    """So that it is not blocked merely because nothing is typed yet."""
    for choice in option.offer.choices:
        if choice.takes == "text":
            option = option.choose(choice.name, "something")
    return option


def why_not(option: Option) -> str:
    if empty := next((choice for choice in option.offer.choices if not choice.can_be_made), None):
        return "No target is in sight or in reach." if empty.name == "target" else "There is nothing to use it on."
    blocked = _with_any_words(option).blocked
    return blocked.for_players if blocked else ""


def _left_of_a_turn(options: Sequence[Option]) -> str:
    left = {
        "your action": any(each.offer.group == "action" and each.price.actions for each in options),
        "symbols to spend": any(
            each.offer.group == "spend" and each.price.symbols and not each.offer.is_rare for each in options
        ),
        "a spell to keep up": any(each.id == "concentrate" for each in options),
    }
    named = [what for what, is_left in left.items() if is_left]
    return f"You still have {listed(named, 'and')}." if named else ""


def _place_in_the_list(option: Option) -> tuple[int, bool]:
    """Under a heading of its own, an attack comes before the moves."""
    group = "spend" if option.id == "attack" and option.offer.heading else option.offer.group
    return list(_GROUPS).index(group), option.id == "check"


def listings(options: Sequence[Option]) -> dict[str, Listing]:
    """Those that a player may ask for, and that are not blocked."""
    found = [_with_any_words(option) for option in options if not option.offer.gm_only and not why_not(option)]
    found.sort(key=_place_in_the_list)
    by_id = {option.id: _listing(option) for option in found}
    if END_OF_TURN in by_id:
        by_id[END_OF_TURN] = by_id[END_OF_TURN]._replace(warning=_left_of_a_turn(found))
    return by_id


def barred(options: Sequence[Option]) -> list[tuple[str, str]]:
    """What they cannot do now: each reason once, with all that it stands in the way of."""
    labels: dict[str, list[str]] = {}
    for option in options:
        if not option.offer.gm_only and (why := why_not(option)):
            labels.setdefault(why, []).append(option.label)
    return [(", ".join(named), why) for why, named in labels.items()]
