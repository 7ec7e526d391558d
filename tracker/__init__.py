"""Roundkeeper, the application. `Encounter` is its one public class: see docs/architecture.md."""

from tracker.fight.encounter import Encounter

__all__ = ["Encounter"]
