"""The d6 chart, which picks a score within a bonus's range, and later raises it."""

from dataclasses import dataclass

from ..errors import require
from ..words import signed
from .modifiers import OLD_SCHOOL

FACES = range(1, 7)
BONUSES = range(-3, 4)
TOP_SCORE = 18


def column(face: int, modifier: int) -> int:
    """A modified roll below 1 reads as 1, and above 6 as 6."""
    return min(max(face + modifier, FACES[0]), FACES[-1])


def span(bonus: int) -> str:
    return OLD_SCHOOL.span(bonus)


def check_row(bonus: int, row: tuple[int, ...]) -> None:
    scores, name = OLD_SCHOOL.ranges[bonus], f"The {signed(bonus)} row"

    require(len(row) == len(FACES), f"{name} must have a score for each face.")

    for face, score, before in zip(FACES, row, (0, *row), strict=False):
        cell, on = cell_name(bonus, face), f"on a {face} it gives {score}"

        require(score in scores, f"{name} must stay within {span(bonus)}, and {on}.", cell)
        require(score >= before, f"{name} must never fall from left to right, and {on}.", cell)

    require(row[-1] == scores[-1], f"{name} must reach {scores[-1]} on a 6.", cell)


def cell_name(bonus: int, face: int) -> str:
    return f"chart_{bonus}_{face}"


def tops_its_range(score: int) -> bool:
    """Whether one more would change the modifier. A 1 or 2 is treated as a 3."""
    return score < 3 or score == OLD_SCHOOL.ranges[OLD_SCHOOL.of(score)][-1]


@dataclass(frozen=True)
class Chart:
    """One row for each bonus from −3 to +3, and one column for each face."""

    rows: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        require(len(self.rows) == len(BONUSES), "The chart has a row for each bonus.")

        for bonus, row in zip(BONUSES, self.rows, strict=True):
            check_row(bonus, row)

    @property
    def is_default(self) -> bool:
        return self == DEFAULT_CHART

    def row(self, bonus: int) -> tuple[int, ...]:
        return self.rows[BONUSES.index(bonus)]

    def score(self, bonus: int, face: int, modifier: int = 0) -> int:
        return self.row(bonus)[column(face, modifier) - 1]

    def reading(self, score: int, face: int, modifier: int = 0) -> int:
        """What a roll gives on the row of this score."""
        return self.score(OLD_SCHOOL.of(score), face, modifier)

    def advance(self, score: int, face: int, modifier: int = 0) -> int:
        """The score after one attempt."""
        if score >= TOP_SCORE:
            return score

        if tops_its_range(score):
            rises = face + modifier >= FACES[-1]
        else:
            rises = self.reading(score, face, modifier) > score

        return score + 1 if rises else score

    def face_needed(self, score: int, modifier: int = 0) -> int | None:
        """The lowest face that raises this score, if any does."""
        return next((f for f in FACES if self.advance(score, f, modifier) > score), None)


DEFAULT_CHART = Chart(
    (
        (3, 3, 3, 3, 3, 3),
        (4, 4, 5, 5, 5, 5),
        (6, 7, 7, 8, 8, 8),
        (9, 10, 10, 11, 11, 12),
        (13, 13, 13, 14, 14, 15),
        (16, 16, 16, 17, 17, 17),
        (18, 18, 18, 18, 18, 18),
    )
)
