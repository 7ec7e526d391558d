"""Phrases that say when a feature is used, at what price, and with which check."""

from re import Match, findall

from msgspec.structs import replace

from rules.genesys.features.prose.sentence import NotUnderstood, Sentence, kinds_in, phrase
from rules.genesys.features.prose.text import LEVELS, number_in
from rules.genesys.model.modifier import Modifier
from rules.genesys.model.outcome_rows import Outcome

_TIMES = {"action": "action", "maneuver": "maneuver", "incidental": "turn"}


def skills_in(text: str) -> str:
    return "|".join(findall(r"\{([^}]+)\}", text))


@phrase(r"once (?:per|each|an?) (?:game |combat )?(round|turn|encounter|session)", "Once per session, heals 2 strain.")
def limit(sentence: Sentence, found: Match[str]) -> None:
    sentence.opens(limit=found[1].replace("turn", "round"))


@phrase(
    r"(?:as|take|perform|use|spend)s? (?:an?|1|the) (?:[\w'-]+ ){0,3}?(?<!move )(?<!free )(?<!second )(?<!additional )"
    r"(?<!assist )(?<!aim )(?<!concentrate )(out.of.turn )?(action|maneuver|incidental)(?! instead)(?: to| and)?",
    "As a maneuver, heals 2 strain.",
)
def time(sentence: Sentence, found: Match[str]) -> None:
    if sentence.context.on == "self" and not sentence.use.resisted and not sentence.parts:
        sentence.at = sentence.at or ("any time" if found[1] else _TIMES[found[2]])
    elif found[2] != "incidental":
        raise NotUnderstood


@phrase(
    r"(?:spend|flip)(?:s|ing)? (?:an?|1) (?:(?:dark|light) side )?(?:story|destiny) point(?: to)?",
    "May spend a Story Point to heal 2 wounds.",
)
def story_point(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    sentence.opens(story=True)


@phrase(
    r"(?:(?<=may )|(?<=can )|(?<=to )|(?<=, )|^)suffer(?:ing)? (up to )?(NUMBER) strain(?: to)?",
    "May suffer 2 strain to add [boost] to a combat check.",
)
def strain(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    sentence.opens(strain=1 if found[1] else number_in(found[2]), up_to=found[2] if found[1] else "")


@phrase(
    r"spend (?P<one>DICE)(?: or (?P<other>DICE))?(?: (?:from|on|in) (?P<hit>a successful )?CHECKS"
    r"(?P<theirs> targeting THEM| made by an? (?:pc|enemy|opponent))?)?(?: to)?",
    "May spend [2 advantage] or [triumph] from a Brawl check to knock the target prone.",
)
def symbols(sentence: Sentence, found: Match[str]) -> None:
    prices = tuple(each.strip("<>") for each in (found["one"], found["other"]) if each)
    is_good, is_bad = (set("".join(prices)) <= set(letters) for letters in ("at", "hd"))
    # Advantage is spent from their own roll, and threat from another's.
    if not (is_bad or (is_good and not found["theirs"])) or (is_good and sentence.context.on != "self"):
        raise NotUnderstood
    when = kinds_in(found) + (("succeeded",) if found["hit"] else ())
    when += ("aimed",) if found["theirs"] and "targeting" in found["theirs"] else ()
    sentence.opens(symbols=prices, when=sentence.use.when + when)


@phrase(
    r"(?P<must>must )?(?:mak(?:es?|ing)|rolls?|performs?|attempts?|pass|succeed (?:at|on)) (?:an?|1) "
    r"(?P<level>LEVEL)(?P<up>\^*) "
    r"(?P<skills>SKILL(?: or SKILL)?|fear)(?: skill)?(?: check)?(?:,? upgraded (?P<more>once|twice))?",
    "As an action, may make a Hard Charm or Coercion check.",
)
def check(sentence: Sentence, found: Match[str]) -> None:
    """Anyone else who must make it, resists."""
    context, upgrades = sentence.context, len(found["up"]) + (number_in(found["more"]) if found["more"] else 0)
    is_theirs = context.on != "self"
    if sentence.use.skill or sentence.parts or (is_theirs and not (found["must"] or sentence.is_a_choice)):
        raise NotUnderstood
    sentence.opens(skill=skills_in(found["skills"]) or "Discipline", difficulty=str(LEVELS.index(found["level"])))
    if upgrades:
        sentence.opens(modifiers=(Modifier(dice="^" + "p" * upgrades),))
    if found["skills"] == "fear":
        if not is_theirs:
            raise NotUnderstood
        sentence.opens(is_a_fear_check=True)
    if is_theirs:
        if context.on != "target":
            sentence.opens(
                on="anyone" if context.on == "side" else context.on, reach=context.reach, most=context.most or "all"
            )
        sentence.opens(resisted=True)
        sentence.context = replace(context, on="target", reach=5, most="")


@phrase(
    r"(?:mak(?:es?|ing)|rolls?|performs?|attempts?) an opposed (SKILL(?: or SKILL)?)(?: check)? (?:vs|versus|against) "
    r"(?:the target's )?(SKILL)(?: check)?",
    "May make an opposed Charm vs. Cool check.",
)
def opposed_check(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    sentence.opens(skill=skills_in(found[1]), opposed=skills_in(found[2]))


@phrase(
    r"hit an additional engaged SOMEONE that (?:is|would be) no more difficult to \w+ than the original target,"
    r" dealing base damage \+1 (?:damage )?per <s>",
    "May spend [advantage] from a Brawl check to hit an additional engaged opponent that is no more difficult "
    "to hit than the original target, dealing base damage +1 per [success].",
)
def _hits_another(sentence: Sentence, found: Match[str]) -> None:
    if not sentence.use.symbols:
        raise NotUnderstood
    sentence.at = "hit"
    sentence.opens(outcomes=(Outcome(does="hits another"),), on="enemies", reach=0)


@phrase(r"re-?roll (?:any 1|any|an?|1) (?:of THEIR )?CHECKS", "Once per session, may reroll one Cool check.")
def _again(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    sentence.at = "rolled"
    sentence.opens(outcomes=(Outcome(on="self", does="rolls again"),), when=kinds_in(found))


@phrase(
    r"if (?:the (?:SKILL )?check |it |they |he |she |self )?(?:is |are )?succe(?:ssful|eds?)|(?:up)?on (?:a )?success",
    "May make an Easy Cool check. If successful, heals 2 strain.",
)
def _success(sentence: Sentence, found: Match[str]) -> None:
    sentence.now_about(result="success")


@phrase(
    r"(?:if (?:the check |it |they |he |she |the target )?fail(?:s|ed)?|(?:up)?on (?:a )?failure|failure means"
    r"|(?<=check )or|(?<=incidental )or)"
    r"(?: with <([hd])>)?",
    "As an action, one target must make a Hard Cool check or suffer 2 strain.",
)
def _failure(sentence: Sentence, found: Match[str]) -> None:
    sentence.now_about(result="failure", shows={"h": "threat", "d": "despair"}.get(found[1] or "", ""))
    if (
        sentence.use if sentence.use.skill else (*sentence.row.uses, sentence.use)[-2 if sentence.row.uses else -1]
    ).resisted:
        sentence.now_about(on="target")


def _trigger(sentence: Sentence, at: str, when: tuple[str, ...] = ()) -> None:
    if sentence.parts:
        raise NotUnderstood
    sentence.at = at
    sentence.opens(when=sentence.use.when + when)


@phrase(
    r"WHEN (?:(?:self|it|they) (?:successfully )?hits?(?: an? SOMEONE)?(?: with)?"
    r"|(?:self makes|making) a successful)(?: CHECKS)?",
    "When this character hits with a melee attack, the target suffers 1 strain.",
)
def _hits(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "hits", kinds_in(found))


@phrase(
    r"WHEN (?:self (?:inflicts|deals) (?:wounds|damage)|self (?:damages|wounds) an? SOMEONE)"
    r"(?: (?:with|using) (?:CHECKS|THEIR (?:\w+ )??(?P<weapon>\w+)(?P<magic> or a magic attack)?(?=,)))?",
    "When this creature inflicts wounds with its fangs, it heals 1 wound.",
)
def _wounds(sentence: Sentence, found: Match[str]) -> None:
    named = f"named {found['weapon'].removesuffix('s')}{'|magic' if found['magic'] else ''}" if found["weapon"] else ""
    _trigger(sentence, "wounds", (named,) if named else kinds_in(found))


@phrase(
    r"(?:an? |any )?(?:SOMEONE|enemies|characters|anyone) (?:who (?:is|are) )?wounded by (?:an? )?self"
    r"(?: (?:(?!must)\w+ )?(?P<weapon>(?!must|suffer)\w+))?(?= must| suffer)",
    "Enemies who are wounded by this creature suffer 1 strain.",
)
def _whoever_is_wounded(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "wounds", (f"named {found['weapon'].removesuffix('s')}",) if found["weapon"] else ())
    sentence.now_about(on="target")


@phrase(
    r"WHEN (?:(?:an?|any) SOMEONE (?:successfully )?hits THEM with|(?:self is |it is )?(?:hit|struck) (?:by|with)) "
    r"CHECKS",
    "Whenever a character hits this creature with a melee attack, the attacker suffers 2 wounds.",
)
def _is_hit(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "is hit", kinds_in(found))


@phrase(
    r"(?:(?P<all>characters|enemies|anyone) targeting self with|when targeting self with"
    r"|when (?:self is )?targeted by) CHECKS",
    "Characters targeting this character with a social skill check suffer 2 strain.",
)
def _is_targeted(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "is targeted", kinds_in(found))
    if found["all"]:
        sentence.now_about(on="target")


@phrase(
    r"at the (start|beginning|end) of (?:each of )?THEIR turns?",
    "At the end of its turn, all enemies within short range suffer 1 strain.",
)
def _each_turn(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    _trigger(sentence, "turn ends" if found[1] == "end" else "turn starts")


@phrase(
    r"WHEN (?:self|it) (?:is (?:defeated|killed|incapacitated|destroyed)|dies)",
    "When this creature is defeated, all characters within short range suffer 5 damage.",
)
def _falls(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "falls")


@phrase(
    r"WHEN an? SOMEONE (?:first )?(?:engages|becomes engaged with) THEM",
    "When an enemy engages this creature, that enemy suffers 1 wound.",
)
def _is_engaged(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "is engaged")
    sentence.now_about(on="target")


@phrase(
    r"WHEN self inflicts a critical injury(?: with CHECKS)?",
    "When this character inflicts a Critical Injury, the target is knocked prone.",
)
def _inflicts_a_critical(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "inflicts a critical", kinds_in(found))


@phrase(r"after (?:making|performing) CHECKS", "After making a combat check, may spend [triumph] to heal 2 strain.")
def _after_a_check(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "rolled", kinds_in(found))


@phrase(
    r"(?:up)?on first (?:sight|seeing (?:THEM|(?:an?|the) [\w -]+(?=,)))|when first (?:seen|encountered)"
    r"|at the (?:start|beginning) of (?:an|the) encounter",
    "Upon first sight, a character must make a Hard fear check.",
)
def _at_first_sight(sentence: Sentence, found: Match[str]) -> None:
    _trigger(sentence, "any time")
