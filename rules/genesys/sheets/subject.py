"""What stat blocks bring to the game."""

from rules.core.game import Subject
from rules.genesys.sheets import report, verbs

SUBJECT = Subject(verbs=verbs.verb, report=report.report, describe=report.describe)
