"""The odds of one classic set, with its options and its standard, before any second chance.

The set is built from the highest result downwards, deciding at each how many of the rolls show
it. All that is carried along is how many of the kept rolls are placed, and the sums that matter.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import comb

from ...dice import Dice, weights
from ...house import HouseRules
from ...house.abilities import Scale
from ...house.costs import CostTable
from ...house.games import game_of
from ...house.standard import Standard
from ...odds.arrays import ArrayOdds, TooMuchWork, at_least_chances, expected_gap
from .sets import forced_standard, to_keep, to_throw

# The fairness gap is left out if working it out takes more part-built sets than this.
_WORK_LIMIT = 60_000

# The same limit for the chance of meeting the minimums. Six abilities never come near it.
_STANDARD_LIMIT = 45_000

# How many scores are placed, their sum, the sum of their modifiers, and their worth.
Partial = tuple[int, int, int, int]


@dataclass(frozen=True)
class ClassicOdds:
    arrays: ArrayOdds
    miss: float
    gap: float | None
    gap_in_points: bool


def chance_to_stand(rules: HouseRules) -> float:
    return _chance_to_stand(_sets(rules, rules.standard))


def classic_odds(rules: HouseRules) -> ClassicOdds:
    table = rules.table if game_of(rules).counts_points else None
    odds = _odds(_sets(rules, forced_standard(rules)), table, rules.lift or 0)

    return replace(odds, miss=max(1 - chance_to_stand(rules), 0)) if rules.standard else odds


def _sets(rules: HouseRules, standard: Standard) -> "_Sets":
    return _Sets(rules.dice, to_throw(rules), to_keep(rules), rules.given, standard, rules.scale)


@dataclass(frozen=True)
class _Result:
    """One result of the dice, and what becomes of a part-built set when it is reached."""

    score: int
    adds: tuple[int, int, int]

    # By the number placed so far, the weight of placing 0, 1, 2 … more here.
    placings: list[list[float]]

    # What the lift adds to the worth of a set that ends on this result.
    lifted_by: int = 0

    def follow(self, partial: Partial) -> Iterator[tuple[Partial, float]]:
        placed, total, modifiers, worth = partial
        score, modifier, value = self.adds
        to_end = len(self.placings) - placed

        for n, weight in enumerate(self.placings[placed]):
            gain = n * value + (self.lifted_by if n == to_end else 0)

            yield (placed + n, total + n * score, modifiers + n * modifier, worth + gain), weight


@dataclass(frozen=True)
class _Sets:
    dice: Dice
    rolls: int
    keep: int
    given: tuple[int, ...]
    standard: Standard
    scale: Scale

    def results(
        self, worth: Callable[[int], int] = lambda score: 0, lift: int = 0
    ) -> list[_Result]:
        """Highest first. A sum that the standard does not ask about is left at 0."""
        standard, by_result = self.standard, weights(self.dice)
        needs_sum = (standard.least_sum, standard.greatest_sum) != (None, None)
        needs_modifiers = standard.least_modifiers is not None

        whole = lower = sum(by_result.values())
        results = []

        for score in range(self.dice.highest, self.dice.lowest - 1, -1):
            weight = by_result.get(score, 0)
            lower -= weight

            if not weight:
                results.append(_Result(score, (0, 0, 0), [[1.0]] * self.keep))
                continue

            chances = weight / whole, lower / whole
            placings = [self._placings(n, score, *chances) for n in range(self.keep)]
            adds = score * needs_sum, self.scale.modifier(score) * needs_modifiers, worth(score)
            results.append(_Result(score, adds, placings, worth(max(score, lift)) - worth(score)))

        return results

    def _placings(self, placed: int, score: int, chance: float, lower: float) -> list[float]:
        if score < self.standard.high_score and placed < self.high_rolls_needed:
            return []

        left, wanted = self.rolls - placed, self.keep - placed
        showing = [comb(left, n) * chance**n for n in range(left + 1)]

        # Once enough are placed, the other rolls need only be no higher.
        filled = sum(showing[n] * lower ** (left - n) for n in range(wanted, left + 1))

        return [*showing[:wanted], filled]

    @cached_property
    def high_rolls_needed(self) -> int:
        high = [score for score in self.given if score >= self.standard.high_score]

        return self.standard.high_count - len(high)

    def stands(self, whole_set: Partial) -> bool:
        total = whole_set[1] + sum(self.given)
        modifiers = whole_set[2] + sum(map(self.scale.modifier, self.given))

        return self.high_rolls_needed <= self.keep and not self.standard.missed_sums(
            total, modifiers
        )

    def finished(self, stage: dict[Partial, float]) -> dict[Partial, float]:
        return {partial: weight for partial, weight in stage.items() if partial[0] == self.keep}

    def build(
        self, results: list[_Result], limit: float = _STANDARD_LIMIT
    ) -> list[dict[Partial, float]]:
        """After each result, the weight of every part-built set, and of each that it finishes."""
        stages: list[dict[Partial, float]] = []
        partials: dict[Partial, float] = {(0, 0, 0, 0): 1.0}

        for result in results:
            if (limit := limit - len(partials)) < 0:
                raise TooMuchWork

            stage: defaultdict[Partial, float] = defaultdict(float)

            for partial, weight in partials.items():
                for following, placing in result.follow(partial):
                    stage[following] += weight * placing

            stages.append({p: w for p, w in stage.items() if p[0] < self.keep or self.stands(p)})
            partials = {p: weight for p, weight in stage.items() if p[0] < self.keep}

        return stages


@lru_cache(maxsize=128)
def _chance_to_stand(sets: _Sets) -> float:
    return sum(sum(sets.finished(stage).values()) for stage in sets.build(sets.results()))


@lru_cache(maxsize=128)
def _odds(sets: _Sets, table: CostTable | None, lift: int) -> ClassicOdds:
    in_points = table is not None and all(
        {result, max(result, lift)} <= set(table.scores) for result in weights(sets.dice)
    )
    modifier = int if sets.scale is Scale.NONE else sets.scale.modifier

    try:
        gap = _gap(sets, table.cost if table and in_points else modifier, lift)
    except TooMuchWork:
        gap = None

    return ClassicOdds(_with_given_and_lift(sets, _counts(sets), lift), 0, gap, in_points)


def _gap(sets: _Sets, worth: Callable[[int], int], lift: int) -> float:
    totals: defaultdict[int, float] = defaultdict(float)

    for stage in sets.build(sets.results(worth, lift), _WORK_LIMIT):
        for whole_set, weight in sets.finished(stage).items():
            totals[whole_set[3]] += weight

    return expected_gap(totals)


def _counts(sets: _Sets) -> dict[int, list[float]]:
    """For each result, the weights of exactly 0, 1, 2 … kept rolls being that high.

    It goes back up through the results, weighing each part-built set by its chance to stand.
    """
    results = sets.results()
    stages = sets.build(results)
    finished = [sum(sets.finished(stage).values()) for stage in stages]

    counts = {}
    prospects: dict[Partial, float] = {}

    for index in reversed(range(len(results))):
        exactly = [0.0] * sets.keep + [sum(finished[: index + 1])]

        for partial, prospect in prospects.items():
            exactly[partial[0]] += stages[index][partial] * prospect

        counts[results[index].score] = exactly

        prospects |= dict.fromkeys(sets.finished(stages[index]), 1.0)
        prospects = {
            partial: sum(w * prospects.get(after, 0) for after, w in results[index].follow(partial))
            for partial in (stages[index - 1] if index else ())
            if partial[0] < sets.keep
        }

    return counts


def _with_given_and_lift(sets: _Sets, counts: dict[int, list[float]], lift: int) -> ArrayOdds:
    scores = [*counts, *sets.given]
    at_least = {}

    for score in range(min(scores), max(*scores, lift) + 1):
        rolled = counts.get(max(score, min(counts)), [1.0])
        given = sum(1 for each in sets.given if each >= score)
        exactly = [0.0] * (sets.keep + len(sets.given) + 1)

        for high, weight in enumerate(rolled):
            lifted = 1 if high < sets.keep and lift >= score else 0
            exactly[high + given + lifted] += weight

        at_least[score] = at_least_chances(exactly)

    return ArrayOdds(at_least)
