"""Adding, correcting and removing combatants."""

from collections.abc import Callable
from functools import partial

from rules.core.names import listed, pick
from rules.core.refusal import Refusal
from rules.core.roster import name_for_another
from rules.core.state import Fighter
from rules.core.words import quote
from tracker.store.entries import Entry
from tracker.ui.board.asking import line_item
from tracker.ui.desk import Desk
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.prompt import Ask, Menu, MenuItem, Reader
from tracker.ui.look import look_of
from tracker.ui.pages.editor import Doubts, editor_fields, explain, keep_drafts, options, read_pasted
from tracker.ui.pages.library import Picker

_HIDING = {"in sight": "", "hidden": " hide=yes", "waiting": " hide=waiting"}
_HIDING_HINT = "←→ in sight; hidden from the players; waiting, with no turn until revealed"


def _join(desk: Desk, line: str) -> None:
    before = set(desk.state.combatants)
    desk.do(line)
    if new := [name for name in desk.state.combatants if name not in before]:
        desk.select(new[0])
        look_of(desk.game).joined(desk, new)


def _arrivals(desk: Desk) -> dict[str, str]:
    return _HIDING | look_of(desk.game).arrivals


def _hiding(desk: Desk, values: dict[str, str]) -> str:
    ways, typed = _arrivals(desk), values.pop("hide").strip().lower()
    begun = next((way for way in ways if way.startswith(typed)), typed)
    return ways[pick(begun, tuple(ways), "way to arrive")]


def _hint(desk: Desk) -> str:
    return "; or ".join([_HIDING_HINT, *look_of(desk.game).arrivals])


def _new(desk: Desk, combatant: Fighter, done: Callable[[], object], doubts: Doubts | None = None) -> Form:
    def submit(values: dict[str, str]) -> None:
        values = desk.game.sheet(combatant) | values
        kind = pick(values.pop("kind"), look_of(desk.game).kinds, "kind")
        head = f"add {kind} {quote(values.pop('name'))}{_hiding(desk, values)}"
        _join(desk, f"{head} {options({key: text for key, text in values.items() if text})}")
        done()

    fields = editor_fields(desk.game, combatant, doubts=doubts)
    hiding = Field("hide", "Arrives", "in sight", _hint(desk), choices=list(_arrivals(desk)))
    fields.insert(1 + max(at for at, field in enumerate(fields) if not field.wide), hiding)
    form = Form("New combatant", fields, submit)
    explain(form, desk.game, desk.state, combatant, desk.encounter.shelf)
    keep_drafts(form, desk.shell, desk.game)
    desk.show(form)
    return form


def _from_library(desk: Desk, entry: Entry, done: Callable[[], object]) -> None:
    def submit(values: dict[str, str]) -> None:
        name = values["name"]
        line = f"add {quote(entry.name)} from={quote(entry.source)} count={quote(values['count'] or '1')}"
        _join(desk, f"{line}{_hiding(desk, values)}" + (f" as {quote(name)}" if name != entry.name else ""))
        done()

    count = desk.game.sheet(entry.combatant()).get("count", "1")
    fields = [
        Field("count", "How many", count, "Minions come as one group, and others as numbered copies."),
        Field("hide", "Arrives", "in sight", _hint(desk), choices=list(_arrivals(desk))),
        Field("name", "Name", entry.name, wide=True),
    ]
    form = Form(f"Add {entry.name}", fields, submit)
    desk.show(form, "small")


def add(desk: Desk) -> None:
    def new(kind: str, name: str) -> Form:
        return _new(
            desk, desk.game.created(name_for_another(desk.state, name or kind.title()), {"kind": kind}), picker.close
        )

    picker: Picker = Picker(
        desk.shell,
        desk.game,
        chosen=lambda entry: _from_library(desk, entry, picker.close),
        new=new,
        pasted=lambda text: add_pasted(desk, text, picker.close),
    )
    desk.show(picker)


def add_pasted(desk: Desk, text: str, done: Callable[[], object] = lambda: None) -> None:
    if "\n" not in text.strip() and "\r" not in text.strip():
        raise Refusal(f"Pasted text is not taken as keys. Press {desk.key('command')} first to paste a command.")
    combatant, doubts = read_pasted(desk.game, text)
    _new(desk, combatant, done, doubts)


def add_party(desk: Desk) -> None:
    parties = [p.campaign for p in desk.shell.store.parties.all() if p.ruleset == desk.game.key and p.members]
    if desk.state.campaign in parties or len(parties) < 2:
        other = parties[0] if parties and desk.state.campaign not in parties and not desk.state.campaign else ""
        _join(desk, f"party {quote(other)}" if other else "party")
        if unsettled := desk.shell.store.parties.questions(desk.game, desk.state.campaign):
            desk.say(f"{unsettled[0].text} Settle it on the party's page.")
        return
    named = [campaign for campaign in parties if campaign][:9]
    choices = [MenuItem(str(n), name, partial(_join, desk, f"party {quote(name)}")) for n, name in enumerate(named, 1)]
    desk.ask(Menu("Which campaign's party?", choices))


def edit(desk: Desk, name: str = "", focus: str = "") -> None:
    name = name or desk.who
    fields = editor_fields(desk.game, desk.state.combatants[name], in_fight=True)

    def submit(values: dict[str, str]) -> None:
        changed = {key: text for key, text in values.items() if text != before[key]}
        new_name = changed.pop("name", "")
        lines = [f"edit {quote(name)} {options(changed)}"] if changed else []
        if new_name:
            lines.append(f"rename {quote(name)} {quote(new_name)}")
        if refusal := next(filter(None, map(desk.encounter.why_not, lines)), None):
            raise refusal
        for line in lines:
            desk.do(line)
        desk.select(new_name or name)

    form = Form(f"Edit {name}", fields, submit, focus, skip_name=True)
    before = form.values()
    explain(form, desk.game, desk.state, desk.state.combatants[name], desk.encounter.shelf)
    desk.show(form)


def sheet(desk: Desk) -> None:
    combatant = desk.state.combatants[desk.who]
    desk.show(
        Reader(
            combatant.name,
            partial(look_of(desk.game).stat_block, desk.state, combatant),
            [MenuItem("e", "edit", partial(edit, desk))],
        )
    )


def _note(desk: Desk, on: tuple[str, ...]) -> None:
    about = f" on={quote('|'.join(on))}" if on else ""
    title = f"Note on {listed(on, 'and')}" if on else "Note for the log"
    desk.ask(Ask(title, "Only you see it.", lambda text: desk.do(f"note {quote(text)}{about}")))


def _alias(desk: Desk) -> None:
    who = desk.state.combatants[desk.who]

    def answer(text: str) -> None:
        desk.do(f"alias {quote(who.name)} {quote(text) if text else ''}")

    desk.ask(Ask(f"The players know {who.name} as", "Leave it empty, and they learn the real name.", answer, who.alias))


def _to_library(desk: Desk) -> None:
    entry = desk.shell.store.library.add(desk.game.key, desk.game.carried(desk.state.combatants[desk.who]))
    desk.say(f"{entry.name} is in the library.", "good")


def more(desk: Desk) -> None:
    who = desk.chosen_words
    hidden = " and ".join(quote(name) for name in desk.chosen if desk.state.combatants[name].hidden)
    only = f"({desk.who})" if desk.chosen != (desk.who,) else ""
    choices = [
        *([line_item(desk, "r", "reveal", f"reveal {hidden}")] if hidden else []),
        line_item(desk, "h", "hide from players", f"hide {who}"),
        line_item(desk, "w", "wait as reinforcement", f"hide {who} waiting"),
        MenuItem("n", "note on card", partial(_note, desk, desk.chosen)),
        MenuItem("l", "note in log", partial(_note, desk, ())),
        line_item(desk, "x", "remove", f"remove {who}"),
        line_item(desk, "t", "take a turn now", f"turn {quote(desk.who)}", only),
        MenuItem("a", "name for the players", partial(_alias, desk), only),
        MenuItem("s", "save to library", partial(_to_library, desk), only),
    ]
    desk.ask(Menu(listed(desk.chosen, "and"), choices))
