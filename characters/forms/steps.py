"""The forms for the steps that every method shares. Each turns a press into a move."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from ..rules.character.choosing import Choosing, Chose
from ..rules.character.correcting import Correcting
from ..rules.character.state import CharacterState
from ..rules.dice import typed_throw
from ..rules.dice.model import RESULTS
from ..rules.engine.moves import Move, roll_one, roll_the_rest, type_results
from ..rules.engine.steps import AncestryStep, Made, RollingStep, Step
from ..rules.errors import RuleError
from ..rules.growth.attempts import Attempting, Picking, Prospect, attempt
from ..rules.house.abilities import ABILITIES, Ability
from ..rules.house.ancestry import Ancestry
from ..rules.words import counted
from .fields import Form, NumberField

S = TypeVar("S", bound=Step)
A = TypeVar("A", bound=AncestryStep)
R = TypeVar("R", bound=RollingStep)


@dataclass(frozen=True)
class Option:
    """One radio button or checkbox, drawn as a card."""

    value: str
    title: str
    detail: str = ""
    disabled: bool = False


class StepForm(Form, Generic[S]):
    # The partial that shows the step.
    partial: ClassVar[str]

    # Where the form is sent, under the player's link.
    route = ""

    # For a form that stands folded beside the step: its heading, its button and its fields'
    # partial.
    summary = button = aside = ""

    def __init__(self, state: CharacterState, step: Step, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.state = state
        self.step = cast(S, step)
        self.build()

    def build(self) -> None:
        """Add the fields, which depend on the step."""

    def move(self) -> Move:
        raise NotImplementedError

    def current(self, name: str) -> Any:
        """A field's value as sent if that is valid, and otherwise as first offered."""
        sent = self.cleaned_data if self.is_bound and self.errors is not None else {}

        return sent.get(name, self.fields[name].initial)

    def add_choice(self, name: str, options: list[Option], initial: str | None = None) -> None:
        self.fields[name] = forms.ChoiceField(
            choices=[(option.value, option.title) for option in options],
            initial=options[0].value if initial is None else initial,
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick one of these."),
        )


class AncestryStepForm(StepForm[A]):
    """A step that asks for an ancestry too, wherever that changes something."""

    @property
    def ancestry_options(self) -> list[Option]:
        step = self.step

        return [Option(a.name, a.name, step.effect(a) or "No changes") for a in step.ancestries]

    def add_ancestry(self, initial: str | None = None) -> None:
        if self.step.ancestries:
            self.add_choice("ancestry", self.ancestry_options, initial)

    @property
    def ancestry(self) -> Ancestry:
        return self.step.ancestry(self.current("ancestry") if self.step.ancestries else "")


class ChoosingForm(StepForm[Choosing]):
    partial = "play/choosing.html"
    route = "method/"
    summary, button = "Change the method or the dice", "Change"
    aside = "play/choices.html"

    dice_options = [
        Option("app", "The app's dice", "Tap to roll. Every die is logged."),
        Option("real", "Real dice", "Roll at the table and type each result."),
    ]

    @property
    def method_options(self) -> list[Option]:
        return [Option(method.key, method.name, method.blurb) for method in self.step.methods]

    def build(self) -> None:
        if len(self.method_options) > 1:
            chosen = self.state.method
            self.add_choice("method", self.method_options, chosen.key if chosen else None)

        if self.step.rules.real_dice:
            self.add_choice("dice", self.dice_options, "real" if self.state.real_dice else "app")

    def move(self) -> Move:
        method = self.cleaned_data.get("method", self.step.rules.methods[0])

        return Chose(method, self.cleaned_data.get("dice") == "real")


class ResultField(NumberField):
    def validate(self, value: int | None) -> None:
        """The dice say in their own words which results they cannot give."""


class RollingForm(StepForm[R]):
    """Buttons that roll the app's dice, or a box for each result of real ones."""

    partial = "play/rolling.html"

    # The move for each value of the `roll` button. The first is the way forward.
    rolls: ClassVar[dict[str, Move]] = {"rest": roll_the_rest, "one": roll_one}

    @property
    def is_typed(self) -> bool:
        return self.state.real_dice and "roll" not in self.data

    @property
    def asks_for_results(self) -> bool:
        return self.state.real_dice

    @property
    def asks_for(self) -> str:
        return "total" if sum(pool.count for pool in self.step.dice.pools) > 1 else "result"

    def build(self) -> None:
        for place, name in enumerate(self.step.awaited if self.state.real_dice else ()):
            span = range(self.step.dice.lowest, self.step.dice.highest + 1)
            field = ResultField(span, label=name, required=False, validators=[self._can_roll])
            self.fields[f"result_{place}"] = field

    def _can_roll(self, result: int) -> None:
        try:
            typed_throw(self.step.dice, result)
        except RuleError as error:
            raise ValidationError(str(error)) from error

    def clean(self) -> None:
        if not self.is_typed:
            # The app was asked to roll, so whatever was half typed no longer matters.
            self.errors.clear()
            return

        empty = [name for name in self.fields if self.cleaned_data.get(name, 0) is None]
        filled = [name for name in self.fields if name not in empty]

        if empty and list(self.fields) != filled + empty:
            self.add_error(empty[0], "Fill in this one before the later ones.")
        elif not filled:
            self.add_error(empty[0], "Type what you rolled.")

    def move(self) -> Move:
        if self.is_typed:
            return type_results(tuple(n for n in self.cleaned_data.values() if n is not None))

        return self.rolls.get(self.data.get("roll", ""), next(iter(self.rolls.values())))


class CorrectingForm(StepForm[Correcting]):
    route = "correct/"
    summary, button = "Mistyped the last result?", "Correct it"
    aside = "play/correction.html"

    def build(self) -> None:
        self.fields["result"] = ResultField(
            RESULTS,
            label=f"You typed {self.step.result}. What did you roll?",
            help_text="The GM sees both numbers in the log.",
        )

    def move(self) -> Move:
        if (result := self.cleaned_data["result"]) is None:
            raise RuleError("Type what you rolled.", "result")

        return self.step.to(result)


class SheetForm(StepForm[Made]):
    partial = "play/sheet.html"

    def move(self) -> Move:
        raise RuleError("No attempt is waiting, so nothing was rolled.")


class PickingForm(StepForm[Picking]):
    partial = "play/picking.html"

    @cached_property
    def prospects(self) -> list[Prospect]:
        return self.step.prospects

    @property
    def options(self) -> list[Option]:
        # An ability that cannot rise is offered only when it is needed to make up the number.
        enough = sum(prospect.chance > 0 for prospect in self.prospects) >= self.step.grant.attempts

        return [
            Option(p.ability, f"{p.ability.label} {p.score}", p.needs, enough and not p.chance)
            for p in self.prospects
        ]

    @property
    def picks_several(self) -> bool:
        return self.step.grant.attempts > 1

    def build(self) -> None:
        likeliest = sorted(self.prospects, key=lambda prospect: -prospect.chance)
        attempts = self.step.grant.attempts
        wanted = f"Pick exactly {counted(attempts, 'ability', 'abilities')}."

        self.fields["abilities"] = forms.MultipleChoiceField(
            choices=[(ability.value, ability.label) for ability in ABILITIES],
            initial=[prospect.ability.value for prospect in likeliest[:attempts]],
            error_messages=dict.fromkeys(("required", "invalid_choice"), wanted),
        )

    def move(self) -> Move:
        return attempt(tuple(map(Ability, self.cleaned_data["abilities"])))


class AttemptingForm(RollingForm[Attempting]):
    partial = "play/attempting.html"


STEP_FORMS: dict[type[Step], type[StepForm[Any]]] = {
    Choosing: ChoosingForm,
    RollingStep: RollingForm,
    Correcting: CorrectingForm,
    Made: SheetForm,
    Picking: PickingForm,
    Attempting: AttemptingForm,
}
