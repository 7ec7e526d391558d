"""Reading a check, dice, a price and a limit out of a feature's text. It is done once, as the text comes in.

Only the opening of a text is read, up to what a success brings. A phrase counts only where it is plain whose it is.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.genesys.dice.faces import NAMES, SYMBOLS
from rules.genesys.model import stats
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS

_NUMBERS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NUMBER = r"(?:[0-9]{1,2}|an?|one|two|three|four|five|six)"
_LETTERS = {name: letter for letter, name in (NAMES | SYMBOLS).items() if name != "force"}
_SYMBOL = "|".join(_LETTERS)
_DICE = rf"(?:\[(?:[0-9] )?(?:{_SYMBOL})\] ?(?:and )?)+"
_LEVEL = "|".join(STANDARD.sheet.difficulties)
_OTHER_SKILLS = ("Astrogation", "Cybernetics", "Lightsaber")
_SKILLS = sorted({stats.base_skill(skill) for skill in (*STANDARD.skills, *_OTHER_SKILLS)})
_KIND = r"(?i: ?\([a-z ]{3,20}\)|: (?:light|heavy|space|planetary|underworld|lore|education|warfare|xenology))"
_SKILL = rf"(?:{'|'.join(_SKILLS)})\b{_KIND}?"
_SELF = r"\b(?:this|the|your) (?:character|creature|adversary|droid|beast|target(?=\W*$))\b(?:['’]s)?"
_ALLIES = r"\b(?:all(?:y|ies|ied)|subordinates?|friendly|members|operatives|followers)\b"
_ENEMIES = r"\b(?:enem(?:y|ies)|opponents?|foes?|adversar(?:y|ies)|targets?|victims?|attackers?|N?PCs?)\b"
_OTHERS = rf"{_ALLIES}|{_ENEMIES}|\b(?:characters?|individuals?|anyone|creatures|beings|those|riders?|minions?|other)\b"
_CLAUSE_BEFORE = r"(?:^|(?<=,)) ?(?:when|whenever|while|if|after|before|upon|once|as|at|during|in|on|for)\b[^,]*,"
_OUTCOME = (
    r"\b(?:if (?:the (?:\w+ )?check |it |they |he |she )?(?:is |are )?succe|on (?:a )?success|for (?:each|every) \[)"
)


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)


def number_in(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS[word.lower()]


def tidied(text: str) -> str:
    """One way to write dice and difficulties, whether the text came with tags or with none."""
    text = re.sub(rf"(?i)\[({_LEVEL})(?:-([0-9]))?\]", lambda found: f"{found[1]}{'^' * int(found[2] or 0)}", text)
    text = re.sub(rf"(?i)\b({_LEVEL}) ?\((?:[^\w()]|d|\[[^\]]*\]){{0,20}}\)", r"\1", text.replace("\xad", ""))
    symbol = "boost|setback|advantage|threat|triumph|despair"
    spelled = rf"(?i)(?<![\[\w])({_NUMBER}) (?:automatic )?\[?({symbol})s?\]?(?: dic?e)?(?!\w)"
    text = re.sub(spelled, lambda found: f"[{number_in(found[1])} {found[2].lower()}]", text)
    text = re.sub(r"(?i)(?<![\[\w])(?<![0-9] )(boost|setback) di[c]?e\b", r"[\1]", text)
    return re.sub(_SELF, "SELF", re.sub(r"(?i)\b(vs|dr|mr)\.", r"\1", text), flags=re.IGNORECASE)


def _letters(dice: str) -> str:
    found = re.findall(rf"(?i)\[(?:([0-9]) )?({_SYMBOL})\]", dice)
    return "".join(_LETTERS[name.lower()] * int(count or 1) for count, name in found)


def _subject(sentence: str, at: int) -> str:
    """The words before a phrase that could say who does it."""
    return re.sub(_CLAUSE_BEFORE, "", re.split("[;:] ", sentence[:at])[-1], flags=re.IGNORECASE)


def _is_their_own(sentence: str, at: int) -> bool:
    subject = _subject(sentence, at)
    doer = re.split(r"\b(?:may|can|chooses?|selects?)\b", subject, flags=re.IGNORECASE)[0]
    return not _search(_OTHERS, doer) and not _search(r"\b(?:must|allows?|causes?|forces?|not|cannot|no)\b", subject)


def _own(pattern: str, sentence: str) -> re.Match[str] | None:
    found = _search(pattern, sentence)
    return found if found and _is_their_own(sentence, found.start()) else None


def _timing(sentence: str) -> dict[str, str]:
    title = r"(?:(?-i:[A-Z])[\w'’-]+ (?:of |the )?){0,4}"
    named = rf"\b(?:take|perform|use|spend|make)s? (?:an?|the|one|their|its|his|her) {title}"
    found = _own(rf"(?:\bas an? |{named})(out.of.turn )?(action|maneuver|manoeuvre|incidental)\b(?! instead)", sentence)
    if found is None or _search(r"(?:second|free|move|aim|assist|additional|concentrate) maneuver", found[0]):
        return {}
    if _search(r"\b(?:when|whenever|if|after|while)\b[^,]*$", sentence[: found.start()]):
        return {}
    if found[1] or found[2].lower() == "incidental":
        return {"as": "any time"}
    return {"as": "action" if found[2].lower() == "action" else "maneuver"}


def _price(sentence: str) -> dict[str, str]:
    price = {}
    if found := _search(r"\bonce (?:per|each|an?) (?:game |combat )?(round|turn|encounter|session)", sentence):
        price["limit"] = found[1].lower().replace("turn", "round")
    if _own(rf"\b(?:spend|flip)(?:s|ing)? {_NUMBER} (?:(?:dark|light) side )?(?:story|destiny) point", sentence):
        price["story"] = "yes"
    chosen = r"(?:\b(?:may|can)(?: choose to)? suffer|(?:^|(?<=, ))suffer(?:ing)?)"
    if found := _own(rf"{chosen} (up to )?({_NUMBER}) strain\b", sentence):
        price["strain"] = f"{found[1] or ''}{number_in(found[2])}".lower()
    return price


def _check(sentence: str) -> dict[str, str]:
    opposed = rf"\bopposed ({_SKILL})(?: check)? (?:vs|versus|against) (?:the target['’]s )?({_SKILL})"
    if found := _own(opposed, sentence):
        return {"check": f"{stats.skill_name(found[1])} vs {stats.skill_name(found[2])}"}
    found = _search(rf"\b({_LEVEL})(\^*) ({_SKILL}|fear)(?: or {_SKILL})?(?: skill)?(?: check| to\b)", sentence)
    if found is None or not _search(r"\b(?:mak|roll|perform|attempt|succeed|pass|tak)", sentence[: found.start()]):
        return {}
    skill = "fear" if found[3].lower() == "fear" else stats.skill_name(found[3])
    check = {"check": f"{found[1].title()} {skill}"} | ({"dice": "^" + "p" * len(found[2])} if found[2] else {})
    subject = _subject(sentence, found.start())
    if skill == "fear" or (_search(_OTHERS, subject) and not _is_their_own(sentence, found.start())):
        return check | {"roller": "target"}
    return check if _is_their_own(sentence, found.start()) else {}


def _kinds_of_check(text: str) -> str:
    kinds = [stats.skill_name(skill) for skill in re.findall(rf"\b{_SKILL}", text)]
    kinds = [f"skill {kind}" if kind in ("Melee", "Ranged") else kind for kind in kinds]
    for kind, pattern in (("social", r"\bsocial"), ("magic", r"\bmagic|\bspells?\b"), ("fear", r"\bfear check")):
        if _search(pattern, text) and (not kinds or kind == "social"):
            kinds.append(kind)
    if found := re.search(r"\b(melee|ranged) (?:combat|attack)", text):
        kinds.append(found[1])
    elif _search(r"(?<!\w )\bcombat check|\b(?:all|any|a|its|their|his|her|to|and|of) (?:combat check|attack)", text):
        kinds.append("attack")
    return ", ".join(dict.fromkeys(kinds))


def _changes(sentence: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each phrase that changes a pool, with the change."""
    for found in re.finditer(
        rf"(?i)\b(add|gain|remov)(?:e|s|es|ing)? (?:up to |automatic |an additional )?({_DICE})", sentence
    ):
        yield found, ("-" if found[1].lower() == "remov" else "+") + _letters(found[2])
    steps = r"\b(upgrade|downgrade|reduce|decrease|increase)s? the (ability|difficulty)\b"
    for found in re.finditer(
        rf"(?i){steps}(?=[^;]*?\b(?:(once|twice)|by ({_NUMBER})|({_NUMBER}) (?:step|times))\b)", sentence
    ):
        verb, die = found[1].lower(), "g" if found[2].lower() == "ability" else "p"
        lowers = "_" if _search("minimum of easy", sentence) else "<"
        sign = {"upgrade": "^", "downgrade": "~", "increase": "+"}.get(verb, lowers if die == "p" else "-")
        yield found, sign + die * number_in(found[3] or found[4] or found[5])


def _dice(sentence: str) -> dict[str, str]:
    changes = list(_changes(sentence))
    if len(changes) != 1 or _search(
        r"\binstead\b|\bequal to\b|\bfor (?:each|every)\b|\bper (?!round|turn|enc|sess)|\] or \[", sentence
    ):
        return {}
    (found, dice), rest = changes[0], sentence[changes[0][0].end() :].partition(";")[0]
    if _search(r"\bassist|\bin \S+ (?:\S+ )?presence|\bsuffer [0-9] (?!strain)", sentence):
        return {}
    if dice.startswith("-") and set(dice[1:]) - set(NAMES):
        return {}
    kinds, subject = (
        _kinds_of_check(rest) or _kinds_of_check(sentence[: found.start()]),
        _subject(sentence, found.start()),
    )
    if _search(r"\b(?:against|target(?:ing|s)?) (?:SELF|it|them|him|her)\b|^when targeted by", sentence):
        return {"as": "against", "on": kinds, "dice": dice}
    if _search(
        r"\b(?:against|target(?:ing|s)?) (?:an? |the |this )?(?:(?-i:[A-Z])|minion)|\bto (?:\w+ ){1,2}(?:SELF|this)\b",
        rest,
    ):
        return {}
    if _search(_ALLIES, subject) or _search(rf"^ ?to [^,]*(?:made by |of )(?:\w+ ){{0,2}}{_ALLIES}", rest):
        return {"for": "allies", "on": kinds, "dice": dice}
    if _search(_ENEMIES, subject) and not _search(r"\b(?:may|can)\b", subject):
        return {"for": "enemies", "on": kinds, "dice": dice}
    by_others = rf"(?:made by|checks? of|^ ?to) (?:\w+ ){{0,3}}(?:{_OTHERS})|\w['’]s? (?:next )?(?:\w+ )?check"
    if (
        not _is_their_own(sentence, found.start())
        or _search(by_others, rest)
        or _search(_OTHERS, sentence[: found.start()])
    ):
        return {}
    return {"as": "check", "on": kinds, "dice": dice}


def _damage(sentence: str) -> dict[str, str]:
    plain = rf"({_NUMBER})(?= additional| to| damage to (?:all|its|their|any|one))"
    adds = rf"\b(?:add|deal|inflict)s? (?:\+({_NUMBER})|{plain})(?: additional| to the)? damage"
    increases = rf"\bincreases? the damage of (?:its|their|his|her) [^;,]*? by ({_NUMBER})\b"
    found = _own(f"{adds}|{increases}", sentence)
    if found is None or _search(r"\bspell|\bmagic|\bper\b(?! round| enc| sess)|for each|vehicle|instead", sentence):
        return {}
    return {"as": "hit", "damage": f"+{number_in(found[1] or found[2] or found[3])}"}


def _spending(sentence: str) -> dict[str, str]:
    found = _own(rf"\bspend ({_DICE})(?:or ({_DICE}))?(?! ?(?:per|equal))", sentence.replace("the GM", "SELF"))
    prices = [_letters(dice) for dice in found.groups() if dice] if found else []
    if not prices or not (set("".join(prices)) <= set("at") or set("".join(prices)) <= set("hd")):
        return {}
    is_good = prices[0][0] in "at"
    # Threat is spent from an enemy's roll, and advantage from their own; a text that says otherwise is left alone.
    if is_good and _search(rf"(?:{_OTHERS})(?:['’]s?)? (?:\w+ ){{0,2}}(?:makes?|check|generat)", sentence):
        return {}
    on = _kinds_of_check(sentence[: found.end()] + sentence[found.end() :].partition(" to ")[0]) if found else ""
    return {"as": "rolled" if is_good else "their roll", "on": on, "spend": " or ".join(prices)}


def _again(sentence: str) -> dict[str, str]:
    found = _own(
        r"\bre-?roll (?:any one|any|an?|one) ([\w:() ]{0,50})check(?: (?:he|she|they|it) makes?)?\W*$", sentence
    )
    return {"as": "rolled", "on": _kinds_of_check(f"a {found[1]}check"), "reroll": "yes"} if found else {}


def _granted(sentence: str) -> dict[str, str]:
    found = _search(
        rf"{_ALLIES}[^;]*\bgrant(?:s|ing)? them ({_DICE})(?:on|to) their next (?:skill )?check\W*$", sentence
    )
    return {"for": "allies", "dice": f"+{_letters(found[1])}"} if found else {}


def _read_sentence(sentence: str) -> dict[str, str]:
    timing, check = _timing(sentence), _check(sentence)
    if "forcepip]" in sentence:
        return timing | _price(sentence)
    if (
        check
        and not check.get("roller")
        and _search(r"\badd(?:s|ing)? (?:\w+ )?(?:force rating|\[force\] no greater)", sentence)
    ):
        check["force"] = "yes"
    if check.get("roller") and timing and ";" in sentence:
        # Several things in one sentence, and no telling which of them the time belongs to.
        return check
    if check.get("roller"):
        # Its time and its price may be those of the one who resists.
        before = sentence[: sentence.lower().rfind("must")] if "must" in sentence.lower() else sentence
        return _timing(before) | _price(before) | check
    if check:
        return timing | _price(sentence) | check
    does = _again(sentence) or _granted(sentence) or _spending(sentence) or _dice(sentence) or _damage(sentence)
    if timing.get("as") in ("action", "maneuver"):
        lasting = {key: text for key, text in does.items() if key in ("for", "on", "dice")}
        does = (
            lasting
            if "dice" in does and does.get("as") != "against" and _search(r"\bnext (?:\w+ )?check", sentence)
            else {}
        )
    return timing | _price(sentence) | does


@lru_cache(maxsize=4096)
def _read(text: str) -> tuple[tuple[str, str], ...]:
    opening = re.split(_OUTCOME, tidied(text[:2000]), flags=re.IGNORECASE)[0]
    found: dict[str, str] = {}
    for number, sentence in enumerate(re.split(r"(?<=[.!?]) (?=[A-Z])", opening)[:3]):
        read = _read_sentence(sentence)
        # A later sentence may name the check of an action that the first has begun, and nothing else.
        if number and read.keys() == {"as"}:
            continue
        if not found:
            found = read
        elif "check" in read and not found.keys() & {"check", "dice", "damage", "spend"}:
            found = read | found
    return tuple((key, value) for key, value in found.items() if value)


def options_read_from(text: str) -> dict[str, str]:
    """The options of a `feature` line that the text comes to; none, where it is not sure."""
    found = dict(_read(text))
    return found | {"ranked": "no"} if found.keys() & {"dice", "damage"} else found


_WORKINGS = {
    "heal": r"\bheals? (?:1|one) wound per",
    "curse": r"\b(?:decr?eases?|reduces?) the ability of",
    "augment": r"\bincreases? the ability of",
    "barrier": r"\breduces? the damage of all hits\b.* by (?:1|one)",
    "dispel": r"\bspell effects on the target end",
}


def _attack_of(text: str) -> dict[str, str]:
    damage = _search(r"\b(?:inflicts?|suffers?|deals?) ([0-9]{1,2}) damage,? ?(?:\+|plus) ?(?:1|one)", text)
    if damage is None:
        return {}
    rest = text[damage.end() :].partition(". ")[0]
    crit = _search(r"critical(?: rating)?(?: of)? ([0-9])", rest)
    rated = [
        found[0]
        for name in STANDARD.qualities
        if (found := _search(rf"\b{name}\b(?: [0-9]{{1,2}}\b)?(?! damage)", rest))
    ]
    return {"spell": "attack", "damage": damage[1], "critical": crit[1] if crit else "", "qualities": ", ".join(rated)}


def options_of_a_spell(text: str) -> dict[str, str]:
    """Its check, its reach and whether it is kept up; and its numbers, or the standard spell that it works as."""
    text = tidied(text[:3000])
    check = _search(rf"\b({_LEVEL})\^* ({_SKILL}) check", text)
    if check is None:
        return {}
    bands = re.findall(rf"(?i)\b({'|'.join(BANDS)})(?= range)", text[: check.end()])
    working = next((name for name, pattern in _WORKINGS.items() if _search(pattern, text)), "note")
    options = {
        "check": f"{check[1].title()} {stats.skill_name(check[2])}",
        "spell": working,
        "reach": bands[-1].lower() if bands else "",
        "lasts": "yes" if _search(r"(?:sustain|maintain)[^.]*concentrat", text) else "",
    }
    return {key: value for key, value in (options | _attack_of(text)).items() if value}
