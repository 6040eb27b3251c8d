"""The house rules that most tables start from."""

from dataclasses import dataclass

from ..dice import parse
from .abilities import Scale
from .ancestry import Demihumans
from .costs import TABLES
from .house_rules import Arranging, HouseRules, Pace, Trade
from .standard import Standard


@dataclass(frozen=True)
class Preset:
    name: str
    blurb: str
    rules: HouseRules


PRESETS = {
    "balanced-30": Preset("Balanced 30", "Roll five; the sixth evens it up", HouseRules()),
    "bonus-first": Preset(
        "Old-school bonus-first",
        "Pick bonuses, then roll d6s",
        HouseRules(
            methods=("bonus-first",),
            scale=Scale.OLD_SCHOOL,
            trade=Trade.EITHER,
            demihumans=Demihumans.D6_MODIFIERS,
            pace=Pace(abilities=1, every=2),
        ),
    ),
    "bx": Preset(
        "B/X",
        "3d6, in order",
        HouseRules(
            methods=("classic",),
            scale=Scale.OLD_SCHOOL,
            dice=parse("3d6"),
            arranging=Arranging.IN_ORDER,
        ),
    ),
    "3.5": Preset(
        "3.5",
        "4d6, weak sets go again",
        HouseRules(
            methods=("classic",),
            standard=Standard(least_modifiers=1, high_count=1, high_score=14),
            adjustments=True,
        ),
    ),
    "5e": Preset(
        "5e",
        "Roll, array or 27 points",
        HouseRules(methods=("classic", "array", "point-buy"), table=TABLES["5e"], target=27),
    ),
    "pf1": Preset(
        "Pathfinder 1e",
        "Buy with 20 points",
        HouseRules(methods=("point-buy",), table=TABLES["pf1"], target=20),
    ),
    "13th-age": Preset(
        "13th Age",
        "Buy with 28 points",
        HouseRules(methods=("point-buy",), table=TABLES["3.5"], target=28),
    ),
}
