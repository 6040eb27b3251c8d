"""Shared sets: everyone rolls one classic set, and then anyone may use any of them."""

from dataclasses import dataclass, replace

from ..engine.entries import Announcement, Subject, Topic
from ..engine.steps import Step
from ..errors import require
from ..house import HouseRules
from ..words import counted, in_a_row
from .classic import ClassicRolling
from .classic.raising import PlacingRolls
from .classic.sets import RolledSet
from .classic.steps import RollingSets
from .classic.words import explain_a_set, explain_placing
from .picking import Offer, PickingSet

# Every character's log holds the whole pool, so it closes by itself at this many sets.
MAX_POOL = 100


@dataclass(frozen=True)
class PoolClosed(Announcement):
    kind = "pool"
    subject = Subject.POOL
    topic = Topic.CHOICES

    sets: tuple[Offer, ...]

    def __post_init__(self) -> None:
        require(self.sets, "Nobody has rolled a set yet, so there is no pool to close.")

    def check(self, rules: HouseRules) -> None:
        require(SharedSets.key in rules.methods, "No pool is open.")
        require(all(len(s.scores) == rules.count for s in self.sets), "A set is not whole.")

    @property
    def text(self) -> str:
        sets = "; ".join(f"{n}. {s.name}, {in_a_row(s.scores)}" for n, s in enumerate(self.sets, 1))

        return f"The pool closed with {counted(len(self.sets), 'set')}: {sets}."


@dataclass(frozen=True)
class _BeforeThePoolCloses(Step):
    def after_hearing(self, announcement: Announcement) -> Step:
        """Once the pool has closed, rolling for it is over, however far it had got."""
        if isinstance(announcement, PoolClosed):
            return PickingFromPool(self.rules, announcement.sets)

        return self


@dataclass(frozen=True)
class RollingForPool(RollingSets, _BeforeThePoolCloses):
    def with_set_kept(self) -> Step:
        return Waiting(self.rules, self.current)


@dataclass(frozen=True)
class Waiting(_BeforeThePoolCloses):
    label = "Waiting for the pool"

    rolled: RolledSet

    @property
    def in_hand(self) -> tuple[int, ...]:
        return self.rolled.scores

    def after_hearing(self, announcement: Announcement) -> Step:
        step = super().after_hearing(announcement)

        return replace(step, rolled=self.rolled) if isinstance(step, PickingFromPool) else step


@dataclass(frozen=True)
class PickingFromPool(PickingSet):
    whence = "Anyone may use any of these sets."

    pool: tuple[Offer, ...]
    # The player's own set, if they finished one before the pool closed.
    rolled: RolledSet | None = None

    @property
    def offers(self) -> list[Offer]:
        return list(self.pool)

    def taking(self, place: int) -> Step:
        return AssigningShared(
            self.rules, self.pool[place].scores, self.rules.arranging, self.pool[place]
        )


@dataclass(frozen=True)
class AssigningShared(PlacingRolls):
    taken: Offer


class SharedSets(ClassicRolling):
    key = "shared"
    name = "Shared sets"
    blurb = "Everyone rolls, and may use anyone's set."
    needs_party = True

    def begin(self, rules: HouseRules) -> Step:
        return RollingForPool(rules, RolledSet(rules))

    def explain(self, rules: HouseRules) -> list[str]:
        return [
            *explain_a_set(rules),
            "Your set goes into a pool. Once it closes, you pick any set from it, even one that "
            "someone else has picked.",
            *explain_placing(rules),
        ]

    def in_short(self, rules: HouseRules) -> str:
        return "Everyone rolls one set of scores, and then anyone may use any of them."

    def has_choices(self, rules: HouseRules) -> bool:
        return True

    def check(self, rules: HouseRules) -> None:
        require(len(rules.methods) == 1, "Shared sets cannot go with another method.", "method")
        require(rules.sets == 1, "With shared sets, everyone rolls one set.", "sets")
        require(not rules.second_chances, "Shared sets have no second chance.", "second_chances")
        super().check(rules)
