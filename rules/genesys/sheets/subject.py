"""What stat blocks bring to the game."""

from rules.core.game import Subject
from rules.core.items import ItemKind
from rules.genesys.sheets import arming, equipping, report, verbs

SUBJECT = Subject(
    items={"weapon": ItemKind(arming.WEAPON_OPTIONS, equipping.weapon_from)},
    verbs=verbs.verb,
    report=report.report,
    describe=report.describe,
)
