"""Asking for dice, the same way in every form."""

from dataclasses import dataclass, field

from ..rules.dice import AmbiguousDice, describe, in_words, notation, parse, without_comment
from ..rules.errors import RuleError
from ..rules.pasted import quoted
from .fields import DiceField, Form, dice_text

USUAL_DICE = tuple(dice_text(parse(dice)) for dice in ("4d6b3", "3d6", "1d20"))

# The name of the buttons that put dice in the field.
USE_DICE = "use_dice"


@dataclass(frozen=True)
class DiceReading:
    """The dice in plain words, or else each thing that they might mean."""

    words: str = ""
    meanings: dict[str, str] = field(default_factory=dict)


class AsksForDice(Form):
    usual_dice = USUAL_DICE

    dice_reading = DiceReading()

    dice = DiceField(label="Dice for each score")

    @property
    def use_dice_name(self) -> str:
        return self.add_prefix(USE_DICE)

    def read_dice(self) -> None:
        """Put the dice into words. Their average may take a moment to work out."""
        try:
            dice = parse(self["dice"].data or "")

            # People say "4d6" for the best three of them.
            aside = ". To drop the lowest, say so" if notation(dice) == "4d6" else ""

            if comment := without_comment(self["dice"].data)[1]:
                aside += f". {quoted(comment)} is ignored"

            self.dice_reading = DiceReading(describe(dice) + aside)
        except AmbiguousDice as doubt:
            meanings = {dice_text(dice): in_words(dice) for dice in doubt.meanings}
            self.dice_reading = DiceReading(meanings=meanings)

            # A page has a button for each meaning, so it can do without the refusal's notation.
            if self.errors.pop("dice", None):
                self.add_error("dice", f"{doubt.reasons} Pick the dice that you mean.")
        except RuleError:
            self.dice_reading = DiceReading()
