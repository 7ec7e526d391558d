"""Reading other people's files into the library. Each outside format is one module here."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from rules.core import limits
from rules.core.game import Json
from rules.core.merge import in_words
from rules.core.names import counted, one_line
from rules.core.refusal import Refusal
from rules.genesys.model.state import Combatant
from tracker.files import decoded, read_bytes
from tracker.games import game_named
from tracker.importers import armory, books, formats, garbled, oggdude, sw_adversaries
from tracker.importers.archives import File, files_at
from tracker.importers.findings import Findings, Report, Skipped
from tracker.importers.sources import Sources
from tracker.store.character_updates import complete_members
from tracker.store.entries import Entry, Shelved
from tracker.store.library import Library
from tracker.store.parties import Parties
from tracker.store.shelves import Shelves

__all__ = ["Report", "import_files"]

Progress = Callable[[int, int, str], object]


def read_file(file: File, sources: Sources, encoding: str = "") -> Findings:
    path = file.path
    text, read_as = decoded(file.read(), path.name, encoding)
    source = sources.name_for(path, text)
    findings = Findings(source, file_name=one_line(path.stem)[: limits.NAME] or "Character")
    findings.may_be_garbled_in_the_library = bool(encoding) or sources.was_not_unicode(source)
    try:
        formats.read_text(text, findings)
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name}: {refusal.why}") from None
    sources_in_it = {find.source for find in findings.finds} | {item.source for _, item in findings.items}
    if source in sources_in_it or (findings.keyed and findings.source == source):
        findings.warnings += sources.note(source, path, text, read_as)
    if read_as and not encoding:
        findings.warnings.append(
            f"{path.name} is not Unicode, and is read as {read_as}. If the names look wrong, save it as UTF-8 or "
            "give `import --encoding`."
        )
    elif "\ufffd" in text:
        findings.warnings.append(f"{path.name} holds letters that were garbled before it was saved: check the names.")
    return findings


def _companions(paths: Sequence[Path]) -> list[Findings]:
    """The lists of weapons and skills that lie beside these files, or one folder up."""
    folders = dict.fromkeys(folder for path in paths for folder in (path.parent.parent, path.parent))
    found = []
    for path in (folder / name for folder in folders for name in sw_adversaries.COMPANIONS):
        if path not in paths and path.is_file():
            with suppress(Refusal):
                found.append(read_file(File(path, partial(read_bytes, path)), Sources({})))
    return found


def _put_lists(shelves: Shelves, files: list[Findings]) -> bool:
    """What stat blocks are completed from. Returns whether there was any."""
    # Of two items of one name and source, the later counts.
    items = {Shelved(ruleset, item).key: Shelved(ruleset, item) for file in files for ruleset, item in file.items}
    for item in items.values():
        shelves.import_item(item)
    for file in files:
        for kind, named in (file.parts | file.keyed).items():
            shelves.parts[kind] = shelves.parts.get(kind, {}) | named
        if file.from_star_wars:
            shelves.parts.setdefault("books", {})[file.source] = books.STAR_WARS
    return any(file.parts or file.items for file in files)


def _complete(shelves: Shelves, entry: Entry, report: Report) -> None:
    """One that the GM has removed does not come back. A character's vehicle that could not be made before, does."""
    old = shelves.entries.get(entry.key)
    was_removed = any(version.entry and version.entry.key == entry.key for version in shelves.versions)
    if old and old.imported() != entry.imported():
        report.completed.append((old.imported(), entry.imported()))
        shelves.update(entry)
    elif not (old or was_removed) and entry.source != oggdude.SOURCE:
        report.vehicles.append(shelves.update(entry)[0])
        owners = [
            each.name for each in shelves.entries.values() if each.source == entry.source and each.key != entry.key
        ]
        report.owned += [(owner, entry.imported()) for owner in owners]


def _shelve(shelves: Shelves, files: list[Findings], companions: list[Findings], report: Report) -> None:
    for file in files:
        if file.may_be_garbled_in_the_library:
            garbled.make_way_for(shelves, file)
    has_news = _put_lists(shelves, [*companions, *files])
    texts, keyed = shelves.items_by_name("genesys"), dict[str, Json]()
    for kind, named in (each for file in files for each in file.keyed.items()):
        keyed.setdefault(kind, {}).update(named)
    for made in oggdude.made_from(keyed, shelves.parts) if keyed else ():
        files.append(made)
        report.skipped += made.skipped
        report.warnings += made.warnings

    def completed(combatant: Combatant, source: str) -> Combatant:
        book = shelves.parts.get("books", {}).get(source, source)
        return armory.with_texts(armory.completed(combatant, shelves.parts), texts, book)

    for entry in list(shelves.entries.values()) if has_news else ():
        imported = entry.imported()
        if isinstance(imported, Combatant) and (whole := completed(imported, entry.source)) != imported:
            shelves.update(Entry.of(entry.ruleset, entry.source, whole))
    earlier = {
        kind: {k: v for k, v in named.items() if k not in keyed.get(kind, ())} for kind, named in shelves.parts.items()
    }
    names = Report()
    for find in (find for made in (oggdude.made_from(earlier, shelves.parts) if keyed else ()) for find in made.finds):
        assert isinstance(find.combatant, Combatant)
        if name := names.distinct_name(find):
            sheet = completed(replace(find.combatant, name=name), find.source)
            _complete(shelves, Entry.of(find.ruleset, find.source, sheet), report)
    characters = [find for file in files for find in file.characters]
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
            report.characters += [entry] if find in characters else []


def _note_refusal(report: Report, path: Path, refusal: Refusal, was_named: bool) -> None:
    why = one_line(refusal.why)
    report.skipped.append(Skipped(one_line(path.name), why.removeprefix(f"Cannot import {path.name}: ")))
    report.refused += [why] if was_named else []


def import_files(
    paths: Sequence[Path],
    library: Library,
    progress: Progress = lambda *_: None,
    encoding: str = "",
    parties: Parties | None = None,
) -> Report:
    """A file that cannot be read does not stop the others. In `parties`, members are completed as the library's are."""
    report, files, sources, wanted = Report(), [], Sources(library.parts("files")), list[File]()
    with ExitStack() as stack:
        for path in paths:
            try:
                wanted += files_at(path, stack)
            except Refusal as refusal:
                _note_refusal(report, path, refusal, was_named=True)
        for number, file in enumerate(wanted):
            progress(number, len(wanted), one_line(file.path.name))
            try:
                files.append(read_file(file, sources, encoding))
            except Refusal as refusal:
                _note_refusal(report, file.path, refusal, was_named=file.path in paths)
    for found in files:
        report.skipped += found.skipped
        report.warnings += found.warnings
        report.items += [item for _, item in found.items]
        report.parts += sum(map(len, found.parts.values()))
    if not_needed := sum(found.is_not_needed for found in files):
        report.warnings.append(
            f"Passed over: {counted(not_needed, 'file')} of OggDude's that only character building needs."
        )
    if files:
        companions = _companions([file.path.resolve() for file in wanted])
        with library.change() as shelves:
            _shelve(shelves, files, companions, report)
            shelves.parts["files"] = shelves.parts.get("files", {}) | sources.files
        report.replaced = [each.name for each in shelves.replaced]
        report.left_out = [each.name for each in shelves.left_out]
    if parties and (report.completed or report.owned):
        complete_members(parties, game_named("genesys"), report.completed, report.owned)
    return report
