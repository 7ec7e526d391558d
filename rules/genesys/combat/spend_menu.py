"""What the symbols of the open roll can buy, and at what price."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.names import counted, listed
from rules.genesys.dice.faces import SYMBOLS
from rules.genesys.model import items, stats
from rules.genesys.model.features import is_marked_as
from rules.genesys.model.rows import Quality, SpendRow
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import Hit, Roll, State, Weapon

_BY_HAND = Quality(text="Not a quality that the rules list: the GM applies it.", cost=2, times="any")


class SpendOffer(Struct, frozen=True, gc=False):
    word: str
    row: SpendRow
    # Why it is not to be had, whatever is left to spend; or "".
    blocked: str = ""
    # For a quality: the weapon that has it.
    weapon: Weapon | None = None

    def price(self, left: str, rare_first: bool = False) -> str | None:
        """The symbols that would pay for it, or None if too few are left."""
        row = self.row
        common, rare = ("h", "d") if row.bad else ("a", "t")
        if row.cost is not None and not (rare_first and row.cost) and left.count(common) >= row.cost:
            return common * row.cost
        return rare * row.rare if left.count(rare) >= row.rare else None

    def price_in_words(self) -> str:
        common, rare = ("threat", "despair") if self.row.bad else ("advantage", "triumph")
        dear = counted(self.row.rare, rare)
        return dear if self.row.cost is None else f"{self.row.cost} {common} or {dear}" if self.row.cost else "nothing"


def critical_hit(roll: Roll) -> Hit | None:
    """The hit that the next critical would belong to: each has one roll."""
    for hit in roll.hits:
        if not hit.critical and hit.dealt:
            return hit
    return None


def _why_no_critical(state: State, roll: Roll) -> str:
    hit = critical_hit(roll)
    if hit is None and any(other.critical for other in roll.hits):
        return "a hit has one critical roll. To pay twice for +10, undo it and `spend crit x2`"
    if hit is None:
        return "it needs a hit with damage past soak"
    victim = state.combatants[hit.target]
    if victim.state == "dead" or not victim.members:
        return f"{victim.name} is past harming"
    return "" if hit.weapon.crit != 0 else f"{hit.weapon.name} has no crit rating"


def scene_of(roll: Roll) -> str:
    return "spell" if roll.casting else "talk" if roll.purpose == "talk" else ""


def _blocked_in_its_scene(state: State, roll: Roll, word: str, row: SpendRow) -> str:
    if row.scene != scene_of(roll):
        return f"it is for a {'spell' if row.scene == 'spell' else 'check in a talk'}"
    if roll.casting is None:
        return ""
    works, implement = roll.success > 0 and "delay" not in roll.spent, state.combatants[roll.who].implement
    facts = {
        "success": works,
        "nothing spent": all(state.setting.spends[each].bad for each in roll.spent if each in state.setting.spends),
        "once": word not in roll.spent,
        "implement": implement is not None,
        "breakable": implement is not None and state.setting.magic.can_be_destroyed(implement),
        "fight": state.running,
    } | {addition.does: True for addition in roll.casting.spell.additions}
    if missing := [need for need in row.needs if not facts.get(need)]:
        why = {"success": "the spell has not worked", "once": "it counts once", "breakable": "a ring is spared"}
        return why.get(missing[0], "this spell cannot")
    return ""


def is_on_the_menu(roll: Roll, row: SpendRow) -> bool:
    """A talk has a table of its own. A spell has one for threat, and adds to the usual one for advantage."""
    scene = scene_of(roll)
    return row.scene == scene or (scene == "spell" and not row.scene and not row.bad)


def _blocked(state: State, roll: Roll, word: str, row: SpendRow) -> str:
    roller = state.combatants[roll.who]
    if row.on == "target" and not roll.targets:
        return "the check had no target"
    if row.scene:
        return _blocked_in_its_scene(state, roll, word, row)
    match word:
        case "crit":
            return _why_no_critical(state, roll)
        case "second" if len(roll.weapons) < 2 or not roll.hits or word in roll.spent:
            return "it needs a hit in an attack with two weapons, and counts once"
        case "hobble" | "disarm" if not (roll.called and roll.hits) or {"hobble", "disarm"} & set(roll.spent):
            return "it needs a called shot that hit, and counts once"
        case "maneuver" if state.active != roll.who or state.turn.maneuvers + state.turn.bought >= 2:
            return "two maneuvers is the most in one's turn"
        case "lose" if not stats.flagged(roller, "from a maneuver"):
            return f"{roll.who} has no cover, stance or aim to lose"
        case "fall" if stats.has(roller, "prone"):
            return f"{roll.who} is already prone"
        case "jam" if not roll.weapons or stats.is_melee(roll.weapons[0]) or word in roll.spent:
            return "it needs a ranged weapon"
        case "jam" if is_marked_as(state, roller, "spare clip"):
            return f"{roll.who} has a spare clip"
        case "break" if (
            not roll.weapons or not stats.is_melee(roll.weapons[0]) or roll.weapons[0].name == stats.UNARMED.name
        ):
            return "it needs a melee weapon; `item` damages a tool"
    return ""


def quality_of(setting: Setting, name: str) -> Quality:
    return setting.qualities.get(name, _BY_HAND)


def _quality_offer(state: State, roll: Roll, weapon: Weapon, name: str) -> SpendOffer | None:
    quality, rating = quality_of(state.setting, name), weapon.qualities[name]
    if quality.cost is None and quality.miss_cost is None:
        return None
    cost, blocked = quality.cost if roll.hits else quality.miss_cost, ""
    uses, own_hits = roll.spent.count(name), sum(hit.weapon.name == weapon.name for hit in roll.hits)
    if cost is None:
        cost, blocked = quality.cost or quality.miss_cost, "it needs a miss" if roll.hits else "it needs a hit"
    elif quality.declared and not roll.autofire:
        blocked = "it must be declared before the roll"
    elif quality.times == "rating" and uses >= rating:
        blocked = f"{name} {rating} gives at most {counted(rating, 'more hit')}"
    elif (quality.times == "once" and uses) or (quality.times == "each hit" and uses >= max(1, own_hits)):
        blocked = "it counts once for each hit"
    elif quality.dearer_by_silhouette:
        cost += max(0, state.combatants[roll.hits[0].target].silhouette - 1)
    label = f"{name} {rating}" if rating else name
    return SpendOffer(
        name, SpendRow("", label, quality.text, cost=cost, on="target", asks=quality.asks), blocked, weapon
    )


def offer(state: State, roll: Roll, word: str) -> SpendOffer | None:
    """The offer of that name: a row of the table, or an active quality of a weapon that counts."""
    if row := state.setting.spends.get(word):
        if word == "crit" and (hit := critical_hit(roll)):
            row = replace(row, cost=hit.weapon.crit or None)
        return SpendOffer(word, row, _blocked(state, roll, word, row))
    weapon = next((weapon for weapon in _in_play(roll) if word in weapon.qualities), None)
    return _quality_offer(state, roll, weapon, word) if weapon else None


def _in_play(roll: Roll) -> tuple[Weapon, ...]:
    return roll.weapons if "second" in roll.spent else roll.weapons[:1]


def offers(state: State, roll: Roll) -> list[SpendOffer]:
    first, *rest = [word for word, row in state.setting.spends.items() if is_on_the_menu(roll, row)]
    words = dict.fromkeys([first, *(name for weapon in _in_play(roll) for name in weapon.qualities), *rest])
    return [found for word in words if (found := offer(state, roll, word))]


def affordable(state: State, roll: Roll) -> list[SpendOffer]:
    return [found for found in offers(state, roll) if not found.blocked and found.price(roll.left) is not None]


def most_criticals(offer: SpendOffer, roll: Roll) -> int:
    """How many times the critical could be paid for, each past the first adding 10."""
    by_advantage = roll.left.count("a") // offer.row.cost if offer.row.cost else 0
    return roll.left.count("t") + by_advantage


def _motives(state: State, roll: Roll, row: SpendRow) -> list[str]:
    """Such as "Baron desire": those that the choice could tell, and that are not known yet."""
    roller = state.combatants[roll.who]
    owners = {
        "target": [state.combatants[name] for name in roll.targets],
        "roller": [roller],
        "ally": [who for who in state.combatants.values() if who.side == roller.side and who is not roller],
    }.get(row.on, [who for who in state.combatants.values() if who.side != roller.side])
    known = {(who.name, motive.kind) for who in owners for motive in who.motives if motive.learnt}
    return [f"{who.name} {kind}" for who in owners for kind in row.needs if (who.name, kind) not in known]


def subjects(state: State, roll: Roll, offer: SpendOffer) -> list[str]:
    """The combatants or the items that a choice can be spent on, where it asks for one."""
    side = state.combatants[roll.who].side
    everyone = [
        combatant for combatant in state.combatants.values() if combatant.holds_the_field or offer.row.asks == "anyone"
    ]
    match offer.row.asks:
        case "ally":
            return [combatant.name for combatant in everyone if combatant.side == side]
        case "enemy":
            return [combatant.name for combatant in everyone if combatant.side != side]
        case "anyone":
            return [
                combatant.name for combatant in everyone if combatant.in_the_open and combatant.name not in roll.targets
            ]
        case "defense":
            return ["melee", "ranged"]
        case "motive":
            return _motives(state, roll, offer.row)
        case "item":
            return items.carried_by(state.combatants[roll.target]) if roll.target else []
    if offer.weapon and quality_of(state.setting, offer.word).declared:
        return list(dict.fromkeys(roll.targets))
    return []


def _worth_a_word(state: State, roll: Roll) -> list[str]:
    left = [counted(roll.left.count(symbol), SYMBOLS[symbol]) for symbol in "td" if symbol in roll.left]
    if any(found.word == "crit" for found in affordable(state, roll)):
        left.append("enough for a critical")
    return left


def left_unspent(before: State, after: State) -> str:
    """The triumphs, despairs and criticals that a step has let lapse, in a sentence; or ""."""
    sentences = []
    for roll in before.rolls:
        if roll.open and roll.left and roll.who in after.combatants:
            now = next((other for other in after.rolls if other.who == roll.who and other.open), None)
            goes_on = now and (now.pool, now.success, now.advantage) == (roll.pool, roll.success, roll.advantage)
            if not goes_on and (left := _worth_a_word(before, roll)):
                sentences.append(f"{roll.who} left {listed(left, 'and')} unspent.")
    return " ".join(sentences)
