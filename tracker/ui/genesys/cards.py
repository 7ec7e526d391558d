"""A Genesys combatant as a card, as a stat block, and as the fields of a form."""

from rules.genesys import notation, sheets, stats
from rules.genesys.effects import time_left
from rules.genesys.model import BANDS, CHARACTERISTICS, WEAR, Combatant, Weapon
from rules.genesys.ranges import band, engaged_with
from rules.names import listed
from tracker.ui.board.desk import View
from tracker.ui.board.tags import health_tag, name_tag, standing_tags
from tracker.ui.kit.form import Field
from tracker.ui.kit.lines import Line, Span, bar, fit, flow, joined, paragraph, spread, wrap

# Where a wide card has room for weapons beside its tracks.
_BESIDE = 42


def _members(who: Combatant) -> Line:
    if who.kind != "minion":
        return []
    if who.count > 6:
        return [Span(f"●{who.members}" + f"/{who.count}" * (not who.veiled), "foe")]
    return [Span("●" * who.members, "foe"), Span("○" * (who.count - who.members), "faint")]


def _tags(who: Combatant) -> list[Line]:
    names = dict.fromkeys(
        effect.condition or effect.name for effect in who.effects if effect.condition or not effect.injury
    )
    hurts = [[Span(f"♦{len(who.injuries)}", "bad")]] * bool(who.injuries) + [[Span("crit owed", "bold bad")]] * bool(
        who.owed
    )
    return [*standing_tags(who), *hurts, *([Span(name, "effect")] for name in names)]


def _track(view: View, who: Combatant, track: str, width: int) -> Line:
    taken, most = (who.wounds, stats.wound_threshold(who)) if track == "wounds" else (who.strain, who.strain_threshold)
    figures = Span(f" {taken:>2}/{most:<2}", "", view.edit_link(who.name, f"{track}_now"))
    return [*bar(taken, most, width, "effect" * (track == "strain")), figures]


def _armor(view: View, who: Combatant, soak: str, defense: str) -> Line:
    return [
        Span(soak, "muted"),
        Span(f"{who.soak}", "", view.edit_link(who.name, "soak")),
        Span(defense, "muted"),
        Span("{}/{}".format(*stats.defense(who)), "", view.edit_link(who.name, "defense")),
    ]


def _where(view: View, who: Combatant) -> Line:
    """The range from whoever's turn it is, or else whom they are engaged with."""
    state = view.state
    if state.active and state.active != who.name and who.fighting:
        return [
            Span(f"at {BANDS[apart]}" if (apart := band(state.combatants[state.active], who)) else "engaged", "muted")
        ]
    near = [other.name for other in engaged_with(state, who) if other.fighting]
    return [Span(f"engaged: {listed(near, 'and', 2)}", "muted")] * bool(near and who.fighting)


def _one_line(view: View, who: Combatant, width: int) -> Line:
    longest = max(len(c.name) + (min(c.count, 6) + 1) * (c.kind == "minion") for c in view.state.combatants.values())
    size = max(12, min(longest, 30, width * 3 // 8))
    members = _members(who)
    name = spread([name_tag(view, who)], [Span(" "), *members] if members else [], size)
    if who.veiled:
        return joined([name, [health_tag(who)], *_tags(who)], " ")
    strain = (
        [Span(f"{who.strain:>2}/{who.strain_threshold:<2}", "effect")] if stats.tracks_strain(who) else [Span(" " * 5)]
    )
    tags = _tags(who)
    armor = [] if tags and width < 60 else _armor(view, who, "S", " D")
    return joined([name, _track(view, who, "wounds", 6 if width < 70 else 12), strain, armor, *tags], " ")


def weapon_line(who: Combatant, weapon: Weapon) -> Line:
    numbers = (
        "no numbers yet" if weapon.damage is None else f"dam {stats.base_damage(who, weapon)} crit {weapon.crit or '-'}"
    )
    limit = weapon.qualities.get("Limited Ammo")
    marks = (
        ["dropped"] * weapon.dropped + ["empty"] * weapon.empty + [f"{(limit or 0) - weapon.fired} left"] * bool(limit)
    )
    marks += [WEAR[who.wear[weapon.name]]] if weapon.name in who.wear else []
    text = ", ".join(filter(None, [f"{numbers} {weapon.range}", notation.write_qualities(weapon.qualities)]))
    return joined([[Span(weapon.name)], [Span(", ".join(marks), "warn")] * bool(marks), [Span(text, "muted")]], " ")


def card(view: View, who: Combatant, width: int, height: int) -> list[Line]:
    if height == 1:
        return [_one_line(view, who, width)]
    adversary = stats.talent(who, "adversary")
    kind = "" if who.veiled else "PC" if who.kind == "pc" else who.kind + f", Adv {adversary}" * bool(adversary)
    head = joined([[name_tag(view, who, "bold")], _members(who), [Span(kind, "muted")]], " ")
    tags, where = _tags(who), _where(view, who)
    if who.veiled:
        return [joined([head, [health_tag(who)]]), joined([*tags, where], " ")]
    size = max(8, min(12, width - 28))
    second = [Span("Strain ", "muted"), *_track(view, who, "strain", size)] if stats.tracks_strain(who) else []
    if who.kind == "minion" and who.members:
        second = [Span(f"next falls at {who.wound_threshold * (who.count - who.members + 1) + 1}", "muted")]
    wounds = [Span("Wounds ", "muted"), *_track(view, who, "wounds", size)]
    tracks = [wounds + _armor(view, who, " Soak ", " Def "), joined([fit(second, size + 13), where], " ")]
    more = [[Span(who.notes.replace("\n", " "), "italic effect")]] * bool(who.notes)
    more += [weapon_line(who, weapon) for weapon in who.weapons]
    if height > 3:
        return [head, *tracks, *flow(tags, width, " "), *more]
    if width >= _BESIDE + 18:
        tracks = [fit(track, _BESIDE) + extra for track, extra in zip(tracks, [*more, [], []], strict=False)]
    return [joined([head, *tags], " "), *tracks]


def _listing(title: str, items: tuple[str, ...], width: int) -> list[Line]:
    brief = ", ".join(item for item in items if ": " not in item)
    lines = wrap([Span(f"{title} ", "muted"), Span(brief)], width, 2) if brief else []
    for name, _, text in (item.partition(": ") for item in items if ": " in item):
        lines += wrap([Span(name, "effect"), Span(f" {text}")], width, 2)
    return lines


def stat_block(who: Combatant, width: int) -> list[Line]:
    strain = [("Strain", f"{who.strain}/" * bool(who.strain) + str(who.strain_threshold))] * stats.tracks_strain(who)
    wounds = (
        f"{who.wounds}/{stats.wound_threshold(who)}"
        if who.wounds
        else f"{who.wound_threshold}{' each' * (who.kind == 'minion')}"
    )
    derived = [("Soak", str(who.soak)), ("Wounds", wounds), *strain, ("Defense", "{}/{}".format(*stats.defense(who)))]
    derived += [("Silhouette", str(who.silhouette))] * (who.silhouette != 1)
    traits = [(stat.title(), str(stats.characteristic(who, stat))) for stat in CHARACTERISTICS]
    skills = ", ".join(skill if who.kind == "minion" else f"{skill} {rank}" for skill, rank in who.skills.items())
    lines = [fit([Span(who.name, "bold"), Span(f" {'PC' if who.kind == 'pc' else who.kind}", "muted")], width)]
    for pairs in (traits, derived):
        lines += flow(([Span(f"{label} ", "muted"), Span(value, "bold")] for label, value in pairs), width)
    lines += _listing("Skills", (skills,), width)
    for weapon in who.weapons:
        lines += wrap([*weapon_line(who, weapon), Span(f" ({weapon.skill}) {weapon.notes}", "muted")], width, 2)
    for effect in (effect for effect in who.effects if not effect.injury):
        lines += wrap(
            [Span(effect.name, "effect"), Span(f" {effect.text} "), Span(time_left(effect), "muted")], width, 2
        )
    for injury in who.injuries:
        lines += wrap([Span(f"{'♦' * injury.severity} {injury.name}", "bad"), Span(f" {injury.text}")], width, 2)
    for title, items in (("Talents", who.talents), ("Abilities", who.abilities), ("Gear", who.gear)):
        lines += _listing(title, items, width)
    for text, ink in ((who.notes, "italic effect"), (who.description, "muted")):
        lines += paragraph(text, width, ink) if text else []
    return lines


_HINTS = {
    "wounds": "The threshold; for a minion group, one member's.",
    "soak": "Brawn, if left empty.",
    "defense": "Melee/ranged, as in 1/0.",
    "count": "How many members a minion group has.",
    "skills": "Ranged 2, Cool 1. A skill of your own names its characteristic: Sailing/cunning 2.",
    "weapons": "Sword (Melee; Damage +3; Critical 2; Range Engaged; Defensive 1). A bare name will do.",
    "talents": "Adversary 1, Parry 2. Put | between them if they have descriptions.",
}
_LABELS = {
    "wounds": "Wound limit",
    "strain": "Strain limit",
    "count": "Group size",
    "wounds_now": "Wounds",
    "strain_now": "Strain",
}


def fields(who: Combatant, current: bool) -> list[Field]:
    values = sheets.sheet(who) | {"wounds_now": str(who.wounds), "strain_now": str(who.strain), "state": who.state}
    if not current and not (who.skills or who.weapons):
        # On a blank sheet these two follow from Brawn and the kind, unless they are filled in.
        values |= {"soak": ""} if who.soak == who.brawn else {}
        values |= {"side": ""} if (who.side == "pc") == (who.kind == "pc") else {}
    short = [
        *sheets.CURRENT * current,
        *CHARACTERISTICS,
        "wounds",
        "strain",
        "soak",
        "defense",
        "count",
        "silhouette",
        "kind",
        "side",
    ]
    rows = [(key, values[key]) for key in (*short, "skills")]
    rows += [("weapons", text) for text in (*map(notation.write_weapon, who.weapons), "", *[""] * (not who.weapons))]
    rows += [(key, values[key]) for key in ("talents", "abilities", "gear", "notes", "description")]
    return [
        Field(
            key,
            _LABELS.get(key, key.title().replace("Weapons", "Weapon")),
            text,
            _HINTS.get(key, ""),
            key not in short,
            sheets.CHOICES.get(key, ()),
        )
        for key, text in rows
    ]
