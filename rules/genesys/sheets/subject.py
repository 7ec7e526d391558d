"""What stat blocks bring to the game."""

from rules.core.game import Subject
from rules.core.items import ItemKind
from rules.genesys.sheets import attachments, equipment, outcome_kinds, report, verbs, weapon_lines

SUBJECT = Subject(
    items={
        "weapon": ItemKind(weapon_lines.WEAPON_OPTIONS, equipment.weapon_from),
        "attachment": ItemKind(attachments.OPTIONS, lambda item: attachments.attachment_from(item.name, item.options)),
        "gear": ItemKind(equipment.GEAR_OPTIONS, equipment.ability_of),
        "quality": ItemKind({}, lambda item: None),
    },
    declares=(outcome_kinds,),
    verbs=verbs.verb,
    report=report.report,
    describe=report.describe,
)
