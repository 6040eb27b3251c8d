"""The ancestries that each game's book lists."""

from .abilities import USUAL
from .ancestry import STARTING_ANCESTRIES, Ancestry


def _ancestry(name: str, *boost: int, **adjustments: int) -> Ancestry:
    return Ancestry(name, adjustments=USUAL.having(adjustments), boost=(boost,) if boost else ())


ANCESTRIES_3_5 = (*STARTING_ANCESTRIES, Ancestry("Half-elf"))

ANCESTRIES_5E = (
    _ancestry("Human", str=1, dex=1, con=1, int=1, wis=1, cha=1),
    _ancestry("Hill dwarf", con=2, wis=1),
    _ancestry("High elf", dex=2, int=1),
    _ancestry("Lightfoot halfling", dex=2, cha=1),
    _ancestry("Dragonborn", str=2, cha=1),
    _ancestry("Rock gnome", int=2, con=1),
    _ancestry("Half-elf", 1, 1, cha=2),
    _ancestry("Half-orc", str=2, con=1),
    _ancestry("Tiefling", cha=2, int=1),
    _ancestry("Custom (an optional rule)", 2, 1),
)

WITH_VARIANT_HUMAN = (ANCESTRIES_5E[0], _ancestry("Variant human", 1, 1), *ANCESTRIES_5E[1:])

ANCESTRIES_PF1 = (
    _ancestry("Human", 2),
    _ancestry("Half-elf", 2),
    _ancestry("Half-orc", 2),
    _ancestry("Dwarf", con=2, wis=2, cha=-2),
    _ancestry("Elf", dex=2, int=2, con=-2),
    _ancestry("Gnome", con=2, cha=2, str=-2),
    _ancestry("Halfling", dex=2, cha=2, str=-2),
)
