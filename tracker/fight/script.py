"""Running lines: the steps of a fight, and the words that work on its history or on the library."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from rules.core.facts import Fact
from rules.core.game import Game
from rules.core.items import Defined, Item
from rules.core.names import pick, safe_text, whole
from rules.core.refusal import Refusal
from rules.core.roster import KeptForTheCampaign
from rules.core.words import Lookup, NoLookup, quote, without_comment
from tracker.fight.branches import amend
from tracker.fight.encounter import Encounter
from tracker.fight.language import first_word, read_new


class Outside(Protocol):
    """What a script may reach beyond its fights. Each returns what the GM should be told."""

    def lookup(self, game: Game) -> Lookup: ...
    def import_files(self, typed: str) -> list[str]: ...
    def keep(self, game: Game, item: Item) -> list[str]: ...
    def take_back(self, game: Game, item: Item) -> list[str]: ...
    def house(self, game: Game, campaign: str) -> dict[str, str]: ...
    def keep_house(self, game: Game, campaign: str, rules: dict[str, str], is_taken_back: bool) -> None: ...
    def session(self, game: Game, campaign: str, begin: bool) -> list[str]: ...
    def carry(self, encounter: Encounter) -> list[str]: ...


def begin(line: str, outside: Outside, seed: int | None = None) -> Encounter:
    game, name, campaign = read_new(safe_text(line), NoLookup())
    return new_fight(game, name, campaign, outside, seed)


def new_fight(game: Game, name: str, campaign: str, outside: Outside, seed: int | None = None) -> Encounter:
    """With its campaign's house rules, as its second step."""
    encounter = Encounter.new(game.key, name, campaign=campaign, seed=seed, lookup=outside.lookup(game))
    if rules := outside.house(game, campaign):
        encounter.play(house_line(rules))
    return encounter


def house_line(rules: Mapping[str, str]) -> str:
    return " ".join(["house", *(f"{key}={quote(value)}" for key, value in rules.items())])


def _follow_in_campaign(encounter: Encounter, ids: Iterable[int], outside: Outside, is_taken_back: bool) -> None:
    for fact in (fact for id_ in ids for fact in encounter.steps[id_ - 1].facts):
        if isinstance(fact, KeptForTheCampaign):
            outside.keep_house(encounter.game, encounter.state.campaign, fact.rules, is_taken_back)


def _defined(encounter: Encounter, ids: Iterable[int]) -> list[Item]:
    return [fact.item for id_ in ids for fact in encounter.steps[id_ - 1].facts if isinstance(fact, Defined)]


def follow_in_library(encounter: Encounter, path_before: list[int], outside: Outside) -> list[str]:
    """The library and the campaign give up what undone steps kept there, and take the new ones'."""
    shared = min(len(path_before), len(encounter.path))
    while shared and path_before[shared - 1] != encounter.path[shared - 1]:
        shared -= 1
    before, now = _defined(encounter, path_before[shared:]), _defined(encounter, encounter.path[shared:])
    _follow_in_campaign(encounter, path_before[shared:], outside, is_taken_back=True)
    _follow_in_campaign(encounter, encounter.path[shared:], outside, is_taken_back=False)
    said = []
    for item in reversed(before):
        if item not in now:
            said += outside.take_back(encounter.game, item)
    for item in now:
        if item not in before:
            said += outside.keep(encounter.game, item)
    return said


def _change_the_fight(encounter: Encounter, line: str) -> list[str]:
    word, rest = first_word(line)
    if word in ("undo", "redo"):
        if rest:
            raise Refusal(f"`{word}` stands alone.")
        (encounter.undo if word == "undo" else encounter.redo)()
        return []
    if word == "amend":
        number, correction = first_word(rest)
        at = whole(number, "the step", 1, len(encounter.path))
        amendment = amend(encounter, at, None if correction.lower() == "strike" else correction or " ")
        amendment.make()
        return amendment.broken + amendment.repooled
    return warnings_of(encounter.play(line))


def warnings_of(facts: Iterable[Fact]) -> list[str]:
    return [fact.words() for fact in facts if fact.tone() == "warning"]


def run_line(encounter: Encounter, line: str, outside: Outside) -> list[str]:
    """Returns what the GM should be told beside the log: warnings, and what happened in the library."""
    line = safe_text(line).strip()
    word, rest = first_word(line)
    if word == "import":
        return outside.import_files(rest)
    if word == "session":
        begins = pick(rest or "nothing", ("begin", "end"), "way to use `session`") == "begin"
        return outside.carry(encounter) + outside.session(encounter.game, encounter.state.campaign, begins)
    path = encounter.path[:]
    return _change_the_fight(encounter, line) + follow_in_library(encounter, path, outside)


def run_script(text: str, outside: Outside, seed: int | None = None) -> tuple[list[Encounter], list[str]]:
    """Every fight that the script plays, and its remarks. A Refusal names the line."""
    encounters: list[Encounter] = []
    remarks: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = safe_text(line).strip()
        if line.startswith("#") or not (line := without_comment(line)):
            continue
        try:
            word, rest = first_word(line)
            if word == "new":
                remarks += outside.carry(encounters[-1]) if encounters else []
                encounters.append(begin(line, outside, seed))
            elif encounters or word == "import":
                said = run_line(encounters[-1], line, outside) if encounters else outside.import_files(rest)
                remarks += [f"note on line {number}: {remark}" for remark in said]
            else:
                raise Refusal("A script begins with `new genesys NAME` or `new specops NAME`.")
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal.why}") from None
    if not encounters:
        raise Refusal("The script has no fight. Begin it with `new genesys NAME` or `new specops NAME`.")
    return encounters, remarks + outside.carry(encounters[-1])
