"""A campaign's house rules. A field added here needs a default that changes nothing."""

from dataclasses import dataclass
from enum import StrEnum

from .abilities import Scale, Six
from .ancestry import STARTING_ANCESTRIES, Ancestry, Demihumans
from .chart import STANDARD_CHART, Chart
from .costs import TABLES, CostTable
from .dice import Dice, parse
from .errors import require
from .standard import NO_STANDARD, Standard
from .words import spelled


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
        require(0 <= self.abilities <= 6 and self.every >= 1, "That is not a possible pace.")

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
    chart: Chart = STANDARD_CHART

    demihumans: Demihumans = Demihumans.NONE
    adjustments: bool = False
    ancestries: tuple[Ancestry, ...] = STARTING_ANCESTRIES

    pace: Pace = Pace()
