"""A character's levels, and the attempts that are waiting or spent."""

from dataclasses import dataclass, replace

from ..engine.steps import Made
from ..errors import require
from ..house import Pace
from ..house.abilities import ABILITIES, Ability, Six
from ..words import counted
from .entries import Advanced, LevelRaised

MAX_LEVEL = 100
MAX_WAITING = 200


@dataclass(frozen=True)
class Grant:
    """Attempts that are picked together, each for a different ability. An extra has no level."""

    attempts: int
    level: int | None = None


@dataclass(frozen=True)
class Career:
    pace: Pace
    levels: tuple[LevelRaised, ...] = ()
    waiting: tuple[Grant, ...] = ()
    picked: tuple[Ability, ...] = ()
    spent: tuple[Advanced, ...] = ()

    @property
    def level(self) -> int:
        return len(self.levels) + 1

    @property
    def attempts_waiting(self) -> int:
        return len(self.picked) + sum(grant.attempts for grant in self.waiting)

    @property
    def has_advanced(self) -> bool:
        return bool(self.picked or self.spent)

    @property
    def next_level(self) -> LevelRaised:
        return LevelRaised(self.level + 1, self.pace.attempts_at(self.level + 1))

    def scores(self, made: Made) -> Six:
        latest = {attempt.reading.ability: attempt.after for attempt in self.spent}

        return tuple(map(latest.get, ABILITIES, made.starting_scores))

    def raised(self, entry: LevelRaised) -> "Career":
        require(self.level < MAX_LEVEL, f"Levels stop at {MAX_LEVEL}.")
        require(entry == self.next_level, "That is not what the next level brings.")

        grants = (Grant(entry.attempts, entry.level),) if entry.attempts else ()

        return replace(self, levels=(*self.levels, entry), waiting=self.waiting + grants)

    def withdrawn(self, level: int) -> "Career":
        require(self.levels, "Level 1 cannot be withdrawn.")
        require(level == self.level, "Only the latest level can be withdrawn.")

        others = tuple(grant for grant in self.waiting if grant.level != level)
        require(
            others != self.waiting or not self.levels[-1].attempts,
            f"Level {level} cannot be withdrawn, because its attempts are spent.",
        )

        return replace(self, levels=self.levels[:-1], waiting=others)

    def granted(self) -> "Career":
        require(len(self.waiting) < MAX_WAITING, f"{MAX_WAITING} attempts are waiting already.")

        return replace(self, waiting=(*self.waiting, Grant(1)))

    def after_picking(self, abilities: tuple[Ability, ...]) -> "Career":
        require(self.waiting and not self.picked, "No attempt is waiting.")

        attempts = self.waiting[0].attempts
        require(
            len(abilities) == len(set(abilities)) == attempts,
            f"Pick exactly {counted(attempts, 'ability', 'abilities')}.",
        )

        return replace(self, waiting=self.waiting[1:], picked=abilities)

    def after_rolling(self, attempt: Advanced) -> "Career":
        return replace(self, picked=self.picked[1:], spent=(*self.spent, attempt))

    def before_rolling(self) -> "Career":
        """With the latest d6 unrolled."""
        *spent, latest = self.spent

        return replace(self, picked=(latest.reading.ability, *self.picked), spent=tuple(spent))
