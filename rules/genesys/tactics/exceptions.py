"""The options that the tactics do not try as they do any other."""

from rules.core.draft import Command
from rules.core.options import Offer
from rules.genesys.features import timing
from rules.genesys.features.use import UseFeature
from rules.genesys.magic.cast import Cast
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.state import Combatant
from rules.genesys.model.stock import painkillers_to_hand, patch_of, stock_of

# The planner puts these together with each attack.
_WITH_AN_ATTACK = {
    *("attack", "aim", "cover", "stand", "closer", "away", "draw", "interact", "reload", "prepare", "concentrate"),
    *("accelerate", "punch", "steer closer", "steer away", "controls", "bail"),
}
# What these are good for depends on the scene, as the GM has told it.
_FOR_THE_TABLE = {
    *("check", "ability", "aim limb", "better cover", "guard", "prone", "assist", "mount", "dismount", "fly", "land"),
    *("board", "decelerate", "drive", "treat", "sway", "improvise"),
}
# The rules leave the range of these to the GM.
TAKES_A_TOUCH = {"medicine"}


def is_weighed(offer: Offer, who: Combatant) -> bool:
    """Anyone may try Medicine or take a painkiller, but the tactics go by the sheet."""
    if offer.id.startswith("release "):
        return False
    if offer.group not in ("action", "maneuver", "incidental") or offer.id in _WITH_AN_ATTACK | _FOR_THE_TABLE:
        return False
    if offer.gm_only or any(each.takes == "text" and not each.needs for each in offer.choices):
        return False
    match offer.id:
        case "medicine":
            return bool(who.skills.get("Medicine"))
        case "painkiller":
            return bool(painkillers_to_hand(who))
        case "patch":
            return bool(stock_of(who).get(patch_of(who)))
    return True


def is_a_long_shot(pool: str, chance: float) -> bool:
    """A check that they have no training for, and would likely fail."""
    return "y" not in pool and chance < 0.5


def changes_their_attack(use: Use) -> bool:
    if use.provided:
        return False
    if use.at == "check":
        return "initiative" not in use.when
    is_for_this_turn = any(
        each.on == "self" and each.effect and not (each.effect.turns or each.rounds or each.until)
        for each in use.outcomes
    )
    return is_for_this_turn and use.on == "self" and use.at == "maneuver" and not use.skill


def opens_a_turn(use: Use) -> bool:
    """Catching their breath, or frightening those who see them."""
    is_a_breather = timing.heals_only_their_strain(use) and use.at not in timing.ON_A_ROLL and not use.when
    return (use.is_a_fear_check or is_a_breather) and not use.provided


def is_left_to_the_planner(command: Command) -> bool:
    """Or to the GM, as is a feature with Force dice, or one for a circumstance that only the GM can see."""
    if isinstance(command, Cast):
        return command.casting.spell.does == "attack"
    if isinstance(command, UseFeature):
        use = command.way.use
        return changes_their_attack(use) or opens_a_turn(use) or use.force or bool(use.provided)
    return False
