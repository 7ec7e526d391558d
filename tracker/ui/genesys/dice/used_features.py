"""The features that are used on a check, or switched off for it, while its strip is up."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from rules.core.refusal import Refusal
from rules.genesys.model.situation import Situation
from rules.genesys.turn.feature_use import FeatureUse
from rules.genesys.turn.features_on_a_check import applying_by_themselves, offered_by_others, offered_for
from rules.genesys.turn.rolls import Extras, Using
from tracker.ui.kit.lines import Line, Span, key_hint
from tracker.ui.kit.menu import Menu, MenuItem

# Keys that no strip has for anything else.
_OWN_KEYS = "ejEJLQ"


class Usings:
    def __init__(self) -> None:
        self.used: list[Using] = []
        self.without: list[str] = []

    def fill(self, extras: Extras) -> None:
        self.used = list(extras.using)
        self.without = list(extras.without)

    def added_to(self, extras: Extras) -> Extras:
        return replace(extras, using=tuple(self.used), without=tuple(self.without))

    def keyed(self, situation: Situation, targets_keys: str = "") -> dict[str, FeatureUse]:
        offered = [*offered_for(situation), *offered_by_others(situation)]
        ways = [way for way in offered if way.feature.key not in self.without]
        own = [way for way in ways if way.use.at != "against"]
        theirs = [way for way in ways if way.use.at == "against"]
        return dict(zip(_OWN_KEYS, own, strict=False)) | dict(zip(targets_keys, theirs, strict=False))

    def keep_only(self, ways: Iterable[FeatureUse]) -> None:
        """After a change of weapon or target, what no longer fits is not used."""
        fitting = list(ways)
        self.used = [using for using in self.used if any(way.is_meant_by(using) for way in fitting)]

    def _times(self, way: FeatureUse) -> int:
        return sum(using.times for using in self.used if way.is_meant_by(using))

    def cycle(self, way: FeatureUse) -> None:
        """A feature is used in only one of its ways on a check."""
        times = self._times(way) + 1
        self.used = [using for using in self.used if not way.is_meant_by(replace(using, way=""))]
        if times <= way.most_times:
            self.used.append(way.on_a_check(times))

    def hint(self, key: str, way: FeatureUse) -> Line:
        times = self._times(way)
        name, price = f"{way.row.name}, {way.use.provided}" if way.use.provided else way.name, way.price(times)
        name = name if way.use.at == "check" else f"{way.who.name}: {name}"
        if times:
            return [Span(key, "key", key), Span(f" ✓ {name}" + (f" ({price})" if price else ""), "good", key)]
        return key_hint(key, name)

    def switching(self, situation: Situation, then: Callable[[], object]) -> Menu:
        def switch(key: str) -> None:
            self.without = (
                [each for each in self.without if each != key] if key in self.without else [*self.without, key]
            )
            then()

        named = {each.feature.key: each.label for each in applying_by_themselves(situation)}
        if not named:
            raise Refusal("No talent or ability applies by itself here.")
        choices = [
            MenuItem(str(number), label, partial(switch, key), "off" if key in self.without else "")
            for number, (key, label) in enumerate(list(named.items())[:9], 1)
        ]
        return Menu("Switch off, or on again, for this roll", [*choices, MenuItem("enter", "back", then)])
