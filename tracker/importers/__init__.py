"""Reading other people's files into the library. Each outside format is one module here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from rules.core.merging import in_words
from rules.core.names import one_line
from rules.core.refusal import Refusal
from rules.genesys.model.state import Combatant
from tracker.files import decoded, read_bytes
from tracker.importers import armory, books, formats, sw_adversaries
from tracker.importers.findings import Findings, Report, Skipped
from tracker.importers.sources import Sources
from tracker.store.entries import Entry, Shelved
from tracker.store.library import Library
from tracker.store.shelves import Shelves

__all__ = ["SUFFIXES", "Report", "import_files"]

SUFFIXES = (".json", ".csv", ".tsv", ".toml", ".txt", ".db")
Progress = Callable[[int, int, str], object]


def read_file(path: Path, sources: Sources, encoding: str = "") -> Findings:
    text, read_as = decoded(read_bytes(path), path.name, encoding)
    source = sources.name_for(path, text)
    findings = Findings(source)
    try:
        formats.read_text(text, findings)
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name}: {refusal.why}") from None
    if source in {find.source for find in findings.finds} | {item.source for _, item in findings.items}:
        findings.warnings += sources.note(source, path, text)
    if read_as and not encoding:
        findings.warnings.append(
            f"{path.name} is not Unicode, and is read as {read_as}. If the names look wrong, save it as UTF-8 or "
            "give `import --encoding`."
        )
    elif "\ufffd" in text:
        findings.warnings.append(f"{path.name} holds letters that were garbled before it was saved: check the names.")
    return findings


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file())
    return sorted(path for path in found if not any(part.startswith(".") for part in path.relative_to(folder).parts))


def _companions(paths: Sequence[Path]) -> list[Findings]:
    """The lists of weapons and skills that lie beside these files, or one folder up."""
    folders = dict.fromkeys(folder for path in paths for folder in (path.parent.parent, path.parent))
    found = []
    for path in (folder / name for folder in folders for name in sw_adversaries.COMPANIONS):
        if path not in paths and path.is_file():
            with suppress(Refusal):
                found.append(read_file(path, Sources({})))
    return found


def _put_lists(shelves: Shelves, files: list[Findings]) -> bool:
    """What stat blocks are completed from. Returns whether there was any."""
    # Of two items of one name and source, the later counts.
    items = {Shelved(ruleset, item).key: Shelved(ruleset, item) for file in files for ruleset, item in file.items}
    for item in items.values():
        shelves.import_item(item)
    for file in files:
        for kind, named in file.parts.items():
            shelves.parts[kind] = shelves.parts.get(kind, {}) | named
        if file.from_star_wars:
            shelves.parts.setdefault("books", {})[file.source] = books.STAR_WARS
    return any(file.parts or file.items for file in files)


def _shelve(shelves: Shelves, files: list[Findings], companions: list[Findings], report: Report) -> None:
    has_news = _put_lists(shelves, [*companions, *files])
    texts = shelves.items_by_name("genesys")

    def completed(combatant: Combatant, source: str) -> Combatant:
        book = shelves.parts.get("books", {}).get(source, source)
        return armory.with_texts(armory.completed(combatant, shelves.parts), texts, book)

    for entry in list(shelves.entries.values()) if has_news else ():
        imported = entry.imported()
        if isinstance(imported, Combatant) and (whole := completed(imported, entry.source)) != imported:
            shelves.update(Entry.of(entry.ruleset, entry.source, whole))
    for find in (find for file in files for find in file.finds):
        if name := report.distinct_name(find):
            combatant = replace(find.combatant, name=name)
            if isinstance(combatant, Combatant):
                combatant = completed(combatant, find.source)
                report.warnings += armory.gaps(combatant)
                armory.count_runs(combatant, report.runs)
            entry = Entry.of(find.ruleset, find.source, combatant)
            if unedited := find.unedited:
                unedited = completed(unedited, find.source) if isinstance(unedited, Combatant) else unedited
                entry = Entry.of(find.ruleset, find.source, unedited).edited_to(combatant)
            entry, conflicts = shelves.import_entry(entry)
            for what, yours, the_files in conflicts:
                said = f"your {in_words(yours)} stays, and the file now says {in_words(the_files)}"
                report.warnings.append(f"{entry.name}, {what}: {said}.")
            (report.imported if combatant.is_a_person else report.vehicles).append(entry)


def import_files(
    paths: Sequence[Path], library: Library, progress: Progress = lambda *_: None, encoding: str = ""
) -> Report:
    """A file that cannot be read does not stop the others."""
    report, files, sources = Report(), [], Sources(library.parts("files"))
    wanted = [file for path in paths for file in ((_files_in(path) or [path]) if path.is_dir() else [path])]
    for number, path in enumerate(wanted):
        progress(number, len(wanted), one_line(path.name))
        try:
            if path.is_dir():
                raise Refusal(f"The folder {path} holds no JSON, CSV, TSV or TOML file.")
            files.append(read_file(path, sources, encoding))
        except Refusal as refusal:
            report.skipped.append(
                Skipped(one_line(path.name), one_line(refusal.why).removeprefix(f"Cannot import {path.name}: "))
            )
            if path in paths:
                report.refused.append(one_line(refusal.why))
            continue
        report.skipped += files[-1].skipped
        report.warnings += files[-1].warnings
        report.items += [item for _, item in files[-1].items]
        report.parts += sum(map(len, files[-1].parts.values()))
    if files:
        companions = _companions([path.resolve() for path in wanted])
        with library.change() as shelves:
            _shelve(shelves, files, companions, report)
            shelves.parts["files"] = shelves.parts.get("files", {}) | sources.files
        report.replaced = [each.name for each in shelves.replaced]
        report.left_out = [each.name for each in shelves.left_out]
    return report
