"""The odds of a set in which abilities have dice of their own.

The set is built one ability at a time. All that is carried along is what the standard asks about,
and a tally of the figure that is being worked out.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from ...dice import Dice, weights
from ...house.modifiers import ModifierTable
from ...house.standard import Standard
from ...odds.arrays import TooMuchWork

T = TypeVar("T", bound=Hashable)

# The fairness gap is left out if working it out takes more steps than this.
_WORK_LIMIT = 600_000

# The same limit for the chance of meeting the minimums. It is lower, since `counts` goes through
# those steps several times over for each result.
_STANDARD_LIMIT = 40_000


@dataclass(frozen=True)
class OwnDice:
    dice: tuple[Dice, ...]
    standard: Standard
    modifiers: ModifierTable | None

    def chance_to_stand(self) -> float:
        return sum(self._tallies(None, lambda tally, score: None, _STANDARD_LIMIT).values())

    def worths(self, worth: Callable[[int], int], lift: int) -> dict[int, float]:
        """The weight of each total worth, in sets that stand."""

        def add(tally: tuple[int, int], score: int) -> tuple[int, int]:
            total, lowest = tally

            return total + worth(score), min(lowest, score)

        totals: defaultdict[int, float] = defaultdict(float)

        for (total, lowest), weight in self._tallies((0, lift), add, _WORK_LIMIT).items():
            totals[total + (worth(lift) - worth(lowest) if lowest < lift else 0)] += weight

        return totals

    def counts(self) -> dict[int, list[float]]:
        """For each result, the weights of exactly 0, 1, 2 … rolls being that high."""

        def add(least: int, count: int, score: int) -> int:
            return count + 1 if score >= least else count

        counts = {}

        for least in {result for dice in self.dice for result in weights(dice)}:
            tallies = self._tallies(0, partial(add, least))
            counts[least] = [tallies.get(count, 0.0) for count in range(len(self.dice) + 1)]

        return counts

    def _tallies(
        self, start: T, add: Callable[[T, int], T], limit: float = float("inf")
    ) -> dict[T, float]:
        """The chance that a set stands and ends with each tally."""
        standard = self.standard

        # By the sum of the scores, that of their modifiers, the high scores, and the tally.
        sets: dict[tuple[int, int, int, T], float] = {(0, 0, 0, start): 1.0}

        for dice in self.dice:
            if (limit := limit - len(sets) * len(weights(dice))) < 0:
                raise TooMuchWork

            following: defaultdict[tuple[int, int, int, T], float] = defaultdict(float)
            whole = sum(weights(dice).values())

            for score, weight in weights(dice).items():
                more, modifier = standard.adds(score, self.modifiers)
                chance, is_high = weight / whole, score >= standard.high_score

                for (total, modifiers, high, tally), so_far in sets.items():
                    now_high = high + 1 if is_high and high < standard.high_count else high
                    after = total + more, modifiers + modifier, now_high, add(tally, score)
                    following[after] += so_far * chance

            sets = following

        tallies: defaultdict[T, float] = defaultdict(float)

        for (total, modifiers, high, tally), chance in sets.items():
            if high == standard.high_count and not standard.missed_sums(total, modifiers):
                tallies[tally] += chance

        return tallies
