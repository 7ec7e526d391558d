"""The things that any text names, such as "3 strain" or "a Hard Resilience check". The GM picks among them.

Nothing here tries to understand the text, so it does not matter who is meant, or under what circumstance.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from rules.genesys.dice.faces import SYMBOLS
from rules.genesys.features.prose.text import LEVELS, number_in, sentences
from rules.genesys.model.circumstances import BANDS
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.measures import CHARACTERISTICS
from rules.genesys.model.modifier import Effect, Flag, Modifier, Moment, on_sheet
from rules.genesys.model.outcome_rows import Outcome, Until
from rules.genesys.model.setting import STANDARD

Found = re.Match[str]
Reader = Callable[[Found], list[Use]]
_READERS: list[tuple[re.Pattern[str], Reader]] = []

_LEVEL = rf"({'|'.join(LEVELS)})(\^*)"
_SKILLS = r"\{[^}]+\}(?:,? (?:or )?\{[^}]+\})*"
_KNOWLEDGE = r"xenology|lore|education|warfare|underworld|core worlds|outer rim"
_OF_A_SETTING = r"(?!skill|combat|knowledge)[^\W\d]{4,}(?= check)"
_NUMBER = r"\+?([0-9]{1,2}|an?)(?: additional| extra| more)?"
_PER = r"(?: \w+){0,2}? (?:per|for (?:each|every)) (?:net )?<([satfhd])\1*>"
_EQUAL_TO = rf"equal to (?:[\w']+ ){{0,4}}?(?:<([satfhd])>|({'|'.join(CHARACTERISTICS)})|ranks? in \{{([^}}]+)\}})"
_TIMES = r"(once|twice|[0-9](?= times)|(?<=by )[0-9])"
_DEFENSES = r"(?:melee and ranged |ranged and melee |melee |ranged )?defense"
_THRESHOLDS = r"(?:wound|strain)(?= threshold| and (?:wound|strain) threshold)"
_STATS = rf"{_DEFENSES}|soak|{_THRESHOLDS}|speed|handling|{'|'.join(CHARACTERISTICS)}"
_SUFFERS_LESS = r"\bsuffers? (?:[\w']+ )?(?:strain|wounds)\b[^.]*?\bsuffers? ([0-9]) (?:less|fewer)"
_QUALITY_NAMES = {name.lower(): name for name in STANDARD.qualities}
_QUALITIES = "|".join(sorted(_QUALITY_NAMES, key=len, reverse=True))
_MOVING = r"\b(?:move|leap|jump|teleport|throw|fling|pull|push|knock)\w*\b"
_ONE_MORE = r"(?:an?|1) (?:(?:free|immediate|additional|extra|out-of-turn|second) )+"
_HEALING = r"\b(?:heal|recover|regain|repair|restore|remove)\w*\b[^,.]{0,40}$"
_CONDITIONS = {
    "staggered": r"stagger\w*",
    "immobilized": r"immobili\w+",
    "disoriented": r"disorient\w*",
    "prone": r"prone|knock\w* (?:\w+ ){0,2}?down",
    "suffocating": r"suffocat\w+",
}
_UNTIL: dict[str, Until] = {
    r"(?:end|rest|remainder|duration) of (?:the |this )?(?:current )?encounter": "encounter ends",
    r"(?:end|rest|remainder) of (?:the |this )?(?:current )?session": "session ends",
    r"(?:start|beginning) of [\w' ]{0,25}next turn": "owner's next turn starts",
    r"end of (?:self|your) next turn|end of the (?:next|following) round": "owner's next turn ends",
    r"end of [\w' ]{0,25}next turn": "their next turn ends",
    r"next (?:[\w{}()]+ ){0,3}?check": "next check",
    r"next (?:[\w{}()]+ ){0,2}?attack": "next attack",
}


def _names(pattern: str) -> Callable[[Reader], Reader]:
    def declare(read: Reader) -> Reader:
        _READERS.append((re.compile(pattern), read))
        return read

    return declare


def _before(found: Found) -> str:
    return found.string[: found.start()]


def _after(found: Found) -> str:
    return found.string[found.end() :]


def _amount(found: Found, written: str) -> str:
    """Return a number as a measure, with what follows it, as in "per success" or "plus 1 per success"."""
    number, after = number_in(written), _after(found)
    if more := re.match(
        r",? (?:plus|\+) ?([0-9])(?: \w+){0,2}? (?:per|for (?:each|every)) (?:net )?<([satfhd])>", after
    ):
        return f"{number} + {more[1]} x {SYMBOLS[more[2]]}"
    if per := re.match(_PER, after):
        is_halved = per[0].count(per[1], per[0].index("<")) > 1
        return f"half {SYMBOLS[per[1]]}" if is_halved else f"{number} x {SYMBOLS[per[1]]}".removeprefix("1 x ")
    return str(number)


def _measure(symbol: str | None, stat: str | None, skill: str | None) -> str:
    return SYMBOLS[symbol] if symbol else stat or f"skill {skill}"


def _lasting(found: Found, usually: Until = "", **fields: Any) -> Use:
    """Return an outcome with the length that its sentence gives, after it if possible and otherwise before it."""
    for text in (_after(found), _before(found)):
        lengths = [(each.start(), "", until) for key, until in _UNTIL.items() if (each := re.search(key, text))]
        if rounds := re.search(r"for (?:the next )?([0-9]{1,2}|an?) (?:round|turn)s?", text):
            lengths.append((rounds.start(), _amount(rounds, rounds[1]), ""))
        if lengths:
            _, count, until = min(lengths, key=lambda each: each[0])
            return _doing(rounds=count, until=until, **fields)
    return _doing(until=usually, **fields)


def _doing(**fields: Any) -> Use:
    return Use(outcomes=(Outcome(**fields),))


def _dice(found: Found, dice: str) -> list[Use]:
    is_against = re.search(
        r"(?:check|attack)s? (?:made )?(?:targeting|against) (?:self|it\b|them\b)|attacks targeting", found.string
    )
    effect = Effect(modifiers=(Modifier(dice=dice, against=bool(is_against)),))
    if is_against:
        return [
            _lasting(found, "owner's next turn starts", effect=effect),
            _doing(effect=Effect(modifiers=(Modifier(dice=dice),)), until="next check"),
        ]
    return [_lasting(found, "next check", effect=effect)]


def _skills(text: str) -> str:
    return "|".join(re.findall(r"\{([^}]+)\}", text))


@_names(rf"{_LEVEL} (?:\w+ )?({_SKILLS}|fear|{_KNOWLEDGE}|{_OF_A_SETTING})")
def _check(found: Found) -> list[Use]:
    upgrades = (Modifier(dice="^" + "p" * len(found[2])),) if found[2] else ()
    named = f"Knowledge ({found[3].title()})" if re.fullmatch(_KNOWLEDGE, found[3]) else ""
    named = named or _skills(found[3]) or found[3].title()
    skill, level = "" if found[3] == "fear" else named, str(LEVELS.index(found[1]))
    return [Use(skill=skill or "Discipline", difficulty=level, is_a_fear_check=not skill, modifiers=upgrades)]


@_names(
    rf"({_SKILLS})(?: check)? (?:vs|versus|against|opposed by) (?:[\w']+ ){{0,3}}?({_SKILLS})"
    rf"|opposed ({_SKILLS})(?= check(?! vs| versus))"
)
def _opposed_check(found: Found) -> list[Use]:
    return [Use(skill=_skills(found[1] or found[3]), opposed=_skills(found[2] or found[3]))]


@_names(rf"(?<![\w<]){_NUMBER} (wounds?|hull trauma|system strain|strain|stun damage|damage)\b(?! threshold)")
def _harm(found: Found) -> list[Use]:
    amount, what = _amount(found, found[1]), found[2]
    if what.endswith("damage"):
        is_added = "+" in found[0][:1] or "additional" in found[0] or re.search(r"\b(?:add|plus)s? $", _before(found))
        if (
            is_added
            and re.search(r"(?:plus|\+) ?$", _before(found) + found[0][:1].strip("0123456789"))
            and re.match(_PER, _after(found))
        ):
            return []
        return _on_a_hit(found, "damage", number_in(found[1])) if is_added else [_doing(does=what, amount=amount)]
    track = "strain" if what.endswith("strain") else "wounds"
    return [_doing(does=f"heal {track}" if re.search(_HEALING, _before(found)) else track, amount=amount)]


@_names(rf"\b(wounds|strain|damage) {_EQUAL_TO}")
def _harm_by_a_measure(found: Found) -> list[Use]:
    heals = found[1] != "damage" and re.search(_HEALING, _before(found))
    return [_doing(does=f"heal {found[1]}" if heals else found[1], amount=_measure(*found.groups()[1:]))]


@_names(r"\b(?:heal|recover)s? all (?:of )?(?:[\w']+ )?(wounds|strain)")
def _full_healing(found: Found) -> list[Use]:
    return [_doing(does=f"heal {found[1]}", amount=f"target {found[1]}")]


def _on_a_hit(found: Found, at: Moment, amount: int, against: bool = False) -> list[Use]:
    effect = Effect(modifiers=(Modifier(at=at, amount=amount, against=against),), ends=("hit",) if against else ())
    return [_lasting(found, "" if against else "next attack", effect=effect)]


@_names(r"\b(increase|reduce|decrease)\w* (?:[\w']+ ){0,5}?damage (?:[\w']+ ){0,8}?by \+?([0-9]{1,2})")
def _change_of_damage(found: Found) -> list[Use]:
    is_more = found[1] == "increase"
    return _on_a_hit(found, "damage", int(found[2]) * (1 if is_more else -1), against=not is_more)


@_names(r"\badds? \+?([0-9]{1,2}) to (?:[\w']+ ){0,2}?damage")
def _more_damage(found: Found) -> list[Use]:
    return _on_a_hit(found, "damage", int(found[1]))


@_names(r"\b(?:defeat|wipe out|kill|incapacitate)s? (?:the|an?|1|all|that|this) ")
def _defeat(found: Found) -> list[Use]:
    return [_doing(does="defeats")]


@_names(r"\bhit with (?:[\w']+ )((?:[a-z]+ ){0,2}?[a-z]+) (?:on|against) ")
def _hit_with_a_weapon(found: Found) -> list[Use]:
    return [_doing(does="weapon hit", thing=found[1])]


@_names(r"\bmove (?:closer|toward|away)|\bmove maneuver")
def _some_move(found: Found) -> list[Use]:
    ways = ["away"] if "away" in found[0] else ["closer", "away"] if "maneuver" in found[0] else ["closer"]
    return [_doing(does=f"move {way}", amount="1") for way in ways]


@_names(r"\+([0-9]{1,3}) to (?:[\w']+ ){0,4}?critical")
def _change_of_a_critical(found: Found) -> list[Use]:
    return _on_a_hit(found, "critical", int(found[1]))


@_names(r"\b(suffer|inflict|heal|remove)s? (?:an?|1) (?:\w+ ){0,2}?critical (?:injury|hit)")
def _critical(found: Found) -> list[Use]:
    return [_doing(does="heal critical" if found[1] in ("heal", "remove") else "critical")]


@_names(rf"\b(?:{'|'.join(f'({words})' for words in _CONDITIONS.values())})\b")
def _condition(found: Found) -> list[Use]:
    name = list(_CONDITIONS)[(found.lastindex or 1) - 1]
    if re.search(r"\b(?:no longer|stops? being|cannot be|immune to)\b[\w ,]{0,25}$", _before(found)):
        return [_doing(does="clear", condition=name)]
    return [
        _doing(does="condition", condition=name)
        if name == "prone"
        else _lasting(found, does="condition", condition=name)
    ]


@_names(r"<([a-z]+)>")
def _dice_or_symbols(found: Found) -> list[Use]:
    verbs = re.findall(
        r"\b(spend|spent|per|each|every|equal|with|generat|roll|remov|ignor|cancel|add|gain|suffer|grant|receiv|giv)",
        _before(found),
    )
    verb, is_a_symbol = "".join(verbs[-1:]), not set(found[1]) - set(SYMBOLS)
    if is_a_symbol and (verb in ("spend", "spent") or re.match(r"(?: or <\w+>)? (?:may|can) be spent", _after(found))):
        return [Use(symbols=(found[1],))] if set(found[1]) <= set("athd") else []
    if verb in ("remov", "ignor", "cancel") or re.search(r"instead of (?:adding )?$", _before(found)):
        all_of_them = 9 if _before(found).endswith("all ") else 1
        return [] if is_a_symbol else _dice(found, "-" + found[1] * all_of_them)
    return (
        []
        if is_a_symbol and verb not in ("add", "gain", "suffer", "grant", "receiv", "giv")
        else _dice(found, "+" + found[1])
    )


@_names(r"\b(upgrade|downgrade)[sd]?\b")
def _upgrade(found: Found) -> list[Use]:
    near = _after(found)[:110] if not found[0].endswith("d") else _before(found)[-80:] + _after(found)[:30]
    times = re.search(_TIMES, _after(found))
    die = "p" if re.search(r"difficulty", near.partition("ability")[0]) else "g"
    return _dice(found, ("^" if found[1] == "upgrade" else "~") + die * number_in(times[1] if times else "1"))


@_names(r"\b(increase|reduce|decrease)s? (?:the |its )?difficulty")
def _change_of_difficulty(found: Found) -> list[Use]:
    times = re.search(_TIMES, _after(found))
    is_harder = (found[1] == "increase") != bool(re.search(r"\b(?:not|never) $", _before(found)))
    return _dice(found, ("+" if is_harder else "<") + "p" * number_in(times[1] if times else "1"))


@_names(r"\b(increase|reduce|decrease)s? (?:the |its |their )?ability")
def _change_of_ability(found: Found) -> list[Use]:
    times = re.search(_TIMES, _after(found))
    return _dice(found, ("+" if found[1] == "increase" else "-") + "g" * number_in(times[1] if times else "1"))


@_names(rf"\b({_QUALITIES})\b(?: ([0-9]))?")
def _quality(found: Found) -> list[Use]:
    if not re.search(r"\b(?:add|gain|giv|grant|has|have|inflict)\w* ", _before(found)) or "qualit" not in found.string:
        return []
    modifier = Modifier(at="weapon", stat=_QUALITY_NAMES[found[1]], amount=int(found[2] or 0))
    return [_lasting(found, "next attack", effect=Effect(modifiers=(modifier,)))]


@_names(r"\bcrit(?:ical)? rating (?:[\w']+ ){0,5}?(of|to|as|by) ([0-9])")
def _critical_rating(found: Found) -> list[Use]:
    sign = 1 if found[1] != "by" or re.search(r"\bincreas", _before(found)) else -1
    modifier = Modifier(at="weapon", stat="crit change" if found[1] == "by" else "crit", amount=sign * int(found[2]))
    return [_lasting(found, "next attack", effect=Effect(modifiers=(modifier,)))]


@_names(rf"{_SUFFERS_LESS}|\b([0-9]) (?:less|fewer) (?:strain|wounds?)")
def _less_harm(found: Found) -> list[Use]:
    track = "strain" if "strain" in found[0] else "wounds"
    recovers_less = re.search(_HEALING, _before(found))
    return [_doing(does=track if recovers_less else f"heal {track}", amount=found[1] or found[2])]


def _on_the_sheet(found: Found, stat: str, amount: int) -> list[Use]:
    stat += " threshold" * (stat in ("wound", "strain"))
    both = stat == "defense" or " and " in stat
    changes = tuple(on_sheet(each, amount) for each in (("melee defense", "ranged defense") if both else (stat,)))
    return [_lasting(found, "encounter ends", effect=Effect(modifiers=changes))]


@_names(rf"(?:\+|(?<=gain )|(?<=gains )|(-))([0-9]) (?:to )?(?:their |its |self )?({_STATS})")
def _plus_a_stat(found: Found) -> list[Use]:
    return _on_the_sheet(found, found[3], int(found[2]) * (-1 if found[1] else 1))


@_names(rf"\bgains? ({_DEFENSES}) ([0-9])")
def _defense_rating(found: Found) -> list[Use]:
    return _on_the_sheet(found, found[1], int(found[2]))


@_names(r"\bdamaged? (?:[\w']+ ){0,4}?(?:1|a) step")
def _damaged_item(found: Found) -> list[Use]:
    return [_doing(does="damages an item", thing="weapon")]


@_names(rf"\b({_STATS})s?\b(?=(?: [\w']+){{0,7}}? by ([0-9]))")
def _stat_by_so_much(found: Found) -> list[Use]:
    verbs = re.findall(r"\b(increas|rais|reduc|decreas|lower)", _before(found) + _after(found).partition(" by ")[0])
    return (
        _on_the_sheet(found, found[1], int(found[2]) * (1 if verbs[-1] in ("increas", "rais") else -1)) if verbs else []
    )


@_names(
    rf"([0-9]) (?:range )?bands?(?! of range)|{_MOVING}[^,.]{{0,40}}?\b(?:to|into|within) (engage|{'|'.join(BANDS)})"
)
def _move(found: Found) -> list[Use]:
    if found[1] and not re.search(r"\b(?:mov|push|pull|throw|knock|fling)", found.string):
        return []
    if found[2] in ("engage", "engaged"):
        return [_doing(does="move closer", amount="5")]
    bands = found[1] or str(max(1, BANDS.index(found[2])))
    return [_doing(does="move closer", amount=bands), _doing(does="move away", amount=bands)]


@_names(r"\bdisengag\w+|\bdisarm\w*|\b(?:story|destiny) point")
def _other_outcome(found: Found) -> list[Use]:
    kinds = {"disen": "disengage", "disar": "disarm"}
    return [_doing(does=kinds.get(found[0][:5], "spends a story point"))]


@_names(rf"\b(?:perform|take|make|gain)s? {_ONE_MORE}(?:\w+ )?(maneuver|action|attack|combat check)")
def _more_time(found: Found) -> list[Use]:
    flag: Flag = "extra maneuver" if found[1] == "maneuver" else "extra action"
    return [_doing(effect=Effect(flags=(flag,)), until="this turn ends")]


@_names(r"\blos(?:e|es|ing) (?:[\w']+ )?free maneuver")
def _less_time(found: Found) -> list[Use]:
    return [_lasting(found, "their next turn ends", effect=Effect(flags=("no free maneuver",)))]


@_names(r"\b(?:as|spends?|uses?|takes?|performs?) (?:an?|1) (action|maneuver)\b(?! as an? (?:out-of-turn )?incidental)")
def _time(found: Found) -> list[Use]:
    return [Use(at="action" if found[1] == "action" else "maneuver")]


def _in_order(form: str) -> Iterator[Use]:
    matches = [(found, read) for pattern, read in _READERS for found in pattern.finditer(form)]
    for found, read in sorted(matches, key=lambda each: each[0].start()):
        yield from read(found)


@lru_cache(maxsize=1024)
def named_in(text: str) -> tuple[Use, ...]:
    """Return each thing once, in the order of the text. It is a time, a price in symbols, a check or one outcome."""
    return tuple(dict.fromkeys(each for _, form in sentences(text) for each in _in_order(form)))
