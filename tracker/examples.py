"""The example fights that ship in `saves/`."""

from importlib.resources import as_file, files
from uuid import uuid4

from tracker.encounter import Encounter
from tracker.store import layout


def load(name: str) -> Encounter:
    """A copy of its own, which leaves every party alone."""
    with as_file(files("saves") / f"{name}.json") as path:
        encounter = layout.load(path)[0]
    encounter.id, encounter.carries = uuid4().hex, False
    return encounter
