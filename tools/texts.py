"""List the texts of some books that do not run in full, so that rows can be written for them.

    python -m tools.texts FOLDER_OR_FILE... [--all]

`rules/genesys/features/published_rows/README.md` says how a row is written.
"""

import argparse
import contextlib
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.genesys.features import published, row_words
from rules.genesys.model.feature_rows import FeatureRow
from rules.genesys.model.features import row_of, runs_in_full
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import Combatant, Feature
from tracker import cli
from tracker.store import Store
from tracker.store.entries import STARTER


@dataclass
class Text:
    """One text, with the source and the owner of each stat block that has it."""

    feature: Feature
    mentions: list[tuple[str, Combatant]] = field(default_factory=list)

    @property
    def fingerprints(self) -> list[str]:
        """The second serves for a copy of the text in which another name stands for its owner's."""
        name, text, (_, owner) = self.feature.name, self.feature.text, self.mentions[0]
        return list(dict.fromkeys([published.fingerprint(name, text), published.fingerprint(name, text, owner.name)]))

    @property
    def source(self) -> str:
        return Counter(source for source, _ in self.mentions).most_common(1)[0][0]


def stat_blocks(paths: Sequence[str]) -> list[tuple[str, Combatant]]:
    """Import the books into an empty library, and return each stat block with its source."""
    with TemporaryDirectory() as folder:
        with contextlib.redirect_stdout(io.StringIO()):
            cli.main(["--saves", folder, "import", *paths])
        entries = [entry for entry in Store(Path(folder)).library.entries() if entry.source != STARTER]
        return [(entry.source, block) for entry in entries if isinstance(block := entry.combatant(), Combatant)]


def _notes_of(who: Combatant) -> Iterator[Feature]:
    """A vehicle's weapons have only their arcs there."""
    for weapon in who.weapons if who.is_a_person else ():
        row = published.row_for_a_weapon(weapon.name, weapon.notes)
        yield Feature(name=published.WEAPON_NOTES, key="", written="", text=weapon.notes, published=row)


def texts_of(blocks: Sequence[tuple[str, Combatant]]) -> list[Text]:
    """Return each text once, the most used first."""
    found: dict[str, Text] = {}
    for source, who in blocks:
        for feature in (*who.features, *_notes_of(who)):
            if feature.text:
                text = found.setdefault(published.fingerprint(feature.name, feature.text), Text(feature))
                text.mentions.append((source, who))
    return sorted(found.values(), key=lambda text: -len(text.mentions))


def described(row: FeatureRow | None, rank: int = 1) -> str:
    """Return the description that is generated from a row, and then the words that its author has added."""
    if row is None:
        return "It has no row."
    generated, rest = row_words.in_words(row), row.rest and f"Left to the GM: {row.rest}"
    note = "" if row.text in generated else row.text.removeprefix(generated).strip()
    return " ".join(filter(None, [row_words.in_words(row, rank), note and f"(Its note: {note})", rest]))


def figures(blocks: Sequence[tuple[str, Combatant]]) -> str:
    flags = [[runs_in_full(STANDARD, each) for each in who.features] for _, who in blocks if who.features]
    mentions, full, whole = sum(map(len, flags)), sum(map(sum, flags)), sum(map(all, flags))
    return (
        f"{full} of {mentions} mentions run in full ({full / max(1, mentions):.1%}), "
        f"and {whole} of {len(flags)} stat blocks that have features run wholly ({whole / max(1, len(flags)):.1%})."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="List the texts of some books that do not run in full.")
    parser.add_argument("books", nargs="+", help="what `roundkeeper import` would take")
    parser.add_argument("--all", action="store_true", help="list those that run in full too, to check them")
    arguments = parser.parse_args()
    blocks = stat_blocks(arguments.books)
    for text in texts_of(blocks):
        if arguments.all or not runs_in_full(STANDARD, text.feature):
            print(f"{text.feature.name} ({len(text.mentions)} in {text.source}): texts = {text.fingerprints}")
            runs_as = described(row_of(STANDARD, text.feature), text.feature.rank)
            print(f"  Its text: {text.feature.text}\n  It runs as: {runs_as}\n")
    print(figures(blocks))


if __name__ == "__main__":
    main()
