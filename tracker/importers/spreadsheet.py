"""Spreadsheets saved as CSV or TSV, with an adversary in each row or in each column."""

import csv
import io
import re
from functools import partial
from itertools import islice, zip_longest

from rules.core import limits
from rules.core.game import Json
from rules.core.names import listed, one_line
from rules.core.refusal import Refusal
from rules.genesys.model import stats
from rules.genesys.sheets import edit
from tracker.importers.block import Block, as_list, blank, read_each
from tracker.importers.findings import Findings
from tracker.importers.labels import field_named
from tracker.importers.markup import plain

Grid = list[list[str]]
_LISTS = ("skills", "talents", "abilities", "weapons", "gear")
_WEAPON = ("skill", "damage", "critical", "range", "qualities")
_MOST_CELLS = 5_000_000


def _cells(text: str, delimiter: str, most: int | None = None) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=most is None)
    try:
        return [[cell.strip() for cell in row] for row in islice(reader, most)]
    except csv.Error as error:
        if most:
            return []
        raise Refusal(f"line {reader.line_num} cannot be read ({error}). Is a quote left open?") from None


def _labels(cells: list[str]) -> int:
    return len({field_named(cell[:40]) for cell in cells} - {None, "ignored"})


def _corner(grid: Grid) -> tuple[int, int, int, bool] | None:
    """How many labels there are, the row and column of "Name", and whether the labels run across."""
    found = [
        (_labels(cells), y, x, across)
        for y, row in enumerate(grid[:40])
        for x, cell in enumerate(row[:200])
        if field_named(cell[:40]) == "name"
        for across, cells in ((True, row[:400]), (False, [other[x] for other in grid[:400] if x < len(other)]))
    ]
    return max((corner for corner in found if corner[0] >= 3), key=lambda corner: corner[0], default=None)


def _delimiter(text: str) -> str | None:
    start = text[:400_000]
    corners = {delimiter: _corner(_cells(start, delimiter, 400)) for delimiter in ",;\t|"}
    return max((d for d in corners if corners[d]), key=lambda d: (corners[d] or (0,))[0], default=None)


def recognizes(text: str) -> bool:
    return _delimiter(text) is not None


def _list_cell(block: Block, field: str, value: str, one_item: bool) -> None:
    if field == "skills":
        block.skill_list(value)
        return
    for item in map(plain, [value] if one_item else as_list(value)):
        if field == "weapons":
            block.written_weapon(item)
        elif field == "gear":
            block.equipment(item)
        else:
            block.listed(field, item)


def _adversary(labels: list[str], unread: dict[str, None], entry: Json) -> Block:
    """A cell with no label carries on the list that the label above it began."""
    block, section = Block(entry["name"]), ""
    if block.name.lower().rstrip(":") in ("total", "totals", "sum", "average", "mean"):
        raise Refusal("It looks like a line of totals.")
    others: dict[str, str] = {}
    for label, value in zip_longest(labels, entry["cells"], fillvalue=""):
        field = field_named(label) if label else None
        if field:
            section = field if field in (*_LISTS, "ignored") else ""
        if blank(value) and not (field == "critical" and value):
            continue
        if field in _LISTS or (not label and section in _LISTS):
            _list_cell(block, section, value, one_item=not label and "\n" not in value)
        elif field in edit.NUMBERS:
            block.set(field, value)
        elif field:
            others[field] = value
        elif label and (section == "skills" or stats.standard_stat(stats.skill_name(label))):
            block.skill(label, value)
        elif label:
            unread[one_line(label)[:40]] = None
        elif section != "ignored":
            block.doubt("notes", f'the cell "{value[:30]}" has no label, and is not read')
    block.kind(others.get("kind"))
    block.defense(others.get("defense") or [others.get("melee defense"), others.get("ranged defense")])
    block.values["description"] = plain(others.get("description"))
    if weapon := {key: others[key] for key in _WEAPON if key in others}:
        named = block.weapons.pop().name if block.weapons and block.weapons[-1].damage is None else "Weapon"
        block.weapon({"name": named, **weapon})
    return block


def read(text: str, findings: Findings) -> None:
    if len(re.findall("[,;\t|\n]", text)) > _MOST_CELLS:
        raise Refusal(f"it has more than {_MOST_CELLS:,} cells.")
    grid = _cells(text, _delimiter(text) or ",")
    _, y, x, across = _corner(grid) or (0, 0, 0, True)
    if not across:
        # A title above the first label is not part of the table.
        top = next(at for at, row in enumerate(grid) if x < len(row) and field_named(row[x]))
        rows = [row for row in grid[top:] if any(row)]
        if len(rows) * max(map(len, rows)) > _MOST_CELLS:
            raise Refusal(f"it has more than {_MOST_CELLS:,} cells.")
        x, y = rows.index(grid[y]), x
        grid = [list(column) for column in zip_longest(*rows, fillvalue="")]
    labels = grid[y][: limits.NUMBER]
    fields = [field_named(label) for label in labels]
    if twice := next((f for f in fields if f in (*edit.NUMBERS, "kind") and fields.count(f) > 1), None):
        raise Refusal(f"it has two {'columns' if across else 'rows'} for {twice}. Remove or rename one.")
    entries = [
        {"name": "".join(row[x : x + 1]), "cells": row}
        for row in (grid[y + 1 :] if across else grid)
        if any(row) and row != grid[y]
    ]
    unread: dict[str, None] = {}
    read_each(findings, entries, partial(_adversary, labels, unread))
    if unread:
        findings.warnings.append(f"Not read, as the label is unknown: {listed(unread, 'and')}.")
