"""The words on a card that are the same in every game."""

from rules.core.state import Fighter
from rules.core.stock import Stock
from tracker.ui.controller import View
from tracker.ui.kit.lines import Line, Span

_HEALTH = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad", "down": "muted"}


def name_tag(view: View, who: Fighter, ink: str = "") -> Span:
    if who.fighting:
        return view.name(who.name, ink)
    return Span(who.name, "muted" if who.state == "up" else "muted strike")


def health_tag(who: Fighter) -> Span:
    return Span(f"{who.veiled:10}", f"bold {_HEALTH.get(who.veiled, '')}")


def standing_tags(who: Fighter) -> list[Line]:
    tags = []
    if who.state != "up" and not who.veiled:
        tags.append([Span(who.state.upper(), "bold bad")])
    if who.alias:
        tags.append([Span(f"“{who.alias}”", "warn")])
    if who.hidden:
        tags.append([Span("waiting" if who.waiting else "hidden", "warn")])
    return tags


def stock_tags(stock: Stock) -> list[Line]:
    return [[Span(f"{name} ×{count}", "muted" if count else "warn")] for name, count in stock.items()]
