"""Stat blocks: reading, correcting and reporting them, and house rules."""
