"""What can be said of a set of scores, given the chance of so many being so high."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

PARTY = 5


class TooMuchWork(Exception):
    """A figure would take too long to work out, so it is left out."""


@dataclass(frozen=True)
class ArrayOdds:
    """For each score in a run, the chances of at least one, two … all scores that high."""

    at_least: Mapping[int, tuple[float, ...]]

    @property
    def count(self) -> int:
        return len(next(iter(self.at_least.values())))

    @property
    def ranks(self) -> list[float]:
        """The mean of the highest score, of the second highest, and so on."""
        below_all = self.lowest - 1

        return [below_all + sum(rank) for rank in zip(*self.at_least.values(), strict=True)]

    @property
    def shares(self) -> dict[int, float]:
        """The chance that a score picked blindly from the set is this one."""
        return {
            score: max(sum(self._chances(score)) - sum(self._chances(score + 1)), 0) / self.count
            for score in sorted(self.at_least)
        }

    @property
    def possible_shares(self) -> dict[int, float]:
        """`shares` without the scores that cannot come up, such as 16 on 3d6*5."""
        return {score: share for score, share in self.shares.items() if share > 1e-14}

    @property
    def lowest(self) -> int:
        return min(self.at_least)

    @property
    def highest(self) -> int:
        return max(self.at_least)

    @property
    def any_highest(self) -> float:
        return self._chances(self.highest)[0]

    @property
    def is_of_usual_size(self) -> bool:
        """Whether 18 is a high score here, and 8 a low one."""
        return 13 <= self.highest <= 30

    @property
    def any_18(self) -> float:
        return self._chances(18)[0]

    @property
    def passes_18(self) -> bool:
        return self._chances(19)[0] > 0

    @property
    def any_below_8(self) -> float:
        return 1 - self._chances(8)[-1]

    def _chances(self, score: int) -> tuple[float, ...]:
        if score < self.lowest:
            return (1.0,) * self.count

        return self.at_least.get(score) or (0.0,) * self.count


def at_least_chances(exactly: Sequence[float]) -> tuple[float, ...]:
    """From the weights of exactly 0, 1, 2 … scores, the chances of at least 1, 2 …."""
    *tails, total = accumulate(reversed(exactly))

    return tuple(tail / total for tail in reversed(tails))


def expected_gap(weights: Mapping[int, float], party: int = PARTY) -> float:
    """The mean distance between the highest and the lowest of a party's independent totals."""
    whole = sum(weights.values())
    below = gap = 0.0

    for total, following in pairwise(sorted(weights)):
        below += weights[total] / whole

        # This stretch lies within the gap unless the whole party is on one side of it.
        gap += (following - total) * (1 - below**party - (1 - below) ** party)

    return gap


def mean_score(chances: Mapping[int, float]) -> float:
    return sum(score * chance for score, chance in chances.items())
