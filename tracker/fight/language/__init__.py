"""The script language: a line of text to a command, and completion."""

from tracker.fight.language.parser import completions, first_word, parse, read_new, usages

__all__ = ["completions", "first_word", "parse", "read_new", "usages"]
