"""The rolls in a dice bot's reply, known by their shape and not by any bot's words.

A one-line box turns line breaks into spaces, so nothing here depends on them.
"""

import re
from collections import Counter

from ..rules.errors import require
from ..rules.house.abilities import Abilities
from ..rules.pasted import quoted
from .labels import meanings, mentions

DICE = r"(?<![a-z\d])\d*[dw]\d+[a-z\d<>]*(?:(?<=[a-z<>])=\d[a-z\d]*)?"

_WORD = r"[^\W\d_]+"
_FACES = r"[(\[{][ ,]*\d[\d ,+>*!d-]*[)\]}]"
_WORKING = rf"(?: ?[-+*x×] ?(?:{DICE}|\d+)|:? ?{_FACES}){{0,20}}"
_EQUALS = r"(?:=>?|->|[→⟶➔＞>])"
_RESULT = r"(?P<result>\d{1,3})(?![\w+]|[.:]\d)"

# The dice or their faces, then a sign or one word, and the result. Or the result comes first.
_ROLL = re.compile(
    rf"(?:(?:{DICE}{_WORKING}:? ?)?{_FACES}{_WORKING} ?(?:{_EQUALS}|:|,? ?{_WORD} ?[:=])"
    rf"|{DICE}{_WORKING} ?{_EQUALS})"
    rf"(?: ?\d[\d +*]{{0,60}}=)? ?{_RESULT}"
    rf"|(?<!\w)(?P<first>\d{{1,3}}) ?(?:<-|[←⟵]) ?{_FACES}(?: ?{DICE})?{_WORKING}"
)

# Less sure shapes, for a reply with none of those: "4d6kh3 14", and "6, 5, 4, 1 = 15".
_DICE_AND_RESULT = re.compile(
    rf"{DICE}{_WORKING}(?: {_WORD}:|:| ) ?{_RESULT}(?![ ,]+\d+\b(?![.:)])| ?(?:times|x)\b)"
)
_BARE_FACES = re.compile(rf"(?<![\w+])\d(?:[ ,+]+\d){{1,19}} ?= ?{_RESULT}")

_SEVERAL_NUMBERS = re.compile(r"(?<![\w:/.])\d\d?(?:[ ,+]+\d\d?(?![\w:/]))+")

# Numbers that add up to more than any score are a set and its total, and not one roll.
_HIGHEST_SCORE = 30


def without_chatter(text: str, abilities: Abilities) -> str:
    """A reply's results and their labels. Text with no rolls in it comes back as it is."""
    if not (rolls := _rolls_in(text)):
        return text

    results = [_result(roll) for roll in rolls]
    starts = [0, *(roll.end() for roll in rolls)]
    ends = [*(roll.start() for roll in rolls), len(text)]
    gaps = _unnumbered([text[start:end] for start, end in zip(starts, ends, strict=True)])
    parts = []

    for gap, label, roll in zip(gaps, _labels(gaps, abilities), [*rolls, None], strict=True):
        if _holds_scores(gap, results, abilities):
            parts.append(gap)
        else:
            _check_nothing_is_lost(gap, results)
            parts.append(label)

        if roll:
            # A sum stays whole, to be checked against the dice that the table uses.
            parts.append(roll[0] if roll.re is _BARE_FACES else str(_result(roll)))

    return " ; ".join(parts)


def has_rolls(text: str) -> bool:
    return bool(_rolls_in(text))


def _rolls_in(text: str) -> list[re.Match[str]]:
    if rolls := [roll for roll in _ROLL.finditer(text) if _is_one_roll(roll)]:
        return rolls

    sums = list(_BARE_FACES.finditer(text))

    # A sum or two is how people type their own results, among which no word is passed over.
    return list(_DICE_AND_RESULT.finditer(text)) or (sums if len(sums) > 2 else [])


def _result(roll: re.Match[str]) -> int:
    return int(roll["result"] or roll["first"])


def _is_one_roll(roll: re.Match[str]) -> bool:
    faces = _numbers(" ".join(re.findall(_FACES, roll[0])))

    if len(faces) == 1:
        # In "Str: 16 (3) Dex: 14" that is a modifier.
        return bool(re.search(DICE, roll.string)) or faces == [_result(roll)]

    return not sum(faces) == _result(roll) > _HIGHEST_SCORE


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"(?<!\d)\d{1,3}(?!\d)", text)]


def _unnumbered(gaps: list[str]) -> list[str]:
    """Without the 1, 2, 3 that some bots put before their rolls."""
    found = [re.search(rf"(?<!\d){n}\W*$", gap) for n, gap in enumerate(gaps[:-1], start=1)]
    before = [mark.string[: mark.start()] for mark in found if mark]

    return [*before, gaps[-1]] if len(before) == len(found) else gaps


def _labels(gaps: list[str], abilities: Abilities) -> list[str]:
    """For each gap between the rolls, what it says of their abilities."""
    rolls = len(gaps) - 1
    named = [mentions(gap, abilities) for gap in gaps]

    if sum(map(len, named)) == rolls:
        return [" ; ".join(names) for names in named]

    # A word that comes with every roll is no label. Any other may be, before its roll or after.
    words = [re.findall(_WORD, gap) for gap in gaps]
    counts = Counter(word for each in words for word in each)
    own = [[word for word in each if counts[word] < max(rolls, 2)] for each in words]
    before = ["".join(each[-1:]) for each in own[:-1]] + [""]
    after = [""] + ["".join(each[:1]) for each in own[1:]]
    labels = max(before, after, key=lambda side: sum(bool(meanings(w, abilities)) for w in side))

    if len(set(labels) - {""}) == rolls and (rolls > 1 or len(counts) == 1):
        return [label and f"{label}:" for label in labels]

    return [" ".join(mentions(label, abilities)) for label in before]


def _holds_scores(gap: str, results: list[int], abilities: Abilities) -> bool:
    """Whether what stands between two rolls is more scores, typed without their dice."""
    rest = re.sub(_WORD, lambda word: "" if meanings(word[0], abilities) else word[0], gap)
    numbers, total = _numbers(gap), sum(results)

    if not numbers or not re.fullmatch(r"(?:[\d ,;+=/]|:(?!\d))*", rest):
        return False

    require(
        total > _HIGHEST_SCORE or len(results) == 1 or gap.strip(" =") != str(total),
        f"“{total}” could be another score, or the total of the rolls. Give the scores alone.",
    )

    return total <= _HIGHEST_SCORE or total not in numbers


def _check_nothing_is_lost(gap: str, results: list[int]) -> None:
    """A remark may repeat the results. Any other list may be scores, or a roll cut short."""
    for numbers in _SEVERAL_NUMBERS.findall(gap):
        require(
            set(_numbers(numbers)) <= {*results, sum(results)},
            f"{quoted(numbers)} stands among the rolls, but is not a roll with its result. "
            "Complete it, or take it out.",
        )
