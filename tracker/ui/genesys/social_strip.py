"""The strip for swaying someone."""

from functools import partial

from rules.core.names import possessive
from rules.core.words import quote
from rules.genesys.dice.pools import Part
from rules.genesys.model import stats
from rules.genesys.model.state import Combatant, Motive
from rules.genesys.scenes.social import Sway, patience
from tracker.ui.board.questions import targets_for
from tracker.ui.genesys import spend_menu
from tracker.ui.genesys.dice.roll_strip import DICE_KEYS, RollPrompt
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.form import Field, Form
from tracker.ui.kit.lines import Line
from tracker.ui.kit.menu import Menu, MenuItem
from tracker.ui.kit.prompt import Keys, Pointed, cycled

_USUAL_CROWD = 5
_SKILL_KEYS = {"Charm": "c", "Coercion": "o", "Deception": "d", "Leadership": "l", "Negotiation": "n"}


class SwayPrompt(RollPrompt):
    def __init__(self, controller: Controller, who: str, skill: str, listener: str) -> None:
        super().__init__(controller)
        self.who, self.skill, self.listener, self.crowd = who, skill, listener, 0

    @classmethod
    def of(cls, controller: Controller, sway: Sway) -> "SwayPrompt":
        prompt = cls(controller, sway.who, sway.skill, sway.listener)
        prompt.crowd = sway.crowd
        prompt.fill(sway.extras)
        return prompt

    def takes_card(self, name: str) -> bool:
        return name != self.who

    def point(self, at: Pointed) -> None:
        if isinstance(at, str) and at != self.who:
            self.listener = at

    def head(self) -> Sway:
        crowd = self.crowd or (0 if self.listener else _USUAL_CROWD)
        return Sway(who=self.who, listener=self.listener, skill=self.skill, crowd=crowd)

    def preview(self) -> tuple[list[Part], list[Line], Line]:
        self.title = f"{self.who}: {self.skill} on {self.listener or 'a crowd'}"
        if listener := self.controller.state.combatants.get(self.listener):
            self.title += f" · strain {listener.strain}/{patience(listener)}"
        return super().preview()

    def hints(self) -> Keys:
        return [("↑↓", "listener"), ("←→", "crowd"), ("c", "skill"), *DICE_KEYS]

    def submit(self) -> None:
        super().submit()
        if not self.controller.state.running and not self.controller.amending and spend_menu.pending(self.controller):
            spend_menu.reopen(self.controller)

    def press(self, key: str) -> bool:
        scenes = self.controller.state.setting.scenes
        if key in ("up", "down", "tab"):
            self.listener = cycled(
                targets_for(self.controller, self.who) or [""], self.listener, -1 if key == "up" else 1
            )
        elif key in ("left", "right"):
            sizes = [str(size) for size in (0, *scenes.crowds, 2 * scenes.crowds[-1])]
            self.crowd = int(cycled(sizes, str(self.crowd), 1 if key == "right" else -1))
        elif key == "c":
            self.skill = cycled(list(scenes.opposed), self.skill)
        else:
            return super().press(key)
        return True


def _motives(controller: Controller, who: Combatant) -> None:
    before = {motive.kind: motive for motive in who.motives}
    kinds = controller.state.setting.scenes.motives

    def submit(values: dict[str, str]) -> None:
        for kind in kinds:
            old, learnt = before.get(kind, Motive(kind, "")), values[f"{kind} known"] == "yes"
            if values[kind] != old.text:
                controller.enter(f"motive {quote(who.name)} {kind} {quote(values[kind]) if values[kind] else ''}")
            if learnt != old.learnt:
                controller.enter(f"motive {quote(who.name)} {kind} learnt={values[f'{kind} known']}")

    known = [kind for kind, motive in before.items() if motive.learnt]
    fields = [Field(kind, kind.title(), before[kind].text if kind in before else "", wide=True) for kind in kinds]
    fields += [
        Field(f"{kind} known", f"{kind.title()} known", "yes" if kind in known else "no", choices=("no", "yes"))
        for kind in kinds
    ]
    controller.show(Form(f"What moves {who.name}", fields, submit))


def begin(controller: Controller) -> None:
    """In a turn, whoever's it is speaks to the selected card. Outside one, the selected card speaks."""
    who = controller.state.combatants[controller.state.active or controller.who]
    others = targets_for(controller, who.name)
    spoken_to = [roll.target for roll in controller.state.rolls if roll.purpose == "talk" and roll.target in others]
    listener = controller.who if controller.who != who.name else "".join((spoken_to or others)[:1])

    def strip(skill: str) -> None:
        controller.ask(SwayPrompt(controller, who.name, skill, listener))

    choices = [
        MenuItem(
            key,
            skill,
            partial(strip, skill),
            f"rank {stats.rank(who, skill)}",
            f"An opposed check. Its successes are strain on {listener or 'the crowd'}.",
        )
        for skill, key in _SKILL_KEYS.items()
    ]
    motives = MenuItem(
        "m",
        f"{possessive(controller.who)} motives",
        partial(_motives, controller, controller.state.combatants[controller.who]),
        text="What moves them, and which of it the party knows.",
    )
    controller.ask(Menu(f"{who.name} talks, with", [*choices, motives]))
