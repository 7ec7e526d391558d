"""The kinds of outcome that only a feature has: those that share something out, or leave its owner a choice."""

from msgspec.structs import replace

from rules.genesys.combat import injuries
from rules.genesys.features.use import strain_of
from rules.genesys.features.waiting import offer
from rules.genesys.model import stats
from rules.genesys.model.outcome_rows import Outcome
from rules.genesys.model.state import Draft
from rules.genesys.turn import outcomes, rolls
from rules.genesys.turn.outcomes import Landing, kind


@kind("rallies", "each target heals 1 strain, and each advantage heals 1 more")
@kind("berates", "each target suffers 1 strain, and each advantage deals 1 more")
def _share_out(draft: Draft, landing: Landing) -> None:
    """The advantage goes where it counts most."""
    names, heals = landing.pending.targets, landing.outcome.does == "rallies"
    amounts = dict.fromkeys(names, 1)
    for _ in range(landing.pending.counts.get("advantage", 0) if names else 0):
        if heals:
            name = max(names, key=lambda name: strain_of(draft[name]) - amounts[name])
            if strain_of(draft[name]) <= amounts[name]:
                break
        else:
            room = {name: stats.room(draft[name], "strain") - amounts[name] for name in names}
            name = min(names, key=lambda name: (room[name] < 0, room[name]))
        amounts[name] += 1
        rolls.take_symbols(draft, landing.owner, "a")
    for name, amount in amounts.items():
        share = Outcome(does="heal strain" if heals else "strain", amount=str(amount))
        outcomes.apply(draft, replace(landing.pending, outcomes=(share,), targets=(name,)))


@kind("another critical", "their latest critical is rolled a second time, and they may take that one instead")
def _offer_another_critical(draft: Draft, landing: Landing) -> None:
    victim = draft[landing.on]
    for first in victim.injuries[-1:]:
        total = injuries.second_total(draft, victim.name, first, landing.pending.typed)
        second = draft.state.setting.injury(total, victim.traits.is_vehicle)
        instead = Outcome(does="changes the injury", thing=second.name)
        offer(draft, replace(landing.pending, outcomes=(instead,), targets=(victim.name,), typed=None))
