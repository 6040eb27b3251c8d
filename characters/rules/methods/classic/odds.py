"""The odds of one classic set, with its options and its standard.

The set is built from the highest result downwards, deciding at each how many of the rolls show
it. All that is carried along is how many of the six are placed, and the sums that matter.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import comb, inf

from ...dice import Dice, weights
from ...house import HouseRules
from ...house.abilities import Scale
from ...house.costs import CostTable
from ...house.standard import Standard
from ...odds.arrays import SIX, ArrayOdds, TooMuchWork, at_least_chances, expected_gap

# The most part-built sets that are carried for the fairness gap, which needs a sum of its own.
_WORK_LIMIT = 60_000

# How many scores are placed, their sum, the sum of their modifiers, and their worth.
Partial = tuple[int, int, int, int]

_EMPTY: Partial = (0, 0, 0, 0)


@dataclass(frozen=True)
class ClassicOdds:
    arrays: ArrayOdds
    miss: float
    gap: float | None
    gap_in_points: bool


def chance_to_stand(rules: HouseRules) -> float:
    return _chance_to_stand(_Sets(rules.dice, rules.rolls, rules.standard, rules.scale))


def classic_odds(rules: HouseRules) -> ClassicOdds:
    return _odds(_Sets(rules.dice, rules.rolls, rules.standard, rules.scale), rules.table)


@dataclass(frozen=True)
class _Result:
    """One result of the dice, and what becomes of a part-built set when it is reached."""

    score: int
    adds: tuple[int, int, int]

    # By the number placed so far, the weight of placing 0, 1, 2 … more here.
    placings: list[list[float]]

    def follow(self, partial: Partial) -> Iterator[tuple[Partial, float]]:
        placed, total, modifiers, worth = partial
        score, modifier, value = self.adds

        for n, weight in enumerate(self.placings[placed]):
            yield (
                (placed + n, total + n * score, modifiers + n * modifier, worth + n * value),
                weight,
            )


@dataclass(frozen=True)
class _Sets:
    dice: Dice
    rolls: int
    standard: Standard
    scale: Scale

    def results(self, worth: Callable[[int], int] = lambda score: 0) -> list[_Result]:
        """Highest first. A sum that the standard does not ask about is left at 0."""
        standard, by_result = self.standard, weights(self.dice)
        needs_sum = (standard.least_sum, standard.greatest_sum) != (None, None)
        needs_modifiers = standard.least_modifiers is not None

        whole = lower = sum(by_result.values())
        results = []

        for score in range(self.dice.highest, self.dice.lowest - 1, -1):
            weight = by_result.get(score, 0)
            lower -= weight

            placings = [self._placings(n, score, weight / whole, lower / whole) for n in range(SIX)]
            adds = score * needs_sum, self.scale.modifier(score) * needs_modifiers, worth(score)
            results.append(_Result(score, adds, placings) if weight else _passed_over(score))

        return results

    def _placings(self, placed: int, score: int, chance: float, lower: float) -> list[float]:
        if score < self.standard.high_score and placed < self.standard.high_count:
            return []

        left, wanted = self.rolls - placed, SIX - placed
        showing = [comb(left, n) * chance**n for n in range(left + 1)]

        # Once six are placed, the other rolls need only be no higher.
        filled = sum(showing[n] * lower ** (left - n) for n in range(wanted, left + 1))

        return [*showing[:wanted], filled]

    def stands(self, whole_set: Partial) -> bool:
        return not self.standard.missed_sums(whole_set[1], whole_set[2])

    def build(self, results: list[_Result], limit: float = inf) -> list[dict[Partial, float]]:
        """After each result, the weight of every part-built set, and of each that it finishes."""
        stages: list[dict[Partial, float]] = []
        partials = {_EMPTY: 1.0}

        for result in results:
            if (limit := limit - len(partials)) < 0:
                raise TooMuchWork

            stage: defaultdict[Partial, float] = defaultdict(float)

            for partial, weight in partials.items():
                for following, placing in result.follow(partial):
                    stage[following] += weight * placing

            stages.append({p: w for p, w in stage.items() if p[0] < SIX or self.stands(p)})
            partials = {p: weight for p, weight in stage.items() if p[0] < SIX}

        return stages


def _passed_over(score: int) -> _Result:
    return _Result(score, (0, 0, 0), [[1.0]] * SIX)


def _finished(stage: dict[Partial, float]) -> dict[Partial, float]:
    return {partial: weight for partial, weight in stage.items() if partial[0] == SIX}


@lru_cache(maxsize=128)
def _chance_to_stand(sets: _Sets) -> float:
    return sum(sum(_finished(stage).values()) for stage in sets.build(sets.results()))


@lru_cache(maxsize=128)
def _odds(sets: _Sets, table: CostTable) -> ClassicOdds:
    in_points = all(result in table.scores for result in weights(sets.dice))
    miss = max(1 - _chance_to_stand(sets), 0) if sets.standard else 0

    try:
        gap = _gap(sets, table.cost if in_points else sets.scale.modifier)
    except TooMuchWork:
        gap = None

    return ClassicOdds(_arrays(sets), miss, gap, in_points)


def _gap(sets: _Sets, worth: Callable[[int], int]) -> float:
    totals: defaultdict[int, float] = defaultdict(float)

    for stage in sets.build(sets.results(worth), _WORK_LIMIT):
        for whole_set, weight in _finished(stage).items():
            totals[whole_set[3]] += weight

    return expected_gap(totals)


def _arrays(sets: _Sets) -> ArrayOdds:
    """Go back up through the results, weighing each part-built set by its chance to stand."""
    results = sets.results()
    stages = sets.build(results)
    finished = [sum(_finished(stage).values()) for stage in stages]

    at_least = {}
    prospects: dict[Partial, float] = {}

    for index in reversed(range(len(results))):
        exactly = [0.0] * SIX + [sum(finished[: index + 1])]

        for partial, prospect in prospects.items():
            exactly[partial[0]] += stages[index][partial] * prospect

        at_least[results[index].score] = at_least_chances(exactly)

        prospects |= dict.fromkeys(_finished(stages[index]), 1.0)
        prospects = {
            partial: sum(w * prospects.get(after, 0) for after, w in results[index].follow(partial))
            for partial in (stages[index - 1] if index else ())
            if partial[0] < SIX
        }

    return ArrayOdds(at_least)
