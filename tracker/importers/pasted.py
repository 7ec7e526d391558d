"""A stat block as it comes out of a PDF or a forum post."""

import re
import unicodedata

from rules.core.names import one_line, safe_text, split_list
from rules.core.refusal import Refusal
from rules.genesys.model.state import CHARACTERISTICS
from rules.genesys.sheets import notation
from tracker.importers.block import Block
from tracker.importers.labels import LABELS, field_named
from tracker.importers.markup import plain

MOST = 20_000
_NUMERIC = (*CHARACTERISTICS, "soak", "wounds", "strain", "defense", "melee defense", "ranged defense", "silhouette")
_SPELLINGS = sorted((spelling for spelling, field in LABELS.items() if field in _NUMERIC), key=len, reverse=True)
_LABEL = "|".join(spelling.replace(" ", r"\W{1,3}").replace("defense", "defen[sc]e") for spelling in _SPELLINGS)
_TOKEN = re.compile(rf"(?i)(?<![^\W\d])({_LABEL})(?![^\W\d])|([0-9]+)")
_SECTION = re.compile(
    r"(?i)\b(skills|talents|abilities|equipment|gear|weapons|spells|motivations?)\s*(?:\([^)]{0,30}\))?\s*:"
)
_KIND = re.compile(r"(?i)[\s(\[,:-]*\b(minion|rival|nemesis)s?\b[)\]]?")


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", safe_text(text.replace("\r\n", "\n").replace("\r", "\n")))
    text = re.sub(r"\u00ad\n?|[*_#]{1,3}|\[/?[biu]\]|[\ue000-\uf8ff]", "", text)
    text = "\n".join(line.strip() for line in re.sub("[‐-―−]", "-", text).split("\n"))
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])|(?<=[A-Z]{2})-\n(?=[A-Z]{2})", "", text).strip()


def recognizes(text: str) -> bool:
    return len(text) <= MOST and len({found.lower() for found in _SECTION.findall(text)}) >= 2


def _is_figures(line: str) -> bool:
    """Whether a line holds nothing but the labels and numbers at the top of a stat block."""
    return len(re.findall(r"[^\W\d_]", _TOKEN.sub("", line))) <= 3


def _numbers(block: Block, text: str) -> None:
    """Labels and numbers come in the same order, whether they take turns or stand in rows, above or below."""
    found = _TOKEN.findall(text)
    fields = [field_named(label) or "" for label, _ in found if label]
    numbers = [number for _, number in found if number]
    if not set(fields) & set(CHARACTERISTICS) and len(numbers) >= len(fields) + 6:
        fields = [*CHARACTERISTICS, *fields]
        block.doubt("brawn", "the first six numbers have no labels, and are taken as the characteristics")
    if "defense" in fields and len(numbers) == len(fields) + 1:
        at = fields.index("defense")
        fields[at : at + 1] = "melee defense", "ranged defense"
    pairs = dict(zip(fields, numbers, strict=False))
    if len(fields) != len(numbers):
        pairs = {field_named(a) or "": n for (a, _), (_, n) in zip(found, found[1:], strict=False) if a and n}  # noqa: RUF007
        for field in pairs:
            block.doubt(field.split()[-1], f"labels and numbers do not pair up, so {field} is a guess")
    block.defense(pairs.pop("defense", None) or [pairs.pop("melee defense", 0), pairs.pop("ranged defense", 0)])
    for field, number in pairs.items():
        if "defense" not in field:
            block.set(field, number)


def _section(block: Block, title: str, text: str) -> None:
    text = one_line(text).rstrip(". ")
    if text.count("(") != text.count(")"):
        block.doubt(
            "weapons" if title in ("equipment", "gear", "weapons") else title, f"a bracket in {title} is not closed"
        )
    if title == "skills":
        block.skill_list(text)
    elif title.startswith("motivation"):
        block.values["notes"] = plain(text)
    for item in () if title.startswith(("skills", "motivation")) else split_list(text, ",;"):
        item = plain(re.sub(r"^(and|or) ", "", item))
        if title in ("equipment", "gear", "weapons"):
            for choice in re.split(r"(?<=\)) (?:or|and) ", item):
                (block.written_weapon if title == "weapons" else block.equipment)(choice[:1].upper() + choice[1:])
        else:
            block.listed("talents" if title == "talents" else "abilities", *notation.last_bracket(item))


def read(pasted: str) -> Block:
    if len(pasted) > MOST:
        raise Refusal(f"A stat block has at most {MOST:,} characters. Paste one at a time.")
    head, *sections = _SECTION.split(_tidy(pasted))
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    if not sections and not any(map(_is_figures, lines)):
        raise Refusal("That does not look like a stat block: it has no Skills: or Equipment: and no row of numbers.")
    title = "" if not lines or _is_figures(lines[0]) else lines.pop(0)
    if (kind := _KIND.search(title)) and kind.start():
        title, lines = title[: kind.start()], [title[kind.end() :], *lines]
    kind = kind or next(filter(None, (_KIND.fullmatch(line) for line in lines)), None)
    title = title.strip()[:80]
    block = Block((title.title() if title.isupper() else title) or "Unnamed")
    if not title:
        block.doubt("name", "no name was found")
    block.kind(kind[1] if kind else "minion" if re.search(r"(?i)group\s+only", pasted) else None)
    lines = [line for line in lines if not _KIND.fullmatch(line)]
    _numbers(block, " ".join(filter(_is_figures, lines)))
    block.values["description"] = plain(" ".join(line for line in lines if not _is_figures(line)))
    if not {"wound_threshold", *CHARACTERISTICS} & block.values.keys():
        block.values["wound_threshold"] = 10
        block.doubt("wounds", "wounds is missing; 10 is used")
    for name, text in zip(sections[::2], sections[1::2], strict=True):
        _section(block, name.lower(), text)
    for weapon in (weapon for weapon in block.weapons if weapon.damage is None):
        block.doubt("weapons", f"no damage was found for {weapon.name}")
    return block
