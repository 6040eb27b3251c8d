"""The steps of bonus-first: locking in a spread, and a d6 for each ability."""

from dataclasses import dataclass, replace

from ...dice import D6, Dice, Throw
from ...engine.entries import Entry, Reading, Roll
from ...engine.steps import AncestryStep, Made, RollingStep, Step
from ...errors import RuleError, require
from ...house import Trade
from ...house.abilities import ABILITIES, ZEROS, Ability, Six
from ...house.ancestry import NO_ANCESTRY, Ancestry, Demihumans, describe_changes
from .spread import HIGH_CAP, ORDINARY_CAP, PENALTY, Spread


@dataclass(frozen=True)
class SpreadLocked(Entry):
    kind = "spread"

    bonuses: Six
    ancestry: str

    def __post_init__(self) -> None:
        require(len(self.bonuses) == len(ABILITIES), "Give each of the six abilities a bonus.")

    @property
    def text(self) -> str:
        ancestry = f" ({self.ancestry})" if self.ancestry else ""

        return f"Locked in {describe_changes(self.bonuses) or 'no bonuses'}{ancestry}."


@dataclass(frozen=True)
class Spreading(AncestryStep):
    label = "Choosing bonuses"

    @property
    def bonuses(self) -> range:
        """Every bonus that some spread could hold under these rules."""
        rules = self.rules
        high_cap = rules.demihumans is Demihumans.CAPS and any(a.high_cap for a in rules.ancestries)
        highest = HIGH_CAP if high_cap or rules.trade.buys_cap else ORDINARY_CAP

        return range(0 if rules.trade is Trade.OFF else PENALTY, highest + 1)

    def effect(self, ancestry: Ancestry) -> str:
        if self.rules.demihumans is Demihumans.CAPS:
            caps = (ancestry.high_cap, "up to +3"), (ancestry.low_cap, "at most +1")
            return ", ".join(f"{ability.short} {cap}" for ability, cap in caps if ability)

        modifiers = describe_changes(self.d6_modifiers(ancestry))

        return modifiers and f"{modifiers} on the d6"

    def d6_modifiers(self, ancestry: Ancestry) -> Six:
        return ancestry.d6_modifiers if self.rules.demihumans is Demihumans.D6_MODIFIERS else ZEROS

    @property
    def modifiers_in_play(self) -> list[int]:
        return sorted({0}.union(*map(self.d6_modifiers, self.rules.ancestries)))

    def first_spread(self) -> Spread:
        """A legal spread to start from, with the points dealt out from the top."""
        ancestry = self.ancestries[0] if self.ancestries else NO_ANCESTRY
        points = self.rules.bonus_points

        return Spread(self.rules, ancestry, tuple(int(n < points) for n in range(len(ABILITIES))))

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, SpreadLocked):
            return super().after(entry)

        spread = Spread(self.rules, self.ancestry(entry.ancestry), entry.bonuses)

        if fault := spread.fault:
            raise RuleError(fault)

        return RollingD6s(self.rules, spread, self.d6_modifiers(spread.ancestry))


@dataclass(frozen=True)
class ChartLine:
    """One ability's row of the chart, and its roll once there is one."""

    ability: Ability
    bonus: int
    modifier: int
    row: tuple[int, ...]
    roll: Roll | None


@dataclass(frozen=True)
class RollingD6s(RollingStep):
    spread: Spread
    d6_modifiers: Six
    rolls: tuple[Roll, ...] = ()

    @property
    def dice(self) -> Dice:
        return D6

    @property
    def in_hand(self) -> tuple[int, ...]:
        return tuple(roll.score for roll in self.rolls)

    @property
    def awaited(self) -> tuple[str, ...]:
        return tuple(ability.label for ability in ABILITIES[len(self.rolls) :])

    @property
    def lines(self) -> list[ChartLine]:
        rolls = dict(zip(ABILITIES, self.rolls, strict=False))
        abilities = zip(ABILITIES, self.spread.bonuses, self.d6_modifiers, strict=True)

        return [
            ChartLine(ability, bonus, modifier, self.rules.chart.row(bonus), rolls.get(ability))
            for ability, bonus, modifier in abilities
        ]

    def record(self, thrown: Throw) -> Roll:
        ability = ABILITIES[len(self.rolls)]
        bonus, modifier = ability.of(self.spread.bonuses), ability.of(self.d6_modifiers)

        return Roll(
            thrown.source,
            thrown.dice,
            score=self.rules.chart.score(bonus, thrown.result, modifier),
            reading=Reading(ability, bonus, thrown.result, modifier),
        )

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, Roll):
            return super().after(entry)

        step = replace(self, rolls=(*self.rolls, entry))

        if step.awaited:
            return step

        scores = tuple(roll.score for roll in step.rolls)

        return Made(self.rules, step, scores, self.spread.ancestry, d6_modifiers=self.d6_modifiers)
