"""Limits well above real use. Past them comes a refusal, and not a slow or broken program."""

COMBATANTS = 500
STEPS = 50_000
NAME = 80
LINE = 20_000
NUMBER = 999
THRESHOLD = 9_999
GROUP = 100
NIGHTS = 365
WEAPONS = 500
DICE = 40
MAP_SIDE = 100
FILE_BYTES = 50_000_000
NESTING = 64
ENTRIES = 50_000
