"""Where everyone stands, arranged so that it can be drawn on one line."""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from rules.genesys.model import distances
from rules.genesys.model.state import Combatant, State


class Group(NamedTuple):
    """Those who stand together. Each part is an engagement, or one combatant who is engaged with nobody."""

    # The range from the group before it, or from whoever the picture is seen from.
    band: str
    parts: tuple[tuple[str, ...], ...]


class Picture(NamedTuple):
    groups: tuple[Group, ...]
    # Empty if the groups lie along a line. Otherwise each band is the range from this combatant.
    seen_from: str = ""


def on_the_field(state: State) -> list[Combatant]:
    """Return those who have a place of their own. A crew is where its vehicle is, and defeated foes are gone."""
    return [
        who
        for who in state.combatants.values()
        if who.present and not who.aboard and (who.fighting or who.side == "pc")
    ]


def _parts(members: Sequence[Combatant]) -> tuple[tuple[str, ...], ...]:
    parts: dict[object, list[str]] = {}
    for who in members:
        parts.setdefault(who.engagement or who.name, []).append(who.name)
    return tuple(sorted(map(tuple, parts.values()), key=lambda part: len(part) == 1))


def _steps(one: Combatant, other: Combatant) -> int:
    return distances.steps(distances.distance(one, other))


def _samples(everyone: Sequence[Combatant]) -> dict[str, list[Combatant]]:
    """Gather those who have the same ranges, under the name of the first of them."""
    alike: dict[object, list[Combatant]] = {}
    singled_out = {name for who in everyone for name in who.ranges}
    for who in everyone:
        has_its_own = who.ranges or who.name in singled_out
        alike.setdefault(who.name if has_its_own else (distances.place_of(who).name,), []).append(who)
    return {members[0].name: members for members in alike.values()}


def _along_a_line(everyone: Sequence[Combatant]) -> tuple[Group, ...] | None:
    """Return the groups in their order, if every range is the sum of the ranges between neighbors."""
    alike = _samples(everyone)
    samples = [members[0] for members in alike.values()]
    end = max(samples, key=lambda who: _steps(everyone[0], who))
    rows: dict[int, list[Combatant]] = {}
    for who in sorted(samples, key=lambda who: -_steps(end, who) if who is not end else 0):
        rows.setdefault(_steps(end, who) if who is not end else 0, []).append(who)
    firsts = [row[0] for row in rows.values()]
    along = [0, *accumulate(_steps(*pair) for pair in pairwise(firsts))]
    spot = {who.name: at for at, row in zip(along, rows.values(), strict=True) for who in row}
    for one, other in combinations(samples, 2):
        if _steps(one, other) != abs(spot[one.name] - spot[other.name]) or distances.are_close(one, other):
            return None
    bands = ["", *(distances.called(*pair) for pair in pairwise(firsts))]
    names = [{who.name for sample in row for who in alike[sample.name]} for row in rows.values()]
    return tuple(
        Group(band, _parts([who for who in everyone if who.name in group]))
        for band, group in zip(bands, names, strict=True)
    )


def _seen_from(viewer: Combatant, everyone: Sequence[Combatant]) -> tuple[Group, ...]:
    beside = [who for who in everyone if who is viewer or (who.engagement and who.engagement == viewer.engagement)]
    names, bands = {who.name for who in beside}, dict[str, list[Combatant]]()
    # An engagement stays whole, though the GM may have stated different ranges to those in it.
    band_of: dict[object, str] = {}
    for who in sorted(everyone, key=lambda who: distances.band(viewer, who)):
        if who.name not in names:
            band = band_of.setdefault(who.engagement or who.name, distances.called(viewer, who))
            bands.setdefault(band, []).append(who)
    return Group("", _parts(beside)), *(Group(band, _parts(members)) for band, members in bands.items())


def picture(state: State, viewer: str = "", along_a_line: bool = True) -> Picture:
    """Draw the groups along a line if they lie on one, and otherwise as `viewer` or whoever acts sees them."""
    everyone = on_the_field(state)
    if not everyone:
        return Picture(())
    if along_a_line and (line := _along_a_line(everyone)):
        return Picture(line)
    wanted = [viewer, state.active, state.chase.quarry if state.chase else ""]
    carriers = [state.carrier(state.combatants[name]).name for name in wanted if name in state.combatants]
    by_name = {who.name: who for who in everyone}
    one = next((by_name[name] for name in carriers if name in by_name), everyone[0])
    return Picture(_seen_from(one, everyone), one.name)


def changes_of_range(before: State, after: State, name: str) -> dict[str, list[str]]:
    """Return those whose band from someone has changed, under words such as "leaves {} at long range"."""
    was, now = (state.carrier(state.combatants[name]) for state in (before, after))
    found: dict[str, list[str]] = {}
    for other in on_the_field(after):
        old = before.combatants.get(other.name)
        if old is None or other.name == now.name or distances.band(was, old) == distances.band(now, other):
            continue
        band = distances.called(now, other)
        if distances.band(now, other) > distances.band(was, old):
            found.setdefault(f"leaves {{}} at {band} range", []).append(other.name)
        else:
            found.setdefault("engages {}" if band == "engaged" else f"comes to {band} range of {{}}", []).append(
                other.name
            )
    return found
