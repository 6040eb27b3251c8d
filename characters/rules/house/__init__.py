"""What a GM sets. Every value here refuses to be made impossible, wherever it comes from."""

from .house_rules import Arranging, HouseRules, Pace, Trade

__all__ = ["Arranging", "HouseRules", "Pace", "Trade"]
