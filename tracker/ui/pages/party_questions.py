"""What the GM is asked about a party: a rest, XP and the like, and changes to it that did not agree."""

from collections.abc import Callable
from functools import partial

from rules.core.game import Game
from rules.core.words import quote
from tracker.between_fights import party_as_a_fight, play_on_the_party
from tracker.data_folder import StoreLookup
from tracker.fight.language import parse
from tracker.store.party_history import Question
from tracker.ui.game_ui import PartyLine, game_ui_of
from tracker.ui.kit.lines import Line, Span, paragraph
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.kit.reader import Reader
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


Undo = Callable[[], None]
# More facts than this do not fit in a message.
_FEW = 2


def wanted(shell: Shell, game: Game, campaign: str) -> list[PartyLine]:
    state = party_as_a_fight(shell.store, game, campaign)
    return [each for each in game_ui_of(game).between_fights if each.is_wanted(state)]


def do(shell: Shell, game: Game, campaign: str, line: str) -> Undo:
    state = party_as_a_fight(shell.store, game, campaign)
    command = parse(line, game, state, StoreLookup(shell.store, game))
    facts, undo = play_on_the_party(shell.store, game, state, command, shell.seed)
    said = [fact.sentence() for fact in facts]

    def lines(width: int) -> list[Line]:
        return [line for text in said for line in paragraph(text, width, "", 2)]

    if len(said) > _FEW:
        shell.show(Reader(said[0], lines))
    else:
        shell.say(". ".join(said) + ".", "good")
    return undo


def ask_for(
    shell: Shell, game: Game, campaign: str, what: PartyLine, member: str, done: Callable[[Undo], object]
) -> None:
    def finish(line: str, option: str = "", text: str = "") -> None:
        done(do(shell, game, campaign, f"{line} {option}={quote(text)}" if text else line))

    def answer(text: str) -> None:
        if what.then:
            shell.show(
                Ask(f"{title}: {text}", what.then[1], partial(finish, what.line(member, text), what.then[0])), "small"
            )
        else:
            finish(what.line(member, text))

    title = f"{member}: {what.label}" if what.is_for_a_member else f"The party: {what.label}"
    shell.show(Ask(title, what.hint(party_as_a_fight(shell.store, game, campaign)), answer, what.usual_answer), "small")
