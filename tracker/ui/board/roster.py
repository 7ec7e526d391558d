"""Adding, correcting and removing combatants."""

from collections.abc import Callable
from functools import partial

from rules.core.briefing import Expect
from rules.core.names import listed, pick, possessive, split_list, whole
from rules.core.refusal import Refusal
from rules.core.roster import Hide, Remove, Reveal, name_for_another
from rules.core.state import Fighter
from rules.core.stock import read_stock
from rules.core.words import quote
from tracker.store.entries import Entry
from tracker.ui.board import briefing
from tracker.ui.board.options import with_keys
from tracker.ui.board.questions import command_item, item_for_chosen
from tracker.ui.controller import Controller
from tracker.ui.game_ui import game_ui_of
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.kit.reader import Reader
from tracker.ui.pages.editor import Doubts, editor_fields, explain, keep_drafts, options, read_pasted
from tracker.ui.pages.library import Picker

STOCK_HELP = "Count what is used up, such as grenades."
_HIDING = {"in sight": "", "hidden": " hide=yes", "waiting": " hide=waiting"}
_HIDING_HINT = "←→ in sight; hidden from the players; waiting, with no turn until revealed"


def _join(controller: Controller, line: str) -> None:
    before = set(controller.state.combatants)
    controller.enter(line)
    if new := [name for name in controller.state.combatants if name not in before]:
        controller.select(new[0])
        game_ui_of(controller.game).joined(controller, new)


def _arrivals(controller: Controller) -> dict[str, str]:
    return _HIDING | game_ui_of(controller.game).arrivals


def _hiding(controller: Controller, values: dict[str, str]) -> str:
    ways, typed = _arrivals(controller), values.pop("hide").strip().lower()
    begun = next((way for way in ways if way.startswith(typed)), typed)
    return ways[pick(begun, tuple(ways), "way to arrive")]


def _hint(controller: Controller) -> str:
    return "; or ".join([_HIDING_HINT, *game_ui_of(controller.game).arrivals])


def _taken_from_the_gear(controller: Controller, blank: Fighter, values: dict[str, str]) -> list[str]:
    """Take out of a new sheet's gear what the library has numbers for, unless the GM has typed the soak."""
    game = controller.game
    if not values.get("gear") or values.get("soak") not in ("", game.sheet(blank).get("soak")):
        return []
    typed = game.edited(blank, {"gear": values["gear"]})
    before, after = (
        split_list(game.sheet(each)["gear"], "|")
        for each in (typed, game.equipped(game, blank, typed, controller.encounter.lookup))
    )
    values["gear"] = " | ".join(each for each in before if each in after)
    return [each for each in before if each not in after]


def _new(controller: Controller, combatant: Fighter, done: Callable[[], object], doubts: Doubts | None = None) -> Form:
    def submit(values: dict[str, str]) -> None:
        values = controller.game.sheet(combatant) | values
        kind = pick(values.pop("kind"), game_ui_of(controller.game).kinds, "kind")
        head = f"add {kind} {quote(values.pop('name'))}{_hiding(controller, values)}"
        to_equip = _taken_from_the_gear(controller, combatant, values) if doubts is None else []
        _join(controller, f"{head} {options({key: text for key, text in values.items() if text})}")
        for name in to_equip:
            controller.enter(f"equip {quote(controller.who)} {quote(name)}")
        done()

    fields = editor_fields(controller.game, combatant, doubts=doubts)
    hiding = Field("hide", "Arrives", "in sight", _hint(controller), choices=list(_arrivals(controller)))
    fields.insert(1 + max(at for at, field in enumerate(fields) if not field.wide), hiding)
    form = Form("New combatant", fields, submit)
    explain(form, controller.game, controller.state, combatant, controller.encounter.lookup, equips=doubts is None)
    keep_drafts(form, controller.shell, controller.game)
    controller.show(form)
    return form


def _from_library(controller: Controller, entry: Entry, done: Callable[[], object]) -> None:
    def submit(values: dict[str, str]) -> None:
        name = values["name"]
        line = f"add {quote(entry.name)} from={quote(entry.source)} count={quote(values['count'] or '1')}"
        due, before = values["due"] and whole(values["due"], "the round", 1, 999), set(controller.state.combatants)
        hiding = _HIDING["waiting"] if due else _hiding(controller, values)
        _join(controller, f"{line}{hiding}" + (f" as {quote(name)}" if name != entry.name else ""))
        if due:
            controller.do(Expect(tuple(each for each in controller.state.combatants if each not in before), due))
        done()

    count = controller.game.sheet(entry.combatant()).get("count", "1")
    fields = [
        Field("count", "How many", count, "They come as numbered copies, or as one group if that is what they are."),
        Field("hide", "Arrives", "in sight", _hint(controller), choices=list(_arrivals(controller))),
        Field("name", "Name", entry.name, wide=True),
        Field("due", "In round", hint="For reinforcements: they wait, and are offered in this round."),
    ]
    form = Form(f"Add {entry.name}", fields, submit)
    controller.show(form, "small")


def add(controller: Controller) -> None:
    def new(kind: str, name: str) -> Form:
        return _new(
            controller,
            controller.game.created(name_for_another(controller.state, name or kind.title()), {"kind": kind}),
            picker.close,
        )

    picker: Picker = Picker(
        controller.shell,
        controller.game,
        chosen=lambda entry: _from_library(controller, entry, picker.close),
        new=new,
        pasted=lambda text: add_pasted(controller, text, picker.close),
    )
    controller.show(picker)


def add_pasted(controller: Controller, text: str, done: Callable[[], object] = lambda: None) -> None:
    if "\n" not in text.strip() and "\r" not in text.strip():
        raise Refusal(f"Pasted text is not taken as keys. Press {controller.key('command')} first to paste a command.")
    combatant, doubts = read_pasted(controller.game, text)
    _new(controller, combatant, done, doubts)


def add_party(controller: Controller) -> None:
    parties = [
        p.campaign for p in controller.shell.store.parties.all() if p.ruleset == controller.game.key and p.members
    ]
    if controller.state.campaign in parties or len(parties) < 2:
        other = (
            parties[0] if parties and controller.state.campaign not in parties and not controller.state.campaign else ""
        )
        _join(controller, f"party {quote(other)}" if other else "party")
        if unsettled := controller.shell.store.parties.questions(controller.game, controller.state.campaign):
            controller.say(f"{unsettled[0].text} Settle it on the party's page.")
        return
    named = [campaign for campaign in parties if campaign][:9]
    choices = [
        MenuItem(str(n), name, partial(_join, controller, f"party {quote(name)}")) for n, name in enumerate(named, 1)
    ]
    controller.ask(Menu("Which campaign's party?", choices))


def edit(controller: Controller, name: str = "", focus: str = "") -> None:
    name = name or controller.who
    fields = editor_fields(controller.game, controller.state.combatants[name], in_fight=True)

    def submit(values: dict[str, str]) -> None:
        changed = {key: text for key, text in values.items() if text != before[key]}
        new_name = changed.pop("name", "")
        lines = [f"edit {quote(name)} {options(changed)}"] if changed else []
        if new_name:
            lines.append(f"rename {quote(name)} {quote(new_name)}")
        if refusal := next(filter(None, map(controller.encounter.why_not, lines)), None):
            raise refusal
        for line in lines:
            controller.enter(line)
        controller.select(new_name or name)

    form = Form(f"Edit {name}", fields, submit, focus, skip_name=True)
    before = form.values()
    explain(form, controller.game, controller.state, controller.state.combatants[name], controller.encounter.lookup)
    controller.show(form)


def sheet(controller: Controller) -> None:
    combatant = controller.state.combatants[controller.who]
    controller.show(
        Reader(
            combatant.name,
            partial(game_ui_of(controller.game).stat_block, controller.state, combatant),
            [MenuItem("e", "edit", partial(edit, controller))],
        )
    )


def _note(controller: Controller, on: tuple[str, ...]) -> None:
    about = f" on={quote('|'.join(on))}" if on else ""
    title = f"Note on {listed(on, 'and')}" if on else "Note for the log"
    controller.ask(Ask(title, "Only you see it.", lambda text: controller.enter(f"note {quote(text)}{about}")))


def _alias(controller: Controller) -> None:
    who = controller.state.combatants[controller.who]

    def answer(text: str) -> None:
        controller.enter(f"alias {quote(who.name)} {quote(text) if text else ''}")

    controller.ask(
        Ask(f"The players know {who.name} as", "Leave it empty, and they learn the real name.", answer, who.alias)
    )


def _to_library(controller: Controller) -> None:
    entry = controller.shell.store.library.add(
        controller.game.key, controller.game.carried(controller.state.combatants[controller.who])
    )
    controller.say(f"{entry.name} is in the library.", "good")


def more(controller: Controller) -> None:
    hidden = tuple(name for name in controller.chosen if controller.state.combatants[name].hidden)
    only = f"({controller.who})" if controller.chosen != (controller.who,) else ""
    choices = [
        *([command_item(controller, "r", "reveal", Reveal(hidden))] if hidden else []),
        item_for_chosen(controller, "h", "hide from players", Hide(controller.chosen)),
        MenuItem(
            "w",
            "wait as reinforcement",
            partial(briefing.expect, controller),
            text="They have no turn until their round.",
        ),
        MenuItem("n", "note on card", partial(_note, controller, controller.chosen), text="Only you see it."),
        MenuItem("l", "note in log", partial(_note, controller, ()), text="Only you see it."),
        command_item(controller, "x", "remove", Remove(controller.chosen)),
        command_item(controller, "t", "take a turn now", game_ui_of(controller.game).take_turn(controller.who), only),
        MenuItem("a", "name for the players", partial(_alias, controller), only, "Their real name stays secret."),
        MenuItem("k", "stock", partial(stock_menu, controller), only, STOCK_HELP),
        MenuItem(
            "s", "save to library", partial(_to_library, controller), only, "Keep this stat block for other fights."
        ),
    ]
    controller.ask(Menu(listed(controller.chosen, "and"), choices))


def _count(controller: Controller, who: str, item: str) -> None:
    hint = "How many there are, or +1 or -1. none ends the counting."
    controller.ask(
        Ask(
            f"{possessive(who)} {item}",
            hint,
            lambda text: controller.enter(f"stock {quote(who)} {quote(item)} {text}"),
            "-1",
        )
    )


def _new_stock(controller: Controller, who: str) -> None:
    def count(text: str) -> None:
        controller.do_together(f"stock {quote(who)} {quote(item)} {n}" for item, n in read_stock(text).items())

    controller.ask(Ask(f"{who} carries", "Each thing and its count, as in: grenade 2, potion 1.", count))


def stock_menu(controller: Controller) -> None:
    who = controller.who
    stock = controller.game.stock(controller.state.combatants[who])
    if not stock:
        _new_stock(controller, who)
        return
    keyed = zip(with_keys([""] * len(stock)), stock.items(), strict=True)
    choices = [MenuItem(key, item, partial(_count, controller, who, item), f"×{count}") for key, (item, count) in keyed]
    controller.ask(
        Menu(
            f"{possessive(who)} stock",
            [*choices, MenuItem("n", "something else", partial(_new_stock, controller, who))],
        )
    )
