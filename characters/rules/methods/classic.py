"""Classic rolling: six scores straight from the dice, with the usual safety nets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..abilities import ABILITIES, Six
from ..dice import Dice, Throw, describe, notation, throw
from ..entries import Entry, Roll
from ..errors import RuleError, require
from ..house import Arranging, HouseRules
from ..moves import Turn
from ..odds.classic import ClassicOdds, chance_to_stand, classic_odds
from ..standard import Shortfall
from ..steps import RollingStep, Step
from ..words import ORDINALS, counted, in_a_row, listing, one_in, signed, spelled
from .assigning import Assigning
from .base import Method, Setting

MAX_ROLLS = 12
MAX_SETS = 6
HIGHEST_WITH_A_STANDARD = 30
LEAST_CHANCE = 1 / 100

# A character's first misses are logged in full, and the rest only as a count.
LOGGED_MISSES = 20

# One set in a hundred stands at worst, so this many misses running is a 1 in 10^13 event.
_MOST_MISSES = 3000


def best_six(scores: Sequence[int]) -> list[int]:
    """Where the six highest stand, in the order rolled. Of equal scores the earlier is kept."""
    highest_first = sorted(range(len(scores)), key=lambda place: -scores[place])

    return sorted(highest_first[: len(ABILITIES)])


@dataclass(frozen=True)
class Missed(Entry):
    kind = "miss"
    topic = "Rerolls"

    scores: Six
    shortfalls: tuple[Shortfall, ...]

    @property
    def text(self) -> str:
        reasons = listing(self.shortfalls or ["no reason is given"])

        return f"{in_a_row(self.scores)} missed the standard: {reasons}."


@dataclass(frozen=True)
class MissedMore(Entry):
    kind = "misses"
    topic = "Rerolls"

    count: int

    @property
    def text(self) -> str:
        return f"{counted(self.count, 'more set')} missed the standard."


@dataclass(frozen=True)
class Stood(Entry):
    kind = "set"
    topic = "Rolls"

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


@dataclass(frozen=True)
class RolledSet:
    rules: HouseRules
    rolls: tuple[Roll, ...] = ()

    @property
    def is_whole(self) -> bool:
        return len(self.rolls) == self.rules.rolls

    @property
    def kept(self) -> list[int]:
        return best_six([roll.score for roll in self.rolls])

    @property
    def marked(self) -> list[tuple[Roll, bool]]:
        """Each roll, and whether it has been dropped for not being among the best six."""
        return [(roll, self.is_whole and n not in self.kept) for n, roll in enumerate(self.rolls)]

    @property
    def scores(self) -> Six:
        return tuple(self.rolls[place].score for place in self.kept)

    @property
    def value(self) -> int | None:
        return self.rules.table.value(self.scores)

    @property
    def modifiers(self) -> int:
        return sum(map(self.rules.scale.modifier, self.scores))

    @property
    def summary(self) -> str:
        worth = "" if self.value is None else f", worth {counted(self.value, 'point')}"

        return f"{signed(self.modifiers)} in modifiers{worth}"

    @property
    def shortfalls(self) -> tuple[Shortfall, ...]:
        return self.rules.standard.shortfalls(self.scores, self.rules.scale)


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


@dataclass(frozen=True)
class RollUntilASetStands:
    def make(self, turn: Turn) -> None:
        while not turn.at(RollingSets).only_counts_misses:
            turn.roll_the_rest()

            if isinstance(turn.entries[-1], Stood):
                return

        self._roll_on_counting_misses(turn)

    def _roll_on_counting_misses(self, turn: Turn) -> None:
        step = turn.at(RollingSets)

        for misses in range(_MOST_MISSES):
            rolls = tuple(step.record(throw(step.dice, turn.rng)) for _ in step.awaited)

            if not RolledSet(step.rules, rolls).shortfalls:
                for entry in (MissedMore(misses), *rolls) if misses else rolls:
                    turn.log(entry)
                return

        raise RuleError("The dice had a freak run of misses. Press again.")


_ARRANGING = {
    Arranging.FREE: "Then you place the six on the abilities as you like.",
    Arranging.IN_ORDER: "The scores stay in the order rolled, from Strength to Charisma.",
    Arranging.ONE_SWAP: "The scores stay in the order rolled, but you may swap one pair.",
}


class ClassicRolling(Method):
    key = "classic"
    name = "Classic rolling"
    blurb = "Roll six scores and take what comes."
    settings = (Setting.DICE, Setting.TABLE, Setting.CLASSIC, Setting.ADJUSTMENTS)

    def begin(self, rules: HouseRules) -> Step:
        return RollingSets(rules, RolledSet(rules))

    def explain(self, rules: HouseRules) -> list[str]:
        keep = " and keep the best six" if rules.rolls > len(ABILITIES) else ""
        sentences = [
            f"You roll {spelled(rules.rolls)} scores{keep}, each like this. {describe(rules.dice)}."
        ]

        if rules.standard:
            sentences.append(f"A set is rolled again unless {rules.standard}.")
        if rules.sets > 1:
            sentences.append(f"You roll {spelled(rules.sets)} such sets and pick one, whole.")

        return [*sentences, _ARRANGING[rules.arranging]]

    def in_brief(self, rules: HouseRules) -> list[str]:
        facts = [
            rules.rolls > len(ABILITIES) and f"best 6 of {rules.rolls}",
            rules.sets > 1 and f"{rules.sets} sets",
            bool(rules.standard) and str(rules.standard),
        ]

        return [fact for fact in facts if fact]

    def check(self, rules: HouseRules) -> None:
        if not rules.standard:
            return

        require(
            rules.dice.highest <= HIGHEST_WITH_A_STANDARD,
            f"A standard needs dice that stop at {HIGHEST_WITH_A_STANDARD}, "
            f"and {notation(rules.dice)} can roll {rules.dice.highest}.",
            "standard",
        )

        chance = chance_to_stand(rules)
        met = f"Only {one_in(chance, 'set')} meets" if chance else "No set meets"

        # The chance is summed in floats, and exactly one in a hundred is allowed.
        require(
            round(chance, 12) >= LEAST_CHANCE,
            f"{met} this standard, and at least 1 in 100 must. Ask for less.",
            "standard",
        )

    def odds(self, rules: HouseRules) -> ClassicOdds:
        return classic_odds(rules)
