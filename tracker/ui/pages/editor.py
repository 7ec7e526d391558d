"""The form for a stat block, wherever one is made or changed."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.game import Game
from rules.core.names import valid_name
from rules.core.refusal import Refusal
from rules.core.state import Fighter
from rules.core.words import quote
from tracker.ui.kit.form import Field, Form
from tracker.ui.look import look_of

Doubts = list[tuple[str, str]]


def options(values: dict[str, str]) -> str:
    return " ".join(f"{key}={quote(text)}" for key, text in values.items())


def editor_fields(game: Game, combatant: Fighter, in_fight: bool = False, doubts: Doubts | None = None) -> list[Field]:
    fields = [Field("name", "Name", combatant.name, wide=True), *look_of(game).fields(combatant, in_fight)]
    for key, why in doubts or ():
        # A doubt about one of several weapons goes to the one that it names.
        ours = [field for field in fields if field.key == key] or fields[:1]
        field = next((field for field in ours if field.value and field.value.partition(" (")[0] in why), ours[0])
        field.doubt = f"{field.doubt} {why[:1].upper()}{why[1:].rstrip('.')}.".strip()
    return fields


def read_pasted(game: Game, text: str) -> tuple[Fighter, Doubts]:
    read = look_of(game).pasted
    if read is None:
        raise Refusal(f"Pasted text is not taken as keys, and {game.title} has no stat blocks to paste.")
    return read(text)


def editor(
    game: Game,
    title: str,
    combatant: Fighter,
    keep: Callable[[Fighter], object],
    current: bool = False,
    doubts: Doubts | None = None,
) -> Form:
    """For a stat block outside a fight. Only the fields that were changed are read again."""

    def submit(values: dict[str, str]) -> None:
        name = valid_name(values.pop("name"))
        keep(
            replace(
                game.edited(combatant, {k: text for k, text in values.items() if text != before[k] or not text}),
                name=name,
            )
        )

    form = Form(title, editor_fields(game, combatant, current, doubts), submit, skip_name=True)
    before = form.values()
    return form
