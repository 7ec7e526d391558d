"""A Genesys combatant's whole stat block."""

from rules.genesys.magic import implements
from rules.genesys.model import crews, stats, totals
from rules.genesys.model.effects import time_left
from rules.genesys.model.state import CHARACTERISTICS, Combatant, State
from rules.genesys.model.stock import stock_of, uncounted_gear
from rules.genesys.sheets import attachments, remarks
from tracker.ui.genesys.cards import defense_in_words, weapon_line
from tracker.ui.genesys.features import feature_cards
from tracker.ui.genesys.vehicles import vehicle_cards
from tracker.ui.kit.lines import Line, Span, fit, flow, paragraph, wrap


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
    derived.append(("Defense", defense_in_words(state, who)))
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
