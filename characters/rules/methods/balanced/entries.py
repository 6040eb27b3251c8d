"""What the balanced roll adds to a log."""

from dataclasses import dataclass

from ...engine.entries import Entry, Topic
from ...errors import require
from ...house.abilities import COUNTS, Abilities
from ...words import ORDINALS, figure, in_a_row, listing, one_in, spelled
from .arithmetic import Misfit, which_go_again


@dataclass(frozen=True)
class Reroll(Entry):
    kind = "reroll"
    topic = Topic.REROLLS

    scores: tuple[int, ...]
    again: int
    misfit: Misfit

    def __post_init__(self) -> None:
        require(len(self.scores) + 1 in COUNTS, "A reroll follows all the rolls.")

    @property
    def which(self) -> str:
        return which_go_again(self.again, len(self.scores))

    @property
    def verdict(self) -> str:
        verb = "is" if self.again == 1 else "are"

        return f"{self.misfit.reason(len(self.scores))}, so {self.which} {verb} rolled again."

    @property
    def text(self) -> str:
        return f"{in_a_row(self.scores)} cost {figure(self.misfit.cost)}. {self.verdict}"


@dataclass(frozen=True)
class Draw(Entry):
    kind = "draw"
    topic = Topic.REROLLS

    scores: tuple[int, ...]
    chance: float

    def __post_init__(self) -> None:
        require(self.scores and 0 < self.chance <= 1, "A draw has scores, and a chance.")

    @property
    def is_by_app(self) -> bool:
        return True

    @property
    def text(self) -> str:
        return (
            f"No reroll had fitted, so the app drew {listing(self.scores)} from the results that "
            f"do, at the dice's own odds. A fit comes up in {one_in(self.chance)}."
        )


@dataclass(frozen=True)
class Sixth(Entry):
    kind = "sixth"
    topic = Topic.ROLLS

    score: int
    five_cost: int
    target: int

    @property
    def cost(self) -> int:
        return self.target - self.five_cost

    def describe(self, abilities: Abilities) -> str:
        rolls = len(abilities) - 1

        return (
            f"The {spelled(rolls)} cost {figure(self.five_cost)}, which leaves {figure(self.cost)} "
            f"of {figure(self.target)}: the {ORDINALS[rolls]} is {self.score}."
        )


@dataclass(frozen=True)
class DiceChosen(Entry):
    kind = "dice"

    notation: str

    @property
    def text(self) -> str:
        return f"Chose to roll {self.notation}."
