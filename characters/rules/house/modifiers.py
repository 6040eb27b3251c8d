"""The tables that turn a score into a modifier."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby, pairwise

from ..errors import RuleError, require, require_within
from ..words import a_score, listing, runs, signed

# What a GM's own table may hold.
TYPED_SCORES = range(101)
TYPED_MODIFIERS = range(-20, 21)

PERCENTAGES = range(1, 101)

_SETTING = "modifier_table"


@dataclass(frozen=True)
class ModifierTable:
    """The modifiers of an unbroken run of scores, from `lowest` upwards."""

    lowest: int
    modifiers: tuple[int, ...]

    def __post_init__(self) -> None:
        require(self.modifiers, "Give a modifier for each score.", _SETTING)

        for score, (less, more) in enumerate(pairwise(self.modifiers), self.lowest + 1):
            if more < less:
                raise RuleError(
                    f"A higher score never has a lower modifier, but {a_score(score)} has "
                    f"{signed(more)} and {a_score(score - 1)} has {signed(less)}.",
                    _SETTING,
                )

    def __str__(self) -> str:
        return "; ".join(self.rows)

    def of(self, score: int) -> int:
        """The ends stretch to cover any score."""
        return self.modifiers[min(max(score - self.lowest, 0), len(self.modifiers) - 1)]

    @cached_property
    def ranges(self) -> dict[int, range]:
        """The scores that give each modifier."""
        ranges, first = {}, self.lowest

        for modifier, alike in groupby(self.modifiers):
            ranges[modifier] = range(first, first + len(list(alike)))
            first = ranges[modifier].stop

        return ranges

    def span(self, modifier: int) -> str:
        scores = self.ranges[modifier]

        return f"{scores[0]}–{scores[-1]}" if len(scores) > 1 else str(scores[0])

    @property
    def rows(self) -> list[str]:
        return [f"{self.span(modifier)}: {signed(modifier)}" for modifier in self.ranges]

    def check_as_typed(self) -> None:
        for score in (self.lowest, self.lowest + len(self.modifiers) - 1):
            require_within(score, TYPED_SCORES, "A score", _SETTING)

        for modifier in self.ranges:
            require_within(modifier, TYPED_MODIFIERS, "A modifier", _SETTING)

        require(len(self.ranges) > 1, "Give at least two different modifiers.", _SETTING)


def table_of(by_score: Mapping[int, int]) -> ModifierTable:
    run = range(min(by_score, default=1), max(by_score, default=0) + 1)

    if gaps := [score for score in run if score not in by_score]:
        raise RuleError(
            f"The table has a gap: give a modifier for {listing(runs(gaps))}.", _SETTING
        )

    return ModifierTable(run.start, tuple(by_score[score] for score in run))


def _table(lowest: int, tops: Mapping[int, int]) -> ModifierTable:
    """From the highest score that gives each modifier."""
    scores = range(lowest, max(tops.values()) + 1)

    return table_of({s: min(m for m, top in tops.items() if s <= top) for s in scores})


def _d20(scores: range) -> ModifierTable:
    return ModifierTable(scores.start, tuple((score - 10) // 2 for score in scores))


OLD_SCHOOL = _table(3, {-3: 3, -2: 5, -1: 8, 0: 12, 1: 15, 2: 17, 3: 18})


class Scale(StrEnum):
    D20 = "d20"
    OLD_SCHOOL = "old-school"
    SHADOWDARK = "shadowdark"
    WITHOUT_NUMBER = "without-number"
    TRAVELLER = "traveller"
    CUSTOM = "custom"
    PERCENTILE = "percentile"
    NONE = "none"

    @property
    def has_modifiers(self) -> bool:
        return self not in (Scale.PERCENTILE, Scale.NONE)


SCALES = {
    # The books set it no end, so it runs far past any score in play.
    Scale.D20: _d20(range(1000)),
    Scale.OLD_SCHOOL: OLD_SCHOOL,
    Scale.SHADOWDARK: _d20(range(3, 19)),
    Scale.WITHOUT_NUMBER: _table(3, {-2: 3, -1: 7, 0: 13, 1: 17, 2: 18}),
    Scale.TRAVELLER: _table(0, {-3: 0, -2: 2, -1: 5, 0: 8, 1: 11, 2: 14, 3: 15}),
}


def half_and_fifth(score: int) -> str:
    return f"{score // 2}/{score // 5}"
