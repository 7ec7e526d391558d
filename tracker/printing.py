"""Fights as plain text, for the command line and the home screen."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from rich.cells import cell_len, set_cell_size

from rules.events import sentence
from tracker.encounter import Encounter, described
from tracker.games import game_named
from tracker.store.fights import Listing


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)


def progress(round_: int, outcome: str) -> str:
    return (
        f"{outcome} in round {round_}"
        if outcome and round_
        else outcome or (f"round {round_}" if round_ else "preparing")
    )


def log(encounter: Encounter) -> str:
    return "\n".join(f"{number:4}  {sentence(entry)}" for number, entry in encounter.log())


def standing(encounter: Encounter) -> str:
    game, state = encounter.game, encounter.state
    rows = [
        (
            "▶" * (name == state.active) or " ",
            name,
            game.kind(combatant),
            "{} {}/{}".format(game.track, *game.hurt(combatant)),
            ", ".join([combatant.state] * (combatant.state != "up") + described(game, combatant)["conditions"]),
        )
        for name, combatant in state.combatants.items()
    ]
    title = f"{encounter.name} · {game.title} · {progress(state.round, state.outcome)} · step {encounter.step}"
    return "\n".join([title, table(rows)]).rstrip()


def listing_row(fight: Listing) -> tuple[str, str, str, str, str]:
    header = fight.header
    if header is None:
        return fight.name, "", "", "", fight.problem.why if fight.problem else ""
    try:
        when = f"{datetime.fromisoformat(header.updated).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        when = ""
    return fight.name, header.campaign, game_named(header.ruleset).title, when, progress(header.round, header.outcome)


def listings(fights: list[Listing]) -> str:
    return table(list(map(listing_row, fights))) or "No saved fights yet. `roundkeeper demo` plays an example."


def listing_json(fight: Listing) -> dict[str, Any]:
    header = fight.header
    known = {"name": fight.name, "path": str(fight.path)}
    if header is None:
        return known | {"problem": str(fight.problem)}
    about = {key: getattr(header, key) for key in ("ruleset", "campaign", "updated", "round")}
    return known | about | {"step": header.steps, "outcome": header.outcome or None}
