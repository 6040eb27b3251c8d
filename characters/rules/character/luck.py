"""How lucky a player's typed results were."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..dice import D6, Dice, Source, in_words, weights
from ..engine.entries import Entry, Roll
from ..growth.entries import Advanced
from ..words import counted
from .correcting import Corrected, TakenBack

# Only the first so many results are weighed, which keeps the sums small.
MOST_WEIGHED = 18


@dataclass(frozen=True)
class Luck:
    dice: Dice
    results: tuple[int, ...]

    def __str__(self) -> str:
        weighed = self.results[:MOST_WEIGHED]
        totals = _totals(self.dice, len(weighed))

        beaten = sum(chance for total, chance in totals.items() if total < sum(weighed))
        better = sum(chance for total, chance in totals.items() if total > sum(weighed))
        comparison, share = ("higher", beaten) if beaten >= better else ("lower", better)

        which = counted(len(weighed), "typed result") + f" ({in_words(self.dice)})"
        first = "first " if weighed != self.results else ""
        verb = "is" if len(weighed) == 1 else "together are"

        # Rounded down, so that it never overstates, nor claims to beat every throw.
        percentage = min(int(share * 100 + 1e-9), 99)

        return f"The {first}{which} {verb} {comparison} than {percentage}% of honest throws."


def luck_of(dice: Dice, entries: Iterable[Entry | None]) -> list[Luck]:
    """One verdict for each kind of dice that was typed. Chart rolls are always a d6."""
    in_force: list[tuple[Dice, int]] = []
    typed: defaultdict[Dice, list[int]] = defaultdict(list)

    for entry in entries:
        if isinstance(entry, Roll | Advanced) and entry.source is Source.TYPED:
            in_force.append((D6 if entry.reading else dice, entry.throw.result))
        elif isinstance(entry, TakenBack):
            del in_force[-1:]
        elif isinstance(entry, Corrected) and 0 < entry.typed <= len(in_force):
            in_force[entry.typed - 1] = in_force[entry.typed - 1][0], entry.new
            del in_force[len(in_force) - len(entry.unused) :]

    for kind, result in in_force:
        typed[kind].append(result)

    return [Luck(kind, tuple(results)) for kind, results in typed.items()]


def _totals(dice: Dice, throws: int) -> dict[int, float]:
    """The chance of each total of so many throws."""
    whole = sum(weights(dice).values())
    totals = {0: 1.0}

    for _ in range(throws):
        following: defaultdict[int, float] = defaultdict(float)

        for result, weight in weights(dice).items():
            chance = weight / whole

            for total, so_far in totals.items():
                following[total + result] += so_far * chance

        totals = following

    return totals
