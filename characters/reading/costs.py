"""A cost table pasted whole: in columns, in rows, or as one row of costs."""

import re
from collections.abc import Iterator

from ..rules.errors import RuleError, require
from ..rules.pasted import plain, quoted
from ..rules.words import a_few

_LONGEST = 2000

_NUMBER = r"-?[0-9]+"
_CELL = re.compile(rf"{_NUMBER}|[^\W\d_]+(?:/[^\W\d_]+)?|\?+")
_HEADING = re.compile(r"(?:ability|score|cost|price|point|pt)s?", re.IGNORECASE)

_MISSING_COST = "A cost is missing, or is only a dash. Write 0 for a score that is free."


def read_costs(text: str, first_score: int | None = None) -> dict[int, int]:
    """The cost of each score. A row of costs alone begins at `first_score`."""
    require(len(text) <= _LONGEST, "That is too much text to be a cost table.")
    text = _without_joining_dashes(plain(text))

    if odd := re.search(r"\d+[.]\d+|\d{4,}|\d+-\d+|\d+[^\W\d]+\d", text):
        raise RuleError(f"{quoted(odd[0])} is not a whole number of points.")

    require(not re.search(r"(?<![\S])-(?!\S)", text), _MISSING_COST)

    rows = [
        [cell for cell in _CELL.findall(line) if not _HEADING.fullmatch(cell)]
        for line in text.split("\n")
    ]
    rows = [row for row in rows if any(map(_is_number, row))]
    numbers = [[cell for cell in row if _is_number(cell)] for row in rows]
    in_order = [int(number) for row in numbers for number in row]
    is_rising = in_order == sorted(in_order)
    table = [] if is_rising else _table_in(numbers)

    for score, cost in _table_in(rows):
        require(_is_number(cost), f"The cost of {score} is {quoted(cost)}. Write a whole number.")

    if not table or _gaps([score for score, _ in table]):
        _refuse_words(rows)
        require(table or not re.search(r"\d\t\t+-?\d", text), _MISSING_COST)

    if first_score and is_rising:
        return dict(enumerate(in_order, start=first_score))

    return _prices(table, numbers)


def _without_joining_dashes(text: str) -> str:
    """A dash is no minus sign if one stands between every score and its cost, as in "8 - 0"."""
    joined, count = re.subn(r"(?<=\d)(?:[ \t]+-+[ \t]+|-| ?-> ?)(?=[+-]?\w)", " ", text)

    return joined if count == len(re.findall(r"\d+\s*(?:-[ \t]*)+[>\s+]*\w+|\d+", text)) else text


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell))


def _layouts(rows: list[list[str]]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way in which the cells might divide into scores and costs."""
    cells = [cell for row in rows for cell in row]
    half = len(cells) // 2

    yield cells[::2], cells[1::2]
    yield cells[:half], cells[half:]
    yield [cell for row in rows[::2] for cell in row], [cell for row in rows[1::2] for cell in row]
    yield cells[1::2], cells[::2]


def _table_in(rows: list[list[str]]) -> list[tuple[int, str]]:
    """Each score with its cost, in the first layout whose scores more or less follow on."""
    for cells, costs in _layouts(rows):
        if len(cells) == len(costs) > 1 and all(map(_is_number, cells)):
            scores = list(map(int, cells))
            faults = len(_gaps(scores)) + len(scores) - len(set(scores))

            if min(scores) > 0 and faults <= len(scores) // 3:
                return list(zip(scores, costs, strict=True))

    return []


def _gaps(scores: list[int]) -> list[int]:
    return sorted(set(range(min(scores), max(scores))) - set(scores))


def _refuse_words(rows: list[list[str]]) -> None:
    for row in rows:
        for cell in row:
            require(_is_number(cell), f"{quoted(cell)} is not a whole number.")


def _prices(table: list[tuple[int, str]], rows: list[list[str]]) -> dict[int, int]:
    alone = [row[0] for row in rows if len(row) == 1]

    if not table and 0 < len(alone) < len(rows) / 2:
        raise RuleError(f"{quoted(alone[0])} is alone in its row. Give each score with its cost.")

    require(
        table,
        "The scores cannot be told from the costs. Give each score with its cost, with no gaps, "
        "or paste a row of costs into the box of its lowest score.",
    )

    scores = [score for score, _ in table]

    for score in scores:
        require(scores.count(score) == 1, f"The table has {score} twice.")

    if gaps := _gaps(scores):
        raise RuleError(f"The table has no cost for {a_few(gaps)}.")

    return {score: int(cost) for score, cost in sorted(table)}
