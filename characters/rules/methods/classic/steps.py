"""The steps of classic rolling: rolling sets, picking one, and placing its scores."""

from dataclasses import dataclass, replace

from ...dice import Dice, Throw, throw
from ...engine.entries import Entry, Roll
from ...engine.moves import State, Turn
from ...engine.steps import RollingStep, Step
from ...errors import RuleError, require
from ...words import ORDINALS
from ..assigning import Assigning
from .entries import Missed, MissedMore, PickedSet, Stood
from .sets import RolledSet

# A character's first misses are logged in full, and the rest only as a count.
LOGGED_MISSES = 20

# One set in a hundred stands at worst, so this many misses running is a 1 in 10^13 event.
_MOST_MISSES = 3000


@dataclass(frozen=True)
class RollingSets(RollingStep):
    current: RolledSet
    standing: tuple[RolledSet, ...] = ()
    misses: int = 0

    # The miss that the current set is making up for.
    missed: Missed | MissedMore | None = None

    @property
    def dice(self) -> Dice:
        return self.rules.dice

    @property
    def in_hand(self) -> tuple[int, ...]:
        return tuple(roll.score for roll in self.current.rolls)

    @property
    def awaited(self) -> tuple[str, ...]:
        ordinals = ORDINALS[len(self.current.rolls) : self.rules.rolls]

        return tuple(ordinal.capitalize() for ordinal in ordinals)

    @property
    def on_the_table(self) -> RolledSet:
        """The set being rolled or, until its first roll, the one that has just stood."""
        between_sets = self.standing and not (self.current.rolls or self.missed)

        return self.standing[-1] if between_sets else self.current

    @property
    def is_reroll(self) -> bool:
        return self.missed is not None

    @property
    def only_counts_misses(self) -> bool:
        return self.misses >= LOGGED_MISSES and not self.current.rolls

    def record(self, thrown: Throw) -> Roll:
        return Roll(thrown.source, thrown.dice, thrown.result)

    @property
    def due(self) -> Entry | None:
        if not self.current.is_whole:
            return None

        scores, shortfalls = self.current.scores, self.current.shortfalls

        return Missed(scores, shortfalls) if shortfalls else Stood(scores)

    def after(self, entry: Entry) -> Step:
        fresh = RolledSet(self.rules)

        match entry:
            case Roll():
                return replace(self, current=RolledSet(self.rules, (*self.current.rolls, entry)))
            case Missed() if self.current.is_whole:
                return replace(self, current=fresh, misses=self.misses + 1, missed=entry)
            case MissedMore(count) if self.only_counts_misses and count > 0:
                return replace(self, misses=self.misses + count, missed=entry)
            case Stood() if self.current.is_whole:
                return self._with_set_standing()

        return super().after(entry)

    def _with_set_standing(self) -> Step:
        standing = (*self.standing, self.current)

        if len(standing) < self.rules.sets:
            return RollingSets(self.rules, RolledSet(self.rules), standing, self.misses)

        picking = PickingSet(self.rules, standing, self.misses)

        return picking if len(standing) > 1 else picking.after(PickedSet(1))


@dataclass(frozen=True)
class PickingSet(Step):
    label = "Picking a set"

    sets: tuple[RolledSet, ...]
    misses: int

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, PickedSet):
            return super().after(entry)

        require(1 <= entry.set_number <= len(self.sets), "Pick one of your own sets.")
        chosen = self.sets[entry.set_number - 1]

        return AssigningSet(self.rules, chosen.scores, self.rules.arranging, chosen, self.misses)


@dataclass(frozen=True)
class AssigningSet(Assigning):
    rolled: RolledSet
    misses: int


def roll_until_a_set_stands(turn: Turn[State]) -> None:
    while not turn.at(RollingSets).only_counts_misses:
        turn.roll_the_rest()

        if isinstance(turn.entries[-1], Stood):
            return

    _roll_on_counting_misses(turn)


def _roll_on_counting_misses(turn: Turn[State]) -> None:
    step = turn.at(RollingSets)

    for misses in range(_MOST_MISSES):
        rolls = tuple(step.record(throw(step.dice, turn.rng)) for _ in step.awaited)

        if not RolledSet(step.rules, rolls).shortfalls:
            for entry in (MissedMore(misses), *rolls) if misses else rolls:
                turn.log(entry)
            return

    raise RuleError("The dice had a freak run of misses. Press again.")
