"""The harm, healing, hits and criticals that a text names."""

import re

from rules.genesys.features.named_things.reading import (
    EQUAL_TO,
    NUMBER,
    PER,
    Found,
    after,
    amount_of,
    before,
    doing,
    lasting,
    measure_of,
    names,
    on_a_hit,
)
from rules.genesys.features.prose.text import number_in
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.modifier import Effect, Modifier

_SUFFERS_LESS = r"\bsuffers? (?:[\w']+ )?(?:strain|wounds)\b[^.]*?\bsuffers? ([0-9]) (?:less|fewer)"
_HEALING = r"\b(?:heal|recover|regain|repair|restore|remove)\w*\b[^,.]{0,40}$"


@names(rf"(?<![\w<]){NUMBER} (wounds?|hull trauma|system strain|system\b|strain|stun damage|damage)\b(?! threshold)")
def _harm(found: Found) -> list[Use]:
    amount, what = amount_of(found, found[1]), found[2]
    if what == "damage" and re.match(r",? ignoring soak", after(found)):
        return [doing(does="wounds", amount=amount)]
    if what.endswith("damage"):
        is_added = "+" in found[0][:1] or "additional" in found[0] or re.search(r"\b(?:add|plus)s? $", before(found))
        if is_added and re.search(r"\b(?:inflict|deal|add)s? \+?$", before(found)) and re.match(PER, after(found)):
            more = Modifier(at="damage", amount=number_in(found[1]), per="success")
            return [lasting(found, "next attack", effect=Effect(modifiers=(more,)))]
        if (
            is_added
            and re.search(r"(?:plus|\+) ?$", before(found) + found[0][:1].strip("0123456789"))
            and re.match(PER, after(found))
        ):
            return []
        return on_a_hit(found, "damage", number_in(found[1])) if is_added else [doing(does=what, amount=amount)]
    track = "strain" if what.endswith(("strain", "system")) else "wounds"
    return [doing(does=f"heal {track}" if re.search(_HEALING, before(found)) else track, amount=amount)]


@names(rf"\b(wounds|strain|damage) {EQUAL_TO}")
def _harm_by_a_measure(found: Found) -> list[Use]:
    heals = found[1] != "damage" and re.search(_HEALING, before(found))
    return [doing(does=f"heal {found[1]}" if heals else found[1], amount=measure_of(*found.groups()[1:]))]


@names(r"\b(?:heal|recover)s? all (?:of )?(?:[\w']+ )?(wounds|strain)")
def _full_healing(found: Found) -> list[Use]:
    return [doing(does=f"heal {found[1]}", amount=f"target {found[1]}")]


@names(r"\b(increase|reduce|decrease)\w* (?:[\w']+ ){0,5}?damage (?:[\w'{}()]+ ){0,8}?by \+?([0-9]{1,2})")
def _change_of_damage(found: Found) -> list[Use]:
    sign, amount = 1 if found[1] == "increase" else -1, amount_of(found, found[2])
    if amount.isdecimal():
        return on_a_hit(found, "damage", sign * int(amount), against=sign < 0)
    effect = Effect(modifiers=(Modifier(at="damage", amount=sign, per="rank", against=sign < 0),))
    return [lasting(found, "owner's next turn starts" if sign < 0 else "next attack", effect=effect, amount=amount)]


@names(rf"\b(increas|reduc)\w+ (?:[\w']+ ){{0,3}}?damage (?:[\w']+ ){{0,3}}?by (?:a number|an amount) {EQUAL_TO}")
def _change_of_damage_by_a_measure(found: Found) -> list[Use]:
    is_less = found[1] == "reduc"
    change = Modifier(at="damage", amount=-1 if is_less else 1, per="rank", against=is_less)
    effect = Effect(modifiers=(change,), ends=("hit",) if is_less else ())
    return [lasting(found, "" if is_less else "next attack", effect=effect, amount=measure_of(*found.groups()[1:]))]


@names(r"^damage ([0-9]{1,2})\b|[\[(;,] ?damage:? ([0-9]{1,2})\b")
def _damage_of_a_profile(found: Found) -> list[Use]:
    return [doing(does="damage", amount=f"{found[1] or found[2]} + success")]


@names(r"\bdeal(?:s|ing) (base|the same) damage")
def _damage_of_a_weapon(found: Found) -> list[Use]:
    return [doing(does="weapon hit" if found[1] == "base" else "hits again")]


@names(r"\b(?:remove|lose|sacrifice)s? (a|[0-9]) (?:member|minion)s?\b")
def _members(found: Found) -> list[Use]:
    return [doing(does="fells members", amount=str(number_in(found[1])))]


@names(r"\badds? \+?([0-9]{1,2}) to (?:[\w']+ ){0,2}?damage")
def _more_damage(found: Found) -> list[Use]:
    return on_a_hit(found, "damage", int(found[1]))


@names(r"\b(?:defeat|wipe out|kill|incapacitate)s? (?:the|an?|1|all|that|this) ")
def _defeat(found: Found) -> list[Use]:
    return [doing(does="defeats")]


@names(r"\bhit with (?:[\w']+ )((?:[a-z]+ ){0,2}?[a-z]+) (?:on|against) ")
def _hit_with_a_weapon(found: Found) -> list[Use]:
    return [doing(does="weapon hit", thing=found[1])]


@names(r"(?:\+|\badds? )([0-9]{1,3}) to (?:[\w']+ ){0,4}?critical")
def _change_of_a_critical(found: Found) -> list[Use]:
    return on_a_hit(found, "critical", int(found[1]))


@names(r"\b(suffer|inflict|heal|remove|and)s? (?:an?|1) (?:\w+ ){0,2}?critical (?:injury|hit)")
def _critical(found: Found) -> list[Use]:
    return [doing(does="heal critical" if found[1] in ("heal", "remove") else "critical")]


@names(rf"{_SUFFERS_LESS}|\b([0-9]) (?:less|fewer) (?:system )?(?:strain|wounds?)")
def _less_harm(found: Found) -> list[Use]:
    track = "strain" if "strain" in found[0] else "wounds"
    recovers_less = re.search(_HEALING, before(found))
    return [doing(does=track if recovers_less else f"heal {track}", amount=found[1] or found[2])]


@names(r"\bdamaged? (?:[\w']+ ){0,6}?(?:1|a) step")
def _damaged_item(found: Found) -> list[Use]:
    return [doing(does="damages an item", thing="weapon")]


@names(r"\b(?:ignores?|no|not (?:suffer|take)|negates?|immune to) (?:[\w']+ ){0,3}?(damage|strain|wounds)\b")
@names(r"\breduces? (?:[\w']+ ){0,4}?(damage|strain) (?:[\w']+ ){0,5}?to (?:0|zero)")
def _no_harm(found: Found) -> list[Use]:
    if found[1] == "strain":
        return [lasting(found, "this turn ends", effect=Effect(modifiers=(Modifier(at="strain", amount=-99),)))]
    return on_a_hit(found, "damage", -99, against=True)


@names(r"\b(halv|doubl)\w+ (?:[\w']+ ){0,4}?damage|\b(half|double) (?:the )?damage")
def _part_of_the_damage(found: Found) -> list[Use]:
    is_halved = (found[1] or found[2]).startswith("hal")
    modifier = Modifier(at="damage", how="halve" if is_halved else "double", against=is_halved)
    effect = Effect(modifiers=(modifier,), ends=("hit",) if is_halved else ())
    return [lasting(found, "" if is_halved else "next attack", effect=effect)]


@names(
    r"\b(increase|reduce|decrease)s? (?:[\w']+ ){0,6}?(strain|hull trauma|wounds)\b(?! threshold| and wound)"
    r"[^,.]{0,45}? by ([0-9]{1,2})"
)
def _change_of_harm(found: Found) -> list[Use]:
    is_healing = bool(re.search(r"repaired|healed|recover", found[0]))
    track = "strain" if found[2] == "strain" else "wounds"
    return [doing(does=f"heal {track}" if (found[1] == "increase") == is_healing else track, amount=found[3])]


@names(r"\b(?:a|an equal) (?:number|amount) of (strain|wounds)\b(?! equal)")
def _as_much_as_they_like(found: Found) -> list[Use]:
    """The key is pressed once for each."""
    return [doing(does=f"heal {found[1]}" if re.search(_HEALING, before(found)) else found[1], amount="1")]


@names(
    r"\b(?:additional|extra|second) hit\b"
    r"|\bto hit (?:with each|(?:\w+ ){0,3}?(?:target|attacker|opponent))|\bhit attacker"
)
def _another_hit(found: Found) -> list[Use]:
    return [doing(does="weapon hit") if "attacker" in found[0] else doing(does="hits again")]


@names(r"\bbase damage (?:[\w']+ ){0,4}?to ([0-9]{1,2})")
def _other_base_damage(found: Found) -> list[Use]:
    return [doing(does="damage", amount=f"{found[1]} + success")]


@names(r"(?:\+|\badds? |\b(subtract|reduce)s? (?:[\w']+ ){0,10}?-?)([1-9]0)\b(?! ?(?:%|credits|minutes|damage|wounds))")
def _change_of_a_rolled_critical(found: Found) -> list[Use]:
    amount = f"-{found[2]}" if found[1] else amount_of(found, found[2])
    is_about_one = "critical" in found.string or found[0].startswith("+")
    return [doing(does="shifts the critical", amount=amount)] if is_about_one else []


@names(r"\b(?:atmosphere|fire|acid|corrosive)\b[^.]{0,30}?\brating (?:of )?([0-9]{1,2})")
def _hazard(found: Found) -> list[Use]:
    wounds = Modifier(at="turn start", stat="wounds", amount=int(found[1]))
    return [lasting(found, "encounter ends", effect=Effect(modifiers=(wounds,)))]


@names(r"\bfall(?:s|ing)? from (short|medium|long|extreme) range")
def _fall(found: Found) -> list[Use]:
    return [doing(does="falls", thing=found[1])]
