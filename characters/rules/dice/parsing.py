"""Text to dice. An expression is understood whole, or refused with its cause."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from itertools import product

from ..errors import RuleError, require
from ..words import counted
from .model import Dice, Pool
from .printing import notation
from .spelling import WORDED, in_symbols

MAX_LENGTH = 100


class Doubt(Enum):
    """A spelling on which the well-known rollers disagree."""

    REPEATS = "A plain reroll goes on until the face is gone in Roll20, but is once in Foundry."
    INCLUDES = "Roll20 counts the number after < or > as rerolled too, but Avrae does not."
    LOWER = "Dice Maiden rerolls every lower face too."
    KEEPS = "L and H keep dice in some rollers and drop them in others."


class AmbiguousDice(RuleError):
    def __init__(self, doubts: list[Doubt], meanings: list[Dice]) -> None:
        reasons = " ".join(doubt.value for doubt in doubts)
        spellings = " or ".join(map(notation, meanings))

        super().__init__(f"{reasons} Write {spellings}.")
        self.meanings = meanings


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    require(len(text) <= MAX_LENGTH, f"Dice can be at most {MAX_LENGTH} characters long.")
    require(text.strip(), "Type some dice, such as 3d6 or 4d6 drop lowest.")

    symbols = in_symbols(text)
    reader = _Reader(text, symbols, dict.fromkeys(Doubt, True))

    with suppress(RuleError):
        dice = reader.read()

        if not reader.doubts:
            return dice

    raise _doubt_or_fault(text, symbols)


def _doubt_or_fault(text: str, symbols: str) -> RuleError:
    """Read the text every way that it could be meant."""
    doubts: list[Doubt] = []
    meanings: list[Dice] = []
    faults: list[RuleError] = []

    for answers in product((True, False), repeat=len(Doubt)):
        reader = _Reader(text, symbols, dict(zip(Doubt, answers, strict=True)))

        try:
            meanings.append(reader.read())
        except RuleError as fault:
            faults.append(fault)

        doubts += reader.doubts

    if not meanings:
        return faults[0]

    return AmbiguousDice(list(dict.fromkeys(doubts)), list(dict.fromkeys(meanings)))


_POOL = re.compile(r"(?P<sign>[+-]?)(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)")
_CONSTANT = re.compile(r"[+-]?[0-9]+")
_REROLL = re.compile(
    r"(?P<how>rr|ro|ir|r)(?P<test><=|>=|<|>|=|)(?P<faces>[0-9]+(?:\.\.[0-9]+|(?:,[0-9]+)*))"
)
_MINIMUM = re.compile(r"min?([0-9]+)")
_KEEP = re.compile(
    r"(?P<how>k[hl]?|d[hl]?|p[hl]|-[hl]|[bwhl])"
    # Without a number, it must not be the start of some other word.
    r"(?:(?P<number>[0-9]+)|(?![a-z])|(?=(?:r[ro]?|ir|min?)[0-9<>=]|[dp][hl]))"
)

# For each way of writing it: whether it keeps (or else drops), and whether at the high end.
_KEEP_MEANINGS = {
    **dict.fromkeys(("k", "kh", "b"), (True, True)),
    **dict.fromkeys(("kl", "w"), (True, False)),
    **dict.fromkeys(("dh", "ph", "-h"), (False, True)),
    **dict.fromkeys(("d", "dl", "pl", "-l"), (False, False)),
}


@dataclass
class _Draft:
    """A pool part-way through being read."""

    pool: Pool
    keeps: bool = False
    drops: bool = False


class _Reader:
    """One pass over the symbols, settling each doubt as `answers` says."""

    def __init__(self, text: str, symbols: str, answers: dict[Doubt, bool]) -> None:
        self.text = text
        self.rest = symbols
        self.answers = answers
        self.doubts: list[Doubt] = []
        self.drafts: list[_Draft] = []
        self.constant = 0
        self.detached = self.worded = False

    def read(self) -> Dice:
        self._term()

        while self.rest:
            if self.rest[0] in "+-" and not _KEEP.match(self.rest):
                self._term()
            else:
                self._instruction()

        require(
            len(self.drafts) <= 1 or not self.detached,
            "With several kinds of dice, put each instruction in symbols "
            "straight after its own dice, as in 3d6b2+1d4.",
        )

        dice = Dice(tuple(draft.pool for draft in self.drafts), self.constant)

        # A form shows dice as their notation, so that has to be readable in its turn.
        require(
            len(notation(dice)) <= MAX_LENGTH,
            f"Written out in full, those dice take more than {MAX_LENGTH} characters.",
        )

        return dice

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.rest):
            self.rest = self.rest[match.end() :]

        return match

    def _answer(self, doubt: Doubt) -> bool:
        self.doubts.append(doubt)

        return self.answers[doubt]

    def _term(self) -> None:
        if match := self._take(_POOL):
            count = int(match["count"] or 1)
            sides = 100 if match["sides"] == "%" else int(match["sides"])

            self.drafts.append(_Draft(Pool(count, sides, -1 if match["sign"] == "-" else 1)))
        elif match := self._take(_CONSTANT):
            self.constant += int(match[0])
            self.detached |= bool(self.rest) and self.rest[0] not in "+-"
        else:
            raise self._not_understood()

    def _instruction(self) -> None:
        self.worded = self.rest.startswith(WORDED)
        self.detached |= self.worded
        self.rest = self.rest.removeprefix(WORDED)

        if not self.drafts:
            raise self._not_understood()

        draft = self.drafts[-1]

        if match := self._take(_REROLL):
            self._reroll(draft, match)
        elif match := self._take(_MINIMUM):
            self._minimum(draft, int(match[1]))
        elif match := self._take(_KEEP):
            self._keep(draft, match)
        else:
            raise self._not_understood()

    def _reroll(self, draft: _Draft, match: re.Match[str]) -> None:
        pool = draft.pool
        how = match["how"]
        until_gone = self._answer(Doubt.REPEATS) if how == "r" else how != "ro"

        require(
            not pool.rerolled or pool.until_gone == until_gone,
            "Rerolls must all happen once, or all go on until the faces are gone.",
        )

        faces = pool.rerolled | self._faces(match, pool.sides, until_gone)
        draft.pool = replace(pool, rerolled=faces, until_gone=until_gone)

    def _faces(self, match: re.Match[str], sides: int, until_gone: bool) -> set[int]:
        numbers = [int(number) for number in re.findall("[0-9]+", match["faces"])]
        how, test, first = match["how"], match["test"], numbers[0]

        if test in ("<", ">") and how in ("r", "ro"):
            # A bare r that repeats is Roll20's, whose comparisons include the number.
            includes = until_gone if how == "r" else self._answer(Doubt.INCLUDES)
            test += "=" * includes
        elif how == "ir" and not test and len(numbers) == 1:
            test = "<="  # Dice Maiden's rerolls take in every lower face.
        elif re.fullmatch("r(?!1$)[0-9]+", match[0]) and not (until_gone or self.worded):
            test = "" if self._answer(Doubt.LOWER) else "<="

        if test in ("", "="):
            for number in numbers:
                require(1 <= number <= sides, f"A d{sides} has no {number} to reroll.")

            faces = set(range(first, numbers[1] + 1) if ".." in match["faces"] else numbers)
        else:
            require(len(numbers) == 1, f"Put one number after {test}.")
            edge = {"<": first - 1, "<=": first, ">": first + 1, ">=": first}[test]
            below = test.startswith("<")
            faces = {n for n in range(1, sides + 1) if (n <= edge if below else n >= edge)}

        require(faces, f"That reroll matches no face of a d{sides}.")

        return faces

    def _minimum(self, draft: _Draft, minimum: int) -> None:
        require(draft.pool.minimum == 1, "Give only one minimum.")
        draft.pool = replace(draft.pool, minimum=minimum)

    def _keep(self, draft: _Draft, match: re.Match[str]) -> None:
        pool = draft.pool
        how, number = match["how"], int(match["number"] or 1)
        keeps, high = _KEEP_MEANINGS.get(how) or (self._answer(Doubt.KEEPS), how == "h")

        already_dropped = pool.drop_highest if high else pool.drop_lowest
        require(
            not (draft.keeps or already_dropped or (keeps and draft.drops)),
            "That says twice which dice to keep. Say it once.",
        )
        require(
            number <= pool.count,
            f"That {'keeps' if keeps else 'drops'} {number} dice, "
            f"but rolls only {counted(pool.count, 'die', 'dice')}.",
        )

        dropped = pool.count - number if keeps else number

        if keeps == high:
            draft.pool = replace(pool, drop_lowest=dropped)
        else:
            draft.pool = replace(pool, drop_highest=dropped)

        draft.keeps, draft.drops = keeps, not keeps

    def _not_understood(self) -> RuleError:
        rest = self.rest.replace(WORDED, " ").strip()

        if self.drafts and re.match(r"[,;]?(!|i?e(\d|$|[<>=kd])|x(o|$|[<>=kd\d])|explod)", rest):
            return RuleError("Exploding dice have no highest result, so they cannot be used.")
        if re.match(r"[*×/÷]", rest):
            return RuleError("Dice can be added and subtracted, but not multiplied or divided.")
        if not rest:
            return RuleError("That stops short. Try something like 3d6 or 4d6 drop lowest.")

        # Quote the writer's own words where they can be told, and not their rewritten form.
        own = [word for word in re.findall(r"[^\W\d]{3,}", self.text) if word.lower() in rest]
        rest = " ".join(own) or rest

        return RuleError(f"“{rest}” is not understood. Try something like 3d6 or 4d6 drop lowest.")
