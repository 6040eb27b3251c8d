"""A list of people, as it comes from chat, a document or a spreadsheet."""

import re
from collections.abc import Collection
from enum import StrEnum

from ..rules.errors import RuleError, require
from ..rules.pasted import quoted, tidy_name, unwrapped, visible

_LONGEST = 60_000


class Lines(StrEnum):
    """What the GM says of lines that hold two things each."""

    ONE = "one"
    TWO = "two"


class TwoToALine(RuleError):
    pass


_EMAIL = re.compile(r"[<(\[]?(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]+)+[>)\]]?")
_HEADINGS = re.compile(
    r"(?:(?:player|first|last|full)? ?(?:names?|players?|e-?mail(?: address)?)[\t,; ]*)+", re.I
)

# A line that starts with one of these marks is split wherever the mark comes again.
_LIST_MARKS = [r"\d+[.)](?:\s+|(?=[^\W\d]))", r"[-–*]\s+", r"@(?=\w)"]
_BULLETS = re.compile(r"[•◦▪‣●]|\s·\s|\s(?=@\w)")

# Separators count only outside brackets and quotes.
_PROTECTED = r'\([^()]{0,80}\)|\[[^\[\]]{0,80}\]|(?<!\w)"[^"]{0,80}"'
_CLAUSES = r"[;；]"
_COMMAS = r"[,\t，、،]"
_ANDS = r"(?:^| )(?:and|&) "


def read_names(text: str, known: Collection[str] = (), lines: Lines | None = None) -> list[str]:
    """The names in order. A line that is one of the `known` names is taken as it stands."""
    require(len(text) <= _LONGEST, "That is too much text to be a list of names.")

    rows: list[list[str]] = []
    emails: list[str] = []

    for line in visible(text).split("\n"):
        if tidy_name(line) in known:
            rows.append([tidy_name(line)])
        else:
            emails += _EMAIL.findall(line)
            rows += _rows(line, is_first=not rows)

    names = _settled([row for row in rows if row], lines)

    if len(emails) > len(names):
        raise RuleError(
            f"{quoted(emails[-1])} is an email address, which players would see. Give names."
        )

    return names


def _rows(line: str, is_first: bool) -> list[list[str]]:
    """A line's items, each as the cells that commas or columns divide it into."""
    line = unwrapped(line).strip()
    require(not re.search(r"<@!?\d+>", line), "A mention came as a number. Type that name.")

    if line.startswith("|"):
        line = "" if re.fullmatch(r"[-|: ]+", line) else line.replace("|", "\t").strip()

    if is_first and re.search(_COMMAS, line) and len(line) < 80 and _HEADINGS.fullmatch(line):
        return []

    items = [
        item
        for listed in _listed(_EMAIL.sub("", line).strip())
        for bullet in _BULLETS.split(listed)
        for item in _split(bullet, _CLAUSES)
    ]

    return [row for item in items for row in _cells(item)]


def _listed(line: str) -> list[str]:
    for mark in _LIST_MARKS:
        if re.match(mark, line):
            return [item.lstrip("@") for item in re.split(rf"(?:^|\s){mark}", line)]

    return [line]


def _cells(item: str) -> list[list[str]]:
    # A row's number, in a column of its own.
    item = re.sub(r"^\d+\t(?=\D)", "", item)
    parts = _split(item, _ANDS)
    cells = [name for part in parts for name in map(_name, _split(part, _COMMAS)) if name]

    # With an "and" in it, it is a list, whatever its commas.
    return [[name] for name in cells] if len(parts) > 1 else [cells]


def _split(text: str, separator: str) -> list[str]:
    parts, start = [], 0

    for match in re.finditer(f"{_PROTECTED}|({separator})", text, re.IGNORECASE):
        if match[1]:
            parts.append(text[start : match.start()])
            start = match.end()

    return [*parts, text[start:]]


def _name(cell: str) -> str:
    name = re.sub(r"^@(?=\w)|\s(?:and|&|[-–:])$", "", cell.strip(), flags=re.IGNORECASE)

    return tidy_name(re.sub(r'^"([^"]*)"$', r"\1", name))


def _settled(rows: list[list[str]], lines: Lines | None) -> list[str]:
    pairs = [row for row in rows if len(row) == 2]

    if len(pairs) > 1 and max(map(len, rows)) == 2:
        if lines is None:
            raise TwoToALine(f"Is {quoted(', '.join(pairs[0]), 40)} one person or two? Say which.")
        if lines is Lines.ONE:
            return [", ".join(row) for row in rows]

    return [name for row in rows for name in row]
