"""The lines that give someone a feature or a condition of the GM's own, change how it runs, or switch it off."""

from msgspec.structs import asdict, replace

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.items import Defined, Item
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.genesys.features import own
from rules.genesys.features.names import read_feature, with_text
from rules.genesys.model import stats
from rules.genesys.model.effect_words import in_words
from rules.genesys.model.feature_rows import Use
from rules.genesys.model.features import how_it_runs
from rules.genesys.model.modifier import Effect
from rules.genesys.model.state import FEATURE_FIELDS, Draft, Feature, Words
from rules.genesys.turn import verbs as turn
from rules.genesys.turn.conditions import Inflict


class FeatureSet(Fact, frozen=True, tag="feature set"):
    who: Who
    feature: str
    how: str

    def words(self) -> str:
        return f"{self.who} has {self.feature}: {self.how}"


def _swap(draft: Draft, who: str, key: str, /, **values: object) -> None:
    for field in FEATURE_FIELDS:
        features: tuple[Feature, ...] = getattr(draft[who], field)
        if any(feature.key == key for feature in features):
            draft.change(who, **{field: tuple(replace(f, **values) if f.key == key else f for f in features)})


def options_of(feature: Feature) -> dict[str, str]:
    """Those that make it as it runs now; none for a row of the setting's table."""
    row = feature.own or feature.published or feature.reading
    if row and row.is_read and not row.written:
        return {"rule": feature.text} if row.how != "text" else {}
    return own.options_in(row.written) if row else {}


def _doubt_unknown_skills(draft: Draft, on: str) -> None:
    known = {*draft.state.setting.skills, *(skill for who in draft.combatants.values() for skill in who.skills)}
    for skill in own.skills_in(on):
        if skill not in known and not stats.standard_stat(skill):
            draft.warn(f'"{skill}" is no kind of check, and no skill that anyone here has.')


class SetFeature(Command, frozen=True, kw_only=True):
    who: str
    # As it is now, or as it would come from the library.
    feature: Feature
    kind: str = "talent"
    rank: int | None = None
    text: str | None = None
    # What stands in its brackets, such as the upgrades of a Force power.
    choices: tuple[str, ...] | None = None
    options: dict[str, str] = {}
    off: bool | None = None
    remove: bool = False
    # For everyone who has the feature, here and in later fights.
    for_all: bool = False

    def resolve(self, draft: Draft) -> None:
        who, feature = draft[self.who], self.feature
        if self.remove:
            kept = {field: tuple(f for f in getattr(who, field) if f.key != feature.key) for field in FEATURE_FIELDS}
            draft.change(self.who, **kept)
            draft.log(FeatureSet(self.who, feature.name, "no longer"))
            return
        if not any(each.key == feature.key for each in who.features):
            field = "talents" if self.kind == "talent" else "abilities"
            draft.change(self.who, **{field: (*getattr(who, field), feature)})
        if (self.rank, self.text, self.choices) != (None, None, None):
            feature = self._rewritten(feature)
            _swap(draft, self.who, self.feature.key, **asdict(feature))
        if self.off is not None:
            _swap(draft, self.who, feature.key, off=self.off)
        if self.options or self.for_all:
            self._define(draft, feature)
        now = next(each for each in draft[self.who].features if each.key == feature.key)
        how = "switched off" if now.off else how_it_runs(draft.state.setting, now)
        draft.log(FeatureSet(self.who, feature.name, how))

    def _rewritten(self, feature: Feature) -> Feature:
        feature = feature if self.choices is None else replace(feature, choices=self.choices)
        rank = feature.rank if self.rank is None else self.rank
        text = feature.text if self.text is None else self.text
        written = f"{feature.name} {rank}" if rank != 1 or self.rank else feature.name
        if feature.choices:
            written += f" ({', '.join(feature.choices)})"
        if self.text or read_feature(feature.written).text:
            written += f": {text}" if text else ""
        return with_text(
            replace(feature, rank=rank, bonuses=feature.bonuses[:rank], written=written.replace("|", "/")), text
        )

    def _define(self, draft: Draft, feature: Feature) -> None:
        """What the line leaves out stays as it was, and an empty option is taken away."""
        before = options_of(feature) if self.options or feature.own else {}
        if "row" in self.options or (self.options and before == {"as": "text"}):
            before = {}
        options = {key: text for key, text in (before | self.options).items() if text}
        if options and feature in draft[self.who].spells:
            options.setdefault("spell", "note")
        row = own.row_from(feature.name, options) if options else None
        _swap(draft, self.who, feature.key, own=row)
        if row and row.rest:
            draft.warn(f"Not understood, and left to you: {row.rest}")
        _doubt_unknown_skills(draft, self.options.get("on", ""))
        if not self.for_all:
            return
        for name in draft.combatants:
            _swap(draft, name, feature.key, own=row)
            for other in draft[name].features if self.text and name != self.who else ():
                if other.key == feature.key and not read_feature(other.written).text:
                    _swap(draft, name, other.key, **asdict(with_text(other, self.text or "")))
        kept = own.options_in(row.written) if row else {}
        draft.log(Defined(Item(kind=self.kind, name=feature.name, text=self.text or "", options=kept)))


PLAIN = turn.verb.by_word["condition"]


def _with_more(effect: Effect, does: str) -> Effect:
    from rules.genesys.features.prose import reader, text

    row = reader.read_plain(effect.name, f"for the rest of the encounter, {text.plain(does, does)}", Use())
    added = [outcome.effect for outcome in row.uses[0].outcomes if outcome.effect and outcome.on == "self"]
    if row.rest or len(row.uses) > 1 or not added or len(added) < len(row.uses[0].outcomes):
        examples = "+2 defense, +1 Brawn, adds [boost] to Charm checks, deals +2 damage, cannot be staggered"
        raise Refusal(f'"{does[:60]}" is not understood. Say it as in: {examples}. Its length is in turns.')
    for each in added:
        more = {field: getattr(effect, field) + getattr(each, field) for field in ("modifiers", "flags", "resists")}
        effect = replace(effect, **more)
    return replace(effect, text=in_words(replace(effect, text="")))


def read_condition(words: Words) -> Command:
    does, command = words.option("does"), PLAIN.read(words)
    assert isinstance(command, Inflict)
    return replace(command, effect=_with_more(command.effect, does)) if does else command
