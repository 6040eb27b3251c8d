"""The six abilities, and the scales that turn a score into a modifier."""

from bisect import bisect_left
from enum import StrEnum

# One number for each ability, in the order of `ABILITIES`.
Six = tuple[int, ...]

ZEROS: Six = (0,) * 6


class Ability(StrEnum):
    STRENGTH = "str"
    DEXTERITY = "dex"
    CONSTITUTION = "con"
    INTELLIGENCE = "int"
    WISDOM = "wis"
    CHARISMA = "cha"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def short(self) -> str:
        return self.value.capitalize()

    def of(self, six: Six) -> int:
        return six[ABILITIES.index(self)]


ABILITIES = tuple(Ability)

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

    def modifier(self, score: int) -> int:
        if self is Scale.D20:
            return (score - 10) // 2

        return min(bisect_left(_OLD_SCHOOL_TOPS, score) - 3, 3)

    @property
    def description(self) -> str:
        if self is Scale.D20:
            return "Modifiers follow the d20 scale: +0 at 10, and one more for every two points."

        return "Modifiers follow the old-school scale: +0 from 9 to 12, up to +3 at 18."
