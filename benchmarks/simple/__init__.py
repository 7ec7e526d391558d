"""Tactics that use weapons alone, as a yardstick for the real ones."""
