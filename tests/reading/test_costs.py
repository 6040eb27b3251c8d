import pytest

from characters.reading.costs import read_costs
from characters.rules.errors import RuleError

PRICES = {7: -2, 8: 0, 9: 1, 10: 2}


@pytest.mark.parametrize(
    "text",
    [
        "7\t−2\r\n8\t0\r\n9\t1\r\n10\t2\r\n",
        "Score 7 8 9 10\nCost –2 0 +1 2",
        "10: 2 points, 9: 1 point, 8: 0, 7: -2",
        "| Score | Cost |\n|---|---|\n| 7 | -2 |\n| 8 | 0 |\n| 9 | 1 |\n| 10 | 2 |",
    ],
)
def test_a_table_is_read_in_any_layout(text):
    assert read_costs(text) == read_costs(text, first_score=3) == PRICES


def test_a_row_of_costs_needs_its_first_score():
    assert read_costs("-2, 0, 1, 2", first_score=7) == PRICES

    with pytest.raises(RuleError, match="box of its lowest score"):
        read_costs("1 2 3 4 5 6")
