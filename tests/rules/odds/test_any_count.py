"""The odds with other numbers of abilities, given scores and the lift, against brute force."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import prod

import pytest
from pytest import approx  # noqa: PT013

from characters.rules.dice import parse, weights
from characters.rules.house import HouseRules
from characters.rules.house.abilities import numbered
from characters.rules.house.ability_dice import AbilityDice
from characters.rules.house.standard import Standard
from characters.rules.methods import METHODS
from characters.rules.odds.arrays import expected_gap

from .test_odds import SMALL_TABLE


def rules_for(count, **changes):
    return replace(HouseRules().with_abilities(numbered(count)), table=SMALL_TABLE, **changes)


def assert_matches(found, arrays):
    whole, count = arrays.total(), len(next(iter(arrays)))

    for score in range(min(map(min, arrays)), max(map(max, arrays)) + 1):
        assert found.at_least[score] == approx(
            [
                sum(w for array, w in arrays.items() if sum(s >= score for s in array) >= n) / whole
                for n in range(1, count + 1)
            ],
            abs=1e-12,
        )

    assert found.ranks == approx(
        [sum(sorted(a)[-n] * w for a, w in arrays.items()) / whole for n in range(1, count + 1)]
    )


@pytest.mark.parametrize(
    ("count", "rolls", "given", "lift", "standard"),
    [
        (3, 3, (), None, Standard()),
        (3, 5, (), 4, Standard(least_sum=11)),
        (6, 7, (6, 2), 5, Standard(least_sum=24, high_count=2, high_score=6)),
        (4, 4, (9, 1, 3), 6, Standard(high_count=2, high_score=5)),
        (7, 7, (4, 4), 2, Standard(greatest_sum=26, least_modifiers=-24)),
    ],
)
def test_classic_odds(count, rolls, given, lift, standard):
    rules = rules_for(
        count, dice=parse("2d3"), rolls=rolls, given=given, lift=lift, standard=standard
    )
    results, sets, worths, everything = weights(rules.dice), Counter(), Counter(), 0

    for thrown in product(results, repeat=rolls - len(given)):
        lowest, *others = kept = sorted(thrown)[rolls - count :]
        everything += (weight := prod(results[score] for score in thrown))

        if not standard.shortfalls([*kept, *given], rules.modifiers):
            lifted = (max(lowest, lift or 0), *others)
            sets[*lifted, *given] += weight
            worths[SMALL_TABLE.total(lifted)] += weight

    found = METHODS["classic"].odds(rules)

    assert_matches(found.arrays, sets)
    assert (found.miss, found.gap) == approx((1 - sets.total() / everything, expected_gap(worths)))


@pytest.mark.parametrize(
    ("each", "lift", "standard"),
    [
        (("2d3", "1d3*2", "1d4+2"), None, Standard()),
        (("2d3", "1d3*2", "1d4+2", "2d3"), 4, Standard(least_sum=15, greatest_sum=20)),
        (("1d5+1", "2d2", "2d3", "2d3"), 5, Standard(high_count=2, high_score=5)),
        (("1d5+1", "2d2", "2d3"), None, Standard(least_modifiers=-10, most_modifiers=-8)),
    ],
)
def test_classic_odds_with_dice_for_each_ability(each, lift, standard):
    rules, dice = rules_for(len(each), lift=lift, standard=standard), list(map(parse, each))
    rules = replace(rules, ability_dice=AbilityDice.of(rules.abilities.by_key(dice)))
    sets, worths, everything = Counter(), Counter(), 0

    for thrown in product(*map(weights, dice)):
        everything += (weight := prod(weights(d)[s] for d, s in zip(dice, thrown, strict=True)))
        lowest, *others = sorted(thrown)

        if not standard.shortfalls(thrown, rules.modifiers):
            lifted = (max(lowest, lift or 0), *others)
            sets[lifted] += weight
            worths[SMALL_TABLE.total(lifted)] += weight

    found = METHODS["classic"].odds(rules)

    assert_matches(found.arrays, sets)
    assert (found.miss, found.gap) == approx((1 - sets.total() / everything, expected_gap(worths)))


def test_topping_up_closes_the_gap_below_the_point_buy():
    rules = rules_for(4, dice=parse("2d3"), given=(5,), top_up=True, target=9)
    results, worths = weights(rules.dice), Counter()

    for thrown in product(results, repeat=3):
        worths[max(SMALL_TABLE.total((*thrown, 5)), 9)] += prod(map(results.get, thrown))

    assert METHODS["classic"].odds(rules).gap == approx(expected_gap(worths))


@pytest.mark.parametrize(("count", "target"), [(3, 6), (4, 13), (7, 20)])
def test_balanced_odds(count, target):
    rules = rules_for(count, dice=parse("1d3+3"), target=target)
    throws = list(product((4, 5, 6), repeat=count - 1))
    last = {t: SMALL_TABLE.score_costing(target - SMALL_TABLE.total(t)) for t in throws}
    fitting, arrays = [t for t in throws if last[t]], Counter()

    for thrown in throws:
        runs = ([f for f in fitting if f[:keep] == thrown[:keep]] for keep in range(count, -1, -1))
        ends = next(filter(None, runs))
        arrays.update({(*end, last[end]): 1 / len(ends) for end in ends})

    assert_matches(METHODS["balanced"].odds(rules).arrays, arrays)
