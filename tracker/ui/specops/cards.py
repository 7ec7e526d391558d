"""A soldier as a card, as a stat block, and as the fields of a form."""

from msgspec.structs import replace

from rules.core.names import listed
from rules.core.stock import write_stock
from rules.core.tactics import TEMPER_HINT
from rules.specops.combat import harm
from rules.specops.field import fog
from rules.specops.field.cover import in_smoke
from rules.specops.field.grid import tile_of
from rules.specops.model import GUNS, TRAITS, Soldier, State
from rules.specops.sheets import edit, kits
from tracker.ui.board.cards import health_tag, name_tag, standing_tags, stock_tags
from tracker.ui.kit.form import Field
from tracker.ui.kit.lines import Line, Span, fit, flow, joined, paragraph, spread, width_of
from tracker.ui.specops.table import View
from tracker.views.initials import initials


def token(view: View, who: Soldier) -> Span:
    """As on the map: capitals for the squad, and small letters for the enemy."""
    letters = initials(tuple(view.state.combatants))[who.name]
    letters = letters.upper() if who.side == "squad" else letters
    if who.state != "up":
        return Span(("†" if who.state == "dead" else "+") + letters[0], "bold bad" if who.state == "out" else "muted")
    return Span(
        letters,
        "italic warn" if not fog.is_seen(view.state, who) else "chip-party" if who.side == "squad" else "chip-red",
    )


def _pips(have: int, most: int, glyph: str, ink: str) -> Line:
    if most > 6:
        return [Span(f"{have}/{most}", ink)]
    return [Span(glyph * have, ink), Span("·" * (most - have), "muted")]


def _life(who: Soldier) -> Line:
    return _pips(
        who.life, who.most_life, "♥", "bad" if who.life <= 1 else "good" if who.life >= who.most_life else "warn"
    )


def _ammo(who: Soldier, weapon: str) -> Line:
    return _pips(who.ammo(weapon), who.gun(weapon).magazine, "•", "bold")


def _brief(tags: list[Line], width: int) -> Line:
    """In a few cells, each tag keeps as many of its first letters as there is room for."""
    each = max(1, (width + 1) // max(1, len(tags)) - 1)
    return joined(([replace(tag[0], text=tag[0].text[:each])] for tag in tags), " ")


def _tags(who: Soldier) -> list[Line]:
    words = {"suppressed": "pinned", "suppressing": f"pins {who.suppressing}"}
    tags = [[Span(words.get(name, name), "bad" if name == "bleeding" else "effect")] for name in harm.conditions(who)]
    return (
        standing_tags(who)
        + tags
        + ([[Span(f"{who.cover} cover", "muted")]] if who.cover != "none" and not who.at else [])
    )


def _supplies(who: Soldier, width: int) -> list[tuple[Line, int]]:
    """Life, PP and the primary's ammunition, each with its cells. Too many for those are given as a number."""
    sizes = (5, 3, 5) if width >= 44 else (4, 2, 4)
    counts = (who.life, who.most_life), (who.pp, who.most_pp), (who.ammo("primary"), who.gun("primary").magazine)
    pips = _life(who), _pips(who.pp, who.most_pp, "★", "key"), _ammo(who, "primary")
    return [
        (line if width_of(line) <= size else [Span(f"{glyph}{have}"[-size:], line[0].ink)], size)
        for line, size, (have, _), glyph in zip(pips, sizes, counts, "♥★•", strict=True)
    ]


def _traits(who: Soldier) -> list[Line]:
    return [[Span(f"{trait.title()} ", "muted"), Span(str(getattr(who, trait)), "bold")] for trait in TRAITS]


def card(view: View, who: Soldier, width: int, height: int) -> list[Line]:
    name, tags = [token(view, who), Span(" "), name_tag(view, who, "bold" if height > 1 else "")], _tags(who)
    if who.at and in_smoke(view.state, tile_of(who.at)):
        tags.append([Span("in smoke", "muted")])
    if not who.hidden and not fog.is_seen(view.state, who) and view.state.round:
        tags.append([Span("last seen" if view.for_players else "unseen", "muted")])
    power = _pips(who.pp, who.most_pp, "★", "key")
    if height == 1:
        name = fit(name, max(11, min(22, width // 3)))
        if who.veiled:
            return [joined([name, [health_tag(who)], *tags], " ")]
        line = joined([name, *(fit(pips, size) for pips, size in _supplies(who, width))], " ")
        room = width - width_of(line) - 1
        return [joined([line, joined(tags, " ") if width_of(joined(tags, " ")) <= room else _brief(tags, room)], " ")]
    head = spread(
        joined([name, [Span(who.title or who.kind, "muted")], *tags], " "), [Span(f" {who.at}", "muted")], width
    )
    if who.veiled:
        return [head, [health_tag(who)]]
    life = [Span("Life ", "muted"), *_life(who), Span(f" {who.life}", "", view.edit_link(who.name, "life_now"))]
    points = [Span("PP ", "muted"), *power, Span(f" {who.pp}", "", view.edit_link(who.name, "pp_now"))]
    ranks = [Span(" ".join(f"{trait[0].upper()}{getattr(who, trait)}" for trait in TRAITS), "muted")]
    ammo = joined([Span(f"{weapon} ", "muted"), *_ammo(who, weapon)] for weapon in who.weapons)
    return [
        head,
        spread(joined([life, points]), ranks, width),
        ammo,
        *flow([*tags[2:], *stock_tags(who.stock)], width),
        [Span(who.notes, "italic effect")],
    ]


def _kit(who: Soldier) -> str:
    guns = [
        gun.name if gun in (*GUNS.values(), *who.kit.guns) else f"{gun.name} ({kits.write_gun(gun).partition(', ')[2]})"
        for gun in map(who.gun, ("primary", "sidearm"))
    ]
    more = {
        f"{who.kit.launcher} launcher": who.kit.launcher,
        "frags": who.kit.explosives,
        "C4": who.kit.explosives,
        "smoke": who.kit.smoke,
        "flashbangs": True,
        "first aid": who.kit.first_aid,
    }
    text = listed([*guns, *(thing for thing, has in more.items() if has)], "and")
    return f"{text[:1].upper()}{text[1:]}."


def stat_block(state: State, who: Soldier, width: int) -> list[Line]:
    tracks = (("Life", who.life, who.most_life), ("PP", who.pp, who.most_pp))
    numbers = [[Span(f"{label} ", "muted"), Span(f"{now}/{most}", "bold")] for label, now, most in tracks]
    lines = [
        [Span(who.name, "bold"), Span(f" {who.title or who.kind}, {who.side}", "muted")],
        *flow(_traits(who) + numbers, width),
    ]
    for text, ink in (
        (_kit(who), ""),
        (write_stock(who.stock), ""),
        (who.notes, "italic effect"),
        (who.description, "muted"),
    ):
        lines += paragraph(text, width, ink) if text else []
    return lines


_LABELS = {
    "life": "Most Life",
    "pp": "Most PP",
    "life_now": "Life",
    "pp_now": "PP",
    "at": "Tile",
    "kind": "Class",
    "class": "Called",
}
_HINTS = {
    "temper": TEMPER_HINT,
    "stock": "frag 2, smoke 1, C4 1. What has no count here has no limit.",
    "class": "The name of a class of your own, in place of soldier, heavy or support.",
    "kit": f"If not that of their class. {kits.CLASS_OPTIONS['kit']}",
    "weapons": kits.CLASS_OPTIONS["weapons"],
}


def fields(who: Soldier, current: bool) -> list[Field]:
    now = {"life_now": who.life, "pp_now": who.pp, "state": who.state} | {each: who.ammo(each) for each in who.weapons}
    sheet = edit.sheet(who)
    values = (now if current else {}) | {trait: sheet[trait] for trait in TRAITS} | sheet
    return [
        Field(
            key,
            _LABELS.get(key, key.title()),
            str(value),
            _HINTS.get(key, ""),
            names=("weapon",) if key == "weapons" else (),
            wide=key in ("kit", "weapons", "notes", "description"),
            choices=edit.CHOICES.get(key, ()),
        )
        for key, value in values.items()
    ]
