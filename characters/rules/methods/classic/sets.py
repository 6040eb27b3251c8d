"""One set of rolls, and the six of them that count."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.entries import Roll
from ...house import HouseRules
from ...house.abilities import ABILITIES, Six
from ...house.standard import Shortfall
from ...words import counted, signed


def best_six(scores: Sequence[int]) -> list[int]:
    """Where the six highest stand, in the order rolled. Of equal scores the earlier is kept."""
    highest_first = sorted(range(len(scores)), key=lambda place: -scores[place])

    return sorted(highest_first[: len(ABILITIES)])


@dataclass(frozen=True)
class RolledSet:
    rules: HouseRules
    rolls: tuple[Roll, ...] = ()

    @property
    def is_whole(self) -> bool:
        return len(self.rolls) == self.rules.rolls

    @property
    def kept(self) -> list[int]:
        return best_six([roll.score for roll in self.rolls])

    @property
    def marked(self) -> list[tuple[Roll, bool]]:
        """Each roll, and whether it has been dropped for not being among the best six."""
        return [(roll, self.is_whole and n not in self.kept) for n, roll in enumerate(self.rolls)]

    @property
    def scores(self) -> Six:
        return tuple(self.rolls[place].score for place in self.kept)

    @property
    def value(self) -> int | None:
        return self.rules.table.value(self.scores)

    @property
    def modifiers(self) -> int:
        return sum(map(self.rules.scale.modifier, self.scores))

    @property
    def summary(self) -> str:
        worth = "" if self.value is None else f", worth {counted(self.value, 'point')}"

        return f"{signed(self.modifiers)} in modifiers{worth}"

    @property
    def shortfalls(self) -> tuple[Shortfall, ...]:
        return self.rules.standard.shortfalls(self.scores, self.rules.scale)
