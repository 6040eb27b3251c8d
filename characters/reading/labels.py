"""The words that say which ability a pasted score is for."""

import re

from ..rules.errors import require
from ..rules.house.abilities import Abilities
from ..rules.pasted import plain, quoted
from ..rules.words import listing

_LONGEST_ABBREVIATION = 3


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


def mentions(text: str, abilities: Abilities) -> list[str]:
    """The abilities that a sentence names. There "in" is a word, and not short for Intelligence."""
    spellings = [
        re.escape(plain(spelling).lower())
        for ability in abilities
        for spelling in (ability.label, ability.key)
    ]

    return re.findall(rf"\b(?:{'|'.join(spellings)})\b", text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, plain(text).lower()))
