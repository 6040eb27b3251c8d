"""The scores that each bonus gives."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...house.chart import FACES, Chart
from ...odds.arrays import mean_score
from ...words import signed


@dataclass(frozen=True)
class RowOdds:
    """The scores that one bonus gives, with one d6 modifier."""

    bonus: int
    modifier: int
    chances: dict[int, float]

    @property
    def label(self) -> str:
        return signed(self.bonus) + (f", d6 {signed(self.modifier)}" if self.modifier else "")

    @property
    def mean(self) -> float:
        return mean_score(self.chances)


@dataclass(frozen=True)
class BonusOdds:
    rows: list[RowOdds]

    @property
    def unmodified(self) -> list[RowOdds]:
        return [row for row in self.rows if row.modifier == 0]

    @property
    def modified(self) -> list[RowOdds]:
        return [row for row in self.rows if row.modifier != 0]


def bonus_odds(chart: Chart, bonuses: Sequence[int], modifiers: Sequence[int]) -> BonusOdds:
    return BonusOdds([_row_odds(chart, b, modifier) for b in bonuses for modifier in modifiers])


def _row_odds(chart: Chart, bonus: int, modifier: int) -> RowOdds:
    faces = Counter(chart.score(bonus, face, modifier) for face in FACES)

    return RowOdds(bonus, modifier, {score: count / len(FACES) for score, count in faces.items()})
