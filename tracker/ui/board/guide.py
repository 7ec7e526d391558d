"""The guided first fight: six keys, one at a time."""

from tracker.fight.language import first_word
from tracker.ui.controller import Controller
from tracker.ui.kit.lines import Line, Span, key_name

# The first word of the step that each lesson waits for, its action, and what it says.
_LESSONS = (
    (
        "attack",
        "attack",
        "attacks. The strip shows each die and the odds. Enter rolls; or type what the real dice show.",
    ),
    ("next", "next", "ends the turn. Symbols that are left can be spent first: pick with the arrows, and press Enter."),
    ("turn", "", "The strip lists who can take the next slot. Press the number of one of them."),
    ("damage", "damage", "deals damage at any time. Press a card's number, then this key, then an amount and Enter."),
    (
        "undo",
        "undo",
        "undoes anything, even after a restart. Try it now. There is no save key: all is saved as you go.",
    ),
    ("palette", "palette", "does anything else by its name. That is all: finish this fight, or press q to leave."),
)


class Guide:
    def __init__(self) -> None:
        self._done = self._head = 0

    def __call__(self, controller: Controller) -> Line:
        encounter = controller.encounter
        if self._head not in (0, encounter.head):
            word = "undo" if encounter.head < self._head else first_word(encounter.step_at(encounter.step).line)[0]
            if word == _LESSONS[self._done][0]:
                self._done += 1
        self._head = encounter.head
        _, action, text = _LESSONS[self._done]
        key = [Span(f" {key_name(controller.key(action))} ", "key reverse"), Span(" ")] if action else []
        return [Span(f"{self._done + 1}/{len(_LESSONS)} ", "bold good"), *key, Span(text, "bold")]
