"""The actions that every game has."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rules.core.draft import Command
from rules.core.items import Item
from rules.core.names import counted, listed
from rules.core.party import out_of_date
from rules.core.refusal import Refusal
from rules.core.roster import End, HideHealth
from rules.core.words import quote
from tracker.fight import branches
from tracker.ui.board import briefing, log, roster, session
from tracker.ui.board.command_line import CommandLine
from tracker.ui.board.history import History
from tracker.ui.board.palette import Palette
from tracker.ui.board.questions import command_item, verdict
from tracker.ui.board.suggested_turns import play_whole_side, suggest, waiting_reaction
from tracker.ui.controller import ENDED, IN_A_TURN, PREPARING, RUNNING, Action, Controller, menu_action
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line, Span, inked, joined
from tracker.ui.kit.menu import Menu, MenuItem, Offers
from tracker.ui.kit.prompt import Ask, Prompt
from tracker.ui.pages import party_questions, recap_export
from tracker.ui.pages.editor import options
from tracker.ui.pages.forecast_page import Forecasting
from tracker.ui.pages.reference import Reference, help_pages

_THE_CAMPAIGN = "the campaign"


def _undo(controller: Controller) -> None:
    if controller.undo_first and controller.undo_first[0] == controller.encounter.head:
        take_back, controller.undo_first = controller.undo_first[1], None
        take_back()
        return
    before = controller.encounter.step
    last = controller.encounter.step_at(before)
    controller.undo()
    count = before - controller.encounter.step
    what = f"{count} steps" if last.line and count > 1 else last.line or "the amendment"
    controller.say(f"Undone: {what}. {controller.key('redo')} puts it back.", "muted")


def end_turns(controller: Controller, command: Command) -> None:
    """If someone who could still be saved would die of it, the GM is told so first."""
    if warning := game_ui_of(controller.game).warning_before(controller, command):
        controller.forcible = command
        raise Refusal(warning)
    controller.do(command)


def _next(controller: Controller) -> None:
    if request := waiting_reaction(controller):
        keys = f"{controller.key('allow')} allows it, and {controller.key('refuse')} turns it down"
        raise Refusal(f"{request.name} has asked for {request.words}. {keys}.")
    end_turns(controller, game_ui_of(controller.game).end_turn)


def _values_of(controller: Controller, rule: str, now: str) -> Sequence[str]:
    """Those of a house rule that has only a few."""
    return ("false", "true") if now in ("false", "true") else game_ui_of(controller.game).house_values.get(rule, ())


def _house(controller: Controller) -> None:
    before, game_ui = controller.game.house(controller.state), game_ui_of(controller.game)

    def submit(values: dict[str, str]) -> None:
        file, is_kept = values.pop("file"), values.pop("for", "") == _THE_CAMPAIGN
        changed = {key: text for key, text in values.items() if text != before[key]}
        if file:
            controller.enter(f"house {quote(file)}")
        if changed:
            controller.enter(f"{'campaign house' if is_kept else 'house'} {options(changed)}")

    fields = [
        Field(key, key, text, game_ui.house_hints.get(key, ""), wide=True, choices=_values_of(controller, key, text))
        for key, text in before.items()
    ]
    if controller.state.campaign:
        hint = "←→ What you change here holds for the campaign's later fights too, or for this one alone."
        fields.append(Field("for", "for", _THE_CAMPAIGN, hint, wide=True, choices=(_THE_CAMPAIGN, "this fight")))
    hint = "A TOML file of house rules. The manual shows how one is written."
    controller.show(Form("House rules", [*fields, Field("file", "from a file", hint=hint, wide=True)], submit))


def _help(controller: Controller) -> None:
    pages = help_pages(controller.game, controller.screen.actions.values(), controller.screen.prompt)
    controller.show(Reference("Help", pages))


def _rules(controller: Controller) -> None:
    def look_up(text: str) -> list[Item]:
        return controller.shell.store.library.items(controller.game.key, text=text)

    controller.show(Reference("Rules", controller.game.reference(controller.state), look_up))


def _roll(controller: Controller) -> None:
    controller.ask(
        Ask("Roll", "Any pool, or plain dice such as d100 or 2d10+3.", lambda text: controller.enter(f"roll {text}"))
    )


def _answer_a_phone(controller: Controller, allowed: bool) -> None:
    if controller.shell.phones is None:
        raise Refusal(f"No phone has joined. {controller.key('phones')} lets them.")
    controller.shell.phones.answer(allowed)


def _carry(controller: Controller) -> None:
    controller.screen.require_ours()
    controller.encounter.carries = not controller.encounter.carries
    controller.encounter.notify()
    controller.say(
        f"The end of this fight {'now changes' if controller.encounter.carries else 'no longer changes'} the party."
    )


def _between_fights(controller: Controller) -> list[MenuItem]:
    shell, encounter = controller.shell, controller.encounter
    export = partial(recap_export.export, shell, encounter, controller.enter)
    rematch = "A new fight with the same line-up, unhurt. It leaves the party as it is."
    carrying = "leave the party unchanged" if encounter.carries else "carry into the party"
    return [
        command_item(controller, "Z", "a night's rest", game_ui_of(controller.game).rest),
        MenuItem("W", "write a recap", export, text="The story of this fight, as a file for the players."),
        MenuItem("O", "rematch", lambda: shell.play_new(branches.rematch(encounter)), text=rematch),
        MenuItem("K", carrying, partial(_carry, controller), text="Whether the party keeps what this fight did to it."),
    ]


def _fight_menu(controller: Controller) -> None:
    is_hidden, end = controller.state.health_hidden, partial(command_item, controller)
    endings = [
        end(controller.key("end"), "end the fight", End()),
        end("e", "the party escapes", End("escaped")),
        end("w", "the party wins", End("won")),
        end("l", "the party loses", End("lost")),
    ]
    health = command_item(
        controller, "h", f"{'show' if is_hidden else 'hide'} enemies' health", HideHealth(not is_hidden)
    )
    controller.ask(Menu(controller.encounter.name, [*endings, *_between_fights(controller), health]))


def _end(controller: Controller) -> None:
    """Once a side is beaten, one key ends the fight. A second, from habit, must open nothing."""
    if controller.state.outcome:
        controller.say("The fight is over.", "muted")
    elif controller.state.running and verdict(controller):
        controller.do(End())
    else:
        _fight_menu(controller)


class _Notice(Prompt):
    def __init__(self, title: str, lines: list[Line]) -> None:
        self.title, self._lines = title, lines

    def lines(self, width: int, height: int) -> list[Line]:
        return self._lines


def _out_of_date(controller: Controller) -> list[str]:
    if controller.encounter.carries and any(combatant.member_id for combatant in controller.state.combatants.values()):
        with suppress(Refusal, OSError):
            return list(
                out_of_date(
                    controller.game, controller.state, controller.encounter.lookup.party(controller.state.campaign)
                )
            )
    return []


def before_the_start(controller: Controller) -> Prompt | None:
    if controller.state.round or controller.state.outcome:
        return None

    def tip(action: str, text: str) -> Line:
        return [
            Span(controller.key(action), "key", controller.key(action)),
            Span(f" {text}", "", controller.key(action)),
        ]

    tips = [
        tip("add", "adds someone: from the library, new, or pasted."),
        joined([tip("party", "brings in the campaign's party."), tip("page", "opens your own page.")]),
    ]
    if names := _out_of_date(controller):
        tips[1] = inked(
            tip("party", f"brings {listed(names, 'and', 3)} up to date: the party's sheets differ."), "warn"
        )
    if controller.state.combatants:
        looking = joined([tip("forecast", "says how it is likely to go."), tip("phones", "lets phones join.")])
        tips += [looking, tip("start", "starts the fight.")]
    return _Notice("Preparing", tips)


def after_the_end(controller: Controller, more: list[MenuItem]) -> Menu:
    """The strip after the end, with the game's own choices first."""
    encounter = controller.encounter
    choices = [*more, *_between_fights(controller)]
    if not encounter.carries:
        said = Span("This fight leaves the party as it was.", "muted")
    elif unsettled := session.questions(controller):
        said = Span(unsettled[0].text, "warn")
        settle = partial(party_questions.ask_all, controller.shell, controller.game, controller.state.campaign)
        choices.insert(
            0,
            MenuItem("Q", f"settle {counted(len(unsettled), 'question')} of the party", settle, text=unsettled[0].text),
        )
    else:
        said = Span("The party takes its hurts into the next fight.", "muted")
    return Offers("The fight is over", choices, [[said]])


SHARED = (
    Action("next", "n", "End the turn", _next, (IN_A_TURN,)),
    Action("suggest", "A", "Suggest the turn; Enter plays it", suggest, (RUNNING,)),
    Action("enemy", "S", "Play the whole enemy side as suggested", play_whole_side),
    Action("undo", "u", "Take back the last step", _undo),
    Action("redo", "U", "Put it back, with the same dice", Controller.redo),
    Action("add", "+", "Add from the library, new, or pasted", roster.add, (PREPARING, RUNNING)),
    Action("party", "p", "Bring in the campaign's party", roster.add_party, (PREPARING,)),
    Action("edit", "e", "Correct any value on the selected card", roster.edit, (PREPARING, RUNNING)),
    Action("sheet", "v", "The selected combatant's whole stat block", roster.sheet, (RUNNING,)),
    Action(
        "page", "b", "Your own page: text to read aloud, objectives, treasure, reminders", briefing.show, (PREPARING,)
    ),
    Action("reinforce", "&", "Bring in the reinforcements that are due", briefing.bring_in),
    Action("read", "'", "Read the last two turns in full, with the text of what was used", log.read_in_full),
    Action("mark", " ", "Mark several for damage, a condition or a note", Controller.mark),
    menu_action("more", ".", "Hide, reveal, note, stock, remove; reinforcements", roster.more, (PREPARING, RUNNING)),
    Action("roll", "#", "Roll any dice into the log", _roll),
    Action(
        "steps",
        "l",
        "All steps: amend, strike, fork, get back",
        lambda controller: controller.show(History(controller)),
        (RUNNING,),
    ),
    Action(
        "forecast",
        "f",
        "How the fight is likely to go",
        lambda controller: controller.show(Forecasting(controller)),
        (PREPARING,),
    ),
    Action(
        "replay",
        "R",
        "Replay this fight",
        lambda controller: controller.shell.replay(branches.duplicate(controller.encounter)),
        (ENDED,),
    ),
    Action("rules", "/", "Search the rules", _rules, (RUNNING,)),
    Action("house", "H", "House rules", _house, (PREPARING,)),
    Action("end", "E", "End the fight; rest, rematch, write a recap", _end, menu=_fight_menu),
    Action("session", "@", "Begin or end the campaign's game session", session.toggle_session, (PREPARING, ENDED)),
    Action(
        "phones",
        "P",
        "Let players join from their phones",
        lambda controller: controller.shell.show_phones(),
        (PREPARING,),
    ),
    Action("allow", ",", "Allow what a phone asks for", partial(_answer_a_phone, allowed=True)),
    Action("refuse", ";", "Turn it down", partial(_answer_a_phone, allowed=False)),
    Action("zoom", "z", "One pane at a time", lambda controller: controller.screen.zoom()),
    Action(
        "command", ":", "Type a line of the script language", lambda controller: controller.ask(CommandLine(controller))
    ),
    Action(
        "palette", "ctrl+p", "Anything, by its name; themes", lambda controller: controller.show(Palette(controller))
    ),
    Action("copy", "", "Copy the last turns of the log to the clipboard", log.copy_recent_turns),
    Action("help", "?", "Keys and commands", _help),
    Action(
        "leave", "q", "Back to the home screen; all is saved", lambda controller: controller.shell.go_home(), (ENDED,)
    ),
)
