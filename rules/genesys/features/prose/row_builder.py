"""Giving a sentence that has been read its place in the row: a use, more of the last use, or what always holds."""

from msgspec.structs import replace

from rules.genesys.features.prose.sentence import NotUnderstood, Sentence
from rules.genesys.model.feature_rows import TRIGGERS, FeatureRow, Use
from rules.genesys.model.modifier import Effect, Modifier
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.state import BANDS

# What a trigger is, when it has a price or is a choice.
_CHOSEN = {"hits": "hit", "wounds": "hit", "inflicts a critical": "critical", "is hit": "struck", "falls": "falling"}


def _lasts(part: Outcome) -> bool:
    return bool(part.rounds or part.until or part.escape)


def _is_for_the_moment(part: Outcome) -> bool:
    """A modifier that says nothing of how long it lasts."""
    return part.does == "effect" and not _lasts(part)


def _modifiers(parts: list[Outcome]) -> tuple[Modifier, ...]:
    return tuple(each for part in parts if part.effect for each in part.effect.modifiers)


def _aura(part: Outcome) -> list[Modifier]:
    near = ("|".join(f"range {band}" for band in BANDS[: part.reach + 1]),) if part.reach < len(BANDS) - 1 else ()
    found = []
    for each in _modifiers([part]):
        if (
            each.against
            or each.at not in ("pool", "damage")
            or any("target" in when or "range" in when for when in each.when)
        ):
            raise NotUnderstood
        found += [each] if part.on == "side" else []
        found += [replace(each, when=each.when + near, for_allies=True)] if part.on != "enemies" else []
        found += [replace(each, when=each.when + near, for_enemies=True)] if part.on in ("enemies", "anyone") else []
    return found


def _switched_on(modifiers: tuple[Modifier, ...], use: Use) -> Use:
    """On the strip of a check that it fits, or after a hit on them."""
    if len({(each.against, each.when) for each in modifiers}) > 1 or any(each.at == "sheet" for each in modifiers):
        raise NotUnderstood
    first = modifiers[0]
    at = "struck" if first.against and first.at == "damage" else "against" if first.against else "check"
    when = first.when or (("attack",) if first.at != "pool" and not first.against else ())
    bare = tuple(replace(each, when=(), unless=(), against=False) for each in modifiers)
    return replace(use, at=at, on="self", when=use.when + when, unless=first.unless, modifiers=bare)


def _always(sentence: Sentence) -> FeatureRow:
    row = sentence.row
    for part in sentence.parts:
        effect = part.effect or Effect()
        if not _is_for_the_moment(part) or part.on == "target" or (part.on != "self" and not effect.modifiers):
            raise NotUnderstood
        if any(each.at == "sheet" for each in effect.modifiers):
            # With no circumstance, a stat block has it in its numbers already.
            if part.on != "self" or sentence.is_unseen or sentence.is_a_choice or any(m.when for m in effect.modifiers):
                raise NotUnderstood
            row = replace(row, counted=True)
        elif sentence.is_unseen and (part.on != "self" or not effect.modifiers):
            raise NotUnderstood
        elif part.on != "self":
            row = replace(row, modifiers=(*row.modifiers, *_aura(part)))
        elif effect.modifiers and sentence.is_unseen:
            row = _with_use(row, _switched_on(effect.modifiers, Use()))
        else:
            added = {field: getattr(row, field) + getattr(effect, field) for field in ("modifiers", "flags", "resists")}
            row = replace(row, **added)
    return row


def _with_use(row: FeatureRow, use: Use) -> FeatureRow:
    """Each past the first is told apart by what it does."""
    if row.uses:
        first = use.outcomes[0] if use.outcomes else None
        name = (first.condition or first.does) if first else "frightens" if use.is_a_fear_check else "dice"
        use = replace(use, way=name if all(each.way != name for each in row.uses) else f"{name} {len(row.uses) + 1}")
    return replace(row, uses=(*row.uses, use))


def _timing(sentence: Sentence, use: Use) -> str:
    at, is_priced = sentence.at, bool(use.strain or use.story or use.symbols)
    if use.symbols and set(use.symbols[0]) <= set("hd"):
        return "their roll"
    if at in TRIGGERS and (
        is_priced or (sentence.is_a_choice and not use.resisted) or (use.skill and not use.resisted)
    ):
        if at not in _CHOSEN or use.skill:
            raise NotUnderstood
        return _CHOSEN[at]
    if use.symbols:
        return "hit" if at == "hit" else "rolled"
    return at or ("action" if use.skill and not use.resisted else "any time")


def _on_whom(use: Use) -> Use:
    """One that needs a target and names none may be used on anyone."""
    needs_one = use.opposed or use.resisted or any(part.on == "target" for part in use.outcomes)
    is_aimed = use.at in ("action", "maneuver", "turn", "any time")
    if needs_one and is_aimed and use.on == "self":
        return replace(use, on="anyone")
    if use.at in ("turn starts", "turn ends", "falls") and needs_one and use.on == "self":
        raise NotUnderstood
    return use if is_aimed or use.resisted or use.does("hits another") else replace(use, on="self")


def _with_parts(use: Use, parts: list[Outcome], is_unseen: bool) -> Use:
    momentary = [part for part in parts if _is_for_the_moment(part)]
    if any(part.result for part in parts) and not use.skill and "its check" not in use.when:
        raise NotUnderstood
    if any(part.amount == "0" for part in parts) or (is_unseen and use.at in TRIGGERS):
        raise NotUnderstood
    if not momentary:
        return _on_whom(replace(use, outcomes=(*use.outcomes, *parts)))
    modifiers = _modifiers(momentary)
    if len(momentary) < len(parts) or use.skill or not all(part.effect and part.effect.modifiers for part in momentary):
        raise NotUnderstood
    if any(part.on != "self" for part in momentary):
        raise NotUnderstood
    if use.at in ("hit", "struck") and all(each.at == "damage" for each in modifiers):
        return replace(use, modifiers=tuple(replace(each, against=False) for each in modifiers))
    if use.at == "is targeted":
        return _switched_on(tuple(replace(each, against=True) for each in modifiers), use)
    if use.at not in ("any time", "turn"):
        raise NotUnderstood
    return _switched_on(modifiers, use)


def _new_use(sentence: Sentence) -> FeatureRow:
    row, use = sentence.row, sentence.use
    last = row.uses[-1] if row.uses else None
    if last and use.skill and not (last.skill or last.outcomes or last.modifiers or last.symbols or sentence.at):
        # An earlier sentence has said when it is used, and this one names its check.
        kept = {field: getattr(last, field) for field in ("strain", "up_to", "story", "limit") if getattr(last, field)}
        whom = {"on": last.on, "reach": last.reach, "only": last.only} if use.on == "self" else {}
        sentence.at, use, row = last.at, replace(use, **kept, **whom), replace(row, uses=row.uses[:-1])
    elif use.symbols and (checked := next((each for each in row.uses if each.skill and not each.resisted), None)):
        needs_success = any(part.result == "success" for part in checked.outcomes) or sentence.context.result
        use = replace(use, when=("its check", "succeeded") if needs_success else ("its check",))
    elif use.skill and any(each.skill for each in row.uses):
        raise NotUnderstood
    use = replace(use, at=_timing(sentence, use))
    if use.at in TRIGGERS or use.at in ("rolled", "their roll", "hit"):
        use = replace(use, when=tuple(dict.fromkeys(use.when + sentence.scope.when)))
    use = _with_parts(use, sentence.parts, sentence.is_unseen)
    if use.at == "against" and not (use.strain or use.story or use.limit or sentence.is_a_choice or sentence.is_unseen):
        return replace(
            row, modifiers=(*row.modifiers, *(replace(m, against=True, when=use.when) for m in use.modifiers))
        )
    if use.at in TRIGGERS and not (use.outcomes or use.resisted):
        raise NotUnderstood
    return _with_use(row, use)


def placed(sentence: Sentence) -> FeatureRow:
    row, parts = sentence.row, sentence.parts
    if sentence.at or sentence.use != Use():
        return _new_use(sentence)
    follows = any(part.result or part.on == "target" or not _is_for_the_moment(part) for part in parts)
    if not follows:
        return _always(sentence)
    if not row.uses or sentence.is_unseen:
        raise NotUnderstood
    at = max((at for at, use in enumerate(row.uses) if use.skill), default=len(row.uses) - 1)
    use = row.uses[at]
    if use.skill and not use.resisted and any(not part.result for part in parts):
        # It is not plain whether this takes a success.
        raise NotUnderstood
    return replace(row, uses=(*row.uses[:at], _with_parts(use, parts, False), *row.uses[at + 1 :]))
