"""Commands that are the same in every game: who is in the fight, notes, and the end."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any

from msgspec.structs import replace

from rules.core import limits
from rules.core.draft import Command, Draft
from rules.core.facts import Fact, Sight
from rules.core.names import folded, listed, one_line, unused, whole
from rules.core.refusal import Refusal
from rules.core.state import C, F, Fight, Fighter, S, Who, renamed
from rules.core.words import Words, Writer, quote


class Came(Fact, frozen=True, tag="came"):
    SAYS = "{who} joins"
    who: Who


class Went(Fact, frozen=True, tag="went"):
    SAYS = "{who} leaves the fight"
    who: Who


class Renamed(Fact, frozen=True, tag="renamed"):
    SAYS = "{was} is now called {who}"
    who: Who
    was: str


class Corrected(Fact, frozen=True, tag="corrected"):
    SAYS = "{who} is corrected"
    who: Who
    options: dict[str, str]

    def detail(self) -> str:
        return ", ".join(f"{key} {one_line(text)[:40]}" for key, text in self.options.items())


class Hidden(Fact, frozen=True, tag="hidden"):
    who: Who
    waiting: bool = False

    def words(self) -> str:
        return f"{self.who} waits out of the fight" if self.waiting else f"{self.who} is hidden"


class Aliased(Fact, frozen=True, tag="aliased"):
    who: Who
    alias: str = ""

    def words(self) -> str:
        return f"The players know {self.who} {f'as {self.alias}' if self.alias else 'by that name'}"


class HealthHidden(Fact, frozen=True, tag="health hidden"):
    hidden: bool

    def words(self) -> str:
        return f"The players {'no longer' if self.hidden else 'now'} see how hurt their enemies are"


class Appeared(Fact, frozen=True, tag="appeared"):
    SAYS = "{who} appears"
    who: Who


class Noted(Fact, frozen=True, tag="noted"):
    TONE = "note"
    text: str
    about: tuple[Who, ...] = ()

    def words(self) -> str:
        return f"{listed(self.about, 'and')}: {self.text}" if self.about else self.text


class HouseRulesSet(Fact, frozen=True, tag="house rules set"):
    SAYS = "House rules"
    # A rule that is a whole table has no value here.
    rules: dict[str, str | None]

    def detail(self) -> str:
        return ", ".join(key if value is None else f"{key}={value}" for key, value in self.rules.items())


class KeptForTheCampaign(Fact, frozen=True, tag="kept for the campaign"):
    """Whoever plays the line keeps these with the campaign."""

    SAYS = "These house rules hold for the campaign's later fights too"
    rules: dict[str, str]


class Rested(Fact, frozen=True, tag="rested"):
    nights: int = 1

    def words(self) -> str:
        return f"The party rests for {'a night' if self.nights == 1 else f'{self.nights} nights'}"


class FightEnded(Fact, frozen=True, tag="fight ended"):
    TONE = "round"
    outcome: str

    def words(self) -> str:
        return {"won": "The party wins", "lost": "The party is beaten", "escaped": "The party escapes"}.get(
            self.outcome, "The fight ends"
        )

    def for_players(self, sight: Sight) -> Fact | None:
        """Under fog, they do not learn whether anyone is left out there."""
        return Fact.for_players(
            replace(self, outcome="ended") if sight.sees_tile and self.outcome == "won" else self, sight
        )


def stem_and_number(name: str) -> tuple[str, int]:
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isascii() and number.isdecimal() else (name, 0)


def numbered_names(state: Fight, name: str, first: int = 1) -> Iterator[str]:
    """Wolf 3, Wolf 4 and so on: those that follow the highest number which any Wolf has had in this fight."""
    known = [stem_and_number(folded(other)) for other in (*state.combatants, *state.former_names)]
    stem = stem_and_number(name)[0]
    # Copies of a lone "Unit 731" keep that number in their names.
    stem = (stem if folded(stem) in dict(known) else name)[: limits.NAME - 6]
    highest = max((number for other, number in known if other == folded(stem)), default=0)
    return (f"{stem} {number}" for number in count(max(first, highest + 1)))


def name_for_another(state: Fight, name: str) -> str:
    """The name itself if nobody has it, or else the next number of its kind."""
    if folded(name) not in map(folded, (*state.combatants, *state.former_names)):
        return name
    return next(numbered_names(state, name, first=2))


def _note_former_name(draft: Draft, name: str) -> None:
    if stem_and_number(name)[1] and name not in draft.state.former_names:
        draft.set(former_names=(*draft.state.former_names, name))


def _require_free(draft: Draft, name: str, but: str = "") -> None:
    if any(folded(name) == folded(other) for other in draft.combatants if other != but):
        raise Refusal(f"There is already a {name} in this fight. Try {name_for_another(draft.state, name)}.")


class Add(Command, frozen=True):
    newcomers: tuple[Fighter, ...]

    def resolve(self, draft: Draft) -> None:
        if len(draft.combatants) + len(self.newcomers) > limits.COMBATANTS:
            raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants.")
        for newcomer in self.newcomers:
            _require_free(draft, newcomer.name)
            if newcomer.alias:
                # A copy of someone whom the players know by another name is numbered under that name.
                taken = (name for other in draft.combatants.values() for name in (other.name, other.alias))
                newcomer = replace(newcomer, alias=unused(newcomer.alias, taken))
            draft.announce(Came(newcomer.name))
            draft.put(newcomer.name, newcomer)
            draft.happen("joins", newcomer.name)
            if not newcomer.waiting:
                draft.happen("arrives", newcomer.name)


class Remove(Command, frozen=True):
    LINE = "remove {who}"
    who: tuple[str, ...]

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            draft.announce(Went(name))
            draft.happen("leaves", name)
            gone = draft.combatants.pop(name)
            # A newcomer is a member from the fight's end on.
            if gone.member_id or (draft.state.outcome and draft.game.lasts(gone)):
                draft.set(departed=(*draft.state.departed, gone))
            _note_former_name(draft, name)
            state = draft.state
            draft.set(
                acted=tuple(other for other in state.acted if other != name),
                active=None if state.active == name else state.active,
            )


class Rename(Command, frozen=True):
    who: str
    name: str

    def resolve(self, draft: Draft) -> None:
        _require_free(draft, self.name, but=self.who)
        # The party is still as it was taken, so that the new name counts as one of the fight's changes.
        kept = {"party_taken": draft.state.party_taken, "departed": draft.state.departed}
        draft.state = replace(renamed(draft.state, self.who, self.name), **kept)
        draft.combatants = draft.state.combatants
        _note_former_name(draft, self.who)
        draft.log(Renamed(self.name, self.who))


class Alias(Command, frozen=True):
    who: str
    alias: str

    def resolve(self, draft: Draft) -> None:
        others = [other for other in draft.combatants.values() if other.name != self.who]
        if self.alias and any(folded(self.alias) in (folded(other.name), folded(other.alias)) for other in others):
            raise Refusal(f"There is already a {self.alias} in this fight.")
        draft.change(self.who, alias=self.alias)
        draft.log(Aliased(self.who, self.alias))


class HideHealth(Command, frozen=True):
    hidden: bool

    def words(self, write: Writer) -> Iterable[str]:
        return "health", "hidden" if self.hidden else "shown"

    def resolve(self, draft: Draft) -> None:
        draft.set(health_hidden=self.hidden)
        draft.log(HealthHidden(self.hidden))


def hide(draft: Draft, name: str, waiting: bool, due: int = 0) -> None:
    if waiting and draft.state.active == name:
        raise Refusal(f"{name} is taking a turn. End it with `next` first.")
    draft.change(name, hidden=True, waiting=waiting, due=due)


class Hide(Command, frozen=True):
    who: tuple[str, ...]
    waiting: bool = False

    def words(self, write: Writer) -> Iterable[str]:
        return "hide", write.several(self.who), write.flag("waiting", self.waiting)

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            hide(draft, name, self.waiting)
            draft.log(Hidden(name, self.waiting))
            if not self.waiting:
                draft.happen("arrives", name)


class Reveal(Command, frozen=True):
    LINE = "reveal {who}"
    who: tuple[str, ...]

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            if not draft[name].hidden:
                raise Refusal(f"{name} is not hidden.")
            draft.change(name, hidden=False, waiting=False, due=0)
            draft.announce(Appeared(name))
            draft.happen("arrives", name)


class Note(Command, frozen=True):
    text: str
    who: tuple[str, ...] = ()

    def resolve(self, draft: Draft) -> None:
        if not self.text:
            raise Refusal("The note is empty.")
        for name in self.who:
            draft.change(name, notes="; ".join(filter(None, [draft[name].notes, self.text])))
        draft.log(Noted(self.text, self.who))


class SetHouse(Command, frozen=True):
    settings: dict[str, object]

    def resolve(self, draft: Draft) -> None:
        if not self.settings:
            raise Refusal(f"Say which house rule to set: {listed(draft.game.house(draft.state), most=20)}.")
        draft.state = draft.game.with_house(draft.state, self.settings)
        rules = {key: str(value) if isinstance(value, str | int) else None for key, value in self.settings.items()}
        draft.log(HouseRulesSet(rules))


class SetCampaignHouse(Command, frozen=True):
    settings: dict[str, str]

    def resolve(self, draft: Draft) -> None:
        SetHouse(dict(self.settings)).resolve(draft)
        draft.log(KeptForTheCampaign(self.settings))


class Rest(Command, frozen=True):
    LINE = "rest {nights}"
    nights: int = 1

    def night_ends(self, draft: Any) -> None:
        """For a game in which more happens."""

    def resolve(self, draft: Draft[Any, Any]) -> None:
        if draft.state.running:
            draft.forbid("Nobody rests in the middle of a fight: `end` it first.")
        draft.announce(Rested(self.nights))
        for _ in range(self.nights):
            for name, combatant in draft.combatants.items():
                if draft.game.lasts(combatant):
                    draft.put(name, draft.game.rested(combatant))
            self.night_ends(draft)


class End(Command, frozen=True):
    """With no outcome named, it is won or lost if only one side is standing."""

    LINE = "end {outcome}"
    outcome: str = ""

    def resolve(self, draft: Draft) -> None:
        if draft.state.outcome:
            raise Refusal("This fight has already ended. `undo` takes that back.")
        party, enemies = draft.game.standing(draft.state)
        undecided = "escaped" if draft.game.has_got_away(draft.state) else "ended"
        outcome = self.outcome or (undecided if party == enemies else "won" if party else "lost")
        draft.happen("fight ends")
        draft.set(outcome=outcome, active=None)
        draft.announce(FightEnded(outcome))


def require_running(draft: Draft) -> None:
    if draft.state.outcome:
        raise Refusal("This fight has ended. `undo` takes that back.")
    if not draft.state.round:
        raise Refusal("The fight has not begun: `start` it first.")


def require_startable(draft: Draft) -> None:
    if draft.state.round or draft.state.outcome:
        raise Refusal("This fight has already started.")
    if not any(combatant.fighting for combatant in draft.combatants.values()):
        raise Refusal("There is nobody here to fight: `add` someone first.")


def health_word(fight: Fight, who: Fighter, taken: int, most: int) -> str:
    """All that players are told about an enemy's wounds."""
    if who.state != "up":
        return "down"
    if fight.health_hidden:
        return "up"
    if taken <= 0:
        return "unhurt"
    return "hurt" if 2 * taken <= most else "badly hurt"


def from_library(words: Words[S, C]) -> C:
    """The entry that the line names, under its `as` name, or numbered if its own is in the fight."""
    if not words.plain:
        words.expect(map(quote, words.lookup.names()))
    entry = words.lookup.entry(words.name(until="as"), words.option("from") or "")
    entry = replace(entry, stat_block=entry.name)
    if words.take("as"):
        return replace(entry, name=words.name())
    return replace(entry, name=name_for_another(words.state, entry.name))


def copies(words: Words, combatant: F, count: str | None) -> tuple[F, ...]:
    """The combatant, or that many numbered copies; hidden or waiting if the line says so."""
    if hide := words.setting("hide", ("yes", "waiting")):
        combatant = replace(combatant, hidden=True, waiting=hide == "waiting")
    wanted = whole(count or "1", "count", 1, limits.GROUP)
    if wanted == 1:
        return (combatant,)
    return tuple(replace(combatant, name=name) for name in islice(numbered_names(words.state, combatant.name), wanted))
