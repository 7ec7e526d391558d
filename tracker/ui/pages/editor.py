"""The form for a stat block, wherever one is made or changed."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.core.game import Game
from rules.core.names import listed, split_list, valid_name
from rules.core.refusal import Refusal
from rules.core.state import Fight, Fighter
from rules.core.words import Lookup, quote
from tracker.data_folder import StoreLookup
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Span
from tracker.ui.shell import Shell

Doubts = list[tuple[str, str]]


def options(values: dict[str, str]) -> str:
    return " ".join(f"{key}={quote(text)}" for key, text in values.items())


def editor_fields(game: Game, combatant: Fighter, in_fight: bool = False, doubts: Doubts | None = None) -> list[Field]:
    fields = [
        Field("name", "Name", combatant.name, wide=True, spills=game_ui_of(game).row_of_numbers),
        *game_ui_of(game).fields(combatant, in_fight),
    ]
    for key, why in doubts or ():
        # A doubt about one of several weapons goes to the one that it names.
        ours = [field for field in fields if field.key == key] or fields[:1]
        field = next((field for field in ours if field.value and field.value.partition(" (")[0] in why), ours[0])
        field.doubt = f"{field.doubt} {why[:1].upper()}{why[1:].rstrip('.')}.".strip()
    return fields


def read_pasted(game: Game, text: str) -> tuple[Fighter, Doubts]:
    read = game_ui_of(game).pasted
    if read is None:
        raise Refusal(f"Pasted text is not taken as keys, and {game.title} has no stat blocks to paste.")
    return read(text)


def _changed(game: Game, combatant: Fighter, values: dict[str, str]) -> dict[str, str]:
    """Only these are read again, so that a weapon which is left alone keeps its ammunition."""
    sheet = game.sheet(combatant)
    options = {key: text for key, text in values.items() if key not in ("name", "hide")}
    return {key: text for key, text in options.items() if text != sheet.get(key, "").replace("\n", " | ") or not text}


def known_names(game: Game, lookup: Lookup, *kinds: str) -> list[str]:
    """Those that the rules have a row for, and then the library's."""
    ours = [name for kind in kinds for name in game.item_kinds[kind].standard()]
    return list(dict.fromkeys([*ours, *lookup.item_names(*kinds)]))


def explain(form: Form, game: Game, state: Fight, combatant: Fighter, lookup: Lookup, equips: bool = False) -> None:
    """Have a sheet's form show its sums and doubts as it is typed, and name the field that is wrong.

    With `equips`, gear that is typed by its name will be put to use, so the sums count it.
    """
    carried = split_list(game.sheet(combatant).get("gear", ""), "|")

    def remarks(values: dict[str, str], key: str) -> list[Span]:
        try:
            now = replace(game.edited(combatant, _changed(game, combatant, values)), name=values["name"])
            now = game.joined(now, lookup, "") if key == "weapons" else now
            now = game.equipped(game, combatant, now, lookup) if equips else now
        except Refusal:
            return []
        new_gear = (
            [each for each in split_list(game.sheet(now).get("gear", ""), "|") if each not in carried]
            if equips and key == "gear"
            else []
        )
        unknown = [Span(f"Only a name, with no numbers: {listed(new_gear, 'and')}.", "warn")] if new_gear else []
        return [*game_ui_of(game).remarks(state, now, key), *unknown]

    def blame(values: dict[str, str]) -> str:
        try:
            valid_name(values["name"])
        except Refusal:
            return "name"
        kind = {"kind": values["kind"]}
        for key, text in (kind | _changed(game, combatant, values)).items():
            try:
                game.edited(combatant, kind | {key: text})
            except Refusal:
                return key
        return ""

    form.remarks, form.blame, form.known = remarks, blame, partial(known_names, game, lookup)


def keep_drafts(form: Form, shell: Shell, game: Game) -> None:
    """Esc keeps what was typed, and the list from which the sheet was opened offers it again."""
    submit, opened_as = form.submit, form.values()["name"]

    def abandoned(values: dict[str, str]) -> None:
        shell.memory.keep_draft(game.key, opened_as, None)
        shell.memory.keep_draft(game.key, values["name"], values)
        shell.say(f"{values['name']} is kept as a draft, at the top of this list.", "good")

    def done(values: dict[str, str]) -> None:
        name = values["name"]
        submit(values)
        for draft in (opened_as, name):
            shell.memory.keep_draft(game.key, draft, None)

    form.abandoned, form.submit = abandoned, done


def editor(
    shell: Shell,
    game: Game,
    title: str,
    combatant: Fighter,
    keep: Callable[[Fighter], object],
    current: bool = False,
    doubts: Doubts | None = None,
    equips: bool = False,
) -> Form:
    """For a stat block outside a fight."""

    def submit(values: dict[str, str]) -> None:
        name = valid_name(values.pop("name"))
        changed = {key: text for key, text in values.items() if text != before[key] or not text}
        edited = replace(game.joined(game.edited(combatant, changed), lookup, ""), name=name)
        keep(game.equipped(game, combatant, edited, lookup) if equips else edited)

    lookup = StoreLookup(shell.store, game)
    form = Form(title, editor_fields(game, combatant, current, doubts), submit, skip_name=current)
    before = form.values()
    explain(form, game, game.state(), combatant, lookup, equips)
    return form


def new_sheet(
    shell: Shell,
    game: Game,
    title: str,
    combatant: Fighter,
    keep: Callable[[Fighter], object],
    doubts: Doubts | None,
    equips: bool = False,
) -> Form:
    form = editor(shell, game, title, combatant, keep, doubts=doubts, equips=equips)
    keep_drafts(form, shell, game)
    return form
