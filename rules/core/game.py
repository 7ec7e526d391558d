"""All that the application knows about a game's rules, and the subjects that a game is made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import ModuleType
from typing import Any, Generic

from rules.core import briefing
from rules.core.draft import Draft
from rules.core.facts import Fact, Sight, kinds_of_fact
from rules.core.items import ItemKind
from rules.core.merge import Merge
from rules.core.options import ListOffers, Offer, Option, RulesWithOptions
from rules.core.redaction import Redaction
from rules.core.refusal import Refusal
from rules.core.state import C, S
from rules.core.tactics import LineUpChange, Tactics
from rules.core.verbs import Verb, Verbs
from rules.core.words import Lookup

Json = dict[str, Any]


@dataclass(frozen=True)
class Page:
    """One table of the rules reference: a title, and rows of a name and what it means."""

    title: str
    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True, kw_only=True)
class Subject(Generic[S, C]):
    """What one folder of a game's rules brings to it."""

    verbs: Verbs[S, C]
    # The modules that declare its kinds of outcome. Naming them here is what gets them imported.
    declares: Sequence[ModuleType] = ()
    # What it lets someone do now.
    offers: ListOffers[S, C] = lambda state, who: ()
    # What it does on each occasion: see `Draft.happen`.
    on: Mapping[str, Callable[[Draft[S, C], str], None]] = field(default_factory=dict)
    # For an occasion that comes often: whether it could be its concern in a fight that the tactics play out.
    only_if: Mapping[str, Callable[[S], bool]] = field(default_factory=dict)
    pages: Callable[[S], list[Page]] = lambda state: []
    # The kinds of thing that it keeps in the library.
    items: Mapping[str, ItemKind] = field(default_factory=dict)
    # Its JSON keys, for the fight and for a combatant.
    report: Callable[[S], Json] = lambda state: {}
    describe: Callable[[S, C], Json] = lambda state, combatant: {}


def listeners_of(
    subjects: Sequence[Subject[S, C]], played_out: S | None = None
) -> dict[str, list[Callable[[Draft[S, C], str], None]]]:
    """With `played_out`, only those that could matter to a forecast of that fight."""
    listeners: dict[str, list[Callable[[Draft[S, C], str], None]]] = {}
    for subject in subjects:
        for occasion, listener in subject.on.items():
            if played_out is None or occasion not in subject.only_if or subject.only_if[occasion](played_out):
                listeners.setdefault(occasion, []).append(listener)
    if played_out is None:
        listeners.setdefault("step ends", []).append(briefing.remind)
    return listeners


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(RulesWithOptions[S, C]):
    key: str
    title: str
    state: type[S]
    combatant: type[C]
    subjects: Sequence[Subject[S, C]]

    # A combatant's kind; what `hurt` measures; and (damage taken, the most that can be taken).
    kind: Callable[[C], str]
    track: str
    hurt: Callable[[C], tuple[int, int]]
    # What a forecast calls the fate of whoever a fact with the tone "critical" is about.
    critical: str = "critical"
    # A combatant as the text of `edit` options, and back: a new one from its name, or a changed one.
    created: Callable[[str, Mapping[str, str]], C]
    sheet: Callable[[C], dict[str, str]]
    edited: Callable[[C, Mapping[str, str]], C]
    # A stat block with what the library knows of the things that it only names, in a setting or in "" for any.
    joined: Callable[[Any, Lookup, str], C]
    # A party member's sheet, before and after an edit, with the gear that was newly named put to use.
    equipped: Callable[[Any, Any, Any, Lookup], C] = lambda game, before, after, lookup: after
    # A member with what their file has gained, from the file as it was, the member, and the file as it is now.
    reimported: Callable[[Any, Any, Any], Merge[Any]]
    # The other games that are played by these rules, each with its house rules.
    settings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # A rough measure of a stat block by itself, to sort the library by.
    might: Callable[[Any], float]
    aftermath: Callable[[C], str]
    # What a step has let lapse that the GM may have wanted, from the states before and after it.
    unspent: Callable[[S, S], str] = lambda before, after: ""
    # How someone's death is told while it can still be prevented. It is empty once the death is certain.
    undecided_death: Callable[[S, str], str] = lambda state, name: ""
    # The same line-up, unhurt, before the fight starts.
    fresh: Callable[[S], S]
    redaction: Callable[[S], Redaction[S, C]]
    # An earlier state with the secrecy of the latest; and, under fog, what the party saw of a step between two states.
    as_secret_as: Callable[[Any, Any], S] = lambda state, latest: state
    in_view: Callable[[S, S], Sight | None] = lambda before, after: None

    # Imports the tactics when they are first asked for, which most commands never do.
    tactician: Callable[[], type[Tactics[S, C]]]
    # For forecasts: with one enemy more and one fewer; every single change that tuning may try; and the changes to
    # published numbers, which it tries only when it is asked to.
    what_ifs: Callable[[S], list[LineUpChange]]
    changes: Callable[[S], Iterator[LineUpChange]]
    thresholds: Callable[[S], Iterator[LineUpChange]]
    # Someone may stand in for another only if this is the same for both.
    stand_in_kind: Callable[[C], str]

    @cached_property
    def verbs(self) -> dict[str, Verb[S, C]]:
        return {word: verb for subject in self.subjects for word, verb in subject.verbs.by_word.items()}

    @cached_property
    def facts(self) -> tuple[type[Fact], ...]:
        return tuple(kinds_of_fact("rules.core", f"rules.{self.key}"))

    @cached_property
    def item_kinds(self) -> dict[str, ItemKind]:
        return {name: kind for subject in self.subjects for name, kind in subject.items.items()}

    @property
    def offer_lists(self) -> list[ListOffers[S, C]]:
        return [subject.offers for subject in self.subjects]

    def offers(self, state: Any, who: str) -> list[Offer]:
        return [offer for list_offers in self.offer_lists for offer in list_offers(state, state.combatants[who])]

    def options(self, state: Any, who: str, *groups: str) -> list[Option]:
        """All that someone could do now, blocked or not; or only what is in these groups."""
        wanted = [offer for offer in self.offers(state, who) if not groups or offer.group in groups]
        return [Option(self, state, offer) for offer in wanted if all(each.can_be_made for each in offer.choices)]

    def title_under(self, house: Mapping[str, str]) -> str:
        """That of the other game which these house rules make it, or else its own."""
        return next((title for title, rules in self.settings.items() if rules.items() <= house.items()), self.title)

    def title_of(self, state: Any) -> str:
        return self.title_under(self.house(state))

    def for_plays_of(self, state: Any) -> "Game[S, C]":
        """The same rules, which no longer tell a subject of what cannot concern it."""
        return replace(self, listeners=listeners_of(self.subjects, state))

    def tactics(self, state: Any, lasting: bool = False) -> Tactics[S, C]:
        return self.tactician()(self, state, lasting)

    def merged_or_refused(self, base: Any, ours: Any, theirs: Any) -> C:
        """Our edit, made to what another terminal has left. Two changes to one value are refused."""
        sheet, conflicts = self.merged(base, ours, theirs, ())
        if conflicts:
            what = conflicts[0].what
            raise Refusal(f"{theirs.name}: {what} changed elsewhere in the meantime, so nothing is written over.")
        return sheet  # type: ignore[no-any-return]

    def reference(self, state: Any) -> list[Page]:
        return [page for subject in self.subjects for page in subject.pages(state)]

    def report(self, state: Any) -> Json:
        return {key: value for subject in self.subjects for key, value in subject.report(state).items()}

    def describe(self, state: Any, combatant: Any) -> Json:
        described: Json = {"name": combatant.name, "side": combatant.side, "state": combatant.state}
        if combatant.veiled:
            described["health"] = combatant.veiled
        else:
            described["stock"] = dict(self.stock(combatant))
        for subject in self.subjects:
            described |= subject.describe(state, combatant)
        return described
