"""The example fights that ship in `saves/`."""

from importlib.resources import as_file, files
from uuid import uuid4

from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.store import layout

# Beside each game's own, by the name that `roundkeeper demo` takes.
FURTHER = {
    "magic": ("Play a fight with spells", "a caster on each side"),
    "chase": ("Play a chase", "two fliers against a squadron"),
    "freighter": ("Play Star Wars", "a freighter, three fighters and the Force"),
    "raid": ("Play a raid", "Spec Ops with doors and fog"),
}


def has(name: str) -> bool:
    return (files("saves") / f"{name}.json").is_file()


def load(name: str) -> Encounter:
    """A copy of its own, which leaves every party alone."""
    if not has(name):
        raise Refusal(f"There is no example called {name}.")
    with as_file(files("saves") / f"{name}.json") as path:
        encounter = layout.load(path).encounter
    encounter.id, encounter.carries = uuid4().hex, False
    return encounter
