"""Running lines: the steps of a fight, and the words that work on its history or on the library."""

from typing import Protocol

from rules.core.game import Game
from rules.core.items import Defined, Item
from rules.core.names import pick, safe_text, whole
from rules.core.refusal import Refusal
from rules.core.words import BareShelf, Shelf
from tracker.fight.branches import amend
from tracker.fight.encounter import Encounter
from tracker.fight.language import first_word, read_new


class Outside(Protocol):
    """What a script may reach beyond its fights."""

    def shelf(self, game: Game) -> Shelf: ...
    def import_files(self, typed: str) -> list[str]: ...
    def keep(self, game: Game, item: Item) -> None: ...
    def session(self, game: Game, campaign: str, begin: bool) -> str: ...


def begin(line: str, outside: Outside, seed: int | None = None) -> Encounter:
    game, name, campaign = read_new(safe_text(line), BareShelf())
    return Encounter.new(game.key, name, campaign=campaign, seed=seed, shelf=outside.shelf(game))


def run_line(encounter: Encounter, line: str, outside: Outside) -> list[str]:
    """Returns what the GM should be told beside the log: warnings, and what an import found."""
    word, rest = first_word(safe_text(line).strip())
    if word in ("undo", "redo"):
        if rest:
            raise Refusal(f"`{word}` stands alone.")
        (encounter.undo if word == "undo" else encounter.redo)()
        return []
    if word == "import":
        return outside.import_files(rest)
    if word == "session":
        begins = pick(rest or "nothing", ("begin", "end"), "way to use `session`") == "begin"
        return [outside.session(encounter.game, encounter.state.campaign, begins)]
    if word == "amend":
        number, correction = first_word(rest)
        at = whole(number, "the step", 1, len(encounter.path))
        amendment = amend(encounter, at, None if correction.lower() == "strike" else correction or " ")
        amendment.make()
        return amendment.broken + amendment.repooled
    facts = encounter.play(line)
    for fact in facts:
        if isinstance(fact, Defined):
            outside.keep(encounter.game, fact.item)
    return [fact.words() for fact in facts if fact.tone() == "warning"]


def run_script(text: str, outside: Outside, seed: int | None = None) -> tuple[list[Encounter], list[str]]:
    """Every fight that the script plays, and its remarks. A Refusal names the line."""
    encounters: list[Encounter] = []
    remarks: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = safe_text(line).strip()
        if not line or line.startswith("#"):
            continue
        try:
            word, rest = first_word(line)
            if word == "new":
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
    return encounters, remarks
