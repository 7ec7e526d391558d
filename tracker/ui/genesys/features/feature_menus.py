"""Using, reading and correcting talents and abilities from the screen."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.core.draft import Command
from rules.core.names import listed, pick, possessive
from rules.core.options import Option
from rules.core.words import quote
from rules.genesys.features import by_hand, own, set_feature, timing
from rules.genesys.features.book_texts import KINDS_OF_FEATURE
from rules.genesys.features.by_hand import ApplyPart, PlayText
from rules.genesys.features.options import in_answer, of_their_own_accord
from rules.genesys.features.power_texts import powers_in
from rules.genesys.features.reactions import UseOnRoll
from rules.genesys.features.use import UseFeature
from rules.genesys.force.morality import RollShare
from rules.genesys.model.features import force_dice
from rules.genesys.model.state import Combatant, Feature, Roll
from rules.genesys.turn.checks import Check, PoolCommand
from rules.genesys.turn.feature_use import FeatureUse, FeatureUsed
from rules.genesys.turn.rolls import open_roll, open_rolls
from tracker.ui.board.options import SPARE_KEYS, option_item, take
from tracker.ui.genesys import force
from tracker.ui.genesys.dice.roll_strip import FixedRoll, PlainCheck
from tracker.ui.genesys.features import feature_cards, text_menu
from tracker.ui.genesys.scenes import hazards
from tracker.ui.genesys.scenes.group_check import GroupPrompt
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Span
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Ask
from tracker.ui.kit.reader import Reader
from tracker.ui.pages.editor import known_names, options

_WHOSE = ("only theirs", "for all")


def _show_its_text(controller: Controller, way: FeatureUse) -> None:
    """What the engine does not apply is the GM's to. If no outcome could be read, each thing that it names is a key."""
    state, use = controller.state, way.use
    has_no_outcome = way.row.is_read and not (use.outcomes or use.modifiers or use.force or use.is_a_fear_check)
    if has_no_outcome and way.feature in by_hand.playable(state, state.combatants[way.who.name]):
        used = [fact for fact in controller.last_facts() if isinstance(fact, FeatureUsed)]
        controller.do(PlayText(way.who.name, way.feature.key, used[0].on if used else ()))
        text_menu.show(controller)
    elif (text := way.left_to_the_gm) and not controller.state.pending:
        controller.say(f"{way.row.name}: {text}", "effect")


def _do(controller: Controller, way: FeatureUse, command: Command) -> None:
    controller.do(command)
    _show_its_text(controller, way)


class FeatureCheck(PlainCheck):
    def __init__(self, controller: Controller, use: UseFeature) -> None:
        on = f" on {listed(use.targets, 'and', 3)}" if use.targets else ""
        super().__init__(controller, f"{use.way.who.name}: {use.way.name}{on}", use)
        self.way = use.way

    def submit(self) -> None:
        _do(self.controller, self.way, self.command())


class ResistedPrompt(GroupPrompt):
    """Those who must make a check against a feature."""

    def __init__(self, controller: Controller, use: UseFeature) -> None:
        way = use.way
        super().__init__(controller, way.use.skill, way.measure(way.use.difficulty))
        self.way, self.use = way, use
        reached = timing.within_reach(controller.state, way)
        struck = [hit.target for roll in open_rolls(controller.state) if roll.who == way.who.name for hit in roll.hits]
        enemies = [other.name for other in reached if other.side != way.who.side]
        usual = struck or [way.who.last_target or "".join(enemies[:1])]
        if way.use.is_a_fear_check:
            usual = [name for name in timing.unshaken(controller.state, way) if name in enemies] or enemies
        self.choose([other.name for other in reached], controller.marked or usual)

    def head(self, names: Sequence[str]) -> UseFeature:
        return replace(self.use, targets=tuple(names), extras=self.extras())

    def heading(self) -> str:
        self.difficulty = self.way.measure(self.way.use.difficulty)
        return f"{self.way.name} · {super().heading()}"

    def check_of(self, name: str) -> Check:
        return self.head([name]).resistance(self.controller.state).check_of(self.controller.state, name)

    def done(self) -> None:
        super().done()
        if self.way.use.is_a_fear_check:
            hazards.show_outcomes(self.controller)
        else:
            _show_its_text(self.controller, self.way)


def finish(controller: Controller, option: Option, title: str = "") -> None:
    """Play an option whose choices are made, by way of its strip if it is rolled."""
    command = option.command
    if isinstance(command, PlayText | ApplyPart):
        text_menu.finish(controller, option)
    elif isinstance(command, UseFeature) and command.way.use.resisted:
        controller.show(ResistedPrompt(controller, command))
    elif isinstance(command, UseFeature) and option.offer.rolls:
        controller.ask(FeatureCheck(controller, command))
    elif isinstance(command, UseOnRoll) and command.way.use.does("rolls again"):
        roll = open_roll(controller.state, command.way.who.name)
        controller.ask(FixedRoll(controller, option.label, command, roll.pool if roll else ""))
    elif isinstance(command, UseFeature | UseOnRoll):
        _do(controller, command.way, command)
    elif option.offer.rolls and isinstance(command, PoolCommand):
        controller.ask(
            PlainCheck(controller, title or f"{getattr(command, 'who', controller.who)}: {option.label}", command)
        )
    else:
        controller.do(command)


def use(controller: Controller, way: FeatureUse) -> None:
    """On those who are marked, if it reaches any of them."""
    option = controller.option(of_their_own_accord(controller.state, way))
    reached = [each.value for choice in option.offer.choices if choice.name == "target" for each in choice.values]
    if (marked := [name for name in controller.marked if name in reached]) and not way.use.resisted:
        option, controller.marked = option.choose("target", *marked), ()
    take(controller, option, partial(finish, controller))


def _item(controller: Controller, key: str, way: FeatureUse) -> MenuItem:
    option = controller.option(of_their_own_accord(controller.state, way))
    most = option.choose("times", str(way.most_times))
    price = ("up to " if way.most_times > 1 else "") + most.price.words(controller.state.house.story_point)
    return option_item(controller, key, option, partial(use, controller, way), price)


def answers(controller: Controller, roll: Roll) -> list[MenuItem]:
    """Return what can answer an open roll. Turning a hit aside always has the same key."""
    found: list[MenuItem] = []
    for opening in timing.answers(controller.state, roll):
        way, option = opening.way, controller.option(in_answer(controller.state, opening))
        label = way.label if way.who.name == roll.who else f"{way.who.name}: {way.label}"
        key = "" if any(item.key == option.offer.key for item in found) else option.offer.key
        run = partial(take, controller, option, partial(finish, controller))
        found.append(option_item(controller, key, option.relabelled(label), run, way.price()))
    return found


def _correct(controller: Controller, who: str, feature: Feature | None) -> None:
    before = set_feature.options_of(feature) if feature else {}
    about = {"rank": str(feature.rank), "text": feature.text} if feature else {"rank": "", "text": ""}
    known = powers_in(feature) if feature else ()
    about["upgrades"] = ", ".join(feature.choices) if feature and known else ""

    def submit(values: dict[str, str]) -> None:
        name, switch = feature.name if feature else values.pop("name"), values.pop("switch", "on")
        whose = " for all" if pick(values.pop("whose"), _WHOSE, "choice") == "for all" else ""
        changed = {key: text for key, text in values.items() if text != (before | about).get(key, "")}
        tail = "remove=yes" if switch == "remove" else options(changed)
        if feature and switch != ("off" if feature.off else "on") and switch != "remove":
            tail = f"{switch} {tail}"
        controller.enter(f"feature {quote(who)} {quote(name)} {tail}{whose}")

    first = Field("name", "Name", hint="One of the table, of a book, or of your own.", names=KINDS_OF_FEATURE)
    if feature:
        first = Field("switch", "Switch", "off" if feature.off else "on", choices=("on", "off", "remove"))
    hint = "←→ For all: everyone who has the feature, in later fights too."
    fields = [first, Field("rank", "Rank", about["rank"]), Field("whose", "Whose", _WHOSE[0], hint, choices=_WHOSE)]
    if known:
        hint = "Each with its rank, of: " + ", ".join(
            dict.fromkeys(name for each in known for name in each.row.upgrades)
        )
        fields.append(Field("upgrades", "Upgrades", about["upgrades"], hint, wide=True))
    asked = {key: hint for key, hint in own.OPTIONS.items() if key != "row" or key in before}
    fields += [
        Field(key, key.title(), before.get(key, ""), hint, key in ("rule", "row")) for key, hint in asked.items()
    ]
    form = Form(
        f"{possessive(who)} {feature.name if feature else 'new feature'}",
        [*fields, Field("text", "Text", about["text"], wide=True)],
        submit,
    )
    form.known = partial(known_names, controller.game, controller.encounter.lookup)
    if feature:
        said = f"({feature_cards.how(controller.state, feature)}) {feature_cards.text_of(controller.state, feature)}"
        form.remarks = lambda values, key: [Span(said, "effect")]
    controller.show(form)


def _pick_to_correct(controller: Controller, who: Combatant) -> None:
    keyed = zip(SPARE_KEYS, who.features, strict=False)
    found = [
        MenuItem(
            key,
            each.name,
            partial(_correct, controller, who.name, each),
            text=feature_cards.text_of(controller.state, each),
        )
        for key, each in keyed
    ]
    controller.ask(Menu(f"Correct or switch off which of {possessive(who.name)}?", found))


def _roll_for(controller: Controller, kind: str, typed: str) -> None:
    controller.do(RollShare(kind, typed or None))


def _is_bare(way: FeatureUse) -> bool:
    """Return whether only its time or its check could be read. Playing it by its text offers those and all the rest."""
    return way.row.is_read and way.use.at in ("action", "maneuver") and not (way.use.outcomes or way.use.limit)


def menu(controller: Controller) -> None:
    who = controller.state.combatants[controller.who]
    by_text = by_hand.playable(controller.state, who)
    ways = [way for way in timing.open_to(controller.state, who) if not (way.feature in by_text and _is_bare(way))]
    found = list(map(partial(_item, controller), SPARE_KEYS, ways))
    found += text_menu.entries(controller, who, SPARE_KEYS[len(found) :])
    found += force.items(controller, who, "rcfnkod" + "".join(each.key for each in found))
    if who.features:
        reader = Reader(
            f"{possessive(who.name)} talents and abilities", partial(feature_cards.listing, controller.state, who)
        )
        found.append(
            MenuItem("r", "read them", partial(controller.show, reader), text="The text of each, and how it is played.")
        )
        found.append(
            MenuItem(
                "c",
                "correct or switch off",
                partial(_pick_to_correct, controller, who),
                text="Change how one is played, for them or for all who have it.",
            )
        )
    if rating := force_dice(controller.state, replace(who, committed=0)):
        hint = f"How many of {rating} are committed, and so are not rolled."
        ask = Ask(
            f"{possessive(who.name)} Force dice",
            hint,
            lambda text: controller.enter(f"commit {quote(who.name)} {text}"),
        )
        found.append(MenuItem("f", "commit Force dice", partial(controller.ask, ask), f"{who.committed} now", hint))
    if who.is_a_player and (who.morality is not None or who.conflict):
        hint = f"They have {who.conflict}. As in +2, or -1."
        give = Ask(
            f"{possessive(who.name)} Conflict",
            hint,
            lambda text: controller.enter(f"conflict {quote(who.name)} {text}"),
        )
        found.append(
            MenuItem(
                "k",
                "give Conflict",
                partial(controller.ask, give),
                f"{who.conflict} now",
                "It counts against their Morality as the session ends.",
            )
        )
    for key, kind in (("o", "obligation"), ("d", "duty")):
        if who.is_a_player and getattr(who, kind):
            roll = Ask(kind.title(), "Enter rolls the party's d100, or type it.", partial(_roll_for, controller, kind))
            found.append(
                MenuItem(
                    key,
                    f"roll {kind.title()}",
                    partial(controller.ask, roll),
                    text=f"A d100 says whose {kind.title()} counts in this session.",
                )
            )
    found.append(
        MenuItem(
            "n",
            "new talent or ability",
            partial(_correct, controller, who.name, None),
            text="One from a book, or one of your own.",
        )
    )
    controller.ask(Menu(f"{who.name}: talents and abilities", found))
