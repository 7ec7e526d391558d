"""The GM's own page of an encounter, its reminders, and the round in which reinforcements are due."""

from msgspec.structs import replace

from rules.core.draft import Command, Draft
from rules.core.facts import Fact
from rules.core.names import listed
from rules.core.refusal import Refusal
from rules.core.roster import hide
from rules.core.state import Fight, Reminder, Who

PARTS = {"aloud": "Read aloud", "objectives": "Objectives", "treasure": "Treasure"}


class PageWritten(Fact, frozen=True, tag="page written"):
    SAYS = "Your page is changed"


class ReminderSet(Fact, frozen=True, tag="reminder set"):
    round: int
    text: str = ""

    def words(self) -> str:
        return f"For round {self.round}: {self.text or 'no reminder'}"


class Reminded(Fact, frozen=True, tag="reminded"):
    SAYS = "Reminder: {text}"
    TONE = "note"
    text: str


class Expected(Fact, frozen=True, tag="expected"):
    who: tuple[Who, ...]
    round: int

    def words(self) -> str:
        return f"Due in round {self.round}: {listed(self.who, 'and')}"


class RecapWritten(Fact, frozen=True, tag="recap written"):
    SAYS = "The recap's own paragraph is changed"


class WritePage(Command, frozen=True):
    parts: dict[str, str]

    def resolve(self, draft: Draft) -> None:
        if not self.parts:
            raise Refusal(f"Say what to write: {listed(f'{part}=' for part in PARTS)}.")
        draft.set(briefing=replace(draft.state.briefing, **self.parts))
        draft.log(PageWritten())


class Remind(Command, frozen=True):
    """With no text, it takes that round's reminders off."""

    round: int
    text: str

    def resolve(self, draft: Draft) -> None:
        briefing = draft.state.briefing
        if self.text and self.round < draft.state.round:
            raise Refusal(f"Round {self.round} is over. This is round {draft.state.round}.")
        kept = [each for each in briefing.reminders if self.text or each.round != self.round]
        added = [Reminder(self.round, self.text)] if self.text else []
        draft.set(briefing=replace(briefing, reminders=tuple(sorted(kept + added, key=lambda each: each.round))))
        draft.log(ReminderSet(self.round, self.text))


class Expect(Command, frozen=True):
    """They wait out of the fight, and are offered from that round on."""

    LINE = "hide {who} round={round}"
    who: tuple[str, ...]
    round: int

    def resolve(self, draft: Draft) -> None:
        for name in self.who:
            hide(draft, name, waiting=True, due=self.round)
        draft.log(Expected(self.who, self.round))


class WriteRecap(Command, frozen=True):
    text: str

    def resolve(self, draft: Draft) -> None:
        draft.set(recap=self.text)
        draft.log(RecapWritten())


def reminders_now(state: Fight) -> list[str]:
    return [each.text for each in state.briefing.reminders if each.round == state.round and state.running]


def reinforcements_due(state: Fight) -> list[str]:
    return [
        who.name for who in state.combatants.values() if who.waiting and state.running and 0 < who.due <= state.round
    ]


def remind(draft: Draft, _: str) -> None:
    """After any command."""
    if draft.state.round != draft.before.round:
        for text in reminders_now(draft.state):
            draft.log(Reminded(text))
