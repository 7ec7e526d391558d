"""The GM's own page: what to read aloud, objectives, treasure, reminders and reinforcements."""

import re
from functools import partial

from rules.core import briefing
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.roster import Reveal
from rules.core.state import Fight, Reminder
from rules.core.words import quote
from tracker.ui.controller import Controller
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, joined, key_hint, paragraph
from tracker.ui.kit.menu import MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.kit.reader import Reader
from tracker.ui.pages.editor import options

_REMINDERS_HINT = "Each with its round, and | between them: 2 the bridge burns | 4 the guards arrive"


def _paragraphs(text: str) -> list[str]:
    return [part.strip() for part in text.split("|") if part.strip()]


def _lines(state: Fight, width: int) -> list[Line]:
    sections = {title: _paragraphs(getattr(state.briefing, part)) for part, title in briefing.PARTS.items()}
    sections["Reminders"] = [f"Round {each.round}: {each.text}" for each in state.briefing.reminders]
    waiting = sorted((who for who in state.combatants.values() if who.waiting), key=lambda who: who.due)
    sections["Reinforcements"] = [f"Round {who.due}: {who.name}" if who.due else who.name for who in waiting]
    lines: list[Line] = []
    for title, texts in sections.items():
        if texts:
            lines += [[Span(title, "bold")], *(line for text in texts for line in paragraph(text, width)), []]
    return lines


def _read_reminders(text: str) -> list[Reminder]:
    reminders = []
    for part in _paragraphs(text):
        found = re.fullmatch(r"(?i)(?:r|round )?([0-9]{1,3})[:.]? +(.+)", part)
        if found is None:
            raise Refusal(f'"{part[:30]}" has no round. Begin it with one, as in: 2 the bridge burns.')
        reminders.append(Reminder(int(found[1]), found[2]))
    return reminders


def _write(controller: Controller) -> None:
    page = controller.state.briefing

    def submit(values: dict[str, str]) -> None:
        reminders = _read_reminders(values.pop("reminders"))
        changed = {part: text for part, text in values.items() if text != getattr(page, part)}
        lines = [f"page {options(changed)}"] if changed else []
        for number in sorted({each.round for each in set(reminders) ^ set(page.reminders)}):
            lines += [f"remind {number}"] if any(each.round == number for each in page.reminders) else []
            lines += [f"remind {number} {quote(each.text)}" for each in reminders if each.round == number]
        if refusal := next(filter(None, map(controller.encounter.why_not, lines)), None):
            raise refusal
        controller.do_together(lines)

    hint = "Only you see it. | begins a new paragraph."
    fields = [Field(part, title, getattr(page, part), hint, wide=True) for part, title in briefing.PARTS.items()]
    written = " | ".join(f"{each.round} {each.text}" for each in page.reminders)
    fields.append(Field("reminders", "Reminders", written, _REMINDERS_HINT, wide=True))
    controller.show(Form("Your page", fields, submit))


def show(controller: Controller) -> None:
    if _lines(controller.state, 80):
        edit = MenuItem("e", "edit", partial(_write, controller))
        controller.show(Reader("Your page", partial(_lines, controller.state), [edit]))
    else:
        _write(controller)


def expect(controller: Controller) -> None:
    def answer(text: str) -> None:
        controller.enter_for_chosen("hide", f"waiting round={quote(text)}" if text else "waiting")

    hint = "They are offered in that round. With none, they wait until you reveal them."
    controller.ask(Ask(f"{listed(controller.chosen, 'and')}: due in which round?", hint, answer))


def bring_in(controller: Controller) -> None:
    due = briefing.reinforcements_due(controller.state)
    if not due:
        raise Refusal(f"No reinforcement is due. {controller.key('more')} w gives the selected card a round.")
    controller.do(Reveal(tuple(due)))


def notice(controller: Controller) -> Line:
    """For the strip, all through the round."""
    due = briefing.reinforcements_due(controller.state)
    offer = key_hint(controller.key("reinforce"), f"brings in {listed(due, 'and', 3)}") if due else []
    state = controller.state
    is_opening = state.briefing.aloud and state.round == 1 and not state.acted
    aloud = key_hint(controller.key("page"), "has your text to read aloud") if is_opening else []
    return joined(
        [aloud, offer, *([Span(text, "italic effect")] for text in briefing.reminders_now(controller.state))], " · "
    )
