"""What each `?preset=` address gives. Games have taken their place on the form."""

from dataclasses import replace

from ..dice import parse
from . import Arranging
from .book_ancestries import ANCESTRIES_3_5, ANCESTRIES_5E, ANCESTRIES_PF1
from .costs import TABLES
from .games import GAMES, STANDARD_3_5
from .house_rules import DEFAULT_RULES
from .modifiers import Scale

PRESETS = {
    "balanced-30": DEFAULT_RULES,
    "bonus-first": replace(GAMES["old-school"].rules, game=""),
    "bx": replace(
        DEFAULT_RULES,
        methods=("classic",),
        scale=Scale.OLD_SCHOOL,
        dice=parse("3d6"),
        arranging=Arranging.IN_ORDER,
        ancestries=(),
    ),
    "3.5": replace(
        DEFAULT_RULES,
        methods=("classic",),
        standard=STANDARD_3_5,
        adjustments=True,
        ancestries=ANCESTRIES_3_5,
    ),
    "5e": replace(
        DEFAULT_RULES,
        methods=("classic", "array", "point-buy"),
        table=TABLES["5e"],
        target=27,
        ancestries=ANCESTRIES_5E,
    ),
    "pf1": replace(
        DEFAULT_RULES,
        methods=("point-buy",),
        table=TABLES["pf1"],
        target=20,
        ancestries=ANCESTRIES_PF1,
    ),
    "13th-age": replace(
        DEFAULT_RULES, methods=("point-buy",), table=TABLES["3.5"], target=28, ancestries=()
    ),
}
