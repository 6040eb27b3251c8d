from functools import cached_property

from ...rules.dice import in_words, notation, parse
from ...rules.engine.moves import Move, roll_the_rest
from ...rules.house import HouseRules
from ...rules.methods.balanced.arithmetic import balance_of
from ...rules.methods.balanced.entries import DiceChosen
from ...rules.methods.balanced.odds import balanced_odds
from ...rules.methods.balanced.steps import (
    AssigningSix,
    ChoosingDice,
    Rerolling,
    RollingFive,
    roll_until_it_fits,
)
from ...rules.words import percent
from ..dice import USE_DICE, AsksForDice
from .assigning import AssigningForm
from .rolling import RollingForm
from .steps import Option, StepForm

_OTHER = "other"
_PICK = "Pick your dice, or type others."


class ChoosingDiceForm(AsksForDice, StepForm[ChoosingDice]):
    partial = "methods/balanced/choosing.html"
    route = "dice/"
    summary, button = "Roll other dice", "Change the dice"
    aside = "methods/balanced/dice.html"

    @cached_property
    def options(self) -> list[Option]:
        offers = [Option(notation(r.dice), notation(r.dice), _shape(r)) for r in self.step.offers]

        return [*offers, Option(_OTHER, "Other dice", "Type any, in symbols or in words.")]

    def build(self) -> None:
        if typed := self.data.get(USE_DICE):
            self.data = {**dict(self.data.items()), "dice": typed}

        chosen = notation(self.state.dice) if self.state.dice else ""
        is_listed = not chosen or any(option.value == chosen for option in self.options)

        self.add_choice("offer", self.options, _PICK, chosen if is_listed else _OTHER)
        self.fields["offer"].required = False
        self.fields["dice"].label = "Other dice"
        self.fields["dice"].initial = "" if is_listed else chosen

    def clean(self) -> None:
        """Dice that are typed count, whatever is ticked, since nothing typed may be dropped."""
        offer, typed = self.cleaned_data.get("offer"), (self["dice"].data or "").strip()

        if not offer and not typed:
            self.errors.clear()
            self.add_error("offer", _PICK)
        elif offer and offer != _OTHER and typed in ("", self.fields["dice"].initial):
            self.errors.pop("dice", None)
            self.cleaned_data["dice"] = parse(offer)
        else:
            self.read_dice()

    def move(self) -> Move:
        return DiceChosen(notation(self.cleaned_data["dice"]))


def _shape(rules: HouseRules) -> str:
    odds = balanced_odds(balance_of(rules))
    ranks = odds.arrays.ranks if odds.arrays else []
    shape = f"Usually {ranks[0]:.0f} down to {ranks[-1]:.0f}" if ranks else in_words(rules.dice)

    return f"{shape}. A reroll {percent(odds.any_reroll)} of the time."


class RollingFiveForm(RollingForm[RollingFive]):
    partial = "methods/balanced/rolling.html"


class RerollingForm(RollingForm[Rerolling]):
    partial = "methods/balanced/rerolling.html"
    rolls = {"until": roll_until_it_fits, "rest": roll_the_rest}


class AssigningSixForm(AssigningForm):
    partial = "methods/balanced/assigning.html"


STEP_FORMS = {
    ChoosingDice: ChoosingDiceForm,
    RollingFive: RollingFiveForm,
    Rerolling: RerollingForm,
    AssigningSix: AssigningSixForm,
}
