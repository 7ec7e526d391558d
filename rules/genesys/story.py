"""Story points: each one spent passes to the other pool."""

from rules.draft import Command
from rules.genesys.model import Step


def pass_point(step: Step, side: str) -> None:
    players, gm = step.state.story_points
    if side == "pc":
        points, empty, text = (max(0, players - 1), gm + 1), not players, "A story point passes to the GM"
    else:
        points, empty, text = (players + 1, max(0, gm - 1)), not gm, "A story point passes to the players"
    if empty:
        step.forbid(f"{'The players have' if side == 'pc' else 'The GM has'} no story point left.")
    step.set(story_points=points)
    step.tell(text)


class SpendStoryPoint(Command, frozen=True):
    side: str

    def resolve(self, step: Step) -> None:
        pass_point(step, self.side)


class SetStoryPoints(Command, frozen=True):
    players: int
    gm: int

    def resolve(self, step: Step) -> None:
        step.set(story_points=(self.players, self.gm))
        step.tell(f"Story points: players {self.players}, GM {self.gm}")
