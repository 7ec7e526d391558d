"""A Genesys combatant as a card, as a stat block, and as the fields of a form."""

from rules.core.names import listed
from rules.core.stock import name_in
from rules.genesys.combat.weapons import is_damaged, shots_left
from rules.genesys.magic import implements
from rules.genesys.model import crews, stats, totals
from rules.genesys.model.distances import called, engaged_with
from rules.genesys.model.effects import time_left
from rules.genesys.model.features import running
from rules.genesys.model.modifier import Effect
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import CHARACTERISTICS, WEAR, Combatant, State, Weapon
from rules.genesys.model.stock import stock_of, uncounted_gear
from rules.genesys.scenes.social import patience
from rules.genesys.sheets import attachments, notation, remarks
from tracker.ui.board.cards import health_tag, name_tag, standing_tags, stock_tags
from tracker.ui.genesys.features import feature_cards
from tracker.ui.genesys.table import View
from tracker.ui.genesys.vehicles import vehicle_cards
from tracker.ui.kit.lines import Line, Span, bar, fit, flow, joined, paragraph, spread, wrap

# Where a wide card has room for weapons beside its tracks.
_BESIDE = 42
_MOST_DOTS = 6


def _members(who: Combatant) -> Line:
    if not who.traits.is_group:
        return []
    if who.count > _MOST_DOTS:
        return [Span(f"●{who.members}" if who.veiled else f"●{who.members}/{who.count}", "foe")]
    return [Span("●" * who.members, "foe"), Span("○" * (who.count - who.members), "faint")]


def _name_width(who: Combatant) -> int:
    return len(who.name) + min(who.count, _MOST_DOTS) + 1 if who.traits.is_group else len(who.name)


def _spell_tag(effect: Effect) -> str:
    """With its caster and its end."""
    if effect.condition == "staggered":
        return effect.condition
    about = [effect.by, "to next turn" if effect.turns else "for the fight"]
    return f"{effect.spell} ({', '.join(filter(None, about))})"


def _tags(state: State, who: Combatant) -> list[Line]:
    tags = [*standing_tags(who), *vehicle_cards.tags(state, who)]
    if who.committed:
        tags.append([Span(f"{who.committed} committed", "effect")])
    if who.injuries:
        tags.append([Span(f"♦{len(who.injuries)}", "bad")])
    if who.owed:
        tags.append([Span("crit owed", "bold bad")])
    if who.strain and not who.traits.has_strain:
        tags.append([Span(f"talk {who.strain}/{patience(who)}", "effect")])
    shown = [effect for effect in who.effects if effect.condition or not effect.injury]
    names = [_spell_tag(effect) if effect.spell else effect.condition or effect.name for effect in shown]
    names += [f"known {motive.kind}: {motive.text}".rstrip(": ") for motive in who.motives if motive.learnt]
    return tags + [[Span(name, "effect")] for name in dict.fromkeys(names)]


def _track(view: View, who: Combatant, track: str, width: int) -> Line:
    taken, most = (
        (who.wounds, stats.wound_threshold(who)) if track == "wounds" else (who.strain, stats.strain_threshold(who))
    )
    figures = Span(f" {taken:>2}/{most:<2}", "", view.edit_link(who.name, f"{track}_now"))
    return [*bar(taken, most, width, "effect" if track == "strain" else ""), figures]


def _armor(view: View, who: Combatant, soak: str, defense: str) -> Line:
    return [
        Span(soak, "muted"),
        Span(f"{stats.soak(who)}", "", view.edit_link(who.name, "soak")),
        Span(defense, "muted"),
        Span("{}/{}".format(*vehicle_cards.defense(view.state, who)), "", view.edit_link(who.name, "defense")),
    ]


def _where(view: View, who: Combatant) -> Line:
    """The range from whoever's turn it is, or else whom they are engaged with."""
    state = view.state
    if state.active and state.active != who.name and who.fighting:
        return [Span(f"at {called(state.combatants[state.active], who)}".replace("at engaged", "engaged"), "muted")]
    near = [other.name for other in engaged_with(state, who) if other.fighting]
    return [Span(f"engaged: {listed(near, 'and', 2)}", "muted")] if near and who.fighting else []


def _one_line(view: View, who: Combatant, width: int) -> Line:
    longest = max(map(_name_width, view.state.combatants.values()))
    size = max(12, min(longest, 30, width * 3 // 8))
    members = _members(who)
    name = spread([name_tag(view, who)], [Span(" "), *members] if members else [], size)
    if who.veiled:
        return joined([name, [health_tag(who)], *_tags(view.state, who)], " ")
    strain = (
        [Span(f"{who.strain:>2}/{stats.strain_threshold(who):<2}", "effect")]
        if who.traits.has_strain
        else [Span(" " * 5)]
    )
    tags = _tags(view.state, who)
    wounds = _track(view, who, "wounds", 3 if width < 60 else 6 if width < 70 else 12)
    return joined([name, wounds, strain, _armor(view, who, "S", " D"), *tags], " ")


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
    numbers = f"dam {stats.base_damage(who, weapon)} crit {weapon.crit or '-'}"
    if weapon.damage is None:
        numbers = "no numbers yet"
    marks = ", ".join(_weapon_marks(setting, who, weapon))
    text = ", ".join(
        filter(None, [f"{numbers} {notation.write_range(weapon)}", notation.write_qualities(weapon.qualities)])
    )
    return joined([[Span(weapon.name)], [Span(marks, "warn")] if marks else [], [Span(text, "muted")]], " ")


def _kind(state: State, who: Combatant) -> str:
    if who.veiled:
        return ""
    badges = [f"{row.badge} {feature.rank}" for feature, row in running(state, who) if row.badge]
    return ", ".join([who.companion or who.traits.label, *badges])


def card(view: View, who: Combatant, width: int, height: int) -> list[Line]:
    if height == 1:
        return [_one_line(view, who, width)]
    kind = _kind(view.state, who)
    head = joined([[name_tag(view, who, "bold")], _members(who), [Span(kind, "muted")]], " ")
    tags, where = _tags(view.state, who), _where(view, who)
    if who.veiled:
        return [joined([head, [health_tag(who)]]), joined([*tags, where], " ")]
    size = max(8, min(12, width - 28))
    upper, lower, soak = ("Hull   ", "System ", " Arm ") if who.traits.is_vehicle else ("Wounds ", "Strain ", " Soak ")
    second = [Span(lower, "muted"), *_track(view, who, "strain", size)] if who.traits.has_strain else []
    if who.traits.is_group and who.members and not second:
        second = [Span(f"next falls at {stats.member_threshold(who) * (who.count - who.members + 1) + 1}", "muted")]
    wounds = [Span(upper, "muted"), *_track(view, who, "wounds", size)]
    tracks = [wounds + _armor(view, who, soak, " Def "), joined([fit(second, size + 13), where], " ")]
    more = [[Span(who.notes.replace("\n", " "), "italic effect")]] if who.notes else []
    if who.traits.is_vehicle:
        more.append(vehicle_cards.crew_line(view.state, who))
    more += [weapon_line(view.state.setting, who, weapon) for weapon in totals.weapons_of(who)]
    weapons = [weapon.name for weapon in who.weapons]
    tags += stock_tags({name: count for name, count in stock_of(who).items() if not name_in(weapons, name)})
    if uses := feature_cards.uses_left(view.state, who):
        tags.append(uses)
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


def _derived(state: State, who: Combatant) -> list[tuple[str, str]]:
    wounds = f"{stats.member_threshold(who)} each" if who.traits.is_group else str(stats.member_threshold(who))
    if who.wounds:
        wounds = f"{who.wounds}/{stats.wound_threshold(who)}"
    derived = [("Soak", str(stats.soak(who))), ("Wounds", wounds)]
    if who.traits.has_strain:
        derived.append(
            (
                "Strain",
                f"{who.strain}/{stats.strain_threshold(who)}" if who.strain else str(stats.strain_threshold(who)),
            )
        )
    derived.append(("Defense", "{}/{}".format(*vehicle_cards.defense(state, who))))
    if who.traits.is_vehicle:
        return list(zip(("Armor", "Hull", "System", "Defense"), (value for _, value in derived), strict=True))
    if who.silhouette != 1:
        derived.append(("Silhouette", str(who.silhouette)))
    return derived + remarks.tallies(who)


def stat_block(state: State, who: Combatant, width: int) -> list[Line]:
    derived = _derived(state, who)
    traits = [(stat.title(), str(stats.characteristic(who, stat))) for stat in CHARACTERISTICS]
    if who.traits.is_vehicle:
        traits = vehicle_cards.numbers(state, who)
    skills = ", ".join(skill if who.traits.is_group else f"{skill} {rank}" for skill, rank in who.skills.items())
    lines = [fit([Span(who.name, "bold"), Span(f" {who.traits.label}", "muted")], width)]
    for pairs in (traits, derived):
        lines += flow(([Span(f"{label} ", "muted"), Span(value, "bold")] for label, value in pairs), width)
    for value, sum_ in remarks.sums(state.setting, who).items():
        lines += wrap([Span(f"{value.title()}: {sum_}", "muted")], width, 2)
    if crews.crew_of(state, who.name):
        lines += wrap(vehicle_cards.crew_line(state, who), width, 2)
    lines += _listing("Skills", (skills,), width)
    for weapon in totals.weapons_of(who):
        lines += wrap(
            [*weapon_line(state.setting, who, weapon), Span(f" ({weapon.skill}) {weapon.notes}", "muted")], width, 2
        )
    for effect in (effect for effect in who.effects if not effect.injury):
        lines += wrap(
            [Span(effect.name, "effect"), Span(f" {effect.text} "), Span(time_left(effect), "muted")], width, 2
        )
    for injury in who.injuries:
        lines += wrap([Span(f"{'♦' * injury.severity} {injury.name}", "bad"), Span(f" {injury.text}")], width, 2)
    lines += feature_cards.listing(state, who, width)
    if who.implement:
        lines += _listing(
            "Implement", (f"{who.implement.name} ({implements.in_words(who.implement)})".replace(":", ""),), width
        )
    motives = (f"{motive.kind.title()}{' (known)' if motive.learnt else ''}: {motive.text}" for motive in who.motives)
    lines += _listing("Motives", tuple(motives), width)
    lines += _listing("Armor", tuple(f"{each.name} ({'worn' if each.worn else 'off'})" for each in who.armor), width)
    for item in attachments.items_of(who).values():
        for each in item.attachments:
            lines += wrap(
                [Span(f"On {item.name} ", "muted"), Span(f"{attachments.in_words(each)} {each.text}")], width, 2
            )
    lines += _listing("Stock", tuple(f"{name} ×{count}" for name, count in stock_of(who).items()), width)
    lines += _listing("Gear", uncounted_gear(who), width)
    lines += wrap([Span(f"Tags {', '.join(who.tags)}", "muted")], width, 2) if who.tags else []
    for text, ink in ((who.notes, "italic effect"), (who.description, "muted")):
        lines += paragraph(text, width, ink) if text else []
    return lines
