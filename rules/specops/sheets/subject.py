"""What sheets bring to the game."""

from rules.core.game import Subject
from rules.specops.sheets import report, verbs

SUBJECT = Subject(verbs=verbs.verb, report=report.report, describe=report.describe)
