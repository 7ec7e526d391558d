"""What sheets bring to the game."""

from rules.core.game import Subject
from rules.core.items import ItemKind
from rules.specops.sheets import kits, missions, report, verbs

SUBJECT = Subject(
    verbs=verbs.verb,
    report=report.report,
    describe=report.describe,
    items={
        "map": ItemKind(missions.OPTIONS, missions.mission_from),
        "class": ItemKind(kits.CLASS_OPTIONS, verbs.class_from),
        "weapon": ItemKind(kits.WEAPON_OPTIONS, lambda item: kits.gun_from(item.name, item.options)),
    },
)
