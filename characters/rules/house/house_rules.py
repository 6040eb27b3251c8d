"""A campaign's house rules. A field added here needs a default that changes nothing."""

from dataclasses import dataclass
from enum import StrEnum

from ..dice import Dice, parse
from ..errors import require, require_within
from ..words import spelled
from .abilities import ABILITIES, Scale, Six
from .ancestry import STARTING_ANCESTRIES, Ancestry, Demihumans, check_ancestries
from .chart import DEFAULT_CHART, Chart
from .costs import COSTS, CUSTOM, PRICEABLE, TABLES, CostTable
from .standard import NO_STANDARD, Standard

TARGETS = range(len(ABILITIES) * COSTS[0], len(ABILITIES) * COSTS[-1] + 1)
ROLLS_IN_A_SET = range(len(ABILITIES), 13)
SETS = range(1, 7)
BONUS_POINTS = range(len(ABILITIES) + 1)
PACE_ABILITIES = range(len(ABILITIES) + 1)
PACE_LEVELS = range(1, 21)


class Arranging(StrEnum):
    FREE = "free"
    IN_ORDER = "in-order"
    ONE_SWAP = "one-swap"


class Trade(StrEnum):
    """What taking −1 in an ability may buy."""

    OFF = "off"
    POINT = "point"
    CAP = "cap"
    EITHER = "either"

    @property
    def buys_point(self) -> bool:
        return self in (Trade.POINT, Trade.EITHER)

    @property
    def buys_cap(self) -> bool:
        return self in (Trade.CAP, Trade.EITHER)


@dataclass(frozen=True)
class Pace:
    """How many abilities get an attempt to rise, every so many levels. None means never."""

    abilities: int = 0
    every: int = 1

    def __post_init__(self) -> None:
        require_within(self.abilities, PACE_ABILITIES, "The abilities that rise", "pace_abilities")
        require_within(self.every, PACE_LEVELS, "The levels between attempts", "pace_every")

    def __bool__(self) -> bool:
        return self.abilities > 0

    def __str__(self) -> str:
        if not self:
            return "never"

        abilities = "one ability" if self.abilities == 1 else f"{spelled(self.abilities)} abilities"

        return f"{abilities} every {'level' if self.every == 1 else f'{self.every} levels'}"

    def attempts_at(self, level: int) -> int:
        return self.abilities if level % self.every == 0 else 0


DEFAULT_DICE = parse("4d6b3")


@dataclass(frozen=True)
class HouseRules:
    methods: tuple[str, ...] = ("balanced",)
    scale: Scale = Scale.D20
    real_dice: bool = False

    dice: Dice = DEFAULT_DICE
    table: CostTable = TABLES["3.5-expanded"]
    target: int = 30

    arranging: Arranging = Arranging.FREE
    rolls: int = 6
    sets: int = 1
    standard: Standard = NO_STANDARD

    array: Six = (15, 14, 13, 12, 10, 8)

    bonus_points: int = 3
    trade: Trade = Trade.OFF
    chart: Chart = DEFAULT_CHART

    demihumans: Demihumans = Demihumans.NONE
    adjustments: bool = False
    ancestries: tuple[Ancestry, ...] = STARTING_ANCESTRIES

    pace: Pace = Pace()

    def __post_init__(self) -> None:
        """Refuse what is impossible under any method. `methods.check_rules` asks each method."""
        require(self.methods, "Offer at least one method.", "method")
        require(len(set(self.methods)) == len(self.methods), "Offer each method once.", "method")

        require_within(self.target, TARGETS, "The target", "target")
        require_within(self.rolls, ROLLS_IN_A_SET, "The scores rolled", "rolls")
        require_within(self.sets, SETS, "The sets rolled", "sets")
        require_within(self.bonus_points, BONUS_POINTS, "The bonus points", "bonus_points")

        require(
            len(self.array) == len(ABILITIES),
            f"An array has six scores, and this has {len(self.array)}.",
            "array",
        )

        for score in self.array:
            require_within(score, PRICEABLE, "A score", "array")

        require(
            self.table.key == CUSTOM or self.table == TABLES.get(self.table.key),
            f"Those are not the costs of the {self.table.key} table.",
            "table",
        )
        check_ancestries(self.ancestries)
