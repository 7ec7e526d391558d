"""What combat brings to the game."""

from rules.core.game import Page, Subject
from rules.genesys.combat import attack, options, outcome_kinds, recovery, resistance, verbs
from rules.genesys.combat.spend_menu import SpendOffer
from rules.genesys.model.rows import InjuryRow, Quality
from rules.genesys.model.setting import Setting
from rules.genesys.model.state import BANDS, Draft, State


def _leaves(draft: Draft, who: str) -> None:
    draft.set(saves=tuple(save for save in draft.state.saves if who not in (save.who, save.source)))
    draft.set(
        guided=tuple(shot for shot in draft.state.guided if who not in (shot.who, shot.target, shot.weapon.mount))
    )


def _rolled_again(draft: Draft, who: str) -> None:
    attack.strike_again(draft, who)
    recovery.treat_again(draft, who)


def _fight_ends(draft: Draft, _: str) -> None:
    draft.set(guided=())


_MODIFIERS = (
    ("two weapons", "The lower rank and characteristic, the higher difficulty, and one harder."),
    ("ally engaged with target", "A shot is upgraded once, and a hit with a despair strikes the ally."),
    ("silhouette", "A target two or more larger is one easier; two or more smaller, one harder."),
    ("item damage", "Minor: a setback. Moderate: one harder. Major: unusable."),
    ("gunnery", "Not possible while engaged with an enemy."),
)


def _quality(quality: Quality) -> str:
    cost = quality.cost or quality.miss_cost
    return f"Active, {cost} advantage. {quality.text}" if cost else quality.text


def _difficulties(state: State) -> tuple[tuple[str, str], ...]:
    house, sheet = state.house, state.setting.sheet
    close = "+2, or +1 with a one-handed or light weapon" if house.eases_light_weapons else "+2"
    return (
        ("melee", str(sheet.melee_difficulty)),
        *((band, str(sheet.range_difficulty[band])) for band in BANDS[1:]),
        ("shooting while engaged", close),
        ("defense", f"That many setback, {house.defense_cap} at most."),
    )


def spends(setting: Setting, bad: bool, scene: str = "") -> tuple[tuple[str, str], ...]:
    offered = [SpendOffer(word, row) for word, row in setting.spends.items() if (row.bad, row.scene) == (bad, scene)]
    return tuple((offer.word, f"{offer.price_in_words().capitalize()}. {offer.row.text}") for offer in offered)


def critical(row: InjuryRow) -> tuple[str, str]:
    span = f"{row.low}+" if row.high is None else f"{row.low}-{row.high}"
    return f"{span} {row.name}", f"Severity {row.severity or '-'}: {row.text}."


def pages(state: State) -> list[Page]:
    setting = state.setting
    qualities = tuple((f"{name} N" if row.rated else name, _quality(row)) for name, row in setting.qualities.items())
    return [
        Page("Attack difficulty", _difficulties(state) + _MODIFIERS),
        Page("Advantage and triumph", spends(setting, bad=False)),
        Page("Threat and despair", spends(setting, bad=True)),
        Page("Critical injuries", tuple(map(critical, setting.criticals))),
        Page("Weapon qualities", qualities),
    ]


SUBJECT = Subject(
    verbs=verbs.verb,
    declares=(outcome_kinds,),
    offers=options.offers,
    on={
        "leaves": _leaves,
        "round ends": attack.strike_guided,
        "rolled again": _rolled_again,
        "turn ends": resistance.roll_what_is_owed,
        "fight ends": _fight_ends,
    },
    pages=pages,
)
