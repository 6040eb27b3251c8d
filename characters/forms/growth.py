"""The forms that raise a finished character's scores."""

from functools import cached_property

from django import forms

from ..rules.engine.moves import Move
from ..rules.growth.attempts import Attempting, Picking, Prospect, attempt
from ..rules.house.abilities import ABILITIES, Ability
from ..rules.words import counted
from .rolling import RollingForm
from .steps import Option, StepForm


class AttemptingForm(RollingForm[Attempting]):
    partial = "play/attempting.html"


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


STEP_FORMS = {Picking: PickingForm, Attempting: AttemptingForm}
