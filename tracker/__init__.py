"""Roundkeeper, the application. `Encounter` is its one public class: see docs/architecture.md."""

from tracker.encounter import Encounter

__all__ = ["Encounter"]
