"""Phrases for harm, healing, conditions and moves: what, how much, and for how long."""

from re import Match, findall

from msgspec.structs import replace

from rules.core.names import key_of
from rules.genesys.dice.faces import SYMBOLS
from rules.genesys.features.prose.sentence import NotUnderstood, Sentence, phrase
from rules.genesys.features.prose.text import LEVELS, number_in
from rules.genesys.features.prose.timings import skills_in

_CONDITIONS = {"immobilize": "immobilized", "stagger": "staggered", "disorient": "disoriented"}
_THE_TARGET = r"(?:(?:the|that|THEIR) )?(?:SOMEONE|them)"


def _for_each(times: int, symbols: str) -> str:
    """Such as "2 x success", or for two symbols "half advantage"."""
    if len(set(symbols)) > 1 or len(symbols) > 2 or symbols[0] not in SYMBOLS or (times > 1 and len(symbols) > 1):
        raise NotUnderstood
    count = SYMBOLS[symbols[0]]
    return f"half {count}" if len(symbols) == 2 else count if times == 1 else f"{times} x {count}"


def _harm(sentence: Sentence, **fields: object) -> None:
    """Where there is a target, "they" may be that or the owner."""
    has_a_target = (
        sentence.use.on != "self" or any(use.on != "self" for use in sentence.row.uses) or sentence.use.opposed
    )
    if sentence.is_they and sentence.context.on == "self" and (has_a_target or sentence.at.startswith("is ")):
        raise NotUnderstood
    sentence.add(**fields)


def _does(track: str) -> str:
    return "stun damage" if track.endswith("threshold") else {"wound": "wounds"}.get(track, track)


@phrase(
    r"(?:suffer|take)s? (NUMBER)(?: additional)? "
    r"(wounds?|strain|stun damage|damage to THEIR strain threshold|damage)(?: and (NUMBER) (wounds?|strain))?",
    "As an action, choose one enemy. The target suffers 2 wounds and 1 strain.",
)
def _suffers(sentence: Sentence, found: Match[str]) -> None:
    _harm(sentence, does=_does(found[2]), amount=str(number_in(found[1])))
    if found[3]:
        _harm(sentence, does=_does(found[4]), amount=str(number_in(found[3])))


@phrase(
    rf"(?:inflict|deal)s? (NUMBER) (wounds?|strain|damage)(?: (?:on|to) {_THE_TARGET})?",
    "After making a combat check, may spend [triumph] to inflict 4 strain.",
)
def _inflicts(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    sentence.add(on="target", does=_does(found[2]), amount=str(number_in(found[1])))


@phrase(
    r"(?:heal|recover|regain)(?:s|ing)? (?:(?P<amount>NUMBER|all) |an equal number of (?P<equal>))?"
    r"(?P<track>wounds?|strain)"
    r"(?P<dealt> equal to the (?:number of )?wounds (?:inflicted|dealt))?",
    "When this creature inflicts wounds, it heals an equal number of wounds.",
)
def _heals(sentence: Sentence, found: Match[str]) -> None:
    is_as_dealt = found["dealt"] or found["equal"] is not None
    if is_as_dealt and sentence.at != "wounds":
        raise NotUnderstood
    amount = "dealt" if is_as_dealt else "999" if found["amount"] == "all" else (found["amount"] or "0").lstrip("+")
    sentence.add(does=f"heal {_does(found['track'])}", amount=amount)


@phrase(
    r"(?:suffer|inflict)s? (wounds|strain|damage)(?P<on> on the attacker)?(?= equal)",
    "May make an opposed Charm vs Cool check. If successful, the target suffers strain equal to this character's "
    "Presence.",
)
def _as_much_as(sentence: Sentence, found: Match[str]) -> None:
    _harm(sentence, does=found[1], amount="0", **({"on": "target"} if found[0].startswith("inflict") else {}))


@phrase(
    r"equal to (?P<whose>THEIR) (?:(?P<stat>STAT)(?: rating)?|ranks in (?:(?P<skill>SKILL)|(?P<feature>[a-z' ]+)))",
    "As a maneuver, heals strain equal to its Willpower.",
)
def _equal_to(sentence: Sentence, found: Match[str]) -> None:
    """A measure is always the owner's."""
    if not sentence.parts or sentence.parts[-1].amount != "0":
        raise NotUnderstood
    if sentence.context.on != "self" and found["whose"] not in ("self", "your"):
        raise NotUnderstood
    if found["feature"] and key_of(found["feature"]) != key_of(sentence.row.name):
        raise NotUnderstood
    sentence.change_last(amount=found["stat"] or (f"skill {skills_in(found['skill'])}" if found["skill"] else "rank"))


@phrase(
    r"(?:per|for (?:each|every)) <([a-z]+)>(?: generated)?(?: (?:on|from|by) the check)?",
    "May make an Easy Cool check. If successful, heals 1 strain per [success].",
)
def _per_symbol(sentence: Sentence, found: Match[str]) -> None:
    last = sentence.parts[-1] if sentence.parts else None
    if last and last.rounds.isdecimal():
        sentence.change_last(rounds=_for_each(int(last.rounds), found[1]))
    elif last and last.amount.isdecimal() and last.does != "effect":
        sentence.change_last(amount=_for_each(int(last.amount), found[1]))
    else:
        raise NotUnderstood


@phrase(
    r"\(?(?:plus |\+)([0-9])(?: additional)?(?: (wounds?|strain|damage|rounds?|turns?))? (?:per|for (?:each|every)) "
    r"(?:additional )?<([a-z]+)>(?: generated)?\)?",
    "May make a Hard Cool check against one enemy. If successful, the target suffers 5 damage, plus 1 damage "
    "per [success].",
)
def _plus_per_symbol(sentence: Sentence, found: Match[str]) -> None:
    more, last = _for_each(int(found[1]), found[3]), sentence.parts[-1] if sentence.parts else None
    if last is None or "additional <" in found[0]:
        raise NotUnderstood
    if (found[2] or "").startswith(("round", "turn")) and last.rounds:
        sentence.change_last(rounds=f"{last.rounds} + {more}")
    elif last.does.endswith(_does(found[2] or last.does)) and last.amount:
        sentence.change_last(amount=f"{last.amount} + {more}")
    elif found[2] in ("wound", "wounds", "strain") and last.does in ("wounds", "strain"):
        sentence.parts.append(replace(last, does=_does(found[2]), amount=more))
    else:
        raise NotUnderstood


@phrase(
    r"(?:is|are|becomes?|be|falls?) (CONDITION(?:,? (?:and )?CONDITION)*)",
    "When this creature hits, the target is knocked prone and disoriented for 2 rounds.",
)
def _is_afflicted(sentence: Sentence, found: Match[str]) -> None:
    for condition in findall("prone|staggered|immobilized|disoriented", found[1]):
        _harm(sentence, does="condition", condition=condition)


@phrase(
    rf"(?:to )?(?:(immobilize|stagger|disorient)s? {_THE_TARGET}|knocks? {_THE_TARGET} prone)",
    "May make an opposed Cool vs Cool check against one enemy to stagger the target for 1 round.",
)
def _afflicts(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    result = "success" if sentence.use.skill else sentence.context.result
    sentence.add(on="target", result=result, does="condition", condition=_CONDITIONS.get(found[1] or "", "prone"))


@phrase(
    rf"(?:(?P<owner>(?:move|push|pull|drag)s? {_THE_TARGET})|is (?:moved|pushed|pulled|knocked back|thrown)) "
    r"(?:up to )?(?P<bands>NUMBER) range bands? (?P<way>away(?: from THEM)?|back|closer(?: to THEM)?|towards? THEM)",
    "When this creature hits, the target is pushed one range band away from it.",
)
def _is_moved(sentence: Sentence, found: Match[str]) -> None:
    does = "move away" if found["way"].startswith(("away", "back")) else "move closer"
    sentence.add(does=does, amount=str(number_in(found["bands"])), **({"on": "target"} if found["owner"] else {}))


@phrase(
    r"(?:disengage|move from engaged to short range)(?: (?:of|from) (?:the target|all (?:enemies|opponents)))?",
    "After making a Brawl check, may disengage as an incidental.",
)
def _disengages(sentence: Sentence, found: Match[str]) -> None:
    sentence.require_their_own()
    sentence.add(does="disengage")


@phrase(
    r"(?:(?P<owner>inflicts?)|suffers?) an? critical (?:injury|hit)",
    "After making a successful combat check, may spend [triumph] to inflict a Critical Injury.",
)
def _critical(sentence: Sentence, found: Match[str]) -> None:
    _harm(sentence, does="critical", **({"on": "target"} if found["owner"] else {}))


def _lasts(sentence: Sentence, **fields: object) -> None:
    """For all that is before it and can last, or else for all that follows."""
    lasting = [at for at, part in enumerate(sentence.parts) if part.does in ("condition", "effect")]
    lasting = [at for at in lasting if not (sentence.parts[at].rounds or sentence.parts[at].until)]
    if sentence.parts and not lasting:
        raise NotUnderstood
    for at in lasting:
        if sentence.parts[at].condition != "prone":
            sentence.parts[at] = replace(sentence.parts[at], **fields)
    if not sentence.parts:
        sentence.now_about(**fields)


@phrase(r"for (?:the next )?(NUMBER|an?) (?:rounds?|turns?)", "As a maneuver, gains +1 soak for three rounds.")
def _for_rounds(sentence: Sentence, found: Match[str]) -> None:
    _lasts(sentence, rounds=str(number_in(found[1])))


@phrase(
    r"(?:until the end of|for the (?:rest|remainder|duration) of) (?:the|this) (?:current )?(encounter|turn)",
    "As a maneuver, gains +1 soak for the rest of the encounter.",
)
def _to_the_end(sentence: Sentence, found: Match[str]) -> None:
    _lasts(sentence, until="encounter ends" if found[1] == "encounter" else "this turn ends")


@phrase(
    r"until the (?P<edge>start|beginning|end) of (?P<whose>THEIR|the [\w ]{1,24}?'s) (?:next|following) turn",
    "As a maneuver, gains +1 defense until the start of its next turn.",
)
def _until_a_turn(sentence: Sentence, found: Match[str]) -> None:
    whose, bearer = found["whose"], (sentence.parts[-1] if sentence.parts else sentence.context).on
    is_the_bearers = whose in ("their", "its", "his", "her", "the target's") and bearer != "self"
    if is_the_bearers and found["edge"] != "end":
        raise NotUnderstood
    edge = "ends" if found["edge"] == "end" else "starts"
    _lasts(sentence, until="their next turn ends" if is_the_bearers else f"owner's next turn {edge}")


@phrase(
    r"until (?:they|it|the target) (?:pass|passes|makes? a successful|succeeds? (?:at|on))(?: an?)? (LEVEL) (SKILL) "
    r"check",
    "When this creature hits, the target is immobilized until they pass a Hard Athletics check.",
)
def _until_a_check(sentence: Sentence, found: Match[str]) -> None:
    _lasts(sentence, escape=(skills_in(found[2]), LEVELS.index(found[1])))
