"""Asking the GM about what two fights, or a fight and the party's page, did not agree on."""

from collections.abc import Callable
from functools import partial

from rules.core.game import Game
from tracker.store.party_history import Question
from tracker.ui.kit.lines import Span
from tracker.ui.kit.prompt import Menu, MenuItem
from tracker.ui.shell import Shell


def ask(shell: Shell, game: Game, campaign: str, question: Question, then: Callable[[], object]) -> None:
    def answer(stored: str) -> None:
        shell.store.parties.answer(game, campaign, question, stored)
        then()

    choices = [
        MenuItem(str(number), words, partial(answer, stored), "(for now)" if number == 1 else "")
        for number, (stored, words) in enumerate(question.answers.items(), 1)
    ]
    shell.show(Menu("Which is right?", choices, [[Span(question.text)], []]), "small")


def ask_all(shell: Shell, game: Game, campaign: str) -> None:
    """One after another. Esc leaves the rest for the party's page."""
    for question in shell.store.parties.questions(game, campaign)[:1]:
        ask(shell, game, campaign, question, partial(ask_all, shell, game, campaign))
