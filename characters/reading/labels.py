"""The words that say which ability a pasted score is for."""

import re

from ..rules.errors import require
from ..rules.house.abilities import USUAL, Abilities
from ..rules.pasted import plain, quoted
from ..rules.words import listing

_LONGEST_ABBREVIATION = 3

_REMARK = re.compile(r"\(([^()\d]*)\)")


def meanings(label: str, abilities: Abilities) -> list[str]:
    """The abilities that a label fits best: by its start, or else as "CN" fits Constitution."""
    letters = _letters(label)
    patterns = [f"{letters}$", letters]

    if len(letters) <= _LONGEST_ABBREVIATION:
        patterns.append(".*".join(letters))

    for pattern in patterns if letters else ():
        if names := [name for name in abilities.names if re.match(pattern, _letters(name))]:
            return names

    return []


def ability_for(label: str, abilities: Abilities) -> str:
    names = meanings(label, abilities)

    require(names, f"{quoted(label)} is not one of {listing(abilities.names, 'or')}.")
    require(len(names) == 1, f"{quoted(label)} could be {listing(names, 'or')}. Write it out.")

    return names[0]


def any_name(abilities: Abilities) -> str:
    """A pattern for each ability's name or key, in lower case."""
    spellings = (spelling for ability in abilities for spelling in (ability.label, ability.key))

    return f"(?:{'|'.join(re.escape(plain(spelling).lower()) for spelling in spellings)})"


def mentions(text: str, abilities: Abilities) -> list[str]:
    """The abilities that a sentence names. There "in" is a word, and not short for Intelligence."""
    return re.findall(rf"\b{any_name(abilities)}\b", text)


def without_remarks(text: str, abilities: Abilities) -> str:
    """Words in brackets go, unless they name an ability or each score has its own."""
    are_labels = len(set(_REMARK.findall(text))) == len(re.findall(r"\d+", text)) > 2

    def label_or_nothing(remark: re.Match[str]) -> str:
        return f" {remark[1]} " if are_labels or meanings(remark[1], abilities) else " "

    return _REMARK.sub(label_or_nothing, text)


def labels_in(runs: list[list[str]], scores: int, abilities: Abilities) -> tuple[str, ...]:
    """Words are labels if they name abilities or end in colons, or each score has some.

    `runs` are the words before the first score, and after each.
    """
    runs = [_without_speaker(run, abilities) for run in runs]
    labels = [" ".join(run) for run in runs if run]

    if len(labels) != scores:
        # They may head the columns of a table, where only a name of several words stays whole.
        names = [re.escape(name) for name in mentions(" ".join(labels), abilities) if " " in name]
        labels = re.findall("|".join([*names, r"\S+"]), " ".join(labels))

    unknown = [label for label in labels if not meanings(label, abilities)]

    if len(labels) != scores or scores < 3:
        for label in unknown:
            is_usual = mentions(label, USUAL) == [label]
            require(is_usual or label.endswith(":"), f"{quoted(label)} is not a score.")

    # One word before the whole list, or before every score, says who rolled or what.
    if len(labels) != scores or len(set(labels)) == 1:
        labels = [label for label in labels if not (label in unknown and label.endswith(":"))]

    return tuple(label.rstrip(":") for label in labels)


def _without_speaker(run: list[str], abilities: Abilities) -> list[str]:
    """The "Str" of "Mira: Str"."""
    if len(run) > 1 and run[0].endswith(":") and not mentions(run[0], abilities):
        return run[1:]

    return run


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, plain(text).lower()))
