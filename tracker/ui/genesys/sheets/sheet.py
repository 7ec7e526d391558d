"""A Genesys combatant as the fields of a form."""

from dataclasses import replace

from rules.core.tactics import TEMPER_HINT
from rules.genesys.magic.spell_builds import is_a_caster
from rules.genesys.model import totals
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import CHARACTERISTICS, Combatant, State
from rules.genesys.sheets import edit, notation, remarks
from tracker.ui.kit.form import Field
from tracker.ui.kit.lines import Span

_HINTS = {
    "wounds": "The threshold; for a minion group, one member's.",
    "companion": "←→ An ally or a mount stays with the party from fight to fight. A mount has no turn.",
    "temper": TEMPER_HINT,
    "soak": "Brawn and the armor's, if left empty.",
    "defense": "Melee/ranged, as in 1/0. The armor's, if left empty.",
    "count": "How many members a minion group has.",
    "skills": "Ranged 2, Cool 1. A skill of your own names its characteristic: Sailing/cunning 2.",
    "weapons": "Dagger, +1, crit 3, Accurate 1 | Bow, 7, crit 3, long. A bare name will do.",
    "spells": "Frost Dart: attack with ice and range | Ward: barrier",
    "motives": "desire: to be knighted | fear: deep water",
    "stock": "stimpack 2, Frag Grenade 3. What has no count has no limit.",
    "super": "The characteristics with which each triumph adds a proficiency die.",
    "talents": "Adversary 1, Parry 2. Put | between them if they have descriptions.",
}
_LABELS = {
    "wounds": "Wound limit",
    "strain": "Strain limit",
    "count": "Group size",
    "xp": "XP",
    "weapons": "Weapon",
    "wounds_now": "Wounds",
    "strain_now": "Strain",
}
_ITEMS = {"talents": ("talent",), "abilities": ("ability",), "weapons": ("weapon",)}
_NUMBERS = ("wounds", "strain", "soak", "defense", "count", "silhouette", "kind", "side", "companion", "temper")


def _field(key: str, text: str, wide: bool = False) -> Field:
    return Field(
        key,
        _LABELS.get(key, key.title()),
        text,
        _HINTS.get(key, ""),
        wide,
        edit.CHOICES.get(key, ()),
        names=_ITEMS.get(key, ()),
    )


def _of_a_vehicle(vehicle: Combatant, values: dict[str, str], current: bool) -> list[Field]:
    labels = {
        "wounds_now": "Hull taken",
        "strain_now": "System taken",
        "speed_now": "Speed now",
        "speed": "Top speed",
        "count": "Squadron",
    }
    numbers = (
        "silhouette",
        "speed",
        "handling",
        "armor",
        "hull",
        "system",
        "defense",
        "skill",
        "count",
        "kind",
        "side",
    )
    hints = {"defense": "That of its front.", "count": "How many of them are one card.", "zones": "port 1, aft 0"}
    short = [_field(key, values[key]) for key in (*(edit.CURRENT if current else ()), *numbers, "zones")]
    return [
        *(replace(field, label=labels.get(field.key, field.label), hint=hints.get(field.key, "")) for field in short),
        *(_field("weapons", text, wide=True) for text in (*map(notation.write_weapon, totals.weapons_of(vehicle)), "")),
        *(_field(key, values[key], wide=True) for key in ("abilities", "notes", "description")),
    ]


def fields(who: Combatant, current: bool) -> list[Field]:
    """What every new sheet needs comes first, so that no Tab is spent on a field that is left as it is."""
    values = edit.sheet(who) | {"wounds_now": str(who.wounds), "strain_now": str(who.strain), "state": who.state}
    if who.traits.is_vehicle:
        return _of_a_vehicle(who, values | {"speed_now": str(who.craft.speed)}, current)
    if not current and not (who.skills or who.weapons):
        # On a blank sheet these follow from Brawn, the armor and the kind, unless they are filled in.
        if who.soak == who.brawn:
            values["soak"] = ""
        if who.defense == (0, 0):
            values["defense"] = ""
        if (who.side == "pc") == who.traits.is_player:
            values["side"] = ""
    # These are on the form only for those who have use for them.
    later = [
        key
        for key, wanted in (
            ("spells", is_a_caster(STANDARD, who)),
            ("motives", who.motives),
            ("tags", who.tags),
            ("stock", who.stock),
            ("super", who.super_characteristics),
        )
        if wanted
    ]
    tallies = [key for key in edit.TALLIES if values[key]]
    return [
        *(_field(key, values[key]) for key in (("wounds_now", "strain_now", "state") if current else ())),
        *(_field(key, values[key]) for key in CHARACTERISTICS),
        _field("skills", values["skills"], wide=True),
        *(_field("weapons", text, wide=True) for text in (*map(notation.write_weapon, totals.weapons_of(who)), "")),
        *(_field(key, values[key]) for key in (*_NUMBERS, *tallies)),
        *(
            _field(key, values[key], wide=True)
            for key in ("talents", "abilities", *later, "gear", "notes", "description")
        ),
    ]


def remarks_on(state: State, who: Combatant, key: str) -> list[Span]:
    said = [Span(doubt, "warn") for doubt in remarks.doubts(who)]
    if key == "weapons" and (as_read := remarks.remarks(state.setting, who).get(key)):
        said.append(Span(as_read, "good"))
    return said + [Span(f"{value.title()}: {sum_}", "good") for value, sum_ in remarks.sums(state.setting, who).items()]
