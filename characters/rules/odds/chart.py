"""The odds of the d6 chart: at creation, and level by level."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..chart import FACES, Chart
from ..house import Pace
from ..words import signed

LEVELS = range(1, 21)


@dataclass(frozen=True)
class Start:
    """Where an ability may begin, for following its growth."""

    label: str
    chances: dict[int, float]
    modifier: int = 0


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
        return _mean(self.chances)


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


def expected_by_level(
    chart: Chart, pace: Pace, start: Mapping[int, float], modifier: int = 0, picked: float = 1
) -> list[float]:
    """One ability's mean score at each level. `picked` is how often it gets the attempt."""
    chances = start
    means = [_mean(chances)]

    for level in LEVELS[1:]:
        if pace.attempts_at(level):
            following: defaultdict[int, float] = defaultdict(float)

            for score, chance in chances.items():
                following[score] += chance * (1 - picked)

                for face in FACES:
                    following[chart.advance(score, face, modifier)] += chance * picked / len(FACES)

            chances = following

        means.append(_mean(chances))

    return means


def _mean(chances: Mapping[int, float]) -> float:
    return sum(score * chance for score, chance in chances.items())
