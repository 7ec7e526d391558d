"""Our own TOML format for stat blocks: the options of `add`, under `[[genesys]]` or `[[specops]]`."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from rules.core.game import Game, Json
from rules.core.names import valid_name
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.games import GAMES, game_named
from tracker.store.library import STARTER, Entry


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    return "".join(f"{item} | " for item in value) if isinstance(value, list) else str(value)


def combatant_from(game: Game, table: object) -> Fighter:
    options = (
        {str(key).strip().lower(): _as_text(value) for key, value in table.items()} if isinstance(table, dict) else {}
    )
    options.pop("source", None)
    if "name" not in options:
        raise Refusal("It has no name.")
    return game.created(valid_name(options.pop("name")), options)


def _table(entry: Entry) -> Json:
    table: Json = {"name": entry.name, "source": entry.source}
    for key, text in game_named(entry.ruleset).sheet(entry.combatant()).items():
        if text.isascii() and text.isdigit():
            table[key] = int(text)
        elif text:
            table[key] = text
    return table


def written(entries: Iterable[Entry]) -> str:
    import tomli_w

    tables = (f"[[{entry.ruleset}]]\n{tomli_w.dumps(_table(entry), multiline_strings=True)}" for entry in entries)
    return "\n".join(tables)


def _starter() -> Iterator[Entry]:
    for key in GAMES:
        file = files("saves") / f"{key}-library.toml"
        for table in tomllib.loads(file.read_text("utf-8"))[key] if file.is_file() else ():
            yield Entry.of(key, STARTER, combatant_from(game_named(key), table))


@cache
def starter() -> tuple[Entry, ...]:
    return tuple(_starter())
