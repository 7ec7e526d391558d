"""What each Force power does, once its points are paid."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.facts import Fact, Harmed
from rules.core.names import listed, possessive
from rules.core.state import Who
from rules.genesys.combat import activating
from rules.genesys.combat.attack import Attack, strike
from rules.genesys.features.power_texts import Known
from rules.genesys.force import knowing
from rules.genesys.model import distances, effects, items, stats, tracks
from rules.genesys.model.modifier import Effect, Modifier, dice_on, on_sheet
from rules.genesys.model.state import BANDS, Combatant, Draft, PowerUse, Roll, Weapon
from rules.genesys.turn import ranges, rolls
from rules.genesys.turn.maneuvers import Moved

_UNLEASHED_CRIT, _QUALITY_RATING = 4, 2
_DAMAGE_PER_SILHOUETTE, _LEAST_HURLED = 10, 5
# What tells a weapon that hits with matter and not with energy.
_OF_MATTER = "|".join(
    f"named {word}"
    for word in ("slug", "bow", "arrow", "grenade", "missile", "dart", "spear", "knife", "sling", "hurled")
)


class PowerWorked(Fact, frozen=True, tag="power worked"):
    who: Who
    power: str
    on: tuple[Who, ...] = ()
    text: str = ""

    def words(self) -> str:
        return f"{possessive(self.who)} {self.power} works" + (f" on {listed(self.on, 'and')}" if self.on else "")

    def detail(self) -> str:
        return self.text


def _bought(who: Combatant, power: Known, use: PowerUse, upgrade: str) -> int:
    """Its rank, times how often it was bought."""
    return max(1, knowing.rank_of(who, power, upgrade)) * use.upgrades.count(upgrade)


class Paid(NamedTuple):
    """A power that works."""

    who: Combatant
    power: Known
    use: PowerUse
    roll: Roll
    # How many of its points were dark.
    dark: int

    def bought(self, upgrade: str) -> int:
        return _bought(self.who, self.power, self.use, upgrade)

    def stat(self, name: str) -> int:
        return stats.characteristic(self.who, name)

    def lasting(self, effect: Effect) -> Effect:
        """Until the user's next turn ends."""
        return replace(effect, by=self.who.name, turns=1, by_source=True)


def weapon_of(who: Combatant, power: Known, use: PowerUse) -> Weapon:
    """For a power that is an attack."""
    weapon = Weapon(name=use.name, skill="Discipline", range=BANDS[distances.STRATEGIC])
    if "hurl" in use.upgrades:
        return replace(
            weapon, name="hurled object", crit=0, damage=max(_LEAST_HURLED, _DAMAGE_PER_SILHOUETTE * use.silhouette)
        )
    more = _bought(who, power, use, "strength")
    qualities = {name.title(): _QUALITY_RATING for name in ("burn", "ensnare") if name in use.upgrades}
    return replace(
        weapon, damage=stats.characteristic(who, "willpower") + more, crit=_UNLEASHED_CRIT, qualities=qualities
    )


def _strike(draft: Draft, paid: Paid) -> None:
    weapon = weapon_of(paid.who, paid.power, paid.use)
    roll = replace(rolls.open_roll(draft.state, paid.who.name) or paid.roll, weapons=(weapon,))
    strike(draft, roll)
    for name in roll.targets[1:]:
        activating.add_hit(draft, roll, name, weapon)


def attack_of(who: Combatant, power: Known, use: PowerUse, target: str) -> Attack:
    return Attack(who=who.name, target=target, weapon=weapon_of(who, power, use))


def _move(draft: Draft, paid: Paid) -> None:
    for name in paid.roll.targets if "pull" in paid.use.upgrades else ():
        items.let_go(draft, name)
    if "hurl" in paid.use.upgrades:
        _strike(draft, paid)


def _push(draft: Draft, name: str, user: str, direction: int) -> None:
    band = max(distances.ENGAGED, min(distances.EXTREME, distances.band(draft[name], draft[user]) + direction))
    ranges.set_band(draft, name, user, band)
    draft.announce(Moved(name, user, direction < 0, (band, 0)))


def _bind(draft: Draft, paid: Paid) -> None:
    setting, user = draft.state.setting, paid.who.name
    for name in paid.roll.targets:
        effects.afflict(draft, name, paid.lasting(setting.condition("immobilized", "Bind")))
        if rounds := paid.bought("strength"):
            effects.afflict(draft, name, setting.condition("disoriented", "Bind", rounds))
        if "strain" in paid.use.upgrades:
            stated = knowing.rank_of(paid.who, paid.power, "strain")
            each_action = Modifier(at="action", stat="strain", amount=stated if stated > 1 else paid.stat("willpower"))
            text = f"{each_action.amount} strain for each action"
            effects.put(draft, name, paid.lasting(Effect(name="bound", text=text, modifiers=(each_action,))))
        if direction := ("move" in paid.use.upgrades) - ("closer" in paid.use.upgrades):
            _push(draft, name, user, direction)
        if paid.dark:
            tracks.suffer(draft, Harmed(name, paid.use.price, "wounds", "hit", user, "Bind"))


def _wounds_of(paid: Paid) -> int:
    trained = stats.rank(paid.who, "Medicine") if "medicine" in paid.power.ranks else 0
    return paid.stat("intellect") + trained + paid.bought("strength")


def _heal(draft: Draft, paid: Paid) -> None:
    for name in paid.roll.targets:
        draft.change(name, painkillers=draft[name].painkillers + 1)
        tracks.recover(draft, name, _wounds_of(paid), "wounds")


def _harm(draft: Draft, paid: Paid) -> None:
    for name in paid.roll.targets:
        tracks.suffer(draft, Harmed(name, _wounds_of(paid), "wounds", "hit", paid.who.name, "Harm"))
        effects.trigger(draft, name, "damage")
    if "drain" in paid.use.upgrades:
        tracks.recover(draft, paid.who.name, _wounds_of(paid), "wounds")


def _protect(draft: Draft, paid: Paid) -> None:
    less = paid.stat("willpower") + paid.roll.success + paid.bought("strength")
    shield = Modifier(at="damage", against=True, amount=-less, when=("ranged|skill lightsaber",), unless=(_OF_MATTER,))
    text = f"an energy hit does {less} less"
    for name in paid.roll.targets:
        effect = Effect(name="Protect", text=text, by=paid.who.name, modifiers=(shield,), ends=("hit", "source's turn"))
        effects.put(draft, name, effect)


def _leap(draft: Draft, paid: Paid) -> None:
    ranges.disengage(draft, paid.who.name)
    for name in paid.roll.targets[:1]:
        ranges.set_band(draft, paid.who.name, name, distances.ENGAGED)
        draft.announce(Moved(paid.who.name, name, True, (distances.ENGAGED, 0)))


def _influence(draft: Draft, paid: Paid) -> None:
    for name in paid.roll.targets:
        if "sway" in paid.use.upgrades:
            swayed = Effect(name="swayed", condition="swayed", text="feels or believes what the user wants")
            effects.afflict(draft, name, paid.lasting(swayed))
        else:
            strain = 2 if "strength" in paid.power.ranks else 1
            tracks.suffer(draft, Harmed(name, strain, "strain", "hit", paid.who.name, "Influence"))


def _meditate(draft: Draft, paid: Paid) -> None:
    successes = 1 + ("strength" in paid.use.upgrades)
    guided = Effect(name="Battle Meditation", modifiers=(dice_on("check", "+" + "s" * successes),))
    dulled = Effect(
        name="dark meditation", text="−1 Willpower", modifiers=(on_sheet("willpower", -1),), ends=("encounter",)
    )
    for name in paid.roll.targets:
        effects.drop(draft, name, lambda effect: effect.name == guided.name)
        effects.put(draft, name, paid.lasting(guided))
        if paid.dark and not stats.has_effect(draft[name], dulled.name):
            effects.put(draft, name, dulled)


_DOES: dict[str, Callable[[Draft, Paid], None]] = {
    "Move": _move,
    "Bind": _bind,
    "Heal": _heal,
    "Harm": _harm,
    "Unleash": _strike,
    "Protect": _protect,
    "Enhance": _leap,
    "Influence": _influence,
    "Battle Meditation": _meditate,
}


def land(draft: Draft, paid: Paid) -> None:
    name, row = paid.use.name, paid.power.row
    is_only_said = row.is_told and (name not in _DOES or not paid.use.upgrades)
    text = ". ".join(filter(None, [row.text * is_only_said, paid.power.rest]))
    draft.log(
        PowerWorked(paid.who.name, name, paid.roll.targets, text),
        public=draft.in_party(paid.who.name) and not paid.roll.secret,
    )
    if name in _DOES:
        _DOES[name](draft, paid)
