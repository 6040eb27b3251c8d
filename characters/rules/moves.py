"""What one press does: a move writes entries, and the rules check each as it is written."""

from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Protocol, TypeVar

from .abilities import Ability
from .advancement import Picked
from .dice import typed_throw
from .entries import Entry
from .errors import RuleError, require
from .steps import RollingStep, Step

if TYPE_CHECKING:
    from .character import CharacterState

S = TypeVar("S", bound=Step)


@dataclass
class Turn:
    """The scratch pad for one move. Nothing outside sees it until the move is over."""

    state: "CharacterState"
    rng: Random
    entries: list[Entry] = field(default_factory=list)

    def at(self, kind: type[S]) -> S:
        if not isinstance(step := self.state.step, kind):
            raise RuleError("That cannot be done at this step.")

        return step

    def log(self, entry: Entry) -> None:
        self.state = self.state.after(entry)
        self.entries.append(entry)

        if not entry.by_gm and (due := self.state.due):
            self.log(due)

    def rolling(self) -> RollingStep:
        return self.at(RollingStep)  # type: ignore[type-abstract]

    def roll_one(self) -> None:
        step = self.rolling()

        for thrown in step.throws(self.rng):
            self.log(step.record(thrown))

    def roll_the_rest(self) -> None:
        for _ in self.rolling().awaited:
            self.roll_one()


class Move(Protocol):
    def make(self, turn: Turn) -> None: ...


@dataclass(frozen=True)
class Outcome:
    state: "CharacterState"
    entries: tuple[Entry, ...]


def play(state: "CharacterState", move: Move, rng: Random) -> Outcome:
    turn = Turn(state, rng)
    move.make(turn)

    return Outcome(turn.state, tuple(turn.entries))


@dataclass(frozen=True)
class Declare:
    """A choice, which is its own entry."""

    entry: Entry

    def make(self, turn: Turn) -> None:
        turn.log(self.entry)


@dataclass(frozen=True)
class RollOne:
    def make(self, turn: Turn) -> None:
        require(not turn.state.real_dice, "This character is made with real dice.")
        turn.roll_one()


@dataclass(frozen=True)
class RollTheRest:
    def make(self, turn: Turn) -> None:
        require(not turn.state.real_dice, "This character is made with real dice.")
        turn.roll_the_rest()


@dataclass(frozen=True)
class TypeResults:
    results: tuple[int, ...]

    def make(self, turn: Turn) -> None:
        require(len(self.results) <= len(turn.rolling().awaited), "That is too many results.")

        for result in self.results:
            step = turn.rolling()
            turn.log(step.record(typed_throw(step.dice, result)))


@dataclass(frozen=True)
class Attempt:
    """Pick abilities to advance and, unless the player has real dice, roll for them."""

    abilities: tuple[Ability, ...]

    def make(self, turn: Turn) -> None:
        turn.log(Picked(self.abilities))

        if not turn.state.real_dice:
            turn.roll_the_rest()
