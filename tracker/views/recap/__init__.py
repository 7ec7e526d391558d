"""Recaps of a fight. In each format, users' text stays text."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict

from msgspec import to_builtins

from tracker.fight.encounter import Encounter
from tracker.fight.published import published
from tracker.views.recap import figures, summary
from tracker.views.recap.page import page, session_page

_COLUMNS = ("step", "round", "who", "what", "pool", "result", "summary", "typed", "score", "expected")


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|#~&$!@]|:(?=//)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]*)([-+=.)])(?=\s|$|[-=])", r"\1\\\2", text)


def _sections(sections: list[summary.Section]) -> list[str]:
    lines = []
    for title, items in sections:
        lines += [f"## {_escaped(title)}", "", *(f"- {_escaped(item)}" for item in items), ""]
    return lines


def markdown(encounter: Encounter) -> str:
    headings, rows = figures.rows(encounter)
    lines = [f"# {_escaped(encounter.name)}", "", _escaped(figures.subtitle(encounter)), ""]
    lines += [*_sections(summary.of_fight(encounter)), "## In figures", ""]
    lines += [f"| {' | '.join(headings)} |", "|---" * len(headings) + "|"]
    lines += [f"| {' | '.join(map(_escaped, row))} |" for row in rows]
    if headings == figures.HEADINGS:
        lines += ["", figures.LUCK]
    for round_, facts in figures.story(encounter).items():
        lines += ["", f"## {figures.round_title(round_)}", ""]
        lines += [f"- {_escaped(fact.sentence())}" for _, fact in facts]
    return "\n".join(lines) + "\n"


def session_markdown(title: str, encounters: Sequence[Encounter], notes: Sequence[str] = ()) -> str:
    lead = [f"# {_escaped(title)}", "", *_sections(summary.of_session(encounters, notes))]
    return "\n".join([*lead, *map(markdown, encounters)])


def session_title(campaign: str, number: int) -> str:
    return f"{campaign}, session {number}" if campaign else f"Session {number}"


def _cell(value: object) -> object:
    """A spreadsheet runs text that begins with one of these as a formula, unless a quote comes first."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value


def rolls_csv(encounter: Encounter) -> str:
    out = io.StringIO()
    # Without a byte order mark, Excel reads the file in the system's own code page.
    out.write("\ufeff")
    # Text is always quoted, so that a semicolon in a name starts no new cell where that is the separator.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows([_cell(roll[column]) for column in _COLUMNS] for roll in figures.rolls(encounter))
    return out.getvalue()


def as_json(encounter: Encounter) -> str:
    tallies = {
        t.name: asdict(t) | {"expected": round(t.expected, 4), "luck": t.luck} for t in figures.tallies(encounter)
    }
    log = [
        {"step": number, "text": fact.sentence(), "entry": to_builtins(published(fact))}
        for number, fact in encounter.log()
    ]
    series = {
        name: {r: taken for r, (taken, _) in rounds.items()} for name, rounds in figures.by_round(encounter).items()
    }
    recap = {"tallies": tallies, "damage_by_round": series, "rolls": figures.rolls(encounter), "log": log}
    lead = {"summary": dict(summary.of_fight(encounter))}
    return json.dumps(encounter.report() | lead | recap, indent=2) + "\n"


FORMATS: dict[str, Callable[[Encounter], str]] = {"md": markdown, "html": page, "csv": rolls_csv, "json": as_json}
# These are the players' version, unless the GM asks for their own. The others are the GM's data.
HANDED_OUT = ("html", "md")

SESSION_FORMATS: dict[str, Callable[[str, Sequence[Encounter], Sequence[str]], str]] = {
    "md": session_markdown,
    "html": session_page,
}
