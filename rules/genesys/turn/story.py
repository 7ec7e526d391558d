"""Story points: each one spent passes to the other pool."""

from collections.abc import Iterable
from typing import Literal

from rules.core.draft import Command
from rules.core.facts import Fact
from rules.core.price import Price
from rules.core.words import Writer
from rules.genesys.model.state import Draft


class StoryPointPassed(Fact, frozen=True, tag="story point passed"):
    SAYS = "A {point} passes to {to}"
    to: Literal["the GM", "the players"]
    point: str = "story point"


class StoryPointsSet(Fact, frozen=True, tag="story points set"):
    players: int
    gm: int
    point: str = "story point"

    def words(self) -> str:
        return f"{self.point.capitalize()}s: players {self.players}, GM {self.gm}"


def pass_point(draft: Draft, side: str) -> None:
    players, gm = draft.state.story_points
    if not draft.state.points_of(side):
        draft.forbid(f"{'The players have' if side == 'pc' else 'The GM has'} no {draft.state.house.story_point} left.")
    if side == "pc":
        draft.set(story_points=(max(0, players - 1), gm + 1))
        draft.announce(StoryPointPassed("the GM", draft.state.house.story_point))
    else:
        draft.set(story_points=(players + 1, max(0, gm - 1)))
        draft.announce(StoryPointPassed("the players", draft.state.house.story_point))


def spend_point(draft: Draft, side: str) -> None:
    """As the price of what they do."""
    pass_point(draft, side)
    draft.paid.append(Price(story_points=1))


def count_player(draft: Draft, who: str, change: int) -> None:
    """Each player brings one story point."""
    if draft[who].is_a_player and draft.state.house.world != "starwars":
        players, gm = draft.state.story_points
        draft.set(story_points=(max(0, players + change), gm))


class SpendStoryPoint(Command, frozen=True):
    side: str

    def words(self, write: Writer) -> Iterable[str]:
        return "story", "players" if self.side == "pc" else "gm"

    def resolve(self, draft: Draft) -> None:
        pass_point(draft, self.side)


class SetStoryPoints(Command, frozen=True):
    LINE = "story {players} {gm}"
    players: int
    gm: int

    def resolve(self, draft: Draft) -> None:
        draft.set(story_points=(self.players, self.gm))
        draft.announce(StoryPointsSet(self.players, self.gm, draft.state.house.story_point))
