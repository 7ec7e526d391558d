"""The words on a card that are the same in every game."""

from rules.state import Fighter
from tracker.ui.board.desk import View
from tracker.ui.kit.lines import Line, Span

_HEALTH = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad", "down": "muted"}


def name_tag(view: View, who: Fighter, ink: str = "") -> Span:
    return view.name(who.name, ink) if who.fighting else Span(who.name, "muted" + " strike" * (who.state != "up"))


def health_tag(who: Fighter) -> Span:
    return Span(f"{who.veiled:10}", f"bold {_HEALTH.get(who.veiled, '')}")


def standing_tags(who: Fighter) -> list[Line]:
    down = [[Span(who.state.upper(), "bold bad")]] * (who.state != "up" and not who.veiled)
    return down + [[Span("waiting" if who.waiting else "hidden", "warn")]] * who.hidden
