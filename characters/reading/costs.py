"""A cost table pasted whole: as two columns, as two rows, or as one row of costs."""

import re
from itertools import pairwise

from ..rules.errors import RuleError, require
from ..rules.pasted import plain, quoted

_LONGEST = 2000


def read_costs(text: str, first_score: int | None = None) -> dict[int, int]:
    """The cost of each score. A row of costs alone begins at `first_score`."""
    require(len(text) <= _LONGEST, "That is too much text to be a cost table.")

    text = plain(text)

    if odd := re.search(r"\d+[.]\d+|\d{4,}|\d+-\d+|\d+[^\W\d]+\d", text):
        raise RuleError(f"{quoted(odd[0])} is not a whole number of points.")

    require(
        not re.search(r"(?<![\S])-(?!\S)|\d\t\t+-?\d", text),
        "A cost is missing, or is only a dash. Write 0 for a score that is free.",
    )

    numbers = [int(number) for number in re.findall(r"-?[0-9]+", text)]
    half = len(numbers) // 2

    if first_score and numbers == sorted(numbers):
        return dict(enumerate(numbers, start=first_score))

    layouts = [
        (numbers[::2], numbers[1::2]),
        (numbers[:half], numbers[half:]),
        (numbers[1::2], numbers[::2]),
    ]

    for scores, costs in layouts:
        if len(scores) == len(costs) > 1 and _is_run(scores) and numbers != sorted(numbers):
            return dict(zip(scores, costs, strict=True))

    raise RuleError(
        "The scores cannot be told from the costs. Give each score with its cost, with no gaps, "
        "or paste a row of costs into the box of its lowest score."
    )


def _is_run(scores: list[int]) -> bool:
    steps = {following - score for score, following in pairwise(scores)}

    return min(scores) > 0 and steps in ({1}, {-1})
