"""A campaign's abilities, and the scales that turn a score into a modifier."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from ..errors import RuleError, require, require_within
from ..pasted import quoted
from ..words import ORDINALS, listing, signed

# One number for each ability, in the campaign's order.
Scores = tuple[int, ...]

N = TypeVar("N")

COUNTS = range(3, 11)
LONGEST_ABILITY = 20


@dataclass(frozen=True)
class Ability:
    label: str
    place: int

    @cached_property
    def key(self) -> str:
        return "".join(filter(str.isalpha, self.label))[:3].lower()

    @property
    def short(self) -> str:
        """For a narrow column. A name as short as Luck is left whole."""
        return self.label if len(self.label) <= len(self.key) + 1 else self.column

    @property
    def column(self) -> str:
        """The heading in a spreadsheet, which other programs rely on."""
        return self.key.capitalize()

    def __str__(self) -> str:
        return self.key

    def of(self, scores: Sequence[int]) -> int:
        return scores[self.place]


@dataclass(frozen=True)
class Abilities:
    names: tuple[str, ...]

    def __post_init__(self) -> None:
        require_within(len(self), COUNTS, "The number of abilities", "abilities")

        for ability in self:
            name, first = ability.label, self.named(ability.key)

            require(
                ability.key and len(name) <= LONGEST_ABILITY,
                f"An ability's name has a letter in it, and up to {LONGEST_ABILITY} characters.",
                "abilities",
            )
            require(
                first == ability,
                f"{first.label} and {name} both begin with “{ability.key}”. Rename one.",
                "abilities",
            )

    @cached_property
    def _each(self) -> list[Ability]:
        return [Ability(name, place) for place, name in enumerate(self.names)]

    def __iter__(self) -> Iterator[Ability]:
        return iter(self._each)

    def __len__(self) -> int:
        return len(self.names)

    def named(self, key: str) -> Ability:
        for ability in self:
            if ability.key == key:
                return ability

        raise RuleError(f"{quoted(str(key))} is not one of {listing(self.keys, 'or')}.")

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(ability.key for ability in self)

    @property
    def zeros(self) -> Scores:
        return (0,) * len(self)

    def having(self, by_key: Mapping[str, int]) -> Scores:
        """A number for each ability, which is 0 for any that is not named."""
        return tuple(by_key.get(key, 0) for key in self.keys)

    def by_key(self, numbers: Sequence[N]) -> dict[str, N]:
        return dict(zip(self.keys, numbers, strict=True))

    def changes(self, amounts: Scores) -> str:
        """For example "Con +2, Cha −2", with the gains first."""
        touched = [pair for pair in zip(self, amounts, strict=False) if pair[1]]
        touched.sort(key=lambda pair: pair[1] < 0)

        return ", ".join(f"{ability.short} {signed(amount)}" for ability, amount in touched)

    def missed(self, minimums: Scores, scores: Scores) -> str:
        """The minimums that the scores fall short of, such as "Constitution 9 or more"."""
        short = [
            f"{ability.label} {least}"
            for ability, least, score in zip(self, minimums, scores, strict=False)
            if score < least
        ]

        return f"{listing(short)} or more" if short else ""

    def label(self, key: str) -> str:
        """For a log, which may have been damaged."""
        return self.named(key).label if key in self.keys else key


USUAL = Abilities(("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"))


def numbered(count: int) -> Abilities:
    """So many abilities, for sums to which their names make no difference."""
    return USUAL if count == len(USUAL) else Abilities(ORDINALS[:count])


OLD_SCHOOL_RANGES = {
    -3: range(3, 4),
    -2: range(4, 6),
    -1: range(6, 9),
    0: range(9, 13),
    1: range(13, 16),
    2: range(16, 18),
    3: range(18, 19),
}
_OLD_SCHOOL_TOPS = [scores[-1] for scores in OLD_SCHOOL_RANGES.values()]


class Scale(StrEnum):
    D20 = "d20"
    OLD_SCHOOL = "old-school"
    NONE = "none"

    def modifier(self, score: int) -> int:
        if self is Scale.OLD_SCHOOL:
            return min(bisect_left(_OLD_SCHOOL_TOPS, score) - 3, 3)

        return (score - 10) // 2 if self is Scale.D20 else 0

    def shown(self, score: int) -> int | None:
        return None if self is Scale.NONE else self.modifier(score)

    @property
    def description(self) -> str:
        if self is Scale.D20:
            return "Each score gives a modifier to your rolls: +0 at 10, +1 at 12, and so on."
        if self is Scale.OLD_SCHOOL:
            return "Each score gives a modifier to your rolls: +0 from 9 to 12, up to +3 at 18."

        return "Scores have no modifiers."


def with_modifier(score: int, scale: Scale) -> str:
    return str(score) if scale is Scale.NONE else f"{score} ({signed(scale.modifier(score))})"
