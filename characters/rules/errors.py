"""How the rules say no."""

from .words import figure


class RuleError(ValueError):
    """Something that the rules forbid, with a message fit to show a player.

    `setting` names the house rule at fault, so that a form can put the message beside it.
    """

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting


def require(condition: object, message: str, setting: str | None = None) -> None:
    if not condition:
        raise RuleError(message, setting)


def require_within(number: int, allowed: range, what: str, setting: str | None = None) -> None:
    if number not in allowed:
        span = f"{figure(allowed[0])} to {figure(allowed[-1])}"
        raise RuleError(f"{what} can be {span}, and not {figure(number)}.", setting)
