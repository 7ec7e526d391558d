"""What stat blocks bring to the game."""

from rules.core.game import Subject
from rules.core.items import ItemKind
from rules.genesys.sheets import arming, attaching, equipping, report, verbs

SUBJECT = Subject(
    items={
        "weapon": ItemKind(arming.WEAPON_OPTIONS, equipping.weapon_from),
        "attachment": ItemKind(attaching.OPTIONS, lambda item: attaching.attachment_from(item.name, item.options)),
        "gear": ItemKind(equipping.GEAR_OPTIONS, equipping.ability_of),
        "quality": ItemKind({}, lambda item: None),
    },
    verbs=verbs.verb,
    report=report.report,
    describe=report.describe,
)
