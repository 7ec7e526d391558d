"""A Genesys fight as the players may see it."""

from msgspec.structs import replace

from rules.core.events import shared_ends
from rules.core.redaction import Redaction
from rules.core.roster import health_word
from rules.genesys.model import stats
from rules.genesys.model.effects import plain_to_see
from rules.genesys.model.modifier import Effect
from rules.genesys.model.setting import House
from rules.genesys.model.state import Combatant, Craft, Roll, Slot, State
from rules.genesys.sheets import report


def _seen_effect(state: State, effect: Effect) -> Effect:
    """On one of the party. What an enemy's feature left there is told by what it does."""
    source = state.combatants.get(effect.by)
    if "from a feature" in effect.flags and source and source.side != "pc":
        return replace(effect, by="", name=effect.condition or "an enemy's doing", text="", spell="")
    return replace(effect, by="")


def _seen(state: State, combatant: Combatant, shown: dict[str, Combatant]) -> Combatant:
    ranges = {name: apart for name, apart in combatant.ranges.items() if name in shown}
    learnt = tuple(motive for motive in combatant.motives if motive.learnt)
    named = {field: getattr(combatant.craft, field) for field in ("pilot", "outflown_by")}
    craft = replace(combatant.craft, **{field: name if name in shown else "" for field, name in named.items()})
    combatant = replace(combatant, craft=craft, aboard=combatant.aboard if combatant.aboard in shown else "")
    if combatant.side == "pc":
        effects = tuple(_seen_effect(state, effect) for effect in combatant.effects)
        return replace(
            combatant,
            notes="",
            description="",
            last_target="",
            motives=learnt,
            summoner="",
            ranges=ranges,
            effects=effects,
        )
    # Built up from nothing, so that a field that is added later stays private.
    return Combatant(
        name=combatant.name,
        side=combatant.side,
        state=combatant.state,
        companion=combatant.companion,
        kind="vehicle" if combatant.traits.is_vehicle else "minion" if combatant.traits.is_group else "rival",
        craft=Craft(speed=craft.speed, pilot=craft.pilot, outflown_by=craft.outflown_by),
        aboard=combatant.aboard,
        exposed=combatant.exposed,
        members=combatant.members,
        count=combatant.members or 1,
        veiled=health_word(state, combatant, *report.hurt(combatant)),
        effects=tuple(
            Effect(name=name, condition=name)
            for name in stats.conditions(combatant)
            if plain_to_see(state.setting, name)
        ),
        initiative=((0, 0),) * len(combatant.initiative),
        engagement=combatant.engagement,
        motives=learnt,
        ranges=ranges,
    )


def _seen_roll(roll: Roll, shown: dict[str, Combatant]) -> Roll | None:
    if roll.secret or any(
        name not in shown
        for name in (roll.who, *(hit.target for hit in roll.hits), *(w.mount for w in roll.weapons if w.mount))
    ):
        return None
    targets = tuple(name for name in roll.targets if name in shown)
    roll = replace(roll, before=(), automatic="", spent_on="")
    if shown[roll.who].side != "pc":
        return replace(roll, pool="", skill="", casting=None, weapons=(), hits=(), spent=(), targets=targets)
    # A hit keeps only whether it got through.
    casting = roll.casting and replace(roll.casting, creature=None, subject="")
    hits = tuple(
        replace(
            hit, damage=min(1, hit.dealt), soak=0, strain_change=0, per_point=1, before=0, owed_before=0, interrupted=()
        )
        for hit in roll.hits
    )
    return replace(roll, pool="", targets=targets, hits=hits, casting=casting)


class GenesysRedaction(Redaction[State, Combatant]):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._unseen = state.combatants.keys() - self.shown.keys()
        self._house = House(initiative=state.house.initiative, world=state.house.world)
        # The slots as they last were; and as they are seen, with None for that of someone unseen.
        self._slots: tuple[Slot, ...] = ()
        self._seen_slots: tuple[Slot | None, ...] = ()

    def combatant(self, who: Combatant) -> Combatant:
        return _seen(self.first, who, self.shown)

    def _slot(self, slot: Slot) -> Slot | None:
        if slot.roller in self._unseen:
            return None
        roller = slot.roller if self._house.initiative == "fixed" else ""
        return Slot(slot.side, 0, 0, roller, slot.taken if slot.taken in self.shown else "", slot.round)

    def _follow_the_slots(self, slots: tuple[Slot, ...]) -> None:
        if slots is not self._slots:
            front, back = shared_ends(self._slots, slots)
            seen, new = self._seen_slots, map(self._slot, slots[front : len(slots) - back])
            self._slots, self._seen_slots = slots, (*seen[:front], *new, *seen[len(seen) - back :])

    def fight(self, state: State) -> State:
        shown = self.shown
        self._follow_the_slots(state.slots)
        slots, before = tuple(filter(None, self._seen_slots)), tuple(filter(None, self._seen_slots[: state.slot]))
        return State(
            round=state.round,
            outcome=state.outcome,
            active=state.active if state.active in shown else None,
            acted=tuple(filter(shown.__contains__, state.acted)),
            house=self._house,
            slots=slots,
            slot=max(0, min(len(slots) - 1, len(before))),
            turn=state.turn if state.active in shown else State().turn,
            rolls=tuple(filter(None, (_seen_roll(roll, shown) for roll in state.rolls))),
            story_points=state.story_points,
        )
