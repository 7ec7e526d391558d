"""The fight as JSON for the page. It is given the players' projection, and nothing else."""

from msgspec.structs import replace

from rules.core.events import changes
from rules.core.game import Json
from tracker.fight.encounter import Encounter
from tracker.fight.history import Step
from tracker.phones.phone_ui import phone_ui_of
from tracker.views.live_fight import LOG_LINES, LOG_STEPS
from tracker.views.log_blocks import blocks_of, lines_of, result_of
from tracker.views.players import OUTCOMES

WAITING: Json = {"name": "", "ruleset": "", "round": 0, "banner": "Waiting for the GM"} | {
    "combatants": {},
    "order": [],
    "everyone": [],
    "log": [],
    "board": None,
    "ranges": None,
}


def banner_of(seen: Encounter) -> str:
    state = seen.state
    return OUTCOMES.get(state.outcome) or (phone_ui_of(seen.game).banner(state) if state.round else "Get ready")


def _log_of(seen: Encounter) -> list[Json]:
    lines = []
    for block in blocks_of(seen, max(1, seen.step - 8 * LOG_STEPS), seen.step):
        lines += [(f"{block.roll.what()} · {result_of(block.roll)}", "roll")] if block.roll else []
        lines += lines_of(seen, block)
    return [{"text": text, "tone": tone} for text, tone in lines[-LOG_LINES:]]


def view_of(seen: Encounter) -> Json:
    game, state, phone_ui = seen.game, seen.state, phone_ui_of(seen.game)
    everyone = [
        {"name": name, "party": who.side == game.party, "says": phone_ui.summary(state, who)}
        for name, who in state.combatants.items()
    ]
    # The number of a step would tell of those that the GM keeps to themselves.
    report = {key: value for key, value in seen.report().items() if key != "step"}
    return report | {
        "banner": banner_of(seen),
        "order": phone_ui.order(state),
        "everyone": everyone,
        "log": _log_of(seen),
        "ranges": phone_ui.ranges(state, ""),
        "board": phone_ui.board(state),
    }


def party_alone(seen: Encounter) -> Encounter:
    """A fight that is still being prepared shows nothing but the party, so as not to spoil the surprise."""
    game, state = seen.game, seen.state
    party = {name: game.carried(who) for name, who in state.combatants.items() if who.side == game.party}
    shared = {field: getattr(state, field) for field in (*game.shared, "house")}
    bare = Encounter(game, "Get ready")
    bare.go(bare.record(Step(0, "", tuple(changes(bare.state, replace(game.state(), combatants=party, **shared))))))
    return bare
