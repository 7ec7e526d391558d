"""The actions that every game has."""

from contextlib import suppress
from functools import partial

from rules.core.items import Item
from rules.core.names import counted, listed
from rules.core.party import out_of_date
from rules.core.refusal import Refusal
from rules.core.words import quote
from tracker.fight import branches
from tracker.ui.board import evening, roster
from tracker.ui.board.asking import line_item
from tracker.ui.board.command_line import CommandLine
from tracker.ui.board.history import History
from tracker.ui.board.suggesting import Suggesting
from tracker.ui.desk import ENDED, IN_A_TURN, PREPARING, RUNNING, Action, Desk
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, inked, joined
from tracker.ui.kit.prompt import Ask, Menu, MenuItem, Prompt
from tracker.ui.look import look_of
from tracker.ui.pages import exporting, questions
from tracker.ui.pages.editor import options
from tracker.ui.pages.forecasting import Forecasting
from tracker.ui.pages.reference import Reference, help_pages


def _undo(desk: Desk) -> None:
    before = desk.encounter.step
    last = desk.encounter.step_at(before)
    desk.do("undo")
    count = before - desk.encounter.step
    what = f"{count} steps" if last.line and count > 1 else last.line or "the amendment"
    desk.say(f"Undone: {what}. {desk.key('redo')} puts it back.", "muted")


def _house(desk: Desk) -> None:
    before = desk.game.house(desk.state)

    def submit(values: dict[str, str]) -> None:
        file = values.pop("file")
        changed = {key: text for key, text in values.items() if text != before[key]}
        if file or changed:
            desk.do(f"house {quote(file) if file else ''} {options(changed)}")

    fields = [
        Field(key, key, text, look_of(desk.game).house_hints.get(key, ""), wide=True) for key, text in before.items()
    ]
    hint = "A TOML file of house rules. The manual shows how one is written."
    desk.show(Form("House rules", [*fields, Field("file", "from a file", hint=hint, wide=True)], submit))


def _help(desk: Desk) -> None:
    pages = help_pages(desk.game, desk.screen.actions.values(), desk.screen.prompt)
    desk.show(Reference("Help", pages))


def _rules(desk: Desk) -> None:
    def look_up(text: str) -> list[Item]:
        return desk.shell.store.library.items(desk.game.key, text=text)

    desk.show(Reference("Rules", desk.game.reference(desk.state), look_up))


def _roll(desk: Desk) -> None:
    desk.ask(Ask("Roll", "Any pool, or plain dice such as d100 or 2d10+3.", lambda text: desk.do(f"roll {text}")))


def _answer_a_phone(desk: Desk, allowed: bool) -> None:
    if desk.shell.phones is None:
        raise Refusal(f"No phone has joined. {desk.key('phones')} lets them.")
    desk.shell.phones.answer(allowed)


def _carry(desk: Desk) -> None:
    desk.screen.require_ours()
    desk.encounter.carries = not desk.encounter.carries
    desk.encounter.notify()
    desk.say(f"The end of this fight {'now changes' if desk.encounter.carries else 'no longer changes'} the party.")


def _between_fights(desk: Desk) -> tuple[MenuItem, MenuItem, MenuItem]:
    shell, encounter = desk.shell, desk.encounter
    return (
        line_item(desk, "r", "a night's rest", "rest"),
        MenuItem("m", "rematch", lambda: shell.play_new(branches.rematch(encounter))),
        MenuItem("o", "export a recap", partial(exporting.export, shell, encounter)),
    )


def _carrying(desk: Desk, key: str) -> MenuItem:
    label = "leave the party unchanged" if desk.encounter.carries else "carry into the party"
    return MenuItem(key, label, partial(_carry, desk))


def _fight_menu(desk: Desk) -> None:
    # Where the strip offers the end, one key does it. A second, from habit, must open nothing.
    if desk.state.outcome:
        desk.say("The fight is over.", "muted")
        return
    if desk.state.health_hidden:
        health = line_item(desk, "h", "show enemies' health", "health shown")
    else:
        health = line_item(desk, "h", "hide enemies' health", "health hidden")
    choices = [line_item(desk, "E", "end the fight", "end"), *_between_fights(desk), health, _carrying(desk, "c")]
    desk.ask(Menu(desk.encounter.name, choices))


class _Notice(Prompt):
    def __init__(self, title: str, lines: list[Line]) -> None:
        self.title, self._lines = title, lines

    def lines(self, width: int, height: int) -> list[Line]:
        return self._lines


def _out_of_date(desk: Desk) -> list[str]:
    if desk.encounter.carries and any(combatant.party_name for combatant in desk.state.combatants.values()):
        with suppress(Refusal, OSError):
            return list(out_of_date(desk.game, desk.state, desk.encounter.shelf.party(desk.state.campaign)))
    return []


def before_the_start(desk: Desk) -> Prompt | None:
    if desk.state.round or desk.state.outcome:
        return None

    def tip(action: str, text: str) -> Line:
        return [Span(desk.key(action), "key", desk.key(action)), Span(f" {text}", "", desk.key(action))]

    tips = [
        tip("add", "adds someone: from the library, new, or pasted."),
        tip("party", "brings in the campaign's party."),
    ]
    if names := _out_of_date(desk):
        tips[1] = inked(
            tip("party", f"brings {listed(names, 'and', 3)} up to date: the party's sheets differ."), "warn"
        )
    if desk.state.combatants:
        looking = joined([tip("forecast", "says how it is likely to go."), tip("phones", "lets phones join.")])
        tips += [looking, tip("start", "starts the fight.")]
    return _Notice("Preparing", tips)


def after_the_end(desk: Desk, more: list[MenuItem]) -> Menu:
    """The strip after the end, with the game's own choices first."""
    encounter = desk.encounter
    rest, rematch, export = _between_fights(desk)
    choices = [*more, rest, export, rematch, _carrying(desk, "C")]
    if not encounter.carries:
        said = Span("This fight leaves the party as it was.", "muted")
    elif unsettled := evening.questions(desk):
        said = Span(unsettled[0].text, "warn")
        settle = partial(questions.ask_all, desk.shell, desk.game, desk.state.campaign)
        choices.insert(0, MenuItem("Q", f"settle {counted(len(unsettled), 'question')} of the party", settle))
    else:
        said = Span("The party keeps its wounds for the next fight.", "muted")
    return Menu("The fight is over", choices, [[said]])


SHARED = (
    Action("next", "n", "End the turn", lambda desk: desk.do("next"), (IN_A_TURN,)),
    Action("suggest", "A", "Suggest the turn; Enter plays it", lambda desk: desk.ask(Suggesting(desk)), (RUNNING,)),
    Action("undo", "u", "Take back the last step", _undo),
    Action("redo", "U", "Put it back, with the same dice", lambda desk: desk.do("redo")),
    Action("add", "+", "Add from the library, new, or pasted", roster.add, (PREPARING, RUNNING)),
    Action("party", "p", "Bring in the campaign's party", roster.add_party, (PREPARING,)),
    Action("edit", "e", "Correct any value on the selected card", roster.edit, (PREPARING, RUNNING)),
    Action("sheet", "v", "The selected combatant's whole stat block", roster.sheet, (RUNNING,)),
    Action("mark", " ", "Mark several for damage, a condition or a note", Desk.mark),
    Action("more", ".", "Hide, reveal, note, remove", roster.more, (PREPARING, RUNNING)),
    Action("roll", "#", "Roll any dice into the log", _roll),
    Action(
        "steps", "l", "All steps: correct, strike, fork, get back", lambda desk: desk.show(History(desk)), (RUNNING,)
    ),
    Action("forecast", "f", "How the fight is likely to go", lambda desk: desk.show(Forecasting(desk)), (PREPARING,)),
    Action(
        "replay", "R", "Replay this fight", lambda desk: desk.shell.replay(branches.duplicate(desk.encounter)), (ENDED,)
    ),
    Action("rules", "/", "Search the rules", _rules, (RUNNING,)),
    Action("house", "H", "House rules", _house, (PREPARING,)),
    Action("end", "E", "End the fight; rest, rematch, export", _fight_menu),
    Action("session", "S", "Begin or end the campaign's game session", evening.toggle_session, (PREPARING, ENDED)),
    Action("phones", "P", "Let players join from their phones", lambda desk: desk.shell.show_phones(), (PREPARING,)),
    Action("allow", ",", "Allow what a phone asks for", partial(_answer_a_phone, allowed=True)),
    Action("refuse", ";", "Turn it down", partial(_answer_a_phone, allowed=False)),
    Action("zoom", "z", "One pane at a time", lambda desk: desk.screen.zoom()),
    Action("command", ":", "Type a line of the script language", lambda desk: desk.ask(CommandLine(desk))),
    Action("help", "?", "Keys and commands", _help),
    Action("leave", "q", "Back to the home screen; all is saved", lambda desk: desk.shell.go_home(), (ENDED,)),
)
