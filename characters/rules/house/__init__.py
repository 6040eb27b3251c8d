"""What a GM sets. Every value here refuses to be made impossible, wherever it comes from."""

from .house_rules import Arranging, Chance, DiceChoice, HouseRules, Trade
from .pace import Pace

__all__ = ["Arranging", "Chance", "DiceChoice", "HouseRules", "Pace", "Trade"]
