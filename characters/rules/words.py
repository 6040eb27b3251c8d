"""Numbers and lists as a person would say them."""

from collections.abc import Iterable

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
)

# Every dash that a keyboard or a word processor puts where a minus sign was meant.
PLAIN_MINUS = str.maketrans(dict.fromkeys("−‐‑‒–—", "-"))


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return figure(number) if number < 0 else f"+{number}"


def spelled(number: int) -> str:
    return NUMBER_WORDS[number] if 0 <= number < len(NUMBER_WORDS) else figure(number)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if abs(number) == 1 else plural or noun + 's'}"


def article(number: int) -> str:
    """The "a" or "an" that goes before a score."""
    return "an" if str(number).startswith("8") or number in (11, 18) else "a"


def a_score(score: int) -> str:
    return f"{article(score)} {score}"


def listing(items: Iterable[object], last: str = "and") -> str:
    *leading, final = [figure(item) if isinstance(item, int) else str(item) for item in items]

    return f"{', '.join(leading)} {last} {final}" if leading else final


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
