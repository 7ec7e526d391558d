"""Our own TOML format for stat blocks: the options of `add`, under `[[genesys]]` or `[[specops]]`."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files

from msgspec import Struct, ValidationError, convert, to_builtins
from msgspec.structs import asdict

from rules.core.game import Game, Json
from rules.core.items import Item
from rules.core.names import no_such_field, one_line, safe_text, valid_name
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from tracker.games import GAMES, game_named
from tracker.store.entries import STARTER, Entry, Shelved
from tracker.store.storage import cleaned


def _as_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    return "".join(f"{item} | " for item in value) if isinstance(value, list) else str(value)


def _with_now(game: Game, combatant: Fighter, now: Json) -> Fighter:
    """An item of a list, such as a weapon, adds to the one of its name that the sheet has."""
    stored = to_builtins(combatant)
    for field, value in now.items():
        if stored.get(field) and isinstance(value, list) and all(isinstance(item, dict) for item in value):
            more = {item.get("name"): item for item in value}
            value = [item | more.get(item["name"], {}) if isinstance(item, dict) else item for item in stored[field]]
        stored[field] = value
    try:
        return convert(stored, game.combatant)
    except ValidationError as error:
        raise Refusal(f"Its `now` cannot be read: {error}.") from None


def combatant_from(game: Game, table: object) -> Fighter:
    fields = {str(key).strip().lower(): value for key, value in table.items()} if isinstance(table, dict) else {}
    fields.pop("source", None)
    fields.pop("imported", None)
    now = fields.pop("now", {})
    if "name" not in fields:
        raise Refusal("It has no name.")
    if not isinstance(now, dict):
        raise Refusal("Its `now` must be a table.")
    options = {key: _as_text(value) for key, value in fields.items()}
    combatant = game.created(valid_name(options.pop("name")), options)
    if not now:
        return combatant
    # The options state totals, which armor and attachments under `now` are a part of.
    whole = _with_now(game, combatant, cleaned(now))
    stated, found = game.sheet(combatant), game.sheet(whole)
    return game.edited(whole, {key: stated[key] for key in options if stated.get(key) != found.get(key)})


def as_imported(game: Game, table: Json) -> Fighter | None:
    """For an entry with the GM's edits: the stat block that they were made to."""
    return combatant_from(game, table["imported"]) if isinstance(table.get("imported"), dict) else None


def _differing(whole: Struct, part: Struct) -> Json:
    return {key: value for key, value in asdict(whole).items() if value != getattr(part, key) and value is not None}


def _beyond_the_sheet(whole: Fighter, sheet: Fighter) -> Json:
    """Wounds, injuries, a weapon's notes, and whatever else the sheet's options do not say."""
    now = _differing(whole, sheet)
    for field, items in now.items():
        written = getattr(sheet, field)
        if isinstance(written, tuple) and written and hasattr(written[0], "name"):
            pairs = zip(items, written, strict=False)
            now[field] = [{"name": item.name} | _differing(item, other) for item, other in pairs if item != other]
    return to_builtins(now)  # type: ignore[no-any-return]


def _table(game: Game, combatant: Fighter) -> Json:
    table: Json = {"name": combatant.name}
    sheet = game.sheet(combatant)
    for key, text in sheet.items():
        if text:
            table[key] = int(text) if re.fullmatch("0|[1-9][0-9]{0,8}", text) else text
    # A sheet that cannot be read back, as with a number past its limit, is exported as it stands.
    with suppress(Refusal):
        if now := _beyond_the_sheet(combatant, game.created(combatant.name, sheet)):
            table["now"] = now
    return table


def item_from(game: Game, kind: str, table: Json, source: str) -> Item:
    fields = {str(key).strip().lower(): _option(value) for key, value in table.items()}
    if "name" not in fields:
        raise Refusal("It has no name.")
    name, text = valid_name(fields.pop("name")), safe_text(fields.pop("text", "")).strip()
    source, owner = one_line(fields.pop("source", "")) or source, one_line(fields.pop("owner", ""))
    for option in fields:
        if option not in game.item_kinds[kind].options:
            raise no_such_field(option, game.item_kinds[kind].options)
    item = Item(kind=kind, name=name, source=source, text=text, options=fields, owner=owner)
    game.item_kinds[kind].read(item)
    return item


def _option(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return safe_text(", ".join(map(str, value)) if isinstance(value, list) else _as_text(value))


def items_written(ruleset: str, items: Iterable[Item]) -> str:
    import tomli_w

    tables = []
    for item in items:
        table = {"name": item.name, "source": item.source, "owner": item.owner, "text": item.text, **item.options}
        body = tomli_w.dumps({key: text for key, text in table.items() if text}, multiline_strings=True)
        tables.append(f"[[{ruleset}-{item.kind}]]\n{body}")
    return "\n".join(tables)


def written(entries: Iterable[Entry]) -> str:
    import tomli_w

    tables = []
    for entry in entries:
        # As one table under its game's name, so that `now` is written under that name too.
        game = game_named(entry.ruleset)
        table = {"name": entry.name, "source": entry.source} | _table(game, entry.combatant())
        if entry.is_edited:
            table["imported"] = _table(game, entry.imported())
        text = tomli_w.dumps({entry.ruleset: table}, multiline_strings=True)
        tables.append(text.replace(f"[{entry.ruleset}]", f"[[{entry.ruleset}]]", 1))
    return "\n".join(tables)


def _starter() -> Iterator[Entry]:
    for key in GAMES:
        file = files("saves") / f"{key}-library.toml"
        for table in tomllib.loads(file.read_text("utf-8"))[key] if file.is_file() else ():
            yield Entry.of(key, STARTER, combatant_from(game_named(key), table))


@cache
def starter() -> tuple[Entry, ...]:
    return tuple(_starter())


@cache
def starter_items() -> tuple[Shelved, ...]:
    found = []
    for key in GAMES:
        file, game = files("saves") / f"{key}-things.toml", game_named(key)
        for heading, tables in tomllib.loads(file.read_text("utf-8")).items() if file.is_file() else ():
            found += [Shelved(key, item_from(game, heading.partition("-")[2], table, STARTER)) for table in tables]
    return tuple(found)
