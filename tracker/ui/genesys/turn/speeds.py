"""The speeds at which a fight begins."""

from collections.abc import Callable

from rules.core.words import quote
from rules.genesys.model import crews
from tracker.ui.genesys.table import Controller
from tracker.ui.kit.form import Field, Form


def ask_for_speeds(controller: Controller, then: Callable[[], object]) -> None:
    """Where getting up to speed takes rounds, a fight can begin at any."""
    state = controller.state
    standing = [
        who for who in state.combatants.values() if who.craft.pilot and who.craft.max_speed and not who.craft.speed
    ]
    if not standing or state.setting.vehicles.most_change > 1:
        then()
        return

    def submit(speeds: dict[str, str]) -> None:
        for name, speed in speeds.items():
            if speed.strip() not in ("", str(controller.state.combatants[name].craft.speed)):
                controller.enter(f"edit {quote(name)} speed_now={quote(speed.strip())}")
        then()

    fields = [Field(who.name, who.name, "0", f"Its top speed is {crews.top_speed(who)}.") for who in standing]
    controller.show(Form("At what speed do they begin?", fields, submit))
