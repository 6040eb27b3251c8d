"""The standard that a set of classic rolls must meet, which pages call its minimums."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..errors import require_within
from ..words import listing, signed, spelled
from .abilities import COUNTS
from .modifiers import ModifierTable

HIGH_SCORES = range(1, 31)
HIGH_COUNTS = range(COUNTS[-1] + 1)
SUMS = range(1, COUNTS[-1] * HIGH_SCORES[-1] + 1)
MODIFIER_SUMS = range(-5 * COUNTS[-1], 10 * COUNTS[-1] + 1)


class Demand(StrEnum):
    LEAST_SUM = "least-sum"
    GREATEST_SUM = "greatest-sum"
    LEAST_MODIFIERS = "least-modifiers"
    MOST_MODIFIERS = "most-modifiers"
    HIGH_SCORES = "high-scores"


@dataclass(frozen=True)
class Shortfall:
    """One demand that a set missed: what it had, and what was asked."""

    demand: Demand
    had: int
    asked: int
    high_score: int | None = None

    def __str__(self) -> str:
        match self.demand:
            case Demand.LEAST_SUM:
                return f"the scores add up to {self.had}, under {self.asked}"
            case Demand.GREATEST_SUM:
                return f"the scores add up to {self.had}, over {self.asked}"
            case Demand.LEAST_MODIFIERS:
                return f"the modifiers add up to {signed(self.had)}, under {signed(self.asked)}"
            case Demand.MOST_MODIFIERS:
                return f"the modifiers add up to {signed(self.had)}, over {signed(self.asked)}"
            case Demand.HIGH_SCORES:
                had = f"only {_scores_are(self.had)}" if self.had else "no score is"
                return f"{had} {self.high_score} or more"


@dataclass(frozen=True)
class Standard:
    least_sum: int | None = None
    greatest_sum: int | None = None
    least_modifiers: int | None = None
    high_count: int = 0
    high_score: int = 0
    most_modifiers: int | None = None

    def __post_init__(self) -> None:
        if self.least_sum is not None:
            require_within(self.least_sum, SUMS, "The lowest total", "least_sum")
        if self.greatest_sum is not None:
            require_within(self.greatest_sum, SUMS, "The highest total", "greatest_sum")

        for name, total in self.modifier_sums.items():
            require_within(total, MODIFIER_SUMS, "The total of the modifiers", name)

        if self.high_count or self.high_score:
            require_within(
                self.high_count, HIGH_COUNTS[1:], "The number of high scores", "high_count"
            )
            require_within(self.high_score, HIGH_SCORES, "A high score", "high_score")

    def __bool__(self) -> bool:
        return self != NO_STANDARD

    def __str__(self) -> str:
        demands = []

        if self.least_sum is not None:
            demands.append(f"the scores add up to {self.least_sum} or more")
        if self.greatest_sum is not None:
            demands.append(f"the scores add up to {self.greatest_sum} or less")
        if self.least_modifiers is not None:
            demands.append(f"the modifiers add up to {signed(self.least_modifiers)} or more")
        if self.most_modifiers is not None:
            demands.append(f"the modifiers add up to {signed(self.most_modifiers)} or less")
        if self.high_count:
            demands.append(f"at least {_scores_are(self.high_count)} {self.high_score} or more")

        return listing(demands) if demands else "any set stands"

    @property
    def modifier_sums(self) -> dict[str, int]:
        """Those that are set, by their names."""
        both = {"least_modifiers": self.least_modifiers, "most_modifiers": self.most_modifiers}

        return {name: total for name, total in both.items() if total is not None}

    def adds(self, score: int, table: ModifierTable | None) -> tuple[int, int]:
        """What a score adds to each of the two sums, or 0 where that sum is not asked about."""
        has_sum = (self.least_sum, self.greatest_sum) != (None, None)

        return score if has_sum else 0, table.of(score) if table and self.modifier_sums else 0

    def shortfalls(
        self, scores: Sequence[int], table: ModifierTable | None
    ) -> tuple[Shortfall, ...]:
        missed = self.missed_sums(sum(scores), sum(map(table.of, scores)) if table else 0)
        high = sum(1 for score in scores if score >= self.high_score)

        if high < self.high_count:
            missed.append(Shortfall(Demand.HIGH_SCORES, high, self.high_count, self.high_score))

        return tuple(missed)

    def missed_sums(self, total: int, modifiers: int) -> list[Shortfall]:
        missed = []

        if self.least_sum is not None and total < self.least_sum:
            missed.append(Shortfall(Demand.LEAST_SUM, total, self.least_sum))
        if self.greatest_sum is not None and total > self.greatest_sum:
            missed.append(Shortfall(Demand.GREATEST_SUM, total, self.greatest_sum))
        if self.least_modifiers is not None and modifiers < self.least_modifiers:
            missed.append(Shortfall(Demand.LEAST_MODIFIERS, modifiers, self.least_modifiers))
        if self.most_modifiers is not None and modifiers > self.most_modifiers:
            missed.append(Shortfall(Demand.MOST_MODIFIERS, modifiers, self.most_modifiers))

        return missed


NO_STANDARD = Standard()


def _scores_are(count: int) -> str:
    return "one score is" if count == 1 else f"{spelled(count)} scores are"
