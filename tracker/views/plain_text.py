"""Fights as plain text, for the command line and the home screen."""

from collections.abc import Sequence
from datetime import datetime

from rich.cells import cell_len, set_cell_size

from rules.core.game import Game, Json
from rules.core.state import Fight, Fighter
from tracker.fight.encounter import Encounter
from tracker.games import game_named
from tracker.store.fights import Listing


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)


def progress(round_: int, outcome: str) -> str:
    if not round_:
        return outcome or "preparing"
    return f"{outcome} in round {round_}" if outcome else f"round {round_}"


def log(encounter: Encounter) -> str:
    return "\n".join(f"{number:4}  {fact.sentence()}" for number, fact in encounter.log())


def _standing_row(game: Game, state: Fight, combatant: Fighter) -> tuple[str, ...]:
    marks = game.describe(state, combatant)["conditions"]
    if combatant.state != "up":
        marks = [combatant.state, *marks]
    taken, most = game.hurt(combatant)
    sign = "▶" if combatant.name == state.active else " "
    return sign, combatant.name, game.kind(combatant), f"{game.track} {taken}/{most}", ", ".join(marks)


def standing(encounter: Encounter) -> str:
    game, state = encounter.game, encounter.state
    rows = [_standing_row(game, state, combatant) for combatant in state.combatants.values()]
    title = (
        f"{encounter.name} · {game.title_of(state)} · {progress(state.round, state.outcome)} · step {encounter.step}"
    )
    return "\n".join([title, table(rows)]).rstrip()


def local_time(stored: str) -> str:
    try:
        return f"{datetime.fromisoformat(stored).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return ""


def listing_row(fight: Listing) -> tuple[str, str, str, str, str]:
    header = fight.header
    if header is None:
        return fight.name, "", "", "", fight.problem.why if fight.problem else ""
    when, game = local_time(header.updated), header.setting or game_named(header.ruleset).title
    return fight.name, header.campaign, game, when, progress(header.round, header.outcome)


def listings(fights: list[Listing]) -> str:
    return table(list(map(listing_row, fights))) or "No saved fights yet. `roundkeeper demo` plays an example."


def listing_json(fight: Listing) -> Json:
    header = fight.header
    known = {"name": fight.name, "path": str(fight.path)}
    if header is None:
        return known | {"problem": str(fight.problem)}
    about = {key: getattr(header, key) for key in ("ruleset", "campaign", "updated", "round")}
    return known | about | {"step": header.steps, "outcome": header.outcome or None}
