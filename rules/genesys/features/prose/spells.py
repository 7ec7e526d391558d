"""Reading a spell of a stat block: its check, its reach, the standard spell that it works as, and what else it does."""

import re

from rules.genesys.features.prose import reader
from rules.genesys.features.prose.text import LEVELS, holds_a_rule, sentences, with_plain_levels
from rules.genesys.model import stats
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.setting import STANDARD
from rules.genesys.model.state import BANDS

_QUALITY = rf"(?:{'|'.join(map(re.escape, STANDARD.qualities)).lower()})(?: [0-9]{{1,2}})?"
_ATTACK = (
    r"(?:(?:this|the) (?:magic )?attack |the target |it )?"
    r"(?:inflicts?|suffers?|deals?) ([0-9]{1,2}) damage,? ?(?:\+|plus) ?1"
)
# The words by which each is known, and what else they may say that the standard spell does.
_WORKINGS = {
    "heal": (r"(?:the target )?heals? 1 wound per <s>", r",? and 1 strain per <a>"),
    "curse": (
        r"(?:the target )?(?:decr?eases?|reduces?) the ability of",
        r" (?:any|all) (?:skill )?checks they make by 1",
    ),
    "augment": (r"(?:the target )?increases? the ability of", r" (?:any|all) (?:skill )?checks they make by 1"),
    "barrier": (r"reduces? the damage of all hits\b.* by 1", r", plus 1 for every <ss>"),
    "dispel": (r"(?:the )?spell effects on the target end", ""),
}
_KEPT_UP = r"(?:sustain|maintain)[^.]*concentrat"
_AS_A_SPELL_LASTS = r"until the end of (?:self|the [\w ]+'s) next turn"
_SUCCESS = r"^.*?\bif (?:the [a-z ]*check (?:is )?|it is )?succe(?:ssful|eds),? "


def _attack_of(text: str) -> dict[str, str]:
    damage = re.search(_ATTACK, text)
    if damage is None:
        return {}
    rest = text[damage.end() :].partition(". ")[0]
    crit = re.search(r"critical(?: rating)?(?: of)? ([0-9])", rest)
    rated = re.findall(rf"\b{_QUALITY}\b(?! damage)", rest)
    return {"spell": "attack", "damage": damage[1], "critical": crit[1] if crit else "", "qualities": ", ".join(rated)}


def options_of(text: str) -> dict[str, str]:
    """Those of a `feature` line. A setting may have a magic skill of its own, so any name before "check" is one."""
    text = with_plain_levels(text[:3000])
    check = re.search(rf"(?i:\b({'|'.join(LEVELS)}))\^* ([A-Za-z]+(?: \([A-Za-z ]+\))?) check", text)
    if check is None or not (check[2][0].isupper() or stats.standard_stat(stats.skill_name(check[2]))):
        return {}
    bands = re.findall(rf"(?i)\b({'|'.join(BANDS)})(?= range)", text[: check.end()])
    form = ". ".join(each for _, each in sentences(text))
    options = {
        "check": f"{check[1].title()} {stats.skill_name(check[2])}",
        "spell": next((name for name, (pattern, _) in _WORKINGS.items() if re.search(pattern, form)), "note"),
        "reach": bands[-1].lower() if bands else "",
        "lasts": "yes" if re.search(_KEPT_UP, form) else "",
    }
    return {key: value for key, value in (options | _attack_of(form)).items() if value}


def _beyond(working: str, form: str) -> str:
    """What a sentence says of a success, less what the standard spell does."""
    form = re.sub(_SUCCESS, "", form)
    if working == "attack":
        qualities = (
            rf"(?:the )?{_QUALITY}(?:,? (?:and )?{_QUALITY})*(?: (?:item )?qualit(?:y|ies))?"
            r"|(?:a )?critical rating (?:of )?[0-9]"
        )
        form = re.sub(rf"{_ATTACK}(?: damage)? per <s>(?:,? (?:and )?(?:with )?(?:{qualities}))*", "", form)
    elif working in _WORKINGS:
        form = re.sub(_AS_A_SPELL_LASTS, "", re.sub("{}(?:{})?".format(*_WORKINGS[working]), "", form))
    return re.sub(r"^(?:[ ,]|and\b)+", "", form).strip(" ,")


def what_else(name: str, text: str, options: dict[str, str]) -> tuple[tuple[Outcome, ...], str]:
    """The outcomes that it has beside the standard spell's, and what of its text is not understood."""
    outcomes, rest = list[Outcome](), []
    for written, form in sentences(text):
        is_of_a_success = re.match(_SUCCESS, form) or re.match(_ATTACK, form)
        if (
            re.search(_KEPT_UP, form)
            or not holds_a_rule(form)
            or (" check" in form and "make" in form and not is_of_a_success)
        ):
            continue
        if more := _beyond(options["spell"], form) if is_of_a_success else form:
            lasts = "lasts" in options or not is_of_a_success
            row = reader.read_plain(name, f"if successful, {more}", Use(at="action", skill="Arcana", on="anyone"))
            if lasts or row.rest or len(row.uses) > 1:
                rest.append(written)
            else:
                outcomes += row.uses[0].outcomes
    if options["spell"] == "note" and not (outcomes or rest):
        return (), text
    return tuple(outcomes), " ".join(rest)
