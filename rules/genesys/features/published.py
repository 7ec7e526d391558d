"""The rows for the texts of published books.

A row is found by a fingerprint of the feature's name and text, so no sentence of a book is kept here. The files are
first opened when a text is looked up, and only the rows that are asked for are parsed.
"""

import re
import tomllib
from functools import cache
from hashlib import blake2b
from importlib import import_module
from pathlib import Path

from msgspec import convert
from msgspec.structs import replace

from rules.genesys.model.feature_rows import FeatureRow, row_in_full
from rules.genesys.model.setting import with_effects_in_full

FOLDER = Path(__file__).parent / "published_rows"
# The name under which the notes of any weapon are looked up.
WEAPON_NOTES = "weapon"
# In the row for a weapon's notes, this circumstance stands for an attack with that weapon.
ITS_WEAPON = "its weapon"
_HEADING = re.compile(r"^(?=\[\[row\]\]$)", re.MULTILINE)
_TEXTS = re.compile(r"^texts = \[([^\]]*)\]", re.MULTILINE)


def _words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[+-](?=[0-9])", re.sub(r"['’]s?\b|\xad", "", text.casefold()))


def fingerprint(name: str, text: str, owner: str = "") -> str:
    """Case, spacing, punctuation and markup make no difference. Nor does the name of the `owner`, if one is given."""
    of_the_owner, words = (
        {word for word in _words_of(owner) if len(word) > 2 and word != "the"},
        [*_words_of(name), ":"],
    )
    for word in _words_of(text):
        if word not in of_the_owner or words[-1] != "@":
            words.append("@" if word in of_the_owner else word)
    return blake2b(" ".join(words).encode(), digest_size=5).hexdigest()


def rows_in(path: Path) -> list[tuple[list[str], str]]:
    """Return the fingerprints of each row in a file, with the row as it is written there."""
    written = _HEADING.split(path.read_text(encoding="utf-8"))[1:]
    return [(re.findall(r"\w+", "".join(_TEXTS.findall(each))), each) for each in written]


@cache
def _written() -> dict[str, str]:
    return {each: row for path in sorted(FOLDER.glob("*.toml")) for texts, row in rows_in(path) for each in texts}


@cache
def parsed(written: str) -> FeatureRow:
    """Its `text` says in a few words what has no rule, and the description of all else is added to that."""
    from rules.genesys.features import row_words

    # The words for each kind of outcome are declared by its own subject, and an import may not have needed those yet.
    import_module("rules.genesys.game")
    (fields,) = convert(with_effects_in_full(tomllib.loads(written)["row"]), list[dict[str, object]])
    row = convert(row_in_full({key: value for key, value in fields.items() if key != "texts"}), FeatureRow)
    row = replace(row, spell=replace(row.spell, published=True)) if row.spell else row
    return replace(row, text=f"{row_words.in_words(row)} {row.text}".strip())


def row_for(name: str, text: str, owner: str = "") -> FeatureRow | None:
    for each in (fingerprint(name, text), *([fingerprint(name, text, owner)] if owner else [])) if text else ():
        if each in _written():
            return parsed(_written()[each])
    return None


def row_for_a_weapon(name: str, notes: str) -> FeatureRow | None:
    if not notes or (written := _written().get(fingerprint(WEAPON_NOTES, notes))) is None:
        return None
    word = re.sub(r'["\\|]', "", name.lower())
    return replace(parsed(written.replace(ITS_WEAPON, f"named {word}")), name=name)
