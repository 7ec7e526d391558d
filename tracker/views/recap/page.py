"""The recap as one HTML page, with no script and nothing to fetch."""

from collections.abc import Sequence
from html import escape

from rules.core.facts import Fact, Rolled
from tracker.fight.encounter import Encounter
from tracker.views.recap import figures, summary

_STYLE = """
:root { color-scheme: light dark; --faint: #8884; --muted: #888; --party: #2b7bba; --foe: #d1603d; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
body { overflow-wrap: anywhere; }
h1 { margin-bottom: 0; } h1 + p, small, .note { color: var(--muted); }
.table { overflow-x: auto; } table { border-collapse: collapse; width: 100%; overflow-wrap: normal; }
th, td { padding: .25rem .5rem; border-bottom: 1px solid var(--faint); text-align: left; }
:is(th, td):nth-child(n+4) { text-align: right; font-variant-numeric: tabular-nums; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(12rem, 1fr)); gap: 1rem; }
figure { margin: 0; color: var(--foe); } figure.party { color: var(--party); } figcaption { font-weight: 600; }
svg text { font-size: 10px; fill: var(--muted); } svg line { stroke: var(--muted); }
p.lead { margin: .25rem 0; }
ul { list-style: none; padding: 0; } li { padding-left: 1.2rem; }
li.turn { padding: .5rem 0 0; font-weight: 600; }
li.critical, li.fall, li.death { color: var(--foe); font-weight: 600; }
"""
_WIDE, _HIGH, _LEFT, _TOP = 165, 70, 25, 8


def _chart(points: dict[int, tuple[int, int]], last_round: int) -> str:
    limit = max(points.items())[1][1]
    top = max(1, limit, *(taken for taken, _ in points.values()))

    def x(round_: int) -> float:
        return round(_LEFT + _WIDE * round_ / max(1, last_round), 1)

    def y(taken: int) -> float:
        return round(_TOP + _HIGH * (1 - taken / top), 1)

    parts = [
        f'<line x1="{x(0)}" x2="{_LEFT + _WIDE}" y1="{y(level)}" y2="{y(level)}" stroke-dasharray="{dashes}"/>'
        f'<text x="{_LEFT - 5}" y="{y(level) + 3}" text-anchor="end">{level}</text>'
        for level, dashes in ((0, "none"), (limit, "3 3"))
    ]
    ticks = range(0, last_round + 1, last_round // 10 + 1)
    parts += [f'<text x="{x(round_)}" y="{_TOP + _HIGH + 14}" text-anchor="middle">{round_}</text>' for round_ in ticks]
    path = " ".join(f"{x(round_)},{y(taken)}" for round_, (taken, _) in points.items())
    parts.append(f'<polyline points="{path}" fill="none" stroke="currentColor" stroke-width="2"/>')
    parts += [
        f'<circle cx="{x(round_)}" cy="{y(taken)}" r="2.5" fill="currentColor">'
        f"<title>Round {round_}: {taken}</title></circle>"
        for round_, (taken, _) in points.items()
    ]
    return f'<svg viewBox="0 0 200 98" role="img" aria-label="Damage by round">{"".join(parts)}</svg>'


def _item(fact: Fact) -> str:
    more = " · ".join(filter(None, [fact.pool if isinstance(fact, Rolled) else "", fact.detail()]))
    return f'<li class="{fact.tone()}">{escape(fact.words())} <small>{escape(more)}</small></li>'


def _sections(sections: list[summary.Section]) -> str:
    return "".join(
        f"<h2>{escape(title)}</h2>" + "".join(f'<p class="lead">{escape(line)}</p>' for line in lines)
        for title, lines in sections
    )


def _document(title: str, body: str) -> str:
    head = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{escape(title)}</title><style>{_STYLE}</style>",
    ]
    return "\n".join([*head, body, "</html>\n"])


def page(encounter: Encounter) -> str:
    return _document(encounter.name, _fight(encounter))


def session_page(title: str, encounters: Sequence[Encounter], notes: Sequence[str] = ()) -> str:
    lead = f"<h1>{escape(title)}</h1>{_sections(summary.of_session(encounters, notes))}"
    return _document(title, "\n".join([lead, *map(_fight, encounters)]))


def _fight(encounter: Encounter) -> str:
    headings, rows = figures.rows(encounter)
    party = {tally.name for tally in figures.tallies(encounter) if tally.side == encounter.game.party}
    parts = [
        f"<h1>{escape(encounter.name)}</h1><p>{escape(figures.subtitle(encounter))}</p>",
        _sections(summary.of_fight(encounter)),
        "<h2>In figures</h2>",
        f'<div class="table"><table><tr>{"".join(f"<th>{heading}</th>" for heading in headings)}</tr>',
        *(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows),
        "</table></div>",
        f'<p class="note">{figures.LUCK}</p>' if headings == figures.HEADINGS else "",
        f"<h2>{encounter.game.track.capitalize()} by round</h2>",
        '<p class="note">The dashed line is the most that each can take and stay up.</p><div class="charts">',
        *(
            f'<figure class="{"party" if name in party else ""}"><figcaption>{escape(name)}</figcaption>'
            f"{_chart(points, encounter.state.round)}</figure>"
            for name, points in figures.by_round(encounter).items()
        ),
        "</div>",
    ]
    for round_, facts in figures.story(encounter).items():
        parts += [f"<h2>{figures.round_title(round_)}</h2><ul>", *(_item(fact) for _, fact in facts), "</ul>"]
    return "\n".join(parts)
