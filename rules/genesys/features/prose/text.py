"""One way to write a sentence: lower case, `<bb>` for dice, `{Stealth}` for a skill, digits, "self" for the owner."""

import re

from rules.genesys.dice.faces import NAMES, SYMBOLS
from rules.genesys.model import stats
from rules.genesys.model.setting import STANDARD

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}
LEVELS = STANDARD.sheet.difficulties
_LETTERS = {name: letter for letter, name in (NAMES | SYMBOLS).items()}
_SYMBOL, _LEVEL = "|".join(_LETTERS), "|".join(LEVELS)
_SKILL = "|".join(sorted({stats.base_skill(skill) for skill in STANDARD.skills}))
_KIND = r" ?\([A-Za-z ]{3,24}\)|(?i:: ?(?:light|heavy|space|planetary|underworld|lore|education|warfare|xenology))"
_SELF = r"\b(?:this|your) (?:character|creature|adversary|droid|beast|vehicle|npc)(?: or minion group)?\b"
_THE_SELF = r"\bthe (?:character|creature|adversary|droid|beast)\b"
_ANOTHER = r"\b(?:an?|one|another|any|each) (?:\w+ )?(?:character|creature)\b"
_CITATION = (
    r"\((?:[^()]|\([^()]*\))*\bpage\b(?:[^()]|\([^()]*\))*\)"
    r"|(?:^|,? )(?:as per|see) (?:the \w+ sidebar on )?page \d+[^.;,]*"
)
# A sentence with none of these says nothing that a rule would have to do.
_OF_A_RULE = re.compile(
    r"[<{\d]|\b(?:checks?|rolls?|re-?roll|damage|wound|wounds|strain|heals?|maneuvers?|actions?|incidental|attacks?|hits?"
    r"|soak|defense|critical|criticals|prone|stagger\w*|immobili\w+|disorient\w*|difficulty|upgrade\w*|downgrade\w*"
    r"|immune|must|spend|once|ranks?|rating|threshold|quality|initiative|rounds?|turn|encounter|fly|hover|fear|spells?"
    r"|bonus|engaged?|minions?|cover|concealment|force|speed|ignores?|rules|times|equal|halves?|doubles?|twice|silhouette|bands?|adds?|instead)\b"
)


def number_in(word: str) -> int:
    return (
        int(word)
        if word.lstrip("+-").isdecimal()
        else {"a": 1, "an": 1, "once": 1, "twice": 2, **NUMBERS}[word.lower()]
    )


def _dice(found: re.Match[str]) -> str:
    return f"<{_LETTERS[found[2].lower()] * min(9, number_in(found[1] or '1'))}>"


def _skill(found: re.Match[str]) -> str:
    """Of "Piloting (Space or Planetary)", only the skill itself is one that anybody has."""
    name = found[1] if " or " in found[0] else found[0]
    return "{" + stats.skill_name(name.title() if name.islower() else name) + "}"


def with_plain_levels(text: str) -> str:
    """`[hard-1]` and `Hard (♦♦♦)` become `hard^` and `hard`."""
    text = re.sub(rf"(?i)\[({_LEVEL})(?:-([0-9]))?\]", lambda found: f"{found[1]}{'^' * int(found[2] or 0)}", text)
    return re.sub(rf"(?i)\b({_LEVEL}) ?\((?:[^\w()]|d|\[[^\]]*\]){{0,20}}\)", r"\1", text.replace("\xad", ""))


def _with_plain_dice(text: str) -> str:
    counted, shown = rf"([0-9]|{'|'.join(NUMBERS)}|an?)", "boost|setback|advantage|triumph|despair"
    text = re.sub(rf"(?i)\b{counted} (?:automatic |additional )?\[({_SYMBOL})\](?: dic?e)?", _dice, text)
    text = re.sub(rf"(?i)\[(?:([0-9]) )?({_SYMBOL})\](?: dic?e)?", _dice, text)
    text = re.sub(
        rf"(?i)\b{counted} (?:automatic )?({shown}|(?:threat|success)(?= to| on))(?:s|es)?\b(?: dic?e)?", _dice, text
    )
    text = re.sub(r"(?i)\b()(boost|setback) dic?e\b", _dice, text)
    return re.sub(r"> ?(?:and )?<", "", text.replace("[ ][o][r][ ]", " or "))


def plain(sentence: str, whole: str) -> str:
    text = _with_plain_dice(with_plain_levels(re.sub(_CITATION, "", sentence.replace("’", "'"), flags=re.IGNORECASE)))
    text = re.sub(r"\b(Melee|Ranged) (attack|weapon)", lambda found: found[0].lower(), text)
    text = re.sub(rf"\b({_SKILL})\b(?:{_KIND})?", _skill, text)
    text = re.sub(
        rf"(?<![{{\w])((?!melee|ranged)(?:{_SKILL.lower()}))(?= check| or \w+ check| vs| versus)", _skill, text
    )
    text = re.sub(r"\{[^}]*\}|[^{]+", lambda found: found[0] if found[0][0] == "{" else found[0].lower(), text)
    owner = _SELF if re.search(_ANOTHER, whole, re.IGNORECASE) else f"{_SELF}|{_THE_SELF}"
    text = re.sub(rf"(?:{owner})(?:'s)?", "self", text).replace("manoeuvre", "maneuver").replace("defence", "defense")
    text = re.sub(rf"\b(?:{'|'.join(NUMBERS)})\b(?!-)", lambda found: str(NUMBERS[found[0]]), text)
    text = re.sub(r"\b(?:automatic(?:ally)?|uncancell?ed|immediately) |\(effectively [^)]*\)", "", text)
    return " ".join(text.replace("ised", "ized").replace("vs.", "vs").split()).strip(" .;!").replace(" ,", ",")


def sentences(text: str) -> list[tuple[str, str]]:
    """Each as it was written, and in the plain form. A semicolon parts them too."""
    written = re.split(
        r"(?<!\bvs\.)(?<!\be\.g\.)(?<=[.!?]) +(?=[A-Z\[])|; +(?![^()]*\))", " ".join(text[:3000].split())
    )
    return [(each, form) for each in written if (form := plain(each, text))]


def holds_a_rule(form: str) -> bool:
    return bool(_OF_A_RULE.search(form))
