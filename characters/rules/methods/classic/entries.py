"""What classic rolling adds to a log."""

from dataclasses import dataclass

from ...engine.entries import Entry, Topic
from ...house.abilities import Six
from ...house.standard import Shortfall
from ...words import counted, in_a_row, listing


@dataclass(frozen=True)
class Missed(Entry):
    kind = "miss"
    topic = Topic.REROLLS

    scores: Six
    shortfalls: tuple[Shortfall, ...]

    @property
    def text(self) -> str:
        reasons = listing(self.shortfalls or ["no reason is given"])

        return f"{in_a_row(self.scores)} missed the minimums: {reasons}."


@dataclass(frozen=True)
class MissedMore(Entry):
    kind = "misses"
    topic = Topic.REROLLS

    count: int

    @property
    def text(self) -> str:
        return f"{counted(self.count, 'more set')} missed the minimums."


@dataclass(frozen=True)
class Stood(Entry):
    kind = "set"
    topic = Topic.ROLLS

    scores: Six

    @property
    def text(self) -> str:
        return f"The set {in_a_row(self.scores)} stands."


@dataclass(frozen=True)
class PickedSet(Entry):
    kind = "pick-set"

    set_number: int

    @property
    def text(self) -> str:
        return f"Picked set {self.set_number}."
