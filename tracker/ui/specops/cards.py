"""A soldier as a card, as a stat block, and as the fields of a form."""

from functools import partial

from rules.core.names import counted, listed
from rules.core.stock import write_stock
from rules.core.tactics import TEMPER_HINT
from rules.specops.combat import harm
from rules.specops.combat.harm import BLEEDING
from rules.specops.field import fog
from rules.specops.field.cover import in_smoke
from rules.specops.field.grid import tile_of
from rules.specops.model import GUNS, TRAITS, UNAWARE, Soldier, State
from rules.specops.sheets import edit, kits
from rules.specops.turn import dice
from tracker.ui.board.cards import health_tag, standing_tags, stock_tags
from tracker.ui.game_ui import Card
from tracker.ui.kit.form import Field
from tracker.ui.kit.lines import Line, Span, flow, joined, paragraph
from tracker.ui.specops.table import View
from tracker.views.initials import initials

# From this width of the pane on, Life, PP and ammunition are drawn as marks and not as numbers.
_WIDE = 52
_MOST_MARKS = 6


def token(view: View, who: Soldier) -> Span:
    """As on the map: capitals for the squad, and small letters for the enemy. The fallen are struck through."""
    letters = initials(tuple(view.state.combatants))[who.name]
    letters = letters.upper() if who.side == "squad" else letters
    if who.state != "up":
        return Span(letters, "bad strike" if who.state == "out" else "muted strike")
    if not fog.is_seen(view.state, who):
        return Span(letters, "italic warn")
    return Span(letters, "chip-party" if who.side == "squad" else "chip-foe")


def _marks(have: int, most: int, glyph: str, ink: str) -> Line:
    if most > _MOST_MARKS:
        return [Span(f"{have}/{most}", ink)]
    return [Span(glyph * have, ink), Span("·" * (most - have), "faint")]


def _life_ink(who: Soldier) -> str:
    return "bad" if who.life <= 1 else "good" if who.life >= who.most_life else "warn"


def states_of(state: State, who: Soldier) -> dict[str, str]:
    """Return each state that their card names, and what it means."""
    found = {}
    for name in harm.conditions(who):
        effect = who.effect(name)
        if name == BLEEDING and effect:
            found[BLEEDING] = f"dies in {counted(effect.turns, 'turn')}, unless a neighbor stabilizes them"
        elif name == "suppressed" and (by := dice.worst_suppressor(state, who)):
            lost = counted(dice.pinned_dice(state, who, by), "die", "dice")
            found["pinned"] = f"{by.name} costs them {lost}, and shoots if they break cover"
        elif name == "suppressing":
            found["suppressing"] = f"pins {who.suppressing}, until moving or acting"
        elif name == UNAWARE:
            found[name] = "takes no turn, and an attack on them has 2 more dice"
        else:
            parts = (
                [f"{effect.dice:+d} dice" if effect.dice else "", counted(effect.turns, "turn") if effect.turns else ""]
                if effect
                else []
            )
            found[name] = ", ".join(filter(None, parts))
    if who.at and in_smoke(state, tile_of(who.at)):
        found["in smoke"] = "it counts as half cover"
    if who.cover != "none" and not who.at:
        found[f"{who.cover} cover"] = "it stops a star"
    return found


def _states(view: View, who: Soldier) -> list[Line]:
    if view.game.undecided_death(view.state, who.name) and who.state == "dead":
        return [[Span("dying", "bold bad")]]
    tags = standing_tags(who)
    if who.state != "dead":
        tags += [[Span(name, "bad" if name == BLEEDING else "effect")] for name in states_of(view.state, who)]
    if who.fighting and not who.hidden and not fog.is_seen(view.state, who) and view.state.round:
        tags.append([Span("last seen" if view.for_players else "unseen", "muted")])
    return tags


def headings(view: View, width: int) -> list[str]:
    return ["Life", "PP", "primary", "sidearm", "tile"] if width >= _WIDE else ["Life", "PP", "ammo"]


def _figures(view: View, who: Soldier, width: int) -> list[Line]:
    if who.veiled:
        return [health_tag(who), *[[]] * (len(headings(view, width)) - 1)]
    link = partial(view.edit_link, who.name)
    if who.state == "dead":
        return [[Span(f"0/{who.most_life}", "muted", link("life_now"))], *[[]] * (len(headings(view, width)) - 1)]
    life, power = (
        Span(f"{who.life}/{who.most_life}", _life_ink(who), link("life_now")),
        Span(str(who.pp), "" if who.pp else "muted", link("pp_now")),
    )
    if width < _WIDE:
        return [
            [life],
            [power],
            [
                Span(
                    "+".join(str(who.ammo(slot)) for slot in ("primary", "sidearm")),
                    "" if who.ammo("primary") else "warn",
                )
            ],
        ]
    ammunition = [_marks(who.ammo(slot), who.gun(slot).magazine, "•", "bold") for slot in ("primary", "sidearm")]
    hearts = _marks(who.life, who.most_life, "♥", life.ink) if who.most_life <= _MOST_MARKS else []
    return [joined([hearts, [life]], " "), [power], *ammunition, [Span(who.at, "muted")]]


def _details(who: Soldier) -> list[Line]:
    if who.veiled or who.state == "dead":
        return []
    ranks = ", ".join(f"{trait.title()} {getattr(who, trait)}" for trait in TRAITS)
    guns = [[Span(f"{who.gun(slot).name} {who.ammo(slot)}/{who.gun(slot).magazine}", "muted")] for slot in who.weapons]
    notes = [[Span(who.notes, "italic effect")]] if who.notes else []
    return [*notes, [Span(who.title or who.kind)], [Span(ranks, "muted")], *guns, *stock_tags(who.stock)]


def _traits(who: Soldier) -> list[Line]:
    return [[Span(f"{trait.title()} ", "muted"), Span(str(getattr(who, trait)), "bold")] for trait in TRAITS]


def health(who: Soldier) -> Line:
    return [Span("Life ", "muted"), Span(f"{who.life}/{who.most_life}", _life_ink(who))]


def card(view: View, who: Soldier, width: int) -> Card:
    figures = _figures(view, who, width)
    return Card(figures, figures[0], _states(view, who), partial(_details, who), [token(view, who), Span(" ")])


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
