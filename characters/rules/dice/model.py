"""Dice as they are agreed on, and as they land."""

from dataclasses import dataclass
from enum import StrEnum

from ..words import figure


@dataclass(frozen=True)
class Pool:
    """Some dice of one kind. Rerolls come first, then the minimum, then dropping."""

    count: int
    sides: int
    sign: int = 1
    rerolled: frozenset[int] = frozenset()
    until_gone: bool = False
    minimum: int = 1
    drop_lowest: int = 0
    drop_highest: int = 0

    @property
    def kept(self) -> int:
        return self.count - self.drop_lowest - self.drop_highest

    @property
    def faces(self) -> list[int]:
        """The faces that a die can end on."""
        gone = self.rerolled if self.until_gone else ()

        return [face for face in range(1, self.sides + 1) if face not in gone]

    @property
    def extremes(self) -> list[int]:
        """The least and the most that this pool adds to a result."""
        ends = self.faces[0], self.faces[-1]

        return sorted(self.sign * self.kept * max(face, self.minimum) for face in ends)


@dataclass(frozen=True)
class Dice:
    pools: tuple[Pool, ...]
    constant: int = 0

    @property
    def lowest(self) -> int:
        return self.constant + sum(pool.extremes[0] for pool in self.pools)

    @property
    def highest(self) -> int:
        return self.constant + sum(pool.extremes[1] for pool in self.pools)


D6 = Dice((Pool(1, 6),))


@dataclass(frozen=True)
class Die:
    """One die on the table: its last face, any that it showed before, and what it counts for."""

    sides: int
    face: int
    value: int
    kept: bool
    rerolled: tuple[int, ...]

    def __str__(self) -> str:
        notes = [f"rerolled from {' and '.join(map(str, self.rerolled))}"] if self.rerolled else []

        if not self.kept:
            notes.append("dropped")
        elif self.value != self.face:
            notes.append(f"counts as {figure(self.value)}")

        return f"{self.face} ({', '.join(notes)})" if notes else str(self.face)


class Source(StrEnum):
    APP = "app"
    TYPED = "typed"
    DRAWN = "drawn"


@dataclass(frozen=True)
class Throw:
    """One result. Only a throw by the app has dice to show."""

    result: int
    source: Source
    dice: tuple[Die, ...] = ()
