"""Scores as they come from chat, forums, spreadsheets, dice bots and Abilgen's own pages."""

import re
from dataclasses import dataclass

from ..rules.dice import Dice, notation
from ..rules.errors import RuleError, require
from ..rules.house.abilities import USUAL, Scale
from ..rules.pasted import plain, quoted
from ..rules.words import NUMBER_WORDS, counted, in_a_row, listing, signed, spelled

_LONGEST = 5000

_BRACKETED = r"[(\[{][^()\[\]{}]*[)\]}]"
_DICE = r"(?<![a-z\d])\d*d\d+[a-z\d<>=]*"
_MAKES = r"(?:=>?|->|→|⟶|result:?|total:?)"

# What stands around the scores, and what is left in its place. The order matters.
_TRIMMINGS = [
    # A bot's line: its dice, their faces, perhaps a constant, and the result.
    (
        rf"{_DICE} ?:? ?{_BRACKETED}(?: ?[+-] ?(?:{_DICE} ?{_BRACKETED}|\d+))* ?{_MAKES} ?(\d+)",
        r" \1 ",
    ),
    (rf"(?:\w+ )?request: ?{_BRACKETED}", " "),
    (rf"(?:roll: ?)?{_BRACKETED} ?(?:=>?|->|→|⟶|result:) ?(\d+)", r" \1 "),
    (rf"{_DICE} ?(?:{_MAKES}|:) ?(\d+)", r" \1 "),
    (rf"(\d+) ?(?:<-|←|⟵) ?{_BRACKETED}(?: ?{_DICE})?", r" \1 "),
    # Figures that are not scores.
    (r"\[\d\d?:\d\d(?: ?[ap]m)?\]|(?<=\|) ?:?-+:? ?(?=\|)", " "),
    (r"~~[^~]*~~", " "),
    (r"\b(?:total|sum) ?[:=]? ?\d+|\blevel \d+|\bset \d+:", " "),
    (r"(?:^|(?<=[,(\[]))\s?-?\d+ (?:points?|pts|total)\b", " "),
    (r"\b(?:roll|stat|score) ?#?\d+ ?[:=]", " "),
    # A modifier that stands before its score, as in "STR +2 (15)", or is a bare 0 after it.
    (r"(?<=[a-z:] )[+-]\d \((\d+)\)", r"\1"),
    (r"(?<=\d) 0(?![\d.])", " "),
    # Remarks, mentions and headings.
    (r"\([^()\d]*\)|@\S+|:[a-z_]+:", " "),
    (
        r"\b(?:and|the|set|stands|confirmed|you|have|rolled|so far|standard|array|scores|stats)\b",
        " ",
    ),
    # Hyphens and full stops that only stand between things.
    (r"(?<=\d)-(?=\d)|(?<!\S)-+(?!\d)|\.(?!\d)", " "),
]

_NUMBERING = re.compile(rf"{_BRACKETED}|(?<![\w.+-])#?(\d+)[.:)](?!\d)")

# Numbers, and what they come to: "6+5+4 = 15", "6 5 4 = 15" or "[6, 5, 4, 3] 15".
_WORKED = re.compile(
    r"(?<![\w+])(\d{1,3}(?:(?: ?\+ ?\d{1,3}){1,19}|(?:[ ,]+\d{1,3}){1,19})) ?= ?(\d+)"
    r"|\[(\d+(?:[ ,]+\d+)+)\] (\d+)"
)
_SUM = re.compile(r"(?<![\d+])\d{1,3}(?:(?:\+ ?| \+ )\d{1,3})+(?!\d)")
_TOKEN = re.compile(r"[(\[] ?[+-]?\d+ ?[)\]]|[^\s,;:=/|、·•&*()\[\]{}]+:?")


@dataclass(frozen=True)
class Labelled:
    values: tuple[int, ...]

    # In lower case, one for each score. Empty unless every score had one.
    labels: tuple[str, ...] = ()


def read_scores(text: str) -> Labelled:
    def without_total(match: re.Match[str]) -> str:
        terms, result = _terms(match)

        if max(terms) <= 6 and sum(sorted(terms)[-3:]) == result:
            return f" {result} "

        return f" {in_a_row(terms)} " if sum(terms) == result else match[0]

    return _read(_WORKED.sub(without_total, _trimmed(text)))


def _terms(worked: re.Match[str]) -> tuple[list[int], int]:
    terms = re.findall(r"\d+", worked[1] or worked[3])

    return list(map(int, terms)), int(worked[2] or worked[4])


def read_results(text: str, dice: Dice) -> Labelled:
    """What real dice gave. One result may be written as its dice added up."""

    def worked_out(match: re.Match[str]) -> str:
        terms, result = _terms(match)

        if "+" in match[0]:
            _added_up(match[1], dice)
        elif max(terms) > _top_face(dice):
            return f" {in_a_row(terms)} " if sum(terms) == result else match[0]

        return f" {result} "

    text = _WORKED.sub(worked_out, _trimmed(text))
    scores = _read(_SUM.sub(lambda match: str(_added_up(match[0], dice)), text))
    faces, thrown = scores.values, sum(pool.count for pool in dice.pools)

    require(
        len(faces) == 1
        or scores.labels
        or len(faces) not in (thrown, _kept(dice))
        or max(faces) > _top_face(dice),
        f"{listing(faces) if faces else ''} could be one throw's dice, or several results. "
        "Put + between dice, or each result in its own box.",
    )

    return scores


def in_order(results: Labelled, awaited: tuple[str, ...]) -> tuple[int, ...]:
    """Results for the rolls that are awaited, by their labels where those name the rolls."""
    count, keys = len(results.values), [name[:3].lower() for name in awaited]
    labels = [label[:3] for label in results.labels]

    require(count, "Type what you rolled.")
    require(
        count <= len(awaited),
        f"That is {count} results, and there is room for {spelled(len(awaited))}.",
    )

    if len(labels) < count or not set(labels) & set(keys):
        return results.values

    require(sorted(labels) == sorted(keys[:count]), f"Give {listing(awaited[:count])} next.")

    return tuple(results.values[labels.index(key)] for key in keys[:count])


def _top_face(dice: Dice) -> int:
    return max(pool.sides for pool in dice.pools)


def _kept(dice: Dice) -> int:
    return sum(pool.kept for pool in dice.pools)


def _added_up(text: str, dice: Dice) -> int:
    terms, kept = [int(term) for term in re.findall(r"\d+", text)], _kept(dice)
    most_terms = kept + 1 if dice.constant > 0 else kept

    require(
        len(terms) <= most_terms,
        f"{quoted(text)} adds {len(terms)} numbers, and {notation(dice)} keeps "
        f"{counted(kept, 'die', 'dice')}. Add only those.",
    )
    require(
        len(terms) != kept or not dice.constant,
        f"{quoted(text)} may leave out the {signed(dice.constant)}. Type the whole result.",
    )
    require(
        max(terms) <= max(_top_face(dice), dice.constant),
        f"{quoted(text)} has a number that no die of {notation(dice)} shows.",
    )

    return sum(terms)


def _trimmed(text: str) -> str:
    text = " ".join(text.split())
    require(len(text) <= _LONGEST, "That is too much text to be scores.")

    text = " ".join(plain(text).lower().split())

    # Our own text for chat names the character first, and a name may hold anything.
    text = re.sub(r"^.{1,200}\blevel \d+(?:, -?\d+ points?)? (?=\w{3} +\d)", "", text)
    marks = [mark for mark in _NUMBERING.findall(text) if mark]

    if len(marks) > 1 and marks == [str(n) for n in range(1, len(marks) + 1)]:
        text = _NUMBERING.sub(
            lambda m: " " if m[1] else m[0], re.sub(r"\b(?:roll|stat|score) ?(?=#?\d)", "", text)
        )

    for pattern, replacement in _TRIMMINGS:
        text = re.sub(pattern, replacement, text)

    return text


def _read(text: str) -> Labelled:
    values: list[int] = []
    words: list[str] = []
    takes_modifier = False

    for token in _TOKEN.findall(text):
        bare = token.strip("([ ]):")

        if re.fullmatch(r"[^\W\d_]{2,}(?:[-'][^\W\d_]+)*", bare) and bare not in NUMBER_WORDS:
            words.append(token)
        elif not re.fullmatch(r"[+-]?[0-9]{1,3}", bare):
            raise RuleError(f"{quoted(bare or token)} is not a score.")
        elif takes_modifier and _is_modifier(token, int(bare), values[-1]):
            takes_modifier = False
        else:
            require(not bare.startswith("-"), f"{quoted(bare)} is not a score.")
            values.append(int(bare))
            takes_modifier = token[0].isdigit()

    require(
        len(words) < 3 or len(values) != 2 * len(words),
        "Each ability has two numbers there. Give the scores alone.",
    )

    return Labelled(tuple(values), _labels(words, len(values)))


def _is_modifier(token: str, number: int, score: int) -> bool:
    has_sign, has_brackets = "+" in token or "-" in token, token[0] in "(["
    agrees = number in (Scale.D20.modifier(score), Scale.OLD_SCHOOL.modifier(score))

    if has_sign and not (has_brackets or agrees):
        require(
            number > Scale.D20.modifier(20),
            f"{quoted(token)} could be a score, or something added to the {score}. "
            "Give the scores alone.",
        )
        return False

    return (has_sign and has_brackets) or (agrees and (has_sign or has_brackets))


def _labels(words: list[str], scores: int) -> tuple[str, ...]:
    """Words are labels if they name usual abilities or end in colons, or each score has one."""
    usual = {name for ability in USUAL for name in (ability.short.lower(), ability.label.lower())}

    if len(words) != scores or scores < 3:
        for word in words:
            require(word in usual or word.endswith(":"), f"{quoted(word)} is not a score.")

    return tuple(word.rstrip(":") for word in words) if len(words) == scores else ()
