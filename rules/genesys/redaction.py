"""A Genesys fight as the players may see it."""

from typing import Any

from msgspec.structs import replace

from rules.core.events import shared_ends
from rules.core.redaction import Redaction
from rules.core.roster import health_word
from rules.genesys.model import distances, stats
from rules.genesys.model.effect_words import all_in_words
from rules.genesys.model.effects import is_an_enemys, plain_to_see
from rules.genesys.model.modifier import Effect
from rules.genesys.model.setting import House
from rules.genesys.model.state import CHARACTERISTICS, Casting, Chase, Combatant, Craft, Hit, Roll, Slot, State
from rules.genesys.sheets import report

# Whatever is not listed stays private, and so does a field that is added later.
_OF_THE_PARTY = (
    *("name", "side", "state", "waiting", "temper", "kind", "companion", *CHARACTERISTICS),
    *("skills", "skill_stats", "talents", "abilities", "spells", "implement", "gear", "weapons", "armor"),
    *("wound_threshold", "strain_threshold", "soak", "defense", "defense_counted", "silhouette", "count", "craft"),
    *("members", "wounds", "strain", "injuries", "owed", "wear", "painkillers", "treated", "recovered", "used"),
    *(
        "initiative",
        "engagement",
        "place",
        "last_weapon",
        "last_spell",
        "aboard",
        "exposed",
        "committed",
        "riding",
        "rider",
    ),
    *("stock", "xp", "obligation", "duty", "morality", "conflict", "super_characteristics"),
)
_OF_ANY_ROLL = (
    *("who", "success", "advantage", "triumph", "despair", "light", "dark"),
    *("open", "purpose", "left", "autofire", "most_hits", "stun", "called"),
)
_OF_THE_PARTYS_ROLL = (*_OF_ANY_ROLL, "skill", "spent", "activated", "weapons", "feature", "power")
_OF_THEIR_HIT = ("target", "weapon", "track", "melee", "critical", "parried")


def _only(value: object, fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: getattr(value, field) for field in fields}


def _seen_effect(state: State, effect: Effect) -> Effect:
    """On one of the party. What an enemy's feature left there is told by what it does."""
    if is_an_enemys(state, effect):
        text = all_in_words(effect, effect.rank)
        return replace(effect, by="", name=effect.condition or "an enemy's doing", text=text, spell="")
    caster = state.combatants.get(effect.by) if effect.spell else None
    return effect if caster and caster.side == "pc" and not caster.hidden else replace(effect, by="")


def _seen(state: State, combatant: Combatant, shown: dict[str, Combatant]) -> Combatant:
    ranges = {name: apart for name, apart in combatant.ranges.items() if name in shown}
    learnt = tuple(motive for motive in combatant.motives if motive.learnt)
    named = {field: getattr(combatant.craft, field) for field in ("pilot", "outflown_by")}
    craft = replace(combatant.craft, **{field: name if name in shown else "" for field, name in named.items()})
    places = {
        field: name if (name := getattr(combatant, field)) in shown else "" for field in ("aboard", "riding", "rider")
    }
    combatant = replace(combatant, craft=craft, **places)
    if combatant.side == "pc":
        effects = tuple(_seen_effect(state, effect) for effect in combatant.effects)
        if not any(enemy.name in shown for enemy in distances.engaged_enemies(state, combatant)):
            # Only an enemy who is engaged with them makes a shooter exposed, so it would give a hidden one away.
            effects = tuple(effect for effect in effects if effect.condition != "exposed")
        return Combatant(**_only(combatant, _OF_THE_PARTY), motives=learnt, ranges=ranges, effects=effects)
    # Built up from nothing, so that a field that is added later stays private.
    return Combatant(
        name=combatant.name,
        side=combatant.side,
        state=combatant.state,
        companion=combatant.companion,
        kind="vehicle" if combatant.traits.is_vehicle else "minion" if combatant.traits.is_group else "rival",
        craft=Craft(speed=craft.speed, pilot=craft.pilot, outflown_by=craft.outflown_by),
        aboard=combatant.aboard,
        riding=combatant.riding,
        rider=combatant.rider,
        exposed=combatant.exposed,
        silhouette=combatant.silhouette if combatant.traits.is_vehicle else 1,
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
        place=combatant.place,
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
    if shown[roll.who].side != "pc":
        return Roll(**_only(roll, _OF_ANY_ROLL), targets=targets)
    casting = roll.casting and Casting(spell=roll.casting.spell, knowledge=roll.casting.knowledge)
    # Of its damage, a hit keeps only whether any got through.
    hits = tuple(Hit(**_only(hit, _OF_THEIR_HIT), damage=min(1, hit.dealt), soak=0) for hit in roll.hits)
    return Roll(**_only(roll, _OF_THE_PARTYS_ROLL), targets=targets, hits=hits, casting=casting)


class GenesysRedaction(Redaction[State, Combatant]):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._unseen = state.combatants.keys() - self.shown.keys()
        self._house = House(**_only(state.house, ("initiative", "world", "injuries", "vehicles")))
        # The slots as they last were; and as they are seen.
        self._slots: tuple[Slot, ...] = ()
        self._seen_slots: tuple[Slot, ...] = ()

    def combatant(self, who: Combatant) -> Combatant:
        return _seen(self.first, who, self.shown)

    def _slot(self, slot: Slot) -> Slot:
        roller = slot.roller if self._house.initiative == "fixed" and slot.roller in self.shown else ""
        return Slot(slot.side, 0, 0, roller, slot.taken if slot.taken in self.shown else "", slot.round)

    def _follow_the_slots(self, slots: tuple[Slot, ...]) -> None:
        if slots is not self._slots:
            front, back = shared_ends(self._slots, slots)
            seen, new = self._seen_slots, map(self._slot, slots[front : len(slots) - back])
            self._slots, self._seen_slots = slots, (*seen[:front], *new, *seen[len(seen) - back :])

    def _withheld_slots(self, state: State) -> set[int]:
        """As many as those who are unseen have rolled: those that they took, then their own, then the side's last."""
        withheld = {at for at in range(len(state.slots)) if state.taker(at) in self._unseen}
        for side in ("pc", "npc"):
            theirs = [at for at, slot in enumerate(state.slots) if slot.side == side]
            own = [at for at in theirs if state.slots[at].roller in self._unseen]
            free = [at for at in dict.fromkeys([*own, *theirs[::-1]]) if not state.taker(at)]
            withheld.update(free[: max(0, len(own) - len(withheld.intersection(theirs)))])
        return withheld

    def _chase(self, state: State) -> Chase | None:
        pursuers = tuple(name for name in state.chase.pursuers if name in self.shown) if state.chase else ()
        return (
            Chase(state.chase.quarry, pursuers)
            if state.chase and pursuers and state.chase.quarry in self.shown
            else None
        )

    def fight(self, state: State) -> State:
        shown = self.shown
        self._follow_the_slots(state.slots)
        slots, before = self._seen_slots, self._seen_slots[: state.slot]
        if withheld := self._withheld_slots(state) if self._unseen else set():
            slots, before = (tuple(s for at, s in enumerate(each) if at not in withheld) for each in (slots, before))
        # The slot of someone unseen shows as the next that players know of, which may be the next round's first.
        is_over = state.running and state.slot in withheld and len(before) == len(slots)
        return State(
            round=state.round + is_over,
            outcome=state.outcome,
            recap=state.recap,
            active=state.active if state.active in shown else None,
            acted=() if is_over else tuple(filter(shown.__contains__, state.acted)),
            idle=() if is_over else tuple(filter(shown.__contains__, state.idle)),
            house=self._house,
            slots=slots,
            slot=0 if is_over else max(0, min(len(slots) - 1, len(before))),
            turn=state.turn if state.active in shown else State().turn,
            rolls=tuple(filter(None, (_seen_roll(roll, shown) for roll in state.rolls))),
            story_points=state.story_points,
            chase=self._chase(state),
        )
