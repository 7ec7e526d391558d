"""Using, reading and correcting talents and abilities from the screen."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from rules.core.names import listed, pick
from rules.core.words import quote
from rules.genesys.combat import injuries
from rules.genesys.features import acting, defining, openings, own
from rules.genesys.features.acting import UseFeature
from rules.genesys.features.joining import KINDS_OF_FEATURE
from rules.genesys.features.openings import Opening
from rules.genesys.model.features import force_dice
from rules.genesys.model.state import Combatant, Feature, Roll
from rules.genesys.turn import economy
from rules.genesys.turn.checks import Check
from rules.genesys.turn.rolls import open_rolls
from rules.genesys.turn.using import FeatureUse
from tracker.ui.board.asking import line_item, pick_who
from tracker.ui.genesys import fearing, feature_cards
from tracker.ui.genesys.grouping import GroupPrompt
from tracker.ui.genesys.rolling import FixedRoll, PlainCheck
from tracker.ui.genesys.table import Desk
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Span
from tracker.ui.kit.prompt import Ask, Menu, MenuItem, Reader
from tracker.ui.pages.editor import known_names, options

# Neither a maneuver's key, nor one that must work while a menu is up.
_KEYS = "123456789ABDFGHIJKLMNOQRSTVWXYZ"
_WHOSE = ("only theirs", "for all")
_TIMES = {"action": "action", "maneuver": "maneuver"}


def line_for(way: FeatureUse, times: int = 1, targets: Iterable[str] = ()) -> str:
    words = [f"use {quote(way.row.name)}", f"x{times}" if times > 1 else "", " and ".join(map(quote, targets))]
    words += [f"by={quote(way.who.name)}", f"way={way.use.way}" if way.use.way else ""]
    return " ".join(filter(None, words))


def _show_its_text(desk: Desk, way: FeatureUse) -> None:
    """What the engine does not apply is the GM's to."""
    if way.row.written and way.feature.text:
        desk.say(f"{way.row.name}: {way.feature.text}", "effect")


def _do(desk: Desk, way: FeatureUse, line: str) -> None:
    desk.do(line)
    _show_its_text(desk, way)


class FeatureCheck(PlainCheck):
    def __init__(self, desk: Desk, way: FeatureUse, targets: tuple[str, ...], head: str) -> None:
        on = f" on {listed(targets, 'and', 3)}" if targets else ""
        super().__init__(desk, f"{way.who.name}: {way.name}{on}", head)
        self.way = way

    def submit(self) -> None:
        _do(self.desk, self.way, self.line())


class ResistedPrompt(GroupPrompt):
    """Those who must make a check against a feature."""

    def __init__(self, desk: Desk, way: FeatureUse, tail: str = "") -> None:
        super().__init__(desk, way.use.skill, way.measure(way.use.difficulty))
        self.way, self.tail = way, tail
        reached = openings.within_reach(desk.state, way)
        struck = [hit.target for roll in open_rolls(desk.state) if roll.who == way.who.name for hit in roll.hits]
        enemies = [other.name for other in reached if other.side != way.who.side]
        usual = struck or [way.who.last_target or "".join(enemies[:1])]
        if way.use.does == "frightens":
            usual = [name for name in openings.unshaken(desk.state, way) if name in enemies] or enemies
        self.choose([other.name for other in reached], desk.marked or usual)

    def head(self, names: Sequence[str]) -> str:
        return line_for(self.way, 1, names) + self.tail

    def heading(self) -> str:
        self.difficulty = self.way.measure(self.way.use.difficulty)
        return f"{self.way.name} · {super().heading()}"

    def check_of(self, name: str) -> Check:
        return self.desk.command(self.line([name]), UseFeature).resistance().check_of(self.desk.state, name)

    def done(self) -> None:
        super().done()
        if self.way.use.does == "frightens":
            fearing.show_outcomes(self.desk)
        else:
            _show_its_text(self.desk, self.way)


def _finish(desk: Desk, way: FeatureUse, tail: str, times: int, targets: tuple[str, ...]) -> None:
    line = line_for(way, times, targets) + tail
    if way.use.skill or way.use.force:
        desk.ask(FeatureCheck(desk, way, targets, line))
    else:
        _do(desk, way, line)


def _on_whom(desk: Desk, way: FeatureUse, tail: str, times: int) -> None:
    """Those who are marked; or else, if there is a choice of one, whoever is picked."""
    reached = [other.name for other in openings.within_reach(desk.state, way)]
    marked = tuple(name for name in desk.marked if name in reached)
    if not marked and reached and acting.most_targets(way) == 1:
        if way.use.opposed:
            reached = [name for name in reached if desk.state.combatants[name].side != way.who.side] or reached
        pick_who(desk, f"{way.name}: on whom?", reached, lambda name: _finish(desk, way, tail, times, (name,)))
        return
    desk.marked = ()
    _finish(desk, way, tail, times, marked or acting.usual_targets(desk.state, way))


def _how_often(desk: Desk, way: FeatureUse, then: Callable[[int], object]) -> None:
    if way.most_times == 1:
        then(1)
        return
    times = range(1, min(9, way.most_times) + 1)
    desk.ask(Menu(f"{way.name}: for how much?", [MenuItem(str(n), way.price(n), partial(then, n)) for n in times]))


def use(desk: Desk, way: FeatureUse) -> None:
    is_for_the_action = way.use.at == "maneuver" and economy.maneuver_price(desk.state, way.who) == "action"
    tail = " pay=action" if is_for_the_action else ""
    if way.use.resisted:
        desk.show(ResistedPrompt(desk, way, tail))
    else:
        _how_often(desk, way, partial(_on_whom, desk, way, tail))


def _note(way: FeatureUse) -> str:
    return ", ".join(filter(None, [_TIMES.get(way.use.at), way.price()]))


def choices(desk: Desk, ways: Iterable[FeatureUse]) -> list[MenuItem]:
    keyed = zip(_KEYS, ways, strict=False)
    return [MenuItem(key, way.name, partial(use, desk, way), _note(way)) for key, way in keyed]


def _pick_injury(desk: Desk, opening: Opening) -> None:
    assert opening.hit
    rows = injuries.others_as_severe(desk.state.setting, desk.state.combatants[opening.hit.target])
    line = f"use {quote(opening.way.row.name)} by={quote(opening.way.who.name)}"
    keyed = zip(_KEYS, rows, strict=False)
    desk.ask(Menu("Which injury?", [line_item(desk, key, row.name, f"{line} {row.name}") for key, row in keyed]))


def _answer(desk: Desk, opening: Opening) -> None:
    way = opening.way
    if way.use.does == "picks the injury":
        _pick_injury(desk, opening)
    elif way.use.does == "rolls again" and opening.roll:
        desk.ask(FixedRoll(desk, way.name, line_for(way), opening.roll.pool))
    else:
        _how_often(desk, way, lambda times: _do(desk, way, line_for(way, times)))


def answers(desk: Desk, roll: Roll, free_keys: Iterator[str]) -> list[MenuItem]:
    """For the menu of an open roll. Turning a hit aside is always on P."""
    found: list[MenuItem] = []
    for opening in openings.answers(desk.state, roll):
        way = opening.way
        label = way.name if way.who.name == roll.who else f"{way.who.name}: {way.name}"
        is_a_parry = way.use.at == "struck" and not any(choice.key == "P" for choice in found)
        found.append(
            MenuItem("P" if is_a_parry else next(free_keys, ""), label, partial(_answer, desk, opening), way.price())
        )
    return found


def _correct(desk: Desk, who: str, feature: Feature | None) -> None:
    before = defining.options_of(feature) if feature else {}
    about = {"rank": str(feature.rank), "text": feature.text} if feature else {"rank": "", "text": ""}

    def submit(values: dict[str, str]) -> None:
        name, switch = feature.name if feature else values.pop("name"), values.pop("switch", "on")
        whose = " for all" if pick(values.pop("whose"), _WHOSE, "choice") == "for all" else ""
        changed = {key: text for key, text in values.items() if text != (before | about).get(key, "")}
        tail = "remove=yes" if switch == "remove" else options(changed)
        if feature and switch != ("off" if feature.off else "on") and switch != "remove":
            tail = f"{switch} {tail}"
        desk.do(f"feature {quote(who)} {quote(name)} {tail}{whose}")

    first = Field("name", "Name", hint="One of the table, of a book, or of your own.", names=KINDS_OF_FEATURE)
    if feature:
        first = Field("switch", "Switch", "off" if feature.off else "on", choices=("on", "off", "remove"))
    hint = "←→ For all: everyone who has the feature, in later fights too."
    fields = [first, Field("rank", "Rank", about["rank"]), Field("whose", "Whose", _WHOSE[0], hint, choices=_WHOSE)]
    fields += [Field(key, key.title(), before.get(key, ""), hint) for key, hint in own.OPTIONS.items()]
    form = Form(
        f"{who}'s {feature.name if feature else 'new feature'}",
        [*fields, Field("text", "Text", about["text"], wide=True)],
        submit,
    )
    form.known = partial(known_names, desk.game, desk.encounter.shelf)
    if feature:
        said = f"[{feature_cards.how(desk.state, feature)}] {feature_cards.text_of(desk.state, feature)}"
        form.remarks = lambda values, key: [Span(said, "effect")]
    desk.show(form)


def _pick_to_correct(desk: Desk, who: Combatant) -> None:
    keyed = zip(_KEYS, who.features, strict=False)
    found = [MenuItem(key, each.name, partial(_correct, desk, who.name, each)) for key, each in keyed]
    desk.ask(Menu(f"Correct or switch off which of {who.name}'s?", found))


def menu(desk: Desk) -> None:
    who = desk.state.combatants[desk.who]
    found = choices(desk, openings.open_to(desk.state, who))
    if who.features:
        reader = Reader(f"{who.name}'s talents and abilities", partial(feature_cards.listing, desk.state, who))
        found.append(MenuItem("r", "read them", partial(desk.show, reader)))
        found.append(MenuItem("c", "correct or switch off", partial(_pick_to_correct, desk, who)))
    if rating := force_dice(desk.state, replace(who, committed=0)):
        hint = f"How many of {rating} are committed, and so are not rolled."
        ask = Ask(f"{who.name}'s Force dice", hint, lambda text: desk.do(f"commit {quote(who.name)} {text}"))
        found.append(MenuItem("f", "commit Force dice", partial(desk.ask, ask), f"{who.committed} now"))
    found.append(MenuItem("n", "new", partial(_correct, desk, who.name, None)))
    desk.ask(Menu(f"{who.name}: talents and abilities", found))
