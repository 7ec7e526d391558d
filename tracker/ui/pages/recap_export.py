"""Exporting a recap from the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.core.words import quote
from tracker.fight.encounter import Encounter
from tracker.ui.kit.lines import Line, Span, paragraph
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.kit.reader import Reader
from tracker.ui.pages.files import write_file
from tracker.ui.shell import Shell
from tracker.views.players import projection

_FORMATS = {"html": "web page", "md": "Markdown", "csv": "rolls as CSV", "json": "JSON"}


def _write(shell: Shell, encounter: Encounter, form: str, for_players: bool) -> None:
    from tracker.views.recap import FORMATS

    seen = projection(encounter) if for_players else encounter
    write_file(
        shell,
        f"Export {encounter.name}",
        encounter.name + ("" if for_players else " gm"),
        form,
        partial(FORMATS[form], seen),
    )


def write_replay(shell: Shell, title: str, fights: Sequence[Encounter], for_players: bool) -> None:
    from tracker.phones.replays import replay_page

    seen = [projection(fight) for fight in fights] if for_players else fights
    stem = f"{title} replay" + ("" if for_players else " gm")
    write_file(shell, f"Export {title}", stem, "html", partial(replay_page, title, seen))


def section_lines(sections: Sequence[tuple[str, list[str]]], width: int) -> list[Line]:
    lines: list[Line] = []
    for title, items in sections:
        lines += [[Span(title, "bold")], *(line for item in items for line in paragraph(f"  {item}", width, indent=4))]
    return lines


def _read(shell: Shell, encounter: Encounter) -> None:
    from tracker.views.recap import summary

    shell.show(Reader(encounter.name, partial(section_lines, summary.of_fight(encounter))))


def _own_paragraph(shell: Shell, encounter: Encounter, do: Callable[[str], object]) -> None:
    def answer(text: str) -> None:
        do(f"recap {quote(text)}")
        ask.close()
        export(shell, encounter, do)

    ask = Ask("Your own paragraph", "The recap begins with it, so players read it.", answer, encounter.state.recap)
    ask.box.replace = False
    shell.show(ask, "small")


def export(shell: Shell, encounter: Encounter, do: Callable[[str], object] | None = None) -> None:
    """`do` plays a line, if the fight is open."""
    from tracker.views.recap import HANDED_OUT

    write = partial(_write, shell, encounter)
    choices = [MenuItem(form[0], _FORMATS[form], partial(write, form, True), "for the players") for form in HANDED_OUT]
    replay = partial(write_replay, shell, encounter.name, [encounter])
    choices.append(MenuItem("r", "replay", partial(replay, True), "for the players"))
    choices.append(MenuItem("R", "replay", partial(replay, False), "for you alone"))
    for form, label in _FORMATS.items():
        key = form[0].upper() if form in HANDED_OUT else form[0]
        choices.append(MenuItem(key, label, partial(write, form, False), "for you alone"))
    choices.append(MenuItem("v", "read it here", partial(_read, shell, encounter)))
    if do:
        choices.append(MenuItem("p", "your own paragraph", partial(_own_paragraph, shell, encounter, do)))
    menu = Menu(f"Export {encounter.name}", choices)
    shell.show(menu, "small")
