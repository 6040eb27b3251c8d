from itertools import combinations_with_replacement

import pytest

from characters.rules.errors import RuleError
from characters.rules.house.costs import TABLES, custom_table
from characters.rules.house.modifiers import OLD_SCHOOL, SCALES, Scale

PUBLISHED = {
    "3.5-expanded": (3, "-5 -4 -3 -2 -1 0 1 2 3 4 5 6 8 10 13 16"),
    "3.5": (8, "0 1 2 3 4 5 6 8 10 13 16"),
    "5e": (8, "0 1 2 3 4 5 7 9"),
    "5e-expanded": (3, "-9 -6 -4 -2 -1 0 1 2 3 4 5 7 9 12 15 19"),
    "pf1": (7, "-4 -2 -1 0 1 2 3 5 7 10 13 17"),
}


@pytest.mark.parametrize("key", PUBLISHED)
def test_each_table_has_its_published_costs(key):
    lowest, costs = PUBLISHED[key]

    assert TABLES[key].prices == dict(enumerate(map(int, costs.split()), start=lowest))


@pytest.mark.parametrize(("key", "total"), [("3.5", 25), ("5e", 27)])
def test_the_standard_array_has_its_known_cost(key, total):
    assert TABLES[key].total([15, 14, 13, 12, 10, 8]) == total


def test_exactly_65_arrays_cost_27_on_5e():
    arrays = combinations_with_replacement(range(8, 16), 6)

    assert sum(TABLES["5e"].total(array) == 27 for array in arrays) == 65


def test_an_unpriced_score_has_no_value():
    assert TABLES["3.5"].value([7, 10]) is None

    with pytest.raises(RuleError, match="no price for 7: these costs run from 8 to 18"):
        TABLES["3.5"].cost(7)


@pytest.mark.parametrize(
    ("prices", "cause"),
    [
        ({}, "at least one score"),
        ({8: 0, 10: 2}, "give a cost for 9"),
        ({8: 1, 9: 0}, "a 9 costs 0 and an 8 costs 1"),
        ({30: 0, 31: 1}, "from 1 to 30"),
    ],
)
def test_a_faulty_custom_table_is_refused_with_its_cause(prices, cause):
    with pytest.raises(RuleError, match=cause):
        custom_table(prices)


def test_the_d20_scale_rounds_down():
    scores = (1, 3, 8, 9, 10, 11, 12, 18, 21)

    assert [SCALES[Scale.D20].of(score) for score in scores] == [-5, -4, -1, -1, 0, 0, 1, 4, 5]


def test_the_old_school_scale_stops_at_three_either_way():
    expected = [-3] * 3 + [-2] * 2 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 2 + [3] * 3

    assert [OLD_SCHOOL.of(score) for score in range(1, 21)] == expected
