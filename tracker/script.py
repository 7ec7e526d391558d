"""Running lines: the steps of a fight, and the words that work on its history or on the library."""

from pathlib import Path

from rules.events import Told, headline
from rules.names import safe_text, whole
from rules.refusal import Refusal
from rules.words import tokens
from tracker.branches import amend
from tracker.encounter import Encounter
from tracker.files import located
from tracker.language import first_word, read_new
from tracker.shelves import BareShelf
from tracker.store import Store, StoreShelf


def begin(line: str, store: Store, seed: int | None = None, beside: Path | None = None) -> Encounter:
    game, name, campaign = read_new(safe_text(line), BareShelf())
    return Encounter.new(game.key, name, campaign=campaign, seed=seed, shelf=StoreShelf(store, game, beside))


def _import(rest: str, store: Store, beside: Path | None) -> list[str]:
    from tracker.importers import import_files

    paths = [rest] if located(rest, beside).exists() else [token.text for token in tokens(rest)]
    if not rest:
        raise Refusal("The file is missing: import FILE.")
    report = import_files([located(path, beside) for path in paths], store.library)
    if report.refused:
        raise Refusal(report.refused[0])
    return [report.summary()]


def run_line(encounter: Encounter, line: str, store: Store, beside: Path | None = None) -> list[str]:
    """Returns what the GM should be told beside the log: warnings, and what an import found."""
    word, rest = first_word(safe_text(line).strip())
    if word in ("undo", "redo"):
        if rest:
            raise Refusal(f"`{word}` stands alone.")
        (encounter.undo if word == "undo" else encounter.redo)()
        return []
    if word == "import":
        return _import(rest, store, beside)
    if word == "amend":
        number, correction = first_word(rest)
        at = whole(number, "the step", 1, len(encounter.path))
        amendment = amend(encounter, at, None if correction.lower() == "strike" else correction or " ")
        amendment.make()
        return amendment.broken + amendment.repooled
    return [headline(entry) for entry in encounter.do(line) if isinstance(entry, Told) and entry.kind == "warning"]


def run_script(
    text: str, store: Store, seed: int | None = None, beside: Path | None = None
) -> tuple[list[Encounter], list[str]]:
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
                encounters.append(begin(line, store, seed, beside))
            elif encounters or word == "import":
                said = run_line(encounters[-1], line, store, beside) if encounters else _import(rest, store, beside)
                remarks += [f"note on line {number}: {remark}" for remark in said]
            else:
                raise Refusal("A script begins with `new genesys NAME` or `new specops NAME`.")
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal.why}") from None
    if not encounters:
        raise Refusal("The script has no fight. Begin it with `new genesys NAME` or `new specops NAME`.")
    return encounters, remarks
