"""A Genesys combatant's card: their figures, their states and their weapons."""

from functools import partial

from rules.core.names import counted
from rules.core.stock import name_in
from rules.genesys.combat.weapons import is_damaged, shots_left
from rules.genesys.model import effect_words, stats, totals, zones
from rules.genesys.model.features import running
from rules.genesys.model.modifier import Effect
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import WEAR, Combatant, State, Weapon
from rules.genesys.model.stock import stock_of
from rules.genesys.scenes.social import patience
from rules.genesys.sheets import notation
from tracker.ui.board.cards import health_tag, standing_tags, stock_tags
from tracker.ui.game_ui import Card
from tracker.ui.genesys.features import feature_cards
from tracker.ui.genesys.table import View
from tracker.ui.genesys.vehicles import vehicle_cards
from tracker.ui.kit.lines import Line, Span, bar, joined
from tracker.views.short_names import short_names

# From these widths of the pane on, a card has its soak and defense, and then a bar for strain.
_WIDE, _WIDEST = 66, 84
_MOST_DOTS = 6


def _members(who: Combatant) -> Line:
    if who.count > _MOST_DOTS:
        return [Span(f"{who.members} left", "foe")]
    return [Span("●" * who.members, "foe"), Span("○" * (who.count - who.members), "faint")]


def name_of_a_state(effect: Effect) -> str:
    return effect.condition or effect.spell or effect.name


def what_it_does(effect: Effect) -> str:
    return effect.text or effect_words.in_words(effect, effect.rank or 1)


def states_of(who: Combatant) -> list[Effect]:
    """Return the effects that a card names. The crit tracker has those of injuries."""
    return [effect for effect in who.effects if effect.condition or not effect.injury]


def _states(view: View, who: Combatant) -> list[Line]:
    tags = [_members(who)] if who.count > 1 and who.fighting else []
    tags += standing_tags(who)
    if who.owed:
        tags.append([Span("crit owed", "bold bad")])
    elif who.injuries:
        tags.append([Span(counted(len(who.injuries), "crit"), "bad")])
    if not who.fighting and not who.waiting and who.side != "pc":
        return tags
    tags += [[Span(name, "effect")] for name in dict.fromkeys(map(name_of_a_state, states_of(who)))]
    if who.committed:
        tags.append([Span(f"{who.committed} committed", "effect")])
    if who.strain and not who.traits.has_strain:
        tags.append([Span(f"patience {who.strain}/{patience(who)}", "effect")])
    return tags + vehicle_cards.tags(view.state, who, short_names(tuple(view.state.combatants), 12))


def _track(view: View, who: Combatant, track: str, bar_width: int) -> Line:
    """With a bar, the figures are padded so that the slashes of a column align."""
    taken, most = (
        (who.wounds, stats.wound_threshold(who)) if track == "wounds" else (who.strain, stats.strain_threshold(who))
    )
    figures = Span(f"{taken:>2}/{most:<2}", "" if taken else "muted", view.edit_link(who.name, f"{track}_now"))
    return (
        [*bar(taken, most, bar_width, "effect" if track == "strain" else ""), Span(" "), figures]
        if bar_width
        else [figures]
    )


def headings(view: View, width: int) -> list[str]:
    """A fight of ships has their words for the two tracks too."""
    has_ships = any(who.traits.is_vehicle for who in view.state.combatants.values())
    tracks = ["wounds, hull", "strain, system"] if has_ships and width >= _WIDEST else ["wounds", "strain"]
    return [*tracks, "soak", "defense"] if width >= _WIDE else tracks


def _figures(view: View, who: Combatant, width: int) -> list[Line]:
    if who.veiled:
        return [health_tag(who), *[[]] * (3 if width >= _WIDE else 1)]
    wounds = _track(view, who, "wounds", 10 if width >= _WIDEST else 6 if width >= _WIDE - 10 else 3)
    strain = _track(view, who, "strain", 6 if width >= _WIDEST else 0) if who.traits.has_strain else []
    if width < _WIDE:
        return [wounds, strain]
    soak = Span(f"{stats.soak(who)} ", "", view.edit_link(who.name, "soak"))
    return [
        wounds,
        strain,
        [soak],
        [Span(f"{defense_in_words(view.state, who):>2} ", "", view.edit_link(who.name, "defense"))],
    ]


def defense_in_words(state: State, who: Combatant) -> str:
    melee, ranged = stats.defense(state.setting, who)
    if who.traits.is_vehicle:
        return str(max(zones.defenses(state.setting, who).values()))
    if melee == ranged:
        return str(melee)
    return ", ".join(f"{value} {kind}" for value, kind in ((melee, "melee"), (ranged, "ranged")) if value)


def _brief(who: Combatant) -> Line:
    if who.veiled:
        return health_tag(who)
    wounds = Span(
        f"{who.wounds}/{stats.wound_threshold(who)}",
        bar(who.wounds, stats.wound_threshold(who), 1)[0].ink if who.wounds else "muted",
    )
    has_strain = who.strain and who.traits.has_strain
    return [wounds, Span(f" {who.strain}/{stats.strain_threshold(who)}")] if has_strain else [wounds]


def _weapon_marks(setting: Setting, who: Combatant, weapon: Weapon) -> list[str]:
    marks = []
    if weapon.dropped:
        marks.append("dropped")
    if weapon.empty:
        marks.append("empty")
    if name := name_in(stock := stock_of(who), weapon.name):
        marks.append(f"×{stock[name]}" + ", not ready" * bool(stock[name] and shots_left(setting, weapon) == 0))
    elif (left := shots_left(setting, weapon)) is not None:
        marks.append(f"{left} left")
    if who.traits.is_vehicle and is_damaged(who, weapon):
        marks.append("out of action")
    if weapon.name in who.wear:
        marks.append(WEAR[who.wear[weapon.name]])
    return marks


def weapon_line(setting: Setting, who: Combatant, weapon: Weapon) -> Line:
    numbers = [f"damage {stats.base_damage(who, weapon)}", f"crit {weapon.crit}" if weapon.crit else ""]
    if weapon.damage is None:
        numbers = ["no numbers yet"]
    reach = "" if weapon.range == "engaged" else notation.write_range(weapon)
    marks = ", ".join(_weapon_marks(setting, who, weapon))
    text = ", ".join(filter(None, [*numbers, reach, notation.write_qualities(weapon.qualities)]))
    return joined([[Span(weapon.name)], [Span(f"({marks})", "warn")] if marks else [], [Span(text, "muted")]], " ")


def _details(state: State, who: Combatant, width: int) -> list[Line]:
    if who.veiled or not (who.fighting or who.waiting):
        return []
    details = [weapon_line(state.setting, who, weapon) for weapon in totals.weapons_of(who)]
    if width < _WIDE:
        soak = "armor" if who.traits.is_vehicle else "soak"
        details.insert(0, [Span(f"{soak} {stats.soak(who)}, defense {defense_in_words(state, who)}", "muted")])
    if who.notes:
        details.insert(0, [Span(who.notes.replace("\n", " "), "italic effect")])
    if who.traits.is_vehicle:
        details.append(vehicle_cards.crew_line(state, who))
    if who.traits.is_group and who.members:
        falls_at = stats.member_threshold(who) * (who.count - who.members + 1) + 1
        details.append([Span(f"the next falls at {falls_at}", "muted")])
    details += [[Span(f"{row.name} {feature.rank}", "muted")] for feature, row in running(state, who) if row.badge]
    weapons = [weapon.name for weapon in who.weapons]
    details += stock_tags({name: count for name, count in stock_of(who).items() if not name_in(weapons, name)})
    details += [[Span(f"known {each.kind}: {each.text}".rstrip(": "), "effect")] for each in who.motives if each.learnt]
    return details + feature_cards.uses_left(state, who)


def card(view: View, who: Combatant, width: int) -> Card:
    return Card(_figures(view, who, width), _brief(who), _states(view, who), partial(_details, view.state, who, width))


def health(who: Combatant) -> Line:
    most, track = stats.wound_threshold(who), "hull  " if who.traits.is_vehicle else "wounds"
    return [*bar(who.wounds, most, 3), Span(f" {who.wounds:2}/{most:<2}"), Span(f" {track}", "muted")]
