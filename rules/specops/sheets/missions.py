"""Maps on the library's shelf, with their enemies placed."""

from itertools import groupby

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.items import Item
from rules.core.names import one_line, split_list, valid_name, yes_or_no
from rules.core.refusal import Refusal
from rules.core.roster import Add, name_for_another
from rules.core.words import Token, quote, tokens
from rules.specops.field import grid
from rules.specops.field.grid import Rows
from rules.specops.field.paths import require_room
from rules.specops.model import UNAWARE, Draft, Effect, Soldier, State
from rules.specops.sheets import edit
from rules.specops.turn.terrain import SetMap

OPTIONS = {
    "rows": "The map, with / between its rows.",
    "enemies": "Each as an `add` line would have it, with ; between them: heavy Gunner at=F2 unaware=yes",
    "entry": "The tiles on which the squad comes in, as in A1, A2.",
    "fog": "true, to play it under fog.",
}


def _written(who: Soldier) -> str:
    plain = edit.sheet(Soldier(name=who.name, side="enemy", kind=who.kind))
    options = {key: one_line(text) for key, text in edit.sheet(who).items() if text != plain[key]}
    if who.effect(UNAWARE):
        options["unaware"] = "yes"
    if who.hidden:
        options["hide"] = "waiting" if who.waiting else "yes"
    return " ".join([who.kind, quote(who.name), *(f"{key}={quote(text)}" for key, text in options.items())])


def item_of(state: State, name: str) -> Item:
    if not state.map:
        raise Refusal("This fight has no map to keep.")
    everyone = state.combatants.values()
    options = {
        "rows": "/".join(state.map),
        "enemies": " ; ".join(_written(who) for who in everyone if who.side != "squad" and who.state == "up"),
        "entry": ", ".join([who.at for who in everyone if who.side == "squad" and who.at] or state.entry),
        "fog": "true" if state.house.fog else "",
    }
    return Item(kind="map", name=name, options={key: text for key, text in options.items() if text})


def _enemy(written: list[Token]) -> Soldier:
    names = [token.text for token in written if token.key is None]
    options = {token.key: token.text for token in written if token.key}
    if len(names) < 2:
        raise Refusal("Each enemy begins with a class and a name, as in heavy Gunner at=F2.")
    hide, is_unaware = options.pop("hide", ""), yes_or_no(options.pop("unaware", "no"), "unaware")
    enemy = edit.created(valid_name(" ".join(names[1:])), {"kind": names[0], "side": "enemy"} | options)
    return replace(
        enemy, hidden=bool(hide), waiting=hide == "waiting", effects=(Effect(UNAWARE),) if is_unaware else ()
    )


class LoadMission(Command, frozen=True):
    rows: Rows
    enemies: tuple[Soldier, ...]
    entry: tuple[str, ...]
    fog: bool

    def resolve(self, draft: Draft) -> None:
        """Whoever is here already is taken off the old map."""
        for name in draft.combatants:
            draft.change(name, at="")
        SetMap(self.rows).resolve(draft)
        house = replace(draft.state.house, fog=True) if self.fog else draft.state.house
        draft.set(entry=self.entry, house=house, known=(), last_seen={}, blown=(), wear={})
        here = list(draft.combatants)
        for enemy in self.enemies:
            Add((replace(enemy, name=name_for_another(draft.state, enemy.name)),)).resolve(draft)
        for name in here:
            draft.happen("arrives", name)


def mission_from(item: Item) -> LoadMission:
    rows = grid.read_map(item.options.get("rows", "").replace("/", "\n"))
    parts = groupby(tokens(item.options.get("enemies", "")), lambda token: token.text == ";" and not token.quoted)
    enemies = tuple(_enemy(list(written)) for is_a_break, written in parts if not is_a_break)
    entry = tuple(grid.name_of(grid.on_map(rows, tile)) for tile in split_list(item.options.get("entry", "")))
    for at, enemy in enumerate(enemies):
        if enemy.at:
            before = State(map=rows, combatants={str(n): other for n, other in enumerate(enemies[:at])})
            require_room(before, "", enemy.at)
    return LoadMission(rows, enemies, entry, yes_or_no(item.options.get("fog") or "false", "fog"))
