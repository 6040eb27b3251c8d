"""Numbers and lists as a person would say them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

# The most characters in the name of a campaign, a character, a player or an ancestry.
NAME_LENGTH = 60

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen", "twenty"),
)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
    *("thirteenth", "fourteenth", "fifteenth", "sixteenth"),
)


_PLAIN_APOSTROPHE = str.maketrans(dict.fromkeys("’‘ʼʻ`´′", "'"))

# Unicode does not take these apart into a letter and an accent.
_UNSTRUCK = str.maketrans("øłđħı", "oldhi")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return figure(number) if number < 0 else f"+{number}"


def spelled(number: int) -> str:
    return NUMBER_WORDS[number] if 0 <= number < len(NUMBER_WORDS) else figure(number)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{f'{number:,}'.replace('-', '−')} {noun if abs(number) == 1 else plural or noun + 's'}"


def article(number: int) -> str:
    """The "a" or "an" that goes before a score."""
    return "an" if str(number).startswith("8") or number in (11, 18) else "a"


def a_score(score: int) -> str:
    return f"{article(score)} {score}"


def listing(items: Iterable[object], last: str = "and") -> str:
    *leading, final = [figure(item) if isinstance(item, int) else str(item) for item in items]

    return f"{', '.join(leading)} {last} {final}" if leading else final


def a_few(items: Sequence[object], most: int = 5) -> str:
    """A listing that stays short: "Ada, Bo and 7 more"."""
    more = len(items) - most

    return listing([*items[:most], f"{more:,} more"] if more > 1 else items)


def in_a_row(scores: Iterable[int]) -> str:
    return " ".join(map(str, scores))


def percent(chance: float, places: int = 0) -> str:
    """A chance as a percentage, never rounded to a certainty that it is not."""
    smallest = 10**-places
    rounded = round(chance * 100, places)

    if rounded == 0 and chance > 0:
        return f"under {smallest:g}%"
    if rounded == 100 and chance < 1 - 1e-12:
        return f"over {100 - smallest:g}%"

    return f"{rounded:.{places}f}%"


def one_in(chance: float, noun: str = "throw") -> str:
    if chance > 0.25:
        return f"{percent(chance)} of {noun}s"
    if chance < 1e-15:
        return f"fewer than 1 {noun} in a million billion"

    return f"1 {noun} in {round(1 / chance):,}"


def runs(numbers: Iterable[int]) -> list[str]:
    """Numbers in order, with each unbroken run of four or more as "3 to 9"."""
    phrases = []

    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [figure(number) for _, number in group]
        phrases += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run

    return phrases


def folded(name: str) -> str:
    """A name without what spellings of it differ by: case, accents and kinds of apostrophe."""
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN_APOSTROPHE).casefold())

    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters)).translate(_UNSTRUCK)
